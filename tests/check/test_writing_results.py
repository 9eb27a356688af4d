"""A result that cannot be written gives a message and status 2."""

import os
import subprocess
import sys

import pytest
from support import ROOT, cli

CHECK = [sys.executable, "-m", "reprolens", "check", ROOT / "examples" / "tides"]


@pytest.mark.parametrize("command", ["check", "run"])
def test_an_output_that_cannot_be_written_is_refused_before_the_work(command, tmp_path):
    result = cli(command, tmp_path / "no-such-artifact", "--output", tmp_path / f"{'long' * 80}.json")
    assert (result.exit_code, "Cannot write" in result.output) == (2, True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_disk():
    with open("/dev/full", "w") as full:
        result = subprocess.run(CHECK, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (
        2,
        "Error: Cannot write the result: No space left on device\n",
    )


def test_a_terminal_that_shows_only_ascii():
    reader, terminal = os.openpty()
    variables = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with subprocess.Popen(CHECK, stdout=terminal, stderr=subprocess.PIPE, env=variables) as process:
        assert b"tides" in os.read(reader, 2**16)
        assert (process.communicate()[1], process.returncode) == (b"", 0)
    os.close(reader)
    os.close(terminal)
