//! From any sum of products to a known smallest one, by consensus and absorption: first its terms
//! are added, and then all others are taken out.

use std::sync::Arc;

use super::laws::Laws;
use super::trail::Trail;
use crate::expr::Expr;
use crate::minimum::Cube;
use crate::{Budget, Law};

/// What it takes from a [`Budget`] to write one term of a step, and to compare two terms.
const COST_OF_TERM: u64 = 60;
const COST_OF_COMPARISON: u64 = 2;

/// A term, and the two whose consensus it is.
type Birth = (Cube, [Cube; 2]);

struct Sum<'a> {
    laws: Laws,
    variables: &'a [Arc<str>],
    terms: Vec<(Cube, Expr)>,
    trail: Trail,
    budget: &'a Budget,
}

/// `None` if `expr` is no sum of products, or if the budget is used up.
pub fn towards(
    laws: Laws,
    expr: &Expr,
    goal: &[Cube],
    variables: &[Arc<str>],
    budget: &Budget,
) -> Option<Trail> {
    let terms = expr
        .items(laws.op)
        .iter()
        .map(|term| Some((Cube::of(term, laws.op, variables)?, term.clone())));
    let mut sum = Sum {
        laws,
        variables,
        terms: terms.collect::<Option<_>>()?,
        trail: Trail::at(expr),
        budget,
    };
    sum.absorb_all();
    sum.combine_within(goal);
    for &term in goal {
        if budget.is_used_up() {
            return None;
        }
        let births = plan(&sum.cubes(), term, variables.len())?;
        for (index, &birth) in births.iter().enumerate() {
            let is_needed = |parent: &Cube| {
                births[index + 1..].iter().any(|(_, parents)| parents.contains(parent))
            };
            if birth.0.present == 0 {
                return Some(sum.collapse(birth.1));
            }
            sum.add(birth, birth.1.iter().any(is_needed));
        }
        sum.absorb_all();
    }
    while let Some(surplus) = sum.cubes().into_iter().rfind(|cube| !goal.contains(cube)) {
        if budget.is_used_up() {
            return None;
        }
        sum.take_out(surplus)?;
    }
    Some(sum.trail)
}

/// The consensus terms to add, in order, until one covers `wanted`. `None` if `cubes` don't cover it.
fn plan(cubes: &[Cube], wanted: Cube, variables: usize) -> Option<Vec<Birth>> {
    fn cover(
        known: &mut Vec<Cube>,
        births: &mut Vec<Birth>,
        wanted: Cube,
        variables: usize,
    ) -> Option<Cube> {
        if let Some(&found) = known
            .iter()
            .filter(|cube| cube.covers(wanted))
            .min_by_key(|cube| cube.present.count_ones())
        {
            return Some(found);
        }
        // Halve it along the variable that most of the terms which touch it have.
        let touching = || {
            known
                .iter()
                .filter(|cube| cube.present & wanted.present & (cube.negated ^ wanted.negated) == 0)
        };
        let bits = (0..variables).map(|at| 1 << at).filter(|bit| wanted.present & bit == 0);
        let bit =
            bits.max_by_key(|bit| touching().filter(|cube| cube.present & bit != 0).count())?;
        let mut parents = [wanted; 2];
        for (parent, negated) in parents.iter_mut().zip([0, bit]) {
            *parent = cover(
                known,
                births,
                Cube { present: wanted.present | bit, negated: wanted.negated | negated },
                variables,
            )?;
            if parent.present & bit == 0 {
                return Some(*parent);
            }
        }
        births.push((*known.push_mut(parents[0].consensus(parents[1])?), parents));
        known.last().copied()
    }
    let mut births = Vec::new();
    let mut needed = vec![cover(&mut cubes.to_vec(), &mut births, wanted, variables)?];
    births.reverse();
    births.retain(|(child, parents)| {
        needed.contains(child).then(|| needed.extend(parents)).is_some()
    });
    births.reverse();
    Some(births)
}

impl Sum<'_> {
    fn cubes(&self) -> Vec<Cube> {
        self.terms.iter().map(|(cube, _)| *cube).collect()
    }

    /// A term as it is written in the sum, or as it would be.
    fn expr(&self, cube: Cube) -> Expr {
        let found = self.terms.iter().find(|(known, _)| *known == cube);
        found.map_or_else(|| cube.expr(self.laws.op, self.variables), |(_, expr)| expr.clone())
    }

    fn apply(&mut self, part: Trail, gone: &[Cube], new: Option<Cube>) {
        self.budget.spend(part.steps.len() * self.terms.len(), COST_OF_TERM);
        self.trail.extend_within(self.laws.op, part);
        self.terms.extend(new.map(|cube| (cube, self.expr(cube))));
        for cube in gone {
            self.terms.iter().rposition(|(known, _)| known == cube).map(|at| self.terms.remove(at));
        }
    }

    fn absorb(&mut self, small: Cube, big: Cube) {
        self.apply(self.laws.absorb(&self.expr(small), &[self.expr(big)]), &[big], None);
    }

    fn absorb_all(&mut self) {
        for big in self.cubes() {
            if !self.budget.spend(self.terms.len(), COST_OF_COMPARISON) {
                return;
            }
            let mut others = self.cubes();
            others.iter().position(|&cube| cube == big).map(|at| others.remove(at));
            if let Some(small) = others.into_iter().find(|small| small.covers(big)) {
                self.absorb(small, big);
            }
        }
    }

    /// Combines neighbours wherever that leads towards a term of the goal.
    fn combine_within(&mut self, goal: &[Cube]) {
        for &aim in goal {
            while !self.budget.is_used_up() {
                let inside: Vec<Cube> =
                    self.cubes().into_iter().filter(|&cube| aim.covers(cube)).collect();
                let mut pairs = inside
                    .iter()
                    .flat_map(|&a| inside.iter().map(move |&b| [a, b]))
                    .filter(|[a, b]| a.present == b.present);
                let birth = pairs.find_map(|[a, b]| {
                    Some((a.consensus(b).filter(|child| child.present != 0)?, [a, b]))
                });
                let Some(birth) = birth else { break };
                self.add(birth, false);
            }
        }
        self.absorb_all();
    }

    /// The consensus law from right to left. If the parents may go, a plainer law can do instead.
    fn add(&mut self, (child, parents): Birth, keeps_parents: bool) {
        let ([a, b], [p, q]) = self.with_pivots((child, parents));
        let replaces = parents.map(|parent| !keeps_parents && child.covers(parent));
        let (part, gone) = match replaces {
            [true, true] => (self.laws.combine([&a, &b], &self.expr(child)), &parents[..]),
            [true, false] => (self.laws.shorten([&b, &a], [&q, &p]), &parents[..1]),
            [false, true] => (self.laws.shorten([&a, &b], [&p, &q]), &parents[1..]),
            _ => (self.laws.add_consensus([&a, &b], [&p, &q], &self.expr(child)), &[][..]),
        };
        self.apply(part, gone, Some(child));
    }

    fn drop_consensus(&mut self, birth: Birth) {
        let ([a, b], [p, q]) = self.with_pivots(birth);
        let part = self.laws.drop_consensus([&a, &b], [&p, &q], &self.expr(birth.0));
        self.apply(part, &[birth.0], None);
    }

    /// The parents, and the literal of each that their child lacks.
    fn with_pivots(&self, (child, parents): Birth) -> ([Expr; 2], [Expr; 2]) {
        let pivot = |parent: Cube| Cube {
            present: parent.present & !child.present,
            negated: parent.negated & !child.present,
        };
        let pivots = parents.map(|parent| pivot(parent).expr(self.laws.op, self.variables));
        (parents.map(|parent| self.expr(parent)), pivots)
    }

    /// Removes a term that the others cover together. Terms that are added on the way go again.
    fn take_out(&mut self, surplus: Cube) -> Option<()> {
        let others: Vec<Cube> = self.cubes().into_iter().filter(|&cube| cube != surplus).collect();
        let births = plan(&others, surplus, self.variables.len())?;
        let coverer = births.last()?.0;
        births
            .iter()
            .filter(|(child, _)| *child != surplus)
            .for_each(|&birth| self.add(birth, true));
        if coverer != surplus {
            self.absorb(coverer, surplus);
        }
        births.into_iter().rev().for_each(|birth| self.drop_consensus(birth));
        Some(())
    }

    /// The sum has both x and x', and so is constant.
    fn collapse(mut self, opposites: [Cube; 2]) -> Trail {
        let (op, [a, b]) = (self.laws.op, opposites.map(|cube| self.expr(cube)));
        self.trail
            .extend_within(op, Trail::at(&op.join([&a, &b])).then(Law::Complement, op.zero()));
        if *self.trail.end() == op.zero() {
            self.trail
        } else {
            self.trail.then(Law::Domination, op.zero())
        }
    }
}
