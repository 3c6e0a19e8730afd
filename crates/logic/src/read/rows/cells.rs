//! The cells in one line of a truth table, as editors, spreadsheets and Markdown save it.

use std::ops::Range;

use crate::Value;
use crate::read::tokens::is_blank;

const BARS: [char; 5] = ['|', '│', '║', '‖', '┃'];

#[derive(Clone, Debug)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
    /// The number of bars between it and the cell before.
    pub bars_before: usize,
}

/// What sets cells apart, besides bars, tabs, commas and semicolons.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gaps {
    Never,
    Wide,
    Any,
}

impl<'a> Cell<'a> {
    pub fn value(&self) -> Option<Value> {
        match self.text.to_lowercase().as_str() {
            "0" | "f" | "false" | "⊥" | "0.0" => Some(Value::Zero),
            "1" | "t" | "true" | "⊤" | "1.0" => Some(Value::One),
            "x" | "×" | "-" | "–" | "—" | "d" | "dc" | "?" | "*" | "φ" => {
                Some(Value::DontCare)
            }
            _ => None,
        }
    }

    /// Is it a row's number, such as `5` or `m5`?
    pub fn is_number(&self) -> bool {
        self.text.trim_start_matches(['m', 'M']).parse::<usize>().is_ok()
    }

    /// `010` or `ABC` as three cells.
    pub fn characters(&self) -> Vec<Cell<'a>> {
        let character = |(at, character): (usize, char)| Cell {
            text: &self.text[at..at + character.len_utf8()],
            place: self.place.start + at..self.place.start + at + character.len_utf8(),
            bars_before: if at == 0 { self.bars_before } else { 0 },
        };
        self.text.char_indices().map(character).collect()
    }
}

/// Is this line only drawn, like `|---|:-:|` or `───┼───`, or the fence of a block of code?
pub fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| is_blank(c) || "-=+:|_,;".contains(c) || ('─'..='╿').contains(&c);
    line.chars().all(is_drawn) || line.starts_with("```") || line.starts_with("sep=")
}

/// The cells that are not empty in `within` of `text`. Nothing is cut inside brackets.
pub fn cells(text: &str, within: Range<usize>, gaps: Gaps) -> Vec<Cell<'_>> {
    let line = &text[within.clone()];
    let mut cells = Vec::new();
    let (mut start, mut depth, mut bars) = (0, 0_usize, 0);
    for (at, character) in line.char_indices().chain([(line.len(), '\t')]) {
        let is_gap = is_blank(character)
            && (gaps == Gaps::Any || (gaps == Gaps::Wide && line[at..].starts_with("  ")));
        let is_bar = BARS.contains(&character);
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if at == line.len()
                || depth == 0 && (is_gap || is_bar || ",;\t".contains(character)) =>
            {
                let (indent, cell) = without_markup(&line[start..at]);
                if !cell.is_empty() {
                    let first = within.start + start + indent;
                    let bars_before = if cells.is_empty() { 0 } else { bars };
                    cells.push(Cell { text: cell, place: first..first + cell.len(), bars_before });
                    bars = 0;
                }
                bars += usize::from(is_bar) + usize::from("║‖".contains(character));
                start = at + character.len_utf8();
            }
            _ => {}
        }
    }
    cells
}

/// The number of bytes before a cell's own text, and that text.
fn without_markup(cell: &str) -> (usize, &str) {
    let is_bold = cell.contains("**");
    let is_markup = |c: char| is_blank(c) || "\"`$".contains(c) || (is_bold && c == '*');
    let rest = cell.trim_start_matches(is_markup);
    (cell.len() - rest.len(), rest.trim_end_matches(is_markup))
}
