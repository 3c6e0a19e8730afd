//! A [`Game`] as a program of its own, for `gifcast run`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use crate::{Canvas, Color, Game, Rng, Table, TickLine};

/// Plays the game that `new` makes, through the program protocol: one frame to standard output
/// at the start, and one more for each tick line on standard input.
///
/// It returns when the input ends, with the status for `main`. Print anything else with
/// `eprintln!`.
pub fn run<G: Game + 'static>(new: impl FnOnce(&mut Rng) -> G) -> ExitCode {
    let Err(error) = play(new) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

fn play<G: Game + 'static>(new: impl FnOnce(&mut Rng) -> G) -> io::Result<()> {
    if io::stdout().is_terminal() {
        return Err(io::Error::other("this game needs a screen: start it with `gifcast run --`"));
    }
    let seed = match std::env::var("GIFCAST_SEED") {
        Ok(seed) => seed.parse().map_err(io::Error::other)?,
        Err(_) => 0,
    };
    let mut rng = Rng::new(seed);
    let mut table = Table::new(Box::new(new(&mut rng)), rng);
    write_frame(table.draw())?;
    for line in io::stdin().lock().lines() {
        table.tick(&line?.parse::<TickLine>().map_err(io::Error::other)?.events);
        write_frame(table.draw())?;
    }
    Ok(())
}

fn write_frame(canvas: &Canvas) -> io::Result<()> {
    let colors: Vec<[u8; 3]> = Color::all().map(Color::rgb).collect();
    let mut frame = format!("P6 {} {} 255\n", canvas.width(), canvas.height()).into_bytes();
    frame.extend(canvas.indices().iter().flat_map(|&index| colors[usize::from(index)]));
    let mut output = io::stdout().lock();
    output.write_all(&frame)?;
    output.flush()
}
