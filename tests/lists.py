"""Reading a list in a test, and building the files that lists come in."""

import io
import zipfile

import openpyxl

from gridproof._words.lists.load import read_list
from gridproof._words.lists.options import ReadOptions


def read(content, name="list.txt", language=None, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_list(data, name, ReadOptions.of(options), language)


def texts(*arguments, **options):
    return [word for word, _ in read(*arguments, **options)]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def xlsx(**sheets):
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(buffer)
    return buffer.getvalue()


def docx(body, main="document.xml"):
    """With Word's numbering, and a heading style as German Word names it."""
    space = "http://schemas.openxmlformats.org"
    w = f'xmlns="{space}/wordprocessingml/2006/main" xmlns:w="{space}/wordprocessingml/2006/main"'
    levels = "".join(f'<lvl w:ilvl="{i}"><numFmt w:val="decimal"/></lvl>' for i in range(2))
    return zipped(
        {
            "_rels/.rels": f'<Relationships xmlns="{space}/package/2006/relationships">'
            f'<Relationship Id="a" Target="/word/{main}" '
            f'Type="{space}/officeDocument/2006/relationships/officeDocument"/></Relationships>',
            f"word/{main}": f"<document {w}><body>{body}</body></document>",
            "word/styles.xml": f'<styles {w}><style w:type="paragraph" w:styleId="berschrift1">'
            '<name w:val="heading 1"/></style></styles>',
            "word/numbering.xml": f'<numbering {w}><abstractNum w:abstractNumId="0">{levels}'
            '</abstractNum><num w:numId="1"><abstractNumId w:val="0"/></num></numbering>',
        }
    )


def paragraphs(*texts, settings=""):
    return "".join(f"<p><pPr>{settings}</pPr><r><t>{text}</t></r></p>" for text in texts)


def numbered(*texts, level=0):
    return paragraphs(*texts, settings=f'<numPr><ilvl w:val="{level}"/><numId w:val="1"/></numPr>')


def ods(rows):
    prefixes = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {prefixes}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def shown(wordlist):
    """Each answer as it goes in the grid, with "=" before its clue."""
    pairs = ((item.form or item.text, item.clue) for item in wordlist.items)
    return "|".join(f"{word}={clue}" if clue else word for word, clue in pairs)
