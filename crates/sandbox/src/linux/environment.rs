//! The environment that a program gets. The user's own may hold secrets under any name, so only
//! what is listed here is passed on.

use std::ffi::OsString;

use super::{Site, toolchains};

const PASSED_ON: [&str; 16] = [
    "ASDF_DIR",
    "CONDA_PREFIX",
    "GOROOT",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LOGNAME",
    "PATH",
    "PYENV_VERSION",
    "PYTHONHOME",
    "PYTHONUNBUFFERED",
    "RBENV_VERSION",
    "RUSTUP_TOOLCHAIN",
    "TZ",
    "USER",
    "VIRTUAL_ENV",
];

/// Many runtimes start a thread for each core, which on a large machine would pass the limit.
const CORES: &str = "2";

pub fn of_a_program(site: &Site, memory_megabytes: u64) -> Vec<(&'static str, OsString)> {
    let mut variables = vec![
        ("HOME", site.home().into()),
        ("TMPDIR", site.temporary_files().into()),
        ("CARGO_NET_OFFLINE", "true".into()),
        ("CARGO_BUILD_JOBS", CORES.into()),
        ("OMP_NUM_THREADS", CORES.into()),
        ("JAVA_TOOL_OPTIONS", java_options(site, memory_megabytes).into()),
    ];
    variables.extend(variables_passed_on());
    // These would be looked for in the home folder, which is now another one.
    variables.extend(toolchains::managers().map(|(name, folder)| (name, folder.into())));
    variables.extend(toolchains::python_user_base().map(|base| ("PYTHONUSERBASE", base.into())));
    variables
}

/// The user's variables that programs get as they are.
pub fn variables_passed_on() -> Vec<(&'static str, OsString)> {
    let names = PASSED_ON.into_iter().chain(toolchains::SEARCH_PATHS);
    names.filter_map(|name| Some((name, std::env::var_os(name)?))).collect()
}

/// Java sizes its heap by the whole machine, and would fill the limit with garbage. It also ignores
/// `HOME` and `TMPDIR`.
fn java_options(site: &Site, memory_megabytes: u64) -> String {
    let options = [
        format!("-Xmx{memory_megabytes}m"),
        format!("-XX:ActiveProcessorCount={CORES}"),
        "-XX:-UsePerfData".to_owned(),
        format!("-Duser.home=\"{}\"", site.home().display()),
        format!("-Djava.io.tmpdir=\"{}\"", site.temporary_files().display()),
    ];
    options.join(" ")
}
