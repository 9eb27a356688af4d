import json
import re

import msgspec
import pytest
from msgspec.structs import replace
from support import ROOT, cli

from reprolens import check, render
from reprolens.model.outcome import Difference, EnvironmentUsed, Failure, Log, Outcome, Probe, StepResult
from reprolens.model.repair import Repair, Repaired, Request
from reprolens.model.report import Composite, Report

EXAMPLES = ROOT / "examples"
HOSTILE = "<img src=x onerror=alert(1)></script>\"'{{7*7}}$x$**b**"
FAILED = Outcome(
    score=40,
    coverage=0.75,
    mode="missing_module",
    probes={"install": Probe(100, "requirements.txt"), "execute": Probe(0), "tests": Probe(None, "no tests")},
    failures=(
        Failure(
            probe="execute", mode="missing_module", error="ImportError", message="No tabulate", path="fit.py"
        ),
    ),
    steps=(StepResult(path="fit.ipynb", kind="notebook", mode="missing_module", cells_run=0, cells=3),),
    differences=(Difference(against="rerun", kind="file", path="out.txt", expected="1.5", found="2.5"),),
    confirmed=(0,),
    environment=EnvironmentUsed(sandbox="bubblewrap", interpreters={"python": "3.12"}, packages={"a": "1"}),
    logs=(Log("install", "first line\nsecond line"),),
)
REPAIRED = Repaired(
    outcome=Outcome(100, 0.75, "success", {"install": Probe(100), "execute": Probe(100)}),
    repairs=(Repair(kind="add-package", subject="t", message="Add it.", path="r.txt", proof="proved"),),
    left=(Request(subject="data", message="Supply the data."),),
    diff="+tabulate",
)


@pytest.fixture(scope="module")
def draft():
    return check(EXAMPLES / "tides-draft.zip", paper=EXAMPLES / "paper.md")


@pytest.fixture(scope="module")
def full(draft):
    return replace(draft, outcome=FAILED, repaired=REPAIRED, composite=Composite(23.4, 0.53))


def to_html(report):
    return render(report, "html")


def card(page, title):
    return (
        page.locator(".card", has=page.locator(".card-title", has_text=title)).locator(".value").inner_text()
    )


def test_check_writes_a_page_with_the_figures_of_the_json(show, tmp_path):
    source = EXAMPLES / "tides-draft.zip"
    report = json.loads(cli("check", source, "--format", "json").stdout)
    assert cli("check", source, "--output", tmp_path / "report.html").exit_code == 0
    page = show((tmp_path / "report.html").read_text())

    assert (
        page.locator("#readiness h2").inner_text() == f"Readiness {report['readiness']['score']:.1f} of 100"
    )
    assert "Nothing was run." in page.locator(".answers").inner_text()
    assert report["blockers"]
    for blocker in report["blockers"]:
        shown = page.locator("#blockers .finding", has_text=blocker["message"]).inner_text()
        assert blocker["excerpt"] in shown
        assert blocker["fix"] in shown
    gains = [f"+{fix['gain']:.1f}" for fix in report["readiness"]["fixes"]]
    assert page.locator("#readiness td.number b").all_text_contents() == gains
    assert page.locator("#readiness .fold td b").all_text_contents() == list(report["readiness"]["metrics"])
    assert "data/Levels.csv" in page.locator("#plan").text_content()


@pytest.mark.parametrize("width", [390, 1200])
def test_bars_are_as_long_as_their_scores_and_nothing_overflows(show, full, width):
    page = show(to_html(full), viewport={"width": width, "height": 800})
    lengths = (
        page.locator("figure", has_text="Categories")
        .locator("line.bar")
        .evaluate_all(
            """paths => paths.map(path => path.getBBox().width * path.getScreenCTM().a
            / path.closest("svg[aria-hidden]").getBoundingClientRect().width * 100)"""
        )
    )
    assert lengths == pytest.approx([one.score for one in full.readiness.categories.values()], abs=0.1)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    cut_off = "cells => cells.filter(cell => cell.getBoundingClientRect().right > innerWidth).length"
    assert page.locator("td, dd, pre").evaluate_all(cut_off) == 0


def test_readiness_outcome_and_the_repaired_run_stay_apart(show, full):
    page = show(to_html(full))
    assert card(page, "Readiness") == f"{full.readiness.score:.1f} of 100"
    assert card(page, "Outcome") == "40.0 of 100"
    assert card(page, "Composite") == "23.4 of 100"
    assert page.get_by_text("Confirmed by the run").count() == 1
    declared, repaired = (page.locator(name).text_content() for name in ("#outcome", "#repaired"))
    for text in ("module is missing", "No tabulate", "no tests", "2.5"):
        assert text in declared
    for text in ("ran to the end", "100.0 of 100, against 40.0", "Add it.", "Supply the data.", "+tabulate"):
        assert text in repaired
    assert "first line\nsecond line" in page.locator("#logs").text_content()
    assert full.paper.criteria["data"].evidence[0].quote in page.locator("#paper").inner_text()


def test_an_inconclusive_run_has_no_score(show, draft):
    outcome = Outcome(None, 0, "inconclusive", {"install": Probe(None)}, reason="It ran out of time.")
    page = show(to_html(replace(draft, outcome=outcome, repaired=Repaired(outcome=None))))
    assert "Could not tell. It ran out of time." in page.locator(".answers").inner_text()
    assert "Composite" not in page.locator("main").inner_text()


def test_every_free_text_of_a_report_stays_text(show, full):
    free = {
        "source",
        "path",
        "message",
        "fix",
        "excerpt",
        "subject",
        "reason",
        "text",
        "name",
        "title",
        "quote",
    }
    free |= {"detail", "error", "hint", "tail", "expected", "found", "diff", "version", "sandbox", "value"}

    def spoil(value, key=""):
        if isinstance(value, dict):
            return {name: spoil(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [spoil(item) for item in value]
        return f"{HOSTILE}\x1b[31m\u202e" if isinstance(value, str) and key in free else value

    spoiled = msgspec.convert(spoil(msgspec.to_builtins(full)), Report)
    for html in (to_html(spoiled), f'<meta charset="utf-8">{spoiled._repr_html_()}'):
        assert not re.search("[\x1b\u202e]", html)
        page = show(html)
        assert page.locator("img").count() == 0
        for part in ("li:has-text('“')", ".excerpt", ".diff", "td code"):
            assert f"{HOSTILE}\\x1b[31m\\u202e" in page.locator(part).all_text_contents()[0]
        assert page.locator(".row-chart .label", has_text=HOSTILE).count() >= len(full.readiness.categories)


def test_a_page_names_the_artifact_but_not_the_senders_folders(draft, artifact, monkeypatch):
    assert str(EXAMPLES) not in to_html(draft)
    monkeypatch.chdir(artifact({"fit.py": "print(1)"}))
    assert "<h1>artifact1</h1>" in cli("check", ".", "--format", "html").stdout


def test_a_hostile_file_name_stays_text(show, artifact):
    name = "<img src=x onerror=alert(1)>.py"
    page = show(cli("check", artifact({name: "open('gone.csv').read()"}), "--format", "html").stdout)
    assert f"{name}:1" in page.locator("#blockers").inner_text()
    assert page.locator("img").count() == 0


def test_the_policy_stops_markup_that_escaping_missed(browser, draft):
    page = browser.new_page(offline=True)
    page.set_content(to_html(draft).replace("<main>", "<main><script>document.title = 'ran'</script>"))
    assert page.title().endswith("Artifact report")
    page.close()


def test_themes_and_keyboard(show, draft):
    page = show(to_html(draft), color_scheme="dark")

    def is_dark():
        colour = page.locator("h1").evaluate("heading => getComputedStyle(heading).color")
        return int(re.findall(r"\d+", colour)[0]) > 128

    assert is_dark()
    page.emulate_media(media="print")
    assert not is_dark()
    page.emulate_media(media="screen")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert not is_dark()

    evidence = page.locator("#readiness .fold td").first
    assert not evidence.is_visible()
    page.locator("#readiness .fold summary").first.press("Enter")
    assert evidence.is_visible()


def test_a_long_list_opens_and_filters(show, artifact):
    page = show(to_html(check(artifact({"fit.py": "".join(f"print(f{n}_)\n" for n in range(30))}))))
    blockers = page.locator("#blockers")
    in_view = blockers.locator(".finding:visible")
    assert (blockers.locator("h2").inner_text(), in_view.count()) == ("Blockers 30 in the steps to run", 5)
    blockers.get_by_label("Filter").fill("F27_")
    assert in_view.locator(".finding-head code").all_inner_texts() == ["fit.py:28"]
    blockers.get_by_label("Filter").fill("")
    blockers.get_by_text("Show all 30").click()
    assert in_view.count() == 30


@pytest.mark.parametrize("scripts", [True, False])
def test_print_holds_every_fold_and_log(show, printed, full, scripts):
    pages, smallest = printed(show(to_html(full), java_script_enabled=scripts))
    text = " ".join(" ".join(pages).split())
    assert "Did it run?" in pages[0]
    for part in ("first line second line", "+tabulate", "ImportError: No tabulate", *full.readiness.metrics):
        assert part in text
    assert all(f"[{fix.metric}]" in text for fix in full.readiness.fixes)
    assert smallest >= 8


def test_the_notebook_display_leaves_the_notebook_as_it_was(show, full):
    host = """<!doctype html><meta charset="utf-8"><body data-jp-theme-light="false"><section id="host">
        <h2>Title</h2><p class="note">Text <code>code</code></p>
        <div class="card good"><button>Run</button></div>
        <table><tr><td class="number">1</td></tr></table><svg><path d="M0 0H9"/></svg></section>"""
    styles = """[...document.querySelectorAll("#host *")].map(element => {
        const style = getComputedStyle(element);
        return [...style].map(name => style.getPropertyValue(name)).join();
    })"""
    fragment = full._repr_html_()
    wide = {"viewport": {"width": 1200, "height": 3000}}
    page = show(host + fragment, **wide)
    assert page.evaluate(styles) == show(host, **wide).evaluate(styles)
    assert page.locator(".reprolens :is(script, [id])").count() == 0
    assert card(page, "Outcome") == "40.0 of 100"
    assert page.locator(".reprolens").evaluate("element => getComputedStyle(element).colorScheme") == "dark"
