"""A game as a SCORM 1.2 package, which course systems such as Moodle and Canvas import."""

import io
import re
import zipfile
from html import escape

from gridproof._core.puzzle import fingerprint
from gridproof._sheets.page import Look

from .page import Game, game_page

_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="gridproof-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="puzzle" identifierref="page" isvisible="true"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def course_package(game: Game, look: Look) -> bytes:
    ids = [stage["id"] for stage in game.data.get("stages", [game.data])]
    title = escape(_NOT_IN_XML.sub(" ", game.data["title"]))
    files = {
        "imsmanifest.xml": _MANIFEST.format(id=fingerprint(ids), title=title).encode(),
        "index.html": game_page(game, look, course=True),
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # With no date, the same puzzle gives the same bytes.
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return package.getvalue()
