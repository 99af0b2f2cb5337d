"""Adds the example kind to a copy of the package, exactly as the manual says to."""

import shutil

from support import ROOT

TABLE_LINES = {
    "_kinds/__init__.py": ("RECIPES", "", '"TallyRecipe"'),
    "_checker/kinds.py": (
        "KINDS",
        "from .tally.proof import check_tally",
        "Checker(check_tally, has_grid=False)",
    ),
}


def with_tally(folder):
    """Return the environment in which `python -m gridproof` has the tally kind."""
    package = shutil.copytree(ROOT / "src/gridproof", folder / "gridproof")
    shutil.copytree(ROOT / "examples/tally/kind", package / "_kinds/tally")
    shutil.copytree(ROOT / "examples/tally/checker", package / "_checker/tally")
    for name, (table_name, imported, entry) in TABLE_LINES.items():
        before, table, after = (package / name).read_text("utf-8").partition(f"\n{table_name}")
        after = after.replace("\n}", f'\n    "tally": {entry},\n}}', 1)
        (package / name).write_text(f"{before}\n{imported}{table}{after}", "utf-8")
    return {"PYTHONPATH": str(folder)}
