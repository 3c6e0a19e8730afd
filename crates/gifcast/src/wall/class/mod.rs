//! `gifcast wall --each`: a class's programs, one to a tile.

mod notice;
mod performer;
mod turns;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use gifcast_class::HandIn;
use gifcast_kit::Rng;
use gifcast_port::Fps;
use gifcast_server::ServerOptions;
use gifcast_session::Stop;
use gifcast_wall::Wall;

use super::announce;
use crate::check::{CLASS, Confinement, Workshop, cores};
use crate::exercise::{Choice, SEED, TimeoutOption};
use crate::exit::{Usage, say};
use crate::marks::list_class;
use crate::progress::progress_bar;
use performer::Show;
use turns::Turns;

/// What one core plays of programs in Python, with time to spare for the page.
const TICKS_PER_CORE_AND_SECOND: f64 = 200.0;

#[derive(Args)]
#[command(mut_arg("timeout", |option| option.help_heading(CLASS).requires("each")))]
pub struct ClassOptions {
    /// Run these hand-ins in a sandbox, one to a tile: folders, zips, or a platform's download
    #[arg(long, help_heading = CLASS, value_name = "PATH", num_args = 1..)]
    #[arg(value_hint = ValueHint::AnyPath)]
    pub each: Vec<PathBuf>,

    #[arg(help = format!("What they solve: {} [default: snake]", Choice::help()))]
    #[arg(long, help_heading = CLASS, requires = "each", value_hint = ValueHint::DirPath)]
    exercise: Option<PathBuf>,

    /// Show the students' names [default: numbers, in a random order]
    #[arg(long, help_heading = CLASS, requires = "each")]
    names: bool,

    /// Ticks a second [default: what suits the exercise, and fewer for a large class]
    #[arg(long, help_heading = CLASS, value_name = "N", requires = "each")]
    fps: Option<Fps>,

    #[command(flatten)]
    timeout: TimeoutOption,

    #[command(flatten)]
    confinement: Confinement,

    /// With --each, what starts a hand-in [default: find its source, and build that]
    #[arg(last = true, value_name = "CMD", requires = "each")]
    command: Vec<OsString>,
}

impl ClassOptions {
    /// Plays the class until the end is asked for.
    pub fn run(
        &self,
        server: &ServerOptions,
        title: Option<String>,
        max_screens: usize,
        stop: Stop,
    ) -> Result<()> {
        let choice = Choice::of(self.exercise.as_deref().unwrap_or("snake".as_ref()))?;
        let class = list_class(&self.each)?;
        let size = class.hand_ins.len();
        if size > max_screens {
            bail!(Usage(format!(
                "there are {size} hand-ins, and room for {max_screens}; name fewer, or raise --max-screens"
            )));
        }
        let workshop = Workshop::new(&class, &choice, &self.command, &self.confinement)?;
        let options = self.timeout.check_options(SEED, stop.clone());
        let (exercise, _) = choice.exercise(&options)?;
        // Each program has a few pipes. If the system refuses, tiles say so.
        let _ = rlimit::increase_nofile_limit(1024 + 16 * size as u64);
        let wall = Wall::start_exhibition(server, title.as_ref().unwrap_or(&exercise.title))?;
        let mut tiles = Vec::new();
        for (name, hand_in) in self.seating(&class.hand_ins)? {
            let screen = wall.exhibit(&name)?;
            screen.report(notice::QUEUED);
            tiles.push((name, hand_in, screen));
        }
        announce(&wall, server.private, &[]);

        let affordable = TICKS_PER_CORE_AND_SECOND * cores() as f64 / size as f64;
        let pace = exercise.player.ticks_per_second().min(affordable);
        let show = Show {
            exercise: &exercise,
            options,
            workshop,
            tick: Duration::from_secs_f64(1.0 / self.fps.map_or(pace, Fps::get)),
            crowding: (size as f64 / (2 * cores()) as f64 - 1.0).max(0.0),
            tells_causes: self.names,
            builds: Turns::new(cores(), Duration::from_secs(30)),
            starts: Turns::new(2 * cores(), Duration::from_secs(3)),
            progress: progress_bar("Building", size as u64),
            size,
            begun: AtomicUsize::new(0),
            prepared: AtomicUsize::new(0),
        };
        thread::scope(|scope| {
            for (name, hand_in, screen) in &tiles {
                let perform = || show.perform(name, hand_in, screen);
                let started = thread::Builder::new().spawn_scoped(scope, perform);
                started
                    .inspect_err(|_| stop.request())
                    .context("can't start a thread; see `ulimit -u`")?;
            }
            stop.wait();
            show.progress.finish_and_clear();
            say("Ending the programs.");
            Ok(())
        })
    }

    /// The tiles' names and hand-ins. All that viewers can see follows this order.
    fn seating<'a>(&self, hand_ins: &'a [HandIn]) -> Result<Vec<(String, &'a HandIn)>> {
        let mut order: Vec<&HandIn> = hand_ins.iter().collect();
        if self.names {
            order.sort_by_key(|hand_in| hand_in.student.name.to_lowercase());
            return Ok(order.into_iter().map(|it| (it.student.name.clone(), it)).collect());
        }
        Rng::new(getrandom::u64()?).shuffle(&mut order);
        Ok((1..).map(|number: usize| number.to_string()).zip(order).collect())
    }
}
