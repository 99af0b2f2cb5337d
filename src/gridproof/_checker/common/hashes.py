"""The short hash behind ids, banned words and dictionaries."""

import json
from hashlib import sha256

compact_json = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False
).encode


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def id_of(kind: str, grid: object, key: object) -> str:
    return digest(compact_json([kind, grid, key]))
