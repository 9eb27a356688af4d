"""Compares a regenerated file with the shipped one by value. This runs in the worker process."""

import filecmp
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

lazy import numpy as np

from reprolens.comparison import formats
from reprolens.comparison.clock import Clock, is_timing_column
from reprolens.comparison.logs import compare_text
from reprolens.comparison.normalise import is_text, steady
from reprolens.comparison.numbers import NOISE, NUMBER, Tolerance
from reprolens.comparison.tables import compare_cells, compare_grids, describes_machine
from reprolens.comparison.tally import MAX_KEPT, Finding, Tally
from reprolens.errors import UnreadableError
from reprolens.model.results import OutputKind
from reprolens.readers.printed_table import PrintedTable
from reprolens.readers.project_files import LFS_POINTER
lazy from reprolens.comparison.pictures.figures import compare_pictures

MAX_BYTES = 2**28
_MAX_RERUNS = 4


def read_output(file: Path) -> bytes:
    if file.stat().st_size > MAX_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
    return file.read_bytes()


def compare_files(
    path: str, shipped: Path, runs: Sequence[Path], clock: Clock, tolerance: Tolerance
) -> Finding:
    """`runs` holds what the first run wrote, and then its reruns."""
    format_, kind = formats.format_of(path), formats.kind_of(path)
    is_same = filecmp.cmp(shipped, runs[0], shallow=False)
    if not shipped.stat().st_size:
        return Finding(status="not_checked", detail="The shipped file is empty.", kind=kind)
    if is_same and format_ != "picture":
        with shipped.open("rb") as file:
            return Finding(
                status="same", kind="text" if kind == "file" and is_text(file.read(8192)) else kind
            )
    old, versions = read_output(shipped), [read_output(file) for file in runs[: _MAX_RERUNS + 1]]
    if old.startswith(LFS_POINTER):
        raise UnreadableError("the shipped file is a Git LFS pointer, not the file itself")
    if format_ != "picture":
        return _compare_values(path, old, versions, clock, tolerance)
    try:
        return compare_pictures(old, versions)
    except UnreadableError:
        if _drawing(old) == _drawing(versions[0]):
            return Finding(status="same", kind=kind)
        raise


def _drawing(data: bytes) -> bytes:
    """PostScript without its comments, which hold the date and the library's version."""
    return re.sub(rb"(?m)^%.*", b"", data) if data.startswith(b"%!PS") else data


def compare_shown_picture(saved: bytes, runs: Sequence[bytes]) -> Finding:
    return compare_pictures(saved, runs)


def compare_printed(saved: str, runs: Sequence[str], clock: Clock, tolerance: Tolerance) -> Finding:
    old, *versions = (text.encode(errors="replace") for text in (saved, *runs))
    return _compare_values("printed.log", old, versions, clock, tolerance)


def _compare_values(
    path: str, shipped: bytes, runs: Sequence[bytes], clock: Clock, tolerance: Tolerance
) -> Finding:
    name, old = formats.unpacked(path, shipped)
    new, *again = (formats.unpacked(path, data)[1] for data in runs)
    if formats.format_of(name) == "other" and not (is_text(old) and is_text(new)):
        if steady(name, old, None) == steady(name, new, None):
            return Finding(status="same")
        return Finding(status="not_checked", detail="Its bytes differ, and its format is not read.")

    def tallied(before: bytes) -> tuple[Tally, OutputKind]:
        tally = Tally(tolerance)
        return tally, _compare(name, *_without_earlier_rows(before, new), clock, tally)

    tally, kind = tallied(old)
    differs = tally.moved or tally.mismatch
    return tally.finding(kind, [tallied(data)[0] for data in again] if differs and {*again} - {new} else [])


def _without_earlier_rows(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    """A script that appends to a shipped file has regenerated only what it added."""
    if len(new) > len(old) > 0 and new.startswith(old) and is_text(new):
        added, earlier = new[len(old) :].splitlines(), old.splitlines()
        kept = earlier[-len(added) :]
        labels = [[re.sub(rb"\d*\.\d+", b"", line) for line in lines] for lines in (kept, added)]
        if labels[0] == labels[1]:
            headings = (
                earlier[:1] if len(earlier) > len(added) and not NUMBER.search(repr(earlier[0])) else []
            )
            return b"\n".join(headings + kept), b"\n".join(headings + added)
    return old, new


def _compare(name: str, shipped: bytes, regenerated: bytes, clock: Clock, tally: Tally) -> OutputKind:
    format_ = formats.format_of(name)
    if format_ == "arrays":
        _compare_arrays(formats.arrays(name, shipped), formats.arrays(name, regenerated), tally)
        return "table"
    if format_ == "workbook":
        compare_grids(formats.workbook_grids(shipped), formats.workbook_grids(regenerated), clock, tally)
        return "table"
    old, new = formats.as_string(shipped), formats.as_string(regenerated)
    if format_ == "tree":
        _compare_leaves(formats.leaves(name, old), formats.leaves(name, new), clock, tally)
        return "table"
    if format_ == "delimited" or (formats.holds_only_numbers(old) and formats.holds_only_numbers(new)):
        compare_grids([formats.delimited_grid(old)], [formats.delimited_grid(new)], clock, tally)
        return "table"
    if format_ == "markup" and (tables := formats.printed_tables(name, old)):
        ours = formats.printed_tables(name, new)
        compare_grids(formats.printed_grids(tables), formats.printed_grids(ours), clock, tally)
        compare_text(_around(tables, old), _around(ours, new), clock, tally, is_log=True)
        return "table"
    compare_text(old, new, clock, tally, is_log=format_ in ("log", "markup"))
    return "text"


def _around(tables: list[PrintedTable], text: str) -> str:
    """The sentences outside the tables that hold a decimal number, without their markup."""
    inside = {line for table in tables for line in range(table.lines[0], table.lines[-1] + 1)}
    text = re.sub(r"(?s)<(table|style|script).*?</\1>", lambda found: "\n" * found[0].count("\n"), text)
    lines = enumerate(
        re.sub(r"(?m)<[^<>\n]*>|^%.*|\\(begin|[hv]space|setlength|resizebox).*", "", text).split("\n"), 1
    )
    return "\n".join(line if n not in inside and re.search(r"\d\.\d", line) else "" for n, line in lines)


def _compare_leaves(
    old: dict[tuple[str, ...], str], new: dict[tuple[str, ...], str], clock: Clock, tally: Tally
) -> None:
    for keys, before in old.items():
        name = next((key for key in reversed(keys) if not key.isdigit()), "")
        if (after := new.get(keys)) == before:
            tally.values += 1
        elif describes_machine(name):
            tally.excuse("details of the machine")
        elif after is None:
            tally.mismatch = tally.mismatch or f"It lacks {'.'.join(keys)[:80]}"
        elif is_timing_column(name, [after], clock):
            tally.excuse("timings")
        else:
            tally.values += 1
            compare_cells(
                before,
                after,
                clock,
                tally,
                ("", ".".join(keys), name),
                ".".join(keys[:-1]),
                "".join(keys[-1:]),
            )
    if added := next((keys for keys in new if keys not in old), None):
        if (any(map(str.isdigit, added)) and not any(keys[-1:] == added[-1:] for keys in old)) or added[
            -1
        ].isdigit():
            tally.mismatch = tally.mismatch or f"It also has {'.'.join(added)[:80]}"
        tally.excuse("added entries")


def _compare_arrays(shipped: dict[str, np.ndarray], regenerated: dict[str, np.ndarray], tally: Tally) -> None:
    for name, old in shipped.items():
        new = regenerated.get(name)
        if new is None or old.squeeze().shape != new.squeeze().shape:
            has = "is missing" if new is None else f"has the shape {new.shape}, where {old.shape} was shipped"
            tally.mismatch = f"{f'The array {name}' if name else 'It'} {has}"
            continue
        new = new.reshape(old.shape)
        tally.values += new.size
        moved = np.atleast_1d(_moved(old, new, tally))
        positions = np.flatnonzero(moved)
        for position in islice(positions.tolist(), MAX_KEPT):
            index = [int(part) for part in np.unravel_index(position, moved.shape)]
            column = index[-1] if len(index) > 1 else 0
            tally.move(
                (name, position, column), name, str(index), str(old.flat[position]), str(new.flat[position])
            )
        tally.moved += max(0, len(positions) - MAX_KEPT)


def _moved(old: np.ndarray, new: np.ndarray, tally: Tally) -> np.ndarray:
    unequal = np.asarray(old != new)
    if not unequal.any() or not {old.dtype.kind, new.dtype.kind} <= set("fciu"):
        return unequal
    tolerance = tally.tolerance
    # Rounding errors follow an array's usual size, even in its entries near zero.
    noise = max(np.finfo(a.dtype).eps if a.dtype.kind in "fc" else 0 for a in (old, new))
    finite = np.abs(old[np.isfinite(old)])
    floor = 10 * noise * float(np.median(finite) if finite.size else 0)
    relative = max(tolerance.relative, NOISE if noise else 0)
    moved = ~np.isclose(new, old, rtol=relative, atol=max(tolerance.absolute, floor), equal_nan=True)
    if (unequal & ~moved & (old == old)).any():
        tally.excuse("rounding")
    return np.asarray(moved)
