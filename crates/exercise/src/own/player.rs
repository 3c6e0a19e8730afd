//! Plays the tasks' keys, one task after the other, each on a fresh start of the program.

use std::sync::Arc;

use super::film::Film;
use super::judge::at_zoom;
use super::task::OwnTask;
use crate::Player;
use crate::player::Round;

const USUAL_TICKS_PER_SECOND: f64 = 8.0;

pub fn player(tasks: &[OwnTask], films: &[Film]) -> Player {
    let (Some(first), Some(film)) = (tasks.first(), films.first()) else {
        return Player::default();
    };
    let pace = first.keys.header.fps.map_or(USUAL_TICKS_PER_SECOND, |fps| fps.get());
    let columns = film.size.0;
    let zooms = films.iter().map(|film| film.zoom);
    let tasks: Vec<_> = tasks.iter().cloned().map(Arc::new).zip(zooms).collect();
    Player::new(pace, move |number| {
        let (task, solutions_zoom) = tasks[number as usize % tasks.len()].clone();
        Round {
            seed: task.seed(),
            moves: Box::new(move |run| {
                let zoom = run.whole_frame().size().0 / columns;
                let events = task.events_at(run.tick() + 1).into_iter();
                let events = events.map(|event| at_zoom(event, solutions_zoom, zoom));
                (run.tick() < task.keys.last_tick).then(|| events.collect())
            }),
        }
    })
}
