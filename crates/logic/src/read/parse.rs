//! From tokens to an expression. NOT binds tightest, then AND, then OR and xor, then implication,
//! then equivalence. Where readers rank two operators differently, brackets are required.

use std::collections::HashSet;
use std::ops::Range;

use super::Mistake;
use super::conditions::comparisons::Atoms;
use super::conditions::is_atom;
use super::tokens::{Spelled, Token, words_of};
use super::words::is_long;
use crate::expr::{Expr, Kind, Link, Op};

/// The most brackets within each other, and the most operators.
const MAX_BRACKETS: usize = 100;
const MAX_DEPTH: usize = 200;

pub struct Parser<'a> {
    /// The whole text, in which the tokens have their places.
    pub text: &'a str,
    pub tokens: &'a [Spelled<'a>],
    pub at: usize,
    pub allows_side_by_side: bool,
    pub atoms: &'a mut Atoms,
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
            Some(comma) if comma.text == "," => Err(stray_comma(comma)),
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
        while let Some(next) = self.tokens.get(self.at).filter(|next| !ends_sequence(next)) {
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
        // The first of each spelling stands for all, so that a long chain is looked at quickly.
        let mut seen = HashSet::new();
        let links = operators.iter().enumerate().filter(|(_, operator)| {
            matches!(operator.token, Token::Link(_)) && seen.insert(operator.text)
        });
        let mut pairs =
            links.flat_map(|(i, a)| operators.iter().enumerate().map(move |(j, b)| (i, a, j, b)));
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
        let is_chain_of_gates = operators[first].token == operators[second].token
            && matches!(operators[first].token, Token::Link(Link::Nand | Link::Nor));
        let gate = if operators[first].token == Token::Link(Link::Nand) { "NAND" } else { "NOR" };
        let one_gate = match is_chain_of_gates {
            true => format!(", or {gate}({a:.40}, {b:.40}, {c:.40}) for one gate"),
            false => String::new(),
        };
        let message = format!(
            "readers disagree on what comes first here; write ({a:.40} {one} {b:.40}) {two} {c:.40} or {a:.40} {one} ({b:.40} {two} {c:.40}){one_gate}"
        );
        Err(Mistake { place: operators[second].place.clone(), message })
    }

    /// A variable, a constant, a bracket or a gate, with its negations.
    fn operand(&mut self, depth: usize) -> Result<Operand, Mistake> {
        let is_not = |next: &&Spelled| next.token == Token::Not && !next.is_gate();
        let nots = self.tokens[self.at..].iter().take_while(is_not).count();
        let start = self.tokens.get(self.at).map_or(0, |first| first.place.start);
        self.at += nots;
        let Some(first) = self.take_if(Token::starts_operand) else {
            return Err(self.missing_operand());
        };
        let mut expr = match first.token {
            Token::Word if is_atom(first) => self.atoms.literal(first.text),
            Token::Word => Expr::new(Kind::Variable(first.text.into())),
            Token::Constant(value) => Expr::new(Kind::Constant(value)),
            Token::Not => {
                let open = self.take_if(|token| token == Token::Open).unwrap_or(first);
                let op = if first.text.eq_ignore_ascii_case("nand") { Op::And } else { Op::Or };
                op.join(&self.bracket(open, true, depth)?).negated()
            }
            _ => self.bracket(first, false, depth)?.swap_remove(0),
        };
        let primes = std::iter::from_fn(|| self.take_if(|token| token == Token::Prime)).count();
        let place = start..self.tokens[self.at - 1].place.end;
        for _ in 0..nots + primes {
            expr = shallow(expr.negated()).ok_or_else(|| too_deep(place.clone()))?;
        }
        Ok((expr, place))
    }

    /// What stands between `open` and its closing bracket. A gate has several inputs there.
    fn bracket(
        &mut self,
        open: &Spelled,
        is_gate: bool,
        depth: usize,
    ) -> Result<Vec<Expr>, Mistake> {
        if depth >= MAX_BRACKETS {
            let message = format!(
                "this has more than {MAX_BRACKETS} brackets within each other; take it apart"
            );
            return Err(Mistake::at(open, message));
        }
        let mut inside = Vec::new();
        loop {
            inside.push(self.sequence(depth + 1)?.0);
            match self.take_if(|_| true) {
                Some(close) if close.token == Token::Close => return Ok(inside),
                Some(comma) if !is_gate => return Err(stray_comma(comma)),
                Some(_) => {}
                None => {
                    let message =
                        format!("this {} is never closed; add the closing bracket", open.text);
                    return Err(Mistake::at(open, message));
                }
            }
        }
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
    let message =
        format!("this has more than {MAX_DEPTH} operators within each other; take it apart");
    Mistake { place, message }
}

fn stray_comma(comma: &Spelled) -> Mistake {
    Mistake::at(comma, "a comma only stands between the inputs of a gate, as in NAND(A, B)")
}

fn ends_sequence(next: &Spelled) -> bool {
    next.token == Token::Close || next.text == ","
}

/// A lone variable has the depth 1.
fn shallow(expr: Expr) -> Option<Expr> {
    Some(expr).filter(|expr| expr.depth() <= MAX_DEPTH + 1)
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
    match loosest.token {
        Token::Link(link) => shallow(link.chain(&groups)?),
        Token::Or => shallow(Op::Or.join(&groups)),
        _ => shallow(Op::And.join(&groups)),
    }
}
