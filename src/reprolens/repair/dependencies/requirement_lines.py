"""Corrects lines of dependency files that no installer takes, whatever an index holds."""

import re
from collections.abc import Iterator, Sequence

from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding
from reprolens.knowledge import package_tables as known
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location
from reprolens.repair.draft import Draft, Edit, Revision, claim, request

_REMOVED = {
    "standard-library": "it is part of Python",
    "system-name": "it belongs to the operating system",
    "conda-name": "only conda has it",
    "interpreter-name": "pip cannot install the interpreter",
}
_LEFT_OPEN = {"not-on-index": "it is not on PyPI", "invalid-line": "pip cannot read this line"}
_SYSTEMS = {"windows": "win32", "macos": "darwin"}
_LINE_BY_LINE = (".txt", ".in", ".pip", ".yml", ".yaml", "setup.cfg", "pipfile")
_WITH_ARRAYS = ("setup.py", "pyproject.toml")


def rewritten(line: str, old: str, new: str) -> str | None:
    """The line with one requirement written anew; None where it cannot be found there."""
    pattern = rf"(?i)(?<![\w.-]){re.escape(old)}(?![\w.=<>-])"
    if line.endswith("\\") or not (found := re.search(pattern, line)):
        return None
    return line[: found.start()] + new + line[found.end() :]


def left_out(line: str, at: Location, old: str, reason: str) -> str | None:
    """The line without one requirement: a comment, if it held nothing else. None where that is not safe."""
    if at.path.lower().endswith(_WITH_ARRAYS):
        entry = rf"""(^\s*|[\[(,] *)(['"]){re.escape(old)}\2 *(?:, *|(?=[\])#]|$))"""
        rest, count = re.subn(entry, r"\1", line)
        if count != 1 or rest.strip():
            return rest.rstrip() if count == 1 else None
    elif not at.path.lower().endswith(_LINE_BY_LINE) or line.endswith("\\") or re.search(r": *\[", line):
        return None
    body = line.strip()
    return f"{line[: line.index(body)]}# {body}  ({reason})" if body else None


class LineRepairs:
    def __init__(self, draft: Draft, revision: Revision, facts: Facts) -> None:
        self._draft, self._revision, self._facts = draft, revision, facts
        listed = [item for manifest in facts.environment.manifests for item in manifest.requirements]
        self._items = {(item.at, item.text): item for item in (*listed, *facts.imports.installed_by_code)}

    def edits(self, findings: Sequence[Finding]) -> Iterator[Edit]:
        for finding in findings:
            item = self._items.get((finding.at, finding.excerpt))
            if finding.kind == "platform-export":
                yield from self._for_any_system(finding.at.path)
            elif edit := self._for_item(finding, item) if item else self._for_text(finding):
                yield edit

    def _for_text(self, finding: Finding) -> Edit | None:
        if finding.kind == "setup-lists-absent-package":
            return self._for_absent_package(finding.at, finding.subject)
        if finding.kind not in ("invalid-line", "invalid-python-requires"):
            return None
        if finding.replacement:
            return self._replace(finding.at, finding.subject, finding.replacement)
        return self._remove(finding.at, finding.subject, _LEFT_OPEN["invalid-line"], finding.fix)

    def _for_absent_package(self, at: Location, name: str) -> Edit | None:
        """Unless something of that name lies elsewhere, there is nothing of it to install."""
        last = name.rpartition(".")[2].lower()
        listing = self._facts.listing
        names = (
            path.lower().removesuffix(".py").rpartition("/")[2] for path in (*listing.folders, *listing.files)
        )
        if last in names:
            return None
        return self._remove(at, name, "it has no folder", "Ship it, if the code needs it.")

    def _for_item(self, finding: Finding, item: Requirement) -> Edit | None:
        kind, at = finding.kind, item.at
        if kind in _REMOVED:
            return self._remove(at, item.text, _REMOVED[kind])
        if kind in _LEFT_OPEN:
            return self._remove(at, item.text, _LEFT_OPEN[kind], finding.fix)
        if kind in ("wrong-name", "retired-stand-in") and (name := finding.replacement):
            if any(other.at.path == at.path for other in self._facts.imports.declarations(name)):
                return self._remove(at, item.text, f"{name} is the package")
            keeps_version = item.name in ("pytorch", "tensorflow-gpu", "torch")
            return self._replace(at, item.text, name + item.specifier * keeps_version)
        if kind == "other-system" and at.path.endswith(".txt"):
            system = _SYSTEMS[known.listed_under("unavailable", item.name) or ""]
            return self._replace(at, item.text, f'{item.text}; sys_platform == "{system}"')
        if kind == "git-protocol" and finding.confidence != "low" and "//github.com/" in item.text:
            return self._replace(at, item.text, re.sub(r"(?:git\+)?git://", "git+https://", item.text))
        if kind == "local-version":
            return self._replace(at, item.text, re.sub(r"\+[\w.]+", "", item.text, count=1))
        if kind == "local-path":
            return self._for_local_path(item)
        return None

    def _for_local_path(self, item: Requirement) -> Edit | None:
        """A package on the author's disk may be their own, and its name on PyPI a stranger's."""
        by_conda = re.search(table("repair")["conda_build_folder"], item.url or "")
        is_known = item.name in known.names("imports") or known.providers(item.name.replace("-", "_"))
        if item.name and is_known and not item.editable:
            return self._replace(item.at, item.text, item.name + item.versions)
        if item.name and by_conda:
            return self._remove(item.at, item.text, "a path on the machine where conda built it")
        todo = "Ship it, or give its name and version or its public address."
        return self._remove(item.at, item.text, "a path on the author's machine", todo)

    def _for_any_system(self, path: str) -> Iterator[Edit]:
        for (at, _), item in self._items.items():
            edit = None
            if at.path == path and item.ecosystem == "conda" and not item.url:
                if system := known.listed_under("platforms", item.name):
                    edit = self._remove(at, item.text, f"only for {system}")
                elif item.build:
                    edit = self._replace(at, item.text, item.text.removesuffix(item.build).rstrip("= "))
            yield from filter(None, [edit])

    def _replace(self, at: Location, old: str, new: str) -> Edit | None:
        text = rewritten(self._draft.line(self._revision, at), old, new)
        made = claim("correct-requirement", old, at, f"Replace {old} with {new}.")
        return Edit(at, text, (made,)) if text else None

    def _remove(self, at: Location, old: str, reason: str, todo: str = "") -> Edit | None:
        line = self._draft.line(self._revision, at)
        text = left_out(line, at, old, reason) if old.lower() in line.lower() else None
        made = claim("remove-requirement", old, at, f"Leave out {old}: {reason}.")
        left = (request(old, at, f"{old} was left out: {reason}. {todo}"),) if todo else ()
        return Edit(at, text, (made,), left) if text else None
