"""Screenshots of real kitty and xterm hold exactly the expected pixels, and no others."""

import os
import random
import subprocess
import time

from desk import Desk
from PIL import Image, ImageChops, ImageGrab

# Sixel has 101 levels, on which these fall exactly.
INKS = [(255, 0, 0), (0, 204, 102), (51, 102, 255), (255, 204, 0)]
TERMINALS = {
    "kitty": "kitty --config NONE -o remember_window_size=no -o initial_window_width=700 -o initial_window_height=450",
    "xterm": "xterm -ti vt340 -bg black -fg white -fa Monospace -fs 10 -geometry 80x24 -e",
}


def specks(seed, width, height, hole=None):
    dice = random.Random(seed)
    image = Image.new("RGBA", (width, height))
    image.putdata([(*dice.choice(INKS), 255) for _ in range(width * height)])
    if hole:
        image.paste((0, 0, 0, 0), hole)
    return image


def coloured_part(screen):
    """The box around everything that is not a grey, as the background and text are."""
    red, green, blue = screen.split()
    return screen.crop(
        ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue)).getbbox()
    )


def is_blank(shown):
    """Where nothing is coloured, the box is the whole screen."""
    return shown.size == (800, 600)


def on_black(image):
    return coloured_part(Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("RGB"))


class Pixels(Desk):
    def setUp(self):
        super().setUp()
        server = self.start(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"], stdout=subprocess.PIPE
        )
        self.display = ":" + server.stdout.readline().decode().strip()

    def start(self, words, **options):
        process = self.enterContext(subprocess.Popen(words, stderr=subprocess.DEVNULL, cwd=self.folder, **options))
        self.addCleanup(process.terminate)
        return process

    def open_terminal(self, name, script):
        # Letters are smoothed in grey, so that they cannot be taken for the picture.
        options = ["-xrm", "Xft.rgba: none"] if name == "xterm" else []
        program, *words = TERMINALS[name].split()
        variables = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "DISPLAY": self.display, "LANG": "C.UTF-8"}
        return self.start([program, *options, *words, "sh", "-c", script + "; sleep 600"], env=variables)

    def wait_for(self, is_right):
        deadline = time.monotonic() + 60
        while not is_right(shown := coloured_part(ImageGrab.grab(xdisplay=self.display).convert("RGB"))):
            self.assertLess(time.monotonic(), deadline, f"it shows something else, of size {shown.size}")
            time.sleep(0.2)
        return shown

    def save_animation(self, frames):
        frames[0].save(self.folder / "a.png", save_all=True, append_images=frames[1:], duration=300, loop=1)

    def test_a_mascot_beneath_a_log_ends_as_its_last_frame_without_trails(self):
        frames = [specks(seed, 120, 120, (seed * 20, 10, seed * 20 + 30, 110)) for seed in range(1, 4)]
        self.save_animation(frames)
        log = "for i in $(seq 40); do echo print line $i; sleep 0.05; done"
        for name in TERMINALS:
            with self.subTest(name):
                terminal = self.open_terminal(name, f"({log}) | flipcell play a.png --inline --events -")
                self.wait_for(lambda shown: shown == on_black(frames[-1]))
                terminal.terminate()
                self.wait_for(is_blank)

    def test_a_scaled_animation_is_shown_exactly_until_the_program_ends(self):
        frames = [specks(0, 260, 160)]
        for step in range(1, 7):
            frames.append(frames[0].copy())
            frames[-1].paste(specks(step, 12, 12), (step * 30, step * 20))
        frames[0].save(
            self.folder / "a.png", save_all=True, append_images=frames[1:], duration=[200] * 6 + [60000], loop=1
        )
        expected = on_black(frames[-1].resize((520, 320), Image.Resampling.NEAREST))
        for name in TERMINALS:
            with self.subTest(name):
                terminal = self.open_terminal(name, "sh -c 'echo $$ >pid; exec flipcell play a.png'")
                self.wait_for(lambda shown: shown == expected)
                subprocess.run(["kill", (self.folder / "pid").read_text().strip()], check=True)
                self.wait_for(is_blank)
                terminal.terminate()
