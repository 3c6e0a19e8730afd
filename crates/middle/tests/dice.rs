//! The test of the dice, judged by the binomial distribution itself.

use gifcast_kit::{Cell, Rng};
use gifcast_middle::{Pattern, SAMPLE};

/// The chance of each count in a sample, where one jump fits with this `chance`.
fn binomial(chance: f64) -> Vec<f64> {
    let mut logarithm = SAMPLE as f64 * (1.0 - chance).ln();
    let mut chances = vec![logarithm.exp()];
    for count in 1..=SAMPLE {
        logarithm += ((SAMPLE - count + 1) as f64 / count as f64 * chance / (1.0 - chance)).ln();
        chances.push(logarithm.exp());
    }
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    chances
}

fn chance_of_suspicion(pattern: Pattern, chance: f64) -> f64 {
    let allowed = pattern.allowed();
    let counts = binomial(chance).into_iter().enumerate();
    counts.filter(|(count, _)| !allowed.contains(count)).map(|(_, chance)| chance).sum()
}

fn fields() -> impl Iterator<Item = Cell> {
    (0..49).map(|index| Cell { x: index % 7, y: index / 7 })
}

#[test]
fn fair_dice_fail_less_than_once_in_a_million() {
    let mut total = 0.0;
    for pattern in Pattern::all() {
        // The count is binomial only if a jump's chance doesn't depend on the jump before.
        let fitting = |from| fields().filter(|&to| pattern.fits(from, to)).count();
        let share = fitting(Cell { x: 3, y: 3 });
        assert!(fields().all(|from| fitting(from) == share), "{pattern:?}");
        total += chance_of_suspicion(pattern, share as f64 / 49.0);
    }
    println!("fair dice fail with a chance of at most {total:e}");
    assert!(total < 1e-7, "{total:e}");
}

#[test]
fn typical_loaded_dice_pass_less_than_once_in_a_million() {
    let field = Pattern::Field(Cell { x: 3, y: 3 });
    for (pattern, chance) in [
        // Rounding, and two dice summed.
        (Pattern::OuterColumns, 2.0 / 12.0),
        (Pattern::OuterRows, 2.0 / 16.0),
        // One of eight values is folded onto another.
        (Pattern::Column(0), 2.0 / 8.0),
        (field, 0.001),
        (field, 3.0 / 51.0),
    ] {
        assert!(chance_of_suspicion(pattern, chance) > 1.0 - 1e-6, "{pattern:?}");
    }
    assert!(chance_of_suspicion(field, 2.0 / 50.0) > 0.9);
}

#[test]
fn seeded_dice_pass_and_a_tour_of_the_board_does_not() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let jumps = std::array::from_fn(|_| Cell { x: rng.range(0..7), y: rng.range(0..7) });
        assert_eq!(Pattern::suspicious_in(&jumps), []);
    }
    let tour = std::array::from_fn(|index| fields().nth(index % 49).unwrap());
    let suspicious = Pattern::suspicious_in(&tour);
    assert!(suspicious.contains(&Pattern::Step(Cell { x: 1, y: 0 })));
    assert!(suspicious.iter().all(|pattern| matches!(pattern, Pattern::Step(_))));
}
