//! The window through which the endless plane is seen.

use std::collections::HashSet;

use gifcast_kit::{Canvas, Cell, Color, Direction};
use gifcast_life::{Area, Universe};

pub const BAR_HEIGHT: i32 = 14;
const WIDTH: i64 = 320;
const HEIGHT: i64 = 224;
pub const SIZE: (u16, u16) = (WIDTH as u16, HEIGHT as u16 + BAR_HEIGHT as u16);

const CELL_COLOR: Color = Color::new(1, 3, 2);
const TORUS_COLOR: Color = Color::new(0, 1, 2);

/// A cell is 2 to the power of the zoom pixels wide. Below 0, several cells share a pixel.
const MIN_ZOOM: i32 = -32;
const MAX_ZOOM: i32 = 4;
const MAX_FITTED_ZOOM: i32 = 3;

/// One press pans by this many pixels.
const PAN: i64 = 16;

pub struct View {
    center: (i64, i64),
    zoom: i32,
    /// Until the player moves it, the view keeps the pattern in sight.
    is_following: bool,
}

impl View {
    /// The closest view that shows all live cells, or all of a torus.
    pub fn of(universe: &Universe) -> View {
        let area = torus_area(universe).or_else(|| universe.area());
        let area = area.unwrap_or(Area { left: 0, top: 0, right: 0, bottom: 0 });
        let center = ((area.left + area.right + 1) / 2, (area.top + area.bottom + 1) / 2);
        let mut view = View { center, zoom: MAX_FITTED_ZOOM, is_following: true };
        let (width, height) = area.size();
        while view.zoom > MIN_ZOOM && (view.cells(WIDTH) <= width || view.cells(HEIGHT) <= height) {
            view.zoom -= 1;
        }
        view
    }

    /// Fits the view anew once a tenth of the cells have left it. It doesn't chase escaping
    /// gliders beyond one cell a pixel, or their source would vanish.
    pub fn follow(&mut self, universe: &Universe, population: u64) {
        if !self.is_following || universe.rule().torus().is_some() {
            return;
        }
        let mut visible = 0;
        universe.for_each_cell(self.area(), |_, _| visible += 1);
        if 10 * visible < 9 * population {
            let fitted = View::of(universe);
            if fitted.zoom >= self.zoom.min(0) || visible == 0 {
                *self = fitted;
            } else if self.zoom > 0 {
                self.zoom -= 1;
            }
        }
    }

    pub fn pan(&mut self, direction: Direction) {
        let (right, down) = direction.offset();
        self.center.0 += i64::from(right) * self.cells(PAN);
        self.center.1 += i64::from(down) * self.cells(PAN);
        self.is_following = false;
    }

    pub fn zoom_by(&mut self, steps: i32) {
        self.zoom = (self.zoom + steps).clamp(MIN_ZOOM, MAX_ZOOM);
        self.is_following = false;
    }

    /// Zooms so that what is under `pixel` stays there.
    pub fn zoom_at(&mut self, pixel: Cell, steps: i32) {
        let before = self.cell_at(pixel);
        self.zoom_by(steps);
        if let (Some(before), Some(after)) = (before, self.cell_at(pixel)) {
            self.center.0 += before.0 - after.0;
            self.center.1 += before.1 - after.1;
        }
    }

    pub fn stop_following(&mut self) {
        self.is_following = false;
    }

    /// The cell that a pixel of the picture shows, or the first if it shows many. The bar shows none.
    pub fn cell_at(&self, pixel: Cell) -> Option<(i64, i64)> {
        let area = self.area();
        let x = area.left + self.cells(pixel.x.into());
        let y = area.top + self.cells((pixel.y - BAR_HEIGHT).into());
        (pixel.y >= BAR_HEIGHT).then_some((x, y))
    }

    /// The first of the cells that share a pixel with this one.
    pub fn first_cell_of_pixel(&self, x: i64, y: i64) -> (i64, i64) {
        let area = self.area();
        let cells_in_pixel = self.cells(1).max(1);
        (x - (x - area.left) % cells_in_pixel, y - (y - area.top) % cells_in_pixel)
    }

    /// The smallest area around these cells, and around all that share their pixels.
    pub fn area_around(&self, first_cells: &HashSet<(i64, i64)>) -> Option<Area> {
        let columns = || first_cells.iter().map(|&(x, _)| x);
        let rows = || first_cells.iter().map(|&(_, y)| y);
        let right = columns().max()? + self.cells(1);
        let bottom = rows().max()? + self.cells(1);
        Some(Area { left: columns().min()?, top: rows().min()?, right, bottom })
    }

    pub fn center(&self) -> [i64; 2] {
        self.center.into()
    }

    /// Pixels to cells, as in `4:1`.
    pub fn scale(&self) -> String {
        let factor = 1_u64 << self.zoom.abs();
        if self.zoom >= 0 { format!("{factor}:1") } else { format!("1:{factor}") }
    }

    pub fn draw(&self, universe: &Universe, canvas: &mut Canvas) {
        let area = self.area();
        let column = |x: i64| self.pixels(x - area.left);
        let row = |y: i64| BAR_HEIGHT + self.pixels(y - area.top);
        if let Some(torus) = torus_area(universe) {
            let width = column(torus.right + 1) - column(0);
            let height = row(torus.bottom + 1) - row(0);
            canvas.rect(column(0) - 1, row(0) - 1, width + 2, height + 2, TORUS_COLOR);
        }
        // Large cells have a gap between them.
        let side = if self.zoom >= 2 { self.pixels(1) - 1 } else { self.pixels(1) };
        universe.for_each_cell(area, |x, y| {
            if side > 1 {
                canvas.fill_rect(column(x), row(y), side, side, CELL_COLOR);
            } else {
                canvas.set(column(x), row(y), CELL_COLOR);
            }
        });
    }

    /// The cells in the window.
    fn area(&self) -> Area {
        let (center_x, center_y) = self.center;
        let left = center_x - self.cells(WIDTH) / 2;
        let top = center_y - self.cells(HEIGHT) / 2;
        let right = left + self.cells(WIDTH) - 1;
        let bottom = top + self.cells(HEIGHT) - 1;
        Area { left, top, right, bottom }
    }

    /// A length in cells. `>> n` halves a number n times, and `<< n` doubles it n times.
    fn cells(&self, pixels: i64) -> i64 {
        if self.zoom >= 0 { pixels >> self.zoom } else { pixels << -self.zoom }
    }

    /// A length in pixels. One that reaches far off the canvas is cut short to fit an `i32`.
    fn pixels(&self, cells: i64) -> i32 {
        let pixels = if self.zoom >= 0 { cells << self.zoom } else { cells >> -self.zoom };
        pixels.clamp(-1_000_000, 1_000_000) as i32
    }
}

fn torus_area(universe: &Universe) -> Option<Area> {
    let (width, height) = universe.rule().torus()?;
    Some(Area { left: 0, top: 0, right: width as i64 - 1, bottom: height as i64 - 1 })
}
