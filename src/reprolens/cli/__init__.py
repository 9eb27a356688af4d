"""The command line. Each command lives in the module of its name and is imported only when called."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from reprolens.errors import ReprolensError
from reprolens.text import printable
from reprolens.version import __version__
lazy from reprolens.readers.literals import redact

COMMANDS = (
    "check", "run", "fix", "paper", "rank", "batch", "triage", "summary", "export",
    "show", "study", "diff", "explain", "rubric", "schema",
)  # fmt: skip
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run as the process's program."""
        if sys.getfilesystemencoding() != "utf-8" and os.environ.get("PYTHONUTF8") != "1":
            # Files and their names are read as UTF-8, also where that default of Python's is switched off.
            variables = {"PYTHONIOENCODING": sys.stdout.encoding, **os.environ, "PYTHONUTF8": "1"}
            os.execve(sys.executable, sys.orig_argv, variables)
        # Temporary folders must be removed when a time limit of CI or a scheduler ends it, too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # Most of what it builds is modules, which are never garbage.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr):
            # Under a C locale, a sign that cannot be shown must not cost the report.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"reprolens.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ReprolensError as error:
            raise _BadInput("\n".join(map(printable, redact(str(error)).split("\n")))) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # click ends quietly, as `| head` expects.
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise _BadInput(printable(f"{place}{error.strerror or error}")) from error
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group("reprolens", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="reprolens")
def main() -> None:
    """Find out whether research can be reproduced.

    Start with `reprolens check FOLDER`. Exit status: 0 done, 1 a gate that you asked for failed,
    2 bad usage or input.
    """


# click suggests a command for a misspelt one from these names.
main.commands = {name: click.Command(name) for name in COMMANDS}
