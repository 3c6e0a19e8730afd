//! A platform's table, once it is known which cell is whose.

use std::collections::HashMap;
use std::fmt;

use crate::GradebookError;
use crate::canvas::{Export, title_and_id};
use crate::moodle::Worksheet;
use crate::number::Number;
use crate::table::Table;
use crate::words::{folded, one_line};

/// The largest file that is read.
pub const MAX_BYTES: usize = 32 << 20;

/// Where a gradebook comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// An assignment's offline grading worksheet.
    Moodle,
    /// The export of a course's gradebook.
    Canvas,
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

/// Columns that a teacher has named by their headings. The others are looked for.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// The one for the grades. For Canvas, an assignment's title or id will do.
    pub grades: Option<String>,
    /// The one for Moodle's comments.
    pub comments: Option<String>,
}

/// What a platform's module has found out about a table.
#[derive(Debug)]
pub(crate) struct Layout {
    pub platform: Platform,
    pub grades: usize,
    pub comments: Option<usize>,
    pub maximum: Number,
    pub lines: Vec<Line>,
}

/// A student's row.
#[derive(Debug)]
pub(crate) struct Line {
    pub row: usize,
    pub id: String,
    pub name: String,
    /// The platform takes no grade here.
    pub is_locked: bool,
}

/// A table that is fit to be [filled in](Gradebook::fill).
#[derive(Debug)]
pub struct Gradebook {
    pub(crate) table: Table,
    pub(crate) layout: Layout,
    /// The index of each id's line.
    by_id: HashMap<String, usize>,
}

impl Gradebook {
    /// Reads a `file`, and finds every fault that would keep marks out of it.
    pub fn read(file: &[u8], columns: &Columns) -> Result<Gradebook, GradebookError> {
        let table = Table::read(file)?;
        let layout = match Export::of(&table) {
            Some(export) => export.layout(columns)?,
            None => {
                Worksheet::of(&table).ok_or(GradebookError::UnknownPlatform)?.layout(columns)?
            }
        };
        let mut by_id = HashMap::new();
        for (index, line) in layout.lines.iter().enumerate() {
            if let Some(earlier) = by_id.insert(line.id.clone(), index) {
                let first = table.number_of(layout.lines[earlier].row);
                let second = table.number_of(line.row);
                return Err(GradebookError::SameId { id: line.id.clone(), first, second });
            }
        }
        if !layout.lines.is_empty() && layout.lines.iter().all(|line| line.is_locked) {
            return Err(GradebookError::AllLocked);
        }
        Ok(Gradebook { table, layout, by_id })
    }

    /// Where it comes from.
    pub fn platform(&self) -> Platform {
        self.layout.platform
    }

    /// The heading of the column that gets the grades.
    pub fn grades_heading(&self) -> String {
        one_line(&self.table.cell(0, self.layout.grades))
    }

    /// The heading of the column that gets the comments, if one does.
    pub fn comments_heading(&self) -> Option<String> {
        self.layout.comments.map(|column| one_line(&self.table.cell(0, column)))
    }

    /// The grade for a perfect hand-in.
    pub fn maximum(&self) -> f64 {
        self.layout.maximum.value
    }

    /// Has it a row for the student with this `id`?
    pub fn has(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    /// Is it in UTF-8 with commas, which is what Moodle expects unless it is told otherwise?
    pub fn is_plain(&self) -> bool {
        self.table.separator == b',' && self.table.encoding == crate::encoding::Encoding::Utf8
    }

    /// Would anything be lost if the file `new` took the place of the file `old`?
    pub fn would_lose(old: &[u8], new: &[u8]) -> bool {
        let (Ok(old), Ok(new)) = (Table::read(old), Table::read(new)) else { return true };
        let loses_a_cell = |row| {
            let mut cells = old.cells(row).enumerate();
            cells.any(|(column, cell)| !one_line(&cell).is_empty() && cell != new.cell(row, column))
        };
        (0..old.body().end).any(loses_a_cell)
    }

    pub(crate) fn line_of(&self, id: &str) -> Option<&Line> {
        self.by_id.get(id).map(|&index| &self.layout.lines[index])
    }
}

/// The one of the `choices` whose heading is `name`, or failing that, whose title or id is.
pub(crate) fn column_named(
    name: &str,
    choices: &[(usize, String)],
) -> Result<usize, GradebookError> {
    let wish = folded(name);
    let (mut whole, mut partly) = (Vec::new(), Vec::new());
    for (column, heading) in choices {
        let heading = folded(heading);
        if heading == wish {
            whole.push(*column);
        } else if title_and_id(&heading).is_some_and(|(title, id)| wish == title || wish == id) {
            partly.push(*column);
        }
    }
    match (&whole[..], &partly[..]) {
        ([column], _) | ([], [column]) => Ok(*column),
        _ => Err(GradebookError::NoSuchColumn {
            name: name.to_owned(),
            choices: choices.iter().map(|(_, heading)| heading.clone()).collect(),
        }),
    }
}
