//! However a program in pixels ends, the terminal is left with nothing of it.
#![cfg(unix)]

use flipcell_testkit::{Pty, Signal};

fn start() -> Pty {
    let words = ["TERM=xterm-kitty", "FLIPCELL_GRAPHICS=on", env!("CARGO_BIN_EXE_misbehave"), "panic"];
    let mut pty = Pty::spawn_with_pixels(&words, 80, 24);
    pty.wait_until(|pty| pty.emulator.images_stored() > 0);
    pty
}

#[test]
fn images_are_freed_however_the_program_ends() {
    let endings: [fn(&mut Pty); 3] = [|pty| pty.send("q"), |pty| pty.send("x"), |pty| pty.signal(Signal::TERM)];
    for end in endings {
        let mut pty = start();
        end(&mut pty);
        pty.finish();
        assert!(pty.is_restored() && !pty.emulator.awaits_image());
        assert_eq!(pty.emulator.images_stored(), 0);
    }
}
