//! A ratatui app with a mascot. It sleeps until a key is pressed or the mascot's picture changes.

use std::time::{Duration, Instant};

use flipcell::scenefile::SceneFile;
use flipcell::widget::Picture;
use ratatui::crossterm::event::{self, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, List};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut robot = SceneFile::parse(include_str!("pet.toml"))?.character("robot")?.animator();
    let (tasks, mut done, start) = (["Fetch", "Build", "Test", "Ship"], 0, Instant::now());
    ratatui::run(|terminal| {
        loop {
            let picture = Picture::of_animator(&robot, start.elapsed().into());
            terminal.draw(|frame| {
                let [left, right] =
                    Layout::horizontal([Constraint::Fill(1), Constraint::Length(24)]).areas(frame.area());
                let items =
                    tasks.iter().enumerate().map(|(i, task)| format!("[{}] {task}", if i < done { 'x' } else { ' ' }));
                frame
                    .render_widget(List::new(items).block(Block::bordered().title("Space does a task, q quits")), left);
                frame.render_widget(Block::bordered(), right);
                frame.render_widget(&picture, right);
            })?;
            if event::poll(picture.redraw_in().unwrap_or(Duration::from_secs(3600)))? {
                match event::read()?.as_key_press_event().map(|key| key.code) {
                    Some(KeyCode::Char('q')) => return Ok(()),
                    Some(KeyCode::Char(' ')) => done = (done + 1) % (tasks.len() + 1),
                    _ => {}
                }
                robot.send(if done == tasks.len() { "success" } else { "start" }, start.elapsed().into());
            }
        }
    })
}
