//! A game that has started, with all that playing it takes.

use gifcast_kit::{Canvas, Color, Control, Event, Game, Input, Key, Rng};
use gifcast_port::{About, Facts, Gestures, Guide, Seats};

use crate::demo_player::DemoPlayer;

/// A game that runs inside gifcast. That lets it do more than a program that only writes frames.
pub trait BuiltInGame: Game {
    /// What the game reports about itself in the status, such as its score.
    fn facts(&self) -> Facts;

    /// How many can play, and where they sit. It is asked for once, before the first frame.
    fn seats(&self) -> Seats {
        Seats::One
    }

    /// Its keys, if its options have made them differ from those in its [`Entry`](crate::Entry).
    /// They are asked for once, before the first frame.
    fn controls(&self) -> Option<&'static [Control]> {
        None
    }

    /// What a finger on its picture does. It is asked for once, before the first frame.
    fn gestures(&self) -> Gestures {
        Gestures::default()
    }

    /// What its buttons and seats mean just now.
    fn guide(&self) -> Guide {
        Guide::default()
    }

    /// The keys that a decent player would hold down during the next tick.
    fn demo_keys(&self) -> Vec<Key> {
        Vec::new()
    }
}

/// A game with its input, its random numbers, its canvas and its demo player.
pub struct RunningGame {
    /// What its screen says about it.
    pub about: About,
    game: Box<dyn BuiltInGame>,
    input: Input,
    rng: Rng,
    canvas: Canvas,
    demo_player: DemoPlayer,
}

impl RunningGame {
    pub(crate) fn new(about: About, game: Box<dyn BuiltInGame>, rng: Rng) -> RunningGame {
        let (width, height) = game.size();
        let canvas = Canvas::new(width, height);
        let demo_player = DemoPlayer::default();
        RunningGame { about, game, input: Input::default(), rng, canvas, demo_player }
    }

    /// The presses and releases that the demo player wants at the start of the next tick.
    pub fn demo_events(&mut self) -> Vec<Event> {
        self.demo_player.hold(self.game.demo_keys())
    }

    /// Plays one tick with the events since the last one.
    pub fn tick(&mut self, events: &[Event]) {
        self.demo_player.notice(events);
        self.input.begin_tick(events);
        self.game.tick(&self.input, &mut self.rng);
    }

    /// Draws the present state.
    pub fn draw(&mut self) -> &Canvas {
        self.canvas.clear(Color::BLACK);
        self.game.draw(&mut self.canvas);
        &self.canvas
    }

    /// What the game reports about itself.
    pub fn facts(&self) -> Facts {
        self.game.facts()
    }

    /// What its buttons and seats mean just now.
    pub fn guide(&self) -> Guide {
        self.game.guide()
    }
}
