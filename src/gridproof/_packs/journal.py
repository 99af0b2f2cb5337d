"""Finished jobs, kept beside the pack until it is written, so that a killed build can resume."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from gridproof._core.puzzle import fingerprint
from gridproof._files.disk import Transaction, real_path
from gridproof._files.documents import json_line


class Journal:
    def __init__(self, pack: Path) -> None:
        self.folder = real_path(pack).with_name(f".{real_path(pack).name}.resume")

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
        with Transaction() as transaction:
            transaction.write(
                self._path(key), [json_line({"check": fingerprint(value), "value": value})]
            )

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
