//! What a visitor asks for in the lobby's form, and what can be wrong with it.

use std::collections::BTreeMap;
use std::fmt;

use gifcast_games::{Entry, OptionError};
use url::form_urlencoded;

/// The most fields that are read from a form. No game has half as many.
const MAX_FIELDS: usize = 32;

/// The fields of a form as they were typed, without the empty ones.
#[derive(Clone, Default)]
pub struct Form(pub BTreeMap<String, String>);

/// A game to start.
pub struct Order {
    pub entry: &'static Entry,
    pub options: BTreeMap<String, String>,
    /// Without one, the game gets a random seed.
    pub seed: Option<u64>,
}

/// Why a form starts no game.
pub enum Problem {
    NoSuchGame,
    Seed,
    Option(&'static Entry, OptionError),
}

impl Form {
    /// Reads a request's body, or its query.
    pub fn parse(text: &str) -> Form {
        let fields = form_urlencoded::parse(text.as_bytes()).into_owned();
        Form(fields.filter(|(_, value)| !value.trim().is_empty()).take(MAX_FIELDS).collect())
    }

    /// The same fields as the query of an address.
    pub fn query(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn game(&self, games: &'static [Entry]) -> Option<&'static Entry> {
        games.iter().find(|game| self.get("game") == Some(game.name))
    }

    /// The options are not judged yet, because only starting the game does that.
    pub fn order(&self, games: &'static [Entry]) -> Result<Order, Problem> {
        let entry = self.game(games).ok_or(Problem::NoSuchGame)?;
        Ok(Order { entry, options: self.options(), seed: self.seed()? })
    }

    /// All that is wrong with it. This takes as long as starting the game.
    pub fn problems(&self, games: &'static [Entry]) -> Vec<Problem> {
        let Some(entry) = self.game(games) else { return vec![Problem::NoSuchGame] };
        let refusals = entry.refusals_from_web(self.options()).into_iter();
        refusals.map(|refusal| Problem::Option(entry, refusal)).chain(self.seed().err()).collect()
    }

    fn seed(&self) -> Result<Option<u64>, Problem> {
        self.get("seed").map(|seed| seed.trim().parse().map_err(|_| Problem::Seed)).transpose()
    }

    fn options(&self) -> BTreeMap<String, String> {
        let mut options = self.0.clone();
        options.remove("game");
        options.remove("seed");
        options
    }
}

impl Problem {
    /// The name of the field that it is about.
    pub fn field(&self) -> &str {
        match self {
            Problem::NoSuchGame => "game",
            Problem::Seed => "seed",
            Problem::Option(_, refusal) => refusal.option(),
        }
    }

    /// What to write beside the field, where its name and its value need not be repeated.
    pub fn cure(&self) -> String {
        match self {
            Problem::Option(_, OptionError::Invalid { cure, .. }) => format!("{cure}."),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Problem::NoSuchGame => write!(f, "There is no such game."),
            Problem::Seed => write!(f, "The seed must be a whole number from 0 to {}.", u64::MAX),
            Problem::Option(game, refusal) => write!(f, "{}: {refusal}.", game.title),
        }
    }
}
