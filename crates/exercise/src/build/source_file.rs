//! One file of source code, and what its name and its text tell about it.

use std::path::{Path, PathBuf};

use super::{Toolchain, java};

#[derive(Debug)]
pub struct SourceFile {
    /// From within the student's folder.
    pub path: PathBuf,
    pub toolchain: Toolchain,
    /// Its name in lower case, without the extensions.
    pub stem: String,
    /// Without a byte order mark, whatever the file's encoding.
    pub text: String,
}

/// The stem and the toolchain of a name such as `snake.py`, `SNAKE.PY` or `snake.py.txt`.
pub fn read_name(path: &Path) -> Option<(String, Toolchain)> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let (stem, extension) = name.trim_end_matches(".txt").rsplit_once('.')?;
    Some((stem.to_owned(), Toolchain::for_extension(extension)?))
}

impl SourceFile {
    /// The folder that it lies in, from within the student's.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub fn is_beside(&self, other: &SourceFile) -> bool {
        self.toolchain == other.toolchain && self.folder() == other.folder()
    }

    /// Could a program start here? If not, it is a library or a test.
    pub fn is_program_among(&self, files: &[SourceFile]) -> bool {
        if self.stem.starts_with("test") || self.stem.ends_with("_test") {
            return false;
        }
        match self.toolchain {
            Toolchain::Python if self.text.contains("__main__") => true,
            Toolchain::Python => {
                let imports_it = |file: &SourceFile| file.is_beside(self) && file.imports(self);
                !self.text.trim().is_empty() && !files.iter().any(imports_it)
            }
            _ => self.has_main(),
        }
    }

    pub fn has_main(&self) -> bool {
        match self.toolchain {
            Toolchain::Haskell => self.text.lines().any(|line| words(line).next() == Some("main")),
            // C, C++ and Rust have Java's comments and brackets.
            _ => java::tokens(&self.text).windows(2).any(|pair| pair == ["main", "("]),
        }
    }

    fn imports(&self, module: &SourceFile) -> bool {
        let names_it = |word: &str| word.eq_ignore_ascii_case(&module.stem);
        self.text.lines().any(|line| match words(line).next() {
            Some("import") => words(line).skip(1).any(names_it),
            Some("from") => words(line).nth(1).is_some_and(names_it),
            _ => false,
        })
    }

    /// Does it mention a frame's header, or gifcast's seed?
    pub fn seems_to_write_frames(&self) -> bool {
        // These are also common names for players and points, so they count only after a quote.
        let is_rarer_header = |text: &str| {
            ["P1", "P2", "P4", "P5"].contains(&words(text).next().unwrap_or_default())
                && text.starts_with('P')
        };
        words(&self.text).any(|word| ["P3", "P6", "GIFCAST_SEED"].contains(&word))
            || self.text.split(['"', '\'']).skip(1).any(is_rarer_header)
    }

    /// Line ends and the space around the text don't count.
    pub fn reads_like(&self, text: &str) -> bool {
        self.text.trim().lines().eq(text.trim().lines())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
