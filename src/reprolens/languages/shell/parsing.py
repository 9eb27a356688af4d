"""Shell text into commands, in the order of running."""

from __future__ import annotations

import re
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.flow.state import Flow
from reprolens.knowledge.vocabulary import words as vocabulary
from reprolens.languages.grammars import parse
from reprolens.languages.shell.arguments import after_options, programs
from reprolens.languages.shell.expansion import Expander
from reprolens.languages.shell.programs import takes_code
from reprolens.model.location import Location

if TYPE_CHECKING:
    from tree_sitter import Node

MAX_ROUNDS = 12
"""A loop over more values than this is read once, with its variable unknown."""
MAX_REPEATED_BYTES = 1000
_KEYWORDS = frozenset({"if", "then", "else", "elif", "fi", "for", "while", "do", "done", "case", "esac"})
_DECLARATIONS = frozenset({"function", "export", "declare", "local", "readonly", "unset"})
_NEED_THE_PARSER = _KEYWORDS | _DECLARATIONS | {"until", "select"}
_FILE_TESTS = frozenset({"-e", "-f", "-d", "-s", "-r", "-x"})


class Walk:
    def __init__(self, variables: Mapping[str, str] | None = None) -> None:
        self.commands: list[Command] = []
        self.assignments: list[tuple[str, str, Location]] = []
        self.comments: set[tuple[int | None, int]] = set()
        """Their cells and lines."""
        self.flow = Flow(UNKNOWN)
        self.flow.variables.update({"HOME": "~", **(variables or {})})
        walk = weakref.proxy(self)  # A cycle would keep every command until the collector runs.
        self._expander = Expander(self.flow, lambda node: walk._substitute(node))
        self._start = Location("")
        self._repeating = False
        self._in_function = False
        self.runs_at_top_level = False
        self.takes_arguments: Location | None = None

    def read_snippet(self, text: str, at: Location) -> None:
        if "<" in text:
            # Documents write <name> for what the reader fills in, which is no redirection.
            text = re.sub(r"(?<!<)<[A-Za-z](?:[\w ./|-]{0,60}\w)?>", UNKNOWN, text)
        with suppress(RecursionError, UnreadableError):
            self.read(text, at, forgiving=True)

    def read(self, text: str, at: Location, *, forgiving: bool = False) -> None:
        """With `forgiving`, text that does not parse is read line by line, so one bad line hides no other."""
        outer = self._start, self._expander.written
        self._start = at
        row, rest = self._read_plain_lines(text)
        if rest:
            self._start, source = self._at_row(row), parse("bash", rest + "\n")
            self._expander.written = source.text
            if forgiving and source.root.has_error and "\n" in rest.rstrip():
                self._read_apart(rest)
            else:
                self._visit(source.root)
        self._start, self._expander.written = outer

    def _read_apart(self, text: str) -> None:
        row = 0
        for line in re.split(r"(?<!\\)\n", text.rstrip()):
            self.read(line, self._at_row(row))
            row += line.count("\n") + 1

    def _read_plain_lines(self, text: str) -> tuple[int, str]:
        """Read the first lines that need no parser, which are often all. Give back the rest, with its row."""
        lines = text.split("\n")
        for row, line in enumerate(lines):
            first = line.split(None, 1)[:1]
            if not first:
                continue
            if first[0][0] == "#":
                self._note_comment(row)
            elif first[0] in _NEED_THE_PARSER or (words := self._expander.plain_words(line)) is None:
                return row, "\n".join(lines[row:])
            else:
                self._emit(words, self._at_row(row))
        return 0, ""

    def _note_comment(self, row: int) -> None:
        self.comments.add((self._start.cell, (self._start.line or 1) + row))

    def _at_row(self, row: int) -> Location:
        start = self._start
        return Location(start.path, start.cell, (start.line or 1) + row)

    def _at(self, node: Node) -> Location:
        return self._at_row(node.start_point[0])

    def _visit(self, node: Node) -> None:
        if visit := _VISITS.get(node.type):
            visit(self, node)
        else:
            self._visit_all(node.named_children)

    def _visit_all(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            self._visit(node)

    def _emit(self, words: list[str], at: Location) -> None:
        prefixes, start = programs("prefixes"), 0
        while start < len(words) and (program := words[start].rpartition("/")[2]) in prefixes:
            start = after_options(words, start + 1, prefixes[program])
        if start >= len(words) or words[start] in _KEYWORDS or not words[start]:
            return
        command = Command(tuple(words[start:]), at, (), (), None, self.flow.guarded, self.flow.certain)
        if program in vocabulary("shell", "shells") and any(map(takes_code, command.words[1:2])):
            code = "".join(command.words[2:3])
            # Text from a variable could hold this very command again.
            if not self._repeating and code.strip():
                self._repeating = True
                self.read(code, at)
                self._repeating = False
                return
        self.commands.append(command)
        if not self._in_function:
            self.runs_at_top_level |= program not in ("set", "source", ".", "shopt")
        if program in ("getopts", "getopt"):
            self.takes_arguments = self.takes_arguments or at
        if program in ("cd", "pushd", "popd"):
            self._expander.leave_folder()
        elif program == "read":
            for name in command.words[1:]:
                self.flow.set(name, UNKNOWN)

    def _on_comment(self, node: Node) -> None:
        self._note_comment(node.start_point[0])

    def _on_command(self, node: Node, more: Sequence[Node] = ()) -> None:
        plain = self._expander.plain_words(self._expander.written(node))
        if plain is not None and not more:
            self._emit(plain, self._at(node))
            return
        words, redirects = plain or [], []
        for child in more if plain is not None else (*node.children, *more):
            kind = child.type
            if kind == "variable_assignment":
                self._record_assignment(child)
            elif kind.endswith("_redirect"):
                redirects.append(child)
            elif kind in ("comment", "subshell"):
                self._visit(child)
            else:
                words += self._expander.words(child)
        reads, writes = self._redirections(redirects, words)
        count = len(self.commands)
        self._emit(words, self._at(node))
        self._redirect_last(count, reads, writes)
        for redirect in redirects:
            if redirect.type == "heredoc_redirect":
                self._here_document(redirect)

    def _here_document(self, redirect: Node) -> None:
        """Its text is often a job script or a configuration, whose paths and secrets are live."""
        for part in redirect.named_children:
            if part.type in ("pipeline", "command"):
                self._visit(part)
            elif part.type == "heredoc_body":
                at = self._at(part)
                for number, line in enumerate(self._expander.written(part).split("\n"), at.line or 1):
                    if not line.lstrip().startswith("#"):
                        self.assignments.append(("", line, Location(at.path, at.cell, number)))

    def _redirections(self, redirects: Iterable[Node], words: list[str]) -> tuple[list[str], list[str]]:
        """What is read and written. The grammar puts the arguments that follow among the targets."""
        reads: list[str] = []
        writes: list[str] = []
        for outer in redirects:
            for node in outer.children_by_field_name("redirect") or [outer]:
                targets = node.children_by_field_name("destination")
                sign = next((child.type for child in node.children if not child.is_named), "")
                if targets and not (sign.endswith("&") and targets[0].type == "number"):
                    (reads if sign == "<" else writes).append(self._expander.text(targets[0]))
                words += [word for target in targets[1:] for word in self._expander.words(target)]
        return reads, writes

    def _redirect_last(self, count: int, reads: list[str], writes: list[str]) -> None:
        if (reads or writes) and len(self.commands) > count:
            last = self.commands[-1]
            self.commands[-1] = replace(last, reads=(*last.reads, *reads), writes=(*last.writes, *writes))

    def _on_redirected_statement(self, node: Node) -> None:
        body, *redirects = node.named_children
        if body.type == "command":
            self._on_command(body, redirects)
            return
        count = len(self.commands)
        self._visit(body)
        # In `a && pip install b>=1 c`, the redirection and the word after it belong to the last command.
        more: list[str] = []
        self._redirect_last(count, *self._redirections(redirects, more))
        if more and len(self.commands) > count:
            self.commands[-1] = replace(self.commands[-1], words=(*self.commands[-1].words, *more))

    def _record_assignment(self, node: Node) -> tuple[str, str]:
        name, given = (
            self._expander.written(node.child_by_field_name("name")),
            node.child_by_field_name("value"),
        )
        value = self._expander.text(given) if given else ""
        self.assignments.append((name, value, self._at(node)))
        if (
            value == UNKNOWN
            and not self._in_function
            and re.match(r'"?\$\{?[12]\b', self._expander.written(given))
        ):
            self.takes_arguments = self.takes_arguments or self._at(node)
        return name, value

    def _on_variable_assignment(self, node: Node) -> None:
        name, value = self._record_assignment(node)
        if node.children[1].type == "+=":
            value = (
                f"{self.flow.get(name)[:1000]} {value}" if "(" in self._expander.written(node) else UNKNOWN
            )
        self.flow.set(name.partition("[")[0], UNKNOWN if "[" in name else value)

    def _on_pipeline(self, node: Node) -> None:
        previous = None
        for stage in node.named_children:
            count = len(self.commands)
            self._visit(stage)
            if len(self.commands) > count:
                if previous is not None:
                    self.commands[previous] = replace(
                        self.commands[previous], piped_to=self.commands[-1].program
                    )
                previous = len(self.commands) - 1

    def _on_list(self, node: Node) -> None:
        # A chain leans left, and may be longer than the stack is deep.
        chain: list[tuple[str, Node]] = []
        while node.type == "list":
            first, *rest = node.children
            sign = next((child.type for child in rest if not child.is_named), "&&")
            chain += [(sign, child) for child in reversed(rest) if child.is_named]
            node = first
        chain.append(("&&", node))
        chain.reverse()
        tested = False
        for index, (sign, step) in enumerate(chain):
            handled = index + 1 < len(chain) and chain[index + 1][0] == "||"
            handled = handled and "exit" not in self._expander.written(chain[index + 1][1])
            with self.flow.branch(guarded=tested or handled, certain=sign == "&&" and not tested):
                self._visit(step)
            tested = tested or self._is_test(step)

    def _is_test(self, node: Node) -> bool:
        return node.type == "test_command" or (
            node.type == "command" and self._expander.written(node).startswith("test ")
        )

    def _on_if_statement(self, node: Node) -> None:
        conditions = node.children_by_field_name("condition")
        with self.flow.branch(guarded=True, certain=True):
            self._visit_all(conditions)
        guarded = any(
            _FILE_TESTS.intersection(self._expander.written(condition).split()) for condition in conditions
        )
        rest = [child for child in node.named_children if child not in conditions[:20]]
        clauses = [[child] for child in rest if child.type in ("elif_clause", "else_clause")]
        for body in ([child for child in rest if not child.type.endswith("_clause")], *clauses):
            with self.flow.branch(guarded=guarded):
                self._visit_all(body)

    def _on_for_statement(self, node: Node) -> None:
        name, body = (
            self._expander.written(node.child_by_field_name("variable")),
            node.child_by_field_name("body"),
        )
        values = [
            word for given in node.children_by_field_name("value") for word in self._expander.words(given)
        ]
        self.assignments += [("", value, self._at(node)) for value in values]
        if body is None:
            return
        known = bool(values) and not any("*" in value or UNKNOWN in value for value in values)
        long = len(values) > MAX_ROUNDS or body.end_byte - body.start_byte > MAX_REPEATED_BYTES
        repeat = known and not long and not self._repeating
        outer, self._repeating = self._repeating, self._repeating or repeat
        with self.flow.branch(certain=known):
            for value in values if repeat else [UNKNOWN]:
                self.flow.set(name, value)
                self._visit(body)
        self._repeating = outer

    def _on_case_item(self, node: Node) -> None:
        with self.flow.branch():
            self._visit_all(node.named_children)

    _on_while_statement = _on_c_style_for_statement = _on_case_item

    def _on_function_definition(self, node: Node) -> None:
        outer, self._in_function = self._in_function, True
        self._on_case_item(node)
        self._in_function = outer

    def _on_subshell(self, node: Node) -> None:
        count = len(self.commands)
        with self.flow.branch(certain=True, local=True):
            self._visit_all(node.named_children)
        if any(command.program == "cd" for command in self.commands[count:]):
            self._emit(["cd", "-"], self._at(node))

    def _substitute(self, node: Node) -> list[Command]:
        """Read `$(...)`, and give back its commands. Those that only work out a folder are not kept."""
        count = len(self.commands)
        with self.flow.branch(certain=True, local=True), self._expander.staying():
            self._visit_all(node.named_children)
        inner = self.commands[count:]
        self.commands[count:] = [c for c in inner if c.program not in ("cd", "pwd", "dirname", "basename")]
        return inner

    _on_command_substitution = _substitute


_VISITS: dict[str, Callable[[Walk, Node], object]] = {
    name.removeprefix("_on_"): visit for name, visit in vars(Walk).items() if name.startswith("_on_")
}
