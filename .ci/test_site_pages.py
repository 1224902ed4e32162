"""The site's pages: their links, the front page, and the manual's search."""

import html.parser
import urllib.parse

from playwright.sync_api import expect
from test_site import SITE, Page


class Links(html.parser.HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.folder = page.parent
        self.targets = set()
        self.feed(page.read_text())

    def handle_starttag(self, _, attributes):
        for name, value in attributes:
            address = urllib.parse.urlsplit(value or "")
            if name in ("href", "src") and address.path and not address.scheme:
                self.targets.add((self.folder / urllib.parse.unquote(address.path)).resolve())


def pages():
    """rustdoc's redirections and the manual's frame of contents are not pages to stay on."""
    found = [page for page in SITE.rglob("*.html") if page.name != "toc.html"]
    return [page for page in found if 'http-equiv="refresh"' not in page.read_text()]


class Site(Page):
    def test_every_page_links_home(self):
        home = (SITE / "index.html").resolve()
        self.assertGreater(len(pages()), 100)
        self.assertEqual([page for page in pages() if page.resolve() != home and home not in Links(page).targets], [])

    def test_no_link_of_ours_is_broken(self):
        ours = [page for page in pages() if "api" not in page.relative_to(SITE).parts and page.name != "404.html"]
        self.assertEqual({target for page in ours for target in Links(page).targets if not target.exists()}, set())

    def test_the_front_page_plays_without_fetching_a_built_in_font(self):
        self.visit("site/index.html")
        self.page.wait_for_function("paints > 3")
        fetched = self.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        self.assertEqual([name for name in fetched if name.endswith("block")], [])

    def test_the_manual_can_be_searched(self):
        self.visit("site/manual/docs/tutorial.html")
        self.page.keyboard.press("s")
        self.page.get_by_role("searchbox").press_sequentially("parallax")
        expect(self.page.locator("#mdbook-searchresults")).to_contain_text("Scene files")
