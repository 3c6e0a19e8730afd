//! How Pong looks.

use gifcast_kit::{Canvas, Color, Font};

use super::court::{
    BALL_RADIUS, HEIGHT, PADDLE_DISTANCE, PADDLE_RADIUS, PADDLE_THICKNESS, PIXEL, Side, WIDTH,
};
use super::{Opponent, Phase, Pong};
use crate::text::banner;

const WALL: i32 = 3;
pub const SIZE: (u16, u16) = ((WIDTH / PIXEL) as u16, (HEIGHT / PIXEL + 2 * WALL) as u16);

const COURT_COLOR: Color = Color::new(0, 0, 1);
const LINE_COLOR: Color = Color::new(1, 1, 2);
const SIDE_COLORS: [Color; 2] = [Color::new(1, 3, 3), Color::new(3, 2, 0)];

pub fn draw(pong: &Pong, canvas: &mut Canvas) {
    canvas.clear(LINE_COLOR);
    canvas.fill_rect(0, WALL, WIDTH / PIXEL, HEIGHT / PIXEL, COURT_COLOR);
    for y in (WALL + 2..canvas.height()).step_by(8) {
        canvas.fill_rect(canvas.width() / 2 - 1, y, 2, 4, LINE_COLOR);
    }
    for side in Side::BOTH {
        draw_score_and_paddle(pong, side, canvas);
    }

    let ball = pong.ball;
    if pong.phase == Phase::Playing {
        // A dot where the ball was two ticks ago lets the eye follow a fast ball.
        let x = ball.x - 2 * ball.speed_x;
        let y = ball.y - 2 * ball.speed_y;
        draw_square(x, y, PIXEL, LINE_COLOR, canvas);
    }
    draw_square(ball.x, ball.y, BALL_RADIUS, Color::WHITE, canvas);
    draw_message(pong, canvas);
}

fn draw_score_and_paddle(pong: &Pong, side: Side, canvas: &mut Canvas) {
    let color = SIDE_COLORS[side as usize];
    let score = pong.scores[side as usize].to_string();
    let centered = (canvas.width() - Font::Large.width(&score)) / 2;
    canvas.text(centered + side.sign() * 20, 8, &score, Font::Large, color);

    let left = match side {
        Side::Left => pixels(PADDLE_DISTANCE - PADDLE_THICKNESS),
        Side::Right => pixels(WIDTH - PADDLE_DISTANCE),
    };
    let top = WALL + pixels(pong.paddles[side as usize] - PADDLE_RADIUS);
    canvas.fill_rect(left, top, pixels(PADDLE_THICKNESS), pixels(2 * PADDLE_RADIUS), color);
}

/// A square around (x, y), in the court's units.
fn draw_square(x: i32, y: i32, radius: i32, color: Color, canvas: &mut Canvas) {
    let side = pixels(2 * radius);
    canvas.fill_rect(pixels(x - radius), WALL + pixels(y - radius), side, side, color);
}

/// A length of the court in pixels. Unlike `/`, this rounds down for negative lengths too.
fn pixels(length: i32) -> i32 {
    length.div_euclid(PIXEL)
}

fn draw_message(pong: &Pong, canvas: &mut Canvas) {
    let (headline, details) = match (pong.phase, pong.opponent) {
        _ if pong.is_paused => ("PAUSED", "Space goes on"),
        (Phase::Serving { .. } | Phase::Playing, _) => return,
        (Phase::Ready, Opponent::SameKeyboard) => ("PONG", "Left: W and S\nRight: the arrows"),
        (Phase::Ready, _) => ("PONG", "Move to start"),
        (Phase::Won { by, .. }, opponent) => (verdict(by, opponent), "Space plays again"),
    };
    let side = if let Phase::Won { by, .. } = pong.phase { by } else { Side::Left };
    banner(canvas, canvas.height() / 2, headline, details, SIDE_COLORS[side as usize]);
}

fn verdict(winner: Side, opponent: Opponent) -> &'static str {
    match (winner, opponent) {
        (Side::Left, Opponent::Computer) => "YOU WIN",
        (Side::Right, Opponent::Computer) => "YOU LOSE",
        (Side::Left, _) => "LEFT WINS",
        (Side::Right, _) => "RIGHT WINS",
    }
}
