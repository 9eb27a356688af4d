"""Rewrites what only Python 2 allows, as tree-sitter's grammar finds it. Lines keep their numbers."""

from collections.abc import Iterator

lazy from tree_sitter import Node

from reprolens.languages.grammars import Source, parse

type Edit = tuple[int, int, str]


def modernise(text: str) -> str:
    source = parse("python", text.expandtabs(8))
    edits: list[Edit] = []
    pending = [source.root]
    while pending:
        node = pending.pop()
        edits += _edits(source, node)
        pending += node.children if node.type != "string" else ()
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        if start >= done:
            pieces += [source.data[done:start], replacement.encode()]
            done = end
    return b"".join([*pieces, source.data[done:]]).decode(errors="replace")


def _edits(source: Source, node: Node) -> Iterator[Edit]:
    start, end = node.byte_range
    match node.type:
        case "print_statement":
            first = node.children[1]
            yield (
                start + 5,
                first.start_byte + 2 * (first.type == "chevron"),
                "(" + _breaks(source, node, first),
            )
            yield end, end, ")"
        case "exec_statement":
            yield from ((start + 4, start + 4, "("), (end, end, ")"))
        case "expression_list" if node.parent and node.parent.type == "raise_statement":
            yield from ((start, start, "("), (end, end, ")"))
        case "except_clause":
            for comma in (child for child in node.children if child.type == ","):
                target = comma.next_named_sibling or comma
                yield (
                    comma.start_byte,
                    target.end_byte,
                    " as " + (source.text(target) if target.type == "identifier" else "_"),
                )
        case "tuple_pattern" if node.parent and node.parent.type.endswith("parameters"):
            names = source.text(node).replace("(", " ").replace(")", " ").replace(",", " ").split()
            yield start, end, " " + ",".join(names)
        case "integer":
            digits = source.text(node).rstrip("lL")
            yield start, end, "0o" + digits if digits[:1] == "0" and digits.isdecimal() else digits
        case "string" if source.data[start] == ord("`"):
            yield start, end, f"repr({source.text(node)[1:-1]})"
        case "string" if source.data[start : start + 2].lower() == b"ur":
            yield start, start + 1, ""
        case "<>":
            yield start, end, "!="
        case "identifier" if source.text(node) in ("async", "await", "nonlocal"):
            yield end, end, "_"


def _breaks(source: Source, statement: Node, first: Node) -> str:
    return "\n" * source.data.count(b"\n", statement.start_byte, first.start_byte)
