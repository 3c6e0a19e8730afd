//! How Hit The Middle looks: the board on the left, the money on the right, the tally below.

use gifcast_kit::{Canvas, Cell, Color, Font};
use gifcast_middle::{Dollars, Ending, Field};

use super::{Casino, FLIGHT_TICKS};

pub const SIZE: (u16, u16) = (320, 264);

/// The square that the board is fitted into.
const BOARD_CORNER: i32 = 6;
const BOARD_SIDE: i32 = 168;
const PANEL_LEFT: i32 = 184;
const TALLY_TOP: i32 = 184;

/// The last so many jumps are drawn as lines.
const TRAIL: usize = 12;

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
    [GOLD, Color::new(3, 1, 1), Color::new(1, 2, 3)][ending as usize]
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
    let corner = |at: i32| BOARD_CORNER + (BOARD_SIDE - pitch * board.width) / 2 + at * pitch;
    let middle = |cell: Cell| (corner(cell.x) + side / 2, corner(cell.y) + side / 2);
    for cell in board.cells() {
        canvas.fill_rect(
            corner(cell.x),
            corner(cell.y),
            side,
            side,
            color_of(casino.rules.field(cell)),
        );
    }

    let places: Vec<(i32, i32)> =
        casino.game.jumps().iter().map(|jump| middle(jump.cell)).collect();
    let Some((&(to_x, to_y), earlier)) = places.split_last() else { return };
    let has_landed = casino.ticks_since_jump >= FLIGHT_TICKS;
    let visited = if has_landed { &places } else { earlier };
    for pair in visited.windows(2).rev().take(TRAIL) {
        canvas.line(pair[0], pair[1], Color::GRAY);
    }
    for (round, &place) in (1..).zip(visited) {
        // Numbers would bury small fields.
        match pitch {
            12.. => draw_token(place, round, Color::BLACK, Color::WHITE, canvas),
            _ => canvas.fill_rect(place.0 - 1, place.1 - 1, 3, 3, Color::WHITE),
        }
    }

    // The player flies in an arc from the field before, or from above the board.
    let (from_x, from_y) = earlier.last().copied().unwrap_or((to_x, 0));
    let (time, total) = (casino.ticks_since_jump.min(FLIGHT_TICKS) as i32, FLIGHT_TICKS as i32);
    let x = from_x + (to_x - from_x) * time / total;
    let y = from_y + (to_y - from_y) * time / total - 3 * time * (total - time);
    draw_token((x, y), places.len(), Color::WHITE, Color::BLACK, canvas);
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
    let (game, rules) = (&casino.game, &casino.rules);
    let round = format!("ROUND {} OF {}", game.jumps().len(), rules.rounds());
    canvas.text(PANEL_LEFT, 6, &round, Font::Medium, Color::GRAY);
    canvas.text(PANEL_LEFT, 19, &game.balance().to_string(), Font::Large, Color::WHITE);

    for (field, y) in Field::ALL.into_iter().zip((40..).step_by(11)) {
        let is_current = game.jumps().last().is_some_and(|jump| jump.field == field);
        let color = if is_current { Color::WHITE } else { Color::GRAY };
        canvas.fill_rect(PANEL_LEFT, y, 8, 8, color_of(field));
        let legend = format!("{:<9}{:+}", field.name(), rules.gain(field));
        canvas.text(PANEL_LEFT + 12, y, &legend, Font::Small, color);
    }

    match game.ending() {
        None => canvas.text(
            PANEL_LEFT,
            92,
            "Space jumps.\nF plays many games.",
            Font::Medium,
            Color::WHITE,
        ),
        Some(ending) => {
            canvas.text(PANEL_LEFT, 90, ending.label(), Font::Large, ending_color(ending));
            draw_positions(casino, canvas);
        }
    }
}

/// The list has room for 32 positions on a small board. The board itself shows them all.
fn draw_positions(casino: &Casino, canvas: &mut Canvas) {
    let columns = if casino.rules.board().width < 10 { 4 } else { 3 };
    let cells = casino.game.jumps().iter().map(|jump| jump.cell);
    let mut words: Vec<String> = cells.map(|Cell { x, y }| format!("({x},{y})")).collect();
    if words.len() > 8 * columns {
        words.splice(8 * columns - 1.., ["...".to_owned()]);
    }
    let lines: Vec<String> = words.chunks(columns).map(|line| line.join(" ")).collect();
    canvas.text(PANEL_LEFT, 109, &lines.join("\n"), Font::Small, Color::WHITE);
}

fn draw_tally(casino: &Casino, canvas: &mut Canvas) {
    let (tally, bar_left, bar_width) = (&casino.tally, 96, 112);
    let row = |canvas: &mut Canvas, y: i32, [label, so_far, exact]: [&str; 3], color: Color| {
        canvas.text(BOARD_CORNER, y, label, Font::Medium, color);
        // Long amounts push the column before them to the left.
        let exact_left = 314 - Font::Medium.width(exact);
        canvas.text(exact_left, y, exact, Font::Medium, Color::GRAY);
        canvas.text(
            256.min(exact_left - 8) - Font::Medium.width(so_far),
            y,
            so_far,
            Font::Medium,
            color,
        );
    };
    let or_dash = |text: String| if tally.games() > 0 { text } else { "-".into() };
    let games = format!("GAMES {}", tally.games());
    canvas.fill_rect(BOARD_CORNER, TALLY_TOP - 4, 308, 1, Color::DARK_GRAY);
    row(canvas, TALLY_TOP, [&games, "SO FAR", "EXACT"], Color::GRAY);

    for (ending, y) in Ending::ALL.into_iter().zip((TALLY_TOP + 16..).step_by(15)) {
        let (share, exact) = (tally.share(ending).value, casino.exact_chances[ending as usize]);
        let [so_far, exactly] = [share, exact].map(|chance| format!("{:.1}%", 100.0 * chance));
        row(canvas, y, [ending.label(), &or_dash(so_far), &exactly], ending_color(ending));
        let length = |chance: f64| (chance * f64::from(bar_width)).round() as i32;
        canvas.fill_rect(bar_left, y + 1, bar_width, 7, Color::new(0, 0, 1));
        canvas.fill_rect(bar_left, y + 1, length(share), 7, ending_color(ending));
        canvas.fill_rect(bar_left + length(exact), y - 1, 1, 11, Color::WHITE);
    }
    let [so_far, exactly] = [tally.payout().value, casino.exact_payout]
        .map(|amount| Dollars(amount.round() as i64).to_string());
    row(canvas, TALLY_TOP + 62, ["Average payout", &or_dash(so_far), &exactly], Color::WHITE);
}
