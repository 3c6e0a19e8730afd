//! The pages of a class that has handed in programs.

use std::path::PathBuf;

use anyhow::Result;
use askama::Template;
use gifcast_exercise::Exercise;

use super::class::ClassPages;
use super::mistake::Mistake;
use super::page::StudentPage;
use super::{Telling, portrait};
use crate::check::class::{Checked, ClassOutput};
use crate::check::scores::{Assignment, Row};

pub struct ProgramPages {
    pub pages: ClassPages,
    pub telling: Telling,
}

impl ClassOutput for ProgramPages {
    fn student(&self, exercise: &Exercise, checked: &Checked) -> Result<()> {
        let picture = checked.report.as_ref().ok().and_then(portrait::of);
        let told = self.telling.discretion.knowing([PathBuf::from(&checked.label)]).report(checked);
        let page = StudentPage {
            exercise,
            name: Some(self.pages.name_of(&checked.label)?),
            report: &told,
            picture: picture.as_deref(),
            rerun: &self.telling.rerun,
        };
        let mistakes = told.iter().flat_map(|report| report.failures()).map(Mistake::of).collect();
        self.pages.add(&checked.label, &page.render()?, picture, mistakes)
    }

    fn finish(self: Box<Self>, assignment: &Assignment, class: &[Row]) -> Result<()> {
        Box::new(self.pages).finish(assignment, class)
    }
}
