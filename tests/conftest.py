import gc
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from gridproof._cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # The dictionaries that the tests keep loaded make each search slow.


def pytest_collection_modifyitems(items):
    """Start the static site's long tests first, so that no worker is left with them at the end."""
    items.sort(key=lambda item: "site" not in item.fixturenames)


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return command
