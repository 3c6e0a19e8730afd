//! A question to practise on, as `gifcast logic sheet` makes them.

use gifcast_logic::{Difficulty, practice_questions, read};

use super::fields::Fields;

/// The question that the fields ask for, if they do.
pub fn question(fields: &Fields) -> Option<String> {
    let difficulty = Difficulty::named(fields.get("practice"))?;
    let (_, like_a_textbook) = read("AB + C'", None).ok()?;
    let questions = practice_questions(seed(fields), difficulty, 1);
    questions.first().map(|question| like_a_textbook.print(question))
}

/// The number of the practice question in hand, or 0.
pub fn seed(fields: &Fields) -> u64 {
    fields.get("seed").parse().unwrap_or(0)
}
