//! Which laws lead from one expression to another in a single step.

use crate::Law;
use crate::expr::{Expr, Kind, Op, Overlap, without};

/// All laws that fit, in either direction and at any one place.
pub fn laws_between(a: &Expr, b: &Expr) -> Vec<Law> {
    if a == b {
        return vec![Law::Reordering];
    }
    let mut laws = [at_the_top(a, b), at_the_top(b, a)].concat();
    laws.extend(inner_pair(a, b).iter().flat_map(|(a, b)| laws_between(a, b)));
    laws
}

/// What is left of two expressions when the surroundings that they share are taken away.
fn inner_pair(a: &Expr, b: &Expr) -> Option<(Expr, Expr)> {
    match (a.kind(), b.kind()) {
        (Kind::Not(a), Kind::Not(b)) => Some((a.clone(), b.clone())),
        (Kind::Link(link, [a, b]), Kind::Link(other, [c, d]))
            if link == other && (a == c || b == d) =>
        {
            Some(if a == c { (b.clone(), d.clone()) } else { (a.clone(), c.clone()) })
        }
        (Kind::Junction(op, a), Kind::Junction(other, b)) if op == other => {
            let Overlap { common, left, right } = Overlap::of(a, b);
            [&common, &left, &right]
                .iter()
                .all(|items| !items.is_empty())
                .then(|| (op.join(&left), op.join(&right)))
        }
        _ => None,
    }
}

/// The laws that turn `long` into `short`, read from their left side to their right.
fn at_the_top(long: &Expr, short: &Expr) -> Vec<Law> {
    let mut laws = Vec::new();
    match long.kind() {
        Kind::Not(inner) => laws.extend(of_negation(inner, short)),
        Kind::Link(link, sides) => {
            let (law, definitions) = link.definitions(sides);
            laws.extend(definitions.contains(short).then_some(law));
        }
        Kind::Junction(op, items) => {
            let Overlap { common, left: gone, right: new } = Overlap::of(items, short.items(*op));
            if new.is_empty() {
                laws.extend(of_removal(*op, &common, &gone));
            } else {
                let fits = [
                    (Law::Complement, is_complement(*op, &gone) && new == [op.zero()]),
                    (Law::Combining, is_combining(*op, &gone, &op.join(&new))),
                    (Law::Absorption, is_second_absorption(*op, &common, &gone, &op.join(&new))),
                    (Law::Distribution, is_multiplied_out(op.dual(), &gone, &op.join(&new))),
                ];
                laws.extend(fits.into_iter().filter_map(|(law, fits)| fits.then_some(law)));
            }
        }
        Kind::Constant(_) | Kind::Variable(_) => {}
    }
    laws
}

fn of_negation(inner: &Expr, result: &Expr) -> Option<Law> {
    match inner.kind() {
        Kind::Not(twice) => (twice == result).then_some(Law::DoubleNegation),
        Kind::Constant(value) => {
            (*result == Expr::new(Kind::Constant(!value))).then_some(Law::Complement)
        }
        Kind::Junction(op, _) if result.op() == Some(op.dual()) => {
            let groups: Option<Vec<&Expr>> =
                result.children().iter().map(Expr::under_not).collect();
            (op.join(groups?) == *inner).then_some(Law::DeMorgan)
        }
        _ => None,
    }
}

/// The laws by which a sum loses the items that are `gone`, and keeps the others.
fn of_removal(op: Op, kept: &[Expr], gone: &[Expr]) -> impl Iterator<Item = Law> {
    let term = op.join(gone);
    let parts = term.items(op.dual());
    let absorbs =
        |small: &Expr| without(parts, small.items(op.dual())).is_some_and(|rest| !rest.is_empty());
    let is_kept_group = |part: &Expr| parts.len() > 1 && without(kept, part.items(op)).is_some();
    let fits = [
        (Law::Identity, gone == [op.unit()]),
        (Law::Domination, kept.contains(&op.zero())),
        (
            Law::Idempotence,
            gone.iter().all(|item| *item == gone[0] && kept.contains(item))
                || without(kept, gone).is_some(),
        ),
        (Law::Absorption, kept.iter().any(absorbs) || parts.iter().any(is_kept_group)),
        (Law::Consensus, is_consensus(op, kept, parts)),
    ];
    fits.into_iter().filter_map(|(law, fits)| fits.then_some(law))
}

fn is_complement(op: Op, items: &[Expr]) -> bool {
    let is_against_the_rest = |negation: &Expr| {
        negation.under_not().is_some_and(|inner| op.join([negation, inner]) == op.join(items))
    };
    items.iter().any(is_against_the_rest)
}

fn is_combining(op: Op, gone: &[Expr], result: &Expr) -> bool {
    let rest = |term: &Expr| {
        without(term.items(op.dual()), result.items(op.dual())).map(|rest| op.dual().join(&rest))
    };
    matches!(gone, [a, b] if rest(a).zip(rest(b)).is_some_and(|(a, b)| a.is_opposite_of(&b)))
}

/// a + a'b = a + b, which many textbooks also call absorption.
fn is_second_absorption(op: Op, kept: &[Expr], gone: &[Expr], result: &Expr) -> bool {
    let [term] = gone else { return false };
    let lost =
        without(term.items(op.dual()), result.items(op.dual())).map(|lost| op.dual().join(&lost));
    lost.is_some_and(|lost| kept.iter().any(|other| other.is_opposite_of(&lost)))
}

fn is_consensus(op: Op, kept: &[Expr], parts: &[Expr]) -> bool {
    // A parent has exactly one part that the consensus lacks.
    let parents = kept.iter().filter_map(|term| {
        let mut strangers = term.items(op.dual()).iter().filter(|part| !parts.contains(part));
        strangers
            .next()
            .filter(|_| strangers.next().is_none())
            .map(|pivot| (pivot, term.items(op.dual())))
    });
    let parents: Vec<_> = parents.collect();
    let explain = |(p, first): &(&Expr, &[Expr]), (q, second): &(&Expr, &[Expr])| {
        p.under_not() == Some(q)
            && parts.iter().all(|part| first.contains(part) || second.contains(part))
    };
    parents.iter().any(|first| parents.iter().any(|second| explain(first, second)))
}

/// Is `sum` the product of `factors`, multiplied out over one of them, or over all at once?
fn is_multiplied_out(op: Op, factors: &[Expr], sum: &Expr) -> bool {
    let (inner, terms) = (op.dual(), sum.items(op));
    let is_over = |factor: &Expr| {
        let others =
            without(factors, std::slice::from_ref(factor)).filter(|others| !others.is_empty())?;
        let rests = terms
            .iter()
            .map(|term| without(term.items(inner), &others).filter(|rest| !rest.is_empty()));
        let rests: Vec<Expr> = rests.map(|rest| Some(inner.join(&rest?))).collect::<Option<_>>()?;
        Some(op.join(&rests) == *factor)
    };
    let is_over_all = || {
        let times = |products: Vec<Expr>, factor: &Expr| {
            products
                .iter()
                .flat_map(|product| {
                    factor.items(op).iter().map(move |item| inner.join([product, item]))
                })
                .collect()
        };
        let products = factors[1..].iter().fold(factors[0].items(op).to_vec(), times);
        op.join(&products) == *sum
    };
    let count = factors.iter().map(|factor| factor.items(op).len()).fold(1, usize::saturating_mul);
    terms.len() > 1
        && (factors
            .iter()
            .filter(|factor| factor.op() == Some(op))
            .any(|factor| is_over(factor) == Some(true))
            || (count == terms.len() && factors.len() > 1 && is_over_all()))
}
