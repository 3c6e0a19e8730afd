//! How the garden looks: hedges and sandy paths, with a line of text above and one below.

use gifcast_kit::{Board, Canvas, Cell, Color, Direction, Font};
use gifcast_maze::{Maze, Mole, Step};

use super::{Garden, Phase};
use crate::text::banner;

pub const SIZE: (u16, u16) = (320, 256);
const FIELD_TOP: i32 = 18;
const FIELD: (i32, i32) = (312, 220);
const BOTTOM_LINE: i32 = 243;

const HEDGE_COLOR: Color = Color::new(0, 1, 0);
const PATH_COLOR: Color = Color::new(3, 3, 2);
pub const STACK_COLOR: Color = Color::new(3, 2, 0);
const MOLE_COLOR: Color = Color::new(1, 0, 0);
const BACK_COLOR: Color = Color::new(0, 1, 3);
const PLAYER_COLOR: Color = Color::new(3, 0, 1);

/// The cells on the stack, from the mole back to the start.
pub fn stack_cells(mole: &Mole) -> impl Iterator<Item = Cell> {
    trail(mole.position(), mole.stack().iter().rev().map(|step| step.opposite()))
}

fn trail(start: Cell, steps: impl Iterator<Item = Direction>) -> impl Iterator<Item = Cell> {
    let further = steps.scan(start, |cell, step| {
        *cell = cell.step(step);
        Some(*cell)
    });
    std::iter::once(start).chain(further)
}

pub fn draw(garden: &Garden, canvas: &mut Canvas) {
    let view = View::of(garden.maze().board());
    view.draw_maze(garden.maze(), canvas);
    canvas.text(4, 4, &format!("LEVEL {}", garden.level), Font::Medium, Color::WHITE);
    match garden.phase {
        Phase::Digging => draw_digging(garden, &view, canvas),
        Phase::Walking | Phase::Out { .. } => draw_walking(garden, &view, canvas),
    }
}

fn draw_digging(garden: &Garden, view: &View, canvas: &mut Canvas) {
    let (activity, color) = match garden.last_step {
        Some(Step::WentBack(_)) => ("BLOCKED, GOING BACK", BACK_COLOR),
        _ => ("DIGGING", MOLE_COLOR),
    };
    view.draw_trail(stack_cells(&garden.mole), view.path, STACK_COLOR, canvas);
    view.draw_figure(garden.mole.position(), color, canvas);
    canvas.centered_text(4, activity, Font::Medium, STACK_COLOR);
    let speed = format!("{} steps/s", garden.tempo.steps_a_second());
    top_right(if garden.tempo.is_paused() { "PAUSED" } else { &speed }, canvas);

    // The gauge is full when every cell is on the stack. A mark stays at the deepest point.
    let (left, width, depth) = (70, 245, garden.mole.stack().len());
    let length = |depth: usize| (depth * width as usize / garden.maze().board().area()) as i32;
    canvas.text(4, BOTTOM_LINE, &format!("DEPTH {depth}"), Font::Medium, Color::WHITE);
    canvas.rect(left - 1, BOTTOM_LINE, width + 2, 9, Color::DARK_GRAY);
    canvas.fill_rect(left, BOTTOM_LINE + 1, length(depth), 7, STACK_COLOR);
    canvas.fill_rect(left + length(garden.deepest), BOTTOM_LINE, 1, 9, Color::WHITE);
}

fn draw_walking(garden: &Garden, view: &View, canvas: &mut Canvas) {
    let exit = garden.maze().exit();
    view.draw_trail([exit].into_iter(), view.path, Color::new(1, 3, 1), canvas);
    if garden.shows_way {
        let way = trail(garden.player, garden.way_out(garden.player).into_iter());
        view.draw_trail(way, (view.path / 3).max(1), STACK_COLOR, canvas);
    }
    view.draw_figure(garden.player, PLAYER_COLOR, canvas);
    top_right(&format!("STEPS {}", garden.steps), canvas);

    if garden.phase == Phase::Walking {
        canvas.centered_text(
            BOTTOM_LINE,
            "Walk to the green exit. H shows the way.",
            Font::Medium,
            Color::GRAY,
        );
    } else {
        let (steps, fewest) = (garden.steps, garden.way_out(Maze::ENTRANCE).len());
        let details =
            format!("{steps} steps; the shortest way has {fewest}\nEnter digs a larger maze");
        banner(canvas, FIELD_TOP + FIELD.1 / 2, "YOU ARE OUT", &details, Color::new(1, 3, 1));
    }
}

fn top_right(text: &str, canvas: &mut Canvas) {
    canvas.text(canvas.width() - 4 - Font::Medium.width(text), 4, text, Font::Medium, Color::GRAY);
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
        let pitch = ((FIELD.0 - 6) / board.width).min((FIELD.1 - 6) / board.height).min(24);
        let hedge = (pitch / 4).max(1);
        View {
            left: (i32::from(SIZE.0) - board.width * pitch + hedge) / 2,
            top: FIELD_TOP + (FIELD.1 - board.height * pitch + hedge) / 2,
            hedge,
            path: pitch - hedge,
        }
    }

    fn corner(&self, cell: Cell) -> (i32, i32) {
        (
            self.left + cell.x * (self.path + self.hedge),
            self.top + cell.y * (self.path + self.hedge),
        )
    }

    fn draw_maze(&self, maze: &Maze, canvas: &mut Canvas) {
        let ((right, bottom), hedge) = (self.corner(maze.exit()), self.hedge);
        let (width, height) = (right - self.left + self.path, bottom - self.top + self.path);
        canvas.fill_rect(
            self.left - hedge,
            self.top - hedge,
            width + 2 * hedge,
            height + 2 * hedge,
            HEDGE_COLOR,
        );
        for cell in maze.board().cells() {
            for direction in [Direction::Right, Direction::Down] {
                if maze.passages(cell).contains(direction) {
                    self.join(cell, cell.step(direction), self.path, PATH_COLOR, canvas);
                }
            }
        }
        canvas.fill_rect(self.left, self.top - hedge, self.path, hedge, PATH_COLOR);
        if maze.passages(maze.exit()).count() > 0 {
            canvas.fill_rect(right, bottom + self.path, self.path, hedge, PATH_COLOR);
        }
    }

    /// A stripe from the middle of one cell to the middle of its neighbour.
    fn join(&self, from: Cell, to: Cell, thickness: i32, color: Color, canvas: &mut Canvas) {
        let (from, to, margin) = (self.corner(from), self.corner(to), (self.path - thickness) / 2);
        let (width, height) =
            ((from.0 - to.0).abs() + thickness, (from.1 - to.1).abs() + thickness);
        canvas.fill_rect(
            from.0.min(to.0) + margin,
            from.1.min(to.1) + margin,
            width,
            height,
            color,
        );
    }

    fn draw_trail(
        &self,
        cells: impl Iterator<Item = Cell>,
        thickness: i32,
        color: Color,
        canvas: &mut Canvas,
    ) {
        let mut before = None;
        for cell in cells {
            self.join(before.replace(cell).unwrap_or(cell), cell, thickness, color, canvas);
        }
    }

    /// A round face, as far as the size of a cell allows.
    fn draw_figure(&self, cell: Cell, color: Color, canvas: &mut Canvas) {
        let ((x, y), side, unit) = (self.corner(cell), self.path, self.path / 8);
        for (across, down) in [(1, 3), (2, 2), (3, 1)].map(|(a, d)| (a * unit, d * unit)) {
            canvas.fill_rect(x + across, y + down, side - 2 * across, side - 2 * down, color);
        }
        let (middle, eyes) = (x + side / 2, y + side / 2 - unit);
        canvas.fill_rect(middle - 2 * unit, eyes, unit, unit, Color::WHITE);
        canvas.fill_rect(middle + unit, eyes, unit, unit, Color::WHITE);
        canvas.fill_rect(middle - unit, eyes + 2 * unit, 2 * unit, unit, Color::new(3, 2, 2));
    }
}
