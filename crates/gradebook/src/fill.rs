//! Puts each mark into its student's row, or says why not.

use std::collections::{HashMap, HashSet};

use crate::gradebook::Line;
use crate::number::Number;
use crate::table::Changes;
use crate::words::{letters_of, one_line};
use crate::{Gradebook, comment};

/// A hand-in.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its student's id on the platform, if that is known.
    pub id: Option<String>,
    /// Its student's name.
    pub name: String,
    /// There is none if it could not be checked.
    pub mark: Option<Mark>,
}

/// What a hand-in has earned.
#[derive(Clone, Debug)]
pub struct Mark {
    /// Its part of the full marks, from 0 to 1.
    pub share: f64,
    /// Plain text for the student.
    pub comment: String,
}

/// What becomes of a grade that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldGrades {
    /// It stays.
    Keep,
    /// The new one takes its place.
    Replace,
}

/// Something about a student that the teacher has to know.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "`old` and `new` are as the file spells them")]
pub enum Finding {
    /// There is a row, and no hand-in.
    NoHandIn,
    /// There is a hand-in, and no row with its id.
    NoRow,
    /// The hand-in has no id.
    NoId,
    /// Its id leads to one row, and its name to others. A group's id may do that.
    OtherName,
    /// Several hand-ins have this id.
    SeveralHandIns,
    /// The hand-in has no mark.
    NotChecked,
    /// The platform takes no grade in this row.
    Locked { new: String },
    /// Another grade was there, and has stayed.
    Kept { old: String, new: String },
    /// Another grade was there, and is gone.
    Replaced { old: String, new: String },
    /// The grade is in, but a teacher's comment has stayed.
    CommentKept,
    /// This comment of ours was for the old grade, and is gone with anything that was added to it.
    CommentReplaced { old: String },
}

/// A gradebook with marks in it.
#[derive(Debug, Default)]
pub struct Filled {
    /// The new file.
    pub file: Vec<u8>,
    /// How many rows have their hand-in's grade now.
    pub graded: usize,
    /// In the order of their kinds, each with the name and id that it is about.
    pub findings: Vec<(Finding, String)>,
}

/// A [`Filled`] in the making.
struct Filling<'a> {
    book: &'a Gradebook,
    old_grades: OldGrades,
    point: char,
    changes: Changes,
    filled: Filled,
}

impl Gradebook {
    /// Fills in the marks of these `entries`.
    pub fn fill(&self, entries: &[Entry], old_grades: OldGrades) -> Filled {
        let (changes, filled) = Default::default();
        let point = self.decimal_point();
        let mut filling = Filling { book: self, old_grades, point, changes, filled };
        let names = self.cells_before_the_grades();
        let mut by_row: HashMap<usize, Vec<&Entry>> = HashMap::new();
        for entry in entries {
            let Some(id) = &entry.id else {
                filling.filled.findings.push((Finding::NoId, one_line(&entry.name)));
                continue;
            };
            let name = letters_of(&entry.name);
            let is_named =
                |line: &Line| self.table.cells(line.row).any(|it| letters_of(&it) == name);
            match self.line_of(id) {
                None => filling.note(Finding::NoRow, &entry.name, id),
                Some(line) if names.contains(&name) && !is_named(line) => {
                    filling.note(Finding::OtherName, &entry.name, id);
                }
                Some(line) => by_row.entry(line.row).or_default().push(entry),
            }
        }
        for line in &self.layout.lines {
            let finding = match by_row.get(&line.row).map(Vec::as_slice) {
                Some([Entry { mark: Some(mark), .. }]) => filling.enter(line, mark),
                Some([_]) => Some(Finding::NotChecked),
                Some(_) => Some(Finding::SeveralHandIns),
                None => Some(Finding::NoHandIn),
            };
            if let Some(finding) = finding {
                filling.note(finding, &line.name, &line.id);
            }
        }
        filling.filled.findings.sort_by(|a, b| a.0.cmp(&b.0));
        Filled { file: self.table.with(&filling.changes), ..filling.filled }
    }

    /// Among them are the names of students and of groups.
    fn cells_before_the_grades(&self) -> HashSet<String> {
        let rows = self.layout.lines.iter().map(|line| self.table.cells(line.row));
        let cells = rows.flat_map(|cells| cells.take(self.layout.grades));
        cells.map(|cell| letters_of(&cell)).filter(|letters| !letters.is_empty()).collect()
    }

    /// The one that the file has already. Spreadsheets use semicolons where that is a comma.
    fn decimal_point(&self) -> char {
        let mut grades =
            self.layout.lines.iter().map(|line| self.table.cell(line.row, self.layout.grades));
        let in_use =
            self.layout.maximum.point.or_else(|| grades.find_map(|it| Number::read(&it)?.point));
        in_use.unwrap_or(if self.table.separator == b';' { ',' } else { '.' })
    }
}

impl Filling<'_> {
    fn note(&mut self, finding: Finding, name: &str, id: &str) {
        self.filled.findings.push((finding, one_line(&format!("{name} ({id})"))));
    }

    fn enter(&mut self, line: &Line, mark: &Mark) -> Option<Finding> {
        let Gradebook { table, layout, .. } = self.book;
        if mark.share.is_nan() {
            return Some(Finding::NotChecked);
        }
        let new = layout.maximum.share(mark.share, self.point);
        let old = one_line(&table.cell(line.row, layout.grades));
        let value = |grade: &str| Number::read(grade).map(|number| number.value);
        let is_same = value(&old) == value(&new);
        let is_other = !old.is_empty() && !is_same;
        if line.is_locked {
            return Some(Finding::Locked { new });
        }
        if is_other && self.old_grades == OldGrades::Keep {
            return Some(Finding::Kept { old, new });
        }
        if !is_same {
            self.changes.insert((line.row, layout.grades), new.clone());
        }
        self.filled.graded += 1;
        self.comment(line, &mark.comment, is_other);
        is_other.then_some(Finding::Replaced { old, new })
    }

    fn comment(&mut self, line: &Line, text: &str, has_new_grade: bool) {
        let Gradebook { table, layout, .. } = self.book;
        let Some(column) = layout.comments else { return };
        let old = table.cell(line.row, column);
        let new = comment::cell_for(text, table.encoding.is_unicode());
        // A teacher may have added to one of ours, so it goes only with its grade, and never unseen.
        if old.is_empty() {
            self.changes.insert((line.row, column), new);
        } else if has_new_grade && comment::is_ours(&old) {
            self.changes.insert((line.row, column), new);
            self.note(Finding::CommentReplaced { old: one_line(&old) }, &line.name, &line.id);
        } else if old != new.trim_end() {
            self.note(Finding::CommentKept, &line.name, &line.id);
        }
    }
}
