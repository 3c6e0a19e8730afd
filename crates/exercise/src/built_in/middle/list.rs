//! Plays some games to their ends, and compares the printed lists with what the frames showed.

use gifcast_codec::Raster;
use gifcast_kit::{Cell, Key};
use gifcast_middle::Dollars;

use super::advice::unreadable;
use super::printout::{Departure, Entry, Printout, without_colors};
use super::table::{RESTART_KEY, Table};
use super::{BALANCE, DICE, ENDINGS, LIST, RULES, dice};
use crate::{Diagnosis, Driver, Failure, Outcome};

/// So many fair games lack a full one, or a short one, less than once in a million.
const GAMES: usize = 50;

/// This game and the next are broken off after one jump, so they must print nothing.
const BROKEN_OFF: usize = 10;

/// A game that goes on for a round too many still ends with a list.
const MOST_ROUNDS: u32 = 12;

const HOW_TO_PRINT: &str = "print x, then y, then the balance after the jump, and no other lines \
    that look like a jump";

/// A jump as its frame showed it.
struct Jump {
    field: Cell,
    balance: Dollars,
    tick: u64,
    frame: Raster,
}

struct Game {
    jumps: Vec<Jump>,
    is_finished: bool,
}

impl Game {
    fn entries(&self) -> Vec<Entry> {
        let entry = |jump: &Jump| [jump.field.x.into(), jump.field.y.into(), jump.balance.0];
        self.jumps.iter().map(entry).collect()
    }
}

pub fn judge(driver: &Driver) -> Outcome {
    let mut table = Table::open(driver)?;
    let mut games = Vec::new();
    for number in 0..GAMES {
        let is_broken_off = (BROKEN_OFF..BROKEN_OFF + 2).contains(&number);
        games.push(play(&mut table, if is_broken_off { 1 } else { MOST_ROUNDS })?);
        table.press(Some(RESTART_KEY))?;
    }
    let printed = table.run.finish()?;
    // A program may also keep its lists until its input has ended, when no frame is in their way.
    let text = without_colors(&format!("{}\n{}", printed.errors, printed.output));
    let printout = Printout::of(&text);

    let finished: Vec<&Game> = games.iter().filter(|game| game.is_finished).collect();
    if finished.is_empty() {
        return driver.failure_of(ENDINGS).map_or(Ok(()), Err);
    }
    let entries: Vec<Entry> = finished.iter().flat_map(|game| game.entries()).collect();
    if !printout.has_numbers() {
        let mut failure = table.failure(LIST, nothing_printed());
        rewind(&mut failure, &finished[0].jumps);
        // The frames have no part in it.
        failure.pictures = None;
        return Err(failure);
    }
    if let Some(departure) = printout.departure_from(&entries) {
        return Err(failure(&mut table, &games, &printout, departure));
    }
    let fields: Vec<Cell> =
        games.iter().flat_map(|game| &game.jumps).map(|jump| jump.field).collect();
    driver.failure_of(DICE).filter(|_| !dice::has_variety(&fields)).map_or(Ok(()), Err)
}

/// Plays until the program takes the game to be over, but for `most_rounds` at most.
fn play(table: &mut Table, most_rounds: u32) -> Outcome<Game> {
    let mut jumps = Vec::new();
    for round in 1..=most_rounds {
        let sight = table.press(Some(Key::Space))?;
        // The skeletons set up a new game after ten jumps, even without an ending.
        if round > RULES.rounds() && sight.marked.is_empty() {
            return Ok(Game { jumps, is_finished: true });
        }
        let Some(field) = sight.player() else {
            return Err(table.failure(DICE, dice::no_player(sight.marked.len())));
        };
        let Some(balance) = sight.balance else {
            return Err(table.failure(BALANCE, unreadable()));
        };
        jumps.push(Jump {
            field,
            balance,
            tick: table.run.tick(),
            frame: table.run.frame().clone(),
        });
        if sight.is_over {
            return Ok(Game { jumps, is_finished: true });
        }
    }
    Ok(Game { jumps, is_finished: false })
}

/// The failure stands at the first jump that is not printed right.
fn failure(
    table: &mut Table,
    games: &[Game],
    printout: &Printout,
    Departure { right, line }: Departure,
) -> Box<Failure> {
    let finished = games.iter().filter(|game| game.is_finished);
    let mut beginnings =
        finished.flat_map(|game| (1..=game.jumps.len()).map(|round| &game.jumps[..round]));
    let quoted =
        line.map_or("nothing".into(), |line| format!("{:?}", format!("{:.80}", line.trim())));
    let so_far = beginnings.nth(right).unwrap_or_default();
    let round = so_far.len();
    let diagnosis = match so_far.last() {
        Some(&Jump { field: Cell { x, y }, balance, .. }) => Diagnosis::new(
            format!(
                "jump {round} of this game lands on ({x},{y}) and leaves {balance}, but in its \
                 place the list has {quoted}"
            ),
            advice(games, printout),
        ),
        None => Diagnosis::new(
            format!("after the last jump, the list goes on with {quoted}"),
            advice(games, printout),
        ),
    };
    let mut failure = table.failure(LIST, diagnosis);
    rewind(&mut failure, so_far);
    failure
}

fn nothing_printed() -> Diagnosis {
    Diagnosis::new(
        "the game is over, but no jumps are printed",
        "start with remember, which keeps each jump in the game's array, and then let print_jumps \
         go through that",
    )
}

/// Moves a `failure` back to the last of these `jumps` of one game.
fn rewind(failure: &mut Failure, jumps: &[Jump]) {
    let [earlier @ .., last] = jumps else { return };
    failure.tick = last.tick;
    failure.keys.retain(|line| line.tick <= last.tick);
    failure.lead_up = earlier.iter().map(|jump| jump.frame.clone()).collect();
    if let Some(pictures) = &mut failure.pictures {
        pictures.actual = last.frame.clone();
        pictures.differences = vec![last.field];
    }
}

/// What a mistake makes of one game's list.
type Mistake = fn(Vec<Entry>) -> Vec<Entry>;

const MISTAKES: [(Mistake, &str); 11] = [
    (|list| list.iter().map(|&[x, y, left]| [y, x, left]).collect(), "x comes first, and then y"),
    (
        |list| list.iter().map(|&[x, y, left]| [x + 1, y + 1, left]).collect(),
        "x and y count from 0",
    ),
    (|list| list.into_iter().rev().collect(), "the list is backwards: the first jump comes first"),
    (|list| list[1..].to_vec(), "each game's first jump is missing: an array starts at index 0"),
    (
        |list| list[..list.len() - 1].to_vec(),
        "each game's last jump is missing, so look at where the loop ends",
    ),
    (
        |list| list[list.len() - 1..].to_vec(),
        "only the last jump is kept: each needs its own place",
    ),
    (
        |list| vec![list[list.len() - 1]; list.len()],
        "every line shows the last jump, so make a new record for each, and print from that",
    ),
    (
        |list| {
            let before = [RULES.start().0].into_iter().chain(list.iter().map(|entry| entry[2]));
            list.iter().zip(before).map(|(&[x, y, _], before)| [x, y, before]).collect()
        },
        "that is the balance before the jump, and the list needs the one after it",
    ),
    (
        |list| list.into_iter().chain([[0; 3]; 10]).take(RULES.rounds() as usize).collect(),
        "the array's unused places are printed too, so stop after the rounds that were played",
    ),
    (
        |list| [[0; 3]].iter().chain(&list).take(list.len()).copied().collect(),
        "each jump is kept one place too late: the first belongs at index 0",
    ),
    (
        |list| list.iter().map(|&[x, y, _]| [x, y, list[list.len() - 1][2]]).collect(),
        "every line has the game's last balance, so print the one in the jump's own record",
    ),
];

/// Looks for a typical mistake that would have printed just this.
fn advice(games: &[Game], printout: &Printout) -> &'static str {
    let explains = |entries: Vec<Entry>| printout.departure_from(&entries).is_none();
    let lists = || games.iter().filter(|game| game.is_finished).map(Game::entries);
    // Lists that only grow soon flood the output, so the first two must do.
    let repeating: Vec<Entry> = lists().take(1).chain(lists().take(2)).flatten().collect();
    if let Some((_, advice)) =
        MISTAKES.iter().find(|(mistake, _)| explains(lists().flat_map(mistake).collect()))
    {
        advice
    } else if explains(games.iter().flat_map(Game::entries).collect()) {
        "a game that was broken off has printed its jumps, so keep them in the array, and print \
         only at the end"
    } else if printout.departure_from(&repeating).is_none_or(|found| found.right == repeating.len())
    {
        "the jumps of earlier games are printed again, so each game needs an array of its own"
    } else {
        HOW_TO_PRINT
    }
}
