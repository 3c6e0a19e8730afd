//! Plays the tasks on the teacher's solution, twice, and films it.

use std::time::{Duration, Instant, SystemTime};

use gifcast_codec::Rgb;

use super::OwnError;
use super::film::{Film, MAX_STRETCHES};
use super::folder::Folder;
use super::solution::Solution;
use super::task::OwnTask;
use crate::{CheckOptions, Diagnosis, Driver, Layout, Outcome};

/// What an ignored pixel is filmed as.
const BLANK: Rgb = [0, 0, 0];

/// A film for each task. All have one size, with one cell for each square that is always plain.
pub fn film(
    solution: &Solution,
    folder: &Folder,
    tasks: &[OwnTask],
    options: &CheckOptions,
) -> Result<Vec<Film>, OwnError> {
    let films = film_once(solution, folder, tasks, options)?;
    // A solution that seeds itself from the clock repeats itself within one second.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let rest_of_second = Duration::from_millis(1020 - u64::from(now.subsec_millis()));
    options.stop.sleep_until(Instant::now() + rest_of_second);
    let repeats = film_once(solution, folder, tasks, options)?;

    let mut zoom = 0;
    for ((task, film), repeat) in tasks.iter().zip(&films).zip(&repeats) {
        if let Some((tick, index)) = first_difference(film, repeat) {
            let (x, y) = (index % film.size.0, index / film.size.0);
            return Err(OwnError::Unsteady { task: task.name.clone(), tick, x, y });
        }
        check_regions(task, film)?;
        zoom = common_divisor(zoom, zoom_of(task, film));
    }
    Ok(films.into_iter().map(|film| film.shrunk(zoom)).collect())
}

fn film_once(
    solution: &Solution,
    folder: &Folder,
    tasks: &[OwnTask],
    options: &CheckOptions,
) -> Result<Vec<Film>, OwnError> {
    let (command, layout) = (|| solution.command(folder), Layout::default());
    let driver = Driver::new(&command, &layout, options);
    let mut films: Vec<Film> = Vec::new();
    let mut room = MAX_STRETCHES;
    for task in tasks {
        let size = films.first().map(|first| first.size);
        let (film, left) = driver
            .attempt(&task.name, |driver| film_task(driver, task, size, room))?
            .map_err(OwnError::SolutionFails)?;
        films.push(film);
        room = left;
    }
    Ok(films)
}

/// Also returns what is left of the `room` for stretches.
fn film_task(
    driver: &Driver,
    task: &OwnTask,
    size: Option<(usize, usize)>,
    mut room: usize,
) -> Outcome<(Film, usize)> {
    let mut run = driver.start_with(task.seed())?;
    let mut film = Film::new(size.unwrap_or(run.frame().size()), 1);
    let mask = task.mask(film.size, 1);
    let mut before = Vec::new();
    for tick in 0..=task.keys.last_tick {
        if tick > 0 {
            run.step(task.events_at(tick))?;
        }
        if run.frame().size() != film.size {
            let advice = "all frames of an exercise must have one size";
            return Err(run.failure(Diagnosis::new("the picture changed its size", advice)));
        }
        let pixels = run.frame().pixels().iter().zip(&mask);
        let pixels: Vec<Rgb> =
            pixels.map(|(&color, &is_ignored)| if is_ignored { BLANK } else { color }).collect();
        room = room.checked_sub(film.push(&before, &pixels)).ok_or_else(|| {
            run.failure(Diagnosis::new(
                format!("the tasks' frames have more than {MAX_STRETCHES} changes in all"),
                "make the tasks shorter, or the picture smaller",
            ))
        })?;
        before = pixels;
    }
    Ok((film, room))
}

/// The tick, and the pixel's index.
fn first_difference(film: &Film, repeat: &Film) -> Option<(u64, usize)> {
    if film.size != repeat.size {
        return Some((0, 0));
    }
    let (mut first, mut second) = (film.projector(), repeat.projector());
    for tick in 0.. {
        let mut pairs = first.next_frame()?.iter().zip(second.next_frame()?);
        if let Some(index) = pairs.position(|(one, other)| one != other) {
            return Some((tick, index));
        }
    }
    None
}

fn check_regions(task: &OwnTask, film: &Film) -> Result<(), OwnError> {
    let (width, height) = film.size;
    let problem = if task.ignored.iter().any(|region| region.x >= width || region.y >= height) {
        "a region outside"
    } else if !task.mask(film.size, 1).contains(&false) {
        "all of"
    } else {
        return Ok(());
    };
    Err(task.place.refusal(format!(
        "task {} ignores {problem} the picture, which has {width}×{height} pixels; a region is \
         [x, y, width, height]",
        task.name
    )))
}

/// The side of the largest squares that are plain in every frame, and that no region cuts.
fn zoom_of(task: &OwnTask, film: &Film) -> usize {
    let (width, height) = film.size;
    let edges = task.ignored.iter().flat_map(|region| {
        let (right, bottom) = (region.x + region.width, region.y + region.height);
        [region.x, region.y, right.min(width), bottom.min(height)]
    });
    let mut zoom = edges.fold(common_divisor(width, height), common_divisor);
    let mut projector = film.projector();
    while zoom > 1
        && let Some(pixels) = projector.next_frame()
    {
        for (index, pixel) in pixels.iter().enumerate() {
            let (x, y) = (index % width, index / width);
            if x > 0 && *pixel != pixels[index - 1] {
                zoom = common_divisor(zoom, x);
            }
            if y > 0 && *pixel != pixels[index - width] {
                zoom = common_divisor(zoom, y);
            }
        }
    }
    zoom
}

/// The greatest one.
fn common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { common_divisor(other, one % other) }
}
