//! The commands that build and start a program, and the copies of its files that they need.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gifcast_source::is_installed;

use super::source_file::SourceFile;
use super::{Source, Toolchain, java};

macro_rules! words {
    ($($word:expr),*) => { vec![$(OsString::from(AsRef::<OsStr>::as_ref(&$word))),*] };
}

/// A check is over before Java's optimising compiler would pay.
const QUICK_JVM: &str = "-XX:TieredStopAtLevel=1";
/// Otherwise each start of the program makes code for every `+` between strings.
const PLAIN_CONCATENATION: &str = "-XDstringConcat=inline";

pub struct Recipe<'a> {
    source: &'a Source,
    scratch: &'a Path,
    pub build: Option<Vec<OsString>>,
    /// Without it, the program is what the build leaves in `bin`.
    start: Option<Vec<OsString>>,
    /// Each copy, and the student's file that it stands for.
    copies: Vec<(PathBuf, &'a Path)>,
}

impl<'a> Recipe<'a> {
    pub fn prepare(source: &'a Source, tool: &str, scratch: &'a Path) -> io::Result<Recipe<'a>> {
        let mut recipe = Recipe { source, scratch, build: None, start: None, copies: Vec::new() };
        fs::create_dir(recipe.bin())?;
        match source.toolchain() {
            Toolchain::Python => recipe.for_python(tool)?,
            Toolchain::C | Toolchain::Cpp => recipe.for_c(tool)?,
            Toolchain::Rust => recipe.for_rust(tool)?,
            Toolchain::Haskell => recipe.for_haskell(tool)?,
            Toolchain::Java => recipe.for_java(tool)?,
        }
        Ok(recipe)
    }

    /// The command that starts the program, once that is built.
    pub fn start(self) -> io::Result<Vec<OsString>> {
        if let Some(start) = self.start {
            return Ok(start);
        }
        // Cargo names the program as its project says.
        let built = self.bin().read_dir()?.flatten().map(|entry| entry.path());
        let program = built.filter(|path| path.is_file()).min();
        Ok(words![program.unwrap_or(self.program())])
    }

    /// A compiler's `messages`, with the student's names in place of our temporary ones.
    pub fn with_own_names(&self, messages: &str) -> String {
        let messages = self.copies.iter().fold(messages.to_owned(), |text, (copy, original)| {
            text.replace(&*copy.to_string_lossy(), &original.to_string_lossy())
        });
        messages.replace(&*self.scratch.to_string_lossy(), "…")
    }

    fn for_python(&mut self, python: &str) -> io::Result<()> {
        let main = &self.source.main;
        // Python takes any name, and looks for modules beside the file.
        let is_utf8 = str::from_utf8(&self.bytes_of(main)?).is_ok();
        let file = if is_utf8 { as_argument(&main.path) } else { self.clean(main)? };
        // With -B, it leaves no __pycache__ behind.
        self.start = Some(words![python, "-B", file]);
        Ok(())
    }

    fn for_c(&mut self, compiler: &str) -> io::Result<()> {
        let Source { main, others, .. } = self.source;
        let headers = as_argument(main.folder());
        let mut build = words![compiler, "-w", "-I", headers, "-o", self.program()];
        for usual in ["include", "../include"] {
            build.extend(words!["-I", headers.join(usual)]);
        }
        build.push(self.clean(main)?.into());
        let is_included = |file: &SourceFile| {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            main.text.contains(&format!("#include \"{name}\""))
        };
        for file in others {
            if file.is_beside(main) && !file.has_main() && !is_included(file) {
                build.push(self.clean(file)?.into());
            }
        }
        build.push("-lm".into());
        self.build = Some(build);
        Ok(())
    }

    fn for_rust(&mut self, rustc: &str) -> io::Result<()> {
        let main = &self.source.main;
        let project = main.folder().parent().filter(|_| main.path.ends_with("src/main.rs"));
        if let Some(project) = project
            && self.is_plain_file(&project.join("Cargo.toml"))
            && is_installed("cargo")
        {
            return self.for_cargo(project);
        }
        let mut build = words![rustc, "-O", "-Awarnings", "--edition=2021", "--crate-name=program"];
        build.extend(words!["-o", self.program(), self.clean(main)?]);
        self.build = Some(build);
        Ok(())
    }

    /// Cargo writes a lock file into its project, so it gets a copy.
    fn for_cargo(&mut self, project: &Path) -> io::Result<()> {
        let Source { folder, main, others, .. } = self.source;
        for file in others.iter().chain([main]) {
            if let Ok(inside) = file.path.strip_prefix(project)
                && !inside.starts_with("src/bin")
            {
                self.copy(file, inside)?;
            }
        }
        let copy = self.scratch.join("source");
        fs::copy(folder.join(project).join("Cargo.toml"), copy.join("Cargo.toml"))?;
        let mut build = words!["cargo", "install", "--quiet", "--color=never", "--path", copy];
        build.extend(words!["--root", self.scratch, "--target-dir", self.scratch.join("target")]);
        self.build = Some(build);
        Ok(())
    }

    fn for_haskell(&mut self, ghc: &str) -> io::Result<()> {
        let main = &self.source.main;
        let mut modules = OsString::from("-i");
        modules.push(as_argument(main.folder()));
        let objects = self.scratch.join("objects");
        let mut build = words![ghc, "-v0", "-w", "-O", modules, "-outputdir", objects];
        // Otherwise only a module called Main becomes a program.
        let header = main.text.lines().find_map(|line| line.strip_prefix("module "));
        let module = header.and_then(|rest| rest.trim().split([' ', '(']).next());
        build.extend(words!["-main-is", module.unwrap_or("Main")]);
        build.extend(words!["-o", self.program(), self.clean(main)?]);
        self.build = Some(build);
        Ok(())
    }

    fn for_java(&mut self, javac: &str) -> io::Result<()> {
        let Source { main, others, .. } = self.source;
        // Of two files with the same class, the one that is copied later counts.
        let (near, far): (Vec<_>, Vec<_>) = others.iter().partition(|file| file.is_beside(main));
        for file in far.into_iter().chain(near) {
            self.copy(file, &java::Names::declared_in(&file.text).path())?;
        }
        let names = java::Names::declared_in(&main.text);
        let file = self.copy(main, &names.path())?;
        let mut build = words![javac, "-nowarn", "-encoding", "UTF-8", "-proc:none"];
        build.extend(words![format!("-J{QUICK_JVM}"), PLAIN_CONCATENATION]);
        build.extend(words!["-sourcepath", self.scratch.join("source"), "-d", self.bin(), file]);
        self.build = Some(build);

        let libraries = env::var_os("CLASSPATH").unwrap_or_default();
        let libraries = env::split_paths(&libraries).filter(|path| path.is_absolute());
        let classes = env::join_paths([self.bin()].into_iter().chain(libraries));
        let classes = classes.map_err(io::Error::other)?;
        self.start = Some(words!["java", QUICK_JVM, "-cp", classes, names.main_class()]);
        Ok(())
    }

    /// The file itself, or a copy if a compiler would stumble over its name or its encoding.
    fn clean(&mut self, file: &'a SourceFile) -> io::Result<PathBuf> {
        let extension = file.toolchain.extension();
        if file.path.extension() == Some(extension.as_ref())
            && self.bytes_of(file)? == file.text.as_bytes()
        {
            return Ok(as_argument(&file.path));
        }
        self.copy(file, format!("copy{}.{extension}", self.copies.len()).as_ref())
    }

    fn copy(&mut self, file: &'a SourceFile, name: &Path) -> io::Result<PathBuf> {
        let copy = self.scratch.join("source").join(name);
        copy.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&copy, &file.text)?;
        self.copies.retain(|(earlier, _)| *earlier != copy);
        self.copies.push((copy.clone(), &file.path));
        Ok(copy)
    }

    fn bytes_of(&self, file: &SourceFile) -> io::Result<Vec<u8>> {
        fs::read(self.source.folder.join(&file.path))
    }

    /// A link could lead to a file that the program is not meant to read.
    fn is_plain_file(&self, path: &Path) -> bool {
        self.source.folder.join(path).symlink_metadata().is_ok_and(|found| found.is_file())
    }

    fn bin(&self) -> PathBuf {
        self.scratch.join("bin")
    }

    fn program(&self) -> PathBuf {
        self.bin().join("program").with_extension(env::consts::EXE_EXTENSION)
    }
}

/// A name such as `-o.c` or `@a.c` would be taken for options.
fn as_argument(path: &Path) -> PathBuf {
    let is_plain = path.to_string_lossy().starts_with(char::is_alphanumeric);
    if is_plain { path.to_owned() } else { Path::new(".").join(path) }
}
