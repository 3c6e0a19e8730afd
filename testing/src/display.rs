use std::process::Command;

use tempfile::TempDir;

use crate::{Picture, Process};

/// An X display in memory. Its pixels are what a person would really see.
pub struct Display {
    _server: Process,
    folder: TempDir,
    /// The value for `DISPLAY`.
    pub name: String,
}

impl Display {
    /// Starts Xvfb on a free display number.
    pub fn start() -> Display {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1100x850x24", "-nolisten", "tcp"]);
        let server = Process::spawn(command.arg("-fbdir").arg(folder.path()));
        let number = || server.output().lines().find_map(|line| line.parse::<u32>().ok());
        crate::eventually("Xvfb is ready", || number().is_some());
        Display { name: format!(":{}", number().unwrap()), _server: server, folder }
    }

    /// The whole screen.
    pub fn screenshot(&self) -> Picture {
        // The XWD format: a header of big-endian words, a colour map, and the pixels.
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (header_size, width, height, colors) = (word(0), word(4), word(5), word(19));
        let (pixels, _) = dump[header_size + 12 * colors..].as_chunks::<4>();
        let pixels = pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect();
        Picture { width, height, pixels, delay: 0 }
    }
}
