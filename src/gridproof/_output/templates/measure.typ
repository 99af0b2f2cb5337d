// Reports, for each sheet, how large a grid its page has room for. It prints nothing.

#import "figure.typ": letter-size
#import "puzzle.typ": arranged, in-its-language, inside-border

#let data = json("data.json")
#let (width, height) = inside-border(data.width * 1pt, data.height * 1pt)

#set text(font: data.fonts, fallback: false, hyphenate: false)

#for sheet in data.pages {
  in-its-language(sheet, context {
    let plan = arranged(sheet, width, height, data.least * 1pt)
    let cells(length) = calc.max(0, calc.floor(length / plan.easy-cell - 2 * sheet.figure.margin))
    [#metadata((
      columns: cells(width),
      rows: cells(plan.with-lists),
      rows-alone: cells(plan.alone),
      tenths: int(10 * letter-size(sheet.figure, plan.cell, plan.wanted).pt()),
      further: int(plan.continued),
    ))<fact>]
  })
}
