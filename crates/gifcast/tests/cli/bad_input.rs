//! Each mistake gets one message with the cure, and harms no file.

use std::net::TcpListener;

use crate::{Folder, assert_fails};

#[test]
fn wrong_usage_is_explained() {
    let folder = Folder::new();
    folder.write("old.gif", "GIF89a, precious");
    folder.write("pong.keys", "# gifcast key file format: 1\n# game: pong\n");
    for (arguments, words) in [
        ("snak", ["\"snak\"", "snake"]),
        ("snake --zoom 0", ["--zoom", "1..=640"]),
        ("snake --zoom 10000", ["--zoom", "1..=640"]),
        ("snake --zoom 100 --port 0", ["zoom 100", "1 to 39"]),
        ("snake --fps 0", ["--fps", "0.1 to 1000"]),
        ("snake --fps NaN", ["--fps", "0.1 to 1000"]),
        ("snake --size 3x9", ["--size", "4 to 64"]),
        ("snake --token=", ["--token", "leave it out"]),
        ("snake --public-url example.org", ["--public-url", "https://"]),
        ("snake --headless", ["--headless", "--ticks"]),
        ("snake --keys pong.keys", ["pong", "not snake"]),
        ("snake --keys ./old.gif", ["--keys and --record", "its own file"]),
        ("snake --save-keys ./old.gif", ["--record and --save-keys", "its own file"]),
    ] {
        let output = folder.run(&format!("play --record old.gif {arguments}"));
        assert_fails(&output, 2, &words);
        assert!(
            output.stdout.is_empty() && folder.read("old.gif") == b"GIF89a, precious",
            "{arguments}"
        );
    }
}

#[test]
fn a_run_that_cannot_start_leaves_the_old_recording_alone() {
    let folder = Folder::new();
    folder.write("old.gif", "GIF89a, precious");
    folder.write("broken.keys", "1 up\n2 jump\n");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let busy = format!("--port {}", taken.local_addr().unwrap().port());
    for (arguments, words) in [
        (busy.as_str(), ["can't listen on 127.0.0.1", "--port 0"]),
        ("--keys broken.keys", ["broken.keys: line 2", "\"jump\" is not a key"]),
        ("--keys missing.keys", ["can't read", "missing.keys"]),
        ("--save-keys missing/keys", ["missing/keys", "create its folder"]),
        ("--save-keys .", ["can't write .", ";"]),
    ] {
        let output = folder.run(&format!("play snake --record old.gif {arguments}"));
        assert_fails(&output, 1, &words);
        assert!(
            output.stdout.is_empty() && folder.read("old.gif") == b"GIF89a, precious",
            "{arguments}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_what_fitted_readable() {
    let folder = Folder::new();
    let play = "gifcast play snake --demo --headless --seed 1 --zoom 1";
    // The limit is in blocks of 512 or 1024 bytes. One ends in the first batch, one in a later.
    for blocks in [9, 150] {
        let script = format!("ulimit -f {blocks}; {play} --record cut.gif");
        assert_fails(&folder.shell(&script).output().unwrap(), 1, &["cut.gif", "make room"]);
        let cut = folder.pictures_by_tick("cut.gif");
        assert!(folder.read("cut.gif").len() > blocks * 512 - 1000);

        let script = format!("{play} --record whole.gif --ticks {}", cut.len() - 1);
        crate::succeeded(folder.shell(&script).output().unwrap());
        assert!(folder.read("cut.gif") == folder.read("whole.gif"));
    }
    let script = format!("ulimit -f 3; {play} --save-keys keys");
    assert_fails(&folder.shell(&script).output().unwrap(), 1, &["keys", "make room"]);
    assert!(
        folder.status_of("play snake --headless --keys keys")["state"]["score"].as_i64() > Some(10)
    );
}

#[test]
fn floats_in_place_of_bytes_are_named() {
    let folder = Folder::new();
    folder.write("frames", [&b"P5 4 4 255\n"[..], &[0.5_f64.to_le_bytes(); 16].concat()].concat());
    assert_fails(&folder.run("show --headless frames"), 1, &["frame 2", "uint8"]);
    folder.write("frames", [0; 16]);
    assert_fails(&folder.run("show --headless frames"), 1, &["frame 1", "--raw WxH"]);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_it_quietly() {
    let script = "gifcast play snake --demo --headless --record /dev/stdout | head -c 6";
    let output = Folder::new().shell(script).output().unwrap();
    assert_eq!((output.stdout, output.stderr), (b"GIF89a".to_vec(), vec![]));
}

#[cfg(unix)]
#[test]
fn a_recording_on_standard_output_has_it_to_itself() {
    let folder = Folder::new();
    for target in ["/dev/stdout | cat >a.gif", "/dev/stdout >a.gif", "a.gif >a.gif"] {
        let script = format!("gifcast play snake --ticks 3 --headless --record {target}");
        assert!(folder.shell(&script).output().unwrap().stderr.starts_with(b"{"));
        assert!(
            folder.pictures_by_tick("a.gif").len() == 4 && folder.read("a.gif").ends_with(b";")
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_frame_that_the_system_has_no_memory_for_is_refused_with_the_cure() {
    let folder = Folder::new();
    folder.write("large.pgm", [b"P5 4096 4096 255\n", &vec![0; 4096 * 4096][..]].concat());
    for options in ["", "--raw 4096x4096"] {
        let script = format!("ulimit -v 400000; gifcast show --headless {options} < large.pgm");
        let output = folder.shell(&script).output().unwrap();
        assert_fails(&output, 1, &["4096×4096", "MB of memory", "ulimit -v"]);
    }
}
