//! The system calls that a program may make. Any other fails as if Linux didn't have it, so a call
//! that Linux gains later is forbidden too.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;

use nix::libc;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCondition,
    SeccompFilter, SeccompRule,
};
use syscalls::Sysno;

/// These reach only the program's own processes and descriptors, or files that Landlock guards.
/// The lists hold the names of both architectures.
const ALLOWED: &str = "
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice
    tee copy_file_range close close_range dup dup2 dup3 pipe pipe2 fcntl flock fsync fdatasync
    ftruncate fadvise64 readahead open openat creat access faccessat faccessat2 stat lstat fstat
    newfstatat fstatat statx statfs fstatfs getdents getdents64 readlink readlinkat getcwd chdir
    fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink
    symlinkat mknod mknodat umask

    brk mmap munmap mremap mprotect madvise msync mincore membarrier memfd_create get_mempolicy
    pkey_alloc pkey_free pkey_mprotect map_shadow_stack

    fork vfork execve execveat exit exit_group wait4 waitid setsid setpgid getsid getpgid getpgrp
    getpid getppid gettid getuid geteuid getresuid getgid getegid getresgid getgroups setuid setgid
    setresuid setresgid capget prctl arch_prctl set_tid_address set_robust_list rseq futex
    futex_waitv sched_yield sched_getaffinity sched_getparam sched_getscheduler
    sched_get_priority_min sched_get_priority_max getpriority getcpu getrlimit setrlimit getrusage
    times sysinfo uname getrandom

    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack signalfd signalfd4 restart_syscall pause alarm getitimer setitimer timer_create
    timer_settime timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime
    timerfd_gettime nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time

    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    epoll_pwait2 eventfd eventfd2 sendto sendmsg recvfrom recvmsg shutdown getsockname getpeername
    getsockopt";

/// These could change other files and processes, which Landlock doesn't prevent. Build tools give
/// up if they fail, so they succeed and do nothing.
const PRETENDED: &str = "
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat
    setpriority sched_setaffinity sched_setscheduler sched_setparam setsockopt";

/// These could change other files, or take room past the limit. Programs do without them if the
/// disk seems not to have them.
const UNSUPPORTED: &str = "
    getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    removexattr lremovexattr fremovexattr fallocate";

const SIGNALLING: &str = "kill tkill tgkill";

/// The warden gets to make the program's files executable before these go on.
const STARTING: &str = "execve execveat";

/// Whom the program may send signals to.
pub enum Signals {
    KeptInsideByLandlock,
    /// Without Landlock's help, a filter can't tell the program's other processes from strangers.
    OnlyToTheFirstProcess,
}

/// For each call, the cases in which a filter applies to it. No case stands for all cases.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Restricts this process and all that it starts, for good.
pub fn restrict(signals: Signals) -> Result<(), Error> {
    use SeccompAction::{Allow, Errno, Trace};

    // Of several filters, the strictest answer counts. The last one forbids adding any more.
    install(every_case_of(STARTING), Trace(0), Allow)?;
    install(pretended()?, Errno(0), Allow)?;
    install(every_case_of(UNSUPPORTED), Errno(libc::EOPNOTSUPP as u32), Allow)?;
    install(refused()?, Errno(libc::EACCES as u32), Allow)?;
    install(allowed(signals)?, Allow, Errno(libc::ENOSYS as u32))
}

/// Keeps this process and all that it starts from making sockets, for good. Unlike a sandbox, that
/// needs neither Landlock nor ptrace.
pub fn give_up_the_network() -> io::Result<()> {
    /// On x86-64, each call has a second number, which has this bit.
    const X32: i64 = 0x4000_0000;
    let calls = every_case_of("socket io_uring_setup").into_keys();
    let rules = calls.flat_map(|call| [call, call | X32]).map(|call| (call, Vec::new()));
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = filter(rules.collect(), refusal, SeccompAction::Allow).map_err(failure)?;
    seccompiler::apply_filter_all_threads(&filter).map_err(failure)
}

pub fn failure(cause: impl Display) -> io::Error {
    io::Error::other(format!("seccomp fails ({cause})"))
}

fn allowed(signals: Signals) -> Result<Rules, BackendError> {
    let mut rules = every_case_of(ALLOWED);
    // The other filters answer for these.
    rules.extend(every_case_of(PRETENDED));
    rules.extend(every_case_of(UNSUPPORTED));
    rules.extend(every_case_of("socket"));

    let mut signalling = every_case_of(SIGNALLING);
    if let Signals::OnlyToTheFirstProcess = signals {
        let to_itself = case(0, Eq, std::process::id().into())?;
        signalling.values_mut().for_each(|cases| cases.push(to_itself.clone()));
    }
    rules.extend(signalling);

    // A child may neither escape the warden nor get namespaces of its own. `clone3` hides its flags
    // from a filter, and C libraries fall back on `clone` without it.
    let escapes = libc::CLONE_UNTRACED | libc::CLONE_NEWUSER;
    rules.insert(number(Sysno::clone), vec![case(0, MaskedEq(escapes as u64), 0)?]);

    const ITSELF: u64 = 0;
    rules.insert(number(Sysno::prlimit64), vec![case(0, Eq, ITSELF)?]);

    // A pair of datagram sockets could still send to any local service.
    const KIND: u64 = 0xf;
    let kinds = [libc::SOCK_STREAM, libc::SOCK_SEQPACKET];
    let connected = kinds.map(|kind| case(1, MaskedEq(KIND), kind as u64));
    rules.insert(number(Sysno::socketpair), connected.into_iter().collect::<Result<_, _>>()?);

    let harmless = [libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX, libc::TCGETS];
    let harmless = harmless.map(|request| case(1, Eq, (request as u32).into()));
    rules.insert(number(Sysno::ioctl), harmless.into_iter().collect::<Result<_, _>>()?);
    Ok(rules)
}

fn pretended() -> Result<Rules, BackendError> {
    let mut rules = every_case_of(PRETENDED);
    // It would hide the program's open files from the warden.
    rules.insert(number(Sysno::prctl), vec![case(0, Eq, libc::PR_SET_DUMPABLE as u64)?]);
    Ok(rules)
}

fn refused() -> Result<Rules, BackendError> {
    let mut rules = every_case_of("socket");

    // The first two have signals sent to any process, and a lease makes others wait for a file.
    const F_SETOWN_EX: i32 = 15;
    let commands = [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE];
    let commands = commands.map(|command| case(1, Eq, command as u64));
    rules.insert(number(Sysno::fcntl), commands.into_iter().collect::<Result<_, _>>()?);

    // Before Linux 6.2, Landlock lets a file be emptied by opening it without asking to write.
    let flags = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
    for (call, argument) in [("open", 1), ("openat", 2)] {
        let emptying = [libc::O_RDONLY, libc::O_ACCMODE]
            .map(|access| case(argument, flags.clone(), (access | libc::O_TRUNC) as u64));
        let emptying: Vec<_> = emptying.into_iter().collect::<Result<_, _>>()?;
        rules.extend(every_case_of(call).into_keys().map(|call| (call, emptying.clone())));
    }
    Ok(rules)
}

/// Names that this architecture doesn't have are left out.
fn every_case_of(names: &str) -> Rules {
    let calls = names.split_whitespace().filter_map(|name| name.parse().ok());
    calls.map(|call| (number(call), Vec::new())).collect()
}

fn number(call: Sysno) -> i64 {
    call.id().into()
}

/// The case that the `argument` with this index compares to `value`.
fn case(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    SeccompRule::new(vec![condition])
}

fn install(rules: Rules, action: SeccompAction, otherwise: SeccompAction) -> Result<(), Error> {
    seccompiler::apply_filter(&filter(rules, action, otherwise)?)
}

fn filter(
    rules: Rules,
    action: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(rules, otherwise, action, std::env::consts::ARCH.try_into()?)?.try_into()
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    /// A mistyped name would be left out in silence.
    #[test]
    fn every_name_is_a_system_call() {
        let names = [ALLOWED, PRETENDED, UNSUPPORTED, SIGNALLING, STARTING].join(" ");
        let unknown: Vec<_> =
            names.split_whitespace().filter(|name| name.parse::<Sysno>().is_err()).collect();
        assert_eq!(unknown, ["fstatat"], "only ARM has this one");
    }
}
