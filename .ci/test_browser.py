"""Chromium plays the SVG and the HTML page."""

import io
import shutil

from desk import Desk
from PIL import Image
from playwright.sync_api import sync_playwright

SOURCE, OPTIONS = "demo:showcase", ("--to", "4s", "--fps", "10")


class Browser(Desk):
    def open(self, path, **settings):
        browser = self.enterContext(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(**settings)
        page.goto(path.as_uri())
        return page

    def assert_page_shows(self, page, moment):
        self.assert_shows(Image.open(io.BytesIO(page.locator("svg").screenshot())), SOURCE, moment)

    def test_the_svg_shows_each_moment(self):
        page = self.open(self.export(SOURCE, "out.svg", *OPTIONS))
        for seconds, moment in [(0.05, "0"), (3.25, "3.2s"), (5.55, "1.5s")]:
            page.evaluate("time => { const svg = document.documentElement; svg.pauseAnimations(); svg.setCurrentTime(time) }", seconds)
            self.assert_page_shows(page, moment)

    def test_the_svg_moves_as_an_image_where_no_script_runs(self):
        self.export(SOURCE, "out.svg", *OPTIONS)
        (self.folder / "readme.html").write_text('<img src="out.svg">')
        page = self.open(self.folder / "readme.html", java_script_enabled=False)
        first = page.screenshot()
        self.assertTrue(any(page.screenshot() != first for _ in range(100)))

    def test_the_page_waits_under_reduced_motion_and_answers_to_keys(self):
        page = self.open(self.export(SOURCE, "out.html", *OPTIONS), reduced_motion="reduce")
        self.assertEqual(page.inner_text("button"), "Play")
        for key in ["ArrowRight"] * 13 + ["ArrowLeft"]:
            page.keyboard.press(key)
        self.assert_page_shows(page, "1.2s")
        page.locator("input").fill("3000")
        self.assert_page_shows(page, "3s")
        page.keyboard.press(" ")
        page.wait_for_function("document.querySelector('input').value != 3000")
        self.assertEqual(page.inner_text("button"), "Pause")

    def test_the_page_otherwise_plays_by_itself(self):
        page = self.open(self.export(SOURCE, "out.html", *OPTIONS))
        page.wait_for_function("document.querySelector('input').value > 0")
        self.assertEqual(page.inner_text("button"), "Pause")
