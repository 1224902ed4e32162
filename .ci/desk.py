"""What the checks against other programs share."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops

ROOT = Path(__file__).resolve().parent.parent


class Desk(unittest.TestCase):
    """A test with a folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def export(self, source: str | Path, name: str, *options: str) -> Path:
        subprocess.run(["flipcell", "export", source, "-o", self.folder / name, *options], check=True)
        return self.folder / name

    def assert_shows(self, picture: Image.Image, source: str, moment: str, *options: str) -> None:
        """Holds a picture, pixel for pixel, against the PNG of that moment."""
        with Image.open(self.export(source, "still.png", "--at", moment, *options)) as still:
            self.assertEqual(picture.size, still.size)
            self.assertIsNone(ImageChops.difference(picture.convert("RGB"), still.convert("RGB")).getbbox(), moment)
