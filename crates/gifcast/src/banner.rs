//! What a server prints when it starts.

use std::io::{self, IsTerminal, Write};

use gifcast_port::About;
use gifcast_server::{DEFAULT_PORT, Links, Server};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::exit::say;
use crate::place::Place;

/// Prints the `links` of something that can't be steered.
pub fn announce_watching(server: &Server, links: &Links) {
    announce(&mut anstream::stdout(), server, links, &About::default(), false);
}

/// Prints the `links` of one of the server's screens.
pub fn announce(
    output: &mut dyn Write,
    server: &Server,
    links: &Links,
    about: &About,
    has_terminal: bool,
) {
    // A server is useful even if nobody reads this.
    let _ = output.write_all(banner(links, about, has_terminal).as_bytes());
    draw_qr_code(links, about);
    tell_of_busy_port(server);
    tell_of_place(links);
}

/// Says what it takes to open the links, where a hosted workplace has made them.
pub fn tell_of_place(links: &Links) {
    Place::of(links).into_iter().flat_map(|place| place.advice(links)).for_each(say);
}

pub fn tell_of_busy_port(server: &Server) {
    if server.found_default_port_busy() {
        say(format_args!("Port {DEFAULT_PORT} is busy, so a free one was taken."));
    }
}

fn banner(links: &Links, about: &About, has_terminal: bool) -> String {
    let steers = about.takes_input();
    let mut lines = vec![format!("Listening on {}", links.local)];
    let mut row = |label: &str, text: &str| lines.push(format!("  {label:<9}{text}"));

    // In a hosted workplace the browser is on another machine, where local links lead nowhere.
    let is_hosted = Place::of(links).is_some();
    if steers && !is_hosted {
        row("Play", &links.steering(&links.local));
    }
    if links.is_private() && !is_hosted {
        row("Watch", &links.watching(&links.local));
    }
    let public_label = match (is_hosted, steers) {
        (true, true) => "Watch",
        (true, false) => "Open",
        (false, _) => "Public",
    };
    for (label, address) in [("Network", &links.network), (public_label, &links.public)] {
        let Some(address) = address else { continue };
        row(label, &links.watching(address));
        if steers {
            row("Play", &links.steering(address));
        }
    }
    let seats = links.seats(links.widest());
    for (label, link) in ["Player 1", "Player 2"].into_iter().zip(seats) {
        row(label, &link);
    }
    if steers && !about.is_window {
        row("Seed", &about.seed.to_string());
    }
    if has_terminal && about.senses.keyboard {
        row("Keys", "What you type here goes to the program · Ctrl-C: Quit");
    } else if has_terminal {
        // A terminal has no pointer.
        let controls = about.controls.iter().filter(|control| !control.keys.is_empty());
        let keys = controls.map(|control| format!("{}: {}", control.label(), control.action));
        row("Keys", &keys.chain(["Esc: Quit".to_owned()]).collect::<Vec<_>>().join(" · "));
    }
    lines.join("\n") + "\n"
}

/// Draws a QR code of the address that others can reach, if standard output is a terminal. It can't
/// steer, because whoever sees the screen can scan it.
fn draw_qr_code(links: &Links, about: &About) {
    // A phone is not logged in to a proxy.
    let address = if links.needs_login { links.network.as_deref() } else { links.shared() };
    let Some(address) = address.filter(|_| io::stdout().is_terminal()) else { return };
    let address = links.watching(address);
    let Some(code) = qr_code(&address) else { return };
    let action = if about.takes_input() { "watch at" } else { "open" };
    let _ = writeln!(anstream::stdout(), "Scan to {action} {address}\n{code}");
}

/// `None` if the link is too long for a QR code.
fn qr_code(link: &str) -> Option<String> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let text = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    // Scanners want dark on light, whatever the terminal's own colours are.
    let lines: Vec<_> = text.lines().map(|line| format!("\x1b[97;40m{line}\x1b[0m")).collect();
    Some(lines.join("\n"))
}
