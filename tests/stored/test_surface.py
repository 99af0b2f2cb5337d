"""A program written against any release keeps working: nothing that one offered may go."""

import json
from pathlib import Path

import pytest
from stored.surface import surface

from gridproof._cli import command_line
from gridproof._maker.service import answer

RELEASES = sorted((Path(__file__).parent / "surfaces").glob("*.json"))


@pytest.fixture(scope="module")
def now():
    return json.loads(json.dumps(surface(command_line(), answer)))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def then(request):
    return json.loads(request.param.read_text("utf-8"))


def test_functions_keep_their_parameters_and_gain_only_optional_ones(then, now):
    for name, parameters in then["functions"].items():
        current = now["functions"][name]
        assert current[: len(parameters)] == parameters, name
        assert all(len(added) == 3 for added in current[len(parameters) :]), name


def test_functions_keep_their_options(then, now):
    for name, options in then["options"].items():
        assert "" not in options
        assert set(options) <= set(now["options"][name]), name


def test_classes_keep_their_members_and_bases(then, now):
    for name, described in then["classes"].items():
        for part, names in described.items():
            assert set(names) <= set(now["classes"][name][part]), name


def test_commands_keep_their_flags_and_require_no_more(then, now):
    for name, command in then["commands"].items():
        current = now["commands"][name]
        for flag, takes in command["flags"].items():
            assert current["flags"][flag] in (takes, "values" if takes == "a value" else takes), (
                flag
            )
        assert set(current["required"]) <= set(command["required"]), name
        assert current["arguments"] == command["arguments"], name


def test_routes_keep_their_statuses_and_reply_fields(then, now):
    for name, (status, fields) in then["routes"].items():
        assert now["routes"][name][0] == status, name
        assert set(fields) <= set(now["routes"][name][1]), name
