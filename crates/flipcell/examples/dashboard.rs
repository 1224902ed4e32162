//! A ratatui app with a mascot. It sleeps until a key is pressed or the mascot's picture changes.
//!
//! Run it with `cargo run -p flipcell --example dashboard`.

use std::error::Error;
use std::time::{Duration, Instant};

use flipcell::Animator;
use flipcell::scenefile::SceneFile;
use flipcell::widget::Picture;
use ratatui::crossterm::event::{self, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, List};
use ratatui::{DefaultTerminal, Frame};

const TASKS: [&str; 4] = ["Fetch", "Build", "Test", "Ship"];
const MASCOT_COLUMNS: u16 = 24;
/// How long to wait for a key while the picture is still.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

fn main() -> Result<(), Box<dyn Error>> {
    let scene_file = SceneFile::parse(include_str!("pet.toml"))?;
    let robot = scene_file.character("robot")?.animator();
    // An animator has no clock of its own: it is told the time since this moment.
    let start = Instant::now();
    ratatui::run(|terminal| run(terminal, robot, start))
}

fn run(terminal: &mut DefaultTerminal, mut robot: Animator, start: Instant) -> Result<(), Box<dyn Error>> {
    let mut tasks_done = 0;
    loop {
        let picture = Picture::of_animator(&robot, start.elapsed().into());
        terminal.draw(|frame| draw(frame, tasks_done, &picture))?;

        // The picture knows when it next changes, so the app needs no frame rate.
        let timeout = picture.redraw_in().unwrap_or(LONGEST_WAIT);
        let has_event = event::poll(timeout)?;
        if !has_event {
            continue;
        }

        let pressed_key = event::read()?.as_key_press_event().map(|key| key.code);
        match pressed_key {
            Some(KeyCode::Char('q')) => return Ok(()),
            // After the last task, the list starts again.
            Some(KeyCode::Char(' ')) => tasks_done = (tasks_done + 1) % (TASKS.len() + 1),
            _ => {}
        }
        let robot_event = if tasks_done == TASKS.len() { "success" } else { "start" };
        robot.send(robot_event, start.elapsed().into());
    }
}

fn draw(frame: &mut Frame, tasks_done: usize, picture: &Picture) {
    let layout = Layout::horizontal([Constraint::Fill(1), Constraint::Length(MASCOT_COLUMNS)]);
    let [list_area, mascot_area] = layout.areas(frame.area());
    frame.render_widget(task_list(tasks_done), list_area);
    frame.render_widget(Block::bordered(), mascot_area);
    frame.render_widget(picture, mascot_area);
}

fn task_list(tasks_done: usize) -> List<'static> {
    let items = TASKS.iter().enumerate().map(|(index, task)| {
        let mark = if index < tasks_done { 'x' } else { ' ' };
        format!("[{mark}] {task}")
    });
    let border = Block::bordered().title("Space does a task, q quits");
    List::new(items).block(border)
}
