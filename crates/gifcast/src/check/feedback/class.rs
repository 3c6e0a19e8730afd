//! The pages of a whole class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use askama::Template;
use gifcast_class::{HandIn, Platform};
use gifcast_exercise::Exercise;
use gifcast_files::OutputError;
use parking_lot::Mutex;

use super::folder::{self, Folder};
use super::overview::{Entry, Marks, Overview};
use super::page::StudentPage;
use super::{Telling, names, portrait};
use crate::check::class::{Checked, ClassOutput};
use crate::check::examiner::Examiner;
use crate::check::status::Status;
use crate::exit::say;

pub const OVERVIEW: &str = "index.html";
pub const STUDENTS: &str = "students";
const ZIP: &str = "moodle-feedback.zip";

pub struct ClassPages<'a> {
    folder: Folder,
    telling: Telling,
    examiner: &'a Examiner<'a>,
    /// These three go by the hand-ins' labels.
    hand_ins: HashMap<&'a str, &'a HandIn>,
    files: HashMap<&'a str, String>,
    entries: Mutex<HashMap<String, Entry>>,
}

impl<'a> ClassPages<'a> {
    pub fn claim(
        path: &Path,
        telling: Telling,
        examiner: &'a Examiner,
        hand_ins: &'a [HandIn],
    ) -> Result<ClassPages<'a>> {
        Ok(ClassPages {
            folder: Folder::claim(path, &[OVERVIEW, ZIP])?,
            telling,
            examiner,
            hand_ins: hand_ins.iter().map(|hand_in| (hand_in.label.as_str(), hand_in)).collect(),
            files: names::of_pages(hand_ins, &examiner.class),
            entries: Mutex::default(),
        })
    }

    fn prepare_page(&self, exercise: &Exercise, checked: &Checked) -> Result<Entry> {
        let label = checked.name.as_str();
        let (hand_in, file) =
            self.hand_ins.get(label).zip(self.files.get(label)).context("an unknown hand-in")?;
        let report = checked.report.as_ref();
        let picture = report.ok().and_then(portrait::of);
        let told = self.telling.discretion.knowing([PathBuf::from(label)]).report(checked);
        let name = names::of_student(hand_in, &self.examiner.class);
        let page = StudentPage {
            exercise,
            name: Some(&name),
            report: &told,
            picture: picture.as_deref(),
            rerun: &self.telling.rerun,
        };
        let written = self.folder.prepare_page(file, &page.render()?);
        written.map_err(|cause| OutputError::new(&self.folder.path, cause))?;
        Ok(Entry {
            name,
            id: checked.student.id.clone().unwrap_or_default(),
            file: file.clone(),
            picture,
            // The lecturer needs the whole cause, with its paths.
            marks: report.and(told.as_ref()).map(Marks::of).map_err(String::clone),
        })
    }

    fn publish(&self, overview: &str, class: &[Entry], for_moodle: &[&str]) -> io::Result<()> {
        let ClassPages { folder, .. } = self;
        let students = folder.path.join(STUDENTS);
        folder.prepare_page(OVERVIEW, overview)?;
        if for_moodle.is_empty() {
            folder::remove_if_ours(&folder.path.join(ZIP))?;
        } else {
            folder.prepare_zip(ZIP, for_moodle)?;
            folder.publish(ZIP, &folder.path)?;
        }
        fs::create_dir_all(&students)?;
        folder::sweep(&students, &class.iter().map(|entry| entry.file.as_str()).collect())?;
        class.iter().try_for_each(|entry| folder.publish(&entry.file, &students))?;
        folder.publish(OVERVIEW, &folder.path)
    }
}

impl ClassOutput for ClassPages<'_> {
    fn student(&self, exercise: &Exercise, checked: &Checked) -> Result<()> {
        let entry = self.prepare_page(exercise, checked)?;
        self.entries.lock().insert(checked.name.clone(), entry);
        Ok(())
    }

    fn finish(self: Box<Self>, exercise: &Exercise, results: &[Checked]) -> Result<()> {
        if results.iter().any(|checked| checked.status == Status::Interrupted) {
            anyhow::bail!("the feedback is left as it was, because the check was interrupted");
        }
        let mut entries = std::mem::take(&mut *self.entries.lock());
        let class = results.iter().map(|checked| entries.remove(&checked.name));
        let class: Option<Vec<Entry>> = class.collect();
        let class = class.context("the feedback is not written, because a page is missing")?;
        let for_moodle: Vec<&str> = (class.iter().zip(results))
            .filter(|(_, checked)| checked.student.platform == Platform::Moodle)
            .map(|(entry, _)| entry.file.as_str())
            .collect();
        let zip = (!for_moodle.is_empty()).then_some(ZIP);
        let overview = Overview { exercise, class: &class, zip }.render()?;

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
