//! The laws that leave no choice of how to apply them. On paper, one line applies such a law
//! wherever it fits.

use rustc_hash::FxHashSet;

use crate::Law;
use crate::expr::{Expr, Kind, Link, Op, without};

/// These never do harm, so they are applied at once, in this order of preference.
pub const SETTLING: [Law; 7] = [
    Law::DoubleNegation,
    Law::Domination,
    Law::Complement,
    Law::Identity,
    Law::Idempotence,
    Law::XorCancellation,
    Law::XorWithOne,
];

/// These lead towards plain sums and products, but can make an expression longer.
pub const OPENING: [Law; 6] =
    [Law::DeMorgan, Law::Xor, Law::Implication, Law::Equivalence, Law::Nand, Law::Nor];

/// `law` at each of the outermost places where it fits. `None` if there is no such place.
pub fn everywhere(law: Law, expr: &Expr) -> Option<Expr> {
    if let Some(result) = at_top(law, expr) {
        return Some(result);
    }
    if expr.is_xor() {
        return in_each(law, &expr.xor_items()).map(|items| Expr::xor_of(&items));
    }
    in_each(law, expr.children()).map(|children| expr.with_children(&children))
}

fn in_each(law: Law, items: &[Expr]) -> Option<Vec<Expr>> {
    let mut results: Option<Vec<Expr>> = None;
    for (index, item) in items.iter().enumerate() {
        if let Some(result) = everywhere(law, item) {
            results.get_or_insert_with(|| items.to_vec())[index] = result;
        }
    }
    results
}

/// `law` applied to `expr` as a whole, if it fits there.
pub fn at_top(law: Law, expr: &Expr) -> Option<Expr> {
    match expr.kind() {
        Kind::Constant(_) | Kind::Variable(_) => None,
        Kind::Not(inner) => of_negation(law, inner),
        Kind::Junction(op, items) => of_junction(law, *op, items),
        Kind::Link(Link::Xor, _) if law != Law::Xor => of_xor(law, expr),
        Kind::Link(link, sides) => (link.law() == law).then(|| link.definitions(sides).remove(0)),
    }
}

fn of_negation(law: Law, inner: &Expr) -> Option<Expr> {
    match (law, inner.kind()) {
        (Law::DoubleNegation, Kind::Not(twice)) => Some(twice.clone()),
        (Law::Complement, Kind::Constant(value)) => Some(Expr::constant(!value)),
        (Law::DeMorgan, Kind::Junction(op, items)) => {
            let negations: Vec<Expr> = items.iter().map(Expr::negated).collect();
            Some(op.dual().join(&negations))
        }
        // Each of these two is the other's negation.
        (Law::Xor, Kind::Link(Link::Xor, sides)) => Some(Link::Iff.definitions(sides).remove(0)),
        (Law::Equivalence, Kind::Link(Link::Iff, sides)) => {
            Some(Link::Xor.definitions(sides).remove(0))
        }
        _ => None,
    }
}

fn of_junction(law: Law, op: Op, items: &[Expr]) -> Option<Expr> {
    let is_unit = |item: &Expr| item.is_constant(op == Op::And);
    let is_zero = |item: &Expr| item.is_constant(op == Op::Or);
    match law {
        Law::Domination => items.iter().find(|item| is_zero(item)).cloned(),
        Law::Identity if items.iter().any(is_unit) => {
            Some(op.join(items.iter().filter(|item| !is_unit(item))))
        }
        Law::Idempotence => {
            let mut seen = FxHashSet::default();
            let firsts: Vec<&Expr> = items.iter().filter(|&item| seen.insert(item)).collect();
            (firsts.len() < items.len()).then(|| op.join(firsts))
        }
        Law::Complement => without_opposites(op, items),
        _ => None,
    }
}

/// The first negation that stands beside what it negates becomes a constant, together with that.
fn without_opposites(op: Op, items: &[Expr]) -> Option<Expr> {
    items.iter().find(|item| item.under_not().is_some())?;
    let present: FxHashSet<&Expr> = items.iter().collect();
    items.iter().enumerate().find_map(|(at, negation)| {
        let negated = negation.under_not()?.items(op);
        if !negated.iter().all(|item| present.contains(item)) {
            return None;
        }
        let mut others = items.to_vec();
        others[at] = op.zero();
        Some(op.join(&without(&others, negated)?))
    })
}

fn of_xor(law: Law, chain: &Expr) -> Option<Expr> {
    let mut items = chain.xor_items();
    let count = items.len();
    match law {
        Law::Identity => {
            items.retain(|item| !item.is_constant(false));
            (items.len() < count).then(|| Expr::xor_of(&items))
        }
        Law::XorCancellation => {
            let left = cancelled(items);
            (left.len() < count).then(|| Expr::xor_of(&left))
        }
        Law::XorWithOne => {
            items.remove(items.iter().position(|item| item.is_constant(true))?);
            Some(Expr::xor_of(&items).negated())
        }
        Law::XorNegation => {
            let negations = items.iter().filter_map(Expr::under_not).count();
            let bare: Vec<Expr> =
                items.iter().map(|item| item.under_not().unwrap_or(item).clone()).collect();
            let bare = Expr::xor_of(&bare);
            (negations > 0).then(|| if negations % 2 == 1 { bare.negated() } else { bare })
        }
        _ => None,
    }
}

/// Each two equal items become 0, and each two opposite ones 1.
fn cancelled(items: Vec<Expr>) -> Vec<Expr> {
    let mut left: Vec<Expr> = Vec::new();
    for item in items {
        let is_partner = |other: &&mut Expr| {
            item.literals() > 0 && (**other == item || other.is_opposite_of(&item))
        };
        match left.iter_mut().find(is_partner) {
            Some(partner) => *partner = Expr::constant(*partner != item),
            None => left.push(item),
        }
    }
    left
}
