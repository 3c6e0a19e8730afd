//! Makes sure that a program and all it starts end with us, even if we are killed.

use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::SystemTime;

use super::command::without_secrets;

/// A shell leads the program's process group, and waits on a pipe that only we hold. However we
/// end, the pipe closes and the shell kills the group. On Linux it also finds the descendants that
/// have left the group, by a mark in the environment that they inherited.
const GUARDIAN: &str = r#"
trap '' HUP INT PIPE QUIT TERM
read -r never
for file in $(grep -lsF "GIFCAST_FAMILY_$$_$1=" /proc/[0-9]*/environ); do
    id=${file#/proc/}
    kill -KILL "${id%/*}" && echo
done
kill -KILL 0
"#;

/// A program and all that it starts. Dropping this ends them.
pub struct Family {
    guardian: Child,
    mark: String,
}

impl Family {
    /// A family without members.
    pub fn new() -> io::Result<Family> {
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let mut guardian = Command::new("/bin/sh");
        guardian.args(["-c", GUARDIAN, "gifcast-guardian"]).arg(time.to_string());
        guardian.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let guardian = guardian.process_group(0).spawn()?;
        Ok(Family { mark: format!("GIFCAST_FAMILY_{}_{time}", guardian.id()), guardian })
    }

    /// Starts a member, which the terminal's keys and signals don't reach.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        self.spawn_on_terminal(command.process_group(self.guardian.id() as i32))
    }

    /// Starts a member that shares our terminal. Only on Linux can it be found again.
    pub fn spawn_on_terminal(&self, command: &mut Command) -> io::Result<Child> {
        without_secrets(command).env(&self.mark, "1").spawn()
    }

    /// Ends all of it. Returns how many processes were still there, where the system can tell.
    pub fn end(mut self) -> usize {
        self.guardian.stdin = None;
        self.guardian.stdout.take().map_or(0, |lines| BufReader::new(lines).lines().count())
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.guardian.wait();
    }
}
