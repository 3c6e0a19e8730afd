//! `gifcast window`, with real programs on a real Xvfb.

mod input;
mod life_cycle;
mod page;
mod picture;
mod real_programs;
mod safety;

use gifcast_testing::{Picture, Process, Site, eventually};

use crate::{Folder, GIFCAST};

type Color = [u8; 3];

const RED: Color = [255, 0, 0];
const GREEN: Color = [0, 255, 0];
const BLUE: Color = [0, 0, 255];
const YELLOW: Color = [255, 255, 0];
const CYAN: Color = [0, 255, 255];
const MAGENTA: Color = [255, 0, 255];
const WHITE: Color = [255, 255, 255];

const CLOSE: &str = "alt f4 -f4 -alt";

/// A folder with the tests' own programs.
fn desk() -> Folder {
    let folder = Folder::new();
    folder.write("form.py", include_str!("../../windows/form.py"));
    folder.write("keys.py", include_str!("../../windows/keys.py"));
    folder.write("Form.java", include_str!("../../windows/Form.java"));
    folder
}

/// A program under `gifcast window`.
struct Hosted {
    process: Process,
    site: Site,
    folder: Folder,
}

impl Hosted {
    /// `arguments` are any options and the command.
    fn start(arguments: &str) -> Hosted {
        Hosted::start_in(desk(), arguments)
    }

    fn start_in(folder: Folder, arguments: &str) -> Hosted {
        let mut command =
            folder.command(GIFCAST, &format!("window --port 0 --token t {arguments}"));
        // Containers set the second, and IDLE writes to the third.
        command.env_remove("DISPLAY").env("SDL_VIDEODRIVER", "dummy").env("HOME", folder.path(""));
        let process = Process::spawn(&mut command);
        Hosted { site: process.site(), process, folder }
    }

    fn python(options: &str, source: &str) -> Hosted {
        let folder = desk();
        folder.write("program.py", source);
        Hosted::start_in(folder, &format!("{options} -- python3 -u program.py"))
    }

    /// One of the tests' own programs, once it takes keys.
    fn focused(arguments: &str) -> Hosted {
        let hosted = Hosted::start(arguments);
        hosted.process.wait_for("focused");
        hosted.wait_for_phase("live");
        hosted
    }

    fn press(&self, words: &str) {
        self.site.press("?token=t", words);
    }

    fn type_text(&self, text: &str) {
        self.press(&gifcast_kit::Event::Text(text.into()).to_string());
    }

    fn click(&self, (x, y): (usize, usize)) {
        self.press(&format!("@{x},{y} mouse1 -mouse1"));
    }

    #[track_caller]
    fn wait_for_phase(&self, phase: &str) {
        eventually(phase, || self.site.status()["phase"] == phase);
    }

    #[track_caller]
    fn wait_for_title(&self, title: &str) {
        eventually(title, || self.site.status()["title"].as_str().unwrap().contains(title));
    }

    #[track_caller]
    fn wait_for_picture(&self, what: &str, is_wanted: impl Fn(&Picture) -> bool) -> Picture {
        eventually("there is a picture", || self.site.status()["width"] != 0);
        let mut picture = self.site.still();
        eventually(what, || {
            picture = self.site.still();
            is_wanted(&picture)
        });
        picture
    }

    /// Waits for a patch of `color`, and returns its upper left corner.
    #[track_caller]
    fn find(&self, color: Color) -> (usize, usize) {
        let picture = self.wait_for_picture(&format!("{color:?}"), |picture| has(picture, color));
        picture.places_of(color).next().unwrap()
    }

    #[track_caller]
    fn wait_for_size(&self, size: (usize, usize)) {
        self.wait_for_picture(&format!("{size:?}"), |picture| {
            (picture.width, picture.height) == size
        });
    }
}

fn has(picture: &Picture, color: Color) -> bool {
    picture.places_of(color).nth(200).is_some()
}
