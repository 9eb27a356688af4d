"""setup.py, read without running it."""

import re
from collections.abc import Iterator

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.formats.pip_lines import include, is_file, logical_lines
from reprolens.ecosystems.specs import inside
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import IndexOption, Manifest, Problem
from reprolens.knowledge.package_tables import canonical
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles
lazy from reprolens.ecosystems.pypi.formats.setup_markers import marker_of
lazy from reprolens.languages.python.packaging import Argument, Opaque, SetupScript, Text, read_setup

FORMAT = "setup.py"


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.named("setup.py") if "{{" not in path]


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    if not re.search(r"setuptools|distutils|skbuild|cx_Freeze", draft.text):
        return None
    script = read_setup(draft.path, draft.text, marker_of)
    if script.arguments is None:
        return None
    arguments = script.arguments
    draft.complete = "**" not in arguments
    _add(draft, arguments.get("install_requires"), None)
    extras = arguments.get("extras_require")
    for key, listed in extras.items() if isinstance(extras, dict) else ():
        group, _, marker = key.partition(":")
        _add(draft, listed, group or None, marker or None)
    if isinstance(python := arguments.get("python_requires"), Text):
        draft.runtimes += runtime("python", python.text, draft.line(python.line))
    for link in _texts(arguments.get("dependency_links")):
        draft.index_options.append(IndexOption("dependency_links", link.text, draft.line(link.line)))
    _note_problems(draft, script)
    _note_absent_packages(draft, arguments)
    name = arguments.get("name")
    early = [draft.parse_pip(t.text, draft.line(t.line)) for t in _texts(arguments.get("setup_requires"))]
    return draft.finish(
        FORMAT,
        project_name=canonical(name.text) if isinstance(name, Text) else None,
        console_scripts=tuple(_commands(arguments)),
        installable=True,
        build_imports=tuple(script.imports),
        build_requires=tuple(filter(None, early)) or None,
    )


def _texts(value: Argument | None) -> list[Text]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Text)]


def _add(draft: Draft, value: Argument | None, group: str | None, marker: str | None = None) -> None:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, Text):
            for _, line in logical_lines(item.text):
                conditional = "conditional" if item.marker == "" else None
                draft.add_metadata(line, draft.line(item.line), group or conditional, item.marker or marker)
        elif isinstance(item, Opaque):
            named = [t for t in item.mentions if re.search(r"(?i)(req|dep).*\.(txt|in|pip)$", t.text[-200:])]
            present = [t for t in named if is_file(draft, inside(draft.folder, t.text) or "")]
            for text in present[:1]:
                include(draft, text.text, draft.line(text.line), group)
            draft.complete &= bool(present or group)


def _commands(arguments: dict[str, Argument]) -> Iterator[str]:
    points = arguments.get("entry_points")
    if isinstance(points, Text):
        section = points.text.partition("[console_scripts]")[2].partition("[")[0]
        yield from (line.partition("=")[0].strip() for _, line in logical_lines(section))
    elif isinstance(points, dict):
        entries = _texts(points.get("console_scripts")) + _texts(points.get("gui_scripts"))
        yield from (entry.text.partition("=")[0].strip() for entry in entries)
    yield from (script.text.rpartition("/")[2] for script in _texts(arguments.get("scripts")))


def _note_problems(draft: Draft, script: SetupScript) -> None:
    if script.python2_line:
        draft.cautions.append(Problem("setup-python2", draft.path, draft.line(script.python2_line)))
    for opened in script.reads:
        path = inside(draft.folder, opened.text)
        if path and not is_file(draft, path) and path not in draft.files.listing.links:
            draft.cautions.append(Problem("setup-reads-absent-file", opened.text, draft.line(opened.line)))
    python = (script.arguments or {}).get("python_requires")
    if isinstance(python, Text) and re.search(r"[<>]=?\s*[\d.]+\*|^\s*\d", python.text):
        fixed = re.sub(r"^\s*(?=\d)", ">=", re.sub(r"([<>]=?\s*[\d.]*\d)\.?\*", r"\1", python.text))
        at = draft.line(python.line)
        draft.cautions.append(Problem("invalid-python-requires", python.text, at, replacement=fixed))
    if any(imported.module == "versioneer" for imported in script.imports):
        path = inside(draft.folder, "versioneer.py") or ""
        if is_file(draft, path) and b"SafeConfigParser(" in draft.files.listing.read(path, 2**17, head=True):
            draft.cautions.append(Problem("old-versioneer", path, Location(path)))


def _note_absent_packages(draft: Draft, arguments: dict[str, Argument]) -> None:
    if arguments.keys() & {"package_dir", "cmdclass", "**"} or is_file(draft, f"{draft.path[:-2]}cfg"):
        return
    listing = draft.files.listing
    for package in _texts(arguments.get("packages")):
        path = inside(draft.folder, package.text.replace(".", "/")) if package.text.strip(".") else None
        linked = path and any(f"{path}/".startswith(f"{link}/") for link in listing.links)
        if path and package.marker is None and path not in listing.folders and not linked:
            draft.cautions.append(
                Problem("setup-lists-absent-package", package.text, draft.line(package.line))
            )
