"""Corrects a path whose file the artifact ships under another case or in another folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolens.checks.blockers.analysis.disk import is_absolute
from reprolens.checks.blockers.analysis.files import Visit, file_runs, shipped_files
from reprolens.checks.blockers.analysis.wording import as_written
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.facts.shared import sharing
from reprolens.flow.paths import inside
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.repair.call_edits import first_argument, redirected
from reprolens.repair.draft import Claim, Draft, Edit, Revision, claim
from reprolens.repair.path_values import PathValues

_LITERAL = re.compile(r"""(?<![\w'"])([rRuUfF]{0,2})("[^"\n]+"|'[^'\n]+')""")
_PLAIN_PATH = re.compile(r"[^\"'\\{}$`%\x00-\x1f]*")
_SPELLING = ("other-case", "backslash")
_LINES_OF_A_CALL = 6


def path_edits(draft: Draft, revision: Revision, facts: Facts, findings: Sequence[Finding]) -> list[Edit]:
    """Only those after which every path that led somewhere still leads there."""
    certain = _certain(facts, [item for item in findings if item.replacement])
    before = _visits(facts)
    values = PathValues(facts, {visit.access.at for visit in before.values()})
    in_place = {pair: list(_edit(draft, revision, facts, values, pair)) for pair in certain}
    edits = _one_for_each_line([edit for found in in_place.values() for edit in found])
    edits = _harmless(draft, revision, edits, before, {(item.at, item.subject): to for item, to in certain})
    edits = edits or list(_at_calls(draft, revision, facts, values, [p for p in certain if not in_place[p]]))
    return [replace(e, claims=tuple(_with_use(c, certain, before) for c in e.claims)) for e in edits]


def _with_use(made: Claim, certain: list[tuple[Finding, str]], before: _Visits) -> Claim:
    """Opening the file proves the repair only if no other line could have opened it."""
    served = [(item, to) for item, to in certain if (item.via or item.at) in (made.past or ())]
    uses, places = {to for _, to in served}, {item.at for item, _ in served}
    is_certain = any(visit.access.at in places and visit.access.certain for visit in before.values())
    has_rival = any(v.path in uses and v.access.at not in places for v in before.values()) or any(
        to in uses and item.at not in places for item, to in certain
    )
    return replace(made, uses=tuple(sorted(uses)), is_sure_to_run=is_certain or not has_rival)


def _at_calls(
    draft: Draft, revision: Revision, facts: Facts, values: PathValues, certain: list[tuple[Finding, str]]
) -> Iterator[Edit]:
    by_call: dict[Location, list[Finding]] = defaultdict(list)
    for item, _ in certain:
        by_call[item.at].append(item)
    for place, findings in by_call.items():
        found = values.path_argument(place) if place.path in facts.script_at else None
        span = found and first_argument(draft, revision, found[0])
        if not found or not span or found[1].kind == "string":
            continue
        at, start, end = span
        line, paths = draft.line(revision, at), {item.subject: item.replacement or "" for item in findings}
        code = redirected(line[start:end].strip(), paths, facts.script_at[at.path].language)
        old, new = next(iter(paths.items()))
        message = f"Open {new} for {old}, and leave the value itself as it is."
        made = claim("correct-path", old, at, message, [item.via or item.at for item in findings])
        yield Edit(at, line[:start] + code + line[end:], (made,))


def _certain(facts: Facts, findings: list[Finding]) -> list[tuple[Finding, str]]:
    """Each with the shipped path that was meant. A namesake may be other data, as in raw/ and clean/."""
    absent: dict[tuple[Location, str], list[Visit]] = defaultdict(list)
    spellings: dict[str, set[str]] = defaultdict(set)
    written: dict[str, set[str]] = defaultdict(set)
    for run in file_runs(facts).values():
        written[run.script.path] = {
            _parts(path)[-1] for path, access in run.products if access.action == "write"
        }
        for visit in run.visits:
            if visit.status == "absent":
                absent[visit.access.at, as_written(visit)].append(visit)
            if visit.access.action == "read":
                spellings[f"{run.script.path}/{_parts(visit.path)[-1]}"].add("/".join(_parts(visit.path)))
    certain = []
    for item in findings:
        visits = absent[item.at, item.subject]
        # One statement that runs from two folders has no one right path.
        if len({visit.cwd for visit in visits}) != 1:
            continue
        meant, step = inside(item.replacement or "", visits[0].cwd), (item.via or item.at).path
        name = _parts(visits[0].path)[-1]
        is_alone = len(spellings[f"{step}/{name}"]) <= 1 and name not in written[step]
        if visits[0].access.action == "chdir":
            continue
        if meant and (
            (item.kind in _SPELLING and _has_one_spelling(facts, meant))
            or (is_alone and has_only_moved(facts, visits[0].path, meant))
            or (is_alone and _is_right_from_above(facts, visits[0], meant))
        ):
            certain.append((item, meant))
    return certain


def _parts(path: str) -> list[str]:
    return path.replace("\\", "/").rstrip("/").lower().split("/")


def _has_one_spelling(facts: Facts, path: str) -> bool:
    namesakes = shipped_files(facts).by_name.get(_parts(path)[-1], ())
    return sum(other.lower() == path.lower() for other in namesakes) == 1


def has_only_moved(facts: Facts, path: str, found: str) -> bool:
    def telling(text: str) -> list[str]:
        *folders, name = _parts(text)
        return [name, *(part for part in folders[::-1] if part not in words("repair", "neutral_folders"))]

    def agrees(other: str) -> bool:
        ours, theirs = telling(path), telling(other)
        if not is_absolute(path) and not path.startswith("../") and len(ours) > len(theirs):
            return False
        return all(a == b for a, b in zip(ours, theirs, strict=False))

    namesakes = shipped_files(facts).by_name.get(_parts(path)[-1], ())
    return [other for other in namesakes if agrees(other)] == [found]


def _is_right_from_above(facts: Facts, visit: Visit, found: str) -> bool:
    """As after a move into notebooks/. A bare name, or a folder of the step's own, may mean other data."""
    shipped, written = shipped_files(facts), visit.path.removeprefix(f"{visit.cwd}/")
    top, _, rest = written.partition("/")
    if written == visit.path or not rest or shipped.has(f"{visit.cwd}/{top}"):
        return False
    fitting = [
        other for other in shipped.by_name.get(_parts(written)[-1], ()) if f"/{other}".endswith(f"/{written}")
    ]
    return fitting == [found] and f"{visit.cwd}/".startswith(found.removesuffix(written))


def _edit(
    draft: Draft, revision: Revision, facts: Facts, values: PathValues, certain: tuple[Finding, str]
) -> Iterator[Edit]:
    finding = certain[0]
    old, new = finding.subject, finding.replacement or ""
    for at, in_call in _places(facts, finding):
        line = draft.line(revision, at)
        if line.lstrip().startswith(("#", "%%")):
            continue
        if in_call and old.lower() == new.lower() and (text := _recased(line, old, new)) != line:
            changed = (m[2][1:-1] for m in _LITERAL.finditer(line) if m[0] not in text)
            if not all(values.is_only_a_path(at, value, value) for value in changed):
                return
            message = f"Use {new} for {old}."
            yield Edit(at, text, (claim("correct-path", old, at, message, [finding.via or finding.at]),))
            return
        for literal in _LITERAL.finditer(line):
            text = literal[2][1:-1]
            value = text if "r" in literal[1].lower() else text.replace("\\\\", "\\")
            # Away from the call, a bare word may be a label as well as part of a path.
            is_path = in_call or "/" in value or "\\" in value or ("." in value and old.endswith(value))
            right = _corrected(value, old, new) if is_path else None
            if right is not None and right != value and _PLAIN_PATH.fullmatch(right):
                if not values.is_only_a_path(at, value, text):
                    return
                message = (
                    f"Use {new} for {old}." if value == old else f"Write {right!r} for {value!r} in a path."
                )
                made = claim("correct-path", old, at, message, [finding.via or finding.at])
                yield Edit(at, line[: literal.start(2) + 1] + right + line[literal.end(2) - 1 :], (made,))
                return


def _recased(line: str, old: str, new: str) -> str:
    """With each string that is a whole part of the path in the right case."""

    def recase(literal: re.Match[str]) -> str:
        value = literal[2][1:-1]
        start = f"/{old}/".find(f"/{value.strip('/')}/")
        piece = value.strip("/")
        right = value.replace(piece, new[start : start + len(piece)]) if start >= 0 and piece else value
        return literal[0].replace(value, right) if _PLAIN_PATH.fullmatch(right) else literal[0]

    return _LITERAL.sub(recase, line) if len(_LITERAL.findall(line)) > 1 and ".join(" in line else line


def _places(facts: Facts, finding: Finding) -> Iterator[tuple[Location, bool]]:
    """The call, then the statement that leads to it, then earlier lines with a string, nearest first."""
    calls = list(dict.fromkeys([finding.at, finding.via or finding.at]))
    scripts = facts.script_at
    for at in calls:
        text = scripts[at.path].text.get(at.cell, "") if at.path in scripts else ""
        depth = 0
        for offset, line in enumerate(text.split("\n")[(at.line or 1) - 1 :][:_LINES_OF_A_CALL]):
            yield Location(at.path, at.cell, (at.line or 1) + offset), True
            if (depth := depth + line.count("(") - line.count(")")) <= 0:
                break
    for at in calls[::-1]:
        for cell, text in reversed(scripts[at.path].text.items()) if at.path in scripts else ():
            for number, line in reversed(list(enumerate(text.split("\n"), 1))):
                is_earlier = (cell or 0, number) < (at.cell or 0, at.line or 0)
                if is_earlier and re.match(r"\s*[\w.]+\s*(=|<-)[^=]*['\"]", line):
                    yield Location(at.path, cell, number), False


def _corrected(value: str, old: str, new: str) -> str | None:
    """What the piece `value` of the path `old` must become for the whole to be `new`."""
    if value == old:
        return new
    if len(value) < 2 or old.count(value) != 1:
        return None
    head, _, tail = old.partition(value)
    if head and not head.endswith(("/", "\\")) and not value.startswith(("/", "\\")):
        return None
    if not head and tail[0] in "/\\" and new == tail[1:]:
        return "."
    if not (new.startswith(head) and new.endswith(tail) and len(head) + len(tail) <= len(new)):
        return None
    return new[len(head) : len(new) - len(tail)] or ("./" if not head else None)


def _one_for_each_line(edits: list[Edit]) -> list[Edit]:
    """A folder's name that serves many paths is one repair, which a run past any of them proves."""
    by_line: dict[Location, list[Edit]] = defaultdict(list)
    for edit in edits:
        by_line[edit.at].append(edit)
    merged = []
    for first, *others in by_line.values():
        past = [
            at for edit in (first, *others) if edit.text == first.text for at in edit.claims[0].past or ()
        ]
        repair = first.claims[0].repair
        merged.append(
            Edit(first.at, first.text, (claim(repair.kind, repair.subject, first.at, repair.message, past),))
        )
    return merged


_Visits = dict[tuple[str, Location, int], Visit]


def _visits(facts: Facts) -> _Visits:
    found: _Visits = {}
    for run in file_runs(facts).values():
        seen: dict[Location, int] = defaultdict(int)
        for visit in run.visits:
            seen[visit.access.at] += 1
            found[run.script.path, visit.access.at, seen[visit.access.at]] = visit
    return found


def _harmless(
    draft: Draft,
    revision: Revision,
    edits: list[Edit],
    before: _Visits,
    meant: dict[tuple[Location, str], str],
) -> list[Edit]:
    if not edits:
        return []
    with sharing():
        after = _visits(draft.facts(draft.revised(revision, edits)))
    now_fails = any(
        visit.status in ("shipped", "made") and (key not in after or after[key].path != visit.path)
        for key, visit in before.items()
    )
    mended = {
        visit.access.via or visit.access.at
        for key, visit in before.items()
        if key in after and after[key].path == meant.get((visit.access.at, as_written(visit)))
    }
    if not now_fails:
        return [edit for edit in edits if not mended.isdisjoint(edit.claims[0].past or ())]
    half = len(edits) // 2
    parts = (edits[:half], edits[half:]) if half else ()
    return [edit for part in parts for edit in _harmless(draft, revision, part, before, meant)]
