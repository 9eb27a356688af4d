"""Tree-sitter's tree of a shell script into the shared form.

A command, a test and each kind of expansion become a call of a name in knowledge/shell.yaml. The grammar is
shown plain variables as letters (see grammars.py), so those are found here, in the text of each word.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

lazy from tree_sitter import Node as Syntax

from reprolens.errors import UnreadableError
from reprolens.facts.code import Mention
from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.form import Node, Trouble
from reprolens.flow.language import Parsed
from reprolens.languages import grammars
from reprolens.model.location import Location

BREAK = "\2"
"""In a word's value: here it splits into two words."""
_VARIABLE = re.compile(r"(\\.)|\$(?:\{(\w+)\}|(\d|\w+))", re.DOTALL)
_DIRECTIVE = re.compile(r"#(?:!|(?:SBATCH|PBS|BSUB|\$) +-)")
_GPU = re.compile(r"gres[= ]gpu|--gpus|n?gpus?=[1-9]|-gpu\b")
# Documents write <name> for what the reader fills in, which is no redirection.
_PLACEHOLDER = re.compile(r"(?<!<)<[A-Za-z](?:[\w ./|-]{0,60}\w)?>")
_FILES: frozenset[Trouble] = frozenset({"files"})
_SETS_UP = ("set", "source", ".", "shopt")


def parse(text: str, start: Location) -> Parsed:
    # A here-document without a command serves as a comment. The grammar needs the command.
    text = re.sub(r"(?m)^([ \t]*)<<(?!<)", r"\1: <<", text) if "<<" in text else text
    lowering = _Lowering(grammars.parse("bash", text + "\n"), start)
    body = form.Block(1, lowering.each(lowering.source.root.named_children))
    lines = enumerate(map(str.lstrip, text.split("\n")), 1)
    whole = {number for number, line in lines if line[:1] == "#" and not _DIRECTIVE.match(line)}
    facts = lowering.facts | {"comment_lines": len(lowering.comment_lines | whole)}
    return Parsed(body, lowering.strings, facts=facts)


def parse_snippet(text: str, start: Location) -> Parsed:
    """Text that does not parse is read line by line, so that one bad line hides no other."""
    text = _PLACEHOLDER.sub(UNKNOWN, text) if "<" in text else text
    whole = grammars.parse("bash", text + "\n")
    if not (whole.root.has_error and "\n" in text.rstrip()):
        return Parsed(form.Block(1, _Lowering(whole, start).each(whole.root.named_children)))
    statements, row = [], 0
    for line in re.split(r"(?<!\\)\n", text.rstrip()):
        with suppress(UnreadableError):
            source = grammars.parse("bash", line + "\n")
            statements += _Lowering(source, start, row).each(source.root.named_children)
        row += line.count("\n") + 1
    return Parsed(form.Block(1, statements))


def _call(line: int, name: str, *arguments: Node, **keywords: Node) -> form.Call:
    return form.Call(line, form.Library(line, name), arguments, list(keywords.items()))


def _joined(line: int, parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else form.Template(line, parts)


class _Lowering:
    """A statement of type T has a method `_on_T`."""

    def __init__(self, source: grammars.Source, start: Location, first_row: int = 0) -> None:
        self.source, self.text, self.start, self.first_row = source, source.text, start, first_row
        self.comment_lines: set[int] = set()
        self.strings: list[tuple[str, int, str]] = []
        self.facts: dict[str, object] = {}
        self.in_function = False

    def line(self, node: Syntax) -> int:
        return self.first_row + node.start_point[0] + 1

    def at(self, node: Syntax) -> Location:
        return Location(self.start.path, self.start.cell, (self.start.line or 1) + self.line(node) - 1)

    def statement(self, node: Syntax) -> Node:
        lower = getattr(self, f"_on_{node.type}", None)
        return lower(node) if lower else self.block(node, node.named_children)

    def each(self, nodes: Iterable[Syntax]) -> list[Node]:
        lowered = [(node.type, self.statement(node)) for node in nodes]
        return [statement for kind, statement in lowered if kind != "comment"]

    def block(self, node: Syntax, nodes: Iterable[Syntax]) -> Node:
        return form.Block(self.line(node), self.each(nodes))

    # Words

    def word(self, node: Syntax | None, line: int, *, splits: bool = True) -> Node:
        """With `splits`, an unquoted expansion may give several words."""
        if node is None:
            return form.Constant(line, "")
        kind, raw = node.type, self.text(node)
        match kind:
            case "word" | "number" | "extglob_pattern" | "regex" | "variable_name":
                return self._with_variables(raw, line, r""" "'$`\()&;<>""", splits)
            case "string_content":
                return self._with_variables(raw, line, '"$`\\', False)
            case "raw_string" | "ansi_c_string":
                return form.Constant(line, raw.removeprefix("$")[1:-1])
            case "string":
                return self._quoted(node, line)
            case "concatenation" | "command_name" | "translated_string":
                return self._concatenation(node, line, splits)
            case "array":
                items = [self.word(each, line) for each in node.named_children if each.type != "comment"]
                return _call(line, "<array>", *items)
            case "expansion" | "simple_expansion" | "command_substitution" | "process_substitution":
                value = self._expansion(node, line)
                return _call(line, "<split>", value) if splits else value
            case "brace_expression":
                return _call(line, "<braces>", form.Constant(line, raw)) if splits else form.Opaque(line)
            case "arithmetic_expansion":
                return form.Opaque(line)
        return self._with_variables(raw, line, "", False)

    def _with_variables(self, raw: str, line: int, escapable: str, splits: bool) -> Node:
        if "$" not in raw and "\\" not in raw:
            return form.Constant(line, raw)
        parts: list[Node] = []
        done = 0
        for match in _VARIABLE.finditer(raw):
            parts += [form.Constant(line, raw[done : match.start()])] if match.start() > done else []
            done = match.end()
            if escape := match[1]:
                kept = "" if escape[1] == "\n" else escape[1] if escape[1] in escapable else escape
                parts.append(form.Constant(line, kept))
            else:
                value = self._variable(match[2] or match[3], line)
                parts.append(_call(line, "<split>", value) if splits else value)
        return _joined(line, [*parts, *([form.Constant(line, raw[done:])] if raw[done:] else [])])

    def _variable(self, name: str, line: int) -> Node:
        if name in ("@", "*", "#") or (name.isdecimal() and name != "0" and len(name) < 5):
            return _call(line, "<argument>", form.Constant(line, name))
        return form.Name(
            line, "0" if name.startswith("BASH_SOURCE") else name.removesuffix("[@]").removesuffix("[*]")
        )

    def _quoted(self, node: Syntax, line: int) -> Node:
        """What lies between its parts is text, too."""
        parts: list[Node] = []
        done, data = node.start_byte + 1, self.source.data
        for child in node.named_children:
            if child.type != "string_content":
                # The grammar counts the blanks before an expansion as part of it.
                begin = child.end_byte - len(data[child.start_byte : child.end_byte].lstrip())
                parts.append(
                    self._with_variables(data[done:begin].decode(errors="replace"), line, '"$`\\', False)
                )
                parts.append(self.word(child, line, splits=False))
                done = child.end_byte
        rest = data[done : max(done, node.end_byte - 1)].decode(errors="replace")
        return _joined(line, [*parts, self._with_variables(rest, line, '"$`\\', False)])

    def _concatenation(self, node: Syntax, line: int, splits: bool) -> Node:
        children = node.children
        value = _joined(
            line, [self.word(child, line, splits=splits) for child in children] or [form.Opaque(line)]
        )
        if splits and any(child.type == "brace_expression" for child in children):
            parts = [
                form.Constant(line, self.text(each))
                if each.type == "brace_expression"
                else self.word(each, line)
                for each in children
            ]
            return _call(line, "<braces>", _joined(line, list(parts)))
        has_braces = splits and any(child.type == "word" and "{" in self.text(child) for child in children)
        return _call(line, "<braces>", value) if has_braces else value

    def _expansion(self, node: Syntax, line: int) -> Node:
        if node.type.endswith("substitution"):
            return _call(line, "<output>", self.block(node, node.named_children))
        if node.type == "simple_expansion":
            return self._variable(self.text(node).strip()[1:], line)
        parts = node.children[1:-1]
        if not parts or not parts[0].is_named:
            return form.Opaque(line)
        name = self.text(parts[0])
        value = self._variable(name, line)
        if len(parts) == 1:
            return value
        sign = parts[1].type
        operand = _joined(line, [self.word(part, line, splits=False) for part in parts[2:]])
        changed = _call(line, "<change>", value, form.Constant(line, sign), operand)
        return form.Assign(line, form.Name(line, name), changed, True) if sign in (":=", "=") else changed

    # Commands

    def _on_comment(self, node: Syntax) -> Node:
        text, line = self.text(node).rstrip(), self.line(node)
        if node.start_point[1] == 0 and _DIRECTIVE.match(text):  # A scheduler obeys it, so it is live code.
            self.strings.append((text, line, ""))
            if _GPU.search(text):
                self.facts.setdefault("gpu", Mention(text, self.at(node)))
        else:
            self.comment_lines.add(line)
        return form.Opaque(line)

    def _on_command(self, node: Syntax, more: Sequence[Syntax] = (), piped_to: str = "") -> Node:
        line = self.line(node)
        given: list[Node] = []
        reads: list[Node] = []
        writes: list[Node] = []
        variables: list[tuple[Node | None, Node]] = []
        after: list[Syntax] = []
        for child in (*node.children, *more):
            if child.type == "variable_assignment":
                name, value = self._assignment(child)
                variables.append((form.Constant(line, name), value))
            elif child.type.endswith("_redirect"):
                after += self._redirect(child, given, reads, writes)
            elif child.type in ("comment", "subshell"):
                after.append(child)
            else:
                given.append(self.word(child, line))
        if not self.in_function and getattr(next(iter(given), None), "value", "") not in _SETS_UP:
            self.facts["runs_at_top_level"] = True
        keywords: dict[str, Node] = {"piped_to": form.Constant(line, piped_to)} if piped_to else {}
        keywords |= {
            key: form.Vector(line, parts) for key, parts in (("reads", reads), ("writes", writes)) if parts
        }
        keywords |= {"variables": form.Mapping(line, variables)} if variables else {}
        command = _call(line, "<command>", *given, **keywords)
        return form.Block(line, [command, *self.each(after)]) if after else command

    def _redirect(
        self, outer: Syntax, given: list[Node], reads: list[Node], writes: list[Node]
    ) -> list[Syntax]:
        """The grammar puts later arguments among the targets. Gives the commands that hang on it."""
        line = self.line(outer)
        for node in outer.children_by_field_name("redirect") or [outer]:
            targets = node.children_by_field_name("destination")
            sign = next((child.type for child in node.children if not child.is_named), "")
            if targets and not (sign.endswith("&") and targets[0].type == "number"):
                (reads if sign == "<" else writes).append(self.word(targets[0], line, splits=False))
            given += [self.word(target, line) for target in targets[1:]]
        if outer.type != "file_redirect":
            reads.append(form.Constant(line, "/dev/stdin"))
        for body in (part for part in outer.named_children if part.type == "heredoc_body"):
            # It is often a job script or a configuration, whose paths and secrets are live.
            numbered = enumerate(self.text(body).split("\n"), self.line(body))
            self.strings += [
                (text, number, "") for number, text in numbered if not text.lstrip().startswith("#")
            ]
        return [part for part in outer.named_children if part.type in ("pipeline", "command")]

    def _on_redirected_statement(self, node: Syntax, more: Sequence[Syntax] = (), piped_to: str = "") -> Node:
        body, *redirects = node.named_children
        return self._redirected(body, [*redirects, *more], piped_to)

    def _redirected(self, node: Syntax, redirects: Sequence[Syntax], piped_to: str = "") -> Node:
        """In `a && pip install b>=1 c`, the redirection and the word after it belong to the last command."""
        if node.type in ("command", "list", "pipeline", "redirected_statement"):
            lowered: Node = getattr(self, f"_on_{node.type}")(node, redirects, piped_to)
            return lowered
        line = self.line(node)
        reads: list[Node] = []
        writes: list[Node] = []
        for redirect in (node, *redirects) if node.type.endswith("_redirect") else redirects:
            self._redirect(redirect, [], reads, writes)
        files = _call(line, "<redirect>", form.Vector(line, reads), form.Vector(line, writes))
        return form.Block(line, [files, self.statement(node)]) if reads or writes else self.statement(node)

    def _on_pipeline(self, node: Syntax, more: Sequence[Syntax] = (), piped_to: str = "") -> Node:
        stages = [stage for stage in node.named_children if stage.type != "comment"]
        takers = [self._program(stage) for stage in stages[1:]] + [piped_to]
        lowered = [
            self._redirected(stage, more if stage is stages[-1] else (), taker)
            for stage, taker in zip(stages, takers, strict=False)
        ]
        return (
            form.Opaque(self.line(node), lowered)
            if len(lowered) > 1
            else form.Block(self.line(node), lowered)
        )

    def _program(self, stage: Syntax) -> str:
        words = [word for word in self.text(stage)[:200].split() if word != "sudo" and word[0] != "-"]
        return words[0].rpartition("/")[2] if words else UNKNOWN

    def _on_list(self, node: Syntax, more: Sequence[Syntax] = (), piped_to: str = "") -> Node:
        """A command is taken to succeed, unless what follows is there for its failure."""
        chain: list[tuple[str, Syntax]] = []
        while node.type == "list":  # A chain leans left, and may be longer than the stack is deep.
            first, *rest = node.children
            sign = next((child.type for child in rest if not child.is_named), "&&")
            chain += [(sign, child) for child in reversed(rest) if child.is_named and child.type != "comment"]
            node = first
        line, is_test, done = self.line(node), self._is_test(node), [self.statement(node)]
        for sign, step in reversed(chain):
            after = self._redirected(step, more, piped_to) if step is chain[0][1] else self.statement(step)
            if is_test and self._is_test(step):
                done = [form.Operation(line, "and" if sign == "&&" else "or", [*done, after])]
            elif is_test:
                branches = (
                    (after, form.Constant(line, False))
                    if sign == "&&"
                    else (form.Constant(line, True), after)
                )
                done = [form.If(line, form.Block(line, done), *branches)]
            elif sign == "&&" and self._is_test(step):
                done, is_test = [form.Block(line, [*done, after])], True
            elif sign == "&&":
                done.append(_call(line, "<then>", after))
            else:
                catches = frozenset() if "exit" in self.text(step) else _FILES
                done = [form.Try(line, form.Block(line, done), [form.Handler(catches, after)])]
        return form.Block(line, done)

    def _is_test(self, node: Syntax) -> bool:
        asks = ("test ", "command -v", "which ", "type ", "grep ", "hash ", "cmp ", "diff ", "((")
        last = node.named_children[-1] if node.type == "pipeline" else node
        if node.type == "redirected_statement":
            return self._is_test(node.named_children[0])
        return last.type in ("test_command", "negated_command") or self.text(last).startswith(asks)

    def _on_negated_command(self, node: Syntax) -> Node:
        return form.Operation(self.line(node), "not", [self.block(node, node.named_children)])

    def _on_subshell(self, node: Syntax) -> Node:
        return _call(self.line(node), "<subshell>", self.block(node, node.named_children))

    def _on_command_substitution(self, node: Syntax) -> Node:
        return self._expansion(node, self.line(node))

    # Variables

    def _assignment(self, node: Syntax) -> tuple[str, Node]:
        line, given = self.line(node), node.child_by_field_name("value")
        name, value = self.text(node.child_by_field_name("name")), self.word(given, line, splits=False)
        if not self.in_function and re.match(r'"?\$\{?[12]\b', self.text(given)):
            self.facts.setdefault("options", self.at(node))
        if "[" in name:
            return name.partition("[")[0], form.Opaque(line, [value])
        if node.children[1].type == "+=":
            gap = form.Constant(line, BREAK if given and given.type == "array" else "")
            value = form.Template(line, [form.Name(line, name), gap, value])
        return name, _call(line, "<value>", value, form.Constant(line, name))

    def _on_variable_assignment(self, node: Syntax, *, is_local: bool = False) -> Node:
        name, value = self._assignment(node)
        return form.Assign(self.line(node), form.Name(self.line(node), name), value, not is_local)

    def _on_declaration_command(self, node: Syntax) -> Node:
        line, keyword = self.line(node), node.children[0].type
        steps: list[Node] = []
        for child in node.named_children:
            if child.type == "variable_assignment":
                steps.append(self._on_variable_assignment(child, is_local=keyword in ("local", "declare")))
            if keyword == "export":
                steps.append(_call(line, "<export>", form.Constant(line, self.text(child).partition("=")[0])))
        return form.Block(line, steps)

    def _on_unset_command(self, node: Syntax) -> Node:
        line = self.line(node)
        names = [form.Name(line, self.text(child)) for child in node.named_children]
        return form.Assign(line, form.Vector(line, names), form.Opaque(line), True)

    # Control

    def _on_test_command(self, node: Syntax) -> Node:
        inner = node.named_children
        return self._condition(inner[0]) if len(inner) == 1 else form.Opaque(self.line(node))

    def _condition(self, node: Syntax) -> Node:
        line, parts = self.line(node), node.children
        signs = [self.text(part) for part in parts]
        if node.type == "unary_expression" and len(parts) == 2 and signs[0] == "!":
            return form.Operation(line, "not", [self._condition(parts[1])])
        if node.type == "binary_expression" and len(parts) == 3 and signs[1] in ("&&", "||", "-a", "-o"):
            operator = "and" if signs[1] in ("&&", "-a") else "or"
            return form.Operation(line, operator, [self._condition(parts[0]), self._condition(parts[2])])
        if (
            any(part.type.endswith("ary_expression") for part in parts)
            or node.type == "parenthesized_expression"
        ):
            return form.Opaque(
                line, [self._condition(part) for part in parts if part.type.endswith("expression")]
            )
        parts = parts if node.type.endswith("ary_expression") else [node]
        return _call(line, "<test>", *[self.word(part, line, splits=False) for part in parts])

    def _on_if_statement(self, node: Syntax) -> Node:
        clauses = [node, *(child for child in node.children if child.type in ("elif_clause", "else_clause"))]
        rest: Node | None = None
        for clause in reversed(clauses):
            line, parts = self.line(clause), [c for c in clause.children if not c.type.endswith("_clause")]
            middle = next((place for place, part in enumerate(parts) if part.type == "then"), 0)
            test, body = (
                self.block(clause, [p for p in side if p.is_named])
                for side in (parts[:middle], parts[middle:])
            )
            rest = form.If(line, _call(line, "<tested>", test), body, rest) if middle else body
        return rest or form.Opaque(self.line(node))

    def _on_for_statement(self, node: Syntax) -> Node:
        line, body = self.line(node), node.child_by_field_name("body")
        values = [self.word(given, line) for given in node.children_by_field_name("value")]
        items = _call(line, "<items>", *(values or [self._variable("@", line)]))
        name = form.Name(line, self.text(node.child_by_field_name("variable")))
        return form.For(line, name, items, self.block(node, [body] if body else []))

    def _on_while_statement(self, node: Syntax) -> Node:
        line, body = self.line(node), node.child_by_field_name("body")
        test = self.block(node, [part for part in node.children_by_field_name("condition") if part.is_named])
        test = form.Operation(line, "not", [test]) if node.children[0].type == "until" else test
        return form.While(
            line, test, form.If(line, form.Opaque(line), self.block(node, [body] if body else []))
        )

    def _on_c_style_for_statement(self, node: Syntax) -> Node:
        line, body = self.line(node), node.child_by_field_name("body")
        counter = re.search(r"[A-Za-z_]\w*", self.text(node)[3:200])
        name = form.Name(line, counter[0] if counter else "_")
        return form.For(line, name, form.Opaque(line), self.block(node, [body] if body else []))

    def _on_case_statement(self, node: Syntax) -> Node:
        line = self.line(node)
        subject = self.word(node.child_by_field_name("value"), line, splits=False)
        rest: Node | None = None
        for item in reversed([child for child in node.named_children if child.type == "case_item"]):
            patterns = item.children_by_field_name("value")
            test = _call(
                line, "<matches>", subject, *[self.word(each, line, splits=False) for each in patterns]
            )
            rest = form.If(
                line, test, self.block(item, [c for c in item.named_children if c not in patterns]), rest
            )
        return rest or subject

    def _on_function_definition(self, node: Syntax) -> Node:
        line, name = self.line(node), self.text(node.child_by_field_name("name"))
        outer, self.in_function = self.in_function, True
        body = self.block(node, filter(None, [node.child_by_field_name("body")]))
        self.in_function = outer
        function = form.Function(line, [form.Parameter("@", kind="rest")], body, name)
        return form.Assign(line, form.Name(line, f"{name}()"), function, True)
