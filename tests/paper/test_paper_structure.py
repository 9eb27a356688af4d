"""No text is lost: headings, tables, labelled links and cited releases. A miss is not a zero."""

import pytest

from reprolens.jobs.paper import rate_paper

ADDRESS = "https://github.com/acme/tides"
SETTINGS = "The learning rate is 0.01, the batch size is 32 and the momentum is 0.9."
FILLER = "The tide rises and falls twice in the course of a day at the pier."


@pytest.fixture
def criteria(artifact):
    return lambda name, text, **others: rate_paper(artifact({name: text} | others) / name).criteria


@pytest.mark.parametrize(
    "layout",
    [
        "Tides\n\nRelated Work\n\n{0}\n\nDatasets\n\n{1}\n",
        "Tides\n\nRELATED WORK\n\n{0}\n\nWhat we tried at sea\n\n{1}\n",
        "Tides\nRelated Work\n{0}\nOur Approach\n{1}\n",
        "Tides\n\n2 Related Work\n\n{0}\n\nA model of the tides\n{1}\n",
        "Tides\n\nReferences\n\n[1] {0}\n\nFurther details\n\n{1}\n",
    ],
)
def test_a_plain_heading_ends_related_work_and_references(criteria, layout):
    assert criteria("a.txt", layout.format(FILLER, SETTINGS))["hyperparameters"].level == 2


def test_a_subsection_of_related_work_stays_in_it(criteria):
    text = f"# Tides at the pier today\n\n## Related work\n\n### Networks\n\n{SETTINGS}\n"
    assert criteria("a.md", text)["hyperparameters"].level == 0
    assert criteria("b.md", text.replace("###", "##"))["hyperparameters"].level == 2


def test_what_the_authors_did_counts_under_any_heading(criteria):
    text = "Tides\n\nRelated Work\n\nWe train for 9 epochs with a learning rate of 0.1 in batches of 32."
    assert criteria("a.txt", text)["hyperparameters"].level == 2


@pytest.mark.parametrize(
    ("size", "font", "bookmarks", "level"),
    [(13, "F", (), 2), (10, "B", (), 2), (10, "F", ["Sea trials"], 2), (10, "F", (), 0)],
)
def test_a_pdf_heading_is_known_by_its_font_or_bookmark(pdf, size, font, bookmarks, level):
    heading = "SEA TRIALS" if bookmarks else "Sea trials"
    lines = [("F", 16, "Tides"), (font, size, "Related Work"), ("F", 10, FILLER), ("F", 10, FILLER)]
    lines += [(font, size, heading), ("F", 10, SETTINGS)]
    page = "".join(f"BT /{f} {s} Tf 60 {720 - 20 * n} Td ({t}) Tj ET\n" for n, (f, s, t) in enumerate(lines))
    assert rate_paper(pdf([page], bookmarks=bookmarks)).criteria["hyperparameters"].level == level


def test_an_abstract_needs_no_heading(criteria):
    text = f"Tides\n\n{FILLER} {FILLER} More is at https://github.com/zq/x1.\n\n1 Introduction\n\n{FILLER}\n"
    rated = criteria("a.txt", text)
    assert rated["code"].level == 2
    assert "an abstract" in [sign.name for sign in rated["readability"].found]


ROWS = [["Learning rate", "Optimizer", "Batch size", "Epochs"], ["0.001", "Adam", "64", "30"]]
BARS = "| {} |\n|---|---|---|---|\n| {} |\n".format(*map(" | ".join, ROWS))
TABULAR = r"\begin{tabular}{llll}" + r" \\ ".join(map(" & ".join, ROWS)) + r"\end{tabular}"


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.md", BARS),
        ("a.txt", BARS),
        ("a.txt", "\n".join(map("\t".join, ROWS))),
        ("a.txt", "\n".join("".join(cell.ljust(16) for cell in row) for row in ROWS)),
        ("a.tex", TABULAR),
        ("a.md", "| Parameter | Value |\n|---|---|\n| g_Na | 120 |\n| g_K | 36 |\n| C_m | 1.0 |\n"),
    ],
)
def test_settings_in_a_table(criteria, name, table):
    rated = criteria(name, f"This is what we chose for the runs.\n\n{table}\n")["hyperparameters"]
    assert (rated.level, len(rated.found)) == (2, 3)


def test_settings_in_a_pdf_table(pdf):
    cells = [
        (60 + 110 * x, 660 - 14 * y, 10, cell) for y, row in enumerate(ROWS) for x, cell in enumerate(row)
    ]
    page = [(60, 720, 10, FILLER), (60, 680, 10, "Table 1: Our settings."), *cells]
    rated = rate_paper(pdf([page])).criteria["hyperparameters"]
    assert {(one.name, one.value) for one in rated.found} >= {("batch size", "64"), ("training length", "30")}


def test_a_table_of_results_holds_no_settings(criteria):
    text = (
        "These are the results of the runs.\n\n| Method | Accuracy |\n|---|---|\n| A | 0.9 |\n| B | 0.8 |\n"
    )
    assert criteria("a.md", text)["hyperparameters"].level == 0


@pytest.mark.parametrize(
    ("link", "name", "level"),
    [
        (f"[Code repository]({ADDRESS}/tree/master/code)", "code", 2),
        ("[Source code](https://example.org/x.zip)", "code", 2),
        (f'<a href="{ADDRESS}">Code</a>', "code", 2),
        ("[Our data](https://zenodo.org/records/1)", "data", 3),
        ("[Trained weights](https://huggingface.co/acme/tides)", "model", 1),
        ("We use the [NumPy library](https://github.com/numpy/numpy).", "code", 0),
    ],
)
def test_a_link_is_read_by_its_label(criteria, link, name, level):
    assert criteria("a.md", f"# Harbours\n\n## Methods\n\n{FILLER}\n\n{link}\n")[name].level == level


@pytest.mark.parametrize(
    ("citation", "entries"),
    [
        ("[2]", "[1] A. Lee. Other. https://github.com/b/c, 2020.\n[2] Project site. {}, 2024."),
        ("[2]", "1. A. Lee. Other. https://github.com/b/c, 2020.\n2. Project site. {}, 2024."),
        ("(Kim et al., 2024)", "Kim, B. (2024). Project site. {}\n\nLee, A. (2020). https://github.com/b/c"),
    ],
)
def test_a_release_cited_through_a_reference(criteria, citation, entries):
    text = f"Harbours\n\n1 Methods\n\nOur tool is available at {citation}.\n\nReferences\n\n"
    code = criteria("a.txt", text + entries.format(ADDRESS))["code"]
    assert (code.level, code.evidence[1].links) == (2, (ADDRESS,))


@pytest.mark.parametrize(
    ("text", "level"),
    [("Binaries can be downloaded from the site [1].", None), ("They released a new data format [1].", 0)],
)
def test_a_cited_repository_is_in_doubt_only_where_the_text_points_to_it(criteria, text, level):
    found = criteria(
        "a.txt", f"Harbours\n\n1 Methods\n\n{text}\n\nReferences\n\n[1] https://github.com/zq/x1"
    )
    assert (found["code"].level, found["data"].level) == (level, 0)


def test_a_release_cited_in_latex(criteria):
    bib = "@misc{other,\n url={https://github.com/b/c}}\n@misc{ours,\n note={\\url{" + ADDRESS + "}}}\n"
    main = r"\begin{document}Our tool is available at \cite{ours}.\bibliography{refs}\end{document}"
    code = criteria("a.tex", main, **{"refs.bib": bib})["code"]
    assert (code.level, code.evidence[1].links, code.evidence[1].path) == (2, (ADDRESS,), "refs.bib")


@pytest.mark.parametrize(
    "text", ["More is at https://github.com/zq/x1.", "https://gitlab.com/zq/x1", "See https://osf.io/abc12."]
)
def test_an_address_that_cannot_be_placed_makes_levels_unknown(rated, text):
    found = rated(f"{FILLER}\n\n{text}").criteria
    assert [found[name].level for name in ("code", "readme", "model")] == [None] * 3
    assert found["code"].evidence[0].links[0] in found["code"].reason


SIMULATION = "We integrate the equations with the LSODA solver and a tolerance of 1e-10."


def test_a_paper_that_trains_no_model_loses_nothing_for_it(rated):
    report = rated(SIMULATION)
    assert [name for name, one in report.criteria.items() if one.not_applicable] == ["model", "training"]
    shares = [one.level / one.max for one in report.criteria.values() if not one.not_applicable]
    assert report.wsm.low == report.wsm.high == pytest.approx(sum(shares) / 5)


@pytest.mark.parametrize(
    "text",
    [
        f"{SIMULATION} We then train a network on its output.",
        f"{SIMULATION} A classifier was fitted to its output.",
        f"{SIMULATION} Our checkpoints are available at https://huggingface.co/acme/tides.",
        FILLER,
    ],
)
def test_any_sign_of_training_or_too_little_text_rules_out_not_applicable(rated, text):
    assert not any(one.not_applicable for one in rated(text).criteria.values())
