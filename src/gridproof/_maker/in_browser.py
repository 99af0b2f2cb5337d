"""The engine under Pyodide, where what is large is fetched only when it is first needed.

`parts.json` names the download that holds each such module or file. Using one that has not come
yet ends the job with `Needed`. The page then fetches it, and asks again.
"""

import json
import sys
from pathlib import Path

from . import service


class Needed(BaseException):  # Not an `Exception`, which a library might catch.
    """Raised with the name of the download that a job needs."""


class Parts:
    """Watches imports and opened files for those that have yet to be downloaded."""

    def __init__(self, index: str) -> None:
        parts = json.loads(index)
        self._modules: dict[str, str] = parts["modules"]
        self._files = {str(Path(name).absolute()): part for name, part in parts["files"].items()}
        for name in self._files:  # Empty stand-ins, so that a look in their folder finds them.
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).touch()
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._on_event)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._modules:
            raise Needed(self._modules[name])

    def _on_event(self, event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and str(arguments[0]) in self._files:
            raise Needed(self._files[str(arguments[0])])

    def arriving(self, part: str) -> None:
        """Stop watching for what this download holds."""
        self._modules = {name: each for name, each in self._modules.items() if each != part}
        self._files = {name: each for name, each in self._files.items() if each != part}

    def answer(self, route: str, body: str) -> tuple[int, str]:
        """Return a route's status and reply, or 0 and the name of a download that it needs."""
        try:
            return service.answer(route, body)
        except Needed as needed:
            return 0, str(needed)
