//! Answers the requests of `src/engine.ts`, which are JSON. What it makes is known there by a number.

mod files;
mod inline;
#[path = "../../../../crates/flipcell/src/browser/link.rs"]
mod link;
mod options;
mod settings;
mod shows;
mod widget;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::str::FromStr;

use flipcell::driver::{InlineDriver, WidgetDriver};
use flipcell::{Error, ErrorKind, Result, Show, secs};
use serde::Deserialize;
use serde_json::{Value as Json, json};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Open(shows::Open),
    Text(shows::Text),
    Show { id: u32, call: shows::Call },
    StartInline { id: u32, start: inline::Start },
    Inline { id: u32, now: f64, call: inline::Call },
    StartWidget { id: u32, start: settings::Terminal },
    Widget { id: u32, now: f64, call: widget::Call },
    Free(u32),
}

#[derive(Default)]
struct Engine {
    last_id: u32,
    shows: BTreeMap<u32, Show>,
    inlines: BTreeMap<u32, InlineDriver>,
    widgets: BTreeMap<u32, WidgetDriver>,
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

#[allow(unsafe_code, reason = "JavaScript calls it by this name, which nothing else has")]
#[unsafe(no_mangle)]
extern "C" fn flipcell_answer() {
    std::panic::set_hook(Box::new(|panic| link::tell("panic", &panic.to_string(), &[])));
    let request = link::ask_text("request", "").unwrap_or_default();
    let request = serde_json::from_str(&request).map_err(wrong_argument);
    match request.and_then(|request| ENGINE.with_borrow_mut(|engine| engine.answer(request))) {
        Ok(reply) => link::tell("reply", &reply.to_string(), &[]),
        Err(error) => link::tell("error", &describe(&error).to_string(), &[]),
    }
}

impl Engine {
    fn answer(&mut self, request: Request) -> Result<Json> {
        match request {
            Request::Open(open) => Ok(self.keep(open.show()?)),
            Request::Text(text) => Ok(self.keep(text.show()?)),
            Request::Show { id, call } => match shows::answer(find(&mut self.shows, id)?, call)? {
                shows::Outcome::Show(show) => Ok(self.keep(*show)),
                shows::Outcome::Reply(reply) => Ok(reply),
            },
            Request::StartInline { id, start } => {
                let driver = start.driver(find(&mut self.shows, id)?.clone())?;
                Ok(insert(&mut self.inlines, &mut self.last_id, driver).into())
            }
            Request::Inline { id, now, call } => inline::answer(find(&mut self.inlines, id)?, call, secs(now)),
            Request::StartWidget { id, start } => {
                let driver = WidgetDriver::new(find(&mut self.shows, id)?.clone(), &start.settings()?);
                Ok(insert(&mut self.widgets, &mut self.last_id, driver).into())
            }
            Request::Widget { id, now, call } => widget::answer(find(&mut self.widgets, id)?, call, secs(now)),
            Request::Free(id) => {
                self.shows.remove(&id);
                self.inlines.remove(&id);
                self.widgets.remove(&id);
                Ok(Json::Null)
            }
        }
    }

    fn keep(&mut self, show: Show) -> Json {
        let mut description = shows::describe(&show);
        description["id"] = insert(&mut self.shows, &mut self.last_id, show).into();
        description
    }
}

fn insert<T>(things: &mut BTreeMap<u32, T>, last_id: &mut u32, thing: T) -> u32 {
    *last_id += 1;
    things.insert(*last_id, thing);
    *last_id
}

fn find<T>(things: &mut BTreeMap<u32, T>, id: u32) -> Result<&mut T> {
    things.get_mut(&id).ok_or_else(|| Error::new(ErrorKind::Invalid, "it has ended; start another"))
}

/// The thing of this name, if one is named.
fn named<T: FromStr<Err = Error>>(name: Option<&str>) -> Result<Option<T>> {
    name.map(str::parse).transpose()
}

/// Passes bytes beside the reply.
fn give(bytes: &[u8]) {
    link::tell("bytes", "", bytes);
}

fn wrong_argument(error: serde_json::Error) -> Error {
    // The place is one in a request that the caller has never seen.
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line").map_or(&*whole, |(cause, _)| cause);
    Error::new(ErrorKind::Invalid, format!("an argument is wrong: {cause}"))
}

fn describe(error: &Error) -> Json {
    // A cargo feature is no way out for those who have the package.
    let advice = "the flipcell program, which can export it as a GIF: this package has no reader for";
    let message = error.to_string().replace("flipcell's cargo feature", advice);
    let diagnostics = error
        .diagnostics()
        .iter()
        .map(|mistake| json!({"line": mistake.line(), "column": mistake.column(), "message": mistake.message()}));
    json!({
        "message": message,
        "kind": format!("{:?}", error.kind()).to_lowercase(),
        "path": error.path().map(|path| path.to_string_lossy()),
        "diagnostics": Vec::from_iter(diagnostics),
    })
}
