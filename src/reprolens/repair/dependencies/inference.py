"""Infers an environment from what an artifact declares, imports and uses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from reprolens.checks.blockers.analysis.imports import left_on_authors_disk, loaded_by
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.specs import is_tooling
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script
from reprolens.facts.environment import Requirement
from reprolens.facts.shell import Command
from reprolens.knowledge import package_tables as known
from reprolens.knowledge.removed_apis import removal
from reprolens.knowledge.vocabulary import table, words
from reprolens.model.location import Location
from reprolens.model.repair import Request
from reprolens.repair.dependencies.interpreter import choose_pythons, settled_day
from reprolens.repair.dependencies.proposal import Plan, Want
from reprolens.repair.dependencies.target import Target
from reprolens.repair.draft import request

# It ends where the command does, or where it turns into a sentence.
_PIP_REMARK = re.compile(
    r"(?m)(?:^|[`#])[ \t!%$>]{0,9}(?:python3? -m )?"
    r"(pip3? install(?: +(?!(?:and|or|if|to|for|in|with|first|before)\b)[^\s`#;&|]{1,200}){1,30})"
)


class Unknown(Struct, frozen=True):
    names: tuple[str, ...]
    """The dotted names that the code takes from it."""
    at: Location
    used_at: tuple[Location, ...]


class Inference:
    def __init__(self, facts: Facts, recipe: Recipe, target: Target, steps: Sequence[str]) -> None:
        self._facts, self._recipe, self._target = facts, recipe, target
        scripts = facts.script_at
        self._steps = [scripts[path] for path in steps if path in scripts]
        self._loaded: dict[str, list[Location]] = defaultdict(list)
        for step in self._steps:
            for path, via in loaded_by(facts, step).items():
                self._loaded[path].append(via)
        running = {*steps, *self._loaded}
        # A shell command or a workflow may start any script.
        is_open = len(self._steps) < len(steps) or any(step.language != "python" for step in self._steps)
        self.running = [s for s in facts.scripts if s.path in running or (is_open and _is_central(s.path))]
        self._running_paths = {script.path for script in self.running}
        commands = [*facts.project.readme.commands, *(c for s in self.running for c in _pip_remarks(s))]
        self.unknown: dict[str, Unknown] = {}
        """The steps' imports that nothing names a package for, and that cannot be the author's own code."""
        self._told = [item for install in read_installs(commands) for item in install.packages]

    def plan(self, day: date | None, python: str | None, given: Sequence[Requirement]) -> Plan:
        """`python` and `given` are the user's own word."""
        wants = list(self._declared())
        for item in given:
            wants = [
                replace(w, versions=item.versions, trouble="you asked for another")
                if w.distribution == item.name and w.declared and item.versions not in ("", w.versions)
                else w
                for w in wants
                if w.declared or w.name != item.name
            ]
            if all(want.distribution != item.name for want in wants):
                wants.append(
                    Want(name=item.name, versions=item.versions, is_used=True, why="you asked for it")
                )
        left = list(self._add_imported(wants, {item.name for item in given}))
        bounds = self.bounds(deferred=False)
        draft = Plan(
            python="", python_reason="", day=day, wants=tuple(wants), bounds=bounds, left=tuple(left)
        )
        first, reason, others = choose_pythons(self._facts, self._recipe, self.running, draft, python)
        day = settled_day(day, first)
        return replace(draft, python=first, python_reason=reason, other_pythons=others, day=day)

    def bounds(self, *, deferred: bool) -> tuple[tuple[str, str], ...]:
        """With `deferred`, uses inside functions count too, though those may never be called."""
        usages = (u for script in self.running for u in script.usages if deferred or not u.deferred)
        removed = (removal(usage.name) for usage in usages if not usage.name.endswith(("items()", "mad()")))
        constraints = {(item.name, item.versions) for item in self._recipe.constraints if not item.marker}
        return tuple(sorted(constraints | {(item.distribution, f"<{item.below}") for item in removed}))

    def distribution(self, package: str) -> Want | None:
        """From the table of packages, or from the author's own word elsewhere in the artifact."""
        names = known.providers(package)
        if not names and package not in known.names("lookalikes"):
            names = [known.canonical(package)]
        elsewhere = [item for name in names for item in self._facts.imports.declarations(name)]
        elsewhere += [item for item in self._told if item.name in names]
        # A name that conda or an address serves may be a stranger's on PyPI.
        for said in elsewhere:
            if said.ecosystem == "pypi" and not said.url and said.name not in known.table("misnamed"):
                return Want(name=said.name, versions=said.versions, why=f"as in {said.at.path}")
        # A library's message may name the distribution itself.
        is_distribution = "-" in package and (
            names[0] in known.names("imports") or known.providers(package.replace("-", "_"))
        )
        name = names[0] if is_distribution else self._facts.imports.distribution(package)
        return Want(name=name) if name else None

    def _declared(self) -> Iterator[Want]:
        recipe, target = self._recipe, self._target
        folders = {recipe.project, *(item.local for item in recipe.requirements)}
        packaged = [
            item
            for manifest in self._facts.environment.manifests
            if manifest.installable and manifest.folder in folders
            for item in manifest.requirements
            if not item.optional
        ]
        seen = set()
        for item in (*recipe.requirements, *packaged, *filter(_can_be_had, map(_for_pip, recipe.later))):
            is_named = item.ecosystem in ("pypi", "conda") and item.name and not item.url
            if is_named and not is_tooling(item) and (item.at, item.name) not in seen:
                seen.add((item.at, item.name))
                yield Want(
                    name=item.name,
                    ecosystem="conda" if item.ecosystem == "conda" else "pypi",
                    versions=item.versions,
                    declared=item,
                    is_editable=item.at.path in target.own or bool(item.at.line) or not target.own,
                )

    def _add_imported(self, wants: list[Want], given: set[str]) -> Iterator[Request]:
        addressed = {item.name for item in self._recipe.requirements if item.url}
        for package, uses in self._third_party().items():
            names = {*known.providers(package), known.canonical(package)}
            used = [(script, item) for script, item in uses if script.path in self._running_paths]
            script, first = (used or uses)[0]
            past = tuple(
                at for s, item in used if not item.deferred for at in self._loaded.get(s.path) or [item.at]
            )
            held = [index for index, want in enumerate(wants) if want.distribution in names]
            for index in held:
                was = wants[index]
                wants[index] = replace(was, is_used=was.is_used or bool(used), used_at=was.used_at + past)
            if held or names & addressed:
                continue
            if want := self.distribution(package):
                why = ", ".join(filter(None, (f"{first.at.path} imports {package}", want.why)))
                wants.append(replace(want, why=why, is_used=bool(used), used_at=past))
            elif not given and self._is_open_question(script, first, package):
                if used and self._may_be_published(package):
                    self.unknown[package] = Unknown(_taken_from(package, uses), first.at, past)
                message = f"Which package provides {package}? Declare it, ship it, or name it with --add."
                yield request(package, first.at, message)

    def _is_open_question(self, script: Script, imported: Import, package: str) -> bool:
        facts = self._facts
        is_undeclared = facts.imports.origin_of(script, imported, package) == "undeclared"
        return is_undeclared and left_on_authors_disk(facts, script, imported, package) is None

    def _may_be_published(self, package: str) -> bool:
        listing = self._facts.listing
        stems = {
            path.rpartition("/")[2].partition(".")[0].lower() for path in (*listing.folders, *listing.files)
        }
        is_own = package.lower() in stems or known.canonical(package) in self._facts.published_as
        return not is_own and bool(re.fullmatch(r"[A-Za-z]\w*", package, re.ASCII))

    def _third_party(self) -> dict[str, list[tuple[Script, Import]]]:
        index, found = self._facts.imports, defaultdict(list)
        for script in self._facts.scripts:
            if script.path not in self._running_paths and not _is_central(script.path):
                continue
            for item in (*script.imports, *_imported_by_magics(script)):
                if (item.language or script.language) != "python" or item.guarded or item.level:
                    continue
                for package in index.packages(script, item):
                    is_waived = any(
                        w.covers("undeclared-import", package, script.path) for w in self._facts.waivers
                    )
                    is_foreign = index.origin_of(script, item, package) in ("declared", "undeclared")
                    if is_foreign and not is_waived and package != "google.colab":
                        found[package].append((script, item))
        return found


def _taken_from(package: str, uses: Sequence[tuple[Script, Import]]) -> tuple[str, ...]:
    names = set()
    for script, item in uses:
        names |= {item.module, *(f"{item.module}.{name}" for name in item.names if name != "*")}
        names |= {name for name in script.library_names if name.startswith(f"{package}.")}
        # Beside another star import, a name may come from either.
        if "*" in item.names and sum("*" in other.names for other in script.imports) == 1:
            names |= {item.module + name[1:] for name in script.library_names if name.startswith("*.")}
    return tuple(sorted(name for name in names - {package} if ".__" not in name))


def _can_be_had(item: Requirement) -> bool:
    """A notebook goes on after `pip install os` has failed; a dependency file with that line does not."""
    is_standard = "." in item.text and known.is_standard(item.text.partition(".")[0])
    is_absent = item.name in known.names("not-distributions") or known.listed_under("unavailable", item.name)
    return not (is_standard or is_absent)


def _pip_remarks(script: Script) -> Iterator[Command]:
    """Install lines in comments and Markdown cells. One with its own index may mean a private package."""
    prose = (item.text for item in script.notebook.prose) if script.notebook else ()
    for text in (*script.text.values(), *prose):
        for line in _PIP_REMARK.findall(text) if "pip" in text else ():
            if not re.search(r" (-i|-f|--[\w-]*(index|links))", line):
                yield Command(tuple(word.strip("'\"") for word in line.split()), Location(script.path))


def _imported_by_magics(script: Script) -> Iterator[Import]:
    for cell, text in script.text.items() if script.notebook else ():
        for magic, module in table("repair")["imported_by_magics"].items():
            if found := re.search(rf"(?m)^[ \t]*%{magic}\b", text):
                yield Import(module, Location(script.path, cell, text.count("\n", 0, found.start()) + 1))


def _is_central(path: str) -> bool:
    *folders, name = path.lower().split("/")
    is_test = re.match(r"test_|conftest\.py|.*_test\.py", name)
    return not is_test and words("repair", "side_folders").isdisjoint(folders)


def _for_pip(item: Requirement) -> Requirement:
    """Once a file declares it, a conda line in the README or a notebook installs it no more."""
    if item.ecosystem != "conda":
        return item
    name = known.pypi_name(item.name)
    return replace(item, ecosystem="pypi", name=name if known.is_distribution(name) else "", build=None)
