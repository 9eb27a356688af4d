"""Where a document's shell statements begin and end."""

import re

from reprolens.errors import UnreadableError
from reprolens.languages.grammars import parse

_BLOCK_START = re.compile(r"(?:^|; *|\b(?:do|then|else) )(?:for|while|until|if|case)\b")
_BLOCK_END = re.compile(r"(?:^|; *|& +)(?:done|fi|esac)\b")
_HERE_DOCUMENT = re.compile(r"<<-?\s*['\"]?(\w+)['\"]?")
_OPTION = re.compile(r"\[?--?[A-Za-z][\w.-]*(?:[ =\]]|$)")
_PLACEHOLDER = re.compile(r"<[A-Za-z][^<>\n]{0,80}>")


def whole_statement(lines: list[str]) -> tuple[str, int]:
    """The statement that starts on the first line, and how many of the lines it takes."""
    first = lines[0]
    if _BLOCK_START.match(first):
        depth = 0
        for count, line in enumerate(lines, 1):
            depth += len(_BLOCK_START.findall(line)) - len(_BLOCK_END.findall(line))
            if depth <= 0:
                text = "\n".join(lines[:count])
                return (text, count) if _is_shell(text) else (first, 1)
    elif (marker := _HERE_DOCUMENT.search(first)) and marker[1] in lines:
        count = lines.index(marker[1]) + 1
        return "\n".join(lines[:count]), count
    count = 1
    # Authors often set one option a line and leave out the backslashes.
    while count < len(lines) and (lines[count - 1].endswith(("|", "&&")) or _OPTION.match(lines[count])):
        count += 1
    if count == 1:
        return first, 1
    return " ".join(line.partition(" #")[0].rstrip("\\ ") for line in lines[:count]), count


def _is_shell(text: str) -> bool:
    try:
        return not parse("bash", _masked(text) + "\n").root.has_error
    except UnreadableError:
        return False


def _masked(text: str) -> str:
    """A document's <placeholder> is no redirection. Its length is kept, and so is each offset."""
    return _PLACEHOLDER.sub(lambda match: "_" * len(match[0].encode(errors="replace")), text)


def split_statements(text: str) -> tuple[list[str], str]:
    """The parts of `a && b; c`, and the comment after them. Pipelines, loops and `a || b` stay whole."""
    if not any(mark in text for mark in ("&&", ";", "#")) or "\n" in text:
        return [text], ""
    try:
        root = parse("bash", _masked(text) + "\n").root
    except UnreadableError:
        return [text], ""
    code = text.encode(errors="replace")
    cuts: list[tuple[int, int]] = []
    comment = ""
    pending = list(root.children)
    while pending:
        node = pending.pop()
        if node.type == "comment":
            code, comment = code[: node.start_byte], code[node.start_byte :].decode(errors="replace")
        elif node.type in ("&&", ";"):
            cuts.append((node.start_byte, node.end_byte))
        elif node.type == "list":
            pending += node.children
        elif node.type == "redirected_statement" and node.children[0].type == "list":
            pending.append(node.children[0])  # The grammar hangs the last command's redirection on the list.
    if root.has_error or b"||" in code or code.startswith((b"[", b"test ")):
        cuts = []
    edges = [0, *(edge for cut in sorted(cuts) for edge in cut), len(code)]
    parts = (
        code[start:end].decode(errors="replace") for start, end in zip(edges[::2], edges[1::2], strict=True)
    )
    return [part.strip() for part in parts if part.strip()], comment.lstrip("# ")
