from html.parser import HTMLParser

import pytest

_PASSIVE = """html head meta title style body h1 h2 h3 p div span b i bdi br cite code pre mark
ul li a table thead tbody tr th td figure figcaption svg g path rect circle polyline text
main dl dt dd details summary caption line section ol"""


class Page(HTMLParser):
    """A page's words and its tables' rows. Anything that could run or fetch fails the test."""

    def __init__(self, source):
        super().__init__()
        self.source, self.written, self._rows, self._is_in_cell = source, "", [], False
        self.feed(source)
        assert "url(" not in source.split("</style>")[0]
        self.text = " ".join(self.written.split())
        self.rows = [[" ".join(cell.split()) for cell in row] for row in self._rows]

    def handle_starttag(self, tag, attributes):
        assert tag in _PASSIVE.split()
        for name, value in attributes:
            assert not name.startswith(("on", "src"))
            assert name != "href" or value.startswith(("#", "data:image/svg+xml"))
        if tag == "tr":
            self._rows.append([])
        if tag in ("td", "th"):
            self._rows[-1].append("")
            self._is_in_cell = True
        if tag in ("td", "th", "br", "div", "dd"):
            self.handle_data(" ")

    def handle_endtag(self, tag):
        self._is_in_cell &= tag != "table"

    def handle_data(self, data):
        self.written += data
        if self._is_in_cell and self._rows[-1]:
            self._rows[-1][-1] += data

    def row(self, opening):
        return next(row for row in self.rows if row[0].startswith(opening))


@pytest.fixture
def read():
    return lambda path: Page(path.read_text("utf-8"))


@pytest.fixture
def browse(browser):
    """The page as Chromium has built it."""

    def load(path):
        with browser.new_page() as tab:
            tab.goto(path.as_uri())
            return Page(tab.content())

    return load
