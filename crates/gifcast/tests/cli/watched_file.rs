//! `gifcast show --watch`

use std::io::Write;
use std::time::Duration;

use gifcast_testing::{Site, eventually};

use crate::{Folder, assert_fails, corners};

fn frame(level: u8) -> Vec<u8> {
    [&b"P5 2 2 255\n"[..], &[level; 4]].concat()
}

#[track_caller]
fn wait_for_level(site: &Site, level: u8) {
    eventually("the file shows", || site.is_healthy() && site.still().pixels[0] == [level; 3]);
}

#[test]
fn the_file_is_followed_however_it_is_written() {
    let folder = Folder::new();
    let mut show = folder.start("show --watch out/plot --port 0 --fps 50 --ticks 4 --record a.gif");
    let (site, path) = (show.site(), folder.path("out/plot"));
    show.wait_for("Waiting for out/plot");
    assert_eq!(site.status()["phase"], "waiting");
    for level in [1, 2] {
        folder.write("out/plot", frame(level));
        wait_for_level(&site, level);
    }

    folder.write("new", frame(3));
    std::fs::rename(folder.path("new"), &path).unwrap();
    wait_for_level(&site, 3);

    std::fs::remove_dir_all(folder.path("out")).unwrap();
    std::fs::create_dir(folder.path("out")).unwrap();
    let mut file = std::fs::File::create(&path).unwrap();
    for piece in frame(4).chunks(4) {
        std::thread::sleep(Duration::from_millis(100));
        assert_eq!(site.still().pixels[0], [3; 3]);
        file.write_all(piece).unwrap();
    }
    wait_for_level(&site, 4);
    assert!(!show.output().contains("warning"), "{}", show.output());

    folder.write("out/plot", frame(5));
    assert!(show.wait().success());
    assert_eq!(corners(&folder.pictures("a.gif")), [1, 2, 3, 4, 5].map(|level| [level; 3]));
}

#[test]
fn a_file_that_stays_wrong_is_reported_and_the_last_good_one_stays() {
    let folder = Folder::new();
    folder.write("plot", frame(1));
    let show = folder.start("show plot --watch --port 0");
    let site = show.site();
    wait_for_level(&site, 1);
    folder.write("plot", "P2 1 1 9 10\n");
    show.wait_for("above the header's maximum");
    eventually("viewers are told", || site.status()["message"] != "");
    wait_for_level(&site, 1);

    folder.write("plot", frame(2));
    wait_for_level(&site, 2);
    assert_eq!(site.status()["message"], "");
}

#[test]
fn what_cannot_be_watched_is_refused() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("", "FILE"),
        (".", "one file"),
        ("-", "one file"),
        ("a.png --headless", "--headless"),
        ("a.gif --record a.gif", "its own file"),
    ] {
        assert_fails(&folder.run(&format!("show --watch {arguments}")), 2, &[words]);
    }
}
