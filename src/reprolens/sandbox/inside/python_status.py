"""Runs in the sandbox, under any Python from 2.7: tells whether code looks at how a process ended."""

import ast
import linecache

MYPY = False
if MYPY:
    from collections.abc import Iterator  # noqa: F401
    from typing import Any  # noqa: F401

RETURN_THE_STATUS = ("system", "call", "getstatusoutput")
STATUS_FIELDS, STATUS_METHODS = ("returncode", "check_returncode", "_exit_code"), ("wait", "poll")
ONLY_SHOW = ("print", "info", "debug", "write")
_answers = {}  # type: dict[tuple[str, int, bool], bool | None]


def is_tested(frame, callee):
    # type: (Any, str) -> bool
    """`frame` is at a call of the function named `callee`, which starts a process."""
    gives_status = callee in RETURN_THE_STATUS
    while frame:
        key = (frame.f_code.co_filename, frame.f_lineno, gives_status)
        if key not in _answers:
            tree = ast.parse("".join(linecache.getlines(key[0], frame.f_globals)))
            _answers[key] = _is_tested(tree, key[1], callee, gives_status)
        if _answers[key] is not None:
            return bool(_answers[key])
        callee, frame = frame.f_code.co_name, frame.f_back
    return False


def _is_tested(tree, line, callee, gives_status):
    # type: (Any, int, str, bool) -> bool | None
    """None where the result is handed to the caller."""
    used = list(_uses(tree))
    if any(getattr(node, "id", "") == "_exit_code" for node in used):
        return True
    statement = _statement_at(tree, line)
    dropped = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    reads = [node for node in used if isinstance(node, ast.Attribute) and node.attr in STATUS_FIELDS]
    reads += [
        node.func  # type: ignore[misc]
        for node in used
        if isinstance(node, ast.Call) and _name(node) in STATUS_METHODS and id(node) not in dropped
    ]
    if isinstance(statement, ast.Return):
        return True if set(ast.walk(statement)) & set(reads) else None
    if isinstance(statement, ast.Assign) and not set(ast.walk(statement)) & set(reads):
        names = [node.id for node in ast.walk(statement.targets[0]) if isinstance(node, ast.Name)]
        loads = [n for n in used if isinstance(n, ast.Name) and n.id in names and isinstance(n.ctx, ast.Load)]
        if gives_status:
            return bool(loads) and callee != "getoutput"
        fields = {id(node.value): node for node in used if isinstance(node, ast.Attribute)}
        is_passed_on = any(id(node) not in fields for node in loads)
        return any(fields.get(id(node)) in reads for node in loads) or (is_passed_on and bool(reads))
    if isinstance(statement, ast.Expr):
        given = [node for node in used if isinstance(node, ast.Call) and id(node) not in dropped]
        inner = set(ast.walk(statement)) if isinstance(statement.value, ast.Call) else set()
        is_argument = any(node in inner and _name(node) in (callee, "Popen") for node in given)
        return bool(inner & set(reads)) or (is_argument and (gives_status or bool(reads)))
    if isinstance(statement, ast.Assign):
        names = [node.id for node in ast.walk(statement.targets[0]) if isinstance(node, ast.Name)]
        return sum(isinstance(node, ast.Name) and node.id in names for node in used) > len(names)
    return gives_status or bool(reads)


def _statement_at(tree, line):
    # type: (Any, int) -> Any
    """Of `if f(): g()` on one line the test, and of `for x in y: f()` the body."""
    before = [node for node in ast.walk(tree) if isinstance(node, ast.stmt) and node.lineno <= line]
    last = max(node.lineno for node in before)
    here = [node for node in before if node.lineno == last]
    tests = [
        n for n in here if any(isinstance(m, ast.Call) for m in ast.walk(getattr(n, "test", ast.Pass())))
    ]
    calls = [n for n in here if any(isinstance(m, ast.Call) for m in ast.walk(n))]
    return tests[0] if tests else (calls or here)[-1]


def _uses(node):
    # type: (Any) -> Iterator[Any]
    """All nodes but those that are only printed."""
    if type(node).__name__ != "Print" and not (isinstance(node, ast.Call) and _name(node) in ONLY_SHOW):
        yield node
        for child in ast.iter_child_nodes(node):
            for below in _uses(child):  # noqa: UP028
                yield below


def _name(call):
    # type: (Any) -> str
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))
