"""Writes a settled plan into the project's own dependency file."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct, field

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.conda.editing import add_packages
from reprolens.ecosystems.pypi.editing import add_to_requirements, add_to_toml, set_for_uv, set_versions
from reprolens.facts.environment import STATED, Install, Requirement
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.repair.dependencies.edits import edited
from reprolens.repair.dependencies.interpreter import declared_pythons
from reprolens.repair.dependencies.proposal import Plan, Want
from reprolens.repair.dependencies.requirement_lines import left_out, rewritten
from reprolens.repair.dependencies.resolvers import Pins
from reprolens.repair.dependencies.target import Target
from reprolens.repair.draft import Claim, Draft, Edit, Revision, claim, request
from reprolens.text import plural


class _Additions(Struct):
    direct: list[str] = field(default_factory=list)
    indirect: list[str] = field(default_factory=list)
    conda: list[str] = field(default_factory=list)


class Writer:
    def __init__(
        self, draft: Draft, base: Revision, target: Target, recipe: Recipe, documented: Sequence[Install]
    ) -> None:
        self._documented = documented
        self._in_code = {item.at.path for item in recipe.later}
        self._draft, self._base, self._target, self._recipe = draft, base, target, recipe
        self._at = Location(target.path)

    def write(self, plan: Plan, pins: Pins) -> Revision:
        draft, target = self._draft, self._target
        revision, pinned = self._with_declared_lines(plan, pins)
        additions, claims = self._additions(plan, pins)
        pinned += len(additions.indirect)
        pinned += sum(want.name in pins for want in plan.active if self._is_copied(want, plan))
        if pinned:
            message = f"Pin {plural(pinned, 'package')} to the versions of {plan.day or 'today'}."
            message += "".join(f" {name} is newer, so that it installs." for name in sorted(plan.newer))
            claims.append(claim("pin-versions", str(plan.day or "today"), self._at, message))
        if additions.direct or additions.indirect or additions.conda:
            revision = edited(draft, revision, target.path, partial(self._added, additions))
        if revision.files.get(target.path) != self._base.files.get(target.path):
            message = f"Run `{target.relock}`, since {target.path} has changed."
            relock = (request(target.relock, self._at, message),) * bool(target.relock)
            revision = Revision(revision.files, (*revision.claims, *claims), (*revision.left, *relock))
        if plan.moves_to_conda:
            revision = draft.revised(revision, self._conda_in_readme())
        if target.format != "conda" and self._lacks_python:
            revision = self._with_version_file(revision, plan)
        left = [
            request(want.name, None, f"{want.name} is not in the repaired environment: {want.trouble}.")
            for want in plan.wants
            if want.is_left_out
        ]
        left += [
            request(
                want.name, self._at, f"Confirm that {want.name} is the package that you used: {want.why}."
            )
            for want in plan.active
            if want.is_unconfirmed
        ]
        return Revision(revision.files, revision.claims, (*revision.left, *left))

    def with_build_extras(self, revision: Revision, extras: Mapping[str, Sequence[str]]) -> Revision:
        """pip has no file for these, so they go into uv's."""
        is_own = self._target.format == "pyproject" and self._recipe.manager == "uv"
        path = (
            self._target.path if is_own else posixpath.join(posixpath.dirname(self._target.path), "uv.toml")
        )
        for name, lines in sorted(extras.items()):
            keys = (*(("tool", "uv") if is_own else ()), "extra-build-dependencies", name)
            message = f"Build {name} with the tools of its day ({', '.join(lines)}), as uv then will."
            made = claim("pin-versions", name, Location(path), message)
            revision = edited(
                self._draft, revision, path, partial(set_for_uv, keys=keys, value=list(lines)), [made]
            )
        return revision

    def _added(self, new: _Additions, text: str) -> str:
        if self._target.format == "conda":
            return add_packages(text, new.conda, [*new.direct, *new.indirect], self._recipe.channels)
        if self._target.format == "requirements":
            return add_to_requirements(text, new.direct, new.indirect)
        return add_to_toml(text, [*new.direct, *new.indirect])

    def _conda_in_readme(self) -> Iterator[Edit]:
        """A reader who follows the README must get the new file."""
        for install in self._documented:
            line = self._draft.line(self._base, install.at)
            folder = posixpath.dirname(f"/{install.at.path}")
            command = f"conda env update -f {posixpath.relpath(f'/{self._target.path}', folder)}"
            text = re.sub(r"(?:python3? -m )?pip3? install (?:-r|--requirement) [\w./-]+", command, line)
            if text != line and set(install.files) & set(self._recipe.files):
                yield Edit(install.at, text)

    def _with_version_file(self, revision: Revision, plan: Plan) -> Revision:
        draft, at = self._draft, Location(self._target.version_file, None, 1)
        if draft.lines(revision, at):
            return revision
        text = f"python-{plan.python}" if at.path.endswith(".txt") else plan.python
        is_ignored = at.path in map(str.strip, draft.lines(revision, Location(".gitignore")))
        todo = request(at.path, None, f".gitignore lists {at.path}. Commit it with `git add --force`.")
        return draft.revised(
            revision, [Edit(at, text, (self._declaring(plan, at.path),), (todo,) * is_ignored)]
        )

    @property
    def _lacks_python(self) -> bool:
        """In a file that an installer reads."""
        stated = {found for install in self._documented for found in install.runtimes}
        return len(declared_pythons([found for found in self._recipe.runtimes if found not in stated])) > 1

    def _declaring(self, plan: Plan, path: str) -> Claim:
        message = f"Declare Python {plan.python}: {plan.python_reason}."
        return claim("declare-python", plan.python, Location(path), message)

    def _with_declared_lines(self, plan: Plan, pins: Pins) -> tuple[Revision, int]:
        """With the author's own lines pinned, relaxed or left out, and how many were only pinned."""
        draft, target, revision, pinned = self._draft, self._target, self._base, 0
        for want in plan.wants:
            item = want.declared
            if not item or (
                target.format == "conda" and not target.own and item.at.path not in self._in_code
            ):
                continue
            line = "" if item.group == STATED else draft.line(revision, item.at)  # Prose is left as it is.
            if want.is_left_out:
                if text := left_out(line, item.at, item.text, want.trouble):
                    made = claim(
                        "remove-requirement", item.text, item.at, f"Leave out {item.text}: {want.trouble}."
                    )
                    revision = draft.revised(revision, [Edit(item.at, text, (made,))])
                continue
            # A package's metadata keeps its ranges, and a lock has the versions already.
            is_open = target.format != "pyproject" or not (target.relock or self._recipe.project is not None)
            is_loose = is_open and item.at.path in target.own and not _is_exact(item) and not item.marker
            if not want.is_relaxed and not (is_loose and want.name in pins):
                continue
            new, before = _spelt(plan, want, pins), revision
            claims = (_relaxing(item, new, item.at, want),) * want.is_relaxed
            if (
                item.at.path == target.path
                and target.format != "conda"
                and re.match(r"""\s*["']?[\w.-]+["']? *= *["'{]""", line)
            ):
                edit = partial(set_versions, name=want.name, versions=_versions(plan, want, pins))
                revision = edited(draft, revision, target.path, edit, claims)
            elif (text := rewritten(line, item.text, new)) and text != line:
                revision = draft.revised(revision, [Edit(item.at, text, claims)])
            pinned += revision is not before and not claims
        return revision, pinned

    def _is_copied(self, want: Want, plan: Plan) -> bool:
        """Declared in a package's metadata or a notebook, where a pin does not belong."""
        own = self._target.own
        is_listed = any(w.name == want.name and w.declared and w.declared.at.path in own for w in plan.wants)
        return bool(want.declared and not is_listed and not (own and want.declared.marker))

    def _additions(self, plan: Plan, pins: Pins) -> tuple[_Additions, list[Claim]]:
        additions, claims, seen = _Additions(), [], set()
        for want in plan.active:
            is_copied = self._is_copied(want, plan) and (want.name in pins or not self._target.own)
            if want.name in seen or (want.declared and not is_copied):
                continue
            seen.add(want.name)
            text = _spelt(plan, want, pins)
            (additions.conda if want.ecosystem == "conda" else additions.direct).append(text)
            if not want.declared:
                made = claim(
                    "add-package", want.name, self._at, f"Add {text}: {want.why}.", want.used_at or None
                )
                claims.append(made)
            elif want.is_relaxed and (not self._target.own or want.declared.group == STATED):
                claims.append(_relaxing(want.declared, text, self._at, want))
        named = {want.name for want in plan.wants} | {
            item.name for item in (*self._recipe.requirements, *self._recipe.constraints)
        }
        unpinned = tuple(words("repair", "left_unpinned"))
        additions.indirect += [
            f"{name}=={version}"
            for name, version in sorted(pins.items())
            if name not in named and not name.startswith(unpinned) and self._target.format != "pyproject"
        ]
        has_python = self._target.own and any(item.name == "python" for item in self._recipe.requirements)
        if self._target.format == "conda" and not has_python:
            additions.conda.insert(0, f"python={plan.python}")
            claims.append(self._declaring(plan, self._target.path))
        if plan.moves_to_conda:
            local = [item for item in self._recipe.requirements if item.local is not None]
            additions.direct += ["-e " * item.editable + item.text for item in local]
            claims.append(
                claim("correct-requirement", "conda", self._at, f"Use conda: {plan.moves_to_conda}.")
            )
        if plan.runs_in_place and self._target.format in ("requirements", "conda"):
            additions.direct.append("-e .")
            message = "Add -e .: the artifact's package reads files that an installed copy lacks."
            claims.append(claim("add-package", ".", self._at, message))
        elif plan.moves_to_conda and self._recipe.project is not None:
            additions.direct.append(".")
        return additions, claims


def _relaxing(item: Requirement, new: str, at: Location, want: Want) -> Claim:
    return claim("relax-pin", item.text, at, f"Replace {item.text} with {new}: {want.trouble}.")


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
