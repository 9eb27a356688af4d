"""One dependency file, with what the rest of the artifact says about how it is used."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.specs import versioned
from reprolens.ecosystems.stated_interpreters import recorded_versions, script_runtimes
from reprolens.ecosystems.versions import release
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Container, Install, Manifest, Requirement, Runtime
from reprolens.facts.finding import Finding
from reprolens.facts.project import Readme, Task
from reprolens.facts.shell import Command
from reprolens.model.blockers import Confidence

_USUAL_NAMES = frozenset(
    {"requirements.txt", "environment.yml", "environment.yaml", "setup.py", "setup.cfg", "pyproject.toml"}
    | {"pipfile", "pixi.toml", "description", "renv.lock", "project.toml", "poetry.lock", "uv.lock"}
)
_NOT_INSTALLED = ("version-file", "native", "ado")


class Instructions:
    """The commands and the words with which an artifact tells how to install it."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    @cached_property
    def commands(self) -> list[Command]:
        return self._outside_scripts + [
            command for script in self._facts.scripts for command in script.commands
        ]

    @cached_property
    def _outside_scripts(self) -> list[Command]:
        project = self._facts.project
        holders: tuple[Readme | Task | Container, ...]
        holders = (project.readme, *project.tasks, *self._facts.environment.containers)
        return [command for holder in holders for command in holder.commands]

    @cached_property
    def installs(self) -> list[Install]:
        by_scripts = [install for found in self._facts.imports.installs.values() for install in found]
        return read_installs(self._outside_scripts) + by_scripts

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word.partition("=")[0] for command in self.commands for word in command.words)

    @cached_property
    def names_an_index(self) -> bool:
        options = {"-f", "--find-links", "--extra-index-url", "--index-url"}
        with_option = (c for c in self.commands if any(word.partition("=")[0] in options for word in c.words))
        return any("://" in word for command in with_option for word in command.words)

    @cached_property
    def shipped(self) -> frozenset[str]:
        return frozenset(self._facts.listing.files).union(self._facts.listing.links)

    @cached_property
    def readme(self) -> str:
        return "\n".join(block.text for block in self._facts.project.readme.blocks)

    @cached_property
    def pythons(self) -> dict[str | None, list[Runtime]]:
        """Those that the project's files ask for, by folder; under None, those of recipes and scripts."""
        environment = self._facts.environment
        asked: list[tuple[str | None, tuple[Runtime, ...]]]
        asked = [(m.folder, m.runtimes) for m in environment.manifests if m.role == "project"]
        asked += [(None, recipe.runtimes) for recipe in environment.containers]
        pythons: dict[str | None, list[Runtime]] = {}
        for folder, runtimes in (*asked, (None, script_runtimes(self._facts))):
            pythons.setdefault(folder, []).extend(found for found in runtimes if found.language == "python")
        return pythons

    @cached_property
    def recorded(self) -> list[tuple[int, ...]]:
        """The Pythons that notebooks were last run with: the most frequent first."""
        return list(map(release, recorded_versions(self._facts)))

    @cached_property
    def tools(self) -> dict[str, set[str]]:
        """The installers that each file name is given to."""
        tools: dict[str, set[str]] = {}
        for install in self.installs:
            for path in install.files:
                tools.setdefault(path.rpartition("/")[2], set()).add(install.tool)
        return tools


class Subject:
    def __init__(self, facts: Facts, manifest: Manifest, told: Instructions, ceiling: Confidence) -> None:
        self.facts = facts
        self.manifest = manifest
        self.told = told
        self.ceiling = ceiling
        """The highest confidence that a finding in this file can have."""
        self.name = manifest.path.rpartition("/")[2]

    @property
    def tools(self) -> set[str]:
        return self.told.tools.get(self.name, set())

    @cached_property
    def is_for_conda(self) -> bool:
        """A plain list that the artifact gives to conda, and not to pip."""
        return self.manifest.format == "requirements" and (self.tools == {"conda"} or "conda" in self.name)

    @cached_property
    def for_pip(self) -> list[Requirement]:
        """What pip is asked for in every installation. A resolver's lock has been resolved already."""
        if self.is_for_conda or self.manifest.format.endswith("lock"):
            return []
        return [item for item in self.manifest.requirements if item.ecosystem == "pypi" and not item.optional]


def subjects(facts: Facts) -> Iterator[Subject]:
    """The main files first."""
    told = Instructions(facts)
    manifests = [
        manifest for manifest in facts.environment.manifests if manifest.format not in _NOT_INSTALLED
    ]
    own = [m for m in manifests if m.role == "project" and (m.requirements or m.problems or m.installable)]
    folders = [posixpath.join(facts.project.home, name).rstrip("/") for name in ("", "binder", ".binder")]
    usual = {m.path for m in own if m.folder in folders and m.path.rpartition("/")[2].lower() in _USUAL_NAMES}
    main = usual or {m.path for m in own if m.folder == own[0].folder and m.path.count("/") <= 2}
    for manifest in sorted(manifests, key=lambda manifest: manifest.path not in main):
        ceiling: Confidence = "high" if manifest.path in main else "medium"
        yield Subject(facts, manifest, told, ceiling if manifest.role == "project" else "low")


def install_lines(facts: Facts) -> Iterator[Subject]:
    """What each recipe, README or script asks for by name. Only a script goes on after a failure."""
    told = Instructions(facts)
    sure = {recipe.path for recipe in facts.environment.containers if recipe.role == "project"}
    documented = [item for i in facts.environment.documented if i.tool != "prose" for item in i.packages]
    # To load an undeclared R package, a reader installs it under that name.
    loaded = [
        versioned(n.package, "r", "", n.at)
        for n in facts.imports.needs
        if n.language == "r" and not n.declared
    ]
    sure |= {item.at.path for item in (*documented, *loaded)}
    asked = (*facts.imports.installed_by_code, *documented, *loaded)
    for path, packages in groupby(asked, key=lambda item: item.at.path):
        named = tuple(item for item in packages if item.local is None)
        manifest = Manifest(path=path, format="commands", requirements=named)
        yield Subject(facts, manifest, told, "medium" if path in sure else "low")


def about(
    item: Requirement,
    kind: str,
    confidence: Confidence,
    message: str,
    fix: str,
    *,
    replacement: str | None = None,
    shared: bool = False,
) -> Finding:
    """A finding on one requirement. With `shared`, all of its kind in one file have one cause."""
    return Finding(
        subject=item.name or item.text,
        at=item.at,
        confidence=confidence,
        message=message,
        fix=fix,
        kind=kind,
        replacement=replacement,
        excerpt=item.text,
        cause=f"{kind} {item.at.path}" + ("" if shared else f" {item.name or item.text}"),
    )
