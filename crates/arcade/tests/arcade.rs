//! The arcade, through real sockets.

use std::io::Read;
use std::net::{Shutdown, TcpStream};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gifcast_arcade::{Arcade, RoomLimits, Tool};
use gifcast_games::{BuiltInGame, Entry, Kind, OptionError, Setting, Web};
use gifcast_kit::{Canvas, Color, Control, Game, Input, Key, Rng, Senses};
use gifcast_port::{Facts, Seats};
use gifcast_server::ServerOptions;
use gifcast_testing::{Site, eventually};

const HTML: &[(&str, &str)] = &[("accept", "text/html,*/*")];

/// Blinks, remembers its keys, and panics on X.
#[derive(Default)]
struct Blinker {
    is_lit: bool,
    keys: String,
}

impl Game for Blinker {
    fn size(&self) -> (u16, u16) {
        (4, 4)
    }

    fn tick(&mut self, input: &Input, _: &mut Rng) {
        assert!(!input.pressed(Key::Char('x')), "as the test asked");
        self.keys.extend(input.events().iter().map(|event| format!("{event} ")));
        self.is_lit = !self.is_lit;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(if self.is_lit { Color::WHITE } else { Color::BLUE });
    }
}

impl BuiltInGame for Blinker {
    fn seats(&self) -> Seats {
        Seats::Two
    }

    fn facts(&self) -> Facts {
        serde_json::json!({ "keys": self.keys })
    }
}

const BLINKER: Entry = Entry {
    name: "blinker",
    title: "Blinker",
    summary: "It blinks",
    controls: &[Control { keys: &Key::DIRECTIONS, action: "Steer" }],
    settings: &[Setting {
        name: "mood",
        help: "",
        kind: Kind::Value { placeholder: "MOOD", default: "calm" },
        web: Web::Any,
    }],
    senses: Senses::NONE,
    fps: 20,
    new: |options, _| match options.values()["mood"].as_str() {
        "calm" => Ok(Box::new(Blinker::default())),
        "panic" => panic!("as the test asked"),
        mood => Err(OptionError::Invalid {
            name: "mood",
            value: mood.into(),
            cure: "No such mood".into(),
        }),
    },
};

fn arcade(count: usize, expiry: Duration) -> (Arcade, Site) {
    arcade_of(&[BLINKER], &[], RoomLimits { count, expiry })
}

fn arcade_of(games: &'static [Entry], tools: &[Tool], limits: RoomLimits) -> (Arcade, Site) {
    let options = ServerOptions { port: Some(0), ..ServerOptions::default() };
    let arcade = Arcade::start(&options, limits, games, tools).unwrap();
    let lobby = Site::new(&arcade.server.links().local);
    (arcade, lobby)
}

const NEVER: Duration = Duration::from_secs(3600);
const ONE_ROOM: RoomLimits = RoomLimits { count: 1, expiry: NEVER };

fn tick(room: &Site) -> u64 {
    room.status()["tick"].as_u64().unwrap()
}

fn value_of(page: &str, id: &str) -> String {
    page.split(&format!("id=\"{id}\" readonly value=\""))
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .into()
}

#[test]
fn each_visitor_gets_a_room_that_only_its_own_token_steers() {
    let (_arcade, lobby) = arcade(5, NEVER);
    let (first, first_token) = lobby.open_room("game=blinker&seed=7&mood=");
    let (second, second_token) = lobby.open_room("game=blinker");
    assert!(first.url != second.url && first.url.len() >= lobby.url.len() + "rooms//".len() + 24);
    assert_eq!(first.status()["seed"], 7);

    assert_eq!(first.post(&format!("keys{second_token}"), "down").code(), 403);
    first.press(&first_token, "up");
    eventually("the key arrives", || first.status()["state"]["keys"] == "up ");
    assert_eq!(second.status()["state"]["keys"], "");

    let page = first.get_with(&first_token, HTML).text();
    assert_eq!(value_of(&page, "watch-link"), first.url);
    assert_eq!(value_of(&page, "steer-link"), format!("{}{first_token}", first.url));
    assert!(page.contains("QR code</summary><svg"));
    assert!(!first.get_with("", HTML).text().contains("token="));
    assert!(!lobby.get_with("", HTML).text().contains("rooms/"));

    let without_slash = Site::new(first.url.trim_end_matches('/')).get(&first_token);
    assert!(without_slash.header("location").ends_with(&format!("/{first_token}")));
}

#[test]
fn the_metrics_have_one_address() {
    let (_arcade, lobby) = arcade(1, NEVER);
    let (room, _) = lobby.open_room("game=blinker");
    assert_eq!(lobby.metric("rooms"), 1.0);
    assert_eq!(room.get("metrics").code(), 404);
    for path in ["metrics/", "/metrics", "Metrics", "%6detrics", "metrics;x", "previews/metrics"] {
        assert_eq!(lobby.get(path).code(), 404, "{path}");
    }
}

#[test]
fn a_seats_link_steers_only_that_seat() {
    let (_arcade, lobby) = arcade(1, NEVER);
    let (room, token) = lobby.open_room("game=blinker");
    let page = room.get_with(&token, HTML).text();
    for (seat, keys) in [("seat-1", "2:up"), ("seat-2", "down")] {
        let query = value_of(&page, seat).replace(&room.url, "");
        room.press(&query, keys);
        assert_eq!(room.get_with(&query, HTML).text().matches("token=").count(), 1);
    }
    eventually("the keys arrive", || room.status()["state"]["keys"] == "up 2:down ");
}

#[test]
fn a_room_sleeps_while_nobody_watches() {
    let (_arcade, lobby) = arcade(1, NEVER);
    let (room, _) = lobby.open_room("game=blinker");
    let falls_asleep = || {
        eventually("it stands still", || {
            let before = tick(&room);
            std::thread::sleep(Duration::from_millis(700));
            tick(&room) == before
        });
        tick(&room)
    };
    let asleep = falls_asleep();
    let viewer = room.get("live.gif");
    eventually("it plays on", || tick(&room) > asleep + 30);
    drop(viewer);
    falls_asleep();
}

#[test]
fn a_full_arcade_says_so_until_a_room_expires() {
    let (_arcade, lobby) = arcade(2, Duration::from_secs(2));
    let (watched, _) = lobby.open_room("game=blinker");
    let _viewer = watched.get("live.gif");
    let (forgotten, _) = lobby.open_room("game=blinker");
    // However slow the test is, the room can't expire before the refusal.
    let last_viewer = forgotten.get("live.gif");
    let refusal = lobby.post("", "game=blinker");
    assert_eq!((refusal.code(), refusal.header("retry-after")), (503, "60"));
    assert!(refusal.text().contains("The arcade is full"));

    drop(last_viewer);
    eventually("a room expires", || forgotten.get("status.json").code() == 404);
    assert!(forgotten.get_with("", HTML).text().contains("Start another in the lobby"));
    assert_eq!(watched.get("status.json").code(), 200);
    lobby.open_room("game=blinker");
}

#[test]
fn one_address_leaves_a_tenth_of_the_rooms_to_others() {
    let (_arcade, lobby) = arcade(10, NEVER);
    let from = |address| [("x-forwarded-for", address)];
    let start = |address| lobby.post_with("", &from(address), "game=blinker");
    assert!((0..9).all(|_| start("192.0.2.1").code() == 303));
    let refusal = start("192.0.2.1");
    assert_eq!(refusal.code(), 503);
    assert!(refusal.text().contains("all the rooms that one address may have"));
    assert!(lobby.get_with("", &from("192.0.2.1")).text().contains("one address may have"));
    assert!(lobby.get_with("", &from("192.0.2.2")).text().contains("Free rooms: 1."));
    assert_eq!(start("192.0.2.2").code(), 303);
}

#[test]
fn a_game_that_panics_takes_down_only_its_room() {
    let (_arcade, lobby) = arcade(2, NEVER);
    assert_eq!(lobby.post("", "game=blinker&mood=panic").code(), 500);
    let ((doomed, token), (other, _)) =
        (lobby.open_room("game=blinker"), lobby.open_room("game=blinker"));
    let (doomed_stream, mut other_stream) =
        (doomed.get("live.gif").pictures(), other.get("live.gif").pictures());

    doomed.press(&token, "x");
    assert!(doomed_stream.last().unwrap().places_of([255, 170, 0]).count() > 100, "no notice");
    let before = tick(&other);
    assert!(other_stream.any(|_| tick(&other) > before + 3));
    eventually("the room is gone", || doomed.get("status.json").code() == 404);
    lobby.open_room("game=blinker");
}

#[test]
fn wrong_forms_take_no_room_and_come_back_as_text() {
    let (_arcade, lobby) = arcade(1, NEVER);
    for form in ["", "game=chess", "game=blinker&seed=-1", "game=blinker&mood=odd"] {
        assert_eq!(lobby.post("", form).code(), 400, "{form}");
    }
    assert_eq!(
        lobby.post_with("", &[("sec-fetch-site", "cross-site")], "game=blinker").code(),
        403
    );
    lobby.open_room("game=blinker");
}

/// Sends a form as a browser does, and returns the address that it is sent on to.
fn submit(lobby: &Site, form: &str) -> String {
    let reply = lobby.post_with("", HTML, form);
    assert_eq!(reply.code(), 303, "a page that answers a POST is sent again by Back");
    reply.header("location").trim_start_matches("./").to_owned()
}

/// The part of the lobby that has the field with this id, its label and its help.
fn field<'a>(page: &'a str, id: &str) -> &'a str {
    page.split(&format!("<label for=\"{id}\"")).nth(1).unwrap().split("</div>").next().unwrap()
}

#[test]
fn a_browser_gets_every_problem_beside_its_field_and_keeps_what_was_typed() {
    let (_arcade, lobby) = arcade(1, NEVER);
    for _ in ["with a free room", "when full"] {
        let page = lobby.get(&submit(&lobby, "game=blinker&mood=\"><b>odd&seed=minus")).text();
        let (mood, seed) = (field(&page, "blinker-mood"), field(&page, "blinker-seed"));
        assert!(mood.contains("No such mood") && mood.contains("odd\"") && !page.contains("<b>"));
        assert!(seed.contains("whole number") && seed.contains("value=\"minus\""));
        assert!(mood.contains("aria-invalid") && seed.contains("aria-invalid"));
        assert!(mood.contains("autofocus") && !seed.contains("autofocus"));
        assert_eq!(submit(&lobby, "game=blinker&mood=odd"), "?game=blinker&mood=odd");
        lobby.post("", "game=blinker");
    }
    for (form, words) in [("game=chess", "no such game"), ("game=blinker&x=1", "has no option")] {
        assert!(lobby.get(&submit(&lobby, form)).text().contains(words), "{form}");
    }
}

#[test]
fn a_browser_waits_for_a_room_with_its_options_kept() {
    let (_arcade, lobby) = arcade(1, Duration::from_secs(2));
    let viewer = lobby.open_room("game=blinker").0.get("live.gif");
    let address = submit(&lobby, "game=blinker&seed=77");
    let full = lobby.get(&address);
    assert_eq!((full.code(), full.header("refresh")), (503, "5"));
    assert!(full.text().contains("free in about a minute"));

    drop(viewer);
    eventually("a room is free", || lobby.get(&address).code() == 200);
    let page = lobby.get(&address).text();
    assert!(page.contains("Play Blinker") && page.contains("name=\"seed\" value=\"77\""));
    assert!(lobby.get(&submit(&lobby, "game=blinker&mood=panic")).text().contains("Try again"));
}

/// A visitor who keeps the arcade's cookie.
struct Regular<'a> {
    lobby: &'a Site,
    cookie: String,
}

impl Regular<'_> {
    /// The new room, or the status of the refusal.
    fn play(&mut self, form: &str) -> Result<Site, u16> {
        let reply = self.lobby.post_with("", &[("cookie", &self.cookie)], form);
        if reply.code() != 303 {
            return Err(reply.code());
        }
        self.cookie = format!("other=1; {}", reply.header("set-cookie").split(';').next().unwrap());
        let path = reply.header("location").split('?').next().unwrap();
        Ok(Site::new(format!("{}{path}", self.lobby.url)))
    }
}

#[test]
fn the_next_game_takes_the_place_of_the_visitors_own_last_one_even_in_a_full_arcade() {
    let (_arcade, lobby) = arcade(2, NEVER);
    let [mut ann, mut bob, mut eve] =
        [(); 3].map(|()| Regular { lobby: &lobby, cookie: "other=1".into() });
    let bobs = bob.play("game=blinker").unwrap();
    let mut anns = ann.play("game=blinker").unwrap();
    for _ in 0..2 {
        assert_eq!(ann.play("game=blinker&mood=odd").err(), Some(400));
        assert_eq!(anns.get("status.json").code(), 200);
        let next = ann.play("game=blinker").unwrap();
        eventually("the last room closes", || anns.get("status.json").code() == 404);
        assert!(anns.get_with("", HTML).text().contains("name=\"game\" value=\"blinker\""));
        anns = next;
    }
    // A link to a room is no right to close it.
    eve.cookie = format!("gifcast_visitor={}", bobs.url.rsplit(['-', '/']).nth(1).unwrap());
    assert_eq!(eve.play("game=blinker").err(), Some(503));
    assert_eq!(bobs.get("status.json").code(), 200);
}

#[test]
fn a_room_that_somebody_watches_outlives_its_owners_next_game() {
    let (_arcade, lobby) = arcade(2, NEVER);
    let mut ann = Regular { lobby: &lobby, cookie: "other=1".into() };
    let first = ann.play("game=blinker").unwrap();
    let _friend = first.get("live.gif");
    let second = ann.play("game=blinker").unwrap();
    let viewer = second.get("live.gif");
    assert_eq!(ann.play("game=blinker").err(), Some(503));

    drop(viewer);
    eventually("its viewer has left", || second.status()["viewers"] == 0);
    ann.play("game=blinker").unwrap();
    eventually("the second room closes", || second.get("status.json").code() == 404);
    assert_eq!(first.get("status.json").code(), 200);
}

#[test]
fn a_wrong_address_leads_back_to_the_lobby() {
    let (_arcade, lobby) = arcade_with(SUMS);
    assert_eq!(lobby.get("sums/?a=1").header("location"), "../sums?a=1");
    for (path, way_back) in [("chess", "./"), ("rooms/", "./../"), ("rooms/x/y/z", "./../../../")] {
        let reply = lobby.get_with(path, HTML);
        assert_eq!(reply.code(), 404);
        assert!(reply.text().contains(&format!("href=\"{way_back}\">Back to the lobby")), "{path}");
        assert_eq!(lobby.get(path).text(), "There is nothing at this address.\n");
    }
}

#[test]
fn closing_the_arcade_ends_every_stream_whole() {
    let (arcade, lobby) = arcade(1, NEVER);
    let mut stream = lobby.open_room("game=blinker").0.get("live.gif").pictures();
    stream.next().unwrap();
    drop(arcade);
    assert!(stream.count() < 100);
}

#[test]
fn a_preview_is_filmed_once_even_if_those_who_asked_for_it_leave() {
    static GATE: RwLock<()> = RwLock::new(());
    static STARTED: AtomicUsize = AtomicUsize::new(0);
    const SLOW_TO_START: Entry = Entry {
        new: |_, _| {
            STARTED.fetch_add(1, Ordering::SeqCst);
            drop(GATE.read());
            Ok(Box::new(Blinker::default()))
        },
        ..BLINKER
    };
    let (_arcade, lobby) = arcade_of(&[SLOW_TO_START], &[], ONE_ROOM);
    let closed_gate = GATE.write().unwrap();
    let mut impatient = lobby.ask_raw("previews/blinker.gif");
    eventually("the filming begins", || STARTED.load(Ordering::SeqCst) == 1);
    impatient.shutdown(Shutdown::Write).unwrap();
    assert_eq!(impatient.read(&mut [0]).unwrap(), 0, "the server should hang up too");

    drop(closed_gate);
    assert_eq!(lobby.get("previews/blinker.gif").code(), 200);
    assert_eq!(STARTED.load(Ordering::SeqCst), 1);
}

fn arcade_with(tool: Tool) -> (Arcade, Site) {
    arcade_of(&[], &[tool], ONE_ROOM)
}

const SUMS: Tool = Tool {
    name: "sums",
    title: "Sums",
    summary: "It adds",
    style: "",
    quick_body: |_| None,
    body: |_| "worked out".into(),
};

fn status_line(mut connection: TcpStream) -> String {
    let mut start = [0; 12];
    connection.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start).into()
}

#[test]
fn an_easy_question_does_not_wait_for_hard_ones() {
    static GATE: RwLock<()> = RwLock::new(());
    static TRIED: AtomicUsize = AtomicUsize::new(0);
    let (_arcade, site) = arcade_with(Tool {
        quick_body: |query| {
            TRIED.fetch_add(1, Ordering::SeqCst);
            query.contains_key("easy").then(|| "at once".into())
        },
        body: |_| GATE.read().map(|_| "worked out".into()).unwrap(),
        ..SUMS
    });
    let closed_gate = GATE.write().unwrap();
    let hard: Vec<_> = (0..10).map(|_| site.ask_raw("sums")).collect();
    eventually("all hard ones have had their quick try", || TRIED.load(Ordering::SeqCst) == 10);
    assert!(site.get("sums?easy=1").text().contains("at once"));

    drop(closed_gate);
    for connection in hard {
        assert_eq!(status_line(connection), "HTTP/1.0 200");
    }
    assert!(site.get("sums").text().contains("worked out"));
}

#[test]
fn a_class_can_ask_at_once() {
    static GATE: RwLock<()> = RwLock::new(());
    let (_arcade, site) =
        arcade_with(Tool { quick_body: |_| GATE.read().map(|_| "at once".into()).ok(), ..SUMS });
    let closed_gate = GATE.write().unwrap();
    let class: Vec<_> = (0..250).map(|_| site.ask_raw("sums")).collect();
    // Connections are taken in order, so the class is waiting once a later one is answered.
    assert!(site.is_healthy());

    drop(closed_gate);
    for connection in class {
        assert_eq!(status_line(connection), "HTTP/1.0 200");
    }
}
