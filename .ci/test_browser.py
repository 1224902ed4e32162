"""Chromium plays the SVG and the HTML page."""

import io
import shutil

from desk import Desk
from PIL import Image
from playwright.sync_api import sync_playwright

SOURCE, OPTIONS = "demo:showcase", ("--to", "4s", "--fps", "10")
# Wide and narrow letters and blocks in the terminal's own colour, which come and go over each other.
PLAIN = """
version = 1
stage = { size = [40, 3], duration = 2 }
draw = [
  { rect = [5, 3], at = { keys = [[0, [30, 0]], [2, [0, 3]]] } },
  { rect = [6, 6], at = [14, 0], fill = "teal" },
  { text = "日本 text", at = { keys = [[0, [0, 2]], [2, [20, 2]]] } },
]
"""


def screenshot(page, tag="svg"):
    return Image.open(io.BytesIO(page.locator(tag).screenshot()))


class Browser(Desk):
    def setUp(self):
        super().setUp()
        self.browser = self.enterContext(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))

    def open(self, path, **settings):
        page = self.browser.new_page(**settings)
        page.goto(path.as_uri())
        return page

    def open_paused(self, *options):
        return self.open(self.export(SOURCE, "out.html", *options, *OPTIONS), reduced_motion="reduce")

    def test_the_svg_shows_each_moment(self):
        page = self.open(self.export(SOURCE, "out.svg", *OPTIONS))
        for seconds, moment in [(0.05, "0"), (3.25, "3.2s"), (5.55, "1.5s")]:
            page.evaluate(
                "time => { const svg = document.documentElement; svg.pauseAnimations(); svg.setCurrentTime(time) }",
                seconds,
            )
            self.assert_shows(screenshot(page), SOURCE, moment)

    def test_a_transparent_svg_is_exact_on_light_and_dark_pages(self):
        (self.folder / "plain.toml").write_text(PLAIN)
        for source in ["demo:banner", self.folder / "plain.toml"]:
            page = self.open(
                self.export(source, "out.html", "--background", "transparent", "--fps", "10"), reduced_motion="reduce"
            )
            for theme in ["light", "dark"]:
                page.emulate_media(color_scheme=theme)
                for moment in [300, 700, 1100, 1900]:
                    page.locator("input").fill(str(moment))
                    self.assert_shows(screenshot(page), source, f"{moment}ms", "--background", theme)

    def test_an_svg_used_as_an_image_follows_the_pages_theme(self):
        self.export("demo:banner", "out.svg", "--background", "transparent", "--at", "3s")
        page_style = "@media (prefers-color-scheme: dark) { body { background: #121216 } }"
        (self.folder / "readme.html").write_text(f'<style>{page_style}</style><img src="out.svg">')
        for theme in ["light", "dark"]:
            page = self.open(self.folder / "readme.html", java_script_enabled=False, color_scheme=theme)
            self.assert_shows(screenshot(page, "img"), "demo:banner", "3s", "--background", theme)

    def test_an_svg_of_real_pixels_shows_each_moment(self):
        page = self.open_paused("--graphics", "on")
        page.locator("input").fill("1200")
        self.assert_shows(screenshot(page), SOURCE, "1.2s", "--graphics", "on")

    def test_the_svg_moves_as_an_image_where_no_script_runs(self):
        self.export(SOURCE, "out.svg", *OPTIONS)
        (self.folder / "readme.html").write_text('<img src="out.svg">')
        page = self.open(self.folder / "readme.html", java_script_enabled=False)
        first = page.screenshot()
        self.assertTrue(any(page.screenshot() != first for _ in range(100)))

    def test_arrow_keys_step_through_the_frames(self):
        page = self.open_paused()
        for key in ["ArrowRight"] * 13 + ["ArrowLeft"]:
            page.keyboard.press(key)
        self.assert_shows(screenshot(page), SOURCE, "1.2s")

    def test_under_reduced_motion_the_page_is_paused_until_space_is_pressed(self):
        page = self.open_paused()
        self.assertEqual(page.inner_text("button"), "Play")
        page.locator("input").fill("3000")
        page.keyboard.press(" ")
        page.wait_for_function("document.querySelector('input').value != 3000")
        self.assertEqual(page.inner_text("button"), "Pause")

    def test_the_page_plays_by_itself(self):
        page = self.open(self.export(SOURCE, "out.html", *OPTIONS))
        page.wait_for_function("document.querySelector('input').value > 0")
        self.assertEqual(page.inner_text("button"), "Pause")
