"""R, from its syntax tree into the shared form.

Many R functions look their arguments up among the columns of a data frame, or never evaluate them. So a name
is judged only where it is surely evaluated in the ordinary way. Elsewhere it is masked.
"""

from collections.abc import Callable, Iterator, Sequence

from reprolens.facts.code import Fault
from reprolens.flow import form
from reprolens.flow.form import ANY_TROUBLE, Node
from reprolens.flow.language import Role
from reprolens.knowledge.vocabulary import words
from reprolens.languages.r import exports
from reprolens.languages.r.names import IS_OPTIONAL, TABLE, FunctionName, MaskedName, PackageName, RParsed
from reprolens.languages.r.syntax import Syntax, parse
from reprolens.model.location import Location

_CONSTANTS = {"TRUE": True, "FALSE": False, "NULL": None}
_OPERATORS = {sign: sign for sign in ("+", "-", "*", "==", "!=", "<", "<=", ">", ">=")}
_OPERATORS |= {"&&": "and", "||": "or", "!": "not"}
_PIPES = ("|>", "%>%", "%T>%", "%<>%", "%!>%")
_PIPED = "."
_KNITTED = (".rmd", ".rmarkdown", ".qmd", ".rnw")
_DECLARING_ROLES = frozenset(
    {
        "attach",
        "require",
        "vector",
        "named_list",
        "join",
        "paste",
        "format",
        "same",
        "range",
        "parent",
    }
)
_NOT_FILES = frozenset({"stdin", "stdout", "stderr", "clipboard"})
_TARGETS = frozenset({"tar_target", "tar_file", "tar_render", "tar_quarto", "tar_qs", "tar_rds", "tar_fst"})


def lower(text: str, start: Location, roles: dict[str, Role]) -> RParsed:
    parsed = parse(text)
    lowering = _Lowering(roles, uses_data_table="data.table" in text or ":=" in text)
    body = lowering.block(parsed.statements, 1, is_used=False)

    def at(line: int) -> Location:
        return Location(start.path, start.cell, (start.line or 1) + line)

    facts = {
        "comment_lines": parsed.comment_lines,
        "silent_handlers": tuple(map(at, lowering.silent_handlers)),
        "runs_at_top_level": lowering.does_work,
    }
    faults = []
    if parsed.error:
        faults.append(Fault("syntax", parsed.error[1], at(parsed.error[0])))
        # What the broken statement would have defined is lost.
        body.statements = [form.Call(1, form.Library(1, "eval")), *body.statements]
    if line := next((line for string, line, _ in lowering.strings if not string.isascii()), 0):
        body.statements = [form.Call(line, form.Library(line, "<non-ASCII>")), *body.statements]
    if start.path.lower().endswith(_KNITTED) and ("setwd" in text or "root.dir" in text):
        folder, last = form.Name(1, ".folder"), text.count("\n") + 1
        before = form.Assign(1, folder, form.Call(1, form.Library(1, "getwd")))
        body.statements = [
            before,
            *body.statements,
            form.Call(last, form.Library(last, "<chunk-end>"), [folder]),
        ]
    shared = frozenset(lowering.shared_names)
    return RParsed(body, lowering.strings, faults, facts, shared, defines=frozenset(lowering.defines))


class _Lowering:
    def __init__(self, roles: dict[str, Role], *, uses_data_table: bool) -> None:
        self._roles = roles
        self._uses_data_table = uses_data_table
        self._plain = words(TABLE, "plain_functions")
        self._is_masked = False
        self._discarded: Syntax | None = None
        self._on_exit: list[Node] | None = None
        """Within a function, what its calls of on.exit() have left to do."""
        self._own_functions: dict[str, bool] = {}
        """Whether each evaluates its first argument."""
        self.strings: list[tuple[str, int, str]] = []
        self.silent_handlers: list[int] = []
        self.shared_names: set[str] = set()
        self.defines: set[str] = set()
        self.does_work = False

    def node(self, syntax: Syntax, receiver: str = "") -> Node:
        kind, text, line = syntax.kind, syntax.text, syntax.line + 1
        if kind == "call":
            return _SPECIAL.get(text, _Lowering._call)(self, syntax)
        if kind == "name":
            if text in ("T", "F"):
                return form.Constant(line, text == "T")
            return (PackageName if "::" in text else MaskedName if self._is_masked else form.Name)(line, text)
        if kind == "string":
            self.strings.append((text, line, receiver or syntax.keyword))
            return form.Constant(line, text)
        if kind == "function":
            return self._function(syntax)
        if text.isdecimal() and len(text) < 6:  # R prints larger numbers in ways of its own.
            return form.Constant(line, int(text))
        return form.Constant(line, _CONSTANTS[text]) if text in _CONSTANTS else form.Opaque(line)

    def _each(self, parts: Sequence[Syntax]) -> list[Node]:
        return [self.node(part) for part in parts]

    def _masked(self, syntax: Syntax) -> Node:
        outer, self._is_masked = self._is_masked, True
        node = self.node(syntax)
        self._is_masked = outer
        return node

    def block(self, statements: Sequence[Syntax], line: int, *, is_used: bool) -> form.Block:
        nodes = []
        for statement in statements:
            self._discarded = None if is_used and statement is statements[-1] else statement
            nodes.append(self.node(statement))
        return form.Block(line, nodes)

    def _braces(self, syntax: Syntax) -> Node:
        return self.block(syntax.arguments, syntax.line + 1, is_used=self._on_exit is not None)

    # Operators

    def _operation(self, syntax: Syntax) -> Node:
        line, operands = syntax.line + 1, self._each(syntax.arguments)
        if syntax.text in _OPERATORS and operands:
            return form.Operation(line, _OPERATORS[syntax.text], operands)
        return operands[0] if syntax.text == "(" and operands else form.Opaque(line, operands)

    def _is_null(self, syntax: Syntax) -> Node:
        line = syntax.line + 1
        return form.Operation(line, "==", [*self._each(syntax.arguments[:1]), form.Constant(line, None)])

    def _index(self, syntax: Syntax) -> Node:
        owner, *keys = syntax.arguments
        line, held = syntax.line + 1, self.node(owner)
        if syntax.text in ("$", "@"):
            return form.Index(line, held, form.Constant(line, keys[0].text))
        # A data.table looks its subscripts up among its columns, and may come from a file or another script.
        may_mask = syntax.text == "[" and (self._uses_data_table or len(keys) > 1 or keys[0].kind == "call")
        lowered = [self._masked(key) if may_mask else self.node(key) for key in keys]
        if len(keys) == 1 and keys[0].text == "!":
            # As in packages[!installed]: any of the items may be left.
            return form.Block(line, [lowered[0], held])
        return form.Index(line, held, lowered[0] if len(keys) == 1 else form.Opaque(line, lowered))

    def _assignment(self, syntax: Syntax) -> Node:
        target, value = syntax.arguments[:: -1 if syntax.text[:2] == "->" else 1]
        receiver = target.arguments[-1].text if target.text in ("$", "[[") else target.text
        if value.kind == "function":
            self._own_functions[target.text] = _evaluates_first_parameter(value)
        return self._assign(target, self.node(value, receiver), is_outer=syntax.text in ("<<-", "->>"))

    def _assign(self, target: Syntax, value: Node, *, is_outer: bool = False) -> Node:
        line = target.line + 1
        if target.kind in ("name", "string"):
            if is_outer:
                self.shared_names.add(target.text)
            if is_outer or self._on_exit is None:
                self.defines |= {target.text, target.text + "()" * (type(value) is form.Function)}
            return form.Assign(line, form.Name(line, target.text), value, is_outer)
        if target.text in ("$", "@", "[", "[[") and type(part := self.node(target)) is form.Index:
            return form.Assign(line, part, value, is_outer)
        # As in names(x) <- v, which calls `names<-`.
        callee = form.Library(line, f"{target.text}<-")
        return form.Opaque(line, [value, *self._each(target.arguments[:1]), form.Call(line, callee)])

    def _pipe(self, syntax: Syntax) -> Node:
        """`x |> f(y)` is `. <- x; f(., y)`."""
        stages = []
        while syntax.kind == "call" and syntax.text in _PIPES and len(syntax.arguments) == 2:
            stages.append((syntax.text, syntax.arguments[1]))
            syntax = syntax.arguments[0]
        line, sign = syntax.line + 1, stages[-1][0]
        if syntax.text == _PIPED and syntax.kind == "name":  # This makes a function.
            return form.Opaque(line, [self._deferred(stage) for _, stage in stages])
        steps = [] if sign == "|>" or self._is_masked else [FunctionName(line, sign)]
        nodes: list[Node] = [*steps]
        value = self.node(syntax)
        for _, stage in reversed(stages):
            nodes.append(form.Assign(line, form.Name(line, _PIPED), value))
            value = self._stage(stage)
        nodes.append(self._assign(syntax, value) if sign == "%<>%" else value)
        return form.Block(line, nodes)

    def _stage(self, stage: Syntax) -> Node:
        if stage.kind not in ("call", "name") or stage.text in ("{", "(", "$", "[", "[["):
            return self._masked(stage)
        arguments = [
            Syntax("name", _PIPED, each.line, (), each.keyword)
            if each.text == "_" and each.kind == "name"
            else each
            for each in stage.arguments
        ]
        if not any(each.kind == "name" and each.text == _PIPED for each in arguments):
            arguments.insert(0, Syntax("name", _PIPED, stage.line))
        return self._call(Syntax("call", stage.text, stage.line, arguments, callee=stage.callee))

    # Control

    def _if(self, syntax: Syntax) -> Node:
        test, then, *otherwise = self._each(syntax.arguments)
        asks = any(part.text == "exists" for part in _calls_in(syntax.arguments[0]))
        for call in form.walk(test):
            if type(call) is form.Call and getattr(call.callee, "name", "").startswith("require"):
                # As in `if (!require(x)) stop(...)`, where the package is needed after all.
                stops = any(part.text in ("stop", "quit", "q") for part in _calls_in(syntax.arguments[1]))
                call.keywords = [*call.keywords, (IS_OPTIONAL, form.Constant(call.line, not stops))]
        guards = frozenset[form.Trouble](["names"] if asks else [])
        return form.If(syntax.line + 1, test, then, otherwise[0] if otherwise else None, guards)

    def _for(self, syntax: Syntax) -> Node:
        variable, items, body = syntax.arguments
        line = syntax.line + 1
        as_vector = form.Call(line, form.Library(line, "c"), [self.node(items)])
        given = as_vector if items.kind == "string" else as_vector.arguments[0]
        return form.For(line, form.Name(line, variable.text), given, self.node(body))

    def _while(self, syntax: Syntax) -> Node:
        *test, body = self._each(syntax.arguments)
        return form.While(syntax.line + 1, test[0] if test else form.Constant(syntax.line + 1, True), body)

    def _jump(self, syntax: Syntax) -> Node:
        line = syntax.line + 1
        if syntax.text != "return":
            return form.Jump(line, "break" if syntax.text == "break" else "continue")
        value = self.node(syntax.arguments[0]) if syntax.arguments else None
        return form.Jump(line, "return", value) if self._on_exit is not None else value or form.Opaque(line)

    def _switch(self, syntax: Syntax) -> Node:
        if not syntax.arguments:
            return form.Opaque(syntax.line + 1)
        line, (subject, *cases) = syntax.line + 1, syntax.arguments
        chosen = form.Name(line, f"switch {line}")
        given = form.Assign(line, chosen, self.node(subject))
        rest: Node = form.Opaque(line)
        tests: list[Node] = []
        branches = []
        for case in cases:
            is_named = form.Operation(line, "==", [chosen, form.Constant(line, case.keyword)])
            tests.append(is_named if case.keyword else form.Opaque(line))
            if case.kind != "missing":  # An empty case falls through to the next.
                branches.append((form.Operation(line, "or", tests), self.node(case)))
                tests = []
        for test, body in reversed(branches):
            rest = form.If(line, test, body, rest)
        return form.Block(line, [given, rest])

    def _try(self, syntax: Syntax) -> Node:
        line, is_discarded = syntax.line + 1, self._discarded is syntax
        named = {each.keyword: each for each in syntax.arguments}
        handler = named.get("error") or named.get("condition")
        if handler and handler.kind == "function" and _does_nothing(handler.arguments[-1], is_discarded):
            self.silent_handlers.append(handler.line)
        elif is_discarded and "silent" in named and named["silent"].text in ("TRUE", "T"):
            self.silent_handlers.append(syntax.line)
        tried = [each for each in syntax.arguments if each.keyword in ("", "expr")]
        body = form.Block(line, self._each(tried[:1]))
        others = [each for each in syntax.arguments if each.keyword not in ("", "expr", "finally", "silent")]
        recovery = form.Opaque(
            line, [form.Call(line, self._masked(each), [form.Opaque(line)]) for each in others]
        )
        # Reading an absent file warns before it fails.
        catches = handler or syntax.text == "try" or "warning" in named
        final = self.node(named["finally"]) if "finally" in named else None
        return form.Try(
            line, body, [form.Handler(ANY_TROUBLE if catches else frozenset(), recovery)], None, final
        )

    def _function(self, syntax: Syntax) -> Node:
        *defaults, body = syntax.arguments
        line, outer, self._on_exit = syntax.line + 1, self._on_exit, []
        parameters: list[form.Parameter] = []
        has_dots = False
        for each in defaults:
            default = None if each.kind == "missing" else self._masked(each)
            kind = "rest" if each.keyword == "..." else "keyword" if has_dots else "plain"
            parameters.append(form.Parameter(each.keyword, default, kind))  # type: ignore[arg-type]
            has_dots |= kind == "rest"
        self._discarded = None
        lowered = self.node(body)
        if self._on_exit:
            lowered = form.Try(line, lowered, (), None, form.Block(line, self._on_exit))
        self._on_exit = outer
        return form.Function(line, parameters, lowered)

    def _at_exit(self, syntax: Syntax) -> Node:
        if self._on_exit is not None:
            self._on_exit += map(self._masked, syntax.arguments[:1])
        return form.Opaque(syntax.line + 1)

    def _deferred(self, syntax: Syntax) -> Node:
        """Code that may be run later, or never."""
        line = syntax.line + 1
        return form.If(line, form.Opaque(line), self._masked(syntax), None, ANY_TROUBLE)

    def _target(self, syntax: Syntax) -> Node:
        """A step of a `targets` pipeline. Its name is a variable for the other steps."""
        line, name = syntax.line + 1, syntax.text.rpartition(":")[2]
        given = [each for each in syntax.arguments if each.keyword in ("", "name", "command", "path")]
        if len(given) < 2:
            return form.Opaque(line)
        value = self._masked(given[1])
        is_file = any(each.keyword == "format" and each.text.startswith("file") for each in syntax.arguments)
        step = self._assign(given[0], value)
        role = "tar_file" if is_file else name
        if role not in self._roles:
            return step
        return form.Block(
            line, [step, form.Call(line, form.Library(line, role), [MaskedName(line, given[0].text)])]
        )

    # Calls

    def _call(self, syntax: Syntax) -> Node:
        line, name = syntax.line + 1, syntax.text.rpartition("::")[2]
        role = None if name in self._own_functions else self._roles.get(syntax.text) or self._roles.get(name)
        if self._on_exit is None and not (role and role.name in _DECLARING_ROLES):
            self.does_work = True
        if name in _TARGETS:
            return self._target(syntax)
        if name == "rm" and _removes_everything(syntax):
            return form.Call(line, form.Library(line, "<clear>"))
        callee = self._callee(syntax)
        if name in words(TABLE, "quoting_functions") and not role:
            return form.Opaque(
                line, [self._deferred(each) for each in syntax.arguments if each.kind == "call"]
            )
        takes_names = name in words(TABLE, "bare_names") and not any(
            each.keyword == "character.only" and each.text not in ("F", "FALSE") for each in syntax.arguments
        )
        arguments: list[Node] = []
        keywords: list[tuple[str | None, Node]] = []
        for place, each in enumerate(syntax.arguments):
            if takes_names and each.kind == "name" and each.keyword in ("", "package") and each.text != "...":
                node: Node = form.Constant(line, each.text)
            else:
                node = self._argument(each, name, role, place)
            is_object = role and role.position == 1 and each.keyword in words(TABLE, "object_keywords")
            if is_object:
                arguments.insert(0, node)
            elif each.keyword:
                keywords.append((each.keyword, node))
            elif each.kind != "missing":
                arguments.append(node)
        return form.Call(line, callee, arguments, keywords)

    def _callee(self, syntax: Syntax) -> Node:
        line, name = syntax.line + 1, syntax.text
        if inner := syntax.callee:
            if inner.text == "$":
                owner, field = inner.arguments
                methods = (f"{owner.text.rpartition(':')[2]}${field.text}", f"${field.text}")
                if method := next(filter(self._roles.__contains__, methods), None):
                    return form.Block(line, [self.node(owner), form.Library(line, method)])
            return self.node(inner)
        if "::" in name:
            return PackageName(line, name)
        is_judged = not self._is_masked and name not in exports.standard_names()
        return FunctionName(line, name) if is_judged else form.Name(line, name)

    def _argument(self, syntax: Syntax, function: str, role: Role | None, place: int) -> Node:
        line = syntax.line + 1
        if syntax.kind == "name" and syntax.text == "...":
            return form.Spread(line, MaskedName(line, "..."))
        if syntax.kind == "string" and role and syntax.text in _NOT_FILES:
            return form.Constant(line, None)
        if role and role.name == "map" and syntax.text == "~" and len(syntax.arguments) == 1:
            # purrr's short form of a function.
            item = form.Assign(line, form.Name(line, _PIPED), form.Name(line, ".x"))
            return form.Function(
                line, [form.Parameter(".x")], form.Block(line, [item, self._masked(syntax.arguments[0])])
            )
        if syntax.kind == "string" or self._is_masked or self._evaluates(function, syntax.keyword, place):
            return self.node(syntax)
        return self._masked(syntax)

    def _evaluates(self, function: str, keyword: str, place: int) -> bool:
        if function in self._own_functions:
            return not place and not keyword and self._own_functions[function]
        if function in self._plain or keyword in ("data", "newdata", "file"):
            return True
        if place or keyword or function in words(TABLE, "quoting_functions"):
            return False
        return exports.evaluates_first_argument(function) or function in (
            "lm",
            "glm",
            "summary",
            "with",
            "subset",
        )


def _calls_in(syntax: Syntax) -> Iterator[Syntax]:
    pending = [syntax]
    while pending:
        part = pending.pop()
        pending += part.arguments
        if part.kind == "call":
            yield part


def _evaluates_first_parameter(function: Syntax) -> bool:
    """Whether it hands that parameter straight to a function that evaluates it, and quotes nothing."""
    first, plain = function.arguments[0].keyword, words(TABLE, "plain_functions")
    calls = list(_calls_in(function.arguments[-1]))
    if not first or any(call.text in ("substitute", "match.call", "enquo", "ensym") for call in calls):
        return False
    users = (call for call in calls if call.text in plain or call.text in ("$", "[", "[["))
    return any(call.arguments and call.arguments[0].text == first for call in users)


def _removes_everything(call: Syntax) -> bool:
    match call.arguments:
        case [Syntax(keyword="list", text="ls", arguments=options)]:
            return all(option.keyword.startswith("all") for option in options)
    return False


def _does_nothing(body: Syntax, is_discarded: bool) -> bool:
    """Giving NULL is doing something, where the caller looks at the result."""
    if body.kind == "call" and body.text in ("{", "invisible", "return"):
        return all(_does_nothing(part, is_discarded) for part in body.arguments)
    return is_discarded and body.kind in ("constant", "name", "number")


def _with_operands(
    method: Callable[[_Lowering, Syntax], Node], *counts: int
) -> Callable[[_Lowering, Syntax], Node]:
    """An operator can also be called by its name, as in `[`(x), with any number of arguments."""
    return lambda self, syntax: (method if len(syntax.arguments) in counts else _Lowering._call)(self, syntax)


_SPECIAL: dict[str, Callable[[_Lowering, Syntax], Node]] = {
    **dict.fromkeys((*_OPERATORS, "(", "/", "^", "**", "&", "|", "%%", "%/%", "%*%"), _Lowering._operation),
    **dict.fromkeys(("<-", "<<-", "=", "->", "->>"), _with_operands(_Lowering._assignment, 2)),
    **dict.fromkeys(("$", "@", "[", "[["), _with_operands(_Lowering._index, *range(2, 20))),
    **dict.fromkeys(_PIPES, _with_operands(_Lowering._pipe, 2)),
    **dict.fromkeys(("while", "repeat"), _with_operands(_Lowering._while, 1, 2)),
    **dict.fromkeys(("break", "next", "return"), _Lowering._jump),
    **dict.fromkeys(("try", "tryCatch"), _Lowering._try),
    "{": _Lowering._braces,
    "if": _with_operands(_Lowering._if, 2, 3),
    "for": _with_operands(_Lowering._for, 3),
    "switch": _Lowering._switch,
    "is.null": _with_operands(_Lowering._is_null, 1),
    "on.exit": _Lowering._at_exit,
}
