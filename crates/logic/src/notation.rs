//! How expressions are written.

use crate::expr::{Expr, Kind, Link, Op};
use crate::marks::Marks;
use crate::read::{STEP_SIGNS, opposite};

/// The spelling of each operator and constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    /// A prime goes behind, an overline around, and any other before.
    pub(crate) not: String,
    /// Empty for terms side by side.
    pub(crate) and: String,
    pub(crate) or: String,
    /// By [`Link`].
    pub(crate) links: [String; 5],
    /// False and true.
    pub(crate) constants: [String; 2],
}

/// Not, and, or, xor, implies, iff, false and true.
const PRESETS: [(&str, [&str; 8]); 6] = [
    ("oberon", ["~", "&", "OR", "#", "->", "=", "FALSE", "TRUE"]),
    ("c", ["!", "&&", "||", "!=", "->", "==", "false", "true"]),
    ("python", ["not", "and", "or", "!=", "->", "==", "False", "True"]),
    ("math", ["¬", "∧", "∨", "⊕", "→", "↔", "⊥", "⊤"]),
    (
        "latex",
        ["\\neg", "\\land", "\\lor", "\\oplus", "\\to", "\\leftrightarrow", "\\bot", "\\top"],
    ),
    ("algebra", ["'", "·", "+", "⊕", "→", "↔", "0", "1"]),
];

/// A stretch of a printed expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its text.
    pub text: String,
    /// Does the step change it?
    pub is_marked: bool,
}

impl Notation {
    /// The names that [`named`](Notation::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|(name, _)| *name)
    }

    /// A well-known notation, or Oberon's for any other name.
    pub fn named(name: &str) -> Notation {
        let (_, spellings) = PRESETS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .unwrap_or(&PRESETS[0]);
        let [not, and, or, xor, implies, iff, no, yes] = spellings.map(str::to_owned);
        let gates = match or.as_str() {
            "∨" | "+" => ["↑", "↓"],
            "\\lor" => ["\\uparrow", "\\downarrow"],
            _ => ["NAND", "NOR"],
        };
        let [nand, nor] = gates.map(str::to_owned);
        Notation { not, and, or, links: [xor, implies, iff, nand, nor], constants: [no, yes] }
    }

    /// `expr` as text that reads back as the same.
    pub fn print(&self, expr: &Expr) -> String {
        self.print_change(expr, expr).into_iter().map(|piece| piece.text).collect()
    }

    /// `expr` in pieces, with those marked that `other` lacks.
    pub fn print_change(&self, expr: &Expr, other: &Expr) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        self.spell(expr, other, &mut |text, is_marked| match pieces.last_mut() {
            Some(last) if last.is_marked == is_marked || text.is_empty() => last.text += text,
            _ => pieces.push(Piece { text: text.into(), is_marked }),
        });
        pieces
    }

    /// Gives `write` each name, sign and gap of `expr`, and whether `other` lacks it.
    pub(crate) fn spell(&self, expr: &Expr, other: &Expr, write: &mut dyn FnMut(&str, bool)) {
        let mut printer = Printer { notation: self, write };
        // Without brackets, `a = b` would read back as a step from a to b.
        let looks_like_step = matches!(expr.kind(), Kind::Link(Link::Iff, _))
            && STEP_SIGNS.contains(&self.links[Link::Iff as usize].as_str());
        printer.bracketed_if(looks_like_step, expr, &Marks::of(expr, other));
    }

    /// True or false.
    pub fn constant(&self, value: bool) -> &str {
        &self.constants[usize::from(value)]
    }
}

/// `x >= 3` for the variable `x < 3`.
fn opposite_of(expr: &Expr) -> Option<String> {
    if let Kind::Variable(name) = expr.kind() { opposite(name) } else { None }
}

fn is_comparison(expr: &Expr) -> bool {
    opposite_of(expr.under_not().unwrap_or(expr)).is_some()
}

struct Printer<'a> {
    notation: &'a Notation,
    write: &'a mut dyn FnMut(&str, bool),
}

impl Printer<'_> {
    fn text(&mut self, text: &str, marks: &Marks) {
        (self.write)(text, matches!(marks, Marks::All));
    }

    fn bracketed_if(&mut self, is_bracketed: bool, expr: &Expr, marks: &Marks) {
        self.text(if is_bracketed { "(" } else { "" }, marks);
        self.expr(expr, marks);
        self.text(if is_bracketed { ")" } else { "" }, marks);
    }

    fn expr(&mut self, expr: &Expr, marks: &Marks) {
        let notation = self.notation;
        match expr.kind() {
            Kind::Constant(value) => self.text(notation.constant(*value), marks),
            Kind::Variable(name) => self.text(name, marks),
            Kind::Not(inner) => match opposite_of(inner) {
                Some(comparison) if matches!(marks.of_child(0), Marks::All) => {
                    self.text(&comparison, &Marks::All)
                }
                Some(comparison) => self.text(&comparison, marks),
                None => self.negation(inner, marks),
            },
            Kind::Junction(op, items) => {
                let operator = if *op == Op::And { &notation.and } else { &notation.or };
                let gap = if matches!(operator.as_str(), "" | "·" | "⋅" | "*" | ".") {
                    ""
                } else {
                    " "
                };
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        let is_within = [index - 1, index]
                            .iter()
                            .all(|&at| matches!(marks.of_child(at), Marks::All));
                        let marks = if is_within { &Marks::All } else { &Marks::None };
                        [gap, operator, gap].iter().for_each(|text| self.text(text, marks));
                    }
                    // Side by side, A1 would be a name.
                    let is_bare_constant = operator.is_empty() && item.literals() == 0;
                    let binds_before_comparing =
                        !["&&", "||", "and", "or"].contains(&operator.as_str());
                    let is_loose = item.op() == Some(Op::Or)
                        || matches!(item.kind(), Kind::Link(..))
                        || (binds_before_comparing && is_comparison(item));
                    self.bracketed_if(is_loose || is_bare_constant, item, marks.of_child(index));
                }
            }
            // Readers rank these operators differently, so their sides mostly get brackets.
            Kind::Link(link, sides) => {
                for (index, side) in sides.iter().enumerate() {
                    if index > 0 {
                        self.text(&format!(" {} ", notation.links[*link as usize]), marks);
                    }
                    let is_python_not = notation.not.eq_ignore_ascii_case("not")
                        && side.under_not().is_some()
                        && *link != Link::Implies;
                    let is_compound =
                        side.children().len() > 1 && !self.is_plain_in_xor(expr, index);
                    self.bracketed_if(
                        is_compound || is_python_not || is_comparison(side),
                        side,
                        marks.of_child(index),
                    );
                }
            }
        }
    }

    /// Nobody misreads the first side of a ⊕ b ⊕ c, or either side of AB ⊕ AC. The signs that also
    /// mean "is not equal to" don't chain.
    fn is_plain_in_xor(&self, expr: &Expr, index: usize) -> bool {
        let side = &expr.children()[index];
        let sign = self.notation.links[Link::Xor as usize].as_str();
        let is_product = side.op() == Some(Op::And) && self.notation.and.is_empty();
        expr.is_xor()
            && !["#", "!=", "≠"].contains(&sign)
            && (is_product || (index == 0 && side.is_xor()))
    }

    fn negation(&mut self, inner: &Expr, marks: &Marks) {
        let not = self.notation.not.as_str();
        let is_compound = inner.children().len() > 1 || is_comparison(inner);
        match not {
            "'" | "’" | "′" => {
                self.bracketed_if(is_compound, inner, marks.of_child(0));
                self.text(not, marks);
            }
            "\\overline" | "\\bar" => {
                self.text("\\overline{", marks);
                self.expr(inner, marks.of_child(0));
                self.text("}", marks);
            }
            _ => {
                self.text(not, marks);
                self.text(if not.ends_with(char::is_alphabetic) { " " } else { "" }, marks);
                self.bracketed_if(is_compound, inner, marks.of_child(0));
            }
        }
    }
}
