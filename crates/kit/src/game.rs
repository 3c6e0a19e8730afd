use crate::{Canvas, Input, Rng};

/// A game is a state, a step and a picture.
pub trait Game {
    /// The width and height of the picture in pixels. Draw small: the screen zooms.
    ///
    /// It is asked for once, before the first frame.
    fn size(&self) -> (u16, u16);

    /// Moves the game on by one tick.
    fn tick(&mut self, input: &Input, rng: &mut Rng);

    /// Draws the present state on a black canvas.
    fn draw(&self, canvas: &mut Canvas);
}
