"""`gridproof serve` and `gridproof site`."""

from contextlib import suppress
from pathlib import Path

import click

from .console import note
from .flags import folder_flag


@click.command(epilog="Example: gridproof serve --port 8080")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0.1, 3600),
    default=60,
    show_default=True,
    help="The longest that one job may take.",
)
def serve(port: int, timeout: float) -> None:
    """Run the maker page on this computer, for this computer only."""
    from gridproof._maker import server

    def announce(address: str) -> None:
        print(address, flush=True)
        note("Open that address in a browser. Press Ctrl-C to stop.")

    with suppress(KeyboardInterrupt):  # That is how a server is meant to end.
        server.serve(port, timeout, announce)


@click.command(epilog="Example: gridproof site --runtime node_modules/pyodide -o site")
@click.option(
    "--runtime", metavar="DIR", type=Path, help="Host this copy of Pyodide, not its CDN's."
)
@click.option(
    "--wheels", metavar="DIR", type=Path, help="Take Pyodide's wheels from here, not through pip."
)
@folder_flag
def site(runtime: Path | None, wheels: Path | None, folder: Path) -> None:
    """Write the maker page as static files, which do all their work in the visitor's browser."""
    from gridproof._maker.site import write_site

    write_site(folder, runtime, wheels, note)
    note(f"Wrote {folder}. Put it on any web host, or try it: python -m http.server -d {folder}")
