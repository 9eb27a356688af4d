"""What the READMEs declare: their install lines, and the versions that they state."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.specs import inside, versioned
from reprolens.ecosystems.versions import runtime, series
from reprolens.facts.code import Script
from reprolens.facts.environment import STATED, Environment, Install, Requirement, Runtime, RuntimeName
from reprolens.facts.project import Block, Project
from reprolens.knowledge.package_tables import canonical, providers, pypi_name
from reprolens.model.location import Location

_BETWEEN = r"\W{0,3}(?:(?i:version|ver|v|environment|interpreter|release)s?\W{0,3})?(?:of )?(?:[>=≥]=? ?)?"
_END = r"(?![\d.]*\.t(?:ar|gz)|\d)"
_INTERPRETERS: dict[RuntimeName, str] = {
    "python": rf"(?<![A-Za-z])(?i:c?python)(?:3 )?{_BETWEEN}([23]\.\d{{1,2}}(?:\.\d+)?){_END}",
    "r": rf"(?<![\w.-])R{_BETWEEN}([34]\.\d(?:\.\d+)?)(?!\d)",
    "julia": rf"(?i:julia){_BETWEEN}([01]\.\d{{1,2}}(?:\.\d+)?)(?!\d)",
    "rust": rf"(?<![A-Za-z])(?i:rustc?){_BETWEEN}(1\.\d{{2,3}}(?:\.\d+)?)(?!\d)",
    "stata": rf"(?i:stata(?:[ /-]?(?:se|mp|ic|be|now))?){_BETWEEN}([12]\d(?:\.\d)?)(?!\d)",
    "matlab": rf"(?i:matlab){_BETWEEN}R?((?:19|20)\d\d)[ab]",
}
_PACKAGE = (
    r"(?<![\w./-])([A-Za-z][\w.-]{0,40}?)[ :(,|=<>~≥-]{1,5}(?i:version:? |v\.? ?)?"
    r"(\d+\.\d+(?:\.\d+)?)(?![\d%])"
)
_ALSO_PYTHON_3 = r"(?i)python ?3|2\.7\S{0,3} ?(?:and|or|to|[,/&-]) ?3"
_OR_LATER = r"\+|\W{0,2}(?:or|and) (?:later|newer|higher|above|greater|up)"


def with_documents(environment: Environment, project: Project, scripts: Sequence[Script]) -> Environment:
    installs = [
        _from_root(install, line.folder)
        for line in project.plan.installs
        if not line.alternative
        for install in read_installs([line.command])
    ]
    pinned = {pypi_name(item.name) for install in installs for item in install.packages if item.versions}
    imported = _imported(scripts)
    for readme in (project.readme, *project.subfolder_readmes):
        blocks = readme.blocks
        runtimes = tuple(found for block in blocks for found in _stated_runtimes(block))
        if any(re.search(_ALSO_PYTHON_3, block.text) for block in blocks):
            old = [found for found in runtimes if found.specifier.startswith("==2.7")]
            runtimes = (
                *(r for r in runtimes if r not in old),
                *(replace(r, specifier=">=2.7") for r in old[:1]),
            )
        # Elsewhere, a code block is likely to show what a program printed.
        telling = [
            block
            for section in readme.sections
            for block in section.blocks
            if block.kind != "code" or section.topics & {"install", "requirements"}
        ]
        stated = (item for block in reversed(telling) for item in _stated_packages(block, imported))
        packages = tuple({item.name: item for item in stated if item.name not in pinned}.values())
        if runtimes or packages:
            installs.append(Install(tool="prose", at=blocks[0].at, packages=packages, runtimes=runtimes))
    return replace(environment, documented=tuple(installs))


def _from_root(install: Install, folder: str) -> Install:
    return replace(
        install,
        files=tuple(inside(folder, path) or path for path in install.files),
        folders=tuple(replace(item, local=inside(folder, item.url or "")) for item in install.folders),
    )


def _is_open_ended(found: re.Match[str]) -> bool:
    return bool(">" in found[0] or "≥" in found[0] or re.match(_OR_LATER, found.string[found.end() :][:30]))


def _stated_runtimes(block: Block) -> Iterator[Runtime]:
    """In prose, commands or badges."""
    badges = (link.target.replace("%20", " ") for link in block.links if "/badge/" in link.target)
    text = " ".join([block.text, *badges])
    lower = text.lower()
    for language, pattern in _INTERPRETERS.items():
        if ("R" in text if language == "r" else language in lower) and (found := re.search(pattern, text)):
            yield from runtime(language, ">=" * _is_open_ended(found) + found[1], block.at)


def _imported(scripts: Sequence[Script]) -> dict[str, Requirement]:
    """The packages that the code loads, under each name that a README may call them by."""
    found = {}
    loaded = {
        (item.language or s.language, item.module) for s in scripts for item in s.imports if not item.level
    }
    for language, module in sorted(loaded):
        if language == "r":
            found[canonical(module)] = versioned(module, "r", "", Location(""))
        elif language == "python" and (names := providers(top := module.partition(".")[0])):
            found |= {name: versioned(name, "pypi", "", Location("")) for name in names}
            found[canonical(top)] = versioned(names[0], "pypi", "", Location(""))
    return found


def _stated_packages(block: Block, imported: dict[str, Requirement]) -> Iterator[Requirement]:
    """Such as 'PyTorch 1.4' or 'numpy (>= 1.17)', for packages that the code loads."""
    for found in re.finditer(_PACKAGE, block.text) if imported else ():
        if (item := imported.get(pypi_name(found[1].lower()))) and "<" not in found[0]:
            is_open = _is_open_ended(found) or item.ecosystem == "r"
            stated = versioned(
                item.name, item.ecosystem, f">={found[2]}" if is_open else series(found[2]), block.at
            )
            yield replace(stated, group=STATED)
