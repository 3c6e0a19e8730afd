use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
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

    /// A quick way to look at single pixels of the screen, again and again.
    pub fn probe(&self) -> impl Fn(usize, usize) -> [u8; 3] + use<> {
        let file = File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let screen = self.screenshot();
        let (width, area) = (screen.width, screen.pixels.len());
        move |x, y| {
            let mut bytes = [0; 4];
            (&file).seek(SeekFrom::End(4 * ((y * width + x) as i64 - area as i64))).unwrap();
            (&file).read_exact(&mut bytes).unwrap();
            let [blue, green, red, _] = bytes;
            [red, green, blue]
        }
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
