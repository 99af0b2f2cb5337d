// Part of a book's interior: its front matter, some puzzles, or some pages of keys.
// It has no headings or links, so the PDF has no bookmarks or annotations.

#import "figure.typ": draw, room, span
#import "listings.typ": fitted, lists-in, say, set-out
#import "puzzle.typ": badge, border, bordered, centred, drawing, in-its-language, puzzle, running, titled
#import "style.typ": accent, ink, logo, logo-within, picture, style, within

#let data = json("data.json")
#let margins = data.margins.pairs().map(((side, points)) => (side, points * 1pt)).to-dict()
#let width = data.width * 1pt - margins.inside - margins.outside
#let height = data.height * 1pt - margins.top - margins.bottom
#let large = data.least > data.smallest
#let body-size = if large { data.least * 1pt } else { calc.max(11, style.least_size) * 1pt }
#let side = if data.rtl { right } else { left }

#set document(title: data.title, author: data.author, date: none)
#set text(font: data.fonts, fallback: false, hyphenate: false, size: body-size, lang: data.language)
#set text(fill: ink, dir: if data.rtl { rtl } else { ltr })
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: margins, binding: side)
#set page(footer-descent: 16pt)
#set page(background: context if here().page() == 1 [#metadata((pages: counter(page).final().first()))<fact>])

// Reports the page that it stands on, for the contents and the keys.
#let mark(name) = context [#metadata(((name): here().page() + data.offset))<fact>]
#let names(section) = (title: data.title, author: data.author, section: section)

#let head(section) = if style.head != "" { align(center, running(names(section), style.head, width)) }
#let foot(section) = context {
  let number = here().page() + data.offset
  let outer = if calc.odd(number) { side.inv() } else { side }
  if style.foot != "" { place(center + top, dy: 2pt, running(names(section), style.foot, 0.55 * width)) }
  if logo != none { place(outer.inv() + top, dy: -6pt, logo-within(0.2 * width, 20pt)) }
  align(outer, text(size: calc.min(body-size, 12pt), str(number)))
}

#let headline(words, size: 26pt) = block(below: 22pt, width: 100%, {
  align(if centred { center } else { side }, titled(words, size))
})
#let rule = align(center, line(length: 18%, stroke: accent + 1.5pt))

// A row of the book's own drawings, or of its cover's, or else a plain rule.
#let ornament(drawings, count) = if style.drawings {
  let size = calc.min(80pt, width / (count + 1.6))
  align(center, stack(dir: ltr, spacing: size / 6, ..range(count).map(n => drawing((drawings: drawings), n, size))))
} else if data.emblems.len() > 0 {
  let size = calc.min(72pt, width / (count + 3))
  let emblem(n) = picture(data.emblems.at(n), size, colour: accent)
  align(center, stack(dir: ltr, spacing: size / 4, ..range(calc.min(count, data.emblems.len())).map(emblem)))
} else { rule }

// A page with a few words on it, in the style's frame. Too many are scaled down.
#let display-page(drawings, body, under: none) = page(header: none, footer: none, context {
  let inner = width - 2 * border - 30pt
  let middle = block(width: 100%, height: height - 2 * border - badge - 20pt, align(center, {
    v(2fr)
    block(width: inner, within(body, inner, 0.6 * height))
    v(3fr)
    block(width: inner, within(under, inner, 0.15 * height))
    v(0.6fr)
  }))
  if style.frame == "double" {
    place(rect(width: width, height: height, stroke: accent + 1.5pt))
    place(dx: 4pt, dy: 4pt, rect(width: width - 8pt, height: height - 8pt, stroke: accent + 0.75pt))
  }
  bordered((drawings: drawings), width, height, middle)
})

#let title-page() = {
  let size = calc.clamp(3.5 * width.pt() / (data.title.clusters().len() + 6), 20, width.pt() / 10) * 1pt
  display-page(data.drawings, under: text(size: 18pt, say(data.author)), {
    set par(leading: 0.4em)
    titled(data.title, size)
    v(22pt)
    ornament(data.drawings, 3)
    v(18pt)
    align(center, text(size: 18pt, say(data.subtitle)))
  })
}

#let copyright-page() = page(header: none, footer: none, align(bottom + side, {
  set text(size: calc.max(9pt, body-size - 4pt))
  strong(say(data.title))
  data.notice.map(say).join()
}))

// `versions` are ever shorter. It takes the first that fits two pages, in two columns if need be.
#let contents(versions) = context {
  let (pitch, between) = (1.75 * body-size, 26pt)
  let rows = int((height - 60pt) / pitch)
  let most-columns = if width > 30 * body-size { 2 } else { 1 }
  let lines = versions.find(it => it.len() <= 2 * most-columns * rows)
  if lines == none { lines = versions.last() }
  let count = if lines.len() > rows { most-columns } else { 1 }
  let column-width = (width - between * (count - 1)) / count
  let entry((words, number, rank)) = {
    let indent = if rank == "minor" { body-size } else { 0pt }
    let name = context fitted(words, column-width - indent - 4 * body-size)
    block(height: pitch, spacing: 0pt, inset: (repr(side): indent), grid(
      columns: (auto, 1fr, 2.6em),
      column-gutter: 0.4em,
      align: (side + bottom, bottom, side.inv() + bottom),
      if rank == "major" { text(fill: accent, strong(name)) } else { name }, repeat(gap: 0.3em)[.], str(number),
    ))
  }
  for on-page in lines.chunks(count * rows) {
    pagebreak(weak: true)
    block(height: 56pt, spacing: 0pt, headline(data.say.contents))
    let columns = on-page.chunks(calc.ceil(on-page.len() / count))
    grid(columns: (column-width,) * count, column-gutter: between, ..columns.map(it => it.map(entry).join()))
  }
}

#let prose(paragraphs) = {
  set text(size: calc.max(body-size, 13pt))
  set par(leading: 0.8em)
  set align(side)
  for words in paragraphs { say(words, below: 1.4em) }
}

// A tiny puzzle with its list, and beside it the same puzzle solved.
#let example(sheet, key) = context {
  let half = (width - 40pt) / 2
  let fit(figure) = calc.min(half / span(figure).x, calc.max(17pt, 1.5 * data.least * 1pt, 0.18 * height / span(figure).y), 28pt)
  let cell = calc.min(28pt, ..(sheet.figure, key.figure).filter(it => it != none).map(fit))
  let shown(caption, page) = align(center, {
    block(below: 9pt, text(fill: accent, strong(say(caption))))
    if page.figure != none { draw(page.figure, cell, rtl: page.rtl, least: data.least * 1pt) } else {
      in-its-language(page, context {
        set-out(page.listings, half, side)
        say(if page.is_key { page.closing } else { page.intro }, above: 12pt)
      })
    }
  })
  block(breakable: false, above: 16pt, {
    grid(columns: (half, half), column-gutter: 40pt, shown(data.say.example, sheet), shown(data.say.answers, key))
    if sheet.figure != none { block(above: 12pt, in-its-language(sheet, context set-out(sheet.listings, width, side))) }
  })
}

#let how-to-play(kinds) = {
  headline(data.say.how-to-play)
  for (kind, words, pages) in kinds {
    block(above: 1.8em, breakable: height < 420pt, {
      block(below: 1em, sticky: true, align(side, titled(kind, calc.max(body-size + 3pt, 17pt))))
      prose((words,))
      if pages.len() > 0 { example(..pages) }
    })
  }
}

#let section-page(sheet) = {
  set page(header: none, footer: none)
  pagebreak(weak: true, to: "odd")
  display-page(sheet.drawings, {
    mark("section-" + str(sheet.number))
    set par(leading: 0.4em)
    titled(sheet.section, 36pt)
    v(20pt)
    ornament(sheet.drawings, 3)
  })
}

#let report-small(key) = [#metadata((small: key.number))<fact>]

// The lists of a key that has no grid, in the largest type that fits the room. Needs context.
#let key-lists(key, room-width, room-height) = {
  let short = key.listings.map(listing => listing + if listing.rows.len() > 0 { (rows: (), pictures: ()) } else { (:) })
  let lists(size) = lists-in(size * 1pt, short, room-width, side)
  let size = (calc.max(11, data.key-type), 9, data.smallest).find(size => lists(size).height <= room-height)
  if size != none { return lists(size).body }
  report-small(key)
  within(lists(data.smallest).body, room-width, room-height)
}

#let small-key(key, slot-width, slot-height) = {
  set text(size: calc.max(9, data.key-type) * 1pt, lang: key.language, region: key.region)
  set block(spacing: 0pt)
  let place = say(key.page)
  context {
    let closing = if key.closing != "" { block(above: 6pt, width: slot-width, align(center, say(key.closing))) }
    let left-over = slot-height - 20pt - calc.min(slot-height / 2, measure(closing).height + 6pt)
    let (answer, answer-width) = if key.figure == none { (key-lists(key, slot-width, left-over), slot-width) } else {
      let cell = calc.min(30pt, slot-width / span(key.figure).x, left-over / span(key.figure).y)
      let warning = if room(key.figure) * cell < data.smallest * 1pt { report-small(key) }
      (warning + draw(key.figure, cell, least: data.key-type * 1pt), span(key.figure).x * cell)
    }
    let caption = calc.min(slot-width, calc.max(answer-width, 15 * 1em.to-absolute()))
    let title = str(key.number) + ". " + key.title
    align(center, {
      block(width: caption, below: 7pt, grid(
        columns: (1fr, auto),
        align(side, strong(context fitted(title, caption - measure(place).width - 6pt))),
        place,
      ))
      answer
      closing
    })
  }
}

#let key-page((rows, columns), keys) = {
  let gap = data.key-gap * 1pt
  let slot-width = (width - gap * (columns - 1)) / columns
  let slot-height = (height - 40pt - gap * (rows - 1)) / rows
  block(height: 38pt, spacing: 0pt, headline(data.say.answers, size: 20pt))
  grid(
    columns: (slot-width,) * columns,
    rows: slot-height,
    gutter: gap,
    ..keys.map(key => small-key(key, slot-width, slot-height)),
  )
}

#set page(header: head(""), footer: foot(""))
// A part that starts on a left-hand page has a spare page first, which binding drops.
#if data.spare { page(none) }
#if "front" in data {
  title-page()
  copyright-page()
  if data.front.contents.len() > 0 { contents(data.front.contents) }
  if data.front.introduction.len() > 0 {
    pagebreak(weak: true)
    headline(data.say.introduction)
    prose(data.front.introduction)
  }
  if data.front.how.len() > 0 {
    pagebreak(weak: true)
    how-to-play(data.front.how)
  }
}
#for sheet in data.at("sheets", default: ()) {
  if sheet.opens { section-page(sheet) }
  set page(header: head(sheet.section), footer: foot(sheet.section))
  let opening = mark("puzzle-" + str(sheet.number))
  puzzle(sheet, width, height, least: data.least * 1pt, strict: large, opening: opening)
}
#for (layout, keys) in data.at("keys", default: ()) {
  pagebreak(weak: true)
  if keys.first().number == 1 { mark("answers") }
  key-page(layout, keys)
}
