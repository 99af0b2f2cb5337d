// A wraparound cover: the back, the spine and the front, with bleed all round.

#import "cover-fronts.typ": front
#import "cover-parts.typ": *
#import "puzzle.typ": pages-of
#import "style.typ": logo, logo-within

#let barcode = (width: 2in, height: 1.2in, inset: 0.25in)

#set document(title: data.title, author: data.author, date: none)
#set page(width: whole-width, height: whole-height, margin: 0pt, fill: ground)
#set text(font: data.fonts, fallback: false, hyphenate: false, lang: data.language)
#set block(spacing: 0pt)

// One side of the cover. What it draws is cut off at the fold, and runs on into the bleed.
#let on(side, body) = place(top + side, block(width: width + bleed, height: whole-height, clip: true, {
  place(top + left, dx: if side == left { bleed } else { 0pt }, dy: bleed, block(width: width, height: height, body))
}))

// One of the book's own pages, scaled down to a width.
#let sample-page(sheet, wide) = {
  let (room-width, room-height) = data.text-room.map(n => n * 1pt)
  let page = in-its-language(sheet, context pages-of(sheet, room-width, room-height, least: data.least * 1pt).first())
  let paper = block(width: width, height: height, fill: white, place(center + horizon, block(width: room-width, align(top + start, page))))
  block(stroke: deep + 0.75pt, outset: 0.4pt, scale(wide / width * 100%, reflow: true, paper))
}

// The blurb, or else what is inside, in two columns when it is long.
#let about = {
  set text(size: calc.max(11pt, 17 * unit), fill: lettering(ground))
  set par(leading: 0.7em)
  set align(center)
  stack(spacing: 1.2em, ..data.blurb.map(say))
  let columns = if data.inside.len() > 5 { 2 } else { 1 }
  set text(dir: if data.rtl { rtl } else { ltr })
  grid(columns: (1fr,) * columns, gutter: 0.85em, ..data.inside.map(say))
}

#let back = context {
  let foot = height - barcode.inset - barcode.height - 14 * unit
  let wide = calc.min(inner / calc.max(2.3, data.samples.len() + 0.1), 0.34 * width)
  let tall = wide * (height / width) + 44 * unit
  let facts = (data.labels.count, data.labels.large-print, data.labels.with-answers).filter(it => it != "")
  let pills = stack(dir: if data.rtl { rtl } else { ltr }, spacing: 8 * unit, ..facts.map(it => pill(it, accent, size: 16 * unit)))
  let (room, space) = (inner - 40 * unit, foot - tall - safe - 84 * unit)
  let words = align(center, display(data.title, 38 * unit, legible(accent, ground)) + v(28 * unit) + about)
  at(width / 2, safe + space / 2, block(width: room, within(words, room, space)))
  at(width / 2, foot - tall - 40 * unit, squeezed(pills, inner))
  band(foot - tall, foot, cream)
  for (n, sheet) in data.samples.enumerate() {
    let offset = n - (data.samples.len() - 1) / 2
    at(width / 2 + offset * (wide + 12 * unit), foot - tall / 2, sample-page(sheet, wide))
  }
  // The printer puts the barcode here, beside the spine.
  let y = height - barcode.inset - barcode.height / 2
  at(width - barcode.inset - barcode.width / 2, y, rect(width: barcode.width, height: barcode.height, fill: white))
  if logo != none {
    at(safe + 0.5in + 6pt, y - 6pt, block(fill: white, inset: 6pt, radius: 4pt, logo-within(1in, 0.6in)))
  } else {
    let size = calc.min(62 * unit, (inner - barcode.width) / 5)
    for n in range(4) { at(safe + (1.2 * n + 0.5) * size, y, drawing(n, size, legible(accent, ground))) }
  }
}

// Read from the top down, and a sixteenth of an inch clear of each fold.
#let spine-text = context {
  // The line is measured by its ink, which must stay a sixteenth of an inch from each fold.
  let line(size) = {
    set text(size: size, top-edge: "bounds", bottom-edge: "bounds")
    text(font: faces.at("cover", default: faces.title), weight: "bold", fill: lettering(ground), data.title)
    if data.author != "" { h(2em) + text(fill: legible(accent, ground), data.author) }
  }
  let largest = measure(line(20pt))
  let size = 20pt * calc.min(1, (height - 2 * safe) / largest.width, (spine - 0.127in) / calc.max(largest.height, 1pt))
  place(center + horizon, rotate(90deg, block(width: measure(line(size)).width + 2pt, line(size))))
}

// A book that is read from the right has its front on the left.
#on(leading-side, back)
#on(leading-side.inv(), front())
#if data.spine-text { spine-text }
