"""Calls: into the artifact's own functions, which are followed, and into libraries."""

import ast
import re
from functools import lru_cache

from msgspec.structs import replace

from reprolens.facts.code import Fault
from reprolens.languages.python.flow import effects, text
from reprolens.languages.python.flow.definitions import called_names, member, parsed, unknown_keywords
from reprolens.languages.python.flow.effects import Call
from reprolens.languages.python.flow.expressions import Expressions
from reprolens.languages.python.flow.values import (
    NONE,
    UNBOUND,
    Archive,
    Class,
    Foreign,
    Function,
    Instance,
    PathText,
    Scope,
    Span,
    Value,
    is_exact,
)
from reprolens.languages.python.ipython import MAGIC
from reprolens.model.location import Location

MAX_DEPTH = 6
_REVEALS_NAMES = frozenset({"globals", "locals", "vars", "exec", "execfile", "dir"})
_EXITS = frozenset({"sys.exit", "exit", "quit", "os._exit"})
_FILE_CALL = re.compile(
    r"open|read|load|sav|write|dump|export|fetch|download|retrieve|extract|to_csv|dir$|dirs$|glob|Path|File|system"
    r"|^input|^main|^run|path"
)
_PATH_SIGN = re.compile(r"[/\\]|\.[A-Za-z]")


class Calls(Expressions):
    def block(self, body: list[ast.stmt]) -> bool:
        """Follow statements, and say whether they end in a return, a raise or the like."""
        self.steps -= len(body)
        handlers = self.handlers
        for statement in body:  # noqa: SIM110 (the hottest loop; a generator would double its cost)
            if handlers[type(statement)](self, statement):
                return True
        return False

    def _call(self, node: ast.Call) -> Value:
        handlers, target = self.handlers, node.func
        owner: Value = None
        callee: Value = None
        if type(target) is ast.Attribute:
            owner = handlers[type(target.value)](self, target.value)
            if type(owner) is Foreign:
                callee = Foreign(f"{owner.name}.{target.attr}")
            elif owner is not None and not isinstance(owner, str):
                callee = self.attribute_at(owner, target)
        else:
            callee = handlers[type(target)](self, target)
        if callee is None and owner is None:
            matters = type(target) is not ast.Attribute or effects.effect_of("." + target.attr) is not None
        else:
            matters = type(callee) is not Foreign or _may_matter(callee.name)
        if not matters:  # As for most calls: then only the names in the arguments need looking up.
            if node.keywords:
                self.visit(node.args + [word.value for word in node.keywords])
            elif node.args:
                self.visit(node.args)
            return None
        args = [handlers[type(arg)](self, arg) for arg in node.args] if node.args else []
        keywords = (
            {word.arg or "**": self.value(word.value) for word in node.keywords} if node.keywords else {}
        )
        if None in args and ast.Starred in map(type, node.args):
            args = [*args[: list(map(type, node.args)).index(ast.Starred)], None]
            keywords["**"] = None
        elif "**" in keywords:
            keywords["**"] = None
        if type(callee) is Foreign:
            return self.foreign(callee.name, args, keywords, node)
        if type(callee) is Function:
            return self._own(callee, owner, Call("", args, keywords, node))
        if type(callee) is Class:
            instance = Instance(callee)
            start = member(callee, "__init__")
            self._own(
                start if isinstance(start, Function) else None, instance, Call("", args, keywords, node)
            )
            return instance
        method = target.attr if type(target) is ast.Attribute else getattr(target, "id", "")
        if owner is None:
            effect = effects.effect_of("." + method)
            return effect(self.trace, Call("." + method, args, keywords, node)) if effect else None
        return self._method(owner, Call("." + method, args, keywords, node))

    def foreign(self, name: str, args: list[Value], keywords: dict[str, Value], node: ast.Call) -> Value:
        if name in text.FUNCTIONS:
            return None if "**" in keywords or "start" in keywords else text.FUNCTIONS[name](*args)
        if effect := effects.effect_of(name):
            return effect(self.trace, Call(name, args, keywords, node))
        if name in _EXITS:
            self.exited = True
        elif name in _REVEALS_NAMES and (not args or name.startswith("exec")):
            self.module.is_open = True
        return None

    def _method(self, owner: Value, call: Call) -> Value:
        method = call.name[1:]
        if isinstance(owner, PathText):
            return effects.on_path(self.trace, owner, call)
        if isinstance(owner, str):
            return text.text_method(owner, method, call.args, call.keywords)
        if isinstance(owner, dict) and method in ("items", "keys", "values", "get"):
            if method == "get":
                return owner.get(call.args[0]) if call.args and is_exact(call.args[0]) else None
            return (
                [list(item) for item in owner.items()]
                if method == "items"
                else list(getattr(owner, method)())
            )
        if isinstance(owner, (list, dict)):
            if method not in ("index", "count"):
                owner.clear()
        elif isinstance(owner, Archive):
            effects.on_archive(self.trace, owner, call)
        else:
            return effects.apply(self.trace, call)
        return None

    def _own(self, function: Function | None, owner: Value, call: Call) -> Value:
        if function and call.keywords and not (self.tolerant or self.trace.depth):
            for keyword in unknown_keywords(function, call.keywords):
                self.trace.fault(
                    Fault("no-parameter", keyword, self.trace.at(call.node), hint=function.scope.path)
                )
        given = (*call.args, *call.keywords.values())
        paths = "\n".join([value for value in given if isinstance(value, str) and _PATH_SIGN.search(value)])
        if function and not function.is_running and self.trace.depth < MAX_DEPTH and self.steps > 0:
            is_worthwhile = not _is_idle(function) or (paths and paths not in function.idle_with)
            if is_worthwhile and (code := parsed(function)):
                before = (len(self.trace.accesses), len(self.trace.faults))
                result = self._follow(function, *code, owner, call)
                is_useful = isinstance(result, (str, list, dict)) or (code[0].name == "__init__" and paths)
                if before == (len(self.trace.accesses), len(self.trace.faults)) and not is_useful:
                    function.is_idle = True
                    function.idle_with.add(paths)
                elif not paths:
                    function.is_idle = False
                return result
        if isinstance(owner, Instance):
            owner.attributes.clear()
        if paths and not (function and paths in function.idle_with):
            effects.apply(self.trace, replace(call, name=".unfollowed"))
        return None

    def _follow(
        self,
        function: Function,
        node: ast.FunctionDef | ast.AsyncFunctionDef,
        origin: Location,
        owner: Value,
        call: Call,
    ) -> Value:
        trace = self.trace
        saved = (self.scope, self.journal, self.returned, trace.origin, trace.certain, trace.guarded)
        self.scope, self.journal, self.returned, trace.origin = function.scope, None, UNBOUND, origin
        function.is_running = True
        trace.depth += 1
        self.scope = Scope(function.scope, names=self._parameters(function, node.args, owner, call))
        self.block(node.body)
        result = None if self.returned is UNBOUND else self.returned
        trace.depth -= 1
        function.is_running = self.exited = False
        self.scope, self.journal, self.returned, trace.origin, trace.certain, trace.guarded = saved
        return None if result is NONE else result

    def _parameters(
        self, function: Function, declared: ast.arguments, owner: Value, call: Call
    ) -> dict[str, Value]:
        positional = [parameter.arg for parameter in (*declared.posonlyargs, *declared.args)]
        others = [item.arg for item in (*declared.kwonlyargs, declared.vararg, declared.kwarg) if item]
        names: dict[str, Value] = dict.fromkeys([*positional, *others])
        args = call.args
        if positional[:1] == ["cls"] or (isinstance(owner, Instance) and positional[:1] == ["self"]):
            args = [owner if positional[0] == "self" else None, *args]
        if "**" not in call.keywords:
            names |= self.defaults(declared) if function.defaults is None else function.defaults
        names.update(zip(positional, args, strict=False))
        names.update({name: value for name, value in call.keywords.items() if name in names})
        return names

    def defaults(self, declared: ast.arguments) -> dict[str, Value]:
        pairs = [
            *zip(
                reversed([*declared.posonlyargs, *declared.args]), reversed(declared.defaults), strict=False
            ),
            *zip(declared.kwonlyargs, declared.kw_defaults, strict=True),
        ]
        return {parameter.arg: self.value(default) for parameter, default in pairs if default}


@lru_cache(maxsize=8192)
def _may_matter(name: str) -> bool:
    is_special = name in text.FUNCTIONS or name in _EXITS or name in _REVEALS_NAMES or name == MAGIC
    return is_special or effects.effect_of(name) is not None


def _is_idle(function: Function) -> bool:
    """Until it has been followed, by whether it calls anything that is named like work on files."""
    span = function.code
    if function.is_idle is None and isinstance(span, Span):
        body = span.source.mask[span.start : span.end]
        function.is_idle = "path.join" not in body and not any(map(_FILE_CALL.search, called_names(body)))
    return bool(function.is_idle)
