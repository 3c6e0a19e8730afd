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

/// The runs in a row in which a subject was written at the same point.
struct Streak {
    last_run: u64,
    point: Point,
    length: u32,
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
    streaks: HashMap<Subject, Streak>,
    of_the_program: HashSet<Subject>,
}

impl Authors {
    pub fn new(existing: HashSet<PathBuf>) -> Authors {
        let run = Run { number: 0, started: Instant::now(), first_frame: None, ended: None };
        Authors { run, existing, streaks: HashMap::new(), of_the_program: HashSet::new() }
    }

    pub fn note_start(&mut self) {
        self.streaks.retain(|_, streak| streak.last_run == self.run.number);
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
        let file = Subject::File(path.to_owned());
        let is_new = self.existing.insert(path.to_owned());
        let Some(point) = self.run.point_at(time) else {
            self.streaks.remove(&file);
            return Author::Person;
        };
        let is_the_programs = match (is_new, is_source_code(path)) {
            _ if self.of_the_program.contains(&file) => true,
            (_, true) => self.repeats(&file, point, RUNS_FOR_SOURCE_CODE),
            (true, false) if point.is_at_the_start() => true,
            (true, false) => {
                let ending = path.extension().unwrap_or_default().to_owned();
                let kind = Subject::NewFilesEndingIn(ending);
                self.repeats(&file, point, RUNS_FOR_DATA)
                    | self.repeats(&kind, point, RUNS_FOR_DATA)
            }
            (false, false) => self.repeats(&file, point, RUNS_FOR_DATA),
        };
        if !is_the_programs {
            return Author::Person;
        }
        self.of_the_program.insert(file);
        Author::Program
    }

    /// Notes a write at `point`. Has that ever happened in enough `runs` in a row?
    fn repeats(&mut self, subject: &Subject, point: Point, runs: u32) -> bool {
        let run = self.run.number;
        let first = Streak { last_run: run, point, length: 1 };
        let streak = self.streaks.entry(subject.clone()).or_insert(first);
        if streak.last_run < run {
            let length = if streak.point.is_near(point) { streak.length + 1 } else { 1 };
            *streak = Streak { last_run: run, point, length };
        }
        if streak.length >= runs {
            self.of_the_program.insert(subject.clone());
        }
        self.of_the_program.contains(subject)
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
