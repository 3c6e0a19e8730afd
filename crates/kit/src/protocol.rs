//! A [`Game`] as a program of its own, for `gifcast run`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process::ExitCode;

use crate::{Canvas, Color, Game, Input, Rng, Senses, TickLine};

/// Plays the game that `new` makes, through the program protocol: one frame to standard output
/// at the start, and one more for each tick line on standard input.
///
/// It returns when the input ends, with the status for `main`. Print anything else with
/// `eprintln!`. The pointer and the whole keyboard reach the game if it is started with them.
pub fn run<G: Game>(new: impl FnOnce(&mut Rng) -> G) -> ExitCode {
    if let Err(error) = play(new) {
        // Unlike `eprintln!`, this doesn't panic if nobody reads the errors any more.
        let _ = writeln!(io::stderr(), "error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn play<G: Game>(new: impl FnOnce(&mut Rng) -> G) -> io::Result<()> {
    if io::stdout().is_terminal() {
        return Err(io::Error::other("this game needs a screen: start it with `gifcast run --`"));
    }
    let seed = match std::env::var("GIFCAST_SEED") {
        Ok(seed) => seed.parse().map_err(io::Error::other)?,
        Err(_) => 0,
    };
    let mut rng = Rng::new(seed);
    let mut game = new(&mut rng);
    let mut input = Input::default();
    let (width, height) = game.size();
    let blank = Canvas::new(width, height);
    write_frame(&game, blank.clone())?;
    for line in io::stdin().lock().lines() {
        // gifcast sends only the words that were asked for, so all can be read here.
        let line = TickLine::parse(&line?, Senses::ALL).map_err(io::Error::other)?;
        input.begin_tick(&line.events);
        game.tick(&input, &mut rng);
        write_frame(&game, blank.clone())?;
    }
    Ok(())
}

fn write_frame(game: &impl Game, mut canvas: Canvas) -> io::Result<()> {
    game.draw(&mut canvas);
    let colors: Vec<[u8; 3]> = Color::all().map(Color::rgb).collect();
    let mut frame = format!("P6 {} {} 255\n", canvas.width(), canvas.height()).into_bytes();
    frame.extend(canvas.indices().iter().flat_map(|&index| colors[usize::from(index)]));
    let mut output = io::stdout().lock();
    output.write_all(&frame)?;
    output.flush()
}
