//! Finds the places where a law makes an expression shorter.

use std::slice::from_ref;

use super::laws::Laws;
use super::moves::Rewriter;
use super::trail::Trail;
use crate::expr::{Expr, Overlap, without};
use crate::plain::{self, SETTLING};

impl Rewriter<'_> {
    /// Applies the settling laws everywhere, for as long as one fits.
    pub fn settle(&self, trail: &mut Trail) {
        while self.spend(trail.end().size()) {
            let step = |law| Some((law, plain::everywhere(law, trail.end())?));
            let Some(step) = SETTLING.into_iter().find_map(step) else { break };
            trail.steps.push(step);
        }
    }

    /// Shrinks `expr` everywhere, for as long as a law allows it.
    pub fn tidy(&self, expr: &Expr) -> Trail {
        let mut trail = Trail::at(expr);
        self.settle(&mut trail);
        trail.extend(self.tidy_each_part(trail.end()));
        trail
    }

    fn tidy_each_part(&self, expr: &Expr) -> Trail {
        let mut trail = self.tidy_top(expr);
        self.on_children(&mut trail, |child| self.tidy_each_part(child));
        trail.extend(self.tidy_top(trail.end()));
        trail
    }

    pub fn tidy_top(&self, expr: &Expr) -> Trail {
        let mut trail = Trail::at(expr);
        while let Some(more) = self.plainest_shrinking(trail.end())
            && self.spend(more.steps.len() * expr.children().len())
        {
            trail.extend(more);
        }
        trail
    }

    fn plainest_shrinking(&self, expr: &Expr) -> Option<Trail> {
        let settling = |law| Some(Trail::at(expr).then(law, plain::at_top(law, expr)?));
        SETTLING.into_iter().find_map(settling).or_else(|| self.shrinkings(expr).next())
    }

    /// The ways in which terms of `expr` make each other shorter or needless, the plainest first.
    pub fn shrinkings<'a>(&'a self, expr: &'a Expr) -> impl Iterator<Item = Trail> + 'a {
        expr.op().into_iter().flat_map(move |op| {
            self.shrinkings_of_sum(self.laws(op), expr.children())
                .map(move |part| part.within(op, expr))
        })
    }

    fn shrinkings_of_sum<'a>(
        &'a self,
        laws: Laws,
        terms: &'a [Expr],
    ) -> impl Iterator<Item = Trail> + 'a {
        // Constants have laws of their own.
        let usable =
            move || terms.iter().filter(move |term| !laws.parts(term).iter().any(is_constant));
        let affordable = move || usable().take_while(move |_| self.spend(terms.len()));
        let pairs = move || {
            affordable().flat_map(move |a| usable().filter(move |b| a != *b).map(move |b| (a, b)))
        };
        let shorts =
            move || affordable().chain(affordable().filter_map(move |big| group(laws, terms, big)));
        let with = move |wanted: &[Expr]| -> Vec<Expr> {
            let has_more = |term: &&Expr| {
                laws.parts(term).len() > wanted.len() && without(laws.parts(term), wanted).is_some()
            };
            usable().filter(has_more).cloned().collect()
        };

        let absorptions = shorts().filter_map(move |small| {
            let bigs = with(laws.parts(small));
            (!bigs.is_empty()).then(|| laws.absorb(small, &bigs))
        });
        let combinations = pairs().filter_map(move |(a, b)| combination(laws, a, b));
        let redundancies = shorts().filter_map(move |short| {
            let longs = with(laws.parts(&short.opposite()));
            (!longs.is_empty()).then(|| laws.strike_opposite(short, &longs))
        });
        let resolutions = pairs().filter_map(move |(a, b)| resolution(laws, terms, a, b));
        absorptions.chain(combinations).chain(redundancies).chain(resolutions)
    }
}

fn is_constant(expr: &Expr) -> bool {
    expr.is_constant(false) || expr.is_constant(true)
}

/// A sum within `big` that is also among the `terms`, where it has lost its brackets: the a + b of
/// a + b + (a + b)c.
fn group<'a>(laws: Laws, terms: &[Expr], big: &'a Expr) -> Option<&'a Expr> {
    let mut sums = laws.parts(big).iter().map(|part| part.under_not().unwrap_or(part));
    sums.find(|sum| sum.op() == Some(laws.op) && without(terms, sum.children()).is_some())
}

/// A part of `a` whose negation is a part of `b`, and that negation.
pub fn pivots<'a>(laws: Laws, a: &'a Expr, b: &'a Expr) -> Option<[&'a Expr; 2]> {
    laws.parts(a)
        .iter()
        .find_map(|p| Some([p, laws.parts(b).iter().find(|q| q.is_opposite_of(p))?]))
}

fn combination(laws: Laws, a: &Expr, b: &Expr) -> Option<Trail> {
    let [p, q] = pivots(laws, a, b)
        .filter(|[p, _]| p.under_not().is_none() && laws.parts(a).len() == laws.parts(b).len())?;
    let common = without(laws.parts(a), from_ref(p)).filter(|common| !common.is_empty())?;
    (without(laws.parts(b), &common)? == from_ref(q))
        .then(|| laws.combine([a, b], &laws.product(&common)))
}

/// Uses the consensus of `a` and `b`: to shorten `b` if it lies within that, or else to drop a term
/// that does.
fn resolution(laws: Laws, terms: &[Expr], a: &Expr, b: &Expr) -> Option<Trail> {
    let [p, q] = pivots(laws, a, b)?;
    let rest_a = without(laws.parts(a), from_ref(p))?;
    let rest_b = without(laws.parts(b), from_ref(q))?;
    let has_pivot = |parts: &[Expr]| parts.contains(p) || parts.contains(q);
    if rest_a.is_empty() || rest_b.is_empty() || has_pivot(&rest_a) || has_pivot(&rest_b) {
        return None;
    }
    let only_a = Overlap::of(&rest_a, &rest_b).left;
    if only_a.is_empty() {
        // Of equal length, they combine.
        return (rest_b.len() > rest_a.len()).then(|| laws.shorten([a, b], [p, q]));
    }
    let consensus = [only_a, rest_b].concat();
    let is_needless = |term: &&Expr| {
        without(laws.parts(term), &consensus).is_some() && !has_pivot(laws.parts(term))
    };
    Some(laws.drop_consensus([a, b], [p, q], terms.iter().find(is_needless)?))
}
