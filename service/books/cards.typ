// A card is one puzzle or one answer: its number, its words and its figures. This file sizes cards and fills pages.
#let data = json("data.json")
#let sheet = data.sheet
#let type-size = sheet.type_size * 1pt
#let full-width = (sheet.width - sheet.inside - sheet.outside) * 1pt
#let full-height = (sheet.height - sheet.top - sheet.bottom) * 1pt
#let dim = luma(85)
#let gutter = 1.6 * type-size
#let figure-gap = 1.2 * type-size
#let least-line = 250pt  // of clues

// Lets a word break anywhere if it is longer than a line.
#let wrapping(width, body) = {
  show regex("\S{9,}"): word => context {
    if measure(word).width > width - 2.2em.to-absolute() { word.text.clusters().join(sym.zws) } else { word }
  }
  body
}

#let paragraphs(all) = for (lead, text) in all {
  par({
    if lead != "" { strong(lead) }
    if lead != "" and text != "" { " " }
    text
  })
}

#let picture(figure, growth) = box(image(figure.file, width: figure.width * growth * 1pt))

#let marker(kind, number) = label(kind + "-" + str(number))

#let grade-mark(grade) = {
  let level = data.grades.position(each => each == grade)
  if level != none {
    for pip in range(data.grades.len()) {
      box(circle(radius: .23em, stroke: .5pt + dim, fill: if pip <= level { dim }), baseline: -.02em)
      h(.16em)
    }
    h(.25em)
  }
  grade
}

// The number, name and grade, and the page of the card that goes with this one. That has a fixed width, so that no
// page's layout depends on another's number.
#let card-head(card, kind) = block(width: 100%, sticky: true, below: .8em, stroke: (bottom: .4pt + luma(150)),
  inset: (bottom: .35em), {
    let (other, words) = if kind == "puzzle" { ("answer", "answer p. ") } else { ("puzzle", "page ") }
    let reference = context for there in query(marker(other, card.number)) {
      link(there.location(), words + str(there.location().page()))
    }
    let small = text.with(dim, size: .8 * type-size)
    grid(columns: (1fr, if kind == "puzzle" { 4.8 } else { 3.3 } * type-size), align: (left, right + bottom), {
      text(size: if kind == "puzzle" { 1.35 } else { 1.05 } * type-size, weight: "bold", str(card.number))
      if card.name != "" { h(.6em); emph(card.name) }
      if card.grade != "" { h(.7em, weak: true); box(small(grade-mark(card.grade))) }
    }, small(reference))
  })

#let card-words(card) = {
  set par(spacing: .62em, leading: .5em)
  paragraphs(card.opening)
  if card.clues.len() > 0 {
    block(above: .95em, below: .95em, enum(spacing: .62em, body-indent: .45em, ..card.clues))
  }
  paragraphs(card.closing)
}

#let has-words(card) = card.opening.len() + card.clues.len() + card.closing.len() > 0
#let widest(card) = calc.max(0, ..card.figures.map(figure => figure.width)) * 1pt

// The figures side by side, in as many rows as they need, and then the captions.
#let card-figures(card, growth) = {
  set align(center)
  if card.figures.len() > 0 {
    let pictures = card.figures.map(figure => box(picture(figure, growth), baseline: 50%))
    block(above: 1em, below: .8em, width: 100%, sticky: card.captions.len() > 0, {
      set par(leading: .8 * figure-gap)
      pictures.join(h(figure-gap, weak: true))
    })
  }
  set text(size: .82 * type-size)
  set par(spacing: .5em, leading: .45em)
  paragraphs(card.captions)
}

// `style` has the `growth` of the figures, the `size` of the type, and whether the figures go `beside` the words.
#let card-body(card, kind, width, style) = block(width: width, spacing: 0pt, {
  set text(size: style.size)
  let side = if style.beside { widest(card) * style.growth + .01pt } else { 0pt }
  wrapping(width - 5 * type-size, card-head(card, kind))
  if style.beside {
    let (words, figures) = (wrapping(width - side - gutter, card-words(card)), card-figures(card, style.growth))
    grid(columns: (1fr, side), column-gutter: gutter, words, wrapping(side, figures))
  } else {
    wrapping(width, card-words(card) + card-figures(card, style.growth))
  }
})

// Returns the ways to set a card, each with its height: the smallest figures first.
#let settings(card, kind, width, size) = {
  let most = if card.figures.len() == 0 { 1 } else {
    calc.max(1, calc.min(width / widest(card) - .0001, ..card.figures.map(figure => figure.growth)))
  }
  let steps = calc.ceil((most - 1) / .08)
  range(steps + 1).map(step => {
    let growth = 1 + (most - 1) * step / calc.max(steps, 1) - .0001
    let fits-beside = card.clues.len() > 0 and width - widest(card) * growth - gutter >= least-line
    let ways = if fits-beside { (false, true) } else { (false,) }
    ways.map(beside => {
      let style = (growth: growth, size: size, beside: beside)
      (..style, height: measure(card-body(card, kind, width, style)).height)
    }).sorted(key: style => style.height).first()
  })
}

// Returns the card with the number of columns that it takes, and the ways to set it. One that would not fit on a page
// gets smaller type, if that makes it fit.
#let sized(card, kind, across, room) = {
  let width-of(span) = (full-width + gutter) * span / across - gutter
  let long-captions = card.captions.map(each => each.text.len()).sum(default: 0) > 240
  let needs = calc.max(widest(card), if has-words(card) or long-captions { least-line * .8 } else { 0pt })
  let span = range(1, across).find(span => width-of(span) >= needs)
  span = if span == none or card.clues.len() > 0 { across } else { span }
  let set-in(scale) = settings(card, kind, width-of(span), type-size * scale)
  let ways = set-in(if kind == "puzzle" { 1 } else { .85 })
  if kind == "puzzle" and ways.first().height > room {
    let tight = set-in(.9)
    if tight.first().height <= room { ways = tight }
  }
  (card: card, span: span, width: width-of(span), ways: ways, least: ways.first().height)
}

#let row-height(row) = calc.max(..row.map(each => each.least))

// Returns pages, each a list of rows of cards, in order. The first page has only so much `room`.
#let paginate(cards, kind, across, most, room) = {
  let (pages, rows) = ((), ())
  for card in cards {
    let left = if pages.len() == 0 { room } else { full-height }
    let next = sized(card, kind, across, if rows.len() == 0 { left } else { full-height })
    let joins = rows.len() > 0 and rows.last().map(each => each.span).sum() + next.span <= across
    let grown = if joins { rows.slice(0, -1) + (rows.last() + (next,),) } else { rows + ((next,),) }
    let is-over = grown.map(row-height).sum() + gutter * (grown.len() - 1) > left or grown.flatten().len() > most
    if is-over and rows.len() > 0 {
      pages.push(rows)
      rows = ((next,),)
    } else { rows = grown }
  }
  pages + (rows,)
}

// Returns the last of a card's settings that is no taller than this, or else the first.
#let largest-within(each, height) = (each.ways.first(), ..each.ways.filter(way => way.height <= height + .01pt)).last()

// Sets one page's rows. Each grows toward the height of a `slot` as far as the room allows.
#let fill-page(rows, kind, room, slot) = {
  let least = rows.map(row-height)
  let wanted = rows.zip(least).map(((row, own)) => {
    calc.max(..row.map(each => largest-within(each, calc.max(slot, own * 1.3)).height))
  })
  let spare = room - least.sum() - gutter * (rows.len() - 1) - .1pt
  let share = calc.clamp(spare / calc.max(wanted.sum() - least.sum(), .01pt), 0, 1)
  let chosen = rows.zip(least, wanted).map(((row, own, most)) => {
    row.map(each => (..each, style: largest-within(each, own + (most - own) * share)))
  })
  let used = chosen.map(row => calc.max(..row.map(each => each.style.height)))
  let air = calc.max(0pt, calc.min((spare + least.sum() - used.sum()) / rows.len(), calc.max(gutter, slot - used.sorted().last())))
  for (index, row) in chosen.enumerate() {
    let cells = row.map(each => {
      [#metadata(none)#marker(kind, each.card.number)]
      card-body(each.card, kind, each.width, each.style)
    })
    if index > 0 { v(gutter + air) }
    block(spacing: 0pt, grid(columns: row.map(each => each.width), column-gutter: gutter, ..cells))
  }
}

// Sets the cards on fresh pages under a heading, at most so many to a page. A puzzle that is longer than a page starts
// on a left-hand one, so that its clues face its grid.
#let card-pages(heading, cards, kind, across, most, slot) = context {
  let heading = block(width: full-width, spacing: 0pt, heading)
  let room = calc.max(0pt, full-height - measure(heading).height)
  for (index, rows) in paginate(cards, kind, across, most, room).enumerate() {
    let left = if index == 0 { room } else { full-height }
    if kind == "puzzle" and row-height(rows.first()) > left {
      [#metadata(none)<before-spread>]
      pagebreak(to: "even", weak: true)
      [#metadata(none)<spread>]
    } else { pagebreak(weak: true) }
    if index == 0 { heading }
    fill-page(rows, kind, left, slot)
  }
}
