import pytest

from reprolens.jobs.paper import rate_paper


def _escaped(text):
    return text.replace("\\", "\\\\").replace("(", r"\(").replace(")", r"\)").replace("ﬁ", "\x80")


def _pdf(pages, links=(), trailer="", bookmarks=()):
    """A page is a list of (x, y, size, text), or a content stream (bytes if compressed).

    A link is (page, box, address). A bookmark is a title, and leads to the first page. Font B is bold.
    """
    encoding = "<</BaseEncoding/WinAnsiEncoding/Differences[128/fi]>>"
    font = f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding{encoding}>>"
    bold = font.replace("Helvetica", "Helvetica-Bold")
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for number, page in enumerate(pages):
        packed = "/Filter/FlateDecode" * isinstance(page, bytes)
        if packed:
            page = page.decode("latin-1")
        elif not isinstance(page, str):
            page = "\n".join(
                f"BT /F {size} Tf {x} {y} Td ({_escaped(text)}) Tj ET" for x, y, size, text in page
            )
        annotations = "".join(
            f"<</Subtype/Link/Rect[{box}]/A<</S/URI/URI({address})>>>>"
            for at, box, address in links
            if at == number
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F{font}/B{bold}>>>>"
            f"/Annots[{annotations}]/Contents {4 + 2 * number} 0 R>>",
            f"<</Length {len(page)}{packed}>>\nstream\n{page}\nendstream",
        ]
    for title in bookmarks:
        objects.append(f"<</Title({title})/Dest[3 0 R/Fit]>>")
        objects[0] = f"<</Type/Catalog/Pages 2 0 R/Outlines<</First {len(objects)} 0 R>>>>"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{end}".encode("latin-1")


@pytest.fixture
def pdf(tmp_path):
    def write(pages, **options):
        path = tmp_path / "paper.pdf"
        path.write_bytes(_pdf(pages, **options))
        return path

    return write


@pytest.fixture
def rated(tmp_path):
    """Rate a text as the experiments of a paper."""

    def rate(text, **options):
        path = tmp_path / "paper.txt"
        path.write_text(f"A study of harbours\n\n2 Experiments\n\n{text}\n", encoding="utf-8")
        return rate_paper(path, **options)

    return rate
