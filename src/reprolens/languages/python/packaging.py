"""The arguments of a setup.py's `setup()` call, worked out without running it.

What matters here is all that may be required, so every branch is followed and what it adds is kept.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from reprolens.errors import UnreadableError
from reprolens.facts.code import Access, Import
from reprolens.flow import form
from reprolens.flow.code import Cell, Code
from reprolens.flow.expressions import combine
from reprolens.flow.form import ANY_TROUBLE, Node
from reprolens.flow.language import Invocation, Role, RoleHandler
from reprolens.flow.paths import inside
from reprolens.flow.run import Run
from reprolens.flow.scripts import run_code
from reprolens.flow.values import ITEMS, MAX_ITEMS, NULL, OPEN, UNBOUND, Record, Value, is_plain, new_list
from reprolens.languages.python import Python, outline
from reprolens.languages.python.lowering import Lowering, library_call
from reprolens.languages.python.syntax import Tree, parse_tree
from reprolens.languages.snippets import NoFiles
from reprolens.model.location import Location

_STEPS = 10_000
_MAX_MENTIONS = 20
type MarkerOf = Callable[[ast.expr, bool], str]
"""The environment marker under which a test holds, or fails. Empty where none fits."""


class Text(Struct, frozen=True):
    text: str
    line: int
    marker: str | None = None
    """The condition under which it is there; empty where no marker can say it."""


class Opaque(Struct, frozen=True):
    """A value that only running would give, with the strings that went into it, such as a file's name."""

    mentions: tuple[Text, ...] = ()


type Argument = Text | Opaque | list[Argument] | dict[str, Argument]


class SetupScript(Struct):
    arguments: dict[str, Argument] | None
    """Those of `setup()`, with the key '**' where some could not be seen."""
    imports: list[Import]
    reads: list[Text]
    """The files that it opens whenever it runs, from its own folder."""
    python2_line: int | None


def read_setup(path: str, text: str, marker_of: MarkerOf) -> SetupScript:
    tree, start = parse_tree(text), Location("setup.py", None, 1)
    if tree.error and not tree.is_python2:
        raise UnreadableError(f"Python that does not parse (line {tree.error.lineno})")
    lowering = _SetupLowering(tree, start, marker_of)
    code = Code(start.path, _LANGUAGE, [Cell(_LANGUAGE, text, start, lowering.parsed())])
    run = Run(NoFiles(), code, _STEPS, "")
    run_code(run, code)
    sure = [
        event
        for event in run.events
        if isinstance(event, Import | Access) and event.certain and not event.guarded
    ]
    reads = [(inside(it.path, ""), it.at.line) for it in sure if type(it) is Access and it.action == "read"]
    given = run.process.slots.get("setup")
    arguments = given and lowering.argument(Record(slots=given), "setup")
    return SetupScript(
        arguments if isinstance(arguments, dict) else {} if given is not None else None,
        [
            Import(it.module, Location(path, None, it.at.line), it.names)
            for it in sure
            if type(it) is Import and not it.level
        ],
        [
            Text(name, line or 1)
            for name, line in reads
            if name and is_plain(name) and name not in run.written
        ],
        lowering.python2_line,
    )


class _SetupLowering(Lowering):
    def __init__(self, tree: Tree, start: Location, marker_of: MarkerOf) -> None:
        super().__init__(tree, start)
        self.marker_of = marker_of
        self.marker: str | None = None
        self.literals: dict[str, list[Text]] = defaultdict(list)
        self.sources: dict[str, list[Node]] = defaultdict(list)
        """The expressions that give each variable, function, key or keyword its value."""

    def _note_string(self, text: str, node: ast.expr, receiver: str = "") -> None:
        for part in dict.fromkeys([text, *text.split()[:MAX_ITEMS], *text.split("\n")[:MAX_ITEMS]]):
            self.literals[part].append(Text(part, node.lineno, self.marker))

    def _under(self, marker: str | None, nodes: Sequence[ast.AST], line: int, role: str = "<maybe>") -> Node:
        outer = self.marker
        if marker is not None:
            self.marker = marker if outer is None else f"{outer} and {marker}" if outer and marker else ""
        body = form.Block(line, self.each(nodes))
        self.marker = outer
        return library_call(line, role, body)

    def _on_if(self, node: ast.If) -> Node:
        line, test = node.lineno, node.test
        if outline.is_main_guard(test):
            return self.block(node.body, line)
        sides = ((True, node.body), (False, node.orelse))
        return form.Block(
            line, [self._under(self.marker_of(test, holds), body, line) for holds, body in sides]
        )

    def _on_ifexp(self, node: ast.IfExp) -> Node:
        sides = ((True, node.body), (False, node.orelse))
        both = [self._under(self.marker_of(node.test, holds), [value], node.lineno) for holds, value in sides]
        return library_call(node.lineno, "<either>", *both)

    def _on_for(self, node: ast.For | ast.AsyncFor) -> Node:
        turn = self._assign(node.target, form.Opaque(node.lineno, [self.lower(node.iter)]))
        return form.Block(node.lineno, [turn, self._under(None, node.body, node.lineno)])

    def _on_try(self, node: ast.Try | ast.TryStar) -> Node:
        line = node.lineno
        fallbacks = [self._under("", handler.body, line) for handler in node.handlers]
        return form.Block(
            line, [*fallbacks, self._under(None, node.body + node.orelse + node.finalbody, line)]
        )

    def _on_raise(self, node: ast.Raise) -> Node:
        return form.Opaque(node.lineno)

    def _on_list(self, node: ast.Tuple | ast.List | ast.Set) -> Node:
        items = [item.value if type(item) is form.Spread else item for item in self.each(node.elts)]
        return (
            form.Vector(node.lineno, items)
            if type(getattr(node, "ctx", None)) is ast.Store
            else library_call(node.lineno, "<list>", *items)
        )

    def _on_dict(self, node: ast.Dict) -> Node:
        lowered = super()._on_dict(node)
        assert isinstance(lowered, form.Mapping)
        for key, value in lowered.pairs:
            self.sources[str(getattr(key, "value", ""))].append(value)
        # An empty one is filled in plain sight.
        return (
            lowered
            if node.keys
            else form.Mapping(node.lineno, [(form.Constant(1, ""), form.Constant(1, None))])
        )

    def _operation(self, line: int, operator: ast.AST, operands: list[Node]) -> Node:
        is_sum = isinstance(operator, ast.Add)
        return (
            library_call(line, "<sum>", *operands) if is_sum else super()._operation(line, operator, operands)
        )

    def _assign(self, target: ast.expr, value: Node) -> Node:
        name = outline.last_name(target) or str(getattr(getattr(target, "slice", None), "value", ""))
        self.sources[name].append(value)
        if self.marker is not None and isinstance(target, ast.Name):  # What was there may stay.
            value = library_call(value.line, "<keep>", form.Constant(value.line, name), value)
        return super()._assign(target, value)

    def _define(self, name: str, value: Node) -> Node:
        self.sources[name].append(value)
        return super()._define(name, value)

    def _on_call(self, node: ast.Call) -> Node:
        lowered = super()._on_call(node)
        for keyword, value in getattr(lowered, "keywords", ()):
            self.sources[keyword].append(value)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("append", "extend"):
            self.sources[outline.last_name(node.func.value)] += getattr(lowered, "arguments", ())
        return lowered

    def argument(self, value: Value, name: str, depth: int = 0) -> Argument:
        if isinstance(value, str) and is_plain(value):
            texts = self.literals.get(value) or [
                Text(value, next(iter(self.sources[name]), form.Opaque(1)).line)
            ]
            return next((text for text in texts if text.marker is None), texts[0])
        if type(value) is Record and value.kind == "dict" and depth < 3:
            pairs = {"**" if key is OPEN else str(key): inner for key, inner in value.slots.items()}
            return {
                key: self.argument(inner, key, depth + 1) for key, inner in pairs.items() if inner is not NULL
            }
        items = _items(value)
        if items is None or depth > 3:
            return Opaque(self._mentions(name))
        known = dict.fromkeys(item if isinstance(item, str) else None for item in items if item is not NULL)
        return [self.argument(item, name, depth + 1) for item in known]

    def _mentions(self, name: str) -> tuple[Text, ...]:
        names, found = [name], []
        for current in names:
            for node in form.walk(self.sources[current]):
                if type(node) is form.Constant and isinstance(node.value, str) and "." in node.value:
                    found.append(Text(node.value, node.line))
                elif type(node) is form.Name and node.name not in names and len(names) < _MAX_MENTIONS:
                    names.append(node.name)
        return tuple(found[:_MAX_MENTIONS])


def _items(value: Value) -> tuple[Value, ...] | None:
    return (
        value.slots[ITEMS]
        if type(value) is Record and value.kind == "list"
        else value
        if type(value) is tuple
        else None
    )


def _listed(values: Sequence[Value]) -> Record:
    """An unknown part stays as one unknown item. A null keeps it from being taken for a list to be filled."""
    items = tuple(item for value in values for item in _items(value) or (value,) if item is not NULL)
    return new_list(
        (items if len(items) <= MAX_ITEMS else (*dict.fromkeys(items[: MAX_ITEMS // 2]), None)) or (NULL,)
    )


def _maybe(run: Run, call: Invocation) -> Value:
    with run.setting(certain=False, handled=ANY_TROUBLE):
        value = run.value(call.nodes[0])
    run.jump = None
    return value


def _sum(run: Run, call: Invocation) -> Value:
    left, right = call.arguments
    return _listed(call.arguments) if _items(left) or _items(right) else combine(run, left, "+", right)


def _keep(run: Run, call: Invocation) -> Value:
    name, value = call.arguments
    old = run.lookup(name)
    return _listed([old, value]) if old is not UNBOUND and (_items(old) or _items(value)) else value


def _extend(run: Run, call: Invocation) -> None:
    if call.name.endswith(("append", "extend", "insert", "add")):
        run.put(call.owner, ITEMS, _listed([call.owner, call.argument(-1)]).slots[ITEMS])


def _setup(run: Run, call: Invocation) -> None:
    run.process.slots.setdefault("setup", {}).update(call.keywords)


_HANDLERS: dict[str, RoleHandler] = {
    "<maybe>": _maybe,
    "<either>": lambda run, call: _listed(call.arguments),
    "<list>": lambda run, call: _listed(call.arguments),
    "<sum>": _sum,
    "<keep>": _keep,
    "change_list": _extend,
    "setup": _setup,
}


class _SetupPython(Python):
    def handlers(self) -> Mapping[str, RoleHandler]:
        return {**super().handlers(), **_HANDLERS}

    @cached_property
    def roles(self) -> dict[str, Role]:
        own = {name: Role(name) for name in (*_HANDLERS, "setup")} | {".setup": Role("setup")}
        return Python().roles | own | {"<maybe>": Role("<maybe>", 0, {"quoted": ""})}


_LANGUAGE = _SetupPython()
