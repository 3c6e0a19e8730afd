//! Pong: the match. [`court`] moves the ball, and [`picture`] draws.

mod court;
mod picture;

use gifcast_kit::{Canvas, Control, Game, Input, Key, Player, Rng, Senses};
use gifcast_port::{Facts, Gestures, Guide, Seats, Swipe};
use serde_json::json;

use crate::{BuiltInGame, Entry, Setting};
use court::{Ball, HEIGHT, Outcome, PADDLE_RADIUS, PIXEL, REACH, SERVE_SPEED, Side, WIDTH};

pub const ENTRY: Entry = Entry {
    name: "pong",
    title: "Pong",
    summary: "Eleven points win, against the computer or a friend",
    controls: &[
        Control { keys: &[Key::Up, Key::Down], action: "Move" },
        Control { keys: &[Key::Space], action: "Pause" },
        Control { keys: &[RESTART_KEY], action: "Restart" },
    ],
    settings: &[
        Setting::choice(
            "players",
            &["1", "2"],
            "With 2, W and S move the left paddle, and the arrows the right",
        ),
        Setting::choice("computer", &SKILL_NAMES, "How well the computer plays"),
    ],
    senses: Senses::NONE,
    fps: 50,
    new: |options, _| {
        let shares_keyboard = options.choice("players", &["1", "2"])? == 1;
        let skill = SKILLS[options.choice("computer", &SKILL_NAMES)?];
        let opponent = if shares_keyboard { Opponent::SameKeyboard } else { Opponent::Computer };
        Ok(Box::new(Pong::new(opponent, skill)))
    },
};

const RESTART_KEY: Key = Key::Char('r');
const WINNING_SCORE: u32 = 11;
const PADDLE_SPEED: i32 = 11 * PIXEL / 4;
const SERVE_TICKS: u32 = 45;
/// For how long the demo lets a result show.
const DEMO_RESTART_TICKS: u32 = 151;

/// Who plays on the right.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opponent {
    Computer,
    /// A second player who has taken the computer's seat from another device.
    Guest,
    SameKeyboard,
}

impl Opponent {
    /// What the left and the right player need to know.
    fn words_for_seats(self) -> [&'static str; 2] {
        let left = "Your paddle is the blue one on the left.";
        let right = "Your paddle is the orange one on the right.";
        match self {
            Opponent::Computer => [
                "Your paddle is the blue one on the left. \
                 The computer plays the right one until player 2 moves.",
                "Your paddle is the orange one on the right. \
                 The computer plays it until you move, and then a new match begins.",
            ],
            Opponent::Guest => [
                "Your paddle is the blue one on the left. \
                 If player 2 has gone, Restart brings the computer back.",
                right,
            ],
            Opponent::SameKeyboard => [left, right],
        }
    }
}

/// What makes the computer beatable.
#[derive(Clone, Copy)]
struct Skill {
    speed: i32,
    /// It starts to move when the ball is this near.
    sight: i32,
    /// It misjudges a serve by up to this much, and a faster ball by more.
    error: i32,
}

const SKILL_NAMES: [&str; 3] = ["normal", "easy", "hard"];
const SKILLS: [Skill; 3] = [
    Skill { speed: 3 * PIXEL / 2, sight: WIDTH / 2, error: 11 * PIXEL },
    Skill { speed: PIXEL, sight: WIDTH * 2 / 5, error: 16 * PIXEL },
    Skill { speed: 9 * PIXEL / 4, sight: WIDTH * 2 / 3, error: 6 * PIXEL },
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Waiting for the first key.
    Ready,
    Serving {
        ticks_left: u32,
    },
    Playing,
    Won {
        by: Side,
        ticks_ago: u32,
    },
}

struct Pong {
    opponent: Opponent,
    skill: Skill,
    /// By how much the computer misses the place where the ball will arrive.
    misjudgement: i32,
    phase: Phase,
    is_paused: bool,
    ball: Ball,
    paddles: [i32; 2],
    scores: [u32; 2],
    /// How often the ball has been returned since the serve.
    rally: u32,
}

impl Pong {
    fn new(opponent: Opponent, skill: Skill) -> Pong {
        Pong {
            opponent,
            skill,
            misjudgement: 0,
            phase: Phase::Ready,
            is_paused: false,
            ball: Ball::served_to(Side::Left),
            paddles: [HEIGHT / 2; 2],
            scores: [0; 2],
            rally: 0,
        }
    }

    fn has_computer(&self) -> bool {
        self.opponent == Opponent::Computer
    }

    fn restart(&mut self, opponent: Opponent) {
        *self = Pong::new(opponent, self.skill);
    }

    fn press(&mut self, player: Player, key: Key) {
        if player == Player::Two && self.has_computer() {
            self.restart(Opponent::Guest);
        }
        match (self.phase, key) {
            // The computer comes back, in case the guest has gone.
            (_, RESTART_KEY) if player == Player::One && self.opponent == Opponent::Guest => {
                self.restart(Opponent::Computer);
            }
            (_, RESTART_KEY) => self.restart(self.opponent),
            (Phase::Won { .. }, Key::Space | Key::Enter) => self.restart(self.opponent),
            (Phase::Ready, _) => self.prepare_serve(Side::Left),
            (Phase::Serving { .. } | Phase::Playing, Key::Space | Key::Char('p')) => {
                self.is_paused = !self.is_paused;
            }
            _ => {}
        }
    }

    fn prepare_serve(&mut self, to: Side) {
        self.ball = Ball::served_to(to);
        self.phase = Phase::Serving { ticks_left: SERVE_TICKS };
        self.rally = 0;
    }

    fn move_paddle(&mut self, side: Side, step: i32) {
        let paddle = &mut self.paddles[side as usize];
        *paddle = (*paddle + step).clamp(PADDLE_RADIUS, HEIGHT - PADDLE_RADIUS);
    }

    fn computers_step(&self) -> i32 {
        let Skill { speed, sight, .. } = self.skill;
        let sees_ball = self.ball.heading() == Side::Right && self.ball.distance() < sight;
        let goal = if sees_ball && self.phase == Phase::Playing {
            self.ball.arrival() + self.misjudgement
        } else {
            HEIGHT / 2
        };
        (goal - self.paddles[Side::Right as usize]).clamp(-speed, speed)
    }

    fn misjudge(&mut self, rng: &mut Rng) {
        let at_serve = if self.has_computer() { self.skill.error } else { 0 };
        let error = at_serve * self.ball.speed_x.abs() / SERVE_SPEED;
        self.misjudgement = rng.range(-error..error + 1);
    }

    fn play(&mut self, rng: &mut Rng) {
        match self.ball.fly(self.paddles) {
            Outcome::Flying => {}
            Outcome::Returned => {
                self.rally += 1;
                self.misjudge(rng);
            }
            Outcome::MissedBy(loser) => {
                let winner = loser.other();
                self.scores[winner as usize] += 1;
                self.prepare_serve(loser);
                if self.scores[winner as usize] == WINNING_SCORE {
                    self.phase = Phase::Won { by: winner, ticks_ago: 0 };
                }
            }
        }
    }
}

fn players_step(input: &Input, player: Player) -> i32 {
    let up = if input.held_by(player, Key::Up) { PADDLE_SPEED } else { 0 };
    let down = if input.held_by(player, Key::Down) { PADDLE_SPEED } else { 0 };
    down - up
}

impl Game for Pong {
    fn size(&self) -> (u16, u16) {
        picture::SIZE
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        for event in input.events().iter().filter(|event| event.pressed) {
            self.press(event.player, event.key);
        }
        if self.is_paused {
            return;
        }
        self.move_paddle(Side::Left, players_step(input, Player::One));
        if self.has_computer() {
            self.move_paddle(Side::Right, self.computers_step());
        } else {
            self.move_paddle(Side::Right, players_step(input, Player::Two));
        }
        match &mut self.phase {
            Phase::Ready => {}
            Phase::Serving { ticks_left: 0 } => {
                self.ball.speed_y = rng.range(-PIXEL..PIXEL + 1);
                self.misjudge(rng);
                self.phase = Phase::Playing;
            }
            Phase::Serving { ticks_left } => *ticks_left -= 1,
            Phase::Playing => self.play(rng),
            Phase::Won { ticks_ago, .. } => *ticks_ago = ticks_ago.saturating_add(1),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(self, canvas);
    }
}

impl BuiltInGame for Pong {
    fn seats(&self) -> Seats {
        if self.opponent == Opponent::SameKeyboard { Seats::TwoOnOneKeyboard } else { Seats::Two }
    }

    fn facts(&self) -> Facts {
        let winner = match self.phase {
            Phase::Won { by: Side::Left, .. } => Some("left"),
            Phase::Won { by: Side::Right, .. } => Some("right"),
            _ => None,
        };
        json!({
            "scores": self.scores,
            "paddles": self.paddles.map(|y| y / PIXEL),
            "ball": [self.ball.x / PIXEL, self.ball.y / PIXEL],
            "rally": self.rally,
            "computer": self.has_computer(),
            "waiting": self.phase == Phase::Ready,
            "paused": self.is_paused,
            "over": winner.is_some(),
            "winner": winner,
        })
    }

    fn gestures(&self) -> Gestures {
        Gestures {
            swipe: Swipe::Drags {
                keys: &[Key::Up, Key::Down],
                step: PADDLE_SPEED as f32 / WIDTH as f32,
            },
            tap: None,
            flick: None,
            explanation: "Drag on the picture, and your paddle follows.",
        }
    }

    fn guide(&self) -> Guide {
        let labels = match self.phase {
            _ if self.is_paused => vec![(Key::Space, "Resume")],
            Phase::Ready => vec![(Key::Space, "Start")],
            Phase::Serving { .. } | Phase::Playing => vec![],
            Phase::Won { .. } => vec![(Key::Space, "Play again")],
        };
        Guide { labels, for_seats: self.opponent.words_for_seats() }
    }

    /// It plays on the left, and meets the ball off centre, to send it across the court.
    fn demo_keys(&self) -> Vec<Key> {
        let goal = match self.phase {
            Phase::Ready => return vec![Key::Enter],
            Phase::Won { ticks_ago: DEMO_RESTART_TICKS.., .. } => return vec![RESTART_KEY],
            Phase::Won { .. } => return vec![],
            Phase::Playing if self.ball.heading() == Side::Left => {
                let arrival = self.ball.arrival();
                let off_center = REACH * 2 / 3;
                if arrival < HEIGHT / 2 { arrival - off_center } else { arrival + off_center }
            }
            _ => HEIGHT / 2,
        };
        match goal - self.paddles[Side::Left as usize] {
            gap if gap < -PADDLE_SPEED => vec![Key::Up],
            gap if gap > PADDLE_SPEED => vec![Key::Down],
            _ => vec![],
        }
    }
}
