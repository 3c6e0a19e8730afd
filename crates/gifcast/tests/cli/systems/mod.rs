//! What Windows and macOS do otherwise than Linux, with the same results on all three. `.ci/wine`
//! runs these for Windows.

mod python;
#[cfg(windows)]
mod windows;

use std::io::Write;
use std::net::{Ipv6Addr, TcpListener};

use gifcast_testing::{Site, eventually};

use crate::{Folder, assert_fails, corners, succeeded};

#[test]
fn a_pipe_is_shown_as_it_comes_and_a_file_is_paced() {
    let folder = Folder::new();
    let mut show = folder.start("show --port 0");
    let mut input = show.input();
    input.write_all(b"P3 1 1 255 9 8 7\n").unwrap();
    let site = show.site();
    eventually("the frame shows", || site.still().at(0, 0) == [9, 8, 7]);
    assert!(site.status()["fps"].is_null());

    folder.write("frames", "P3 1 1 255 9 8 7\n");
    let show = folder.start("show frames --port 0");
    assert!(show.site().status()["fps"].is_number());
}

#[test]
fn a_device_takes_a_recording_and_no_unused_output_stays_behind() {
    let folder = Folder::new();
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let play = format!("play snake --headless --ticks 3 --record {nowhere} --save-keys {nowhere}");
    assert_eq!(folder.status_of(&play)["tick"], 3);
    assert_fails(&folder.run(&format!("show --watch {nowhere}")), 2, &["one file"]);

    assert_fails(&folder.run("check snake --csv marks.csv"), 1, &["nothing was marked"]);
    assert!(!folder.path("marks.csv").exists());
}

#[test]
fn a_pipe_of_an_old_powershell_is_named() {
    let folder = Folder::new();
    succeeded(folder.run("maze -o maze.png"));
    let jpeg = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\n".to_vec();
    let netpbm = [&b"P6\n4 4\n255\n"[..], &[200, 30, 10].repeat(16)].concat();
    // Version 5 writes ASCII, and later ones UTF-8.
    let stand_ins = ['?', 'ë', char::REPLACEMENT_CHARACTER];
    for image in [folder.read("maze.png"), jpeg, netpbm] {
        for stand_in in stand_ins {
            let letter = |&byte: &u8| if byte < 128 { byte.into() } else { stand_in };
            let text: String = image.iter().map(letter).collect();
            folder.write("piped", text.lines().flat_map(|line| [line, "\r\n"]).collect::<String>());
            assert_fails(
                &folder.run("show piped --headless"),
                1,
                &["PowerShell before 7.4", "cmd"],
            );
        }
    }

    // This colour is UTF-8, and that grey a question mark.
    for (header, pixel) in [("P6\r\n4 4\r\n255\r\n", [200, 150, 50]), ("P6\n4 4\n255\n", [63; 3])] {
        folder.write("right", [header.as_bytes(), &pixel.repeat(16)].concat().repeat(2));
        folder.status_of("show right --headless --record a.gif");
        assert_eq!(corners(&folder.pictures("a.gif")), [pixel; 2]);
    }
}

#[test]
fn wildcards_that_the_shell_has_left_are_expanded() {
    let folder = Folder::new();
    for file in
        ["class [1]/ada/a.txt", "class [1]/bob/a.txt", "class [1]/.git/a", "class [1]/a.txt"]
    {
        folder.write(file, "");
    }
    let mut check = folder.command(crate::GIFCAST, "check snake --no-sandbox --each");
    let output = check.arg("class [1]/*/").output().unwrap();
    let told = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(told.contains("ada") && told.contains("bob"), "{told}");
    assert!(!told.contains(".git") && !told.contains("Leaving out"), "{told}");
    assert_fails(&folder.run("check snake --each absent/*"), 2, &["no folder or file absent/*"]);

    folder.write("ab", "");
    let table = String::from_utf8(succeeded(folder.run("logic table a*b"))).unwrap();
    assert!(table.contains("Together: a*b"), "{table}");
}

#[test]
fn a_port_that_is_busy_on_all_addresses_or_on_one_is_noticed() {
    let folder = Folder::new();
    for (theirs, ours) in [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")] {
        let other = TcpListener::bind((theirs, 0)).unwrap();
        let port = other.local_addr().unwrap().port();
        let output =
            folder.run(&format!("play snake --demo --ticks 1 --host {ours} --port {port}"));
        assert_fails(&output, 1, &["can't listen", "choose another --port"]);
    }
}

#[test]
#[ignore = "needs IPv6"]
fn all_addresses_of_ipv6_include_those_of_ipv4() {
    let folder = Folder::new();
    let game = folder.start("play snake --host :: --port 0");
    let site = game.site();
    let (host, port) = site.authority().rsplit_once(':').unwrap();
    assert_eq!(host, format!("[{}]", Ipv6Addr::LOCALHOST));
    assert!(Site::new(format!("http://127.0.0.1:{port}/")).is_healthy());
}
