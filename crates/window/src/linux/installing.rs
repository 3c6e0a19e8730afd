//! Says how to get Xvfb.

use std::env;

/// Each package manager, and how it installs Xvfb.
const COMMANDS: &[(&str, &str)] = &[
    ("apt-get", "apt-get install xvfb"),
    ("dnf", "dnf install xorg-x11-server-Xvfb"),
    ("yum", "yum install xorg-x11-server-Xvfb"),
    ("zypper", "zypper install xorg-x11-server-Xvfb"),
    ("pacman", "pacman -S xorg-server-xvfb"),
    ("apk", "apk add xvfb"),
];

pub fn how_to_install() -> String {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_there =
        |program: &str| env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let known = COMMANDS.iter().find(|(manager, _)| is_there(manager));
    let (_, command) = known.unwrap_or(&COMMANDS[0]);
    let system = if known.is_some() { "Install it" } else { "On Debian and Ubuntu, install it" };
    if rustix::process::geteuid().is_root() {
        format!("{system} with `{command}`.")
    } else {
        format!("{system} with `sudo {command}`, or ask an administrator to.")
    }
}
