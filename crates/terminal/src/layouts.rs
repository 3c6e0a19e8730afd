//! Finds the Latin letter on a key, while the keyboard types another script.

const QWERTY: &str = "qwertyuiopasdfghjklzxcvbnm";

/// What the same keys type in other layouts. A space stands for a key that types no letter.
const OTHERS: [&str; 4] = [
    "йцукенгшщзфывапролдячсмить",
    // Ukrainian differs from Russian in one of these keys.
    "           і              ",
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
];

/// The small Latin letter on the key that typed `character`, or else that character.
pub fn latin(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    let small = character.to_lowercase().next().unwrap_or(character);
    let mut keys = OTHERS.iter().flat_map(|layout| layout.chars().zip(QWERTY.chars()));
    keys.find(|&(typed, _)| typed == small).map_or(character, |(_, letter)| letter)
}
