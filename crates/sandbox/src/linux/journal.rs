//! How the helpers tell what happened. An exit status won't do, because a program can forge that.

use std::fs::{self, File};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Site;
use crate::{Incidents, Limit, SandboxError};

#[derive(Serialize, Deserialize)]
pub enum Event {
    PassedMemoryLimit,
    PassedProcessLimit,
    PassedDiskLimit,
    PassedFileLimit,
    LeftChildren,
    /// The system refused to start the program, with this error number.
    NotStarted(i32),
    /// A helper could not do its job.
    Failed(String),
}

pub fn open(site: &Site) -> io::Result<File> {
    File::options().create(true).append(true).open(site.journal())
}

pub fn append(mut journal: File, event: &Event) -> io::Result<()> {
    journal.write_all(&serde_json::to_vec(event)?)
}

pub fn write(site: &Site, event: &Event) {
    // There is no other way to tell. Whoever started the helper still sees that it has failed.
    let _ = open(site).and_then(|journal| append(journal, event));
}

pub fn read(site: &Site, memory_megabytes: u64) -> Result<Incidents, SandboxError> {
    let mut incidents = Incidents::default();
    if !site.journal().exists() {
        return Ok(incidents);
    }
    let mut limits = Vec::new();
    let journal = fs::read(site.journal())?;
    for event in serde_json::Deserializer::from_slice(&journal).into_iter() {
        match event.map_err(io::Error::from)? {
            Event::PassedMemoryLimit => limits.push(Limit::Memory(memory_megabytes)),
            Event::PassedProcessLimit => limits.push(Limit::Processes),
            Event::PassedDiskLimit => limits.push(Limit::Disk),
            Event::PassedFileLimit => limits.push(Limit::Files),
            Event::LeftChildren => incidents.left_children = true,
            Event::NotStarted(number) => {
                incidents.start_error = Some(io::Error::from_raw_os_error(number));
            }
            Event::Failed(cause) => return Err(io::Error::other(cause).into()),
        }
    }
    incidents.limit = limits.first().copied();
    Ok(incidents)
}
