//! The laws that take more than one item, each as a short trail. With `basic`, the derived ones are
//! spelled out.

use super::trail::Trail;
use crate::Law;
use crate::expr::{Expr, Op, without};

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

    /// a + ab = a, where `big` has all parts of `small`.
    pub fn absorb(self, small: &Expr, big: &Expr) -> Trail {
        let (trail, one) = (Trail::at(&self.sum([small, big])), self.op.zero());
        let rest = without(self.parts(big), self.parts(small)).unwrap_or_default();
        match (rest.is_empty(), self.basic) {
            (true, _) => trail.then(Law::Idempotence, small.clone()),
            (false, false) => trail.then(Law::Absorption, small.clone()),
            (false, true) => trail
                .then(Law::Identity, self.sum([&self.product([small, &one]), big]))
                .then(
                    Law::Distribution,
                    self.product([small, &self.sum([&one, &self.product(&rest)])]),
                )
                .then(Law::Domination, self.product([small, &one]))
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
            return trail.then(Law::Consensus, self.sum(parents));
        }
        let halves = pivots.map(|pivot| self.product([consensus, pivot]));
        let mut trail = trail
            .then(Law::Identity, with(&self.product([consensus, &self.op.zero()])))
            .then(Law::Complement, with(&self.product([consensus, &self.sum(pivots)])))
            .then(Law::Distribution, with(&self.sum(&halves)));
        for (parent, half) in parents.into_iter().zip(&halves) {
            trail.extend_within(self.op, self.absorb(parent, half));
        }
        trail
    }

    /// a + a'b = a + b, and with more around it, ca + ca'b = ca + cb. `shorter` is `long` without its
    /// pivot. This is no law of its own.
    pub fn shorten(self, [short, long]: [&Expr; 2], pivots: [&Expr; 2], shorter: &Expr) -> Trail {
        if short == pivots[0] {
            let result = self.sum([short, shorter]);
            return Trail::at(&self.sum([short, long]))
                .then(Law::Distribution, self.product([&self.sum(pivots), &result]))
                .then(Law::Complement, self.product([&self.op.zero(), &result]))
                .then(Law::Identity, result);
        }
        let mut trail = self.drop_consensus([short, long], pivots, shorter).reversed();
        trail.extend_within(self.op, self.absorb(shorter, long));
        trail
    }

    /// ab + ac = a(b + c), where each term has the `common` parts and more.
    pub fn factor(self, terms: &[Expr], common: &[Expr]) -> Trail {
        let rest =
            |term: &Expr| self.product(&without(self.parts(term), common).unwrap_or_default());
        let rests = self.sum(&terms.iter().map(rest).collect::<Vec<_>>());
        Trail::at(&self.sum(terms))
            .then(Law::Distribution, self.product(common.iter().chain([&rests])))
    }

    /// a(b + c) = ab + ac, where a is `factors`.
    pub fn multiply(self, factors: &[Expr], sum: &Expr) -> Trail {
        let terms: Vec<Expr> =
            sum.children().iter().map(|term| self.product(factors.iter().chain([term]))).collect();
        Trail::at(&self.product(factors.iter().chain([sum])))
            .then(Law::Distribution, self.sum(&terms))
    }
}
