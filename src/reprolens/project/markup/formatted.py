"""PDF, Word and RTF documents as text or HTML. These functions run in a worker process."""

import io
import re
from collections import Counter

lazy import mammoth
lazy from striprtf.striprtf import rtf_to_text

from reprolens.errors import UnreadableError
lazy from reprolens.readers.pdf import read_pages

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:separator('\\n')
p[style-name='Code'] => pre:separator('\\n')
r[style-name='Verbatim Char'] => code
r[style-name='HTML Code'] => code
"""


def pdf_as_text(path: str) -> str:
    """Lines in larger type become headings, and links keep their addresses."""
    pages, _ = read_pages(path)
    sizes: Counter[float] = Counter()
    for page in pages:
        for line, size in zip(page.lines, page.sizes, strict=True):
            sizes[size] += len(line) * bool(size)
    if not sum(sizes.values()):
        raise UnreadableError("it holds no text that can be read. It may be a scan")
    usual = sizes.most_common(1)[0][0]
    larger = sorted((size for size in sizes if size > 1.08 * usual), reverse=True)
    lines = []
    for page in pages:
        text = "\n".join(
            _marked(line, size, larger) for line, size in zip(page.lines, page.sizes, strict=True)
        )
        # A short line that ends a sentence ends its paragraph.
        short = int(0.85 * max(map(len, page.lines), default=0))
        text = re.sub(rf"(?m)^.{{0,{short}}}[.:]$", "\\g<0>\n", text)
        for words, address in dict.fromkeys(page.links):
            if words and words not in address:
                text = text.replace(words, f"[{words}]({address})", 1)
        lines.append(text)
    return _with_bullets("\n".join(lines).replace("\ufffe", "-"))


def _marked(line: str, size: float, heading_sizes: list[float]) -> str:
    if size in heading_sizes:
        return f"{'#' * min(heading_sizes.index(size) + 1, 6)} {line}"
    # Among real headings, a line that starts with '#' is a comment in code.
    return f"\\{line}" if heading_sizes and line.startswith("#") else line


def _with_bullets(text: str) -> str:
    return re.sub(r"(?m)^[ \t]*+[•·◦▪●\uf0b7][ \t]*", "- ", text)


def word_as_html(data: bytes) -> str:
    """With one paragraph a line, so that a line's number is that of its paragraph."""
    no_image = mammoth.images.img_element(lambda image: {"src": "image.png"})
    html = mammoth.convert_to_html(io.BytesIO(data), style_map=_STYLES, convert_image=no_image).value
    html = re.sub(r"(?<=<td>)<p>|</p>(?=</td>)", "", html)  # A row of a table is one block.
    return re.sub(r"(</(?:p|li|tr|h\d|pre)>)", "\\1\n", html)


def rtf_as_text(data: bytes) -> str:
    text: str = rtf_to_text(data.decode("latin-1"), errors="replace")  # type: ignore[no-untyped-call]
    if not text.strip():
        raise UnreadableError("it holds no text")
    return _with_bullets(text)
