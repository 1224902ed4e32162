//! Where the letters of other alphabets are on a keyboard, for terminals that do not say.

/// A layout's letters, and the characters of the US layout that have the same keys.
const LAYOUTS: [(&str, &str); 3] = [
    // Russian.
    ("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"),
    // What Ukrainian and Belarusian have in place of some of those.
    ("іїєў", "s]'o"),
    // Greek.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// The character of the US layout whose key types this letter, in either case.
pub fn on_us_layout(letter: char) -> Option<char> {
    let letter = letter.to_lowercase().next()?;
    let mut keys = LAYOUTS.iter().flat_map(|(own, us)| own.chars().zip(us.chars()));
    keys.find_map(|(own, us)| (own == letter).then_some(us))
}
