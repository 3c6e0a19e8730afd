use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// The two operators that can join any number of items. Every law holds for both, so the code is
/// written once; its comments say "sum" for the outer operator and "product" for its dual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    And,
    Or,
}

impl Op {
    pub const BOTH: [Op; 2] = [Op::And, Op::Or];

    pub fn dual(self) -> Op {
        Op::BOTH[1 - self as usize]
    }

    /// The constant that changes nothing.
    pub fn unit(self) -> Expr {
        Expr::new(Kind::Constant(self == Op::And))
    }

    /// The constant that decides everything.
    pub fn zero(self) -> Expr {
        self.dual().unit()
    }

    /// The items joined, without brackets around those that this operator joins already.
    pub fn join<'a>(self, items: impl IntoIterator<Item = &'a Expr>) -> Expr {
        let items: Vec<Expr> =
            items.into_iter().flat_map(|item| item.items(self)).cloned().collect();
        match &items[..] {
            [] => self.unit(),
            [only] => only.clone(),
            _ => Expr::new(Kind::Junction(self, items)),
        }
    }
}

/// The operators that are defined by the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Xor,
    Implies,
    Iff,
    Nand,
    Nor,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Constant(bool),
    Variable(Arc<str>),
    Not(Expr),
    Junction(Op, Vec<Expr>),
    Link(Link, [Expr; 2]),
}

#[derive(Debug)]
struct Node {
    kind: Kind,
    /// The same for any order of the items. With 128 bits, equal prints mean equal expressions.
    fingerprint: u128,
    literals: usize,
    size: usize,
    depth: usize,
}

/// A Boolean expression. Two are equal if they differ only in order and grouping.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Node>);

impl Expr {
    pub(crate) fn new(kind: Kind) -> Expr {
        let print = |child: &Expr| child.0.fingerprint;
        let (tag, contents) = match &kind {
            Kind::Constant(value) => (1, u128::from(*value)),
            Kind::Variable(name) => {
                let mut hasher = DefaultHasher::new();
                name.hash(&mut hasher);
                (2, hasher.finish().into())
            }
            Kind::Not(inner) => (3, print(inner)),
            Kind::Junction(op, items) => {
                (4 + *op as u128, items.iter().map(print).fold(0, u128::wrapping_add))
            }
            Kind::Link(Link::Implies, [from, to]) => {
                (6, scramble(print(from)).wrapping_add(print(to)))
            }
            Kind::Link(link, [a, b]) => (7 + *link as u128, print(a).wrapping_add(print(b))),
        };
        let children = children_of(&kind).iter().map(|child| &child.0);
        Expr(Arc::new(Node {
            fingerprint: scramble(scramble(tag) ^ contents),
            literals: children
                .clone()
                .map(|child| child.literals)
                .fold(matches!(kind, Kind::Variable(_)).into(), usize::saturating_add),
            size: children.clone().map(|child| child.size).fold(1, usize::saturating_add),
            depth: 1 + children.map(|child| child.depth).max().unwrap_or(0),
            kind,
        }))
    }

    pub(crate) fn variable(name: &Arc<str>) -> Expr {
        Expr::new(Kind::Variable(name.clone()))
    }

    /// How many times a variable occurs in it.
    pub fn literals(&self) -> usize {
        self.0.literals
    }

    /// Its variables in alphabetical order, with x2 before x10.
    pub fn variables(&self) -> Vec<Arc<str>> {
        fn collect(expr: &Expr, names: &mut BTreeSet<Arc<str>>) {
            if let Kind::Variable(name) = expr.kind() {
                names.insert(name.clone());
            }
            expr.children().iter().for_each(|child| collect(child, names));
        }
        let mut names = BTreeSet::new();
        collect(self, &mut names);
        let mut names = Vec::from_iter(names);
        names.sort_by_cached_key(|name| {
            (name.trim_end_matches(char::is_numeric).to_owned(), name.len())
        });
        names
    }

    /// The variables in `order`, and then its other ones.
    pub(crate) fn variables_after(&self, order: &[Arc<str>]) -> Vec<Arc<str>> {
        let others = self.variables().into_iter().filter(|name| !order.contains(name));
        order.iter().cloned().chain(others).collect()
    }

    /// The number of its variables, constants and operators.
    pub(crate) fn size(&self) -> usize {
        self.0.size
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.depth
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub(crate) fn negated(&self) -> Expr {
        Expr::new(Kind::Not(self.clone()))
    }

    /// What it is the negation of.
    pub(crate) fn under_not(&self) -> Option<&Expr> {
        if let Kind::Not(inner) = self.kind() { Some(inner) } else { None }
    }

    pub(crate) fn is_opposite_of(&self, other: &Expr) -> bool {
        self.under_not() == Some(other) || other.under_not() == Some(self)
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.under_not().unwrap_or(self).kind(), Kind::Variable(_))
    }

    pub(crate) fn op(&self) -> Option<Op> {
        if let Kind::Junction(op, _) = self.kind() { Some(*op) } else { None }
    }

    /// What `op` joins here; just itself if it has another operator.
    pub(crate) fn items(&self, op: Op) -> &[Expr] {
        if self.op() == Some(op) { self.children() } else { std::slice::from_ref(self) }
    }

    pub(crate) fn children(&self) -> &[Expr] {
        children_of(self.kind())
    }

    pub(crate) fn with_child(&self, index: usize, child: &Expr) -> Expr {
        let children = self
            .children()
            .iter()
            .enumerate()
            .map(|(at, old)| if at == index { child } else { old });
        match self.kind() {
            Kind::Junction(op, _) => op.join(children),
            Kind::Link(link, [_, second]) if index == 0 => {
                Expr::new(Kind::Link(*link, [child.clone(), second.clone()]))
            }
            Kind::Link(link, [first, _]) => {
                Expr::new(Kind::Link(*link, [first.clone(), child.clone()]))
            }
            _ => child.negated(),
        }
    }
}

fn children_of(kind: &Kind) -> &[Expr] {
    match kind {
        Kind::Constant(_) | Kind::Variable(_) => &[],
        Kind::Not(inner) => std::slice::from_ref(inner),
        Kind::Junction(_, items) => items,
        Kind::Link(_, sides) => sides,
    }
}

/// A one-to-one mixing of all bits, so that sums of prints don't cancel.
fn scramble(bits: u128) -> u128 {
    (0..3).fold(bits, |bits, _| {
        (bits ^ bits >> 64).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1)
    })
}

impl PartialEq for Expr {
    fn eq(&self, other: &Expr) -> bool {
        self.0.fingerprint == other.0.fingerprint
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64((self.0.fingerprint >> 64) as u64);
    }
}

/// Two lists of items, sorted into what they share and what each has alone. Repeats count.
pub(crate) struct Overlap {
    pub common: Vec<Expr>,
    pub left: Vec<Expr>,
    pub right: Vec<Expr>,
}

impl Overlap {
    pub fn of(left: &[Expr], right: &[Expr]) -> Overlap {
        let mut overlap = Overlap { common: Vec::new(), left: Vec::new(), right: right.to_vec() };
        for item in left {
            match overlap.right.iter().position(|other| other == item) {
                Some(at) => overlap.common.push(overlap.right.remove(at)),
                None => overlap.left.push(item.clone()),
            }
        }
        overlap
    }
}

/// `all` without `some`, if it has them.
pub(crate) fn without(all: &[Expr], some: &[Expr]) -> Option<Vec<Expr>> {
    if !some.iter().all(|item| all.contains(item)) {
        return None;
    }
    let overlap = Overlap::of(all, some);
    overlap.right.is_empty().then_some(overlap.left)
}
