//! A game's options: how it declares them, and how it reads their values.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gifcast_kit::Board;

/// An option of a game.
#[derive(Debug)]
pub struct Setting {
    /// Its name, without dashes in front.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// What a visitor of the arcade may ask of it.
    pub web: Web,
}

/// Limits the work that a stranger's options can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Web {
    /// Any value that the game takes.
    Any,
    /// No number in the value may be greater than this.
    UpTo(u32),
    /// It is for the command line only.
    Never,
}

/// What an option takes.
#[derive(Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing: its value is "true" if it is given, and "false" if not.
    Flag,
    /// A short text.
    Value {
        /// What stands for it in the help.
        placeholder: &'static str,
        /// Its value unless another is chosen.
        default: &'static str,
    },
    /// One of these words. The first is the default.
    Choice(&'static [&'static str]),
    /// A file. The game gets its text, never its name, so a key file holds all that a replay needs.
    File,
}

impl Setting {
    pub(crate) const fn flag(name: &'static str, help: &'static str) -> Setting {
        Setting { name, help, kind: Kind::Flag, web: Web::Any }
    }

    pub(crate) const fn value(
        name: &'static str,
        placeholder: &'static str,
        default: &'static str,
        help: &'static str,
    ) -> Setting {
        Setting { name, help, kind: Kind::Value { placeholder, default }, web: Web::Any }
    }

    pub(crate) const fn choice(
        name: &'static str,
        words: &'static [&'static str],
        help: &'static str,
    ) -> Setting {
        Setting { name, help, kind: Kind::Choice(words), web: Web::Any }
    }

    pub(crate) const fn file(name: &'static str, help: &'static str) -> Setting {
        Setting { name, help, kind: Kind::File, web: Web::Never }
    }

    pub(crate) const fn web(self, web: Web) -> Setting {
        Setting { web, ..self }
    }

    /// Checks a value that came from the web.
    pub(crate) fn admit_from_web(&self, value: &str) -> Result<(), OptionError> {
        let cure = match self.web {
            Web::Never => "it is for the command line only".into(),
            Web::UpTo(most) if has_number_above(most, value) => {
                format!("in the arcade, it is at most {most}")
            }
            Web::UpTo(_) | Web::Any => return Ok(()),
        };
        Err(OptionError::invalid(self.name, value, cure))
    }

    /// The values to choose from; none for free text.
    pub fn choices(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Flag => &["false", "true"],
            Kind::Choice(words) => words,
            Kind::Value { .. } | Kind::File => &[],
        }
    }

    /// Its value unless another is chosen.
    pub fn default(&self) -> &'static str {
        match self.kind {
            Kind::Flag => "false",
            Kind::Value { default, .. } => default,
            Kind::Choice(words) => words[0],
            Kind::File => "",
        }
    }
}

/// A number that is too long to be read counts as too great.
fn has_number_above(most: u32, text: &str) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.any(|digits| !digits.parse().is_ok_and(|number: u32| number <= most))
}

/// The values of a game's options, as text.
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) values: BTreeMap<String, String>,
    pub(crate) settings: &'static [Setting],
    /// A stranger chose them, so the game must stay cheap however long it runs.
    pub(crate) is_from_web: bool,
}

impl Options {
    /// The values by name.
    pub fn values(&self) -> &BTreeMap<String, String> {
        &self.values
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.values.get(name).map_or("", |value| value.trim())
    }

    /// The text of a file, if one was given. Its white space counts.
    pub(crate) fn file(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str).filter(|text| !text.is_empty())
    }

    pub(crate) fn parse<T: FromStr<Err: Display>>(
        &self,
        name: &'static str,
    ) -> Result<T, OptionError> {
        self.text(name).parse().map_err(|cure| self.invalid(name, cure))
    }

    pub(crate) fn flag(&self, name: &'static str) -> Result<bool, OptionError> {
        let word = self.text(name).to_lowercase();
        word.parse().map_err(|_| self.invalid(name, "it is true or false"))
    }

    /// The value's place among `words`.
    pub(crate) fn choice(&self, name: &'static str, words: &[&str]) -> Result<usize, OptionError> {
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(self.text(name)));
        place.ok_or_else(|| self.invalid(name, format!("choose one of: {}", words.join(", "))))
    }

    /// The greatest number that whoever chose these options may give for this one, if that is
    /// less than the game can take.
    fn limit(&self, name: &str) -> Option<u32> {
        match self.settings.iter().find(|setting| setting.name == name)?.web {
            Web::UpTo(most) if self.is_from_web => Some(most),
            _ => None,
        }
    }

    pub(crate) fn number(
        &self,
        name: &'static str,
        range: RangeInclusive<u32>,
    ) -> Result<u32, OptionError> {
        let range = *range.start()..=self.limit(name).unwrap_or(*range.end());
        let cure = format!("give a whole number from {} to {}", range.start(), range.end());
        match self.text(name).parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(self.invalid(name, cure)),
        }
    }

    pub(crate) fn board(
        &self,
        name: &'static str,
        sides: RangeInclusive<i32>,
    ) -> Result<Board, OptionError> {
        let sides = *sides.start()..=self.limit(name).map_or(*sides.end(), u32::cast_signed);
        let cure = format!("give WxH with sides from {} to {}", sides.start(), sides.end());
        match Board::parse(self.text(name)) {
            Some(board) if sides.contains(&board.width) && sides.contains(&board.height) => {
                Ok(board)
            }
            _ => Err(self.invalid(name, cure)),
        }
    }

    pub(crate) fn invalid(&self, name: &'static str, cure: impl Display) -> OptionError {
        OptionError::invalid(name, self.text(name), cure)
    }
}

/// Why a game can't start with these options.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// The game has no such option.
    #[error("{game} has no option {name:?}; its options are {}", option_names(game))]
    Unknown {
        /// The game's name.
        game: &'static str,
        /// The option that was asked for.
        name: String,
    },
    /// The value doesn't suit the option.
    #[error("{name} can't be {value:?}; {cure}")]
    Invalid {
        /// The option's name.
        name: &'static str,
        /// The value that was given.
        value: String,
        /// What would work.
        cure: String,
    },
    /// The file that the option names is wrong.
    #[error("the {name} file can't be used: {cause}")]
    File {
        /// The option's name.
        name: &'static str,
        /// What is wrong, and the cure.
        cause: String,
    },
}

fn option_names(game: &str) -> String {
    let settings = crate::find(game).map(|entry| entry.settings).unwrap_or_default();
    settings.iter().map(|setting| setting.name).collect::<Vec<_>>().join(", ")
}

impl OptionError {
    /// The name of the option that it is about.
    pub fn option(&self) -> &str {
        match self {
            OptionError::Unknown { name, .. } => name,
            OptionError::Invalid { name, .. } | OptionError::File { name, .. } => name,
        }
    }

    fn invalid(name: &'static str, value: &str, cure: impl Display) -> OptionError {
        let value = value.chars().take(40).collect();
        OptionError::Invalid { name, value, cure: cure.to_string() }
    }

    pub(crate) fn file(name: &'static str, cause: impl Display) -> OptionError {
        OptionError::File { name, cause: cause.to_string() }
    }
}
