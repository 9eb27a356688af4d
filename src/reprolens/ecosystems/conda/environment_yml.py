"""conda's environment.yml, under any name."""

import re

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.specs import inside
from reprolens.errors import UnreadableError
from reprolens.facts.environment import Manifest, Problem
from reprolens.readers.paths import folder_of, name_of
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import MalformedError, as_dict, as_list, as_strings, line_of, load_yaml
lazy from reprolens.ecosystems.pypi.formats.pip_lines import read_line

FORMAT = "conda"


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.with_suffix(".yml", ".yaml") if _is_named(path) or _looks_so(files, path)]


def _is_named(path: str) -> bool:
    return name_of(path).lower() in ("environment.yml", "environment.yaml")


def _looks_so(files: ProjectFiles, path: str) -> bool:
    try:
        head = files.head(path, 2**16 if "env" in path.lower() else 2**11)
    except UnreadableError:
        return False
    return b"dependencies:" in head and bool(re.search(rb"(?:^|[\r\n])[^\s\w#]{0,3}dependencies:", head))


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    try:
        document = as_dict(load_yaml(draft.text))
    except MalformedError:
        if _is_named(path) or ("channels:" in draft.text and "{{" not in draft.text):
            raise
        return None
    dependencies = document.get("dependencies")
    if not isinstance(dependencies, list):
        return None
    for entry in dependencies:
        if isinstance(entry, str) and entry:
            draft.add_conda(entry, draft.line(line_of(entry)))
        for line in as_list(as_dict(entry).get("pip")):
            if isinstance(line, str) and line:
                read_line(draft, str(line), draft.line(line_of(line)))
    hinted = "channels" in document or re.search(r"env|conda|requirements", path.lower())
    if not draft.requirements or not (hinted or any(i.name in ("python", "pip") for i in draft.requirements)):
        return draft.finish(FORMAT) if _is_named(path) else None
    for key in as_strings([key for key in document if key == "pip"]):
        draft.cautions.append(Problem("misplaced-pip-section", "pip", draft.line(line_of(key))))
    channels = tuple(map(str, as_strings(document.get("channels"))))
    return draft.finish(
        FORMAT, channels=channels, manager="snakemake" if _is_for_a_rule(files, path) else None
    )


def _is_for_a_rule(files: ProjectFiles, path: str) -> bool:
    """A Snakemake rule names it after `conda:`, so it holds what that rule needs and no more."""
    for workflow in files.named("snakefile") + files.with_suffix(".smk"):
        text = files.attempt(workflow, files.text) or ""
        for named in re.findall(r"""\bconda:\s*[\w.(]*f?["']([^"'\n]+)""", text):
            if inside(folder_of(workflow), named) == path or path.endswith("/" + named.lstrip("./")):
                return True
    return False
