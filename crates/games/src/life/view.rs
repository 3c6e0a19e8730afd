//! The window through which the endless plane is seen.

use gifcast_kit::{Canvas, Color, Direction};
use gifcast_life::{Area, Universe};

pub const BAR_HEIGHT: i32 = 14;
const WINDOW: (i64, i64) = (320, 224);
pub const SIZE: (u16, u16) = (WINDOW.0 as u16, WINDOW.1 as u16 + BAR_HEIGHT as u16);

const CELL_COLOR: Color = Color::new(1, 3, 2);
const TORUS_COLOR: Color = Color::new(0, 1, 2);

/// A cell is 2 to the power of the zoom pixels wide. Below 0, several cells share a pixel.
const ZOOMS: std::ops::RangeInclusive<i32> = -32..=4;
const LARGEST_FIT: i32 = 3;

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
        let mut view = View { center, zoom: LARGEST_FIT, is_following: true };
        while view.zoom > *ZOOMS.start()
            && (view.cells(WINDOW.0) <= area.size().0 || view.cells(WINDOW.1) <= area.size().1)
        {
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
        self.zoom = (self.zoom + steps).clamp(*ZOOMS.start(), *ZOOMS.end());
        self.is_following = false;
    }

    pub fn center(&self) -> [i64; 2] {
        self.center.into()
    }

    /// Pixels to cells, as in `4:1`.
    pub fn scale(&self) -> String {
        format!("{}:{}", 1_u64 << self.zoom.max(0), 1_u64 << (-self.zoom).max(0))
    }

    pub fn draw(&self, universe: &Universe, canvas: &mut Canvas) {
        let area = self.area();
        let pixel =
            |x: i64, y: i64| (self.pixels(x - area.left), BAR_HEIGHT + self.pixels(y - area.top));
        if let Some(torus) = torus_area(universe) {
            let ((left, top), (right, bottom)) =
                (pixel(0, 0), pixel(torus.right + 1, torus.bottom + 1));
            canvas.rect(left - 1, top - 1, right - left + 2, bottom - top + 2, TORUS_COLOR);
        }
        // Large cells have a gap between them.
        let side = self.pixels(1).max(1) - i32::from(self.zoom >= 2);
        universe.for_each_cell(area, |x, y| match (pixel(x, y), side) {
            ((x, y), 1) => canvas.set(x, y, CELL_COLOR),
            ((x, y), _) => canvas.fill_rect(x, y, side, side, CELL_COLOR),
        });
    }

    /// The cells in the window.
    fn area(&self) -> Area {
        let (width, height) = (self.cells(WINDOW.0), self.cells(WINDOW.1));
        let (left, top) = (self.center.0 - width / 2, self.center.1 - height / 2);
        Area { left, top, right: left + width - 1, bottom: top + height - 1 }
    }

    fn cells(&self, pixels: i64) -> i64 {
        pixels << (-self.zoom).max(0) >> self.zoom.max(0)
    }

    fn pixels(&self, cells: i64) -> i32 {
        (cells << self.zoom.max(0) >> (-self.zoom).max(0)).clamp(-1_000_000, 1_000_000) as i32
    }
}

fn torus_area(universe: &Universe) -> Option<Area> {
    let (width, height) = universe.rule().torus()?;
    Some(Area { left: 0, top: 0, right: width as i64 - 1, bottom: height as i64 - 1 })
}
