"""Shapes, text, sprites and grids, as small pictures."""

import copy
import tempfile
import threading
import unittest
from pathlib import Path

import numpy
from flipcell import (
    Animation,
    Bounds,
    CellGrid,
    Error,
    Font,
    Log,
    Paint,
    PixelBuffer,
    Shape,
    Show,
    Sprite,
    Vec2,
    cell,
    circle,
    combine,
    dot,
    ellipse,
    faded,
    group,
    hsv,
    line,
    mix,
    panel,
    rect,
    text,
    triangle,
)
from PIL import Image


def drawn(picture, cols, rows):
    return str(Show(group([picture]), size=(cols, rows)).frame())


def colors(picture, cols, rows):
    return Show(group([picture]), size=(cols, rows)).frame().ansi


class Cross(Shape):
    def contains(self, point):
        return min(abs(point.x), abs(point.y)) < 1

    def bounds(self):
        return Bounds((-3, -3), (3, 3))


class Shapes(unittest.TestCase):
    def test_each_shape_is_drawn(self):
        for shape, picture in [
            (rect(3, 2).at(1, 0), " ███\n\n"),
            (circle(2).at(2, 2), "▄██▄\n▀██▀\n"),
            (ellipse(2, 1).at((2, 1)), "████\n\n"),
            (line((0.5, 0.5), (3.5, 0.5)), "▀▀▀▀\n\n"),
            (dot().at(1, 1).shifted(1, 0), "  ▄\n\n"),
            (triangle((0, 0), (4.5, 0), (0, 4.5)), "███▀\n█▀\n"),
            (rect(4, 4).hollow(1), "█▀▀█\n█▄▄█\n"),
            (rect(4, 2).minus(rect(2, 2)), "  ██\n\n"),
            (rect(3, 2).intersect(rect(4, 2).at(2, 0)), "  █\n\n"),
            (rect(3, 2).xor(rect(2, 2).at(2, 0)), "██ █\n\n"),
            (rect(1, 2).union(rect(1, 2).at(3, 2)), "█\n   █\n"),
            (combine(rect(1, 1).at(x, 0) for x in [0, 2]).scale(1).at(1, 0), " ▀ ▀\n\n"),
            (rect(4, 1).rotate(90).at(1, 0), "█\n█\n"),
        ]:
            self.assertEqual(drawn(shape.fill(), 4, 2), picture)

    def test_a_shape_of_ones_own_is_placed_and_painted(self):
        self.assertEqual(drawn(Cross().at(3, 3).fill(), 6, 3), "  ██\n██████\n  ██\n")

    def test_a_shape_of_ones_own_is_combined(self):
        self.assertEqual(drawn(rect(6, 6).minus(Cross().at(3, 3)).fill(), 6, 3), "██  ██\n\n██  ██\n")

    def test_a_shape_tells_of_its_points(self):
        self.assertEqual([circle(2).contains(Vec2(x, 0)) for x in [2, 3]], [True, False])
        self.assertEqual(rect(3, 2).at(1, 1).bounds(), Bounds((1, 1), (4, 3)))


class Scenes(unittest.TestCase):
    def test_each_change_is_drawn(self):
        corner = Sprite.from_art("xx\nx.", {"x": "default"})
        for scene, picture in [
            (corner.flip_x(), "▀█\n"),
            (corner.flip_y().shifted(1, 0), " █▄\n"),
            (corner.scale(2, 1), "██▀▀\n"),
            (corner.mask(rect(1, 2)), "█\n"),
            (corner.opacity(0), "\n"),
            (corner.cropped(1, 0, 1, 2), "▀\n"),
            (corner.with_pivot(1, 0).at(3, 0), "  █▀\n"),
            (text("a").pinned("right"), "   a\n"),
            (group([None, False, "ab", [text("c").at(cell(3, 0))]]), "ab c\n"),
        ]:
            self.assertEqual(drawn(scene, 4, 1), picture)

    def test_a_colour_may_be_written_in_many_ways(self):
        ways = [
            "red",
            "#f00",
            (255, 0, 0),
            hsv(0),
            mix("red", "blue", 0),
            faded("red", 1),
            Paint.from_function(lambda _: "red"),
        ]
        for color in ways:
            self.assertIn("2;255;0;0", colors(rect(1, 2).fill(color), 1, 1))

    def test_a_gradient_runs_through_its_stops(self):
        ansi = colors(rect(2, 2).fill(Paint.linear((0.5, 0), (1.5, 0), ["red", (1, "blue")])), 2, 1)
        self.assertLess(ansi.index("255;0;0"), ansi.index("0;0;255"))

    def test_a_light_terminal_gets_its_own_picture(self):
        self.assertEqual(str(Show(text("dark").with_light("light"), size=(5, 1)).frame(theme="light")), "light\n")

    def test_a_scene_nests_to_any_depth(self):
        scene = text("deep")
        for _ in range(50_000):
            scene = group([scene])
        self.assertEqual(drawn(scene, 4, 1), "deep\n")


class Texts(unittest.TestCase):
    def test_spans_wrap_together(self):
        message = ("The " + text("red dragon").color("red").bold() + " bites").wrapped(12)
        self.assertEqual((message.width, message.height), (12, 2))
        self.assertEqual(drawn(message, 12, 2), "The red\ndragon bites\n")

    def test_a_panel_holds_a_log(self):
        log = Log()
        log.push("You wake.")
        log.push("A rat bites.")
        box = panel(14, 3, title="Log", content=log.render(12, 1))
        self.assertEqual(drawn(box, 14, 3), "╭─ Log ──────╮\n│A rat bites.│\n╰────────────╯\n")

    def test_text_by_itself_is_a_show_that_keeps_its_escapes(self):
        banner = text("\x1b[31mhi")
        self.assertIsInstance(banner, Show)
        self.assertEqual(str(banner.with_effect("wipe").frame(60)), "hi\n")

    def test_text_in_a_scene_cannot_drive_the_terminal(self):
        self.assertEqual(drawn(text("\x1b[2J"), 4, 1), "\ufffd[2J\n")

    def test_a_font_file_gives_large_letters(self):
        letters = "".join(f"{chr(code)}{chr(code)}#\n" for code in range(32, 127)).replace("###", "##@")
        font = Font.open(f"flf2a\x7f 1 1 4 -1 0\n{letters}".encode())
        self.assertEqual(drawn(text("hi", font=font), 4, 1), "hhii\n")


class Pixels(unittest.TestCase):
    def test_every_kind_of_buffer_gives_the_same_sprite(self):
        rgb = numpy.array([[[255, 0, 0], [0, 0, 255]]], dtype="uint8")
        for sprite in [
            Sprite.from_pixels(rgb.tobytes(), 2, 1),
            Sprite.from_pixels([255, 0, 0, 255, 0, 0, 255, 255], 2, 1),
            Sprite.from_pixels(bytearray([1, 0]), 2, 1, palette=["blue", "red"]),
            Sprite.from_pixels(rgb),
            Sprite.from_pixels(rgb[:, :, ::-1][:, ::-1]),
            Sprite.from_pixels(Image.fromarray(rgb)),
            Sprite.from_pixels(Image.fromarray(rgb).convert("P")),
        ]:
            self.assertEqual(
                [sprite.width, sprite.height, sprite.pixel(0, 0), sprite.pixel(1, 0)], [2, 1, "#ff0000", "#0000ff"]
            )

    def test_numpys_own_numbers_are_numbers(self):
        self.assertEqual(drawn(rect(numpy.int64(2), numpy.float32(2)).fill(), 2, 1), "██\n")

    def test_an_image_opens_as_a_sprite(self):
        with Image.open("hills.png") as image:
            self.assertEqual(Sprite.open(Path("hills.png")).width, image.width)

    def test_a_grid_is_drawn_as_it_was_when_it_was_placed(self):
        grid = CellGrid(5, 1)
        grid.fill(".")
        grid.set(1, 0, "@", "gold")
        before = grid.at(0, 0)
        grid.print(2, 0, "orc")
        self.assertEqual([drawn(before, 5, 1), drawn(grid, 5, 1)], [".@...\n", ".@orc\n"])
        self.assertEqual([grid.get(1, 0), grid.get(9, 0)], [("@", "#ffd700", "default"), None])

    def test_a_buffer_gives_back_the_colour_that_it_was_given(self):
        sand = PixelBuffer(3, 2)
        sand.set(0, 0, "white")
        sand.set(2.5, 1, sand.get(0, 0))
        sand.set(-1, 0, "white")
        self.assertEqual([sand.get(2, 1), sand.get(1, 1), drawn(sand, 3, 1)], ["white", "transparent", "▀ ▄\n"])


class Mistakes(unittest.TestCase):
    def test_a_wrong_argument_says_what_was_expected(self):
        for wrong, kind, message in [
            (lambda: rect("3", 2), TypeError, 'rect: width must be a number, but got the text "3"'),
            (lambda: circle(float("nan")), TypeError, "radius must be a number, but got NaN"),
            (lambda: dot().at(3), TypeError, "position must be a point"),
            (lambda: group([circle(3)]), TypeError, "call fill or outline on a shape"),
            (lambda: dot().fill((1.0, 0.5, 0)), TypeError, r"whole numbers from 0 to 255.*got \(1.0, 0.5, 0\)"),
            (lambda: dot().fill((1.0, 0.0, 0.0)), TypeError, "whole numbers from 0 to 255"),
            (lambda: dot().fill("glod"), Error, 'did you mean "gold"'),
            (lambda: text("a").pinned("topleft"), Error, 'did you mean "top-left"'),
            (lambda: Shape().fill(), TypeError, "needs the methods contains"),
            (lambda: Sprite.from_pixels(b"12345", 2, 1), Error, "2 bytes of grey, 6 of RGB or 8 of RGBA, not 5"),
            (lambda: Sprite.from_pixels(numpy.zeros((2, 2))), TypeError, "astype"),
            (lambda: Sprite.from_pixels(b"\x02", 1, 1, palette=["red"]), Error, "the palette has only 1"),
            (lambda: Sprite.open("gone.png"), Error, "gone.png: no such file"),
            (lambda: Show(dot().fill(), size=(9000, 2)), Error, "limit"),
        ]:
            with self.assertRaisesRegex(kind, message):
                wrong()


class Lettering(unittest.TestCase):
    def test_a_half_block_leaves_the_other_half_as_it_was(self):
        ground = [rect(1, 2).fill("blue"), rect(1, 1).fill("white")]
        self.assertIn("48;2;0;0;255", colors([ground, text("▀", color="red")], 1, 1))

    def test_a_box_has_its_texts_colour(self):
        words = text("hi").color("gold")
        self.assertEqual(colors(words.boxed(), 6, 3), colors(words.boxed("round", "gold"), 6, 3))

    def test_text_that_has_been_placed_says_when_to_style_it(self):
        with self.assertRaisesRegex(AttributeError, "before it is placed"):
            text("hi").at(1, 1).centered()


class Sharing(unittest.TestCase):
    def test_a_copy_of_a_grid_has_its_own_cells(self):
        grid = CellGrid(1, 1)
        copy.copy(grid).set(0, 0, "x")
        self.assertEqual(grid.get(0, 0).char, " ")

    def test_a_copy_of_a_buffer_has_its_own_pixels(self):
        pixels = PixelBuffer(1, 1)
        copy.copy(pixels).set(0, 0, "red")
        self.assertEqual(pixels.get(0, 0), "transparent")

    def test_a_grid_can_change_while_another_thread_draws_it(self):
        grid = CellGrid(200, 60)
        grid.set(0, 0, "x")
        show = Show(Animation(2, lambda time: grid), size=(200, 60))
        with tempfile.TemporaryDirectory() as folder:
            drawing = threading.Thread(target=show.export, args=[f"{folder}/grid.cast"])
            drawing.start()
            while drawing.is_alive():
                grid.set(1, 0, "y")
            self.assertIn("x", Path(folder, "grid.cast").read_text().splitlines()[1])


class Slips(unittest.TestCase):
    def test_importing_everything_leaves_pythons_own_open(self):
        names = {}
        exec("from flipcell import *", names)
        self.assertIn("circle", names)
        self.assertNotIn("open", names)

    def test_playing_an_animation_points_to_a_show(self):
        with self.assertRaisesRegex(AttributeError, "only a Show"):
            Animation(1, str).play()
