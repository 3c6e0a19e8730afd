//! The two ways to get a program's window into a browser.

use std::process::Command;

use gifcast_testing::{Process, Site, Usage, eventually, free_port};

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Gifcast,
    TigerVnc,
}

/// A program, and what serves its window.
pub struct Serving {
    pub site: Site,
    /// The page that steers, after the site's address.
    pub page: &'static str,
    _program: Option<Process>,
    servers: Vec<Process>,
}

/// `python3` with one of the programs beside this file, and its arguments.
pub fn python(program: &str) -> Command {
    let mut command = Command::new("python3");
    command.args(program.split(' ')).env("SDL_AUDIODRIVER", "dummy");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/window"));
    command
}

impl Way {
    pub fn serve(self, program: &str) -> Serving {
        match self {
            Way::Gifcast => with_gifcast(python(program)),
            Way::TigerVnc => with_tiger_vnc(python(program)),
        }
    }
}

fn with_gifcast(program: Command) -> Serving {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gifcast"));
    command.args("window --port 0 --token t --".split(' '));
    command.arg(program.get_program()).args(program.get_args());
    let server = Process::spawn(command.current_dir(program.get_current_dir().unwrap()));
    Serving { site: server.site(), page: "?token=t&embed", _program: None, servers: vec![server] }
}

/// Its display is just as large as the window, which is its best case.
fn with_tiger_vnc(mut program: Command) -> Serving {
    let (vnc_port, web_port) = (free_port(), free_port());
    let options =
        "-displayfd 1 -geometry 800x600 -depth 24 -SecurityTypes None -localhost -rfbport";
    let display = Process::spawn(
        Command::new("Xtigervnc").args(options.split(' ')).arg(vnc_port.to_string()),
    );
    let number = || display.output().lines().find_map(|line| line.parse::<u32>().ok());
    eventually("Xtigervnc is ready", || number().is_some());
    let program = Process::spawn(program.env("DISPLAY", format!(":{}", number().unwrap())));

    let addresses = [web_port, vnc_port].map(|port| format!("127.0.0.1:{port}"));
    let bridge = Process::spawn(
        Command::new("websockify").args(["--web", "/usr/share/novnc"]).args(&addresses),
    );
    bridge.wait_for("proxying from");
    Serving {
        site: Site::new(format!("http://{}/", addresses[0])),
        page: "vnc_lite.html",
        _program: Some(program),
        servers: vec![bridge, display],
    }
}

impl Serving {
    /// The time of the servers and the display so far, but not of the program.
    pub fn cpu_seconds(&self) -> f64 {
        let is_program = |child: &Usage| child.name() == "python3";
        let of_family = |server: Usage| {
            let children = server.children().filter(|child| !is_program(child));
            server.cpu_seconds() + children.map(|child| child.cpu_seconds()).sum::<f64>()
        };
        self.servers.iter().map(Process::usage).map(of_family).sum()
    }
}
