//! The exercises that come with gifcast.

mod frames;
mod life;
mod maze;
mod middle;
mod snake;

use std::collections::HashSet;
use std::hash::Hash;

use crate::Exercise;

const ALL: &[fn() -> Exercise] =
    &[snake::exercise, maze::exercise, middle::exercise, life::exercise];

impl Exercise {
    /// The exercises that come with gifcast.
    pub fn built_in() -> impl Iterator<Item = Exercise> {
        ALL.iter().map(|make| make())
    }

    /// The built-in exercise with this name, in any letter case.
    pub fn named(name: &str) -> Option<Exercise> {
        Exercise::built_in().find(|exercise| exercise.name.eq_ignore_ascii_case(name))
    }
}

/// How many different `items` there are.
fn distinct<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> usize {
    HashSet::<T>::from_iter(items).len()
}
