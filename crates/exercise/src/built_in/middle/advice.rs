//! Words for a wrong balance and a wrong ending.

use gifcast_kit::{Cell, Key};
use gifcast_middle::{Dollars, Ending, Field};

use super::RULES;
use super::fields::{Palette, in_words};
use super::situation::{Landing, NOTHING};
use super::table::Sight;
use crate::Diagnosis;

pub fn on_start(start: Dollars, shown: Option<Dollars>) -> Diagnosis {
    let Some(shown) = shown else { return unreadable() };
    Diagnosis::new(
        format!("the game starts with {shown} instead of {start}"),
        "each game starts afresh: with $10,000, or after a digit key with that many thousands",
    )
}

pub fn unreadable() -> Diagnosis {
    Diagnosis::new(
        "the balance can't be read",
        "rows 9 to 13 must hold up to six of the handout's digits, on the colour of row 14",
    )
}

pub fn on_payment(landing: Landing, shown: Option<Dollars>) -> Diagnosis {
    let Some(shown) = shown else { return unreadable() };
    let Landing { field: Cell { x, y }, before, .. } = landing;
    let kind = landing.kind();
    let (gain, change) = (RULES.gain(kind), Dollars(shown.0 - before.0));
    let what = format!(
        "({x},{y}) is {}, so after {before} the balance should be {}, but it is {shown}",
        in_words(kind),
        landing.sum()
    );
    let rule = match gain.0 {
        0 => format!("{} does nothing", in_words(kind)),
        1.. => format!("{} pays {gain}", in_words(kind)),
        cost => format!("{} costs {}", in_words(kind), Dollars(-cost)),
    };
    let other_kind = Field::ALL.into_iter().find(|&other| RULES.gain(other) == change);
    let advice = if change == NOTHING {
        format!("start with pay, which must change the game's own balance and not a copy: {rule}")
    } else if shown == gain {
        "pay must add to the balance, not replace it".into()
    } else if change.0 == -gain.0 {
        format!("look at the sign in pay: {rule}")
    } else if change.0 == 2 * gain.0 {
        "the field has counted twice, and only pay may count it".into()
    } else if let Some(other) = other_kind {
        format!("that is right for {}, so pay or kind_of mixes up two kinds", in_words(other))
    } else {
        format!("look at the amounts in pay: {rule}")
    };
    Diagnosis::new(what, advice)
}

pub fn on_ending(landing: Landing, sight: &Sight, palette: &Palette) -> Diagnosis {
    let (balance, expected) = landing.result();
    let shown = Ending::ALL.into_iter().find(|&ending| palette.ink_of(Some(ending)) == sight.ink);
    let shown = shown.filter(|_| sight.is_over);
    let Landing { round, field: Cell { x, y }, .. } = landing;
    let jump = format!("jump {round} lands on ({x},{y}) and leaves {}", landing.sum());
    if palette.shows(sight.ink, expected) {
        let found = sight.balance.map_or("unreadable".into(), |found| found.to_string());
        return Diagnosis::new(
            format!("{jump}, so the balance should be {balance}, but it is {found}"),
            "check_ending sets the balance to 0 when the player is broke, and only then",
        );
    }
    let advice = match (expected, shown) {
        (_, None) if sight.is_over => {
            "the digits keep their colour until the end, and then take that of the middle, the \
             edge or the diagonals"
        }
        (None | Some(Ending::TimeUp), Some(Ending::Broke)) if balance == NOTHING => {
            "with exactly $0 the player is not broke, only below that"
        }
        (_, Some(Ending::Broke)) => "a player is broke only if the balance is below 0",
        (Some(Ending::Middle | Ending::Broke), Some(Ending::TimeUp)) if round == RULES.rounds() => {
            "the last jump can win or ruin like any other, so check_ending must ask for the time last"
        }
        (None, Some(Ending::TimeUp)) => {
            "there are ten jumps, and the game's rounds count the newest one already"
        }
        (_, Some(Ending::Middle)) => "only the middle, (3,3), is the jackpot",
        (Some(Ending::Middle), _) => "start with check_ending: the middle ends the game",
        (Some(Ending::Broke), None) if sight.balance == Some(NOTHING) => {
            "check_ending must see the debt before it is forgiven, so let pay go below 0"
        }
        (Some(Ending::Broke), _) => "start with check_ending: a balance below 0 ends the game",
        _ => return never_ends(),
    };
    let found = if sight.is_over && shown.is_none() { "changes its colour" } else { does(shown) };
    let should = match expected {
        None => "go on",
        Some(Ending::Middle) => "end with the jackpot",
        Some(Ending::Broke) => "end as broke",
        Some(Ending::TimeUp) => "end as time up",
    };
    Diagnosis::new(format!("{jump}, so the game should {should}, but it {found}"), advice)
}

fn does(ending: Option<Ending>) -> &'static str {
    match ending {
        None => "goes on",
        Some(Ending::Middle) => "ends with the jackpot",
        Some(Ending::Broke) => "ends as broke",
        Some(Ending::TimeUp) => "ends as time up",
    }
}

pub fn never_ends() -> Diagnosis {
    Diagnosis::new(
        "the game shows no ending after its tenth jump",
        "start with check_ending: the time is up as soon as the rounds reach 10",
    )
}

pub fn no_new_game(key: Key) -> Diagnosis {
    Diagnosis::new(
        format!("the key {key} should set up a new game here, but doesn't"),
        "a new game has no player on the board and no ending, and waits for its first jump",
    )
}

pub fn does_not_wait() -> Diagnosis {
    Diagnosis::new(
        "the game has changed although no key was pressed",
        "jump only when the line has the word space, and until then show the same frame",
    )
}
