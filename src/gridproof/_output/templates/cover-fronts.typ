// The designs for a cover's front. Each draws on the trimmed page, and runs on into the bleed.

#import "cover-parts.typ": *

// The height of the author's line, with the margin under it.
#let foot = safe + if data.author == "" { 0pt } else { 40 * unit }
#let author-at = height - safe - 12 * unit

// A large tilted grid under a slanting ribbon, with drawings down one side.
#let close-up() = {
  let split = 0.42 * height
  band(split - 30 * unit, height + bleed, cream)
  let bottom = if data.author == "" { height } else { height - foot - 4 * unit }
  let side = calc.min(0.8 * width, bottom - split - 10 * unit)
  let (x, y) = (width - side / 2 - 14 * unit, (split + bottom) / 2 + 30 * unit)
  let strip = width - side - 14 * unit
  for n in range(3) {
    let size = calc.min(0.56 * strip, (bottom - split) / 6)
    at(strip / 2 + (4, 14, 12).at(n) * unit, split + (bottom - split) * (0.46 + 0.2 * n), drawing(n, size, legible((deep, second).at(calc.rem(n, 2)), cream)))
  }
  at(x, y, tilt(-5deg, card(side)))
  at(width - 120 * unit, bottom - 100 * unit, tilt(-38deg, pencil(230 * unit)))
  at(width / 2, split - 30 * unit, tilt(-5deg, rect(width: 1.2 * width, height: 70 * unit, fill: ground, stroke: (bottom: accent + 10 * unit))))
  at(width / 2, split / 2 - 18 * unit, heading(inner, split - 34 * unit - 2 * safe, ground, side: leading-side))
  at(width / 2 + 80 * unit, split - 34 * unit, tilt(-5deg, badges(inner - 160 * unit)))
  at(safe + 62 * unit, split + 52 * unit, tilt(-8deg, seal(136 * unit, fill: second)))
  if data.author != "" {
    band(bottom, height + bleed, ground)
    at(width / 2, author-at, author(inner, ground, side: leading-side))
  }
}

// Rays spread from a tilted grid, with drawings scattered round it.
#let sunburst() = {
  let top = 0.37 * height
  let side = calc.min(0.62 * width, height - foot - top - 70 * unit)
  let y = (top + 40 * unit + height - foot) / 2
  let point(angle) = (width / 2 + 2 * height * calc.sin(angle), y + 2 * height * calc.cos(angle))
  for angle in range(18).map(n => n * 20deg + 5deg) {
    let corners = (point(angle), point(angle + 10deg)).map(curve.line)
    place(curve(fill: blend(ground, white, 11%), curve.move((width / 2, y)), ..corners, curve.close()))
  }
  at(width / 2, (safe + top - 30 * unit) / 2, heading(inner, top - safe - 30 * unit, ground))
  at(width / 2, top + 10 * unit, badges(inner))
  at(width / 2, y, tilt(-4deg, card(side, edge: accent)))
  let spots = ((-1, -0.36, 104, accent), (-1, 0, 80, white), (-1, 0.35, 100, second), (1, 0.04, 86, white), (1, 0.37, 104, accent))
  for (n, (way, down, size, fill)) in spots.enumerate() {
    at(width / 2 + way * (side / 2 + 34 * unit), y + down * side, tilt(way * 8deg, disc(n, size * unit, fill)))
  }
  at(width / 2 + side / 2 + 38 * unit, y - 0.34 * side, tilt(8deg, seal(116 * unit, fill: second)))
  at(width / 2, author-at, author(inner, ground))
}

// A patchwork of drawings round the grid, with the title beneath.
#let tiles() = {
  let rows = if height < 1.15 * width { 2 } else if height < 1.45 * width { 3 } else { 4 }
  let (wide, tall) = (width / 5, calc.min(1.15 * width / 5, 0.56 * height / rows))
  let fills = (accent, second, cream, blend(ground, white, 25%))
  let spots = range(rows).map(row => range(5).map(column => (row, column))).join()
  let is-free((row, column)) = column in (0, 4) or row >= 3
  for (n, (row, column)) in spots.filter(is-free).enumerate() {
    let fill = fills.at(calc.rem(row + (0, 0, 1, 2, 2).at(column) + if row == 3 and column in (1, 2, 3) { 1 } else { 0 }, 4))
    let (x, y) = ((column + 0.5) * wide, (row + 0.5) * tall)
    let outset = (top: if row == 0 { bleed } else { 0.3pt }, x: 0.3pt)
    if column in (0, 4) { outset.insert(if (column == 0) == data.rtl { "right" } else { "left" }, bleed) }
    at(x, y, rect(width: wide, height: tall, fill: fill, outset: outset))
    let is-sealed = (row, column) == (rows - 1, 4) and data.labels.count != ""
    if not is-sealed { at(x, y, drawing(n, 0.64 * calc.min(wide, tall), lettering(fill))) }
  }
  let (panel, split) = (calc.min(rows, 3) * tall, rows * tall)
  at(width / 2, panel / 2, rect(width: 3 * wide, height: panel, fill: blend(ground, black, 30%), outset: (top: bleed)))
  at(width / 2, panel / 2 + 8 * unit, card(calc.min(3 * wide - 26 * unit, panel - 56 * unit), edge: white))
  let (top, bottom) = (split + 76 * unit, height - foot - 4 * unit)
  at(width / 2 - 70 * unit, split + 40 * unit, block(width: inner - 140 * unit, align(leading-side, badges(inner - 140 * unit))))
  at(width - 84 * unit, split - 0.3 * tall, tilt(6deg, seal(140 * unit, fill: second)))
  at(width / 2, (top + bottom) / 2, heading(inner, bottom - top, ground, side: leading-side))
  at(width / 2, author-at, author(inner, ground, side: leading-side))
}

// A tall label on a repeating pattern of drawings.
#let wallpaper() = {
  let step = calc.min(width / 7, height / 8)
  let paints = (legible(accent, ground), blend(ground, lettering(ground), 55%))
  let (wide, tall) = (width - 2 * step, height - 2 * step)
  let (rows, columns) = (height, width).map(side => int(calc.round(side / step)))
  for row in range(rows) {
    for column in range(columns).filter(column => column in (0, columns - 1) or row in (0, rows - 1)) {
      let turn = calc.rem(row + column, 2)
      let body = drawing(3 * row + column + int(column == columns - 1), 0.7 * step, paints.at(turn))
      at(step / 2 + column * (width - step) / (columns - 1), step / 2 + row * (height - step) / (rows - 1), rotate((-10deg, 10deg).at(turn), body))
    }
  }
  at(width / 2, height / 2, rect(width: wide, height: tall, fill: cream, radius: 26 * unit))
  at(width / 2, height / 2, rect(width: wide - 18 * unit, height: tall - 18 * unit, stroke: deep + 1.2pt, radius: 18 * unit))
  let (top, room, words) = (step + 28 * unit, wide - 52 * unit, 0.38 * tall)
  at(width / 2, top + words / 2, heading(room, words, cream))
  at(width / 2, top + words + 26 * unit, badges(room, size: 20 * unit))
  let (from, to) = (top + words + 62 * unit, height - step - 30 * unit - (foot - safe))
  let side = calc.min(to - from, 0.74 * room)
  let shift = if data.labels.count == "" { 0pt } else { 48 * unit }
  at(width / 2 - shift, (from + to) / 2, tilt(-3deg, card(side)))
  at(width / 2 + side / 2 - 4 * unit, (from + to) / 2 + 0.18 * side, tilt(6deg, seal(120 * unit, fill: second)))
  at(width / 2, height - step - 38 * unit, author(room, cream))
}

// A pale page, with the grid inside a ring of drawings and a scalloped foot.
#let wreath() = {
  band(-bleed, height + bleed, cream)
  let (top, bottom) = (0.31 * height, height - foot - 62 * unit)
  for (edge, from, to) in ((4 * unit, -bleed, 4 * unit), (bottom + 10 * unit, bottom + 10 * unit, height + bleed)) {
    band(from, to, ground)
    for n in range(19) { at(n * width / 18, edge, circle(radius: width / 35, fill: ground)) }
  }
  at(width / 2, (safe + top + 10 * unit) / 2, heading(inner, top - safe - 14 * unit, cream))
  let (y, room) = ((top + bottom - 14 * unit) / 2, calc.min(bottom - top - 30 * unit, 0.86 * inner))
  let size = 0.19 * room
  let across = calc.min(inner / 2 - size / 2 - 14 * unit, 0.6 * room)
  at(width / 2, y, ellipse(width: 2 * across, height: room, fill: blend(accent, white, 45%)))
  at(width / 2, y, card(2 * (0.78 * across - size / 2) - 14 * unit))
  for n in range(10) {
    let (way, step) = (if n < 5 { -1 } else { 1 }, calc.rem(n, 5) - 2)
    let fill = (second, accent, ground).at(calc.abs(step))
    at(width / 2 + way * across * (1 - 0.055 * step * step), y + step * 1.06 * size, disc(n, size, fill))
  }
  at(width / 2 + across, y, seal(1.42 * size, fill: second))
  at(width / 2, bottom + 38 * unit, badges(inner))
  at(width / 2, author-at, author(inner, ground))
}

// The user's picture, with the words on bands across it.
#let own-picture() = {
  let size = (width: width + bleed, height: whole-height)
  at((width + bleed) / 2, height / 2, image(data.image.file, ..size, fit: "cover"))
  if not data.image.titled { return }
  band(safe, safe + 0.26 * height, ground)
  at(width / 2, safe + 0.13 * height - 6 * unit, heading(inner, 0.26 * height - 52 * unit, ground))
  at(width / 2, safe + 0.26 * height, badges(inner))
  at(width - safe - 62 * unit, height - foot - 84 * unit, seal(124 * unit))
  if data.author != "" {
    band(author-at - 26 * unit, author-at + 26 * unit, ground)
    at(width / 2, author-at, author(inner, ground))
  }
}

#let designs = (close-up: close-up, sunburst: sunburst, tiles: tiles, wallpaper: wallpaper, wreath: wreath)
#let front() = if data.image == none { designs.at(data.design)() } else { own-picture() }
