"""Dockerfiles and Containerfiles."""

import re
from collections.abc import Iterator
lazy import shlex

from reprolens.ecosystems.containers.images import recipe
from reprolens.facts.environment import Container
from reprolens.facts.shell import Command
from reprolens.languages.shell import parse_commands
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import MalformedError, as_strings, load_json

_MAX_VALUE_LENGTH = 2000
_OTHER_FILES = (".md", ".rst", ".py", ".html", ".png", ".yml", ".yaml", ".dockerignore", ".sh", ".js")


def find(files: ProjectFiles) -> list[str]:
    named = files.named_with("dockerfile", "containerfile")
    return [path for path in named if not path.lower().endswith(_OTHER_FILES)] + files.with_suffix(".docker")


def read(files: ProjectFiles, path: str) -> Container | None:
    variables: dict[str, str] = {}
    stages: dict[str, tuple[str, Location]] = {}
    base = None
    commands: list[Command] = []
    for number, keyword, rest in _instructions(files.text(path)):
        at = Location(path, None, number)
        rest = re.sub(r"\A(?:--\S+[\s\\]+)+", "", rest)
        if keyword in ("ARG", "ENV"):
            pairs = re.findall(r"(?<!\S)(\w+)=(\"[^\"]*\"|\S*)", rest) or re.findall(r"\A(\w+) +(.+)", rest)
            variables |= {name: _expand(value.strip("\"'"), variables) for name, value in pairs}
        elif keyword == "FROM" and (words := _expand(rest, variables).replace("\\\n", " ").split()):
            base = stages.get(words[0].lower(), (words[0].strip("\"'"), at))
            stages |= {name.lower(): base for name in words[2:3]}
        elif keyword == "RUN":
            used = {name: variables[name] for name in re.findall(r"\$\{?(\w+)", rest) if name in variables}
            commands += parse_commands(_shell_text(rest), at, used)
    return recipe("dockerfile", *base, commands) if base else None


def _instructions(text: str) -> Iterator[tuple[int, str, str]]:
    """(line, keyword, the rest). The rest keeps its line breaks, so that commands keep their lines."""
    if re.match(r"(?i)(?:#.*\n){0,2}# ?escape ?= ?`", text):  # As for Windows, whose paths hold backslashes.
        text = text.replace("`\n", "\\\n")
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        keyword, *parts = line.strip().split(None, 1) or ["#"]
        if keyword.startswith("#") or not parts:
            continue
        while parts[-1].endswith("\\") and (following := next(lines, None)):
            part = following[1].strip()
            parts.append("\\" if not part or part.startswith("#") else part)
        if here := re.search(r"<<-?[\"']?(\w+)[\"']?", parts[-1]):
            body = []
            for _, part in lines:
                if part.strip() == here[1]:
                    break
                body.append(part)
            is_script = re.fullmatch(r"(?:--\S+ +)*<<\S+(?: +(?:ba)?sh)?", parts[-1])
            parts = ["", *body] if is_script else [*parts, *body, here[1]]
        yield number, keyword.upper(), "\n ".join(parts)


def _expand(text: str, variables: dict[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        return (variables.get(match[1] or match[3]) or match[2] or match[0])[:_MAX_VALUE_LENGTH]

    return re.sub(r"\$\{(\w+)(?::?-([^}]*))?\}|\$(\w+)", value, text[:_MAX_VALUE_LENGTH])


def _shell_text(rest: str) -> str:
    """RUN also takes a JSON list of words."""
    if not rest.startswith('["'):
        return rest

    try:
        words = as_strings(load_json(rest.replace("\\\n", "")))
    except MalformedError:
        return rest
    return words[2] if len(words) > 2 and words[1] == "-c" else shlex.join(words)
