//! Finds the atoms among a line's tokens, by a grammar that C, Java, Python and their like share.

use std::ops::Range;

use crate::read::tokens::{Spelled, Token};
use crate::read::words::{is_long, is_plain};

const ORDERINGS: [&str; 6] = ["<", ">", "<=", ">=", "≤", "≥"];
const EQUALITIES: [&str; 5] = ["==", "!=", "≠", "===", "!=="];
const ARITHMETIC: [&str; 8] = ["+", "-", "*", "/", "//", "%", "<<", ">>"];
const BITWISE: [&str; 3] = ["&", "|", "^"];
const MEMBERS: [&str; 4] = [".", "->", "::", "?."];
const CONNECTIVES: [&str; 4] = ["&&", "||", "and", "or"];

/// How an atom holds together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A call, an index or a member, which needs no brackets.
    Tight,
    /// Two values, with the tokens of a relation between them.
    Comparison(Range<usize>),
    /// Arithmetic, a chain of comparisons, or one whose precedence differs between languages.
    Loose,
}

pub struct Atom {
    pub tokens: Range<usize>,
    pub shape: Shape,
}

pub struct Finder<'a, 'b> {
    tokens: &'b [Spelled<'a>],
    /// For each opening bracket, where its closing one is.
    closings: Vec<Option<usize>>,
    /// The line has `&&`, `||`, `and` or `or`, so `&` and `+` are left for arithmetic.
    has_connective: bool,
    /// It has `&&` or `||`.
    has_c_connective: bool,
    /// It has one of them all, `!` or `not`, and no prime.
    is_programmers: bool,
}

impl<'a, 'b> Finder<'a, 'b> {
    pub fn new(tokens: &'b [Spelled<'a>]) -> Finder<'a, 'b> {
        let mut closings = vec![None; tokens.len()];
        let mut open = Vec::new();
        for (at, spelled) in tokens.iter().enumerate() {
            match spelled.token {
                Token::Open => open.push(at),
                Token::Close => open.pop().into_iter().for_each(|start| closings[start] = Some(at)),
                _ => {}
            }
        }
        let has = |texts: &[&str]| tokens.iter().any(|spelled| texts.contains(&spelled.text));
        let has_connective = has(&CONNECTIVES);
        let is_programmers = (has_connective || has(&["!", "not"])) && !has(&["'"]);
        Finder {
            tokens,
            closings,
            has_connective,
            has_c_connective: has(&["&&", "||"]),
            is_programmers,
        }
    }

    /// The atoms, up to where a remark may begin.
    pub fn atoms(&self) -> Vec<Atom> {
        let mut atoms = Vec::new();
        let mut at = self.after_function_name();
        let mut awaits_operand = true;
        while let Some(next) = self.tokens.get(at) {
            if awaits_operand && let Some(atom) = self.atom_at(at, self.has_connective) {
                (at, awaits_operand) = (atom.tokens.end, false);
                atoms.push(atom);
                continue;
            }
            let is_stray = next.token == Token::Unknown && next.text != ",";
            if is_stray || (!awaits_operand && next.token.starts_operand()) {
                break;
            }
            (at, awaits_operand) = (at + 1, !next.token.ends_operand());
        }
        atoms
    }

    /// `F(a, b) =` is no call.
    fn after_function_name(&self) -> usize {
        let close = self.closings.get(1).copied().flatten();
        let sign = close.filter(|&close| ["=", ":"].contains(&self.text(close + 1)));
        sign.map_or(0, |close| close + 2 + usize::from(self.text(close + 1) == ":"))
    }

    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |spelled| spelled.text)
    }

    fn is_attached(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|next| !next.stands_apart_from(&self.tokens[at - 1]))
    }

    /// The atom that begins here, unless it is a mere name or bracket.
    pub fn atom_at(&self, start: usize, has_arithmetic: bool) -> Option<Atom> {
        let first_end = self.after_term(start)?;
        let mut end = first_end;
        let mut relations = Vec::new();
        let mut has_bitwise = false;
        // The search from the first of several summands has already found that no relation follows.
        let is_later_summand = start > 0 && ARITHMETIC.contains(&self.text(start - 1));
        let may_go_on = has_arithmetic || !is_later_summand;
        while may_go_on && end < self.tokens.len() {
            let relation = self.after_relation(end);
            let is_bitwise = has_arithmetic && BITWISE.contains(&self.text(end));
            let operator = (is_bitwise || ARITHMETIC.contains(&self.text(end))).then_some(end + 1);
            let Some(next) = relation.or(operator) else { break };
            let Some(next_end) = self.after_term(next) else { break };
            // `(x < 3) != done` is an xor.
            let is_link = EQUALITIES.contains(&self.text(end))
                && (self.is_condition(start..end) || self.is_condition(next..next_end));
            if is_link {
                break;
            }
            relations.extend(relation.map(|after| end..after));
            has_bitwise |= is_bitwise;
            end = next_end;
        }
        let (end, shape) = match &relations[..] {
            [relation] if !has_bitwise => (end, Shape::Comparison(relation.clone())),
            [] if end == first_end || !has_arithmetic => (first_end, Shape::Tight),
            _ => (end, Shape::Loose),
        };
        let is_bare = self.after_primary(start) == Some(end);
        let is_signed = shape == Shape::Tight && self.text(start) == "-";
        (!is_bare && !is_signed).then_some(Atom { tokens: start..end, shape })
    }

    /// Is this one bracket with a condition right inside?
    fn is_condition(&self, range: Range<usize>) -> bool {
        if self.closings[range.start] != Some(range.end - 1) {
            return false;
        }
        let mut at = range.start + 1;
        while at < range.end - 1 {
            let is_logical = CONNECTIVES.contains(&self.text(at))
                || self.tokens[at].token == Token::Not
                || self.after_relation(at).is_some()
                || super::is_atom(&self.tokens[at]) && self.text(at).contains(['<', '>', '=']);
            if is_logical {
                return true;
            }
            at = self.closings[at].unwrap_or(at) + 1;
        }
        false
    }

    fn after_relation(&self, at: usize) -> Option<usize> {
        match (self.text(at), self.text(at + 1)) {
            ("is", "not") | ("not", "in") => Some(at + 2),
            ("is" | "in" | "instanceof", _) => Some(at + 1),
            // An arrow points at a remark.
            ("<", "-") if self.is_attached(at + 1) && !self.is_numeral(at + 2) => None,
            (sign, _) => {
                (ORDERINGS.contains(&sign) || EQUALITIES.contains(&sign)).then_some(at + 1)
            }
        }
    }

    fn is_numeral(&self, at: usize) -> bool {
        self.text(at).starts_with(|c: char| c.is_ascii_digit())
    }

    fn is_string(&self, at: usize) -> bool {
        self.text(at).len() > 1 && self.text(at).starts_with(['"', '\''])
    }

    /// A name, a number, a string or a bracket.
    fn after_primary(&self, at: usize) -> Option<usize> {
        match self.tokens.get(at)?.token {
            Token::Open => self.closings[at].map(|close| close + 1),
            Token::Word | Token::Constant(_) => Some(at + 1),
            _ => (self.is_numeral(at) || self.is_string(at)).then_some(at + 1),
        }
    }

    /// A primary with its sign, calls, indices and members.
    fn after_term(&self, start: usize) -> Option<usize> {
        let has_sign = ["-", "*"].contains(&self.text(start));
        let mut end = self.after_primary(start + usize::from(has_sign))?;
        while self.is_attached(end) {
            let is_member = MEMBERS.contains(&self.text(end))
                && self.is_attached(end + 1)
                && self.text(end + 1).starts_with(|c: char| c.is_alphanumeric() || c == '_');
            end = match self.closings[end] {
                Some(close) => close + 1,
                None if is_member => end + 2,
                None => break,
            };
        }
        Some(end)
    }

    /// Can only a programmer mean this? Others write `A.B` and `A(B + C)` for products, `p->q` for
    /// an implication, and `(a == b)` for an equivalence.
    pub fn is_code(&self, atom: &Atom) -> bool {
        let is_word = |at: usize| is_long(self.text(at)) && !is_plain(self.text(at));
        let is_beside_connective = [atom.tokens.start.wrapping_sub(1), atom.tokens.end]
            .iter()
            .any(|&at| CONNECTIVES.contains(&self.text(at)) || self.text(at) == "not");
        let is_sentence = self.text(0).starts_with(char::is_uppercase);
        let shows_code = |at: usize| match self.text(at) {
            sign if ORDERINGS.contains(&sign) => true,
            "===" | "!==" | "instanceof" => true,
            "(" if self.text(at + 1) == ")" => true,
            "is" | "in" => !is_sentence && (self.is_programmers || self.text(at + 1) == "None"),
            "==" | "!=" | "≠" => {
                let is_value = |at: usize| {
                    let is_bit = ["0", "1"].contains(&self.text(at));
                    (self.is_numeral(at) && (!is_bit || self.is_programmers))
                        || self.is_string(at)
                        || ["null", "NULL", "nullptr", "nil", "None", "-"].contains(&self.text(at))
                };
                // A constant such as OK is in capitals, where a variable is not.
                let is_in_capitals = |at: usize| !self.text(at).contains(char::is_lowercase);
                let has_constant = [at - 1, at + 1].iter().all(|&at| {
                    self.tokens.get(at).is_some_and(|side| side.token == Token::Word)
                        && is_long(self.text(at))
                }) && is_in_capitals(at - 1) != is_in_capitals(at + 1);
                is_beside_connective || has_constant || is_value(at - 1) || is_value(at + 1)
            }
            _ if !self.is_programmers || at == atom.tokens.start => false,
            "(" | "[" if self.is_attached(at) && self.tokens[at - 1].token == Token::Word => {
                let bracket = at..self.closings[at].unwrap_or(at) + 1;
                is_word(at - 1) || (self.has_connective && !self.is_condition(bracket))
            }
            "." => is_word(at - 1) || is_word(at + 1) || self.has_c_connective,
            "->" => is_word(at + 1) && (self.has_c_connective || self.text(0) == "!"),
            "%" | "::" | "?." | "<<" | ">>" => true,
            _ => self.is_numeral(at) && self.tokens[at].token == Token::Unknown,
        };
        atom.tokens.clone().any(shows_code)
    }
}
