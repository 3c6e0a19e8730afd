//! The least window manager that programs need. It shows, places, focuses and closes their windows,
//! and knows which part of the display they cover.
//!
//! The oldest window that is no dialog is the *main* one. It lies in the display's corner, behind
//! all others, and has no frame.

mod decor;
mod layout;
mod properties;
mod requests;
mod stacking;
mod tk;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt as _, EventMask,
    PropMode, Window,
};
use x11rb::wrapper::ConnectionExt as _;

pub use stacking::Target;

use super::area::{Area, Point, Size};
use super::{Connection, Result};
use decor::Decor;
use layout::{Further, Place};
use properties::{Atoms, Peer};

/// When a window has gone, the picture keeps its size for this long. By then the next menu may have
/// opened, or the program's other windows may have gone too, which should all stay in its last
/// picture.
const TIME_TO_TIDY: Duration = Duration::from_millis(100);

/// A window that we manage.
struct Client {
    window: Window,
    frame: Window,
    title: String,
    is_dialog: bool,
    is_modal: bool,
    owner: Option<Window>,
    /// The size that it has asked for, unless it has asked to fill the screen.
    size: Size,
    large_states: Vec<Atom>,
    dragged_to: Option<Point>,
    /// Where it is, and where its frame is if that shows.
    area: Area,
    frame_area: Option<Area>,
}

pub struct Manager {
    root: Window,
    screen: Area,
    atoms: Atoms,
    decor: Decor,
    /// Oldest first.
    clients: Vec<Client>,
    /// The same windows by when they were last raised. The last is in front.
    raised: Vec<Window>,
    focused: Option<Window>,
    /// Menus and tooltips, which place themselves.
    popups: BTreeMap<Window, Area>,
    view: Option<Area>,
    tidy_at: Option<Instant>,
}

impl Manager {
    pub fn new(x11: &Connection, root: Window, screen: Area) -> Result<Manager> {
        let decor = Decor::new(x11, root, screen)?;
        let news = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        x11.change_window_attributes(root, &ChangeWindowAttributesAux::new().event_mask(news))?;
        let manager = Manager {
            root,
            screen,
            atoms: Atoms::new(x11)?.reply()?,
            decor,
            clients: Vec::new(),
            raised: Vec::new(),
            focused: None,
            popups: BTreeMap::new(),
            view: None,
            tidy_at: None,
        };
        manager.introduce_itself(x11)?;
        Ok(manager)
    }

    fn introduce_itself(&self, x11: &Connection) -> Result<()> {
        let (atoms, own) = (&self.atoms, self.decor.backdrop);
        for window in [self.root, own] {
            let check = atoms._NET_SUPPORTING_WM_CHECK;
            self.peer(x11, window).set(check, AtomEnum::WINDOW.into(), &[own])?;
        }
        let (name, text) = (atoms._NET_WM_NAME, atoms.UTF8_STRING);
        x11.change_property8(PropMode::REPLACE, own, name, text, b"gifcast")?;
        let mut known = vec![atoms._NET_ACTIVE_WINDOW, atoms._NET_WM_NAME, atoms._NET_WM_STATE];
        known.push(atoms._NET_WM_STATE_MODAL);
        known.extend(atoms.large_states());
        self.peer(x11, self.root).set(atoms._NET_SUPPORTED, AtomEnum::ATOM.into(), &known)
    }

    /// The part of the display that the windows cover. Without any, it is where the last ones were.
    pub fn view(&self) -> Option<Area> {
        self.view
    }

    pub fn has_windows(&self) -> bool {
        self.areas().next().is_some()
    }

    /// The main window's title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.main().map(|main| main.title.as_str()).filter(|title| !title.is_empty())
    }

    /// The size of a window that doesn't fit on the display.
    pub fn too_large(&self) -> Option<Size> {
        let mut sizes = self.clients.iter().map(|client| client.area.size());
        sizes.find(|&(width, height)| width > self.screen.width || height > self.screen.height)
    }

    /// Closes the gaps that windows have left, once it is time to.
    pub fn tidy(&mut self, x11: &Connection) -> Result<()> {
        match self.tidy_at.take_if(|time| *time <= Instant::now()) {
            Some(_) => self.arrange(x11),
            None => Ok(()),
        }
    }

    fn tidy_soon(&mut self) {
        self.tidy_at = Some(Instant::now() + TIME_TO_TIDY);
    }

    /// Moves every window to its place, and makes the view fit them.
    fn arrange(&mut self, x11: &Connection) -> Result<()> {
        for (rank, (index, area)) in self.places().into_iter().enumerate() {
            let has_frame = rank > 0;
            self.put(x11, index, area, has_frame)?;
        }
        self.restack(x11)?;
        if let Some(view) = self.areas().reduce(Area::around) {
            self.view = Some(view);
            self.decor.wipe_backdrop(x11)?;
        }
        Ok(())
    }

    /// The index of each client and its area with any frame, from the main one on.
    fn places(&self) -> Vec<(usize, Area)> {
        let Some(main) = self.main() else { return Vec::new() };
        let mut order: Vec<(usize, &Client)> = self.clients.iter().enumerate().collect();
        order.sort_by_key(|(_, client)| client.window != main.window);
        let rank_of = |window| order.iter().position(|(_, client)| Some(client.window) == window);
        let as_further = |&(_, client): &(usize, &Client)| Further {
            size: if client.is_large() { self.screen.size() } else { decor::framed(client.size) },
            place: match client.dragged_to {
                Some(corner) => Place::At(corner),
                None if client.is_dialog => Place::Over(rank_of(client.owner).unwrap_or(0)),
                None => Place::Free,
            },
        };
        let further: Vec<Further> = order[1..].iter().map(as_further).collect();
        let main_size = if main.is_large() { self.screen.size() } else { main.size };
        let areas = layout::arrange(main_size, &further, self.screen);
        order.iter().map(|&(index, _)| index).zip(areas).collect()
    }

    fn put(&mut self, x11: &Connection, index: usize, whole: Area, has_frame: bool) -> Result<()> {
        let client = &mut self.clients[index];
        let frame = has_frame.then_some(whole);
        let area = frame.map_or(whole, decor::inside);
        if (client.area, client.frame_area) == (area, frame) {
            return Ok(());
        }
        client.area = area;
        client.frame_area = frame;
        x11.configure_window(client.window, &placed_at(area))?;
        if let Some(frame) = frame {
            x11.configure_window(client.frame, &placed_at(frame))?;
            x11.map_window(client.frame)?;
        } else {
            x11.unmap_window(client.frame)?;
        }
        let window = client.window;
        self.peer(x11, window).tell_area(area)
    }

    /// What each window covers of the screen.
    fn areas(&self) -> impl Iterator<Item = Area> {
        let areas =
            self.clients.iter().map(Client::whole_area).chain(self.popups.values().copied());
        areas.filter_map(|area| area.overlap(self.screen))
    }

    fn main(&self) -> Option<&Client> {
        self.clients.iter().find(|client| !client.is_dialog).or(self.clients.first())
    }

    fn client(&self, window: Window) -> Option<&Client> {
        self.clients.iter().find(|client| client.window == window)
    }

    fn client_mut(&mut self, window: Window) -> Option<&mut Client> {
        self.clients.iter_mut().find(|client| client.window == window)
    }

    fn peer<'a>(&'a self, x11: &'a Connection, window: Window) -> Peer<'a> {
        Peer { x11, atoms: &self.atoms, window }
    }
}

impl Client {
    fn is_large(&self) -> bool {
        !self.large_states.is_empty()
    }

    fn whole_area(&self) -> Area {
        self.frame_area.unwrap_or(self.area)
    }
}

fn placed_at(area: Area) -> ConfigureWindowAux {
    let corner = ConfigureWindowAux::new().x(area.left).y(area.top).border_width(0);
    corner.width(area.width as u32).height(area.height as u32)
}
