//! A small picture of what a student's program draws.

use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_exercise::Report;

/// A PNG file in Base64: the first wrong frame, or else a right one.
pub fn of(report: &Report) -> Option<String> {
    let wrong = report.failures().find_map(|failure| Some(&failure.pictures.as_ref()?.actual));
    let last = report.failures().find_map(|failure| failure.lead_up.last());
    let frame = wrong.or(last).or(report.picture.as_ref())?;
    Some(BASE64_STANDARD.encode(frame.shrunk(Report::PICTURE_SIDE).png(1).ok()?))
}
