//! Opens the stream that `gifcast show` reads.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use gifcast_files::{is_on_disk, is_regular_file, is_stream};
use same_file::Handle;

use crate::exit::Usage;
use crate::pipes::widen;
use crate::shell::{path_word, with_local_examples};

pub struct Input {
    pub reader: Box<dyn Read + Send>,
    pub regular_file: Option<Handle>,
}

impl Input {
    pub fn open(path: Option<&Path>, widens_pipe: bool) -> Result<Input> {
        let regular =
            |handle: io::Result<Handle>| handle.ok().filter(|it| is_on_disk(it.as_file()));
        let Some(path) = path else {
            if io::stdin().is_terminal() {
                let example = with_local_examples("./sim | gifcast show");
                bail!(Usage(format!("there are no frames here; pipe them in, as in `{example}`")));
            }
            if widens_pipe {
                widen(io::stdin());
            }
            return Ok(Input {
                reader: Box::new(io::stdin()),
                regular_file: regular(Handle::stdin()),
            });
        };
        if is_stream(path) {
            let pipe = NamedPipe { path: path.into(), file: None, widens_pipe };
            return Ok(Input { reader: Box::new(pipe), regular_file: None });
        }
        if path.is_dir() {
            bail!(Usage(format!("{} is a folder; try {}", path.display(), how_to_show_all(path))));
        }
        let unreadable = |cause| anyhow!("can't read {}: {cause}", path.display());
        let file = File::open(path).map_err(unreadable)?;
        Ok(Input { regular_file: regular(Handle::from_path(path)), reader: Box::new(file) })
    }

    pub fn is(&self, path: &Path) -> bool {
        is_regular_file(path)
            && self.regular_file.is_some()
            && self.regular_file == Handle::from_path(path).ok()
    }
}

fn how_to_show_all(folder: &Path) -> String {
    if cfg!(windows) {
        let pictures = path_word(&folder.join("*.png"));
        format!("`cmd /c copy /b {pictures} all.png`, and then `gifcast show all.png --fps 10`")
    } else {
        format!("`cat {}/*.png | gifcast show --fps 10`", path_word(folder))
    }
}

/// Opening a named pipe waits for its writer, and the server should be up meanwhile. So the path
/// is opened at the first read.
struct NamedPipe {
    path: PathBuf,
    file: Option<File>,
    widens_pipe: bool,
}

impl Read for NamedPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => {
                let file = self.file.insert(File::open(&self.path)?);
                if self.widens_pipe {
                    widen(&*file);
                }
                file.read(buffer)
            }
        }
    }
}
