//! One player's keys never cost another the connection.

use std::net::TcpStream;

use gifcast_kit::{Control, Key, Senses};
use gifcast_port::{About, Port, Seats};
use gifcast_server::{ScreenHandle, Server, ServerOptions};
use gifcast_testing::Site;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

/// A game for two whose tick never comes, unless the test takes the keys.
struct Match {
    _server: Server,
    screen: ScreenHandle,
}

struct Page(WebSocket<MaybeTlsStream<TcpStream>>);

impl Match {
    fn new() -> Match {
        let controls = &[Control { keys: &Key::DIRECTIONS, action: "Steer" }];
        let about =
            About { controls, senses: Senses::POINTER, seats: Seats::Two, ..About::default() };
        let options = ServerOptions { port: Some(0), ..ServerOptions::default() };
        let (_server, screen) = Server::start(&options, about).unwrap();
        Match { _server, screen }
    }

    fn open(&self, seat: usize) -> Page {
        let links = self.screen.links();
        let address = links.local.replace("http", "ws") + "keys";
        Page(tungstenite::connect(&links.seats(&address)[seat]).unwrap().0)
    }

    fn post(&self, seat: usize, words: &str) -> u16 {
        let links = self.screen.links();
        Site::new(&links.local).post(&links.seats("keys")[seat], words).code()
    }

    /// Takes the keys, and counts this one among them.
    fn tick_and_count(&self, word: &str) -> usize {
        self.screen.take_events().iter().filter(|event| event.to_string() == word).count()
    }
}

impl Page {
    /// Returns whether the socket is still open once the server has read the `words`.
    fn survives(&mut self, words: &str) -> bool {
        self.0.send(Message::text(words)).unwrap();
        let _ = self.0.send(Message::Ping(Vec::new().into()));
        matches!(self.0.read(), Ok(Message::Pong(_)))
    }
}

#[test]
fn only_the_page_that_floods_is_closed() {
    let game = Match::new();
    let [mut flooder, mut same_seat, mut other_seat] = [0, 0, 1].map(|seat| game.open(seat));
    assert!(flooder.survives(&"x ".repeat(256)));
    assert!(same_seat.survives("up") && other_seat.survives("up"));
    assert_eq!(game.post(0, "up"), 204);
    assert!(!flooder.survives("x"));
    assert_eq!(game.tick_and_count("up"), 2);
}

#[test]
fn many_connections_fill_only_their_own_links_share_and_close_nobody() {
    let game = Match::new();
    let [mut same_seat, mut other_seat] = [0, 1].map(|seat| game.open(seat));
    let mut crowd: Vec<_> = (0..30).map(|_| game.open(0)).collect();
    assert!(crowd.iter_mut().all(|page| page.survives(&"x ".repeat(128))));
    assert_eq!(game.post(0, "x"), 429);
    assert!(same_seat.survives("x") && other_seat.survives("up"));
    assert_eq!(game.post(1, "up"), 204);

    let words: Vec<_> = game.screen.take_events().iter().map(ToString::to_string).collect();
    assert_eq!(words, [vec!["x"; 384], vec!["2:up"; 2]].concat());
    assert!(same_seat.survives("up"));
    assert_eq!(game.tick_and_count("up"), 1);
}

#[test]
fn a_fast_mouse_is_no_flood_and_its_button_is_released_when_the_page_goes() {
    let game = Match::new();
    let mut page = game.open(0);
    assert!(page.survives("@1,1 mouse1"));
    for step in 0..2000 {
        page.0.send(Message::text(format!("@{},{}", step % 50, step / 50))).unwrap();
    }
    assert!(page.survives("up"));
    assert_eq!(game.tick_and_count("@49,39"), 1);
    drop(page);
    gifcast_testing::eventually("it is released", || game.tick_and_count("-mouse1") == 1);
}
