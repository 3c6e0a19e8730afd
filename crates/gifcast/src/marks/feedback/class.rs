//! The pages of a whole class.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use askama::Template;
use gifcast_class::{HandIn, Platform};
use gifcast_files::OutputError;
use parking_lot::Mutex;

use super::Mistake;
use super::folder::{self, Folder};
use super::names;
use super::overview::{Entry, Overview};
use crate::exit::say;
use crate::files::free_name_beside;
use crate::marks::ClassOutput;
use crate::marks::scores::{Assignment, Row};
use crate::marks::status::Status;

const OVERVIEW: &str = "index.html";
pub const STUDENTS: &str = "students";
const ZIP: &str = "moodle-feedback.zip";

/// The maps go by the hand-ins' labels.
pub struct ClassPages {
    folder: Folder,
    /// The student's name, and their page's.
    names: HashMap<String, (String, String)>,
    findings: Mutex<HashMap<String, Findings>>,
}

/// All that is kept of a student's page until the end. It holds no frames.
struct Findings {
    picture: Option<String>,
    mistakes: Vec<Mistake>,
}

impl ClassPages {
    /// `class` is the folder that all `hand_ins` lie in.
    pub fn claim(path: &Path, hand_ins: &[HandIn], class: &Path) -> Result<ClassPages> {
        let files = names::of_pages(hand_ins, class);
        let names = hand_ins.iter().map(|hand_in| {
            let file = files[hand_in.label.as_str()].clone();
            (hand_in.label.clone(), (names::of_student(hand_in, class), file))
        });
        Ok(ClassPages {
            folder: Folder::claim(path, &[OVERVIEW, ZIP])?,
            names: names.collect(),
            findings: Mutex::default(),
        })
    }

    /// What the student with this `label` is called on their page.
    pub fn name_of(&self, label: &str) -> Result<&str> {
        Ok(&self.names.get(label).context("an unknown hand-in")?.0)
    }

    /// Takes a student's page, and what the teacher's page shows of it.
    pub fn add(
        &self,
        label: &str,
        html: &str,
        picture: Option<String>,
        mistakes: Vec<Mistake>,
    ) -> Result<()> {
        let (_, file) = self.names.get(label).context("an unknown hand-in")?;
        let written = self.folder.prepare_page(file, html);
        written.map_err(|cause| OutputError::new(&self.folder.path, cause))?;
        self.findings.lock().insert(label.to_owned(), Findings { picture, mistakes });
        Ok(())
    }

    fn entry<'a>(&self, row: &'a Row) -> Option<Entry<'a>> {
        let (name, file) = self.names.get(&row.label)?.clone();
        let Findings { picture, mistakes } = self.findings.lock().remove(&row.label)?;
        Some(Entry { row, name, file, picture, mistakes })
    }

    fn publish(&self, overview: &str, class: &[Entry], for_moodle: &[&str]) -> io::Result<()> {
        let folder = &self.folder;
        let students = folder.path.join(STUDENTS);
        folder.prepare_page(OVERVIEW, overview)?;
        self.keep_last_run_if_needed(class)?;
        if for_moodle.is_empty() {
            folder::remove_if_ours(&folder.path.join(ZIP))?;
        } else {
            folder.prepare_zip(ZIP, for_moodle)?;
            folder.publish(ZIP, &folder.path)?;
        }
        fs::create_dir_all(&students)?;
        class.iter().try_for_each(|entry| folder.publish(&entry.file, &students))?;
        folder.publish(OVERVIEW, &folder.path)
    }

    /// A run that leaves somebody out can't replace the last one, which moves aside as a whole.
    fn keep_last_run_if_needed(&self, class: &[Entry]) -> io::Result<()> {
        let path = &self.folder.path;
        let students = path.join(STUDENTS);
        let last_pages = folder::our_files(&students)?;
        let pages: HashSet<&str> = class.iter().map(|entry| entry.file.as_str()).collect();
        if last_pages.iter().all(|page| pages.contains(page.as_str())) {
            return Ok(());
        }
        let aside = free_name_beside(&path.join("feedback"));
        fs::create_dir_all(aside.join(STUDENTS))?;
        for page in &last_pages {
            fs::rename(students.join(page), aside.join(STUDENTS).join(page))?;
        }
        for name in [OVERVIEW, ZIP] {
            folder::move_if_ours(name, path, &aside)?;
        }
        say(format_args!(
            "The last run had students who are not in this one, so its pages are kept in {}.",
            aside.display()
        ));
        Ok(())
    }
}

impl ClassOutput for ClassPages {
    fn finish(self: Box<Self>, assignment: &Assignment, rows: &[Row]) -> Result<()> {
        if rows.iter().any(|row| row.status == Status::Interrupted) {
            anyhow::bail!("the feedback is left as it was, because the check was interrupted");
        }
        let class: Option<Vec<Entry>> = rows.iter().map(|row| self.entry(row)).collect();
        let class = class.context("the feedback is not written, because a page is missing")?;
        let for_moodle: Vec<&str> = (class.iter())
            .filter(|entry| entry.row.student.platform == Platform::Moodle)
            .map(|entry| entry.file.as_str())
            .collect();
        let zip = (!for_moodle.is_empty()).then_some(ZIP);
        let overview = Overview { assignment, class: &class, zip }.render()?;

        let path = &self.folder.path;
        self.publish(&overview, &class, &for_moodle).map_err(|it| OutputError::new(path, it))?;
        let [students, overview] = [STUDENTS, OVERVIEW].map(|name| path.join(name));
        let (students, overview) = (students.display(), overview.display());
        say(format_args!("The students' pages are in {students}, and yours is {overview}."));
        if let Some(zip) = zip {
            let zip = path.join(zip);
            say(format_args!("Moodle takes them back as {}.", zip.display()));
        }
        Ok(())
    }
}
