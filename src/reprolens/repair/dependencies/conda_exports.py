"""Cuts a conda file that cannot be solved down to what the code imports, at the author's versions."""

import re
from functools import partial

from reprolens.ecosystems.building.versions import series_of
from reprolens.ecosystems.conda.editing import add_packages
from reprolens.ecosystems.specs import is_tooling
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Manifest, Requirement
from reprolens.knowledge.package_tables import canonical, is_distribution, providers, pypi_name
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.repair.dependencies.edits import edited
from reprolens.repair.dependencies.requirement_lines import left_out, rewritten
from reprolens.repair.draft import Draft, Edit, Revision, claim

_MOST_WRITTEN_BY_HAND = 40


def is_export(manifest: Manifest) -> bool:
    """It lists a whole machine's environment, which is too much to settle one conflict at a time."""
    packages = [item for item in manifest.requirements if item.ecosystem == "conda"]
    return len(packages) > _MOST_WRITTEN_BY_HAND or sum(bool(item.build) for item in packages) * 2 > len(
        packages
    )


def cut_down(draft: Draft, revision: Revision, facts: Facts, manifest: Manifest, why: str) -> Revision:
    """Channels drop old builds and PyPI does not, so what both have moves to the pip section."""
    imported = [need for need in facts.imports.needs if need.language != "julia"]
    wanted = {name for need in imported for name in providers(need.package) or [canonical(need.package)]}
    unknown = {canonical(need.package).replace("-", "") for need in imported if not providers(need.package)}

    def is_needed(item: Requirement) -> bool:
        name = re.sub(r"^(?:r|bioconductor)-", "", pypi_name(item.name))
        is_called = name in facts.project.plan.programs
        return (
            bool(item.url)
            or is_called
            or name in wanted
            or any(part in name.replace("-", "") for part in unknown if part[3:])
        )

    edits: list[Edit] = []
    moved: dict[str, str] = {}
    for_pip = {item.name for item in manifest.requirements if item.ecosystem == "pypi"}
    for item in manifest.requirements:
        line, name = draft.line(revision, item.at), pypi_name(item.name)
        version = (
            re.sub(r"^==|\.\*$", "", item.versions) if re.fullmatch(r"==[\d.]+\*?", item.versions) else ""
        )
        if item.at.path != manifest.path or (item.ecosystem == "pypi" and is_needed(item)):
            continue
        if is_tooling(item):
            is_too_old = item.name == "python" and re.match(r"3\.[0-5]\b", version)
            version = "3.6" if is_too_old else version  # uv serves no earlier Python 3.
            bare = item.name if item.name == "pip" or not version else f"{item.name}={series_of(version)}"
            text = rewritten(line, item.text, bare) if version or item.build else None
        elif not is_needed(item):
            text = left_out(line, item.at, item.text, "not imported")
        elif is_distribution(name) and name not in words("repair", "with_libraries_on_conda"):
            text = left_out(line, item.at, item.text, "from PyPI")
            if text and name not in for_pip:
                moved.setdefault(name, name + (item.versions if version else ""))
        else:
            text = rewritten(line, item.text, f"{item.name}={version}" if version else item.name)
        edits += [Edit(item.at, text)] if text else []
    revision = draft.revised(revision, edits)
    revision = edited(
        draft, revision, manifest.path, partial(add_packages, conda=(), pip=list(moved.values()))
    )
    message = f"Keep in {manifest.path} what the code imports, at the same versions: {why}."
    made = claim("correct-requirement", manifest.path, Location(manifest.path), message)
    # What earlier repairs said of single lines no longer holds.
    claims = [item for item in revision.claims if item.repair.path != manifest.path]
    return Revision(revision.files, (*claims, made), revision.left)
