"""Parsing, and telling broken code from Python 2 and from syntax newer than our own interpreter."""

import ast
import re
import threading

from msgspec import Struct
from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.languages.python.python2 import modernise
from reprolens.languages.python.source import Lexed, lex

MAX_CODE = 2**20
"""Characters of code in one file or cell, outside plain strings and comments."""
_NEWEST_PYTHON = (3, 15)
_NOT_LINKS = bytes(set(range(256)) - set(b"+-*/%@&|^<>.(["))
_LINKS_ON_ANY_STACK = 5_000
_STACK_PER_LINK = 512
_LONGEST_LINE = 10_000
_INDENTED_BY_SPACES = re.compile(r":\s*?\n +\S")
_STACK_SIZE_LOCK = threading.Lock()
_FEATURES = (
    ("3.10", "a match statement", re.compile(r"match (?<=\smatch )[^\n=]*+\s++case ")),
    ("3.8", "the := operator", re.compile(r":=")),
    ("3.6", "an f-string", re.compile(r'f"(?<!\wf")')),
)


class Trouble(Struct):
    message: str
    line: int
    is_python2: bool


class Checked(Struct):
    lexed: Lexed
    """In Python 3, where it was Python 2. Lines keep their numbers."""
    trouble: Trouble | None = None
    body: list[ast.stmt] | None = None


def try_parse(text: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(text).body
    except SyntaxError:
        return None


def check_script(lexed: Lexed) -> Checked:
    """Check the syntax without building a tree, which is five times faster."""
    _refuse_if_huge(lexed)
    if len(lexed.text) <= MAX_CODE:
        line = _first_error(lexed.text)
        if line is None and not _mixes_tabs(lexed.mask):
            return Checked(lexed)
        if line and (modern := modernise(lexed)) != lexed.text and _first_error(modern) is None:
            return Checked(lex(modern), Trouble("Python 2", line, True))
    return replace(check_and_parse(lexed), body=None)


def _mixes_tabs(mask: str) -> bool:
    """Ruff's parser allows some mixtures that Python refuses."""
    return "\t" in mask and "\n\t" in mask and bool(_INDENTED_BY_SPACES.search(mask))


def check_and_parse(lexed: Lexed) -> Checked:
    _refuse_if_huge(lexed)
    try:
        return Checked(lexed, None, ast.parse(lexed.text).body)
    except SyntaxError as error:
        trouble = Trouble(error.msg, error.lineno or 1, False)
        is_indentation = isinstance(error, IndentationError)
    if "too many" in trouble.message:
        raise RecursionError
    modern = modernise(lexed)
    if modern != lexed.text:
        try:
            return Checked(lex(modern), replace(trouble, is_python2=True), ast.parse(modern).body)
        except SyntaxError as error:
            if (error.lineno or 0) > trouble.line:
                return Checked(lex(modern), Trouble(error.msg, error.lineno or 1, False))
    is_newer = not is_indentation and len(lexed.text) <= MAX_CODE and _first_error(lexed.text) is None
    return Checked(lexed, None if is_newer else trouble)


def newest_feature(mask: str) -> tuple[str, str, int] | None:
    """The version that brought the newest of the common constructs in use, its name and its position."""
    for version, name, pattern in _FEATURES:
        if match := pattern.search(mask):
            return version, name, match.start()
    return None


def _refuse_if_huge(lexed: Lexed) -> None:
    if len(lexed.text) > MAX_CODE:
        pairs = zip(lexed.parts[::2], [*lexed.parts[1::2], ""], strict=True)
        size = sum(len(code) + (len(token) if "f" in code[-2:].lower() else 0) for code, token in pairs)
        if size > MAX_CODE:
            raise UnreadableError(f"more than the limit of {MAX_CODE // 2**20} MiB of Python code")


def _first_error(text: str) -> int | None:
    """The line at which Ruff's parser, which knows every version of Python 3, gives up."""
    import ast_serialize

    # It counts the characters before each error on a line. Python's parser, asked next, stops at the first.
    if len(text) > _LONGEST_LINE and not text.isascii() and max(map(len, text.split("\n"))) > _LONGEST_LINE:
        return 1

    def parse() -> int | None:
        # With this first line, the library spares itself writing out the tree.
        errors = ast_serialize.parse("script.py", f"# type: ignore\n{text}", True, _NEWEST_PYTHON)[1]
        return max(errors[0]["line"] - 1, 1) if errors else None

    # It recurses once for each link of a chain such as a+b+c, and a full stack would end the process.
    links = len(text) if len(text) <= _LINKS_ON_ANY_STACK else len(text.encode().translate(None, _NOT_LINKS))
    if links <= _LINKS_ON_ANY_STACK:
        return parse()
    from concurrent.futures import ThreadPoolExecutor

    with _STACK_SIZE_LOCK, ThreadPoolExecutor(1) as pool:
        usual = threading.stack_size((links * _STACK_PER_LINK // 2**20 + 2) * 2**20)
        try:
            return pool.submit(parse).result()
        finally:
            threading.stack_size(usual)
