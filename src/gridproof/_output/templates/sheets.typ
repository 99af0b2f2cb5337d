// Loose sheets: each puzzle or key starts a page.

#import "puzzle.typ": puzzle, running-foot, running-head

#let data = json("data.json")
#let margin = data.margin * 1pt
#let foot = 12pt
#let (width, height) = (data.width * 1pt - 2 * margin, data.height * 1pt - 2 * margin - foot)

#set document(title: data.pages.first().title, date: none)
#set text(font: data.fonts, fallback: false, hyphenate: false)
#set page(
  width: data.width * 1pt,
  height: data.height * 1pt,
  margin: (rest: margin, bottom: margin + foot),
  footer-descent: foot,
)

// Each page counts itself. Asking for a page's number would have them all laid out twice.
#set page(background: [#metadata((pages: 1))<fact>])

#for sheet in data.pages {
  page(header: running-head(sheet, width), footer: running-foot(sheet, width), {
    puzzle(sheet, width, height, least: data.least * 1pt, strict: data.least > 0)
  })
}
