"""What a Python file's tree shows without being followed: documentation, tests and the way it is laid out."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from reprolens.knowledge.vocabulary import words

type Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_NOT_PROSE = re.compile(r"#(?:!|.*coding[:=]|\W*+$| ?(?:%%|In\[))")
_TEST_FILE = re.compile(r"(?i)(?:^|/)(?:test[^/]*|[^/]*_?tests?\.py|(?:unit_?)?test(?:s|ing|_?suite)?/.*)$")
_CHECK = re.compile(r"assert|pytest\.|\.fail|\braise ")


def last_name(node: ast.expr | None) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def docstring(body: Sequence[ast.stmt]) -> str | None:
    match body:
        case [ast.Expr(ast.Constant(str(text))), *_]:
            return text
    return None


def count_comments(text: str, strings: Sequence[ast.expr]) -> int:
    """`strings` are the literals that hold a '#'. Shebangs, rulers and cell marks explain nothing."""
    quoted: dict[int, list[range]] = defaultdict(list)
    for node in strings:
        last = node.end_lineno or node.lineno
        for line in range(node.lineno, last + 1):
            end = node.end_col_offset or 0 if line == last else 2**30
            quoted[line].append(range(node.col_offset if line == node.lineno else 0, end))
    count = 0
    for number, line_text in enumerate(text.encode(errors="replace").split(b"\n"), 1):
        column = line_text.find(b"#")
        for span in sorted(quoted[number], key=lambda span: span.start) if number in quoted else ():
            column = line_text.find(b"#", span.stop) if column in span else column
        count += column >= 0 and not _NOT_PROSE.match(line_text[column:].decode(errors="replace"))
    return count


def is_silent(handler: ast.ExceptHandler) -> bool:
    """It catches everything, and does nothing."""
    return bool(caught_by(handler) & {"Exception", "BaseException"}) and all(
        isinstance(node, ast.Pass | ast.Continue) or isinstance(getattr(node, "value", None), ast.Constant)
        if isinstance(node, ast.Pass | ast.Continue | ast.Expr)
        else False
        for node in handler.body
    )


def gives_up(body: Sequence[ast.stmt]) -> bool:
    """It ends by raising an error or exiting, perhaps under a single condition."""
    match body[-1]:
        case ast.If(_, inner, []):
            return gives_up(inner)
        case ast.Expr(ast.Call(callee)):
            return last_name(callee) in ("exit", "quit")
    return isinstance(body[-1], ast.Raise)


def caught_by(handler: ast.ExceptHandler) -> set[str]:
    kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return {last_name(kind) if kind else "Exception" for kind in kinds}


def is_main_guard(test: ast.expr) -> bool:
    sides = [test.left, *test.comparators] if isinstance(test, ast.Compare) else []
    return any(getattr(side, "id", "") == "__name__" for side in sides)


def does_work(statement: ast.stmt) -> bool:
    """A loop, or a call for its effect other than the settings that modules make on import."""
    match statement:
        case ast.Expr(ast.Call(callee)):
            name = last_name(callee)
            return name not in words("python", "settings") and not name.startswith(
                ("register", "set", "add", "_")
            )
        case ast.If(test):
            return is_main_guard(test)
    return isinstance(statement, ast.For | ast.While | ast.With)


def holds_tests(
    path: str, text: str, body: Sequence[ast.stmt], tests: Sequence[str], packages: set[str]
) -> bool:
    """It defines tests for a runner to collect, or is a script of assertions among the tests."""
    if tests and not packages.isdisjoint(("unittest", "pytest", "nose")):
        return True
    if not _TEST_FILE.search(path):
        return False
    if tests:
        return any(name.startswith("test_") for name in tests) or bool(_CHECK.search(text))
    return any(isinstance(node, ast.Assert) for node in body)


def is_transparent(decorator: ast.expr) -> bool:
    return last_name(getattr(decorator, "func", decorator)) in words("python", "transparent_decorators")


def data_class_constructor(node: ast.ClassDef) -> list[ast.stmt]:
    """The `__init__` that @dataclass writes, for a class of the plainest kind."""
    marks = [last_name(getattr(mark, "func", mark)) for mark in node.decorator_list]
    if marks != ["dataclass"] or node.bases or node.keywords:
        return []
    fields = [part for part in node.body if isinstance(part, ast.AnnAssign)]
    methods = {getattr(part, "name", "") for part in node.body}
    declared = "".join(map(ast.unparse, [*node.decorator_list, *fields]))
    if "__init__" in methods or re.search(r"init=|(?i:kw_only)|InitVar|ClassVar", declared):
        return []
    names = {last_name(field.target): field.value for field in fields}
    parameters = [f"{name}={name}" if default else name for name, default in names.items()]
    body = [
        *(f"self.{name} = {name}" for name in names),
        "self.__post_init__()" if "__post_init__" in methods else "pass",
    ]
    try:
        tree = ast.parse(f"def __init__({', '.join(['self', *parameters])}): {'; '.join(body)}")
    except SyntaxError:
        return []
    return ast.increment_lineno(tree, node.lineno - 1).body


def with_marimo_cells(body: list[ast.stmt]) -> list[ast.stmt]:
    """Marimo keeps each cell as a function of the names that it needs, and runs their cells first."""
    cells = [node for node in body if isinstance(node, ast.FunctionDef) and _is_marimo_cell(node)]
    makers = {name: cell for cell in cells for name in _returned_names(cell)}
    needs = {cell: [makers[arg.arg] for arg in cell.args.args if arg.arg in makers] for cell in cells}
    try:
        ordered = list(TopologicalSorter(needs).static_order())
    except CycleError:
        ordered = cells
    live = [cell for cell in ordered if "disabled=True" not in ast.unparse(cell.decorator_list[0])]
    inner = [node for cell in live for node in cell.body if not isinstance(node, ast.Return)]
    return [node for node in body if node not in needs] + inner


def _is_marimo_cell(function: ast.FunctionDef) -> bool:
    return any(last_name(getattr(mark, "func", mark)) == "cell" for mark in function.decorator_list)


def _returned_names(function: ast.FunctionDef) -> Iterator[str]:
    if isinstance(last := function.body[-1], ast.Return):
        yield from (node.id for node in ast.walk(last) if isinstance(node, ast.Name))
