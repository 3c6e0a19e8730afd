//! Starts a wall, and looks after it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use gifcast_port::About;
use gifcast_server::{Gallery, ScreenHandle, Screens, Server, ServerError, ServerOptions, Token};
use parking_lot::Mutex;

use crate::board::{Board, Kind};
use crate::memory::{Memory, Remembered};
use crate::rights::{Right, Tokens};
use crate::rules::Rules;
use crate::{Exhibit, Name, http};

const SCREENS: Gallery = Gallery {
    folder: "screens",
    home: "Wall",
    history_bytes: 4 << 20,
    reuses_names: true,
    missing: http::no_such_screen,
};

const ROUND: Duration = Duration::from_millis(500);

/// How a [`Wall`] is set up.
#[derive(Clone, Debug)]
pub struct WallOptions {
    /// The page's heading.
    pub title: String,
    /// The most screens at one time.
    pub max_screens: usize,
    /// Where it keeps what should outlive a restart.
    pub state_folder: PathBuf,
}

/// A running wall. Dropping it closes every screen in good order.
pub struct Wall {
    /// The server that it runs on.
    pub server: Server,
    board: Arc<Mutex<Board>>,
    /// The caretaker ends when this is dropped.
    caretaker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Wall {
    /// Starts to serve on threads of its own. `server.token` is the host's.
    pub fn start(server: &ServerOptions, options: &WallOptions) -> Result<Wall, ServerError> {
        let (server, mut caretaker) = Server::start_gallery(server, SCREENS, |screens| {
            let caretaker = Caretaker::new(screens, server, options)?;
            Ok((http::routes(caretaker.board.clone(), server, &options.title), caretaker))
        })?;
        caretaker.save();
        let board = caretaker.board.clone();
        let (sender, receiver) = mpsc::channel();
        let builder = std::thread::Builder::new().name("caretaker".into());
        let thread = builder.spawn(move || caretaker.run(receiver))?;
        Ok(Wall { server, board, caretaker: Some((sender, thread)) })
    }

    /// Starts a wall for the screens that this program [opens](Wall::open). Nobody else can add to
    /// it, and it stores nothing. The host's token steers them all.
    pub fn start_for_program(server: &ServerOptions, title: &str) -> Result<Wall, ServerError> {
        Wall::start_closed(server, title, Kind::Own)
    }

    /// The same for others' work, which this program [exhibits](Wall::exhibit). Nobody steers, and
    /// the host can hide a screen.
    pub fn start_exhibition(server: &ServerOptions, title: &str) -> Result<Wall, ServerError> {
        Wall::start_closed(server, title, Kind::Exhibition)
    }

    fn start_closed(server: &ServerOptions, title: &str, kind: Kind) -> Result<Wall, ServerError> {
        let token = server.token.clone().map_or_else(Token::random, Ok)?;
        let options = ServerOptions { token: Some(token.clone()), ..server.clone() };
        let gallery = Gallery { home: "All pictures", history_bytes: 16 << 20, ..SCREENS };
        let (server, board) = Server::start_gallery(&options, gallery, |screens| {
            let tokens = Arc::new(Tokens::new(token, options.private));
            let board = Arc::new(Mutex::new(Board::new(screens, tokens, Rules::new()?, kind)));
            Ok((http::routes(board.clone(), &options, title), board))
        })?;
        Ok(Wall { server, board, caretaker: None })
    }

    /// Opens a screen of this program's own, under a free name that is close to `name`.
    pub fn open(&self, name: &str, about: About) -> io::Result<ScreenHandle> {
        self.board.lock().open_own(&Name::closest_to(name), about)
    }

    /// Takes such a screen off the wall.
    pub fn close(&self, screen: &ScreenHandle) {
        self.board.lock().close_own(screen);
    }

    /// Adds a tile to an exhibition, under a free name that is close to `name`.
    pub fn exhibit(&self, name: &str) -> io::Result<Exhibit> {
        self.board.lock().open_exhibit(&Name::closest_to(name)).map(Exhibit)
    }

    /// What a joiner needs to know: one of the server's addresses, with the code.
    pub fn join_link(&self, address: &str) -> String {
        format!("{address}{}", self.board.lock().rules.code)
    }

    /// The page that only shows the tiles.
    pub fn watching_link(&self, address: &str) -> String {
        self.link(address, Right::Viewer)
    }

    /// The page that also shows how to join.
    pub fn projector_link(&self, address: &str) -> String {
        self.link(address, Right::Projector)
    }

    /// The page for whoever is in charge. Its token also lets scripts post frames.
    pub fn host_link(&self, address: &str) -> String {
        self.link(address, Right::Host)
    }

    /// Does it let newcomers join?
    pub fn is_open(&self) -> bool {
        self.board.lock().rules.is_open
    }

    fn link(&self, address: &str, right: Right) -> String {
        match self.board.lock().tokens.needed_for(right) {
            Some(token) => format!("{address}?{}", token.query()),
            None => address.to_owned(),
        }
    }
}

impl Drop for Wall {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.caretaker.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// Does what no request causes.
struct Caretaker {
    board: Arc<Mutex<Board>>,
    memory: Memory,
    /// The host's token, if the wall has made it up.
    own_token: Option<Token>,
    has_warned: bool,
}

impl Caretaker {
    fn new(screens: Screens, server: &ServerOptions, options: &WallOptions) -> io::Result<Self> {
        let memory = Memory::new(&options.state_folder, screens.links().port);
        let (last_token, rules) = match memory.recall() {
            Some(Remembered { token, rules }) => (token.and_then(|text| text.parse().ok()), rules),
            None => (None, Rules::new()?),
        };
        let token = server.token.clone().or(last_token).map_or_else(Token::random, Ok)?;
        let own_token = server.token.is_none().then(|| token.clone());
        let tokens = Arc::new(Tokens::new(token, server.private));
        let kind = Kind::Shared { max_tiles: options.max_screens };
        let board = Arc::new(Board::new(screens, tokens, rules, kind).into());
        Ok(Caretaker { board, memory, own_token, has_warned: false })
    }

    fn run(mut self, until_dropped: Receiver<()>) {
        while until_dropped.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
            self.board.lock().look_after_guests();
            self.save();
        }
        self.save();
    }

    fn save(&mut self) {
        let token = self.own_token.as_ref().map(|token| token.reveal().to_owned());
        let rules = self.board.lock().rules.clone();
        if let Err(cause) = self.memory.keep(Remembered { token, rules })
            && !std::mem::replace(&mut self.has_warned, true)
        {
            let path = self.memory.path().display();
            tracing::warn!("can't write {path}: {cause}; after a restart, all must join anew");
        }
    }
}
