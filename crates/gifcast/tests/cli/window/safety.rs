//! Who can reach the program, and what is left when gifcast has gone.

use std::fs::{Permissions, read, read_dir, set_permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use gifcast_testing::{Process, eventually, signal};

use super::{Hosted, desk};
use crate::{Folder, GIFCAST};

/// A form whose launcher has told the display and the authority file, and has started a stray.
fn form_with_a_stray() -> (Hosted, String, String) {
    let folder = desk();
    let script = "echo display $DISPLAY; echo authority $XAUTHORITY\n\
                  setsid sleep 600 >/dev/null 2>&1 &\nexec python3 form.py\n";
    folder.write("launch.sh", script);
    let form = Hosted::start_in(folder, "-- sh launch.sh");
    form.process.wait_for("focused");
    let [display, authority] = ["display ", "authority "].map(|word| form.process.wait_for(word));
    (form, display, authority)
}

/// The processes that run in `folder`, which all of gifcast's own do too.
fn processes_in(folder: &Path) -> Vec<PathBuf> {
    let processes = read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    processes.filter(|path| path.join("cwd").read_link().is_ok_and(|cwd| cwd == folder)).collect()
}

#[test]
#[ignore = "needs Xvfb, xdpyinfo, and python3 with tkinter"]
fn the_display_opens_only_with_a_secret_that_others_cannot_read() {
    let (form, display, authority) = form_with_a_stray();
    let opens_with = |authority: &str| {
        let mut visitor = form.folder.command("xdpyinfo", "");
        visitor.env("DISPLAY", &display).env("XAUTHORITY", authority);
        visitor.output().unwrap().status.success()
    };
    assert!(opens_with(&authority));
    assert!(!opens_with("/dev/null"));
    assert_eq!(Path::new(&authority).metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let secret = read(&authority).unwrap().split_off(read(&authority).unwrap().len() - 16);
    let in_hex: String = secret.iter().map(|byte| format!("{byte:02x}")).collect();
    for process in processes_in(&form.folder.path("").canonicalize().unwrap()) {
        let command_line = read(process.join("cmdline")).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&command_line).contains(&in_hex));
    }
    assert_eq!(form.site.post("keys", "enter").code(), 403);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_program_does_not_get_the_token() {
    let folder = desk();
    folder.write("tell.sh", "echo \"[$GIFCAST_TOKEN]\" >token");
    let mut window = folder.command(GIFCAST, "window --headless -- sh tell.sh");
    window.env("GIFCAST_TOKEN", "secret").output().unwrap();
    assert_eq!(folder.text("token"), "[]\n");
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn nothing_is_left_even_after_a_kill() {
    for name in ["TERM", "KILL"] {
        let (mut form, display, authority) = form_with_a_stray();
        let folder = form.folder.path("").canonicalize().unwrap();
        let socket = PathBuf::from(format!("/tmp/.X11-unix/X{}", &display[1..]));
        assert!(socket.exists());
        assert!(processes_in(&folder).len() >= 4);

        assert!(signal(form.process.id(), name));
        form.process.wait();
        eventually("all have ended", || processes_in(&folder).is_empty());
        assert!(!socket.exists());
        assert!(!Path::new(&authority).exists());
        assert!(!Path::new(&format!("/tmp/.X{}-lock", &display[1..])).exists());
    }
}

#[test]
fn an_xvfb_that_misses_its_signal_is_ended_all_the_same() {
    let misses_one = "trap 'trap - TERM' TERM";
    let misses_all = "trap '' TERM";
    for trap in [misses_one, misses_all] {
        let folder = Folder::new();
        // It says that it is ready but takes no connection, so gifcast gives up on it at once.
        let xvfb =
            format!("#!/bin/sh\n{trap}\necho ${{1#:}}\nfor _ in $(seq 900); do sleep 0.1; done\n");
        folder.write("bin/Xvfb", xvfb);
        set_permissions(folder.path("bin/Xvfb"), Permissions::from_mode(0o755)).unwrap();

        let script = "PATH=$PWD/bin:$PATH gifcast window --headless true";
        let mut window = Process::spawn(&mut folder.shell(script));
        eventually("gifcast has ended", || window.has_ended());
        assert_eq!(window.wait().code(), Some(1), "{}", window.output());
        let place = folder.path("").canonicalize().unwrap();
        eventually("all have ended", || processes_in(&place).is_empty());
    }
}
