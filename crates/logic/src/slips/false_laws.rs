//! The false laws that students use. As in the true ones, "sum" means either operator.

use std::slice::from_ref;

use super::{Mistake, Outcome, Slip, replacing};
use crate::expr::{Expr, Kind, Link, Op, Overlap, without};
use crate::{Law, plain};

/// What each slip would make of `expr` as a whole.
pub fn slips_at_top(expr: &Expr) -> Vec<Outcome> {
    let mut found = Found { whole: expr, outcomes: Vec::new() };
    match expr.kind() {
        Kind::Constant(_) => {}
        Kind::Variable(_) => {
            found.add(Slip::ExtraNegation, &expr.negated(), Some(expr), expr.negated());
        }
        Kind::Not(inner) => found.of_negation(inner),
        Kind::Junction(op, items) => found.of_sum(*op, items),
        Kind::Link(link, sides) => found.of_link(*link, sides),
    }
    found.outcomes
}

fn with_opposite_literals(expr: &Expr) -> Expr {
    match expr.op() {
        Some(op) => op.join(&Vec::from_iter(expr.children().iter().map(with_opposite_literals))),
        None => expr.opposite(),
    }
}

struct Found<'a> {
    whole: &'a Expr,
    outcomes: Vec<Outcome>,
}

impl Found<'_> {
    fn add(&mut self, slip: Slip, part: &Expr, right: Option<&Expr>, result: Expr) {
        let mistake = Mistake { slip, part: part.clone(), right: right.cloned() };
        self.outcomes.push(Outcome { mistake, result });
    }

    /// A slip that takes some `items` of a sum for `wrong`.
    fn add_within(
        &mut self,
        slip: Slip,
        op: Op,
        items: &[Expr],
        right: Option<&Expr>,
        wrong: &Expr,
    ) {
        self.add(slip, &op.join(items), right, replacing(self.whole, op, items, wrong));
    }

    fn of_negation(&mut self, inner: &Expr) {
        let whole = self.whole;
        self.add(Slip::LostNegation, inner, Some(whole), inner.clone());
        let Kind::Junction(op, items) = inner.kind() else { return };
        let opposites: Vec<Expr> = items.iter().map(Expr::opposite).collect();
        let right = Some(&op.dual().join(&opposites));
        let negations: Vec<Expr> = items.iter().map(Expr::negated).collect();
        let flipped: Vec<Expr> = items.iter().map(with_opposite_literals).collect();
        for negated in [&opposites, &negations, &flipped] {
            self.add(Slip::DeMorganKeptOperator, whole, right, op.join(negated));
        }
        if flipped != opposites {
            self.add(Slip::DeMorganKeptOperator, whole, right, op.dual().join(&flipped));
        }
        self.add(Slip::DeMorganMissedItem, whole, right, op.dual().join(items));
        for (at, item) in items.iter().enumerate() {
            let mut all_but_one = opposites.clone();
            all_but_one[at] = item.clone();
            self.add(Slip::DeMorganMissedItem, whole, right, op.dual().join(&all_but_one));
            self.add(Slip::DeMorganKeptOperator, whole, right, op.join(&all_but_one));
        }
    }

    fn of_link(&mut self, link: Link, sides: &[Expr; 2]) {
        let [a, b] = sides;
        let (not_a, not_b) = (&a.opposite(), &b.opposite());
        let wrongs = match link {
            Link::Implies => {
                vec![Op::Or.join([a, not_b]), Op::Or.join(sides), Op::And.join([not_a, b])]
            }
            Link::Xor => vec![Op::Or.join(sides), Link::Iff.definitions(sides).remove(0)],
            Link::Iff => vec![Op::And.join(sides), Link::Xor.definitions(sides).remove(0)],
            Link::Nand => vec![Op::And.join([not_a, not_b])],
            Link::Nor => vec![Op::Or.join([not_a, not_b])],
        };
        let right = link.definitions(sides).remove(0);
        for wrong in wrongs {
            self.add(Slip::WrongDefinition, self.whole, Some(&right), wrong);
        }
    }

    fn of_sum(&mut self, op: Op, items: &[Expr]) {
        let whole = self.whole;
        self.add(Slip::SwappedOperator, whole, None, op.dual().join(items));
        let dropped = if op == Op::Or { Slip::DroppedTerm } else { Slip::DroppedFactor };
        for item in items {
            let others = without(items, from_ref(item)).unwrap_or_default();
            self.add(dropped, item, None, op.join(&others));
            if *item == op.zero() {
                self.add(Slip::WrongConstant, whole, Some(item), op.join(&others));
            } else if *item == op.unit() {
                self.add(Slip::WrongConstant, whole, Some(&op.join(&others)), item.clone());
            }
            if item.op() == Some(op.dual()) {
                self.of_distribution(op, &others, item);
            }
            for other in &others {
                self.of_pair(op, item, other);
            }
        }
        // The constant may only have been reached on the way, as in a(1 + b) = 1.
        let step = |law| plain::everywhere(law, whole).filter(|next| next.op() == Some(op));
        let next = [Law::Domination, Law::Complement].into_iter().find_map(step);
        if let Some(next) = next.filter(|next| next.children().contains(&op.unit())) {
            let right = plain::at_top(Law::Identity, &next);
            self.add(Slip::WrongConstant, &next, right.as_ref(), op.unit());
        }
    }

    /// The `factors` times a `sum`, where `op` multiplies.
    fn of_distribution(&mut self, op: Op, factors: &[Expr], sum: &Expr) {
        let singles = factors.chunks(1).filter(|_| factors.len() > 1);
        for factors in singles.chain([factors]) {
            let (factor, terms) = (&op.join(factors), sum.children());
            let spread = |inner: Op, outer: Op| {
                let items: Vec<Expr> =
                    terms.iter().map(|term| inner.join([factor, term])).collect();
                outer.join(&items)
            };
            let right = Some(&spread(op, op.dual()));
            let part = [factors, from_ref(sum)].concat();
            let wrong = spread(op.dual(), op);
            self.add_within(Slip::DistributedOverWrongOperator, op, &part, right, &wrong);
            // The twin of this slip, ab + c = a(b + c), is better told as faulty factoring.
            for (at, term) in terms.iter().enumerate().filter(|_| op == Op::And) {
                let mut only_one = terms.to_vec();
                only_one[at] = op.join([factor, term]);
                self.add_within(
                    Slip::DistributedInPart,
                    op,
                    &part,
                    right,
                    &op.dual().join(&only_one),
                );
            }
        }
    }

    fn of_pair(&mut self, op: Op, a: &Expr, b: &Expr) {
        let pair = &[a.clone(), b.clone()];
        let inner = op.dual();
        let Overlap { common, left, right } = Overlap::of(a.items(inner), b.items(inner));
        let opposed = left.iter().filter(|part| right.contains(&part.opposite())).count();
        if a == b {
            self.add_within(Slip::WrongRepeat, op, pair, Some(a), &op.zero());
            self.add_within(Slip::WrongRepeat, op, pair, Some(a), &op.unit());
        } else if b.under_not() == Some(a) {
            self.add_within(Slip::WrongComplement, op, pair, Some(&op.zero()), &op.unit());
        } else if left.is_empty() {
            self.add_within(Slip::AbsorbedWrongTerm, op, pair, Some(a), b);
            self.add_within(Slip::AbsorbedWrongTerm, op, pair, Some(a), &inner.join(&right));
            let beside = op.join([a, &inner.join(&right)]);
            self.add_within(Slip::AbsorbedWrongTerm, op, pair, Some(a), &beside);
        } else if opposed > 1 && opposed == left.len() && opposed == right.len() {
            self.add_within(Slip::CombinedStrangers, op, pair, None, &inner.join(&common));
        } else if let Some(rest) = without(b.items(inner), from_ref(&a.opposite()))
            && !rest.is_empty()
        {
            let shortened = op.join([a, &inner.join(&rest)]);
            self.add_within(Slip::AbsorbedWrongTerm, op, pair, Some(&shortened), a);
        }
    }
}
