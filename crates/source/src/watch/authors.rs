//! Tells a person's saves from what a program writes into its own folder.
//!
//! No system says who has written a file. But a program that is started again with the same seed
//! writes at the same point of each run, and people don't.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::names::is_source_code;

/// Writes may be reported this late, and their times may differ this much from run to run.
const JITTER: Duration = Duration::from_millis(150);

/// A program that writes at every tick does so at least this often.
const SLOW_TICK: Duration = Duration::from_secs(1);

/// In how many runs in a row a file must be written at the same point. To ignore a save of source
/// code by mistake is the worse fault.
const RUNS_FOR_DATA: u32 = 3;
const RUNS_FOR_SOURCE_CODE: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Person,
    Program,
}

/// When in a run a file was written.
#[derive(Clone, Copy)]
enum Point {
    /// This long after the start, and before the first frame.
    Starting(Duration),
    /// This long after the first frame.
    Running(Duration),
}

/// What is followed from run to run. Some programs give their files new names each time.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    File(PathBuf),
    NewFilesEndingIn(OsString),
}

/// When a subject gets written.
struct Habit {
    /// The last run in which it was written, and the point of the first write there.
    run: u64,
    point: Point,
    /// In how many runs in a row that was the point.
    runs: u32,
    last_write: Instant,
    author: Author,
}

struct Run {
    number: u64,
    started: Instant,
    first_frame: Option<Instant>,
    /// When the program ended.
    ended: Option<Instant>,
}

pub struct Authors {
    run: Run,
    existing: HashSet<PathBuf>,
    habits: HashMap<Subject, Habit>,
}

impl Authors {
    pub fn new(existing: HashSet<PathBuf>) -> Authors {
        let run = Run { number: 0, started: Instant::now(), first_frame: None, ended: None };
        Authors { run, existing, habits: HashMap::new() }
    }

    pub fn note_start(&mut self) {
        self.habits
            .retain(|_, habit| habit.author == Author::Program || habit.run == self.run.number);
        let number = self.run.number + 1;
        self.run = Run { number, started: Instant::now(), first_frame: None, ended: None };
    }

    pub fn note_frame(&mut self) {
        self.run.first_frame.get_or_insert_with(Instant::now);
    }

    pub fn note_end(&mut self) {
        self.run.ended = Some(Instant::now());
    }

    /// Who has probably written `path` at this `time`.
    pub fn of(&mut self, path: &Path, time: Instant) -> Author {
        let is_new = self.existing.insert(path.to_owned());
        let file = Subject::File(path.to_owned());
        let is_source = is_source_code(path);
        // Only a build writes source code, and that is over by the first frame.
        let point = self.run.point_at(time).filter(|point| !is_source || point.is_at_the_start());
        let Some(point) = point else {
            self.habits.remove(&file);
            return Author::Person;
        };
        let write = Write { run: self.run.number, point, time, is_source };
        let mut is_new_output = false;
        if is_new && !is_source {
            let kind = Subject::NewFilesEndingIn(path.extension().unwrap_or_default().to_owned());
            is_new_output =
                self.note(kind, &write).author == Author::Program || point.is_at_the_start();
        }
        let habit = self.note(file, &write);
        if is_new_output {
            habit.author = Author::Program;
        }
        habit.author
    }

    fn note(&mut self, subject: Subject, write: &Write) -> &mut Habit {
        let Write { run, point, time, .. } = *write;
        let first = Habit { run, point, runs: 1, last_write: time, author: Author::Person };
        let habit = self.habits.entry(subject).or_insert(first);
        if habit.run < run {
            habit.note_first_of_run(write);
        } else if !habit.goes_on_with(write) {
            habit.author = Author::Person;
        }
        habit.last_write = time;
        habit
    }
}

struct Write {
    run: u64,
    point: Point,
    time: Instant,
    is_source: bool,
}

impl Habit {
    fn note_first_of_run(&mut self, write: &Write) {
        let is_built_again = self.author == Author::Program
            && self.point.is_at_the_start()
            && write.point.is_at_the_start();
        if is_built_again || self.point.is_near(write.point) {
            self.runs += 1;
        } else {
            self.runs = 1;
            self.author = Author::Person;
        }
        if self.runs >= if write.is_source { RUNS_FOR_SOURCE_CODE } else { RUNS_FOR_DATA } {
            self.author = Author::Program;
        }
        self.run = write.run;
        self.point = write.point;
    }

    /// Can a further `write` in the same run be by the same author? People who happen to save in a
    /// rhythm don't keep it up, so a pause ends the matter.
    fn goes_on_with(&self, write: &Write) -> bool {
        let is_opened_at_each_start = self.point.is_at_the_start() && self.runs > 1;
        let rhythm = match self.point {
            Point::Running(time) => time.max(SLOW_TICK),
            Point::Starting(_) => SLOW_TICK,
        };
        (is_opened_at_each_start && !write.is_source)
            || write.time - self.last_write < rhythm + JITTER
    }
}

impl Run {
    /// `None` if the program was no longer running.
    fn point_at(&self, time: Instant) -> Option<Point> {
        if self.ended.is_some_and(|ended| time > ended + JITTER) {
            return None;
        }
        Some(match self.first_frame.filter(|&first| first <= time) {
            Some(first) => Point::Running(time - first),
            None => Point::Starting(time - self.started),
        })
    }
}

impl Point {
    fn is_at_the_start(self) -> bool {
        match self {
            Point::Starting(_) => true,
            Point::Running(time) => time < 2 * JITTER,
        }
    }

    /// The time that a build takes varies much more than that of a tick.
    fn is_near(self, other: Point) -> bool {
        match (self, other) {
            (Point::Starting(a), Point::Starting(b)) => a.abs_diff(b) < JITTER + a.max(b) / 4,
            (Point::Running(a), Point::Running(b)) => a.abs_diff(b) < JITTER + a.max(b) / 50,
            // A write just before the first frame may be reported just after it.
            _ => self.is_at_the_start() && other.is_at_the_start(),
        }
    }
}
