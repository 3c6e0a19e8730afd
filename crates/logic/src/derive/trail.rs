use crate::Law;
use crate::expr::{Expr, Op, Overlap};

/// An expression, and the steps that have been taken from it.
#[derive(Clone)]
pub struct Trail {
    pub start: Expr,
    pub steps: Vec<(Law, Expr)>,
    /// What it takes to see why the steps hold, beyond reading them.
    pub strain: usize,
}

impl Trail {
    pub fn at(start: &Expr) -> Trail {
        Trail { start: start.clone(), steps: Vec::new(), strain: 0 }
    }

    pub fn end(&self) -> &Expr {
        self.steps.last().map_or(&self.start, |(_, expr)| expr)
    }

    pub fn then(mut self, law: Law, expr: Expr) -> Trail {
        self.steps.push((law, expr));
        self
    }

    pub fn strained(mut self, strain: usize) -> Trail {
        self.strain += strain;
        self
    }

    /// What it takes to follow it.
    pub fn effort(&self) -> usize {
        self.strain + self.steps.iter().map(|(_, line)| line.reading_effort()).sum::<usize>()
    }

    /// This trail, which starts at some of the items that `op` joins in `expr`, on all of `expr`.
    pub fn within(self, op: Op, expr: &Expr) -> Trail {
        let mut trail = Trail::at(expr);
        trail.extend_within(op, self);
        trail
    }

    /// Goes on with a trail that starts at this one's end.
    pub fn extend(&mut self, more: Trail) {
        self.strain += more.strain;
        self.steps.extend(more.steps);
    }

    /// Goes on with a trail that starts at some of the items that `op` joins at this one's end. The
    /// items that stay keep their places, and new ones take the place of those that went.
    pub fn extend_within(&mut self, op: Op, part: Trail) {
        self.strain += part.strain;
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
        self.strain += part.strain;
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
        Trail { start, steps, strain: self.strain }
    }
}
