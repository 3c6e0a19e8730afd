use crate::{Canvas, Color, Facts, Input, Key, KeyEvent, Rng};

/// A game is a state, a step and a picture.
pub trait Game {
    /// The width and height of the picture in pixels. Draw small: the screen zooms.
    ///
    /// It is asked for once, before the first frame.
    fn size(&self) -> (u16, u16);

    /// How many can play, and where they sit. It is asked for once, before the first frame.
    fn seats(&self) -> Seats {
        Seats::One
    }

    /// Moves the game on by one tick.
    fn tick(&mut self, input: &Input, rng: &mut Rng);

    /// Draws the present state on a black canvas.
    fn draw(&self, canvas: &mut Canvas);

    /// What the game reports about itself in the status, such as its score.
    fn facts(&self) -> Facts {
        Facts::new()
    }

    /// The keys that a decent player would hold down during the next tick.
    fn demo_keys(&self) -> Vec<Key> {
        Vec::new()
    }
}

/// How many can play a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seats {
    /// One player.
    #[default]
    One,
    /// A second player can join from another device, by a link to their seat.
    Two,
    /// As [`Seats::Two`], and on the host's keyboard the arrow keys are the second player's.
    TwoOnOneKeyboard,
}

/// A game with everything that playing it takes: its input, its random numbers and its canvas.
pub struct Table {
    game: Box<dyn Game>,
    input: Input,
    rng: Rng,
    canvas: Canvas,
}

impl Table {
    /// Sets `game` up. It draws its random numbers from `rng`.
    pub fn new(game: Box<dyn Game>, rng: Rng) -> Table {
        let (width, height) = game.size();
        Table { game, input: Input::default(), rng, canvas: Canvas::new(width, height) }
    }

    /// Plays one tick with the key events since the last one.
    pub fn tick(&mut self, events: &[KeyEvent]) {
        self.input.advance(events);
        self.game.tick(&self.input, &mut self.rng);
    }

    /// Draws the present state.
    pub fn draw(&mut self) -> &Canvas {
        self.canvas.clear(Color::BLACK);
        self.game.draw(&mut self.canvas);
        &self.canvas
    }

    /// The game that is being played.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }
}
