"""Large text as a banner, and depth."""

import tempfile
import unittest
from pathlib import Path

from flipcell import Error, Font, rect, text
from test_pictures import drawn

TINY_FONT = "flf2a$ 1 1 4 -1 0\n" + "".join(f"<{chr(code)}>\x7f\n" for code in range(32, 127))
TRUE_TYPE = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


class Banners(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_a_list_of_colours_is_a_gradient(self):
        ansi = text("abc", color=["#ff0000", "#0000ff"]).frame().ansi
        self.assertRegex(ansi, r"255;0;0ma.*0;0;255mc")

    def test_a_font_is_named_by_its_path(self):
        path = self.folder / "tiny.flf"
        path.write_text(TINY_FONT)
        self.assertEqual([str(text("hi", font=font).frame()) for font in (path, str(path))], ["<h><i>\n"] * 2)

    def test_a_true_type_font_is_read_too(self):
        by_path = str(text("Hi", font=TRUE_TYPE).frame())
        self.assertIn("█", by_path)
        self.assertEqual(by_path, str(text("Hi", font=Font.open(TRUE_TYPE.read_bytes())).frame()))

    def test_a_font_that_is_missing_is_named(self):
        with self.assertRaisesRegex(Error, "blok.*standard, block, pixel"):
            text("hi", font="blok")

    def test_large_text_fits_a_narrow_window(self):
        title = text("All done", font="block").color(["gold", "red"]).with_effect("burn")
        title.export(self.folder / "still.txt", size=(8, 1))
        self.assertEqual((self.folder / "still.txt").read_text(), "All done\n")

    def test_a_picture_turns(self):
        self.assertEqual(drawn(rect(2, 4).fill().extruded(1, turn=180), 2, 2), "██\n██\n")
        self.assertNotEqual(drawn(rect(8, 4).fill().extruded(1, turn=80), 8, 2), drawn(rect(8, 4).fill(), 8, 2))
