//! Reads a key file line by line.

use gifcast_kit::{Senses, TickLine, TickLineError};

use super::header::{FORMAT_NAME, NEWEST_FORMAT, parse};
use super::{KeyFile, KeyFileError};

/// Reads `text` for a screen that has `asked` for these senses.
pub fn read(text: &str, asked: Senses) -> Result<KeyFile, KeyFileError> {
    let mut reader =
        Reader { file: KeyFile::default(), format: None, asked, number: 0, limited_tick: 0 };
    for line in text.lines().flat_map(|line| line.split('\r')) {
        reader.read(line)?;
    }
    Ok(reader.file)
}

struct Reader {
    file: KeyFile,
    /// Known from the header's first line, if there is one.
    format: Option<u32>,
    asked: Senses,
    /// The number of the present line.
    number: usize,
    /// The last tick with a word of format 2. Format 1 sets no limit to the length of a line.
    limited_tick: u64,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), KeyFileError> {
        self.number += 1;
        let (content, comment) = split_off_comment(line);
        let outcome = if !content.trim().is_empty() {
            let line = TickLine::parse(content, self.senses());
            let line = line.map_err(|error| self.explain(error))?;
            self.add(line)
        } else if self.file.last_tick == 0 {
            self.read_setting(comment)
        } else {
            Ok(())
        };
        outcome.map_err(|problem| KeyFileError::Line { number: self.number, problem })
    }

    fn add(&mut self, line: TickLine) -> Result<(), String> {
        if line.events.iter().any(|event| event.needs() != Senses::NONE) {
            self.limited_tick = line.tick;
        }
        let has_limit = line.tick == self.limited_tick;
        self.file.add(line)?;
        match self.file.lines.last() {
            Some(line) if has_limit && TickLine::room_for(&line.events) < line.events.len() => {
                let limit = TickLine::MAX_WORD_BYTES;
                Err(format!("a tick takes {limit} bytes of words; spread these over several"))
            }
            _ => Ok(()),
        }
    }

    fn read_setting(&mut self, comment: &str) -> Result<(), String> {
        let Some((name, value)) = comment.split_once([':', '=']) else { return Ok(()) };
        // A value's own spaces are escaped, so this can only be a further comment.
        let value = value.trim().split(" #").next().unwrap_or_default().trim();
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        match (name.as_str(), self.format) {
            (FORMAT_NAME, _) => match parse("format", value)? {
                format @ 1..=NEWEST_FORMAT => self.format = Some(format),
                _ => return Err(format!("format {value} is unknown here; update gifcast")),
            },
            // These are only comments.
            (_, None) | ("senses", Some(1)) => {}
            _ => self.file.header.set(&name, value)?,
        }
        Ok(())
    }

    /// Does the header decide whether the words are those of the whole keyboard?
    fn header_decides(&self) -> bool {
        self.format == Some(1) || self.file.header.senses != Senses::NONE
    }

    /// The whole keyboard changes what `w` means, so the header has the last word on it. The
    /// pointer only adds words.
    fn senses(&self) -> Senses {
        let keyboard = self.asked.keyboard && !self.header_decides();
        self.file.header.senses.with(Senses { keyboard, ..self.asked })
    }

    fn explain(&self, error: TickLineError) -> KeyFileError {
        let (number, problem) = (self.number, error.to_string());
        let needed = match error {
            TickLineError::Key(unknown) => unknown.needs(),
            TickLineError::Number(_) => Senses::NONE,
        };
        if needed.keyboard && self.header_decides() {
            let problem = format!("{problem}; the header must say format 2 and `senses: keyboard`");
            KeyFileError::Line { number, problem }
        } else if needed != Senses::NONE {
            KeyFileError::NotAskedFor { number, problem, needed }
        } else {
            KeyFileError::Line { number, problem }
        }
    }
}

/// A `#` starts a comment, except within a word of typed text.
fn split_off_comment(line: &str) -> (&str, &str) {
    let is_text = |word: &str| word.to_ascii_lowercase().starts_with("text=");
    let mut start = 0;
    for word in line.split_inclusive(char::is_whitespace) {
        if let Some(place) = word.find('#').filter(|_| !is_text(word)) {
            return (&line[..start + place], &line[start + place + 1..]);
        }
        start += word.len();
    }
    (line, "")
}
