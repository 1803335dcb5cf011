// A book of puzzles. Everything in data.json is a plain string, and so stays text.
#import "cards.typ": *

#let cards-of(key) = data.chapters.map(chapter => chapter.at(key)).join()
#let count = cards-of("puzzles").len()

// Marks where a part of the book starts, for the running heads.
#let part(running-head) = [#metadata(running-head)<part>]

#let running-head = context {
  let now = here().page()
  let begun = query(<part>).filter(each => each.location().page() <= now)
  if begun.len() > 0 and begun.last().location().page() < now {
    set text(dim, size: .85 * type-size, style: "italic")
    let spread = query(<spread>).zip(query(<after-spread>)).find(((first, last)) => {
      first.location().page() < now and now <= last.location().page()
    })
    let words = if calc.even(now) { data.running_head } else { begun.last().value }
    if spread != none { words = [Puzzle #spread.first().value, continued] }
    align(if calc.even(now) { left } else { right }, words)
  }
}

#let page-number = context if here().page() > 2 {
  align(if calc.even(here().page()) { left } else { right }, text(size: .9 * type-size, str(here().page())))
}

// A page that is skipped to reach a left-hand one says what it is good for.
#let skipped-page = context {
  let pages(name) = query(name).map(each => each.location().page())
  if pages(<before-spread>).zip(pages(<spread>)).any(((last, next)) => last < here().page() and here().page() < next) {
    place(top + center, dy: sheet.top * 1pt + 1em, text(dim, style: "italic")[For your notes])
  }
}

#set document(title: data.title, author: if data.author == "" { () } else { data.author }, date: none)
#set text(font: "Libertinus Serif", size: type-size, hyphenate: false)
#set page(
  width: sheet.width * 1pt,
  height: sheet.height * 1pt,
  margin: ("inside", "outside", "top", "bottom").map(side => (side, sheet.at(side) * 1pt)).to-dict(),
  header: running-head,
  header-ascent: 1.6 * type-size,
  footer: page-number,
  footer-descent: 1.2 * type-size,
  background: skipped-page,
)
#show heading.where(level: 1): it => block(spacing: 0pt, text(size: 2.1 * type-size, weight: "regular", it.body))
#show heading.where(level: 2): it => block(above: 1.4em, sticky: true, text(size: 1.3 * type-size, it.body))

#let opening(name, running-head, above: none, below: ()) = wrapping(full-width, {
  part(running-head)
  if above != none { block(above: 0pt, below: .9em, text(dim, tracking: .08em, smallcaps(above))) }
  heading(name)
  if below.len() > 0 { block(above: 1.2em, below: 0pt, emph(paragraphs(below))) }
  block(spacing: 0pt, height: 1.8 * type-size)
})

// The title page, and its back.
#wrapping(full-width, align(center, {
  set par(leading: .4em, spacing: 0pt)
  let rule = block(spacing: 2.2em, line(length: 30%, stroke: .6pt))
  v(2fr)
  par(text(size: full-width / if data.title.clusters().len() > 60 { 22 } else { 11 }, data.title))
  if data.subtitle != "" { v(1.8em); par(text(size: 1.5em, style: "italic", data.subtitle)) }
  rule
  par(text(dim, size: 1.2em, if count == 1 [1 puzzle, with its answer] else [#count puzzles, with answers]))
  if data.kinds.len() in range(1, 7) {
    v(1.2em)
    par(leading: .7em, text(dim, style: "italic", data.kinds.map(box).join([ · ])))
  }
  v(3fr)
  par(text(size: 1.5em, data.author))
  v(1fr)
}))
#page(wrapping(full-width, align(bottom, text(size: .85em, paragraphs(data.imprint)))))

// The contents.
#block(spacing: 0pt, text(size: 2.1 * type-size)[Contents])
#v(2em)
#context {
  let numbers = data.chapters.map(chapter => {
    let (first, last) = (chapter.puzzles.first().number, chapter.puzzles.last().number)
    if first == last [puzzle #first] else [puzzles #first–#last]
  })
  let numbered = numbers.enumerate(start: 1).map(((n, own)) => (if numbers.len() > 1 { str(n) }, own))
  let plain = ((none, none),)
  let parts = query(heading.where(level: 1)).zip(plain * int(data.rules.len() > 0) + numbered + plain * 2)
  let rows = parts.map(((it, (number, puzzles))) => (
    text(dim, number),
    link(it.location(), {
      it.body
      if puzzles != none { h(.8em, weak: true); box(text(dim, size: .85em, puzzles)) }
      box(width: 1fr, inset: (left: .5em), repeat(text(dim)[.], gap: .35em))
    }),
    link(it.location(), str(it.location().page())),
  ))
  let (size, gap) = if rows.len() > 22 { (1em, .75em) } else { (1.1em, 1.1em) }
  set text(size: size)
  wrapping(full-width - 5 * type-size, grid(
    columns: (auto, 1fr, 2em), column-gutter: (.7em, 0pt), row-gutter: gap, align: (right, left, right + bottom),
    ..rows.flatten(),
  ))
}

#if data.rules.len() > 0 {
  pagebreak()
  opening("How to play", "How to play")
  let side = 96pt
  for kind in data.rules {
    wrapping(full-width, heading(level: 2, kind.title))
    for rule in kind.rules {
      let figure = if rule.figure != none { picture(rule.figure, calc.min(1, side / 1pt / rule.figure.width)) }
      let words = wrapping(full-width - side - gutter, par(leading: .5em, [#strong(rule.name + ".") #rule.text]))
      block(breakable: rule.text.len() > 800, spacing: 1.1em, grid(
        columns: (side, 1fr), column-gutter: type-size, align: (center + horizon, left + horizon), figure, words,
      ))
    }
  }
}

#let across = if sheet.per_page < 4 { 1 } else if sheet.per_page < 9 { 2 } else { 3 }
#let slot = (full-height + gutter) / calc.ceil(sheet.per_page / across) - gutter
#let span = if across == 3 { 2 } else { 1 }  // so that two can share a row that is too narrow for three
#let plan = (kind: "puzzle", columns: across * span, span: span, most: sheet.per_page, slot: slot)
#for (number, chapter) in data.chapters.enumerate(start: 1) {
  let above = if data.chapters.len() > 1 [Chapter #number]
  let heading = opening(chapter.name, chapter.running_head, above: above, below: chapter.introduction)
  card-pages(heading, chapter.puzzles, plan)
}

#let plan = (kind: "answer", columns: 4 * sheet.answers_across, span: 4, most: count, slot: 0pt)
#card-pages(opening("Answers", "Answers"), cards-of("answers"), plan)

// The ids by which a setter finds each puzzle's record.
#if data.ids.len() > 0 {
  pagebreak()
  opening("Puzzle ids", "Puzzle ids")
  let (across, size) = (sheet.answers_across, .75 * type-size)
  let cells = data.ids.map(((number, id)) => (strong(str(number)), id))
  set text(size: size)
  wrapping(full-width / across - size, grid(
    columns: (2.2em, 1fr) * across, column-gutter: .4em, row-gutter: .65em, align: (right, left), ..cells.flatten(),
  ))
}
