//! Multiplies out. It always arrives, if the result is not too large, but takes many steps.

use std::slice::from_ref;

use super::laws::Laws;
use super::moves::{Rewriter, opening};
use super::trail::Trail;
use crate::expr::{Expr, Kind, Link, Op, without};

/// A longer sum is left to be tidied in the end, when that is cheap.
const TIDY_TERMS: usize = 24;

const MAX_OPENED_SIZE: usize = 50_000;

/// Beyond this depth, splitting gives up, to keep within the stack.
const MAX_DEPTH: usize = 200;

impl Rewriter<'_> {
    /// Leaves only sums, products and literals, unless that would be huge.
    pub fn open_up(&self, expr: &Expr) -> Trail {
        if opened_size(expr) > MAX_OPENED_SIZE {
            return Trail::at(expr);
        }
        let mut trail = Trail::at(expr);
        loop {
            trail.extend(self.tidy_top(trail.end()));
            if let Some(opened) = opening(trail.end()) {
                trail.extend(opened);
            } else if let Some(defined) = trail.end().under_not().and_then(opening) {
                // De Morgan's law must wait for the definition.
                trail.extend_child(0, defined);
            } else {
                break;
            }
        }
        if !trail.end().is_literal() && self.spend(trail.end().size()) {
            self.on_children(&mut trail, |child| self.open_up(child));
            trail.extend(self.tidy_top(trail.end()));
        }
        trail
    }

    /// Turns an expression that is [opened up](Rewriter::open_up) into a sum of products.
    pub fn multiply_out(&self, expr: &Expr, op: Op, depth: usize) -> Trail {
        let laws = self.laws(op);
        let mut trail = self.tidy_top(expr);
        if depth > MAX_DEPTH || !self.spend(20 * expr.size()) {
            return trail;
        }
        let product = trail.end().clone();
        let sums: Vec<&Expr> =
            laws.parts(&product).iter().filter(|part| part.op() == Some(op)).collect();
        match sums[..] {
            [] => return trail,
            _ if product.op() == Some(op) => {}
            [sum] => trail.extend(multiply_over(laws, &product, sum)),
            _ => trail.extend(split(laws, &product, &sums)),
        }
        self.on_children(&mut trail, |term| self.multiply_out(term, op, depth + 1));
        if trail.end().children().len() <= TIDY_TERMS {
            trail.extend(self.tidy_top(trail.end()));
        }
        trail
    }

    /// Factors out the most shared part, again and again.
    pub fn factor_out(&self, expr: &Expr) -> Trail {
        let mut trail = Trail::at(expr);
        while let Some(more) = self.factorings(trail.end()).into_iter().next() {
            trail.extend(more);
        }
        self.on_children(&mut trail, |child| self.factor_out(child));
        trail
    }
}

/// The definitions of xor and equivalence have each side twice, so a chain of them doubles with
/// every link.
fn opened_size(expr: &Expr) -> usize {
    let copies = if matches!(expr.kind(), Kind::Link(Link::Xor | Link::Iff, _)) { 2 } else { 1 };
    expr.children().iter().map(opened_size).fold(1, usize::saturating_add).saturating_mul(copies)
}

fn multiply_over(laws: Laws, product: &Expr, sum: &Expr) -> Trail {
    laws.multiply(&without(laws.parts(product), from_ref(sum)).unwrap_or_default(), sum)
}

/// Splits a product of several sums on the literal that most of them have:
/// (x + a)(x' + b)r = xbr + x'ar. Multiplying out blindly would make far more terms.
fn split(laws: Laws, product: &Expr, sums: &[&Expr]) -> Trail {
    let having = |literal: &Expr| -> Vec<Expr> {
        sums.iter().filter(|sum| sum.children().contains(literal)).map(|&sum| sum.clone()).collect()
    };
    let literals = sums.iter().flat_map(|sum| sum.children()).filter(|term| term.is_literal());
    let mut seen = rustc_hash::FxHashSet::default();
    let commonest = literals
        .filter(|&literal| seen.insert(literal))
        .max_by_key(|literal| having(literal).len() + having(&literal.opposite()).len());
    let Some(x) = commonest else { return multiply_over(laws, product, sums[0]) };
    let not_x = &x.opposite();

    let (inner, mut trail) = (laws.op.dual(), Trail::at(product));
    let [first, second] = [x, not_x].map(|literal| match &having(literal)[..] {
        [] => None,
        [only] => Some(only.clone()),
        several => {
            let factored = laws.dual().factor(several, from_ref(literal));
            let sum = factored.end().clone();
            trail.extend_within(inner, factored);
            Some(sum)
        }
    });
    let Some(first) = first else { return trail };
    let others = without(laws.parts(trail.end()), from_ref(&first)).unwrap_or_default();
    let Some(second) = second.filter(|second| others.contains(second)) else {
        if !others.is_empty() {
            trail.extend(laws.multiply(&others, &first));
        }
        return trail;
    };

    if !laws.basic {
        let transposed = laws.dual().transpose([&first, &second], [x, not_x]);
        let sum = transposed.end().clone();
        trail.extend_within(inner, transposed);
        let others = without(&others, from_ref(&second)).unwrap_or_default();
        if !others.is_empty() {
            trail.extend(laws.multiply(&others, &sum));
        }
        return trail;
    }
    let rest_of = |sum: &Expr, literal: &Expr| {
        laws.sum(&without(sum.children(), from_ref(literal)).unwrap_or_default())
    };
    let (a, b) = (&rest_of(&first, x), &rest_of(&second, not_x));
    let r = without(&others, from_ref(&second)).unwrap_or_default();
    let term = |parts: &[&Expr]| laws.product(parts.iter().copied().chain(&r));
    let (xbr, not_x_ar, abr) = (term(&[x, b]), term(&[not_x, a]), term(&[a, b]));

    let distribution = crate::Law::Distribution;
    trail = trail.then(distribution, laws.sum([&term(&[x, &second]), &term(&[a, &second])]));
    let mut shortened = Trail::at(&term(&[x, &second]));
    shortened.extend_within(inner, laws.dual().strike_opposite(x, from_ref(&second)));
    trail.extend_within(laws.op, shortened);
    trail.extend_within(
        laws.op,
        Trail::at(&term(&[a, &second])).then(distribution, laws.sum([&not_x_ar, &abr])),
    );
    trail.extend_within(laws.op, laws.drop_consensus([&xbr, &not_x_ar], [x, not_x], &abr));
    trail
}
