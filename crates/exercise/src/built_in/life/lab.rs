//! Works the program by its keys and the pointer, and reads its frames.

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Button, Cell, Event, Key};

use super::grid::{BOARD, Cells, Counts, Grid};
use super::{EDGES, FRAME};
use crate::built_in::frames::{color_at, painted_like};
use crate::player::stroke;
use crate::{Breakdown, Diagnosis, Driver, Failure, Outcome, Run, Symbol};

pub const CLEAR_KEY: Key = Key::Char('c');
pub const NEXT_KEY: Key = Key::Char('n');
const COUNTS_KEY: Key = Key::Char('h');

/// A line of the protocol has room for about 180.
const CLICKS_IN_A_TICK: usize = 150;

const ON_INDEXES: &str = "if an index is out of range: the cell (x, y) is grid[y][x], with the \
    row first, y below HEIGHT and x below WIDTH";

pub struct Lab<'a> {
    run: Run<'a>,
    /// The frame without a live cell. Any other colour than a cell has here means that it lives.
    empty: Raster,
    alive_color: Rgb,
    /// The colours for 0 to 8 neighbours, while the counts are shown.
    scale: Option<Vec<Rgb>>,
}

impl<'a> Lab<'a> {
    pub fn open(driver: &'a Driver) -> Outcome<Lab<'a>> {
        let mut run = driver.start()?;
        let empty = run.step(stroke(CLEAR_KEY))?;
        let alive_color = empty.pixels()[0].map(|part| !part);
        Ok(Lab { run, empty, alive_color, scale: None })
    }

    /// Clears the grid, and clicks on each of the live `cells`.
    pub fn draw(&mut self, cells: &Cells) -> Outcome {
        let live: Vec<Cell> = cells.live().collect();
        let mut events = self.leave_counts();
        events.extend(stroke(CLEAR_KEY));
        for some in live.chunks(CLICKS_IN_A_TICK) {
            events.extend(some.iter().flat_map(|&cell| click(&self.run, cell)));
            self.run.step(std::mem::take(&mut events))?;
        }
        let shown = self.cells();
        if let Some(cell) = shown.live().next() {
            self.alive_color = self.color_at(cell);
        }
        if shown == *cells {
            return Ok(());
        }
        let diagnosis = Diagnosis::new(
            "the grid doesn't show the cells that were clicked",
            "`c` must clear it and pause, and `mouse1` must turn the cell at the last `@x,y` on",
        );
        Err(self.wrong_cells(diagnosis, cells))
    }

    /// Lets the program show its counts.
    pub fn counts(&mut self) -> Outcome<Counts> {
        self.run.step(stroke(COUNTS_KEY)).map_err(crash_in_counting)?;
        let places = (0..=8).map(|x| Cell { x, y: BOARD.height });
        let scale: Vec<Rgb> = places.clone().map(|cell| self.color_at(cell)).collect();
        if (0..scale.len()).any(|count| scale[..count].contains(&scale[count])) {
            let diagnosis = Diagnosis::new(
                "after the key H, the bottom row doesn't start with nine different colours",
                "H shows the counts, and that row says which colours stand for 0 to 8",
            );
            return Err(self.run.failure(diagnosis).marking(places));
        }
        let counts = Grid::from_fn(|cell| scale.iter().position(|&it| it == self.color_at(cell)));
        self.scale = Some(scale);
        Ok(counts)
    }

    /// Lets the program make one generation.
    pub fn advance(&mut self) -> Outcome<Cells> {
        let events = [self.leave_counts(), stroke(NEXT_KEY)].concat();
        self.run.step(events).map_err(|failure| {
            advised(failure, &format!("look at next_generation, and {ON_INDEXES}"))
        })?;
        Ok(self.cells())
    }

    /// A failure at a frame of live and dead cells.
    pub fn wrong_cells(&mut self, diagnosis: Diagnosis, expected: &Cells) -> Box<Failure> {
        let shown = self.cells();
        let picture = self.corrected(|cell| {
            let color = if expected[cell] { self.alive_color } else { color_at(&self.empty, cell) };
            (shown[cell] != expected[cell]).then_some(color)
        });
        let legend = vec![
            Symbol::new(self.empty.pixels()[0], Symbol::EMPTY, "dead"),
            Symbol::new(self.alive_color, Symbol::SOLID, "alive"),
        ];
        self.failure(diagnosis, picture, legend)
    }

    /// A failure at a frame of counts.
    pub fn wrong_counts(&mut self, diagnosis: Diagnosis, expected: &Counts) -> Box<Failure> {
        let scale = self.scale.clone().unwrap_or_default();
        let picture = self.corrected(|cell| scale.get(expected[cell]?).copied());
        let grids = [&picture, self.run.frame()].map(|it| &it.pixels()[..BOARD.area()]);
        let mut legend = Vec::new();
        for (&color, digit) in scale.iter().zip('0'..) {
            if grids.iter().any(|grid| grid.contains(&color)) {
                legend.push(match digit {
                    '0' => Symbol::new(color, Symbol::EMPTY, "no neighbours"),
                    '1' => Symbol::new(color, digit, "neighbour"),
                    _ => Symbol::new(color, digit, "neighbours"),
                });
            }
        }
        self.failure(diagnosis, picture, legend)
    }

    fn failure(
        &mut self,
        diagnosis: Diagnosis,
        right: Raster,
        mut legend: Vec<Symbol>,
    ) -> Box<Failure> {
        for &color in &right.pixels()[BOARD.area()..] {
            if legend.iter().all(|symbol| symbol.color != color) {
                legend.push(Symbol::new(color, '-', "the bottom row"));
            }
        }
        self.run.failure(diagnosis).expecting(right).with_legend(legend)
    }

    /// The newest frame, with other colours where `correction` gives one.
    fn corrected(&self, correction: impl Fn(Cell) -> Option<Rgb>) -> Raster {
        let color_of = |cell| {
            let correction = BOARD.contains(cell).then(|| correction(cell)).flatten();
            correction.unwrap_or_else(|| self.color_at(cell))
        };
        painted_like(self.run.frame(), color_of)
    }

    fn leave_counts(&mut self) -> Vec<Event> {
        self.scale.take().map(|_| stroke(COUNTS_KEY)).unwrap_or_default()
    }

    fn cells(&self) -> Cells {
        Cells::from_fn(|cell| self.color_at(cell) != color_at(&self.empty, cell))
    }

    fn color_at(&self, cell: Cell) -> Rgb {
        color_at(self.run.frame(), cell)
    }
}

/// The pointer goes by pixels, of which a cell may have several.
pub fn click(run: &Run, cell: Cell) -> [Event; 3] {
    let zoom = run.whole_frame().size().0 as i32 / FRAME.width;
    let [x, y] = cell.xy().map(|place| place * zoom + zoom / 2);
    let button = |pressed| Event::Button { button: Button::Left, pressed };
    [Event::Move { x, y }, button(true), button(false)]
}

/// Python and Java say in which function they have crashed.
fn crash_in_counting(failure: Box<Failure>) -> Box<Failure> {
    if ["in is_alive", ".isAlive("].iter().any(|words| failure.last_words.contains(words)) {
        let advice = format!(
            "is_alive must bring x and y back onto the board, at a corner both at once, \
            and {ON_INDEXES}"
        );
        return advised(failure, &advice).against(EDGES);
    }
    let advice = "count_neighbours also looks beyond the edges, where only is_alive can answer";
    advised(failure, &format!("{advice}, and {ON_INDEXES}"))
}

fn advised(mut failure: Box<Failure>, advice: &str) -> Box<Failure> {
    if matches!(failure.breakdown, Some(Breakdown::Crashed(_))) {
        failure.diagnosis.advice = advice.to_owned();
    }
    failure
}
