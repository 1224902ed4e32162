//! A ratatui app with a mascot. It sleeps until a key is pressed or the mascot's picture changes.

use std::time::{Duration, Instant};

use flipcell::scenefile::SceneFile;
use flipcell::widget::Picture;
use ratatui::Frame;
use ratatui::crossterm::event::{self, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, List};

const TASKS: [&str; 4] = ["Fetch", "Build", "Test", "Ship"];
/// How long to wait for a key while the picture is still.
const IDLE: Duration = Duration::from_secs(3600);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut robot = SceneFile::parse(include_str!("pet.toml"))?.character("robot")?.animator();
    let mut done = 0;
    let start = Instant::now();
    ratatui::run(|terminal| {
        loop {
            let picture = Picture::of_animator(&robot, start.elapsed().into());
            terminal.draw(|frame| draw(frame, done, &picture))?;
            if !event::poll(picture.redraw_in().unwrap_or(IDLE))? {
                continue;
            }
            match event::read()?.as_key_press_event().map(|key| key.code) {
                Some(KeyCode::Char('q')) => return Ok(()),
                Some(KeyCode::Char(' ')) => done = (done + 1) % (TASKS.len() + 1),
                _ => {}
            }
            let news = if done == TASKS.len() { "success" } else { "start" };
            robot.send(news, start.elapsed().into());
        }
    })
}

fn draw(frame: &mut Frame, done: usize, picture: &Picture) {
    let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(24)]).areas(frame.area());
    let items = TASKS.iter().enumerate().map(|(index, task)| {
        let mark = if index < done { 'x' } else { ' ' };
        format!("[{mark}] {task}")
    });
    let border = Block::bordered().title("Space does a task, q quits");
    frame.render_widget(List::new(items).block(border), left);
    frame.render_widget(Block::bordered(), right);
    frame.render_widget(picture, right);
}
