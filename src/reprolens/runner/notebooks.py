"""Runs one Jupyter notebook."""

import posixpath
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.tools import DRIVER, driver_mounts, kernel_mounts
from reprolens.model.location import Location
from reprolens.model.outcome import Failure
from reprolens.sandbox.diagnosis import Raised, as_failure, diagnose, plain, raised_in
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import Exit, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session

_SHOWN_TOOLS = "IPython,ipykernel,matplotlib_inline"
_KERNELS = {
    "python": (
        "python",
        "/probes/with_tools.py",
        "ipykernel_launcher",
        _SHOWN_TOOLS,
        "-f",
        "{connection_file}",
    ),
    "r": ("Rscript", "/probes/kernel.R", "kernel", "{connection_file}"),
}
_Cells = dict[int, list[dict[str, Any]]]


class _Error(Struct):
    ename: str = "Error"
    evalue: str = ""
    traceback: list[str] = []


class NotebookResult(Struct):
    cells: int
    saved: _Cells
    outputs: _Cells
    started: int = 0
    blank_lines: int = 0
    cell: int | None = None
    error: _Error | None = None


class Kernels:
    """The tools that notebooks need, each prepared when first asked for."""

    def __init__(self, session: Session, built: Built) -> None:
        self._session, self._built = session, built
        self._mounts: dict[str, tuple[Mount, ...] | InconclusiveError] = {}
        self._is_apart = False

    def set_apart(self, language: str) -> bool:
        """From now on, take a kernel that uses nothing of the environment's. False if there is none."""
        if language != "python" or self._is_apart:
            return False
        self._is_apart = True
        del self._mounts[language]
        return True

    def launch(self, language: str) -> tuple[tuple[str, ...], tuple[Mount, ...]]:
        """The command that runs the notebook in the exchange folder, and the mounts that it needs."""
        if language not in _KERNELS:
            raise InconclusiveError(
                "no kernel", "Only Python and R notebooks can be run.", "Run it by --command."
            )
        if language not in self._mounts:
            try:
                is_python = language == "python"
                tools = kernel_mounts(self._session, self._built, apart=self._is_apart) if is_python else ()
                self._mounts[language] = (*tools, *driver_mounts(self._session))
            except InconclusiveError as error:
                self._mounts[language] = error
        if isinstance(mounts := self._mounts[language], InconclusiveError):
            raise mounts
        # Through env, or Jupyter would put its own Python in the place of the kernel's.
        return (f"{DRIVER}/bin/python", "-I", "/probes/notebook.py", "env", *_KERNELS[language]), mounts


def read_result(exchange: Path) -> NotebookResult | None:
    try:
        return msgspec.json.decode(read_left_file(exchange / "result.json"), type=NotebookResult)
    except msgspec.DecodeError, RecursionError, UnicodeError:
        return None


def cell_reached(exchange: Path) -> int | None:
    text = read_left_file(exchange / "cell", 9)
    return int(text) if text.isdigit() else None


def notebook_failure(
    result: NotebookResult | None, exit_: Exit, cell: int | None, *, network: bool
) -> Failure | None:
    if not result:
        # The kernel's own error comes before the driver's complaint about it.
        kernels = exit_.stderr.partition('Traceback (most recent call last):\n  File "/probes/notebook.py"')[
            0
        ]
        raised = raised_in(replace(exit_, stderr=kernels if "Error" in kernels else exit_.stderr))
        message = f"The notebook could not be driven: {raised.error}: {raised.message[:300]}"
        return replace(as_failure(InconclusiveError("kernel failed", message), "execute"), cell=cell)
    if not result.error:
        return None
    raised, line = _raised_by(result.error)
    failure = diagnose(raised, "execute", network=network)
    return replace(failure, cell=result.cell, line=line and line + result.blank_lines, raised_at=raised.at)


def _raised_by(error: _Error) -> tuple[Raised, int | None]:
    """The error, placed in the artifact's own module if it arose in one, and its line in the cell."""
    entries = [plain(entry)[:5000] for entry in error.traceback[:200]]
    line, at = None, None
    for entry in entries:
        arrow = re.search(r"^-*> *(\d+)", entry, re.M) or re.search(r"\A[^\n]*, line (\d+)", entry)
        if not arrow:
            continue
        if module := re.match(r'\s*(?:File "?)?/artifact/([^\s:"]+)', entry):
            at = Location(posixpath.normpath(module[1]), None, int(arrow[1]))
        elif line is None and re.match(r"[^\n]*(Cell In|Input In|ipython-input|ipykernel_)", entry):
            line = int(arrow[1])
    name = "Error" if error.ename == "ERROR" else error.ename
    return Raised(name, plain(error.evalue).removeprefix("Error: "), "\n".join(entries), at), line
