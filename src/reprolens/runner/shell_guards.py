"""Finds the shell command that started a process, and tells whether the script handles its failure."""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec import Struct
from tree_sitter import Node

from reprolens.errors import UnreadableError
from reprolens.languages.grammars import parse

_EXPANSION = re.compile(
    r"\$\{[^}]*\}|\$\(.*\)|`.*`|\$\w+|\$[@*#?$!]|\{[^{}]*[,.][^{}]*\}|[<>]\(.*\)|^~", re.S
)
_PREFIXES = ("exec", "command", "eval", "time", "builtin")
_BLOCKS = ("program", "compound_statement", "subshell", "do_group", "command_substitution")
_BRANCHES = ("if_statement", "elif_clause", "else_clause", "case_item")
_STATUS = re.compile(r"\$\{?\?|PIPESTATUS")
_THEN_WORK = re.compile(
    r"(?i)[^\n;|]*?&&\s*[^\n;|]*(?:\b(?:python|rscript|julia|bash|make)|\./|\.(?:py|r|sh)\b)"
)
_LEAVES_A_LOOP = re.compile(r"(\{\s*(echo[^;]*;\s*)?)?(break|continue|return|exit 0)\b")


class ShellCommand(Struct, frozen=True):
    script: ShellScript
    node: Node
    pattern: str
    """Its words, with a star for whatever the shell expands."""

    @property
    def line(self) -> int:
        return self.node.start_point.row + 1

    @property
    def text(self) -> str:
        return self.script.text_of(self.node)

    @property
    def gates_work(self) -> bool:
        """A script or a build comes after it and `&&`, and so is left out if it fails."""
        rest = self.script.text_after(self.node).replace("\\\n", " ")
        return bool(_THEN_WORK.match(rest))

    @property
    def feeds_another(self) -> bool:
        above = self.node.parent
        while above and above.type == "redirected_statement":
            above = above.parent
        return bool(above and above.type in ("pipeline", "command_substitution"))


class ShellScript:
    def __init__(self, path: str | None, text: str) -> None:
        """`path` is from the artifact's root. It is None for a command line."""
        self.path, self._text = path, text
        self._data = text.encode(errors="replace")
        self._guards: dict[tuple[int, bool], bool] = {}

    def text_of(self, node: Node) -> str:
        return self._data[node.start_byte : node.end_byte].decode(errors="replace")

    def text_after(self, node: Node) -> str:
        return self._data[node.end_byte :].decode(errors="replace")

    @cached_property
    def commands(self) -> list[ShellCommand]:
        with suppress(UnreadableError):
            nodes = _nodes(parse("bash", self._text).root)
            return [ShellCommand(self, node, self._pattern(node)) for node in nodes if node.type == "command"]
        return []

    def _pattern(self, command: Node) -> str:
        parts = [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]
        words = [re.sub(r"""["'\\]""", "", _EXPANSION.sub("*", self.text_of(part))) for part in parts]
        while words and words[0] in _PREFIXES:
            del words[0]
        # A word that is all expansion may come to nothing, and so takes its blanks with it.
        return re.sub(r" ?\*[* ]*", "*", " ".join(words).replace("[", "?"))

    def at_line(self, line: int, message: str) -> ShellCommand | None:
        """The command that a shell's message about this line is most likely about."""
        here = [c for c in self.commands if c.node.start_point.row < line <= c.node.end_point.row + 1]
        return max(
            here, key=lambda c: c.pattern.partition(" ")[0].strip("*") in message.split(": "), default=None
        )

    def ends_with(self, command: ShellCommand) -> bool:
        rest = self.text_after(command.node)
        return command is self.commands[-1] and not re.search(r"\b(done|exit)\b|\}", rest)

    def handles(self, command: ShellCommand, *, needs_status: bool) -> bool:
        """A test of a pipeline sees only its last command's status.

        That is enough for a probe, such as `nvidia-smi | grep`, and not where `needs_status`.
        """
        key = (command.node.id, needs_status)
        if key not in self._guards:
            self._guards[key] = False  # for a function that calls itself
            sees_all = not needs_status or bool(re.search("pipefail|PIPESTATUS", self._text))
            self._guards[key] = self._is_tested(command.node, sees_all)
        return self._guards[key]

    def _is_tested(self, node: Node, sees_pipes: bool) -> bool:
        while parent := node.parent:
            following = node.next_sibling
            if parent.type == "pipeline" and node.next_named_sibling and not sees_pipes:
                return False
            if parent.type == "negated_command" or _is_condition(node, parent):
                return True
            if parent.type == "list" and following:
                right = self.text_of(parent.children[-1])
                if following.type == "||" or _LEAVES_A_LOOP.match(right):
                    return True
            elif parent.type == "function_definition":
                name = self.text_of(parent.child_by_field_name("name") or parent)
                return self._any_handled(rf"{re.escape(name)}($|[ *])")
            elif following and following.type == "&":
                return self._any_handled(r"wait[ *]")
            elif parent.type in _BLOCKS + _BRANCHES and (after := _next_statement(node)):
                return self._reads_status(after)
            node = parent
        return False

    def _any_handled(self, pattern: str) -> bool:
        calls = (command for command in self.commands if re.match(pattern, command.pattern))
        return any(self.handles(call, needs_status=True) for call in calls)

    def _reads_status(self, statement: Node) -> bool:
        """To print it is not to handle it."""
        text = self.text_of(statement)
        if not _STATUS.search(text.partition("\n")[0]) or re.match(r"(echo|printf)\b", text):
            return False
        if not (kept := re.match(r"(?:local |export )?(\w+)=", text)):
            return True
        unprinted = re.sub(r"\b(echo|printf)\b[^\n;]*", "", self.text_after(statement))
        return bool(re.search(rf"\b{kept[1]}\b", unprinted))


def command_behind(scripts: Sequence[ShellScript], words: Sequence[str], turn: int) -> ShellCommand | None:
    """Of the commands that fit, the most literal; and of equal ones, that whose turn it is."""
    # The kernel puts a script's interpreter, and perhaps one option, before the words that were typed.
    typed = [
        " ".join([first, *words[skip + 1 :]]) for skip, word in enumerate(words[:3]) for first in _names(word)
    ]
    fitting = [
        command
        for script in scripts
        for command in script.commands
        if any(fnmatch.fnmatchcase(text, command.pattern) for text in typed)
    ]
    most = max((len(command.pattern.replace("*", "")) for command in fitting), default=0)
    best = [command for command in fitting if len(command.pattern.replace("*", "")) == most]
    return best[turn % len(best)] if best else None


def _names(word: str) -> set[str]:
    """A script that was found on the PATH is shown with its folder."""
    return {word, word.rpartition("/")[2]}


def _nodes(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)


def _is_condition(node: Node, parent: Node) -> bool:
    if parent.type not in ("if_statement", "elif_clause", "while_statement"):
        return False
    body = next((child for child in parent.children if child.type in ("then", "do_group")), None)
    return bool(body and node.end_byte <= body.start_byte)


def _next_statement(node: Node) -> Node | None:
    after = node.next_named_sibling
    while after and after.type == "comment":
        after = after.next_named_sibling
    return None if after and after.type in ("elif_clause", "else_clause") else after
