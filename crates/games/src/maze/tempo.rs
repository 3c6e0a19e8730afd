//! How quickly the mole digs, and the keys that change that.

use gifcast_kit::{Input, Key};

pub const FPS: u32 = 25;
pub const STEP_KEY: Key = Key::Char('n');
/// When it is held, it repeats after this many ticks, and then at this interval.
const REPEAT_DELAY: u32 = 10;
const REPEAT_INTERVAL: u32 = 3;

/// In steps a second.
const SPEEDS: [u32; 10] = [1, 3, 6, 12, 25, 50, 100, 200, 500, 1000];
const TOP_GEAR: usize = SPEEDS.len() - 1;

pub struct Tempo {
    /// An index into [`SPEEDS`].
    gear: usize,
    is_paused: bool,
    /// The part of a step that earlier ticks have left over, in units of 1/FPS.
    leftover: u32,
}

impl Tempo {
    /// The slowest tempo that is at least this quick, or else the quickest.
    pub fn new(steps_a_second: u32) -> Tempo {
        let gear = SPEEDS.iter().position(|&speed| speed >= steps_a_second).unwrap_or(TOP_GEAR);
        Tempo { gear, is_paused: false, leftover: 0 }
    }

    /// A larger maze is dug faster, so that it doesn't take much longer.
    pub fn for_next_level(&self) -> Tempo {
        Tempo::new(self.steps_a_second() + 1)
    }

    pub fn steps_a_second(&self) -> u32 {
        SPEEDS[self.gear]
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// What the buttons do while the mole digs.
    pub fn labels(&self) -> Vec<(Key, &'static str)> {
        let mut labels = vec![(Key::Enter, "Finish digging")];
        if self.is_paused {
            labels.push((Key::Space, "Resume"));
        }
        labels
    }

    /// Takes this tick's keys, and returns how many steps the mole makes in it.
    pub fn steps_due(&mut self, input: &Input) -> u32 {
        for key in input.presses() {
            match key {
                // That is more steps than any maze takes, so it is finished at once.
                Key::Enter => return u32::MAX,
                Key::Up => self.gear = (self.gear + 1).min(TOP_GEAR),
                Key::Down => self.gear = self.gear.saturating_sub(1),
                Key::Space => self.is_paused = !self.is_paused,
                STEP_KEY => self.is_paused = true,
                _ => {}
            }
        }
        if self.is_paused {
            return input.repeating(&[STEP_KEY], REPEAT_DELAY, REPEAT_INTERVAL).len() as u32;
        }
        let due = self.leftover + self.steps_a_second();
        self.leftover = due % FPS;
        due / FPS
    }
}
