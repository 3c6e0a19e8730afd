//! Opens the stream that `gifcast show` reads.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use same_file::Handle;

use crate::exit::Usage;
use crate::pipes::widen;

pub struct Input {
    pub reader: Box<dyn Read + Send>,
    pub regular_file: Option<Handle>,
}

impl Input {
    pub fn open(path: Option<&Path>, widens_pipe: bool) -> Result<Input> {
        let regular = |handle: io::Result<Handle>| {
            handle
                .ok()
                .filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
        };
        let Some(path) = path else {
            if io::stdin().is_terminal() {
                bail!(Usage(
                    "there are no frames here; pipe them in, as in `./sim | gifcast show`".into()
                ));
            }
            if widens_pipe {
                widen(io::stdin());
            }
            return Ok(Input {
                reader: Box::new(io::stdin()),
                regular_file: regular(Handle::stdin()),
            });
        };
        let unreadable = |cause| anyhow!("can't read {}: {cause}", path.display());
        if path.metadata().map_err(unreadable)?.is_dir() {
            bail!(Usage(format!(
                "{0} is a folder; try `cat {0}/*.png | gifcast show --fps 10`",
                path.display()
            )));
        }
        if !path.is_file() {
            let pipe = NamedPipe { path: path.into(), file: None, widens_pipe };
            return Ok(Input { reader: Box::new(pipe), regular_file: None });
        }
        let file = File::open(path).map_err(unreadable)?;
        Ok(Input { regular_file: regular(Handle::from_path(path)), reader: Box::new(file) })
    }

    pub fn is(&self, path: &Path) -> bool {
        path.is_file()
            && self.regular_file.is_some()
            && self.regular_file == Handle::from_path(path).ok()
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
