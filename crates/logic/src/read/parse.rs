//! From tokens to an expression. NOT binds tightest, then AND, then OR and xor, then implication,
//! then equivalence. Where readers rank two operators differently, brackets are required.

use std::ops::Range;

use super::Mistake;
use super::tokens::{Spelled, Token, words_of};
use super::words::is_long;
use crate::expr::{Expr, Kind, Link, Op};

const MAX_DEPTH: usize = 100;

pub struct Parser<'a> {
    /// The whole text, in which the tokens have their places.
    pub text: &'a str,
    pub tokens: &'a [Spelled<'a>],
    pub at: usize,
    pub allows_side_by_side: bool,
}

/// An operand, and its bytes in the text.
type Operand = (Expr, Range<usize>);

/// An operator between two operands. Terms side by side have an AND without text.
type Operator<'a> = Spelled<'a>;

fn rank(operator: &Operator) -> u8 {
    match operator.token {
        Token::And => 0,
        Token::Or | Token::Link(Link::Nand | Link::Nor) => 1,
        // In Oberon, # is a comparison, like =.
        Token::Link(Link::Xor) if !is_comparison(operator) => 1,
        Token::Link(Link::Implies) => 2,
        _ => 3,
    }
}

fn is_comparison(operator: &Operator) -> bool {
    ["=", "#", "==", "!=", "≠"].contains(&operator.text)
}

/// Would readers disagree on which of the two comes first?
fn are_disputed(a: &Operator, b: &Operator) -> bool {
    let one_way = |a: &Operator, b: &Operator| match (a.token, b.token) {
        // These have no agreed rank, and are not associative. Only terms side by side are closer.
        (Token::Link(Link::Nand | Link::Nor), _) => !b.text.is_empty() && rank(b) < 3,
        (Token::Link(Link::Xor), Token::Or) if !is_comparison(a) => true,
        (Token::Link(_), Token::Link(_)) => is_comparison(a) || (rank(a) == rank(b) && rank(a) > 1),
        // C and Python compare before AND and OR, and Oberon after.
        (Token::Link(_), _) => {
            ["==", "!="].contains(&a.text) || (is_comparison(a) && ["&&", "||"].contains(&b.text))
        }
        _ => false,
    };
    one_way(a, b) || one_way(b, a)
}

impl<'a> Parser<'a> {
    pub fn whole(mut self) -> Result<Expr, Mistake> {
        let (expr, _) = self.sequence(0)?;
        match self.tokens.get(self.at) {
            Some(close) => Err(Mistake {
                place: close.place.clone(),
                message: format!(
                    "this {} closes nothing; remove it, or open it earlier",
                    close.text
                ),
            }),
            None => Ok(expr),
        }
    }

    fn take_if(&mut self, is_wanted: impl Fn(Token) -> bool) -> Option<&'a Spelled<'a>> {
        let next = self.tokens.get(self.at).filter(|next| is_wanted(next.token))?;
        self.at += 1;
        Some(next)
    }

    /// Operands and operators, up to a closing bracket or the end.
    fn sequence(&mut self, depth: usize) -> Result<Operand, Mistake> {
        let (mut operands, mut operators) = (vec![self.operand(depth)?], Vec::new());
        while let Some(next) = self.tokens.get(self.at).filter(|next| next.token != Token::Close) {
            let written = self.take_if(|token| !token.starts_operand()).cloned();
            if written.is_none() && !self.allows_side_by_side {
                return Err(self.missing_operator(next));
            }
            operators.push(written.unwrap_or(Spelled {
                token: Token::And,
                text: "",
                place: next.place.clone(),
            }));
            operands.push(self.operand(depth)?);
        }
        self.refuse_disputes(&operands, &operators)?;
        let place = operands[0].1.start..operands[operands.len() - 1].1.end;
        let expr = grouped(&operands, &operators).ok_or_else(|| too_deep(place.clone()))?;
        Ok((expr, place))
    }

    fn refuse_disputes(&self, operands: &[Operand], operators: &[Operator]) -> Result<(), Mistake> {
        let links = operators
            .iter()
            .enumerate()
            .filter(|(_, operator)| matches!(operator.token, Token::Link(_)));
        let mut pairs = links
            .take(MAX_DEPTH)
            .flat_map(|(i, a)| operators.iter().enumerate().map(move |(j, b)| (i, a, j, b)));
        let Some((i, _, j, _)) = pairs.find(|&(i, a, j, b)| i != j && are_disputed(a, b)) else {
            return Ok(());
        };
        let (first, second) = (i.min(j), i.max(j));
        let text = |from: usize, to: usize| {
            self.text[operands[from].1.start..operands[to].1.end].replace(['\r', '\n'], " ")
        };
        let (a, b, c) =
            (text(0, first), text(first + 1, second), text(second + 1, operands.len() - 1));
        let (one, two) = (operators[first].text, operators[second].text);
        let message = format!(
            "readers disagree on what comes first here; write ({a:.40} {one} {b:.40}) {two} {c:.40} or {a:.40} {one} ({b:.40} {two} {c:.40})"
        );
        Err(Mistake { place: operators[second].place.clone(), message })
    }

    fn operand(&mut self, depth: usize) -> Result<Operand, Mistake> {
        let Some(first) = self.take_if(Token::starts_operand) else {
            return Err(self.missing_operand());
        };
        if depth > MAX_DEPTH {
            return Err(too_deep(first.place.clone()));
        }
        let (mut expr, mut end) = match first.token {
            Token::Word => (Expr::new(Kind::Variable(first.text.into())), first.place.end),
            Token::Constant(value) => (Expr::new(Kind::Constant(value)), first.place.end),
            Token::Not => {
                self.operand(depth + 1).map(|(inner, place)| (inner.negated(), place.end))?
            }
            _ => {
                let (inner, _) = self.sequence(depth + 1)?;
                let unclosed = || Mistake {
                    place: first.place.clone(),
                    message: format!(
                        "this {} is never closed; add the closing bracket",
                        first.text
                    ),
                };
                (inner, self.take_if(|token| token == Token::Close).ok_or_else(unclosed)?.place.end)
            }
        };
        while let Some(prime) = self.take_if(|token| token == Token::Prime) {
            (expr, end) = (expr.negated(), prime.place.end);
            if expr.depth() > MAX_DEPTH {
                return Err(too_deep(prime.place.clone()));
            }
        }
        Ok((expr, first.place.start..end))
    }

    fn missing_operator(&self, next: &Spelled) -> Mistake {
        let message = match words_of(self.tokens).find(|word| is_long(word)) {
            Some(name) => format!(
                "{name:.20} is read as one name, so terms side by side are no product, and an operator is missing before this; write each AND as * or &, or put -- before a remark"
            ),
            None => "an operator is missing before this; put & or OR there, or -- before a remark"
                .into(),
        };
        Mistake::at(next, message)
    }

    fn missing_operand(&self) -> Mistake {
        let (spelled, side) = match (self.tokens.get(self.at), self.tokens.last()) {
            (Some(next), _) => (next, "before"),
            (None, Some(last)) => (last, "after"),
            (None, None) => return no_expression(),
        };
        let message = format!(
            "a variable is missing {side} this {}; add one, or remove the {0}",
            spelled.text
        );
        Mistake { place: spelled.place.clone(), message }
    }
}

pub fn no_expression() -> Mistake {
    Mistake { place: 0..0, message: "there is no expression; try (x OR y) & ~x".into() }
}

fn too_deep(place: Range<usize>) -> Mistake {
    Mistake { place, message: format!("this is nested more than {MAX_DEPTH} deep; take it apart") }
}

/// Splits at the operators that bind most loosely. `None` if the result is nested too deeply.
fn grouped(operands: &[Operand], operators: &[Operator]) -> Option<Expr> {
    let Some(loosest) = operators.iter().max_by_key(|operator| rank(operator)) else {
        return Some(operands[0].0.clone());
    };
    let cuts = (0..operators.len()).filter(|&at| rank(&operators[at]) == rank(loosest));
    let mut start = 0;
    let group = |end: usize| {
        let from = std::mem::replace(&mut start, end + 1);
        grouped(&operands[from..=end], &operators[from..end])
    };
    let groups: Vec<Expr> = cuts.chain([operators.len()]).map(group).collect::<Option<_>>()?;
    let shallow = |expr: Expr| Some(expr).filter(|expr| expr.depth() <= 2 * MAX_DEPTH);
    match loosest.token {
        Token::Link(link) => groups[1..].iter().try_fold(groups[0].clone(), |left, right| {
            shallow(Expr::new(Kind::Link(link, [left, right.clone()])))
        }),
        Token::Or => shallow(Op::Or.join(&groups)),
        _ => shallow(Op::And.join(&groups)),
    }
}
