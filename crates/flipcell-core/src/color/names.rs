//! Colours as people write them.

use std::str::FromStr;

use super::{Color, FIRST_BRIGHT};
use crate::error::{Error, Result, nearest};

/// The normal palette colours, in order.
const ANSI: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// The named colours of CSS Color Level 4.
const CSS: &str = "
    aliceblue:f0f8ff antiquewhite:faebd7 aqua:00ffff aquamarine:7fffd4 azure:f0ffff beige:f5f5dc bisque:ffe4c4
    black:000000 blanchedalmond:ffebcd blue:0000ff blueviolet:8a2be2 brown:a52a2a burlywood:deb887 cadetblue:5f9ea0
    chartreuse:7fff00 chocolate:d2691e coral:ff7f50 cornflowerblue:6495ed cornsilk:fff8dc crimson:dc143c cyan:00ffff
    darkblue:00008b darkcyan:008b8b darkgoldenrod:b8860b darkgray:a9a9a9 darkgreen:006400 darkgrey:a9a9a9
    darkkhaki:bdb76b darkmagenta:8b008b darkolivegreen:556b2f darkorange:ff8c00 darkorchid:9932cc darkred:8b0000
    darksalmon:e9967a darkseagreen:8fbc8f darkslateblue:483d8b darkslategray:2f4f4f darkslategrey:2f4f4f
    darkturquoise:00ced1 darkviolet:9400d3 deeppink:ff1493 deepskyblue:00bfff dimgray:696969 dimgrey:696969
    dodgerblue:1e90ff firebrick:b22222 floralwhite:fffaf0 forestgreen:228b22 fuchsia:ff00ff gainsboro:dcdcdc
    ghostwhite:f8f8ff gold:ffd700 goldenrod:daa520 gray:808080 green:008000 greenyellow:adff2f grey:808080
    honeydew:f0fff0 hotpink:ff69b4 indianred:cd5c5c indigo:4b0082 ivory:fffff0 khaki:f0e68c lavender:e6e6fa
    lavenderblush:fff0f5 lawngreen:7cfc00 lemonchiffon:fffacd lightblue:add8e6 lightcoral:f08080 lightcyan:e0ffff
    lightgoldenrodyellow:fafad2 lightgray:d3d3d3 lightgreen:90ee90 lightgrey:d3d3d3 lightpink:ffb6c1
    lightsalmon:ffa07a lightseagreen:20b2aa lightskyblue:87cefa lightslategray:778899 lightslategrey:778899
    lightsteelblue:b0c4de lightyellow:ffffe0 lime:00ff00 limegreen:32cd32 linen:faf0e6 magenta:ff00ff maroon:800000
    mediumaquamarine:66cdaa mediumblue:0000cd mediumorchid:ba55d3 mediumpurple:9370db mediumseagreen:3cb371
    mediumslateblue:7b68ee mediumspringgreen:00fa9a mediumturquoise:48d1cc mediumvioletred:c71585 midnightblue:191970
    mintcream:f5fffa mistyrose:ffe4e1 moccasin:ffe4b5 navajowhite:ffdead navy:000080 oldlace:fdf5e6 olive:808000
    olivedrab:6b8e23 orange:ffa500 orangered:ff4500 orchid:da70d6 palegoldenrod:eee8aa palegreen:98fb98
    paleturquoise:afeeee palevioletred:db7093 papayawhip:ffefd5 peachpuff:ffdab9 peru:cd853f pink:ffc0cb plum:dda0dd
    powderblue:b0e0e6 purple:800080 rebeccapurple:663399 red:ff0000 rosybrown:bc8f8f royalblue:4169e1
    saddlebrown:8b4513 salmon:fa8072 sandybrown:f4a460 seagreen:2e8b57 seashell:fff5ee sienna:a0522d silver:c0c0c0
    skyblue:87ceeb slateblue:6a5acd slategray:708090 slategrey:708090 snow:fffafa springgreen:00ff7f steelblue:4682b4
    tan:d2b48c teal:008080 thistle:d8bfd8 tomato:ff6347 turquoise:40e0d0 violet:ee82ee wheat:f5deb3 white:ffffff
    whitesmoke:f5f5f5 yellow:ffff00 yellowgreen:9acd32";

/// Each CSS name with its hex digits.
fn css() -> impl Iterator<Item = (&'static str, &'static str)> {
    CSS.split_whitespace().filter_map(|entry| entry.split_once(':'))
}

fn from_css(name: &str) -> Option<Color> {
    let (_, digits) = css().find(|&(known, _)| known == name)?;
    from_hex(digits)
}

/// Reads three or four channels, of one or two digits each.
fn from_hex(digits: &str) -> Option<Color> {
    let mut nibbles = Vec::new();
    for digit in digits.chars() {
        nibbles.push(digit.to_digit(16)? as u8);
    }
    let byte = |high: u8, low: u8| high << 4 | low;
    let channels: Vec<u8> = match nibbles.len() {
        3 | 4 => nibbles.iter().map(|&nibble| byte(nibble, nibble)).collect(),
        6 | 8 => nibbles.as_chunks().0.iter().map(|&[high, low]| byte(high, low)).collect(),
        _ => return None,
    };
    match channels[..] {
        [r, g, b] => Some(Color::rgb(r, g, b)),
        [r, g, b, alpha] => Some(Color::rgba(r, g, b, alpha)),
        _ => None,
    }
}

/// Reads what follows `ansi`: an index, a name, or `bright` and a name.
fn from_ansi(name: &str) -> Option<Color> {
    let index_of = |name: &str| ANSI.iter().position(|&known| known == name).map(|index| index as u8);
    let index = match name.strip_prefix("bright") {
        Some(normal) => FIRST_BRIGHT + index_of(normal)?,
        None => index_of(name).or_else(|| name.parse().ok())?,
    };
    Some(Color::palette(index))
}

/// Reads a name in lower case and without separators.
fn from_name(name: &str) -> Option<Color> {
    if let Some(digits) = name.strip_prefix('#') {
        return from_hex(digits);
    }
    if let Some(rest) = name.strip_prefix("ansi") {
        return from_ansi(rest);
    }
    match name {
        "transparent" | "none" => Some(Color::TRANSPARENT),
        "default" => Some(Color::DEFAULT),
        _ => from_css(name),
    }
}

/// What may have been meant by a name that is not known.
fn guess(name: &str) -> Option<String> {
    if from_hex(name).is_some() {
        return Some(format!("#{name}"));
    }
    nearest(name, css().map(|(known, _)| known)).map(String::from)
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.to_ascii_lowercase().replace([' ', '-', '_'], "");
        if let Some(color) = from_name(&name) {
            return Ok(color);
        }
        let hint = guess(&name).map(|guess| format!(" (did you mean {guess:?}?)")).unwrap_or_default();
        Err(Error::invalid(format!("unknown colour {text:?}{hint}; write #rgb, #rrggbb, #rrggbbaa or a CSS name")))
    }
}
