//! How the garden looks: hedges and sandy paths, with a line of text above and one below.

use gifcast_kit::{Board, Canvas, Cell, Color, Direction, Font};
use gifcast_maze::{Maze, Mole, Step};

use super::{Garden, Phase};
use crate::text::{banner, right_aligned};

pub const SIZE: (u16, u16) = (320, 256);
const FIELD_TOP: i32 = 18;
const FIELD_WIDTH: i32 = 312;
const FIELD_HEIGHT: i32 = 220;
const BOTTOM_LINE: i32 = 243;
const GAUGE_LEFT: i32 = 70;
const GAUGE_WIDTH: i32 = 245;

const HEDGE_COLOR: Color = Color::new(0, 1, 0);
const PATH_COLOR: Color = Color::new(3, 3, 2);
pub const STACK_COLOR: Color = Color::new(3, 2, 0);
const MOLE_COLOR: Color = Color::new(1, 0, 0);
const BACK_COLOR: Color = Color::new(0, 1, 3);
const EXIT_COLOR: Color = Color::new(1, 3, 1);
const PLAYER_COLOR: Color = Color::new(3, 0, 1);

/// The cells on the stack, from the mole back to the start.
pub fn stack_cells(mole: &Mole) -> Vec<Cell> {
    let way_back = mole.stack().iter().rev().map(|step| step.opposite());
    trail(mole.position(), way_back.collect())
}

/// The cells that `steps` lead through, with `here` as the first.
fn trail(mut here: Cell, steps: Vec<Direction>) -> Vec<Cell> {
    let mut cells = vec![here];
    for step in steps {
        here = here.step(step);
        cells.push(here);
    }
    cells
}

/// Fills two squares in the same row or column, given by their top left pixels, and all between.
pub fn stripe(from: (i32, i32), to: (i32, i32), side: i32, color: Color, canvas: &mut Canvas) {
    let width = (from.0 - to.0).abs() + side;
    let height = (from.1 - to.1).abs() + side;
    canvas.fill_rect(from.0.min(to.0), from.1.min(to.1), width, height, color);
}

pub fn draw(garden: &Garden, canvas: &mut Canvas) {
    let Grounds { view, canvas: grounds } = &garden.grounds;
    canvas.clone_from(grounds);
    canvas.text(4, 4, &format!("LEVEL {}", garden.level), Font::Medium, Color::WHITE);
    match garden.phase {
        Phase::Digging => draw_digging(garden, view, canvas),
        Phase::Walking | Phase::Out { .. } => draw_walking(garden, view, canvas),
    }
}

fn draw_digging(garden: &Garden, view: &View, canvas: &mut Canvas) {
    let (activity, color) = match garden.last_step {
        Some(Step::WentBack(_)) => ("BLOCKED, GOING BACK", BACK_COLOR),
        _ => ("DIGGING", MOLE_COLOR),
    };
    view.draw_figure(garden.mole.position(), color, canvas);
    canvas.centered_text(4, activity, Font::Medium, STACK_COLOR);
    let speed = format!("{} steps/s", garden.tempo.steps_a_second());
    top_right(if garden.tempo.is_paused() { "PAUSED" } else { &speed }, canvas);

    // The gauge is full when every cell is on the stack. A mark stays at the deepest point.
    let depth = garden.mole.stack().len();
    let length = |depth: usize| depth as i32 * GAUGE_WIDTH / garden.maze().board().area() as i32;
    canvas.text(4, BOTTOM_LINE, &format!("DEPTH {depth}"), Font::Medium, Color::WHITE);
    canvas.rect(GAUGE_LEFT - 1, BOTTOM_LINE, GAUGE_WIDTH + 2, 9, Color::DARK_GRAY);
    canvas.fill_rect(GAUGE_LEFT, BOTTOM_LINE + 1, length(depth), 7, STACK_COLOR);
    canvas.fill_rect(GAUGE_LEFT + length(garden.deepest), BOTTOM_LINE, 1, 9, Color::WHITE);
}

fn draw_walking(garden: &Garden, view: &View, canvas: &mut Canvas) {
    view.draw_trail(&[garden.maze().exit()], view.path, EXIT_COLOR, canvas);
    if garden.shows_way {
        let way = trail(garden.player, garden.way_out(garden.player));
        view.draw_trail(&way, (view.path / 3).max(1), STACK_COLOR, canvas);
    }
    view.draw_figure(garden.player, PLAYER_COLOR, canvas);
    top_right(&format!("STEPS {}", garden.steps), canvas);

    if garden.phase == Phase::Walking {
        let help = "Walk to the green exit. H shows the way.";
        canvas.centered_text(BOTTOM_LINE, help, Font::Medium, Color::GRAY);
    } else {
        let fewest = garden.way_out(Maze::ENTRANCE).len();
        let result = format!("{} steps; the shortest way has {fewest}", garden.steps);
        let details = format!("{result}\nEnter digs a larger maze");
        banner(canvas, FIELD_TOP + FIELD_HEIGHT / 2, "YOU ARE OUT", &details, EXIT_COLOR);
    }
}

fn top_right(text: &str, canvas: &mut Canvas) {
    right_aligned(canvas, canvas.width() - 4, 4, text, Color::GRAY);
}

/// The hedges, the paths and the mole's stack. A large maze has thousands of passages, so each is
/// painted only when the mole passes it.
pub struct Grounds {
    view: View,
    canvas: Canvas,
}

impl Grounds {
    /// One solid hedge with a gate, behind which the mole stands.
    pub fn solid(board: Board) -> Grounds {
        let view = View::of(board);
        let View { left, top, hedge, path } = view;
        let width = board.width * (path + hedge) + hedge;
        let height = board.height * (path + hedge) + hedge;
        let mut canvas = Canvas::new(SIZE.0, SIZE.1);
        canvas.fill_rect(left - hedge, top - hedge, width, height, HEDGE_COLOR);
        canvas.fill_rect(left, top - hedge, path, hedge, PATH_COLOR);
        canvas.fill_rect(left, top, path, path, STACK_COLOR);
        Grounds { view, canvas }
    }

    /// Paints the `step` that the `mole` has just made. `None` is the end of its digging.
    pub fn follow(&mut self, mole: &Mole, step: Option<Step>) {
        let Grounds { view, canvas } = self;
        let here = mole.position();
        let mut paint = |cells: &[Cell], color| view.draw_trail(cells, view.path, color, canvas);
        match step {
            Some(Step::Dug(direction)) => {
                paint(&[here.step(direction.opposite()), here], STACK_COLOR);
            }
            Some(Step::WentBack(direction)) => {
                paint(&[here.step(direction.opposite()), here], PATH_COLOR);
                paint(&[here], STACK_COLOR);
            }
            None => paint(&[here], PATH_COLOR),
        }
        if here == mole.maze().exit() {
            let (x, y) = view.corner(here);
            canvas.fill_rect(x, y + view.path, view.path, view.hedge, PATH_COLOR);
        }
    }
}

/// Where the maze's cells are on the canvas.
struct View {
    left: i32,
    top: i32,
    /// The thickness of a hedge, and the width of a path.
    hedge: i32,
    path: i32,
}

impl View {
    fn of(board: Board) -> View {
        // The pixels from one cell to the next: as many as fit, but a small maze is not blown up.
        let across = (FIELD_WIDTH - 6) / board.width;
        let down = (FIELD_HEIGHT - 6) / board.height;
        let pitch = across.min(down).min(24);
        let hedge = (pitch / 4).max(1);
        View {
            left: (i32::from(SIZE.0) - board.width * pitch + hedge) / 2,
            top: FIELD_TOP + (FIELD_HEIGHT - board.height * pitch + hedge) / 2,
            hedge,
            path: pitch - hedge,
        }
    }

    /// The top left pixel of a cell's path.
    fn corner(&self, cell: Cell) -> (i32, i32) {
        let pitch = self.path + self.hedge;
        (self.left + cell.x * pitch, self.top + cell.y * pitch)
    }

    /// A line along the middle of `cells`.
    fn draw_trail(&self, cells: &[Cell], thickness: i32, color: Color, canvas: &mut Canvas) {
        let margin = (self.path - thickness) / 2;
        let mut previous = None;
        for &cell in cells {
            let (x, y) = self.corner(cell);
            let here = (x + margin, y + margin);
            stripe(previous.unwrap_or(here), here, thickness, color, canvas);
            previous = Some(here);
        }
    }

    /// A round face, as far as the size of a cell allows.
    fn draw_figure(&self, cell: Cell, color: Color, canvas: &mut Canvas) {
        let (x, y) = self.corner(cell);
        let side = self.path;
        let unit = side / 8;
        // A wide, a square and a tall rectangle together look round.
        for (across, down) in [(unit, 3 * unit), (2 * unit, 2 * unit), (3 * unit, unit)] {
            canvas.fill_rect(x + across, y + down, side - 2 * across, side - 2 * down, color);
        }
        let middle = x + side / 2;
        let eyes = y + side / 2 - unit;
        canvas.fill_rect(middle - 2 * unit, eyes, unit, unit, Color::WHITE);
        canvas.fill_rect(middle + unit, eyes, unit, unit, Color::WHITE);
        canvas.fill_rect(middle - unit, eyes + 2 * unit, 2 * unit, unit, Color::new(3, 2, 2));
    }
}
