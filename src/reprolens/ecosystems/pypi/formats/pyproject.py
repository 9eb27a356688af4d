"""pyproject.toml: standard metadata, dependency groups, and the tables of Poetry, uv, PDM, Flit and pixi."""

import posixpath
from contextlib import suppress
from datetime import date
from itertools import chain
from typing import Any

from msgspec.structs import replace

from reprolens.ecosystems.conda.pixi import read_pixi_tables
from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.formats.pip_lines import include, is_file, read_line
from reprolens.ecosystems.pypi.formats.tables import add_table, with_source
from reprolens.ecosystems.pypi.specs import holds
from reprolens.ecosystems.versions import from_semver, runtime
from reprolens.facts.environment import IndexOption, Manifest, Requirement
from reprolens.knowledge.package_tables import canonical
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, load_toml

FORMAT = "pyproject"
_MANAGERS = ("poetry", "pixi", "uv", "pdm")


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.named("pyproject.toml", "uv.toml") if "{{" not in path]


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    document = load_toml(draft.text)
    if name_of(path).lower() == "uv.toml":
        return draft.finish("uv.toml", **_read_uv(draft, document))
    tools = as_dict(document, "tool")
    project, poetry, uv = as_dict(document, "project"), as_dict(tools, "poetry"), as_dict(tools, "uv")
    flit = as_dict(tools, "flit", "metadata")
    manager = _manager(draft, document)
    if python := project.get("requires-python") or flit.get("requires-python"):
        draft.runtimes += runtime("python", str(python), draft.locate("requires-python"))
    _add_list(draft, project.get("dependencies") or flit.get("requires"))
    for extra, listed in (
        as_dict(project, "optional-dependencies") | as_dict(flit, "requires-extra")
    ).items():
        _add_list(draft, listed, extra)
    _read_groups(draft, document, manager)
    _read_dynamic(draft, project, tools)
    _read_poetry(draft, poetry)
    settings = _read_uv(draft, uv)
    channels = read_pixi_tables(draft, as_dict(tools, "pixi"))
    build = as_dict(document, "build-system")
    name = project.get("name") or poetry.get("name") or flit.get("module")
    name = canonical(name) if isinstance(name, str) else None
    scripts = (*as_dict(project, "scripts"), *as_dict(project, "gui-scripts"), *as_dict(poetry, "scripts"))
    return draft.finish(
        FORMAT,
        project_name=name,
        console_scripts=scripts,
        installable=bool(name and _is_package(draft, document, manager, name)),
        build_requires=_parse_list(draft, build["requires"]) if "requires" in build else None,
        build_backend=next(iter(as_strings(build.get("build-backend"))), None),
        channels=channels,
        manager=manager,
        **settings,
    )


def _beside(draft: Draft, *names: str) -> bool:
    paths = (posixpath.join(draft.folder, name) for name in names)
    return any(is_file(draft, path) or path in draft.files.listing.folders for path in paths)


def _manager(draft: Draft, document: dict[str, Any]) -> str | None:
    """By its lock, else by its table. A project that cannot be built says by that alone that it is uv's."""
    locked = (tool for tool in _MANAGERS if _beside(draft, f"{tool}.lock"))
    configured = (tool for tool in _MANAGERS if tool in as_dict(document, "tool"))
    is_for_setuptools = "setuptools" in as_dict(document, "tool") or _beside(draft, "setup.py", "setup.cfg")
    is_buildable = "build-system" in document or is_for_setuptools
    is_buildable = is_buildable or _beside(draft, "src") or "scripts" in as_dict(document, "project")
    return next(chain(locked, configured), None if is_buildable or "project" not in document else "uv")


def _is_package(draft: Draft, document: dict[str, Any], manager: str | None, name: str) -> bool:
    """Whether its own tool installs the project itself, besides what it depends on."""
    settings = as_dict(document, "tool", manager or "")
    if manager == "uv":
        return bool(settings.get("package", "build-system" in document))
    if manager == "poetry":
        # Before 2.0, Poetry went on where it found no package of the project's name.
        module = name.replace("-", "_")
        is_there = _beside(draft, *(f"{top}{module}{end}" for top in ("", "src/") for end in ("", ".py")))
        return bool(settings.get("package-mode", True) and (is_there or "packages" in settings))
    return manager != "pixi" and settings.get("distribution") is not False


def _read_groups(draft: Draft, document: dict[str, Any], manager: str | None) -> None:
    tools = as_dict(document, "tool")
    groups = as_dict(tools, "pdm", "dev-dependencies") | as_dict(document, "dependency-groups")
    groups = {canonical(name): as_list(listed) for name, listed in groups.items()}
    groups["dev"] = [*groups.get("dev", ()), *as_list(as_dict(tools, "uv").get("dev-dependencies"))]
    chosen = as_dict(tools, "uv").get("default-groups", ["dev"]) if manager == "uv" else "all" * bool(manager)
    if chosen == "all" and manager != "pixi":
        chosen = [name for name in groups if not as_dict(tools, "poetry", "group", name).get("optional")]
    pending, default = list(map(canonical, as_strings(chosen))), set()
    while pending:
        if (name := pending.pop()) not in default:
            default.add(name)
            included = (as_dict(entry).get("include-group") for entry in groups.get(name, ()))
            pending += map(canonical, as_strings(list(included)))
    for name, listed in groups.items():
        start = len(draft.requirements)
        _add_list(draft, listed, name)
        if name in default:
            draft.requirements[start:] = [replace(i, by_default=True) for i in draft.requirements[start:]]


def _add_list(draft: Draft, listed: object, group: str | None = None) -> None:
    for text in as_strings(listed):
        read_line(draft, text, draft.locate(f'"{text}"', f"'{text}'", text[:12]), group)


def _parse_list(draft: Draft, listed: object) -> tuple[Requirement, ...]:
    parsed = (draft.parse_pip(text, draft.locate(text)) for text in as_strings(listed))
    return tuple(filter(None, parsed))


def _read_dynamic(draft: Draft, project: dict[str, Any], tools: dict[str, Any]) -> None:
    dynamic = as_dict(tools, "setuptools", "dynamic")
    hatch = as_dict(tools, "hatch", "metadata", "hooks", "requirements_txt")
    named = as_strings(as_dict(dynamic, "dependencies").get("file") or hatch.get("files"))
    for target in named:
        include(draft, target, draft.locate(target))
    for group, entry in as_dict(dynamic, "optional-dependencies").items():
        for target in as_strings(as_dict(entry).get("file")):
            include(draft, target, draft.locate(target), group)
    if "dependencies" in as_strings(project.get("dynamic")) and not (named or "poetry" in tools):
        draft.complete = False


def _read_poetry(draft: Draft, poetry: dict[str, Any]) -> None:
    dependencies = dict(as_dict(poetry, "dependencies"))
    draft.locate("[tool.poetry.dependencies]")
    if python := dependencies.pop("python", None):
        draft.runtimes += runtime("python", from_semver(str(python), ""), draft.locate_key("python"))
    start = len(draft.requirements)
    add_table(draft, dependencies)
    # An optional dependency belongs to its extra. Poetry installs one that no extra names.
    extras = {
        canonical(name): extra
        for extra, listed in as_dict(poetry, "extras").items()
        for name in as_strings(listed)
    }
    draft.requirements[start:] = [
        replace(item, group=extras.get(item.name, item.group), by_default=item.name not in extras)
        if item.optional
        else item
        for item in draft.requirements[start:]
    ]
    add_table(draft, as_dict(poetry, "dev-dependencies"), "dev", by_default=True)
    for group, entry in as_dict(poetry, "group").items():
        listed, by_default = as_dict(entry, "dependencies"), not as_dict(entry).get("optional")
        add_table(draft, listed, None if group == "main" else group, by_default=by_default)
    _add_indexes(draft, poetry.get("source"))


def _read_uv(draft: Draft, uv: dict[str, Any]) -> dict[str, Any]:
    """Apply uv's settings, and give those that are fields of the manifest."""
    sources = {canonical(name): as_list(source) for name, source in as_dict(uv, "sources").items()}
    for position, item in enumerate(draft.requirements):
        choices = map(as_dict, sources.get(item.name, ()))
        if source := next((c for c in choices if holds(c.get("marker"), "3.12") and "extra" not in c), None):
            draft.requirements[position] = with_source(item, source, draft.folder)
    draft.constraints += _parse_list(draft, uv.get("constraint-dependencies"))
    _add_indexes(draft, uv.get("index"))
    as_of = None
    with suppress(ValueError):
        as_of = date.fromisoformat(str(uv.get("exclude-newer"))[:10])
    extras = as_dict(uv, "extra-build-dependencies")
    return {
        "overrides": _parse_list(draft, uv.get("override-dependencies")),
        "build_extras": {canonical(name): _parse_list(draft, listed) for name, listed in extras.items()},
        "as_of": as_of,
    }


def _add_indexes(draft: Draft, indexes: object) -> None:
    for index in map(as_dict, as_list(indexes)):
        is_explicit = index.get("explicit") or index.get("priority") == "explicit"
        is_last = index.get("secondary") or index.get("priority") in ("supplemental", "secondary")
        name = "--explicit-index" if is_explicit else "--extra-index-url" if is_last else "--index"
        for url in as_strings(index.get("url")):
            draft.index_options.append(IndexOption(name, url, draft.locate(url), str(index.get("name", ""))))
