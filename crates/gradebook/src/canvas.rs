//! The export of Canvas's gradebook (`lib/gradebook_exporter.rb`).
//!
//! The first headings and "Points Possible" are English in any language. Numbers are not.

use crate::GradebookError;
use crate::gradebook::{Columns, Layout, Line, Platform, column_named};
use crate::number::Number;
use crate::table::Table;
use crate::words::{folded, one_line};

/// What stands for a grade if the student is excused, or if the assignment is not theirs.
const NOT_TO_BE_GRADED: [&str; 2] = ["ex", "n/a"];

pub struct Export<'a> {
    table: &'a Table,
    /// One column, or two for the last and the first name.
    names: Vec<usize>,
    ids: usize,
    points_row: Option<usize>,
}

impl<'a> Export<'a> {
    /// `None` if the `table` is no export.
    pub fn of(table: &'a Table) -> Option<Export<'a>> {
        let headings: Vec<String> = table.cells(0).map(|heading| folded(&heading)).collect();
        let column = |name: &str| headings.iter().position(|heading| heading == name);
        let names = match column("student") {
            Some(whole) => vec![whole],
            None => vec![column("lastname")?, column("firstname")?],
        };
        let has_points = |&row: &usize| folded(&table.cell(row, names[0])) == "points possible";
        let points_row = table.body().find(has_points);
        Some(Export { table, names, ids: column("id")?, points_row })
    }

    pub fn layout(&self, wishes: &Columns) -> Result<Layout, GradebookError> {
        if wishes.comments.is_some() {
            return Err(GradebookError::NoComments);
        }
        let assignments = self.assignments();
        let grades = match (&wishes.grades, &assignments[..]) {
            (_, []) => return Err(GradebookError::NoMaximum("any assignment".into())),
            (Some(name), _) => column_named(name, &assignments)?,
            (None, [(only, _)]) => *only,
            (None, _) => {
                let headings = assignments.into_iter().map(|(_, heading)| heading);
                return Err(GradebookError::WhichColumn(headings.collect()));
            }
        };
        // Canvas writes two decimals. With three, 1,000 may be one or a thousand.
        let maximum = Number::read(&self.points_possible(grades))
            .filter(|maximum| maximum.value > 0.0 && maximum.decimals != 3)
            .ok_or_else(|| GradebookError::NoMaximum(one_line(&self.table.cell(0, grades))))?;
        let lines = self.table.body().filter_map(|row| self.line(row, grades)).collect();
        Ok(Layout { platform: Platform::Canvas, grades, comments: None, maximum, lines })
    }

    fn points_possible(&self, column: usize) -> String {
        self.points_row.map(|row| self.table.cell(row, column)).unwrap_or_default()
    }

    /// Totals say "(read only)" in the place of their points. An assignment may have none, and is
    /// then known by the id behind its title.
    fn assignments(&self) -> Vec<(usize, String)> {
        let is_assignment = |(column, heading): &(usize, String)| {
            let points = self.points_possible(*column);
            Number::read(&points).is_some()
                || (points.is_empty() && title_and_id(heading).is_some())
        };
        self.table
            .numbered_headings()
            .into_iter()
            .skip(self.ids + 1)
            .filter(is_assignment)
            .collect()
    }

    fn line(&self, row: usize, grades: usize) -> Option<Line> {
        let id = Some(self.table.cell(row, self.ids)).filter(|id| !id.is_empty())?;
        let names: Vec<String> = self.names.iter().map(|&it| self.table.cell(row, it)).collect();
        let is_locked = NOT_TO_BE_GRADED.contains(&folded(&self.table.cell(row, grades)).as_str());
        Some(Line { row, id: one_line(&id), name: one_line(&names.join(", ")), is_locked })
    }
}

/// Splits a heading such as `Snake (4711)`.
pub fn title_and_id(heading: &str) -> Option<(&str, &str)> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some((title, id))
}
