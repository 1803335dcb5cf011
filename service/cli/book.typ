// A book of puzzles. Everything in data.json is a plain string, and so stays text.
#let data = json("data.json")
#let dim = luma(95)
#set document(title: data.title, date: none)
#set page(paper: "a4", margin: (x: 18mm, y: 17mm), footer: context if here().page() > 1 {
  align(center, text(dim, counter(page).display()))
})
#set text(size: 11pt)
#show heading: set text(size: 20pt)

#v(28mm)
#align(center)[
  #text(size: 34pt, weight: "bold", data.title)
  #v(-4mm)
  #text(dim, size: 14pt)[#data.puzzles.len() #if data.puzzles.len() == 1 [puzzle] else [puzzles], with answers at the back]
]
#v(16mm)
#pad(x: 14mm, terms(spacing: 1.1em, separator: [. ], ..data.rules.map(((name, rule)) => terms.item(name, rule))))

// So many to a row, but a picture that would come out too small has a row to itself.
#let shelves(key, across, scale, tallest) = {
  let card(number, each, room) = block(breakable: false, width: 100%, {
    text(size: 13pt, weight: "bold", str(number + 1))
    h(.6em)
    text(dim, size: 9pt, (each.name, each.grade).filter(part => part != "").join(" · "))
    v(-1mm)
    if key in each {
      let (wide, tall) = each.at(key + "_size")
      image(each.at(key), width: calc.min(room, wide * if wide > 440 { scale } else { .3mm }, tallest * wide / tall))
    } else [No solution was found.]
    if key == "puzzle" { for note in each.notes { par(text(size: 9pt, note)) } }
  })
  let (rows, open) = ((), false)
  for (number, each) in data.puzzles.enumerate() {
    let large = key in each and each.at(key + "_size").at(0) > 440
    let own = card(number, each, if large { 174mm } else { 182mm / across - 8mm })
    if open and not large { rows.last().cards.push(own) } else { rows.push((large: large, cards: (own,))) }
    open = not large and rows.last().cards.len() < across
  }
  for row in rows {
    let columns = (1fr,) * if row.large { 1 } else { across }
    block(below: 7mm, grid(columns: columns, gutter: 8mm, align: center, ..row.cards))
  }
}

#pagebreak()
= Puzzles
#v(3mm)
#shelves("puzzle", 2, .26mm, 225mm)
#pagebreak()
= Answers
#v(3mm)
#shelves("answer", 3, .22mm, 225mm)
