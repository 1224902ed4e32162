//! Arguments that are pictures: what counts as a shape, a paint, text, a scene, an animation or a show.

use flipcell::game::Body;
use flipcell::import::Font;
use flipcell::{
    Animation, CellGrid, Character, Color, Lerp, Paint, PathShape, Placed, Scene, Shape, Sheet, Show, Sprite, Stage,
    Text, Vec2, group, text,
};

use crate::callback::attempt;
use crate::convert::items_of;
use crate::object::Shared;
use crate::{Failure, FromValue, IntoValue, Result, Value};

const DRAWN_BY_RENDER: [&str; 6] = ["Animator", "Log", "Menu", "Particles", "TextField", "TileMap"];

/// Text that has control characters. Shown by itself, it keeps the colours of any escape sequences that are in it.
#[derive(Clone)]
pub struct Banner(pub Text);

impl FromValue for Placed {
    fn from_value(value: &Value) -> Result<Self> {
        let shape = value.object().cloned().or_else(|| value.object::<Body>().map(|body| body.placed()));
        let shape = shape.or_else(|| value.object::<PathShape>().map(|path| path.clone().placed()));
        shape.ok_or_else(|| Failure::mismatch("a shape that has not been painted yet", value))
    }
}

impl FromValue for Paint {
    fn from_value(value: &Value) -> Result<Self> {
        value.object().cloned().map_or_else(|| Color::from_value(value).map(Self::from), Ok)
    }
}

impl FromValue for Font {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(name) => Ok(Self::open(name)?),
            other => other
                .object()
                .cloned()
                .ok_or_else(|| Failure::mismatch("a Font, a font's path, or a name such as \"block\"", other)),
        }
    }
}

fn as_text(value: &Value) -> Option<Text> {
    match value {
        Value::Text(words) => Some(text(words)),
        other => other.object().or_else(|| other.object::<Banner>().map(|banner| &banner.0)).cloned(),
    }
}

impl FromValue for Text {
    fn from_value(value: &Value) -> Result<Self> {
        as_text(value).ok_or_else(|| Failure::mismatch("text", value))
    }
}

impl FromValue for Sprite {
    fn from_value(value: &Value) -> Result<Self> {
        if let Some(grid) = value.object::<Shared<CellGrid>>() {
            return Ok(Self::from(&*grid.lock()?));
        }
        value.object().cloned().ok_or_else(|| Failure::mismatch("a sprite", value))
    }
}

impl FromValue for Scene {
    fn from_value(value: &Value) -> Result<Self> {
        if let Some(scene) = value.object::<Self>() {
            return Ok(scene.clone());
        }
        if let Value::List(members) = value {
            return members.iter().map(member_of).collect::<Result<Vec<_>>>().map(group);
        }
        if value.object::<Sprite>().is_some() || value.object::<Shared<CellGrid>>().is_some() {
            return Sprite::from_value(value).map(Self::from);
        }
        let expected = match value {
            _ if Placed::from_value(value).is_ok() => "a picture (call fill or outline on a shape)",
            _ if value.object::<Animation<Value>>().is_some() => {
                "a picture (call at on an animation or a clip, with a time)"
            }
            Value::Object(object) if DRAWN_BY_RENDER.contains(&object.class()) => "a picture (call render on this)",
            _ => "a picture: a painted shape, a sprite, text or a group",
        };
        as_text(value).map(Self::from).ok_or_else(|| Failure::mismatch(expected, value))
    }
}

/// A group may have gaps, as from `is_alive && hero` or `lives && hero`.
fn member_of(value: &Value) -> Result<Scene> {
    if matches!(value, Value::Nothing | Value::Flag(false) | Value::Integer(0)) {
        Ok(Scene::EMPTY)
    } else {
        Scene::from_value(value)
    }
}

impl FromValue for Animation<Value> {
    fn from_value(value: &Value) -> Result<Self> {
        if let Some(animation) = value.object::<Self>() {
            return Ok(animation.clone());
        }
        match Scene::from_value(value) {
            Ok(still) => Ok(Self::still(still.into_value())),
            Err(unpainted) if matches!(value, Value::List(_)) || Placed::from_value(value).is_ok() => Err(unpainted),
            Err(_) => Err(Failure::mismatch("an Animation or a picture", value)),
        }
    }
}

/// An animation whose values must be pictures. That can be known only as each is drawn.
pub fn as_scenes(animation: Animation<Value>) -> Animation<Scene> {
    animation.map(|value| {
        let scene = || Scene::from_value(&value.translated()?).map_err(|failure| failure.at("Animation", "each frame"));
        attempt(scene).unwrap_or_default()
    })
}

/// The show that a value is in itself, with a stage of its own.
pub fn own_show(value: &Value) -> Result<Option<Show>> {
    if let Some(Banner(text)) = value.object() {
        return Ok(Some(Show::from_text(text.as_str(), text.plain_color().unwrap_or(Color::DEFAULT))?));
    }
    if let Some(text) = as_text(value) {
        flipcell::limits::check_stage(text.width().into(), text.height().into())?;
        return Ok(Some(text.into()));
    }
    let of_sprite = || value.object::<Sprite>().map(|sprite| Sheet::new([sprite.clone()]));
    let of_sheet = || value.object::<Sheet>().cloned().or_else(of_sprite).map(Show::from);
    let of_character = || value.object::<Character>().cloned().map(Show::from);
    Ok(value.object().cloned().or_else(of_sheet).or_else(of_character))
}

impl FromValue for Show {
    fn from_value(value: &Value) -> Result<Self> {
        match own_show(value)? {
            Some(show) => Ok(show),
            None => Ok(Self::new(as_scenes(Animation::from_value(value)?), Stage::window())),
        }
    }
}

/// A number, a point or a colour, which tweens can blend.
#[derive(Clone, Copy)]
pub enum Blendable {
    Number(f64),
    Point(Vec2),
    Color(Color),
}

impl FromValue for Blendable {
    fn from_value(value: &Value) -> Result<Self> {
        if matches!(value, Value::Text(_)) || matches!(items_of(value), [_, _, _] | [_, _, _, _]) {
            return Color::from_value(value).map(Self::Color);
        }
        let number = f64::from_value(value).map(Self::Number);
        let number_or_point = number.or_else(|_| Vec2::from_value(value).map(Self::Point));
        number_or_point.map_err(|_| Failure::mismatch("a number, a point or a colour", value))
    }
}

impl IntoValue for Blendable {
    fn into_value(self) -> Value {
        match self {
            Self::Number(number) => number.into_value(),
            Self::Point(point) => point.into_value(),
            Self::Color(color) => color.into_value(),
        }
    }
}

impl Lerp for Blendable {
    fn lerp(&self, other: &Self, share: f64) -> Self {
        match (*self, *other) {
            (Self::Number(from), Self::Number(to)) => Self::Number(Lerp::lerp(&from, &to, share)),
            (Self::Point(from), Self::Point(to)) => Self::Point(from.lerp(to, share)),
            (Self::Color(from), Self::Color(to)) => Self::Color(from.mix(to, share)),
            _ => *self,
        }
    }
}

/// Only an ease that overshoots blends whole values. What cannot be blended stops at the nearer end.
impl Lerp for Value {
    fn lerp(&self, other: &Self, share: f64) -> Self {
        match (Blendable::from_value(self), Blendable::from_value(other)) {
            (Ok(from), Ok(to)) => from.lerp(&to, share).into_value(),
            _ if share < 0.5 => self.clone(),
            _ => other.clone(),
        }
    }
}
