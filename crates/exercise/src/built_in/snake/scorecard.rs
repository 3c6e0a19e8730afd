//! The failures that one trial has found.

use crate::{Driver, Failure, Outcome};

/// A trial can't go on, because of a failure of the task with this name.
pub type Obstacle = &'static str;

/// Holds the first failure of each task.
#[derive(Default)]
pub struct Scorecard(Vec<Failure>);

impl Scorecard {
    pub fn has_failed(&self, task: &str) -> bool {
        self.0.iter().any(|failure| failure.task == task)
    }

    pub fn failure_of(&mut self, task: &str) -> Option<&mut Failure> {
        self.0.iter_mut().find(|failure| failure.task == task)
    }

    pub fn note(&mut self, task: &'static str, failure: Box<Failure>) -> Obstacle {
        if !self.has_failed(task) {
            self.0.push(*failure.against(task));
        }
        task
    }

    /// Tells the `driver` of all failures, and returns the one that was the trial's `obstacle`.
    pub fn hand_in(self, driver: &Driver, obstacle: Option<Obstacle>) -> Outcome {
        let mut outcome = Ok(());
        for failure in self.0 {
            if obstacle == Some(&failure.task) {
                outcome = Err(Box::new(failure.clone()));
            }
            driver.note(failure);
        }
        outcome
    }
}
