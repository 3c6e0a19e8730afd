//! A session's side of a source that doesn't wait for ticks, such as a program with a window.
//!
//! Such a source shows frames whenever it has them, and gets events as soon as they come. Ticks only
//! count the time since its first frame, for key files and for the end.

use std::task::Waker;

use gifcast_files::OutputError;
use gifcast_kit::{Event, TickLine};
use gifcast_port::Appearance;

use super::{Session, SessionError};

impl Session {
    /// The events that are due by now, or `None` when the session is over. It never waits.
    pub fn take_due_events(&mut self) -> Result<Option<Vec<Event>>, SessionError> {
        let last_tick = self.last_tick.unwrap_or(u64::MAX);
        let Some(clock) = &self.clock else { return Ok(Some(Vec::new())) };
        if self.tick >= last_tick {
            return Ok(None);
        }
        let present_tick = clock.ticks_passed().min(last_tick);

        let mut due = Vec::new();
        while self.tick < present_tick {
            if self.is_replaying() {
                due.extend(self.take_events_to_save());
            }
            self.end_tick()?;
        }
        if !self.is_replaying() {
            due.extend(self.take_events_to_save());
        }
        Ok(Some(due))
    }

    fn end_tick(&mut self) -> Result<(), OutputError> {
        self.tick += 1;
        let count = TickLine::room_for(&self.unsaved_events);
        let events = self.unsaved_events.drain(..count).collect();
        self.recorders.push_keys(&TickLine { tick: self.tick, events })
    }

    fn take_events_to_save(&mut self) -> Vec<Event> {
        let mut events = self.take_events();
        self.keep_pointer_in_frame(&mut events);
        self.unsaved_events.extend_from_slice(&events);
        events
    }

    /// Has `waker` woken whenever a viewer sends an event.
    pub fn wake_on_events(&self, waker: &Waker) {
        for port in &self.ports {
            port.wake_on_events(waker.clone());
        }
    }

    /// Would anybody see a new frame? See [`Port::wants_frame`](gifcast_port::Port::wants_frame).
    pub fn wants_frame(&self) -> bool {
        self.recorders.records_frames() || self.ports.iter().any(|port| port.wants_frame())
    }

    /// In place of a frame that is wanted, says that the newest one is still the present.
    pub fn confirm_frame(&self) {
        for port in &self.ports {
            port.confirm_frame();
        }
    }

    /// Tells viewers what the window shows besides its pixels.
    pub fn dress(&self, appearance: &Appearance) {
        for port in &self.ports {
            port.dress(appearance.clone());
        }
    }

    /// The source has ended for now. A recording leaves out the time until its next frame.
    pub fn pause_recording(&mut self) -> Result<(), SessionError> {
        // The key that has ended it may have come within this very tick.
        while !self.unsaved_events.is_empty() {
            self.end_tick()?;
        }
        self.recorders.pause();
        Ok(())
    }
}
