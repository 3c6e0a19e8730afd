//! The laws that take more than one item, each as a short trail. With `basic`, the derived ones are
//! spelled out.

use std::slice::from_ref;

use super::neat::neatly;
use super::trail::Trail;
use crate::Law;
use crate::expr::{Expr, Op, without};

/// What a step takes to see, in the units of [`Expr::reading_effort`], if it uses a law in a less
/// known shape; if it multiplies a + bc out to (a + b)(a + c); or if it invents a term.
const UNUSUAL: usize = 6;
const AGAINST_HABIT: usize = 26;
const INVENTIVE: usize = 30;

/// The laws for a sum whose operator is `op`.
#[derive(Clone, Copy)]
pub struct Laws {
    pub op: Op,
    pub basic: bool,
}

impl Laws {
    pub fn sum<'a>(self, terms: impl IntoIterator<Item = &'a Expr>) -> Expr {
        self.op.join(terms)
    }

    pub fn product<'a>(self, parts: impl IntoIterator<Item = &'a Expr>) -> Expr {
        self.op.dual().join(parts)
    }

    pub fn parts(self, term: &Expr) -> &[Expr] {
        term.items(self.op.dual())
    }

    /// The laws for a product.
    pub fn dual(self) -> Laws {
        Laws { op: self.op.dual(), ..self }
    }

    /// a + ab = a, where each of the `bigs` has all parts of `small`.
    pub fn absorb(self, small: &Expr, bigs: &[Expr]) -> Trail {
        let trail = Trail::at(&self.sum([small, &self.sum(bigs)]));
        let rests = self.rests(bigs, self.parts(small));
        let one = &self.op.zero();
        match (bigs == from_ref(small), self.basic) {
            (true, _) => trail.then(Law::Idempotence, small.clone()),
            (false, false) => trail.then(Law::Absorption, small.clone()),
            (false, true) => trail
                .then(Law::Identity, self.sum([&self.product([small, one]), &self.sum(bigs)]))
                .then(Law::Distribution, self.product([small, &self.sum([one, &rests])]))
                .then(Law::Domination, self.product([small, one]))
                .then(Law::Identity, small.clone()),
        }
    }

    /// ab + ab' = a, where a is `common`.
    pub fn combine(self, terms: [&Expr; 2], common: &Expr) -> Trail {
        if !self.basic {
            return Trail::at(&self.sum(terms)).then(Law::Combining, common.clone());
        }
        self.factor(&terms.map(Expr::clone), self.parts(common))
            .then(Law::Complement, self.product([common, &self.op.zero()]))
            .then(Law::Identity, common.clone())
    }

    /// ab + a'c + bc = ab + a'c, where a and a' are the `pivots` of the two `parents`.
    pub fn drop_consensus(
        self,
        parents: [&Expr; 2],
        pivots: [&Expr; 2],
        consensus: &Expr,
    ) -> Trail {
        let with = |third: &Expr| self.sum([parents[0], parents[1], third]);
        let trail = Trail::at(&with(consensus));
        if !self.basic {
            let in_a_parent = |part| parents.iter().any(|parent| self.parts(parent).contains(part));
            let is_exact = self.parts(consensus).iter().all(in_a_parent);
            let strain = if is_exact { 0 } else { UNUSUAL };
            return trail.then(Law::Consensus, self.sum(parents)).strained(strain);
        }
        let halves = pivots.map(|pivot| self.product([consensus, pivot]));
        let mut trail = trail
            .then(Law::Identity, with(&self.product([consensus, &self.op.zero()])))
            .then(Law::Complement, with(&self.product([consensus, &self.sum(pivots)])))
            .then(Law::Distribution, with(&self.sum(&halves)));
        for (parent, half) in parents.into_iter().zip(&halves) {
            trail.extend_within(self.op, self.absorb(parent, from_ref(half)));
        }
        trail
    }

    /// The consensus law from right to left.
    pub fn add_consensus(self, parents: [&Expr; 2], pivots: [&Expr; 2], consensus: &Expr) -> Trail {
        self.drop_consensus(parents, pivots, consensus).reversed().strained(INVENTIVE)
    }

    /// a + a'b = a + b, where each of the `longs` has the opposite of `short` and more.
    pub fn strike_opposite(self, short: &Expr, longs: &[Expr]) -> Trail {
        let opposite = short.opposite();
        let mut trail = Trail::at(&self.sum([short, &self.sum(longs)]));
        if !self.basic {
            let rests = self.rests(longs, self.parts(&opposite));
            return trail.then(Law::Redundancy, self.sum([short, &rests]));
        }
        if longs.len() > 1 {
            trail.extend_within(self.op, self.factor(longs, self.parts(&opposite)));
        }
        let result = self.sum([short, &self.rests(longs, self.parts(&opposite))]);
        trail
            .then(Law::Distribution, self.product([&self.sum([short, &opposite]), &result]))
            .then(Law::Complement, self.product([&self.op.zero(), &result]))
            .then(Law::Identity, result)
    }

    /// ca + ca'b = ca + cb, where a and a' are the `pivots` of `short` and `long`.
    pub fn shorten(self, [short, long]: [&Expr; 2], pivots: [&Expr; 2]) -> Trail {
        let common = without(self.parts(short), from_ref(pivots[0])).unwrap_or_default();
        if common.is_empty() {
            return self.strike_opposite(short, from_ref(long));
        }
        let result = self.sum([short, &self.rests(from_ref(long), from_ref(pivots[1]))]);
        if !self.basic {
            let trail = Trail::at(&self.sum([short, long]));
            return trail.then(Law::Redundancy, result).strained(UNUSUAL);
        }
        let mut trail = self.factor(&[short.clone(), long.clone()], &common);
        let rest = self.rests(from_ref(long), &common);
        for (law, inside) in self.strike_opposite(pivots[0], &[rest]).steps {
            trail = trail.then(law, self.product(common.iter().chain([&inside])));
        }
        trail.then(Law::Distribution, result)
    }

    /// ab + a'c = (a + c)(a' + b), where a and a' are the `pivots` of the two `terms`.
    pub fn transpose(self, terms: [&Expr; 2], pivots: [&Expr; 2]) -> Trail {
        let rest = |at: usize| self.rests(from_ref(terms[at]), from_ref(pivots[at]));
        let sums = [self.sum([pivots[0], &rest(1)]), self.sum([pivots[1], &rest(0)])];
        let trail = Trail::at(&self.sum(terms)).then(Law::Transposition, self.product(&sums));
        trail.strained(UNUSUAL + 2 * self.dual().strain_of_multiplying())
    }

    /// ab + ac = a(b + c), where each term has the `common` parts and more.
    pub fn factor(self, terms: &[Expr], common: &[Expr]) -> Trail {
        let factored = self.product(common.iter().chain([&self.rests(terms, common)]));
        Trail::at(&self.sum(terms)).then(Law::Distribution, factored)
    }

    /// a(b + c) = ab + ac, where a is `factors`.
    pub fn multiply(self, factors: &[Expr], sum: &Expr) -> Trail {
        let times = |term| neatly(&self.product(factors.iter().chain([term])));
        let terms: Vec<Expr> = sum.children().iter().map(times).collect();
        Trail::at(&self.product(factors.iter().chain([sum])))
            .then(Law::Distribution, self.sum(&terms))
            .strained(self.strain_of_multiplying())
    }

    /// (a + b)(c + d) = ac + ad + bc + bd
    pub fn multiply_all(self, factors: &[Expr]) -> Trail {
        let mut terms = factors[0].items(self.op).to_vec();
        for factor in &factors[1..] {
            let items = factor.items(self.op);
            let times = |term| items.iter().map(move |item| self.product([term, item]));
            terms = terms.iter().flat_map(times).collect();
        }
        let terms: Vec<Expr> = terms.iter().map(neatly).collect();
        Trail::at(&self.product(factors))
            .then(Law::Distribution, self.sum(&terms))
            .strained(self.strain_of_multiplying())
    }

    fn strain_of_multiplying(self) -> usize {
        if self.op == Op::And { AGAINST_HABIT } else { 0 }
    }

    /// The sum of what is left of each term without the `common` parts.
    fn rests(self, terms: &[Expr], common: &[Expr]) -> Expr {
        let rest =
            |term: &Expr| self.product(&without(self.parts(term), common).unwrap_or_default());
        self.sum(&terms.iter().map(rest).collect::<Vec<_>>())
    }
}
