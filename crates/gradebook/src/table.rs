//! A CSV file that knows where each cell lies. Readers of CSV forget that, and also the quotes.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::encoding::{CODE_PAGES, Encoding};
use crate::{GradebookError, MAX_BYTES, words};

pub const MAX_ROWS: usize = 100_000;
pub const MAX_COLUMNS: usize = 5000;

const SEPARATORS: [u8; 3] = *b",;\t";

/// New texts, by row and column.
pub type Changes = BTreeMap<(usize, usize), String>;

#[derive(Debug)]
pub struct Table {
    bytes: Vec<u8>,
    pub encoding: Encoding,
    pub separator: u8,
    /// Without the empty ones, so the first has the headings.
    rows: Vec<Row>,
}

#[derive(Debug)]
struct Row {
    /// As a spreadsheet counts.
    number: usize,
    /// With their quotes.
    cells: Vec<Range<usize>>,
}

impl Table {
    pub fn read(file: &[u8]) -> Result<Table, GradebookError> {
        if file.len() > MAX_BYTES {
            return Err(GradebookError::TooLarge);
        }
        let (encoding, bytes) = Encoding::unpack(file)?;
        let start = start_of_cells(&bytes);
        let separator = separator_of(&bytes[start..]);
        let rows = split(&bytes, start, separator)?;
        let mut table = Table { bytes, encoding, separator, rows };
        if !encoding.is_unicode() {
            table.choose_code_page();
        }
        Ok(table)
    }

    /// Takes the one in which the most headings make sense.
    fn choose_code_page(&mut self) {
        let mut best = (0, self.encoding);
        for page in CODE_PAGES {
            self.encoding = Encoding::CodePage(page);
            let known = self.headings().iter().filter(|it| words::role_of(it).is_some()).count();
            if known > best.0 {
                best = (known, self.encoding);
            }
        }
        self.encoding = best.1;
    }

    pub fn headings(&self) -> Vec<String> {
        self.cells(0).collect()
    }

    /// Each column's index, and its heading as a message may quote it.
    pub fn numbered_headings(&self) -> Vec<(usize, String)> {
        self.cells(0).map(|heading| words::one_line(&heading)).enumerate().collect()
    }

    /// The rows below the headings.
    pub fn body(&self) -> Range<usize> {
        1..self.rows.len()
    }

    pub fn number_of(&self, row: usize) -> usize {
        self.rows[row].number
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = String> {
        let width = self.rows.get(row).map_or(0, |row| row.cells.len());
        (0..width).map(move |column| self.cell(row, column))
    }

    /// A cell's text, without the space around it. One that a short row lacks is empty.
    pub fn cell(&self, row: usize, column: usize) -> String {
        let place = self.rows.get(row).and_then(|row| row.cells.get(column));
        let text = self.encoding.text_of(&self.bytes[place.cloned().unwrap_or_default()]);
        match text.trim_end().strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(inner) => inner.replace("\"\"", "\"").trim().to_owned(),
            None => text.trim().to_owned(),
        }
    }

    /// The file with these `changes`, and with no other.
    pub fn with(&self, changes: &Changes) -> Vec<u8> {
        let mut file = Vec::with_capacity(self.bytes.len());
        let mut copied = 0;
        // The last cell that had to be added to a short row.
        let mut added = None;
        for (&(row, column), text) in changes {
            let cells = &self.rows[row].cells;
            let last = cells.len() - 1;
            let place = cells.get(column).cloned().unwrap_or(cells[last].end..cells[last].end);
            file.extend(&self.bytes[copied..place.start]);
            copied = place.end;
            if column > last {
                let before = added.filter(|&(other, _)| other == row).map_or(last, |(_, it)| it);
                file.extend(std::iter::repeat_n(self.separator, column - before));
                added = Some((row, column));
            }
            let was_quoted = self.bytes[place].starts_with(b"\"");
            file.extend(self.spelt(text, was_quoted).bytes());
        }
        file.extend(&self.bytes[copied..]);
        self.encoding.pack(file)
    }

    fn spelt(&self, text: &str, was_quoted: bool) -> String {
        let needs_quotes = text.contains([char::from(self.separator), '"', ' ']);
        if was_quoted || needs_quotes {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text.to_owned()
        }
    }
}

/// Behind a byte order mark, and behind the line `sep=;` that some add for Excel.
fn start_of_cells(bytes: &[u8]) -> usize {
    let rest = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let rest = match rest {
        [b's', b'e', b'p', b'=', _, rest @ ..] => rest.trim_ascii_start(),
        _ => rest,
    };
    bytes.len() - rest.len()
}

/// The first separator among the headings. The first heading has none in it on either platform,
/// whereas an assignment's title may have any number.
fn separator_of(bytes: &[u8]) -> u8 {
    let start = bytes.iter().take_while(|byte| b"\r\n".contains(byte)).count();
    let unquoted = &bytes[end_of_quotes(bytes, start).unwrap_or(start)..];
    unquoted.iter().find(|byte| SEPARATORS.contains(byte)).copied().unwrap_or(b',')
}

fn split(bytes: &[u8], mut at: usize, separator: u8) -> Result<Vec<Row>, GradebookError> {
    let mut rows = Vec::new();
    let mut number = 0;
    while at < bytes.len() {
        number += 1;
        let mut cells = Vec::new();
        loop {
            let end = end_of_cell(bytes, at, separator).ok_or(GradebookError::OpenQuote(number))?;
            cells.push(at..end);
            if cells.len() > MAX_COLUMNS || rows.len() > MAX_ROWS {
                return Err(GradebookError::TooLarge);
            }
            at = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
            if bytes.get(end) != Some(&separator) {
                break;
            }
        }
        let is_empty =
            |cell: &Range<usize>| matches!(bytes[cell.clone()].trim_ascii(), b"" | b"\"\"");
        if !cells.iter().all(is_empty) {
            rows.push(Row { number, cells });
        }
    }
    Ok(rows)
}

/// `None` if the cell's quotes are never closed.
fn end_of_cell(bytes: &[u8], start: usize, separator: u8) -> Option<usize> {
    let at = end_of_quotes(bytes, start)?;
    let rest = bytes[at..].iter().take_while(|byte| ![separator, b'\r', b'\n'].contains(byte));
    Some(at + rest.count())
}

/// Only a quote at a cell's `start` opens anything. `None` if it is never closed.
fn end_of_quotes(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start;
    // A doubled quote reads like the end of one quoted part and the start of the next.
    while bytes.get(at) == Some(&b'"') {
        at += 2 + bytes[at + 1..].iter().position(|&byte| byte == b'"')?;
    }
    Some(at)
}
