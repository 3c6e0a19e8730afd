//! Lists of minterms or maxterms, with don't-cares: `F(A, B, C) = Σm(1, 2, 6) + d(4, 5)`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::list_token::{HOW_TO_LIST, is_list, opening};
use crate::meaning::MAX_TABLE_VARIABLES;
use crate::read::Mistake;
use crate::read::tokens::{Spelled, Token};
use crate::{Form, Function, Value};

/// These may stand between the minterms and the don't-cares.
const FILLERS: &str = ", ; : = with where don dont t - care cares condition conditions";

/// Numbers of rows, and where they are written.
struct Item {
    rows: RangeInclusive<usize>,
    value: Value,
    place: std::ops::Range<usize>,
}

/// What the lists of one function say.
#[derive(Default)]
pub struct Lists {
    /// Whether the ones or the zeros are listed.
    listed: Option<Value>,
    items: Vec<Item>,
}

/// Is this `m3` or `M3`? Then its number, and its value.
pub fn single_term(spelled: &Spelled) -> Option<(usize, Value)> {
    let value = Value::from(spelled.text.starts_with('m'));
    let digits = spelled.text.strip_prefix(['m', 'M'])?.trim_matches(['_', '{', '}']);
    let plain = |c: char| "₀₁₂₃₄₅₆₇₈₉".chars().position(|low| low == c).map(|at| b'0' + at as u8);
    let digits: String = digits.chars().map(|c| plain(c).map_or(c, char::from)).collect();
    Some((digits.parse().ok()?, value))
}

/// The number of tokens in the `d(w, x, y) =` or `d =` with which `tokens` begin.
pub fn dont_care_head_length(tokens: &[Spelled]) -> Option<usize> {
    let name = tokens.first()?.text;
    if !name.eq_ignore_ascii_case("d") && !name.eq_ignore_ascii_case("dc") {
        return None;
    }
    let sign = tokens.iter().position(Spelled::is_step_sign)?;
    (!tokens[..sign].iter().any(is_list)).then_some(sign + 1)
}

/// Does this line list don't-cares and nothing else?
pub fn lists_only_dont_cares(tokens: &[Spelled]) -> bool {
    let is_dont_care =
        |list: &Spelled| opening(list.text).is_some_and(|(v, _)| v == Value::DontCare);
    let mut lists = tokens.iter().filter(|spelled| is_list(spelled)).peekable();
    lists.peek().is_some() && (dont_care_head_length(tokens).is_some() || lists.all(is_dont_care))
}

impl Lists {
    /// Reads `tokens` of `text`. Returns whether a derivation follows the lists.
    pub fn read(&mut self, text: &str, mut tokens: &[Spelled]) -> Result<bool, Mistake> {
        let mut are_dont_cares = false;
        let mut joint = None;
        while let Some(first) = tokens.first() {
            let mut length = 1;
            if let Some(list) = list_at(text, tokens) {
                length = tokens.iter().take_while(|next| next.place.end <= list.place.end).count();
                self.add_list(&list, are_dont_cares, joint.take())?;
            } else if let Some(head) = dont_care_head_length(tokens) {
                (are_dont_cares, length) = (true, head);
            } else if let Some((row, value)) = single_term(first) {
                self.begin(first, value, joint.take())?;
                self.items.push(Item { rows: row..=row, value, place: first.place.clone() });
            } else if first.is_step_sign() && !tokens.get(1).is_some_and(is_list) {
                return Ok(true);
            } else if matches!(first.token, Token::And | Token::Or) {
                joint = Some(first.token);
            } else if FILLERS.split(' ').any(|word| word.eq_ignore_ascii_case(first.text))
                || (first.token == Token::Prime && are_dont_cares)
            {
                are_dont_cares |= first.text.to_lowercase().starts_with("don");
            } else {
                return Err(Mistake::at(
                    first,
                    format!("this can't stand beside a list; {HOW_TO_LIST}"),
                ));
            }
            tokens = &tokens[length..];
        }
        Ok(false)
    }

    /// Sees that more rows of this value fit with those before.
    fn begin(&mut self, at: &Spelled, value: Value, joint: Option<Token>) -> Result<(), Mistake> {
        if value == Value::DontCare {
            return Ok(());
        }
        let message = match (self.listed.replace(value), joint) {
            (Some(before), _) if before != value => {
                "minterms and maxterms are mixed here; list only one kind"
            }
            (Some(Value::One), None | Some(Token::And)) => "minterms are added; put + before this",
            (Some(Value::Zero), Some(Token::Or)) => "maxterms are multiplied; put * before this",
            _ => return Ok(()),
        };
        Err(Mistake::at(at, message))
    }

    fn add_list(
        &mut self,
        list: &Spelled,
        are_dont_cares: bool,
        joint: Option<Token>,
    ) -> Result<(), Mistake> {
        let (value, rest) = opening(list.text).ok_or_else(|| Mistake::at(list, HOW_TO_LIST))?;
        let value = if are_dont_cares { Value::DontCare } else { value };
        self.begin(list, value, joint)?;
        let Some(inside) = rest.strip_suffix([')', '}', ']']) else {
            return Err(Mistake::at(list, "this list is never closed; end it with ) on this line"));
        };
        let mut start = list.place.end - rest.len();
        for written in inside.trim_end_matches("\\right").split([',', ';']) {
            let indent = written.len() - written.trim_start().len();
            let place = start + indent..start + indent + written.trim().len();
            start += written.len() + 1;
            let ranges =
                ranges_in(written).map_err(|message| Mistake { place: place.clone(), message })?;
            self.items.extend(ranges.into_iter().map(|rows| Item {
                rows,
                value,
                place: place.clone(),
            }));
        }
        Ok(())
    }

    /// A sum of products if the ones are listed.
    pub fn form(&self) -> Form {
        if self.listed == Some(Value::Zero) { Form::ProductOfSums } else { Form::SumOfProducts }
    }

    /// As few of A, B, C and so on as will hold the largest number.
    pub fn assumed_variables(&self) -> Vec<Arc<str>> {
        let largest = self.items.iter().map(|item| *item.rows.end()).max().unwrap_or(0);
        let count = largest.max(1).ilog2() as usize + 1;
        ('A'..).take(count.min(MAX_TABLE_VARIABLES)).map(|name| name.to_string().into()).collect()
    }

    /// `head` is where too many variables would be named.
    pub fn function(&self, variables: Vec<Arc<str>>, head: &Spelled) -> Result<Function, Mistake> {
        let count = variables.len();
        let too_many = || {
            let message =
                format!("a list has at most {MAX_TABLE_VARIABLES} variables, and this has {count}");
            Mistake::at(head, message)
        };
        if count > MAX_TABLE_VARIABLES {
            return Err(too_many());
        }
        let noun = if self.form() == Form::SumOfProducts { "minterm" } else { "maxterm" };
        let mut values = vec![None; 1 << count];
        for Item { rows, value, place } in &self.items {
            let mistake = |message| Mistake { place: place.clone(), message };
            let last = values.len() - 1;
            if *rows.end() > last {
                let cure = if count < MAX_TABLE_VARIABLES {
                    "name another variable"
                } else {
                    "no list has more"
                };
                return Err(mistake(format!(
                    "{} is too large: the rows of {} go from 0 to {last}; {cure}",
                    rows.end(),
                    variables.join(", ")
                )));
            }
            for row in rows.clone() {
                if values[row].replace(*value).is_some_and(|before| before != *value) {
                    return Err(mistake(format!(
                        "{row} is both a {noun} and a don't-care; take it out of one list"
                    )));
                }
            }
        }
        let others = Value::from(self.form() == Form::ProductOfSums);
        Function::new(variables, |row| values[row].unwrap_or(others)).map_err(|_| too_many())
    }
}

/// The list with which `tokens` begin. Here, `d(1)` is one too.
pub fn list_at<'a>(text: &'a str, tokens: &[Spelled]) -> Option<Spelled<'a>> {
    let last = match tokens {
        [first, ..] if is_list(first) => first,
        [_, open, number, close, ..]
            if open.token == Token::Open
                && number.text.starts_with(|c: char| c.is_ascii_digit())
                && close.token == Token::Close =>
        {
            close
        }
        _ => return None,
    };
    let place = tokens[0].place.start..last.place.end;
    let list = Spelled { token: Token::Unknown, text: &text[place.clone()], place };
    is_list(&list).then_some(list)
}

/// The numbers and ranges in `3`, `0-3`, `0 to 3` or `1 2 6`.
fn ranges_in(written: &str) -> Result<Vec<RangeInclusive<usize>>, String> {
    let dashed = ["...", "..", "…", "–", "−", "to"]
        .iter()
        .fold(written.to_owned(), |text, sign| text.replace(sign, "-"));
    let joined = dashed.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let unknown = || {
        format!(
            "{:.20} is no number of a row; write numbers such as 5, or ranges such as 0-3",
            written.trim()
        )
    };
    let number = |text: &str| match text.trim_start_matches(['m', 'M', 'd', '_']) {
        digits if digits.len() > 1 && digits.starts_with('0') => Err(format!(
            "{digits:.20} may be binary; write a row's number in decimal, with no 0 before it"
        )),
        digits => digits.parse::<usize>().map_err(|_| unknown()),
    };
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (number(first)?, number(last)?) {
            (first, last) if first > last => {
                Err(format!("this range runs backwards; write {last}-{first}"))
            }
            (first, last) => Ok(first..=last),
        }
    };
    joined.split_whitespace().map(range).collect()
}
