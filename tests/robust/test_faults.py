"""Whatever goes wrong, the message is clear, no part is left, and the old files stay."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import process

import gridproof
from gridproof._base.workers import Runner, RunOptions
from gridproof._base.writing import Transaction

posix = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's signals and devices.")
MAKE = ["wordsearch", "--words", "otter,héron", "--seed", "1", "--jobs", "1"]
COMMAND = [sys.executable, "-m", "gridproof"]
OLD = {"a.txt": b"old", "b.jsonl": b"older"}


@pytest.fixture
def folder(tmp_path):
    for name, content in OLD.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("error", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
def test_a_failed_rename_undoes_those_before_it(folder, monkeypatch, step, error):
    before, replace, steps = contents(folder), Path.replace, iter(range(100))

    def failing(source, target):
        if next(steps) == step:
            raise error
        return replace(source, target)

    def write_all():
        with Transaction() as transaction:
            for name in ("a.txt", "new/c.txt", "b.jsonl"):
                transaction.write(folder / name, [b"new"])

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises((gridproof.InputError, KeyboardInterrupt)):
        write_all()
    assert contents(folder) == before
    write_all()
    assert contents(folder) == {"a.txt": b"new", "b.jsonl": b"new", "new": False}


@posix
def test_a_full_disk(folder):
    import resource

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    outputs = ["-o", "a.txt", "-o", "b.jsonl"]
    result = process(*MAKE, "--copies", 10, *outputs, cwd=folder, preexec_fn=fill)
    assert result.returncode == 2
    assert b"Cannot write b.jsonl" in result.stderr
    assert contents(folder) == OLD


@pytest.mark.parametrize("protected", ["", "b.jsonl"])
def test_a_read_only_place_is_refused_before_the_work(cli, folder, monkeypatch, protected):
    monkeypatch.setattr(os, "access", lambda path, _: path != (folder / protected).resolve())
    result = cli(*MAKE, "--copies", 100_000, "-o", "a.txt", "-o", "b.jsonl")
    assert result.status == 2
    assert "read-only" in result.err
    assert contents(folder) == OLD


@posix
@pytest.mark.parametrize(
    "name", ["pipe.txt", "loop.txt", "a.txt/b.txt", "\0.txt", "a" * 300 + ".txt"]
)
def test_only_a_plain_file_is_replaced(folder, name):
    os.mkfifo(folder / "pipe.txt")
    (folder / "loop.txt").symlink_to("loop.txt")
    with pytest.raises(gridproof.InputError):
        gridproof.make_wordsearch(["cat"], seed=1).save(folder / name)
    assert contents(folder) == OLD | {"pipe.txt": False, "loop.txt": False}


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_an_interruption(folder, name):
    number = getattr(signal, name)
    with subprocess.Popen(
        [*COMMAND, *MAKE, "--copies", "100000", "-o", "b.jsonl"],
        cwd=folder,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as child:
        while child.poll() is None and not any(folder.glob(".*.part")):
            time.sleep(0.01)
        child.send_signal(number)
        assert child.communicate()[1].startswith(b"Interrupted")
    assert child.returncode == 130
    assert contents(folder) == OLD


@posix
@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">/dev/full", 2, b"No space left"),
        (">&-", 0, b""),
        ("-o c.txt 2>/dev/full", 0, b""),
        ("-o c.txt 2>&-", 0, b""),
        ("--size 0 2>/dev/full", 2, b""),
    ],
)
def test_a_stream_that_cannot_be_written(folder, redirection, status, message):
    line = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *MAKE]
    result = subprocess.run(line, cwd=folder, capture_output=True)
    assert (result.returncode, result.stdout) == (status, b"")
    assert message in result.stderr
    assert b"Exception" not in result.stderr


@posix
def test_a_closed_pipe_is_not_a_refutation():
    reader, writer = os.pipe()
    os.close(reader)
    assert subprocess.run([*COMMAND, *MAKE], stdout=writer, stderr=writer).returncode == 141
    os.close(writer)


def test_workers_that_keep_dying():
    with Runner(RunOptions(jobs=2)) as runner, pytest.raises(gridproof.InputError, match="killed"):
        list(runner.map(os._exit, [1], slow=True))


@posix
def test_names_and_a_locale_that_are_not_utf8(tmp_path):
    name = os.fsdecode(b"caf\xe9")
    (tmp_path / f"{name}.txt").write_text(".#.#.\n#####\n#####\n#####\n#####", "utf-8")
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    options = {"cwd": tmp_path, "env": env, "input": "ñu\ncat".encode()}
    outputs = ["-o", f"{name}.json", "-o", f"{name}.html"]
    made = process("wordsearch", "-", "--seed", 1, "--shape", f"{name}.txt", *outputs, **options)
    assert made.returncode == 0, made.stderr
    assert "ñu".encode() in process("render", f"{name}.json", **options).stdout
