//! Makes sure that a program and all it starts end with us, even if we are killed.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

use super::command::without_secrets;

/// Ctrl-C reaches no process that was started with this flag.
const NEW_PROCESS_GROUP: u32 = 0x200;

/// Windows ends all processes of this job when its handle closes.
pub struct Family(Job);

impl Family {
    /// A family without members.
    pub fn new() -> io::Result<Family> {
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        Job::create_with_limit_info(&limits).map(Family).map_err(io::Error::other)
    }

    /// Starts a member, which the terminal's Ctrl-C doesn't reach.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut child = without_secrets(command).creation_flags(NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = self.0.assign_process(child.as_raw_handle() as isize)
            // One that has ended already can join no job, and needs none.
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(io::Error::other(error));
        }
        Ok(child)
    }

    /// Ends all of it. Returns how many processes were still there.
    pub fn end(self) -> usize {
        self.0.query_process_id_list().map_or(0, |ids| ids.len())
    }
}
