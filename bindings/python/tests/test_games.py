"""Sessions, replays, saves and the kit."""

import copy
import random
import tempfile
import unittest
from pathlib import Path

from flipcell import (
    Action,
    Body,
    Bounds,
    Cooldown,
    Error,
    Game,
    Menu,
    Mover,
    Replay,
    Rng,
    Save,
    Session,
    Sprite,
    TextField,
    Tile,
    TileMap,
    Vec2,
    field_of_view,
    find_path,
    rect,
    run,
)


class Walker(Game):
    x = 0.0

    def tick(self, tick):
        self.x += 4 * tick.input.axis("a", "d") * tick.dt

    def render(self, view):
        return rect(1, 2).at(round(self.x), 0).fill("white")


def session_of(tick, **settings):
    """A session of a game that has only this for a tick."""
    members = {"tick": lambda self, given: tick(given), "render": lambda self, view: [], **settings}
    return Session(type("Small", (Game,), members)())


class Sessions(unittest.TestCase):
    def test_a_held_key_moves_the_walker(self):
        session = Session(Walker(), size=(8, 1))
        session.hold("d", 1.0)
        session.run_for(5)
        self.assertEqual([str(session.frame()), session.time], ["    █\n", 6])

    def test_an_action_outranks_the_key_of_its_name(self):
        heard = []
        session = session_of(lambda tick: heard.append(tick.input.held("left")), actions=[Action.hold("left", ["a"])])
        session.hold("left", 1 / 60)
        session.hold("a", 1 / 60)
        self.assertEqual(heard, [False, True])

    def test_keys_may_have_other_libraries_names(self):
        heard = []
        session = session_of(lambda tick: heard.extend(tick.input.keys))
        for key in ["Escape", "ArrowUp", " ", "Q"]:
            session.tap(key)
        session.step()
        self.assertEqual(heard, ["esc", "up", "space", "q"])

    def test_a_click_is_at_a_point_of_the_stage(self):
        heard = []
        session = session_of(
            lambda tick: heard.append((tick.input.pressed("mouse-left"), tick.input.mouse)), wants_mouse=True
        )
        session.click(3, 2)
        session.step()
        self.assertEqual(heard, [(True, (3.5, 5))])

    def test_sounds_are_heard_by_name(self):
        session = session_of(lambda tick: tick.play("coin"))
        session.step()
        self.assertEqual(session.take_sounds(), ["coin"])

    def test_a_save_comes_back(self):
        data = {"best": 2**53 + 1, "version": [0.1, None, "漢"]}
        session = session_of(lambda tick: tick.save(2, data), save_name="small")
        session.step()
        self.assertEqual([session.saved.version, session.saved.read(2)], [2, data])

    def test_a_game_that_would_overwrite_its_save_unread_does_not_start(self):
        forgetful = type("Forgetful", (Walker,), {"save_name": "forgetful"})()
        with self.assertRaisesRegex(TypeError, "never reads its save; add the method restore"):
            run(forgetful)

    def test_a_menu_of_one_word_is_not_spelled_out(self):
        with self.assertRaisesRegex(TypeError, r"as in \['Play'\]"):
            Menu("Title", "Play")

    def test_a_session_too_needs_a_name_to_save(self):
        with self.assertRaisesRegex(Error, "nowhere to save"):
            session_of(lambda tick: tick.save(1, {})).step()

    def test_a_replay_notices_a_mover_that_goes_another_way(self):
        def game_at(x):
            game = Walker()
            game.hero = Mover(Body.circle((x, 0), 1))
            return game

        session = Session(game_at(1))
        session.run_for(2)
        with self.assertRaisesRegex(Error, "repeats only if"):
            Session(game_at(2), replay=session.recording()).run_to_end()

    def test_a_deep_copy_of_a_game_has_its_own_kit(self):
        game = Walker()
        game.hero = Mover(Body.circle((1, 0), 1))
        copy.deepcopy(game).hero.body = Body.circle((5, 0), 1)
        self.assertEqual(game.hero.body.center, Vec2(1, 0))

    def test_what_would_not_come_back_is_not_saved(self):
        for data in [{1: "a"}, {"a"}, float("inf"), 10**30, object()]:
            with self.assertRaisesRegex(TypeError, "what JSON holds"):
                Save(1, data)

    def test_a_menu_gives_the_item_that_is_chosen(self):
        menu = Menu("Size", [1, 2])
        chosen = []
        session = session_of(lambda tick: chosen.append(menu.update(tick.input)))
        session.run_for(1)
        session.tap("down")
        session.tap("enter")
        session.step()
        self.assertEqual(chosen[-1], 2)

    def test_a_field_gives_what_is_typed(self):
        field = TextField("Name", 8)
        names = []
        session = session_of(lambda tick: names.append(field.update(tick.input)))
        session.run_for(1)
        session.type_text("Zoë\n")
        session.step()
        self.assertEqual(names[-1], "Zoë")

    def test_a_mistake_in_a_tick_says_what_to_write(self):
        for tick, message in [
            (lambda tick: tick.input.pressed("spcae"), 'did you mean "space"'),
            (lambda tick: tick.input.pressed("ctrl-c"), "belong to the engine"),
            (lambda tick: tick.input.mouse, "set wants_mouse"),
            (lambda tick: tick.play("cion"), 'did you mean "coin"'),
        ]:
            with self.assertRaisesRegex(Error, message):
                session_of(tick).step()

    def test_a_class_is_not_a_game(self):
        with self.assertRaisesRegex(TypeError, r"as in Walker\(\)"):
            Session(Walker)

    def test_a_tick_cannot_be_kept_for_later(self):
        ticks = []
        session_of(ticks.append).step()
        with self.assertRaisesRegex(Error, "only until the game's tick returns"):
            ticks[0].quit()

    def test_a_game_cannot_use_its_own_session(self):
        session = session_of(lambda tick: session.step())
        with self.assertRaisesRegex(Error, "in use already"):
            session.step()


class Replays(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.file = Path(folder.name) / "a.txt"

    def test_a_replay_is_filmed(self):
        session = Session(Walker(), size=(8, 1))
        session.hold("d", 1.0)
        Replay(str(session.recording())).export(Walker, self.file, at=0.5)
        self.assertEqual(self.file.read_text(), "  █\n")

    def test_a_game_with_other_random_numbers_is_not_filmed_wrongly(self):
        class Drunk(Walker):
            def tick(self, tick):
                self.x += random.random()

        session = Session(Drunk())
        session.run_for(1)
        with self.assertRaisesRegex(Error, "diverges.*tick.rng"):
            session.recording().export(Drunk, self.file)

    def test_a_film_of_a_game_that_keeps_its_score_elsewhere_comes_with_a_warning(self):
        presses = []

        class Counter(Game):
            def tick(self, tick):
                presses.extend(tick.input.keys)

            def render(self, view):
                return str(len(presses))

        session = Session(Counter(), size=(8, 1))
        session.tap("space")
        session.run_for(1)
        with self.assertWarnsRegex(UserWarning, "not what was played.*globals"):
            session.recording().export(Counter, self.file)

    def test_a_replay_notices_another_member_of_a_set(self):
        def game_with(square):
            return type("Visitor", (Walker,), {"visited": {(0, 0), square}})()

        session = Session(game_with((1, 2)))
        session.run_for(1)
        with self.assertRaisesRegex(Error, "diverges"):
            Session(game_with((1, 3)), replay=session.recording()).run_to_end()


class Kit(unittest.TestCase):
    def setUp(self):
        wall = Tile(Sprite.from_art("x", {"x": "white"}), solid=True, class_name="wall")
        self.map = TileMap.from_text("@#.\n.#.\n...", (1, 1), {"#": wall})

    def test_a_ball_bounces_where_it_first_touches(self):
        hit = Body.circle((5, 20), 1).sweep((0, -32), Body.rect((5, 2), (8, 2)))
        self.assertEqual([hit.share, Vec2(0, -32).bounced(hit.normal)], [0.5, (0, 32)])

    def test_a_mover_lands_on_a_platform(self):
        mover = Mover(Bounds((0, 0), (2, 2)))
        mover.velocity.y = 100
        mover.slide([Body.rect((0, 11), (9, 2)).one_way()], 1)
        self.assertEqual([mover.is_on_floor, round(mover.feet.y), mover.velocity], [True, 10, (0, 0)])

    def test_a_path_goes_around_a_wall(self):
        self.assertEqual(find_path((0, 0), (2, 1), self.map.is_open), [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1)])

    def test_a_wall_hides_what_is_behind_it(self):
        self.assertEqual({(1, 0), (2, 0)} & field_of_view((0, 0), 5, self.map.is_open), {(1, 0)})

    def test_a_tile_is_removed(self):
        self.assertEqual([self.map.remove_tile("ground", (1, 0)).class_name, self.map.is_open((1, 0))], ["wall", True])

    def test_tileds_map_opens_with_its_objects(self):
        level = TileMap.open("level.tmx")
        self.assertIn("coin", [thing.class_name for thing in level.objects])
        self.assertTrue(level.bounds().contains(level.object("hero").bounds.center))

    def test_a_cooldown_recharges(self):
        gun = Cooldown(1)
        self.assertEqual([gun.trigger(now) for now in [0, 0.5, 1]], [True, False, True])

    def test_a_seed_gives_the_same_numbers_in_every_language(self):
        rng = Rng(1)
        items = [1, 2, 3, 4]
        rng.shuffle(items)
        self.assertEqual([items, rng.pick("abc"), rng.int(0, 100)], [[1, 2, 4, 3], "b", 44])


class Words(unittest.TestCase):
    def test_a_replay_notices_another_word(self):
        class Guess(Game):
            def __init__(self, word):
                self.word = word

            def tick(self, tick):
                pass

            def render(self, view):
                return self.word

        session = Session(Guess("apple"))
        session.run_for(1)
        with self.assertRaisesRegex(Exception, "diverges"):
            Session(Guess("lemon"), replay=session.recording()).run_to_end()
