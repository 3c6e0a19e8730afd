//! What a window manager and a window tell each other, by the ICCCM and the EWMH.
//!
//! A window may be gone at any moment. A question about it then has no answer, and a message to
//! it is lost.

use x11rb::CURRENT_TIME;
use x11rb::properties::WmHints;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, CONFIGURE_NOTIFY_EVENT, ClientMessageEvent, ConfigureNotifyEvent,
    ConnectionExt as _, EventMask, GetPropertyReply, InputFocus, PropMode, Rectangle, Window,
    WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::system::area::Area;
use crate::system::{Connection, Result};

/// A longer title is cut off after this many characters.
const MAX_TITLE: usize = 200;

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        InterpRegistry,
        UTF8_STRING,
        WM_DELETE_WINDOW,
        WM_PROTOCOLS,
        WM_STATE,
        WM_TAKE_FOCUS,
        _NET_ACTIVE_WINDOW,
        _NET_SUPPORTED,
        _NET_SUPPORTING_WM_CHECK,
        _NET_WM_NAME,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_MAXIMIZED_HORZ,
        _NET_WM_STATE_MAXIMIZED_VERT,
        _NET_WM_STATE_MODAL,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DIALOG,
    }
}

impl Atoms {
    /// The states in which a window fills the screen.
    pub fn large_states(&self) -> [Atom; 3] {
        [
            self._NET_WM_STATE_FULLSCREEN,
            self._NET_WM_STATE_MAXIMIZED_HORZ,
            self._NET_WM_STATE_MAXIMIZED_VERT,
        ]
    }
}

/// One window, to be asked or told something.
pub struct Peer<'a> {
    pub x11: &'a Connection,
    pub atoms: &'a Atoms,
    pub window: Window,
}

impl Peer<'_> {
    /// Where it is, with its border. `None` if it has no pixels.
    pub fn area(&self) -> Option<Area> {
        let attributes = self.x11.get_window_attributes(self.window).ok()?.reply().ok()?;
        let shape = self.x11.get_geometry(self.window).ok()?.reply().ok()?;
        let with_border = |side: u16| i32::from(side) + 2 * i32::from(shape.border_width);
        let size = (with_border(shape.width), with_border(shape.height));
        let area = Area::new((shape.x.into(), shape.y.into()), size);
        (attributes.class != WindowClass::INPUT_ONLY).then_some(area)
    }

    pub fn title(&self) -> String {
        let modern = self.property(self.atoms._NET_WM_NAME);
        let title = match modern.or_else(|| self.property(AtomEnum::WM_NAME.into())) {
            Some(name) if name.type_ == self.atoms.UTF8_STRING => {
                String::from_utf8_lossy(&name.value).into_owned()
            }
            // The older kind of text is Latin-1.
            Some(name) => name.value.into_iter().map(char::from).collect(),
            None => String::new(),
        };
        title.trim().chars().filter(|character| !character.is_control()).take(MAX_TITLE).collect()
    }

    /// The window that it is a dialog of.
    pub fn owner(&self) -> Option<Window> {
        self.numbers(AtomEnum::WM_TRANSIENT_FOR.into()).first().copied()
    }

    pub fn calls_itself_dialog(&self) -> bool {
        self.numbers(self.atoms._NET_WM_WINDOW_TYPE)
            .contains(&self.atoms._NET_WM_WINDOW_TYPE_DIALOG)
    }

    /// Its program's other windows take no input while it is open.
    pub fn calls_itself_modal(&self) -> bool {
        self.numbers(self.atoms._NET_WM_STATE).contains(&self.atoms._NET_WM_STATE_MODAL)
    }

    /// The [large states](Atoms::large_states) that it asks for from its start.
    pub fn large_states(&self) -> Vec<Atom> {
        let mut states = self.numbers(self.atoms._NET_WM_STATE);
        states.retain(|state| self.atoms.large_states().contains(state));
        states
    }

    pub fn tell_states(&self, states: &[Atom]) -> Result<()> {
        self.set(self.atoms._NET_WM_STATE, AtomEnum::ATOM.into(), states)
    }

    pub fn tell_whether_shown(&self, is_shown: bool) -> Result<()> {
        self.set(self.atoms.WM_STATE, self.atoms.WM_STATE, &[is_shown.into(), x11rb::NONE])
    }

    /// A window that has asked for another place waits for this, even if it stays where it is.
    pub fn tell_area(&self, area: Area) -> Result<()> {
        let Rectangle { x, y, width, height } = area.into();
        let notice = ConfigureNotifyEvent {
            response_type: CONFIGURE_NOTIFY_EVENT,
            event: self.window,
            window: self.window,
            x,
            y,
            width,
            height,
            ..Default::default()
        };
        self.x11.send_event(false, self.window, EventMask::STRUCTURE_NOTIFY, notice)?;
        Ok(())
    }

    /// Some windows, such as Java's, must be left to take the focus themselves.
    pub fn offer_focus(&self) -> Result<()> {
        let hints = WmHints::get(self.x11, self.window)?.reply().ok().flatten();
        if hints.and_then(|hints| hints.input).unwrap_or(true) {
            self.x11.set_input_focus(InputFocus::POINTER_ROOT, self.window, CURRENT_TIME)?;
        }
        self.send_if_understood(self.atoms.WM_TAKE_FOCUS)?;
        Ok(())
    }

    /// As on any desktop, a window that can't be asked loses its program's connection.
    pub fn close(&self) -> Result<()> {
        if !self.send_if_understood(self.atoms.WM_DELETE_WINDOW)? {
            self.x11.kill_client(self.window)?;
        }
        Ok(())
    }

    fn send_if_understood(&self, message: Atom) -> Result<bool> {
        let is_understood = self.numbers(self.atoms.WM_PROTOCOLS).contains(&message);
        if is_understood {
            let data = [message, CURRENT_TIME, 0, 0, 0];
            let event = ClientMessageEvent::new(32, self.window, self.atoms.WM_PROTOCOLS, data);
            self.x11.send_event(false, self.window, EventMask::NO_EVENT, event)?;
        }
        Ok(is_understood)
    }

    pub fn set(&self, name: Atom, kind: Atom, numbers: &[u32]) -> Result<()> {
        self.x11.change_property32(PropMode::REPLACE, self.window, name, kind, numbers)?;
        Ok(())
    }

    fn numbers(&self, name: Atom) -> Vec<u32> {
        let property = self.property(name);
        property.iter().filter_map(GetPropertyReply::value32).flatten().collect()
    }

    fn property(&self, name: Atom) -> Option<GetPropertyReply> {
        // The length counts four bytes at a time, which is the most that a character takes.
        let length = MAX_TITLE as u32;
        let question = self.x11.get_property(false, self.window, name, AtomEnum::ANY, 0, length);
        question.ok()?.reply().ok().filter(|property| !property.value.is_empty())
    }
}
