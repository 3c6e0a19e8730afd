//! Frames in, GIF out.
//!
//! A [`FrameReader`] reads [`Jpeg`]s and true-colour [`Raster`]s, and an [`Indexer`] turns rasters
//! into frames.
//!
//! A GIF is a [`Layout`]'s header, then any number of [`Image`]s, then the [`TRAILER`]. An image
//! holds only what changed between two [`Frame`]s, and is zoomed while it is encoded.
//!
//! A viewer that draws for itself takes [`Piece`]s instead, and photographs as [`Jpeg`]s.
//!
//! ```
//! use gifcast_codec::{Frame, Layout, Palette, TRAILER};
//!
//! let palette = Palette::new(vec![[0, 0, 0], [255, 255, 255]])?;
//! let first = Frame::new(2, 1, palette.clone(), vec![0, 1])?;
//! let second = Frame::new(2, 1, palette, vec![1, 1])?;
//!
//! let layout = Layout::new(&first, Some(16))?;
//! let mut gif = layout.header();
//! layout.keyframe(&first).write(10, &mut gif);
//! layout.delta(&first, &second).write(10, &mut gif);
//! gif.push(TRAILER);
//! # Ok::<(), gifcast_codec::FrameError>(())
//! ```

mod colors;
mod easel;
mod encode;
mod frame;
mod image;
mod jpeg;
mod layout;
mod movie;
mod patch;
mod photograph;
mod piece;
mod raster;
mod read;
mod replay;
mod scale;
mod shrink;
mod spans;
mod still;
mod strokes;

pub use colors::Indexer;
pub use easel::Easel;
pub use frame::{Frame, FrameError, MAX_COLORS, MAX_FRAME_SIDE, Palette, Rgb};
pub use image::{Image, MIN_DELAY, TRAILER, centiseconds};
pub use jpeg::{Jpeg, Quality};
pub use layout::Layout;
pub use movie::Movie;
pub use patch::Patch;
pub use piece::{Piece, PieceFormat};
pub use raster::Raster;
pub use read::{FrameReader, Incoming, Problem, ReadError, Supply, Tolerance};
pub use scale::{MAX_SCREEN_SIDE, MAX_ZOOM, Scale};
