"""Points a `setwd` or `os.chdir` that leads to the author's own folder at the one that the artifact ships."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolens.checks.blockers.analysis.files import Run, file_runs, shipped_files
from reprolens.checks.blockers.analysis.wording import from_folder
from reprolens.facts.artifact import Facts
from reprolens.facts.code import START, Access
from reprolens.facts.shell import UNKNOWN
from reprolens.readers.paths import folder_of
from reprolens.repair.call_edits import first_argument, quoted
from reprolens.repair.draft import Draft, Edit, Revision, claim
from reprolens.repair.expressions import Expression
from reprolens.repair.path_values import PathValues
from reprolens.repair.paths import has_only_moved

_OWN_FOLDER_IN_RSTUDIO = re.compile(
    r"dirname\( *(?:rstudioapi::)?get(?:ActiveDocument|SourceEditor)Context\(\)"
    r" *(?:\$path|\[\[.path.\]\]) *\)"
)


def chdir_edits(draft: Draft, revision: Revision, facts: Facts) -> Iterator[Edit]:
    """The first in each script, since it decides where the next one starts from."""
    values = PathValues(facts, ())
    for run in file_runs(facts).values():
        for call in values.calls_of(run.script.path, ("setwd", "chdir")):
            if any(waiver.covers("missing-input", "", call.at.path) for waiver in facts.waivers):
                continue
            if _is_at_top_level(call) and (edit := _edit(draft, revision, facts, run, call)):
                yield edit
                break


def _is_at_top_level(call: Expression) -> bool:
    """A relative path is right only once, so not in a loop or a function."""
    above = call.parent
    while above and above.kind == "other" and above.text in ("module", "expression_statement"):
        above = above.parent
    return above is None


def _edit(draft: Draft, revision: Revision, facts: Facts, run: Run, call: Expression) -> Edit | None:
    if not (span := first_argument(draft, revision, call)):
        return None
    at, start, end = span
    line = draft.line(revision, at)
    argument = line[start:end].strip()
    visits = [visit for visit in run.visits if visit.access.action == "chdir"]
    own = [visit for visit in visits if visit.access.at == call.at]
    before = [
        v for v in visits if (v.access.at.cell or 0, v.access.at.line or 0) < (at.cell or 0, at.line or 0)
    ]
    cwd = own[0].cwd if own else next((v.path for v in reversed(before) if v.status != "absent"), run.start)
    if any(visit.status == "absent" for visit in before):
        return None
    if _OWN_FOLDER_IN_RSTUDIO.fullmatch(argument):
        target: str | None = folder_of(run.script.path)
    elif argument in ('""', "''") or (own and own[0].status == "absent" and not own[0].access.guarded):
        target = _folder_meant(facts, run, call, own[0].path if own else "")
    else:
        return None
    if target is None:
        return None
    new = from_folder(target, cwd) or "."
    message = f"Work in {target or 'the root folder'}, in place of {argument}."
    made = claim("correct-path", own[0].access.path if own else "setwd", at, message, [call.at])
    return Edit(at, line[:start] + quoted(new) + line[end:], (replace(made, is_chdir=True),))


def _folder_meant(facts: Facts, run: Run, call: Expression, old: str) -> str | None:
    """That in which the paths after the call lead to shipped files. A namesake may be other data."""
    home, shipped = folder_of(run.script.path), shipped_files(facts)
    stretches = _reads_after_each_chdir(run.script.accesses)
    index = next((n for n, (chdir, _) in enumerate(stretches) if chdir and chdir.at == call.at), None)
    chdir, reads = stretches[index if index is not None else 0]
    if chdir and any(other and other.path != chdir.path and reads & also for other, also in stretches):
        return None
    hits: dict[str, int] = {}
    for path in reads:
        for found in shipped.by_name.get(posixpath.basename(path).lower(), ()):
            folders = (home, "", f"/{found}".removesuffix(f"/{path}")[1:])
            folder = next((f for f in folders if posixpath.normpath(posixpath.join(f, path)) == found), None)
            if folder is not None and (folder == home or has_only_moved(facts, f"/{old}/{path}", found)):
                hits[folder] = hits.get(folder, 0) + 1
    best = [folder for folder, count in hits.items() if count == max(hits.values())]
    # With nothing shipped to read, any folder does as well as another.
    return best[0] if len(best) == 1 else None if best else home


def _reads_after_each_chdir(accesses: tuple[Access, ...]) -> list[tuple[Access | None, set[str]]]:
    stretches: list[tuple[Access | None, set[str]]] = [(None, set())]
    for access in accesses:
        if access.action == "chdir":
            stretches.append((access, set()))
        elif access.action in ("read", "run", "list") and not re.match(rf"[/~{START}]|\w+:", access.path):
            stretches[-1][1].update([] if UNKNOWN in access.path else [posixpath.normpath(access.path)])
    return stretches
