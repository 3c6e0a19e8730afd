//! Is `AB` a name, or the product of A and B? That is decided once for all lines that belong
//! together, and never guessed where both are plausible.

use std::collections::HashSet;

use super::Mistake;
use super::tokens::{Spelled, Token};
use crate::expr::Link;

/// A message ends in this advice where the choice of [`Names`] would settle the matter. A caller may
/// put in how its users make that choice.
pub const CHOOSE_NAMES: &str = "set names to words or letters";

/// How to read several letters in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// As one name.
    Words,
    /// As a product of single letters, each perhaps with digits after it.
    Letters,
}

/// A word cut before each letter.
pub fn letters(word: &str) -> Vec<&str> {
    let starts: Vec<usize> =
        word.match_indices(char::is_alphabetic).map(|(at, _)| at).filter(|&at| at > 0).collect();
    [0].iter()
        .chain(&starts)
        .zip(starts.iter().chain([&word.len()]))
        .map(|(&start, &end)| &word[start..end])
        .collect()
}

pub fn is_long(word: &str) -> bool {
    letters(word).len() > 1
}

pub fn has_capital(word: &str) -> bool {
    word.contains(char::is_uppercase)
}

pub fn has_both_cases(word: &str) -> bool {
    word.contains(char::is_lowercase) && has_capital(word)
}

/// Is this written as products mostly are, in alphabetical order?
pub fn is_plain(word: &str) -> bool {
    let letters = letters(word);
    let is_numbered = |text: &str| text.contains(char::is_numeric);
    (letters.len() <= 2 || letters.is_sorted_by(|a, b| a < b))
        && letters.iter().all(|letter| !letter.ends_with('_'))
        // Cin and in1 are names, while x1x2 is a product.
        && !has_both_cases(word)
        && letters.iter().all(|letter| is_numbered(letter) == is_numbered(word))
}

/// All that may be a variable among some tokens, however their words are read in the end.
#[derive(Default)]
pub struct Vocabulary<'a>(HashSet<&'a str>);

impl<'a> Vocabulary<'a> {
    pub fn learn(&mut self, tokens: &[Spelled<'a>]) {
        for word in tokens.iter().filter(|spelled| spelled.token == Token::Word) {
            self.0.insert(word.text);
            self.0.extend(letters(word.text));
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    pub fn count_new_letters(&self, word: &str) -> usize {
        letters(word).into_iter().filter(|letter| !self.has(letter)).count()
    }
}

pub fn has_terms_side_by_side(line: &[Spelled]) -> bool {
    line.windows(2).any(|pair| pair[0].token.ends_operand() && pair[1].token.starts_operand())
}

/// `AB xor AC` has no + or prime to go by, but its words are made of the same few letters.
fn is_xor_of_products(line: &[Spelled]) -> bool {
    let is_xor = |spelled: &Spelled| spelled.token == Token::Link(Link::Xor);
    let fits = |spelled: &Spelled| match spelled.token {
        Token::Word => is_plain(spelled.text),
        Token::Open | Token::Close | Token::Constant(_) => true,
        _ => is_xor(spelled) || spelled.is_step_sign(),
    };
    let words = line.iter().filter(|spelled| spelled.token == Token::Word);
    let words: HashSet<&str> = words.map(|word| word.text).collect();
    let mut seen = HashSet::new();
    let shares_a_letter = words.iter().flat_map(|word| letters(word)).any(|it| !seen.insert(it));
    line.iter().any(is_xor) && line.iter().all(fits) && shares_a_letter
}

/// Is this written as engineers write, with + and primes, and with no & or ∧?
pub fn is_algebraic(lines: &[Vec<Spelled>]) -> bool {
    let all = || lines.iter().flatten();
    let is_dot = |spelled: &Spelled| "*·⋅∙•×.".contains(spelled.text) || spelled.text == "\\cdot";
    let is_hint = |spelled: &Spelled| {
        spelled.token == Token::Prime
            || is_dot(spelled)
            || ["+", "\\overline", "\\bar"].contains(&spelled.text)
    };
    (all().any(is_hint)
        || lines.iter().any(|line| has_terms_side_by_side(line) || is_xor_of_products(line)))
        && all().filter(|spelled| spelled.token == Token::And).all(is_dot)
}

/// Many write T and F for the constants. They are that if the first line has no such variable.
pub fn read_truth_values(lines: &mut [Vec<Spelled>]) -> Result<(), Mistake> {
    let Some((first, later)) = lines.split_first_mut() else { return Ok(()) };
    let words = || first.iter().filter(|spelled| spelled.token == Token::Word);
    let is_short = |spelled: &&Spelled| ["T", "F"].contains(&spelled.text);
    let mut others = words().filter(|word| !is_short(word)).peekable();
    if let Some(letter) = words().find(is_short)
        && others.peek().is_some()
        && others.all(|word| !has_capital(word.text))
    {
        let message = format!(
            "{} could be a variable or a constant; write TRUE or FALSE, or choose another name",
            letter.text
        );
        return Err(Mistake { place: letter.place.clone(), message });
    }
    for spelled in later.iter_mut().flatten() {
        if is_short(&&*spelled) && !words().any(|word| word.text.contains(spelled.text)) {
            spelled.token = Token::Constant(spelled.text == "T");
        }
    }
    Ok(())
}

/// The `Cin` of `ABCin` or `CinA`: a capitalised name with single capitals beside it.
fn name_within(word: &str) -> Option<&str> {
    let (start, _) = word[..word.find(char::is_lowercase)?].char_indices().next_back()?;
    let name = word[start..].trim_end_matches(char::is_uppercase);
    (name.len() < word.len()).then_some(name)
}

/// The reading, or the word that could be either.
pub fn decide(lines: &[Vec<Spelled>]) -> Result<Names, Mistake> {
    let words = || lines.iter().flatten().filter(|spelled| spelled.token == Token::Word);
    let Some(first_long) = words().find(|word| is_long(word.text)) else {
        return Ok(Names::Letters);
    };

    let alone: HashSet<&str> =
        words().map(|word| word.text).filter(|word| !is_long(word)).collect();
    let alphabet: HashSet<&str> = words()
        .filter(|word| !is_long(word.text) || is_plain(word.text))
        .flat_map(|word| letters(word.text))
        .collect();
    let looks_like_product = |word: &str| {
        let strangers =
            letters(word).into_iter().filter(|letter| !alphabet.contains(letter)).count();
        strangers <= usize::from(!word.contains(char::is_lowercase))
    };
    let long_words = || words().filter(|word| is_long(word.text));
    let products = long_words().filter(|word| looks_like_product(word.text)).count();
    let (all_products, no_products) = (products == long_words().count(), products == 0);
    let shares_letters = long_words().find(|word| {
        looks_like_product(word.text)
            && letters(word.text).iter().any(|letter| alone.contains(letter))
    });
    let has_and = lines.iter().flatten().any(|spelled| spelled.token == Token::And);
    let side_by_side = lines.iter().any(|line| has_terms_side_by_side(line));

    // Nobody means names by `AB = BA` or `F = AB`, which have no operator to go by.
    let is_bare = (words().count() > 1 || has_capital(first_long.text))
        && lines
            .iter()
            .flatten()
            .all(|spelled| spelled.token == Token::Word || spelled.is_step_sign());
    let is_algebraic = is_algebraic(lines);
    let whole: HashSet<&str> = long_words().map(|word| word.text).collect();
    let hides_a_name = |word: &&Spelled| {
        name_within(word.text).is_some_and(|name| side_by_side || whole.contains(name))
    };
    if is_algebraic && let Some(word) = long_words().find(hides_a_name) {
        let message = format!(
            "{:.20} could be one name, or a product with a longer name in it; write * between the factors, as in A*Cin, or {CHOOSE_NAMES}",
            word.text
        );
        return Err(Mistake::at(word, message));
    }

    let word = match (is_algebraic, has_and) {
        _ if all_products && is_bare => return Ok(Names::Letters),
        (true, _) if all_products && (!has_and || side_by_side || shares_letters.is_some()) => {
            return Ok(Names::Letters);
        }
        _ if no_products => return Ok(Names::Words),
        (true, _) => long_words().find(|word| !looks_like_product(word.text)).unwrap_or(first_long),
        (false, false) if all_products => first_long,
        (false, _) => match shares_letters {
            Some(word) if all_products => word,
            _ => return Ok(Names::Words),
        },
    };
    let message = format!(
        "{:.20} could be one name, or the product {:.60}; write the product's operators, or {CHOOSE_NAMES}",
        word.text,
        letters(word.text).join(" & ")
    );
    let may_be_prose = word.text.len() > 2 && !is_plain(word.text);
    let advice = if may_be_prose { "; if it is a remark, put -- before it" } else { "" };
    Err(Mistake::at(word, message + advice))
}
