"""Why an input is not where the code looks for it, and what to do about that."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, get_args

from reprolens.checks.blockers.analysis.disk import is_absolute, is_outside, locate
from reprolens.checks.blockers.analysis.files import (
    Run,
    Visit,
    comes_before,
    failed_visits,
    file_runs,
    made_elsewhere,
    shipped_files,
)
from reprolens.checks.blockers.analysis.wording import (
    as_written,
    confidence_of,
    from_folder,
    place_of,
    shown,
    text_at,
)
from reprolens.facts.artifact import Facts
from reprolens.facts.code import ROOT, START
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.facts.shell import UNKNOWN
from reprolens.model.blockers import Confidence
from reprolens.readers.contents import zip_members
from reprolens.readers.paths import folder_of

_ARCHIVES = (".zip", ".gz", ".tar.gz", ".tgz", ".tar", ".bz2", ".tar.bz2", ".xz", ".tar.xz", ".7z", ".rar")
_MAX_ZIPS = 20
_MANY_ABSENT = 6
_AT_MOST: dict[str, Confidence] = {"made-elsewhere": "medium", "made-earlier": "low", "made-here": "low"}


class Reason(NamedTuple):
    kind: str
    message: str
    fix: str
    found: str | None = None
    """The shipped path that was meant."""
    cause: str | None = None


def explain_absence(facts: Facts, run: Run, visit: Visit) -> Finding:
    access, written = visit.access, as_written(visit)
    reason = next(filter(None, (explain(facts, run, visit) for explain in _EXPLAINERS)))
    is_literal = (
        not access.path.startswith((ROOT, START)) and "*" not in written and access.action != "unpack"
    )
    replacement = from_folder(reason.found, visit.cwd) if reason.found and is_literal else None
    if replacement and written.endswith("/"):
        replacement += "/"
    confidence = confidence_of(facts, run, visit)
    at = place_of(facts, visit)
    cause = reason.cause or f"{visit.path}\n{replacement and written}\n{replacement}"
    if reason.found and written not in text_at(facts, at):
        # The path is put together, so the cause is the part that all such paths share.
        cause = f"{folder_of(visit.path)}\n{folder_of(reason.found)}"
    return Finding(
        subject=written,
        at=at,
        via=access.via or access.at,
        confidence=max(confidence, _AT_MOST.get(reason.kind, "high"), key=get_args(Confidence).index),
        kind=reason.kind,
        message=reason.message,
        fix=reason.fix,
        replacement=replacement,
        cause=cause,
    )


def _spelling(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    written = as_written(visit)
    path = locate(written.replace("\\", "/"), visit.cwd, run.start) if "\\" in written else visit.path
    for found in shipped_files(facts).by_name.get(path.rpartition("/")[2].lower(), ()):
        if found.lower() == path.lower():
            right = from_folder(found, visit.cwd)
            if "\\" in written:
                message = f"{written} has backslashes, which separate folders only on Windows."
                return Reason("backslash", message, f"Change the path to {right}.", found)
            message = f"The file is {found}, not {visit.path}: letter case matters on Linux."
            return Reason("other-case", message, f"Change the path to {right}.", found)
    return None


def _namesake(facts: Facts, visit: Visit) -> str | None:
    """The one shipped file or folder that ends most like the path."""
    parts = visit.path.replace("\\", "/").lower().split("/")
    candidates = shipped_files(facts).by_name.get(parts[-1], [])

    def likeness(path: str) -> int:
        pairs = zip(reversed(path.lower().split("/")), reversed(parts), strict=False)
        return next((count for count, (a, b) in enumerate(pairs) if a != b), len(parts))

    ranked = sorted(((likeness(path), path) for path in candidates[:200]), reverse=True)
    if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
        return None
    shared_parts, found = ranked[0]
    written = [part for part in as_written(visit).replace("\\", "/").split("/") if part.strip(".")]
    is_whole = shared_parts >= min(len(written), found.count("/") + 1)
    # run1/out.csv is not run2/out.csv, but data of the same shape.
    is_sibling = found.count("/") == len(parts) - 1
    return found if is_whole or (len(ranked) == 1 and not is_sibling) else None


def _restricted(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    restriction = facts.project.data.restriction_on(visit.path)
    if restriction is None or visit.access.action in ("chdir", "run"):
        return None
    message = f"{shown(visit.path)} is restricted, so the artifact does not hold it."
    route = f": {restriction.route}" if restriction.route else "."
    return Reason("restricted", message, f"Get it as {restriction.at} says{route}", cause=str(restriction.at))


def _authors_disk(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    if not is_absolute(visit.path):
        return None
    message = f"{as_written(visit)} is on the author's own machine."
    if found := _namesake(facts, visit):
        fix = f"The artifact has {found}: change the path to {from_folder(found, visit.cwd)}."
        return Reason("authors-disk", message, fix, found)
    fix = "Ship or download it, and give its path relative to the project."
    if visit.access.action == "chdir":
        fix = "Remove this change of folder, and give paths relative to the project."
    disk = "/".join(visit.path.replace("\\", "/").split("/")[:3])
    return Reason("authors-disk", message, fix, cause=f"disk {disk}")


def _made_elsewhere(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    maker = made_elsewhere(facts, run, visit.path)
    if maker is None:
        return None
    script, access = maker
    if access.at == visit.access.at:  # A copy, or a helper that opens the file in whatever mode it is given.
        return Reason("made-here", f"{visit.path} may be read before it is written.", "Ship the file.")
    if script != run.script.path:
        message = f"{visit.path} is not shipped; {script} makes it."
        kind = "made-earlier" if comes_before(facts, script, run) else "made-elsewhere"
        return Reason(kind, message, f"Run {script} first, and say so in the README.", cause=script)
    message = f"{visit.path} is read before it is written, at {access.via or access.at}."
    return Reason("made-later", message, "Move the code that writes it above this line, or ship the file.")


def _unpacked_elsewhere(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    for folder, script in _unpacked_into(facts).items():
        if visit.path.startswith(f"{folder}/") and script != run.script.path:
            message = f"{visit.path} is not shipped; it may be in the archive that {script} unpacks."
            kind = "made-earlier" if comes_before(facts, script, run) else "made-elsewhere"
            return Reason(kind, message, f"Run {script} first, and say so in the README.", cause=script)
    return None


@shared
def _unpacked_into(facts: Facts) -> dict[str, str]:
    products = ((run, *made) for run in file_runs(facts).values() for made in run.products)
    return {path: run.script.path for run, path, access in products if path and access.action == "unpack"}


@shared
def _zipped_names(facts: Facts) -> dict[str, str]:
    zips = [path for path in facts.own if path.lower().endswith(".zip")][:_MAX_ZIPS]
    members = ((name, path) for path in reversed(zips) for name in zip_members(facts.listing, path))
    return {name.rstrip("/").rpartition("/")[2]: path for name, path in members}


def _zipped(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    shipped = shipped_files(facts)
    stems = (
        visit.path,
        visit.path.rpartition(".")[0],
        shipped.first_absent(visit.path),
        folder_of(visit.path),
    )
    names = (stem + suffix for stem in stems if stem for suffix in _ARCHIVES)
    archive = next((name for name in names if name in shipped.files), None)
    if archive := archive or _zipped_names(facts).get(visit.path.rpartition("/")[2]):
        message = f"{visit.path} is not there until {archive} is unpacked."
        return Reason("zipped", message, f"Unpack {archive} in the code, before this line.", cause=archive)
    return None


def _other_folder(facts: Facts, run: Run, visit: Visit) -> Reason | None:
    found = _namesake(facts, visit)
    if found is None:
        return None
    message = f"{visit.path} is not there, but {found} is{'' if '/' in found else ' in the root folder'}."
    return Reason("other-folder", message, f"Change the path to {from_folder(found, visit.cwd)}.", found)


def _absent(facts: Facts, run: Run, visit: Visit) -> Reason:
    path = shown(visit.path)
    first = shipped_files(facts).first_absent(visit.path)
    if is_outside(path):
        fix = "Ship or download it, and keep it inside the project's folder."
        return Reason("outside", f"{as_written(visit)} lies outside the artifact.", fix, cause=first)
    fix = "Ship it, or download it in the code before this line."
    if first != visit.path and UNKNOWN not in first:
        return Reason(
            "absent", f"{path} is not in the artifact, which has no folder {first}.", fix, cause=first
        )
    message = f"{path} is not in the artifact, and we saw nothing that makes it."
    if (count := _absent_in(facts)[folder := folder_of(visit.path)]) >= _MANY_ABSENT:
        message += f" In all, {count:,} files are absent from {folder or 'the root folder'}."
        return Reason("absent", message, fix, cause=f"in {folder}")
    return Reason("absent", message, fix, cause=first)


@shared
def _absent_in(facts: Facts) -> Counter[str]:
    """How many absent files each folder is asked for."""
    return Counter(
        map(folder_of, {visit.path for _, visit in failed_visits(facts) if visit.status == "absent"})
    )


_EXPLAINERS: tuple[Callable[[Facts, Run, Visit], Reason | None], ...] = (
    _spelling,
    _restricted,
    _authors_disk,
    _made_elsewhere,
    _unpacked_elsewhere,
    _zipped,
    _other_folder,
    _absent,
)
