"""Chromium uses the site that `scripts/site` makes, from a plain static server."""

import functools
import http.server
import os
import shutil
import subprocess
import threading
import time

from desk import ROOT, Desk
from playwright.sync_api import expect, sync_playwright

SITE = ROOT / "target/site"
REPLAYS = ROOT / "crates/flipcell-games/tests/stored"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
# Notes what every canvas is given, and what is played.
SPY = """
    window.paints = 0; window.letters = []; window.played = [];
    const pen = CanvasRenderingContext2D.prototype, { putImageData, fillText } = pen;
    pen.putImageData = function (...all) { paints += 1; letters = []; putImageData.apply(this, all) };
    pen.fillText = function (...all) {
        letters.push([all[0], this.fillStyle, all[1], all[2], this.font]);
        fillText.apply(this, all);
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        played.push(...this.buffer.getChannelData(0));
        start.call(this, when);
    };
    window.words = () => letters.map(([text]) => text).join("");
"""
FACE = """
version = 1
stage.size = [12, 1]
vars = { Who = "you" }
palette.skin = { dark = "#ffffff", light = "#000000" }
sheet.face = { src = "art/my face.txt", fps = 10, clip = { sleep = [0], work = [1, 2] } }
character.face = { sheet = "face", state = { sleep = { on.wake = "work" }, work = {} } }
draw = [{ text = "{Who}", color = "skin" }, { character = "face", cell = [6, 0] }]
"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    # Many servers do not know WebAssembly's type.
    extensions_map = {".wasm": "application/octet-stream"}

    def log_message(self, *_):
        pass


class Page(Desk):
    def setUp(self):
        super().setUp()
        self.browser = self.enterContext(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        # The site must work below the root, as on itch.io.
        (self.folder / "site").symlink_to(SITE)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=self.folder))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"

    def visit(self, path, **settings):
        self.page = self.browser.new_page(**settings)
        self.page.add_init_script(SPY)
        errors = []
        self.page.on("pageerror", lambda error: errors.append(error))
        self.addCleanup(self.assertEqual, errors, [])
        self.page.goto(self.address + path)

    def wait_for(self, words):
        """Spaces are not drawn."""
        self.page.wait_for_function("wanted => words().includes(wanted)", arg=words.replace(" ", ""))

    def assert_sleeps(self):
        self.page.wait_for_timeout(400)
        before = self.page.evaluate("paints")
        self.page.wait_for_timeout(600)
        self.assertEqual(self.page.evaluate("paints"), before)


class Games(Page):
    def test_a_game_of_jetpack_ends_with_its_score_in_the_high_scores(self):
        self.visit("site/jetpack/index.html")
        self.wait_for("Enter starts")
        self.page.keyboard.press("Enter")
        self.wait_for("Shield ready")
        self.page.keyboard.press("p")
        self.wait_for("Paused")
        self.page.keyboard.press("p")
        deadline = time.monotonic() + 200
        while self.page.evaluate("localStorage.length") == 0 and time.monotonic() < deadline:
            self.page.keyboard.press("b")
            self.page.keyboard.press("w", delay=300)
            self.page.wait_for_timeout(500)
        self.assertGreater(self.page.evaluate("played.filter(sample => sample != 0).length"), 48_000)
        self.page.reload()
        self.wait_for("Enter starts")
        for key in ["ArrowDown", "ArrowDown", "Enter"]:
            self.page.keyboard.press(key, delay=50)
        self.page.wait_for_function(r"/1\.\d+seed\d+/.test(words())")

    def open_replay(self, path):
        self.page.get_by_text("Open a replay").wait_for()
        self.page.locator("#chooser").set_input_files(path)

    def test_a_replay_from_a_terminal_is_verified(self):
        recording = self.folder / "run.replay"
        keys = r"(sleep 1; printf '\r'; for key in w q w d w q; do sleep 0.3; printf $key; done; printf '\3')"
        game = f"stty cols 100 rows 30; TERM=xterm flipcell jetpack --mute --record {recording}"
        subprocess.run(f"{keys} | script -qec '{game}' /dev/null", shell=True, check=True, capture_output=True)
        self.assertIn("press q", recording.read_text())
        self.visit("site/jetpack/index.html")
        self.open_replay(recording)
        expect(self.page.get_by_role("status")).to_contain_text("verified", timeout=30_000)

    def test_a_file_that_is_no_true_replay_of_the_game_is_refused(self):
        recording = self.folder / "run.replay"
        recording.write_text((REPLAYS / "jetpack-v2.replay").read_text().replace("seed 1", "seed 2"))
        for path, outcome in [
            (recording, "diverge"),
            (REPLAYS / "dungeon-v2.replay", "a replay of"),
            (ROOT / "README.md", "replay"),
        ]:
            self.visit("site/jetpack/index.html")
            self.open_replay(path)
            expect(self.page.get_by_role("status")).to_contain_text(outcome, timeout=30_000)
            expect(self.page.get_by_role("status")).not_to_contain_text("verified")
            self.page.close()

    def test_every_stored_replay_is_verified(self):
        for name in ["jetpack-v1", "jetpack-v2", "dungeon-v1", "dungeon-v2", "dungeon-v3"]:
            self.visit(f"site/{name[:-3]}/index.html")
            self.open_replay(REPLAYS / f"{name}.replay")
            self.page.get_by_text("Skip to the end").click()
            expect(self.page.get_by_role("status")).to_contain_text("verified", timeout=60_000)

    def test_a_wrong_file_does_not_end_the_run(self):
        self.start_dungeon()
        self.page.keyboard.press("e")
        self.wait_for("She is not hurt")
        self.open_replay(ROOT / "README.md")
        self.page.get_by_text("Back to the game").click()
        self.wait_for("Paused")
        self.page.keyboard.press("p")
        self.page.wait_for_function("!words().includes('Paused') && words().includes('Sheisnothurt')")

    def start_dungeon(self):
        self.visit("site/dungeon/index.html")
        self.wait_for("Enter starts")
        self.page.keyboard.press("Enter")
        self.wait_for("Health 40")

    def test_the_dungeon_is_continued_after_a_reload(self):
        self.start_dungeon()
        self.page.keyboard.press("Space")
        self.page.wait_for_function("localStorage.length > 0")
        self.page.reload()
        self.wait_for("> Continue")

    def test_the_games_key_and_the_pages_button_are_one_mute(self):
        self.start_dungeon()
        self.page.keyboard.press("v")
        self.page.get_by_text("Sound off").click()
        self.wait_for("v mutes")

    def test_the_mute_is_remembered(self):
        self.start_dungeon()
        self.page.get_by_text("Sound on").click()
        self.page.reload()
        self.wait_for("v unmutes")
        expect(self.page.get_by_text("Sound off")).to_be_visible()

    def test_tab_stays_in_the_game(self):
        self.visit("site/dungeon/index.html")
        self.wait_for("Enter starts")
        for key in ["Tab", "Enter"]:
            self.page.keyboard.press(key, delay=50)
        self.wait_for("Wait a turn")

    def test_a_game_that_fails_to_load_can_be_tried_again(self):
        for file in ["game.wasm", "run.js"]:
            self.visit("site/index.html")
            self.page.route(f"**/{file}", lambda route: route.abort(), times=1)
            self.page.goto(self.address + "site/dungeon/index.html")
            expect(self.page.get_by_role("status")).to_contain_text("could not be loaded")
            self.page.get_by_text("Try again").click()
            self.wait_for("Enter starts")
            self.page.close()

    def test_a_game_says_that_it_is_loading(self):
        self.visit("site/index.html")
        held = []
        self.page.route("**/game.wasm", lambda route: held.append(route))
        self.page.goto(self.address + "site/dungeon/index.html")
        expect(self.page.get_by_role("status")).to_have_text("Loading…", use_inner_text=True)

    def test_the_other_pages_fit_a_phone(self):
        for name in ["index", "playground"]:
            self.visit(f"site/{name}.html", **PHONE)
            self.page.wait_for_function("() => paints > 0")
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360)


class Probe(Page):
    """A game that shows what it is given."""

    def setUp(self):
        super().setUp()
        (self.folder / "probe").symlink_to(ROOT / "target/hosts/probe")
        self.visit("probe/index.html")
        self.wait_for("up=false click=. saves=0")

    def test_a_damaged_save_is_named_in_the_page(self):
        self.page.evaluate("localStorage['flipcell/probe/saves.json'] = '{'")
        self.page.reload()
        self.page.get_by_text("It is in this site's local storage").wait_for()

    def test_a_second_tab_does_not_undo_the_save_of_the_first(self):
        # Another tab is seen only through the storage that they share.
        theirs = '{"version":1,"data":7}'
        self.page.evaluate("save => localStorage['flipcell/probe/saves.json'] = save", theirs)
        self.page.keyboard.press("s")
        self.wait_for("saves=1 Failed")
        self.assertEqual(self.page.evaluate("localStorage['flipcell/probe/saves.json']"), theirs)

    def test_a_game_learns_that_storage_was_refused(self):
        self.page.keyboard.press("s")
        self.wait_for("saves=1 Saved")
        self.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
        self.page.keyboard.press("s")
        self.wait_for("saves=2 Failed")

    def test_an_idle_game_is_not_repainted(self):
        self.assert_sleeps()

    def test_a_key_is_held_until_it_is_released(self):
        self.page.keyboard.down("ArrowUp")
        self.wait_for("up=true")
        # A terminal that reports no releases would have let go by now.
        self.page.wait_for_timeout(1200)
        self.wait_for("up=true")
        self.page.keyboard.up("ArrowUp")
        self.wait_for("up=false")

    def test_a_right_click_leaves_no_key_held(self):
        self.page.keyboard.down("ArrowUp")
        self.wait_for("up=true")
        self.page.locator("h1").click(button="right")
        self.wait_for("up=false")

    def test_a_game_gets_typed_text(self):
        self.page.keyboard.type("Ab<s", delay=50)
        self.wait_for("typed=Ab<s.")

    def test_a_game_gets_the_cell_that_was_clicked(self):
        box = self.page.locator("canvas").bounding_box()
        self.page.mouse.click(box["x"] + box["width"] * 60.5 / 80, box["y"] + box["height"] * 20.5 / 24)
        self.wait_for("click=60,20.")

    def test_a_tone_is_played_at_its_pitch(self):
        # Sound is dropped until a first key has started the browser's audio.
        self.page.keyboard.press("a")
        self.page.wait_for_timeout(1200)
        self.page.keyboard.press("n")
        self.page.wait_for_function("played.length >= 24000")
        rises = self.page.evaluate("played.filter((sample, at) => sample > 0 && played[at - 1] <= 0).length")
        self.assertAlmostEqual(rises, 440 / 2, delta=2)

    def test_playing_again_keeps_only_what_was_saved(self):
        self.page.keyboard.press("s")
        self.wait_for("saves=1 Saved")
        self.page.keyboard.press("q")
        self.page.get_by_text("Play again").click()
        self.wait_for("typed=. up=false click=. saves=1")

    def test_a_panic_is_shown_in_the_page(self):
        self.page.keyboard.press("x")
        expect(self.page.get_by_role("status")).to_contain_text("as asked")


class Element(Page):
    def show(self, body, **settings):
        (self.folder / "a b/art").mkdir(parents=True, exist_ok=True)
        (self.folder / "a b/face.toml").write_text(FACE)
        (self.folder / "a b/art/my face.txt").write_text("-_-\n\fo_o\n\fO_O\n")
        (self.folder / "page.html").write_text(
            f'<!doctype html><script type="module" src="site/web.js"></script>{body}'
        )
        self.visit("page.html", **settings)

    def element(self, call):
        return self.page.evaluate(f"document.querySelector('flip-cell').{call}")

    def show_face(self):
        self.show(
            '<flip-cell src="a%20b/face.toml?v=2" var-who="Ada" alt="A face"></flip-cell><p style="height: 9000px">'
        )
        self.wait_for("Ada -_-")

    def wait_for_motion(self):
        self.wait_for("O_O")
        self.wait_for("o_o")

    def test_it_is_an_image_named_by_its_alt_text(self):
        self.show_face()
        expect(self.page.get_by_role("img", name="A face")).to_be_visible()

    def test_a_built_in_pet_needs_no_file(self):
        self.show('<flip-cell src="pet:cat" onload="document.title = \'open\'"></flip-cell>')
        expect(self.page).to_have_title("open")
        self.assertTrue(self.element("send('success')"))

    def test_a_script_sets_a_variable(self):
        self.show_face()
        self.element("set('Who', 'Bo')")
        self.wait_for("Bo -_-")

    def test_it_is_repainted_only_while_it_moves_in_sight(self):
        self.show_face()
        self.assert_sleeps()
        self.element("setAttribute('event', 'wake')")
        self.wait_for_motion()
        self.page.evaluate("scrollTo(0, 5000)")
        self.assert_sleeps()
        self.page.evaluate("scrollTo(0, 0)")
        self.wait_for_motion()
        self.element("remove()")
        self.assert_sleeps()

    def show_still_face(self):
        self.show(
            '<style>.night { color: oklch(0.9 0 0) }</style><flip-cell src="a b/face.toml"></flip-cell>',
            reduced_motion="reduce",
        )
        self.page.wait_for_function("letters[0]?.[1] == '#000000'")

    def test_without_alt_text_it_is_named_by_what_it_shows(self):
        self.show_still_face()
        expect(self.page.get_by_role("img", name="you")).to_be_visible()

    def test_it_follows_the_pages_theme(self):
        self.show_still_face()
        self.assert_sleeps()
        self.page.evaluate("document.body.className = 'night'")
        self.page.wait_for_function("letters[0][1] == '#ffffff'")

    def test_it_shows_stills_while_motion_is_reduced(self):
        self.show_still_face()
        self.element("send('wake')")
        self.page.wait_for_function("!words().includes('-')")
        self.assert_sleeps()
        self.page.emulate_media(reduced_motion="no-preference")
        self.wait_for_motion()

    def test_a_file_that_does_not_open_is_reported_with_the_alt_text_in_its_place(self):
        self.show('<flip-cell src="gone.gif" alt="A face" onerror="window.said = event.message"></flip-cell>')
        expect(self.page.get_by_text("A face")).to_be_visible()
        self.assertEqual(self.page.evaluate("said"), "gone.gif: no such file or folder; check the path")

    def test_the_manuals_page_works(self):
        shutil.copy(ROOT / "crates/flipcell/examples/pet.toml", self.folder)
        (self.folder / "node_modules").symlink_to(ROOT / "target/hosts/node_modules")
        (self.folder / "page.html").write_text(
            (ROOT / "docs/frameworks.md").read_text().split("```html\n")[1].split("```")[0]
        )
        self.visit("page.html")
        self.page.wait_for_function("paints > 3")
        self.page.get_by_role("button").click()
        self.assert_sleeps()


class Building(Desk):
    def build(self, *flags):
        toolchain = next(ROOT.glob("target/tools/rust-*/lib/rustlib/wasm32-unknown-unknown")).parents[2]
        path = f"{toolchain}/bin:{os.environ['PATH']}"
        environment = os.environ | {"PATH": path, "CARGO_TARGET_DIR": str(ROOT / "target/games")}
        command = ["flipcell", "web", ROOT / "site", "--example", "probe", "-o", self.folder / "out", *flags]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    def test_a_page_that_was_edited_is_replaced_only_by_force(self):
        page = self.folder / "out/index.html"
        self.assertEqual(self.build().returncode, 0)
        self.assertEqual(self.build("--title", "Another").returncode, 0)
        page.write_text("mine")
        self.assertRegex(self.build().stderr, r"index\.html: .* --force")
        self.assertEqual(page.read_text(), "mine")
        self.assertEqual(self.build("--force").returncode, 0)
        self.assertNotEqual(page.read_text(), "mine")
