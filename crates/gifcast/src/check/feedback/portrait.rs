//! A small picture of what a student's program draws.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_class::{Fingerprint, HandIn, Opened};
use gifcast_codec::Raster;
use gifcast_exercise::{Driver, Report};

use crate::check::build::{self, Build};
use crate::check::examiner::Examiner;
use crate::check::{hand_in, kept};

/// The most pixels a side. The lecturer's page holds one picture for each student.
const SIDE: usize = 96;

/// A program without a wrong frame is watched for this many ticks.
const TICKS: usize = 60;

/// A PNG file in Base64: the first wrong frame, or else a right one.
pub fn of(report: &Report, examiner: &Examiner, hand_in: &HandIn) -> Option<String> {
    let wrong = report.failures().find_map(|failure| Some(&failure.pictures.as_ref()?.actual));
    let last = report.failures().find_map(|failure| failure.lead_up.last());
    let png = match wrong.or(last) {
        Some(frame) => frame.shrunk(SIDE).png(1).ok()?,
        // A report keeps no frames of the tasks that work.
        None if report.points() > 0.0 => recall_or_take(examiner, &examiner.open(hand_in).ok()?)?,
        None => return None,
    };
    Some(BASE64_STANDARD.encode(png))
}

/// It lies among the kept results, so that a second run needn't start the program.
fn recall_or_take(examiner: &Examiner, files: &Opened) -> Option<Vec<u8>> {
    let place = examiner.sandbox.as_ref().and_then(|_| place_for(examiner, files).ok());
    if let Some(png) = place.as_ref().and_then(|file| fs::read(file).ok()) {
        return Some(png);
    }
    let png = run_again(examiner, files).ok()??.shrunk(SIDE).png(1).ok()?;
    if let Some(file) = place.filter(|_| !examiner.options.stop.is_requested()) {
        // Without it, the next run only takes longer.
        let _ = keep(&png, &file);
    }
    Some(png)
}

fn place_for(examiner: &Examiner, files: &Opened) -> Result<PathBuf> {
    let Examiner { exercise, command, options, .. } = examiner;
    let mut fingerprint = Fingerprint::default();
    let conditions = (&exercise.name, exercise.layout.board, command, options.seed);
    fingerprint.add(format!("{conditions:?}"));
    fingerprint.add(files.fingerprint()?);
    Ok(kept::folder()?.join(fingerprint.finish() + ".png"))
}

fn keep(png: &[u8], file: &Path) -> Result<()> {
    let draft = tempfile::NamedTempFile::new_in(kept::folder()?)?;
    fs::write(&draft, png)?;
    Ok(draft.into_temp_path().persist(file)?)
}

/// With the same rights as in its check.
fn run_again(examiner: &Examiner, files: &Opened) -> Result<Option<Raster>> {
    let Examiner { exercise, command, options, sandbox, .. } = examiner;
    let folder = hand_in::folder_for(command, files);
    Ok(match sandbox {
        Some(sandbox) => {
            let workplace = sandbox.workplace(folder)?;
            let is_built = !command.is_empty()
                || build::in_workplace(&workplace, &exercise.name, &options.stop)?.is_ok();
            is_built.then(|| busiest_frame(examiner, &|| workplace.command())).flatten()
        }
        None if command.is_empty() => {
            let built = Build::with_our_rights(folder, &exercise.name, &options.stop)?;
            let start = built.outcome.as_ref().ok();
            start.and_then(|start| busiest_frame(examiner, &|| build::command_in(folder, start)))
        }
        None => busiest_frame(examiner, &|| build::command_in(folder, command)),
    })
}

/// The frame in which the colour changes most often, since a first one may be empty.
fn busiest_frame(examiner: &Examiner, command: &dyn Fn() -> Command) -> Option<Raster> {
    let driver = Driver::new(command, &examiner.exercise.layout, &examiner.options);
    let mut run = driver.start().ok()?;
    let first = run.frame().clone();
    let later = (0..TICKS).map_while(|_| run.press(None).ok());
    let changes = |frame: &Raster| frame.pixels().chunk_by(PartialEq::eq).count();
    [first].into_iter().chain(later).max_by_key(changes)
}
