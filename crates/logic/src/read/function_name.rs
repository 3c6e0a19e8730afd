//! Is what stands before a `=` the function's name, as in `F(A, B) = A + AB`, or an expression, as
//! in `A = A + AB`? A name does not occur on the other side.

use super::tokens::{Spelled, Token, words_of};
use super::words::{has_both_cases, has_capital, is_long, is_plain, letters};

/// Something of a name's shape: `F`, `F'`, `Sum`, `f(x, y)`.
#[derive(Clone, Copy, Debug)]
pub struct Head<'a> {
    pub word: &'a str,
    pub is_negated: bool,
    arguments: usize,
    /// It ends in the colon of `:=`.
    is_defined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Expression,
    Unclear,
}

fn is_negation(spelled: &Spelled) -> bool {
    matches!(spelled.token, Token::Not | Token::Prime)
}

/// Is this no more than a variable, its negation or a constant?
fn is_lone(tokens: &[Spelled]) -> bool {
    match tokens {
        [only] => !is_long(only.text) || only.token != Token::Word,
        [first, second] => {
            (is_negation(first) || is_negation(second)) && !words_of(tokens).any(is_long)
        }
        _ => false,
    }
}

impl<'a> Head<'a> {
    pub fn of(tokens: &[Spelled<'a>]) -> Option<Head<'a>> {
        let is_defined = tokens.last()?.text == ":";
        let tokens = &tokens[..tokens.len() - usize::from(is_defined)];
        let plain: Vec<&Spelled> = tokens.iter().filter(|spelled| !is_negation(spelled)).collect();
        let negations = tokens.len() - plain.len();
        let is_bracket = |open: &Spelled, close: &Spelled| {
            open.token == Token::Open && close.token == Token::Close
        };
        let (word, arguments) = match plain[..] {
            [word] => (word, 0),
            [open, word, close] if negations == 1 && is_bracket(open, close) => (word, 0),
            [word, open, ref list @ .., close] if is_bracket(open, close) => {
                (word, count_arguments(list)?)
            }
            _ => return None,
        };
        // `A(B')` is a product.
        let negates_an_argument = arguments > 0
            && tokens.iter().any(|spelled| {
                is_negation(spelled)
                    && plain[1].place.start < spelled.place.start
                    && spelled.place.start < plain[plain.len() - 1].place.start
            });
        (word.token == Token::Word && negations <= 1 && !negates_an_argument).then_some(Head {
            word: word.text,
            is_negated: negations == 1,
            arguments,
            is_defined,
        })
    }

    /// `F(A, B)` and `F` name the same function, and `F'` another.
    pub fn is_same_function_as(&self, other: &Head) -> bool {
        self.word == other.word && self.is_negated == other.is_negated
    }

    pub fn is_complement_of(&self, other: &Head) -> bool {
        self.word == other.word && self.is_negated != other.is_negated
    }

    /// Is it called as textbooks call functions: F, G or H, perhaps with a number?
    pub fn is_usual(&self) -> bool {
        !is_long(self.word) && self.word.starts_with(['F', 'G', 'H', 'f', 'g', 'h'])
    }

    /// No expression looks like `F(A, B)`, or stands before `:=`.
    pub fn is_surely_a_name(&self) -> bool {
        self.is_defined || self.arguments > 1
    }

    /// What it is in a derivation, if `right` stands on the other side of the `=`.
    pub fn role_before(&self, right: &[Spelled]) -> Role {
        if self.is_surely_a_name() {
            return Role::Name;
        }
        let may_be_product = |word: &&str| !is_long(word) || is_plain(word);
        let right_letters: Vec<&str> =
            words_of(right).filter(may_be_product).flat_map(letters).collect();
        if words_of(right).any(|word| word == self.word) {
            return Role::Expression;
        }
        if !has_both_cases(self.word) {
            let own_letters = letters(self.word);
            let shared = own_letters.iter().filter(|letter| right_letters.contains(letter)).count();
            let brings_nothing_new =
                words_of(right).flat_map(letters).all(|letter| own_letters.contains(&letter));
            if shared == own_letters.len() || (is_long(self.word) && brings_nothing_new) {
                return Role::Expression;
            }
            if shared > 0 && is_plain(self.word) {
                return Role::Unclear;
            }
        }
        // `A = B` and `A' = 0` may well be wrong steps.
        if is_lone(right) && !self.is_usual() && !is_long(self.word) {
            return Role::Unclear;
        }
        Role::Name
    }

    /// Could this be one more variable like those in `right`? Then `p = q & r` is an equivalence
    /// in Oberon's notation, while `F = p & q` and `out = p & q` name a function.
    pub fn is_like_the_variables_in(&self, right: &[Spelled]) -> bool {
        let is_alike = |word: &str| {
            is_long(word) == is_long(self.word) && has_capital(word) == has_capital(self.word)
        };
        let is_output = self.is_usual() || ["Y", "Z"].contains(&self.word);
        let is_compared = is_lone(right) && !has_capital(self.word);
        let has_fellow = words_of(right).any(is_alike) || words_of(right).next().is_none();
        self.arguments == 0 && !self.is_defined && has_fellow && (!is_output || is_compared)
    }
}

/// The number of words in a list with commas between them.
fn count_arguments(list: &[&Spelled]) -> Option<usize> {
    let arguments = list.split(|spelled| spelled.text == ",");
    let is_argument = |tokens: &[&Spelled]| matches!(tokens, [word] if word.token == Token::Word);
    arguments.clone().all(is_argument).then(|| arguments.count())
}
