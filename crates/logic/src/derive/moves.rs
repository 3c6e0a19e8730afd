//! Finds the places where a law applies.

use std::cell::Cell;
use std::slice::from_ref;

use super::laws::Laws;
use super::trail::Trail;
use crate::expr::{Expr, Kind, Op, Overlap, without};
use crate::{Budget, Law};

/// The most work for one answer, in pairs of terms compared and in symbols written. Counting work,
/// not time, gives the same answer everywhere.
const MAX_WORK: usize = 40_000_000;

/// What one unit of that work takes from a [`Budget`].
const COST_OF_WORK: u64 = 40;

/// Applies laws, until its work is used up.
pub struct Rewriter<'a> {
    basic: bool,
    work: Cell<usize>,
    pub budget: &'a Budget,
}

impl Rewriter<'_> {
    pub fn new(basic: bool, budget: &Budget) -> Rewriter<'_> {
        Rewriter { basic, work: Cell::new(0), budget }
    }

    pub fn laws(&self, op: Op) -> Laws {
        Laws { op, basic: self.basic }
    }

    /// Counts some work. Returns false once there has been too much.
    pub fn spend(&self, work: usize) -> bool {
        self.work.set(self.work.get().saturating_add(work));
        self.work.get() <= MAX_WORK && self.budget.spend(work, COST_OF_WORK)
    }

    /// Goes on with what `rewrite` does to each child of the trail's end in turn.
    pub fn on_children(&self, trail: &mut Trail, rewrite: impl Fn(&Expr) -> Trail) {
        let parent = trail.end().clone();
        for (index, child) in parent.children().iter().enumerate() {
            let part = rewrite(child);
            // Each step is written once more with the parent around it.
            let width = trail.end().children().len() + part.end().children().len();
            if !self.spend(part.steps.len() * (8 + width)) {
                return;
            }
            match parent.op() {
                Some(op) => trail.extend_within(op, part),
                None => trail.extend_child(index, part),
            }
        }
    }

    /// The ways to make `expr` shorter at its top, the plainest first.
    pub fn shrinking<'a>(&'a self, expr: &'a Expr) -> Box<dyn Iterator<Item = Trail> + 'a> {
        let step = |law, result: Expr| Box::new([Trail::at(expr).then(law, result)].into_iter());
        match (expr.op(), expr.under_not().map(Expr::kind)) {
            (_, Some(Kind::Not(twice))) => step(Law::DoubleNegation, twice.clone()),
            (_, Some(Kind::Constant(value))) => {
                step(Law::Complement, Expr::new(Kind::Constant(!value)))
            }
            (Some(op), _) if expr.children().contains(&op.zero()) => {
                step(Law::Domination, op.zero())
            }
            (Some(op), _) => Box::new(
                self.shrinking_sum(self.laws(op), expr).map(move |part| whole(expr, op, part)),
            ),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn shrinking_sum<'a>(&'a self, laws: Laws, sum: &'a Expr) -> impl Iterator<Item = Trail> + 'a {
        let (op, terms) = (laws.op, sum.children());
        let identity = without(terms, &[op.unit()])
            .map(|others| Trail::at(sum).then(Law::Identity, op.join(&others)));
        let affordable =
            move || terms.iter().enumerate().take_while(move |_| self.spend(terms.len()));
        // All repeats of a term go in one step.
        let repeats = affordable().filter(move |(at, term)| terms[at + 1..].contains(term)).map(
            move |(at, term)| {
                let kept =
                    terms.iter().enumerate().filter(|&(place, other)| place == at || other != term);
                Trail::at(sum).then(Law::Idempotence, op.join(kept.map(|(_, other)| other)))
            },
        );
        let complements = affordable().filter_map(move |(_, negation)| {
            let inner = negation.under_not()?;
            without(terms, inner.items(op))
                .map(|_| Trail::at(&op.join([inner, negation])).then(Law::Complement, op.zero()))
        });
        let pairs = move || {
            affordable().flat_map(move |(i, a)| {
                terms.iter().enumerate().filter(move |(j, _)| *j != i).map(move |(_, b)| (a, b))
            })
        };
        let absorptions = pairs()
            .filter(move |(small, big)| without(laws.parts(big), laws.parts(small)).is_some());
        // a + b + (a + b)c, where the absorbing sum has lost its brackets.
        let by_groups = affordable().filter_map(move |(_, big)| {
            let is_here =
                |part: &&Expr| part.op() == Some(op) && without(terms, part.children()).is_some();
            Some((laws.parts(big).iter().find(is_here)?, big))
        });
        let absorptions =
            absorptions.chain(by_groups).map(move |(small, big)| laws.absorb(small, big));
        let combinations = pairs().filter_map(move |(a, b)| combination(laws, a, b));
        let resolutions = pairs().filter_map(move |(a, b)| resolution(laws, terms, a, b));
        identity
            .into_iter()
            .chain(repeats.take(1))
            .chain(complements)
            .chain(absorptions)
            .chain(combinations)
            .chain(resolutions)
    }

    /// Shrinks `expr` everywhere, for as long as a law allows it.
    pub fn tidy(&self, expr: &Expr) -> Trail {
        let mut trail = self.tidy_top(expr);
        self.on_children(&mut trail, |child| self.tidy(child));
        trail.extend(self.tidy_top(trail.end()));
        trail
    }

    pub fn tidy_top(&self, expr: &Expr) -> Trail {
        let mut trail = Trail::at(expr);
        while let Some(more) = { self.shrinking(&trail.end().clone()).next() }
            && self.spend(more.steps.len() * expr.children().len())
        {
            trail.extend(more);
        }
        trail
    }

    /// De Morgan's law, or a definition, at the top of `expr`.
    pub fn opening(&self, expr: &Expr) -> Option<Trail> {
        let (law, result) = match (expr.kind(), expr.under_not().map(Expr::kind)) {
            (Kind::Link(link, sides), _) => {
                let (law, mut definitions) = link.definitions(sides);
                (law, definitions.swap_remove(0))
            }
            (_, Some(Kind::Junction(op, items))) => (
                Law::DeMorgan,
                op.dual().join(&items.iter().map(Expr::negated).collect::<Vec<_>>()),
            ),
            _ => return None,
        };
        Some(Trail::at(expr).then(law, result))
    }

    /// For each part that several terms of `expr` share: those terms, with all that they share
    /// factored out. The most shared come first.
    pub fn factorings(&self, expr: &Expr) -> Vec<Trail> {
        let Some(laws) = expr.op().map(|op| self.laws(op)) else { return vec![] };
        let mut groups: Vec<Vec<Expr>> = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for part in expr
            .children()
            .iter()
            .flat_map(|term| laws.parts(term))
            .filter(|&part| seen.insert(part))
        {
            let group: Vec<Expr> = expr
                .children()
                .iter()
                .filter(|term| laws.parts(term).contains(part))
                .cloned()
                .collect();
            if self.spend(expr.children().len()) && group.len() > 1 && !groups.contains(&group) {
                groups.push(group);
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let factor = |group: &Vec<Expr>| {
            let common = group.iter().fold(laws.parts(&group[0]).to_vec(), |common, term| {
                Overlap::of(&common, laws.parts(term)).common
            });
            let leaves_something = group.iter().all(|term| laws.parts(term).len() > common.len());
            leaves_something.then(|| whole(expr, laws.op, laws.factor(group, &common)))
        };
        groups.iter().filter_map(factor).collect()
    }

    /// The ways to multiply one sum in the product `expr` by one other factor, or by all.
    pub fn multiplications(&self, expr: &Expr) -> Vec<Trail> {
        let Some(op) = expr.op() else { return vec![] };
        let (laws, mut trails) = (self.laws(op.dual()), Vec::new());
        for sum in expr.children().iter().filter(|factor| factor.op() == Some(laws.op)) {
            let others = without(expr.children(), from_ref(sum)).unwrap_or_default();
            let choices =
                others.chunks(1).filter(|_| (2..6).contains(&others.len())).chain([&others[..]]);
            trails.extend(choices.map(|factors| whole(expr, op, laws.multiply(factors, sum))));
        }
        trails
    }
}

/// A trail on some items of `expr`, as a trail on all of it.
fn whole(expr: &Expr, op: Op, part: Trail) -> Trail {
    let mut trail = Trail::at(expr);
    trail.extend_within(op, part);
    trail
}

/// A part of `a` whose negation is a part of `b`, and that negation.
fn pivots<'a>(laws: Laws, a: &'a Expr, b: &'a Expr) -> Option<[&'a Expr; 2]> {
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

/// Uses the consensus of `a` and `b`: to shorten `b` if it lies within that, or else to drop it
/// from `terms`.
fn resolution(laws: Laws, terms: &[Expr], a: &Expr, b: &Expr) -> Option<Trail> {
    let [p, q] = pivots(laws, a, b)?;
    let (rest_a, rest_b) =
        (without(laws.parts(a), from_ref(p))?, without(laws.parts(b), from_ref(q))?);
    let only_a = Overlap::of(&rest_a, &rest_b).left;
    if rest_b.is_empty() || rest_a.iter().chain(&rest_b).any(|part| part == p || part == q) {
        return None;
    }
    let consensus = laws.product(only_a.iter().chain(&rest_b));
    if only_a.is_empty() {
        return Some(laws.shorten([a, b], [p, q], &consensus));
    }
    let found = terms.iter().find(|&term| *term == consensus)?;
    Some(laws.drop_consensus([a, b], [p, q], found))
}
