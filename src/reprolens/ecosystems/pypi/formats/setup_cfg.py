"""setuptools' setup.cfg."""

import re
lazy import configparser

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.formats.pip_lines import include, logical_lines
from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Manifest
from reprolens.knowledge.package_tables import canonical
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import MalformedError

FORMAT = "setup.cfg"


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.named("setup.cfg") if "{{" not in path]


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    if "[options" not in draft.text and "\nname" not in draft.text:
        return None
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        # Its patterns take quadratic time on a long run of spaces.
        parser.read_string(re.sub(r"(?<=\S)[^\S\n]{2,}", " ", draft.text))
    except configparser.Error as error:
        line = getattr(error, "lineno", None) or next(iter(getattr(error, "errors", ())), (None,))[0]
        raise MalformedError("INI", line) from error

    def section(name: str) -> dict[str, str]:
        return {key.replace("-", "_"): value for key, value in parser.items(name)} if name in parser else {}

    options = section("options")
    if python := options.get("python_requires"):
        draft.runtimes += runtime("python", python.strip("'\""), draft.locate("python_requires"))
    draft.locate("install_requires")
    _add(draft, options.get("install_requires", ""), None)
    for group, listed in section("options.extras_require").items():
        _add(draft, listed, group)
    name = section("metadata").get("name")
    scripts = section("options.entry_points").get("console_scripts", "")
    return draft.finish(
        FORMAT,
        project_name=canonical(name) if name else None,
        installable=bool(name),
        console_scripts=tuple(line.partition("=")[0].strip() for _, line in logical_lines(scripts)),
    )


def _add(draft: Draft, listed: str, group: str | None) -> None:
    if listed.startswith("file:"):
        for target in listed.removeprefix("file:").split(","):
            include(draft, target.strip(), draft.locate(target.strip()), group)
        return
    if "\n" not in listed and not pip_requirement(listed, draft.line(None)):
        listed = listed.replace(";", "\n")
    for _, line in logical_lines(listed):
        if "%(" in line:
            draft.complete &= group is not None
        else:
            draft.add_metadata(line, draft.locate(line), group)
