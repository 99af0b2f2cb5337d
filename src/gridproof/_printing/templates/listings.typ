// Word lists and clue lists, in columns. All of these need context.
//
// Typst keeps every layout that it tries, and a grid tries each of its cells several times. So
// clues are in no grid, and each is measured once for a width.

#let gutter = 1.6em
#let leftward = regex("^\\P{L}*[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}\\p{Nko}]")
#let unbroken = regex("[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]{24,}")

// Each text keeps its own direction, whichever way the page is mirrored.
#let direction-of(words) = if words.contains(leftward) { rtl } else { ltr }
#let lines-of(items) = items.map(array.last).join("\n")
#let say(words, ..shape, before: none) = block(..shape, {
  before
  set text(dir: direction-of(words))
  words.replace(unbroken, match => match.text.clusters().join(sym.zws))
})

#let heading-of(listing) = if listing.heading != "" {
  block(sticky: true, below: 0.6em, width: 100%, stroke: (bottom: 0.75pt), inset: (bottom: 0.4em), {
    strong(say(listing.heading))
  })
}

#let bold = text.with(weight: "bold")

// One block for each item, with the heading joined to the first. A label hangs in the margin.
#let blocks-of(listing, side) = {
  let widths = listing.items.map(((label, _)) => measure(bold(label)).width)
  let widest = calc.max(..widths)
  let inset = ((repr(side)): if widest > 0pt { widest + 0.5em } else { 0pt })
  for (i, (label, words)) in listing.items.enumerate() {
    let outward = (widths.at(i) + 0.5em) * if side == left { -1 } else { 1 }
    let hung = if label != "" { place(top + side, dx: outward, bold(label)) }
    let item = align(side, say(words, before: hung, breakable: false, width: 100%, inset: inset))
    (if i == 0 { block(breakable: false, width: 100%, heading-of(listing) + item) } else { item },)
  }
}

#let column-count(listings, width) = {
  let em = 1em.to-absolute()
  if listings.any(listing => listing.sentences) { return calc.clamp(int(width / (15 * em)), 1, 4) }
  let texts = listings.map(listing => listing.heading + "\n" + lines-of(listing.items))
  let widest = calc.max(4 * em, measure(texts.join("\n")).width)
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

#let item-gap(group) = (if group.first().sentences { 0.75em } else { 0.85em }).to-absolute()

#let spaced(group, side) = {
  let lists = group.map(listing => blocks-of(listing, side))
  // A little air above each heading but the first.
  lists.enumerate().map(((i, list)) => {
    if i < lists.len() - 1 { list.at(-1) = pad(bottom: 0.5em, list.last()) }
    list
  })
}

// A plain list, with a paragraph for each column. Few words make a block, not one thin row.
#let word-columns(listing, most, width, side) = block(width: width, {
  let count = calc.min(most, calc.max(4, calc.ceil(listing.items.len() / 5)))
  let total = listing.items.len()
  count = calc.ceil(total / calc.ceil(total / count))
  // The first columns take one more than the last, so no word is left by itself.
  let start(i) = i * calc.quo(total, count) + calc.min(i, calc.rem(total, count))
  let columns = range(count).map(i => lines-of(listing.items.slice(start(i), start(i + 1))))
  let widths = columns.map(column => measure(column).width + 1pt)
  let spare = width - widths.sum()
  let edge = if listing.heading != "" { 0pt } else {
    calc.max(0pt, spare / (widths.len() + 1) - gutter.to-absolute())
  }
  let apart = (spare - 2 * edge) / calc.max(1, count - 1)
  set par(leading: 0.85em)
  heading-of(listing)
  pad(x: edge, grid(
    columns: widths,
    column-gutter: if listing.heading != "" { calc.min(apart, 6em.to-absolute()) } else { apart },
    align: side,
    ..columns.map(column => text(dir: direction-of(column), column)),
  ))
})

// All the listings, as one piece that stays on its page.
#let set-out(listings, width, side) = stack(spacing: 1.3em, ..groups(listings).map(group => {
  let count = column-count(group, width)
  let (gap, between) = (item-gap(group), gutter.to-absolute())
  let plain = group.len() == 1 and not group.first().sentences
  if plain and measure(lines-of(group.first().items)).width <= width {
    return word-columns(group.first(), count, width, side)
  }
  let lists = spaced(group, side)
  let column-width = (width - between * (count - 1)) / count
  let columns = balance(lists.join(), count, column-width, gap)
  // Across beside Down reads best, when it costs little height.
  if lists.len() == 2 and count >= 2 {
    let half = (width - between) / 2
    let tallest(columns, width) = calc.max(
      ..columns.map(column => heights-of(column, width, gap).sum() - gap),
    )
    if tallest(lists, half) <= 1.25 * tallest(columns, column-width) {
      (columns, column-width) = (lists, half)
    }
  }
  stack(
    dir: if side == left { ltr } else { rtl },
    spacing: between,
    ..columns.map(column => block(width: column-width, stack(spacing: gap, ..column))),
  )
}))

// The same listings, free to run on over as many pages as they need.
#let flow(listings, width, side) = for group in groups(listings) {
  set block(spacing: item-gap(group))
  block(above: 1.3em, columns(column-count(group, width), gutter: gutter, spaced(group, side).join().join()))
}
