//! One run of the program, as a judge plays it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use gifcast_codec::Raster;
use gifcast_kit::{Board, Event, Key, KeyEvent, TickLine};

use super::submission::Submission;
use super::trouble::Trouble;
use super::{Breakdown, Diagnosis, Driver, Failure, Heading, Outcome, Pictures, Printed};

/// A failure keeps at most this many of the frames before it.
const LEAD_UP_FRAMES: usize = 40;

/// The running program. Whatever keeps a frame from coming is returned as a [`Failure`] of the task
/// that is being judged, and the run is then over. Dropping it ends the program.
pub struct Run<'a> {
    submission: Submission<'a>,
    driver: &'a Driver<'a>,
    seed: u64,
    keys: Vec<TickLine>,
    whole_frame: Raster,
    frame: Raster,
    lead_up: VecDeque<Raster>,
    headings: BTreeMap<u64, Heading>,
}

impl<'a> Run<'a> {
    /// Pixels that are too many come behind a frame, which takes a moment to see. The
    /// `is_first_run` waits for that, so that they count against the first task.
    pub(super) fn begin(
        mut submission: Submission<'a>,
        seed: u64,
        driver: &'a Driver<'a>,
        is_first_run: bool,
    ) -> Outcome<Run<'a>> {
        let fail = |trouble: Trouble| {
            let is_built = trouble.breakdown != Breakdown::NotCompiled;
            let mut failure = trouble.failure_of(&driver.task());
            failure.seed = is_built.then_some(seed);
            failure
        };
        let whole_frame = submission.frame().map_err(fail)?;
        if is_first_run && let Some(trouble) = submission.surplus_pixels() {
            return Err(fail(trouble));
        }
        let frame = whole_frame.clone();
        let (keys, lead_up, headings) = Default::default();
        let mut run = Run { submission, driver, seed, keys, whole_frame, frame, lead_up, headings };
        run.frame = run.cells()?;
        driver.note_frame(&run.frame);
        Ok(run)
    }

    /// The newest frame, with one pixel for each cell.
    pub fn frame(&self) -> &Raster {
        &self.frame
    }

    /// The newest frame at the program's own zoom.
    pub fn whole_frame(&self) -> &Raster {
        &self.whole_frame
    }

    /// The tick of the newest frame; 0 for the first.
    pub fn tick(&self) -> u64 {
        self.submission.tick()
    }

    /// How long the program took for the newest frame.
    pub fn time_taken(&self) -> Duration {
        self.submission.time_taken()
    }

    /// Lets a replay draw an arrow on the newest frame.
    pub fn note_heading(&mut self, heading: Heading) {
        self.headings.insert(self.tick(), heading);
        if self.headings.len() > LEAD_UP_FRAMES + 1 {
            self.headings.pop_first();
        }
    }

    /// Plays one tick in which at most one `key` is pressed, and returns its frame.
    pub fn press(&mut self, key: Option<Key>) -> Outcome<Raster> {
        self.step(Vec::from_iter(key.map(|key| KeyEvent::press(key).into())))
    }

    /// Plays one tick with these `events`, and returns its frame.
    pub fn step(&mut self, events: Vec<Event>) -> Outcome<Raster> {
        let line = TickLine { tick: self.tick() + 1, events };
        if !line.events.is_empty() {
            self.keys.push(line.clone());
        }
        self.lead_up.push_back(self.frame.clone());
        let room = self.driver.options.lead_up_cells / self.frame.pixels().len().max(1);
        if self.lead_up.len() > room.clamp(1, LEAD_UP_FRAMES) {
            self.lead_up.pop_front();
        }
        self.submission.send(line);
        self.whole_frame = self.submission.frame().map_err(|trouble| self.locate(trouble))?;
        self.frame = self.cells()?;
        // A few frames from early and from late are enough to choose from.
        if self.tick().is_power_of_two() {
            self.driver.note_frame(&self.frame);
        }
        Ok(self.frame.clone())
    }

    /// Closes the program's input, waits for its end, and returns what it has printed.
    pub fn finish(&mut self) -> Outcome<Printed> {
        self.submission.finish().map_err(|trouble| self.locate(trouble))
    }

    /// A failure at the newest frame, with that as its picture. If the program has written more
    /// than that frame, the failure says so instead, because that puts any picture out of step.
    pub fn failure(&mut self, diagnosis: Diagnosis) -> Box<Failure> {
        let surplus = self.submission.surplus();
        let mut failure = self.failure_with(surplus.unwrap_or(diagnosis));
        failure.pictures = Some(Pictures::of(self.frame.clone()));
        failure
    }

    /// Has the program written more than the frames that it was asked for?
    pub(crate) fn has_surplus(&mut self) -> bool {
        self.submission.surplus().is_some()
    }

    fn failure_with(&self, diagnosis: Diagnosis) -> Box<Failure> {
        Box::new(Failure {
            task: self.driver.task(),
            diagnosis,
            seed: Some(self.seed),
            keys: self.keys.clone(),
            tick: self.tick(),
            lead_up: self.lead_up.iter().cloned().collect(),
            headings: self.headings.clone(),
            ..Failure::default()
        })
    }

    fn locate(&self, trouble: Trouble) -> Box<Failure> {
        let mut failure = self.failure_with(trouble.diagnosis);
        failure.breakdown = Some(trouble.breakdown);
        failure.last_words = trouble.last_words;
        failure
    }

    fn cells(&self) -> Outcome<Raster> {
        let Some(board) = self.driver.layout.board else { return Ok(self.whole_frame.clone()) };
        middles_of_cells(&self.whole_frame, board).ok_or_else(|| {
            let (width, height) = self.whole_frame.size();
            self.failure_with(Diagnosis::new(
                format!("the picture has {width}×{height} pixels"),
                format!(
                    "it must have {}×{} or a whole multiple of that",
                    board.width, board.height
                ),
            ))
        })
    }
}

/// `None` if the `frame` is no whole zoom of the `board`.
fn middles_of_cells(frame: &Raster, board: Board) -> Option<Raster> {
    let (columns, rows) = (usize::try_from(board.width).ok()?, usize::try_from(board.height).ok()?);
    let (width, height) = frame.size();
    let zoom = width.checked_div(columns)?;
    if (width, height) != (columns * zoom, rows * zoom) {
        return None;
    }
    if zoom == 1 {
        return Some(frame.clone());
    }
    let middle = |at: i32| at as usize * zoom + zoom / 2;
    let colors = board.cells().flat_map(|at| frame.pixels()[middle(at.y) * width + middle(at.x)]);
    Raster::new(columns, rows, colors.collect()).ok()
}
