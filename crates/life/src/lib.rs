//! Conway's Life and every other two-state rule of births and survivals.
//!
//! ```
//! use gifcast_life::{Pattern, Universe};
//!
//! let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! let mut universe = Universe::new(&r_pentomino)?;
//! while universe.generation() < 1103 {
//!     universe.step()?;
//! }
//! assert_eq!(universe.population(), 116);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod kernel;
mod pattern;
mod plane;
mod read;
mod rule;
mod tile;
mod torus;
mod universe;

pub use pattern::{Area, Pattern};
pub use read::PatternError;
pub use rule::{Rule, RuleError};
pub use universe::{Universe, UniverseError};
