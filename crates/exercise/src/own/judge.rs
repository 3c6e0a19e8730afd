//! Plays a task's keys on a student's program, and compares each frame with the solution's.

use std::collections::BTreeSet;

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Cell, Event};

use super::colors::{ColorRule, Dictionary, Pair};
use super::film::Film;
use super::task::OwnTask;
use crate::check::hex_color;
use crate::{Diagnosis, Driver, Failure, Outcome, Run, Task};

pub fn task(task: OwnTask, film: Film) -> Task {
    Task::new(task.name.clone(), task.points, move |driver| {
        judge(driver, &task, &film).map_err(|failure| with_hint(failure, &task.hint))
    })
}

fn judge(driver: &Driver, task: &OwnTask, film: &Film) -> Outcome {
    let mut run = driver.start_with(task.seed())?;
    let mask = task.mask(film.size, film.zoom);
    let mut dictionary = Dictionary::new(task.colors);
    let mut projector = film.projector();
    let mut tick = 0;
    while let Some(expected) = projector.next_frame() {
        let zoom = run.whole_frame().size().0 / film.size.0;
        let events = task.events_at(tick).into_iter();
        let events: Vec<Event> = events.map(|event| at_zoom(event, film.zoom, zoom)).collect();
        if tick > 0 {
            run.step(events.clone())?;
        }
        let pair =
            |cell: usize, students: Rgb| (cell, Pair { solutions: expected[cell], students });
        let middles = run.frame().pixels().iter().enumerate().map(|(cell, &it)| pair(cell, it));
        let wrong = dictionary.misfits(middles.filter(|&(cell, _)| !mask[cell]));
        if !wrong.is_empty() {
            let what = after(&events) + &describe(&wrong, task.colors, &dictionary);
            return Err(failure(&mut run, what, &wrong, &mut dictionary));
        }

        // A cell may be large, even the whole picture, so its middle says too little.
        if run.whole_frame().size() != film.size {
            let pixels = pixels_by_cell(run.whole_frame(), film).filter(|&(cell, _)| !mask[cell]);
            let wrong = dictionary.misfits(pixels.map(|(cell, color)| pair(cell, color)));
            if !wrong.is_empty() {
                let what = after(&events) + &describe_pixels(&wrong, run.whole_frame(), film);
                return Err(failure(&mut run, what, &wrong, &mut dictionary));
            }
        }
        tick += 1;
    }
    Ok(())
}

/// Each pixel's colour, with the index of the cell that it lies in.
fn pixels_by_cell<'a>(frame: &'a Raster, film: &Film) -> impl Iterator<Item = (usize, Rgb)> + 'a {
    let (width, columns) = (frame.size().0, film.size.0);
    let zoom = width / columns;
    frame.pixels().chunks(width).enumerate().flat_map(move |(y, row)| {
        let cells = row.chunks(zoom).zip(y / zoom * columns..);
        cells.flat_map(|(pixels, cell)| pixels.iter().map(move |&color| (cell, color)))
    })
}

/// The pointer was recorded in the solution's pixels, and must stay on the same cell.
pub fn at_zoom(event: Event, solutions: usize, students: usize) -> Event {
    let scale = |at: i32| {
        let middle = (f64::from(at) + 0.5) * students as f64 / solutions as f64;
        middle.floor() as i32
    };
    match event {
        Event::Move { x, y } => Event::Move { x: scale(x), y: scale(y) },
        other => other,
    }
}

fn after(events: &[Event]) -> String {
    const SHOWN: usize = 8;
    let words: Vec<String> = events.iter().take(SHOWN).map(|event| event.to_string()).collect();
    match events.len() {
        0 => String::new(),
        count if count <= SHOWN => format!("after `{:.200}`, ", words.join(" ")),
        _ => format!("after `{:.200} …`, ", words.join(" ")),
    }
}

fn describe(wrong: &[(usize, Pair)], rule: ColorRule, dictionary: &Dictionary) -> String {
    let cells = match wrong.len() {
        1 => "1 cell is".to_owned(),
        count => format!("{count} cells are"),
    };
    let (_, first) = wrong[0];
    let is_one_mistake = wrong.iter().all(|&(_, pair)| pair == first);
    match rule {
        ColorRule::Exact if is_one_mistake => {
            format!(
                "{cells} {} instead of {}",
                hex_color(first.students),
                hex_color(first.solutions)
            )
        }
        ColorRule::Exact => format!("{cells} wrong, and this task asks for exact colours"),
        _ if is_one_mistake && !dictionary.has_shade_for(first.solutions) => {
            format!("{cells} in a colour that already stands for something else")
        }
        _ => format!("{cells} wrong"),
    }
}

fn describe_pixels(wrong: &[(usize, Pair)], frame: &Raster, film: &Film) -> String {
    let pixels = match wrong.len() {
        1 => "1 pixel is".to_owned(),
        count => format!("{count} pixels are"),
    };
    let zoom = frame.size().0 / film.size.0;
    format!(
        "{pixels} wrong, because each cell of {zoom}×{zoom} pixels must be filled with its colour"
    )
}

/// The expected picture is the student's own with the `wrong` cells put right, in the student's
/// colours. So the two differ only where it matters.
fn failure(
    run: &mut Run,
    what: String,
    wrong: &[(usize, Pair)],
    dictionary: &mut Dictionary,
) -> Box<Failure> {
    let (width, height) = run.frame().size();
    let mut expected = run.frame().pixels().to_vec();
    for &(index, pair) in wrong {
        expected[index] = dictionary.translate(pair.solutions);
    }
    let cell_at = |index: usize| Cell { x: (index % width) as i32, y: (index / width) as i32 };
    let mut failure = run.failure(Diagnosis::new(what, ""));
    if let Ok(expected) = Raster::new(width, height, expected.into_flattened()) {
        failure = failure.expecting(expected);
    }
    let cells: BTreeSet<usize> = wrong.iter().map(|&(index, _)| index).collect();
    failure.marking(cells.into_iter().map(cell_at))
}

/// A program without a first frame has a mistake that no task's hint is about.
fn with_hint(mut failure: Box<Failure>, hint: &str) -> Box<Failure> {
    if !hint.is_empty() && (failure.tick > 0 || failure.pictures.is_some()) {
        let advice = &mut failure.diagnosis.advice;
        *advice = if advice.is_empty() {
            format!("hint: {hint}")
        } else {
            format!("{advice}. Hint: {hint}")
        };
    }
    failure
}
