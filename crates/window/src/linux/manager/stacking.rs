//! Which window is in front and has the keys, and what a user can do to one.

use x11rb::protocol::xproto::{
    AtomEnum, ConfigureWindowAux, ConnectionExt as _, StackMode, Window,
};

use super::{Client, Manager, decor};
use crate::system::area::Point;
use crate::system::{Connection, Result};

/// What lies at a point of the display.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Window(Window),
    /// The frame of this window, which begins at this corner.
    Frame(Window, Point),
    CloseButton(Window),
    /// A menu, or the backdrop.
    Other,
}

impl Manager {
    pub fn target_at(&self, point: Point) -> Target {
        let is_there = |client: &&Client| client.whole_area().contains(point);
        let is_on_popup = self.popups.values().any(|popup| popup.contains(point));
        let found = self.back_to_front().into_iter().rfind(is_there).filter(|_| !is_on_popup);
        let Some(&Client { window, area, frame_area, .. }) = found else { return Target::Other };
        match frame_area {
            Some(frame) if decor::is_on_close_button(point, frame) => Target::CloseButton(window),
            Some(frame) if !area.contains(point) => Target::Frame(window, frame.corner()),
            _ => Target::Window(window),
        }
    }

    /// Brings `window` to the front, and gives it the keys.
    pub fn activate(&mut self, x11: &Connection, window: Window) -> Result<()> {
        if self.client(window).is_none() || self.focused == Some(window) {
            return Ok(());
        }
        self.raise(x11, window)?;
        self.focus(x11, window)
    }

    pub fn drag(&mut self, x11: &Connection, window: Window, corner: Point) -> Result<()> {
        if let Some(client) = self.client_mut(window) {
            client.dragged_to = Some(corner);
        }
        self.arrange(x11)
    }

    pub fn close(&self, x11: &Connection, window: Window) -> Result<()> {
        self.peer(x11, window).close()
    }

    /// Activates what a click on `window` should: while a modal dialog is open, it is that.
    pub fn activate_by_click(&mut self, x11: &Connection, window: Window) -> Result<()> {
        let is_clicked_or_modal = |client: &&Client| client.window == window || client.is_modal;
        let newest = self.clients.iter().rfind(is_clicked_or_modal);
        self.activate(x11, newest.map_or(window, |client| client.window))
    }

    /// Closes the window that has the keys. A program whose windows have no border has none such.
    pub fn close_foremost(&self, x11: &Connection) -> Result<()> {
        let window = self.focused.or(self.popups.keys().next().copied());
        window.map_or(Ok(()), |window| self.close(x11, window))
    }

    pub(super) fn focus(&mut self, x11: &Connection, window: Window) -> Result<()> {
        self.focused = Some(window);
        let (name, kind) = (self.atoms._NET_ACTIVE_WINDOW, AtomEnum::WINDOW.into());
        self.peer(x11, self.root).set(name, kind, &[window])?;
        self.peer(x11, window).offer_focus()
    }

    /// Its dialogs, and theirs, stay in front of it.
    pub(super) fn raise(&mut self, x11: &Connection, window: Window) -> Result<()> {
        let mut family = vec![window];
        for client in &self.clients {
            if client.window != window && client.owner.is_some_and(|owner| family.contains(&owner))
            {
                family.push(client.window);
            }
        }
        self.raised.retain(|other| !family.contains(other));
        self.raised.extend(family);
        self.restack(x11)
    }

    /// Piles the windows on the backdrop, which leaves all menus in front of them.
    pub(super) fn restack(&self, x11: &Connection) -> Result<()> {
        let mut behind = self.decor.backdrop;
        for client in self.back_to_front() {
            for window in [client.frame, client.window] {
                let next = ConfigureWindowAux::new().sibling(behind).stack_mode(StackMode::ABOVE);
                x11.configure_window(window, &next)?;
                behind = window;
            }
        }
        Ok(())
    }

    /// The main window stays behind, because there is no task bar to bring back what it would hide.
    fn back_to_front(&self) -> Vec<&Client> {
        let mut pile: Vec<&Client> =
            self.raised.iter().filter_map(|&window| self.client(window)).collect();
        pile.sort_by_key(|client| client.frame_area.is_some());
        pile
    }
}
