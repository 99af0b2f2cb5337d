// The colours, lettering and ornaments that a cover's designs are made from.
// Every colour is solid, since printers refuse transparency.

#import "figure.typ": draw, span
#import "listings.typ": say, set-out
#import "puzzle.typ": in-its-language, side-of
#import "style.typ": faces, picture, within

#let data = json("data.json")
#let (whole-width, whole-height, spine, bleed) = (data.width, data.height, data.spine, data.bleed).map(n => n * 1pt)
#let (width, height) = ((whole-width - spine) / 2 - bleed, whole-height - 2 * bleed)  // of one side, trimmed
#let unit = calc.min(width / 612, height / 792)  // a point, on a Letter cover
#let safe = calc.max(0.375in, 38 * unit)  // Text stays this far inside the cut and the fold.
#let inner = width - 2 * safe
#let leading-side = if data.rtl { right } else { left }

#let lightness(colour) = oklab(colour).components().first()
#let blend(colour, other, share) = color.mix((colour, 100% - share), (other, share), space: rgb)
#let (ground, accent, second) = (data.palette.ground, data.palette.accent, data.palette.second).map(rgb)
#let is-pale(colour) = lightness(colour) > 66%
// The ground, or a darker shade of it, for text on pale colours.
#let deep = if lightness(ground) <= 56% { ground } else {
  let (_, chroma, hue, _) = oklch(ground).components()
  rgb(oklch(36%, calc.min(2.5 * chroma, 0.11), hue))
}
#let second = if second != ground { second } else if deep != ground { deep } else { blend(ground, black, 40%) }
#let cream = blend(accent, white, 84%)
#let lettering(behind) = if is-pale(behind) { deep } else { white }
// The colour wanted, if it can be read on the one behind it.
#let legible(wanted, behind) = if calc.abs(lightness(wanted) - lightness(behind)) > 28% { wanted } else { lettering(behind) }

// Centres a body on a point. x counts from the side where reading starts.
#let at(x, y, body) = {
  let across = x - width / 2
  place(center + horizon, dx: if data.rtl { -across } else { across }, dy: y - height / 2, body)
}
#let tilt(angle, body) = rotate(if data.rtl { -angle } else { angle }, body)
// A colour from edge to edge, between two heights.
#let band(from, to, fill) = place(top + left, dx: -bleed, dy: from, rect(width: width + 2 * bleed, height: to - from, fill: fill))

#let display(words, size, fill) = {
  set par(leading: 0.3em)
  text(font: faces.at("cover", default: faces.title), size: size, weight: "bold", fill: fill, say(words))
}
#let bold(words, size, fill) = text(size: calc.max(8pt, size), weight: "bold", fill: fill, say(words))

// One line, shrunk if need be to fit a width.
#let squeezed(body, room) = context {
  let size = measure(body)
  let factor = calc.min(1, room / calc.max(size.width, 1pt))
  scale(factor * 100%, reflow: true, box(width: size.width + 1pt, body))
}

// The largest title that fits the room, with no word broken. Needs context.
#let title(room-width, room-height, fill) = {
  let size = 124 * unit
  let longest = calc.max(1pt, ..data.title.split(" ").map(word => measure(display(word, size, fill)).width))
  // Chinese, Japanese and Thai have no spaces, and may break anywhere.
  let least = if data.title.contains(regex("[\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]")) { 72 * unit } else { 0pt }
  size = calc.min(size, calc.max(least, 0.99 * size * (room-width / longest)))
  let tall(size) = measure(display(data.title, size, fill), width: room-width).height + 0.3 * size
  while size > 12pt and tall(size) > room-height { size *= 0.95 }
  pad(top: 0.08 * size, bottom: 0.22 * size, display(data.title, size, fill))
}

// The title and subtitle, filling a room whose colour is `behind`.
#let heading(room-width, room-height, behind, side: center) = context {
  let below = if data.subtitle != "" {
    let words = bold(data.subtitle, 22 * unit, legible(if is-pale(behind) { second } else { accent }, behind))
    pad(top: 12 * unit, within(align(side, words), room-width, 0.24 * room-height))
  }
  let left-over = room-height - measure(below, width: room-width).height
  block(width: room-width, height: room-height, align(side + horizon, title(room-width, left-over, lettering(behind)) + below))
}

#let author(room, behind, side: center) = block(width: room, context {
  within(align(side, bold(data.author, 20 * unit, lettering(behind))), room, 36 * unit)
})

#let pill(words, fill, size: 23 * unit) = block(
  fill: fill,
  radius: size,
  inset: (x: 0.8 * size, y: 0.48 * size),
  stroke: if fill == ground { lettering(ground) + 1pt },
  bold(words, size, lettering(fill)),
)

// The kinds of puzzle, and the "Large print" badge, side by side.
#let badges(room, size: 23 * unit) = {
  let shown = ((data.labels.kinds, accent), (data.labels.large-print, second)).filter(((words, _)) => words != "")
  let pills = shown.map(((words, fill)) => pill(words, fill, size: size))
  squeezed(stack(dir: if data.rtl { rtl } else { ltr }, spacing: 10 * unit, ..pills), room)
}

// The number of puzzles, on a rosette.
#let seal(size, fill: accent) = if data.labels.count != "" {
  let points = range(96).map(n => {
    let reach = size * (0.48 + 0.02 * calc.cos(n * 90deg))
    (size / 2 + reach * calc.sin(n * 3.75deg), size / 2 - reach * calc.cos(n * 3.75deg))
  })
  let (before, ..after) = data.labels.count.split(data.count).map(str.trim)
  let number = if after.len() > 0 { data.count } else { "" }
  let lines = ((before, 0.14), (number, 0.36), (after.join(data.count, default: ""), 0.14)).filter(((words, _)) => words != "")
  block(width: size, height: size, {
    place(top + left, polygon(fill: fill, stroke: (paint: white, thickness: 2.5 * unit, join: "round"), ..points))
    place(center + horizon, stack(spacing: 0.06 * size, ..lines.map(((words, share)) => {
      align(center, squeezed(bold(words, share * size, lettering(fill)), 0.68 * size))
    })))
  })
}

#let drawing(n, size, colour) = picture(data.drawings.at(calc.rem(n, data.drawings.len())), size, colour: colour)

#let disc(n, size, fill) = block(width: size, height: size, fill: fill, radius: size / 2, {
  place(center + horizon, drawing(n, 0.68 * size, lettering(fill)))
})

// The front's grid, with a stroke of highlighter along each word that is found.
#let marked-grid(figure, side) = {
  let cell = side / calc.max(..span(figure).values())
  let centre((row, column)) = (column, row).map(n => (n + 0.5 + figure.margin) * cell)
  let pens = ("#ffe066", "#ffb3c7", "#a5e6a0", "#9fd8ff").map(rgb)
  block({
    for (n, (start, end, _)) in data.found.enumerate() {
      let stroke = (paint: pens.at(calc.rem(n, pens.len())), thickness: 0.76 * cell, cap: "round")
      place(top + left, line(start: centre(start), end: centre(end), stroke: stroke))
    }
    draw(figure + (panel: none), cell, rtl: data.rtl)
  })
}

// The front's puzzle on a square card. Without a grid, it shows the question and its lists.
#let card(side, edge: deep) = context {
  let (sheet, figure, room) = (data.showpiece, data.showpiece.figure, 0.92 * side)
  let body = if figure != none { marked-grid(figure, room) } else {
    let words = in-its-language(sheet, text(size: 20pt, context {
      align(center, strong(say(sheet.intro, below: 1.3em)))
      align(top + side-of(sheet), set-out(sheet.listings, 440pt, side-of(sheet)))
    }))
    let page = block(width: 440pt, words)
    scale(room / calc.max(440pt, measure(page).height) * 100%, reflow: true, page)
  }
  let fill = if figure != none and figure.writing and figure.panel != none { blend(accent, white, 30%) } else { white }
  block(width: side, height: side, fill: fill, radius: 0.035 * side, stroke: edge + 4 * unit, place(center + horizon, body))
}

#let pencil(length) = {
  let (thick, point) = (0.085 * length, 0.16 * length)
  let piece(from, to, fill) = place(top + left, dx: from * length, rect(width: (to - from) * length, height: thick, fill: fill))
  let tip(share, fill) = place(top + left, curve(
    fill: fill,
    curve.move((0pt, thick / 2)),
    curve.line((share * point, (1 - share) * thick / 2)),
    curve.line((share * point, (1 + share) * thick / 2)),
    curve.close(),
  ))
  scale(x: if data.rtl { -100% } else { 100% }, block(width: length, height: thick, {
    tip(1, rgb("#f0cf9f"))
    tip(0.38, luma(40))
    piece(0.16, 0.86, rgb("#f7b21b"))
    place(top + left, dx: point, dy: 0.66 * thick, rect(width: 0.7 * length, height: 0.34 * thick, fill: rgb("#dd8f0b")))
    piece(0.86, 0.92, luma(205))
    piece(0.92, 1, rgb("#ee8088"))
  }))
}
