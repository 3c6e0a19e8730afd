//! What a language's files are called, and how one starts them.

/// A language that there are starters for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Python 3.9 or newer.
    Python,
    /// C99.
    C,
    /// Rust, as a Cargo project.
    Rust,
    /// Haskell, with the libraries that come with GHC.
    Haskell,
    /// Java 11 or newer.
    Java,
}

impl Language {
    /// Every language.
    pub const ALL: [Language; 5] =
        [Language::Python, Language::C, Language::Rust, Language::Haskell, Language::Java];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Language::Python => "python",
            Language::C => "c",
            Language::Rust => "rust",
            Language::Haskell => "haskell",
            Language::Java => "java",
        }
    }

    /// Other names that people call it.
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Language::Python => &["py", "python3"],
            Language::Rust => &["rs"],
            Language::Haskell => &["hs"],
            Language::C | Language::Java => &[],
        }
    }

    /// How its files' names end, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Language::Python => "py",
            Language::C => "c",
            Language::Rust => "rs",
            Language::Haskell => "hs",
            Language::Java => "java",
        }
    }

    /// The file of the program with this `name`.
    pub(crate) fn source_file(self, name: &str) -> String {
        let extension = self.extension();
        match self {
            Language::Python | Language::C => format!("{name}.{extension}"),
            Language::Rust => "src/main.rs".to_owned(),
            Language::Haskell | Language::Java => {
                format!("{}{}.{extension}", name[..1].to_uppercase(), &name[1..])
            }
        }
    }

    /// The shortest command that starts the program with this `name`.
    pub(super) fn command(self, name: &str) -> String {
        let file = self.source_file(name);
        match self {
            Language::Python => format!("{} {file}", gifcast_source::python()),
            // Not every GCC for Windows is also called cc.
            Language::C if cfg!(windows) => build_and_start(&format!("gcc -o {name} {file}"), name),
            Language::C => build_and_start(&format!("cc -o {name} {file}"), name),
            Language::Rust => "cargo run --quiet".to_owned(),
            Language::Haskell => format!("runghc {file}"),
            Language::Java => format!("java {file}"),
        }
    }

    /// A command for thousands of ticks or a large board, where the shortest one is too slow.
    pub(super) fn command_for_speed(self, name: &str) -> String {
        let file = self.source_file(name);
        match self {
            Language::Rust => "cargo run --quiet --release".to_owned(),
            Language::Haskell => {
                build_and_start(&format!("ghc -v0 -O -outputdir build -o {name} {file}"), name)
            }
            _ => self.command(name),
        }
    }
}

/// A command that builds a program and then starts it, in the system's own shell.
fn build_and_start(build: &str, program: &str) -> String {
    if cfg!(windows) {
        format!("cmd /c \"{build} && .\\{program}\"")
    } else {
        format!("sh -c '{build} && exec ./{program}'")
    }
}
