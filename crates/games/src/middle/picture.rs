//! How Hit The Middle looks: the board on the left, the money on the right, the tally below.

use gifcast_kit::{Canvas, Color, Font};
use gifcast_middle::{Dollars, Ending, Field};

use super::{Casino, FLIGHT_TICKS};
use crate::text::right_aligned;

pub const SIZE: (u16, u16) = (320, 264);

/// The square that the board is fitted into.
const BOARD_CORNER: i32 = 6;
const BOARD_SIDE: i32 = 168;
const PANEL_LEFT: i32 = 184;
const TALLY_TOP: i32 = 184;
const TALLY_RIGHT: i32 = 314;
const BAR_LEFT: i32 = 96;
const BAR_WIDTH: i32 = 112;

/// How many of the latest jumps are drawn as lines.
const TRAIL: usize = 12;
/// Numbers would bury fields that are narrower than this, so those get dots.
const MIN_PITCH_FOR_NUMBERS: i32 = 12;

const GOLD: Color = Color::new(3, 2, 0);

fn color_of(field: Field) -> Color {
    match field {
        Field::Middle => GOLD,
        Field::Diagonal => Color::new(0, 2, 1),
        Field::Edge => Color::new(2, 0, 1),
        Field::Plain => Color::new(0, 0, 1),
    }
}

fn ending_color(ending: Ending) -> Color {
    match ending {
        Ending::Middle => GOLD,
        Ending::Broke => Color::new(3, 1, 1),
        Ending::TimeUp => Color::new(1, 2, 3),
    }
}

pub fn draw(casino: &Casino, canvas: &mut Canvas) {
    draw_board(casino, canvas);
    draw_panel(casino, canvas);
    draw_tally(casino, canvas);
}

fn draw_board(casino: &Casino, canvas: &mut Canvas) {
    let board = casino.rules.board();
    let pitch = BOARD_SIDE / board.width;
    let side = (pitch - 1).max(1);
    let margin = BOARD_CORNER + (BOARD_SIDE - pitch * board.width) / 2;
    for cell in board.cells() {
        let color = color_of(casino.rules.field(cell));
        canvas.fill_rect(margin + cell.x * pitch, margin + cell.y * pitch, side, side, color);
    }

    let first_middle = margin + side / 2;
    let mut places = Vec::new();
    for jump in casino.game.jumps() {
        places.push((first_middle + jump.cell.x * pitch, first_middle + jump.cell.y * pitch));
    }
    let Some((&(to_x, to_y), earlier)) = places.split_last() else { return };
    let has_landed = casino.ticks_since_jump >= FLIGHT_TICKS;
    draw_trail(if has_landed { &places } else { earlier }, pitch, canvas);

    // The player flies in an arc from the field before, or from above the board.
    let (from_x, from_y) = earlier.last().copied().unwrap_or((to_x, 0));
    let time = casino.ticks_since_jump.min(FLIGHT_TICKS) as i32;
    let total = FLIGHT_TICKS as i32;
    let height = 3 * time * (total - time);
    let x = from_x + (to_x - from_x) * time / total;
    let y = from_y + (to_y - from_y) * time / total - height;
    draw_token((x, y), places.len(), Color::WHITE, Color::BLACK, canvas);
}

fn draw_trail(visited: &[(i32, i32)], pitch: i32, canvas: &mut Canvas) {
    for pair in visited.windows(2).rev().take(TRAIL) {
        canvas.line(pair[0], pair[1], Color::GRAY);
    }
    for (index, &(x, y)) in visited.iter().enumerate() {
        if pitch >= MIN_PITCH_FOR_NUMBERS {
            draw_token((x, y), index + 1, Color::BLACK, Color::WHITE, canvas);
        } else {
            canvas.fill_rect(x - 1, y - 1, 3, 3, Color::WHITE);
        }
    }
}

/// A small disc with the number of its round.
fn draw_token((x, y): (i32, i32), round: usize, disc: Color, ink: Color, canvas: &mut Canvas) {
    let number = round.to_string();
    let width = Font::Small.width(&number);
    canvas.fill_rect(x - width / 2 - 3, y - 4, width + 5, 9, disc);
    canvas.fill_rect(x - width / 2 - 2, y - 5, width + 3, 11, disc);
    canvas.text(x - width / 2, y - 3, &number, Font::Small, ink);
}

fn draw_panel(casino: &Casino, canvas: &mut Canvas) {
    let Casino { game, rules, .. } = casino;
    let round = format!("ROUND {} OF {}", game.jumps().len(), rules.rounds());
    canvas.text(PANEL_LEFT, 6, &round, Font::Medium, Color::GRAY);
    canvas.text(PANEL_LEFT, 19, &game.balance().to_string(), Font::Large, Color::WHITE);

    for field in Field::ALL {
        let y = 40 + 11 * field as i32;
        let is_current = game.jumps().last().is_some_and(|jump| jump.field == field);
        let color = if is_current { Color::WHITE } else { Color::GRAY };
        canvas.fill_rect(PANEL_LEFT, y, 8, 8, color_of(field));
        let legend = format!("{:<9}{:+}", field.name(), rules.gain(field));
        canvas.text(PANEL_LEFT + 12, y, &legend, Font::Small, color);
    }

    if let Some(ending) = game.ending() {
        canvas.text(PANEL_LEFT, 90, ending.label(), Font::Large, ending_color(ending));
        draw_positions(casino, canvas);
    } else {
        let help = "Space jumps.\nF plays many games.";
        canvas.text(PANEL_LEFT, 92, help, Font::Medium, Color::WHITE);
    }
}

/// Lists the positions, as far as eight lines have room for them. The board itself shows them all.
fn draw_positions(casino: &Casino, canvas: &mut Canvas) {
    let columns = if casino.rules.board().width < 10 { 4 } else { 3 };
    let room = 8 * columns;
    let mut words = Vec::new();
    for jump in casino.game.jumps() {
        words.push(format!("({},{})", jump.cell.x, jump.cell.y));
    }
    if words.len() > room {
        words.truncate(room - 1);
        words.push("...".to_owned());
    }
    let lines: Vec<String> = words.chunks(columns).map(|line| line.join(" ")).collect();
    canvas.text(PANEL_LEFT, 109, &lines.join("\n"), Font::Small, Color::WHITE);
}

fn draw_tally(casino: &Casino, canvas: &mut Canvas) {
    let tally = &casino.tally;
    let or_dash = |text: String| if tally.games() > 0 { text } else { "-".into() };
    let games = format!("GAMES {}", tally.games());
    canvas.fill_rect(BOARD_CORNER, TALLY_TOP - 4, TALLY_RIGHT - BOARD_CORNER, 1, Color::DARK_GRAY);
    draw_row(TALLY_TOP, &games, "SO FAR", "EXACT", Color::GRAY, canvas);

    for ending in Ending::ALL {
        let y = TALLY_TOP + 16 + 15 * ending as i32;
        let color = ending_color(ending);
        let share = tally.share(ending).value;
        let exact = casino.exact_chances[ending as usize];
        draw_row(y, ending.label(), &or_dash(percent(share)), &percent(exact), color, canvas);
        canvas.fill_rect(BAR_LEFT, y + 1, BAR_WIDTH, 7, Color::new(0, 0, 1));
        canvas.fill_rect(BAR_LEFT, y + 1, bar_length(share), 7, color);
        canvas.fill_rect(BAR_LEFT + bar_length(exact), y - 1, 1, 11, Color::WHITE);
    }
    let so_far = or_dash(dollars(tally.payout().value));
    let exact = dollars(casino.exact_payout);
    draw_row(TALLY_TOP + 62, "Average payout", &so_far, &exact, Color::WHITE, canvas);
}

fn draw_row(y: i32, label: &str, so_far: &str, exact: &str, color: Color, canvas: &mut Canvas) {
    canvas.text(BOARD_CORNER, y, label, Font::Medium, color);
    right_aligned(canvas, TALLY_RIGHT, y, exact, Color::GRAY);
    // A long amount pushes the column before it to the left.
    let exact_width = Font::Medium.width(exact).max(50);
    right_aligned(canvas, TALLY_RIGHT - exact_width - 8, y, so_far, color);
}

fn bar_length(chance: f64) -> i32 {
    (chance * f64::from(BAR_WIDTH)).round() as i32
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

fn dollars(amount: f64) -> String {
    Dollars(amount.round() as i64).to_string()
}
