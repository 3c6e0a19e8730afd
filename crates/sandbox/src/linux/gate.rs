//! The gate gives up its rights, and then becomes the program.

use std::convert::Infallible;
use std::fs;
use std::io;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, exit};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use nix::sys::signal::{Signal, raise};
use rustix::process::{Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::calls::{self, Signals};
use super::journal::{self, Event};
use super::{Plan, Site};
use crate::MAX_DISK_MEGABYTES;

/// The first version of Landlock that keeps signals inside. It came with Linux 6.12.
const LANDLOCK: ABI = ABI::V6;

const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// For each process. Pipes and sockets hold memory that the warden doesn't see.
const MAX_DESCRIPTORS: u64 = 1024;

pub fn run(site: &Site, plan: &Plan) -> io::Result<Infallible> {
    wait_for_the_warden()?;
    close_inherited_descriptors()?;
    // It is opened now, because its folder will be out of reach. The program doesn't inherit it.
    let journal = journal::open(site)?;
    let Err(event) = become_the_program(site, plan);
    journal::append(journal, &event)?;
    exit(1)
}

fn become_the_program(site: &Site, plan: &Plan) -> Result<Infallible, Event> {
    give_up_rights(site, plan).map_err(|cause| Event::Failed(cause.to_string()))?;
    let Some((program, arguments)) = plan.command.split_first() else { exit(0) };
    let cause = Command::new(program).args(arguments).exec();
    Err(cause.raw_os_error().map_or_else(|| Event::Failed(cause.to_string()), Event::NotStarted))
}

fn wait_for_the_warden() -> io::Result<()> {
    nix::sys::ptrace::traceme()
        .map_err(|cause| io::Error::other(format!("ptrace is not allowed ({cause})")))?;
    Ok(raise(Signal::SIGSTOP)?)
}

/// The user's shell may have passed on open files and sockets, which no rule would cover.
fn close_inherited_descriptors() -> io::Result<()> {
    let entries: Vec<_> = fs::read_dir("/proc/self/fd")?.collect::<io::Result<_>>()?;
    let numbers: Vec<RawFd> =
        entries.into_iter().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for number in numbers.into_iter().filter(|&number| number > 2) {
        // One of them was the listing's own, and is closed already.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}

fn give_up_rights(site: &Site, plan: &Plan) -> io::Result<()> {
    std::env::set_current_dir(site.work())?;
    // In a session of its own, it has no terminal, and no process group in common with others.
    rustix::process::setsid()?;
    step_back()?;
    limit(Resource::Fsize, MAX_DISK_MEGABYTES << 20)?;
    limit(Resource::Nofile, MAX_DESCRIPTORS)?;

    let signals = match confine_files(site, plan).map_err(io::Error::other)? {
        LandlockStatus::Available { effective_abi, .. } if effective_abi >= LANDLOCK => {
            Signals::KeptInsideByLandlock
        }
        LandlockStatus::Available { .. } => Signals::OnlyToTheFirstProcess,
        _ => return Err(io::Error::other("Landlock is missing or off; it came with Linux 5.13")),
    };
    // This matters when the user is root, as in most containers.
    let none = CapabilitySet::empty();
    let capabilities = CapabilitySets { effective: none, permitted: none, inheritable: none };
    rustix::thread::set_capabilities(None, capabilities)?;
    calls::restrict(signals).map_err(calls::failure)
}

/// When the machine is short of time or of memory, the program should feel that first.
fn step_back() -> io::Result<()> {
    rustix::process::nice(5)?;
    // Some containers don't allow it, and the warden limits the memory in any case.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    Ok(())
}

/// Sets the limit of `resource` to `most`, or as near to that as the user's own allows.
pub fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let allowed = rustix::process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let most = Some(most.min(allowed));
    Ok(rustix::process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

fn confine_files(site: &Site, plan: &Plan) -> Result<LandlockStatus, RulesetError> {
    let everything = AccessFs::from_all(LANDLOCK);
    let status = Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(&plan.readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(&plan.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules([site.home()], everything))?
        .restrict_self()?;
    Ok(status.landlock)
}
