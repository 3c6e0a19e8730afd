//! Rectangles on the display.

use x11rb::protocol::xproto::Rectangle;

pub type Point = (i32, i32);
pub type Size = (i32, i32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn new((left, top): Point, (width, height): Size) -> Area {
        Area { left, top, width, height }
    }

    fn between((left, top): Point, (right, bottom): Point) -> Area {
        Area { left, top, width: right - left, height: bottom - top }
    }

    pub fn corner(self) -> Point {
        (self.left, self.top)
    }

    pub fn size(self) -> Size {
        (self.width, self.height)
    }

    /// The first column that is not in it.
    pub fn right(self) -> i32 {
        self.left + self.width
    }

    /// The first row that is not in it.
    pub fn bottom(self) -> i32 {
        self.top + self.height
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..self.right()).contains(&x) && (self.top..self.bottom()).contains(&y)
    }

    /// The smallest area that holds both.
    pub fn around(self, other: Area) -> Area {
        Area::between(
            (self.left.min(other.left), self.top.min(other.top)),
            (self.right().max(other.right()), self.bottom().max(other.bottom())),
        )
    }

    /// What both have in common, if that is anything.
    pub fn overlap(self, other: Area) -> Option<Area> {
        let common = Area::between(
            (self.left.max(other.left), self.top.max(other.top)),
            (self.right().min(other.right()), self.bottom().min(other.bottom())),
        );
        (common.width > 0 && common.height > 0).then_some(common)
    }

    /// The nearest area of this size within `bounds`. One that is too large starts at their corner.
    pub fn pushed_into(self, bounds: Area) -> Area {
        let left = self.left.min(bounds.right() - self.width).max(bounds.left);
        let top = self.top.min(bounds.bottom() - self.height).max(bounds.top);
        Area { left, top, ..self }
    }
}

impl From<Rectangle> for Area {
    fn from(Rectangle { x, y, width, height }: Rectangle) -> Area {
        Area::new((x.into(), y.into()), (width.into(), height.into()))
    }
}

impl From<Area> for Rectangle {
    fn from(Area { left, top, width, height }: Area) -> Rectangle {
        Rectangle { x: left as i16, y: top as i16, width: width as u16, height: height as u16 }
    }
}
