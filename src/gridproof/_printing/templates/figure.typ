// A puzzle's grid, drawn at any cell size.

// Printers ask for lines of 0.75 pt or more, and a copier loses thinner ones.
#let thin = 0.75pt

#let clamp(length, least, most) = calc.min(most, calc.max(least, length))

#let glyph(letter, ink, size, lower: false) = text(
  size: size,
  top-edge: if lower { "x-height" } else { "cap-height" },
  bottom-edge: "baseline",
  weight: if ink == "strong" { "bold" } else { "regular" },
  fill: if ink == "faint" { luma(120) } else { black },
  letter,
)

// The figure's width and height, in cells.
#let span(figure) = (
  x: figure.rows.first().len() + 2 * figure.margin,
  y: figure.rows.len() + 2 * figure.margin,
)

// The largest type that a cell can take, as a share of the cell. Needs context.
#let room(figure) = {
  let widths = figure.glyphs.map(((letter, ink)) => measure(glyph(letter, ink, 10pt)).width / 10pt)
  calc.min(0.82, 0.86 / calc.max(0.1, ..widths))
}

// `least` is the smallest type allowed; letters are larger when the cell has room to spare.
#let draw(figure, cell, rtl: false, least: 0pt) = {
  let most = room(figure) * cell
  let share = if figure.loops.any(((_, parts)) => parts.len() > 0) { 0.52 } else { 0.62 }
  let size = calc.min(most, calc.max(least, calc.min(share * cell, 1.5 * share * most)))
  let at(x, y) = ((x + figure.margin) * cell, (y + figure.margin) * cell)
  let put(x, y, body) = place(top + left, dx: at(x, y).first(), dy: at(x, y).last(), body)
  let weights = (thin: thin, thick: clamp(cell / 16, 1pt, 1.8pt), heavy: clamp(cell / 12, 1pt, 2.6pt))
  // Letters sit a little low in a numbered cell, to clear the number.
  let drop = if figure.labels.len() > 0 { 0.12 * cell } else { 0pt }
  let cells = figure.glyphs.map(((letter, ink)) => box(
    width: cell,
    height: cell,
    inset: (top: drop),
    align(center + horizon, glyph(letter, ink, size, lower: figure.lower)),
  ))
  set text(dir: ltr)
  block(width: span(figure).x * cell, height: span(figure).y * cell, breakable: false, {
    let square((row, column)) = (
      curve.move(at(column, row)),
      ..((1, 0), (1, 1), (0, 1)).map(((x, y)) => curve.line(at(column + x, row + y))),
      curve.close(mode: "straight"),
    )
    if figure.shaded.len() > 0 {
      place(top + left, curve(fill: luma(205), stroke: none, ..figure.shaded.map(square).join()))
    }
    // Plain loops here: Typst caches every call of a function, which a thick book cannot afford.
    let edge = figure.margin * cell
    for (weight, paths) in figure.strokes {
      let parts = for path in paths {
        for (i, (x, y)) in path.enumerate() {
          ((if i == 0 { curve.move } else { curve.line })((x * cell + edge, y * cell + edge)),)
        }
      }
      place(top + left, curve(stroke: (thickness: weights.at(weight), cap: "square"), ..parts))
    }
    for (dashed, segments) in figure.loops.filter(((_, segments)) => segments.len() > 0) {
      let stroke = (
        thickness: clamp(cell / 24, thin, 1.3pt),
        dash: if dashed { (cell / 9, cell / 12) } else { none },
      )
      let parts = for (kind, ..numbers) in segments {
        let points = for (x, y) in numbers.chunks(2) { ((x * cell + edge, y * cell + edge),) }
        ((curve.move, curve.line, curve.cubic).at(kind)(..points),)
      }
      place(top + left, curve(stroke: stroke, ..parts))
    }
    for (down, row) in figure.rows.enumerate() {
      let boxes = for number in row { (if number < 0 { cell } else { cells.at(number) },) }
      place(top + left, dx: edge, dy: edge + down * cell, stack(dir: ltr, ..boxes))
    }
    for (row, column, label) in figure.labels {
      let number = text(size: calc.max(0.27 * cell, calc.min(7pt, if least > 0pt { cell } else { 0.4 * cell })), label)
      if figure.marks.len() > 0 { number = box(fill: white, outset: 0.03 * cell, number) }
      let corner = if rtl { right } else { left }
      put(column, row, box(width: cell, inset: 0.07 * cell, align(corner, number)))
    }
    for (row, column, mark) in figure.marks {
      let number = text(size: calc.max(0.27 * cell, calc.min(7pt, 0.4 * cell)), weight: "bold", mark)
      let corner = bottom + if rtl { left } else { right }
      let badge = box(fill: white, outset: 0.03 * cell, number)
      put(column, row, box(width: cell, height: cell, inset: 0.08 * cell, align(corner, badge)))
    }
  })
}
