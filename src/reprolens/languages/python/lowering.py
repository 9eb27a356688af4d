"""Python's syntax tree into the shared form."""

import ast
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, cast

from reprolens.facts.code import Fault, Mention
from reprolens.flow import form
from reprolens.flow.findings import count_lines
from reprolens.flow.form import Node, Trouble
from reprolens.flow.language import Parsed
from reprolens.flow.values import MAX_ITEMS
from reprolens.languages.python import outline
from reprolens.languages.python.ipython import MAGIC, plain_python
from reprolens.languages.python.outline import last_name
from reprolens.languages.python.syntax import Tree, parse_tree
from reprolens.model.location import Location
from reprolens.readers.literals import is_secret_name

_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.Eq: "==", ast.Is: "==",
    ast.NotEq: "!=", ast.IsNot: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
}  # fmt: skip
_CAUGHT: dict[Trouble, set[str]] = {
    "files": {"OSError", "IOError", "FileNotFoundError", "EnvironmentError", "EOFError"},
    "names": {"NameError", "UnboundLocalError", "ImportError", "ModuleNotFoundError", "AttributeError"},
    "keys": {"KeyError", "LookupError", "IndexError", "AttributeError", "TypeError"},
}
_NAMES: frozenset[Trouble] = frozenset({"names"})
_TESTS_ENVIRONMENT = re.compile(
    r"(?i)version|platform|os\.name|py[23]|hasattr|find_spec|sys\.modules|get_ipython|colab|\bha(?:s|ve)_"
    r"|available|installed"
)
# A path, address, file name, token or setting has one of these. Prose and labels, most strings, have none.
_IS_TELLING = re.compile(r"""[/\\]|\.[A-Za-z]\w{0,9}\Z|=["']?[^\s"'%{]{6}|--\w*(?:pass|tok|key|sec)|\S{20}""")
_NAMES_A_GPU = re.compile(
    r"cuda(?::.{0,20})?|gpu(?:_hist|:\d)?|/(?:device:)?(?:gpu|GPU):\d|CUDA_VISIBLE_DEVICES"
)
_PLAIN_BASES = ("object", "ABC")


def parse(text: str, start: Location) -> Parsed:
    name = start.path.rpartition("/")[2].lower()
    is_script = (name.endswith((".py", ".pyw")) or "." not in name) and "ipython" not in text[:30]
    tree = parse_tree(text if is_script else plain_python(text))
    if is_script and tree.error and "# %%" in text:  # An editor's cells may hold magics.
        as_cells = parse_tree(plain_python(text))
        tree = tree if as_cells.error else as_cells
    return Lowering(tree, start).parsed()


def _catches(names: set[str]) -> frozenset[Trouble]:
    catches_all = not names.isdisjoint(("Exception", "BaseException"))
    return frozenset(trouble for trouble, errors in _CAUGHT.items() if catches_all or names & errors)


def library_call(line: int, name: str, *arguments: Node) -> form.Call:
    return form.Call(line, form.Library(line, name), arguments)


class Lowering:
    """Each class of node has a method `_on_` and its name in lower case."""

    def __init__(self, tree: Tree, start: Location) -> None:
        self.tree, self.start, self.lowerers = tree, start, _lowerers(cast(Any, type(self)))
        self.lines = tree.text.split("\n")
        self.facts: dict[str, Any] = {"comment_lines": 0, "public_definitions": 0}
        self.strings: list[tuple[str, int, str]] = []
        self.hashed_strings: list[ast.expr] = []
        self.undocumented: list[Mention] = []
        self.silent_handlers: list[Location] = []
        self.test_names: list[str] = []
        self.packages: set[str] = set()
        self.shared_names: set[str] = set()
        self.changed_members: set[str] = set()
        self.python2_line = tree.error.lineno if tree.error and tree.is_python2 else None
        self.newest = 0
        self.function: str | None = None
        self.local_names: set[str] = set()
        self.outer_names: set[str] = set()
        self.is_public = True
        self.is_generator = self.in_comprehension = False

    def parsed(self) -> Parsed:
        tree, facts = self.tree, self.facts
        statements = outline.with_marimo_cells(tree.body) if "marimo.App" in tree.text else tree.body
        if self.start.cell is None:
            self._note_docstring(tree.body)
        body, faults = self.block(statements, 1), []
        if self.python2_line:
            faults.append(Fault("python-2", "Python 2", self._at(self.python2_line)))
        if tree.error and not tree.is_python2:
            faults.append(Fault("syntax", tree.error.msg, self._at(tree.error.lineno or 1)))
            names = [form.Constant(1, word) for word in sorted(set(re.findall(r"[^\W\d]\w*", tree.text)))]
            body = form.Block(1, [library_call(1, "<broken-code>", body, *names)])
        docstring_lines = facts["comment_lines"]
        facts["comment_lines"] += (
            outline.count_comments(tree.text, self.hashed_strings) if "#" in tree.text else 0
        )
        facts |= {
            "undocumented": tuple(self.undocumented),
            "silent_handlers": tuple(self.silent_handlers),
            "has_tests": outline.holds_tests(
                self.start.path, tree.text, tree.body, self.test_names, self.packages
            ),
            "has_main_guard": any(type(node) is ast.If and outline.does_work(node) for node in tree.body),
            "runs_at_top_level": any(map(outline.does_work, statements)),
        }
        return Parsed(
            body,
            self.strings,
            faults,
            facts,
            frozenset(self.shared_names),
            frozenset(self.changed_members),
            docstring_lines,
        )

    def _at(self, line: int) -> Location:
        return Location(self.start.path, self.start.cell, (self.start.line or 1) + line - 1)

    def _needs(self, minor: int, construct: str, node: ast.expr | ast.stmt) -> None:
        if minor > self.newest:
            self.newest = minor
            self.facts["newest_syntax"] = f"3.{minor}", Mention(construct, self._at(node.lineno))

    def lower(self, node: ast.AST) -> Node:
        return self.lowerers[type(node)](self, node)

    def optional(self, node: ast.AST | None) -> Node | None:
        return self.lower(node) if node else None

    def each(self, nodes: Iterable[ast.AST]) -> list[Node]:
        return [self.lowerers[type(node)](self, node) for node in nodes]

    def block(self, body: Sequence[ast.stmt], line: int) -> form.Block:
        return form.Block(line, [self.lowerers[type(node)](self, node) for node in body])

    def _other(self, node: ast.expr | ast.stmt) -> Node:
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        return form.Opaque(node.lineno, self.each(parts))

    # Expressions

    def _on_constant(self, node: ast.Constant, receiver: str = "") -> Node:
        value = node.value
        if type(value) is str or type(value) is bytes:
            self._note_string(value if type(value) is str else value.decode("latin-1"), node, receiver)  # type: ignore[union-attr]
        if value is None or isinstance(value, str | int | float):
            return form.Constant(node.lineno, value)
        return form.Opaque(node.lineno)

    def _note_string(self, text: str, node: ast.expr, receiver: str = "") -> None:
        if "#" in text:
            self.hashed_strings.append(node)
        if len(text) > 2:
            if _IS_TELLING.search(text) or (receiver and is_secret_name(receiver)):
                self.strings.append((text, node.lineno, receiver))
            if text[0] in "cg/C" and _NAMES_A_GPU.fullmatch(text):
                self.facts.setdefault("gpu", Mention(text, self._at(node.lineno)))

    def _received(self, node: ast.expr, receiver: str | None) -> Node:
        if type(node) is not ast.Constant:
            return self.lowerers[type(node)](self, node)
        if node.value is True and receiver and receiver.endswith(("gpu", "cuda")):
            self.facts.setdefault("gpu", Mention(f"{receiver}=True", self._at(node.lineno)))
        return self._on_constant(node, receiver or "")

    def _on_joinedstr(self, node: ast.JoinedStr) -> Node:
        self._needs(6, "an f-string", node)
        pieces = [part.value if type(part) is ast.Constant else "{}" for part in node.values]
        if _IS_TELLING.search("".join(map(str, pieces))):
            pieces = [part.value if type(part) is ast.Constant else ast.unparse(part) for part in node.values]
        self._note_string("".join(map(str, pieces)), node)
        return self._template(node)

    def _template(self, node: ast.JoinedStr) -> Node:
        line = node.lineno
        parts = [
            form.Constant(line, str(p.value)) if type(p) is ast.Constant else self.lower(p)
            for p in node.values
        ]
        return form.Template(line, parts)

    def _on_formattedvalue(self, node: ast.FormattedValue) -> Node:
        value = self.lower(node.value)
        if node.conversion not in (-1, ord("s")):
            return form.Opaque(node.lineno, [value])
        spec = node.format_spec
        return (
            library_call(node.lineno, "format", value, self._template(spec))
            if type(spec) is ast.JoinedStr
            else value
        )

    def _on_templatestr(self, node: ast.TemplateStr) -> Node:
        self._needs(14, "a template string", node)
        return self._other(node)

    def _on_name(self, node: ast.Name) -> Node:
        if type(node.ctx) is not ast.Load and not self.in_comprehension:
            self.local_names.add(node.id)
        return form.Name(node.lineno, node.id)

    def _on_attribute(self, node: ast.Attribute) -> Node:
        owner = node.value
        if type(node.ctx) is not ast.Load and not (
            self.function == "__init__" and last_name(owner) == "self"
        ):
            self.changed_members.add(node.attr)
        if type(owner) is ast.Call and getattr(owner.func, "id", "") == "super":
            return library_call(node.lineno, "<super>", form.Constant(node.lineno, node.attr))
        return form.Member(node.lineno, self.lowerers[type(owner)](self, owner), node.attr)

    def _on_subscript(self, node: ast.Subscript) -> Node:
        key = node.slice
        if type(node.ctx) is not ast.Load and type(key) is ast.Constant and type(key.value) is str:
            self.changed_members.add(key.value)
        if type(node.ctx) is not ast.Load:
            self._note_added_to(node.value)
        return form.Index(node.lineno, self.lower(node.value), self.lowerers[type(key)](self, key))

    def _note_added_to(self, mapping: ast.expr | None) -> None:
        name = f"{last_name(mapping)}[]"
        self.changed_members.update([name, f"{name} in a function"] if self.function else [name])

    def _on_slice(self, node: ast.Slice) -> Node:
        line, bounds = node.lineno, (node.lower, node.upper, node.step)
        parts = [self.lower(bound) if bound else form.Constant(line, None) for bound in bounds]
        is_literal = any(bounds) and all(type(part) is form.Constant for part in parts)
        return library_call(line, "slice", *parts) if is_literal else form.Opaque(line, parts)

    def _on_tuple(self, node: ast.Tuple | ast.List | ast.Set) -> Node:
        items = self.each(node.elts)
        if len(items) > MAX_ITEMS:
            return form.Opaque(node.lineno, [item for item in items if type(item) is not form.Constant])
        return form.Vector(node.lineno, items, type(node) is not ast.Tuple)

    _on_list = _on_set = _on_tuple

    def _on_starred(self, node: ast.Starred) -> Node:
        return form.Spread(node.lineno, self.lower(node.value))

    def _on_dict(self, node: ast.Dict) -> Node:
        pairs = [
            (self.optional(key), self._received(value, _literal_text(key)))
            for key, value in zip(node.keys, node.values, strict=True)
        ]
        return form.Mapping(node.lineno, pairs)

    def _on_binop(self, node: ast.BinOp) -> Node:
        return self._operation(node.lineno, node.op, [self.lower(node.left), self.lower(node.right)])

    def _operation(self, line: int, operator: ast.AST, operands: list[Node]) -> Node:
        sign = _OPERATORS.get(type(operator))
        return form.Operation(line, sign, operands) if sign else form.Opaque(line, operands)

    def _on_unaryop(self, node: ast.UnaryOp) -> Node:
        operand = self.lower(node.operand)
        if type(node.op) is ast.Not:
            return form.Operation(node.lineno, "not", [operand])
        if (
            type(node.op) is ast.USub
            and type(operand) is form.Constant
            and isinstance(operand.value, int | float)
        ):
            return form.Constant(node.lineno, -operand.value)
        return form.Opaque(node.lineno, [operand])

    def _on_boolop(self, node: ast.BoolOp) -> Node:
        return form.Operation(node.lineno, "or" if type(node.op) is ast.Or else "and", self.each(node.values))

    def _on_compare(self, node: ast.Compare) -> Node:
        line, operands = node.lineno, self.each([node.left, *node.comparators])
        if len(operands) > 2:
            return form.Opaque(line, operands)
        if type(node.ops[0]) is ast.NotIn:
            return form.Operation(line, "not", [form.Operation(line, "in", operands)])
        return self._operation(line, node.ops[0], operands)

    def _on_ifexp(self, node: ast.IfExp) -> Node:
        test = self.lower(node.test)
        return form.If(
            node.lineno, test, self.lower(node.body), self.lower(node.orelse), self._guards(node.test)
        )

    def _on_call(self, node: ast.Call) -> Node:
        callee, line = node.func, node.lineno
        if type(callee) is ast.Name and callee.id == MAGIC:
            self.hashed_strings.append(node)
            return library_call(
                line, "<magic>", *[form.Constant(line, _literal_text(each)) for each in node.args]
            )
        if last_name(callee) in ("setattr", "setdefault", "update", "set_defaults"):
            named = [*map(_literal_text, node.args), *(word.arg for word in node.keywords)]
            self.changed_members.update(filter(None, named))
            self._note_added_to(getattr(callee, "value", None))
        keywords = [(word.arg, self._received(word.value, word.arg)) for word in node.keywords]
        return form.Call(line, self.lowerers[type(callee)](self, callee), self.each(node.args), keywords)

    def _on_namedexpr(self, node: ast.NamedExpr) -> Node:
        self._needs(8, "the := operator", node)
        name = node.target.id
        self.local_names.add(name)
        is_outer = self.in_comprehension or name in self.outer_names
        return form.Assign(node.lineno, form.Name(node.lineno, name), self.lower(node.value), is_outer)

    def _on_await(self, node: ast.Await) -> Node:
        return self.lower(node.value)

    def _on_yield(self, node: ast.Yield | ast.YieldFrom) -> Node:
        self.is_generator = True
        return self._other(node)

    _on_yieldfrom = _on_yield

    def _on_listcomp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Node:
        line, outer = node.lineno, self.in_comprehension
        self.in_comprehension = True
        parts = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        body: Node = form.Block(line, self.each(filter(None, parts)))
        for loop in reversed(node.generators):
            for condition in reversed(loop.ifs):
                body = form.If(line, self.lower(condition), body)
            body = form.For(line, self.lower(loop.target), self.lower(loop.iter), body, collects=True)
        self.in_comprehension = outer
        is_simple = len(parts) == len(node.generators) == 1 and not node.generators[0].ifs
        return body if is_simple and type(parts[0]) is not ast.Starred else form.Opaque(line, [body])

    _on_setcomp = _on_generatorexp = _on_dictcomp = _on_listcomp

    # Statements

    def _on_expr(self, node: ast.Expr) -> Node:
        value = node.value
        if type(value) is not ast.Constant:
            return self.lowerers[type(value)](self, value)
        if type(value.value) is str and "#" in value.value:  # A string on its own serves as a comment.
            self.hashed_strings.append(value)
        return form.Opaque(node.lineno)

    def _assign(self, target: ast.expr, value: Node) -> Node:
        is_outer = bool(self.outer_names) and any(
            getattr(part, "id", "") in self.outer_names for part in (target, *getattr(target, "elts", ()))
        )
        return form.Assign(target.lineno, self.lower(target), value, is_outer)

    def _define(self, name: str, value: Node) -> Node:
        self.local_names.add(name)
        return form.Assign(value.line, form.Name(value.line, name), value, name in self.outer_names)

    def _on_assign(self, node: ast.Assign) -> Node:
        first = node.targets[0]
        value = self._received(node.value, last_name(first) or _literal_text(getattr(first, "slice", None)))
        if type(value) is form.Mapping:
            value.name = last_name(first)
        for target in node.targets:
            value = self._assign(target, value)
        return value

    def _on_annassign(self, node: ast.AnnAssign) -> Node:
        value = self._received(node.value, last_name(node.target)) if node.value else form.Opaque(node.lineno)
        return self._assign(node.target, value)

    def _on_augassign(self, node: ast.AugAssign) -> Node:
        operands = [self.lower(node.target), self.lower(node.value)]
        return self._assign(node.target, self._operation(node.lineno, node.op, operands))

    def _on_typealias(self, node: ast.TypeAlias) -> Node:
        self._needs(12, "a type statement", node)
        return self._assign(node.name, form.Opaque(node.lineno))

    def _on_delete(self, node: ast.Delete) -> Node:
        return form.Block(node.lineno, [form.Delete(node.lineno, part) for part in self.each(node.targets)])

    def _on_global(self, node: ast.Global | ast.Nonlocal) -> Node:
        if self.function:
            self.outer_names.update(node.names)
            self.shared_names.update(node.names if type(node) is ast.Global else ())
        return form.Opaque(node.lineno)

    _on_nonlocal = _on_global

    def _on_return(self, node: ast.Return) -> Node:
        return form.Jump(node.lineno, "return", self.optional(node.value))

    def _on_raise(self, node: ast.Raise) -> Node:
        error = node.exc
        if isinstance(error, ast.Call) and last_name(error.func) == "SystemExit":
            return library_call(node.lineno, "sys.exit", *self.each(error.args))
        return form.Jump(
            node.lineno, "exit" if last_name(error) == "SystemExit" else "raise", self._other(node)
        )

    def _on_break(self, node: ast.Break | ast.Continue) -> Node:
        return form.Jump(node.lineno, "break" if type(node) is ast.Break else "continue")

    _on_continue = _on_break

    def _on_assert(self, node: ast.Assert) -> Node:
        line, test = node.lineno, node.test
        tests = test.values if type(test) is ast.BoolOp and type(test.op) is ast.And else [test]
        fail = form.Jump(line, "raise", self.optional(node.msg))
        return form.Block(line, [form.If(line, self.lower(each), form.Opaque(line), fail) for each in tests])

    def _guards(self, test: ast.expr) -> frozenset[Trouble]:
        """Code under a test of the interpreter or the installed packages is prepared for what is absent."""
        return _NAMES if _TESTS_ENVIRONMENT.search(self.lines[test.lineno - 1], 0, 300) else frozenset()

    def _on_if(self, node: ast.If) -> Node:
        line, is_typing = node.lineno, last_name(node.test) == "TYPE_CHECKING"
        test = form.Constant(line, False) if is_typing else self.lower(node.test)
        then, otherwise = self.block(node.body, line), self.block(node.orelse, line) if node.orelse else None
        branch = form.If(line, test, then, otherwise, self._guards(node.test))
        return library_call(line, "<main-guard>", branch) if outline.is_main_guard(node.test) else branch

    def _on_for(self, node: ast.For | ast.AsyncFor) -> Node:
        target, items = self.lower(node.target), self.lower(node.iter)
        return self._with_else(form.For(node.lineno, target, items, self.block(node.body, node.lineno)), node)

    _on_asyncfor = _on_for

    def _on_while(self, node: ast.While) -> Node:
        test = self.lower(node.test)
        return self._with_else(form.While(node.lineno, test, self.block(node.body, node.lineno)), node)

    def _with_else(self, loop: Node, node: ast.For | ast.AsyncFor | ast.While) -> Node:
        line = node.lineno
        if not node.orelse:
            return loop
        return form.Block(line, [loop, form.If(line, form.Opaque(line), self.block(node.orelse, line))])

    def _on_with(self, node: ast.With | ast.AsyncWith) -> Node:
        line, steps = node.lineno, []
        caught: set[str] | None = None
        for item in node.items:
            manager, value = item.context_expr, self.lower(item.context_expr)
            steps.append(self._assign(item.optional_vars, value) if item.optional_vars else value)
            if type(manager) is ast.Call and last_name(manager.func).lower().endswith(
                ("suppress", "raises", "regex")
            ):
                caught = {*map(last_name, manager.args), "OSError"}
        body: Node = self.block(node.body, line)
        if caught:
            body = form.Try(line, body, [form.Handler(_catches(caught), form.Opaque(line))])
        return form.Block(line, [*steps, body])

    _on_asyncwith = _on_with

    def _on_try(self, node: ast.Try | ast.TryStar) -> Node:
        if type(node) is ast.TryStar:
            self._needs(11, "except*", node)
        line = node.lineno
        body, handlers = self.block(node.body, line), list(map(self._handler, node.handlers))
        otherwise, final = (
            self.block(part, line) if part else None for part in (node.orelse, node.finalbody)
        )
        return form.Try(line, body, handlers, otherwise, final)

    _on_trystar = _on_try

    def _handler(self, node: ast.ExceptHandler) -> form.Handler:
        line, name = node.lineno, node.name
        match node.type:
            # Python 3.14 reads `except IOError, error:` as two classes.
            case ast.Tuple([first, ast.Name(variable)]) as kinds if (
                first.col_offset == kinds.col_offset or isinstance(first, ast.Tuple)
            ) and (variable.islower() or len(variable) == 1):
                name, node.type, self.python2_line = variable, first, self.python2_line or line
        if outline.is_silent(node):
            self.silent_handlers.append(self._at(line))
        binding = [self._define(name, form.Opaque(line))] if name else []
        catches = frozenset() if outline.gives_up(node.body) else _catches(outline.caught_by(node))
        return form.Handler(catches, form.Block(line, [*binding, *self.each(node.body)]))

    def _on_match(self, node: ast.Match) -> Node:
        self._needs(10, "a match statement", node)
        line, rest = node.lineno, None
        subject = form.Name(line, "match subject")
        for case in reversed(node.cases):
            parts = ast.walk(case.pattern)
            names = [name for part in parts if (name := getattr(part, "name", getattr(part, "rest", None)))]
            bindings = [self._define(name, form.Opaque(line)) for name in names]
            test: Node = form.Opaque(line)
            if type(case.pattern) is ast.MatchValue and not case.guard:
                test = form.Operation(line, "==", [subject, self.lower(case.pattern.value)])
            rest = form.If(line, test, form.Block(line, [*bindings, *self.each(case.body)]), rest)
        return form.Block(line, [form.Assign(line, subject, self.lower(node.subject)), rest or subject])

    def _on_import(self, node: ast.Import) -> Node:
        self._note_import(node, [alias.name for alias in node.names])
        self.local_names.update(alias.asname or alias.name.partition(".")[0] for alias in node.names)
        line = node.lineno
        return form.Block(
            line, [form.Import(line, a.name, (), 0, (a.asname,) if a.asname else ()) for a in node.names]
        )

    def _on_importfrom(self, node: ast.ImportFrom) -> Node:
        self._note_import(node, [] if node.level else [node.module or ""])
        names = tuple(alias.name for alias in node.names)
        aliases = tuple(alias.asname or alias.name for alias in node.names)
        self.local_names.update(aliases)
        return form.Import(node.lineno, node.module or "", names, node.level, aliases)

    def _note_import(self, node: ast.Import | ast.ImportFrom, modules: list[str]) -> None:
        self.packages.update(module.partition(".")[0] for module in modules)
        if getattr(node, "is_lazy", False):
            self._needs(15, "a lazy import", node)

    # Definitions

    def _note_docstring(self, body: Sequence[ast.stmt]) -> bool:
        text = outline.docstring(body)
        if text is not None:
            self.facts["comment_lines"] += count_lines(f'"{text}"')
        return bool(text and text.strip())

    def _note_definition(self, node: outline.Definition) -> None:
        is_documented = self._note_docstring(node.body)
        if node.type_params:
            self._needs(12, "a type parameter", node)
        if self.is_public and node.name[0] != "_":
            self.facts["public_definitions"] += 1
            self.undocumented += [] if is_documented else [Mention(node.name, self._at(node.lineno))]

    def _on_classdef(self, node: ast.ClassDef) -> Node:
        self._note_definition(node)
        bases = self.each(base for base in node.bases if last_name(base) not in _PLAIN_BASES)
        constructor = outline.data_class_constructor(node)
        marks = (
            [] if constructor else self.each([*node.decorator_list, *(word.value for word in node.keywords)])
        )
        outer = self.local_names, self.is_public
        self.local_names, self.is_public = set(), self.is_public and node.name[0] != "_"
        body = self.block([*node.body, *constructor], node.lineno)
        self.local_names, self.is_public = outer
        return self._define(node.name, form.Class(node.lineno, node.name, bases, body, marks))

    def _on_functiondef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> Node:
        self._note_definition(node)
        self.test_names += [node.name] if node.name.startswith("test") else []
        function = self._function(node.name, node, node.body)
        function.decorators = self.each(
            mark for mark in node.decorator_list if not outline.is_transparent(mark)
        )
        return self._define(node.name, function)

    _on_asyncfunctiondef = _on_functiondef

    def _on_lambda(self, node: ast.Lambda) -> Node:
        return self._function("lambda", node, [ast.Return(node.body, lineno=node.lineno)])

    def _function(
        self, name: str, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, body: Sequence[ast.stmt]
    ) -> form.Function:
        parameters = self._parameters(node.args)
        outer = self.function, self.local_names, self.outer_names, self.is_public
        flags = self.is_generator, self.in_comprehension
        self.function, self.local_names, self.outer_names, self.is_public = name, set(), set(), False
        self.is_generator = self.in_comprehension = False
        block = self.block(body, node.lineno)
        names = frozenset(self.local_names - self.outer_names)
        function = form.Function(node.lineno, parameters, block, name, (), names, self.is_generator)
        self.function, self.local_names, self.outer_names, self.is_public = outer
        self.is_generator, self.in_comprehension = flags
        return function

    def _parameters(self, declared: ast.arguments) -> list[form.Parameter]:
        plain = [*declared.posonlyargs, *declared.args]
        defaults = [None] * (len(plain) - len(declared.defaults)) + declared.defaults
        listed: list[tuple[ast.arg | None, ast.expr | None, Any]] = [
            *((arg, default, "plain") for arg, default in zip(plain, defaults, strict=True)),
            (declared.vararg, None, "rest"),
            *(
                (arg, default, "keyword")
                for arg, default in zip(declared.kwonlyargs, declared.kw_defaults, strict=True)
            ),
            (declared.kwarg, None, "keywords"),
        ]
        keeps_types = "typer" in self.packages  # It makes options of them.
        return [
            form.Parameter(
                arg.arg,
                self._received(default, arg.arg) if default else None,
                kind,
                self.lower(arg.annotation) if keeps_types and arg.annotation else None,
            )
            for arg, default, kind in listed
            if arg
        ]


def _literal_text(node: ast.expr | None) -> str | None:
    return node.value if type(node) is ast.Constant and type(node.value) is str else None


@cache
def _lowerers(lowering: Any) -> dict[type, Callable[[Any, Any], Node]]:
    kinds = (*ast.expr.__subclasses__(), *ast.stmt.__subclasses__())
    return {kind: getattr(lowering, f"_on_{kind.__name__.lower()}", lowering._other) for kind in kinds}
