// A wraparound cover: the back, the spine and the front, with bleed all round.

#import "figure.typ": draw, span
#import "listings.typ": say, set-out
#import "puzzle.typ": in-its-language, side-of
#import "style.typ": faces, logo, logo-within, picture, star, style, within

#let data = json(bytes(sys.inputs.data))
#let (whole-width, whole-height, spine, bleed) = (data.width, data.height, data.spine, data.bleed).map(n => n * 1pt)
#let (width, height) = ((whole-width - spine) / 2 - bleed, whole-height - 2 * bleed)  // of one side, trimmed
#let (ground, bright) = (rgb(style.cover), rgb(style.cover_accent))
#let unit = calc.min(width / 612, height / 792)  // a point, on a Letter cover
#let safe = calc.max(0.45in, 46 * unit)  // Text stays this far inside the cut and the fold.
#let barcode = (width: 2in, height: 1.2in, inset: 0.25in)
// A book that is read from the right has its front on the left.
#let (back-at, front-at) = (bleed, bleed + width + spine).map(x => if data.rtl { whole-width - width - x } else { x })
#let playful = style.drawings

#set document(title: data.title, author: data.author, date: none)
#set page(width: whole-width, height: whole-height, margin: 0pt, fill: ground)
// White on a dark cover, and the style's ink on a pale one.
#let lettering = if oklab(rgb(style.cover)).components().first() > 68% { rgb(style.ink) } else { white }
#set text(font: data.fonts, fallback: false, hyphenate: false, fill: lettering, lang: data.language)
#set block(spacing: 0pt)

#let on(side, body) = place(top + left, dx: side, dy: bleed, block(width: width, height: height, body))
#let display(words, size, fill: lettering) = {
  set par(leading: 0.28em)
  text(font: faces.title, size: size, weight: "bold", fill: fill, say(words))
}

// The largest title that fits the room, with no word broken. Needs context.
#let title(room-width, room-height) = {
  let size = 76 * unit
  let fits(size) = {
    let longest = calc.max(..data.title.split(" ").map(word => measure(display(word, size)).width))
    let unspaced = not data.title.contains(" ") and size < 44 * unit
    (longest <= room-width or unspaced) and measure(display(data.title, size), width: room-width).height <= room-height
  }
  while size > 12pt and not fits(size) { size *= 0.95 }
  display(data.title, size)
}

#let heading(room-width, room-height) = within(align(center, {
  title(room-width, room-height * if data.subtitle == "" { 1 } else { 0.62 })
  if data.subtitle != "" {
    v(26 * unit)
    let words(fill) = text(size: 21 * unit, weight: "bold", fill: fill, say(data.subtitle))
    if playful { block(fill: bright, radius: 20 * unit, inset: (x: 20 * unit, y: 11 * unit), words(rgb(style.ink))) } else { words(bright) }
  }
}), room-width, room-height)

#let author = align(center, text(size: 21 * unit, weight: "bold", say(data.author)))

#let disc(n, size) = circle(radius: size / 2, fill: if calc.even(n) { bright } else { white }, inset: 0pt, {
  let body = if data.drawings.len() == 0 { star(true, size: 0.55 * size, fill: ground) } else {
    picture(data.drawings.at(calc.rem(n, data.drawings.len())), 0.66 * size)
  }
  place(center + horizon, body)
})

// The sample puzzle's grid, in a square of this side. Without a grid, its question and lists.
#let sample(side) = {
  let (sheet, figure) = (data.sample, data.sample.figure)
  if figure != none { return draw(figure, side / calc.max(..span(figure).values()), rtl: data.rtl) }
  let words = in-its-language(sheet, text(size: 22 * unit, context {
    align(center, strong(say(sheet.intro, below: 1.3em)))
    align(top, set-out(sheet.listings, side, side-of(sheet)))
  }))
  block(width: side, inset: (y: 0.05 * side), within(words, side, 0.9 * side))
}

// The sample puzzle on a card.
#let card(room) = {
  let edge = 0.04 * room
  let round = if style.frame == "rounded" { 22 * unit } else { 0pt }
  let paper = block(fill: white, inset: edge, radius: round, sample(room - 2 * edge))
  let shadow = block(fill: ground.darken(30%), radius: round, ..measure(paper))
  rotate(if playful { -4deg } else { 0deg }, place(dx: 8 * unit, dy: 8 * unit, shadow) + paper)
}

// The ground's pattern, and the style's frame.
#let backdrop = {
  let step = 44 * unit
  let paint = ground.lighten(if playful { 16% } else { 6% })
  for row in range(int(whole-height / step) + 2) {
    for column in range(int(whole-width / step) + 2).filter(column => calc.even(row + column)) {
      let mark = if playful { circle(radius: 5 * unit, fill: paint) } else { square(size: step, fill: paint) }
      place(top + left, dx: column * step, dy: row * step, mark)
    }
  }
}
#let frame = if style.frame == "double" {
  for (inset, thickness) in ((safe - 14 * unit, 2pt), (safe - 8 * unit, 0.75pt)) {
    place(center + horizon, rect(width: width - 2 * inset, height: height - 2 * inset, stroke: bright + thickness))
  }
}

#let designed-front = context {
  frame
  let inner = width - 2 * safe - 20 * unit
  let (top-room, foot-room) = (0.3 * height, 0.09 * height)
  let middle = height - 2 * safe - top-room - foot-room
  let room = calc.min(middle - 34 * unit, inner * if playful { 0.8 } else { 0.9 })
  place(top + center, dy: safe + 6 * unit, block(width: inner, height: top-room, align(horizon, heading(inner, top-room - 24 * unit))))
  place(top + center, dy: safe + top-room, block(width: width, height: middle, {
    place(center + horizon, card(room))
    // Round the card, as shares of its side from its centre, with each one's size.
    let spots = ((-0.53, -0.4, 100), (0.54, -0.44, 84), (-0.56, 0.06, 70), (0.56, 0.02, 104), (-0.48, 0.46, 96), (0.5, 0.45, 76))
    for (n, (x, y, size)) in spots.enumerate().filter(_ => playful) {
      place(center + horizon, dx: x * room, dy: y * room, disc(n, size * unit))
    }
  }))
  place(bottom + center, dy: -safe, block(width: inner, height: foot-room, align(horizon, within(author, inner, foot-room))))
}

#let own-front = context {
  let outer = if data.rtl { -bleed } else { 0pt }
  let size = (width: width + bleed, height: whole-height)
  place(top + left, dx: outer, dy: -bleed, block(..size, clip: true, image(bytes(data.image.svg), format: "svg", ..size, fit: "cover")))
  let inner = width - 2 * safe
  let band(body) = block(width: size.width, fill: ground, inset: (y: 24 * unit), pad(left: safe - outer, block(width: inner, body)))
  if data.image.titled {
    place(top + left, dx: outer, dy: safe, band(heading(inner, 0.22 * height)))
    if data.author != "" { place(bottom + left, dx: outer, dy: -safe, band(within(author, inner, 0.08 * height))) }
  }
}

#let back = context {
  let inner = width - 2 * safe - 50 * unit
  let room = height - 2 * safe - barcode.height - 50 * unit
  let words = align(center, {
    display(data.title, 32 * unit, fill: bright)
    v(28 * unit)
    set text(size: calc.max(11pt, 17 * unit))
    set par(leading: 0.75em)
    stack(spacing: 1.3em, ..(data.blurb + data.inside).map(say))
    if playful { v(36 * unit) + stack(dir: ltr, spacing: 14 * unit, ..range(6, 11).map(n => disc(n, 72 * unit))) }
  })
  place(top + center, dy: safe + 20 * unit, block(width: inner, height: room, align(horizon, within(words, inner, room))))
  // The printer puts the barcode here, beside the spine.
  let (near, far) = if data.rtl { (left, right) } else { (right, left) }
  let inward(side, length) = if side == left { length } else { -length }
  let area = rect(width: barcode.width, height: barcode.height, fill: white)
  place(bottom + near, dx: inward(near, barcode.inset), dy: -barcode.inset, area)
  if logo != none {
    let badge = block(fill: white, inset: 6pt, radius: 4pt, logo-within(1in, 0.6in))
    place(bottom + far, dx: inward(far, safe + 6pt), dy: -safe - 6pt, badge)
  }
}

// Read from the top down, and a sixteenth of an inch clear of each fold.
#let spine-text = context {
  let size = calc.min(20pt, (spine - 0.125in) / 0.92)
  let line(size) = {
    set text(size: size, top-edge: "x-height", bottom-edge: "baseline")
    stack(dir: ltr, spacing: 2em, display(data.title, size), text(fill: bright, say(data.author)))
  }
  size *= calc.min(1, (height - 2 * safe) / measure(line(size)).width)
  place(center + horizon, rotate(90deg, block(width: measure(line(size)).width + 2pt, line(size))))
}

#backdrop
#on(back-at, back)
#on(front-at, if data.image == none { designed-front } else { own-front })
#if data.spine-text { spine-text }
