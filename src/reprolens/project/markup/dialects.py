"""Plain text, AsciiDoc and Org, rewritten as Markdown with every line in its place."""

import re
from collections.abc import Callable

Rules = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]

_ASCIIDOC: Rules = (
    (r"^(={1,6}) ", lambda match: "#" * len(match[1]) + " "),
    (r"^(?:-{4,}|\.{4,})$", "```"),
    (r"^\[source.*\]$", ""),
    (r"(?:link:|xref:|(?=https?://))([^\s\[]{1,500})\[([^\]\n]{0,200})\]", r"[\2](\1)"),
)
_ORG: Rules = (
    (r"^(\*{1,6}) ", lambda match: "#" * len(match[1]) + " "),
    (r"(?i)^[ \t]*#\+(?:begin|end)_(?:src|example) ?(\w*).*", r"```\1"),
    (r"^#\+.*", ""),
    (r"\[\[(?:file:)?([^\[\]\n]{1,500})\]\[([^\[\]\n]{1,200})\]\]", r"[\2](\1)"),
    (r"(?<!\S)([=~])(\S[^=~\n]{0,200})\1", r"`\2`"),
)
# In plain text, any sign may underline a heading, and a rule may be drawn above it too.
_PLAIN: Rules = (
    (r"\n(?<=\S\n)([~*^_+#])\1{2,}+$", "\n---"),
    (r"\n\n([~=])\1{2,}+$", "\n\n"),
    (r"\A([~=])\1{2,}+$", ""),
    (r"^([=*-])\1{1,40} ?(\w[\w ]{0,60}?) ?\1{2,40}$", r"## \2"),
)
_RULES = {"adoc": _ASCIIDOC, "asciidoc": _ASCIIDOC, "org": _ORG}


def as_markdown(text: str, suffix: str) -> str:
    if suffix in ("md", "markdown", "rmd", "qmd", "mdx"):
        return text
    text = "\n".join(map(str.rstrip, text.split("\n")))
    for pattern, replacement in _RULES.get(suffix, _PLAIN):
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text
