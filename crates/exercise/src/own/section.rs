//! A table of `exercise.toml`, read so that each complaint has its line.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::printable;
use super::{OwnError, Place};

/// The file that is being read.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub file: &'a Path,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub fn parse(self) -> Result<Spanned<DeTable<'a>>, OwnError> {
        if let Some(offset) = self.text.find(char::REPLACEMENT_CHARACTER) {
            return Err(self
                .place_at(offset)
                .refusal("a letter is not in UTF-8; save it as UTF-8"));
        }
        DeTable::parse(self.text).map_err(|error| {
            let place = self.place_at(error.span().map_or(0, |span| span.start));
            let line = self.text.lines().nth(place.line.unwrap_or(1) - 1).unwrap_or_default();
            let advice = if line.contains(['“', '”', '„', '‘', '’']) {
                "; write straight quotes, \"like these\""
            } else if line.contains('\\') {
                "; write paths with /, and other backslashes twice"
            } else if line.trim_start().starts_with("[task") {
                "; start each task with [[task]]"
            } else {
                ""
            };
            place.refusal(format!("{}, in `{:.60}`{advice}", error.message(), line.trim()))
        })
    }

    pub fn place_at(self, offset: usize) -> Place {
        let breaks = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Place { file: self.file.to_owned(), line: Some(breaks + 1) }
    }
}

/// The top of the file, or one task.
pub struct Section<'a> {
    pub document: Document<'a>,
    pub table: &'a DeTable<'a>,
    pub place: Place,
}

impl<'a> Section<'a> {
    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        let (_, value) = self.table.iter().find(|(name, _)| usual(name.get_ref()) == key)?;
        Some(Value { document: self.document, key, value })
    }

    /// `example` is a value for the `key`.
    pub fn need(&self, key: &'static str, example: &str) -> Result<Value<'a>, OwnError> {
        let missing = || format!("`{key}` is missing; add a line such as {key} = {example}");
        self.get(key).ok_or_else(|| self.place.refusal(missing()))
    }

    /// A mistyped key must not pass as one that was left out. Keys that are right `elsewhere` get
    /// that `advice`.
    pub fn allow_only(
        &self,
        keys: &[&str],
        elsewhere: &[&str],
        advice: &str,
    ) -> Result<(), OwnError> {
        let mut names: Vec<_> = self.table.keys().collect();
        names.sort_by_key(|name| name.span().start);
        let mut seen = Vec::new();
        for name in names {
            let key = usual(name.get_ref());
            let likeness = |known: &str| strsim::jaro_winkler(known, &key);
            let nearest = keys.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let problem = match nearest {
                _ if seen.contains(&key) => "is there twice; keep one".to_owned(),
                Some(&known) if known == key => {
                    seen.push(key);
                    continue;
                }
                _ if elsewhere.contains(&key.as_str()) => advice.to_owned(),
                Some(known) if likeness(known) > 0.8 => {
                    format!("is unknown; did you mean `{known}`?")
                }
                _ => format!("is unknown; the keys here are {}", keys.join(", ")),
            };
            let place = self.document.place_at(name.span().start);
            return Err(place.refusal(format!("`{:.40}` {problem}", name.get_ref())));
        }
        Ok(())
    }
}

/// The usual spelling of a key.
fn usual(key: &str) -> String {
    match key.to_lowercase().as_str() {
        "colours" => "colors".to_owned(),
        "tasks" => "task".to_owned(),
        other => other.to_owned(),
    }
}

/// What a key was given, or one item of that.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    document: Document<'a>,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn place(self) -> Place {
        self.document.place_at(self.value.span().start)
    }

    pub fn must_be(self, what: &str) -> OwnError {
        self.place().refusal(format!("`{}` must be {what}", self.key))
    }

    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// A single value counts as a list of one.
    pub fn items(self) -> Vec<Value<'a>> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Value { value, ..self }).collect(),
            None => vec![self],
        }
    }

    pub fn string(self) -> Result<&'a str, OwnError> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// Text for people, as one line of at most `limit` characters.
    pub fn words(self, limit: usize) -> Result<String, OwnError> {
        let text = printable(self.string()?);
        if text.chars().count() > limit {
            return Err(self.must_be(&format!("at most {limit} characters long")));
        }
        Ok(text)
    }

    /// The same, and not empty.
    pub fn label(self, limit: usize) -> Result<String, OwnError> {
        let text = self.words(limit)?;
        if text.is_empty() { Err(self.must_be("more than empty quotes")) } else { Ok(text) }
    }

    pub fn number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub fn section(self) -> Option<Section<'a>> {
        let table = self.value.get_ref().as_table()?;
        Some(Section { document: self.document, table, place: self.place() })
    }
}
