"""The command line: its commands, and how each kind of failure ends."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

import click

from gridproof._base import VERSION
from gridproof._base.errors import GridproofError, NoPuzzleError, NotProvenError
from gridproof._kinds import KINDS, plain_kinds

from . import puzzles
from .console import BAD_INPUT, INTERRUPTED, NO_PUZZLE, PIPE_CLOSED, UNEXPECTED, note

_CHECK = "Check the name, the permissions, and that there is disk space."


def command_line(wanted: str = "") -> click.Group:
    """Return the commands. If a kind's own is `wanted`, the others are left out, for speed."""
    is_alone = wanted in KINDS and not KINDS[wanted].extra
    group = click.Group(
        "gridproof",
        list(map(puzzles.command_for, [KINDS[wanted]] if is_alone else plain_kinds().values())),
        help="Word puzzles whose answer keys are proven.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        epilog='Example: gridproof wordsearch --words "otter,heron,stoat" -o sheet.pdf',
    )
    if not is_alone:
        from . import blocks, commands, packs, verify

        for command in (blocks.blocks, packs.pack, verify.verify, *commands.ALL):
            group.add_command(command)
    return click.version_option(VERSION, prog_name="gridproof")(group)


def run(arguments: list[str]) -> int:
    """Run one command, report any failure, and return the exit status."""
    try:
        gridproof = command_line(*arguments[:1])
        # Not `gridproof.main`, which would give a closed pipe the status that means "refuted".
        with gridproof.make_context("gridproof", arguments) as context:
            status = gridproof.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return BAD_INPUT
    except GridproofError as error:
        note(f"Error: {error}")
        undecided = isinstance(error, NotProvenError) and not error.refuted
        return NO_PUZZLE if undecided or isinstance(error, NoPuzzleError) else BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        note("Interrupted. No file was left half written.")
        return INTERRUPTED
    except MemoryError:
        note("Error: there is not enough memory. Make fewer or smaller puzzles at a time.")
        return BAD_INPUT
    except BrokenPipeError:
        note("Stopped: the program reading the output closed it.")
        return PIPE_CLOSED
    except OSError as error:
        place = error.filename or "the output"
        note(f"Error: cannot use {place}: {error.strerror or error}. {_CHECK}")
        return BAD_INPUT
    except BaseException as error:  # A panic in Typst is no `Exception`.
        with suppress(OSError):
            sys.excepthook(type(error), error, error.__traceback__)
        note(f"Error: a fault in Gridproof {VERSION}. Please report it, with the lines above.")
        return UNEXPECTED  # Python's own status would be 1, which means refuted.
    return int(status or 0)


class _Program(click.Command):
    """Hands `run` the arguments as click reads them, which on Windows expands wildcards."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> NoReturn:
        ctx.exit(run(args))


def main() -> NoReturn:
    """Set up the streams and signals, run the command, and exit with its status."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, or there is no console.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "replace"))
        elif isinstance(stream, io.TextIOWrapper):
            # A file or pipe gets UTF-8. A terminal that lacks a letter shows its code, not "?".
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # Each system has only some.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    status = _Program(None).main(prog_name="gridproof", standalone_mode=False)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try the stream again as it exits, and change the status.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # This spares Python a last search for garbage.
    sys.exit(status)
