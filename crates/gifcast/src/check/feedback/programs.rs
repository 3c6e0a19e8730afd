//! Writes the pages of a class, or that of a single check.

use std::path::PathBuf;

use anyhow::Result;
use askama::Template;
use gifcast_exercise::Exercise;

use super::page::StudentPage;
use super::{Telling, mistake, portrait};
use crate::check::class::{Checked, StudentOutput};
use crate::marks::ClassOutput;
use crate::marks::feedback::{ClassPages, SinglePage};

pub struct ProgramPages {
    pub pages: ClassPages,
    pub telling: Telling,
}

impl StudentOutput for ProgramPages {
    fn take(&self, exercise: &Exercise, checked: &Checked) -> Result<()> {
        let picture = checked.report.as_ref().ok().and_then(portrait::of);
        let told = self.telling.discretion.knowing([PathBuf::from(&checked.label)]).report(checked);
        let page = StudentPage {
            exercise,
            name: Some(self.pages.name_of(&checked.label)?),
            report: &told,
            picture: picture.as_deref(),
            rerun: &self.telling.rerun,
        };
        let mistakes = told.iter().flat_map(|report| report.failures()).map(mistake::of).collect();
        self.pages.add(&checked.label, &page.render()?, picture, mistakes)
    }

    fn into_class_output(self: Box<Self>) -> Option<Box<dyn ClassOutput>> {
        Some(Box::new(self.pages))
    }
}

pub struct SingleProgram {
    pub page: SinglePage,
    pub telling: Telling,
}

impl StudentOutput for SingleProgram {
    fn take(&self, exercise: &Exercise, checked: &Checked) -> Result<()> {
        let Telling { discretion, rerun } = &self.telling;
        let report = &discretion.report(checked);
        let html = StudentPage { exercise, name: None, report, picture: None, rerun }.render()?;
        self.page.write(&html)
    }
}
