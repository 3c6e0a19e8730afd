//! What is wrong with a task, in any exercise.

use std::collections::BTreeMap;
use std::fmt;
use std::process::ExitStatus;

use gifcast_codec::Raster;
use gifcast_kit::{Cell, Direction, TickLine};

use super::trouble::HANGS;
use super::{Pictures, Symbol};

/// What a judge returns, and each step that it takes.
pub type Outcome<T = ()> = Result<T, Box<Failure>>;

/// A mistake in words. Both parts start in lower case, and have no full stop at their end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// What was seen.
    pub what: String,
    /// What to do about it. It may be empty.
    pub advice: String,
}

impl Diagnosis {
    /// What was seen, and what to do about it.
    pub fn new(what: impl Into<String>, advice: impl Into<String>) -> Diagnosis {
        Diagnosis { what: what.into(), advice: advice.into() }
    }
}

/// Both parts as one sentence.
impl fmt::Display for Diagnosis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Diagnosis { what, advice } = self;
        let sentence = if advice.is_empty() { what.clone() } else { format!("{what}; {advice}") };
        let full_stop = if sentence.ends_with(['.', '?', '!']) { "" } else { "." };
        write!(formatter, "{sentence}{full_stop}")
    }
}

/// The first thing that is wrong with a task. A [`Run`](super::Run) makes it.
#[derive(Clone, Debug, Default)]
pub struct Failure {
    /// The name of the task that it counts against.
    pub task: String,
    /// What happened, and the advice.
    pub diagnosis: Diagnosis,
    /// The seed of that run. There is none if the program could not be built or started.
    pub seed: Option<u64>,
    /// The ticks with keys that led there.
    pub keys: Vec<TickLine>,
    /// The first wrong tick; 0 is the first frame.
    pub tick: u64,
    /// The frame of that tick, if one came, and what is wrong in it.
    pub pictures: Option<Pictures>,
    /// The last frames before that tick, oldest first, with one pixel for each cell.
    pub lead_up: Vec<Raster>,
    /// For the ticks of those frames and of the wrong one, as far as the judge knows.
    pub headings: BTreeMap<u64, Heading>,
    /// The same for the expected picture.
    pub expected_heading: Option<Heading>,
    /// How the program broke down, if the failure is not that of a wrong frame.
    pub breakdown: Option<Breakdown>,
    /// If it broke down, the end of its standard error, or its compiler's first error.
    pub last_words: String,
}

/// Where something is, and which way it goes. One frame can't show that, so a replay adds an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    /// Where it is.
    pub cell: Cell,
    /// Which way it goes.
    pub direction: Direction,
}

/// Why no frame came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// The program could not be started.
    NotStarted,
    /// Its compiler refuses it.
    NotCompiled,
    /// It ended with a failure.
    Crashed(ExitStatus),
    /// It took too long for a frame, or for all of them.
    OutOfTime,
    /// It computes without end, or waits for input, while a frame is due. No busy machine does that.
    Stuck,
    /// It ended too early, or wrote something else.
    NoFrame,
}

impl Failure {
    /// Counts it against another task than the one that is being judged. If a judge returns such a
    /// failure, its own task is left unchecked.
    pub fn against(mut self: Box<Self>, task: &str) -> Box<Failure> {
        self.task = task.to_owned();
        self
    }

    /// Adds the picture that was `expected`, and marks each cell whose colour differs from it.
    pub fn expecting(mut self: Box<Self>, expected: Raster) -> Box<Failure> {
        if let Some(pictures) = &mut self.pictures {
            pictures.expect(expected);
        }
        self
    }

    /// Marks these cells as the wrong ones, and no others.
    pub fn marking(mut self: Box<Self>, cells: impl IntoIterator<Item = Cell>) -> Box<Failure> {
        if let Some(pictures) = &mut self.pictures {
            pictures.differences = cells.into_iter().collect();
        }
        self
    }

    /// Says what the pictures' colours stand for.
    pub fn with_legend(mut self: Box<Self>, legend: Vec<Symbol>) -> Box<Failure> {
        if let Some(pictures) = &mut self.pictures {
            pictures.legend = legend;
        }
        self
    }

    /// Did the program hang before it began its frame?
    pub(crate) fn is_hang(&self) -> bool {
        self.diagnosis.what.starts_with(HANGS)
    }

    /// When it happened, such as `at tick 12`.
    pub fn moment(&self) -> String {
        match (self.breakdown, self.tick) {
            (Some(Breakdown::NotCompiled | Breakdown::NotStarted), _) => "before the start".into(),
            (_, 0) => "in the first frame".into(),
            (_, tick) => format!("at tick {tick}"),
        }
    }

    /// When it happened and the diagnosis, in one line.
    pub fn detail(&self) -> String {
        let mut moment = self.moment();
        moment[..1].make_ascii_uppercase();
        format!("{moment}: {}", self.diagnosis)
    }

    /// The last line of its [`last_words`](Failure::last_words). A compiler's says nothing, and its
    /// error is in the diagnosis.
    pub fn last_line(&self) -> Option<&str> {
        let is_compilers = self.breakdown == Some(Breakdown::NotCompiled);
        self.last_words.lines().next_back().filter(|_| !is_compilers)
    }
}
