//! Which laws lead from one expression to another in a single step.

use crate::Law;
use crate::expr::{Expr, Kind, Op, Overlap, without};
use crate::plain::{self, OPENING, SETTLING};

/// One law at several places is looked for only in lines such as are written by hand.
const MAX_SIZE_BY_HAND: usize = 100;
const MAX_CHANGED_ITEMS: usize = 8;

/// Laws, and those by whose name some textbooks know them.
const OTHER_NAMES: [(Law, &[Law]); 8] = [
    (Law::Redundancy, &[Law::Absorption]),
    (Law::Absorption, &[Law::Redundancy]),
    (Law::Consensus, &[Law::Redundancy]),
    (Law::Transposition, &[Law::Distribution]),
    (Law::XorCancellation, &[Law::Xor, Law::Complement]),
    (Law::XorWithOne, &[Law::Xor, Law::Complement]),
    (Law::XorNegation, &[Law::Xor, Law::Complement]),
    (Law::XorOfDisjoint, &[Law::Xor]),
];

/// All laws that fit in either direction, the best name first.
pub fn laws_between(a: &Expr, b: &Expr) -> Vec<Law> {
    if a == b {
        return vec![Law::Reordering];
    }
    let plain_laws = SETTLING.into_iter().chain([Law::XorNegation]).chain(OPENING);
    let mut laws: Vec<Law> = plain_laws.filter(|&law| meet_by(law, a, b)).collect();
    laws.extend(at_one_place(a, b));
    if laws.is_empty() {
        laws = [at_several_places(a, b), at_several_places(b, a)].concat();
    }
    for (law, others) in OTHER_NAMES {
        if laws.contains(&law) {
            laws.extend(others);
        }
    }
    laws
}

/// Does `law` alone, wherever it fits, lead from both to the same expression?
fn meet_by(law: Law, a: &Expr, b: &Expr) -> bool {
    // Definitions double what they contain, without end.
    let max_size = a.size().max(b.size()).saturating_mul(8);
    let way = |start: &Expr| -> Vec<Expr> {
        let all = std::iter::successors(Some(start.clone()), |expr| plain::everywhere(law, expr));
        all.take_while(|expr| expr.size() <= max_size).collect()
    };
    let from_b = way(b);
    way(a).iter().any(|expr| from_b.contains(expr))
}

fn at_one_place(a: &Expr, b: &Expr) -> Vec<Law> {
    let mut laws = [at_the_top(a, b), at_the_top(b, a)].concat();
    laws.extend(inner_pair(a, b).iter().flat_map(|(a, b)| at_one_place(a, b)));
    laws
}

/// The laws by which each new item of the sum `short` comes from a few items of the sum `long`.
fn at_several_places(long: &Expr, short: &Expr) -> Vec<Law> {
    let Some(op) = long.op().filter(|_| long.size() <= MAX_SIZE_BY_HAND) else { return Vec::new() };
    let Overlap { left: gone, right: new, .. } = Overlap::of(long.items(op), short.items(op));
    if new.len() < 2 || new.len() > gone.len() || gone.len() > MAX_CHANGED_ITEMS {
        return Vec::new();
    }
    // A group of the items that are gone has a bit for each. These are all that are used up so far.
    let mut ways: Vec<(Law, u32)> = Law::all().map(|law| (law, 0)).collect();
    for item in &new {
        let mut further = Vec::new();
        for group in (1..1u32 << gone.len()).filter(|group| group.count_ones() <= 3) {
            let members = gone.iter().enumerate().filter(|(at, _)| group >> at & 1 == 1);
            let laws = at_one_place(&op.join(members.map(|(_, member)| member)), item);
            for &(law, used) in &ways {
                if laws.contains(&law)
                    && used & group == 0
                    && !further.contains(&(law, used | group))
                {
                    further.push((law, used | group));
                }
            }
        }
        if further.is_empty() {
            return Vec::new();
        }
        ways = further;
    }
    let is_complete = |(_, used): &(Law, u32)| used.count_ones() as usize == gone.len();
    ways.into_iter().filter(is_complete).map(|(law, _)| law).collect()
}

/// What is left of two expressions when the surroundings that they share are taken away.
fn inner_pair(a: &Expr, b: &Expr) -> Option<(Expr, Expr)> {
    match (a.kind(), b.kind()) {
        (Kind::Not(a), Kind::Not(b)) => Some((a.clone(), b.clone())),
        _ if a.is_xor() && b.is_xor() => {
            let Overlap { common, left, right } = Overlap::of(&a.xor_items(), &b.xor_items());
            [&common, &left, &right]
                .iter()
                .all(|items| !items.is_empty())
                .then(|| (Expr::xor_of(&left), Expr::xor_of(&right)))
        }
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
    let is_plain = |law: &Law| plain::at_top(*law, long).is_some_and(|result| result == *short);
    laws.extend(SETTLING.into_iter().chain(OPENING).filter(is_plain));
    match long.kind() {
        Kind::Not(inner) => laws.extend(is_de_morgan(inner, short).then_some(Law::DeMorgan)),
        Kind::Link(link, sides) => {
            laws.extend(link.definitions(sides).contains(short).then_some(link.law()));
            laws.extend(long.is_xor().then(|| of_xor(sides, short)).flatten());
        }
        Kind::Junction(op, items) => {
            let Overlap { common, left: gone, right: new } = Overlap::of(items, short.items(*op));
            if new.is_empty() {
                laws.extend(of_removal(*op, &common, &gone));
            } else {
                let fits = [
                    (Law::Complement, is_complement(*op, &gone) && new == [op.zero()]),
                    (Law::Combining, is_combining(*op, &gone, &op.join(&new))),
                    (Law::Redundancy, is_redundancy(*op, &common, &gone, &op.join(&new))),
                    (Law::Distribution, is_multiplied_out(op.dual(), &gone, &op.join(&new))),
                    (Law::Transposition, is_transposition(*op, &gone, &op.join(&new))),
                ];
                laws.extend(fits.into_iter().filter_map(|(law, fits)| fits.then_some(law)));
            }
        }
        Kind::Constant(_) | Kind::Variable(_) => {}
    }
    laws
}

/// The items of `inner` may be negated in groups: (abc)' = a' + (bc)'. On paper, a double negation
/// is dropped at once: (a'b)' = a + b'.
fn is_de_morgan(inner: &Expr, result: &Expr) -> bool {
    let Some(op) = inner.op().filter(|op| result.op() == Some(op.dual())) else { return false };
    let groups: Option<Vec<&Expr>> = result.children().iter().map(Expr::under_not).collect();
    let opposites: Vec<Expr> = inner.children().iter().map(Expr::opposite).collect();
    groups.is_some_and(|groups| op.join(groups) == *inner) || op.dual().join(&opposites) == *result
}

/// ab ⊕ ac = a(b ⊕ c), or ab ⊕ a'c = ab + a'c
fn of_xor([a, b]: &[Expr; 2], result: &Expr) -> Option<Law> {
    let Overlap { common, left, right } = Overlap::of(a.items(Op::And), b.items(Op::And));
    let rests = Expr::xor_of(&[Op::And.join(&left), Op::And.join(&right)]);
    if !common.is_empty() && *result == Op::And.join(common.iter().chain([&rests])) {
        return Some(Law::Distribution);
    }
    let is_opposed = |part: &Expr| b.items(Op::And).iter().any(|other| other.is_opposite_of(part));
    let are_disjoint = a.items(Op::And).iter().any(is_opposed);
    (are_disjoint && *result == Op::Or.join([a, b])).then_some(Law::XorOfDisjoint)
}

/// The laws by which a sum loses the items that are `gone`, and keeps the others.
fn of_removal(op: Op, kept: &[Expr], gone: &[Expr]) -> impl Iterator<Item = Law> {
    let is_absorbed = |term: &Expr| {
        let parts = term.items(op.dual());
        let absorbs = |small: &Expr| {
            without(parts, small.items(op.dual())).is_some_and(|rest| !rest.is_empty())
        };
        let is_kept_group = |part: &Expr| without(kept, part.items(op)).is_some();
        kept.iter().any(absorbs) || (parts.len() > 1 && parts.iter().any(is_kept_group))
    };
    // On paper, a(b + b') = a is one step, without the a(1) in between.
    let vanish_by = |law: Law| {
        let is_constant = |result: Expr| result.items(op.dual()).contains(&op.unit());
        !gone.is_empty()
            && gone.iter().all(|item| plain::at_top(law, item).is_some_and(is_constant))
    };
    let fits = [
        (Law::Identity, gone == [op.unit()]),
        (Law::Domination, kept.contains(&op.zero())),
        (
            Law::Idempotence,
            gone.iter().all(|item| *item == gone[0] && kept.contains(item))
                || without(kept, gone).is_some(),
        ),
        (Law::Absorption, gone.iter().all(is_absorbed)),
        (Law::Consensus, is_consensus(op, kept, op.join(gone).items(op.dual()))),
        (Law::Complement, vanish_by(Law::Complement)),
        (Law::Domination, vanish_by(Law::Domination)),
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

/// a + a'b = a + b in each of the terms that are `gone`, or ca + ca'b = ca + cb.
fn is_redundancy(op: Op, kept: &[Expr], gone: &[Expr], result: &Expr) -> bool {
    let inner = op.dual();
    let Some(first) = gone.first() else { return false };
    let is_struck_by = |lost: &Expr, short: &[Expr]| {
        let rests = gone.iter().map(|term| {
            let rest = without(term.items(inner), lost.items(inner))?;
            (!rest.is_empty() && without(&rest, short).is_some()).then(|| inner.join(&rest))
        });
        rests.collect::<Option<Vec<Expr>>>().is_some_and(|rests| op.join(&rests) == *result)
    };
    let by_group = |lost: &Expr| {
        let is_kept = |group: &Expr| without(kept, group.items(op)).is_some();
        lost.under_not().is_some_and(is_kept) && is_struck_by(lost, &[])
    };
    let by_term = |short: &Expr| {
        let parts = short.items(inner);
        let by_part = |pivot: &Expr| {
            let common = without(parts, std::slice::from_ref(pivot)).unwrap_or_default();
            let mut losts = first.items(inner).iter().filter(|part| part.is_opposite_of(pivot));
            losts.any(|lost| is_struck_by(lost, &common))
        };
        parts.iter().any(by_part) || short.under_not().is_some_and(|lost| is_struck_by(lost, &[]))
    };
    kept.iter().any(by_term) || first.items(inner).iter().any(by_group)
}

/// ab + a'c = (a + c)(a' + b)
fn is_transposition(op: Op, gone: &[Expr], result: &Expr) -> bool {
    let ([first, second], inner) = (gone, op.dual()) else { return false };
    let rest = |term: &Expr, pivot: &Expr| {
        inner.join(&without(term.items(inner), std::slice::from_ref(pivot)).unwrap_or_default())
    };
    let fits = |p: &Expr, q: &Expr| {
        p.is_opposite_of(q)
            && inner.join(&[op.join([p, &rest(second, q)]), op.join([q, &rest(first, p)])])
                == *result
    };
    first.items(inner).iter().any(|p| second.items(inner).iter().any(|q| fits(p, q)))
}

fn is_consensus(op: Op, kept: &[Expr], parts: &[Expr]) -> bool {
    // A parent has exactly one part that the consensus lacks.
    let pivots = kept.iter().filter_map(|term| {
        let mut strangers = term.items(op.dual()).iter().filter(|part| !parts.contains(part));
        strangers.next().filter(|_| strangers.next().is_none())
    });
    let pivots: Vec<&Expr> = pivots.collect();
    pivots.iter().any(|pivot| pivot.under_not().is_some_and(|other| pivots.contains(&other)))
}

/// Is `sum` the product of `factors`, multiplied out over one of them, or over all at once?
fn is_multiplied_out(op: Op, factors: &[Expr], sum: &Expr) -> bool {
    let (inner, terms) = (op.dual(), sum.items(op));
    let is_over = |factor: &Expr| {
        let others =
            without(factors, std::slice::from_ref(factor)).filter(|others| !others.is_empty())?;
        // Of a term that is all factored out, the 1 of a(1 + b) is left.
        let rests = terms.iter().map(|term| without(term.items(inner), &others));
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
