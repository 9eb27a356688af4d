"""Says of each import whether it is standard, local, declared or undeclared."""

import re
import sys
from collections import defaultdict
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolens.artifact.local_modules import LocalModules
from reprolens.ecosystems.inline_metadata import inline_metadata
from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.specs import repository_name
from reprolens.facts.code import Import, Script
from reprolens.facts.environment import Environment, Install, Manifest, Requirement
from reprolens.knowledge import package_tables as known
from reprolens.model.location import Location
from reprolens.sources.listing import Listing

Origin = Literal["standard", "local", "declared", "undeclared"]
_AFFIXES = r"^(?:python3?|py)-?|-?(?:python3?|py3?)$|-(?:gpu|cpu|base|core|binary|bin|nightly|cuda\w+|cu\d+)$"


class Need(Struct, frozen=True):
    """A third-party package, at its first import."""

    language: str
    package: str
    declared: bool
    """By a dependency file, or by an install line in the code."""
    at: Location
    in_readme_only: bool = False


class Resolved(Struct, frozen=True, gc=False):
    """One package of an import that is not of the standard library."""

    imported: Import
    package: str
    origin: Origin


class ImportIndex:
    """A declaration anywhere counts for the whole artifact, except that the docs' count only for the docs."""

    def __init__(self, listing: Listing, scripts: tuple[Script, ...], environment: Environment) -> None:
        self._listing = listing
        self._scripts = scripts
        self._environment = environment
        self._origins: dict[tuple[str, str], Origin] = {}

    @cached_property
    def resolved(self) -> dict[str, list[Resolved]]:
        """Each script's imports, by its path."""
        found: dict[str, list[Resolved]] = {}
        # Most imports repeat one of another file, and only a few mean something else there.
        usual: dict[tuple[str, str, int], list[tuple[str, Origin]]] = {}
        for script in self._scripts:
            own = found[script.path] = []
            for imported in script.imports:
                key = (imported.language or script.language, imported.module, imported.level)
                if (origins := usual.get(key)) is None:
                    packages = self.packages(script, imported)
                    origins = [(name, self.origin_of(script, imported, name)) for name in packages]
                    if not self._varies(imported.module.partition(".")[0]):
                        usual[key] = origins
                for package, origin in origins:
                    if origin != "standard":
                        own.append(Resolved(imported, package, origin))
        return found

    def _varies(self, top: str) -> bool:
        """Whether its origin may depend on the importing file, or on the names taken."""
        return bool(self._docs_manifests) or top in known.names("namespaces") or self._local.ships(top)

    def origin(self, script: Script, imported: Import) -> Origin:
        if imported.level:
            return "local"
        origins = [self.origin_of(script, imported, package) for package in self.packages(script, imported)]
        return "undeclared" if "undeclared" in origins else origins[0]

    def packages(self, script: Script, imported: Import) -> list[str]:
        """The units imported, such as 'numpy'. `from google.cloud import storage, bigquery` has two."""
        language = imported.language or script.language
        top = imported.module.partition(".")[0]
        if language == "r":
            return [imported.module]
        if language != "python" or top not in known.names("namespaces"):
            return [top]
        full = [f"{imported.module}.{name}" for name in imported.names if name != "*"] or [imported.module]
        return list(dict.fromkeys(map(_below_namespace, full)))

    def origin_of(self, script: Script, imported: Import, package: str) -> Origin:
        """The origin of one of the import's `packages`."""
        if imported.level or not package:
            return "local"
        key = (imported.language or script.language, package)
        if key not in self._origins:
            self._origins[key] = self._classify(*key)
        origin = self._origins[key]
        if origin == "undeclared" and self._declared_for_docs(script.path, package):
            origin = "declared"
        if key[0] == "python" and origin in ("declared", "undeclared"):
            if self._local.shadows(package.partition(".")[0], script.path):
                return "local"
            # Adapters are often named after NumPy and the like, and do not stand in for them.
            is_adapter = self.is_common(package) or package in known.names("namespaces") or "." in package
            if origin == "undeclared" and not is_adapter and self._local.may_mean(imported, script.path):
                return "local"
        return origin

    def distribution(self, package: str) -> str | None:
        """The PyPI distribution known to provide it; None where that would be a guess."""
        return next(iter(known.providers(package)), None)

    def declarations(self, distribution: str) -> tuple[Requirement, ...]:
        """Every requirement on it, from dependency files and install lines. conda's names are translated."""
        return tuple(self._declared.get(("python", known.canonical(distribution)), ()))

    def arrives_with(self, package: str, language: str = "python") -> str | None:
        """The declared package that is known to bring this undeclared one along."""
        brought = self._brought.get(language, {})
        candidates = known.providers(package) if language == "python" else [package.lower()]
        return next((brought[name] for name in candidates if name in brought), None)

    def is_common(self, package: str) -> bool:
        """Is it part of the common scientific Python stack?"""
        return not known.common_stack().isdisjoint(known.providers(package))

    @cached_property
    def needs(self) -> list[Need]:
        """Each third-party package once. Imports whose failure the code handles are left out."""
        found: dict[tuple[str, str], Need] = {}
        for script in self._scripts:
            for item in self.resolved[script.path]:
                if item.origin != "local" and not item.imported.guarded:
                    key = (item.imported.language or script.language, item.package)
                    if key not in found:
                        found[key] = self._need(*key, item)
        return list(found.values())

    def _need(self, language: str, package: str, item: Resolved) -> Need:
        is_declared = item.origin == "declared"
        in_readme_only = (
            is_declared
            and bool(self._environment.documented_packages)
            and self._without_readme._classify(language, package) == "undeclared"
        )
        return Need(language, package, is_declared and not in_readme_only, item.imported.at, in_readme_only)

    @cached_property
    def _without_readme(self) -> ImportIndex:
        return ImportIndex(self._listing, self._scripts, replace(self._environment, documented=()))

    @cached_property
    def installs(self) -> dict[str, list[Install]]:
        """What each script or notebook installs, by its path."""
        found = {}
        for script in self._scripts:
            installs = read_installs(script.commands)
            if script.language == "python" and "# /// script" in (text := script.text.get(None, ""))[:4096]:
                installs += inline_metadata(script.path, text)
            if installs:
                found[script.path] = installs
        return found

    @cached_property
    def installed_by_code(self) -> tuple[Requirement, ...]:
        """What notebooks, scripts and container recipes install by name."""
        return (
            *(
                package
                for found in self.installs.values()
                for install in found
                for package in install.packages
            ),
            *(package for recipe in self._environment.containers for package in recipe.packages),
        )

    def _classify(self, language: str, package: str) -> Origin:
        if language == "python":
            return self._classify_python(package)
        if language not in ("r", "julia", "stata") or package in known.names("standard", language):
            return "standard"
        if package.lower() in self._own_names or (language == "julia" and package in self._julia_files):
            return "local"
        return "declared" if (language, package.lower()) in self._declared else "undeclared"

    def _classify_python(self, package: str) -> Origin:
        providers = known.providers(package)
        if not providers and known.is_standard(package):
            # Projects reuse the names of modules that Python has dropped, such as `parser` and `commands`.
            return (
                "local"
                if package not in sys.stdlib_module_names and self._local.ships(package)
                else "standard"
            )
        spellings = {*providers, known.canonical(package)}
        if spellings & self._own_names or (not providers and self._local.ships(package.partition(".")[0])):
            return "local"
        if package in known.names("lookalikes"):
            return (
                "declared" if any(("python", name) in self._declared for name in providers) else "undeclared"
            )
        if any(("python", name) in self._declared for name in spellings):
            return "declared"
        if package in known.names("namespaces"):
            below = (package + "-").replace(".", "-")
            return "declared" if any(name.startswith(below) for _, name in self._declared) else "undeclared"
        return "declared" if _squeezed(package) in self._likely_imports else "undeclared"

    def _declared_for_docs(self, path: str, package: str) -> bool:
        return any(
            item.name.lower() in (known.providers(package) or [known.canonical(package)])
            for manifest in self._docs_manifests
            if path.startswith(manifest.folder or "doc")
            for item in manifest.requirements
        )

    @cached_property
    def _docs_manifests(self) -> list[Manifest]:
        return [manifest for manifest in self._environment.manifests if manifest.role == "docs"]

    @cached_property
    def _declared(self) -> dict[tuple[str, str], list[Requirement]]:
        listed = [m.requirements for m in self._environment.manifests if m.role != "docs"]
        declared = defaultdict(list)
        for item in (
            item
            for items in (*listed, self.installed_by_code, self._environment.documented_packages)
            for item in items
        ):
            declared[_key(item)].append(item)
        return dict(declared)

    @cached_property
    def _likely_imports(self) -> set[str]:
        """Guesses at what declared distributions are imported as, for those that the tables do not cover."""
        guesses = set()
        for language, name in self._declared:
            if language == "python" and name not in known.table("brings-python"):
                guesses |= {name, re.sub(_AFFIXES, "", name), f"py{name}", name.replace("scikit-", "sk")}
                if name not in known.names("imports") and name.replace("-", "_") not in known.names(
                    "same-name"
                ):
                    guesses |= {part for part in name.split("-") if not known.providers(part)}
        return set(map(_squeezed, guesses))

    @cached_property
    def _brought(self) -> dict[str, dict[str, str]]:
        return {
            language: known.brought_by((name for kind, name in self._declared if kind == language), language)
            for language in ("python", "r")
        }

    @cached_property
    def _own_names(self) -> set[str]:
        return {m.project_name.lower() for m in self._environment.manifests if m.project_name}

    @cached_property
    def _julia_files(self) -> set[str]:
        return {path.rpartition("/")[2][:-3] for path in self._listing.files if path.endswith(".jl")}

    @cached_property
    def _local(self) -> LocalModules:
        return LocalModules(self._listing)


def _below_namespace(module: str) -> str:
    """'google.cloud.bigquery' for 'google.cloud.bigquery.table'."""
    package, *parts = module.split(".")
    for part in parts:
        if package not in known.names("namespaces"):
            break
        package += f".{part}"
    return package


def _key(item: Requirement) -> tuple[str, str]:
    """(language, name), whichever installer brings it."""
    if item.ecosystem == "conda":
        prefix, _, rest = item.name.partition("-")
        return ("r", rest) if prefix in ("r", "bioconductor") else ("python", known.pypi_name(item.name))
    if item.ecosystem == "pypi":
        return "python", item.name or known.canonical(repository_name(item.url or ""))
    return item.ecosystem, item.name.lower()


def _squeezed(name: str) -> str:
    return known.canonical(name).replace("-", "")
