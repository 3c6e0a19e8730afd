//! Pictures for Gradescope, which strips styles and scripts. So each is enlarged and marked in
//! its own pixels.

use std::collections::HashSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_codec::{Indexer, Layout, Raster, Rgb, TRAILER};
use gifcast_exercise::Failure;
use gifcast_kit::Cell;

/// A picture is enlarged to at most this many pixels a side, and shrunk to twice that.
const SIDE: usize = 320;

const MARK: Rgb = [0xff, 0xb4, 0x54];
const MARK_WIDTH: i32 = 2;

/// How long a tick shows, and how long the last one does, in hundredths of a second.
const PACE: u64 = 25;
const PAUSE: u64 = 250;

/// A PNG file in Base64, with a line around the `wrong` cells.
pub fn still(picture: &Raster, wrong: &[Cell]) -> String {
    BASE64_STANDARD.encode(marked(picture, wrong).png(1).unwrap_or_default())
}

/// A GIF file in Base64, unless no frame came before the `failure`.
pub fn lead_up(failure: &Failure) -> Option<String> {
    let size = failure.lead_up.last()?.size();
    let before = failure.lead_up.iter().map(|picture| (picture, &[][..]));
    let wrong = failure.pictures.iter().map(|it| (&it.actual, &it.differences[..]));
    let pictures = before.chain(wrong).filter(|(picture, _)| picture.size() == size);
    let mut indexer = Indexer::default();
    let mut frames =
        pictures.map(|(picture, cells)| indexer.frame(marked(picture, cells))).peekable();

    let layout = Layout::new(frames.peek()?, Some(1)).ok()?;
    let mut gif = layout.looping_header();
    let mut previous = None;
    while let Some(frame) = frames.next() {
        let image = match &previous {
            Some(previous) => layout.delta(previous, &frame),
            None => layout.keyframe(&frame),
        };
        image.write(if frames.peek().is_some() { PACE } else { PAUSE }, &mut gif);
        previous = Some(frame);
    }
    gif.push(TRAILER);
    Some(BASE64_STANDARD.encode(gif))
}

fn marked(picture: &Raster, wrong: &[Cell]) -> Raster {
    let (width, height) = picture.size();
    let zoom = (SIDE / width.max(height)).max(1);
    let large = picture.zoomed(zoom);
    if wrong.is_empty() {
        return large.shrunk(2 * SIDE);
    }
    let (width, height) = large.size();
    let wrong: HashSet<(i32, i32)> = wrong.iter().map(|cell| (cell.x, cell.y)).collect();
    let zoom = zoom as i32;
    let is_wrong = |x: i32, y: i32| wrong.contains(&(x.div_euclid(zoom), y.div_euclid(zoom)));
    // The line runs outside the cells, which leaves their colours to be seen.
    let is_on_line = |x: i32, y: i32| {
        let mut offsets = -MARK_WIDTH..=MARK_WIDTH;
        !is_wrong(x, y) && offsets.any(|by| is_wrong(x + by, y) || is_wrong(x, y + by))
    };
    let colors = large.pixels().iter().enumerate().flat_map(|(at, &color)| {
        if is_on_line((at % width) as i32, (at / width) as i32) { MARK } else { color }
    });
    Raster::new(width, height, colors.collect()).unwrap_or(large).shrunk(2 * SIDE)
}
