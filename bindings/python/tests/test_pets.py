"""The built-in pets, as widgets."""

import os
import unittest
from unittest import mock

import flipcell
from flipcell.textual import Mascot
from textual.app import App
from textual.containers import Horizontal
from textual.widgets import Label

TERMINAL = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}


class Pets(unittest.TestCase):
    def test_a_pet_opens_by_its_name(self):
        self.assertEqual(set(flipcell.open("pet:mimic").vars), {"accent", "progress"})

    def test_a_widget_gives_its_lines_and_the_time_of_its_next_change(self):
        pet = flipcell.Widget("pet:cat", rows=1, color="none", motion="full")
        pet.send("start")
        self.assertRegex(pet.lines()[0], r"^\(=o\.o=\)[.:]+$")
        self.assertLessEqual(pet.seconds_until_change(), 0.18)

    def test_accessible_turns_motion_off(self):
        with mock.patch.dict(os.environ, {**TERMINAL, "ACCESSIBLE": "1"}, clear=True):
            pet = flipcell.Widget("pet:cat", rows=1, color="none")
        pet.send("failure")
        self.assertEqual((pet.lines(), pet.seconds_until_change()), (["(=TnT=)"], None))


class Beside(App):
    def __init__(self, mascot):
        super().__init__()
        self.mascot = mascot

    def compose(self):
        yield Horizontal(self.mascot, Label("beside"))

    def rows(self):
        return [strip.text.rstrip() for strip in self.screen._compositor.render_strips()]


class InTextual(unittest.IsolatedAsyncioTestCase):
    def setUp(self):
        patch = mock.patch.dict(os.environ, TERMINAL, clear=True)
        patch.start()
        self.addCleanup(patch.stop)

    async def test_it_takes_its_own_size(self):
        app = Beside(Mascot("pet:cat"))
        async with app.run_test():
            self.assertEqual(app.mascot.size, (16, 6))

    async def test_it_plays_an_event_out_by_itself_and_then_sleeps(self):
        app = Beside(Mascot("pet:cat", rows=1))
        async with app.run_test() as pilot:
            app.mascot.send("failure")
            await pilot.pause(1.5)
            self.assertEqual(app.rows()[0], "(=TnT=)        beside")
            self.assertIsNone(app.mascot._next_frame)
