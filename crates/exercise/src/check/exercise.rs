//! What an exercise is, and the order in which its tasks are judged.

use std::collections::HashMap;
use std::process::Command;
use std::sync::Arc;

use gifcast_kit::Board;

use super::report::total;
use super::{CheckError, CheckOptions, Driver, Outcome, Report, TaskReport, Verdict};
use crate::{GivenFiles, Player};

/// Something for students to program, and the way to mark it.
#[derive(Clone)]
pub struct Exercise {
    /// Its name on the command line.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// The programs that a teacher hands out with it, so that an untouched one isn't taken for a
    /// student's work. A built-in exercise's are known by its name.
    pub own_skeletons: Vec<String>,
    /// What students get beside their program, and so may not hand in.
    pub given_files: GivenFiles,
    /// What its frames are like.
    pub layout: Layout,
    /// Its tasks, in the order in which they are judged. Each has a name of its own.
    pub tasks: Vec<Task>,
    /// Who plays a solution for people to watch.
    pub player: Player,
}

/// What the driver must know of an exercise's frames to find the mistakes that all have in common.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The cells of a frame, which may be drawn at any whole zoom. Without a board, any size will
    /// do, and each pixel is a cell.
    pub board: Option<Board>,
    /// At least this many frames make a whole check. A program whose pace can't get through them
    /// in time is stopped early. With 0, none is. Otherwise each frame is light work, so a program
    /// that computes one for seconds is taken to hang.
    pub least_frames: u32,
    /// Its tasks have nothing to do with each other, so a program that hangs in one may pass the next.
    pub goes_on_after_a_hang: bool,
    /// Where the skeleton decides how many pixels a frame has.
    pub advice_on_pixels: Option<String>,
    /// Where the skeleton makes a pixel's numbers.
    pub advice_on_colors: Option<String>,
}

type Judge = dyn Fn(&Driver) -> Outcome + Send + Sync;

/// A part of an exercise that earns points.
#[derive(Clone)]
pub struct Task {
    /// Its name in the handout.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    needs: Vec<String>,
    judge: Arc<Judge>,
}

impl Task {
    /// A task that works unless its `judge` finds a failure. The judge may be called again from
    /// the start, so it must keep nothing from call to call.
    pub fn new(
        name: impl Into<String>,
        points: f64,
        judge: impl Fn(&Driver) -> Outcome + Send + Sync + 'static,
    ) -> Task {
        Task { name: name.into(), points, needs: Vec::new(), judge: Arc::new(judge) }
    }

    /// This task, left unchecked unless the judge of an `earlier` one got to its end.
    pub fn needing(mut self, earlier: impl Into<String>) -> Task {
        self.needs.push(earlier.into());
        self
    }
}

impl Exercise {
    /// The points of all its tasks.
    pub fn worth(&self) -> f64 {
        total(self.tasks.iter().map(|task| task.points))
    }

    /// Checks a solution. `command` is called for each start of the program.
    pub fn check(
        &self,
        command: impl Fn() -> Command,
        options: &CheckOptions,
    ) -> Result<Report, CheckError> {
        let driver = Driver::new(&command, &self.layout, options);
        // For each task that was not judged to its end, the task whose failure was in the way.
        let mut obstacles: HashMap<&str, String> = HashMap::new();
        let mut obstacle_to_all = None;
        for task in &self.tasks {
            let needed = task.needs.iter().find_map(|earlier| obstacles.get(earlier.as_str()));
            let obstacle = needed.or(obstacle_to_all.as_ref()).cloned();
            if let Some(obstacle) = obstacle.or_else(|| driver.obstacle_to(&task.name)) {
                obstacles.insert(&task.name, obstacle);
            } else if let Err(failure) = driver.attempt(&task.name, &*task.judge)? {
                obstacles.insert(&task.name, failure.task.clone());
                obstacle_to_all = driver.has_given_up().then(|| failure.task.clone());
                driver.note(*failure);
            }
        }

        let report_on = |task: &Task| {
            let verdict = match (driver.failure_of(&task.name), obstacles.get(task.name.as_str())) {
                (Some(failure), _) => Verdict::Failed(failure),
                (None, Some(obstacle)) => Verdict::Needs(obstacle.clone()),
                (None, None) => Verdict::Passed,
            };
            TaskReport::new(task, verdict)
        };
        let tasks = self.tasks.iter().map(report_on).collect();
        let picture = driver.busiest_frame().map(|frame| frame.shrunk(Report::PICTURE_SIDE));
        Ok(Report { tasks, left_children: driver.left_children.get(), picture })
    }
}
