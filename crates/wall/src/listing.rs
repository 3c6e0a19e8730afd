//! What pages and scripts are told about the tiles. `web/wall.js` reads it.

use gifcast_port::{Phase, Status};
use gifcast_server::Edition;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Name;
use crate::board::{Board, Kind};
use crate::rights::Right;
use crate::tile::Tile;

/// A screen in `/screens.json`.
#[derive(Serialize)]
pub(crate) struct Entry {
    pub name: Name,
    /// Its page, from the wall's own.
    pub url: String,
    #[serde(skip)]
    pub still_url: String,
    phase: Option<Phase>,
    message: Option<String>,
    caption: Option<String>,
    frame_age: Option<f64>,
    tick: u64,
    width: usize,
    height: usize,
    viewers: usize,
    joined: bool,
    away: bool,
    hidden: bool,
}

/// The screens that somebody with this `right` may know of.
pub(crate) fn entries(board: &Board, right: Right) -> Vec<Entry> {
    let entry = |tile: &Tile| {
        let screen = tile.screen();
        let links = screen.links();
        let Status {
            phase, message, caption, frame_age, tick, width, height, viewers, stale, ..
        } = screen.status();
        Entry {
            name: tile.name.clone(),
            url: links.watching(links.path()),
            still_url: links.watching(&format!("{}still.png", links.path())),
            phase,
            message,
            caption,
            frame_age,
            tick,
            width,
            height,
            viewers,
            joined: tile.guest.is_some(),
            away: stale == Some(true),
            hidden: board.rules.hidden.contains(&tile.name),
        }
    };
    visible_tiles(board, right).map(entry).collect()
}

fn visible_tiles(board: &Board, right: Right) -> impl Iterator<Item = &Tile> {
    let tiles = board.tiles.iter().map(|tile| &**tile);
    tiles.filter(move |tile| right == Right::Host || !board.rules.hidden.contains(&tile.name))
}

/// Tells all open pages how the `board` is now.
pub(crate) fn post(board: &Board) {
    let edition = |right| Edition {
        token: board.tokens.needed_for(right).cloned(),
        content: bulletin(board, right),
    };
    let editions = [Right::Host, Right::Projector, Right::Viewer].map(edition);
    board.screens.post_bulletin(editions.into());
}

/// It leaves out all that a screen tells a page itself.
fn bulletin(board: &Board, right: Right) -> Value {
    let tile = |tile: &Tile| {
        let screen = tile.screen();
        let links = screen.links();
        let steers = right == Right::Host && board.kind == Kind::Own;
        json!({
            "name": tile.name,
            "id": screen.id(),
            "url": if steers { links.steering(links.path()) } else { links.watching(links.path()) },
            "has_joined": tile.guest.is_some(),
            "from_same_computer": (right == Right::Host).then(|| board.tiles_from_computer_of(tile).len()),
            "is_hidden": board.rules.hidden.contains(&tile.name),
        })
    };
    let blocked: Vec<_> = board.rules.blocked.iter().map(|claim| &claim.name).collect();
    let for_host = || {
        let projector = board.tokens.projector.query();
        json!({ "blocked": blocked, "projector_url": format!("./?{projector}") })
    };
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "tiles": visible_tiles(board, right).map(tile).collect::<Vec<_>>(),
        "is_shared": board.is_shared(),
        "is_open": board.rules.is_open,
        "code": (right >= Right::Projector && board.is_shared()).then_some(&board.rules.code),
        "for_host": (right == Right::Host && board.kind != Kind::Own).then(for_host),
    })
}
