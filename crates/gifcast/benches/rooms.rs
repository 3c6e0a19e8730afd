//! Hundreds of rooms with one viewer each, on loopback. Each viewer takes the form that the page
//! would, and every game is kept moving by keys. It reads Linux's /proc, so it runs only by name:
//! `cargo bench --bench rooms`, and with `-- hardest` only the two cases that are held to one core.

use std::io;
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use gifcast_testing::{Process, Site};

const MEASURED: Duration = Duration::from_secs(10);

struct Case<'a> {
    label: &'a str,
    /// The rooms get these games in turn.
    games: &'a [&'a str],
    /// More fields of the lobby's form.
    options: &'a str,
    /// They are pressed once, in place of the usual keys.
    keys: Option<&'a str>,
    rooms: usize,
    warm_up: Duration,
    /// As `taskset` takes them.
    cores: Option<&'a str>,
}

const USUAL: Case = Case {
    label: "",
    games: &[],
    options: "",
    keys: None,
    rooms: 200,
    warm_up: Duration::from_secs(3),
    cores: None,
};

const HARDEST: [Case; 2] = [
    // At 500 steps a second, the mole digs until the measurement is over.
    Case {
        label: "250 of the largest maze, on one core",
        games: &["maze"],
        options: "&size=70x70",
        keys: Some("up -up up -up up -up up -up up -up"),
        rooms: 250,
        cores: Some("0"),
        ..USUAL
    },
    // It takes nine seconds to reach its full speed.
    Case {
        label: "250 of middle with F, on one core",
        games: &["middle"],
        keys: Some("f"),
        rooms: 250,
        warm_up: Duration::from_secs(10),
        cores: Some("0"),
        ..USUAL
    },
];

fn main() {
    println!("| Games | Tick rate kept: mean | Slowest room | Server's CPU, cores | Memory, MB |");
    println!("|---|--:|--:|--:|--:|");
    if !std::env::args().any(|argument| argument == "hardest") {
        let games: Vec<&str> = gifcast_games::ALL.iter().map(|entry| entry.name).collect();
        measure(&Case { label: "all, mixed", games: &games, ..USUAL });
        games.iter().for_each(|game| measure(&Case { label: game, games: &[game], ..USUAL }));
    }
    HARDEST.iter().for_each(measure);
}

fn start_arcade(cores: Option<&str>) -> Process {
    let gifcast = env!("CARGO_BIN_EXE_gifcast");
    let mut command = Command::new(if cores.is_some() { "taskset" } else { gifcast });
    if let Some(cores) = cores {
        command.args(["--cpu-list", cores, gifcast]);
    }
    Process::spawn(command.args(["serve", "--port", "0"]))
}

fn measure(case: &Case) {
    let arcade = start_arcade(case.cores);
    let lobby = arcade.site();
    let open = |game| (game, lobby.open_room(&format!("game={game}{}", case.options)));
    let rooms: Vec<_> = case.games.iter().cycle().take(case.rooms).map(open).collect();
    let _viewers: Vec<TcpStream> = rooms.iter().map(|(_, (room, _))| watch(room)).collect();
    if let Some(keys) = case.keys {
        for (_, (room, token)) in &rooms {
            assert!(room.post(&format!("keys{token}"), keys).code() < 300);
        }
    }

    let play_for = |time: Duration| {
        let start = Instant::now();
        for second in 0..time.as_secs() {
            for ((game, (room, token)), place) in rooms.iter().zip(1..) {
                let keys = match **game {
                    _ if case.keys.is_some() => "",
                    "middle" => "space -space",
                    "life" | "maze" => "",
                    _ => ["-down up", "-up left", "-left down", "-down right -right"]
                        [second as usize % 4],
                };
                room.post(&format!("keys{token}"), keys);
                let due = Duration::from_secs(second)
                    + Duration::from_secs(1) * place / case.rooms as u32;
                std::thread::sleep(due.saturating_sub(start.elapsed()));
            }
        }
    };
    // How many seconds of play each room has behind it, and when that was.
    let progress = || {
        let of_room = |(_, (room, _)): &(_, (Site, _))| {
            let status = room.status();
            (status["tick"].as_f64().unwrap() / status["fps"].as_f64().unwrap(), Instant::now())
        };
        rooms.iter().map(of_room).collect::<Vec<_>>()
    };
    play_for(case.warm_up);
    let (before, cpu_before, start) = (progress(), arcade.usage().cpu_seconds(), Instant::now());
    play_for(MEASURED);
    let cores = (arcade.usage().cpu_seconds() - cpu_before) / start.elapsed().as_secs_f64();
    let rates: Vec<f64> = progress()
        .iter()
        .zip(before)
        .map(|(now, then)| 100.0 * (now.0 - then.0) / (now.1 - then.1).as_secs_f64())
        .collect();

    let (mean, slowest) = (
        rates.iter().sum::<f64>() / case.rooms as f64,
        rates.iter().copied().fold(f64::MAX, f64::min),
    );
    println!(
        "| {} | {mean:.1}% | {slowest:.1}% | {cores:.2} | {} |",
        case.label,
        arcade.usage().peak_memory() / 1000
    );
}

/// Opens a stream, and reads it on a thread until the server ends.
fn watch(room: &Site) -> TcpStream {
    let form = if room.status()["fps"].as_f64() > Some(25.0) { "multipart" } else { "gif" };
    let socket = room.ask_raw(&format!("live.gif?as={form}"));
    let mut reader = socket.try_clone().unwrap();
    std::thread::spawn(move || io::copy(&mut reader, &mut io::sink()));
    socket
}
