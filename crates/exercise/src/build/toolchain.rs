//! The compilers and interpreters that a program can be built with.

use gifcast_source::{is_installed, python};

/// What builds or runs the programs of one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    /// `python3`.
    Python,
    /// `cc`.
    C,
    /// `c++`.
    Cpp,
    /// `rustc`, and `cargo` for a project.
    Rust,
    /// `ghc`.
    Haskell,
    /// `javac` and `java`.
    Java,
}

impl Toolchain {
    /// The toolchain for files with this `extension`, which is in lower case.
    pub(super) fn for_extension(extension: &str) -> Option<Toolchain> {
        match extension {
            "py" => Some(Toolchain::Python),
            "c" => Some(Toolchain::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Toolchain::Cpp),
            "rs" => Some(Toolchain::Rust),
            "hs" => Some(Toolchain::Haskell),
            "java" => Some(Toolchain::Java),
            _ => None,
        }
    }

    /// The extension that its tools expect.
    pub(super) fn extension(self) -> &'static str {
        match self {
            Toolchain::Python => "py",
            Toolchain::C => "c",
            Toolchain::Cpp => "cpp",
            Toolchain::Rust => "rs",
            Toolchain::Haskell => "hs",
            Toolchain::Java => "java",
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Toolchain::Python => "Python",
            Toolchain::C => "a C compiler",
            Toolchain::Cpp => "a C++ compiler",
            Toolchain::Rust => "Rust",
            Toolchain::Haskell => "GHC",
            Toolchain::Java => "a JDK for Java",
        }
    }

    pub(super) fn how_to_install(self) -> String {
        match self.debian_package() {
            Some(package) if cfg!(target_os = "linux") => {
                format!("on Debian or Ubuntu, run `sudo apt install {package}`")
            }
            _ => self.how_to_download().to_owned(),
        }
    }

    fn debian_package(self) -> Option<&'static str> {
        match self {
            Toolchain::Python => Some("python3"),
            Toolchain::C => Some("gcc"),
            Toolchain::Cpp => Some("g++"),
            Toolchain::Rust => None,
            Toolchain::Haskell => Some("ghc"),
            Toolchain::Java => Some("default-jdk"),
        }
    }

    fn how_to_download(self) -> &'static str {
        match self {
            Toolchain::Python => "get it from https://www.python.org/downloads",
            Toolchain::C | Toolchain::Cpp if cfg!(windows) => "get GCC from https://www.msys2.org",
            Toolchain::C | Toolchain::Cpp => "run `xcode-select --install`",
            Toolchain::Rust => "get it from https://rustup.rs",
            Toolchain::Haskell => "get it from https://www.haskell.org/ghcup",
            Toolchain::Java => "get one from https://adoptium.net",
        }
    }

    /// The first of its tool's names that is on the `PATH`.
    pub(super) fn installed_tool(self) -> Option<&'static str> {
        let names: &[&str] = match self {
            Toolchain::Python => &[python()],
            Toolchain::C => &["cc", "gcc", "clang"],
            Toolchain::Cpp => &["c++", "g++", "clang++"],
            Toolchain::Rust => &["rustc"],
            Toolchain::Haskell => &["ghc"],
            Toolchain::Java => &["javac"],
        };
        names.iter().copied().find(|name| is_installed(name))
    }

    pub(super) fn version_option(self) -> &'static str {
        if self == Toolchain::Java { "-version" } else { "--version" }
    }
}
