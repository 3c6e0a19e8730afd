//! Hit The Middle. README.md explains the five tasks; fill in the functions that are marked.

// Take this line out once all tasks are done.
#![allow(dead_code, unused_variables)]

// Standard output is for frames, so what you print goes to standard error.
#[allow(unused_imports)]
use std::{eprint as print, eprintln as println};

const SIZE: i32 = 7;
const ROUNDS: i32 = 10;
const START: i32 = 10000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Middle,
    Diagonal,
    Edge,
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    /// The game has no ending yet.
    Playing,
    Jackpot,
    Broke,
    TimeUp,
}

#[derive(Clone, Copy, Debug)]
struct Jump {
    x: i32,
    y: i32,
    balance: i32,
}

struct Game {
    balance: i32,
    x: i32,
    y: i32,
    /// The jumps so far. The one that is being made is counted already.
    rounds: i32,
    ending: Ending,
    jumps: Vec<Jump>,
}

// Your tasks start here.

/// The kind of the field (x, y).
fn kind_of(x: i32, y: i32) -> Kind {
    // Task 1: so far, all fields are plain.
    Kind::Plain
}

/// Puts the player on a random field.
fn throw_dice(game: &mut Game) {
    // Task 2: random_below(SIZE) gives a random number from 0 to SIZE - 1.
    game.x = 0;
    game.y = 0;
}

/// Changes the balance by what the player's field pays or costs.
fn pay(game: &mut Game) {
    // Task 3: kind_of(game.x, game.y) says where the player stands.
}

/// Sets the ending if the game is over, and forgives any debt.
fn check_ending(game: &mut Game) {
    // Task 4
    game.ending = Ending::Playing;
}

/// Keeps the newest jump in `game.jumps`.
fn remember(game: &mut Game) {
    // Task 5: Jump { x: 1, y: 2, balance: 500 } makes a record.
}

/// Prints x, y and the balance of each jump.
fn print_jumps(game: &Game) {
    // Task 5: an ordinary println! is right.
}

// The rest is finished. To look at a value, print it.

const BACKGROUND: Color = (0, 0, 0);
const WHITE: Color = (3, 3, 3);
const GOLD: Color = (3, 2, 0);
const GREEN: Color = (0, 2, 1);
const RED: Color = (2, 0, 0);
const BLUE: Color = (0, 0, 1);

const FONT: [&[u8]; 5] = [
    b"### .#. ### ### #.# ### ### ### ### ### ...",
    b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    b"#.# .#. ### ### ### ### ### ..# ### ### ###",
    b"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    b"### ### ### ### ..# ### ### ..# ### ### ...",
];

fn field_color(kind: Kind) -> Color {
    match kind {
        Kind::Middle => GOLD,
        Kind::Diagonal => GREEN,
        Kind::Edge => RED,
        Kind::Plain => BLUE,
    }
}

fn ending_color(ending: Ending) -> Color {
    match ending {
        Ending::Playing => WHITE,
        Ending::Jackpot => GOLD,
        Ending::Broke => RED,
        Ending::TimeUp => GREEN,
    }
}

fn draw_balance(picture: &mut Picture, game: &Game) {
    let text = game.balance.to_string();
    for (place, sign) in (0..).zip(text.chars()) {
        let left = 13 - 2 * text.len() as i32 + 4 * place;
        let start = 4 * sign.to_digit(10).unwrap_or(10) as usize;
        for (y, row) in (9..).zip(FONT) {
            for (x, &dot) in (left..).zip(&row[start..start + 3]) {
                if dot == b'#' {
                    picture.paint(x, y, ending_color(game.ending));
                }
            }
        }
    }
}

fn draw(game: &Game) -> Picture {
    let mut picture = Picture::new(25, 15, BACKGROUND);
    for y in 0..SIZE {
        for x in 0..SIZE {
            picture.paint(x, y, field_color(kind_of(x, y)));
        }
    }
    if game.rounds > 0 {
        picture.paint(game.x, game.y, WHITE);
    }
    for lamp in 0..ROUNDS {
        let color = if lamp < game.rounds { WHITE } else { BLUE };
        picture.paint_box(10 + 3 * (lamp % 5), 1 + 3 * (lamp / 5), 2, 2, color);
    }
    draw_balance(&mut picture, game);
    picture
}

fn new_game(balance: i32) -> Game {
    Game { balance, x: 0, y: 0, rounds: 0, ending: Ending::Playing, jumps: Vec::new() }
}

fn is_over(game: &Game) -> bool {
    game.ending != Ending::Playing || game.rounds >= ROUNDS
}

fn jump(game: &mut Game) {
    game.rounds += 1;
    throw_dice(game);
    pay(game);
    check_ending(game);
    remember(game);
}

fn press(game: &mut Game, key: &str) {
    if let Ok(thousands @ 0..=9) = key.parse::<u8>() {
        *game = new_game(1000 * i32::from(thousands));
    } else if key == "r" || (key == "space" && is_over(game)) {
        *game = new_game(START);
    } else if key == "space" {
        jump(game);
        if is_over(game) {
            print_jumps(game);
        }
    }
}

fn main() {
    let mut game = new_game(START);
    loop {
        for key in show_and_wait(&draw(&game)) {
            press(&mut game, &key);
        }
    }
}
