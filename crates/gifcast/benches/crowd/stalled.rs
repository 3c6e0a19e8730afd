//! What stalled viewers of the largest picture make the server hold.

use std::io::{Read, Write};
use std::net::TcpStream;

use gifcast_kit::Rng;
use gifcast_testing::{Process, Site, eventually};

use crate::gifcast;

const SIDE: usize = 4096;

/// So many frames get a still and a stream each.
const FRAMES: usize = 20;

pub fn measure() {
    println!("| Options | Viewers | MB at the end | Peak | Refused | Cut off |");
    println!("|---|---|--:|--:|--:|--:|");
    for (options, stalls) in [("", false), ("", true), ("--viewer-memory 256", true)] {
        let mut server = Process::spawn(&mut gifcast(&format!("show --port 0 {options}")));
        let (mut input, site, mut rng) = (server.input(), server.site(), Rng::new(1));
        let mut stalled = Vec::new();
        for count in 1..=FRAMES {
            let noise: Vec<u8> = (0..SIDE * SIDE).map(|_| rng.below(256) as u8).collect();
            writeln!(input, "P5 {SIDE} {SIDE} 255").unwrap();
            input.write_all(&noise).unwrap();
            eventually("it shows", || site.metric("frames_total") == count as f64);
            let viewers = ["still.png", "live.gif"].map(|path| begin(&site, path));
            if stalls {
                stalled.push(viewers);
            }
        }
        println!(
            "| {options} | {} | {} | {} | {} | {} |",
            if stalls { "stall" } else { "hang up" },
            server.usage().memory() >> 10,
            server.usage().peak_memory() >> 10,
            site.metric("refused_for_memory_total"),
            site.metric("cut_off_total"),
        );
        eventually("a healthy viewer gets a still", || site.get("still.png").code() == 200);
    }
}

/// Reads until the picture has begun, or has been refused.
fn begin(site: &Site, path: &str) -> TcpStream {
    let socket = site.ask_raw(path);
    (&socket).take(3000).read_to_end(&mut Vec::new()).unwrap();
    socket
}
