// One puzzle: the grid takes all the room that its heading and lists leave. Lists that would crowd
// it go whole to further pages, and every page says so.

#import "exercise.typ": cut-into-pages, filling
#import "figure.typ": draw, large-print, room, span
#import "listings.typ": fitted, has-pictures, lines-of, lists-in, paginate, say
#import "style.typ": accent, clamp, faces, ink, logo, logo-within, picture, row, star, style, thin, tint, within

#let gap = 14pt
#let smallest-letter = 7pt
#let centred = style.title_align == "center"
// What a border takes from each side, and the size of the drawings that stand in it.
#let (border, badge) = if style.border { (18pt, 34pt) } else { (0pt, 0pt) }

#let side-of(sheet) = if sheet.rtl { right } else { left }
#let has-exercise(sheet) = sheet.listings.any(it => it.rows.len() > 0)
#let titled(words, size) = text(font: faces.title, size: size, fill: accent, weight: "bold", say(words))

// The largest size at which the title takes one line; a longer one wraps.
#let title-size(title, width) = {
  let most = style.title_size * 1pt
  clamp(most * 0.98 * (width / calc.max(measure(titled(title, most)).width, 1pt)), calc.min(16pt, most), most)
}

// The nth of the puzzle's own drawings on a disc, or a star if it has too few.
#let drawing(sheet, n, size) = circle(radius: size / 2, fill: tint, stroke: white + 3pt, inset: 0pt, {
  let own = sheet.drawings.at(n, default: none)
  let body = if own != none { picture(own, 0.7 * size) } else { star(true, size: 0.55 * size, fill: white) }
  place(center + horizon, body)
})

#let heading-of(sheet, width, least) = {
  let stars = if sheet.stars > 0 { range(5).map(i => star(i < sheet.stars)).join() + h(0.6em) }
  let tag = text(size: calc.max(least, if centred { 11pt } else { 13pt }), say(sheet.tag, before: stars))
  if not centred {
    let tag-width = calc.min(measure(tag).width + 1pt, width / 2)
    let title = titled(sheet.title, title-size(sheet.title, width - tag-width - 12pt))
    let side = side-of(sheet)
    return row(side, bottom, 1em, (100% - tag-width - 1em, align(side, title)), (tag-width, align(side.inv(), tag)))
  }
  let flank = if style.drawings { calc.min(62pt, width / 7) } else { 0pt }
  let middle = align(center, {
    if sheet.tag != "" or stars != none { tag + v(10pt) }
    titled(sheet.title, title-size(sheet.title, width - 2 * flank - 16pt))
    if not style.drawings { v(12pt) + line(length: 36pt, stroke: accent + thin) }
  })
  if not style.drawings { return middle }
  let (before, after) = (0, 1).map(n => drawing(sheet, n, flank))
  row(side-of(sheet), horizon, 6pt, (flank, before), (100% - 2 * flank - 12pt, middle), (flank, after))
}

#let head(sheet, width, least) = block(width: 100%, {
  set block(spacing: 0pt)
  set text(size: calc.max(least, 11pt))
  if sheet.blanks.len() > 0 {
    let blank((label, share)) = box(say(label)) + h(0.5em) + box(width: share, line(length: 100%, stroke: ink + thin))
    block(width: 100%, sheet.blanks.zip((5fr, 3fr)).map(blank).join(h(1.5em)))
    v(if style.drawings { 12pt } else { 20pt })
  }
  heading-of(sheet, width, least)
  if sheet.intro != "" {
    v(if style.drawings { 6pt } else { 12pt })
    align(if centred { center } else { side-of(sheet) }, say(sheet.intro))
  }
})

// What follows the lists: a hidden message or the blanks for it, and the note.
#let closings(sheet) = {
  let message = block(width: 100%, align(center, say(sheet.closing)))
  let shaded = style.frame == "rounded"
  let note = block(
    width: 100%,
    fill: if shaded { tint.lighten(45%) },
    radius: if shaded { 8pt } else { 0pt },
    stroke: if not shaded { (top: accent + thin) },
    inset: if shaded { 0.8em } else { (top: 0.8em) },
    align(if centred { center } else { side-of(sheet) }, say(sheet.note)),
  )
  if sheet.closing != "" { (message,) } else { () } + if sheet.note != "" { (note,) } else { () }
}

#let inside-border(width, height) = (
  width - 2 * border,
  height - if style.border { border + 2pt + badge + 10pt } else { 0pt },
)

#let bordered(sheet, width, height, body) = {
  if not style.border { return block(width: width, height: height, breakable: false, body) }
  block(width: width, height: height, breakable: false, {
    let tall = height - badge / 2
    place(top + left, rect(width: width, height: tall, radius: 20pt, stroke: accent + 3pt))
    let dots = (paint: accent.lighten(45%), thickness: 2pt, cap: "round", dash: (0pt, 6pt))
    place(top + left, dx: 6pt, dy: 6pt, rect(width: width - 12pt, height: tall - 12pt, radius: 15pt, stroke: dots))
    let count = if style.drawings { int(width / (2.2 * badge)) } else { 0 }
    for n in range(count) {
      place(bottom + left, dx: width * (n + 1) / (count + 1) - badge / 2, drawing(sheet, n + 2, badge))
    }
    pad(x: border, top: border + 2pt, body)
  })
}

#let report-tiny(letters) = if letters < smallest-letter [#metadata((tiny: int(10 * letters.pt())))<fact>]

#let refuse-large-print(sheet, most) = panic(
  "refused: " + sheet.title + ": this grid cannot have 16 pt letters on this page, which holds about "
    + str(most) + " cells a side. Use a smaller size, fewer words or larger paper.",
)

// The line which says that the lists go on overleaf.
#let onward(sheet, size) = align(side-of(sheet).inv(), text(size: size, weight: "bold", say(sheet.overleaf)))

// The lists, cut into whole pages. The first page is headed by `opening`, if that is given.
#let list-pages(sheet, size, width, height, opening: none) = {
  let again = within(align(side-of(sheet), titled(sheet.again, size + 4pt)), width, height / 5)
  let heights = (again, opening, onward(sheet, size)).map(it => measure(it, width: width).height)
  let space = height - calc.max(heights.at(0), heights.at(1)) - heights.at(2) - 2.5 * gap
  let cut = if has-exercise(sheet) { cut-into-pages } else { paginate }
  let lists = cut(sheet.listings, closings(sheet), size, width, space, side-of(sheet))
  lists.enumerate(start: 1).map(((number, part)) => {
    if number == 1 and opening != none { opening } else { again }
    v(1.5 * gap) + block(height: space, part)
    if number < lists.len() { v(gap) + onward(sheet, size) }
  })
}

// The pages of a puzzle that has no grid. Its lists take the largest type that fits one page.
#let pages-without-grid(sheet, width, height, least) = {
  let wanted = calc.max(least, style.least_size * 1pt)
  let top = within(head(sheet, width, calc.max(wanted, 14pt)), width, 0.45 * height)
  let left-over = height - measure(top, width: width).height - 2 * gap - 1pt
  if has-exercise(sheet) {
    let lists = filling(sheet.listings, closings(sheet), wanted, width, left-over + 0.7 * gap, side-of(sheet))
    if lists != none { return (top + block(above: 1.3 * gap, width: width, lists),) }
    return list-pages(sheet, calc.max(wanted, 13pt), width, height, opening: top)
  }
  let sizes = (16pt, 14pt, 12pt, 11pt)
  if not sheet.listings.any(listing => listing.sentences) { sizes = (24pt, 20pt) + sizes }
  for size in sizes.map(size => calc.max(size, wanted)).dedup() {
    let after = closings(sheet).map(it => text(size: calc.max(wanted, calc.min(size, 18pt)), it))
    let lists = lists-in(size, sheet.listings, width, side-of(sheet), after: after)
    let widest = measure(text(size: size, sheet.listings.map(it => lines-of(it.items)).join("\n"))).width
    let wraps = size > 16pt and size > wanted and widest > 0.8 * width
    if not wraps and lists.height <= left-over {
      return (top + block(above: 2 * gap, width: width, lists.body),)
    }
  }
  list-pages(sheet, calc.max(wanted, 12pt), width, height, opening: top)
}

// How a grid shares its page with its heading and lists, and what height it could have at most.
#let arranged(sheet, width, height, least) = {
  let (figure, side) = (sheet.figure, side-of(sheet))
  let wanted = calc.max(least, style.least_size * 1pt)
  let top = within(head(sheet, width, wanted), width, 0.45 * height)
  let left-over = height - measure(top, width: width).height - gap - 1pt
  let largest-cell = if not figure.writing { 80pt } else if wanted >= large-print { 64pt } else { 46pt }
  let fit(room) = calc.min(largest-cell, width / span(figure).x, room / span(figure).y)
  let (full, needed) = (fit(left-over), least / room(figure))

  // Below `cramped`, the lists move to the next page; at `roomy`, they need not shrink.
  let pencil = if not figure.writing { 12pt } else if wanted >= large-print { 28pt } else { 17pt }
  let cramped = calc.min(0.9 * full, calc.max(wanted / room(figure), pencil))
  cramped = calc.max(cramped, calc.min(full, needed))
  let roomy = calc.max(cramped, calc.min(0.85 * full, 28pt))
  let sentences = sheet.listings.any(listing => listing.sentences)
  let sizes = if sentences { (12pt, 11pt, 10pt) } else { (14pt, 12pt, 11pt, 10pt) }
  sizes = sizes.map(size => calc.max(size, wanted)).dedup()
  // Each size of type, with the size of any pictures. Those shrink before a child's squares do.
  let pictured = figure.writing and sheet.listings.any(has-pictures)
  let tries = sizes.map(size => (size, 1)) + if pictured { ((sizes.last(), 0.8), (sizes.last(), 0.62)) } else { () }
  if pictured { roomy = calc.max(cramped, calc.min(0.85 * full, 34pt)) }
  // A list of words closes up its lines before it leaves the page.
  if not sentences { tries.push((sizes.last(), 0.7)) }
  let (cell, below, with-lists) = (full, none, left-over)
  let has-lists = sheet.listings.len() + closings(sheet).len() > 0
  let lists-at((size, zoom)) = {
    let listings = sheet.listings.map(listing => listing + (zoom: zoom))
    let lists = lists-in(size, listings, width, side, after: closings(sheet))
    (lists.body, left-over - gap - 4pt - lists.height)
  }
  for try in tries.filter(_ => has-lists) {
    let (lists, tall) = lists-at(try)
    with-lists = tall
    if fit(tall) >= (if try == tries.last() { cramped } else { roomy }) {
      (cell, below) = (fit(tall), lists)
      break
    }
  }
  let continued = has-lists and below == none
  let further-size = calc.max(wanted, 12pt)
  let alone = left-over - measure(onward(sheet, further-size), width: width).height - gap - 4pt
  if continued { (cell, below) = (fit(alone), onward(sheet, further-size)) }
  let easy-cell = calc.max(wanted / room(figure), pencil, 17pt)
  (
    top: top, cell: cell, below: below, wanted: wanted, continued: continued, further-size: further-size,
    easy-cell: easy-cell, with-lists: with-lists, alone: alone,
  )
}

// The pages of a puzzle that has a grid. In a book, its `letters` give their size.
#let pages-with-grid(sheet, width, height, least, strict, shrink) = {
  let (top, cell, below, wanted, continued, further-size, ..) = arranged(sheet, width, height, least)
  let further = if continued { list-pages(sheet, further-size, width, height) } else { () }
  let (figure, needed) = (sheet.figure, least / room(sheet.figure))
  let largest = sheet.at("letters", default: 1000) * 1pt
  if not figure.writing { cell = calc.min(cell, 2.4 * largest) } // Letters far apart form no words.
  if strict and cell < needed - 0.01pt {
    refuse-large-print(sheet, int(cell * calc.min(span(figure).x, span(figure).y) / needed - 2 * figure.margin))
  }
  let letters = cell * room(figure)
  let first = {
    if cell < needed - 0.01pt { [#metadata((small: sheet.at("number", default: 0)))<fact>] }
    report-tiny(letters * shrink)
    top
    let floor = calc.max(wanted, calc.min(smallest-letter / shrink, letters) * int(not figure.writing))
    block(above: gap, width: width, align(center, draw(figure, cell, rtl: sheet.rtl, least: floor, largest: largest)))
    if below != none { block(above: gap + 4pt, width: width, below) }
  }
  (first, ..further)
}

// Each of the puzzle's pages, as a block of the size given. Needs context.
// `least` is the smallest type allowed, and `strict` refuses a grid that cannot have it.
// `shrink` is the scale that the pages will be printed at.
#let pages-of(sheet, whole-width, whole-height, least: 0pt, strict: false, shrink: 1) = {
  let (width, height) = inside-border(whole-width, whole-height)
  let pages = if sheet.figure == none {
    pages-without-grid(sheet, width, height, least)
  } else {
    pages-with-grid(sheet, width, height, least, strict, shrink)
  }
  pages.map(body => bordered(sheet, whole-width, whole-height, body))
}

// The text settings that `pages-of` is measured and shown under.
#let in-its-language(sheet, body) = {
  set text(lang: sheet.language, region: sheet.region, fill: ink)
  set text(dir: if sheet.rtl { rtl } else { ltr })
  set block(spacing: 0pt)
  body
}

#let puzzle(sheet, width, height, least: 0pt, strict: false, opening: none) = in-its-language(sheet, context {
  let pages = pages-of(sheet, width, height, least: least, strict: strict)
  if opening != none {
    // In a book, lists that need a page of their own face their grid.
    pagebreak(weak: true, to: if pages.len() > 1 { "even" } else { none })
    opening
  }
  pages.join()
})

// `names` has the title, and in a book the section and the author.
#let running(names, line, room) = {
  let words = line.replace(regex("\\{(title|section|author)\\}"), it => names.at(it.captures.first(), default: ""))
  words = words.trim(regex("[\\s|·•–—,:-]+")) // What joined a name that is missing goes too.
  text(size: 8.5pt, fill: if style.bold { ink } else { luma(70) }, context fitted(words, room))
}

// For the margins of a loose sheet.
#let running-head(sheet, width) = if style.head != "" { align(center, running(sheet, style.head, width)) }

#let running-foot(sheet, width) = context {
  let side = side-of(sheet)
  let code = text(size: 8pt, fill: if style.bold { ink } else { luma(70) }, say(sheet.code))
  let mark = if logo != none { logo-within(width / 4, 22pt) }
  let taken = if logo != none { measure(mark).width + 10pt } else { 0pt }
  place(side + top, dy: -8pt, mark)
  let room = width - taken - measure(code).width - 12pt
  if style.foot != "" { place(side + top, pad(..((repr(side)): taken), running(sheet, style.foot, room))) }
  align(side.inv(), code)
}
