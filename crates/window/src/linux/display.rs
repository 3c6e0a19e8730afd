//! Starts an Xvfb that only this user can open, and that ends when we do.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::fs::{MemfdFlags, Mode, fchmod, memfd_create};
use rustix::process::{Pid, Signal, kill_process_group};
use x11rb::rust_connection::DefaultStream;

use super::installing::how_to_install;
use super::{Connection, Result};
use crate::WindowError;

/// A shell leads Xvfb's process group, and waits on a pipe that only we hold. However we end, the
/// pipe closes and the shell asks Xvfb to end, which then removes its socket. Xvfb can sleep
/// through a signal, so the shell asks twice, and then kills it.
const GUARDIAN: &str = "
trap '' HUP INT QUIT TERM
read -r never
for request in first second; do
    kill -TERM 0
    command -p sleep 1
done
kill -KILL 0
";

/// Xvfb would choose the lowest number that seems free. In a container, that can be the number of
/// a real desktop, whose socket it would then replace.
const NUMBERS: std::ops::Range<u32> = 1000..50_000;

/// Another display may have taken the number just now.
const TRIES: usize = 3;

const COOKIE_KIND: &[u8] = b"MIT-MAGIC-COOKIE-1";

pub struct Display {
    number: u32,
    cookie: [u8; 16],
    /// It has no name, so nothing is left of it. Programs reach it by way of `/proc`.
    authority: File,
    guardian: Child,
    xvfb: Option<Child>,
}

impl Display {
    /// Returns once it takes connections.
    pub fn start(size: (u16, u16)) -> Result<Display> {
        for _ in 1..TRIES {
            match Display::try_to_start(size) {
                Err(WindowError::XvfbFailed(_)) => {}
                outcome => return outcome,
            }
        }
        Display::try_to_start(size)
    }

    fn try_to_start((width, height): (u16, u16)) -> Result<Display> {
        let mut display = Display::prepare()?;
        let mut log = nameless_file()?;
        let mut command = Command::new("Xvfb");
        command.arg(display.name()).args(["-screen", "0", &format!("{width}x{height}x24")]);
        command.args(["-auth", &display.authority_path(), "-nolisten", "tcp"]);
        // The page draws the pointer, and no screen saver must blank the picture.
        command.args(["-displayfd", "1", "-dpi", "96", "-nocursor", "-s", "0", "-noreset"]);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        command.process_group(display.guardian.id() as i32);
        let xvfb = command.spawn().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => WindowError::NoXvfb { how_to_install: how_to_install() },
            _ => cause.into(),
        })?;

        // It writes its number when it is ready.
        let mut number = String::new();
        if let Some(output) = &mut display.xvfb.insert(xvfb).stdout {
            BufReader::new(output).read_line(&mut number)?;
        }
        if number.trim() == display.number.to_string() {
            return Ok(display);
        }
        let mut complaint = Vec::new();
        log.rewind()?;
        log.read_to_end(&mut complaint)?;
        Err(WindowError::XvfbFailed(String::from_utf8_lossy(&complaint).trim().to_owned()))
    }

    fn prepare() -> io::Result<Display> {
        let number = free_number()?;
        let mut cookie = [0; 16];
        getrandom::fill(&mut cookie)?;
        let mut authority = nameless_file()?;
        authority.write_all(&authority_entries(number, &cookie))?;

        let mut guardian = Command::new("/bin/sh");
        guardian.args(["-c", GUARDIAN, "gifcast-guardian"]).process_group(0);
        guardian.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let display =
            Display { number, cookie, authority, guardian: guardian.spawn()?, xvfb: None };
        // An Xvfb that can't read this file would let everybody in.
        File::open(display.authority_path())?;
        Ok(display)
    }

    /// The value for `DISPLAY`.
    pub fn name(&self) -> String {
        format!(":{}", self.number)
    }

    /// The value for `XAUTHORITY`.
    pub fn authority_path(&self) -> String {
        // Inside some containers, `/proc` knows this process by another number than it does itself.
        let process = Path::new("/proc/self").canonicalize().unwrap_or_default();
        format!("{}/fd/{}", process.display(), self.authority.as_raw_fd())
    }

    pub fn connect(&self) -> Result<Connection> {
        // Unlike the socket in the file system, this one is there even if `/tmp` can't be written.
        let address = SocketAddr::from_abstract_name(socket_name(self.number))?;
        let (stream, _) = DefaultStream::from_unix_stream(UnixStream::connect_addr(&address)?)?;
        let (kind, cookie) = (COOKIE_KIND.to_vec(), self.cookie.to_vec());
        Ok(Connection::connect_to_stream_with_auth_info(stream, 0, kind, cookie)?)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.guardian.stdin = None;
        if let Some(xvfb) = &mut self.xvfb {
            // One that was killed has left its socket.
            if xvfb.wait().is_ok_and(|status| status.signal().is_some()) {
                let _ = std::fs::remove_file(socket_name(self.number));
            }
        }
        // Xvfb has gone, so the guardian need not go on asking.
        let _ = kill_process_group(Pid::from_child(&self.guardian), Signal::KILL);
        let _ = self.guardian.wait();
    }
}

fn socket_name(number: u32) -> String {
    format!("/tmp/.X11-unix/X{number}")
}

fn free_number() -> io::Result<u32> {
    loop {
        let number = NUMBERS.start + getrandom::u32()? % (NUMBERS.end - NUMBERS.start);
        if !Path::new(&socket_name(number)).exists() {
            return Ok(number);
        }
    }
}

fn nameless_file() -> io::Result<File> {
    let file = memfd_create("gifcast", MemfdFlags::CLOEXEC)?;
    fchmod(&file, Mode::RUSR | Mode::WUSR)?;
    Ok(file.into())
}

/// The contents of an authority file. Some libraries find only an entry with this machine's name,
/// and the entry for any machine holds even if that name changes.
fn authority_entries(number: u32, cookie: &[u8]) -> Vec<u8> {
    const THIS_MACHINE: u16 = 256;
    const ANY_MACHINE: u16 = u16::MAX;

    let system = rustix::system::uname();
    let mut bytes = Vec::new();
    for (family, machine) in [(THIS_MACHINE, system.nodename().to_bytes()), (ANY_MACHINE, b"")] {
        bytes.extend(family.to_be_bytes());
        for field in [machine, number.to_string().as_bytes(), COOKIE_KIND, cookie] {
            bytes.extend((field.len() as u16).to_be_bytes());
            bytes.extend(field);
        }
    }
    bytes
}
