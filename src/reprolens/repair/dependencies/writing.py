"""Writes a settled plan into the project's own dependency file."""

import re
from collections.abc import Iterator

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.facts.environment import Requirement
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.repair.dependencies.interpreter import declared_pythons
from reprolens.repair.dependencies.layouts import Additions, add_to_file
from reprolens.repair.dependencies.proposal import Plan, Want
from reprolens.repair.dependencies.requirement_lines import left_out, rewritten
from reprolens.repair.dependencies.resolvers import Pins
from reprolens.repair.dependencies.target import Target
from reprolens.repair.draft import Claim, Draft, Edit, Revision, claim, request
from reprolens.text import plural


class Writer:
    def __init__(self, draft: Draft, base: Revision, target: Target, recipe: Recipe) -> None:
        self._draft, self._base, self._target, self._recipe = draft, base, target, recipe
        self._at = Location(target.path)

    def write(self, plan: Plan, pins: Pins) -> Revision:
        draft = self._draft
        edits = list(self._edits(plan, pins))
        revision = draft.revised(self._base, edits)
        additions, claims = self._additions(plan, pins)
        pinned = sum(not edit.claims for edit in edits) + len(additions.indirect)
        pinned += sum(want.name in pins for want in plan.active if self._is_copied(want, plan))
        if pinned:
            message = f"Pin {plural(pinned, 'package')} to the versions of {plan.day or 'today'}."
            message += "".join(f" {name} is newer, so that it installs." for name in sorted(plan.newer))
            claims.append(claim("pin-versions", str(plan.day or "today"), self._at, message))
        added = draft.revised(revision, add_to_file(draft, revision, self._target, additions))
        if added.files.get(self._target.path) != self._base.files.get(self._target.path):
            revision = Revision(added.files, (*added.claims, *claims), added.left)
        if self._target.format != "conda" and self._lacks_python:
            at = Location(self._target.version_file, None, 1)
            text = f"python-{plan.python}" if at.path.endswith(".txt") else plan.python
            if not draft.lines(revision, at):
                is_ignored = at.path in map(str.strip, draft.lines(revision, Location(".gitignore")))
                todo = request(
                    at.path, None, f".gitignore lists {at.path}. Commit it with `git add --force`."
                )
                edit = Edit(at, text, (self._declaring(plan, at.path),), (todo,) * is_ignored)
                revision = draft.revised(revision, [edit])
        left = [
            request(want.name, None, f"{want.name} is not in the repaired environment: {want.trouble}.")
            for want in plan.wants
            if want.is_left_out
        ]
        return Revision(revision.files, revision.claims, (*revision.left, *left))

    @property
    def _lacks_python(self) -> bool:
        return len(declared_pythons(self._recipe)) > 1

    def _declaring(self, plan: Plan, path: str) -> Claim:
        message = f"Declare Python {plan.python}: {plan.python_reason}."
        return claim("declare-python", plan.python, Location(path), message)

    def _edits(self, plan: Plan, pins: Pins) -> Iterator[Edit]:
        for want in plan.wants:
            item = want.declared
            if not item or (self._target.format == "conda" and not self._target.own):
                continue
            line = self._draft.line(self._base, item.at)
            if want.is_left_out:
                if text := left_out(line, item.at, item.text, want.trouble):
                    message = f"Leave out {item.text}: {want.trouble}."
                    yield Edit(item.at, text, (claim("remove-requirement", item.text, item.at, message),))
                continue
            is_loose = item.at.path in self._target.own and not _is_exact(item) and not item.marker
            if not want.is_relaxed and not (is_loose and want.name in pins):
                continue
            new = _spelt(plan, want, pins)
            if self._target.format == "pipfile" and item.at.path == self._target.path:
                key = r"\bversion" if "{" in line else r"^[^=]*"
                versions = _versions(plan, want, pins) or "*"
                text = re.sub(rf"""({key} *= *(["']))[^"']*\2""", rf"\g<1>{versions}\2", line, count=1)
            else:
                text = rewritten(line, item.text, new)
            if text and text != line:
                yield Edit(item.at, text, (_relaxing(item, new, item.at, want),) * want.is_relaxed)

    def _is_copied(self, want: Want, plan: Plan) -> bool:
        """Declared in a package's metadata or a notebook, where a pin does not belong."""
        own = self._target.own
        is_listed = any(w.name == want.name and w.declared and w.declared.at.path in own for w in plan.wants)
        return bool(want.declared and not is_listed and not (own and want.declared.marker))

    def _additions(self, plan: Plan, pins: Pins) -> tuple[Additions, list[Claim]]:
        additions, claims, seen = Additions(), [], set()
        for want in plan.active:
            is_copied = self._is_copied(want, plan) and (want.name in pins or not self._target.own)
            if want.name in seen or (want.declared and not is_copied):
                continue
            seen.add(want.name)
            text = _spelt(plan, want, pins)
            (additions.conda if want.ecosystem == "conda" else additions.direct).append(text)
            if not want.declared:
                claims.append(
                    claim(
                        "add-package", want.name, self._at, f"Add {text}: {want.why}.", want.used_at or None
                    )
                )
            elif want.is_relaxed and not self._target.own:
                claims.append(_relaxing(want.declared, text, self._at, want))
        named = {want.name for want in plan.wants} | {
            item.name for item in (*self._recipe.requirements, *self._recipe.constraints)
        }
        unpinned = tuple(words("repair", "left_unpinned"))
        additions.indirect += [
            f"{name}=={version}"
            for name, version in sorted(pins.items())
            if name not in named and not name.startswith(unpinned)
        ]
        if self._target.format == "conda":
            if not self._target.own or not any(item.name == "python" for item in self._recipe.requirements):
                additions.conda.insert(0, f"python={plan.python}")
                claims.append(self._declaring(plan, self._target.path))
            additions.has_pip = bool(self._target.own) and any(
                i.name == "pip" for i in self._recipe.requirements
            )
            additions.channels += self._recipe.channels
        if plan.moves_to_conda:
            local = [item for item in self._recipe.requirements if item.local is not None]
            additions.direct += ["-e " * item.editable + item.text for item in local]
            claims.append(
                claim("correct-requirement", "conda", self._at, f"Use conda: {plan.moves_to_conda}.")
            )
        if plan.runs_in_place and self._target.format != "pipfile":
            additions.direct.append("-e .")
            message = "Add -e .: the artifact's package reads files that an installed copy lacks."
            claims.append(claim("add-package", ".", self._at, message))
        elif plan.moves_to_conda and self._recipe.project is not None:
            additions.direct.append(".")
        return additions, claims


def _relaxing(item: Requirement, new: str, at: Location, want: Want) -> Claim:
    return claim("relax-pin", item.text, at, f"Write {new} for {item.text}: {want.trouble}.")


def _is_exact(item: Requirement) -> bool:
    """For conda, `=1.2` counts: the author chose that series."""
    return item.pin == "exact" or (item.ecosystem == "conda" and item.versions.startswith("=="))


def _versions(plan: Plan, want: Want, pins: Pins) -> str:
    return f"=={pins[want.name]}" if want.name in pins else plan.versions_of(want)


def _spelt(plan: Plan, want: Want, pins: Pins) -> str:
    """With the author's own spelling of the name, channel and extras."""
    item, versions = want.declared, _versions(plan, want, pins)
    found = re.match(r"(?:\S+::)?[\w.-]+(?:\[[\w, .-]*\])?", item.text) if item else None
    name = found[0] if found and item and item.ecosystem == want.ecosystem else want.name
    if want.ecosystem == "conda":
        return name + (versions[1:] if re.fullmatch(r"==[^,]+", versions) else versions)
    return name + versions + (f"; {item.marker}" if item and item.marker else "")
