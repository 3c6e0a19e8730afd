use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

const MAX_CHAIN: usize = 16;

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

impl Link {
    /// The items joined from the left. A long chain is grouped in halves, so that it is not deep.
    pub fn chain(self, items: &[Expr]) -> Option<Expr> {
        let linked = |first, second| Expr::new(Kind::Link(self, [first, second]));
        if items.len() > MAX_CHAIN {
            let (first, second) = items.split_at(items.len() / 2);
            return Some(linked(self.chain(first)?, self.chain(second)?));
        }
        items.iter().cloned().reduce(linked)
    }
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
    /// The sum of the prints of all that xor joins here, which is the same for any grouping.
    xor_print: u128,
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
            Kind::Link(Link::Xor, [a, b]) => (7, a.0.xor_print.wrapping_add(b.0.xor_print)),
            Kind::Link(link, [a, b]) => (7 + *link as u128, print(a).wrapping_add(print(b))),
        };
        let children = children_of(&kind).iter().map(|child| &child.0);
        let fingerprint = scramble(scramble(tag) ^ contents);
        let is_xor = matches!(kind, Kind::Link(Link::Xor, _));
        Expr(Arc::new(Node {
            fingerprint,
            xor_print: if is_xor { contents } else { fingerprint },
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

    pub(crate) fn constant(value: bool) -> Expr {
        Expr::new(Kind::Constant(value))
    }

    /// The items joined by xor.
    pub(crate) fn xor_of(items: &[Expr]) -> Expr {
        Link::Xor.chain(items).unwrap_or_else(|| Expr::constant(false))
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

    /// Its negation, but not a double one.
    pub(crate) fn opposite(&self) -> Expr {
        self.under_not().cloned().unwrap_or_else(|| self.negated())
    }

    pub(crate) fn is_constant(&self, value: bool) -> bool {
        matches!(self.kind(), Kind::Constant(own) if *own == value)
    }

    pub(crate) fn has_constant(&self) -> bool {
        matches!(self.kind(), Kind::Constant(_)) || self.children().iter().any(Expr::has_constant)
    }

    pub(crate) fn is_xor(&self) -> bool {
        matches!(self.kind(), Kind::Link(Link::Xor, _))
    }

    /// Is there an xor anywhere in it?
    pub fn has_xor(&self) -> bool {
        self.is_xor() || self.children().iter().any(Expr::has_xor)
    }

    /// What xor joins here, however it is grouped; just itself if it has another operator.
    pub(crate) fn xor_items(&self) -> Vec<Expr> {
        let Kind::Link(Link::Xor, [first, second]) = self.kind() else { return vec![self.clone()] };
        let mut items = first.xor_items();
        items.extend(second.xor_items());
        items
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
        let mut children = self.children().to_vec();
        children[index] = child.clone();
        self.with_children(&children)
    }

    /// Its operator around other children.
    pub(crate) fn with_children(&self, children: &[Expr]) -> Expr {
        match (self.kind(), children) {
            (Kind::Junction(op, _), _) => op.join(children),
            (Kind::Link(link, _), [a, b]) => Expr::new(Kind::Link(*link, [a.clone(), b.clone()])),
            (Kind::Not(_), [inner]) => inner.negated(),
            _ => self.clone(),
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
