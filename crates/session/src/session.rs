mod own_clock;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{FrameError, Scale};
use gifcast_files::OutputError;
use gifcast_kit::{Event, Key, KeyEvent, TickLine};
use gifcast_port::{Condition, Facts, Guide, KeyQueue, Moment, Picture, Port};

use crate::clock::Clock;
use crate::live_keys::LiveKeys;
use crate::notice::notice;
use crate::record::Recorders;
use crate::{KeyFile, KeyFileHeader, Pace, Stop};

/// How a session runs, and what it leaves behind.
#[derive(Debug)]
pub struct SessionOptions {
    /// When ticks happen.
    pub pace: Pace,
    /// Screen pixels for each frame pixel; `None` chooses.
    pub zoom: Option<usize>,
    /// The tick after which it ends.
    pub ticks: Option<u64>,
    /// Keys that take the place of the players' until the file's last tick. A headless session
    /// without `ticks` ends there.
    pub keys: Option<KeyFile>,
    /// Where to write the frames as a GIF.
    pub record: Option<PathBuf>,
    /// A frame that equals the one before gets no image of its own in that GIF.
    pub joins_equal_frames: bool,
    /// Where to write the keys, and under which header.
    pub save_keys: Option<(PathBuf, KeyFileHeader)>,
    /// When a file can't be written any further, go on without it, and let
    /// [`finish`](Session::finish) return the error.
    pub outlives_its_files: bool,
    /// Tells the user something.
    pub tell: fn(&str),
}

impl SessionOptions {
    /// A session without end and without files.
    pub fn new(pace: Pace) -> SessionOptions {
        SessionOptions {
            pace,
            zoom: None,
            ticks: None,
            keys: None,
            record: None,
            joins_equal_frames: false,
            save_keys: None,
            outlives_its_files: false,
            tell: |_| {},
        }
    }
}

/// Why a session can't go on.
#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    /// A frame can't be shown.
    #[error(transparent)]
    Frame(#[from] FrameError),
    /// A file can't be written.
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// One run of anything that makes frames. Call [`show`](Session::show) for the first frame, and
/// then [`next_tick`](Session::next_tick) and `show` in turn.
pub struct Session {
    pace: Pace,
    zoom: Option<usize>,
    stop: Stop,
    /// It starts with the first frame.
    clock: Option<Clock>,
    tick: u64,
    /// The present tick has had no frame yet.
    is_frame_due: bool,
    last_tick: Option<u64>,
    local_keys: KeyQueue,
    keys: LiveKeys,
    /// What a source with its own clock has had since the last tick.
    unsaved_events: Vec<Event>,
    script: KeyFile,
    newest: Option<Moment>,
    ports: Vec<Box<dyn Port>>,
    recorders: Recorders,
    tell: fn(&str),
    /// Ticks up to this one don't wait for the clock.
    hurry_until: u64,
}

impl Session {
    /// Claims the files. What they hold stays until the first frame.
    pub fn new(options: SessionOptions, stop: Stop) -> Result<Session, OutputError> {
        let recorders = Recorders::prepare(&options, &stop)?;
        let SessionOptions { pace, zoom, ticks, keys, tell, .. } = options;
        let script_end = keys.as_ref().map(|file| file.last_tick);
        Ok(Session {
            pace,
            zoom,
            stop,
            clock: None,
            tick: 0,
            is_frame_due: false,
            last_tick: ticks.or(script_end.filter(|_| matches!(pace, Pace::Headless(_)))),
            local_keys: KeyQueue::default(),
            keys: LiveKeys::default(),
            unsaved_events: Vec::new(),
            script: keys.unwrap_or_default(),
            newest: None,
            ports: Vec::new(),
            recorders,
            tell,
            hurry_until: 0,
        })
    }

    /// Shows the newest frame and all further ones on `port` too, and takes keys from it.
    pub fn connect(&mut self, port: impl Port + 'static) {
        if let Some(newest) = &self.newest {
            port.show(newest.clone());
        }
        self.ports.push(Box::new(port));
    }

    /// When ticks happen.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// The tick after which it ends, if there is one.
    pub fn last_tick(&self) -> Option<u64> {
        self.last_tick
    }

    /// Where keys go in that don't come through the port, such as the terminal's.
    pub fn local_keys(&self) -> &KeyQueue {
        &self.local_keys
    }

    /// Puts `events` before the players' in the next tick, so that theirs have the last word.
    pub fn press_first(&mut self, events: &[Event]) {
        self.keys.add(events);
    }

    /// Was Enter pressed since the last tick or the last call? No key is lost by asking.
    pub fn has_new_enter(&mut self) -> bool {
        self.collect_keys().contains(&KeyEvent::press(Key::Enter).into())
    }

    /// Keeps the players' new events for the next tick, and returns them.
    fn collect_keys(&mut self) -> Vec<Event> {
        let mut events = self.local_keys.take();
        events.extend(self.ports.iter().flat_map(|port| port.take_events()));
        self.keys.add(&events);
        events
    }

    /// How to tell the user something from another thread.
    pub fn teller(&self) -> fn(&str) {
        self.tell
    }

    /// Tells the user something.
    pub fn tell(&self, message: &str) {
        (self.tell)(message);
    }

    /// What ends the session early.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// The last moment that was shown.
    pub fn newest(&self) -> Option<&Moment> {
        self.newest.as_ref()
    }

    /// Will the next tick take its keys from a key file?
    pub fn is_replaying(&self) -> bool {
        self.tick < self.script.last_tick
    }

    /// Waits for the next tick and returns its keys, or `None` when the session is over.
    pub fn next_tick(&mut self) -> Result<Option<TickLine>, SessionError> {
        if self.last_tick.is_some_and(|last| self.tick >= last) {
            return Ok(None);
        }
        self.start_clock()?;
        if let Some(clock) = self.clock.as_mut().filter(|_| self.tick >= self.hurry_until) {
            clock.wait_for_tick(&self.stop);
        }
        if self.stop.is_requested() {
            return Ok(None);
        }
        let mut line = TickLine { events: self.take_events(), tick: self.tick + 1 };
        self.keep_pointer_in_frame(&mut line.events);
        self.tick = line.tick;
        self.is_frame_due = true;
        self.recorders.push_keys(&line)?;
        Ok(Some(line))
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.collect_keys();
        if !self.is_replaying() {
            return self.keys.take();
        }
        self.keys.forget();
        self.script.lines.events_at(self.tick + 1)
    }

    /// A program may use the pointer's place as an index, so it must be one of its pixels.
    fn keep_pointer_in_frame(&self, events: &mut [Event]) {
        let size = self.newest.as_ref().map_or((1, 1), |newest| newest.picture.size());
        events.iter_mut().for_each(|event| event.keep_within(size));
    }

    fn start_clock(&mut self) -> Result<(), OutputError> {
        if self.clock.is_none() {
            self.clock = Some(Clock::start(self.pace));
            self.recorders.begin()?;
        }
        Ok(())
    }

    /// Shows and records the present tick's frame.
    pub fn show(&mut self, picture: Picture, facts: Facts) -> Result<(), SessionError> {
        let scale = match Scale::new(picture.size(), self.zoom) {
            // A zoom that suited the first size may be too much for a later one.
            Err(_) if self.newest.is_some() => Scale::new(picture.size(), None)?,
            scale => scale?,
        };
        self.start_clock()?;
        let fps = self.pace.fps();
        // A source that doesn't wait for ticks keeps its own time.
        let is_timed = std::mem::take(&mut self.is_frame_due) && fps.is_some();
        let clock = self.clock.as_ref().filter(|_| is_timed);
        let moment = Moment {
            picture,
            scale,
            tick: self.tick,
            facts: Arc::new(facts),
            at: clock.map_or_else(Instant::now, Clock::tick_began),
            lasts: fps.map_or(Duration::ZERO, |fps| fps.time_of(1)),
            is_late: clock.is_some_and(Clock::was_late),
            is_notice: false,
        };
        self.recorders.choose_colors(&moment.picture);
        for port in &self.ports {
            port.show(moment.clone());
        }
        Ok(self.recorders.push_frame(self.newest.insert(moment))?)
    }

    /// Writes what the files lack, about once a second. Showing a frame does so too, so this is
    /// for times when none comes.
    pub fn keep_files_current(&mut self) -> Result<(), SessionError> {
        Ok(self.recorders.keep_current()?)
    }

    /// Tells viewers how the source is doing, until its next frame.
    pub fn report(&self, condition: Condition) {
        for port in &self.ports {
            port.report(condition.clone());
        }
    }

    /// Tells the players what their buttons and seats mean. Call it before showing the frame.
    pub fn guide(&self, guide: Guide) {
        for port in &self.ports {
            port.guide(guide.clone());
        }
    }

    /// Shows viewers a few words over the last frame, until the next. They are not recorded.
    pub fn notice(&mut self, headline: &str, details: &str) {
        let Ok(moment) = notice(self.newest.as_ref(), headline, details) else { return };
        for port in &self.ports {
            port.show(moment.clone());
        }
    }

    /// Replays all but the last `ticks` of the key file at full speed.
    pub fn hurry_to_last(&mut self, ticks: u64) {
        self.hurry_until = self.script.last_tick.saturating_sub(ticks);
    }

    /// Jumps over ticks whose frames were dropped.
    pub fn skip_to(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// Goes back to before the first frame. Viewers stay and the recording goes on, but the key
    /// file that is read, and the one that is written, both start again.
    pub fn restart(&mut self) {
        self.tick = 0;
        self.clock = None;
        self.unsaved_events.clear();
        self.collect_keys();
        self.keys.forget();
    }

    /// Completes the files of a session that stays up without further frames. It deals with a
    /// failure as it would have while it ran.
    pub fn finish_files(&mut self) -> Result<(), OutputError> {
        self.recorders.finish_files()
    }

    /// Completes the files. Dropping the session does so too, but can't report an error.
    pub fn finish(&mut self) -> Result<(), OutputError> {
        self.recorders.finish()
    }
}
