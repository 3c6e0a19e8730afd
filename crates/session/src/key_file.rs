//! Key files: tick lines, under a header of comments that says what a replay needs.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use gifcast_files::{TextFileError, read_text_file};
use gifcast_kit::TickLine;
use gifcast_port::Fps;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

const FORMAT: u32 = 1;

/// The name on a header's first line. Comments before that line are not read as settings.
const FORMAT_NAME: &str = "gifcast key file format";

/// An option may hold the text of a file, whose line breaks would otherwise start tick lines.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b' ');

/// A day of play takes about five megabytes.
const MAX_MEGABYTES: u64 = 64;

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
    /// The game's own options, by name.
    pub options: BTreeMap<String, String>,
}

/// The contents of a key file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyFile {
    /// What the header says.
    pub header: KeyFileHeader,
    /// The ticks that have keys, in rising order.
    pub lines: Vec<TickLine>,
    /// The last tick that the file names, with or without keys.
    pub last_tick: u64,
}

/// Why a key file can't be read.
#[derive(Debug, thiserror::Error)]
pub enum KeyFileError {
    /// The system can't read it, or it is too large.
    #[error(transparent)]
    File(#[from] TextFileError),
    /// A line is wrong.
    #[error("line {number}: {problem}")]
    Line {
        /// Counted from 1.
        number: usize,
        /// What is wrong, and the cure.
        problem: String,
    },
}

impl KeyFile {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<KeyFile, KeyFileError> {
        read_text_file(path, MAX_MEGABYTES)?.parse()
    }

    /// Is `text` the start of a key file? Comments and numbers alone could be any file's.
    pub(crate) fn is_start(text: &str) -> bool {
        let whole_lines = text.rsplit_once(['\n', '\r']).map_or(text, |(lines, _cut_off)| lines);
        let has_keys = whole_lines.parse().is_ok_and(|file: KeyFile| !file.lines.is_empty());
        has_keys || text.starts_with(&format!("# {FORMAT_NAME}"))
    }

    fn read_tick(&mut self, text: &str) -> Result<(), String> {
        let line = text.parse::<TickLine>().map_err(|error| error.to_string())?;
        if line.tick < self.last_tick {
            return Err(format!(
                "tick {} comes after tick {}; put the lines in rising order",
                line.tick, self.last_tick
            ));
        }
        self.last_tick = line.tick;
        match self.lines.last_mut() {
            Some(last) if last.tick == line.tick => last.events.extend(line.events),
            _ if line.events.is_empty() => {}
            _ => self.lines.push(line),
        }
        Ok(())
    }
}

impl FromStr for KeyFile {
    type Err = KeyFileError;

    fn from_str(text: &str) -> Result<KeyFile, KeyFileError> {
        let mut file = KeyFile::default();
        let mut has_header = false;
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let (content, comment) = line.split_once('#').unwrap_or((line, ""));
            let outcome = if !content.trim().is_empty() {
                file.read_tick(content)
            } else if file.last_tick == 0
                && let Some((name, value)) = comment.split_once([':', '='])
            {
                // A value's own spaces are escaped, so this can only be a further comment.
                let value = value.trim().split(" #").next().unwrap_or_default();
                let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
                has_header |= name == FORMAT_NAME;
                if has_header { file.header.set(&name, value.trim()) } else { Ok(()) }
            } else {
                Ok(())
            };
            outcome.map_err(|problem| KeyFileError::Line { number, problem })?;
        }
        Ok(file)
    }
}

impl KeyFileHeader {
    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        fn parse<T: FromStr<Err: Display>>(name: &str, value: &str) -> Result<T, String> {
            let start = format!("{value:.24}");
            value.parse().map_err(|error| format!("the {name} can't be {start:?}: {error}"))
        }
        match name {
            FORMAT_NAME if parse::<u32>("format", value)? != FORMAT => {
                return Err(format!("format {value} is unknown here; update gifcast"));
            }
            "game" => self.game = Some(value.to_lowercase()),
            "seed" => self.seed = Some(parse(name, value)?),
            "fps" => self.fps = Some(parse(name, value)?),
            "zoom" => self.zoom = Some(parse(name, value)?),
            _ if let Some(option) = name.strip_prefix("option ") => {
                let value = percent_decode_str(value).decode_utf8_lossy();
                self.options.insert(option.into(), value.into());
            }
            _ => {}
        }
        Ok(())
    }
}

impl Display for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.header.fmt(f)?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        // The last line is the last tick, so that a replay ends where the game did.
        if self.last_tick > self.lines.last().map_or(0, |line| line.tick) {
            writeln!(f, "{}", self.last_tick)?;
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
        line(FORMAT_NAME, Some(FORMAT.to_string()))?;
        line("game", self.game.clone())?;
        line("seed", self.seed.map(|seed| seed.to_string()))?;
        line("fps", self.fps.map(|fps| fps.to_string()))?;
        line("zoom", self.zoom.map(|zoom| zoom.to_string()))?;
        let mut options = self.options.iter();
        options.try_for_each(|(name, value)| line(&format!("option {name}"), Some(value.clone())))
    }
}
