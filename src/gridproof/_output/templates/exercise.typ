// An exercise: numbered rows in one column, with room to write in. And a framed word bank.
// All but the smallest functions need context.

#import "style.typ": accent, breakable, clamp, direction-of, faces, ink, picture, say, style, thin, tint, within

#let rounded = style.frame == "rounded"
#let between = 0.8em  // two columns
#let apart = 14pt  // a word bank and its rows
#let largest-picture = 64pt

#let answer(words) = text(weight: "bold", fill: accent, words)

#let framed(listing, width) = block(
  width: width,
  stroke: accent + thin,
  fill: if rounded { tint.lighten(60%) },
  radius: if rounded { 10pt } else if style.frame == "double" { 0pt } else { 4pt },
  inset: (x: 0.6em, top: 0.65em, bottom: 0.8em),
  align(center, {
    let heading = text(font: faces.title, fill: accent, weight: "bold", say(listing.heading))
    block(below: 0.75em, heading)
    let words = listing.items.map(((_, words)) => box(inset: (x: 0.8em), say(words)))
    // The lines share the words evenly, so that none is left by itself on the last.
    let lines(room) = block(width: room, par(leading: 0.75em, words.join(sym.zws)))
    let (most, room) = (measure(lines(width - 1.2em.to-absolute())).height, width - 1.2em.to-absolute())
    while room > width / 2 and measure(lines(room - width / 12)).height <= most { room -= width / 12 }
    lines(room)
  }),
)

// Letters stand in cells of one height, and run on to a second line if they must.
#let cells-of(cells) = if cells.len() > 0 {
  let cell((letter, form)) = {
    let shown = text(font: faces.grid, size: 1.15em, top-edge: 0.62em, if form == "answer" { answer(letter) } else { letter })
    let own = measure(shown).width
    let frame = if form != "plain" { (stroke: accent + thin, radius: if rounded { 0.25em } else { 0pt }) }
    let width = if form == "plain" { calc.max(own, 0.4em.to-absolute()) + 0.3em } else {
      calc.max(own + 0.3em.to-absolute(), 1.6em.to-absolute())
    }
    box(inset: (x: 0.07em), box(width: width, height: 1.6em, ..frame, align(center + horizon, shown)))
  }
  par(leading: 0.2em, cells.map(cell).join(sym.zws))
}

#let ruled(written, width) = box(
  width: width,
  stroke: (bottom: ink + 0.75pt),
  outset: (bottom: 0.25em),
  inset: (x: 0.3em),
  answer(if written == "" { hide[x] } else { written }),
)

#let has-letters(row) = row.cells.len() + row.letters.len() > 0

// Beside letters, the text is a hint, and is smaller.
#let text-of(row, least) = if row.text != "" {
  set text(dir: direction-of(row.text))
  set text(size: calc.max(least, 10pt, calc.min(13pt, 0.8em.to-absolute()))) if has-letters(row)
  set par(leading: if row.gap == none { 0.5em } else { 0.75em })
  if row.gap == none { return breakable(row.text) }
  let gap = ruled(row.gap, calc.max(7.5em.to-absolute(), measure(answer(row.gap)).width + 0.7em.to-absolute()))
  row.pieces.map(breakable).intersperse(gap).join()
}

// Each row's parts by name. The pictures are `side` across.
#let parts-of(listing, side, least) = listing.rows.enumerate().map(((i, row)) => {
  let svg = listing.pictures.at(i, default: "")
  (
    label: text(weight: "bold", fill: accent, size: calc.max(least, 0.85em.to-absolute()), listing.items.at(i).first()),
    picture: if svg != "" { picture(svg, side) },
    letters: cells-of(row.letters),
    cells: cells-of(row.cells),
    text: text-of(row, least),
    line: if row.line != none { pad(top: 0.6em, text(size: 1.1em, ruled(row.line, 100%))) },
    join: if row.opposite != "" { [] },
    opposite: if row.opposite != "" { text(size: 1.1em, say(row.opposite)) },
  )
})

// The widths of the columns that some row uses, and whether any had to be narrower than it wants.
#let widths-of(parts, width) = {
  let em = 1em.to-absolute()
  let names = parts.first().keys().filter(name => parts.any(row => row.at(name) != none))
  let wanted = names.map(name => {
    let least = (text: 10 * em, line: 8 * em, join: calc.min(8 * em, width / 5)).at(name, default: none)
    (name, if least != none { least } else { calc.max(..parts.map(row => measure(row.at(name)).width)) + 0.5pt })
  }).to-dict()
  let spare = width - wanted.values().sum() - (names.len() - 1) * between.to-absolute()
  let giving = names.filter(name => name not in ("label", "picture"))
  if spare > 0pt { giving = (("text", "join", "line").find(name => name in names),).filter(it => it != none) }
  let total = giving.map(name => wanted.at(name)).sum(default: 1pt)
  for name in giving { wanted.at(name) *= 1 + spare / total }
  // Short prompts leave more room for the lines that join them, and then the whole is centred.
  if "join" in names and spare > 0pt {
    if "text" in names {
      let unused = calc.max(0pt, wanted.text - 1pt - calc.max(..parts.map(row => measure(row.text).width)))
      wanted += (text: wanted.text - unused, join: wanted.join + unused)
    }
    wanted.join = calc.min(wanted.join, 0.42 * width)
  }
  (wanted, spare < 0pt)
}

// Each row as a block with its height, and where the column for joining lines lies.
// A part of a long exercise is `given` the widths of the whole.
#let measured(listing, width, side, picture-side, least, given: none) = {
  let parts = parts-of(listing, picture-side, least)
  let (widths, squeezed) = if given == none { widths-of(parts, width) } else { (given, false) }
  let gutter = between.to-absolute()
  let used = widths.values().sum() + gutter * (widths.len() - 1)
  let edge = if "join" in widths { (width - used) / 2 } else { 0pt }
  let rows = parts.zip(listing.rows).map(((own, row)) => {
    let body = pad(x: edge, grid(
      columns: widths.values(),
      column-gutter: gutter,
      align: (x, _) => horizon + if x == 0 { side.inv() } else { side },
      ..widths.keys().map(name => own.at(name)),
    ))
    row + (body: body, height: calc.max(measure(body, width: width).height, 1.1em.to-absolute()))
  })
  let join = if "join" in widths {
    let end = width - edge - widths.opposite - gutter
    (end - widths.join + 3pt, end - 3pt).map(x => if side == left { x } else { width - x })
  }
  (rows: rows, join: join, squeezed: squeezed)
}

// The rows with `air` round each. A key's lines join the dots, and a rule parts two sets of them.
#let drawn(rows, join, width, air) = {
  let tops = rows.fold((0pt,), (tops, row) => tops + (tops.last() + row.height + air,))
  let middle(i) = (tops.at(i) + tops.at(i + 1)) / 2
  block(width: width, height: tops.last(), breakable: false, for (i, row) in rows.enumerate() {
    place(top + left, dy: tops.at(i), block(width: width, height: row.height + air, align(horizon, row.body)))
    if join == none { continue }
    for x in join { place(top + left, dx: x - 3pt, dy: middle(i) - 3pt, circle(radius: 3pt, fill: accent)) }
    if row.joins != none {
      let (start, end) = ((join.first(), middle(i)), (join.last(), middle(i + row.joins)))
      place(top + left, line(start: start, end: end, stroke: accent + thin))
    }
    if not row.with_next and i < rows.len() - 1 {
      place(top + left, dy: tops.at(i + 1), line(length: width, stroke: accent + thin))
    }
  })
}

// The exercise in the surrounding type, as tall as it needs to be.
#let table-of(listing, width, side) = {
  let (rows, join) = measured(listing, width, side, 2.4em.to-absolute(), 1em.to-absolute())
  drawn(rows, join, width, 0.8em.to-absolute())
}

#let heights(rows) = rows.map(row => row.height).sum(default: 0pt)

// The exercise in this size of type, spread down the height. It is nothing if it does not fit.
// Rows may be `tight` together, and letters may take two lines only as a `last` resort.
#let spread(listings, after, size, least, width, height, side, tight: false, last: false) = text(size: size, context {
  let beside(it) = text(size: calc.max(least, calc.min(size, 14pt)), it)
  let banks = listings.filter(it => it.framed).map(it => beside(context framed(it, width)))
  let (listing, after) = (listings.find(it => it.rows.len() > 0), after.map(beside))
  let room = height - (banks + after).map(it => measure(it, width: width).height + apart).sum(default: 0pt)
  let (count, air) = (listing.rows.len(), size * if tight { 0.3 } else { 0.7 })
  let picture-side = clamp(room / count - air - 0.1pt, 1.6 * size, largest-picture)
  let (rows, join, squeezed) = measured(listing, width, side, picture-side, least)
  let spare = (room - heights(rows)) / count
  if spare >= air and (last or not squeezed) {
    stack(spacing: apart, ..banks, drawn(rows, join, width, calc.min(spare, 3 * size)), ..after)
  }
})

// The whole exercise on one page in the largest type that suits it, or none.
#let filling(listings, after, least, width, height, side) = {
  let rows = listings.map(it => it.rows).join()
  let is-prose = rows.any(row => row.text != "" and not has-letters(row))
  let roomy = (if is-prose and rows.len() > 8 { () } else if is-prose { (19pt,) } else { (22pt, 19pt) }) + (16pt, 14pt, 13pt)
  let tries = roomy.map(size => (size, false)) + (13pt, 12pt, 11pt, 10pt).map(size => (size, true))
  tries = tries.map(((size, tight)) => (calc.max(size, least), tight)).dedup()
  // No row is lower than its type, so a long exercise need not be tried.
  for (size, tight) in tries.filter(((size, _)) => 1.4 * size * rows.len() <= height) {
    let last = (size, tight) == tries.last()
    let lists = spread(listings, after, size, least, width, height, side, tight: tight, last: last)
    if measure(lists, width: width).height > 0pt { return lists }
  }
}

// The same, cut into pages of the height given. Rows that must stay together shrink if need be.
#let cut-into-pages(listings, after, size, width, height, side) = {
  let sized(body) = text(size: size, body)
  let blocks = listings.filter(it => it.framed).map(listing => {
    listing.items.chunks(40).map(items => pad(bottom: apart, sized(context framed(listing + (items: items), width))))
  }).join(default: ())
  for listing in listings.filter(it => it.rows.len() > 0) {
    // Measured once, in the surrounding size, on a page that is wider or narrower to match.
    let em = 1em.to-absolute()
    let (widths, _) = widths-of(parts-of(listing, 2.4 * em, em), width * (em / size))
    widths = widths.pairs().map(((name, own)) => (name, own * (size / em))).to-dict()
    let first = 0
    for (i, row) in listing.rows.enumerate(start: 1) {
      if row.with_next and i < listing.rows.len() { continue }
      let pictures = range(first, i).map(n => listing.pictures.at(n, default: ""))
      let part = (items: listing.items.slice(first, i), rows: listing.rows.slice(first, i), pictures: pictures)
      blocks.push(sized(context {
        let (rows, join) = measured(part, width, side, 2.4 * size, size, given: widths)
        drawn(rows, join, width, 0.9 * size)
      }))
      first = i
    }
  }
  let (pages, used) = (((),), 0pt)
  for body in blocks + after.map(it => pad(top: apart, sized(it))) {
    body = within(body, width, height)
    let own = measure(body, width: width).height
    if used + own > height and used > 0pt {
      pages.push(())
      used = 0pt
    }
    pages.at(-1).push(body)
    used += own
  }
  pages.map(blocks => stack(..blocks))
}
