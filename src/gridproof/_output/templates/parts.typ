// A grid or a list by itself, on a clear page of its own size, for a layout program.

#import "figure.typ": draw, room, span
#import "listings.typ": set-out
#import "puzzle.typ": closings, in-its-language, side-of
#import "style.typ": style

#let data = json("data.json")
#let width = (data.width - 2 * data.margin) * 1pt
#let least = calc.max(data.least, style.least_size) * 1pt

#set document(title: data.pages.first().title, date: none)
#set text(font: data.fonts, fallback: false, hyphenate: false, size: calc.max(12pt, least))
#set page(width: auto, height: auto, margin: 3pt, fill: none)

// As wide as the paper's text, unless its cells would be huge or tiny. The letters have no say,
// since a sheet and its key have different ones.
#let grid-part(sheet) = {
  let cells = calc.max(..span(sheet.figure).values())
  let cell = calc.max(12pt, 1.6 * least, calc.min(36pt, width / cells))
  draw(sheet.figure, cell, rtl: sheet.rtl, least: least)
}

#let list-part(sheet) = block(width: width, inset: (y: 3pt), {
  set-out(sheet.listings, width, side-of(sheet), after: closings(sheet))
})

#for sheet in data.pages {
  page(in-its-language(sheet, context {
    let part = if data.part == "grid" { grid-part(sheet) } else { list-part(sheet) }
    let size = measure(part)
    [#metadata((pages: 1, area: int(size.width.pt() * size.height.pt())))<fact>]
    part
  }))
}
