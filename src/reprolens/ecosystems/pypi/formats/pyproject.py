"""pyproject.toml: standard metadata, dependency groups, and the tables of Poetry, uv, PDM, Flit and pixi."""

from typing import Any

from reprolens.ecosystems.conda.pixi import read_pixi_tables
from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.formats.pip_lines import include, read_line
from reprolens.ecosystems.pypi.formats.tables import add_table, with_source
from reprolens.ecosystems.versions import from_semver, runtime
from reprolens.facts.environment import IndexOption, Manifest, Requirement
from reprolens.knowledge.package_tables import canonical
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, load_toml

FORMAT = "pyproject"


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.named("pyproject.toml") if "{{" not in path]


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    document = load_toml(draft.text)
    tools = as_dict(document, "tool")
    project, poetry = as_dict(document, "project"), as_dict(tools, "poetry")
    flit = as_dict(tools, "flit", "metadata")
    if python := project.get("requires-python") or flit.get("requires-python"):
        draft.runtimes += runtime("python", str(python), draft.locate("requires-python"))
    _add_list(draft, project.get("dependencies") or flit.get("requires"))
    for groups in (
        as_dict(project, "optional-dependencies"),
        as_dict(flit, "requires-extra"),
        as_dict(document, "dependency-groups"),
        as_dict(tools, "pdm", "dev-dependencies"),
        {"dev": as_dict(tools, "uv").get("dev-dependencies")},
    ):
        for group, listed in groups.items():
            _add_list(draft, listed, group)
    _read_dynamic(draft, project, tools)
    _read_poetry(draft, poetry)
    _read_uv(draft, as_dict(tools, "uv"))
    channels = read_pixi_tables(draft, as_dict(tools, "pixi"))
    build = as_dict(document, "build-system")
    name = project.get("name") or poetry.get("name") or flit.get("module")
    packaged = poetry.get("package-mode", True) and as_dict(tools, "uv").get("package", True)
    return draft.finish(
        FORMAT,
        project_name=canonical(name) if isinstance(name, str) else None,
        console_scripts=(
            *as_dict(project, "scripts"),
            *as_dict(project, "gui-scripts"),
            *as_dict(poetry, "scripts"),
        ),
        installable=bool(name and packaged),
        build_requires=_parse_list(draft, build["requires"]) if "requires" in build else None,
        build_backend=next(iter(as_strings(build.get("build-backend"))), None),
        channels=channels,
    )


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
    add_table(draft, dependencies)
    add_table(draft, as_dict(poetry, "dev-dependencies"), "dev")
    for group, entry in as_dict(poetry, "group").items():
        add_table(draft, as_dict(entry, "dependencies"), None if group == "main" else group)
    _add_indexes(draft, poetry.get("source"))


def _read_uv(draft: Draft, uv: dict[str, Any]) -> None:
    sources = {canonical(name): as_list(source) for name, source in as_dict(uv, "sources").items()}
    for position, item in enumerate(draft.requirements):
        if source := sources.get(item.name):
            draft.requirements[position] = with_source(item, as_dict(source[0]), draft.folder)
    draft.constraints += _parse_list(draft, uv.get("constraint-dependencies"))
    _add_indexes(draft, uv.get("index"))


def _add_indexes(draft: Draft, indexes: object) -> None:
    for index in as_list(indexes):
        for url in as_strings(as_dict(index).get("url")):
            draft.index_options.append(IndexOption("--extra-index-url", url, draft.locate(url)))
