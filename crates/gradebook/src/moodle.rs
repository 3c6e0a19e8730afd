//! Moodle's offline grading worksheet.
//!
//! Its headings are in the site's language, and which columns there are depends on settings. But
//! these keep their order (`mod/assign/gradingtable.php`): the identifier; the grade, and beside it
//! the maximum or the scale; perhaps a workflow's state; whether the grade can be changed; and at
//! the end "Last modified (grade)" with the comments.

use crate::GradebookError;
use crate::gradebook::{Columns, Layout, Line, Platform, column_named};
use crate::number::Number;
use crate::table::Table;
use crate::words::{Role, folded, knows_comments_beside, means_no, one_line, role_of};

pub struct Worksheet<'a> {
    table: &'a Table,
    headings: Vec<String>,
    roles: Vec<Option<Role>>,
    identifiers: usize,
    /// Those of students. A teacher may have added others, as for an average.
    rows: Vec<usize>,
}

/// Splits `Participant 101`, `Teilnehmer/in101` and the like into the word and the id.
fn identifier(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = word.contains(char::is_alphabetic) && !word.contains(char::is_numeric);
    (is_word && word.len() < cell.len()).then(|| cell.split_at(word.len()))
}

impl<'a> Worksheet<'a> {
    /// `None` if the `table` is no worksheet.
    pub fn of(table: &'a Table) -> Option<Worksheet<'a>> {
        let headings = table.headings();
        let roles: Vec<_> = headings.iter().map(|heading| role_of(heading)).collect();
        // Groups and logins look much the same, so it takes a heading to look beyond the first column.
        let identifiers = roles.iter().position(|&it| it == Some(Role::Identifier)).unwrap_or(0);
        let word_in = |row| identifier(&table.cell(row, identifiers)).map(|it| it.0.to_owned());
        let word = table.body().find_map(word_in)?;
        let is_a_students = |&row: &usize| word_in(row).as_ref() == Some(&word);
        let rows = table.body().filter(is_a_students).collect();
        Some(Worksheet { table, headings, roles, identifiers, rows })
    }

    pub fn layout(&self, wishes: &Columns) -> Result<Layout, GradebookError> {
        self.refuse_a_scale(wishes)?;
        let grades = self.grades(wishes.grades.as_deref())?;
        let heading = || one_line(&self.headings[grades]);
        let maxima = self.only(Role::Maximum).unwrap_or(grades + 1);
        let maximum =
            self.maximum_in(maxima).ok_or_else(|| GradebookError::NoMaximum(heading()))?;
        if grades == maxima || grades == self.identifiers {
            return Err(GradebookError::WrongColumn(heading()));
        }
        let comments = self.comments(wishes.comments.as_deref(), grades)?;
        if let Some(column) = comments.filter(|it| [self.identifiers, grades, maxima].contains(it))
        {
            return Err(GradebookError::WrongColumn(one_line(&self.headings[column])));
        }
        let lines = self.rows.iter().map(|&row| self.line(row, maxima)).collect();
        Ok(Layout { platform: Platform::Moodle, grades, comments, maximum, lines })
    }

    fn line(&self, row: usize, maxima: usize) -> Line {
        let cell = |column| self.table.cell(row, column);
        let whole_id = cell(self.identifiers);
        let id = identifier(&whole_id).map_or("", |(_, id)| id).to_owned();
        let is_locked = match self.only(Role::CanBeChanged) {
            Some(column) => means_no(&cell(column)),
            None => means_no(&cell(maxima + 1)) || means_no(&cell(maxima + 2)),
        };
        // With anonymous marking, there are no names.
        let name = self.only(Role::Name).map_or(whole_id, cell);
        Line { row, id, name: one_line(&name), is_locked }
    }

    /// The column with this `role`, unless there are none or several.
    fn only(&self, role: Role) -> Option<usize> {
        the_only(self.columns().filter(|&column| self.roles[column] == Some(role)))
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.headings.len()
    }

    /// The cell that all students have in a `column`.
    fn common_cell(&self, column: usize) -> Option<String> {
        let mut cells = self.rows.iter().map(|&row| self.table.cell(row, column));
        let first = cells.next()?;
        cells.all(|cell| cell == first).then_some(first)
    }

    fn maximum_in(&self, column: usize) -> Option<Number> {
        Number::read(&self.common_cell(column)?).filter(|maximum| maximum.value > 0.0)
    }

    /// In the maximum's place, a scale has its steps, one on each line.
    fn refuse_a_scale(&self, wishes: &Columns) -> Result<(), GradebookError> {
        let named = wishes
            .grades
            .as_ref()
            .and_then(|it| column_named(it, &self.table.numbered_headings()).ok());
        let grades = named.or(self.only(Role::Grade));
        let has_maximum = self.only(Role::Maximum).is_some();
        let places = self.columns().skip(1).filter(|&column| match grades {
            Some(grades) => column == grades + 1,
            None => self.is_echoed(column - 1),
        });
        match places.filter_map(|it| self.common_cell(it)).find(|cell| cell.contains('\n')) {
            Some(steps) if !has_maximum => Err(GradebookError::Scale(
                steps.lines().map(one_line).collect::<Vec<_>>().join(", "),
            )),
            _ => Ok(()),
        }
    }

    fn grades(&self, wish: Option<&str>) -> Result<usize, GradebookError> {
        if let Some(name) = wish {
            return column_named(name, &self.table.numbered_headings());
        }
        let by_heading = self.only(Role::Maximum).and(self.only(Role::Grade));
        let by_order = || the_only(self.columns().filter(|&it| self.stands_like_grades(it)));
        by_heading.or_else(by_order).ok_or_else(|| {
            GradebookError::WhichColumn(self.headings.iter().map(|it| one_line(it)).collect())
        })
    }

    fn stands_like_grades(&self, column: usize) -> bool {
        let could_be_a_grade = |cell: String| cell.is_empty() || Number::read(&cell).is_some();
        self.maximum_in(column + 1).is_some()
            && self.rows.iter().all(|&row| could_be_a_grade(self.table.cell(row, column)))
            && self.is_echoed(column)
    }

    /// The word for a grade comes again in "Last modified (grade)", whatever the language.
    fn is_echoed(&self, column: usize) -> bool {
        self.last_echo_of(column).is_some()
    }

    fn last_echo_of(&self, column: usize) -> Option<usize> {
        let word = folded(&self.headings[column]);
        // Its ending may change with its place in a sentence.
        let stem: String = word.chars().take(4).collect();
        let echoes = |heading: &str| {
            let in_brackets = heading.split_once(['(', '（']).map(|(_, rest)| folded(rest));
            !stem.is_empty() && in_brackets.is_some_and(|words| words.contains(&stem))
        };
        self.columns().skip(column + 2).rfind(|&later| echoes(&self.headings[later]))
    }

    fn comments(&self, wish: Option<&str>, grades: usize) -> Result<Option<usize>, GradebookError> {
        if let Some(name) = wish {
            return column_named(name, &self.table.numbered_headings()).map(Some);
        }
        // A teacher's own column may stand there too. Where we know Moodle's word, we can tell.
        let is_known = knows_comments_beside(&self.headings[grades]);
        let behind_the_date = self.last_echo_of(grades).map(|date| date + 1);
        let by_order = behind_the_date.filter(|it| it + 1 == self.headings.len() && !is_known);
        Ok(self.only(Role::Comments).or(by_order))
    }
}

fn the_only(mut columns: impl Iterator<Item = usize>) -> Option<usize> {
    columns.next().filter(|_| columns.next().is_none())
}
