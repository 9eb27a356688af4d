"""Writes what uv is told: the user's settings, and the artifact's as we have parsed them."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct
lazy import tomlkit

from reprolens.ecosystems.building.requirement_lines import name_in, without_hashes
from reprolens.ecosystems.pypi.building.index_settings import index_settings
from reprolens.facts.environment import IndexOption
from reprolens.knowledge.vocabulary import table
from reprolens.sandbox.job import Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.text import decode


class Settings(Struct, frozen=True, kw_only=True):
    """What the artifact's own tool would apply to every installation. Each line is ours, written anew."""

    constraints: Sequence[str] = ()
    overrides: Sequence[str] = ()
    indexes: Sequence[IndexOption] = ()
    """The artifact's own."""
    never_built: Sequence[str] = ()
    undated: Sequence[str] = ()
    """Packages that may be newer than the day."""
    sources: Mapping[str, str] = {}
    """For a package, the label of the index that it must come from."""


def write_request(
    folder: Path, shown_at: str, settings: Settings, without: Sequence[str], as_of: date | None
) -> tuple[dict[str, str], tuple[Mount, ...], list[str]]:
    """Write uv's files, and give its variables, the user's files that those name, and its options."""
    variables, files, options = index_settings(with_netrc=not settings.indexes)
    (folder / "uv.toml").write_text(_configuration(variables.get("UV_CONFIG_FILE")))
    variables["UV_CONFIG_FILE"] = f"{shown_at}/uv.toml"
    words = [*options, *([f"--exclude-newer={as_of}"] if as_of else [])]
    for name, lines in {
        "constraints": settings.constraints,
        "overrides": settings.overrides,
        "excludes": without,
    }.items():
        if lines:
            (folder / f"{name}.txt").write_text("\n".join(lines))
            words.append(f"--{name}={shown_at}/{name}.txt")
    words += [f"--only-binary={name}" for name in settings.never_built]
    words += [f"--exclude-newer-package={name}={date.today()}" for name in settings.undated]
    for index in settings.indexes:
        if index.name != "--explicit-index":
            words.append(f"{'--find-links' if index.name == '--find-links' else '--index'}={index.value}")
        if index.name.endswith("-url"):
            variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip takes the best version of all indexes.
    return variables, files, words


def write_sources(folder: Path, settings: Settings, requirements: Sequence[str]) -> bool:
    """Only a project's file can tie a package to an index. No password matches our labels."""
    labels = {
        index.label: f"artifact-{number}" for number, index in enumerate(settings.indexes) if index.label
    }
    sources = {name: {"index": labels[label]} for name, label in settings.sources.items() if label in labels}
    tied = [line for line in without_hashes(requirements) if name_in(line) in sources]
    indexes = [
        {"name": labels[i.label], "url": i.value, "explicit": True} for i in settings.indexes if i.label
    ]
    project = {"name": "reprolens-request", "version": "0", "dependencies": tied}
    if tied:
        document = {"project": project, "tool": {"uv": {"sources": sources, "index": indexes}}}
        (folder / "pyproject.toml").write_text(tomlkit.dumps(document))
    return bool(tied)


def _configuration(users: str | None) -> str:
    """The user's uv.toml, and what uv cannot read from some old wheels."""
    tables = [
        f"[[dependency-metadata]]\nname = {entry['name']!r}\nversion = {version!r}\n"
        f"requires-dist = {entry['requires']!r}"
        for entry in table("package-metadata")["releases"]
        for version in entry["versions"]
    ]
    return "\n".join([decode(read_left_file(Path(users).resolve())) if users else "", *tables])
