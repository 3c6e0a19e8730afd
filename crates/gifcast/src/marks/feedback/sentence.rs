//! A part of a diagnosis, as a sentence of its own.

use askama::Template;

const PRONOUNS: [&str; 9] =
    ["both", "each", "it", "nothing", "that", "there", "they", "this", "you"];

#[derive(Template)]
#[template(path = "sentence.html")]
pub struct Sentence {
    /// Every second one stood between backticks, and is code.
    pieces: Vec<String>,
}

impl Sentence {
    pub fn of(words: &str) -> Sentence {
        let mut text = words.to_owned();
        if let Some(initial) = text.get_mut(..1).filter(|_| starts_with_a_plain_word(words)) {
            initial.make_ascii_uppercase();
        }
        if !text.ends_with(['.', '?', '!']) {
            text.push('.');
        }
        let pieces: Vec<String> = text.split('`').map(str::to_owned).collect();
        let is_paired = pieces.len() % 2 == 1;
        Sentence { pieces: if is_paired { pieces } else { vec![text] } }
    }
}

/// Names keep their case, such as `move_snake`, `x`, or the first word of "colorize must".
fn starts_with_a_plain_word(words: &str) -> bool {
    let word = words.split([' ', ':', ',']).next().unwrap_or_default();
    let is_plain = word.chars().all(|letter| letter.is_ascii_lowercase() || letter == '\'');
    let verb = words[word.len()..].split(' ').nth(1).unwrap_or_default();
    let is_pronoun = PRONOUNS.contains(&word);
    let is_function = !is_pronoun && ["must", "may", "should"].contains(&verb);
    is_plain && !is_function && (word.len() > 1 || word == "a")
}
