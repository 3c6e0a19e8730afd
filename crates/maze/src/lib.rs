//! A [`Mole`] digs a [`Maze`] by recursion with an explicit stack.
//!
//! ```
//! use gifcast_kit::{Board, Rng};
//! use gifcast_maze::{Format, Maze, Mole};
//!
//! let mut mole = Mole::new(Maze::solid(Board { width: 12, height: 8 })?, Maze::ENTRANCE);
//! let mut rng = Rng::new(1);
//! while mole.step(&mut rng).is_some() {}
//! mole.into_maze().print(Format::Text, &mut std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classic;
mod directions;
mod maze;
mod mole;
mod print;

pub use classic::Classic;
pub use directions::Directions;
pub use maze::{MAX_CELLS, MAX_SIDE, Maze, SizeError};
pub use mole::{Compass, Mole, Step};
pub use print::Format;
