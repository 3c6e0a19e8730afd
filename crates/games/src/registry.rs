use std::collections::BTreeMap;

use gifcast_kit::{Control, Rng, Senses};
use gifcast_port::{About, Fps};

use crate::{BuiltInGame, OptionError, Options, RunningGame, Setting};

/// What the rest of gifcast knows about a game.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a heading.
    pub title: &'static str,
    /// One line that says what it is about.
    pub summary: &'static str,
    /// Its keys.
    pub controls: &'static [Control],
    /// What it takes beyond the game keys.
    pub senses: Senses,
    /// Its options.
    pub settings: &'static [Setting],
    /// Its ticks a second.
    pub fps: u32,
    /// Makes the game from its options.
    pub new: Constructor,
}

type Constructor = fn(&Options, &mut Rng) -> Result<Box<dyn BuiltInGame>, OptionError>;

impl Entry {
    /// A value for each of the game's options: the `chosen` one, or else the default.
    pub fn options(&self, chosen: BTreeMap<String, String>) -> Result<Options, OptionError> {
        let mut values = BTreeMap::new();
        for setting in self.settings {
            values.insert(setting.name.to_owned(), setting.default().to_owned());
        }
        for (name, value) in chosen {
            match values.get_mut(&name) {
                Some(default) => *default = value,
                None => return Err(OptionError::Unknown { game: self.name, name }),
            }
        }
        Ok(Options { values, settings: self.settings, is_from_web: false })
    }

    /// As [`options`](Entry::options), but within the limits for strangers.
    pub fn options_from_web(
        &self,
        chosen: BTreeMap<String, String>,
    ) -> Result<Options, OptionError> {
        for setting in self.settings {
            if let Some(value) = chosen.get(setting.name) {
                setting.admit_from_web(value)?;
            }
        }
        Ok(Options { is_from_web: true, ..self.options(chosen)? })
    }

    /// All that is wrong with a stranger's options, and not only the first. It takes as long as
    /// starting the game.
    pub fn refusals_from_web(&self, mut chosen: BTreeMap<String, String>) -> Vec<OptionError> {
        let mut refusals = Vec::new();
        loop {
            let options = self.options_from_web(chosen.clone());
            let Err(refusal) = options.and_then(|options| self.start(&options, 0)) else {
                return refusals;
            };
            // A game stops at its first wrong option, so it is asked again without that one.
            let was_chosen = chosen.remove(refusal.option()).is_some();
            refusals.push(refusal);
            if !was_chosen {
                return refusals;
            }
        }
    }

    /// Sets up a game.
    pub fn start(&self, options: &Options, seed: u64) -> Result<RunningGame, OptionError> {
        let mut rng = Rng::new(seed);
        let game = (self.new)(options, &mut rng)?;
        let about = About {
            name: self.name.into(),
            title: self.title.into(),
            controls: game.controls().unwrap_or(self.controls),
            senses: self.senses,
            gestures: game.gestures(),
            seats: game.seats(),
            seed,
            fps: Fps::new(self.fps.into()).ok(),
            is_window: false,
        };
        Ok(RunningGame::new(about, game, rng))
    }
}
