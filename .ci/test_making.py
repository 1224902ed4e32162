"""What is made in Python and JavaScript: that both reach all of the bridge, export alike, and that a game runs in a page."""

import re
import shutil
import subprocess
import time

import test_site
from desk import ROOT, Desk
from playwright.sync_api import expect
from test_packages import BUN, HOSTS, NODE, VENV, run

BINDINGS = ROOT / "bindings"
# These are for JavaScript's collector, which cannot tell how much the engine holds, for its mascots and editors, and for `process.exit`.
ONLY_JAVASCRIPTS = re.compile(r"CellGrid\.(cells|sprite)|Show\.(with_options|warnings|diagnostics)|Save\.write")
THERE_AND_BACK_PY = """
from flipcell import Animation, Show, circle, group, rect, text
def scene(frame):
    return group([rect(16, 6).at(frame, 2).outline("green"), circle(4).at(70 - frame, 20).fill("gold"), text("漢 é")])
there = Animation.frames(0, 60, 4.0, scene)
show = Show(Animation.sequence([there, there.reverse()]), size=(80, 24))
"""
THERE_AND_BACK_JS = """
import { Animation, Show, circle, group, rect, text } from "flipcell";
const scene = (frame) => group([rect(16, 6).at(frame, 2).outline("green"), circle(4).at(70 - frame, 20).fill("gold"), text("漢 é")]);
const there = Animation.frames(0, 60, 4.0, scene);
const show = new Show(Animation.sequence([there, there.reverse()]), { size: [80, 24] });
"""
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="importmap">{ "imports": { "flipcell": "/node_modules/flipcell/dist/browser.js" } }</script>
<body>%s<script type="module">%s</script>"""
COUNTER = """
import { Game, run, text } from "flipcell";
class Counter extends Game {
    saveName = "counter";
    count = 0;
    restore(save) { this.count = save.read(1); }
    tick(tick) {
        if (tick.input.pressed("space")) { tick.save(1, ++this.count); tick.play("coin"); }
        if (tick.input.pressed("x")) throw new RangeError("a slip");
        if (tick.input.pressed("q")) tick.quit();
    }
    render() { return text(`count=${this.count}`); }
}
window.ended = run(new Counter(), { parent: document.querySelector("section") ?? undefined }).then((game) => game.count, String);
"""
# It has every kind of function whose last digits could differ between machines.
FORMULA = (
    "(sin(x / 6 + t) * noise(x / 5, y / 5, t) + random(floor(x)) / 9 + atan2(y, x) ^ 1.5 + exp(-y / 9) * log(x)) % 1"
)
FORMULA_SCENE = f"""
version = 1
stage = {{ size = [40, 10], duration = 2 }}
draw = [{{ rect = [40, 20], fill = {{ by = "= {FORMULA}", stops = ["navy", "gold"] }} }}, {{ path = "M2 9 A9 7 20 1 1 30 15" }}]
"""
FORMULA_PY = f"""
from flipcell import Animation, Paint, Show, group, path, rect
def scene(t):
    return group([rect(40, 20).fill(Paint.formula("{FORMULA}", ["navy", "gold"], t=t)), path("M2 9 A9 7 20 1 1 30 15").outline()])
show = Show(Animation(2, scene), size=(40, 10))
"""
FORMULA_JS = f"""
import {{ Animation, group, Paint, path, rect, Show }} from "flipcell";
const scene = (t) => group([rect(40, 20).fill(Paint.formula("{FORMULA}", ["navy", "gold"], {{ t }})), path("M2 9 A9 7 20 1 1 30 15").outline()]);
window.show = new Show(new Animation(2, scene), {{ size: [40, 10] }});
"""


def text_of(folder, pattern):
    return "".join(file.read_text() for file in folder.rglob(pattern))


class Packages(Desk):
    def test_each_package_calls_every_function_of_the_bridge_and_no_other(self):
        functions = set(re.findall(r'^    "([\w.]+)"\(', text_of(BINDINGS / "bridge/src/functions", "*.rs"), re.M))
        self.assertGreater(len(functions), 200)
        for sources, passed_over in [
            (text_of(BINDINGS / "python/flipcell", "*.py"), set(filter(ONLY_JAVASCRIPTS.fullmatch, functions))),
            (text_of(BINDINGS / "js/src", "*.ts"), set()),
        ]:
            quoted = set(re.findall(r'"([\w.]+)"', sources))
            self.assertEqual(functions - quoted, passed_over)
            self.assertEqual({name for name in quoted if re.fullmatch(r"[A-Z]\w+\.\w+", name)} - functions, set())

    def test_both_export_the_same_bytes(self):
        for ending in ["gif", "png", "svg"]:
            expected = self.folder / f"python.{ending}"
            run(VENV, f"{THERE_AND_BACK_PY}show.export('{expected}')")
            for host in [NODE, BUN]:
                ours = self.folder / f"script.{ending}"
                run(host, f"{THERE_AND_BACK_JS}show.export('{ours}')")
                self.assertTrue(ours.read_bytes() == expected.read_bytes(), f"{host[0]}: {ending}")
                ours.unlink()

    def test_node_needs_the_engines_other_parts_only_to_export_and_for_maps(self):
        package = shutil.copytree(HOSTS / "node_modules/flipcell", self.folder / "node_modules/flipcell")
        for part in package.glob("dist/flipcell-*.wasm"):
            part.unlink()
        code = f"{THERE_AND_BACK_JS}console.log(show.frame(1).rows); await show.export('a.gif').catch((e) => console.log(e.message))"
        printed = subprocess.check_output([*NODE, code], cwd=self.folder, text=True)
        self.assertRegex(printed, r"^24\n.*flipcell-\w+.wasm cannot be read")

    def test_pythons_mascot_imports_no_more_than_it_needs(self):
        code = "import sys; before = set(sys.modules); import flipcell; print(*set(sys.modules) - before)"
        self.assertFalse({"typing", "dataclasses", "flipcell._game"} & set(run(VENV, code).split()))


class InAPage(test_site.Page):
    def open_script(self, script, body=""):
        for name in ["node_modules", "same_game.mjs", "level.tmx", *(file.name for file in HOSTS.glob("*.png"))]:
            (self.folder / name).symlink_to(HOSTS / name)
        (self.folder / "page.html").write_text(PAGE % (body, script))
        self.visit("page.html")
        return self.page

    def test_the_same_game_gives_the_same_frames(self):
        page = self.open_script('import "./same_game.mjs"')
        expect(page.locator("body")).to_contain_text("Paused")
        expected = subprocess.check_output(["same_game", "session"], text=True)
        self.assertEqual(page.evaluate("document.body.textContent"), expected)

    def test_a_formula_gives_the_same_frames_in_rust_python_and_a_page(self):
        (self.folder / "formula.toml").write_text(FORMULA_SCENE)
        in_rust = self.export(self.folder / "formula.toml", "rust.apng", "--to", "1s", "--cell", "2x4").read_bytes()
        run(VENV, f"{FORMULA_PY}show.export('{self.folder}/python.apng', end=1, cell='2x4', looped=True)")
        page = self.open_script(FORMULA_JS)
        page.wait_for_function("window.show")
        with page.expect_download() as download:
            page.evaluate("show.export('page.apng', { to: 1, cell: '2x4', loop: true })")
        self.assertTrue((self.folder / "python.apng").read_bytes() == in_rust)
        self.assertTrue(download.value.path().read_bytes() == in_rust)

    def test_a_backdrop_gives_the_same_frames_in_rust_python_and_a_page(self):
        page = self.open_script("window.flipcell = await import('flipcell')")
        page.wait_for_function("window.flipcell")
        for backdrop in (ROOT / "crates/flipcell-demos/scenes/backdrops").glob("*.toml"):
            shutil.copy(backdrop, self.folder)
            in_rust = self.export(backdrop, "rust.ans", "--at", "7s").read_text()
            in_python = run(VENV, f"import flipcell; print(flipcell.open('{backdrop}').frame(7).ansi, end='')")
            in_page = page.evaluate("name => flipcell.open(name).then((show) => show.frame(7).ansi)", backdrop.name)
            self.assertTrue(in_rust == in_python == in_page, backdrop.name)

    def test_a_game_takes_keys_sounds_and_keeps_its_save(self):
        page = self.open_script(COUNTER)
        page.wait_for_function("words() === 'count=0'")
        for count in [1, 2]:
            page.keyboard.press("Space")
            page.wait_for_function(f"words() === 'count={count}'")
            time.sleep(0.1)
        page.wait_for_function("played.some((sample) => sample > 0.05)")
        page.reload()
        page.wait_for_function("words() === 'count=2'")
        page.keyboard.press("q")
        self.assertEqual(page.evaluate("ended"), 2)

    def test_an_exception_is_shown_and_passed_on(self):
        page = self.open_script(COUNTER)
        page.wait_for_function("words() === 'count=0'")
        page.keyboard.press("x")
        expect(page.get_by_role("status")).to_contain_text("RangeError: a slip")
        self.assertEqual(page.evaluate("ended"), "RangeError: a slip")

    def test_a_game_among_other_content_leaves_its_keys_alone(self):
        page = self.open_script(COUNTER, '<textarea></textarea><section style="height: 300px"></section>')
        page.wait_for_function("words() === 'count=0'")
        page.locator("textarea").press_sequentially("a q")
        page.locator("canvas").click()
        page.keyboard.press("Space")
        page.wait_for_function("words() === 'count=1'")
        expect(page.locator("textarea")).to_have_value("a q")

    def test_the_other_parts_are_fetched_only_when_they_are_used(self):
        page = self.open_script(f"{THERE_AND_BACK_JS}window.show = show; window.flipcell = await import('flipcell')")
        page.wait_for_function("window.flipcell")
        parts = "performance.getEntriesByType('resource').map((file) => file.name.match(/flipcell-(export|maps)/)?.[1]).filter(Boolean)"
        self.assertEqual(page.evaluate(parts), [])
        self.assertIn("ground", page.evaluate("flipcell.TileMap.open('level.tmx').then((map) => map.layers)"))
        self.assertEqual(page.evaluate(parts), ["maps"])
        with page.expect_download() as download:
            page.evaluate("show.export('there.gif')")
        run(VENV, f"{THERE_AND_BACK_PY}show.export('{self.folder}/python.gif')")
        self.assertTrue(download.value.path().read_bytes() == (self.folder / "python.gif").read_bytes())
