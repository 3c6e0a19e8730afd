//! `gifcast middle`: Hit The Middle as text, and its odds.

mod histogram;
mod report;

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, value_parser};
use gifcast_games::MIDDLE;
use gifcast_kit::{Cell, Rng};
use gifcast_middle::{Game, Odds, Rules, Tally};

use crate::options::seed_or_random;
use crate::progress::progress_bar;
use crate::settings;

/// Hit The Middle as text, and its odds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Middle {
    #[command(subcommand)]
    task: Task,

    #[command(flatten)]
    settings: Settings,

    /// The same seed gives the same games [default: random, and printed]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,

    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

const EXAMPLES: &str = "Examples:
  gifcast middle play --seed 7
  gifcast middle odds --simulate 100000
  gifcast middle odds --start 40000 --json";

#[derive(Subcommand)]
enum Task {
    /// Play one game, round by round
    #[command(after_help = "Examples:\n  gifcast middle play --rounds 20 --seed 7")]
    Play,
    /// Work out the exact odds, and whether the game is fair
    #[command(after_help = "Examples:\n  gifcast middle odds --size 9 --simulate 100000")]
    Odds {
        /// Also play N games, at most 100000000, and set their results beside the exact ones
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=100_000_000))]
        simulate: Option<u64>,
    },
}

impl Middle {
    pub fn run(self) -> Result<()> {
        let rules = gifcast_games::middle_rules(&MIDDLE.options(self.settings.0)?)?;
        let mut rng = Rng::new(seed_or_random(self.seed)?);
        let text = match self.task {
            Task::Play if self.json => game_as_json(&Game::played(rules, &mut rng), rng.seed()),
            Task::Play => game_as_text(&rules, &Game::played(rules, &mut rng), rng.seed()),
            Task::Odds { simulate: games } => {
                let simulation = games.map(|games| (simulate(rules, games, &mut rng), rng.seed()));
                let report = if self.json { report::json } else { report::text };
                report(&Odds::of(rules), simulation.as_ref())
            }
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

fn simulate(rules: Rules, games: u64, rng: &mut Rng) -> Tally {
    const GAMES_BETWEEN_REPORTS: u64 = 1 << 16;
    let (progress, mut tally) = (progress_bar("Playing", games), Tally::default());
    for played in 1..=games {
        tally.add(&Game::played(rules, rng));
        if played.is_multiple_of(GAMES_BETWEEN_REPORTS) {
            progress.set_position(played);
        }
    }
    tally
}

fn game_as_text(rules: &Rules, game: &Game, seed: u64) -> String {
    let place = |Cell { x, y }| format!("({x},{y})");
    let mut lines = vec![
        format!("Seed {seed}. You start with {}.\n", rules.start()),
        format!("Round  {:<8} {:<9}{:>10} {:>12}", "Position", " Field", "Effect", "Balance"),
    ];
    for (round, jump) in (1..).zip(game.jumps()) {
        let (place, field, gain) = (place(jump.cell), jump.field.name(), rules.gain(jump.field));
        lines.push(format!("{round:>5}  {place:<9} {field:<8}{gain:>+10} {:>12}", jump.balance));
    }
    let ending = game.ending().map_or("", |ending| ending.label());
    let positions: Vec<_> = game.jumps().iter().map(|jump| place(jump.cell)).collect();
    lines.push(format!("\n{ending}. You leave with {}.", game.balance()));
    lines.push(format!("Positions: {}", positions.join(" ")));
    lines.join("\n")
}

fn game_as_json(game: &Game, seed: u64) -> String {
    let jumps = game.jumps().iter();
    let game = serde_json::json!({
        "seed": seed,
        "ending": game.ending().map(|ending| ending.name()),
        "payout": game.balance().0,
        "positions": jumps.clone().map(|jump| [jump.cell.x, jump.cell.y]).collect::<Vec<_>>(),
        "balances": jumps.map(|jump| jump.balance.0).collect::<Vec<_>>(),
    });
    game.to_string()
}

/// The options of `gifcast play middle`.
struct Settings(BTreeMap<String, String>);

impl Args for Settings {
    fn augment_args(command: Command) -> Command {
        command.args(
            settings::arguments(&MIDDLE).map(|option| option.global(true).help_heading("Rules")),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Settings::augment_args(command)
    }
}

impl FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Settings, clap::Error> {
        Ok(Settings(settings::given(&MIDDLE, matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Settings::from_arg_matches(matches).map(|settings| *self = settings)
    }
}
