//! 200 rooms with one viewer each, on loopback. Each viewer takes the form that the page would,
//! and every game is kept moving by keys. It reads Linux's /proc, so it runs only by name:
//! `cargo bench --bench rooms`.

use std::io;
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use gifcast_testing::{Process, Site};

const ROOMS: usize = 200;
const WARM_UP: Duration = Duration::from_secs(3);
const MEASURED: Duration = Duration::from_secs(10);

fn main() {
    println!("| Games | Tick rate kept: mean | Slowest room | Server's CPU, cores | Memory, MB |");
    println!("|---|--:|--:|--:|--:|");
    let games: Vec<&str> = gifcast_games::ALL.iter().map(|entry| entry.name).collect();
    measure("all, mixed", &games);
    games.iter().for_each(|game| measure(game, &[game]));
}

fn measure(label: &str, games: &[&str]) {
    let arcade =
        Process::spawn(Command::new(env!("CARGO_BIN_EXE_gifcast")).args(["serve", "--port", "0"]));
    let lobby = arcade.site();
    let open = |game| (game, lobby.open_room(&format!("game={game}")));
    let rooms: Vec<_> = games.iter().cycle().take(ROOMS).map(open).collect();
    let _viewers: Vec<TcpStream> = rooms.iter().map(|(_, (room, _))| watch(room)).collect();

    let play_for = |time: Duration| {
        let start = Instant::now();
        for second in 0..time.as_secs() {
            for ((game, (room, token)), place) in rooms.iter().zip(1..) {
                let keys = match **game {
                    "middle" => "space -space",
                    "life" | "maze" => "",
                    _ => ["-down up", "-up left", "-left down", "-down right -right"]
                        [second as usize % 4],
                };
                room.post(&format!("keys{token}"), keys);
                let due =
                    Duration::from_secs(second) + Duration::from_secs(1) * place / ROOMS as u32;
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
    play_for(WARM_UP);
    let (before, cpu_before, start) = (progress(), arcade.usage().cpu_seconds(), Instant::now());
    play_for(MEASURED);
    let cores = (arcade.usage().cpu_seconds() - cpu_before) / start.elapsed().as_secs_f64();
    let rates: Vec<f64> = progress()
        .iter()
        .zip(before)
        .map(|(now, then)| 100.0 * (now.0 - then.0) / (now.1 - then.1).as_secs_f64())
        .collect();

    let (mean, slowest) =
        (rates.iter().sum::<f64>() / ROOMS as f64, rates.iter().copied().fold(f64::MAX, f64::min));
    println!(
        "| {label} | {mean:.1}% | {slowest:.1}% | {cores:.2} | {} |",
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
