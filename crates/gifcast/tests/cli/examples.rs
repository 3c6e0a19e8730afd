//! The Rust examples, run as their comments say.

use std::path::PathBuf;
use std::process::Command;

use gifcast_testing::{Process, Site, eventually};

use crate::{Folder, GIFCAST, succeeded};

/// Builds an example of the workspace, which `cargo test` has usually done already.
fn example(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--workspace", "--examples", "--message-format=json"]);
    // Build scripts watch these, so Cargo would build much again, now and for the next `cargo test`.
    for (variable, _) in std::env::vars().filter(|(variable, _)| describes_our_crate(variable)) {
        cargo.env_remove(variable);
    }
    let messages = String::from_utf8(succeeded(cargo.output().unwrap())).unwrap();
    let mut built =
        messages.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    built.find(|message| message["target"]["name"] == name).unwrap()["executable"]
        .as_str()
        .unwrap()
        .into()
}

/// Whether Cargo sets this variable to tell a test about the crate that it belongs to.
fn describes_our_crate(variable: &str) -> bool {
    ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].iter().any(|start| variable.starts_with(start))
}

#[test]
fn a_game_on_the_kit_alone_speaks_the_protocol() {
    let folder = Folder::new();
    folder.write("keys", "1 right\n4 -right");
    let red_dot_with = |seed: u32| {
        let arguments =
            format!("run --headless --zoom 1 --seed {seed} --keys keys --record a.gif --");
        succeeded(folder.command(GIFCAST, &arguments).arg(example("catch")).output().unwrap());
        let pictures = folder.pictures("a.gif");
        let player: Vec<_> =
            pictures.iter().flat_map(|picture| picture.places_of([255; 3])).collect();
        assert_eq!(player, [8, 9, 10, 11, 11].map(|x| (x, 8)));
        pictures[4].places_of([255, 0, 0]).next().unwrap()
    };
    assert_eq!(red_dot_with(1), red_dot_with(1));
    assert_ne!(red_dot_with(1), red_dot_with(2));
}

#[test]
fn a_program_with_a_screen_of_its_own_takes_keys_and_the_pointer() {
    let paint = Process::spawn(&mut Command::new(example("paint")));
    let link = paint.wait_for("Open ");
    let (address, query) = link.split_once('?').unwrap();
    let site = Site::new(address);
    site.press(&format!("?{query}"), "down -down");
    eventually("it has painted", || site.still().at(16 * 16, 17 * 16) == [255; 3]);
    assert_eq!(site.still().at(16 * 16, 16 * 16), [0, 0, 255]);

    site.press(&format!("?{query}"), "@2,3 mouse1 @8,3 -mouse1 @5,3 mouse3 -mouse3");
    let painted = || site.still().places_of([255, 255, 0]).count() / (16 * 16);
    eventually("the pointer has painted a line with a gap", || painted() == 6);
}
