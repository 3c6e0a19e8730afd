//! Words for loaded dice. Whether they are loaded is decided by [`Pattern`] alone.

use gifcast_kit::Cell;
use gifcast_middle::{Pattern, SAMPLE};

use super::RULES;
use crate::Diagnosis;
use crate::built_in::distinct;

const NO_STEP: Pattern = Pattern::Step(Cell { x: 0, y: 0 });

const SEED_ONCE: &str = "seed the random numbers once, when the program starts, and never for \
    each jump or game. The skeleton has done that already";
const DRAW_TWICE: &str =
    "draw one whole number from 0 to 6 for x and another for y, and use both as they come";

/// Do these jumps reach enough fields to try the other tasks on? With fewer, the marks would depend
/// on where the dice happen to be stuck.
pub fn has_variety(jumps: &[Cell]) -> bool {
    distinct(jumps) >= 30
}

pub fn no_player(marked: usize) -> Diagnosis {
    match marked {
        0 => Diagnosis::new(
            "after a jump, the player is not on the board",
            "x and y run from 0 to 6, so look at the least and the greatest number that \
             throw_dice can draw",
        ),
        _ => Diagnosis::new(
            format!("{marked} fields differ from the empty board"),
            "only the player's field may, so draw the board anew for each frame",
        ),
    }
}

/// What is wrong with these jumps, and the fields to look at.
pub fn bias(jumps: &[Cell; SAMPLE]) -> Option<(Diagnosis, Vec<Cell>)> {
    let suspicious = Pattern::suspicious_in(jumps);
    let broadest = *suspicious.first()?;
    Some(of_stuck_dice(jumps).unwrap_or_else(|| {
        let is_missing = |pattern: &&Pattern| pattern.count(jumps) == 0;
        let is_line = |pattern: &&Pattern| matches!(pattern, Pattern::Column(_) | Pattern::Row(_));
        let missing_line = suspicious.iter().filter(is_line).find(is_missing);
        of_pattern(missing_line.copied().unwrap_or(broadest), jumps)
    }))
}

/// Dice that are hardly random at all.
fn of_stuck_dice(jumps: &[Cell; SAMPLE]) -> Option<(Diagnosis, Vec<Cell>)> {
    let reached = distinct(jumps);
    let columns = distinct(jumps.iter().map(|field| field.x));
    let rows = distinct(jumps.iter().map(|field| field.y));
    let repeats = NO_STEP.count(jumps);
    let diagnosis = if reached == 1 {
        let Cell { x, y } = jumps[0];
        Diagnosis::new(
            format!("all {SAMPLE} jumps land on ({x},{y})"),
            "start with throw_dice, which must draw new random numbers each time, without seeding \
             them again",
        )
    } else if repeats > SAMPLE / 2 {
        let what = format!("{repeats} of {SAMPLE} jumps land where the one before did");
        Diagnosis::new(what, SEED_ONCE)
    } else if Pattern::FallingDiagonal.count(jumps) == SAMPLE {
        Diagnosis::new(format!("x equals y in all {SAMPLE} jumps"), DRAW_TWICE)
    } else if !has_variety(jumps) && reached < columns * rows {
        let what = format!("{SAMPLE} jumps reach only {reached} of the 49 fields");
        Diagnosis::new(what, format!("x and y need a random number each. Also, {SEED_ONCE}"))
    } else {
        return None;
    };
    Some((diagnosis, RULES.board().cells().filter(|field| jumps.contains(field)).collect()))
}

fn of_pattern(pattern: Pattern, jumps: &[Cell; SAMPLE]) -> (Diagnosis, Vec<Cell>) {
    let (count, expected) = (pattern.count(jumps), pattern.expected());
    let what = format!(
        "{count} of {SAMPLE} jumps land {}, where fair dice would give about {expected}",
        place_of(pattern)
    );
    let has_peak = |middle: Pattern| 2 * middle.count(jumps) > 3 * middle.expected();
    let advice = match pattern {
        Pattern::Column(_) | Pattern::Row(_) if count == 0 => {
            "x and y must each take all seven values from 0 to 6, so look at whether your random \
             numbers include their limits"
        }
        Pattern::OuterColumns | Pattern::OuterRows if count < expected => {
            if has_peak(Pattern::Column(3)) || has_peak(Pattern::Row(3)) {
                "a sum or an average of two dice favours the middle, so draw just one number for x \
                 and one for y"
            } else {
                "rounding to the nearest number gives 0 and 6 only half a share, so draw a whole \
                 number, or multiply by 7 and round down"
            }
        }
        NO_STEP if count < expected => {
            "dice have no memory, so allow the same field twice in a row"
        }
        Pattern::Step(_) => {
            "a jump must not depend on the one before, so draw new numbers each time, and don't \
             seed them again"
        }
        _ => DRAW_TWICE,
    };
    let last = jumps[SAMPLE - 1];
    let fields = RULES.board().cells().filter(|&field| pattern.fits(last, field));
    (Diagnosis::new(what, advice), fields.collect())
}

fn place_of(pattern: Pattern) -> String {
    match pattern {
        Pattern::OuterColumns => "where x is 0 or 6".into(),
        Pattern::OuterRows => "where y is 0 or 6".into(),
        Pattern::FallingDiagonal => "where x equals y".into(),
        Pattern::RisingDiagonal => "where x + y is 6".into(),
        Pattern::Column(x) => format!("where x is {x}"),
        Pattern::Row(y) => format!("where y is {y}"),
        Pattern::Field(Cell { x, y }) => format!("on ({x},{y})"),
        NO_STEP => "where the one before did".into(),
        Pattern::Step(Cell { x, y }) => format!("{x} right of the one before and {y} below it"),
    }
}
