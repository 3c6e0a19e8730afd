//! A random soup of 1024×1024 cells beside bgolly's QuickLife. Both read the same RLE file and
//! must end with the same population. It needs Debian's golly, so it runs only by name:
//! `cargo bench --bench life`.

use std::process::Command;
use std::time::Instant;

use gifcast_kit::Rng;
use gifcast_life::Universe;

const GENERATIONS: u64 = 2000;

/// The best time of three in seconds, and the population.
fn best(run: impl Fn() -> u64) -> (f64, u64) {
    let round = |_| {
        let start = Instant::now();
        let population = run();
        (start.elapsed().as_secs_f64(), population)
    };
    (0..3).map(round).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn main() {
    let mut rng = Rng::new(1);
    let mut row = |_| {
        (0..1024).map(|_| ['b', 'o'][rng.below(2) as usize]).chain(['$', '\n']).collect::<String>()
    };
    let soup: String = (0..1024).map(&mut row).collect();
    let file = tempfile::Builder::new().suffix(".rle").tempfile().unwrap();

    println!("| Rule | {GENERATIONS} generations, s | bgolly's | Speed |\n|---|--:|--:|--:|");
    for rule in ["B3/S23:T1024,1024", "B3/S23", "B36/S23:T1024,1024"] {
        std::fs::write(&file, format!("x = 1024, y = 1024, rule = {rule}\n{soup}!\n")).unwrap();
        let (time, population) = best(|| {
            let mut universe =
                Universe::new(&std::fs::read_to_string(&file).unwrap().parse().unwrap()).unwrap();
            (0..GENERATIONS).for_each(|_| universe.step().unwrap());
            universe.population()
        });
        // On a torus, bgolly joins the edges only between steps, so it must take them one by one.
        let step = if rule.contains(':') { 1 } else { GENERATIONS };
        let bgolly = |options: &[&str]| {
            let mut command = Command::new("bgolly");
            command.args(["-m", &GENERATIONS.to_string(), "-i", &step.to_string()]).args(options);
            String::from_utf8(command.arg(file.path()).output().expect("bgolly").stdout).unwrap()
        };
        assert!(bgolly(&[]).replace(',', "").ends_with(&format!(": {population}\n")), "{rule}");
        let (peer_time, _) = best(|| bgolly(&["-q", "-q"]).len() as u64);
        println!("| {rule} | {time:.3} | {peer_time:.3} | {:.1}× |", peer_time / time);
    }
}
