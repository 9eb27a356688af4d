import gzip
import shutil
import zlib

import pytest
from support import cli

from reprolens.jobs.paper import rate_paper
from reprolens.paper.readers.paper_file import read_paper

FILLER = ["The tide rises and falls twice in the course of a day.", "We measure it at the end of the pier."]
SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"
ADDRESS = "https://github.com/lab/tide-fit"


def column(lines, x=60, top=700, size=10):
    return [(x, top - 12 * row, size, line) for row, line in enumerate(lines)]


def texts(path):
    return [sentence.text for sentence in read_paper(path).sentences]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns(pdf, row_by_row):
    left = column(
        [
            "To help others who study the tides, all of",
            "our code is publicly available at the address",
            f"{ADDRESS} for all to use.",
            "It has been tried at two harbours so far.",
        ]
    )
    right = column(
        [
            "The records of the second pier are",
            "not released, because the harbour",
            "master did not agree to it at the time.",
            "We hope that this will change.",
        ],
        x=320,
    )
    page = [line for pair in zip(left, right, strict=True) for line in pair] if row_by_row else left + right
    assert texts(pdf([page]))[0] == " ".join(text for *_, text in left[:3])


def test_ligatures_hyphens_and_broken_addresses(pdf):
    lines = [
        "We ﬁt it with our imple-",
        "mentation, which is avail-",
        "able at https://github.com/",
        "lab/tide-",
        "fit. The rest follows.",
    ]
    first = read_paper(pdf([column(lines)])).sentences[0]
    assert first.text == f"We fit it with our implementation, which is available at {ADDRESS}."
    assert first.links == (ADDRESS,)


def test_a_sentence_runs_over_headers_and_page_numbers(pdf):
    bodies = [[*FILLER, "Our code is"], ["publicly available.", *FILLER[::-1]], ["That is the end of it."]]
    pages = [
        [(60, 760, 9, "Journal of Tides"), *column(body), (300, 40, 9, str(n))]
        for n, body in enumerate(bodies, 1)
    ]
    (quote,) = rate_paper(pdf(pages)).criteria["code"].evidence
    assert (quote.quote, quote.page) == ("Our code is publicly available.", 1)


def test_line_numbers_of_a_review_copy(pdf):
    lines = [*FILLER * 7, "We train with a learning rate of", "0.01 in all of the runs."]
    (found,) = (
        rate_paper(pdf([column([f"{n} {line}" for n, line in enumerate(lines, 101)])]))
        .criteria["hyperparameters"]
        .found
    )
    assert found.value == "0.01"


@pytest.mark.parametrize(
    ("call", "level"),
    [("We implemented our method in Python.1", 2), ("We use the solver of Smith et al.1", 0)],
)
def test_a_footnote_is_read_with_the_sentence_that_calls_it(pdf, call, level):
    page = [*column([*FILLER, call, *FILLER]), (60, 80, 8, f"1Code is available at {ADDRESS}")]
    assert rate_paper(pdf([page])).criteria["code"].level == level


def test_a_link_annotation_in_an_appendix(pdf):
    appendix = [
        (60, 730, 13, "A Further details"),
        (60, 700, 10, "You can find our code"),
        (165, 700, 10, "here."),
    ]
    pages = [
        column(FILLER),
        [(60, 730, 13, "References"), *column(["[1] A. Smith. On the tides. 2001."])],
        appendix,
    ]
    (quote,) = rate_paper(pdf(pages, links=[(2, "164 697 186 710", ADDRESS)])).criteria["code"].evidence
    assert (quote.page, quote.links) == (3, (ADDRESS,))


def test_a_scanned_page_makes_lacks_unknown(pdf):
    report = rate_paper(pdf([column(FILLER), SCAN, column(["We evaluate on MNIST."])]))
    assert [item.path for item in report.unread] == ["page 2"]
    assert (report.criteria["data"].level, report.criteria["data"].at_least) == (None, 2)
    assert report.verdict == "undecided"


def refusal(path):
    result = cli("paper", path)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_scans_and_encrypted_or_broken_pdfs_are_refused(pdf):
    assert "OCR" in refusal(pdf([SCAN, SCAN, column(["Downloaded from the library."])]))
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    assert "encrypted" in refusal(pdf([column(FILLER)], trailer=lock))
    cut = pdf([column(FILLER)] * 4)
    cut.write_bytes(cut.read_bytes()[:-400])
    assert "damaged" in refusal(cut)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", "", "empty"),
        ("a.pdf", "<!DOCTYPE html><p>Sign in", "web page"),
        ("a.docx", "PK", "Export it as a PDF"),
        ("a.txt", b"\x00\x01\x02" * 9, "not text"),
        ("a.txt", "Die Gezeiten steigen und fallen zweimal täglich. " * 9, "not English"),
        ("a.tar.gz", b"\x1f\x8b broken", "damaged"),
    ],
)
def test_other_refusals(artifact, name, content, cause):
    assert cause in refusal(artifact({name: content}) / name)


MAIN = r"""\documentclass{article}
\newcommand{\repo}{\url{https://github.com/lab/tide_fit%20x}}
\newcommand{\be}{\begin{equation}}
\def\rate#1{a learning rate of $#1$}
\newif\ifblind \blindfalse
\title{Tides}
\begin{document}
% We release our dataset.
\iffalse We release our checkpoints. \fi
\ifblind Code will be released. \else \input{parts/code} \fi
\section{Experiments}
We use \rate{10^{-3}} and 5\% dropout~\cite{a}.
\end{document}
We evaluate on MNIST.
"""
SOURCES = {
    "main.tex": MAIN,
    "parts/Code.tex": "The tide is slow.\n\nOur code is on the web.\\footnote{See \\repo.}\n",
    "letter.tex": "\\documentclass{letter}\n\\begin{document}Dear editor.\\end{document}",
    "figures/plot.pdf": "a figure",
}


@pytest.mark.parametrize("form", ["folder", "file", "zip", "gztar"])
def test_latex_sources(artifact, tmp_path, form):
    folder = artifact(SOURCES)
    path = {"folder": folder, "file": folder / "main.tex"}.get(form) or shutil.make_archive(
        tmp_path / "a", form, folder
    )
    report = rate_paper(path)
    assert (report.title, report.unread) == ("Tides", ())
    assert [report.criteria[name].level for name in ("code", "data", "model")] == [2, 0, None]
    claim, note = report.criteria["code"].evidence
    assert (claim.path, claim.line) == ("parts/Code.tex", 3)
    assert note.links == ("https://github.com/lab/tide_fit%20x",)
    assert [detail.value for detail in report.criteria["hyperparameters"].found] == ["10^-3", "5% dropout"]


def test_a_lone_gzipped_source(artifact):
    source = b"\\documentclass{article}\\begin{document}We release our code.\\end{document}"
    assert texts(artifact({"2401.01234": gzip.compress(source)}) / "2401.01234") == ["We release our code."]


def test_latex_reads_nothing_outside_its_folder_and_ends(artifact, tmp_path):
    (tmp_path / "private.tex").write_text("We release our code.")
    body = rf"\def\a{{\a}}\a It is so. \input{{../private}} \input{{{tmp_path}/private}} \input{{main}}"
    report = rate_paper(artifact({"main.tex": rf"\begin{{document}}{body}\end{{document}}"}))
    assert (report.criteria["code"].level, len(report.unread)) == (None, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_markdown_as_saved_on_windows(artifact, encoding):
    text = f"# Marées\r\n\r\n<!-- We release our data. -->\r\n\r\nGet **our code** [here]({ADDRESS}).\r\n"
    report = rate_paper(artifact({"a.MD": {"text": text, "encoding": encoding}}) / "a.MD")
    (quote,) = report.criteria["code"].evidence
    assert (report.title, quote.line, quote.links) == ("Marées", 5, (ADDRESS,))
    assert report.criteria["data"].level == 0


def test_damage_inside_a_page_makes_levels_unknown_and_not_low(pdf):
    lines = [f"The tide is at level {n * 7919} on this day." for n in range(40)] + ["We release our code."]
    stream = "".join(f"BT /F 10 Tf 72 {720 - 12 * n} Td ({line}) Tj ET\n" for n, line in enumerate(lines))
    packed = zlib.compress(stream.encode())
    whole = rate_paper(pdf([packed]))
    assert (whole.criteria["code"].level, whole.unread) == (2, ())
    damaged = rate_paper(pdf([packed[:-60] + bytes(20) + packed[-40:]]))
    assert damaged.criteria["code"].level is None
    assert "damaged" in damaged.unread[0].reason


def test_a_footer_with_an_address_is_read_once(pdf):
    body = ["The tide rises.", "It is high at noon.", "It falls by night.", "We wait for it.", "It is low."]
    footer = (72, 40, 10, "Journal of Tides, www.example.org/tides")
    paper = read_paper(pdf([[(72, 700, 10, text), footer] for text in body]))
    assert " ".join(sentence.text for sentence in paper.sentences).count("Journal of Tides") == 1


@pytest.mark.parametrize(
    "odd",
    [r"\begin{tikzpicture} \draw[{->]; \end{tikzpicture}", r"\begin{tikzpicture}", r"\textbf\href", "A } $5"],
)
def test_odd_latex_does_not_swallow_what_follows(artifact, odd):
    source = f"\\begin{{document}}It is the one. {odd}\n\nWe release our code.\\end{{document}}"
    assert rate_paper(artifact({"main.tex": source})).criteria["code"].level == 2


def test_what_is_no_paper_gets_no_score(artifact):
    folder = artifact({"a.txt": "It is the one.", "b.docx": "text", "c.csv": "id,code\n1,2\n"})
    assert "reprolens rank" in cli("paper", folder / "c.csv").stderr
    assert "offline" in cli("paper", "https://example.org/paper.pdf").stderr
    assert "b.docx" in cli("paper", folder).stderr
