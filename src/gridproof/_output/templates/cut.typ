// Two or four sheets to a page, with lines to cut along. Two stand side by side on turned paper.

#import "puzzle.typ": in-its-language, pages-of, running-foot, running-head
#import "style.typ": style

#let data = json("data.json")
#let count = data.per-page
#let paper = (data.width * 1pt, data.height * 1pt)
#let (paper-width, paper-height) = if count == 2 { paper.sorted().rev() } else { paper }
#let (width, height) = (paper-width / 2, paper-height * 2 / count)
#let (margin, foot) = (20pt, 20pt)
// A small sheet is set a little larger and scaled down, unless its type has a least size.
#let shrink = if calc.max(data.least, style.least_size) >= 16 { 1 } else if count == 2 { 0.85 } else { 0.75 }
#let (inner-width, inner-height) = (width - 2 * margin, height - 2 * margin - foot)

#set document(title: data.pages.first().title, date: none)
#set text(font: data.fonts, fallback: false, hyphenate: false)
#set page(width: paper-width, height: paper-height, margin: 0pt)

#let slots-of(sheet) = {
  let least = data.least * 1pt
  let pages = pages-of(sheet, inner-width / shrink, inner-height / shrink, least: least, strict: least > 0pt, shrink: shrink)
  pages.map(body => in-its-language(sheet, {
    place(top + left, dx: margin, dy: margin - 11pt, block(width: inner-width, running-head(sheet, inner-width)))
    place(top + left, dx: margin, dy: margin, scale(shrink * 100%, origin: top + left, place(top + left, body)))
    place(top + left, dx: margin, dy: height - margin - 6pt, block(width: inner-width, running-foot(sheet, inner-width)))
  }))
}

#let cuts = {
  let stroke = (paint: luma(110), thickness: 0.75pt, dash: "dashed")
  place(top + left, line(start: (width, 0pt), end: (width, paper-height), stroke: stroke))
  if count == 4 { place(top + left, line(start: (0pt, height), end: (paper-width, height), stroke: stroke)) }
}

// Measured in the first sheet's language, which decides only where lines may break.
#in-its-language(data.pages.first(), context {
  let papers = ()
  for is-key in (false, true) {
    let sheets = data.pages.filter(sheet => sheet.is_key == is-key)
    let slots = sheets.map(slots-of).join(default: ())
    // One puzzle by itself fills its page with copies, which is what saves the paper.
    if data.alone and sheets.len() == 1 and not is-key { slots *= calc.max(1, calc.quo(count, slots.len())) }
    papers += slots.chunks(count)
  }
  for slots in papers {
    pagebreak(weak: true)
    block(width: 100%, height: 100%, {
      cuts
      for (i, slot) in slots.enumerate() {
        let corner = (dx: calc.rem(i, 2) * width, dy: calc.quo(i, 2) * height)
        place(top + left, ..corner, block(width: width, height: height, slot))
      }
    })
  }
  [#metadata((pages: papers.len()))<fact>]
})
