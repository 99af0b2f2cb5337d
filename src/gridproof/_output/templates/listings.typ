// Word lists and clue lists, in columns. All of these need context.
//
// Typst keeps every layout that it tries, and a page tries several sizes of type and widths of
// column. So a list is a row of *entries*, whose heights are mostly worked out and not measured.
// An entry has a `body` to show, the `parts` that make up its height, and some `air` besides. All
// its lengths are in ems, so that it holds in any size of type.

#import "exercise.typ": framed, table-of
#import "style.typ": accent, direction-of, faces, ink, picture, row, said, say, thin, within

#let (gutter, apart) = (1.6, 1.3)  // in ems: between two columns, and between two lists
#let lines-of(items) = items.map(array.last).join("\n")
#let width-of(body, size) = measure(body).width / 1em.to-absolute() * size

// One line, cut short if it must be.
#let fitted(words, room) = {
  let letters = words.clusters()
  letters = letters.slice(0, calc.min(letters.len(), 200))
  if measure(words).width <= room { return say(words) }
  while letters.len() > 1 and measure(letters.join() + "…").width > room { let _ = letters.pop() }
  say(letters.join().trim() + "…")
}

#let heading-text(listing) = text(font: faces.title, fill: accent, weight: "bold", size: 1.08em, say(listing.heading))
#let heading-of(listing) = if listing.heading != "" {
  block(sticky: true, below: 0.6em, width: 100%, stroke: (bottom: accent + thin), inset: (bottom: 0.4em), {
    heading-text(listing)
  })
}

#let bold = text.with(weight: "bold")

#let tick = box(width: 0.85em, height: 0.85em, baseline: 0.08em, radius: 0.2em, stroke: accent + thin) + h(0.5em)
#let has-pictures(listing) = listing.pictures.any(it => it != "")
#let picture-size(listing) = if listing.sentences { 3.6em * listing.at("zoom", default: 1) } else { 2.5em }

// An entry that may wrap in any way, and so is measured for each size and width.
#let whole(body) = (body: body, parts: ((body, 100% + 0em, 0em, none),), air: 0em)
// A part that is only text, with the `room` that it has across and its `least` height. While it
// fits on one line, this measure serves for all sizes.
#let run(body, room: 100% + 0em, least: 0em) = {
  let ((width, height), em) = (measure(body), 1em.to-absolute())
  (body, room, least, (width / em, height / em))
}

#let heights-of(entries, size, width, gap) = for (parts, air, ..) in entries {
  let height = gap + air.em * size
  for (body, room, least, line) in parts {
    let room = room.ratio * width + room.length.em * size
    let own = if line != none and line.first() * size <= room { line.last() * size } else {
      measure(text(size: size, body), width: room).height
    }
    height += calc.max(own, least.em * size)
  }
  (height,)
}

#let headed(listing, entry) = if listing.heading == "" { entry } else {
  let body = block(breakable: false, width: 100%, heading-of(listing) + entry.body)
  (body: body, parts: (run(heading-text(listing)), ..entry.parts), air: 1em)
}

// An item with its picture before it, or its line to write on after it. `margin` holds the label.
#let illustrated(listing, file, label, line, margin, side) = {
  let pictured = has-pictures(listing)
  let has-space = file != "" or (pictured and not listing.sentences)
  let (tall, wide) = if has-space { (picture-size(listing), picture-size(listing) + 0.6em) } else { (0em, 0em) }
  let drawn = block(height: tall, inset: (x: 0.3em), if file != "" { picture(file, tall) })
  let rest = 100% - margin - wide
  let room = if listing.rules { rest / 2.15 } else { rest }
  let cells = ((margin, bold(label)), (wide, drawn), (room, line))
  if listing.rules { cells.push((rest - room, block(width: 100%, height: 1.3em, stroke: (bottom: ink + 0.75pt)))) }
  (
    body: block(breakable: false, width: 100%, align(side, row(side, if pictured { horizon } else { bottom }, 0pt, ..cells))),
    parts: (run(line, room: room, least: calc.max(tall, 1.3em * int(listing.rules))),),
    air: 0em,
  )
}

// One entry for each item, with the heading joined to the first. A label hangs in the margin.
#let entries-of(listing, side) = {
  let widths = for (label, _) in listing.items { (width-of(bold(label), 1),) }
  let margin = if calc.max(..widths) > 0 { calc.max(..widths) * 1em + 0.5em } else { 0em }
  let is-plain = not (has-pictures(listing) or listing.rules)
  for (i, (label, words)) in listing.items.enumerate() {
    let line = if listing.ticks and label == "" { tick } + said(words)
    let entry = if not is-plain { illustrated(listing, listing.pictures.at(i, default: ""), label, line, margin, side) } else {
      let outward = (widths.at(i) + 0.5) * if side == left { -1em } else { 1em }
      let hung = if label != "" { place(top + side, dx: outward, bold(label)) }
      let body = block(breakable: false, width: 100%, inset: ((repr(side)): margin), hung + line)
      (body: align(side, body), parts: (run(line, room: 100% - margin),), air: 0em)
    }
    (if i == 0 { headed(listing, entry) } else { entry },)
  }
}
#let bodies(entries) = for entry in entries { (entry.body,) }

// Pictures with no more than a letter count beside them stand many to a row.
#let only-pictures(listings) = listings.all(it => {
  it.sentences and has-pictures(it) and it.items.all(((_, words)) => words.len() < 10)
})

#let column-count(listings, em, width) = {
  if listings.any(listing => listing.sentences) {
    if only-pictures(listings) { return calc.clamp(int(width / ((picture-size(listings.first()).em + 4.8) * em)), 1, 6) }
    // A key's clues are single words.
    let brief = listings.all(it => not has-pictures(it) and it.items.all(((_, words)) => words.len() < 16))
    return calc.clamp(int(width / (if brief { 12 } else { 15 } * em)), 1, 4)
  }
  let widest = calc.max(4 * em, width-of(listings.map(it => lines-of(it.items)).join("\n"), em))
  if listings.any(listing => listing.ticks) { widest += 1.4 * em }
  if listings.any(listing => listing.rules) { widest = 2.15 * (widest + 0.5 * em) }
  if listings.any(has-pictures) { widest += 3.1 * em }
  widest = calc.max(widest, ..listings.map(listing => width-of(heading-text(listing), em)))
  calc.clamp(int((width + 1.6 * em) / (widest + 1.7 * em)), 1, 8)
}

// The entries in one column, with its height.
#let stacked(entries, heights, gap) = (body: stack(spacing: gap, ..bodies(entries)), height: heights.sum() - gap)
#let tallest(columns) = calc.max(..columns.map(it => it.height))

// Cut the entries into at most `count` columns of nearly equal height.
#let balance(entries, heights, count, gap) = {
  let limit = calc.max(heights.sum() / count, ..heights)
  while true {
    let (starts, used) = ((0,), 0pt)
    for (i, height) in heights.enumerate() {
      if used + height > limit + 0.01pt {
        starts.push(i)
        used = 0pt
      }
      used += height
    }
    if starts.len() <= count {
      return (..starts, heights.len()).windows(2).map(it => stacked(entries.slice(..it), heights.slice(..it), gap))
    }
    limit += gap / 2
  }
}

// Clues share one set of columns, and so do word lists, but the two never mix.
#let groups(listings) = {
  (true, false).map(kind => listings.filter(it => it.sentences == kind)).filter(it => it.len() > 0)
}

#let item-gap(group) = if group.all(has-pictures) { 0.35 } else if group.first().sentences { 0.75 } else { 0.85 }

// One of several word lists stays under its heading. A long one is cut, and each part is headed.
#let headed-chunks(listing, side) = {
  let count = listing.items.len()
  listing.items.chunks(calc.ceil(count / calc.ceil(count / 8))).map(items => {
    let entries = entries-of(listing + (items: items), side)
    (
      body: block(breakable: false, stack(spacing: 0.85em, ..bodies(entries))),
      parts: entries.map(it => it.parts).join(),
      air: entries.map(it => it.air + 0.85em).sum() - 0.85em,
    )
  })
}

#let spaced(group, side) = {
  let chunked = group.len() > 1 and not group.any(it => it.sentences or has-pictures(it))
  let lists = group.map(listing => if chunked { headed-chunks(listing, side) } else { entries-of(listing, side) })
  // A little air above each heading but the first.
  lists.enumerate().map(((i, list)) => {
    let last = list.last()
    if i < lists.len() - 1 { list.at(-1) += (body: pad(bottom: 0.5em, last.body), air: last.air + 0.5em) }
    list
  })
}

// A plain list, with a paragraph for each column. Few words make a block, not one thin row.
// Each column is only as wide as its own words, so a narrow page may take one more.
#let word-columns(listing, size, width, side) = block(width: width, {
  let total = listing.items.len()
  let cut(most) = {
    let count = calc.ceil(total / calc.ceil(total / most))
    // The first columns take one more than the last, so no word is left by itself.
    let start(i) = i * calc.quo(total, count) + calc.min(i, calc.rem(total, count))
    range(count).map(i => {
      let items = listing.items.slice(start(i), start(i + 1))
      let lines = if listing.ticks { items.map(((_, words)) => tick + words).join("\n") } else { lines-of(items) }
      text(dir: direction-of(lines-of(items)), lines)
    })
  }
  let (columns, widths) = ((), ())
  for most in range(calc.clamp(calc.ceil(total / 5), 4, 8), 0, step: -1) {
    columns = cut(most)
    widths = columns.map(column => width-of(column, size) + 1pt)
    if widths.sum() + (columns.len() - 1) * 0.9 * size <= width { break }
  }
  let count = columns.len()
  let spare = width - widths.sum()
  let edge = if listing.heading != "" { 0pt } else {
    calc.max(0pt, spare / (widths.len() + 1) - gutter * size)
  }
  let between = (spare - 2 * edge) / calc.max(1, count - 1)
  set par(leading: 0.85em * listing.at("zoom", default: 1))
  heading-of(listing)
  pad(x: edge, grid(
    columns: widths,
    column-gutter: if listing.heading != "" { calc.min(between, 6 * size) } else { between },
    align: side,
    ..columns,
  ))
})

// The columns as one body, with its height.
#let side-by-side(columns, size, width, side) = (
  body: stack(
    dir: if side == left { ltr } else { rtl },
    spacing: gutter * size,
    ..columns.map(column => block(width: width, column.body)),
  ),
  height: tallest(columns),
)

#let with-height(body, size, width) = (body: body, height: measure(text(size: size, body), width: width).height)
#let column-width(count, size, width) = (width - gutter * size * (count - 1)) / count

#let one-above-another(pieces, gap) = (
  body: stack(spacing: gap, ..bodies(pieces)),
  height: pieces.map(it => it.height).intersperse(gap).sum(default: 0pt),
)

// A list that reads across, with `count` items to a row.
#let in-rows(listing, count, size, width, side) = {
  let rows = entries-of(listing + (heading: ""), side).chunks(count).map(entries => (
    body: row(side, top, 0pt, ..entries.map(it => (width / count, it.body))),
    height: calc.max(..heights-of(entries, size, width / count, 0pt)),
  ))
  let (body, height) = one-above-another(rows, 0.5 * size)
  let entry = headed(listing, (body: body, parts: (), air: 0em))
  (body: entry.body, height: heights-of((entry,), size, width, height).first())
}

#let in-columns(group, size, width, side) = {
  let plain = group.len() == 1 and not group.any(it => it.sentences or it.rules or has-pictures(it))
  if plain and width-of(lines-of(group.first().items), size) + 1.4 * size <= width {
    return with-height(word-columns(group.first(), size, width, side), size, width)
  }
  let (count, gap) = (column-count(group, size, width), item-gap(group) * size)
  if only-pictures(group) { return one-above-another(group.map(it => in-rows(it, count, size, width, side)), 1.1 * size) }
  let (lists, narrow) = (spaced(group, side), column-width(count, size, width))
  let heights = lists.map(list => heights-of(list, size, narrow, gap))
  let columns = balance(lists.join(), heights.join(), count, gap)
  // Across beside Down reads best, when it costs little height.
  if lists.len() == 2 and count >= 2 and count <= 4 {
    let half = column-width(2, size, width)
    let pair = lists.map(list => stacked(list, heights-of(list, size, half, gap), gap))
    if tallest(pair) <= 1.25 * tallest(columns) { return side-by-side(pair, size, half, side) }
  }
  side-by-side(columns, size, narrow, side)
}

// All the listings and the blocks `after` them, as one body that stays on its page, with its height.
#let lists-in(size, listings, width, side, after: ()) = {
  let measured(body) = with-height(body, size, width)
  let pieces = (
    ..listings.filter(it => it.framed).map(it => measured(context framed(it, width))),
    ..listings.filter(it => it.rows.len() > 0).map(it => measured(context table-of(it, width, side))),
    ..groups(listings.filter(it => not it.framed and it.rows.len() == 0)).map(it => in-columns(it, size, width, side)),
    ..after.map(measured),
  )
  let (body, height) = one-above-another(pieces, apart * size)
  (body: text(size: size, body), height: height)
}

// The same body, in the surrounding size of type.
#let set-out(..arguments) = lists-in(1em.to-absolute(), ..arguments).body

// The same, cut into pages of the height given. Nothing is split, and nothing runs off a page.
#let paginate(listings, after, size, width, height, side) = {
  let gap = 0.8 * size
  let runs = groups(listings).map(group => (spaced(group, side).join(), column-count(group, size, width)))
  let (pages, left-over) = (((),), height)
  for (entries, count) in runs + after.map(it => ((whole(it),), 1)) {
    let heights = heights-of(entries, size, column-width(count, size, width), gap)
    if calc.max(..heights) > height / 2 {
      count = 1
      entries = entries.map(it => whole(within(text(size: size, it.body), width, height - gap)))
      heights = heights-of(entries, size, width, gap)
    }
    let next = 0
    while next < entries.len() {
      if heights.at(next) > left-over + 0.01pt and left-over < height {
        pages.push(())
        left-over = height
      }
      let (first, columns, used) = (next, 1, 0pt)
      while next < entries.len() {
        if used + heights.at(next) > left-over + 0.01pt and next > first {
          if columns == count or heights.at(next) > left-over { break }
          (columns, used) = (columns + 1, 0pt)
        }
        (next, used) = (next + 1, used + heights.at(next))
      }
      let even = balance(entries.slice(first, next), heights.slice(first, next), count, gap)
      let band = side-by-side(even, size, column-width(count, size, width), side)
      pages.at(-1).push(band.body)
      left-over = if next < entries.len() { 0pt } else { left-over - band.height - apart * size }
    }
  }
  pages.map(bands => text(size: size, stack(spacing: apart * size, ..bands)))
}
