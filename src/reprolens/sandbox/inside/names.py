# ruff: noqa: UP031
"""Runs in the sandbox, under any Python from 2.7: looks up the libraries' names that some code uses.

Only libraries are imported. None of the artifact's code is run.
"""

import ast
import importlib
import inspect
import io
import json
import os
import re
import sys

MYPY = False
if MYPY:
    from collections.abc import Iterator  # noqa: F401
    from typing import Any  # noqa: F401

EXCHANGE = os.environ["REPROLENS_EXCHANGE"]
OF_THE_KERNEL = ("IPython", "ipykernel", "__future__")
GUARD = re.compile(r"(?i)version|hasattr|TYPE_CHECKING|available|platform")
UNKNOWN = object()


def unguarded(node):
    # type: (Any) -> Iterator[Any]
    """Code that tries or tests first may expect a name to be absent."""
    is_try = bool(getattr(node, "handlers", None))
    if not (is_try or (isinstance(node, (ast.If, ast.IfExp)) and GUARD.search(ast.dump(node.test)))):
        yield node
        for child in ast.iter_child_nodes(node):
            for below in unguarded(child):  # noqa: UP028
                yield below


def dotted(node):
    # type: (Any) -> list[str]
    if isinstance(node, ast.Attribute):
        head = dotted(node.value)
        return head and head + [node.attr]  # noqa: RUF005
    return [node.id] if isinstance(node, ast.Name) else []


class Checker:
    def __init__(self):
        # type: () -> None
        self.checked = set()  # type: set[str]
        self.absent = {}  # type: dict[str, dict[str, Any]]
        self.patched = set()  # type: set[str]
        self.at = {}  # type: dict[str, Any]

    def lacks(self, kind, name, message):
        # type: (str, str, str) -> object
        self.absent.setdefault(name, {"kind": kind, "name": name, "message": message[:300], "at": self.at})
        return UNKNOWN

    def module(self, name):
        # type: (str) -> Any
        self.checked.add(name)
        try:
            return importlib.import_module(name)
        except ImportError as error:
            if "No module named" in str(error):
                return self.lacks("module", name, str(error))
        except BaseException:
            pass  # It may need the GPU itself.
        return UNKNOWN

    def member(self, owner, name):
        # type: (Any, str) -> Any
        if not inspect.ismodule(owner) or name in self.patched:
            return UNKNOWN
        whole = "%s.%s" % (owner.__name__, name)
        self.checked.add(whole)
        try:
            return getattr(owner, name)
        except AttributeError:
            try:
                return importlib.import_module(whole)
            except ImportError:
                return self.lacks("attribute", whole, "%s has no %s" % (owner.__name__, name))
        except Exception:
            return UNKNOWN

    def keywords(self, function, name, call):
        # type: (Any, str, Any) -> None
        try:
            # A wrapper may take keywords that the function inside it does not.
            parameters = inspect.signature(function, follow_wrapped=False).parameters
        except (AttributeError, TypeError, ValueError):
            return
        if parameters and all(item.kind != item.VAR_KEYWORD for item in parameters.values()):
            for keyword in filter(None, (item.arg for item in call.keywords)):
                self.checked.add("%s(%s=)" % (name, keyword))
                if keyword not in parameters:
                    self.lacks("keyword", "%s(%s=)" % (name, keyword), "%s takes no %s" % (name, keyword))

    def bind(self, node, local, names):
        # type: (Any, list[str], dict[str, Any]) -> None
        for alias in node.names:
            source = getattr(node, "module", None) or alias.name
            top = source.partition(".")[0]
            if getattr(node, "level", 0) or source in local or top in OF_THE_KERNEL:
                continue
            module = self.module(source)
            if isinstance(node, ast.ImportFrom):
                value = UNKNOWN if alias.name == "*" else self.member(module, alias.name)
            else:
                value = module if alias.asname or module is UNKNOWN else sys.modules[top]
            names[alias.asname or alias.name.partition(".")[0]] = value

    def check(self, file, trees):
        # type: (dict[str, Any], list[tuple[Any, Any]]) -> None
        everything = [node for _, tree in trees for node in ast.walk(tree)]
        stored = [n for n in everything if isinstance(getattr(n, "ctx", None), (ast.Store, ast.Param))]
        rebound = {getattr(node, "id", None) for node in stored}
        rebound |= {getattr(n, "arg", None) for n in everything if type(n).__name__ == "arg"}
        rebound |= {n.name for n in everything if isinstance(n, (ast.FunctionDef, ast.ClassDef))}
        self.patched |= {node.attr for node in stored if isinstance(node, ast.Attribute)}
        names = {}  # type: dict[str, Any]
        for cell, tree in trees:
            for node in unguarded(tree):
                self.at = {"path": file["path"], "cell": cell, "line": getattr(node, "lineno", None)}
                if isinstance(node, (ast.Import, ast.ImportFrom)):
                    self.bind(node, file["local"], names)
                parts = dotted(node.func if isinstance(node, ast.Call) else node)
                if parts and parts[0] in names and parts[0] not in rebound:
                    value = names[parts[0]]
                    for part in parts[1:]:
                        value = self.member(value, part)
                    if isinstance(node, ast.Call) and value is not UNKNOWN:
                        self.keywords(value, ".".join(parts), node)


def parsed(cells):
    # type: (list[tuple[Any, str]]) -> Iterator[tuple[Any, Any]]
    for cell, text in cells:
        for code in (text, re.sub(r"(?m)^([ \t]*)[!%].*", r"\1pass", text)):
            try:
                yield cell, ast.parse(code if sys.version_info[0] > 2 else code.encode("utf-8"))
                break
            except (SyntaxError, ValueError):
                continue


def main():
    # type: () -> None
    del sys.path[0]
    checker = Checker()
    with io.open(os.path.join(EXCHANGE, "code.json"), encoding="utf-8") as source:  # noqa: UP020
        for file in json.load(source):
            checker.check(file, list(parsed(file["cells"])))
    with open(os.path.join(EXCHANGE, "names.json"), "w") as answer:
        json.dump({"checked": len(checker.checked), "absent": list(checker.absent.values())}, answer)
    os._exit(0)


if __name__ == "__main__":
    main()
