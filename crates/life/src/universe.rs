use crate::plane::{MAX_TILES, Plane};
use crate::torus::Torus;
use crate::{Area, Pattern, Rule};

/// Why a universe can't hold a pattern.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UniverseError {
    /// The pattern is larger than its rule's torus.
    #[error("the pattern has {}×{} cells, more than its torus; give the rule a larger one", .0.0, .0.1)]
    LargerThanTorus((i64, i64)),
    /// The pattern is spread too far.
    #[error("the pattern covers more than {MAX_TILES} squares of 64×64 cells")]
    Full,
}

enum World {
    Plane(Plane),
    Torus(Torus),
}

/// A pattern as it lives on.
pub struct Universe {
    rule: Rule,
    generation: u64,
    world: World,
}

impl Universe {
    /// On the plane, the cells keep their positions. A torus begins at (0, 0), and has the pattern
    /// in its middle.
    pub fn new(pattern: &Pattern) -> Result<Universe, UniverseError> {
        let world = match pattern.rule.torus() {
            None => {
                let mut plane = Plane::new();
                pattern.cells().try_for_each(|(x, y)| plane.set(x, y))?;
                World::Plane(plane)
            }
            Some((width, height)) => {
                let area = pattern.area().unwrap_or(Area { left: 0, top: 0, right: 0, bottom: 0 });
                let (spare_x, spare_y) =
                    (width as i64 - area.size().0, height as i64 - area.size().1);
                if spare_x < 0 || spare_y < 0 {
                    return Err(UniverseError::LargerThanTorus(area.size()));
                }
                let mut torus = Torus::new(width, height);
                for (x, y) in pattern.cells() {
                    torus.set(
                        (x - area.left + spare_x / 2) as usize,
                        (y - area.top + spare_y / 2) as usize,
                    );
                }
                World::Torus(torus)
            }
        };
        Ok(Universe { rule: pattern.rule, generation: pattern.generation, world })
    }

    /// Lowers the number of squares of 64×64 cells at which the plane is full, and with it the most
    /// work that a generation can take.
    pub fn limit_to(&mut self, squares: usize) {
        if let World::Plane(plane) = &mut self.world {
            plane.max_tiles = squares.min(MAX_TILES);
        }
    }

    /// Goes on by one generation. A universe that is full stays as it is.
    pub fn step(&mut self) -> Result<(), UniverseError> {
        let counts = self.rule.by_parity()[(self.generation % 2) as usize];
        match &mut self.world {
            World::Plane(plane) => plane.step(counts)?,
            World::Torus(torus) => torus.step(counts),
        }
        self.generation += 1;
        Ok(())
    }

    /// Brings a cell to life, or kills it. Nothing happens outside a torus, nor where a full plane
    /// has no room.
    pub fn set(&mut self, x: i64, y: i64, is_alive: bool) {
        match &mut self.world {
            World::Plane(plane) => plane.edit(x, y, is_alive),
            World::Torus(torus) => torus.edit(x, y, is_alive),
        }
    }

    /// Its rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How many cells live.
    pub fn population(&self) -> u64 {
        let mut population = 0;
        self.for_each_word(|_, _, word| population += u64::from(word.count_ones()));
        population
    }

    /// The smallest area around the live cells, if there are any.
    pub fn area(&self) -> Option<Area> {
        let mut area = None;
        self.for_each_word(|x, y, word| {
            if word != 0 {
                area = Some(Area::with_cells(
                    area,
                    x + i64::from(word.trailing_zeros()),
                    x + i64::from(word.ilog2()),
                    y,
                ));
            }
        });
        area
    }

    /// Visits the live cells within `area`, in no particular order.
    pub fn for_each_cell(&self, area: Area, mut visit: impl FnMut(i64, i64)) {
        self.for_each_word(|left, y, mut word| {
            if !(area.top..=area.bottom).contains(&y) || left > area.right || left + 63 < area.left
            {
                return;
            }
            while word != 0 {
                let x = left + i64::from(word.trailing_zeros());
                if (area.left..=area.right).contains(&x) {
                    visit(x, y);
                }
                word &= word - 1;
            }
        });
    }

    fn for_each_word(&self, visit: impl FnMut(i64, i64, u64)) {
        match &self.world {
            World::Plane(plane) => plane.for_each_word(visit),
            World::Torus(torus) => torus.for_each_word(visit),
        }
    }
}
