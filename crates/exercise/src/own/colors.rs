//! Learns which of a student's colours stands for which of the solution's.
//!
//! What is learnt holds for all frames of a task. Frame by frame, a traffic light that stays red
//! would pass for one that turns green.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use gifcast_codec::Rgb;

/// How freely a student may choose colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorRule {
    /// One colour for each of the solution's. With more, a stray mark in a new colour would pass.
    Any,
    /// A few colours for each, as on a chequered board.
    Shades,
    /// The solution's own.
    Exact,
}

const MAX_SHADES: usize = 4;

impl ColorRule {
    pub const ALL: [ColorRule; 3] = [ColorRule::Any, ColorRule::Shades, ColorRule::Exact];

    pub fn name(self) -> &'static str {
        match self {
            ColorRule::Any => "any",
            ColorRule::Shades => "shades",
            ColorRule::Exact => "exact",
        }
    }
}

/// The colours of one cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub solutions: Rgb,
    pub students: Rgb,
}

pub struct Dictionary {
    rule: ColorRule,
    /// For each of the student's colours, the one of the solution that it stands for.
    meanings: HashMap<Rgb, Rgb>,
    /// The other way round.
    shades: HashMap<Rgb, Vec<Rgb>>,
}

impl Dictionary {
    pub fn new(rule: ColorRule) -> Dictionary {
        Dictionary { rule, meanings: HashMap::new(), shades: HashMap::new() }
    }

    /// Learns from the `cells` of a frame, each with its index, and returns those that don't fit.
    pub fn misfits(&mut self, cells: impl Iterator<Item = (usize, Pair)>) -> Vec<(usize, Pair)> {
        // Most cells look like the one before, which saves looking them up.
        let mut last_allowed = None;
        let mut misfits = Vec::new();
        for (index, pair) in cells {
            if last_allowed == Some(pair) || self.allows(pair) {
                last_allowed = Some(pair);
            } else {
                misfits.push((index, pair));
            }
        }
        self.learn(misfits.iter().map(|&(_, pair)| pair));
        misfits.retain(|&(_, pair)| !self.allows(pair));
        misfits
    }

    fn allows(&self, Pair { solutions, students }: Pair) -> bool {
        match self.rule {
            ColorRule::Exact => solutions == students,
            _ => self.meanings.get(&students) == Some(&solutions),
        }
    }

    /// Takes in the `pairs` of a frame that contradict nothing. The commonest come first, so that
    /// the few odd cells are the ones that count as wrong.
    fn learn(&mut self, pairs: impl Iterator<Item = Pair>) {
        let most_shades = match self.rule {
            ColorRule::Any => 1,
            ColorRule::Shades => MAX_SHADES,
            ColorRule::Exact => return,
        };
        let mut counts = BTreeMap::<Pair, usize>::new();
        pairs.for_each(|pair| *counts.entry(pair).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(pair, count)| (Reverse(count), pair.solutions != pair.students));
        for (Pair { solutions, students }, _) in counts {
            let shades = self.shades.entry(solutions).or_default();
            if shades.len() < most_shades && !self.meanings.contains_key(&students) {
                shades.push(students);
                self.meanings.insert(students, solutions);
            }
        }
    }

    /// Has the student shown a colour for this one of the solution?
    pub fn has_shade_for(&self, solutions: Rgb) -> bool {
        self.shades.get(&solutions).is_some_and(|shades| !shades.is_empty())
    }

    /// What the student could have drawn for this colour of the solution.
    pub fn translate(&mut self, solutions: Rgb) -> Rgb {
        if self.rule == ColorRule::Exact {
            return solutions;
        }
        // The solution's own colour will do, unless it stands for something else in this program.
        let mut students = solutions;
        while !self.has_shade_for(solutions) && self.meanings.len() < 1 << 24 {
            self.learn([Pair { solutions, students }].into_iter());
            students = another(students);
        }
        self.shades.get(&solutions).and_then(|shades| shades.first().copied()).unwrap_or(solutions)
    }
}

/// A colour that looks different. The step is odd, so repeating it leads to every colour.
fn another([red, green, blue]: Rgb) -> Rgb {
    let [_, red, green, blue] =
        (u32::from_be_bytes([0, red, green, blue]) + 0x9e3779).to_be_bytes();
    [red, green, blue]
}
