use crate::Law;
use crate::expr::{Expr, Op, Overlap};

/// An expression, and the steps that have been taken from it.
#[derive(Clone)]
pub struct Trail {
    pub start: Expr,
    pub steps: Vec<(Law, Expr)>,
}

impl Trail {
    pub fn at(start: &Expr) -> Trail {
        Trail { start: start.clone(), steps: Vec::new() }
    }

    pub fn end(&self) -> &Expr {
        self.steps.last().map_or(&self.start, |(_, expr)| expr)
    }

    pub fn then(mut self, law: Law, expr: Expr) -> Trail {
        self.steps.push((law, expr));
        self
    }

    /// Goes on with a trail that starts at this one's end.
    pub fn extend(&mut self, more: Trail) {
        self.steps.extend(more.steps);
    }

    /// Goes on with a trail that starts at some of the items that `op` joins at this one's end. The
    /// items that stay keep their places, and new ones take the place of those that went.
    pub fn extend_within(&mut self, op: Op, part: Trail) {
        let mut before = part.start;
        for (law, after) in part.steps {
            let Overlap { left: gone, right: new, .. } =
                Overlap::of(before.items(op), after.items(op));
            let mut items = self.end().items(op).to_vec();
            let mut place = items.len();
            for item in &gone {
                if let Some(at) = items.iter().rposition(|other| other == item) {
                    items.remove(at);
                    place = place.min(at);
                }
            }
            items.splice(place..place, new);
            self.steps.push((law, op.join(&items)));
            before = after;
        }
    }

    /// Goes on with a trail that starts at one child of this one's end.
    pub fn extend_child(&mut self, index: usize, part: Trail) {
        let parent = self.end().clone();
        self.steps
            .extend(part.steps.iter().map(|(law, child)| (*law, parent.with_child(index, child))));
    }

    /// The same laws, from the end back to the start.
    pub fn reversed(self) -> Trail {
        let (start, mut before) = (self.end().clone(), self.start);
        let mut steps: Vec<_> = self
            .steps
            .into_iter()
            .map(|(law, after)| (law, std::mem::replace(&mut before, after)))
            .collect();
        steps.reverse();
        Trail { start, steps }
    }
}
