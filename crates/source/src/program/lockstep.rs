//! The program protocol: a tick line goes in, a frame comes out.

use std::io::Write;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Duration, Instant};

use gifcast_codec::{Incoming, Supply};
use gifcast_kit::TickLine;
use gifcast_session::GLANCE;

use super::Fault;
use super::family::Family;
use super::overheard::Overheard;
use crate::frames::{Delivery, Frames, Next};
use crate::open::open;
use crate::stopwatch::Stopwatch;

/// How long a program gets to end by itself, once its input or its output has ended.
const GRACE: Duration = Duration::from_millis(500);

/// A program that leaves this many lines unread never reads any, and misses nothing.
const UNREAD_LINES: usize = 64;

/// What became of the frame that is due.
#[derive(Debug)]
pub enum Reply {
    /// Here it is.
    Frame(Incoming),
    /// It has not come in the last few hundredths of a second.
    NotYet,
    /// The program has ended in good order instead.
    Ended,
}

/// What is done with frames that are JPEG.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JpegFrames {
    /// That is slower, but shows whether they are damaged.
    Decoded,
    PassedOn,
}

/// A running program. Dropping it ends the program, and all that it has started.
pub struct Program {
    child: Child,
    family: Option<Family>,
    lines: Option<SyncSender<TickLine>>,
    frames: Frames,
    overheard: Overheard,
    /// The tick whose frame is due, and since when.
    tick: u64,
    wait: Stopwatch,
}

impl Program {
    /// Starts `command`. Its first frame is then due. Warnings about its output go to `tell`.
    pub fn start(command: &mut Command, seed: u64, tell: fn(&str)) -> Result<Program, Fault> {
        Program::start_with(command, seed, JpegFrames::Decoded, tell)
    }

    pub(super) fn start_with(
        command: &mut Command,
        seed: u64,
        jpeg_frames: JpegFrames,
        tell: fn(&str),
    ) -> Result<Program, Fault> {
        let program = command.get_program().to_string_lossy().into_owned();
        Program::try_start(command, seed, jpeg_frames, tell)
            .map_err(|cause| Fault::Start { program, cause })
    }

    fn try_start(
        command: &mut Command,
        seed: u64,
        jpeg_frames: JpegFrames,
        tell: fn(&str),
    ) -> std::io::Result<Program> {
        command.env("GIFCAST_SEED", seed.to_string()).env("GIFCAST_PROTOCOL", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let family = Family::new()?;
        let mut child = family.spawn(command)?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(std::io::ErrorKind::BrokenPipe)?;
        let overheard = Overheard::default();
        let output = overheard.tap(output);
        let open_reader =
            move || open(output, None, tell).decodes_jpeg(jpeg_frames == JpegFrames::Decoded);
        let delivery = Delivery {
            supply: Supply::Lockstep,
            limit: u64::MAX,
            skips_bad_frames: false,
            remarks: None,
        };
        Ok(Program {
            lines: Some(write_lines(input)?),
            frames: Frames::read(open_reader, delivery)?,
            overheard,
            child,
            family: Some(family),
            tick: 0,
            wait: Stopwatch::start(),
        })
    }

    /// The id of its process.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends a tick line. Its frame is then due.
    pub fn send(&mut self, line: TickLine) {
        self.tick = line.tick;
        self.wait = Stopwatch::start();
        // A program that has ended is noticed by its output.
        let _ = self.lines.as_ref().map(|lines| lines.try_send(line));
    }

    /// Waits briefly for the frame that is due.
    pub fn reply(&mut self) -> Result<Reply, Fault> {
        let next = self.frames.next();
        self.wait.look();
        let (outcome, grace) = match next {
            Next::Frame(_, frame) => return Ok(Reply::Frame(frame)),
            // A child of the program may keep the output open after a crash.
            Next::NotYet | Next::Skipped(_) => (Ok(Reply::NotYet), Duration::ZERO),
            Next::End if self.tick == 0 => (Err(Fault::NoFrame), GRACE),
            Next::End => (Ok(Reply::Ended), GRACE),
            Next::Failed(error) => match Fault::from(error) {
                // Many programs crash at the end of their input, which is not why a frame is short.
                fault if fault.is_truncation() && !self.is_input_closed() => (Err(fault), GRACE),
                fault => return Err(fault),
            },
        };
        match self.exit_status(grace) {
            Some(status) if !status.success() => Err(Fault::Crashed { tick: self.tick, status }),
            _ => outcome,
        }
    }

    /// How long the frame has been due, as of the last reply. Time in which we were stopped
    /// ourselves doesn't count.
    pub fn waited(&self) -> Duration {
        self.wait.counted()
    }

    /// The likeliest reason why the frame that is due has not come.
    pub fn stall(&self) -> Fault {
        let (tick, waited) = (self.tick, self.waited());
        match tick {
            _ if self.has_begun_frame() => Fault::Incomplete { tick, waited },
            0 => Fault::Silent { waited },
            _ => Fault::Hangs { tick, waited },
        }
    }

    /// Has the frame that is due begun to arrive?
    pub fn has_begun_frame(&self) -> bool {
        self.frames.begun() > self.tick
    }

    /// Has it written a frame that no line asked for?
    pub fn is_ahead(&self) -> bool {
        self.frames.begun() > self.tick + 1
    }

    /// Tells it that no further line will come.
    pub fn close_input(&mut self) {
        self.overheard.listen();
        self.lines = None;
    }

    /// Has it been told that?
    pub fn is_input_closed(&self) -> bool {
        self.lines.is_none()
    }

    /// Waits briefly for it to end. Returns how it did, and the first megabyte of what it has
    /// written since its input was closed.
    pub fn ending(&mut self) -> Option<(ExitStatus, Vec<u8>)> {
        let status = self.exit_status(Duration::ZERO);
        // A child of the program may keep the output open.
        let deadline = Instant::now() + if status.is_some() { GRACE } else { Duration::ZERO };
        loop {
            if self.overheard.has_ended() {
                self.exit_status(GLANCE);
                break;
            }
            // The reader goes on only if its frames are taken.
            self.frames.next();
            if Instant::now() >= deadline {
                break;
            }
        }
        self.wait.look();
        Some((status?, self.overheard.bytes()))
    }

    /// Closes its input, and then ends whatever still runs. Returns how many processes it had
    /// started and left behind.
    pub fn end(&mut self) -> usize {
        let Some(family) = self.family.take() else { return 0 };
        self.lines = None;
        let is_running = self.exit_status(GRACE).is_none();
        let killed = family.end();
        let _ = self.child.kill();
        let _ = self.child.wait();
        // The children of a program that has to be killed had no chance to end.
        if is_running { 0 } else { killed }
    }

    fn exit_status(&mut self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < patience => {
                    std::thread::sleep(Duration::from_millis(2))
                }
                status => return status.ok().flatten(),
            }
        }
    }
}

/// Lines are written on a thread of their own, because a program that doesn't read would block it.
fn write_lines(mut input: ChildStdin) -> std::io::Result<SyncSender<TickLine>> {
    let (sender, lines) = sync_channel::<TickLine>(UNREAD_LINES);
    let write =
        move || lines.iter().try_for_each(|line| input.write_all(format!("{line}\n").as_bytes()));
    std::thread::Builder::new().name("tick lines".into()).spawn(write)?;
    Ok(sender)
}

impl Drop for Program {
    fn drop(&mut self) {
        self.end();
    }
}
