"""Follows one script or notebook from top to bottom, IPython's magics included."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from reprolens.facts.code import ROOT, Fault, Import
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.python.flow.definitions import Definition
from reprolens.languages.python.flow.names import Loader
from reprolens.languages.python.flow.statements import Statements
from reprolens.languages.python.flow.trace import Trace
from reprolens.languages.python.flow.values import Foreign, Scope, Value, as_text
from reprolens.languages.python.ipython import MAGIC
from reprolens.languages.python.source import Source
from reprolens.languages.python.syntax import try_parse
from reprolens.languages.python.unit import Unit
from reprolens.model.location import Location

_SPARE_STEPS = 3_000
_GLOBAL = re.compile(r"global(?<!\wglobal)[ \t]+([\w, \t]+)")
_WORD = re.compile(r"[^\W\d]\w*")
_DOTTED = re.compile(r"\w+(?:\.\w+)*")
_INTERPOLATION = re.compile(r"\{\{|\}\}|\$\$|\$?\{([^{}]{1,200})\}|\$([A-Za-z_][\w.]*\w|[A-Za-z_])")
_SHELL_OUTPUTS = re.compile(r"(?:--out|--err|--proc|-o)[ =]*([\w,]+)")


class Interpreter(Statements):
    def __init__(self, unit: Unit, loader: Loader) -> None:
        source = unit.source
        volatile = frozenset(",".join(_GLOBAL.findall(source.mask)).replace(",", " ").split())
        scope = Scope(path=source.path, names=dict.fromkeys(sorted(volatile)), volatile=volatile)
        scope.names["__name__"] = "__main__"
        if unit.is_interactive:
            scope.names |= {name: Foreign(name) for name in words("python", "ipython_names")}
        if not unit.is_notebook:
            scope.names["__file__"] = ROOT + source.path
        super().__init__(scope, Trace(Location(source.path)), loader, _SPARE_STEPS + len(source.text) // 20)
        self.unit = unit
        self.magics_seen: set[int] = set()
        self.does_work = False

    def follow(self) -> None:
        source = self.unit.source
        if self.unit.bodies is not None:
            cells = zip(self.unit.bodies, source.origins, pairwise(source.cell_starts), strict=True)
            for body, at, (start, end) in cells:
                self._follow_top(body, at, source.mask[start:end])
        else:
            self._follow_script(source)
        self.trace.faults.update(dict.fromkeys(self._never_defined()))

    def _follow_script(self, source: Source) -> None:
        for piece in self.unit.pieces:
            if isinstance(piece, Definition):
                self.bind(piece.name, piece.value(self.module))
            else:
                body = try_parse(source.text[piece.start : piece.end])
                self._follow_top(body, source.at(piece.start), source.mask[piece.start : piece.end])

    def _follow_top(self, body: Sequence[ast.stmt] | None, origin: Location, mask: str) -> None:
        trace = self.trace
        if body is None:  # What we cannot parse may define any name in it, and make any file.
            self.module.names.update(
                dict.fromkeys(sorted(filter(self._may_be_rebound, set(_WORD.findall(mask)))))
            )
            self.module.is_open |= "import *" in mask
            trace.access("touch", UNKNOWN, origin)
            return
        trace.origin = origin
        for statement in body:
            trace.top = (origin, statement)
            self.does_work = self.does_work or _is_work(statement)
            leaves = self.handlers[type(statement)](self, statement)
            if self.misses or self.awaited:
                self.settle(statement)
            trace.muted |= bool(leaves) and not self.unit.is_notebook

    def _may_be_rebound(self, name: str) -> bool:
        return name not in self.builtins and type(self.module.names.get(name)) is not Foreign

    def _never_defined(self) -> Iterator[Fault]:
        """Each with the name that differs from it only in letter case, if there is one."""
        by_lower_case = {name.lower(): name for name in self.module.names} if self.awaited else {}
        for name, fault in self.awaited.items():
            near = by_lower_case.get(name.lower(), name)
            yield fault if near == name else replace(fault, hint=near)

    def probe(self, name: str, call: ast.Call, at: Location) -> None:
        """Apply a call that the run did not reach, with only the module's names known."""
        self.trace.origin, self.trace.muted, self.trace.certain = at, True, False
        args = [self.value(arg) for arg in call.args]
        self.foreign(name, args, {word.arg or "**": self.value(word.value) for word in call.keywords}, call)

    def foreign(self, name: str, args: list[Value], keywords: dict[str, Value], node: ast.Call) -> Value:
        if name != MAGIC:
            return super().foreign(name, args, keywords, node)
        number = args[0] if args else None
        if isinstance(number, int) and 0 <= number < len(self.unit.magics):
            self.magics_seen.add(number)
            magic = self.unit.magics[number]
            self._magic(magic.name, magic.arguments, magic.body, self.trace.at(node))
        return None

    def _magic(self, name: str, arguments: str, body: str, at: Location) -> None:
        trace = self.trace
        kind = table("python")["magics"].get(name.strip(), "")
        arguments = _INTERPOLATION.sub(self._interpolated, arguments)
        self._check_magic(name, at)
        given = [word for word in arguments.split() if word[0] != "-"]
        if kind == "script" or (name == "%%script" and given[:1] in (["bash"], ["sh"])):
            trace.shell(body, Location(at.path, at.cell, (at.line or 1) + 1))
        elif kind == "shell":
            trace.shell(arguments if name in ("!", "sx", "system") else f"{name} {arguments}", at)
        elif kind == "cd":
            trace.access(
                "chdir",
                arguments.removeprefix("-q ").strip("'\" ").replace("\\ ", " ") or "~",
                at,
                inferred=True,
            )
        elif kind == "write" and given:
            trace.access("write", given[-1].strip("'\""), at)
        elif kind == "run" and given:
            self._run(given[0].strip("'\""), "-m" in arguments.split(), at)
        elif kind == "opaque":
            self.module.is_open = True
            trace.access("touch", UNKNOWN, at)
        elif kind == "pylab":
            self.import_all("pylab")
            self.module.names |= {"np": Foreign("numpy"), "plt": Foreign("matplotlib.pyplot")}
        elif kind == "extension":
            modules = [word for word in given[:1] if word not in words("python", "bundled_extensions")]
            trace.extensions += [
                Import(name, at, guarded=self.tolerant) for name in modules if _DOTTED.fullmatch(name)
            ]
        elif kind == "debugger":
            trace.fault(Fault("debugger", "%" + name, at))
        outputs = given if kind == "defines" else ",".join(_SHELL_OUTPUTS.findall(arguments)).split(",")
        for output in filter(None, outputs if kind == "defines" or name[:1] == "%" or name == "R" else ()):
            self.bind(output, None)

    def _check_magic(self, name: str, at: Location) -> None:
        """Importing a package may register magics, so only those that surely need an extension are judged."""
        extension = table("python")["extensions"].get(name)
        if (
            name in words("python", "failing_magics")
            or name.startswith(" ")
            or (extension and not self._loads_extensions)
        ):
            self.trace.fault(Fault("magic", "%" + name.removeprefix("%"), at, hint=extension or ""))

    @cached_property
    def _loads_extensions(self) -> bool:
        loads = any(magic.name in ("load_ext", "reload_ext", "run") for magic in self.unit.magics)
        return loads or "load_ext" in self.unit.source.text

    def _run(self, path: str, is_module: bool, at: Location) -> None:
        scope = None if is_module else self.loader.run(path, self.trace, at)
        if scope:
            self.absorb(scope)
        else:
            self.module.is_open = True

    def _interpolated(self, match: re.Match[str]) -> str:
        code = match[1] or match[2]
        body = try_parse(code.strip()) if code else None
        if not body or not isinstance(body[0], ast.Expr):
            return match[0] if code else match[0][0]
        tolerant, self.tolerant = self.tolerant, True
        value = self.value(body[0].value)
        self.tolerant = tolerant
        return match[0] if isinstance(value, Foreign) and match[0][0] == "$" else as_text(value)


def _is_work(statement: ast.stmt) -> bool:
    """A loop or a call for its effect, other than the settings that modules make on import."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        callee = statement.value.func
        name = getattr(callee, "attr", None) or getattr(callee, "id", "")
        return name not in words("python", "settings") and not name.startswith(
            ("register", "set", "add", "_")
        )
    return isinstance(statement, (ast.For, ast.While, ast.With))
