//! How Snake looks: the scores on top, and the board below.

use gifcast_kit::{Board, Canvas, Cell, Color, Font};

use super::{Phase, Snake};
use crate::text::banner;

/// The side of the square that the board is fitted into: six pixels for each of 32 cells.
const FIELD: i32 = 192;
const WALL: i32 = 2;
const SCORES_HEIGHT: i32 = 14;
pub const SIZE: (u16, u16) = ((FIELD + 2 * WALL) as u16, (SCORES_HEIGHT + FIELD + 2 * WALL) as u16);

const WALL_COLOR: Color = Color::new(0, 1, 2);
const DOT_COLOR: Color = Color::new(0, 0, 1);
const BODY_COLOR: Color = Color::new(0, 2, 1);
const HEAD_COLOR: Color = Color::new(1, 3, 1);
const CRASH_COLOR: Color = Color::new(3, 2, 0);
const FOOD_COLOR: Color = Color::new(3, 0, 1);

pub fn draw(snake: &Snake, canvas: &mut Canvas) {
    let view = View::of(snake.board);
    draw_scores(snake, canvas);
    view.draw_board(snake.board, canvas);
    if let Some(food) = snake.food {
        view.draw_food(food, canvas);
    }
    view.draw_body(snake, canvas);
    view.draw_head(snake, canvas);
    draw_message(snake, &view, canvas);
}

fn draw_scores(snake: &Snake, canvas: &mut Canvas) {
    canvas.text(WALL + 1, 2, &format!("SCORE {}", snake.score()), Font::Medium, Color::WHITE);
    let best = format!("BEST {}", snake.best);
    canvas.text(WALL + FIELD - Font::Medium.width(&best), 2, &best, Font::Medium, Color::GRAY);
}

fn draw_message(snake: &Snake, view: &View, canvas: &mut Canvas) {
    // The message keeps clear of what the player wants to see.
    let focus = snake.food.filter(|_| snake.phase == Phase::Ready).unwrap_or(snake.head());
    let focus_is_high = view.corner(focus).1 < SCORES_HEIGHT + FIELD / 2;
    let y = SCORES_HEIGHT + if focus_is_high { FIELD * 3 / 4 } else { FIELD / 4 };
    let score = format!("Score {}", snake.score());
    match snake.phase {
        Phase::Moving => {}
        Phase::Ready => banner(canvas, y, "SNAKE", "Steer to start", HEAD_COLOR),
        Phase::Paused => banner(canvas, y, "PAUSED", "Space goes on", HEAD_COLOR),
        Phase::Over { .. } if snake.has_won() => banner(canvas, y, "YOU WIN", &score, HEAD_COLOR),
        Phase::Over { .. } => banner(canvas, y, "GAME OVER", &score, CRASH_COLOR),
    }
}

/// Where the board's cells are on the canvas.
struct View {
    left: i32,
    top: i32,
    /// From one cell to the next.
    pitch: i32,
    /// The side of what is drawn in a cell. The rest is a gap, so that coils stay apart.
    side: i32,
}

impl View {
    fn of(board: Board) -> View {
        let pitch = FIELD / board.width.max(board.height);
        View {
            left: WALL + (FIELD - board.width * pitch) / 2,
            top: SCORES_HEIGHT + WALL + (FIELD - board.height * pitch) / 2,
            pitch,
            side: pitch - (pitch / 6).max(1),
        }
    }

    fn corner(&self, cell: Cell) -> (i32, i32) {
        let margin = (self.pitch - self.side) / 2;
        (self.left + cell.x * self.pitch + margin, self.top + cell.y * self.pitch + margin)
    }

    fn draw_board(&self, board: Board, canvas: &mut Canvas) {
        let (width, height) = (board.width * self.pitch, board.height * self.pitch);
        canvas.rect(self.left - WALL, self.top - WALL, width + 3, height + 3, WALL_COLOR);
        for (x, y) in board.cells().map(|cell| self.corner(cell)) {
            canvas.set(x + self.side / 2, y + self.side / 2, DOT_COLOR);
        }
    }

    /// A square with its corners cut off.
    fn draw_blob(&self, cell: Cell, color: Color, canvas: &mut Canvas) {
        let ((x, y), cut) = (self.corner(cell), self.side / 5);
        canvas.fill_rect(x + cut, y, self.side - 2 * cut, self.side, color);
        canvas.fill_rect(x, y + cut, self.side, self.side - 2 * cut, color);
    }

    fn draw_food(&self, food: Cell, canvas: &mut Canvas) {
        let ((x, y), shine) = (self.corner(food), self.side / 5);
        self.draw_blob(food, FOOD_COLOR, canvas);
        canvas.fill_rect(x + shine, y + shine, shine, shine, Color::WHITE);
    }

    fn draw_body(&self, snake: &Snake, canvas: &mut Canvas) {
        for (&front, &cell) in snake.body.iter().zip(snake.body.iter().skip(1)) {
            self.draw_blob(cell, BODY_COLOR, canvas);
            // A square halfway between two cells joins them.
            let ((x, y), (front_x, front_y)) = (self.corner(cell), self.corner(front));
            canvas.fill_rect(
                (x + front_x) / 2,
                (y + front_y) / 2,
                self.side,
                self.side,
                BODY_COLOR,
            );
        }
    }

    fn draw_head(&self, snake: &Snake, canvas: &mut Canvas) {
        let crashed = snake.is_over() && !snake.has_won();
        self.draw_blob(snake.head(), if crashed { CRASH_COLOR } else { HEAD_COLOR }, canvas);

        let ((x, y), eye) = (self.corner(snake.head()), self.side / 5);
        let (middle, (right, down)) = ((self.side - eye) / 2, snake.heading.offset());
        for (across_x, across_y) in [(down, right), (-down, -right)] {
            let (eye_x, eye_y) =
                (middle + (right + across_x) * eye, middle + (down + across_y) * eye);
            canvas.fill_rect(x + eye_x, y + eye_y, eye, eye, Color::BLACK);
        }
    }
}
