"""Pillow, asciinema and a JSON Schema validator read what flipcell writes. FIGlet and ffmpeg judge what it reads."""

import array
import itertools
import json
import os
import subprocess
import textwrap
import wave
from pathlib import Path

import jsonschema
import tomllib
from desk import ROOT, Desk
from PIL import Image, ImageChops, ImageSequence, ImageStat

PANGRAM = "The quick brown fox jumps over the lazy dog, 0123456789!"
SOUND_SCENE = """
version = 1
stage.duration = 1
sound.tone.src = "NAME"
draw = [{ sound = "tone" }, { text = "x" }]
"""


def scene_validator():
    return jsonschema.Draft7Validator(json.loads(subprocess.check_output(["flipcell", "schema"])))


class Files(Desk):
    def test_pillow_reads_back_the_animation_that_it_wrote(self):
        source, delays = self.folder / "source.gif", [70, 30, 250]
        frames = [Image.new("RGB", (4, 4), color) for color in ("red", "lime", "blue")]
        frames[0].save(source, save_all=True, append_images=frames[1:], duration=delays, loop=0)
        for name in ("out.gif", "out.apng"):
            with Image.open(self.export(source, name)) as movie:
                found = [
                    (frame.convert("RGB").getpixel((9, 9)), frame.info["duration"])
                    for frame in ImageSequence.Iterator(movie)
                ]
                self.assertEqual(
                    found, [(frame.getpixel((0, 0)), delay) for frame, delay in zip(frames, delays, strict=True)]
                )
                self.assertEqual(movie.info["loop"], 0)

    def test_pillow_composes_changed_rectangles_into_the_right_picture(self):
        for name in ("out.gif", "out.apng"):
            with Image.open(self.export("demo:mimic", name, "--clip", "walk", "--scale", "3")) as movie:
                movie.seek(7)
                self.assert_shows(movie, "demo:mimic", "360ms", "--clip", "walk", "--scale", "3")

    def test_asciinema_plays_the_cast(self):
        cast = self.export("demo:showcase", "out.cast", "--to", "2s")
        written = "".join(json.loads(line)[2] for line in cast.read_text().splitlines()[1:])
        played = subprocess.check_output(["asciinema", "play", "--speed", "20", cast], stdin=subprocess.DEVNULL)
        self.assertEqual(played.decode(), written)

    def test_the_schema_accepts_every_example(self):
        validator = scene_validator()
        paths = [
            path
            for folder in ("crates", "docs")
            for path in (ROOT / folder).rglob("*.toml")
            if path.name != "Cargo.toml"
        ]
        self.assertGreater(len(paths), 10)
        for path in paths:
            with self.subTest(path.name):
                validator.validate(tomllib.loads(path.read_text()))

    def test_the_schema_refuses_a_misspelt_key(self):
        self.assertFalse(scene_validator().is_valid({"version": 1, "draw": [{"circle": 3, "fil": "red"}]}))

    def test_pillow_reads_the_webp(self):
        with Image.open(self.export("demo:showcase", "out.webp", "--to", "1s", "--fps", "10")) as movie:
            self.assertEqual(movie.n_frames, 10)
            movie.seek(7)
            self.assert_shows(movie, "demo:showcase", "0.7s")

    def test_ffmpeg_decodes_each_video_to_the_right_frames(self):
        options = ("--cell", "7x15", "--size", "81x25")
        with Image.open(self.export("demo:showcase", "still.png", "--at", "1s", *options)) as still:
            expected = still.convert("RGB")
        for name in ["out.mp4", "out.webm"]:
            video = self.export("demo:showcase", name, "--to", "2s", "--fps", "10", *options)
            pixels = subprocess.check_output(
                ["ffmpeg", "-v", "error", "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
            )
            size = 568 * 376 * 3
            self.assertEqual(len(pixels), 20 * size)
            frame = Image.frombytes("RGB", (568, 376), pixels[10 * size : 11 * size]).crop((0, 0, *expected.size))
            self.assertLess(max(ImageStat.Stat(ImageChops.difference(frame, expected)).mean), 4)


def pangram_by(*words):
    # So wide that no font has to break the line.
    variables = {**os.environ, "LC_ALL": "C.UTF-8", "COLUMNS": "1900"}
    output = subprocess.check_output(words, input=PANGRAM, text=True, env=variables)
    return textwrap.dedent("\n".join(line.rstrip() for line in output.split("\n"))).strip("\n")


class Fonts(Desk):
    def test_debians_fonts_are_drawn_as_figlet_and_toilet_draw_them(self):
        fonts = sorted(Path("/usr/share/figlet").glob("*.?lf"))
        self.assertGreater(len(fonts), 30)
        for font in fonts:
            with self.subTest(font.name):
                if font.suffix == ".flf":
                    expected = pangram_by("figlet-figlet", "-w", "5000", "-l", "-f", font)
                else:
                    expected = pangram_by("toilet", "-w", "5000", "-f", font.stem)
                self.assertEqual(pangram_by("flipcell", "fx", "wipe", "--font", font), expected)


class Sounds(Desk):
    def test_a_tone_from_ffmpeg_keeps_its_pitch_in_every_format(self):
        for name, codec in [
            ("a.ogg", "libvorbis"),
            ("a.mp3", "libmp3lame"),
            ("a.flac", "flac"),
            ("ima.wav", "adpcm_ima_wav"),
            ("ms.wav", "adpcm_ms"),
            ("a-law.wav", "pcm_alaw"),
        ]:
            with self.subTest(codec):
                tone = ["-f", "lavfi", "-i", "sine=frequency=500:duration=0.5", "-ac", "2"]
                subprocess.run(["ffmpeg", "-v", "error", *tone, "-c:a", codec, self.folder / name], check=True)
                (self.folder / "a.toml").write_text(SOUND_SCENE.replace("NAME", name))
                with wave.open(str(self.export(self.folder / "a.toml", "out.wav"))) as sound:
                    rate = sound.getframerate()
                    samples = array.array("h", sound.readframes(rate))
                middle = samples[rate // 10 : rate * 3 // 10]
                self.assertAlmostEqual(sum(a < 0 <= b for a, b in itertools.pairwise(middle)), 100, delta=1)
                self.assertLess(max(samples[rate * 6 // 10 :]), 100)
