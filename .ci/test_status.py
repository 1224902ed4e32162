"""The manual's recipes for status lines work in the real hosts, and pets follow tools that use other libraries."""

import json
import re
import subprocess
import time
from contextlib import ExitStack

from desk import ROOT, Desk
from terminals import Tmux, variables

HOSTS = ROOT / "target/hosts"
ESBUILD = ROOT / "bindings/js/node_modules/.bin/esbuild"
RECIPES = dict(re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/pets.md").read_text(), re.S | re.M))


class InTmux(Desk):
    def start(self, line):
        script = f"cd {self.folder}; export HISTFILE=/dev/null; {line}; echo ENDED $?; sleep 600"
        self.terminal = Tmux(self.enterContext(ExitStack()), self.folder, script)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 30
        while not re.search(pattern, text := self.terminal.text().rstrip(), re.M):
            self.assertLess(time.monotonic(), deadline, f"no {pattern} in:\n{text}")
            time.sleep(0.05)
        return text


class Recipes(InTmux):
    def setUp(self):
        super().setUp()
        for language, name in [("bash", ".bashrc"), ("zsh", ".zshrc"), ("tmux", "tmux.conf")]:
            (self.folder / name).write_text(RECIPES[language])

    def start_inner_tmux(self):
        """Only a client draws the status bar, so this tmux runs inside the one that is read."""
        inner = ["tmux", "-u", "-S", str(self.folder / "inner")]
        self.start(f"TMUX= {' '.join(inner)} -f tmux.conf new-session bash")
        self.addCleanup(subprocess.run, [*inner, "kill-server"])

    def check_prompt(self, shell):
        self.start(shell)
        self.wait_for(r"^\(=\^.\^=\)\*? +~ [#$%]\Z")
        self.terminal.type("false\r")
        self.wait_for(r"^\(=(>n<|;n;|TnT)=\)!? +~ [#$%]\Z")
        # A shell that miscounted the prompt's width would put the cursor elsewhere, once the line wraps.
        self.terminal.type("x" * 75 + "\x01echo ")
        self.wait_for(r"[#$%] echo (x\n?){75}\Z")

    def test_bashs_prompt_reacts_and_is_counted_rightly(self):
        self.check_prompt("bash")

    def test_zshs_prompt_reacts_and_is_counted_rightly(self):
        self.check_prompt("zsh -d")

    def test_a_pet_in_tmuxs_status_bar_works_and_reacts_to_a_failed_command(self):
        self.start_inner_tmux()
        self.wait_for(r"bash\* +\(=\^w\^=\)\*\Z")
        self.terminal.type("read; false\r")
        self.wait_for(r"\* +\(=o\.o=\)[.:]+\Z")
        self.terminal.type("\r")
        self.wait_for(r"bash\* +\(=TnT=\)\Z")

    def test_text_stays_text_in_tmuxs_status_bar(self):
        text = "# ## #[bold] ##[x] #{pid} #S %H"
        (self.folder / "s.toml").write_text(
            f"version = 1\nstage.size = [31, 1]\ndraw = [{{ text = '{text}', cell = [0, 0] }}]"
        )
        (self.folder / "tmux.conf").write_text(RECIPES["tmux"].replace("pet:cat", "s.toml"))
        self.start_inner_tmux()
        self.wait_for(re.escape(text) + r"\Z")

    def test_an_agents_hooks_print_nothing_and_change_its_status_line(self):
        def run(entry):
            environment = {**variables(self.folder), "NO_COLOR": "1", "FLIPCELL_MOTION": "off"}
            given = json.dumps({"session_id": "one"})
            return subprocess.check_output(entry["command"], shell=True, input=given, text=True, env=environment)

        settings = json.loads(RECIPES["json"])
        pictures = set()
        for (group,) in settings["hooks"].values():
            self.assertEqual(run(group["hooks"][0]), "")
            pictures.add(run(settings["statusLine"]))
        self.assertEqual(len(pictures), 4)


class Tools(InTmux):
    """Without colour, the cat is in letters."""

    def check_tool(self, command, complaint):
        self.start(f"NO_COLOR=1 {command}")
        self.wait_for(r"^━{8}─{8}")
        (self.folder / "go").touch()
        text = self.wait_for("ENDED 1")
        self.assertIn(complaint, text)
        self.assertEqual(text.count("T n T"), 1, text)

    def test_each_way_through_a_loop_leaves_the_right_face(self):
        expected = {
            "whole": "(=^w^=)*  ━━━━━",
            "async": "(=^w^=)*  ━━━━━",
            "break": "(=o.o=)   ━━───",
            "nested": "(=o.o=)   ━━───",
            "exit": "(=TnT=)   ━━───",
        }
        hosts = [f"{HOSTS}/python/bin/python {HOSTS}/loops.py", f"node {HOSTS}/loops.mjs"]
        self.start("; ".join(f"{host} {way}" for host in hosts for way in expected))
        self.assertEqual(self.wait_for("ENDED").splitlines()[:-1], [*expected.values()] * 2)

    def test_a_python_tool_with_click_tqdm_and_a_child(self):
        self.check_tool(f"{HOSTS}/python/bin/python {HOSTS}/tool.py", "returned non-zero exit status")

    def test_ctrl_c_during_a_synchronous_child_ends_node_and_not_just_the_child(self):
        self.check_ctrl_c_during_child("node")

    def test_ctrl_c_during_a_synchronous_child_ends_bun_and_not_just_the_child(self):
        self.check_ctrl_c_during_child(HOSTS / "node_modules/.bin/bun")

    def check_ctrl_c_during_child(self, runtime):
        self.start(f"trap : INT; NO_COLOR=1 {runtime} {HOSTS}/blocking.mjs children")
        self.wait_for("now build")
        self.terminal.type("\x03")
        self.assertNotIn("after", self.wait_for("ENDED 130"))
        self.wait_for(r"\A(\^C)?ENDED 130\Z")

    def test_ctrl_c_during_nodes_last_calculation_is_not_lost(self):
        self.start(f"trap : INT; node {HOSTS}/blocking.mjs busy")
        self.wait_for("now busy")
        self.terminal.type("\x03")
        self.wait_for(r"\^C")
        (self.folder / "go").touch()
        self.assertIn("ENDED 130", self.wait_for("ENDED"))

    def test_a_tall_menu_leaves_nothing_behind(self):
        self.start(f"node {HOSTS}/menu.mjs")
        self.wait_for("● item 0")
        self.terminal.type("j")
        self.wait_for("● item 1")
        self.terminal.type("\r")
        self.assertEqual(re.findall(r"item \d+", self.wait_for("ENDED 0")), ["item 1"])

    def test_a_bundled_typescript_tool_with_clack(self):
        options = ["--bundle", "--platform=node", "--format=esm", f"--outfile={self.folder}/tool.mjs"]
        subprocess.run([ESBUILD, "tool.ts", "--log-level=warning", *options], cwd=HOSTS, check=True)
        self.check_tool("node tool.mjs", "three is broken")
