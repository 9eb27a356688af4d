"""The pages of a store, a ranking and several papers, which share the table to sort and filter."""

import json
import random
import shutil

import pytest
from support import ROOT, cli, write_files

from reprolens.collection.summary import summarize
from reprolens.model.collection import Row
from reprolens.reports.render import write
from reprolens.reports.store import store_document

EXAMPLES = ROOT / "examples"
HOSTILE = "</script><img src=x onerror=alert(1)><!--$x$"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    sources = [
        shutil.copytree(EXAMPLES / "tides", folder / "tides"),
        shutil.copy(EXAMPLES / "tides-draft.zip", folder),
        write_files(folder, {"broken.zip": "not an archive"}) / "broken.zip",
    ]
    cli("batch", *sources, "--store", folder / "store.db", "--workers", "1")
    return folder / "store.db"


def store_to_html(summary, rows):
    return write(store_document(summary, rows), "html")


def column(table, title):
    at = table.locator("th").all_text_contents().index(title) + 1
    return table.locator(f"td:nth-child({at})").all_text_contents()


def sort(table, title):
    table.get_by_role("button", name=title, exact=True).press("Enter")


def test_one_stray_source_does_not_bring_the_senders_folder_back(store):
    rows = [Row(source) for source in ("/home/zoe/deposits/a", "/home/zoe/deposits/b", "/mistyped")]
    assert "zoe" not in store_to_html(summarize(store), rows)


def test_a_store_is_sorted_and_filtered(show, store):
    html = cli("export", store, "--format", "html").stdout
    assert str(store.parent) not in html
    page = show(html)
    table = page.locator(".data-table")
    assert "2 scored, 1 not" in page.locator(".facts").inner_text()
    assert "No code was run" in page.locator(".cards").inner_text()
    assert "missing-input" in page.locator("figure", has_text="Commonest blockers").inner_text()

    sort(table, "Readiness")
    assert column(table, "Artifact") == ["tides-draft.zip", "tides", "broken.zip"]
    sort(table, "Readiness")
    assert column(table, "Artifact") == ["tides", "tides-draft.zip", "broken.zip"]
    assert table.locator("[aria-sort=descending]").inner_text() == "Readiness"

    table.get_by_label("Rules").select_option(label="missing-input")
    assert column(table, "Artifact") == ["tides-draft.zip"]
    table.get_by_label("Search").fill("nothing like this")
    assert table.get_by_role("status").inner_text() == "Nothing matches."
    table.get_by_role("button", name="Clear").click()
    table.get_by_label("Search").fill("BROKEN")
    assert column(table, "Error")[0].startswith("source: ")


def test_a_row_opens_to_its_verdict_and_all_survives_back(show, store, tmp_path):
    page = show(cli("export", store, "--format", "html").stdout, viewport={"width": 390, "height": 800})
    table = page.locator(".data-table")
    sort(table, "Readiness")
    table.get_by_label("Language").select_option(label="Python")
    table.get_by_label("Search").fill("draft")
    table.get_by_role("button", name="tides-draft.zip").click()
    detail = table.locator(".detail").inner_text()
    assert all(part in detail for part in ("Probably not", "fit.ipynb:cell 2:1", "Add tabulate to"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.goto((write_files(tmp_path, {"other.html": "<link rel=icon href=data:,>"}) / "other.html").as_uri())
    page.go_back()
    assert table.get_by_role("status").inner_text() == "1 to 1 of 1 that match, from 3"
    assert table.locator(".detail").inner_text() == detail
    assert table.locator("[aria-sort=ascending]").inner_text() == "Readiness"
    assert table.get_by_label("Language").input_value() == "Python"


def test_a_printed_table_keeps_its_headings_and_its_words_whole(show, printed, store):
    error = {"error_kind": "source", "error": "the repository answered that it does not exist"}
    figures = {
        "readiness": 41.5,
        "risk": 0.5,
        "forecast": "missing_module",
        "mode": "missing_data",
        "outcome": 9,
    }
    rows = [
        Row(
            f"https://example.org/laboratory/study{n:03}",
            "label",
            rules=("missing-input",),
            **figures,
            **error,
        )
        for n in range(60)
    ]
    pages, smallest = printed(show(store_to_html(summarize(store), rows)))
    with_rows = [" ".join(text.split()) for text in pages if "41.5" in text]
    assert len(with_rows) >= 3
    assert all("Artifact Label Run Forecast Readiness" in text for text in with_rows)
    assert sum(text.count("repository") for text in with_rows) == 60
    assert smallest >= 8


def test_a_page_without_scripts_shows_its_first_rows(show, store):
    page = show(cli("export", store, "--format", "html").stdout, java_script_enabled=False)
    assert column(page.locator(".data-table"), "Artifact") == ["broken.zip", "tides", "tides-draft.zip"]
    assert not page.get_by_label("Search").is_visible()


def test_a_hundred_thousand_rows_sort_and_filter_as_python_does(show, store):
    chance = random.Random(0)
    rows = [
        Row(
            f"lab{chance.randrange(50)}/study{number}",
            label=HOSTILE if number == 99_999 else None,
            readiness=chance.randrange(1001) / 10,
            forecast=chance.choice(["success", "code_error"]),
        )
        for number in range(100_000)
    ]
    page = show(store_to_html(summarize(store), rows))
    table = page.locator(".data-table")
    assert table.get_by_role("status").inner_text() == "1 to 25 of 100,000"

    sort(table, "Readiness")
    table.get_by_label("Search").fill("lab7/ study1")
    table.get_by_label("Readiness from").fill("9.5")
    table.get_by_label("Readiness to").fill("80")
    table.get_by_label("Forecast").select_option(label="Code error")
    table.get_by_role("button", name="Next").click()
    kept = [
        row.source
        for row in sorted(rows, key=lambda row: row.readiness)
        if row.source.startswith("lab7/study1") and 9.5 <= row.readiness <= 80 and row.forecast != "success"
    ]
    assert column(table, "Artifact") == kept[25:50]
    assert table.get_by_role("status").inner_text() == f"26 to 50 of {len(kept)} that match, from 100,000"
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert column(table, "Artifact") == kept

    table.get_by_role("button", name="Clear").click()
    table.get_by_label("Label").select_option(label=HOSTILE)
    assert column(table, "Label") == [HOSTILE]
    assert page.locator("img").count() == 0


def test_a_store_in_which_nothing_was_scored(show, tmp_path):
    write_files(tmp_path, {"broken.zip": "not an archive"})
    cli("batch", tmp_path / "broken.zip", "--store", tmp_path / "store.db", "--workers", "1")
    page = show(cli("export", tmp_path / "store.db", "--format", "html").stdout)
    assert page.locator("figure").count() == 0
    assert column(page.locator(".data-table"), "Artifact") == ["broken.zip"]


@pytest.mark.parametrize(
    "options",
    [
        [EXAMPLES / "ratings-second.csv", "--compare"],
        ["--method", "linmap", "--preferences", EXAMPLES / "preferences.csv", "--draws", "0"],
        ["--method", "promethee", "--require", "code=1"],
    ],
    ids=["two raters", "linmap", "negative scores"],
)
def test_a_ranking_is_sorted_and_filtered(show, options):
    command = ["rank", EXAMPLES / "ratings.csv", *options, "--format"]
    ranking = json.loads(cli(*command, "json").stdout)
    papers = ranking["papers"]
    page = show(cli(*command, "html").stdout, viewport={"width": 390, "height": 800})
    table = page.locator("#papers .data-table").first
    assert column(table, "Paper") == [paper["id"] for paper in papers]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    verdict = table.locator("td[data-title=Verdict]").first.bounding_box()
    assert verdict["x"] + verdict["width"] <= 390

    sort(table, "WSM")
    table.get_by_label("Verdict").select_option(label="Ready")
    ready = sorted((one for one in papers if one["ready"]), key=lambda one: tuple(one["wsm_range"].values()))
    assert column(table, "Paper") == [paper["id"] for paper in ready]

    ranks = page.locator("figure", has_text="Rank under each scenario").locator(".amount").all_text_contents()
    assert ranks == [" / ".join(str(one["rank"]) for one in paper["scenarios"].values()) for paper in papers]
    assert page.locator("#scores line.whisker").count() == (len(papers) if ranking["simulation"] else 0)
    assert page.locator("#linmap").count() == bool(ranking["linmap"])
    if ranking["agreement"]:
        assert f"{ranking['agreement']['kappa']['plain']:.2f}" in page.locator("#agreement").inner_text()


def test_a_ranked_title_stays_text_in_charts_and_tables(show, tmp_path):
    header = "id,title,data,code,readme,model,hyperparameters,training,readability"
    write_files(tmp_path, {"one.csv": f"{header}\n<b>1,{HOSTILE},3,2,,1,2,2,2\n"})
    page = show(cli("rank", tmp_path / "one.csv", "--format", "html").stdout)
    assert page.locator("#scores .label").first.inner_text() == f"1 <b>1 {HOSTILE}"
    assert column(page.locator("#papers .data-table").first, "Title") == [HOSTILE]
    assert page.locator("img").count() == 0


def test_papers_show_their_quotes(show, tmp_path):
    sentence = f"Our code is available at https://github.com/lab/tool {HOSTILE} for all."
    text = (EXAMPLES / "paper.md").read_text()
    write_files(tmp_path, {"a.md": text, "b.txt": text.replace("We recorded", f"{sentence} We recorded")})

    page = show(cli("paper", tmp_path / "b.txt", "--format", "html").stdout)
    assert page.locator("#evidence li", has_text=HOSTILE).count()
    assert page.locator("img").count() == 0

    table = show(cli("paper", tmp_path / "a.md", tmp_path / "b.txt", "--format", "html").stdout).locator(
        ".data-table"
    )
    sort(table, "Paper")
    sort(table, "Paper")
    assert column(table, "Paper") == ["b.txt", "a.md"]
    table.get_by_label("Search").fill("a.md")
    assert column(table, "Paper") == ["a.md"]
