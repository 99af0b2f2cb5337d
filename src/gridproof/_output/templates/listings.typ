// Word lists and clue lists, in columns. All of these need context.
//
// Typst keeps every layout that it tries, and a grid tries each of its cells several times. So
// clues are in no grid, and each is measured once for a width.

#import "exercise.typ": framed, table-of
#import "style.typ": accent, direction-of, faces, ink, picture, say, thin, within

#let gutter = 1.6em
#let lines-of(items) = items.map(array.last).join("\n")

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

// One block for each item, with the heading joined to the first. A label hangs in the margin.
#let blocks-of(listing, side) = {
  // In ems, so that they hold in whatever size the blocks are set.
  let widths = listing.items.map(((label, _)) => measure(bold(label)).width / 1em.to-absolute() * 1em)
  let widest = calc.max(..widths.map(it => it.em)) * 1em
  let margin = if widest.em > 0 { widest + 0.5em } else { 0pt }
  let box = if listing.ticks { tick }
  for (i, (label, words)) in listing.items.enumerate() {
    let item = if has-pictures(listing) or listing.rules {
      let (svg, size) = (listing.pictures.at(i, default: ""), picture-size(listing))
      let drawn = if svg != "" { pad(x: 0.3em, picture(svg, size)) } else if not listing.sentences and has-pictures(listing) {
        block(width: size + 0.6em, height: size)
      }
      let rule = if listing.rules { block(width: 100%, height: 1.3em, stroke: (bottom: ink + 0.75pt)) }
      let columns = (margin, auto) + if listing.rules { (1fr, 1.15fr) } else { (1fr, 0pt) }
      let cells = (bold(label), drawn, say(words, before: box), rule)
      let level = if has-pictures(listing) { horizon } else { bottom }
      block(breakable: false, grid(columns: columns, align: side + level, ..cells))
    } else {
      let outward = (widths.at(i) + 0.5em) * if side == left { -1 } else { 1 }
      let hung = if label != "" { place(top + side, dx: outward, bold(label)) } else { box }
      align(side, say(words, before: hung, breakable: false, width: 100%, inset: ((repr(side)): margin)))
    }
    (if i == 0 { block(breakable: false, width: 100%, heading-of(listing) + item) } else { item },)
  }
}

// Pictures with no more than a letter count beside them stand many to a row.
#let only-pictures(listings) = listings.all(it => {
  it.sentences and has-pictures(it) and it.items.all(((_, words)) => words.len() < 10)
})

#let column-count(listings, width) = {
  let em = 1em.to-absolute()
  let texts = listings.map(listing => lines-of(listing.items))
  if listings.any(listing => listing.sentences) {
    if only-pictures(listings) { return calc.clamp(int(width / (picture-size(listings.first()).to-absolute() + 4.8 * em)), 1, 6) }
    // A key's clues are single words.
    let brief = listings.all(it => not has-pictures(it) and it.items.all(((_, words)) => words.len() < 16))
    return calc.clamp(int(width / (if brief { 12 } else { 15 } * em)), 1, 4)
  }
  let widest = calc.max(4 * em, measure(texts.join("\n")).width)
  if listings.any(listing => listing.ticks) { widest += 1.4 * em }
  if listings.any(listing => listing.rules) { widest = 2.15 * (widest + 0.5 * em) }
  if listings.any(has-pictures) { widest += 3.1 * em }
  widest = calc.max(widest, ..listings.map(listing => measure(heading-text(listing)).width))
  calc.clamp(int((width + 1.6 * em) / (widest + 1.7 * em)), 1, 8)
}

#let heights-of(blocks, width, gap) = blocks.map(it => measure(it, width: width).height + gap)

// Cut the blocks into at most `count` columns of nearly equal height.
#let balance(blocks, count, width, gap) = {
  let heights = heights-of(blocks, width, gap)
  let limit = calc.max(heights.sum() / count, ..heights)
  while true {
    let (columns, used) = (((),), 0pt)
    for (it, height) in blocks.zip(heights) {
      if used + height > limit + 0.01pt {
        columns.push(())
        used = 0pt
      }
      columns.at(-1).push(it)
      used += height
    }
    if columns.len() <= count { return columns }
    limit += gap / 2
  }
}

// Clues share one set of columns, and so do word lists, but the two never mix.
#let groups(listings) = {
  (true, false).map(kind => listings.filter(it => it.sentences == kind)).filter(it => it.len() > 0)
}

#let item-gap(group) = {
  if group.all(has-pictures) { 0.35em } else if group.first().sentences { 0.75em } else { 0.85em }.to-absolute()
}

// One of several word lists stays under its heading. A long one is cut, and each part is headed.
#let whole-blocks(listing, side) = {
  let count = listing.items.len()
  listing.items.chunks(calc.ceil(count / calc.ceil(count / 8))).map(items => {
    block(breakable: false, stack(spacing: 0.85em, ..blocks-of(listing + (items: items), side)))
  })
}

#let spaced(group, side) = {
  let whole = group.len() > 1 and not group.any(it => it.sentences or has-pictures(it))
  let lists = group.map(listing => if whole { whole-blocks(listing, side) } else { blocks-of(listing, side) })
  // A little air above each heading but the first.
  lists.enumerate().map(((i, list)) => {
    if i < lists.len() - 1 { list.at(-1) = pad(bottom: 0.5em, list.last()) }
    list
  })
}

// A plain list, with a paragraph for each column. Few words make a block, not one thin row.
// Each column is only as wide as its own words, so a narrow page may take one more.
#let word-columns(listing, width, side) = block(width: width, {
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
    widths = columns.map(column => measure(column).width + 1pt)
    if widths.sum() + (columns.len() - 1) * 0.9em.to-absolute() <= width { break }
  }
  let count = columns.len()
  let spare = width - widths.sum()
  let edge = if listing.heading != "" { 0pt } else {
    calc.max(0pt, spare / (widths.len() + 1) - gutter.to-absolute())
  }
  let apart = (spare - 2 * edge) / calc.max(1, count - 1)
  set par(leading: 0.85em * listing.at("zoom", default: 1))
  heading-of(listing)
  pad(x: edge, grid(
    columns: widths,
    column-gutter: if listing.heading != "" { calc.min(apart, 6em.to-absolute()) } else { apart },
    align: side,
    ..columns,
  ))
})

#let side-by-side(columns, width, gap, between, side) = stack(
  dir: if side == left { ltr } else { rtl },
  spacing: between,
  ..columns.map(column => block(width: width, stack(spacing: gap, ..column))),
)

#let in-columns(listings, width, side) = groups(listings).map(group => {
  let count = column-count(group, width)
  let (gap, between) = (item-gap(group), gutter.to-absolute())
  if only-pictures(group) {
    return stack(spacing: 1.1em, ..group.map(listing => {
      let cells = blocks-of(listing + (heading: ""), side)
      heading-of(listing) + grid(columns: (1fr,) * count, row-gutter: 0.5em, ..cells)
    }))
  }
  let plain = group.len() == 1 and not group.any(it => it.sentences or it.rules or has-pictures(it))
  if plain and measure(lines-of(group.first().items)).width + 1.4em.to-absolute() <= width {
    return word-columns(group.first(), width, side)
  }
  let lists = spaced(group, side)
  let column-width = (width - between * (count - 1)) / count
  let columns = balance(lists.join(), count, column-width, gap)
  // Across beside Down reads best, when it costs little height.
  if lists.len() == 2 and count >= 2 and count <= 4 {
    let half = (width - between) / 2
    let tallest(columns, width) = calc.max(
      ..columns.map(column => heights-of(column, width, gap).sum() - gap),
    )
    if tallest(lists, half) <= 1.25 * tallest(columns, column-width) {
      (columns, column-width) = (lists, half)
    }
  }
  side-by-side(columns, column-width, gap, between, side)
})

// All the listings and the blocks `after` them, as one piece that stays on its page.
#let set-out(listings, width, side, after: ()) = stack(
  spacing: 1.3em,
  ..listings.filter(it => it.framed).map(it => framed(it, width)),
  ..listings.filter(it => it.rows.len() > 0).map(it => table-of(it, width, side)),
  ..in-columns(listings.filter(it => not it.framed and it.rows.len() == 0), width, side),
  ..after,
)

// The same, cut into pages of the height given. Nothing is split, and nothing runs off a page.
#let paginate(listings, after, size, width, height, side) = {
  let (gap, between, apart) = (0.8 * size, 1.6 * size, 1.3 * size)
  let sized(body) = text(size: size, body)
  let runs = groups(listings).map(group => {
    // Measured as if in the surrounding size, on a page that is wider or narrower to match.
    let count = column-count(group, width * (1em.to-absolute() / size))
    (spaced(group, side).join().map(sized), count)
  })
  let (pages, left-over) = (((),), height)
  for (blocks, count) in runs + after.map(it => ((sized(it),), 1)) {
    let column-width(count) = (width - between * (count - 1)) / count
    let heights = heights-of(blocks, column-width(count), gap)
    if calc.max(..heights) > height / 2 {
      count = 1
      blocks = blocks.map(it => within(it, width, height - gap))
      heights = heights-of(blocks, width, gap)
    }
    let next = 0
    while next < blocks.len() {
      if heights.at(next) > left-over + 0.01pt and left-over < height {
        pages.push(())
        left-over = height
      }
      let (first, columns, used) = (next, 1, 0pt)
      while next < blocks.len() {
        if used + heights.at(next) > left-over + 0.01pt and next > first {
          if columns == count or heights.at(next) > left-over { break }
          (columns, used) = (columns + 1, 0pt)
        }
        (next, used) = (next + 1, used + heights.at(next))
      }
      let even = balance(blocks.slice(first, next), count, column-width(count), gap)
      let band = side-by-side(even, column-width(count), gap, between, side)
      pages.at(-1).push(band)
      left-over = if next < blocks.len() { 0pt } else { left-over - measure(band).height - apart }
    }
  }
  pages.map(bands => stack(spacing: apart, ..bands))
}
