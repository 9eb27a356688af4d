"""The commands that a document gives, told from the code, output and prose around them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from heapq import merge
from itertools import accumulate

from msgspec.structs import replace

from reprolens.facts.project import Block, Statement
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import parse_commands
from reprolens.languages.shell.programs import is_script_name
from reprolens.languages.snippets import snippet_commands
from reprolens.model.location import Location
from reprolens.project.lines import logical_lines
from reprolens.project.statements import split_statements, whole_statement
from reprolens.project.terms import Phrase

MAX_COMMAND = 4000
MAX_STATEMENT_LINES = 60
_QUOTED = re.compile(r"""["'“‘]((?:snake)?make(?: (?!sure|it |a |the )[\w./=-]+){0,3})["'”’]""")
_REMARK = re.compile(r" \([\w .,~-]*\)$")
_HELP_TEXT = re.compile(r"\s*usage: \S+ \[-h\b")
"""What argparse prints, pasted into a README."""
_SHELL_SYNTAX = re.compile(
    r"for \w+ in [^:]*(?:; ?do\b.*)?$|for \(\(|(?:if|while) \[|\(cd |[A-Z][A-Z_\d]*=\S"
)
_WINDOWS_PATH = re.compile(r"(?<!\S)(?:\.{1,2}\\\S+|\w[\w-]*+\\[\w\\-]+\.\w+(?!\S))")


@cache
def _prompt() -> re.Pattern[str]:
    return re.compile(
        r"(?:\([\w.-]{1,40}\) ?)?(?:\[[^\]\n]{1,80}\][$#]|prompt>|"
        r"[\w.-]{1,40}@[\w.:~/ -]{1,80}[$#%]|(?:PS )?[A-Z]:\\[^>\n]{0,80}>"
        r"|[\w~/]{0,20}\$>?|[\w~/.-]{1,80} \$|[Uu]sage:"
        r"|(?:julia|R)?>{1,3}|[%❯➜]) +|[$!>](?=[a-z.])|%(?=pip |conda |mamba )"
    )


@cache
def _in_prose() -> re.Pattern[str]:
    """A command typed into a sentence with no markup. It ends with the sentence or at a linking word."""
    return re.compile(
        r"""(?<![\w/.-])(?:pip3?\ install|conda\ (?:env\ )?(?:create|install)|docker\ (?:pull|build|run)
        |(?:python3?|Rscript|julia|bash|sh)(?=\ [\w./-]{1,200}\.(?:py|[Rr]|jl|sh)\b))
        (?:\ (?!(?:to|and|in|or|then|from|for|with|which|if|first|before|after|on|using|will|that|as|by|at|is
           |it|you|the|an?|command|script|when|where|inside|within|should|can|again|directly|[a-z]+ates|runs)(?![\w./=-]))
           [\w./=:@<>~+\[\]-]{0,200}[\w/\]>]|\ \.(?=\ |$)){1,30}""",
        re.VERBOSE | re.MULTILINE,
    )


def statements_in(block: Block, is_own: Callable[[str], bool]) -> Iterator[Statement]:
    """In reading order. `is_own` says whether a word names one of the project's programs."""
    if block.kind != "code":
        yield from merge(_in_spans(block, is_own), _in_text(block, is_own), key=lambda item: item.offset)
    elif block.language not in words("documents", "inert_languages"):
        yield from _in_code(block, is_own)


def _in_spans(block: Block, is_own: Callable[[str], bool]) -> Iterator[Statement]:
    offset = 0
    for span in block.spans:
        offset = max(offset, block.text.find(span.text.strip(), offset, offset + MAX_COMMAND))
        written = span.text.replace("\xa0", " ").strip()
        line = _without_prompt(written)
        may_be_command = " " in line or line.startswith("./") or "(" in line or line in ("make", "snakemake")
        if may_be_command and len(line) <= MAX_COMMAND:
            place = Statement(line, span.at, (), offset, prompted=line != written)
            yield from _parse(place, _starts_command(line, is_own))
        offset += len(written)


def _in_text(block: Block, is_own: Callable[[str], bool]) -> Iterator[Statement]:
    covered = {span.at.line for span in block.spans if " " in span.text or "(" in span.text}
    for line in _lines(block):
        if line.at.line in covered:
            continue
        text = line.text
        if _starts_command(text, is_own) and (line.prompted or _is_plainly_command(text)):
            yield from _parse(replace(line, text=_REMARK.sub("", text)), True)
        elif "make" in text or "install" in text or "create" in text or "docker " in text or "." in text[:-1]:
            yield from _parse(line, False)
            for quoted in _QUOTED.finditer(text) if "make" in text else ():
                yield from _parse(Statement(quoted[1], line.at, (), line.offset + quoted.start(1)), True)
            if any(word in text for word in ("pip", "conda ", "docker ", ".py", ".R", ".jl", ".sh")):
                for match in _in_prose().finditer(text):
                    yield from _parse(Statement(match[0], line.at, (), line.offset + match.start()), True)


def _lines(block: Block) -> list[Statement]:
    """Each line without its prompt, still unparsed."""
    first = block.at.line or 1
    starts = [0, *accumulate(len(line) + 1 for line in block.text.split("\n"))]
    lines = []
    for number, line in logical_lines(block.text, first):
        if len(line) <= MAX_COMMAND and (written := line.replace("\xa0", " ").strip()):
            if block.kind == "code" and written.count("`") == 2 and written[0] == written[-1] == "`":
                written = written[1:-1]  # Inline code that was indented too far.
            text, at = _without_prompt(written), Location(block.at.path, block.at.cell, number)
            lines.append(Statement(text, at, (), starts[number - first], prompted=text != written))
    return lines


def _without_prompt(line: str) -> str:
    prompt = (any(map(line.__contains__, "$#%>!❯➜")) or "sage:" in line[:6]) and _prompt().match(line)
    return line[prompt.end() :] if prompt else line


def _in_code(block: Block, is_own: Callable[[str], bool]) -> Iterator[Statement]:
    is_shell = block.language in words("documents", "shell_languages")
    is_session = block.text.lstrip().startswith("$ ")
    if _HELP_TEXT.match(block.text):
        return
    lines, index, comment = _lines(block), 0, ""
    while index < len(lines):
        line = lines[index]
        text, index = line.text, index + 1
        if text[:1] in ("", "#"):
            comment = text.lstrip("# ")
            continue
        if is_session and not line.prompted:
            continue
        is_declared = (is_shell or (is_session and line.prompted)) and text[0].isalpha() and "(" not in text
        is_command = is_declared or _starts_command(text, is_own) or bool(_SHELL_SYNTAX.match(text))
        if is_command:
            text, used = whole_statement(
                [line.text for line in lines[index - 1 : index + MAX_STATEMENT_LINES]]
            )
            index += used - 1
        yield from _parse(replace(line, text=text, comment=comment), is_command)
        comment = ""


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
    if re.fullmatch(r"(?:bin|build|target|src)/[\w/-]*\w", first):
        return _has_arguments(rest) if rest else not first.startswith("src")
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


def _parse(line: Statement, is_shell: bool) -> Iterator[Statement]:
    """A line of shell, or what an R or Julia session types to install packages."""
    if not is_shell:
        if commands := _in_session(line.text, line.at):
            yield replace(line, commands=commands)
        return
    written = _WINDOWS_PATH.sub(lambda path: path[0].replace("\\", "/"), line.text)
    parts, comment = split_statements(written)
    for text in parts:
        comments = f"{line.comment} {comment}".strip()
        yield replace(line, text=text, commands=parse_commands(text, line.at), comment=comments)


def _in_session(line: str, at: Location) -> tuple[Command, ...]:
    if "pkg> " in line or line.startswith("]"):
        verb, *names = line.rpartition("pkg> ")[2].lstrip("] ").replace(",", " ").split() or [""]
        return (Command((f"Pkg.{verb}", *names), at),) if verb in ("add", "instantiate") else ()
    if "(" not in line or not (
        "Pkg." in line or any(call in line for call in words("documents", "r_installers"))
    ):
        return ()
    commands = snippet_commands("julia" if "Pkg." in line else "r", [line], at)
    return tuple(Command(command.words, at) for command in commands)
