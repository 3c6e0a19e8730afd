//! What an expression means, worked out from its operators' truth tables alone. It knows none of
//! the laws, so it can judge the steps that they make.

use std::sync::Arc;

use biodivine_lib_bdd::{Bdd, BddVariableSet};
use rustc_hash::FxHashMap;

use crate::Budget;
use crate::expr::{Expr, Kind, Link, Op};

/// Up to this many variables, a meaning is a truth table. Beyond, it is a decision diagram.
pub const MAX_TABLE_VARIABLES: usize = 12;

/// The most nodes in one diagram, and the most work on all of them.
const MAX_NODES: usize = 50_000;
const MAX_WORK: usize = 20_000_000;

/// What it takes from a [`Budget`] to combine two meanings: in all, and for each pair of nodes.
const COST_OF_TABLES: u64 = 150;
const COST_OF_DIAGRAMS: u64 = 3000;
const COST_OF_NODES: u64 = 20;

/// Bit r is the value in row r, in which variable v has the value of bit v of r.
pub type TruthTable = Vec<u64>;

pub fn value_in(table: &TruthTable, row: usize) -> bool {
    table[row / 64] >> (row % 64) & 1 == 1
}

#[derive(Clone)]
enum Meaning {
    Table(TruthTable),
    Diagram(Bdd),
}

/// The expressions are too tangled to be compared in good time.
#[derive(Debug)]
pub struct TooHard;

/// Compares expressions over some variables. It remembers the parts that it has seen, because one
/// line of a derivation shares most of them with the next.
pub struct Judge<'a> {
    variables: Vec<Arc<str>>,
    diagrams: Option<BddVariableSet>,
    known: FxHashMap<Expr, Meaning>,
    work: usize,
    budget: &'a Budget,
}

impl<'a> Judge<'a> {
    pub fn new(variables: Vec<Arc<str>>, budget: &'a Budget) -> Judge<'a> {
        let diagrams = (variables.len() > MAX_TABLE_VARIABLES)
            .then(|| BddVariableSet::new_anonymous(variables.len() as u16));
        Judge { variables, diagrams, known: FxHashMap::default(), work: 0, budget }
    }

    /// `None` if there are too many variables.
    pub fn truth_table(&mut self, expr: &Expr) -> Option<TruthTable> {
        match self.diagrams.is_none().then(|| self.meaning(expr))? {
            Ok(Meaning::Table(table)) => Some(table),
            _ => None,
        }
    }

    /// Values of the variables for which `a` and `b` differ, and the value of `a` there.
    pub fn difference(&mut self, a: &Expr, b: &Expr) -> Result<Option<(Vec<bool>, bool)>, TooHard> {
        let (a, b, count) = (self.meaning(a)?, self.meaning(b)?, self.variables.len());
        Ok(match (self.combine(&a, &b, |a, b| a ^ b)?, a) {
            (Meaning::Table(differ), Meaning::Table(a)) => {
                let row = (0..1 << count).find(|&row| value_in(&differ, row));
                row.map(|row| {
                    ((0..count).map(|at| row >> at & 1 == 1).collect(), value_in(&a, row))
                })
            }
            (Meaning::Diagram(differ), Meaning::Diagram(a)) => differ
                .first_valuation()
                .map(|values| (values.clone().into_vector(), a.eval_in(&values))),
            _ => return Err(TooHard),
        })
    }

    fn meaning(&mut self, expr: &Expr) -> Result<Meaning, TooHard> {
        if let Some(known) = self.known.get(expr) {
            return Ok(known.clone());
        }
        let operator: fn(u64, u64) -> u64 = match expr.kind() {
            Kind::Constant(value) => return Ok(self.constant(*value)),
            Kind::Variable(name) => {
                return self
                    .variable(name)
                    .inspect(|meaning| drop(self.known.insert(expr.clone(), meaning.clone())));
            }
            Kind::Not(_) | Kind::Link(Link::Xor, _) => |a, b| a ^ b,
            Kind::Junction(Op::And, _) => |a, b| a & b,
            Kind::Junction(Op::Or, _) => |a, b| a | b,
            Kind::Link(Link::Implies, _) => |a, b| !a | b,
            Kind::Link(Link::Iff, _) => |a, b| !(a ^ b),
            Kind::Link(Link::Nand, _) => |a, b| !(a & b),
            Kind::Link(Link::Nor, _) => |a, b| !(a | b),
        };
        // A negation is an xor with true.
        let (mut meaning, others) = match expr.children() {
            [first, others @ ..] if !others.is_empty() => (self.meaning(first)?, others),
            only => (self.constant(true), only),
        };
        for other in others {
            let other = self.meaning(other)?;
            meaning = self.combine(&meaning, &other, operator)?;
        }
        self.known.insert(expr.clone(), meaning.clone());
        Ok(meaning)
    }

    fn words(&self) -> usize {
        (1_usize << self.variables.len()).div_ceil(64)
    }

    fn constant(&self, value: bool) -> Meaning {
        match &self.diagrams {
            Some(set) => Meaning::Diagram(if value { set.mk_true() } else { set.mk_false() }),
            None => Meaning::Table(vec![if value { u64::MAX } else { 0 }; self.words()]),
        }
    }

    fn variable(&self, name: &str) -> Result<Meaning, TooHard> {
        let at = self.variables.iter().position(|known| **known == *name).ok_or(TooHard)?;
        let word =
            |word: usize| (0..64).map(|bit| (((64 * word + bit) >> at & 1) as u64) << bit).sum();
        Ok(match &self.diagrams {
            Some(set) => Meaning::Diagram(set.mk_var(set.variables()[at])),
            None => Meaning::Table((0..self.words()).map(word).collect()),
        })
    }

    fn combine(
        &mut self,
        a: &Meaning,
        b: &Meaning,
        operator: fn(u64, u64) -> u64,
    ) -> Result<Meaning, TooHard> {
        match (a, b) {
            (Meaning::Table(a), Meaning::Table(b)) => {
                if !self.budget.spend(1, COST_OF_TABLES) {
                    return Err(TooHard);
                }
                Ok(Meaning::Table(a.iter().zip(b).map(|(&a, &b)| operator(a, b)).collect()))
            }
            (Meaning::Diagram(a), Meaning::Diagram(b)) => {
                let pairs = a.size().saturating_mul(b.size());
                self.work = self.work.saturating_add(pairs);
                let on_values = |a: Option<bool>, b: Option<bool>| {
                    Some(operator(a?.into(), b?.into()) & 1 == 1)
                };
                let is_affordable = self.work <= MAX_WORK
                    && self.budget.spend(1, COST_OF_DIAGRAMS)
                    && self.budget.spend(pairs, COST_OF_NODES);
                let combined =
                    is_affordable.then(|| Bdd::binary_op_with_limit(MAX_NODES, a, b, on_values));
                combined.flatten().map(Meaning::Diagram).ok_or(TooHard)
            }
            _ => Err(TooHard),
        }
    }
}
