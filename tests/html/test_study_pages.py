import pytest
from support import ROOT, cli


@pytest.mark.parametrize(
    ("arguments", "charts", "words"),
    [
        (("corpus", "study-scores.csv", "--draws", 100), 7, "Least Kendall tau"),
        (("ratings", "study-papers.csv", "--draws", 100), 4, "always ready"),
        (("factors", "study-papers.csv", "--splits", 1), 5, "venue = journal"),
    ],
)
def test_a_study_has_its_charts_and_fits_a_phone(show, arguments, charts, words):
    kind, name, *options = arguments
    html = cli("study", kind, ROOT / "examples" / name, *options, "--format", "html").stdout
    page = show(html, viewport={"width": 390, "height": 700})
    assert page.locator("h1").inner_text() == name
    assert page.locator("figure").count() == charts
    assert words in page.locator("main").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
