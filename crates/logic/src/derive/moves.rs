//! All the moves that the laws allow at an expression.

use std::cell::Cell;
use std::slice::from_ref;

use super::laws::Laws;
use super::shrinking::pivots;
use super::trail::Trail;
use super::xor;
use crate::expr::{Expr, Op, Overlap, without};
use crate::plain::{self, OPENING, SETTLING};
use crate::{Budget, Law};

const OF_CONSTANTS: [Law; 4] = [Law::Domination, Law::Complement, Law::Identity, Law::XorWithOne];

/// A reader wonders why a double negation or a repeat is left standing.
const STRAIN_OF_PUTTING_OFF: usize = 6;

/// Of the ways to shrink one sum, the search tries this many.
const MAX_SHRINKINGS: usize = 24;

/// Brackets are multiplied out all at once if that gives no more terms than this. Towards a product
/// of sums, that is harder to follow.
const MAX_TERMS_AT_ONCE: usize = 12;
const MAX_SUMS_AT_ONCE: usize = 4;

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

    /// Every move at every place of `expr`.
    pub fn moves(&self, expr: &Expr) -> Vec<Trail> {
        let everywhere = |law| Some(Trail::at(expr).then(law, plain::everywhere(law, expr)?));
        // Constants go first, and by their own laws.
        if expr.has_constant() {
            let own: Vec<Trail> = OF_CONSTANTS.into_iter().filter_map(everywhere).collect();
            if !own.is_empty() {
                return own;
            }
        }
        let settlings: Vec<Trail> = SETTLING.into_iter().filter_map(everywhere).collect();
        let strain = if settlings.is_empty() { 0 } else { STRAIN_OF_PUTTING_OFF };
        let others = OPENING.into_iter().filter_map(everywhere).chain(self.moves_in(expr, expr));
        settlings.into_iter().chain(others.map(|trail| trail.strained(strain))).collect()
    }

    fn moves_in(&self, expr: &Expr, line: &Expr) -> Vec<Trail> {
        if expr.is_literal() {
            return Vec::new();
        }
        let mut trails: Vec<Trail> = self.shrinkings(expr).take(MAX_SHRINKINGS).collect();
        trails.extend(opening(expr));
        trails.extend(closing(expr, line));
        trails.extend(self.factorings(expr));
        trails.extend(self.multiplications(expr));
        trails.extend(self.transpositions(expr));
        if expr.is_xor() {
            trails.extend(xor::moves(expr));
        }
        for (index, child) in expr.children().iter().enumerate() {
            trails.extend(self.moves_in(child, line).into_iter().map(|part| {
                let mut trail = Trail::at(expr);
                trail.extend_child(index, part);
                trail
            }));
        }
        trails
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
            leaves_something.then(|| laws.factor(group, &common).within(laws.op, expr))
        };
        groups.iter().filter_map(factor).collect()
    }

    /// The ways to multiply one sum in the product `expr` by one other factor or by all, and to
    /// multiply two sums or all factors out at once.
    fn multiplications(&self, expr: &Expr) -> Vec<Trail> {
        let Some(op) = expr.op() else { return vec![] };
        let (laws, factors) = (self.laws(op.dual()), expr.children());
        let sums: Vec<&Expr> = factors.iter().filter(|sum| sum.op() == Some(laws.op)).collect();
        let mut trails = Vec::new();
        for &sum in &sums {
            let others = without(factors, from_ref(sum)).unwrap_or_default();
            if (2..6).contains(&others.len()) {
                trails.extend(others.chunks(1).map(|factor| laws.multiply(factor, sum)));
            }
            trails.push(laws.multiply(&others, sum));
        }

        let mut groups = Vec::new();
        if sums.len() > 1 {
            groups.push(factors.to_vec());
        }
        if (3..6).contains(&factors.len()) {
            groups.extend(pairs(&sums).map(|(&a, &b)| vec![a.clone(), b.clone()]));
        }
        let count_terms = |group: &[Expr]| {
            group.iter().map(|sum| sum.items(laws.op).len()).fold(1, usize::saturating_mul)
        };
        let most = if op == Op::And { MAX_TERMS_AT_ONCE } else { MAX_SUMS_AT_ONCE };
        groups.retain(|group| count_terms(group) <= most);
        trails.extend(groups.iter().map(|group| laws.multiply_all(group)));
        trails.into_iter().map(|trail| trail.within(op, expr)).collect()
    }

    /// ab + a'c = (a + c)(a' + b), which turns a short sum into a product, or back.
    fn transpositions(&self, expr: &Expr) -> Vec<Trail> {
        let is_worth_trying = !self.basic && expr.children().len() <= 3;
        let Some(op) = expr.op().filter(|_| is_worth_trying) else { return vec![] };
        let laws = self.laws(op);
        let transpose = |(a, b): (&Expr, &Expr)| {
            let are_products = laws.parts(a).len() > 1 && laws.parts(b).len() > 1;
            let pivots = pivots(laws, a, b).filter(|_| are_products)?;
            Some(laws.transpose([a, b], pivots).within(op, expr))
        };
        pairs(expr.children()).filter_map(transpose).collect()
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(at, a)| items[at + 1..].iter().map(move |b| (a, b)))
}

/// De Morgan's law, or a definition, at the top of `expr`.
pub fn opening(expr: &Expr) -> Option<Trail> {
    OPENING.into_iter().find_map(|law| Some(Trail::at(expr).then(law, plain::at_top(law, expr)?)))
}

/// De Morgan's law from right to left, if what it negates stands elsewhere in the `line`.
fn closing(expr: &Expr, line: &Expr) -> Option<Trail> {
    let op = expr.op()?;
    let bare: Vec<&Expr> = expr.children().iter().map(Expr::under_not).collect::<Option<_>>()?;
    let inner = op.dual().join(bare);
    has_part(line, &inner).then(|| Trail::at(expr).then(Law::DeMorgan, inner.negated()))
}

fn has_part(expr: &Expr, part: &Expr) -> bool {
    let has_its_items =
        expr.op() == part.op() && without(expr.children(), part.children()).is_some();
    has_its_items || expr.children().iter().any(|child| has_part(child, part))
}
