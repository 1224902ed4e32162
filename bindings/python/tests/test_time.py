"""Animations, clips, characters, shows and their exports."""

import gc
import tempfile
import unittest
import weakref
from pathlib import Path

from flipcell import (
    Animation,
    Character,
    Clip,
    Error,
    Sheet,
    Show,
    Sound,
    Sprite,
    State,
    Transition,
    Vec2,
    keyframes,
    open,
    text,
    tween,
)
from PIL import Image


def letters(*words):
    return [Sprite.from_text(word) for word in words]


class Animations(unittest.TestCase):
    def test_each_change_of_time_gives_its_value(self):
        rise = tween(0, 8, 2)
        for animation, time, value in [
            (rise, -1, 0),
            (rise.ease("in-quad"), 1, 2),
            (rise.delay(1), 2, 4),
            (rise.stretch(4), 1, 2),
            (rise.speed(2), 0.5, 4),
            (rise.lasting(1), 9, 4),
            (rise.reverse(), 0.5, 6),
            (rise.ping_pong(), 3.5, 2),
            (rise.repeat(2), 3, 4),
            (rise.looped(), 21, 4),
            (rise.then(rise.reverse()), 2.5, 6),
            (rise.zip(rise, lambda a, b: a + b), 1, 8),
            (keyframes([(1, 0), (2, 8, "in-quad")]), 1.5, 2),
        ]:
            self.assertAlmostEqual(animation.at(time), value, places=5)

    def test_points_and_colours_are_blended(self):
        self.assertEqual([tween((0, 0), Vec2(2, 4), 1).at(0.5), tween("red", "blue", 1).at(1)], [(1, 2), "#0000ff"])

    def test_a_value_comes_back_as_the_very_same_thing(self):
        things = [{"a": 1}, object()]
        self.assertIs(Animation.frames(0, 1, 1, things.__getitem__).map(lambda thing: thing).at(1), things[1])

    def test_pictures_play_together(self):
        both = Animation.parallel([text("ab"), Animation.frames(1, 2, 1, lambda number: text(number).at(1, 0))])
        self.assertEqual(str(Show(both, size=(2, 1)).frame(0.9)), "a2\n")

    def test_an_effect_brings_a_picture_in(self):
        show = Show(text("hi").effect("wipe", duration=1), size=(2, 1))
        self.assertEqual([str(show.frame(0)), str(show.frame(1))], ["\n", "hi\n"])

    def test_a_variable_is_read_by_an_animation(self):
        show = Show(Animation.var("name").map(text), size=(2, 1)).with_var("name", "a")
        self.assertEqual(str(show.with_vars(name="b").frame()), "b\n")

    def test_a_files_show_is_placed_among_other_pictures(self):
        pet = open("pet.toml")
        moved = Show(
            pet.animation.map(lambda scene: scene.shifted(0, 2)), size=(pet.frame().cols, pet.frame().rows + 1)
        )
        self.assertEqual(moved.frame().ansi.splitlines()[1:], pet.frame().ansi.splitlines())


class Characters(unittest.TestCase):
    def setUp(self):
        sheet = Sheet(letters("i", "1", "2", "x"), fps=2, clips={"idle": [0], "walk": [1, 2], "dead": Clip([3])})
        walk = State("walk", markers={"step": 1}, on={"stop": Transition("idle", at_cycle_end=True)})
        states = [State("idle", on={"go": "walk"}), walk, State("dead", is_final=True)]
        self.character = Character(sheet, states, on={"hit": "dead"})

    def test_a_clip_is_of_anything(self):
        clip = Clip("abc", fps=1, playback="ping-pong")
        self.assertEqual([clip.at(time) for time in range(5)], list("abcba"))

    def test_a_clip_plays_once_in_reverse(self):
        self.assertEqual([Clip("abc", fps=1).reverse().once().at(time) for time in [0, 9]], ["c", "a"])

    def test_events_move_an_animator(self):
        animator = self.character.animator()
        animator.send("go", 1)
        self.assertEqual(animator.markers(1.6), ("step",))
        animator.send("stop", 1.6)
        self.assertEqual([animator.state(1.9), animator.state(2)], ["walk", "idle"])

    def test_a_script_is_an_animation(self):
        show = Show(self.character.script([(1, "go"), (2, "hit")]), size=(1, 1))
        self.assertEqual("".join(str(show.frame(time)) for time in [0, 1, 1.5, 2]), "i\n1\n2\nx\n")

    def test_a_misspelt_event_is_an_error(self):
        with self.assertRaisesRegex(Error, 'did you mean "stop"'):
            self.character.animator().send("stpo", 0)

    def test_a_character_opens_from_a_scene_file(self):
        self.assertIn("success", Character.open("pet.toml").events)

    def test_an_image_is_cut_into_a_sheet(self):
        clip = Sheet.open("tiles.png", grid=(8, 8)).clip("2-1")
        self.assertEqual([len(clip.frames), clip.at(0).width], [2, 8])


class Exports(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "a.gif"

    def test_numbered_frames_are_a_gifs_frames(self):
        Show(Animation.frames(0, 3, 1, text), size=(2, 1)).export(self.file)
        with Image.open(self.file) as gif:
            self.assertEqual([gif.n_frames, gif.size], [4, (16, 16)])

    def test_an_exception_in_the_last_frame_leaves_the_old_file(self):
        self.file.write_text("old")
        with self.assertRaises(ZeroDivisionError):
            Show(Animation.frames(3, 0, 1, lambda number: text(1 / number))).export(self.file)
        self.assertEqual(self.file.read_text(), "old")

    def test_a_function_that_returns_nothing_is_told_so(self):
        with self.assertRaisesRegex(TypeError, "each frame must be a picture.*but got nothing"):
            Show(Animation(1, lambda time: None)).frame()

    def test_a_marked_sound_is_in_the_wav(self):
        beep = Sound.notes("square", "C5 E5", 0.1).then(Sound("coin").pitch(2)).volume(0.5)
        Show(Animation(1, text).marker(0.2, "beep")).with_sound("beep", beep).export(self.file.with_suffix(".wav"))
        self.assertAlmostEqual(Sound.open(self.file.with_suffix(".wav")).duration, 1)
        self.assertGreater(len(set(self.file.with_suffix(".wav").read_bytes())), 100)


class Enemy:
    def __init__(self):
        self.name = "imp"
        self.look = Animation.sequence([tween(0, 1, 1).map(lambda share: text(self.name))]).looped()


class Lifetimes(unittest.TestCase):
    def test_an_object_whose_animation_refers_to_it_is_freed(self):
        enemy = weakref.ref(Enemy())
        gc.collect()
        self.assertIsNone(enemy())

    def test_a_show_keeps_its_animations_functions(self):
        show = Show(Enemy().look, size=(3, 1))
        gc.collect()
        self.assertEqual(str(show.frame(0.5)), "imp\n")

    def test_an_animation_that_is_built_on_itself_without_end_is_refused(self):
        path = tween(0, 1, 1)
        with self.assertRaisesRegex(Error, "Animation.sequence"):
            for _ in range(100_000):
                path = path.then(tween(0, 1, 1))
        self.assertEqual(path.at(0.5), 0.5)
