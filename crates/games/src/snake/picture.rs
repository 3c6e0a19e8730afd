//! How Snake looks: the scores on top, and the board below.

use gifcast_kit::{Board, Canvas, Cell, Color, Font};

use super::{Phase, Snake};
use crate::text::{banner, right_aligned};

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
    right_aligned(canvas, WALL + FIELD, 2, &format!("BEST {}", snake.best), Color::GRAY);
}

fn draw_message(snake: &Snake, view: &View, canvas: &mut Canvas) {
    // The message keeps clear of what the player wants to see.
    let focus = match snake.food {
        Some(food) if snake.phase == Phase::Ready => food,
        _ => snake.head(),
    };
    let (_, focus_y) = view.corner(focus);
    let focus_is_high = focus_y < SCORES_HEIGHT + FIELD / 2;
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
    /// The pixels from one cell to the next.
    pitch: i32,
    /// The side of what is drawn in a cell. The rest is a gap, so that coils stay apart.
    side: i32,
    /// The size of details: an eye, the shine on the food, or a rounded corner.
    detail: i32,
}

impl View {
    fn of(board: Board) -> View {
        let pitch = FIELD / board.width.max(board.height);
        let side = pitch - (pitch / 6).max(1);
        View {
            left: WALL + (FIELD - board.width * pitch) / 2,
            top: SCORES_HEIGHT + WALL + (FIELD - board.height * pitch) / 2,
            pitch,
            side,
            detail: side / 5,
        }
    }

    /// The top left pixel of what is drawn in `cell`.
    fn corner(&self, cell: Cell) -> (i32, i32) {
        let margin = (self.pitch - self.side) / 2;
        (self.left + cell.x * self.pitch + margin, self.top + cell.y * self.pitch + margin)
    }

    fn draw_board(&self, board: Board, canvas: &mut Canvas) {
        let width = board.width * self.pitch;
        let height = board.height * self.pitch;
        canvas.rect(self.left - WALL, self.top - WALL, width + 3, height + 3, WALL_COLOR);
        for cell in board.cells() {
            let (x, y) = self.corner(cell);
            canvas.set(x + self.side / 2, y + self.side / 2, DOT_COLOR);
        }
    }

    /// A square with its corners cut off.
    fn draw_blob(&self, cell: Cell, color: Color, canvas: &mut Canvas) {
        let (x, y) = self.corner(cell);
        let narrow = self.side - 2 * self.detail;
        canvas.fill_rect(x + self.detail, y, narrow, self.side, color);
        canvas.fill_rect(x, y + self.detail, self.side, narrow, color);
    }

    fn draw_food(&self, food: Cell, canvas: &mut Canvas) {
        self.draw_blob(food, FOOD_COLOR, canvas);
        let (x, y) = self.corner(food);
        canvas.fill_rect(x + self.detail, y + self.detail, self.detail, self.detail, Color::WHITE);
    }

    fn draw_body(&self, snake: &Snake, canvas: &mut Canvas) {
        for index in 1..snake.body.len() {
            self.draw_blob(snake.body[index], BODY_COLOR, canvas);
            // A square halfway between two cells joins them.
            let (x1, y1) = self.corner(snake.body[index - 1]);
            let (x2, y2) = self.corner(snake.body[index]);
            canvas.fill_rect((x1 + x2) / 2, (y1 + y2) / 2, self.side, self.side, BODY_COLOR);
        }
    }

    fn draw_head(&self, snake: &Snake, canvas: &mut Canvas) {
        let crashed = snake.is_over() && !snake.has_won();
        self.draw_blob(snake.head(), if crashed { CRASH_COLOR } else { HEAD_COLOR }, canvas);

        // From the middle of the head, each eye is one step ahead and one step to the side.
        let (x, y) = self.corner(snake.head());
        let middle = (self.side - self.detail) / 2;
        let (ahead_x, ahead_y) = snake.heading.offset();
        let left = snake.heading.turned_left(1);
        for (aside_x, aside_y) in [left.offset(), left.opposite().offset()] {
            let eye_x = x + middle + (ahead_x + aside_x) * self.detail;
            let eye_y = y + middle + (ahead_y + aside_y) * self.detail;
            canvas.fill_rect(eye_x, eye_y, self.detail, self.detail, Color::BLACK);
        }
    }
}
