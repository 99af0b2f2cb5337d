// A puzzle's grid, drawn at any cell size.

#import "style.typ": accent, clamp, faces, ink, style, thin, tint

#let large-print = 16pt
#let large-number = 10pt

#let glyph(letter, weight, size, lower: false) = text(
  font: faces.grid,
  size: size,
  top-edge: if lower { "x-height" } else { "cap-height" },
  bottom-edge: "baseline",
  weight: if weight == "strong" or (style.bold and weight == "plain") { "bold" } else { "regular" },
  fill: if weight == "faint" and not style.bold { luma(125) } else { ink },
  letter,
)

// The figure's width and height, in cells.
#let span(figure) = (
  x: figure.size.last() + 2 * figure.margin,
  y: figure.size.first() + 2 * figure.margin,
)

// The largest type that a cell can take, as a share of the cell. Needs context.
#let room(figure) = {
  let widths = figure.glyphs.map(((letter, weight)) => measure(glyph(letter, weight, 10pt)).width / 10pt)
  calc.min(0.82, 0.86 / calc.max(0.1, ..widths))
}

// What lies behind the grid: a word search's frame, or the ground that a crossword stands out from.
#let panel(figure, cell) = {
  let (rows, columns) = figure.panel
  let round = if style.frame == "rounded" { calc.min(0.55 * cell, 14pt) } else { 0pt }
  let sheet(reach, ..look) = {
    let corner = (figure.margin - reach) * cell
    let size = (width: (columns + 2 * reach) * cell, height: (rows + 2 * reach) * cell)
    place(top + left, dx: corner, dy: corner, rect(..size, ..look))
  }
  let line = accent + clamp(cell / 16, 1pt, 1.8pt) * style.line_weight
  let reach = figure.margin - 0.05
  if figure.writing and style.gaps == "solid" {
    sheet(0, fill: accent, stroke: line)
  } else if figure.writing {
    sheet(reach, fill: tint, radius: round)
  } else if style.frame == "double" {
    sheet(reach, stroke: line)
    sheet(reach - 0.12, stroke: accent + thin)
  } else if style.frame != "none" {
    sheet(reach, stroke: line, radius: round)
  }
}

// A ring of letters, each on a disc of its own. Needs context.
#let ring(figure, cell) = {
  let (centre, places, radius, disc) = figure.ring
  let round((x, y), radius, body: none, ..look) = {
    let (dx, dy) = (x, y).map(it => (it - radius + figure.margin) * cell)
    let side = 2 * radius * cell
    place(top + left, dx: dx, dy: dy, circle(radius: radius * cell, ..look))
    place(top + left, dx: dx, dy: dy, box(width: side, height: side, align(center + horizon, body)))
  }
  let widest = calc.max(0.1, ..places.map(((letter, _)) => measure(glyph(letter, "strong", 10pt)).width / 10pt))
  let size = calc.min(1.25, 1.5 / widest) * disc * cell
  round(centre, radius, fill: tint, stroke: accent + clamp(cell / 18, 1pt, 1.5pt) * style.line_weight)
  for (letter, point) in places {
    round(point, disc, body: glyph(letter, "strong", size, lower: figure.lower), fill: white, stroke: accent + thin)
  }
}

// `least` is the smallest type allowed; letters are larger when the cell has room to spare.
// Needs context.
#let letter-size(figure, cell, least) = {
  let most = room(figure) * cell
  let share = if figure.has-loops { 0.52 } else if least >= large-print { 0.74 } else { 0.62 }
  calc.min(most, calc.max(least, calc.min(share * cell, 1.5 * share * most)))
}

// `largest` keeps the letters to one size through a book.
#let draw(figure, cell, rtl: false, least: 0pt, largest: 1000pt) = {
  set text(dir: ltr, lang: figure.language, region: figure.region, font: faces.grid, fill: ink)
  let drawing = json(bytes(figure.drawing))
  let size = calc.min(largest, letter-size(figure, cell, least))
  let smallest-number = if least >= large-print { large-number } else if least > 0pt { 7pt } else {
    calc.min(7pt, 0.4 * cell)
  }
  let number-size = calc.max(calc.min(0.27 * cell, 13pt), calc.min(smallest-number, 0.55 * cell))
  let edge = figure.margin * cell
  let weights = (
    thin: thin,
    thick: clamp(cell / 18, 1pt, 1.5pt) * style.line_weight,
    heavy: clamp(cell / 12, 1pt, 2.6pt) * style.line_weight,
  )
  // Letters sit a little low in a numbered cell, to clear the number.
  let drop = if drawing.labels.len() > 0 { 0.5 * number-size } else { 0pt }
  let cells = figure.glyphs.map(((letter, weight)) => box(
    width: cell,
    height: cell,
    inset: (top: drop),
    align(center + horizon, glyph(letter, weight, size, lower: figure.lower)),
  ))
  block(width: span(figure).x * cell, height: span(figure).y * cell, breakable: false, {
    if figure.panel != none { panel(figure, cell) }
    if figure.ring != none { ring(figure, cell) }
    // Plain loops here: Typst caches every call of a function, which a thick book cannot afford.
    for (row, column, length) in drawing.squares {
      place(top + left, dx: column * cell + edge, dy: row * cell + edge, rect(width: length * cell, height: cell, fill: white, stroke: none))
    }
    for (weight, paths) in drawing.strokes {
      let parts = for ((x, y), (end-x, end-y)) in paths {
        (curve.move((x * cell + edge, y * cell + edge)), curve.line((end-x * cell + edge, end-y * cell + edge)))
      }
      let paint = if figure.writing { ink } else { accent }
      place(top + left, curve(stroke: (paint: paint, thickness: weights.at(weight), cap: "square"), ..parts))
    }
    for (dashed, loops) in drawing.loops.filter(((_, loops)) => loops.len() > 0) {
      let parts = for segments in loops {
        for (i, segment) in segments.enumerate() {
          let points = for (x, y) in segment { ((x * cell + edge, y * cell + edge),) }
          let step = if i == 0 { curve.move } else if points.len() == 1 { curve.line } else { curve.cubic }
          (step(..points),)
        }
      }
      // Where many words cross, pale bands leave the letters clear, as black outlines do not.
      let banded = style.key == "bands" and not dashed and not figure.writing
      let stroke = (
        paint: if banded { tint.darken(32%) } else { ink },
        thickness: if banded { 0.75pt } else { clamp(cell / 24, 0.75pt, 1.3pt) },
        dash: if dashed { (cell / 9, cell / 12) } else { none },
      )
      place(top + left, curve(stroke: stroke, fill: if banded { tint.lighten(25%) }, ..parts))
    }
    for (down, row) in drawing.rows.enumerate() {
      let boxes = for number in row { (if number < 0 { cell } else { cells.at(number) },) }
      place(top + left, dx: edge, dy: down * cell + edge, stack(dir: ltr, ..boxes))
    }
    let (near, far) = if rtl { (right, left) } else { (left, right) }
    for (numbers, corner, weight) in ((drawing.labels, top + near, 400), (drawing.marks, bottom + far, 700)) {
      // A number is placed from the same corner of the whole figure as it has in its cell.
      let inset = edge + 0.08 * cell
      let dx = if corner.x == left { inset } else { (1 - figure.size.last()) * cell - inset }
      let dy = if corner.y == top { inset } else { (1 - figure.size.first()) * cell - inset }
      for (row, column, label) in numbers {
        let number = text(size: number-size, weight: weight, label)
        // A solution's circles pass behind the numbers.
        if drawing.marks.len() > 0 { number = box(fill: white, outset: 0.025 * cell, number) }
        place(corner, dx: column * cell + dx, dy: row * cell + dy, number)
      }
    }
  })
}
