"""Finished jobs, kept beside the pack until it is written, so that a killed build can resume."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridproof._base.documents import fingerprint, json_line
from gridproof._base.writing import writing


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, key: object) -> Path:
        return self.folder / f"{fingerprint(key)}.json"

    def get(self, key: object) -> Any:
        """None if the job was not finished, or its record is damaged."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            record = json.loads(self._path(key).read_bytes())
            if record["check"] == fingerprint(record["value"]):
                return record["value"]
        return None

    def put(self, key: object, value: object) -> None:
        """A record that a kill cuts short fails its check, so it needs no temporary name."""
        with writing(self.folder):
            self.folder.mkdir(exist_ok=True)
            self._path(key).write_bytes(json_line({"check": fingerprint(value), "value": value}))

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
