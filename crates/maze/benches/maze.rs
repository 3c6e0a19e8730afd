//! The mole beside the backtracking generator of Python's mazelib, and its time at growing sizes.
//! It needs `pip install mazelib`, so it runs only by name: `cargo bench --bench maze`.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use gifcast_kit::{Board, Rng};
use gifcast_maze::{Format, Maze, Mole};

/// Prints the best time of five. Starting Python and importing the library are left out.
const PEER: &str = "
from timeit import repeat
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
print(min(repeat(BacktrackingGenerator(300, 300).generate, number=1, repeat=5)))";

fn dig(side: i32, seed: u64) -> Maze {
    let mut mole =
        Mole::new(Maze::solid(Board { width: side, height: side }).unwrap(), Maze::ENTRANCE);
    let mut rng = Rng::new(seed);
    while mole.step(&mut rng).is_some() {}
    mole.into_maze()
}

/// The best time of `rounds`, in seconds.
fn best(rounds: u64, work: impl Fn(u64)) -> f64 {
    let time = |round| {
        let start = Instant::now();
        work(round);
        start.elapsed().as_secs_f64()
    };
    (0..rounds).map(time).fold(f64::MAX, f64::min)
}

fn main() {
    let peer = Command::new("python3").args(["-c", PEER]).output().expect("python3");
    assert!(peer.status.success(), "{}", String::from_utf8_lossy(&peer.stderr));
    let peer: f64 = String::from_utf8_lossy(&peer.stdout).trim().parse().unwrap();
    let ours = best(5, |seed| drop(black_box(dig(300, seed))));
    println!("300×300: {:.2} ms; mazelib {:.0} ms; {:.0}×\n", ours * 1e3, peer * 1e3, peer / ours);

    println!("| Side | Dug and written as PBM, s | ns a cell |\n|--:|--:|--:|");
    for side in [300, 1000, 3000, 10_000] {
        let time =
            best(3, |seed| dig(side, seed).print(Format::Pbm, &mut black_box(Vec::new())).unwrap());
        println!("| {side} | {time:.3} | {:.0} |", time * 1e9 / f64::from(side).powi(2));
    }
}
