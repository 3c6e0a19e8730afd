use std::collections::BTreeMap;

use gifcast_kit::{Control, Game, Rng, Table};

use crate::{OptionError, Options, Setting};

type Constructor = fn(&Options, &mut Rng) -> Result<Box<dyn Game>, OptionError>;

/// What the rest of gifcast knows about a game.
#[derive(Debug)]
pub struct Entry {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a heading.
    pub title: &'static str,
    /// One line that says what it is about.
    pub summary: &'static str,
    /// Its keys.
    pub controls: &'static [Control],
    /// Its options.
    pub settings: &'static [Setting],
    /// Its ticks a second.
    pub fps: u32,
    pub(crate) new: Constructor,
}

impl Entry {
    /// A value for each of the game's options: the `chosen` one, or else the default.
    pub fn options(&self, chosen: BTreeMap<String, String>) -> Result<Options, OptionError> {
        let defaults = self.settings.iter().map(|s| (s.name.to_owned(), s.default().to_owned()));
        let mut values: BTreeMap<_, _> = defaults.collect();
        for (name, value) in chosen {
            match values.get_mut(&name) {
                Some(default) => *default = value,
                None => return Err(OptionError::Unknown { game: self.name, name }),
            }
        }
        Ok(Options { values, is_from_web: false })
    }

    /// As [`options`](Entry::options), but within the limits for strangers.
    pub fn options_from_web(
        &self,
        chosen: BTreeMap<String, String>,
    ) -> Result<Options, OptionError> {
        for setting in self.settings {
            chosen.get(setting.name).map_or(Ok(()), |value| setting.admit_from_web(value))?;
        }
        Ok(Options { is_from_web: true, ..self.options(chosen)? })
    }

    /// Sets up a game.
    pub fn start(&self, options: &Options, seed: u64) -> Result<Table, OptionError> {
        let mut rng = Rng::new(seed);
        Ok(Table::new((self.new)(options, &mut rng)?, rng))
    }
}
