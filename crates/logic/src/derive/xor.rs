//! The moves on a chain of xors that need no definition.

use super::laws::Laws;
use super::shrinking::pivots;
use super::trail::Trail;
use crate::expr::{Expr, Op, Overlap};
use crate::{Law, plain};

/// The parts of an item are what AND joins.
const PRODUCTS: Laws = Laws { op: Op::Or, basic: false };

pub fn moves(chain: &Expr) -> Vec<Trail> {
    let step = |result| Trail::at(chain).then(Law::XorNegation, result);
    let mut trails = Vec::from_iter(plain::at_top(Law::XorNegation, chain).map(step));
    let items = chain.xor_items();
    for (second, b) in items.iter().enumerate() {
        for (first, a) in items[..second].iter().enumerate() {
            let mut trail = Trail::at(chain);
            for (law, pair) in steps_of_pair(a, b) {
                let mut items = items.clone();
                items[first] = pair;
                items.remove(second);
                trail = trail.then(law, Expr::xor_of(&items));
            }
            trails.extend(Some(trail).filter(|trail| !trail.steps.is_empty()));
        }
    }
    trails
}

/// What can take the place of a ⊕ b, step by step.
fn steps_of_pair(a: &Expr, b: &Expr) -> Vec<(Law, Expr)> {
    if pivots(PRODUCTS, a, b).is_some() {
        return vec![(Law::XorOfDisjoint, Op::Or.join([a, b]))];
    }
    let Overlap { common, left, right } = Overlap::of(PRODUCTS.parts(a), PRODUCTS.parts(b));
    if common.is_empty() {
        return Vec::new();
    }
    let mut steps = Vec::new();
    // To factor a out of a ⊕ ab, that is first written as a1 ⊕ ab.
    if left.is_empty() || right.is_empty() {
        let padded = |item: &Expr, rest: &[Expr]| match rest {
            [] => PRODUCTS.product([item, &Op::And.unit()]),
            _ => item.clone(),
        };
        steps.push((Law::Identity, Expr::xor_of(&[padded(a, &left), padded(b, &right)])));
    }
    let rests = Expr::xor_of(&[PRODUCTS.product(&left), PRODUCTS.product(&right)]);
    steps.push((Law::Distribution, PRODUCTS.product(common.iter().chain([&rests]))));
    steps
}
