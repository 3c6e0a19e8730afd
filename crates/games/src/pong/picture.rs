//! How Pong looks.

use gifcast_kit::{Canvas, Color, Font};

use super::court::{
    BALL_RADIUS, HEIGHT, PADDLE_DISTANCE, PADDLE_RADIUS, PADDLE_THICKNESS, PIXEL, Side, WIDTH,
};
use super::{Phase, Pong};
use crate::text::banner;

const WALL: i32 = 3;
pub const SIZE: (u16, u16) = ((WIDTH / PIXEL) as u16, (HEIGHT / PIXEL + 2 * WALL) as u16);

const COURT_COLOR: Color = Color::new(0, 0, 1);
const LINE_COLOR: Color = Color::new(1, 1, 2);
const SIDE_COLORS: [Color; 2] = [Color::new(1, 3, 3), Color::new(3, 2, 0)];

pub fn draw(pong: &Pong, canvas: &mut Canvas) {
    let (width, height) = (canvas.width(), canvas.height());
    canvas.clear(LINE_COLOR);
    canvas.fill_rect(0, WALL, width, height - 2 * WALL, COURT_COLOR);
    for y in (WALL + 2..height).step_by(8) {
        canvas.fill_rect(width / 2 - 1, y, 2, 4, LINE_COLOR);
    }
    for side in Side::BOTH {
        let (color, score) = (SIDE_COLORS[side as usize], pong.scores[side as usize].to_string());
        canvas.text(
            (width - Font::Large.width(&score)) / 2 + side.sign() * 20,
            8,
            &score,
            Font::Large,
            color,
        );
        let x = [PADDLE_DISTANCE - PADDLE_THICKNESS, WIDTH - PADDLE_DISTANCE][side as usize];
        let top = pong.paddles[side as usize] - PADDLE_RADIUS;
        fill(canvas, [x, top, PADDLE_THICKNESS, 2 * PADDLE_RADIUS], color);
    }

    let ball = pong.ball;
    if pong.phase == Phase::Playing {
        // A short tail lets the eye follow a fast ball.
        let (x, y) = (ball.x - 2 * ball.speed_x, ball.y - 2 * ball.speed_y);
        fill(canvas, [x - PIXEL, y - PIXEL, 2 * PIXEL, 2 * PIXEL], LINE_COLOR);
    }
    fill(
        canvas,
        [ball.x - BALL_RADIUS, ball.y - BALL_RADIUS, 2 * BALL_RADIUS, 2 * BALL_RADIUS],
        Color::WHITE,
    );
    draw_message(pong, canvas);
}

/// Fills a rectangle that is given in the court's units.
fn fill(canvas: &mut Canvas, rectangle: [i32; 4], color: Color) {
    let [x, y, width, height] = rectangle.map(|length| length.div_euclid(PIXEL));
    canvas.fill_rect(x, WALL + y, width, height, color);
}

fn draw_message(pong: &Pong, canvas: &mut Canvas) {
    let (headline, details, side) = match pong.phase {
        _ if pong.is_paused => ("PAUSED", "Space goes on", Side::Left),
        Phase::Ready if pong.skill.is_none() => {
            ("PONG", "Left: W and S\nRight: the arrows", Side::Left)
        }
        Phase::Ready => ("PONG", "Move to start", Side::Left),
        Phase::Won { by, .. } => {
            let headlines = if pong.computer.is_some() {
                ["YOU WIN", "YOU LOSE"]
            } else {
                ["LEFT WINS", "RIGHT WINS"]
            };
            (headlines[by as usize], "Space plays again", by)
        }
        Phase::Serving { .. } | Phase::Playing => return,
    };
    banner(canvas, canvas.height() / 2, headline, details, SIDE_COLORS[side as usize]);
}
