"""Configuration files: the secrets in them, and those whose parameters the code reads."""

import re
from collections.abc import Iterator

from reprolens.facts.code import Mention, Script, Secret
from reprolens.facts.project import Configuration, Readme, Workflow
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.project.data_files import quoted_in
from reprolens.project.layout import Layout, is_in
from reprolens.project.terms import name_phrase
from reprolens.readers.literals import config_secrets, file_kind
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of
from reprolens.readers.project_files import as_text

MAX_UNUSUAL = 20
MAX_PARAMETERS = 200_000
"""Characters. A longer file holds data."""


def read_configuration(
    layout: Layout, scripts: tuple[Script, ...], workflows: tuple[Workflow, ...], readme: Readme
) -> tuple[Configuration, tuple[Secret, ...]]:
    files = layout.files
    checked, holding, secrets = [], [], list[Secret]()
    for path in _candidates(layout):
        text = files.attempt(path, lambda path: as_text(files.data(path)))
        if text and text.strip():
            checked.append(path)
            secrets += config_secrets(path, text)
            if _holds_parameters(path, text):
                holding.append(path)
    read = _read_by_code(layout, [s for s in scripts if not is_in(s.path, "tests", "docs")], set(holding))
    read = read or _read_by_engines(layout, workflows, readme, set(holding))
    return Configuration(tuple(checked), tuple(read)), tuple(secrets)


def _candidates(layout: Layout) -> list[str]:
    files = layout.files
    paths = files.with_suffix(*(f".{suffix}" for suffix in words("literals", "config_suffixes")), ".env")
    paths += files.named(*words("layout", "config_names"))
    paths += [
        path for path in layout.top if name_of(path).startswith((".env.", "config.")) and _is_no_code(path)
    ]
    paths += files.named(*(f"{stem}.txt" for stem in words("layout", "parameter_names")))
    paths += [path for path in files.with_suffix(".json") if _is_json_configuration(path)]
    return sorted({path for path in paths if not _is_lock(path)})


def _is_lock(path: str) -> bool:
    return "lock" in path and "lock" in name_phrase(name_of(path)).tokens


def _is_no_code(path: str) -> bool:
    return suffix_of(path) not in words("layout", "not_data_suffixes")


def _is_json_configuration(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    in_folder = name_of(folder).lower() in words("layout", "parameter_names")
    return in_folder or (not is_in(path, "data", "results") and file_kind(name) == "config")


def _holds_parameters(path: str, text: str) -> bool:
    name = name_phrase(stem_of(path))
    is_of_tool = name_of(path)[0] in "._" or (name.has("tool_configs", "layout") and len(name.tokens) < 3)
    if (
        len(text) > MAX_PARAMETERS
        or is_of_tool
        or is_in(path, "tooling", "tests", "docs")
        or name_of(path) in words("layout", "config_names")
    ):
        return False
    is_general = suffix_of(path) in ("yaml", "yml", "toml", "ini", "json", "gin")
    if not is_general and (path.count("/") > 2 or "log" in name.tokens):
        return False
    return re.search(r"""^[^#;\n]{0,200}?[\w"'][ \t]{0,40}[:=]""", text[:10_000], re.MULTILINE) is not None


def _read_by_code(layout: Layout, scripts: list[Script], holding: set[str]) -> list[Mention]:
    found: dict[str, Mention] = {}
    modules = {stem_of(script.path): script.path for script in scripts if _is_parameter_script(script)}
    for script in scripts if holding or modules else ():
        written = {name_of(item.path) for item in script.accesses if item.action == "write"}
        for given in _named_by(script):
            path = layout.find(given.text, folder_of(script.path))
            if path and (path in holding or path in modules.values()) and name_of(path) not in written:
                found.setdefault(path, Mention(path, given.at))
        for item in script.imports if modules else ():
            for name in {item.module.rpartition(".")[2], *item.names} & modules.keys():
                found.setdefault(modules[name], Mention(modules[name], item.at))
    for path in sorted(holding)[:MAX_UNUSUAL] if not found else ():
        if name_of(path).startswith("config.") and file_kind(path) is None:  # Such as config.local.
            found.update((path, Mention(path, at)) for script in scripts if (at := quoted_in(script, path)))
    # The name of the file often comes from the command line, or from a framework's convention.
    named = sorted(
        path for path in holding if any(map(_is_named_for_parameters, (*path.split("/"), suffix_of(path))))
    )
    for script in scripts if named and not found else ():
        for item in script.imports:
            reader = item.module.partition(".")[0]
            is_chosen = script.options or reader in ("hydra", "config", "dynaconf")
            if is_chosen and reader in words("layout", "config_readers"):
                return [Mention(named[0], item.at)]
    return list(found.values())


def _named_by(script: Script) -> Iterator[Mention]:
    yield from script.file_names
    yield from (Mention(item.path, item.at) for item in script.accesses if item.action in ("read", "run"))


def _is_named_for_parameters(name: str) -> bool:
    return name_phrase(name.partition(".")[0]).has("parameter_names", "layout")


def _is_parameter_script(script: Script) -> bool:
    """config.py and its like, where they only set values."""
    is_named = stem_of(script.path).lower() in words("layout", "parameter_names")
    is_plain = not script.public_definitions and not script.options and not script.notebook
    return is_named and is_plain and script.lines > script.comment_lines


def _read_by_engines(
    layout: Layout, workflows: tuple[Workflow, ...], readme: Readme, holding: set[str]
) -> list[Mention]:
    given = [Mention(word, run.at) for run in readme.runs if run.command for word in run.command.words[1:]]
    for workflow in workflows:
        text = layout.text(workflow.at.path) if workflow.engine in ("snakemake", "nextflow", "dvc") else ""
        if named := re.search(r"""^[ \t]*configfile:[^"']{0,40}["']([^"'\n]+)""", text, re.MULTILINE):
            given.append(
                Mention(named[1], Location(workflow.at.path, None, text.count("\n", 0, named.start()) + 1))
            )
        elif "params" in text and workflow.engine != "snakemake":
            given.append(
                Mention("params.yaml" if workflow.engine == "dvc" else "nextflow.config", workflow.at)
            )
    found = ((layout.find(item.text.rpartition("=")[2]), item.at) for item in given if suffix_of(item.text))
    return [Mention(path, at) for path, at in found if path and path in holding]
