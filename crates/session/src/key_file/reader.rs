//! Reads a key file line by line.

use gifcast_kit::{Senses, TickLine, TickLineError};

use super::header::{FORMAT_NAME, NEWEST_FORMAT, parse};
use super::{KeyFile, KeyFileError};

/// The most words in a tick of format 1. It is far more than a game ever saves.
const MAX_WORDS: usize = 500_000;

/// Reads `text` for a screen that has `asked` for these senses.
pub fn read(text: &str, asked: Senses) -> Result<KeyFile, KeyFileError> {
    let mut reader = Reader {
        file: KeyFile::default(),
        format: None,
        asked,
        number: 0,
        present: TickLine { tick: 0, events: Vec::new() },
        has_words_of_format_2: false,
    };
    for line in text.lines().flat_map(|line| line.split('\r')) {
        reader.read(line)?;
    }
    reader.end_tick();
    Ok(reader.file)
}

struct Reader {
    file: KeyFile,
    /// Known from the header's first line, if there is one.
    format: Option<u32>,
    asked: Senses,
    /// The number of the present line.
    number: usize,
    /// The last tick, to which further lines may add.
    present: TickLine,
    /// Only such a tick must fit into one line for a program.
    has_words_of_format_2: bool,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), KeyFileError> {
        self.number += 1;
        let (content, comment) = split_off_comment(line);
        let outcome = if has_too_many_words(content, &self.present) {
            Err(format!("a tick takes {MAX_WORDS} words; spread these over several"))
        } else if !content.trim().is_empty() {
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

    fn add(&mut self, TickLine { tick, events }: TickLine) -> Result<(), String> {
        let last = self.file.last_tick;
        if tick < last {
            return Err(format!(
                "tick {tick} comes after tick {last}; put the lines in rising order"
            ));
        }
        if tick > last {
            self.end_tick();
            self.present.tick = tick;
            self.file.last_tick = tick;
        }
        self.has_words_of_format_2 |= events.iter().any(|event| event.needs() != Senses::NONE);
        self.present.events.extend(events);
        let events = &self.present.events;
        if self.has_words_of_format_2 && TickLine::room_for(events) < events.len() {
            let limit = TickLine::MAX_WORD_BYTES;
            return Err(format!("a tick takes {limit} bytes of words; spread these over several"));
        }
        Ok(())
    }

    fn end_tick(&mut self) {
        if !self.present.events.is_empty() {
            self.file.lines.push(&self.present);
        }
        self.present.events.clear();
        self.has_words_of_format_2 = false;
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

/// Counts the words of a `line` before they take any memory, with those that its tick has `so_far`.
fn has_too_many_words(line: &str, so_far: &TickLine) -> bool {
    let mut words = line.split_whitespace();
    let is_same_tick = words.next().is_some_and(|number| number.parse() == Ok(so_far.tick));
    let earlier = if is_same_tick { so_far.events.len() } else { 0 };
    earlier + words.count() > MAX_WORDS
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
