"""Stata, from its statements into the shared form. A command stays text until its macros are expanded."""

import re
from collections.abc import Container, Sequence
from functools import cache

from reprolens.facts.code import Fault
from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.form import ANY_TROUBLE, Node
from reprolens.languages.stata.catalogue import ANY, StataParsed, is_official
from reprolens.languages.stata.commands import (
    first_word,
    split_command,
    subcommands,
    tokens,
    without_modifiers,
    words_in,
)
from reprolens.languages.stata.macros import Condition, Definition, LoopItems
from reprolens.languages.stata.roles import CommandLine, NewProgram, random_function
from reprolens.languages.stata.syntax import Statement, parse, template_of
from reprolens.model.location import Location

MAX_ARGUMENTS = 9
_WHO_RUNS_IT = re.compile(r"c\((?:username|hostname)\)")
_OPERATOR = re.compile(r"[-+*/^&|=<>!~]")
_TELLING_OPTION = re.compile(r"\b(?:saving|local|vce)\s*\(")
_HIDDEN_FAILURES = ("do", "run", "include", "use", "merge", "append", "import.delimited", "import.excel")
"""Capturing these hides a failed step. Capturing `log close`, `mkdir` or `drop` is only an idiom."""


def lower(text: str, start: Location, roles: Container[str]) -> StataParsed:
    parsed = parse(text)
    lowering = _Lowering(roles)
    body = lowering.block(parsed.statements, 1)

    def at(line: int) -> Location:
        return Location(start.path, start.cell, (start.line or 1) + line)

    # Stata reads a do-file one command at a time, so it meets an error only if it gets that far.
    if parsed.error and not start.path.lower().endswith(".ado"):
        line, cause = parsed.error
        is_reached = not any(type(node) is form.Jump and node.line <= line for node in body.statements)
        faults = [Fault("syntax", cause, at(line))] if is_reached else []
    else:
        faults = []
    facts = {
        "comment_lines": parsed.comment_lines,
        "silent_handlers": tuple(map(at, lowering.silent_handlers)),
        "runs_at_top_level": lowering.does_work and not start.path.lower().endswith(".ado"),
    }
    return StataParsed(
        body,
        lowering.strings,
        faults,
        facts,
        programs=frozenset(lowering.programs),
        global_macros=frozenset(lowering.global_macros),
        installs=frozenset(lowering.installs),
    )


@cache
def _parameters() -> list[form.Parameter]:
    return [form.Parameter(str(number)) for number in range(MAX_ARGUMENTS + 1)]


class _Lowering:
    def __init__(self, roles: Container[str]) -> None:
        self._roles = roles
        self._heads = {name.partition(".")[0] for name in subcommands()}
        self._in_program = self._is_for_one_user = False
        self.strings: list[tuple[str, int, str]] = []
        self.silent_handlers: list[int] = []
        self.programs: set[str] = set()
        self.global_macros: set[str] = set()
        self.installs: set[str] = set()
        self.does_work = False

    def block(self, statements: Sequence[Statement], line: int) -> form.Block:
        nodes: list[Node] = []
        for index, statement in enumerate(statements):
            text, modifiers = without_modifiers(statement.text)
            name, rest = first_word(text)
            if name == "else" and nodes and type(nodes[-1]) is form.If:
                last = nodes[-1]
                while type(last.otherwise) is form.If:
                    last = last.otherwise
                last.otherwise = self._branch(rest, statement)
                continue
            node = self._statement(name, rest, text, statement)
            if node and "capture" in modifiers:
                is_tested = any(
                    "_rc" in each.text or "c(rc)" in each.text for each in statements[index + 1 : index + 4]
                )
                hides = statement.body is not None or any(
                    c.name in _HIDDEN_FAILURES for c in split_command(text)
                )
                if hides and not is_tested and "noisily" not in modifiers and name != "program":
                    self.silent_handlers.append(statement.line)
                node = form.Try(node.line, node, [form.Handler(ANY_TROUBLE, form.Block(node.line))])
            nodes += [node] if node else []
        return form.Block(line, nodes)

    def _branch(self, text: str, statement: Statement) -> Node:
        """What follows `else`, or the test of an `if` without braces."""
        block = self.block([Statement(text, statement.line, statement.body)], statement.line + 1)
        return block.statements[0] if len(block.statements) == 1 else block

    def _statement(self, name: str, rest: str, text: str, statement: Statement) -> Node | None:
        line = statement.line + 1
        if name == "if":
            return self._if(rest, statement)
        if statement.body is not None:
            return self._compound(name, rest, statement.body, line)
        if name in ("local", "global"):
            variable = re.split(r"[\s=:\"]", rest, maxsplit=1)[0]
            self._note_strings(rest[len(variable) :], line, variable)
            if name == "global" and not self._is_for_one_user:
                self.global_macros.add(variable if variable.isidentifier() else ANY)
            return Definition(line, template_of(rest), name == "global")
        if name in ("exit", "error"):
            status = rest.partition(",")[0].strip()
            return (
                form.Jump(line, "return" if status in ("", "0") else "raise") if "_rc" not in status else None
            )
        if name == "continue":
            return form.Jump(line, "break" if "break" in rest else "continue")
        return self._command(name, text, line)

    def _command(self, name: str, text: str, line: int) -> Node | None:
        """Most commands work on the data in memory, and tell nothing."""
        if not self._in_program and name not in (
            "set",
            "version",
            "clear",
            "program",
            "macro",
            "adopath",
            "sysdir",
        ):
            self.does_work = True
        is_plain = is_official(name) and name not in self._roles and name not in self._heads
        if is_plain and ":" not in text and not _TELLING_OPTION.search(text) and not random_function(text):
            return None
        for command in split_command(text):
            if command.name.endswith(".install"):
                self.installs.add(command.words[0] if command.words else ANY)
            if command.name in self._roles or command.using:
                self._note_strings(command.rest, line)
        return CommandLine(line, template_of(text))

    def _note_strings(self, text: str, line: int, receiver: str = "") -> None:
        flat = "".join(part if isinstance(part, str) else UNKNOWN for part in template_of(text))
        for word in words_in(flat.lstrip(" =").partition(",")[0] if '"' not in flat else flat.lstrip(" =")):
            inner = word.split('"')[1] if '"' in word else word
            self.strings.append((inner, line, receiver))

    def _if(self, text: str, statement: Statement) -> Node:
        test, command = (text, "") if statement.body is not None else _split_test(text)
        outer = self._is_for_one_user
        self._is_for_one_user |= "==" in test and _WHO_RUNS_IT.search(test) is not None
        then = self._branch(command, statement)
        self._is_for_one_user = outer
        line = statement.line + 1
        return form.If(line, Condition(line, template_of(test)), form.Block(line, [then]))

    def _compound(self, name: str, rest: str, body: Sequence[Statement], line: int) -> Node | None:
        if name in ("mata", "python"):
            return None
        if name == "program":
            given = [word for word in words_in(rest.partition(",")[0]) if first_word(word)[0] != "define"]
            title = given[0] if given else ""
            self.programs.add(title if title.isidentifier() else ANY)
            outer, self._in_program = self._in_program, True
            function = form.Function(line, _parameters(), self.block(body, line), title)
            self._in_program = outer
            return NewProgram(line, function)
        block = self.block(body, line)
        if name in ("foreach", "forvalues"):
            variable = re.split(r"[\s=]", rest, maxsplit=1)[0]
            items = LoopItems(line, template_of(rest[len(variable) :]))
            self._note_strings(rest[len(variable) :], line)
            return form.For(line, form.Name(line, variable), items, block)
        return form.While(line, Condition(line, template_of(rest)), block) if name == "while" else block


def _split_test(text: str) -> tuple[str, str]:
    """In `if a == 1 display b`, the test ends where two words meet without an operator between them."""
    previous = "="
    for word, end in tokens(text):
        if not _OPERATOR.match(previous[-1]) and not _OPERATOR.match(word):
            return text[: end - len(word)], text[end - len(word) :]
        previous = word
    return text, ""
