//! A picture with marks on it, as an image under a drawing. The drawing counts in cells from the
//! corner of what is shown.

use std::collections::BTreeSet;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_codec::Raster;
use gifcast_exercise::Heading;
use gifcast_kit::{Cell, Direction};

use super::window::Window;

/// A larger picture is thinned out, because no page shows it larger.
const MAX_IMAGE_SIDE: i32 = 1024;

/// With more cells a side than this, each is too small for a grid or a mark of its own.
const MAX_MARKS_A_SIDE: i32 = 64;

#[derive(Template)]
#[template(path = "replay_figure.html")]
pub struct Figure {
    window: Window,
    /// A PNG file in Base64.
    image: String,
    /// These two are paths in SVG.
    grid: String,
    marks: String,
    /// A transform in SVG, for an arrow that points right.
    arrow: Option<String>,
}

impl Figure {
    pub fn of(picture: &Raster, window: Window) -> Figure {
        let image = BASE64_STANDARD.encode(png(picture, window).unwrap_or_default());
        Figure { window, image, grid: String::new(), marks: String::new(), arrow: None }
    }

    /// With lines between the cells, so that they can be counted.
    pub fn with_grid(mut self) -> Figure {
        let Window { width, height, .. } = self.window;
        if self.window.longer_side() <= MAX_MARKS_A_SIDE {
            self.grid.extend((1..width).map(|x| format!("M{x} 0v{height}")));
            self.grid.extend((1..height).map(|y| format!("M0 {y}h{width}")));
        }
        self
    }

    /// With a line around each group of these `cells`, which leaves their colours to be seen.
    pub fn marking(mut self, cells: &[Cell]) -> Figure {
        let Window { left, top, .. } = self.window;
        let side = self.window.stride_for(MAX_MARKS_A_SIDE);
        let shown = cells.iter().filter(|&&cell| self.window.contains(cell));
        let corner = |offset: i32| offset - offset % side;
        let mut squares: BTreeSet<(i32, i32)> =
            shown.map(|cell| (corner(cell.x - left), corner(cell.y - top))).collect();
        if side > 1 {
            // The line is thicker than such cells, and would hide them.
            let ring = [-side, 0, side].map(|x| [-side, 0, side].map(|y| (x, y))).concat();
            let around = |(x, y): (i32, i32)| ring.iter().map(move |(dx, dy)| (x + dx, y + dy));
            squares = squares.into_iter().flat_map(around).collect();
        }
        for &(x, y) in &squares {
            let edges = [
                ((x, y - side), (x, y), 'h'),
                ((x, y + side), (x, y + side), 'h'),
                ((x - side, y), (x, y), 'v'),
                ((x + side, y), (x + side, y), 'v'),
            ];
            for (neighbor, (start_x, start_y), along) in edges {
                if !squares.contains(&neighbor) {
                    self.marks += &format!("M{start_x} {start_y}{along}{side}");
                }
            }
        }
        self
    }

    pub fn pointing(mut self, heading: Option<Heading>) -> Figure {
        let Window { left, top, .. } = self.window;
        let shown = heading.filter(|heading| self.window.contains(heading.cell));
        self.arrow = shown.map(|Heading { cell, direction }| {
            let degrees = match direction {
                Direction::Right => 0,
                Direction::Down => 90,
                Direction::Left => 180,
                Direction::Up => 270,
            };
            format!("translate({}.5 {}.5) rotate({degrees})", cell.x - left, cell.y - top)
        });
        self
    }
}

fn png(picture: &Raster, window: Window) -> Option<Vec<u8>> {
    let stride = window.stride_for(MAX_IMAGE_SIDE) as usize;
    let columns = (window.left..window.left + window.width).step_by(stride);
    let rows = (window.top..window.top + window.height).step_by(stride);
    let (width, _) = picture.size();
    let mut colors = Vec::new();
    for y in rows.clone() {
        let row = &picture.pixels()[y as usize * width..];
        colors.extend(columns.clone().flat_map(|x| row[x as usize]));
    }
    Raster::new(columns.len(), rows.len(), colors).ok()?.png(1).ok()
}
