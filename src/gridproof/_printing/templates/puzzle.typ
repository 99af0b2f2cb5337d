// One puzzle on one page: the grid takes all the room that its heading and lists leave.

#import "figure.typ": clamp, draw, room, span
#import "listings.typ": flow, say, set-out

#let gap = 14pt

#let side-of(sheet) = if sheet.rtl { right } else { left }

// The largest size at which the title takes one line; a longer one wraps.
#let title-size(title, width) = {
  let natural = measure(text(size: 24pt, strong(title))).width
  clamp(24pt * 0.98 * (width / calc.max(natural, 1pt)), 16pt, 24pt)
}

// Drawn, since the text faces have no star.
#let star(filled) = box(baseline: 12%, inset: (x: 0.06em), polygon(
  fill: if filled { black } else { none },
  stroke: (thickness: 0.75pt, join: "round"),
  ..range(10).map(i => {
    let reach = if calc.even(i) { 0.45em } else { 0.2em }
    (0.45em + reach * calc.sin(i * 36deg), 0.45em - reach * calc.cos(i * 36deg))
  }),
))

#let head(sheet, width, least) = block(width: width, {
  set block(spacing: 0pt)
  set text(size: calc.max(least, 11pt))
  if sheet.blanks.len() > 0 {
    let rule = line(length: 100%, stroke: 0.75pt)
    grid(
      columns: (auto, 5fr, auto, 3fr).slice(0, 2 * sheet.blanks.len()),
      column-gutter: (0.5em, 1.5em, 0.5em).slice(0, 2 * sheet.blanks.len() - 1),
      align: bottom,
      ..sheet.blanks.map(label => (say(label), rule)).join(),
    )
    v(20pt)
  }
  let stars = if sheet.stars > 0 { range(5).map(i => star(i < sheet.stars)).join() + h(0.6em) }
  let tag = text(size: calc.max(least, 13pt), say(sheet.tag, before: stars))
  let tag-width = calc.min(measure(tag).width + 1pt, width / 2)
  grid(
    columns: (1fr, tag-width),
    column-gutter: 1em,
    align: (side-of(sheet) + bottom, side-of(sheet).inv() + bottom),
    text(size: title-size(sheet.title, width - tag-width - 12pt), strong(say(sheet.title))),
    tag,
  )
  if sheet.intro != "" {
    v(12pt)
    align(side-of(sheet), say(sheet.intro))
  }
})

// `least` is the smallest type allowed, and `strict` refuses a grid that cannot have it.
#let puzzle(sheet, width, height, least: 0pt, strict: false, opening: none) = {
  set text(lang: sheet.language, dir: if sheet.rtl { rtl } else { ltr })
  set block(spacing: 0pt)
  context {
    let (figure, side) = (sheet.figure, side-of(sheet))
    let top = head(sheet, width, least)
    let left-over = height - measure(top).height - gap - 1pt
    let largest-cell = if figure.writing { 42pt } else { 80pt }
    let fit(room) = calc.min(largest-cell, width / span(figure).x, room / span(figure).y)
    let full = fit(calc.max(left-over, height / 3))
    let needed = least / room(figure)
    if strict and full < needed {
      let most = int(full * calc.min(span(figure).x, span(figure).y) / needed - 2 * figure.margin)
      panic(
        "refused: " + sheet.title + ": this grid cannot have 16 pt letters on this page, which holds about "
          + str(most) + " cells a side. Use a smaller size, fewer words or larger paper.",
      )
    }
    if full < needed { [#metadata((small: sheet.at("number", default: 0)))<fact>] }
    let closing = if sheet.closing != "" { block(above: 1.6em, width: width, align(center, say(sheet.closing))) }
    // Below `cramped`, the lists move to the next page; at `roomy`, they need not shrink.
    let cramped = calc.min(full, calc.max(needed, if figure.writing { 17pt } else { 12pt }))
    let roomy = calc.max(cramped, calc.min(0.85 * full, 28pt))
    let sentences = sheet.listings.any(listing => listing.sentences)
    let sizes = (if sentences { (12pt, 11pt, 10pt) } else { (14pt, 12pt, 11pt, 10pt) })
    sizes = sizes.map(size => calc.max(size, least)).dedup()
    let (cell, below) = (full, none)
    for size in if sheet.listings.len() > 0 { sizes } else { () } {
      let lists = text(size: size, context set-out(sheet.listings, width, side) + closing)
      let fitted = fit(left-over - gap - 4pt - measure(lists, width: width).height)
      if fitted >= (if size == sizes.last() { cramped } else { roomy }) {
        (cell, below) = (fitted, block(above: gap + 4pt, breakable: false, lists))
        break
      }
    }
    if opening != none {
      // In a book, lists that need a page of their own face their grid.
      let runs-on = below == none and sheet.listings.len() > 0
      pagebreak(weak: true, to: if runs-on { "even" } else { none })
      opening
      for size in if runs-on { sizes } else { () } {
        let lists = {
          block(below: gap, align(side, text(size: 16pt, strong(say(sheet.title)))))
          text(size: size, context set-out(sheet.listings, width, side) + closing)
        }
        if below == none and measure(lists, width: width).height < height {
          below = block(above: gap, breakable: false, lists)
        }
      }
    }
    top
    block(above: gap, width: width, align(center, draw(figure, cell, rtl: sheet.rtl, least: least)))
    if below != none { below } else {
      text(size: calc.max(least, 11pt), context flow(sheet.listings, width, side) + closing)
    }
  }
}
