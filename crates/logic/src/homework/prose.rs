//! Tells the lines that are algebra from names, dates, titles and sentences.

use crate::Law;
use crate::read::{
    Head, Label, LabelKind, Spelled, Token, body_and_comment, has_both_cases, is_field, is_list,
    is_long, is_plain, tokens,
};

/// A sentence that only states a result begins with these words, and has one of the first.
const CONCLUDING: &str = "so therefore hence thus answer result simplifies reduces";
const FILLERS: &str = ", : the final is which this it to we get";

/// A line's tokens, up to its comment.
pub struct Words<'a> {
    line: &'a str,
    tokens: Vec<Spelled<'a>>,
}

/// Says whether a word is made of the variables that are to be expected.
pub type IsOwn<'a> = &'a dyn Fn(&str) -> bool;

/// A dot, a word and a `#` are as common in sentences.
fn is_symbol(spelled: &Spelled) -> bool {
    let is_in_sentences = spelled.text.starts_with(|c: char| c.is_alphabetic() || ".#".contains(c));
    spelled.token.joins_operands() && !is_in_sentences
}

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Words<'a> {
        Words { line, tokens: tokens(line, body_and_comment(line).0) }
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn has_symbol(&self) -> bool {
        self.tokens.iter().any(is_symbol)
    }

    /// Has it `or` or `and` as a word?
    pub fn has_conjunction(&self) -> bool {
        self.tokens.iter().any(|it| matches!(it.token, Token::Or | Token::And) && is_word(it))
    }

    /// Has it a `+` or a prime, beside which operators are hardly written as words?
    pub fn is_algebraic(&self) -> bool {
        self.tokens.iter().any(|it| it.text == "+" || it.token == Token::Prime)
    }

    pub fn is_constant(&self) -> bool {
        matches!(&self.tokens[..], [only] if matches!(only.token, Token::Constant(_)))
    }

    /// Is it a row of a truth table or of a map, such as `0 1 | 1`?
    pub fn is_row(&self) -> bool {
        let cells = self.line.split([' ', '\t', '|', ',', ';']).filter(|cell| !cell.is_empty());
        let is_value = |cell: &str| {
            cell.chars().all(|c| "01".contains(c)) || ["T", "F", "x", "X", "d"].contains(&cell)
        };
        cells.clone().count() > 2 && cells.clone().all(is_value) && self.line.contains(['0', '1'])
    }

    pub fn begins_with_sign(&self) -> bool {
        self.tokens.first().is_some_and(Spelled::is_step_sign)
    }

    /// Does it begin with a `=` or an operator, and so go on from the line above?
    pub fn goes_on(&self) -> bool {
        self.tokens.first().is_some_and(|first| first.token.joins_operands())
    }

    /// Does it end with a `=` or an operator?
    pub fn awaits_more(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.token.joins_operands() && last.text != ".")
    }

    /// Has it something like `m(1, 2` or `Σ(3`, which only a list of rows has?
    pub fn has_list(&self) -> bool {
        self.tokens.iter().any(is_list)
            || self.tokens.array_windows().any(|[name, open, number]| {
                let is_number = number.is_number() || ["0", "1"].contains(&number.text);
                let is_list = name.text.ends_with(['m', 'M', 'Σ', '∑', 'Π', '∏', 'd']);
                is_list && open.token == Token::Open && is_number
            })
    }

    /// The `F` of `F(A, B) = …`.
    pub fn head(&self) -> Option<Head<'a>> {
        Head::of(&self.tokens[..self.tokens.iter().position(Spelled::is_step_sign)?])
    }

    pub fn is_prose(&self, is_own: IsOwn) -> bool {
        // After `Step 2:` or `Answer:`, it is the rest that tells.
        let label = Label::starting(self.line, 0..self.line.len());
        if let Some(label) =
            label.filter(|it| it.kind < LabelKind::Number && it.text.ends_with(':'))
        {
            let rest = Words::of(&self.line[label.place.end..]);
            return rest.is_empty() || rest.is_all_prose(is_own);
        }
        self.is_all_prose(is_own)
    }

    fn is_all_prose(&self, is_own: IsOwn) -> bool {
        let Some(first) = self.tokens.first() else { return false };
        if is_symbol(first) || self.head().is_some() {
            return false;
        }
        let is_variable = |spelled: &Spelled| spelled.token == Token::Word && is_own(spelled.text);
        let is_constant = |spelled: &Spelled| matches!(spelled.token, Token::Constant(_));
        let has_variable = self.tokens.iter().any(is_variable);
        if !has_variable && !self.has_symbol() && !self.has_list() {
            let is_of_sentence = |it: &Spelled| it.token == Token::Word || it.is_number();
            let is_result = is_constant(first) && Law::meant_by(self.line).is_some();
            return !is_result
                && (self.tokens.iter().any(is_of_sentence)
                    || !self.tokens.iter().any(is_constant));
        }
        let is_wordy = |word: &Spelled| {
            let has_small_letter = word.text.contains(|c: char| !c.is_uppercase());
            let is_no_product = !self.has_symbol() || (has_small_letter && !is_plain(word.text));
            word.token == Token::Word && is_long(word.text) && is_no_product && !is_own(word.text)
        };
        // A step without a sign may have its reason behind it.
        let first_inside = self.tokens.iter().find(|spelled| spelled.token != Token::Open);
        let is_reasoned_step = first_inside.is_some_and(|it| is_variable(it) || !is_word(it))
            && Law::meant_by(self.line).is_some();
        let mut lead = self.tokens.iter().take_while(|spelled| !is_symbol(spelled));
        let begins_list = self.has_list() && self.after_lead().is_none();
        is_field(&self.tokens) || (lead.any(is_wordy) && !is_reasoned_step && !begins_list)
    }

    /// Might this sentence hold a step or a result?
    pub fn has_algebra(&self, is_own: IsOwn) -> bool {
        let is_variable = |spelled: &Spelled| spelled.token == Token::Word && is_own(spelled.text);
        let is_operand = |it: &Spelled| is_variable(it) || matches!(it.token, Token::Constant(_));
        let has_operation = self.tokens.array_windows().any(|[left, sign, right]| {
            let has_one_side = is_variable(left) || left.token == Token::Prime || is_operand(right);
            let has_both = is_variable(left) && (is_variable(right) || right.token == Token::Not);
            (is_symbol(sign) && has_one_side) || (sign.token.joins_operands() && has_both)
        });
        // D'Souza is a name.
        let has_negation = self.tokens.windows(2).enumerate().any(|(at, pair)| {
            let is_name = self.tokens.get(at + 2).is_some_and(|next| {
                is_word(next) && !is_variable(next) && !next.stands_apart_from(&pair[1])
            });
            is_variable(&pair[0]) && pair[1].token == Token::Prime && !is_name
        });
        let ends_in_result = match self.tokens.iter().rposition(|last| last.text != ".") {
            Some(last) if last > 0 && is_operand(&self.tokens[last]) => {
                ["is", "to", "get", "gives", "equals", "just"].contains(&self.tokens[last - 1].text)
            }
            _ => false,
        };
        !is_field(&self.tokens) && (has_operation || has_negation || ends_in_result)
    }

    /// The result in `So the answer is A + B.` or `Therefore F = A + B`.
    pub fn conclusion(&self, is_own: IsOwn) -> Option<&'a str> {
        let is_among = |words: &str, it: &Spelled| {
            words.split(' ').any(|word| word.eq_ignore_ascii_case(it.text))
        };
        let is_in_lead = |it: &&Spelled| is_among(CONCLUDING, it) || is_among(FILLERS, it);
        let (lead, rest) = self.tokens.split_at(self.tokens.iter().take_while(is_in_lead).count());
        lead.iter().find(|it| is_among(CONCLUDING, it))?;
        let result = match rest {
            [name, sign, result @ ..] if sign.is_step_sign() && !is_own_variable(name, is_own) => {
                result
            }
            result => result,
        };
        let text = self.line[result.first()?.place.start..].trim_end_matches('.');
        let is_one_expression = !result.iter().any(Spelled::is_step_sign);
        (is_one_expression && !Words::of(text).is_prose(is_own)).then_some(text)
    }

    /// The words before the expression in `Simplify the function F = A + AB`, and that expression.
    pub fn after_lead(&self) -> Option<(&'a str, &'a str)> {
        let first = self.tokens.first()?;
        if first.token != Token::Word || is_plain(first.text) || first.text.len() < 2 {
            return None;
        }
        let is_in_lead = |spelled: &&Spelled| !is_symbol(spelled) && spelled.token != Token::Prime;
        let lead = self.tokens.iter().take_while(is_in_lead).count();
        let ends_lead = |[word, next]: &&[Spelled; 2]| {
            let is_spelt_out = word.token == Token::Word
                && word.text.chars().all(char::is_alphabetic)
                && is_long(word.text)
                && (has_both_cases(word.text) || !word.text.contains(char::is_uppercase))
                // It belongs to the list in `sum m(1, 2)`.
                && !(["sum", "prod"].contains(&word.text) && next.text.len() == 1);
            (is_spelt_out || word.text == ":")
                && (next.token.starts_operand() || "∑∏".contains(next.text))
                && next.stands_apart_from(word)
        };
        let within = &self.tokens[..self.tokens.len().min(lead + 1)];
        let [_, start] = within.array_windows().rfind(ends_lead)?;
        Some(self.line.split_at(start.place.start))
    }
}

/// F may be a constant too, but before a `=` it names the function.
fn is_own_variable(spelled: &Spelled, is_own: IsOwn) -> bool {
    is_own(spelled.text) && !spelled.text.eq_ignore_ascii_case("F")
}

fn is_word(spelled: &Spelled) -> bool {
    spelled.text.starts_with(char::is_alphabetic)
}
