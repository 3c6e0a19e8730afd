//! The running game: keys go in, and what its frames show comes out.

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Cell, Key};
use gifcast_middle::Dollars;

use super::display;
use super::fields::Palette;
use super::{BALANCE, DICE, ENDINGS, FIELDS, LIST, RULES};
use crate::built_in::frames::color_at;
use crate::{Breakdown, Diagnosis, Driver, Failure, Outcome, Run};

pub const RESTART_KEY: Key = Key::Char('r');

/// The skeletons' procedures, in lower case and without underscores, and their tasks.
const PROCEDURES: [(&str, &str); 6] = [
    ("printjumps", LIST),
    ("remember", LIST),
    ("checkending", ENDINGS),
    ("throwdice", DICE),
    ("pay", BALANCE),
    ("kindof", FIELDS),
];

/// What a frame shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    /// The fields that look different from the first frame.
    pub marked: Vec<Cell>,
    pub balance: Option<Dollars>,
    /// The colour of the balance.
    pub ink: Rgb,
    pub is_over: bool,
}

impl Sight {
    pub fn player(&self) -> Option<Cell> {
        self.marked.first().copied().filter(|_| self.marked.len() == 1)
    }
}

pub struct Table<'a> {
    pub run: Run<'a>,
    pub palette: Palette,
    /// What the newest frame shows.
    pub sight: Sight,
    has_shown_an_end: bool,
}

impl<'a> Table<'a> {
    pub fn open(driver: &'a Driver) -> Outcome<Table<'a>> {
        let run = driver.start()?;
        let palette = Palette::of(run.frame());
        let sight = look_at(run.frame(), &palette);
        Ok(Table { run, palette, sight, has_shown_an_end: false })
    }

    pub fn press(&mut self, key: Option<Key>) -> Outcome<Sight> {
        let frame = self.run.press(key).map_err(|failure| self.blame(failure))?;
        self.sight = look_at(&frame, &self.palette);
        self.has_shown_an_end |= self.sight.is_over;
        Ok(self.sight.clone())
    }

    /// A failure of `task` at the newest frame.
    pub fn failure(&mut self, task: &str, diagnosis: Diagnosis) -> Box<Failure> {
        self.run.failure(diagnosis).against(task).with_legend(self.palette.legend())
    }

    /// The newest frame without the player.
    pub fn emptied_frame(&self) -> Raster {
        let emptied = |&field| (field, self.palette.color_when_empty(field));
        display::repainted(self.run.frame(), self.sight.marked.iter().map(emptied))
    }

    /// One jump calls the procedures of all tasks. A stack trace tells which of them broke down.
    /// Without one, the list is likeliest, since only it has an array and waits for a game's end.
    fn blame(&self, mut failure: Box<Failure>) -> Box<Failure> {
        let trace = failure.last_words.to_lowercase().replace('_', "");
        let words: Vec<&str> = trace.split(|sign: char| !sign.is_alphanumeric()).collect();
        let is_crash = matches!(failure.breakdown, Some(Breakdown::Crashed(_)));
        let named = PROCEDURES.iter().find(|(name, _)| is_crash && words.contains(name));
        let is_out_of_range = ["index", "bounds"].iter().any(|word| words.contains(word));
        let is_at_first_end = self.run.tick() > 1 && !self.has_shown_an_end;
        let task = match named {
            Some(&(_, task)) => task,
            None if is_out_of_range || is_at_first_end => LIST,
            None => DICE,
        };
        if task == LIST && is_crash {
            failure.diagnosis.advice = "look at the array in remember and print_jumps: the first \
                jump has index 0, and a game may end before the array is full"
                .into();
        }
        failure.against(task)
    }
}

fn look_at(frame: &Raster, palette: &Palette) -> Sight {
    let is_marked = |&field: &Cell| color_at(frame, field) != palette.color_when_empty(field);
    let ink = display::ink(frame).unwrap_or(palette.playing);
    Sight {
        marked: RULES.board().cells().filter(is_marked).collect(),
        balance: display::balance(frame),
        ink,
        is_over: ink != palette.playing,
    }
}
