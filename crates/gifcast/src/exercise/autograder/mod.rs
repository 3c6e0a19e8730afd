//! The zip file that Gradescope builds an autograder from. It brings gifcast along.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gifcast_files::{FileKind, OutputFile};
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::exit::Usage;

const SCRIPTS: [(&str, &str); 3] = [
    ("start-gifcast", include_str!("start-gifcast")),
    ("setup.sh", include_str!("setup.sh")),
    ("run_autograder", include_str!("run_autograder")),
];

/// A zip file begins with the name of its first file.
const AUTOGRADER: FileKind = FileKind {
    name: "autograder of gifcast's",
    extensions: &["zip"],
    is_start: |start| start.starts_with("PK") && start.contains(SCRIPTS[0].0),
};

pub struct Autograder {
    output: OutputFile,
    files: BTreeMap<String, Vec<u8>>,
}

impl Autograder {
    /// Without another `program`, it holds the gifcast that is running.
    pub fn claim(path: &Path, program: Option<&Path>) -> Result<Autograder> {
        let own = std::env::current_exe()?;
        let file = program.unwrap_or(&own);
        let contents = fs::read(file)
            .map_err(|cause| Usage(format!("can't read {}: {cause}", file.display())))?;
        if !runs_on_gradescope(&contents) {
            bail!(Usage(format!(
                "Gradescope runs Linux on x86-64, and {} is no program for that; name a gifcast \
                 that is with --linux-gifcast FILE, or pack on such a machine",
                file.display()
            )));
        }
        let mut files = BTreeMap::from([("gifcast".to_owned(), contents)]);
        if program.is_none() {
            for (name, library) in own_libraries() {
                files.insert(format!("libraries/{name}"), fs::read(library)?);
            }
        }
        Ok(Autograder { output: OutputFile::claim(path, &AUTOGRADER)?, files })
    }

    pub fn write_built_in(mut self, name: &str) -> Result<()> {
        self.files.insert("exercise-name".into(), format!("{name}\n").into());
        self.write()
    }

    /// With the packed exercise in this `folder`.
    pub fn write_pack(mut self, folder: &Path) -> Result<()> {
        // A pack may be a git repository.
        let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|it| !is_hidden(it))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(folder)?.to_str().context("a bad name")?;
                let name = format!("exercise/{}", name.replace('\\', "/"));
                self.files.insert(name, fs::read(entry.path())?);
            }
        }
        self.write()
    }

    fn write(mut self) -> Result<()> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().unix_permissions(0o700);
        for (name, script) in SCRIPTS {
            zip.start_file(name, options)?;
            // Git for Windows may have changed the line ends, which bash would trip over.
            zip.write_all(script.replace('\r', "").as_bytes())?;
        }
        for (name, contents) in &self.files {
            zip.start_file(name, options.compression_level(Some(2)))?;
            zip.write_all(contents)?;
        }
        let zip = zip.finish()?.into_inner();
        Ok(self.output.replace(|output| output.write_all(&zip))?)
    }
}

/// Is it an ELF file for x86-64?
fn runs_on_gradescope(program: &[u8]) -> bool {
    program.starts_with(b"\x7fELF") && program.get(18..20) == Some(&[0x3e, 0])
}

/// The shared libraries that we have loaded, each under the name by which it is looked for.
fn own_libraries() -> BTreeMap<String, PathBuf> {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let paths = maps.lines().filter_map(|line| Some(Path::new(&line[line.find('/')?..])));
    let named = paths.filter_map(|path| {
        let (stem, version) = path.file_name()?.to_str()?.split_once(".so.")?;
        let major = version.split('.').next()?;
        Some((format!("{stem}.so.{major}"), path.to_owned()))
    });
    named.filter(|(_, path)| path.is_file()).collect()
}
