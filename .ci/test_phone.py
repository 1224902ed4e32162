"""Chromium plays the site's games by touch alone, at a phone's size."""

import time

import test_site
from playwright.sync_api import expect

PORTRAIT = test_site.PHONE
LANDSCAPE = PORTRAIT | {"viewport": {"width": 700, "height": 360}}
GAMES = [("jetpack", "Shield ready"), ("dungeon", "Health 40"), ("platformer", "Score 0")]
# Where some words are in the page, in CSS pixels.
PLACE_OF = """wanted => {
    const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
    const [, , x, y] = letters[words().lastIndexOf(wanted)], scale = box.width / canvas.width;
    return [box.x + x * scale, box.y + y * scale - 4];
}"""
FONT_SIZE = """() => {
    const canvas = document.querySelector("canvas");
    return letters[0][4].match(/([\\d.]+)px/)[1] * canvas.clientWidth / canvas.width;
}"""


class Phone(test_site.Page):
    def open_game(self, name, settings):
        self.visit(f"site/{name}/index.html", **settings)
        self.wait_for("> Play")
        # The window settles once the game has heard of the touch screen.
        self.page.wait_for_timeout(300)
        self.device = self.page.context.new_cdp_session(self.page)

    def tap_words(self, words):
        self.page.touchscreen.tap(*self.page.evaluate(PLACE_OF, words.replace(" ", "")))

    def touch(self, *buttons):
        """Has a finger on each of these buttons, and on no other."""
        boxes = [self.page.get_by_role("button", name=name, exact=True).bounding_box() for name in buttons]
        points = [
            {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": index}
            for index, box in enumerate(boxes)
        ]
        self.device.send(
            "Input.dispatchTouchEvent", {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
        )

    def compose(self, *stages):
        """Each stage replaces the word so far, as a phone's keyboard does, and the last is kept."""
        for text in stages:
            self.device.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
            )
        self.device.send("Input.insertText", {"text": stages[-1]})

    def each_game(self):
        for settings in [PORTRAIT, LANDSCAPE]:
            for name, started in GAMES:
                self.open_game(name, settings)
                yield started
                self.page.close()

    def test_a_tap_on_the_menu_starts_each_game(self):
        for started in self.each_game():
            self.tap_words("Play")
            self.page.wait_for_function("!words().includes('Play')")
            self.wait_for(started)

    def test_text_is_twelve_pixels_tall(self):
        for _ in self.each_game():
            self.assertGreaterEqual(self.page.evaluate(FONT_SIZE), 12, self.page.url)

    def test_every_button_suits_a_thumb_and_is_on_the_screen(self):
        for _ in self.each_game():
            screen = self.page.viewport_size
            for button in self.page.get_by_role("button").all():
                box = button.bounding_box()
                self.assertGreaterEqual(min(box["width"], box["height"]), 44, button.inner_text())
                self.assertLessEqual(box["x"] + box["width"], screen["width"])
                self.assertLessEqual(box["y"] + box["height"], screen["height"])

    def play_fox_run_to_a_new_best(self):
        self.open_game("platformer", PORTRAIT)
        deadline = time.monotonic() + 120
        while "Yourname?" not in (words := self.page.evaluate("words()")):
            self.assertLess(time.monotonic(), deadline)
            if ">Play" in words:
                self.tap_words("Play")
            self.touch("Right", "jump")
            self.page.wait_for_timeout(600)
            self.touch()
        self.page.wait_for_timeout(800)

    def test_a_name_that_is_composed_is_found_after_a_reload(self):
        self.play_fox_run_to_a_new_best()
        self.tap_words("_")
        expect(self.page.get_by_label("Type into the game")).to_be_focused()
        self.compose("A", "Ad", "Ads", "Ada")
        self.wait_for("name? Ada_")
        self.page.get_by_role("button", name="Enter").tap()
        self.wait_for("Well done!")
        self.page.reload()
        self.page.wait_for_function(r"/Best\d+AdaFOXRUN/.test(words())")
