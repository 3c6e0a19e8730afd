//! Follows the program's own jumps through hundreds of games.

use gifcast_kit::{Cell, Key};
use gifcast_middle::{Dollars, Ending, Field, SAMPLE};

use super::display;
use super::situation::{Landing, NOTHING, Situation};
use super::table::{RESTART_KEY, Table};
use super::{BALANCE, DICE, ENDINGS, FIELDS, LIST, RULES, advice, dice};
use crate::{Diagnosis, Driver, Failure, Outcome};

/// The keys that set up the games, in turn; `None` is the usual start. From $10,000, one game in a
/// hundred comes to exactly 0. From $4,000 that happens at once, and from $7,000 often at the end.
const STARTS: [Option<u8>; 6] = [None, None, Some(7), None, Some(4), Some(7)];

/// So many fair jumps lack one of the rare situations less than once in a million.
const MOST_JUMPS: usize = 4 * SAMPLE;

/// In the first games, each jump is followed by a tick without a key.
const SLOW_GAMES: usize = 3;

/// Judges the fields, the dice, the balance and the endings.
pub fn judge(driver: &Driver) -> Outcome {
    let mut referee = Referee {
        table: Table::open(driver)?,
        driver,
        failed: Vec::new(),
        jumps: 0,
        landings: Vec::new(),
        paid_right: Vec::new(),
        ended_right: Vec::new(),
        doubts: Vec::new(),
    };
    match referee.play() {
        Ok(()) => referee.sum_up(),
        Err(failure) => {
            for task in [DICE, BALANCE, ENDINGS, LIST] {
                driver.hold_up(task, &failure.task);
            }
            driver.note(*failure);
        }
    }
    Ok(())
}

struct Referee<'a> {
    table: Table<'a>,
    driver: &'a Driver<'a>,
    /// The tasks that have a failure already.
    failed: Vec<&'static str>,
    jumps: usize,
    landings: Vec<Cell>,
    /// The kinds of field that were seen to pay what they should.
    paid_right: Vec<Field>,
    ended_right: Vec<Situation>,
    /// Failures of the balance that count unless their kind of field is seen to pay right later.
    doubts: Vec<(Field, Box<Failure>)>,
}

impl Referee<'_> {
    fn play(&mut self) -> Outcome {
        if let Some(diagnosis) = self.table.palette.mistake() {
            let expected = self.table.palette.right_first_frame();
            self.fail(FIELDS, |table| table.failure(FIELDS, diagnosis).expecting(expected));
        }
        self.judge_start(RULES.start());
        for (game, start) in STARTS.into_iter().cycle().enumerate() {
            if game > 0 {
                self.set_up(start)?;
            }
            self.play_game(game < SLOW_GAMES)?;
            if self.jumps >= SAMPLE && !self.waits_for_rare_situations() {
                break;
            }
        }
        Ok(())
    }

    fn waits_for_rare_situations(&self) -> bool {
        self.failed.is_empty() && self.jumps < MOST_JUMPS && !self.has_seen(&Situation::RARE)
    }

    fn has_seen(&self, situations: &[Situation]) -> bool {
        situations.iter().all(|situation| self.ended_right.contains(situation))
    }

    fn set_up(&mut self, thousands: Option<u8>) -> Outcome {
        let is_by_space = self.table.sight.is_over && !self.failed.contains(&ENDINGS);
        let key = match thousands {
            Some(digit) => Key::Char(char::from(b'0' + digit)),
            None if is_by_space => Key::Space,
            None => RESTART_KEY,
        };
        let start = thousands.map_or(RULES.start(), |digit| Dollars(1000 * i64::from(digit)));
        let sight = self.table.press(Some(key))?;
        if sight.marked.is_empty() && !sight.is_over {
            self.judge_start(start);
            return Ok(());
        }
        let empty = self.table.emptied_frame();
        let expected = display::with_balance(&empty, start, self.table.palette.playing);
        let failure = |table: &mut Table| {
            table.failure(ENDINGS, advice::no_new_game(key)).expecting(expected)
        };
        if key == RESTART_KEY {
            return Err(failure(&mut self.table));
        }
        self.fail(ENDINGS, failure);
        self.set_up(None)
    }

    fn judge_start(&mut self, start: Dollars) {
        let shown = self.table.sight.balance;
        if shown != Some(start) {
            self.fail(BALANCE, |table| wrong_balance(table, start, advice::on_start(start, shown)));
        }
    }

    /// Plays until the game ends, or should have ended.
    fn play_game(&mut self, is_slow: bool) -> Outcome {
        for round in 1..=RULES.rounds() {
            let before = self.table.sight.balance;
            let sight = self.table.press(Some(Key::Space))?;
            self.jumps += 1;
            let mut should_be_over = sight.balance.is_some_and(|balance| balance < NOTHING);
            if let Some((field, before)) = self.judge_jump().zip(before) {
                let landing = Landing { round, field, before };
                should_be_over |= self.judge_landing(landing) && landing.result().1.is_some();
            }
            if round == RULES.rounds() && !sight.is_over {
                self.fail(ENDINGS, missing_ending);
            }
            if is_slow && self.table.press(None)? != sight {
                let task = if sight.is_over { ENDINGS } else { DICE };
                return Err(self.table.failure(task, advice::does_not_wait()));
            }
            if sight.is_over || should_be_over {
                break;
            }
        }
        Ok(())
    }

    /// Returns the player's field, if the frame shows it.
    fn judge_jump(&mut self) -> Option<Cell> {
        let Some(field) = self.table.sight.player() else {
            let marked = self.table.sight.marked.clone();
            let diagnosis = dice::no_player(marked.len());
            self.fail(DICE, |table| table.failure(DICE, diagnosis).marking(marked));
            return None;
        };
        self.landings.push(field);
        if let Ok(sample) = self.landings.as_slice().try_into()
            && let Some((diagnosis, fields)) = dice::bias(sample)
        {
            self.fail(DICE, |table| table.failure(DICE, diagnosis).marking(fields));
        }
        Some(field)
    }

    /// Returns whether the rules apply to this jump: a mistake of an earlier task may have spoilt it.
    fn judge_landing(&mut self, landing: Landing) -> bool {
        let is_known = self.table.palette.is_right_about(landing.field);
        // Even a board of one colour shows that pay is still empty.
        let is_unpaid = self.table.sight.balance == Some(landing.before)
            && landing.kind() != Field::Plain
            && self.paid_right.iter().all(|&kind| kind == Field::Plain);
        if !is_known && is_unpaid {
            self.doubt(landing);
        }
        // The middle ends the game, whatever it has paid.
        let applies = is_known && (self.judge_balance(landing) || landing.kind() == Field::Middle);
        if applies {
            self.judge_ending(landing);
        }
        applies
    }

    /// Returns whether the field has paid what it should.
    fn judge_balance(&mut self, landing: Landing) -> bool {
        let (kind, shown) = (landing.kind(), self.table.sight.balance);
        // A forgiven debt hides what the field has cost. So does a game that ends too soon.
        if shown == Some(NOTHING) && (landing.sum() < NOTHING || self.table.sight.is_over) {
            let pays_right = self.paid_right.contains(&kind) && !self.failed.contains(&BALANCE);
            let is_trusted = landing.sum() < NOTHING || pays_right;
            if !is_trusted {
                self.doubt(landing);
            }
            return is_trusted;
        }
        if shown == Some(landing.sum()) {
            if !self.paid_right.contains(&kind) {
                self.paid_right.push(kind);
            }
            return true;
        }
        self.fail(BALANCE, |table| wrong_payment(table, landing));
        false
    }

    fn doubt(&mut self, landing: Landing) {
        if self.doubts.iter().all(|&(kind, _)| kind != landing.kind()) {
            self.doubts.push((landing.kind(), wrong_payment(&mut self.table, landing)));
        }
    }

    fn judge_ending(&mut self, landing: Landing) {
        let (balance, ending) = landing.result();
        let Table { sight, palette, .. } = &self.table;
        let is_paid_wrongly = landing.kind() == Field::Middle && sight.balance != Some(NOTHING);
        if palette.shows(sight.ink, ending) && (sight.balance == Some(balance) || is_paid_wrongly) {
            if !self.has_seen(&[landing.situation()]) {
                self.ended_right.push(landing.situation());
            }
            return;
        }
        self.fail(ENDINGS, |table| {
            let ink = table.palette.ink_of(ending);
            let expected = display::with_balance(table.run.frame(), balance, ink);
            let diagnosis = advice::on_ending(landing, &table.sight, &table.palette);
            table.failure(ENDINGS, diagnosis).expecting(expected)
        });
    }

    /// Making a failure takes time, so only a task's first one is made.
    fn fail(&mut self, task: &'static str, make: impl FnOnce(&mut Table) -> Box<Failure>) {
        if !self.failed.contains(&task) {
            self.failed.push(task);
            self.driver.note(*make(&mut self.table));
        }
    }

    /// A task works only if it was seen at work.
    fn sum_up(mut self) {
        let has_paid = self.paid_right.iter().any(|&kind| kind != Field::Plain);
        for (kind, failure) in std::mem::take(&mut self.doubts) {
            let is_known = self.table.palette.mistake().is_none();
            if !self.paid_right.contains(&kind) && (is_known || !has_paid) {
                self.fail(BALANCE, |_| failure);
            }
        }
        let has_variety = dice::has_variety(&self.landings);
        let is_balance_seen = has_variety && self.paid_right.len() == Field::ALL.len();
        let are_endings_seen = has_variety && self.has_seen(&Situation::COMMON);
        for (task, is_seen) in [(BALANCE, is_balance_seen), (ENDINGS, are_endings_seen)] {
            let obstacle =
                [FIELDS, DICE, BALANCE].into_iter().find(|task| self.failed.contains(task));
            if let Some(obstacle) = obstacle.filter(|_| !is_seen) {
                self.driver.hold_up(task, obstacle);
            }
        }
    }
}

fn missing_ending(table: &mut Table) -> Box<Failure> {
    let failure = table.failure(ENDINGS, advice::never_ends());
    let Some(balance) = table.sight.balance else { return failure };
    let ink = table.palette.ink_of(Some(Ending::TimeUp));
    failure.expecting(display::with_balance(table.run.frame(), balance, ink))
}

fn wrong_payment(table: &mut Table, landing: Landing) -> Box<Failure> {
    let diagnosis = advice::on_payment(landing, table.sight.balance);
    wrong_balance(table, landing.result().0, diagnosis)
}

fn wrong_balance(table: &mut Table, balance: Dollars, diagnosis: Diagnosis) -> Box<Failure> {
    let expected = display::with_balance(table.run.frame(), balance, table.sight.ink);
    table.failure(BALANCE, diagnosis).expecting(expected)
}
