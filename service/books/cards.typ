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
#let is-long(caption) = caption.text.len() > 100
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
  for caption in card.captions {
    align(if is-long(caption) { left } else { center }, paragraphs((caption,)))
  }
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

// A `plan` says how cards of one `kind` share a page. It has so many `columns`, of which a card takes at least `span`,
// and at `most` so many cards. A row grows toward the height of a `slot`.
#let width-of(span, plan) = (full-width + gutter) * span / plan.columns - gutter

// Returns the card with the number of columns that it takes, and the ways to set it. One that would not fit on a page
// gets smaller type, if that makes it fit, or at least its words.
#let sized(card, plan, room) = {
  let is-wordy = has-words(card) or card.captions.any(is-long)
  let needs = calc.max(widest(card), if is-wordy { least-line * .6 } else { 0pt })
  let span = range(plan.span, plan.columns).find(span => width-of(span, plan) >= needs)
  span = if span == none or card.clues.len() > 0 { plan.columns } else { span }
  let set-in(scale, card: card) = settings(card, plan.kind, width-of(span, plan), type-size * scale)
  let words-height(scale) = set-in(scale, card: (..card, figures: (), captions: ())).first().height
  let scale = if plan.kind == "puzzle" { 1 } else { .9 }
  if set-in(scale).first().height > room {
    if set-in(.9).first().height <= room or (words-height(scale) > room and words-height(.9) <= room) { scale = .9 }
  }
  let ways = set-in(scale)
  let words = if ways.first().height > room { words-height(scale) }
  (card: card, span: span, ways: ways, least: ways.first().height, words: words)
}

#let row-height(row) = calc.max(..row.map(each => each.least))
#let row-span(row) = row.map(each => each.span).sum()

// Returns pages, each a list of rows of cards, in order. The first page has only so much `room`.
#let paginate(cards, plan, room) = {
  let (pages, rows) = ((), ())
  for card in cards {
    let left = if pages.len() == 0 { room } else { full-height }
    let next = sized(card, plan, if rows.len() == 0 { left } else { full-height })
    let joins = rows.len() > 0 and row-span(rows.last()) + next.span <= plan.columns
    let grown = if joins { rows.slice(0, -1) + (rows.last() + (next,),) } else { rows + ((next,),) }
    let is-over = grown.map(row-height).sum() + gutter * (grown.len() - 1) > left or grown.flatten().len() > plan.most
    if is-over and rows.len() > 0 {
      pages.push(rows)
      rows = ((next,),)
    } else { rows = grown }
  }
  pages + (rows,)
}

// Returns the card with the last of its settings that is no taller than this, or else the first.
#let grown-to(each, height) = {
  (..each, style: (each.ways.first(), ..each.ways.filter(way => way.height <= height + .01pt)).last())
}
#let height-of(row) = calc.max(..row.map(each => each.style.height))

// Returns how much of these heights the spare room can give, from 0 to 1.
#let share-of(spare, heights) = calc.clamp(spare / calc.max(heights.sum(default: 0pt), .01pt), 0, 1)

// Returns the rows with a `style` for each card, as large as the room allows.
#let enlarged(rows, plan, room) = {
  let first = rows.first().first()
  if first.least > room {  // its figures have the next page, with any words that run over
    return ((grown-to(first, calc.min(first.words + full-height, room + full-height - 4 * gutter)),),)
  }
  let least = rows.map(row-height)
  let gains = rows.zip(least).map(((row, own)) => {
    let slot = if row.first().card.clues.len() > 0 { room / rows.len() } else { plan.slot }
    height-of(row.map(each => grown-to(each, calc.max(slot, own * 1.3)))) - own
  })
  let share = share-of(room - least.sum() - gutter * (rows.len() - 1) - .1pt, gains)
  rows.zip(least, gains).map(((row, own, gain)) => row.map(each => grown-to(each, own + gain * share)))
}

// Sets one page. Rows start at the tops of their slots where they can, and all but the last answers fill the width.
#let fill-page(rows, plan, room, is-last) = {
  let rows = enlarged(rows, plan, room)
  let used = rows.map(height-of)
  let airs = used.slice(0, -1).map(own => calc.max(gutter / 2, plan.slot - own))
  let share = share-of(room - used.sum() - gutter * airs.len() - .1pt, airs)
  for (index, row) in rows.enumerate() {
    let ends-book = is-last and index == airs.len() and plan.kind == "answer"
    let stretch = if ends-book { 1 } else { plan.columns / row-span(row) }
    let widths = row.map(each => width-of(each.span * stretch, plan))
    let cells = row.zip(widths).map(((each, width)) => {
      [#metadata(none)#marker(plan.kind, each.card.number)]
      card-body(each.card, plan.kind, width, each.style)
    })
    if index > 0 { v(gutter + airs.at(index - 1) * share) }
    block(spacing: 0pt, grid(columns: widths, column-gutter: gutter, ..cells))
  }
}

// Sets the cards on fresh pages under a heading. A puzzle that is longer than a page starts on a left-hand one, so that
// its clues face its grid.
#let card-pages(heading, cards, plan) = context {
  let heading = block(width: full-width, spacing: 0pt, heading)
  let room = calc.max(0pt, full-height - measure(heading).height)
  let pages = paginate(cards, plan, room)
  for (index, rows) in pages.enumerate() {
    let left = if index == 0 { room } else { full-height }
    let is-spread = plan.kind == "puzzle" and row-height(rows.first()) > left
    if is-spread {
      [#metadata(none)<before-spread>]
      pagebreak(to: "even", weak: true)
      [#metadata(rows.first().first().card.number)<spread>]
    } else { pagebreak(weak: true) }
    if index == 0 { heading }
    fill-page(rows, plan, left, index == pages.len() - 1)
    if is-spread [#metadata(none)<after-spread>]
  }
}
