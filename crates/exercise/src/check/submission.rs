//! The student's program, one frame at a time and within its time limits.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gifcast_codec::{Problem, Raster, ReadError};
use gifcast_kit::{Direction, KeyEvent, TickLine};
use gifcast_source::{Fault, Program, Reply};
use parking_lot::Mutex;

use super::{Breakdown, CheckError, CheckOptions, Failure, Sight, Task};

/// This much of the end of the program's standard error is kept, in bytes.
const LAST_WORDS: usize = 1500;

const TOO_SLOW: &str =
    "the program is too slow to be checked; don't sleep in it, gifcast keeps the time";
const ENDED_EARLY: &str =
    "the program ended, but it must go on until its input ends, also after a game is over";

pub struct Submission {
    program: Program,
    options: CheckOptions,
    /// What the program has left of its time for the whole check. Ours doesn't count.
    pub time_left: Duration,
    errors: Arc<Mutex<VecDeque<u8>>>,
    /// Closes once they are all read.
    errors_ended: Receiver<()>,
    tick: u64,
    keys: Vec<TickLine>,
    pub has_hung: bool,
    left_children: bool,
}

impl Submission {
    pub fn start(
        mut command: Command,
        options: CheckOptions,
        time_left: Duration,
    ) -> Result<Submission, CheckError> {
        let errors = Arc::default();
        let errors_ended = keep_last_words(&mut command, Arc::clone(&errors))?;
        // The verdict is all that the checker has to say.
        let program =
            Program::start(&mut command, options.seed, |_warning| {}).map_err(CheckError::Start)?;
        Ok(Submission {
            program,
            options,
            time_left,
            errors,
            errors_ended,
            tick: 0,
            keys: vec![],
            has_hung: false,
            left_children: false,
        })
    }

    /// Sends the next tick line.
    pub fn send(&mut self, key: Option<Direction>) {
        self.tick += 1;
        let line = TickLine {
            tick: self.tick,
            events: Vec::from_iter(key.map(|key| KeyEvent::press(key.key()).into())),
        };
        self.keys.extend(key.map(|_| line.clone()));
        self.program.send(line);
    }

    /// The frame that is due. If the program breaks down instead, that counts against `task`.
    pub fn frame(&mut self, task: Task) -> Result<Raster, Box<Failure>> {
        let outcome = self.wait_for_frame();
        self.time_left = self.time_left.saturating_sub(self.program.waited());
        let (breakdown, hint) = match outcome {
            Ok(frame) => return Ok(frame),
            Err(trouble) => trouble,
        };
        self.has_hung = breakdown == Breakdown::OutOfTime;
        self.end();
        // A process that has escaped could keep them open for ever.
        let _ = self.errors_ended.recv_timeout(Duration::from_secs(1));
        let errors = String::from_utf8_lossy(self.errors.lock().make_contiguous()).into_owned();
        let mut failure = self.failure(task, &hint, None);
        failure.breakdown = Some(breakdown);
        // What goes to a terminal or into XML must not steer either.
        failure.last_words =
            errors.replace(|c: char| c.is_control() && c != '\n', "").trim().to_owned();
        Err(failure)
    }

    fn wait_for_frame(&mut self) -> Result<Raster, (Breakdown, String)> {
        let timeout = self.options.timeout.saturating_mul(if self.tick == 0 { 3 } else { 1 });
        loop {
            let reply = self.program.reply();
            let waited = self.program.waited();
            let trouble = match reply {
                _ if waited > self.time_left || self.options.stop.is_requested() => {
                    (Breakdown::OutOfTime, TOO_SLOW.into())
                }
                Ok(Reply::Frame(frame)) => return Ok(frame.into_raster()),
                Ok(Reply::NotYet) if waited <= timeout => continue,
                Ok(Reply::NotYet) => (Breakdown::OutOfTime, self.explain(&self.program.stall())),
                Ok(Reply::Ended) => (Breakdown::NoFrame, ENDED_EARLY.into()),
                Err(Fault::Crashed { status, .. }) => {
                    (Breakdown::Crashed(status), format!("the program crashed ({status})"))
                }
                Err(fault) => (Breakdown::NoFrame, self.explain(&fault)),
            };
            return Err(trouble);
        }
    }

    /// In a skeleton, whatever is wrong with the first frame's pixels comes from two functions.
    fn explain(&self, fault: &Fault) -> String {
        use Problem::{AboveMaxval, NotANumber};
        match fault {
            Fault::Incomplete { tick: 0, .. } => {
                format!("{fault}. field_positions must list all 1024 positions")
            }
            Fault::BadFrame(ReadError {
                frame: 1,
                problem: NotANumber { .. } | AboveMaxval { .. },
            }) => {
                format!("{fault}. colorize must give three numbers from 0 to 3")
            }
            _ => fault.to_string(),
        }
    }

    /// A failure at the present tick.
    pub fn failure(&self, task: Task, hint: &str, sights: Option<[Sight; 2]>) -> Box<Failure> {
        let hint = match self.program.is_ahead() && sights.is_some() && self.tick > 0 {
            true => {
                "the program writes more than it is asked for: one frame at the start, then one for each line"
            }
            false => hint,
        };
        Box::new(Failure {
            task,
            tick: self.tick,
            sights,
            seed: Some(self.options.seed),
            keys: self.keys.clone(),
            ..*Failure::without_a_run(hint)
        })
    }

    /// Ends the program. Returns whether it left processes behind.
    pub fn end(&mut self) -> bool {
        self.left_children |= self.program.end() > 0;
        self.left_children
    }
}

impl Failure {
    pub(super) fn without_a_run(hint: &str) -> Box<Failure> {
        let hint = format!("{hint}.");
        Box::new(Failure {
            task: Task::Board,
            tick: 0,
            hint,
            sights: None,
            seed: None,
            keys: vec![],
            breakdown: None,
            last_words: String::new(),
        })
    }
}

/// Thousands of ticks of debug output would bury the verdict, so only its end is kept.
fn keep_last_words(
    command: &mut Command,
    kept: Arc<Mutex<VecDeque<u8>>>,
) -> io::Result<Receiver<()>> {
    let (still_reading, ended) = mpsc::channel();
    let (mut reader, writer) = io::pipe()?;
    command.stderr(writer);
    let read = move || {
        let _still_reading = still_reading;
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = reader.read(&mut buffer) {
            let mut kept = kept.lock();
            kept.extend(&buffer[..count]);
            let surplus = kept.len().saturating_sub(LAST_WORDS);
            kept.drain(..surplus);
        }
    };
    std::thread::Builder::new().name("standard error".into()).spawn(read).map(|_| ended)
}
