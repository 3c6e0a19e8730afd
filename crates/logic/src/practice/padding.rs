//! Makes a sum longer without changing its meaning.

use gifcast_kit::Rng;

use crate::minimum::Cube;

/// Applies one law backwards. Gives `None` if the chosen law doesn't fit, or repeats a term.
pub fn pad(terms: &mut Vec<Cube>, variables: u32, rng: &mut Rng) -> Option<()> {
    rng.shuffle(terms);
    let term = terms.pop()?;
    let absent: Vec<u32> =
        (0..variables).map(|at| 1 << at).filter(|bit| term.present & bit == 0).collect();
    let new = match rng.below(7) {
        // a = ab + ab'
        0 | 1 => {
            let bit = *rng.choose(&absent)?;
            vec![with(term, bit, false), with(term, bit, true)]
        }
        // a = a + ab
        2 => vec![term, with(term, *rng.choose(&absent)?, rng.below(2) == 0)],
        // a + b = a + a'b
        3 | 4 => vec![terms.iter().find_map(|&other| outside_of(term, other))?],
        // ab + a'c = ab + a'c + bc
        _ => vec![term, terms.iter().find_map(|&other| term.consensus(other))?],
    };
    if new.iter().any(|term| term.present == 0 || terms.contains(term)) {
        return None;
    }
    terms.extend(new);
    Some(())
}

fn with(term: Cube, bit: u32, is_negated: bool) -> Cube {
    Cube { present: term.present | bit, negated: term.negated | if is_negated { bit } else { 0 } }
}

/// The half of `term` that `other` doesn't cover, if it covers the other half.
fn outside_of(term: Cube, other: Cube) -> Option<Cube> {
    let bit = other.present & !term.present;
    let is_negated = other.negated & bit != 0;
    let covers_half = bit.is_power_of_two() && other.covers(with(term, bit, is_negated));
    covers_half.then(|| with(term, bit, !is_negated))
}
