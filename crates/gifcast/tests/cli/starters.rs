//! `gifcast new`: each starter runs by the very commands that are printed.

use crate::{Folder, assert_fails, succeeded};

#[cfg(unix)]
fn assert_runs(language: &str) {
    let folder = Folder::new();
    let mut new = folder.command(crate::GIFCAST, &format!("new --lang {language} --"));
    let printed =
        String::from_utf8(succeeded(new.arg("-it's $my game").output().unwrap())).unwrap();
    let commands = printed.split_once("Start it with:").unwrap().1;

    folder.write("keys", "1 up\n2 -up space\n3 left\n4 right down\n5 right");
    let options = "run --headless --timeout 100 --keys ../keys --record ../a.gif";
    let mut shell = folder.shell(&commands.replacen("run", options, 1));
    succeeded(shell.env_remove("CARGO_TARGET_DIR").output().unwrap());
    let expected = [[85; 3], [255, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];
    let pictures = folder.pictures("a.gif");
    assert_eq!(crate::corners(&pictures), expected);
    assert!(pictures.iter().all(|picture| picture.shows(1, &picture.pixels[..1])));
}

#[cfg(unix)]
#[test]
fn rust() {
    assert_runs("Rust");
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn python() {
    assert_runs("py");
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C compiler"]
fn c() {
    assert_runs("c");
}

#[cfg(unix)]
#[test]
#[ignore = "needs ghc"]
fn haskell() {
    assert_runs("haskell");
}

#[test]
fn it_never_overwrites_and_then_writes_nothing() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "mine");
    assert_fails(&folder.run("new . --lang rust"), 1, &["Cargo.toml exists already"]);
    assert!(folder.read("Cargo.toml") == b"mine" && !folder.path("src").exists());

    succeeded(folder.run("new . --lang python"));
    assert_fails(&folder.run("new Cargo.toml/game --lang c"), 1, &["can't write"]);
    assert_fails(&folder.run("new other --lang cobol"), 2, &["python, c, rust, haskell"]);
}
