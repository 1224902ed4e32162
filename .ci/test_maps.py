"""Tiled's own rasteriser draws a map as flipcell does."""

import os
import random
import shutil
import subprocess

from desk import ROOT, Desk
from PIL import Image, ImageChops

FLIPS = [bits << 29 for bits in range(8)]


class Maps(Desk):
    def assert_agree(self, path):
        theirs = self.folder / "theirs.png"
        variables = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.folder)}
        subprocess.run(["tmxrasterizer", "--no-smoothing", path, theirs], check=True, env=variables)
        subprocess.run(["flipcell", "extract", path, "-o", self.folder / "ours"], check=True)
        with Image.open(theirs) as expected, Image.open(self.folder / "ours/0000.png") as found:
            self.assertEqual(found.size, expected.size)
            difference = ImageChops.difference(
                found.convert("RGBA").convert("RGBa"), expected.convert("RGBA").convert("RGBa")
            )
            # Translucent layers round differently.
            self.assertLessEqual(max(most for _, most in difference.getextrema()), 2)

    def test_flipped_tiles_in_translucent_groups_match_tiled(self):
        shutil.copy(ROOT / "crates/flipcell/examples/platformer/tiles.png", self.folder)
        dice = random.Random(1)

        def layer(attributes):
            tiles = ",".join(str(dice.randint(1, 11) | dice.choice(FLIPS)) for _ in range(48))
            return f'<layer name="l" width="8" height="6" {attributes}><data encoding="csv">{tiles}</data></layer>'

        path = self.folder / "map.tmx"
        path.write_text(f"""<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="tiles.png" width="96" height="32"/></tileset>
            {layer("")}<group opacity="0.5">{layer("")}{layer('visible="0"')}</group></map>""")
        self.assert_agree(path)
