"""A banner that has been exported as a module shows, in Node and real tmux, what the program shows."""

import subprocess

import test_tmux
from desk import ROOT

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<path d="M0 4 4 0 8 4 4 8Z"/><circle cx="7" cy="7" r="2" fill="#fd3"/></svg>"""


class Module(test_tmux.InTmux):
    def setUp(self):
        super().setUp()
        (self.folder / "logo.svg").write_text(LOGO)
        new = ["flipcell", "new", "banner.toml", "--logo", "logo.svg", "--title", "Acme"]
        subprocess.run(new, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.export(self.folder / "banner.toml", "banner.mjs")

    def left_by(self, command, cols):
        self.start(f"cd {self.folder}; {command}; echo over", cols)
        self.assert_comes_to_show(lambda: self.tmux("capture-pane", "-p").split()[-1:], ["over"])
        screen = self.tmux("capture-pane", "-p", "-e", "-N")
        self.tmux("kill-session")
        cells = enumerate(test_tmux.looks(screen))
        return {(y, x): cell for y, row in cells for x, cell in enumerate(row) if cell != (" ", None, None)}

    def test_it_leaves_what_the_program_does_at_any_width_and_on_any_theme(self):
        for cols, theme in [(200, "dark"), (80, ""), (30, "light"), (10, "dark")]:
            with self.subTest(cols=cols, theme=theme):
                settings = f"FLIPCELL_THEME={theme} FLIPCELL_GRAPHICS=off"
                expected = self.left_by(f"{settings} flipcell play banner.toml --inline --motion off", cols)
                self.assertEqual(self.left_by(f"{settings} node banner.mjs", cols), expected)

    def test_it_moves_unless_motion_is_off(self):
        def frames(settings):
            self.left_by(f"{settings} script -qc 'node banner.mjs' log", 80)
            return (self.folder / "log").read_bytes().count(b"\x1b[?2026h")

        self.assertGreater(frames(""), 1)
        self.assertEqual([frames("FLIPCELL_MOTION= CI=1"), frames("FLIPCELL_MOTION= ACCESSIBLE=1")], [0, 0])

    def test_it_has_no_colours_when_asked(self):
        self.assertEqual({cell[1:] for cell in self.left_by("NO_COLOR=1 node banner.mjs", 80).values()}, {(None, None)})

    def test_off_a_terminal_it_prints_nothing(self):
        self.assertEqual(subprocess.check_output(["node", self.folder / "banner.mjs"]), b"")

    def test_in_a_bundle_it_plays_only_when_it_is_called(self):
        (self.folder / "tool.mjs").write_text('import play from "./banner.mjs"; console.log(typeof play);')
        esbuild = ROOT / "bindings/js/node_modules/.bin/esbuild"
        bundle = [esbuild, "tool.mjs", "--bundle", "--platform=node", "--outfile=tool.cjs", "--log-level=warning"]
        subprocess.run(bundle, cwd=self.folder, check=True)
        self.assertEqual("".join(cell[0] for cell in self.left_by("node tool.cjs", 80).values()), "functionover")
