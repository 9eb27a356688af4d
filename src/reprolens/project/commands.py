"""The commands that a document gives, told from the code, output and prose around them."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from reprolens.facts.project import Block
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import parse_commands
from reprolens.languages.shell.programs import is_script_name
from reprolens.languages.walk import snippet_commands
from reprolens.model.location import Location
from reprolens.project.lines import logical_lines
from reprolens.project.terms import Phrase

MAX_COMMAND = 4000


@cache
def _prompt() -> re.Pattern[str]:
    return re.compile(
        r"(?:\([\w.-]{1,40}\) ?)?(?:\[[^\]\n]{1,80}\][$#]|prompt>|"
        r"[\w.-]{1,40}@[\w.:~/ -]{1,80}[$#%]|(?:PS )?[A-Z]:\\[^>\n]{0,80}>"
        r"|[\w~/]{0,20}\$>?|(?:julia|R)?>{1,3}|[%❯➜]) +|[$!>](?=[a-z.])|%(?=pip |conda |mamba )"
    )


@cache
def _in_prose() -> re.Pattern[str]:
    """A command typed into a sentence with no markup. It ends with the sentence or at a linking word."""
    return re.compile(
        r"""(?<![\w/.-])(?:pip3?\ install|conda\ (?:env\ )?(?:create|install)|docker\ (?:pull|build|run)
        |(?:python3?|Rscript|julia|bash|sh)(?=\ [\w./-]{1,200}\.(?:py|[Rr]|jl|sh)\b))
        (?:\ (?!(?:to|and|in|or|then|from|for|with|which|if|first|before|after|on)\b)
           [\w./=:@<>~+\[\]-]{0,200}[\w/\]>]|\ \.(?=\ |$)){1,30}""",
        re.VERBOSE | re.MULTILINE,
    )


def commands_in(block: Block, is_own: Callable[[str], bool]) -> Iterator[Command]:
    """`is_own` says whether a word names one of the project's programs."""
    if block.kind == "code":
        if block.language not in words("documents", "inert_languages"):
            yield from _in_code(block, is_own)
        return
    for span in block.spans:
        line = _without_prompt(span.text.replace("\xa0", " ").strip())
        may_be_command = " " in line or line.startswith("./") or "(" in line or line in ("make", "snakemake")
        if may_be_command and len(line) <= MAX_COMMAND:
            yield from _parse(line, span.at, _starts_command(line, is_own))
    covered = {span.at.line for span in block.spans}
    for line, at in _lines(block):
        if at.line in covered:
            continue
        typed = _without_prompt(line)
        if _starts_command(typed, is_own) and (typed != line or _is_plainly_command(typed)):
            yield from _parse(typed, at, True)
        elif "install" in line or "create" in line or "docker " in line or "." in line[:-1]:
            yield from _parse(line, at, False)
            if any(word in line for word in ("pip", "conda ", "docker ", ".py", ".R", ".jl", ".sh")):
                for match in _in_prose().finditer(line):
                    yield from parse_commands(match[0], at)


def _lines(block: Block) -> Iterator[tuple[str, Location]]:
    for number, line in logical_lines(block.text, block.at.line or 1):
        if len(line) <= MAX_COMMAND:
            yield line.replace("\xa0", " ").strip(), Location(block.at.path, block.at.cell, number)


def _without_prompt(line: str) -> str:
    prompt = any(map(line.__contains__, "$#%>!❯➜")) and _prompt().match(line)
    return line[prompt.end() :] if prompt else line


def _in_code(block: Block, is_own: Callable[[str], bool]) -> Iterator[Command]:
    is_shell = block.language in words("documents", "shell_languages")
    is_session = block.text.lstrip().startswith("$ ")
    for line, at in _lines(block):
        typed = _without_prompt(line)
        if not typed or typed[0] == "#" or (is_session and typed == line):
            continue
        is_declared = (is_shell or line.startswith("$ ")) and (typed[0].isalpha() and "(" not in typed)
        yield from _parse(typed, at, is_declared or _starts_command(typed, is_own))


def _starts_command(line: str, is_own: Callable[[str], bool]) -> bool:
    assigned = "=" in line and re.match(r"(?:[A-Z][A-Z_\d]*=\S* +)+", line)
    first, _, rest = line[assigned.end() if assigned else 0 :].partition(" ")
    if rest.lstrip().startswith(("=", "<-", ":", "- ", "-- ", "#", "(")) or first.endswith((":", "/")):
        return first.startswith("./") and rest.lstrip().startswith("#")
    name = first.replace("\\", "/").rpartition("/")[2]
    if name.lower().removesuffix(".exe").rstrip("0123456789.") in words("documents", "programs"):
        return name.islower() or name in ("R", "Rscript") or rest.partition(" ")[0].endswith(".py")
    if first.startswith(("./", "../")):
        return "." not in name or is_script_name(name)
    if first == ".":
        return bool(rest)
    return bool(rest) and (is_own(name) or is_script_name(name)) and _has_arguments(rest)


def _has_arguments(rest: str) -> bool:
    """As a command has, and a file's description in a listing has not."""
    parts = rest.split()
    return any(
        part[0] in ("-<[" if index < 2 else "-") and part[1:].strip("-") for index, part in enumerate(parts)
    ) or (len(parts) <= 4 and (any(_is_path(part) for part in parts) or parts[0] == "run"))


def _is_path(word: str) -> bool:
    return "/" in word or ("." in word[:-1] and not word[-1].isdigit())


def _is_plainly_command(line: str) -> bool:
    """For a line of prose that starts as a command does."""
    first, *rest = line.split()
    if not rest or line.endswith((",", ":")) or (line.endswith(".") and not line.endswith(" .")):
        return first.startswith("./") and not rest
    if Phrase(" ".join(rest[:2])).has("prose_words"):
        return False
    is_ambiguous = first.lower() in words("documents", "ambiguous_programs")
    return (
        not is_ambiguous
        or rest[0] in words("documents", "subcommands")
        or is_script_name(rest[0])
        or (rest[0][0] == "-" and len(rest[0]) > 1)
    )


def _parse(line: str, at: Location, is_shell: bool) -> tuple[Command, ...]:
    """A shell command, or what an R or Julia session types to install packages."""
    if is_shell:
        return parse_commands(line.replace("\\", "/") if ".\\" in line else line, at)
    if "pkg> " in line or line.startswith("]"):
        verb, *names = line.rpartition("pkg> ")[2].lstrip("] ").replace(",", " ").split() or [""]
        return (Command((f"Pkg.{verb}", *names), at),) if verb in ("add", "instantiate") else ()
    if "(" not in line or not (
        "Pkg." in line or any(call in line for call in words("documents", "r_installers"))
    ):
        return ()
    commands = snippet_commands("julia" if "Pkg." in line else "r", [line], at)
    return tuple(Command(command.words, at) for command in commands)
