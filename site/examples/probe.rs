//! Says what it is given, for the checks of the page. `s` saves, `n` makes a noise, `x` panics and `q` quits.

use flipcell::game::Save;
use flipcell::prelude::*;
use flipcell::save::SaveFile;
use flipcell::sound::Wave;

#[derive(Default)]
struct Probe {
    typed: String,
    holds_up: bool,
    click: Option<Vec2>,
    saves: u32,
}

impl Game for Probe {
    fn restore(&mut self, save: &Save) -> flipcell::Result<()> {
        self.saves = save.read(1)?;
        Ok(())
    }

    fn tick(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.typed += &input.typed();
        self.holds_up = input.held(Key::Up);
        if input.pressed(Key::MouseLeft) {
            self.click = input.mouse();
        }
        if input.pressed('s') {
            self.saves += 1;
            tick.save(1, &self.saves);
        }
        if input.pressed('n') {
            tick.play(Sound::tone(Wave::Square, 440.0, millis(500)));
        }
        assert!(!input.pressed('x'), "as asked");
        if input.pressed('q') {
            tick.quit();
        }
    }

    fn render(&self, view: &View) -> Scene {
        let Self { typed, holds_up, click, saves } = self;
        let click = click.map(|point| format!("{},{}", point.x.floor(), (point.y / 2.0).floor())).unwrap_or_default();
        let status = view.save_status();
        text(format!("typed={typed}.\nup={holds_up}\nclick={click}.\nsaves={saves}\n{status:?}")).into()
    }

    fn next_change(&self, _: Time) -> Option<Time> {
        None
    }

    fn wants_mouse(&self) -> bool {
        true
    }
}

fn main() -> flipcell::Result<()> {
    flipcell::run(Session::from(Probe::default()).with_save_file(SaveFile::of_user("probe", "saves")?)?).map(drop)
}
