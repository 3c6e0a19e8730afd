//! A wall on a real socket, with real joiners and with hand-made requests.

mod host;
mod joiners;
mod limits;
mod names;
mod scripts;

use std::sync::{Arc, Mutex};

use gifcast_codec::{Raster, Scale};
use gifcast_port::{Moment, Picture, Port};
use gifcast_server::ServerOptions;
use gifcast_testing::{Page, Site, decode_png, eventually, free_port};
use gifcast_wall::{Joiner, JoinerOptions, Standing, Wall, WallOptions};
use serde_json::{Value, json};
use tempfile::TempDir;

const HOST: &str = "?token=boss";

/// A wall, and what outlives it.
struct Hall {
    wall: Option<Wall>,
    site: Site,
    server: ServerOptions,
    options: WallOptions,
    _state: TempDir,
}

impl Hall {
    fn new() -> Hall {
        Hall::with(|_, _| {})
    }

    fn with(change: impl FnOnce(&mut ServerOptions, &mut WallOptions)) -> Hall {
        let (port, _state) = (free_port(), TempDir::new().unwrap());
        let token = "boss".parse().ok();
        let mut server = ServerOptions { port: Some(port), token, ..ServerOptions::default() };
        let state_folder = _state.path().to_owned();
        let mut options = WallOptions { title: "Wall".into(), max_screens: 250, state_folder };
        change(&mut server, &mut options);
        let site = Site::new(format!("http://127.0.0.1:{port}/"));
        let mut hall = Hall { wall: None, site, server, options, _state };
        hall.restart();
        hall
    }

    fn restart(&mut self) {
        self.wall = None;
        self.wall = Some(Wall::start(&self.server, &self.options).unwrap());
    }

    fn wall(&self) -> &Wall {
        self.wall.as_ref().unwrap()
    }

    fn join_link(&self) -> String {
        self.wall().join_link(&self.site.url)
    }

    fn code(&self) -> String {
        self.wall().join_link("")
    }

    /// Posts a frame of one grey pixel.
    fn post(&self, name: &str, level: u8) -> u16 {
        self.site.post(&format!("screens/{name}{HOST}"), &format!("P2 1 1 255 {level}\n")).code()
    }

    #[track_caller]
    fn order(&self, form: &str) {
        assert_eq!(self.site.post(&format!("orders{HOST}"), form).code(), 204, "{form}");
    }

    fn names(&self, query: &str) -> Vec<String> {
        let list = self.site.get(&format!("screens.json{query}")).json();
        let name = |entry: &Value| entry["name"].as_str().unwrap().to_owned();
        list.as_array().unwrap().iter().map(name).collect()
    }

    /// What the host is told of a screen, or null.
    fn entry(&self, name: &str) -> Value {
        let list = self.site.get(&format!("screens.json{HOST}")).json();
        let mut entries = list.as_array().unwrap().iter();
        entries.find(|entry| entry["name"] == name).cloned().unwrap_or_default()
    }

    fn still(&self, name: &str) -> Option<gifcast_testing::Picture> {
        let reply = self.site.get(&format!("screens/{name}/still.png{HOST}&zoom=1"));
        (reply.code() == 200).then(|| decode_png(&reply.bytes()))
    }

    #[track_caller]
    fn wait_for_grey(&self, name: &str, level: u8) {
        let shows_it = || self.still(name).is_some_and(|still| still.pixels[0] == [level; 3]);
        eventually(&format!("{name} shows {level}"), shows_it);
    }

    /// A page that has this screen on a tile.
    fn tile(&self, name: &str) -> Page {
        let mut page = Page::watching(&self.site, &[]);
        page.watch(json!({ "name": name, "size": "thumbnail" }));
        page
    }

    fn bulletin(&self, token: Option<&str>) -> Value {
        Page::watching(&self.site, &[("", token)]).wait_for_status(|_| true)
    }
}

/// A student's computer.
struct Laptop(TempDir);

impl Laptop {
    fn new() -> Laptop {
        Laptop(TempDir::new().unwrap())
    }

    fn join(&self, address: &str, name: &str) -> Student {
        let options = JoinerOptions {
            address: address.parse().unwrap(),
            name: name.parse().unwrap(),
            state_folder: self.0.path().to_owned(),
        };
        let told = Arc::<Mutex<String>>::default();
        let last = told.clone();
        let tell = move |standing: &Standing| *last.lock().unwrap() = standing.to_string();
        Student { joiner: Joiner::start(options, tell).unwrap(), told }
    }

    /// Joins, and waits until that has worked.
    #[track_caller]
    fn enter(&self, hall: &Hall, name: &str) -> Student {
        let student = self.join(&hall.join_link(), name);
        student.wait_to_hear("On the wall");
        student
    }
}

struct Student {
    joiner: Joiner,
    /// The last thing that it was told.
    told: Arc<Mutex<String>>,
}

impl Student {
    fn show(&self, picture: impl Into<Picture>) {
        let picture = picture.into();
        let scale = Scale::new(picture.size(), None).unwrap();
        self.joiner.port().show(Moment::new(picture, scale));
    }

    fn show_grey(&self, level: u8) {
        self.show(Raster::new(8, 8, vec![level; 192]).unwrap());
    }

    #[track_caller]
    fn wait_to_hear(&self, words: &str) {
        eventually(words, || self.told.lock().unwrap().contains(words));
    }
}
