"""A README in PDF, Word or RTF counts as its text does."""

import io
import zipfile

import pytest

import reprolens

LINES = [
    ("Tides", 20),
    ("Requirements", 14),
    ("The code needs Python 3.12 and the packages of requirements.txt.", 10),
    ("Installation", 14),
    ("pip install -r requirements.txt", 10),
    ("Usage", 14),
    ("python fit.py --order 2", 10),
    ("Results", 14),
    ("The script prints the mean level of each gauge.", 10),
    ("Data", 14),
    ("The data are at https://doi.org/10.5281/zenodo.1 and hold one level an hour.", 10),
]
FILES = {"fit.py": "import sys\nprint(sys.argv)\n", "requirements.txt": "numpy\n"}
MARKDOWN = "".join(f"{ {20: '# ', 14: '## '}.get(size, '') }{text}\n\n" for text, size in LINES)
RTF = r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + "".join(rf"{{\fs{2 * n} {text}\par}}" for text, n in LINES) + "}"


def pdf():
    text = "".join(
        f"BT /F {size} Tf 50 {750 - 30 * n} Td ({line}) Tj ET\n" for n, (line, size) in enumerate(LINES)
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(text)}>>stream\n{text}endstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n".encode()


def word():
    styles = {20: "Heading1", 14: "Heading2", 10: "Normal"}
    body = "".join(
        f'<p><pPr><pStyle w:val="{styles[n]}"/></pPr><r><t>{text}</t></r></p>' for text, n in LINES
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        document = f'<document xmlns="{space}" xmlns:w="{space}"><body>{body}</body></document>'
        archive.writestr("word/document.xml", document)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [("README.pdf", pdf()), ("ReadMe.docx", word()), ("readme.rtf", RTF), ("README.doc", RTF)],
    ids=["pdf", "word", "rtf", "rtf-named-doc"],
)
def test_it_scores_and_plans_as_markdown_does(artifact, scores, name, content):
    assert scores(FILES | {name: content}) == scores(FILES | {"README.md": MARKDOWN})
    (step,) = reprolens.check(artifact(FILES | {name: content})).inventory.steps
    assert step.shell == "python fit.py --order 2"


@pytest.mark.parametrize(
    ("name", "content"),
    [("README.pdf", pdf()[:200]), ("README.docx", word()[:200]), ("README.doc", b"\xd0\xcf\x11\xe0\0")],
    ids=["pdf", "word", "old-word"],
)
def test_one_that_cannot_be_read_is_listed_and_not_judged(artifact, name, content):
    report = reprolens.check(artifact(FILES | {name: content}))
    assert [item.path for item in report.unread] == [name]
    assert report.readiness.metrics["doc_structure"].status == "unknown"
