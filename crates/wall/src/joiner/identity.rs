//! How a wall knows a joiner again, and tells it from anybody else of the same name.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use gifcast_server::{Token, random_word};
use tempfile::NamedTempFile;

use super::JoinerOptions;
use crate::wire::{Greeting, VERSION};

pub(super) struct Identity {
    pub greeting: Greeting,
    /// While this is held, other joiners of this name on this machine count as other copies.
    _lock: Option<File>,
}

impl Identity {
    pub fn new(options: &JoinerOptions) -> io::Result<Identity> {
        let folder = options.state_folder.join("joining");
        Identity::lasting(options, &folder).or_else(|cause| {
            let folder = folder.display();
            tracing::warn!("can't use {folder}: {cause}; each start will get a new tile");
            Ok(Identity { greeting: greeting(options, &Token::random()?, 0)?, _lock: None })
        })
    }

    fn lasting(options: &JoinerOptions, folder: &Path) -> io::Result<Identity> {
        fs::create_dir_all(folder)?;
        let secret = read_or_make_secret(folder)?;
        let stem = secret.derive(&format!("lock {} {}", options.address, options.name.folded()));
        for copy in 0..=u16::MAX {
            let file = File::create(folder.join(format!("{}-{copy}.lock", stem.reveal())))?;
            match file.try_lock() {
                Ok(()) => {
                    let greeting = greeting(options, &secret, copy)?;
                    return Ok(Identity { greeting, _lock: Some(file) });
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
        }
        Err(ErrorKind::ResourceBusy.into())
    }
}

/// Each wall gets a key of its own, so that none can pass for this joiner on another.
fn greeting(options: &JoinerOptions, secret: &Token, copy: u16) -> io::Result<Greeting> {
    let key = secret.derive(&format!("key {}", options.address)).reveal().to_owned();
    Ok(Greeting { version: VERSION, key, name: options.name.clone(), copy, run: random_word()? })
}

fn read_or_make_secret(folder: &Path) -> io::Result<Token> {
    let path = folder.join("secret");
    if !path.exists() {
        // Only its owner can read such a file.
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(random_word()?.as_bytes())?;
        // Of two joiners that start together, the first to get here wins.
        let _ = file.persist_noclobber(&path);
    }
    fs::read_to_string(path)?.trim().parse().map_err(io::Error::other)
}
