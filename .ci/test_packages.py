"""The installed packages for JavaScript and Python give what the program gives."""

import json
import signal
import subprocess
import time

from desk import ROOT, Desk

HOSTS = ROOT / "target/hosts"
ESBUILD = ROOT / "bindings/js/node_modules/.bin/esbuild"
EXAMPLES = ROOT / "crates/flipcell/examples"
# Each prints, for every file, its frame at 1.5 s from the path and from the bytes, or else the message.
JAVASCRIPT = """
import { readFileSync, statSync } from "node:fs";
import { FlipcellError, open } from "flipcell";
const frame = (...given) => open(...given).then(
    (show) => String(show.frame(1.5)),
    (error) => error instanceof FlipcellError && error.message,
);
const isFile = (name) => statSync(name, { throwIfNoEntry: false })?.isFile();
for (const name of JSON.parse(readFileSync(0))) {
    console.log(JSON.stringify([await frame(name), await frame(isFile(name) ? readFileSync(name) : name, { name })]));
}
"""
PYTHON = """
import json, pathlib, sys, flipcell
def frame(source, **options):
    try:
        return str(flipcell.open(source, **options).frame(1.5))
    except flipcell.Error as error:
        return str(error)
for name in map(pathlib.Path, json.load(sys.stdin)):
    print(json.dumps([frame(name), frame(name.read_bytes() if name.is_file() else name, name=name)]))
"""
NODE = ["node", "--input-type=module", "-e"]
BUN = ["node_modules/.bin/bun", "-e"]
VENV = ["python/bin/python", "-c"]


def run(host, code, given=""):
    return subprocess.run(
        [*host, code], cwd=HOSTS, input=given, text=True, stdout=subprocess.PIPE, check=True, timeout=120
    ).stdout


class Packages(Desk):
    def by_the_program(self, path):
        still = self.folder / "still.txt"
        outcome = subprocess.run(
            ["flipcell", "export", path, "--at", "1.5s", "-o", still], text=True, capture_output=True
        )
        return outcome.stderr.removeprefix("flipcell: ").rstrip() if outcome.returncode else still.read_text()

    def test_both_open_a_file_with_the_programs_options(self):
        sheet = EXAMPLES / "platformer/tiles.png"
        flags = ["--grid", "4x4", "--margin", "1", "--spacing", "2", "--speed", "3", "--reverse", "--scale", "2"]
        expected = self.export(sheet, "still.txt", "--at", "0.2s", *flags).read_text()
        self.assertNotEqual(expected, self.export(sheet, "still.txt", "--at", "0.2s", "--grid", "4x4").read_text())
        options = {"grid": "4x4", "margin": 1, "spacing": 2, "speed": 3, "reverse": True, "scale": 2}
        python = f"import flipcell; print(flipcell.open('{sheet}', **{options}).frame(0.2), end='')"
        self.assertEqual(run(VENV, python), expected)
        opened = f"await (await import('flipcell')).open('{sheet}', {json.dumps(options)})"
        self.assertEqual(run(NODE, f"process.stdout.write(String(({opened}).frame(0.2)))"), expected)

    def test_python_takes_any_kind_of_number(self):
        opened = "flipcell.open('pet.toml', speed=fractions.Fraction(1, 2))"
        ratio = f"import flipcell, fractions; print({opened}.duration / flipcell.open('pet.toml').duration)"
        self.assertEqual(run(VENV, ratio), "2.0\n")

    def test_python_refuses_a_misspelt_keyword(self):
        code = "import flipcell\ntry: flipcell.open('pet.toml', sped=None)\nexcept TypeError as error: print(error)"
        self.assertIn("'sped'", run(VENV, code))

    def test_python_exports_with_dithering(self):
        hills = EXAMPLES / "platformer/hills.png"
        path = self.folder / "python.png"
        run(VENV, f"import flipcell; flipcell.open('{hills}').export('{path}', color='16', dither=True, cell=(4, 8))")
        expected = self.export(hills, "program.png", "--color", "16", "--dither", "--cell", "4x8")
        self.assertEqual(path.read_bytes(), expected.read_bytes())

    def test_a_bundle_of_any_kind_runs_with_nothing_beside_it(self):
        (HOSTS / "bundled.js").write_text(
            'import { open, text } from "flipcell"; console.log(text("hi").width);'
            'open("pet:cat").then((pet) => pet.toBytes("gif")).then((gif) => console.log(gif[0]));'
        )
        for kind, name in [("cjs", "cli.cjs"), ("esm", "cli.mjs")]:
            options = ["--bundle", "--platform=node", f"--format={kind}", f"--outfile={self.folder / name}"]
            subprocess.run([ESBUILD, "bundled.js", "--log-level=warning", *options], cwd=HOSTS, check=True)
        compile = ["node_modules/.bin/bun", "build", "--compile", "bundled.js", "--outfile", self.folder / "cli"]
        subprocess.run(compile, cwd=HOSTS, check=True, stdout=subprocess.DEVNULL)
        for command in [["node", "cli.cjs"], ["node", "cli.mjs"], ["./cli"]]:
            self.assertEqual(subprocess.check_output(command, cwd=self.folder, text=True).split(), ["2", "71"])

    def test_every_kind_of_file_gives_the_programs_frame_or_its_message(self):
        files = [
            *(ROOT / "crates/flipcell-demos/scenes").glob("*.toml"),
            *(ROOT / "crates/flipcell-cli/starters").glob("*.toml"),
            *EXAMPLES.glob("*.toml"),
            EXAMPLES / "fighter.json",
        ]
        files += [self.export("demo:mimic", f"mimic.{ending}") for ending in ["gif", "apng", "png", "webp"]]
        subprocess.run(["flipcell", "extract", "demo:mimic", "-o", self.folder / "frames"], check=True)
        for name, contents in {
            "with assets.toml": b'version = 1\nsheet.s.src = "mimic.gif"\ndraw = [{ sprite = "s" }]',
            "utf-16.toml": (EXAMPLES / "pet.toml").read_text().replace("\n", "\r\n").encode("utf-16"),
            "slips.toml": b'version = 1\nsheet.s.src = "gone.png"\ndraw = [{ circel = 3 }]',
            "cut.png": (self.folder / "mimic.png").read_bytes()[:30],
            "empty.gif": b"",
        }.items():
            (self.folder / name).write_bytes(contents)
            files.append(self.folder / name)
        files += [self.folder / "frames", self.folder / "gone.toml"]

        expected = [self.by_the_program(file) for file in files]
        for host, code in [(NODE, JAVASCRIPT), (BUN, JAVASCRIPT), (VENV, PYTHON)]:
            lines = run(host, code, json.dumps(list(map(str, files)))).splitlines()
            for file, frame, line in zip(files, expected, lines, strict=True):
                self.assertEqual(json.loads(line), [frame, frame], f"{host[0]}: {file}")

    def test_wrong_arguments_are_ordinary_exceptions_in_javascript(self):
        code = """
        import assert from "node:assert";
        import { Inline, open, text } from "flipcell";
        const owl = await open("agent.toml");
        for (const [wrong, message] of [
            [() => open(), /give a path/],
            [() => open("/dev/zero"), /pipe or a device/],
            [() => open("pet.toml", { clip: "wrok" }), /did you mean "work"/],
            [() => text("a", { font: "blok" }), /blok: no such file.*standard, block, pixel/],
            [() => owl.frame(NaN), /finite/],
            [() => owl.frame(-1), /before the start/],
            [() => owl.frame("1s"), /number of seconds/],
            [() => owl.withEffect("brun"), /did you mean "burn"/],
            [() => owl.withVars({ mood: "cross" }), /unknown state/],
            [() => Inline.start(owl, { theme: "drak" }), /did you mean "dark"/],
            [() => Inline.start(owl).set("sya", 1), /did you mean "say"/],
            [() => Inline.start(open("pet.toml")).ready, /await it first/],
        ]) await assert.rejects(async () => wrong(), { name: "FlipcellError", message });
        """
        for host in [NODE, BUN]:
            self.assertEqual(run(host, code), "")

    def test_a_lone_surrogate_is_replaced_in_javascript(self):
        code = """
        import assert from "node:assert";
        import { open } from "flipcell";
        const owl = await open("agent.toml");
        assert.match(String(owl.withVars({ say: "\\ud800 ok" }).frame()), /\\ufffd ok/);
        """
        for host in [NODE, BUN]:
            self.assertEqual(run(host, code), "")

    def test_the_engine_starts_afresh_when_it_has_run_out_of_memory(self):
        code = """
        import { open } from "flipcell";
        const tooMuch = await open(new Uint8Array(200e6), { name: "a.gif" }).catch((error) => error.kind);
        console.log(tooMuch, (await open("pet.toml")).events.includes("success"));
        """
        self.assertEqual(run(["node", "--wasm-max-mem-pages=1000", *NODE[1:]], code), "internal true\n")

    def test_rich_gets_only_ascii_where_its_stream_takes_no_more(self):
        code = """if True:
            import sys, flipcell.rich, rich.console
            sys.stdout.reconfigure(encoding="cp1252")
            rich.console.Console().print(flipcell.rich.Mascot("pet.toml"))
        """
        picture = run(VENV, code)
        self.assertTrue(picture.strip() and picture.isascii(), picture)

    def test_on_windows_node_asks_for_the_windows_size_before_each_frame(self):
        code = """
        import { Writable } from "node:stream";
        Object.defineProperty(process, "platform", { value: "win32" });
        Object.assign(process.env, { TERM: "xterm-256color", FLIPCELL_MOTION: "full" });
        const { Inline, open } = await import("flipcell");
        let output = "";
        let rows = 24;
        const stream = new Writable({ write: (bytes, _, done) => done(void (output += bytes)) });
        // Under ConPTY no event comes until this is called.
        Object.assign(stream, { isTTY: true, columns: 80, rows, _refreshSize: () => (stream.rows = rows) });
        const mascot = Inline.start(await open("pet.toml"), { stream, message: "busy" });
        mascot.send("start");
        rows = 60;
        await new Promise((resolve) => setTimeout(resolve, 1500));
        mascot.clear();
        console.log([...output.matchAll(/\\x1b\\[1;(\\d+)r/g)].at(-1)[1] > 24);
        """
        self.assertEqual(run(NODE, code), "true\n")

    def test_python_exports_the_same_bytes_as_the_program(self):
        for name, options, flags in [
            ("a.gif", "scale=2, background='light'", "--scale 2 --background light"),
            ("a.json", "", ""),
            ("a.png", "at=0.3, cell=(6, 12), background='navy'", "--at 0.3s --cell 6x12 --background navy"),
        ]:
            ours = self.folder / f"python-{name}"
            run(VENV, f"import flipcell; flipcell.open('pet.toml').export('{ours}', {options})")
            self.assertEqual(
                ours.read_bytes(), self.export(HOSTS / "pet.toml", name, *flags.split()).read_bytes(), name
            )

    def test_python_does_not_overwrite_its_input(self):
        path = self.export(HOSTS / "pet.toml", "a.png")
        code = f"import flipcell\ntry: flipcell.open('{path}').export('{path}')\nexcept flipcell.Error as error: print(error)"
        self.assertIn("would be overwritten", run(VENV, code))

    def test_pythons_export_leaves_no_file_after_ctrl_c(self):
        scene = self.folder / "long.toml"
        scene.write_text(
            "version = 1\nstage.duration = 3000\ndraw = [{ star = [5, 20, 9], rotate = { keys = [[0, 0], [3000, 9e5]] } }]"
        )
        # A shell starts a background job with Ctrl-C ignored, and Python would leave it so.
        code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        code += f"import flipcell; show = flipcell.open('{scene}'); print(flush=True); show.export('{self.folder}/long.gif')"
        with subprocess.Popen(
            [*VENV, code], cwd=HOSTS, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as python:
            python.stdout.readline()
            time.sleep(0.5)
            python.send_signal(signal.SIGINT)
            self.assertIn("KeyboardInterrupt", python.communicate(timeout=30)[1])
        self.assertEqual(list(self.folder.iterdir()), [scene])

    def test_the_npm_package_has_no_dependencies_or_scripts(self):
        manifest = json.loads((HOSTS / "node_modules/flipcell/package.json").read_text())
        self.assertFalse({"dependencies", "optionalDependencies", "scripts"} & manifest.keys())
