from itertools import count

import pypdfium2
import pytest
from playwright.sync_api import sync_playwright
from support import program

_NO_BACKGROUND_TRAFFIC = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=_NO_BACKGROUND_TRAFFIC)
        yield launched
        launched.close()


@pytest.fixture
def show(browser, tmp_path):
    """Open HTML from a file. A console error, a dialog or a request for anything else fails the test."""
    numbers, pages, faults = count(), [], []

    def open_page(html, **options):
        path = tmp_path / f"page{next(numbers)}.html"
        path.write_text(html)
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda request: request.url.startswith(tmp_path.as_uri()) or faults.append(request.url)
        )
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def printed():
    """The text of each page of the PDF that the browser prints, and the size of its smallest letter."""

    def print_page(page):
        texts, sizes = [], []
        for sheet in pypdfium2.PdfDocument(page.pdf(format="A4", prefer_css_page_size=True)):
            letters = sheet.get_textpage()
            texts.append(letters.get_text_bounded().replace("\r\n", "\n"))
            for part in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
                sizes.append(part.get_font_size() * abs(part.get_matrix().d))
        return texts, min(sizes)

    return print_page
