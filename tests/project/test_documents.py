"""Documents: where the evidence points, and what hostile ones cannot do."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reprolens
from reprolens.project.markup import read_sections

PIECES = [
    "# ",
    "Usage",
    ":",
    "\n",
    "\n\n",
    "`",
    "```",
    "**",
    "[",
    "](",
    ")",
    "![",
    "<h2>",
    "</h2>",
    "<pre>",
    "<br>",
]
PIECES += [
    "<a href='x'>",
    "</a>",
    "<!--",
    "- ",
    "> ",
    "|",
    "---",
    "===",
    "::",
    ".. ",
    "    ",
    "é",
    "https://a.org/b",
]


def places(report, metric):
    return [(item.path, item.line) for item in report.readiness.metrics[metric].evidence]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("README.md", "# Marées à l'écluse\n\nText\non two lines.\n\n```sh\ncd x\npython fit.py\n```\n", 8),
        ("README.md", "# T\n\n- one\n- then\n  run `python fit.py`\n", 5),
        ("README.md", "# T\n\n<div>\n<p>Run:</p>\n<pre>\npython fit.py\n</pre>\n</div>\n", 6),
        ("README.rst", "T\n=\n\nText\non two lines::\n\n    cd x\n    python fit.py\n", 8),
        ("README.rst", "T\n=\n\n.. code:: sh\n\n   python fit.py\n", 6),
        ("README.md", "# T\n\n```\n>python fit.py\n```\n", 4),
        ("README.md", "# T\n\n```\npython\xa0fit.py\n```\n", 4),
        ("README", "T\n\nUsage:\n\tcd x\n\tpython fit.py\n", 5),
    ],
)
def test_evidence_names_the_line_of_a_command(artifact, name, text, line):
    report = reprolens.check(artifact({name: text, "fit.py": "print(1)\n"}))
    assert places(report, "usage_examples") == [(name, line)]


def test_rst_includes_nothing(artifact, tmp_path):
    (tmp_path / "outside.txt").write_text("Usage\n=====\n\n::\n\n    python fit.py\n")
    readme = "T\n=\n\n.. include:: ../outside.txt\n\n.. raw:: html\n   :file: ../outside.txt\n"
    readme += f"\n.. include:: {tmp_path}/outside.txt\n\n.. csv-table::\n   :file: {tmp_path}/outside.txt\n"
    report = reprolens.check(artifact({"README.rst": readme, "fit.py": "print(1)\n"}))
    assert report.readiness.metrics["doc_structure"].score == 0
    assert report.readiness.metrics["usage_examples"].score == 0


def test_a_link_out_of_the_artifact_is_not_followed(artifact, tmp_path):
    (tmp_path / "install.md").write_text("# Installation\n\n`pip install numpy`\n")
    readme = f"# T\n\n[guide](../install.md) [guide]({tmp_path}/install.md)\n"
    assert (
        reprolens.check(artifact({"README.md": readme})).readiness.metrics["install_instructions"].score == 0
    )


def test_a_readme_that_is_a_link_inside_the_artifact_is_read(artifact):
    folder = artifact({"site/index.md": "# T\n\n## Usage\n\nSee the paper.\n"})
    (folder / "README.md").symlink_to("site/index.md")
    assert places(reprolens.check(folder), "doc_structure")[0] == ("site/index.md", 3)


@pytest.mark.parametrize("name", ["README.md", "README.rst"])
@pytest.mark.parametrize("piece", ["[", "> ", "*a _b ", "<a ", "`a``b```"])
def test_pathological_markup_leaves_the_rest_readable(artifact, name, piece):
    readme = f"Usage\n=====\n\n``python fit.py``\n\n{piece * 10_000}\n"
    report = reprolens.check(artifact({name: readme, "fit.py": "print(1)\n"}))
    assert report.readiness.metrics["usage_examples"].score == 100


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("README.md", "word " * 300_000, "larger than the limit"),
        ("README.pdf", "%PDF-1.4", "PDF"),
        ("Makefile", "A = " + "x" * 1900 + "\n" + "a:\n\tpython $(A)\n" * 1500, "recipes expand"),
    ],
    ids=["long", "pdf", "makefile"],
)
def test_what_is_past_a_limit_is_listed(artifact, name, content, reason):
    (unread,) = reprolens.check(artifact({name: content})).unread
    assert unread.path == name
    assert reason in unread.reason


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["a.md", "a.rst", "a.txt", "a.html"]))
def test_any_text_gives_blocks_on_lines_that_exist(pieces, name):
    text = "".join(pieces)
    for section in read_sections(name, text):
        for block in section.blocks:
            assert 1 <= block.at.line <= text.count("\n") + 2
            assert all(0 <= link.offset <= len(block.text) + 1 for link in block.links)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", " \r\n").encode("cp1252"),
        lambda text: unicodedata.normalize("NFD", text).encode("utf-16"),
    ],
    ids=["trailing-spaces", "decomposed"],
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README.txt", "Tides\n\nRésultats\n~~~~~~~~~\nA curve.\n\nHow to fit\n~~~~~~~~~~\npython fit.py\n"),
        ("README.adoc", "= Tides\n\n== Résultats\n\nA curve.\n\n== Usage\n\n----\npython fit.py\n----\n"),
    ],
)
def test_a_readme_scores_the_same_however_it_is_saved(scores, name, text, saved):
    found = scores({name: saved(text), "fit.py": "print(1)\n"})
    assert (found["doc_structure"], found["usage_examples"]) == (50, 100)


def test_a_name_that_only_holds_the_letters_of_lock_is_searched_for_secrets(scores):
    found = scores({"clock.yaml": "password: t1de-Gauge77\n", "fit.py": "print(1)\n"})
    assert found["no_hardcoded_credentials"] == 50


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("README.md", "```\ninstall.packages(CODE)\n```\n"),
        ("README.md", "`Pkg.add(CODE)`"),
        ("README.md", "```sh\nR -e 'CODE'\n```\n"),
        ("Makefile", "all:\n\tRscript -e 'CODE'\n"),
        ("run.sh", "julia -e 'CODE'\n"),
    ],
)
def test_quoted_code_that_is_nested_too_deeply_stops_nothing(scores, name, text):
    deep = text.replace("CODE", "(" * 1500 + "a" + ")" * 1500)
    found = scores({name: deep, "fit.py": "import numpy\n", "requirements.txt": "numpy\n"})
    assert found["import_resolvability"] == 100
