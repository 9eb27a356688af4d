"""Turns the conditions of a setup.py into environment markers. The empty string means that none fits."""

import ast

_VARIABLES = {
    "os.name": "os_name",
    "sys.platform": "sys_platform",
    "platform.system()": "platform_system",
    "platform.machine()": "platform_machine",
    "sys.version_info": "python_version",
    "sys.version_info[:2]": "python_version",
}
_OPERATORS: dict[type[ast.cmpop], tuple[str, str]] = {
    ast.Eq: ("==", "!="),
    ast.NotEq: ("!=", "=="),
    ast.Lt: ("<", ">="),
    ast.LtE: ("<=", ">"),
    ast.Gt: (">", "<="),
    ast.GtE: (">=", "<"),
}


def marker_of(test: ast.expr, holds: bool = True) -> str:
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            return marker_of(inner, not holds)
        case ast.Call(ast.Attribute(ast.Attribute(_, "platform"), "startswith"), [ast.Constant(str(start))]):
            return (
                f'"{start}" {"in" if holds else "not in"} sys_platform' if start != "win" else _windows(holds)
            )
        case ast.Compare(left, [operator], [right]) if type(operator) in _OPERATORS:
            variable = _VARIABLES.get(ast.unparse(left))
            parts = right.elts[:2] if isinstance(right, ast.Tuple) else [right]
            values = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
            if variable and len(values) == len(parts):
                return f'{variable} {_OPERATORS[type(operator)][not holds]} "{".".join(values)}"'
    return ""


def _windows(holds: bool) -> str:
    return f'sys_platform {"==" if holds else "!="} "win32"'
