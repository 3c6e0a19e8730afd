//! `--each`: the homework of a whole class.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gifcast_class::{Class, HandIn, Platform};
use rayon::prelude::*;

use super::marked::{Answer, Marked, Marker};
use super::papers::Papers;
use super::{Homework, page, print};
use crate::exit::say;
use crate::host::stop_on_signals;
use crate::marks::feedback::{self, ClassPages};
use crate::marks::outputs::Outputs;
use crate::marks::status::{self, Obstacle, Status};
use crate::marks::{ClassOutput, class_of, deliver, link_on_the_way, with_hand_ins};

pub fn mark(options: &Homework, marker: &Marker, json: bool) -> Result<()> {
    let stop = stop_on_signals()?;
    let paths = hand_ins_among(options);
    let class = with_hand_ins(Class::list_with_files(&paths), &options.each)?;
    let folder = class_of(&Vec::from_iter(class.sources.iter().map(PathBuf::as_path)));
    let tables = [("--csv", &options.csv), ("--junit", &options.junit)];
    let gradebook = options.gradebook.claim(&class.hand_ins, &tables)?;
    let outputs = Outputs::claim(&options.csv, &options.junit, &[])?;
    let claim_pages = |path: &PathBuf| ClassPages::claim(path, &class.hand_ins, &folder);
    let pages = options.feedback.as_ref().map(claim_pages).transpose()?;
    say(print::questions(marker.sheet));
    if let [only] = &class.hand_ins[..]
        && only.student.platform == Platform::Plain
        && only.own_path().is_some_and(|path| Papers::count_in(path) > 1)
    {
        let label = &only.label;
        say(format_args!(
            "note: {label} is taken for one student. For a class, write {label}/*.\n"
        ));
    }

    let mark_one = |hand_in: &HandIn| {
        let answers = (!stop.is_requested()).then(|| answers_in(hand_in, &folder, marker))?;
        Some(Marked { label: hand_in.label.clone(), student: hand_in.student.clone(), answers })
    };
    let Some(marked) = class.hand_ins.par_iter().map(mark_one).collect::<Option<Vec<_>>>() else {
        bail!("the marking was interrupted, so nothing is written");
    };
    let assignment = marker.assignment();
    let rows = Vec::from_iter(marked.iter().map(|one| one.row(&assignment)));
    // A table without any marks would only replace one that has some.
    if marked.iter().all(|one| one.answers.is_err()) {
        bail!("nothing was marked. {}", status::to_do(&rows).trim_end());
    }

    let mut further: Vec<Box<dyn ClassOutput>> = Vec::from_iter(gradebook);
    if let Some(pages) = pages {
        for one in &marked {
            let html = page::of(&assignment, Some(pages.name_of(&one.label)?), one)?;
            if let Err(error) = pages.add(&one.label, &html, None, one.mistakes()) {
                say(format_args!("error: {error:#}"));
            }
        }
        further.push(Box::new(pages));
    }
    let text = if json {
        marked.iter().map(|one| print::json(one, &assignment)).collect()
    } else {
        print::table(&assignment, &rows) + &status::to_do(&rows)
    };
    deliver(&assignment, &rows, outputs, further, &text)
}

/// `--each *` also names the sheet, and what an earlier run has written.
fn hand_ins_among(options: &Homework) -> Vec<PathBuf> {
    let ours = [&options.questions, &options.csv, &options.junit].into_iter().flatten();
    let ours = Vec::from_iter(ours.map(PathBuf::as_path).chain(options.gradebook.files()));
    let is_ours =
        |path: &Path| ours.iter().any(|own| same_file::is_same_file(own, path).unwrap_or(false));
    let mut paths = feedback::without_pages(&options.each, &options.feedback);
    paths.retain(|path| !is_ours(path));
    paths
}

fn answers_in(hand_in: &HandIn, class: &Path, marker: &Marker) -> Result<Vec<Answer>, Obstacle> {
    if let Some(link) = hand_in.own_path().and_then(|path| link_on_the_way(path, class)) {
        let cause = format!("{:?} is a link, which may lead to another's work", name_of(link));
        return Err(Obstacle(Status::Refused, cause));
    }
    let files = hand_in.open().map_err(|error| {
        let cause = error.to_string().replace(char::is_control, " ");
        Obstacle(Status::of(&error.into()), cause)
    })?;
    let papers = Papers::in_folder(files.path());
    if let Some(archive) = files.other_archive().filter(|_| papers.texts.is_empty()) {
        let cause = format!("{archive:?} is no zip, and only zips are unpacked");
        return Err(Obstacle(Status::BadArchive, cause));
    }
    if papers.unread.is_empty() && papers.texts.iter().all(|paper| paper.text.trim().is_empty()) {
        return Err(Obstacle(Status::NothingHandedIn, "its text is empty".into()));
    }
    let answers = marker.answers(&papers)?;
    // It may be a link to the work, or a request for more time.
    if answers.iter().all(|answer| answer.is_blank) {
        return Err(Obstacle(Status::NoText, "there is no algebra in its text".into()));
    }
    Ok(answers)
}

fn name_of(path: &Path) -> &std::ffi::OsStr {
    path.file_name().unwrap_or_default()
}
