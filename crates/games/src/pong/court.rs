//! The ball, the paddles, and how they meet.
//!
//! Lengths are whole numbers of 1/256 pixel, so that a game replays exactly on any processor.

pub const PIXEL: i32 = 256;
pub const WIDTH: i32 = 200 * PIXEL;
pub const HEIGHT: i32 = 144 * PIXEL;

/// Half the side of the ball, and half the length of a paddle. Positions are those of middles.
pub const BALL_RADIUS: i32 = 2 * PIXEL;
pub const PADDLE_RADIUS: i32 = 13 * PIXEL;
pub const PADDLE_THICKNESS: i32 = 3 * PIXEL;

/// From the end of the court to the face of its paddle.
pub const PADDLE_DISTANCE: i32 = 10 * PIXEL;

/// A ball whose middle is this far from a paddle's still touches its corner.
pub const REACH: i32 = PADDLE_RADIUS + BALL_RADIUS;

/// The ball's speed across the court, for each tick.
pub const SERVE_SPEED: i32 = 3 * PIXEL / 2;
const TOP_SPEED: i32 = 6 * PIXEL;
const SPEED_UP_PERCENT: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    pub fn other(self) -> Side {
        if self == Side::Left { Side::Right } else { Side::Left }
    }

    /// The sign of x for moving towards this side.
    pub fn sign(self) -> i32 {
        if self == Side::Left { -1 } else { 1 }
    }

    /// Where the ball's middle is when it touches this side's paddle.
    fn contact_x(self) -> i32 {
        WIDTH / 2 + self.sign() * (WIDTH / 2 - PADDLE_DISTANCE - BALL_RADIUS)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    pub x: i32,
    pub y: i32,
    pub speed_x: i32,
    pub speed_y: i32,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Flying,
    Returned,
    MissedBy(Side),
}

impl Ball {
    /// A ball in the middle of the court.
    pub fn served_to(side: Side) -> Ball {
        Ball { x: WIDTH / 2, y: HEIGHT / 2, speed_x: side.sign() * SERVE_SPEED, speed_y: 0 }
    }

    /// The side that it flies towards.
    pub fn heading(self) -> Side {
        if self.speed_x < 0 { Side::Left } else { Side::Right }
    }

    /// How far it is from the paddle that it flies towards; negative once it is past.
    pub fn distance(self) -> i32 {
        (self.heading().contact_x() - self.x) * self.heading().sign()
    }

    /// The height at which it will reach that paddle.
    pub fn arrival(self) -> i32 {
        let (y, _) = between_walls(self.y + self.speed_y * self.distance() / self.speed_x.abs());
        y
    }

    /// Flies for one tick. The whole way is checked, not only its end, so a fast ball can't jump
    /// through a paddle. And it is checked only towards a paddle, so no ball bounces twice.
    pub fn fly(&mut self, paddles: [i32; 2]) -> Outcome {
        let side = self.heading();
        let off_center = self.arrival() - paddles[side as usize];
        let arrives_now = (0..self.speed_x.abs()).contains(&self.distance());
        if arrives_now && off_center.abs() <= REACH {
            let speed = (self.speed_x.abs() * (100 + SPEED_UP_PERCENT) / 100).min(TOP_SPEED);
            self.y = self.arrival();
            self.x = side.contact_x();
            self.speed_x = side.other().sign() * speed;
            // The middle of the paddle sends the ball straight back, and its corner at 50°.
            self.speed_y = speed * off_center / REACH * 6 / 5;
            return Outcome::Returned;
        }
        let (y, has_bounced) = between_walls(self.y + self.speed_y);
        self.x += self.speed_x;
        self.y = y;
        if has_bounced {
            self.speed_y = -self.speed_y;
        }
        if (-BALL_RADIUS..WIDTH + BALL_RADIUS).contains(&self.x) {
            Outcome::Flying
        } else {
            Outcome::MissedBy(side)
        }
    }
}

/// Where a ball is that would be at `y` without the walls, and whether they have turned it round.
fn between_walls(y: i32) -> (i32, bool) {
    // After crossing the court downwards and then upwards, the ball is where it began.
    let crossing = HEIGHT - 2 * BALL_RADIUS;
    let travelled = (y - BALL_RADIUS).rem_euclid(2 * crossing);
    if travelled <= crossing {
        (BALL_RADIUS + travelled, false)
    } else {
        (BALL_RADIUS + 2 * crossing - travelled, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No keys can place the ball to a fraction of a pixel, so this is tested from within.
    #[test]
    fn a_ball_bounces_exactly_once_at_any_speed_even_off_a_corner() {
        let hits = [(HEIGHT / 2, REACH), (HEIGHT / 2, REACH + 1), (PADDLE_RADIUS, -11 * PIXEL)];
        for side in Side::BOTH {
            for speed in [SERVE_SPEED, PADDLE_THICKNESS + 1, TOP_SPEED] {
                for (paddle, off_center) in hits {
                    for gap in (0..2 * speed).step_by(7) {
                        let x = side.contact_x() - side.sign() * gap;
                        let y = paddle + off_center;
                        let mut ball = Ball { x, y, speed_x: side.sign() * speed, speed_y: 0 };
                        let bounces =
                            (0..10).filter(|_| ball.fly([paddle; 2]) == Outcome::Returned).count();
                        assert_eq!(bounces, usize::from(off_center <= REACH), "{ball:?}");
                        assert!((BALL_RADIUS..=HEIGHT - BALL_RADIUS).contains(&ball.y));
                    }
                }
            }
        }
    }

    #[test]
    fn the_angle_depends_on_where_the_ball_meets_the_paddle() {
        let slopes = [-REACH, -REACH / 2, 0, REACH].map(|off_center| {
            let x = Side::Left.contact_x();
            let mut ball = Ball { x, y: HEIGHT / 2 + off_center, speed_x: -1000, speed_y: 300 };
            ball.fly([HEIGHT / 2; 2]);
            (ball.speed_x, ball.speed_y)
        });
        assert_eq!(slopes, [(1070, -1284), (1070, -642), (1070, 0), (1070, 1284)]);
    }
}
