"""Stata's paths: their implied suffixes, and the authors' own root folder.

Nearly every package starts its paths with a folder on its author's disk, or with a placeholder. That is
reported where it first fails. The rest is read as a reader would run it who has put it right.
"""

import re
from collections import defaultdict
from posixpath import basename

from reprolens.facts.code import ROOT, START, Action
from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.code import Codebase
from reprolens.flow.paths import inside, is_absolute, joined
from reprolens.flow.run import Run
from reprolens.languages.stata.macros import Expanded
from reprolens.readers.literals import is_url

TEMPORARY = "\2temporary"
"""In a path: the name that `tempfile` gave."""
_ROOTS = "the authors' folders, each with the artifact's folder that it stands for"
_MAX_ROOTS = 10


def with_suffix(run: Run, path: str, suffixes: str) -> str:
    if not suffixes or "." in _parts(path)[-1] or path.endswith(UNKNOWN):
        return path
    choices = [path + suffix for suffix in suffixes.split(",")]
    shipped = run.codebase.shared(_by_name)
    return next((c for c in choices if _parts(c)[-1] in shipped or basename(c) in run.written), choices[0])


def access(run: Run, action: Action, path: str, node: form.Node) -> None:
    if TEMPORARY in path or (action == "touch" and not path.strip(UNKNOWN + ".")):
        return
    placed = in_artifact(run, action, path)
    if not (placed != path and report_root(run, action, path, node) and action == "read"):
        run.access(action, placed, node, parents=False)


def report_root(run: Run, action: Action, path: str, node: form.Node) -> bool:
    """Record the path as it stands: once for a root that a macro holds, and wherever it is written out."""
    root = next((root for root, _ in _roots(run) if _starts_with(path, root)), None)
    literals = [part for part in node.template if isinstance(part, str)] if isinstance(node, Expanded) else []
    is_written_out = root is None or any((root or UNKNOWN) in "/".join(_parts(text)) for text in literals)
    if UNKNOWN in path or run.handled or (("reported", root) in run.process.slots and not is_written_out):
        return False
    if run.certain:
        run.put(run.process, ("reported", root), True)
    run.access(action, path, node, parents=False)
    return True


def in_artifact(run: Run, action: Action, path: str) -> str:
    """Where a path leads once its root is put right."""
    if is_url(path) or path.startswith((ROOT, START)) or run.locate(path) is not None:
        return path
    known = next((_moved(path, *pair) for pair in _roots(run) if _starts_with(path, pair[0])), None)
    # A relative path to absent data is just that. A do-file, though, is surely meant to be shipped.
    is_foreign = is_absolute(path) or path[:1] == "\\" or action == "chdir"
    may_learn = run.locate(known) is None if action == "run" else is_foreign and not known
    learned = _root_of(run, action, path) if may_learn else None
    if not learned:
        return known or path
    if UNKNOWN not in learned[0] and (learned[0] or is_absolute(path)):
        run.put(run.process, _ROOTS, (learned, *_roots(run))[:_MAX_ROOTS])
    return _moved(path, *learned)


def in_other_case(run: Run, path: str) -> str | None:
    """The shipped file that Windows and macOS would find, where letter case does not count."""
    full = joined(run.cwd, path.replace("\\", "/"))
    wanted = inside(full, run.folder or "") if full and run.locate(path) is None else None
    found = wanted and run.codebase.shared(_by_lower_case).get(wanted.lower())
    return ROOT + found if found else None


def _by_lower_case(codebase: Codebase) -> dict[str, str]:
    return {path.lower(): path for path in sorted(codebase.files)}


def _roots(run: Run) -> tuple[tuple[str, str], ...]:
    """The latest first. One that only some branch has learned is unknown afterwards."""
    roots = run.process.slots.get(_ROOTS) or ()
    return tuple(pair for pair in roots if pair)


def _parts(path: str) -> list[str]:
    return re.split(r"[\\/]+", path.rstrip("/\\"))


def _starts_with(path: str, root: str) -> bool:
    return "/".join([*_parts(path), ""]).startswith(f"{root}/")


def _moved(path: str, root: str, folder: str) -> str:
    rest = "/".join(_parts(path))[len(root) :].lstrip("/")
    return ROOT + ("/".join(filter(None, (folder, rest))) or ".")


def _root_of(run: Run, action: Action, path: str) -> tuple[str, str] | None:
    """The start of a path, and the artifact's folder that it stands for."""
    parts = _parts(path)
    shipped = run.codebase.shared(_by_name).get(parts[-1], [])
    lengths = [_common_end(parts, each) for each in shipped]
    if lengths and lengths.count(length := max(lengths)) == 1:
        return "/".join(parts[:-length]), "/".join(shipped[lengths.index(length)][:-length])
    if action != "chdir" or _roots(run) or run.cwd != START or UNKNOWN in path:
        return None
    # The first move is to the project's folder, or to one that it ships.
    ends = ("/".join(parts[start:]) for start in range(1, len(parts)))
    if end := next((end for end in ends if end in run.codebase.listing.folders), ""):
        return "/".join(parts)[: -len(end) - 1], ""
    is_placeholder = not is_absolute(path) and re.search(
        r"(?i)your|here|path|director|folder|xxx|^\.\.\.|[<\[*]", path
    )
    return ("/".join(parts), run.folder or "") if is_absolute(path) or is_placeholder else None


def _common_end(first: list[str], second: list[str]) -> int:
    pairs = zip(reversed(first), reversed(second), strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))


def _by_name(codebase: Codebase) -> dict[str, list[list[str]]]:
    found = defaultdict(list)
    for path in sorted(codebase.files):
        found[basename(path)].append(path.split("/"))
    return dict(found)
