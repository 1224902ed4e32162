"""Paths, and paints that have formulas."""

import unittest

from flipcell import Error, Paint, Vec2, path, rect, text
from test_pictures import colors, drawn


class Paths(unittest.TestCase):
    def test_a_path_is_filled(self):
        self.assertEqual(drawn(path("M0 0 H3 V2 H0 Z").at(1, 0).fill(), 5, 1), " ███\n")

    def test_a_path_is_drawn_bit_by_bit(self):
        self.assertEqual(drawn(path("M0.5 0.5 h6").reveal(0.5).outline(), 8, 1), "▀▀▀▀\n")

    def test_a_stroke_has_a_width(self):
        self.assertEqual(drawn(path("M1 1 H4").stroke(2).fill(), 6, 1), "█████\n")

    def test_a_path_is_measured(self):
        route = path("M0 0 H4 V4")
        self.assertEqual((route.length, route.point_at(0.75), route.angle_at(0.75)), (8, Vec2(4, 2), 90))

    def test_a_mistake_in_a_path_is_quoted(self):
        self.assertRaisesRegex(Error, "character 6", path, "M0 0 X")


class Formulas(unittest.TestCase):
    def test_keywords_give_a_formulas_names(self):
        stripes = Paint.formula("(x + t) % 4 < 2", ["transparent", "default"], t=1)
        self.assertEqual(drawn(rect(8, 2).fill(stripes), 8, 1), "█  ██  █\n")

    def test_a_formula_picks_glyphs(self):
        self.assertEqual(drawn(rect(8, 2).fill(Paint.glyphs("x / w", ".:*#", w=8)), 8, 1), "..::**##\n")

    def test_a_formula_colours_text(self):
        painted = text("ab").color(Paint.formula("x > 1", ["red", "blue"]))
        self.assertEqual(colors(painted, 2, 1), colors(text("a", color="red") + text("b", color="blue"), 2, 1))

    def test_a_misspelt_name_is_corrected(self):
        self.assertRaisesRegex(Error, 'did you mean "speed"', Paint.formula, "x * sped", ["red"], speed=2)
