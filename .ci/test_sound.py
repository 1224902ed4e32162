"""A real PulseAudio server hears what `export` writes, and hears nothing when it should not."""

import array
import os
import pty
import subprocess
import time
import wave
from concurrent.futures import ThreadPoolExecutor

from desk import Desk

RATE = 48000
SCENE = """
version = 1
stage = { size = [20, 2], duration = 1.5, playback = "once" }
draw = [{ text = "listen", reveal = { keys = [[0, 0], [1, 1]] } }, { sound = "coin", start = 0.5 }]
"""


def trimmed(samples):
    loud = [index for index, sample in enumerate(samples) if sample]
    return samples[loud[0] : loud[-1] + 1] if loud else samples[:0]


class Sound(Desk):
    def setUp(self):
        super().setUp()
        self.scene = self.folder / "scene.toml"
        self.scene.write_text(SCENE)
        socket = self.folder / "socket"
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
            "PULSE_SERVER": f"unix:{socket}",
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
        }
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={socket}",
            f"module-null-sink sink_name=nothing rate={RATE} channels=1 format=s16le norewinds=1",
            "module-stream-restore",
        ]
        loads = [f"--load={module}" for module in modules]
        self.start(["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", *loads])
        self.wait_for(lambda: "nothing" in self.listed("sinks"))

    def start(self, words, **options):
        process = self.enterContext(subprocess.Popen(words, env=self.variables, stderr=subprocess.DEVNULL, **options))
        self.addCleanup(process.terminate)
        return process

    def listed(self, kind):
        return subprocess.run(
            ["pactl", "list", "short", kind], env=self.variables, capture_output=True, text=True
        ).stdout

    def wait_for(self, is_so):
        deadline = time.monotonic() + 30
        while not is_so():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def heard(self, *options, **variables):
        """What reaches the sink while the scene plays on a terminal."""
        recording = self.folder / "recording"
        form = [f"--rate={RATE}", "--channels=1", "--format=s16le", "--latency-msec=20"]
        with recording.open("wb") as file:
            recorder = self.start(["parec", "--device=nothing.monitor", *form], stdout=file)
        self.wait_for(lambda: recording.stat().st_size > 0)

        ours, theirs = pty.openpty()
        words = ["flipcell", "play", self.scene, *options]
        subprocess.run(words, env=self.variables | variables, stdin=theirs, stdout=theirs, check=True, timeout=30)
        os.close(ours)
        os.close(theirs)

        recorder.terminate()
        recorder.wait()
        self.assertGreater(recording.stat().st_size, 2 * RATE)
        return trimmed(array.array("h", recording.read_bytes()))

    def test_the_cue_is_heard_as_it_is_exported(self):
        with wave.open(str(self.export(self.scene, "exact.wav"))) as file:
            exact = trimmed(array.array("h", file.readframes(file.getnframes())))
        self.assertGreater(len(exact), RATE // 10)

        def is_the_cue(heard):
            # The server rounds in its own way.
            return (
                abs(len(heard) - len(exact)) < 20 and max(abs(a - b) for a, b in zip(heard, exact, strict=False)) <= 1
            )

        # A busy machine can starve the server, which leaves a gap.
        self.assertTrue(any(is_the_cue(self.heard()) for _ in range(4)))

    def test_it_is_silent_when_muted_remote_inline_or_without_a_server(self):
        self.assertFalse(self.heard("--mute"))
        self.assertFalse(self.heard(FLIPCELL_SOUND="off"))
        self.assertFalse(self.heard(SSH_CONNECTION="a 1 b 22"))
        self.assertFalse(self.heard("--inline"))
        self.assertFalse(self.heard(PULSE_SERVER=f"unix:{self.folder}/absent"))

    def test_inline_play_is_heard_when_sound_is_asked_for(self):
        self.assertTrue(self.heard("--inline", "--sound"))

    def test_the_server_may_be_named_by_a_bare_path(self):
        self.assertTrue(self.heard(PULSE_SERVER=str(self.folder / "socket")))

    def test_the_volume_that_the_user_chose_is_kept_for_the_next_run(self):
        def turn_down():
            self.wait_for(lambda: self.listed("sink-inputs"))
            stream = self.listed("sink-inputs").split()[0]
            subprocess.run(["pactl", "set-sink-input-volume", stream, "50%"], env=self.variables, check=True)

        loudest = max(self.heard())
        with ThreadPoolExecutor() as pool:
            turning = pool.submit(turn_down)
            self.heard()
            turning.result()
        self.assertLess(max(self.heard()), loudest / 2)
