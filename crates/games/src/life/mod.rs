//! Life on the screen.

mod pen;
mod shapes;
mod view;

use gifcast_kit::{
    Board, Canvas, Color, Control, Direction, Font, Game, Input, Key, Pointer, Rng, Senses,
};
use gifcast_life::{Pattern, Rule, Universe, UniverseError};
use gifcast_port::{Facts, Gestures, Guide};
use serde_json::json;

use crate::text::{banner, right_aligned};
use crate::{BuiltInGame, Entry, OptionError, Options, Setting, Web};
use pen::Pen;
use view::View;

pub const ENTRY: Entry = Entry {
    name: "life",
    title: "Life",
    summary: "Conway's cells are born, live and die, on a plane without end",
    controls: &[
        Control { keys: &[], action: "Draw cells" },
        Control { keys: &Key::DIRECTIONS, action: "Pan" },
        Control { keys: &[Key::Char('i')], action: "Zoom in" },
        Control { keys: &[Key::Char('o')], action: "Zoom out" },
        Control { keys: &[Key::Char('f')], action: "Fit" },
        Control { keys: &[Key::Space], action: "Pause" },
        Control { keys: &[STEP_KEY], action: "One step" },
        Control { keys: &[Key::Char('r')], action: "Restart" },
        Control { keys: &[Key::Enter], action: "Next shape" },
    ],
    settings: &[
        Setting::choice("shape", &shapes::NAMES, "What to start from"),
        Setting::file("pattern", "Start from this RLE, .cells or Life 1.05/1.06 file"),
        Setting::value("size", "WxH", "96x64", "The soup in cells, unless it fills a torus")
            .web(Web::UpTo(128)),
        Setting::value("step", "N", "1", "Generations a tick").web(Web::UpTo(8)),
        Setting::value(
            "rule",
            "RULE",
            "",
            "Such as B36/S23, or B3/S23:T30,20 for a torus [default: the pattern's]",
        )
        .web(Web::Never),
    ],
    senses: Senses::POINTER,
    fps: 10,
    new: |options, rng| Ok(Box::new(Life::new(options, rng)?)),
};

const STEP_KEY: Key = Key::Char('n');
/// When it is held, it repeats after this many ticks, and then at this interval.
const REPEAT_DELAY: u32 = 4;
const REPEAT_INTERVAL: u32 = 1;

const MAX_SOUP_SIDE: i32 = 4096;

/// In the arcade, the plane is full at this many squares of 64×64 cells. Without a limit, a gun
/// would cost more time with every glider. It reaches this one after some 30,000 generations.
const WEB_SQUARES: usize = 250;

/// The demo goes on to the next shape after this many ticks.
const DEMO_TICKS: u32 = 400;

struct Life {
    /// An index into [`shapes::NAMES`], or `None` for the user's own file.
    shape: Option<usize>,
    pattern: Pattern,
    /// The rule that the user chose in place of the pattern's own.
    rule: Option<Rule>,
    soup: Board,
    max_squares: usize,
    generations_a_tick: u32,
    universe: Universe,
    population: u64,
    view: View,
    pen: Pen,
    ticks: u32,
    is_paused: bool,
    is_full: bool,
}

impl Life {
    fn new(options: &Options, rng: &mut Rng) -> Result<Life, OptionError> {
        let has_rule = !options.text("rule").is_empty();
        let rule: Option<Rule> = if has_rule { Some(options.parse("rule")?) } else { None };
        let mut soup = options.board("size", 1..=MAX_SOUP_SIDE)?;
        if let Some((width, height)) = rule.and_then(|rule| rule.torus()) {
            soup.width = MAX_SOUP_SIDE.min(width as i32);
            soup.height = MAX_SOUP_SIDE.min(height as i32);
        }

        let shape = options.choice("shape", &shapes::NAMES)?;
        let file = options.file("pattern");
        let mut pattern = match file {
            None => shapes::pattern(shape, soup, rng),
            Some(text) => {
                Pattern::read(text, rule).map_err(|cause| OptionError::file("pattern", cause))?
            }
        };
        pattern.rule = rule.unwrap_or(pattern.rule);
        let max_squares = if options.is_from_web { WEB_SQUARES } else { usize::MAX };
        let mut universe = Universe::new(&pattern).map_err(|cause| match cause {
            UniverseError::LargerThanTorus(_) if has_rule => options.invalid("rule", cause),
            _ => OptionError::file("pattern", cause),
        })?;
        universe.limit_to(max_squares);
        Ok(Life {
            max_squares,
            shape: if file.is_none() { Some(shape) } else { None },
            pattern,
            rule,
            soup,
            generations_a_tick: options.number("step", 1..=1_000_000)?,
            population: universe.population(),
            view: View::of(&universe),
            pen: Pen::default(),
            universe,
            ticks: 0,
            is_paused: false,
            is_full: false,
        })
    }

    /// Starts again, with a new soup if that is the shape. A shape that is too large for the torus
    /// gives way to the next.
    fn restart(&mut self, rng: &mut Rng) {
        if let Some(shape) = self.shape {
            self.pattern = shapes::pattern(shape, self.soup, rng);
            self.pattern.rule = self.rule.unwrap_or(Rule::LIFE);
        }
        let Ok(universe) = Universe::new(&self.pattern) else {
            self.next_shape(rng);
            return;
        };
        self.universe = universe;
        self.universe.limit_to(self.max_squares);
        self.view = View::of(&self.universe);
        self.ticks = 0;
        self.is_full = false;
    }

    fn next_shape(&mut self, rng: &mut Rng) {
        self.shape = self.shape.map(|shape| (shape + 1) % shapes::NAMES.len());
        self.restart(rng);
    }

    fn press(&mut self, key: Key, rng: &mut Rng) {
        match key {
            Key::Space | Key::Char('p') => self.is_paused = !self.is_paused,
            STEP_KEY => self.is_paused = true,
            Key::Char('i') => self.view.zoom_by(1),
            Key::Char('o') => self.view.zoom_by(-1),
            Key::Char('f') => self.view = View::of(&self.universe),
            Key::Char('r') => self.restart(rng),
            Key::Enter => self.next_shape(rng),
            _ => {}
        }
    }

    fn follow_pointer(&mut self, pointer: &Pointer) {
        for &stroke in pointer.strokes() {
            // A lone cell would die before it had neighbours, and a view that followed the
            // pattern would move under the pen.
            self.is_paused = true;
            self.view.stop_following();
            self.pen.follow(stroke, &self.view, &mut self.universe);
        }
        if let Some(pixel) = pointer.position()
            && pointer.wheel() != 0
        {
            self.view.zoom_at(pixel, pointer.wheel());
        }
    }

    fn generations_due(&self, input: &Input) -> u32 {
        if self.is_paused {
            input.repeating(&[STEP_KEY], REPEAT_DELAY, REPEAT_INTERVAL).len() as u32
        } else if self.ticks == 0 {
            // It has just restarted, and the pattern should be seen before it changes.
            0
        } else {
            self.generations_a_tick
        }
    }
}

impl Game for Life {
    fn size(&self) -> (u16, u16) {
        view::SIZE
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        self.ticks = self.ticks.saturating_add(1);
        // The pointer comes first, because it was aimed at the picture as it was before any key.
        self.follow_pointer(input.pointer());
        for key in input.presses() {
            self.press(key, rng);
        }
        for direction in Direction::ALL {
            if input.held(direction.key()) {
                self.view.pan(direction);
            }
        }
        for _ in 0..self.generations_due(input) {
            if self.universe.step() == Err(UniverseError::Full) {
                self.is_full = true;
                break;
            }
        }
        self.population = self.universe.population();
        self.view.follow(&self.universe, self.population);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.view.draw(&self.universe, canvas);
        let counts = format!("GEN {}  CELLS {}", self.universe.generation(), self.population);
        let name = self.shape.map_or("", |shape| shapes::NAMES[shape]);
        let note = if self.is_paused {
            "PAUSED".to_owned()
        } else {
            format!("{name}  {}", self.view.scale())
        };
        canvas.fill_rect(0, 0, canvas.width(), view::BAR_HEIGHT, Color::new(0, 0, 1));
        canvas.text(4, 2, &counts, Font::Medium, Color::WHITE);
        right_aligned(canvas, canvas.width() - 4, 2, &note, Color::GRAY);
        if self.is_full {
            let details = "It can't grow further.\nR starts again.";
            banner(canvas, 60, "TOO LARGE", details, Color::YELLOW);
        }
    }
}

impl BuiltInGame for Life {
    fn facts(&self) -> Facts {
        json!({
            "generation": self.universe.generation(),
            "population": self.population,
            "rule": self.universe.rule().to_string(),
            "shape": self.shape.map(|shape| shapes::NAMES[shape]),
            "center": self.view.center(),
            "scale": self.view.scale(),
            "paused": self.is_paused,
            "full": self.is_full,
        })
    }

    fn gestures(&self) -> Gestures {
        Gestures { explanation: "Draw on the picture with a finger.", ..Gestures::default() }
    }

    fn guide(&self) -> Guide {
        let labels = if self.is_paused { vec![(Key::Space, "Resume")] } else { vec![] };
        Guide { labels, ..Guide::default() }
    }

    fn demo_keys(&self) -> Vec<Key> {
        if self.shape.is_some() && self.ticks >= DEMO_TICKS { vec![Key::Enter] } else { vec![] }
    }
}
