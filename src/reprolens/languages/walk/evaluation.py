"""Walks R, Julia or MATLAB code in the order of running, and follows the strings in it. Nothing is run."""

import re
from collections.abc import Sequence

from reprolens.facts.shell import UNKNOWN
from reprolens.languages.walk.calls import Calls
from reprolens.languages.walk.dialect import Role
from reprolens.languages.walk.tree import NOTHING, Node
from reprolens.languages.walk.values import ANYTHING, BUILDERS, Call, Value, joined
from reprolens.model.location import Location
from reprolens.readers.literals import may_matter

MAX_REPEATED_STEPS = 20_000
"""Loops are unrolled and functions followed until this many nodes have been read again."""
MAX_CALL_DEPTH = 3
_DECLARATIONS = frozenset({"import", "require", "include"})


class Evaluation(Calls):
    def run(self, body: Node, start: Location) -> None:
        self.start = start
        self.value(body)
        self.found.runs_at_top_level = self.found.runs_at_top_level or self._does_work(body)

    def _does_work(self, node: Node) -> bool:
        if node.kind == "call":
            role = self._role(node.text)
            if role is None or (role.name not in BUILDERS and role.name not in _DECLARATIONS):
                return True
        return node.kind == "skipped" or (
            node.kind != "function" and any(map(self._does_work, node.children))
        )

    def value(self, node: Node, name: str = "") -> Value:
        """`name` is the variable or keyword that takes the value."""
        self.steps += self.repeating
        kind = node.kind
        if kind == "name":
            if "::" in node.text:
                self.add_import(node.text.partition("::")[0], node)
            return self.flow.get(node.text)
        if kind == "call":
            return self._call(node)
        if kind == "string":
            if not self.repeating and may_matter(node.text, name):
                self.found.literals.add(node.text, self.at(node), name)
            return (node.text,)
        if kind == "constant":
            return (node.text,)
        if kind == "group":
            for child in node.children:
                self.value(child)
            return ANYTHING
        return _VISITS[kind](self, node) or ANYTHING

    def _pair(self, node: Node) -> Value:
        values = [self.value(child, node.text) for child in node.children]
        return values[0]

    def _skipped(self, node: Node) -> None:
        for variable in node.text.split():
            self.flow.set(variable, ANYTHING)

    def _import(self, node: Node) -> None:
        self.add_import(node.text, node)

    def _block(self, node: Node) -> Value:
        value, last = ANYTHING, node.children[-1] if node.children and self.in_function else None
        for child in node.children:
            self.discarded = None if child is last else child
            value = self.value(child)
        return value

    def _assign(self, node: Node) -> Value:
        given, *target = node.children
        value = self.value(given, node.text.rstrip("$").rpartition("$")[2])
        for part in target:
            self.value(part)
        variable, is_part, _ = node.text.partition("$")
        self.flow.set(variable, ANYTHING if is_part else value)
        if (
            given.kind == "name"
            and given.text not in self.flow.variables
            and (role := self._role(given.text))
        ):
            self.aliases[variable] = role
        if given.kind == "function" and not is_part:
            self.functions[variable] = given, self.start, self.last_function_matters
        return value

    def _function(self, node: Node) -> None:
        outer, self.in_function = self.in_function, True
        before = self.effects
        with self.flow.branch(local=True):
            for parameter in node.children[:-1]:
                self._pair(parameter)
                self.flow.set(parameter.text, ANYTHING)
            result = self.value(node.children[-1])
        self.last_function_matters = self.effects > before or result != ANYTHING
        self.in_function = outer

    def _if(self, node: Node) -> None:
        condition, *branches = node.children or [NOTHING]
        asked_before, self.asked_for = self.asked_for, self.asked_for if self.in_condition else []
        checks, outer, self.in_condition = self.checks, self.in_condition, True
        decided = self.value(condition)
        self.in_condition = outer
        # Only a literal settles it: a variable such as `redo <- FALSE` is there to be changed.
        is_dead = condition.kind == "constant" and decided[0] in ("FALSE", "0")
        for index, branch in enumerate(branches[is_dead:]):
            taken = not index and (len(branches) == 2 if is_dead else decided == ("TRUE",))
            with self.flow.branch(guarded=self.checks > checks, certain=taken):
                self.value(branch)
        self.asked_for = asked_before

    def _for(self, node: Node) -> None:
        given, body = node.children
        first, *rest = self.value(given)
        before = self.effects
        with self.flow.branch(certain=UNKNOWN not in first):
            self.flow.set(node.text, (first,))
            self.value(body)
            outer, self.repeating = self.repeating, True
            for item in rest if self.effects > before else ():
                spent = self.steps > MAX_REPEATED_STEPS
                if spent and outer:
                    break
                self.flow.set(node.text, ANYTHING if spent else (item,))
                self.value(body)
                if spent:
                    break
            self.repeating = outer
        if rest:
            self.flow.set(node.text, ANYTHING)

    def _try(self, node: Node) -> None:
        body, handler = node.children
        with self.flow.branch(guarded=True, certain=True):
            self.value(body)
        with self.flow.branch():
            self.value(handler)
        if not handler.children:
            self.found.silent_handlers.append(self.at(handler))

    def _role(self, name: str) -> Role | None:
        if name in self.aliases:
            return self.aliases[name]
        if name in self.functions or (self.dialect.name == "matlab" and name in self.flow.variables):
            return None
        roles = self.dialect.roles
        return roles.get(name) or roles.get(name.rpartition("." if self.dialect.name == "julia" else ":")[2])

    def _call(self, node: Node) -> Value:
        if "::" in node.text:
            self.add_import(node.text.partition("::")[0], node)
        role = self._role(node.text)
        if role and role.name == "attempt":
            return self._attempt(node)
        if role and role.name == "lazy":
            with self.flow.branch():
                return self.value(Node("group", "", node.line, node.children))
        call = Call(node, [], {})
        for child in node.children:
            if child.kind == "pair":
                call.named[child.text] = self.value(child.children[0], child.text)
            else:
                call.positional.append(self.value(child))
        if role is None:
            if node.text in self.functions:
                return self._follow(*self.functions[node.text], call)
            self.unknown_call(call)
            return ANYTHING if node.children else self.flow.get(node.text)
        if role.name in BUILDERS:
            return BUILDERS[role.name](call)
        if role.name == "template":
            return self._template(call)
        if role.name in ("map", "map_first"):
            return self._map(call, 1 if role.name == "map" else 0)
        return self.known_call(role, call)

    def _follow(self, function: Node, start: Location, matters: bool, call: Call) -> Value:
        """Read one of the file's own functions again, with the arguments of this call."""
        if not matters or self.in_function or self.depth >= MAX_CALL_DEPTH or self.steps > MAX_REPEATED_STEPS:
            return ANYTHING
        outer = self.start, self.via, self.repeating
        self.via, self.start, self.repeating = self.via or self.at(call.node), start, True
        self.depth += 1
        positional = iter(call.positional)
        with self.flow.branch(certain=True, local=True):
            for parameter in function.children[:-1]:
                if parameter.text == "...":
                    positional = iter(())
                given = call.named.get(parameter.text) or next(positional, None)
                self.flow.set(parameter.text, given or self._pair(parameter))
            result = self.value(function.children[-1])
        self.depth -= 1
        self.start, self.via, self.repeating = outer
        return ANYTHING if _may_return_early(function.children[-1]) else result

    def _map(self, call: Call, position: int) -> Value:
        """As in lapply(packages, library) or lapply(files, function(f) ...)."""
        nodes = [child for child in call.node.children if child.kind != "pair"]
        if len(nodes) < 2:
            return ANYTHING
        function, items = nodes[position], call.positional[1 - position]
        matters = self.last_function_matters
        for item in items:
            each = Call(Node("call", function.text, call.node.line), [(item,)], call.named)
            if function.kind == "function":
                self._follow(function, self.start, matters, each)
            elif function.text in self.functions:
                self._follow(*self.functions[function.text], each)
            elif function.kind in ("name", "string") and (role := self._role(function.text)):
                self.known_call(role, each)
        return ANYTHING

    def _attempt(self, node: Node) -> Value:
        """R's try and tryCatch."""
        discarded = self.discarded is node
        named = {child.text: child.children[0] for child in node.children if child.kind == "pair"}
        handler = named.get("error") or named.get("condition")
        is_try = node.text.endswith("try")
        with self.flow.branch(guarded=is_try or handler is not None, certain=True):
            for child in node.children:
                self.value(child)
        if handler and handler.kind == "function":
            if _does_nothing([handler.children[-1]], discarded):
                self.found.silent_handlers.append(self.at(handler))
        elif is_try and discarded and named.get("silent", NOTHING).text == "TRUE":
            self.found.silent_handlers.append(self.at(node))
        return ANYTHING

    def _template(self, call: Call) -> Value:
        """R's glue."""
        pieces = re.split(r"\{([^{}]*)\}", joined(call.positional, "")[0])
        parts = [
            call.named.get(piece) or self.flow.get(piece) if index % 2 else (piece,)
            for index, piece in enumerate(pieces)
        ]
        return joined(parts, "")


def _does_nothing(statements: Sequence[Node], discarded: bool) -> bool:
    """Giving NULL is doing something, where the caller looks at the result."""
    return all(
        _does_nothing(node.children, discarded)
        if node.kind == "block" or (node.kind == "call" and node.text in ("invisible", "return"))
        else discarded and node.kind in ("constant", "name")
        for node in statements
    )


def _may_return_early(body: Node) -> bool:
    return body.kind == "block" and any(node.kind in ("if", "for") for node in body.children)


_VISITS = {
    "skipped": Evaluation._skipped,
    "pair": Evaluation._pair,
    "import": Evaluation._import,
    "block": Evaluation._block,
    "assign": Evaluation._assign,
    "function": Evaluation._function,
    "if": Evaluation._if,
    "for": Evaluation._for,
    "try": Evaluation._try,
}
