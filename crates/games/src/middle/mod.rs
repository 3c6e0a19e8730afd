//! Hit The Middle on the screen, with a tally that creeps up on the exact odds.

mod picture;

use gifcast_kit::{Canvas, Control, Input, Key, Rng, Senses};
use gifcast_middle::{Ending, Game, Odds, Rules, Tally};
use gifcast_port::{Facts, Gestures, Guide, Swipe};
use serde_json::json;

use crate::{BuiltInGame, Entry, OptionError, Options, Setting, Web};

/// Hit The Middle. Its options are also those of the command `gifcast middle`.
pub const ENTRY: Entry = Entry {
    name: "middle",
    title: "Hit The Middle",
    summary: "Jump at random for money, and find out whether a fair game is fair",
    controls: &[
        Control { keys: &[Key::Space], action: "Jump" },
        Control { keys: &[Key::Enter], action: "Whole game" },
        Control { keys: &[FAST_KEY], action: "Many games" },
        Control { keys: &[RESTART_KEY], action: "Restart" },
    ],
    settings: &[
        Setting::value("size", "N", "7", "The side of the board, an odd number").web(Web::UpTo(25)),
        Setting::value("rounds", "N", "10", "The rounds of a game").web(Web::UpTo(50)),
        Setting::value("start", "DOLLARS", "10000", "What the player starts with"),
        Setting::value("jackpot", "DOLLARS", "50000", "What the middle pays"),
        Setting::value("bonus", "DOLLARS", "2500", "What the diagonals pay"),
        Setting::value("penalty", "DOLLARS", "4000", "What the rest of the edge costs"),
    ],
    senses: Senses::NONE,
    fps: 20,
    new: |options, _| Ok(Box::new(Casino::new(rules(options)?))),
};

const FAST_KEY: Key = Key::Char('f');
const RESTART_KEY: Key = Key::Char('r');

/// For how many ticks the player is in the air.
const FLIGHT_TICKS: u32 = 5;

/// Quick play starts with one game a tick, so that the tally can be seen to settle, and speeds up
/// to this many rounds a tick.
const MAX_ROUNDS_A_TICK: u64 = 10_000;

/// The demo plays a few games by hand, then many quickly, and starts over.
const DEMO_SLOW_GAMES: u64 = 3;
const DEMO_ALL_GAMES: u64 = 100_000;

/// The rules that the options of the game `middle` describe.
pub fn rules(options: &Options) -> Result<Rules, OptionError> {
    let size = options.number("size", 1..=Rules::MAX_SIZE)?;
    let rounds = options.number("rounds", 1..=Rules::MAX_ROUNDS)?;
    let amounts = [options.parse("jackpot")?, options.parse("bonus")?, options.parse("penalty")?];
    let start = options.parse("start")?;
    Rules::new(size, rounds, start, amounts).map_err(|cure| options.invalid("size", cure))
}

struct Casino {
    rules: Rules,
    exact_chances: [f64; 3],
    exact_payout: f64,
    game: Game,
    tally: Tally,
    ticks_since_jump: u32,
    is_fast: bool,
}

impl Casino {
    fn new(rules: Rules) -> Casino {
        let odds = Odds::of(rules);
        Casino {
            rules,
            exact_chances: Ending::ALL.map(|ending| odds.chance_of(ending).value()),
            exact_payout: odds.expected_payout().value(),
            game: Game::new(rules),
            tally: Tally::default(),
            ticks_since_jump: FLIGHT_TICKS,
            is_fast: false,
        }
    }

    /// Plays one round, of a new game if the last is over.
    fn jump(&mut self, rng: &mut Rng) {
        self.restart_if_over();
        self.game.jump(rng);
        self.tally.add(&self.game);
        self.ticks_since_jump = 0;
    }

    fn play_to_the_end(&mut self, rng: &mut Rng) {
        self.restart_if_over();
        self.game.finish(rng);
        self.tally.add(&self.game);
        self.ticks_since_jump = FLIGHT_TICKS;
    }

    /// The first may have begun, and the last is shown. Those between them need only be counted.
    fn play_many(&mut self, games: u64, rng: &mut Rng) {
        self.play_to_the_end(rng);
        if games > 1 {
            self.tally.play(games - 2, self.rules, rng);
            self.play_to_the_end(rng);
        }
    }

    fn restart_if_over(&mut self) {
        if self.game.ending().is_some() {
            self.game.restart();
        }
    }
}

impl gifcast_kit::Game for Casino {
    fn size(&self) -> (u16, u16) {
        picture::SIZE
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        self.ticks_since_jump = self.ticks_since_jump.saturating_add(1);
        for key in input.presses() {
            match key {
                Key::Space | Key::Enter if self.is_fast => self.is_fast = false,
                Key::Space => self.jump(rng),
                Key::Enter => self.play_to_the_end(rng),
                FAST_KEY => self.is_fast = !self.is_fast,
                RESTART_KEY => {
                    self.game.restart();
                    self.tally = Tally::default();
                }
                _ => {}
            }
        }
        if self.is_fast {
            // Each tick adds a twentieth to the tally, as far as the limit allows.
            let wanted = 1 + self.tally.games() / 20;
            let limit = MAX_ROUNDS_A_TICK / u64::from(self.rules.rounds());
            self.play_many(wanted.min(limit), rng);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(self, canvas);
    }
}

impl BuiltInGame for Casino {
    fn facts(&self) -> Facts {
        let mut facts = json!({
            "round": self.game.jumps().len(),
            "balance": self.game.balance().0,
            "positions": self.game.jumps().iter().map(|jump| jump.cell.xy()).collect::<Vec<_>>(),
            "ending": self.game.ending().map(Ending::name),
            "games": self.tally.games(),
        });
        for ending in Ending::ALL {
            facts[ending.name()] = json!(self.tally.count(ending));
        }
        facts
    }

    fn gestures(&self) -> Gestures {
        Gestures {
            swipe: Swipe::Ignored,
            tap: Some(Key::Space),
            flick: None,
            explanation: "Tap the picture to jump.",
        }
    }

    fn guide(&self) -> Guide {
        let labels = if self.is_fast { vec![(FAST_KEY, "Stop")] } else { vec![] };
        Guide { labels, ..Guide::default() }
    }

    fn demo_keys(&self) -> Vec<Key> {
        let pause_ticks = if self.game.ending().is_some() { 45 } else { 10 };
        match self.tally.games() {
            DEMO_ALL_GAMES.. if self.is_fast => vec![Key::Space],
            _ if self.ticks_since_jump < pause_ticks => vec![],
            0..DEMO_SLOW_GAMES => vec![Key::Space],
            DEMO_SLOW_GAMES..DEMO_ALL_GAMES => vec![FAST_KEY],
            DEMO_ALL_GAMES.. => vec![RESTART_KEY],
        }
    }
}
