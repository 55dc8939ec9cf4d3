"""Trouble with the process itself gets one line and the right exit code, and no traceback."""

import os
import signal
import subprocess
import sys

import pytest
from invented import section, uslm

from lawgit.errors import LawgitError
from lawgit.work import in_parallel

# Runs the command line after some lines that set the trouble up.
SCRIPT = "import sys\n{}\nfrom lawgit.__main__ import main\nmain()"
CTRL_C_AT_START = """
import os, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
sys.addaudithook(lambda event, args: event == "import" and args[0] == "typer" and os.kill(os.getpid(), signal.SIGINT))
"""
NO_MEMORY = "import lawgit.history.log as log\nlog.log = lambda *a, **k: bytearray(1 << 60)"
NOTHING_WRITABLE = """
from numba.core.caching import _CacheLocator
def refuse(self):
    raise PermissionError
_CacheLocator.ensure_cache_path = refuse
"""


def lawgit(*arguments, setup="", closed=None):
    command = [sys.executable, "-c", SCRIPT.format(setup), *arguments]
    close = None if closed is None else lambda: os.close(closed)
    result = subprocess.run(
        command, capture_output=True, preexec_fn=close, stdin=subprocess.DEVNULL
    )
    return result.returncode, result.stderr.decode().splitlines()


def test_a_worker_that_is_killed():
    with pytest.raises(LawgitError, match="a worker process was killed"):
        list(in_parallel(signal.raise_signal, [signal.SIGKILL] * 2))


def test_no_memory(demo_path):
    code, [line] = lawgit("-C", demo_path, "log", setup=NO_MEMORY)
    assert (code, "not enough memory" in line) == (2, True)


@pytest.mark.parametrize(
    ("line", "closed", "cause"),
    [
        ("log", 1, "stdout is closed"),
        ("reuse -", 0, "stdin is closed"),
        ("author evaluate -", 0, "stdin is closed"),
    ],
)
def test_a_closed_stream(demo_path, line, closed, cause):
    code, [message] = lawgit("-C", demo_path, *line.split(), closed=closed)
    assert (code, cause in message) == (2, True)


@pytest.mark.parametrize("closed", [0, 2])
def test_a_closed_stream_that_is_not_needed(demo_path, closed):
    assert lawgit("-C", demo_path, "log", closed=closed)[0] == 0


def test_ctrl_c_at_start_up():
    assert lawgit("log", setup=CTRL_C_AT_START) == (130, [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_paths_that_are_not_utf_8(write, tmp_path):
    name = os.fsdecode(b"caf\xe9")
    repo, file = tmp_path / name, write(f"{name}/2001/{name}.xml", uslm(section(1, "Ponds.")))
    for line in (
        ["import", file],
        ["status", "--json"],
        ["bundle", tmp_path / f"{name}.b"],
        ["pull", tmp_path / f"{name}.b"],
        ["report", "title99", "--html", tmp_path / f"{name}.html"],
    ):
        assert lawgit("-C", repo, *line)[0] == 0, line
    code, [message] = lawgit("-C", repo, "show", name)
    assert code == 2


def test_reuse_with_nowhere_to_keep_compiled_code(write):
    comments = write(
        "c.csv", "comment\n" + "Keep the old lighthouse lit all night long, please.\n" * 9
    )
    assert lawgit("reuse", comments, "--sentences", setup=NOTHING_WRITABLE)[0] == 0
