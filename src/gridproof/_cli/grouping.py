"""A command's `--help` in sections, with the few flags that most people need first."""

import click

from gridproof._base.options import declared
from gridproof._base.workers import RunOptions
from gridproof._output.options import SheetOptions
from gridproof._words.lists.options import ReadOptions
from gridproof._words.options import LetterOptions

FIRST, REST = "Most people need only these", "The puzzle"
SECTIONS = {
    FIRST: tuple(
        "kind words theme stages title level copies style paper outputs folder help".split()
    ),
    REST: (),
    "The sheet": (*declared(SheetOptions), "key"),
    "Spelling": tuple(declared(LetterOptions)),
    "If the list is not read as you meant": tuple(declared(ReadOptions)),
    "Long runs": tuple(declared(RunOptions)),
}


class GroupedCommand(click.Command):
    """A command whose help lists its flags under the headings of `SECTIONS`."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {heading: [] for heading in SECTIONS}
        for parameter in self.get_params(ctx):
            heading = next((h for h, names in SECTIONS.items() if parameter.name in names), REST)
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[heading].append(row)
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading])
