//! An input has a joiner's name, as its greeting spells it, and then its updates. A wall takes each
//! of them, or refuses it as the joiner's fault.
#![no_main]

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use gifcast_fuzz::{client, parts, server_options};
use gifcast_wall::{Wall, WallOptions};
use tempfile::TempDir;
use ureq::Agent;

/// Each input is a new joiner, so that no limit of rate holds it up. So many share a wall.
const JOINERS: usize = 50;

static CLIENT: LazyLock<Agent> = LazyLock::new(|| client(Duration::from_secs(10)));
static HALL: LazyLock<Mutex<Hall>> = LazyLock::new(|| Hall::new().into());

struct Hall {
    wall: Wall,
    joiners: usize,
    _state: TempDir,
}

impl Hall {
    fn new() -> Hall {
        let state = tempfile::tempdir().unwrap();
        let options = WallOptions {
            title: "Wall".into(),
            max_screens: 2 * JOINERS,
            state_folder: state.path().into(),
        };
        Hall { wall: Wall::start(&server_options(), &options).unwrap(), joiners: 0, _state: state }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut hall = HALL.lock().unwrap();
    if hall.joiners == JOINERS {
        *hall = Hall::new();
    }
    hall.joiners += 1;
    let link = hall.wall.join_link(&hall.wall.server.links().local);

    let mut parts = parts(input);
    let name = parts.next().unwrap_or_default().escape_ascii();
    let greeting = format!("version=1&key={}&copy=0&run=1&name={name}", hall.joiners);
    for update in parts {
        // A wall may close the connection when it refuses a request before its body.
        let request = CLIENT.post(&link).header("gifcast-joiner", &greeting);
        let Ok(mut reply) = request.send(update) else { return };
        let answer = reply.body_mut().read_to_string();
        assert!(!reply.status().is_server_error(), "{answer:?}");
    }
});
