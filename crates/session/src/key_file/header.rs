//! The comments at the top of a key file.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use gifcast_kit::Senses;
use gifcast_port::Fps;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// Format 2 has added the senses, and their words.
pub const NEWEST_FORMAT: u32 = 2;

/// The name on a header's first line. Comments before that line are not read as settings.
pub const FORMAT_NAME: &str = "gifcast key file format";

/// An option may hold the text of a file, whose line breaks would otherwise start tick lines.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b' ');

/// What a replay needs besides the keys. A file that was written by hand may have none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyFileHeader {
    /// The game's name.
    pub game: Option<String>,
    /// The seed.
    pub seed: Option<u64>,
    /// The tick rate.
    pub fps: Option<Fps>,
    /// The zoom, if one was chosen.
    pub zoom: Option<usize>,
    /// What the program takes beyond the game keys. With any of it, the file is of format 2.
    pub senses: Senses,
    /// The game's own options, by name.
    pub options: BTreeMap<String, String>,
}

impl KeyFileHeader {
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "game" => self.game = Some(value.to_lowercase()),
            "seed" => self.seed = Some(parse(name, value)?),
            "fps" => self.fps = Some(parse(name, value)?),
            "zoom" => self.zoom = Some(parse(name, value)?),
            "senses" => self.senses = parse_senses(value)?,
            _ if let Some(option) = name.strip_prefix("option ") => {
                let value = percent_decode_str(value).decode_utf8_lossy();
                self.options.insert(option.into(), value.into());
            }
            _ => {}
        }
        Ok(())
    }
}

impl Display for KeyFileHeader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = |name: &str, value: Option<String>| match value {
            Some(value) => writeln!(f, "# {name}: {}", utf8_percent_encode(&value, ESCAPED)),
            None => Ok(()),
        };
        let senses = match self.senses {
            Senses::NONE => None,
            Senses::POINTER => Some("pointer"),
            Senses::KEYBOARD => Some("keyboard"),
            Senses::ALL => Some("pointer,keyboard"),
        };
        // Older releases read format 1, so that is written wherever it is enough.
        let format = if senses.is_some() { NEWEST_FORMAT } else { 1 };
        line(FORMAT_NAME, Some(format.to_string()))?;
        line("game", self.game.clone())?;
        line("seed", self.seed.map(|seed| seed.to_string()))?;
        line("fps", self.fps.map(|fps| fps.to_string()))?;
        line("zoom", self.zoom.map(|zoom| zoom.to_string()))?;
        line("senses", senses.map(String::from))?;
        let mut options = self.options.iter();
        options.try_for_each(|(name, value)| line(&format!("option {name}"), Some(value.clone())))
    }
}

pub fn parse<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T, String> {
    let start = format!("{value:.24}");
    value.parse().map_err(|error| format!("the {name} can't be {start:?}: {error}"))
}

fn parse_senses(value: &str) -> Result<Senses, String> {
    let mut senses = Senses::NONE;
    for word in value.to_lowercase().replace(',', " ").split_whitespace() {
        match word {
            "pointer" => senses.pointer = true,
            "keyboard" => senses.keyboard = true,
            _ => return Err(format!("\"{word:.24}\" is no sense; use pointer, keyboard or both")),
        }
    }
    Ok(senses)
}
