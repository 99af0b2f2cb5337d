// The style that pages are set in, and the ways to set text and the small ornaments
// that several templates share.

#let (style, faces, logo) = json("look.json")
#let (ink, accent, tint) = (style.ink, style.accent, style.tint).map(rgb)

// Printers ask for lines of 0.75 pt or more, and a copier loses thinner ones.
#let thin = 0.75pt * style.line_weight

#let clamp(length, least, most) = calc.min(most, calc.max(least, length))

#let leftward = regex("^\\P{L}*[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}\\p{Nko}]")
#let unbroken = regex("[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]{24,}")

// Each text keeps its own direction, whichever way the page is mirrored.
#let direction-of(words) = if words.contains(leftward) { rtl } else { ltr }
#let breakable(words) = if calc.max(..words.split(" ").map(str.len)) < 24 { words } else {
  words.replace(unbroken, match => match.text.clusters().join(sym.zws))
}
#let said(words) = text(dir: direction-of(words), breakable(words))
#let say(words, ..shape, before: none) = block(..shape, before + said(words))

// Bodies side by side, each with its width. A grid would try each body several times and, once
// measured, have the whole document laid out again.
#let row(side, level, gutter, ..cells) = stack(
  dir: if side == left { ltr } else { rtl },
  spacing: gutter,
  ..for (width, body) in cells.pos() { (align(level, block(width: width, align(top, body))),) },
)

// The file holds a line drawing, which takes the colour, or an image, which keeps its own.
#let picture(file, size, colour: ink) = image(
  bytes(read(file).replace("currentColor", colour.to-hex())),
  format: "svg",
  width: size,
  height: size,
  fit: "contain",
)

#let logo-within(width, height) = context {
  let sized(..size) = image(logo, ..size)
  if measure(sized(height: height)).width <= width { sized(height: height) } else { sized(width: width) }
}

// Drawn, since the text faces have no star.
#let star(filled, size: 0.9em, fill: accent) = box(baseline: 12%, inset: (x: 0.06em), polygon(
  fill: if filled { fill } else { none },
  stroke: (paint: accent, thickness: 0.75pt, join: "round"),
  ..range(10).map(i => {
    let reach = size * if calc.even(i) { 0.5 } else { 0.22 }
    (size / 2 + reach * calc.sin(i * 36deg), size / 2 - reach * calc.cos(i * 36deg))
  }),
))

// As it is if it fits the height, and otherwise scaled down until it does. Needs context.
#let within(body, width, height) = {
  let natural = measure(body, width: width).height
  if natural <= height { return body }
  // Wider lines make it shorter, so it need shrink only by the square root.
  let factor = calc.sqrt(height / natural)
  while measure(body, width: width / factor).height * factor > height { factor *= 0.94 }
  let wide = width / factor
  let tall = measure(body, width: wide).height
  block(width: width, height: tall * factor, place(top + left, {
    scale(factor * 100%, origin: top + left, place(top + left, block(width: wide, height: tall, body)))
  }))
}
