//! Answers what programs ask of the window manager, and follows what they do without asking.

use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigWindow, ConfigureRequestEvent,
    ConfigureWindowAux, ConnectionExt as _, EventMask, FocusInEvent, NotifyDetail, NotifyMode,
    PropertyNotifyEvent, StackMode, Window,
};

use super::{Client, Manager, tk};
use crate::system::area::Area;
use crate::system::{Connection, Result};

impl Manager {
    pub fn handle(&mut self, x11: &Connection, event: &Event) -> Result<()> {
        match event {
            Event::MapRequest(request) => self.adopt(x11, request.window),
            Event::CreateNotify(news) if news.parent != self.root => {
                tk::follow_widget(x11, news.window)
            }
            Event::MapNotify(news) if news.override_redirect && news.event == self.root => {
                self.follow_popup(x11, news.window)
            }
            Event::ConfigureNotify(news) if self.popups.contains_key(&news.window) => {
                self.follow_popup(x11, news.window)
            }
            Event::ConfigureRequest(request) => self.configure(x11, request),
            Event::UnmapNotify(news) => self.forget(x11, news.window),
            Event::DestroyNotify(news) => self.forget(x11, news.window),
            Event::PropertyNotify(news) => self.follow_title(x11, news),
            Event::ClientMessage(message) => self.answer(x11, message),
            Event::Expose(news) if news.count == 0 => self.draw_frame(x11, news.window),
            Event::FocusIn(news) => {
                self.follow_focus(news);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn adopt(&mut self, x11: &Connection, window: Window) -> Result<()> {
        let is_tk = self.belongs_to_tk(x11, window)?;
        listen_to(x11, window, is_tk)?;
        let peer = self.peer(x11, window);
        let Some(area) = peer.area().filter(|_| self.client(window).is_none()) else {
            x11.map_window(window)?;
            return Ok(());
        };
        peer.tell_whether_shown(true)?;
        let client = Client {
            window,
            frame: self.decor.create_frame(x11)?,
            title: peer.title(),
            is_dialog: peer.owner().is_some() || peer.calls_itself_dialog(),
            // Tk's dialogs are modal, but don't say so.
            is_modal: peer.calls_itself_modal() || (is_tk && peer.calls_itself_dialog()),
            owner: peer.owner(),
            size: area.size(),
            large_states: peer.large_states(),
            dragged_to: None,
            area: Area::default(),
            frame_area: None,
        };
        self.clients.push(client);
        self.raised.push(window);
        self.arrange(x11)?;
        x11.map_window(window)?;
        self.activate(x11, window)
    }

    fn follow_popup(&mut self, x11: &Connection, window: Window) -> Result<()> {
        let Some(area) = self.peer(x11, window).area() else { return Ok(()) };
        if self.popups.insert(window, area) == Some(area) {
            return Ok(());
        }
        self.arrange(x11)
    }

    fn forget(&mut self, x11: &Connection, window: Window) -> Result<()> {
        if self.popups.remove(&window).is_some() {
            self.tidy_soon();
        }
        let Some(client) = self.clients.extract_if(.., |client| client.window == window).next()
        else {
            return Ok(());
        };
        self.raised.retain(|&other| other != window);
        self.tidy_soon();
        x11.destroy_window(client.frame)?;
        self.peer(x11, window).tell_whether_shown(false)?;
        if self.focused == Some(window) {
            self.focused = None;
            if let Some(&previous) = self.raised.last() {
                self.focus(x11, previous)?;
            }
        }
        Ok(())
    }

    /// A window gets the size that it asks for, but keeps the place that we have given it.
    fn configure(&mut self, x11: &Connection, request: &ConfigureRequestEvent) -> Result<()> {
        let window = request.window;
        let Some(client) = self.client_mut(window) else {
            x11.configure_window(window, &ConfigureWindowAux::from_configure_request(request))?;
            return Ok(());
        };
        let asks_for = |part| request.value_mask.contains(part);
        let old_size = client.size;
        if asks_for(ConfigWindow::WIDTH) {
            client.size.0 = request.width.into();
        }
        if asks_for(ConfigWindow::HEIGHT) {
            client.size.1 = request.height.into();
        }
        if client.size != old_size {
            self.arrange(x11)?;
        }
        if asks_for(ConfigWindow::STACK_MODE) && request.stack_mode == StackMode::ABOVE {
            self.raise(x11, window)?;
        }
        let area = self.client(window).map(|client| client.area).unwrap_or_default();
        self.peer(x11, window).tell_area(area)
    }

    fn follow_title(&mut self, x11: &Connection, news: &PropertyNotifyEvent) -> Result<()> {
        if ![self.atoms._NET_WM_NAME, AtomEnum::WM_NAME.into()].contains(&news.atom) {
            return Ok(());
        }
        let title = self.peer(x11, news.window).title();
        // A window that has just gone has no title, and its last picture should keep the old one.
        let Some(client) = self.client_mut(news.window).filter(|_| !title.is_empty()) else {
            return Ok(());
        };
        client.title = title;
        let frame = client.frame;
        self.draw_frame(x11, frame)
    }

    fn draw_frame(&self, x11: &Connection, frame: Window) -> Result<()> {
        match self.clients.iter().find(|client| client.frame == frame) {
            Some(Client { frame_area: Some(area), title, .. }) => {
                self.decor.draw_frame(x11, frame, area.size(), title)
            }
            _ => Ok(()),
        }
    }

    /// Programs also move the focus themselves.
    fn follow_focus(&mut self, news: &FocusInEvent) {
        let is_lasting = news.mode != NotifyMode::GRAB && news.detail != NotifyDetail::POINTER;
        if is_lasting && self.client(news.event).is_some() {
            self.focused = Some(news.event);
        }
    }

    fn answer(&mut self, x11: &Connection, message: &ClientMessageEvent) -> Result<()> {
        if message.type_ == self.atoms._NET_ACTIVE_WINDOW {
            self.activate(x11, message.window)
        } else if message.type_ == self.atoms._NET_WM_STATE {
            self.change_states(x11, message)
        } else {
            Ok(())
        }
    }

    /// Lets a window fill the screen, or go back to its own size.
    fn change_states(&mut self, x11: &Connection, message: &ClientMessageEvent) -> Result<()> {
        const ADD: u32 = 1;
        const TOGGLE: u32 = 2;

        let [action, first, second, ..] = message.data.as_data32();
        let known = self.atoms.large_states();
        let Some(client) = self.client_mut(message.window) else { return Ok(()) };
        for state in [first, second].into_iter().filter(|state| known.contains(state)) {
            let had_it = client.large_states.contains(&state);
            client.large_states.retain(|&other| other != state);
            if action == ADD || (action == TOGGLE && !had_it) {
                client.large_states.push(state);
            }
        }
        let states = client.large_states.clone();
        self.peer(x11, message.window).tell_states(&states)?;
        self.arrange(x11)
    }
}

fn listen_to(x11: &Connection, window: Window, is_tk: bool) -> Result<()> {
    let mut news = EventMask::PROPERTY_CHANGE | EventMask::FOCUS_CHANGE;
    if is_tk {
        news |= EventMask::SUBSTRUCTURE_NOTIFY;
    }
    x11.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(news))?;
    if is_tk { tk::follow_widgets_in(x11, window) } else { Ok(()) }
}
