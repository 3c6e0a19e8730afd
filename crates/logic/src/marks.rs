//! Which parts of an expression a step changes.

use crate::expr::{Expr, Kind, Overlap};

/// The marked parts of one expression.
#[derive(Clone, Debug, Default)]
pub enum Marks {
    #[default]
    None,
    All,
    /// For each child.
    Inside(Vec<Marks>),
}

impl Marks {
    /// The parts of `expr` that `other` lacks.
    pub fn of(expr: &Expr, other: &Expr) -> Marks {
        match (expr.kind(), other.kind()) {
            _ if expr == other => Marks::None,
            (Kind::Not(inner), Kind::Not(other)) if inner.under_not().is_none() => {
                Marks::Inside(vec![Marks::of(inner, other)])
            }
            (Kind::Link(link, a), Kind::Link(other, b)) if link == other => {
                Marks::Inside(vec![Marks::of(&a[0], &b[0]), Marks::of(&a[1], &b[1])])
            }
            (Kind::Junction(op, items), _) => {
                let Overlap { common, left: mut gone, right: new } =
                    Overlap::of(items, other.items(*op));
                let mark = match &gone[..] {
                    _ if common.is_empty() => return Marks::All,
                    [only] if !new.is_empty() => Marks::of(only, &op.join(&new)),
                    _ => Marks::All,
                };
                // Of equal items, it is the last that goes.
                let of_item = |item: &Expr| {
                    gone.iter()
                        .position(|other| other == item)
                        .map(|at| gone.remove(at))
                        .map_or(Marks::None, |_| mark.clone())
                };
                let mut marks: Vec<Marks> = items.iter().rev().map(of_item).collect();
                marks.reverse();
                Marks::Inside(marks)
            }
            // It is still there, with something beside it.
            (_, Kind::Junction(_, items)) if items.contains(expr) => Marks::None,
            _ => Marks::All,
        }
    }

    pub fn of_child(&self, index: usize) -> &Marks {
        if let Marks::Inside(marks) = self { &marks[index] } else { self }
    }
}
