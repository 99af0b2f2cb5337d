"""Describes the public surface as plain data. Run it at a release to record that release."""

import inspect
import json
import sys

import click

import gridproof

SEARCH = {"kind": "wordsearch", "words": ["cat", "dog"], "options": {"seed": 1}}


def shown(default):
    return "a function" if inspect.isfunction(default) else repr(default)


def parameters(function):
    """Those that a caller can name or fill by position, with any default."""
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [shown(each.default)])]
        for each in inspect.signature(function).parameters.values()
        if each.kind is not each.VAR_KEYWORD
    ]


def python():
    modules = {"gridproof": gridproof, "gridproof.blocks": gridproof.blocks}
    things = {
        f"{m}.{name}": getattr(modules[m], name) for m in modules for name in modules[m].__all__
    }
    functions, classes = {}, {}
    for name, thing in things.items():
        if inspect.isfunction(thing):
            functions[name] = parameters(thing)
        elif inspect.isclass(thing):
            members = {*dir(thing), *inspect.get_annotations(thing)} - set(dir(Exception))
            bases = [base.__name__ for base in thing.__mro__]
            classes[name] = {"members": sorted(m for m in members if m[0] != "_"), "bases": bases}
            functions |= {
                f"{name}.{member}": parameters(method)
                for member, method in inspect.getmembers(thing, inspect.isfunction)
                if member[0] != "_" or (member == "__init__" and thing is not gridproof.Puzzle)
            }
    return {"functions": functions, "classes": classes}


def commands(command, path="gridproof"):
    def takes(each):
        return "nothing" if each.is_flag else "values" if each.multiple else "a value"

    options = [each for each in command.params if isinstance(each, click.Option)]
    found = {
        path: {
            "flags": {
                flag: takes(each) for each in options for flag in each.opts + each.secondary_opts
            },
            "required": [each.opts[0] for each in options if each.required],
            "arguments": [[a.nargs, a.required] for a in command.params if a not in options],
        }
    }
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found


def fields(value, path=""):
    """Every path through a reply, with the type at its end."""
    if isinstance(value, dict):
        return {each for key, inner in value.items() for each in fields(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {path + "[]"} | {each for inner in value for each in fields(inner, path + "[]")}
    return {f"{path}: {type(value).__name__}"}


def routes(answer):
    document = gridproof.make_crossword({"cat": "Purrs", "top": "Summit"}, seed=1).to_dict()
    requests = {
        "words": {"words": "cat: Purrs\ndog: Barks", "reading": {}, "options": {}},
        "read": {"name": "a.txt", "data": "Y2F0OiBQdXJycwpkb2c6IEJhcmtz"},
        "make": SEARCH | {"look": {"hints": True}},
        "make alternatives": {"kind": "crossword", "words": ["cat", "top"], "alternatives": 1},
        "make refused": SEARCH | {"options": {"size": 2}},
        "check": {"document": document},
        "check refused": {"document": document | {"id": "0"}},
        "render": {"document": document, "format": "ipuz"},
    }
    replies = {name: answer(name.split()[0], json.dumps(body)) for name, body in requests.items()}
    return {
        name: [status, sorted(fields(json.loads(text)))] for name, (status, text) in replies.items()
    }


def option_names():
    """The keywords that each function takes, which it lists when given one that it does not."""
    puzzle = gridproof.make_wordsearch(["cat"], seed=1)
    blocks = gridproof.blocks
    calls = {
        "make_wordsearch": (gridproof.make_wordsearch, [None]),
        "make_crossword": (gridproof.make_crossword, [None]),
        "make_crossword_alternatives": (gridproof.make_crossword_alternatives, [None, 1]),
        "read_words": (gridproof.read_words, [__file__]),
        "load": (gridproof.load, [{}]),
        "verify": (gridproof.verify, [{}]),
        "Puzzle.save": (puzzle.save, ["a.txt"]),
        "blocks.make_grid": (blocks.make_grid, [4]),
        "blocks.cut": (blocks.cut, [[]]),
        "blocks.build": (blocks.build, ["a"]),
        "blocks.rate": (blocks.rate, [[]]),
        "blocks.lay_out": (blocks.lay_out, [{}]),
        "blocks.order": (blocks.order, [[], "no-such-folder"]),
        "blocks.report": (blocks.report, ["a", "b"]),
    }
    names = {}
    for name, (function, arguments) in calls.items():
        try:
            function(*arguments, **{"?": 1})
        except gridproof.InputError as error:
            names[name] = sorted(str(error).partition("Choose from ")[2].rstrip(".").split(", "))
    return names


def surface(root, answer):
    return python() | {
        "commands": commands(root),
        "routes": routes(answer),
        "options": option_names(),
    }


if __name__ == "__main__":
    from gridproof._cli import command_line
    from gridproof._maker.service import answer

    json.dump(surface(command_line(), answer), sys.stdout, indent=0, sort_keys=True)
