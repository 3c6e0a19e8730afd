//! Offers a viewer's paste on the display's clipboard.

use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::system::{Connection, Result};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD,
        TARGETS,
        UTF8_STRING,
    }
}

pub struct Clipboard {
    atoms: Atoms,
    /// Only a window can own the clipboard. This one never shows.
    owner: Window,
    text: String,
}

impl Clipboard {
    pub fn new(x11: &Connection, root: Window) -> Result<Clipboard> {
        let (owner, settings) = (x11.generate_id()?, CreateWindowAux::new());
        x11.create_window(0, owner, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &settings)?;
        Ok(Clipboard { atoms: Atoms::new(x11)?.reply()?, owner, text: String::new() })
    }

    pub fn offer(&mut self, x11: &Connection, text: String) -> Result<()> {
        self.text = text;
        x11.set_selection_owner(self.owner, self.atoms.CLIPBOARD, CURRENT_TIME)?;
        Ok(())
    }

    /// A program asks in which forms it can have the text, or for the text.
    pub fn answer(&self, x11: &Connection, request: &SelectionRequestEvent) -> Result<()> {
        let SelectionRequestEvent { time, requestor, selection, target, mut property, .. } =
            *request;
        let Atoms { TARGETS: list, UTF8_STRING: text, .. } = self.atoms;
        if target == list {
            let forms = [list, text];
            x11.change_property32(PropMode::REPLACE, requestor, property, AtomEnum::ATOM, &forms)?;
        } else if target == text {
            x11.change_property8(
                PropMode::REPLACE,
                requestor,
                property,
                text,
                self.text.as_bytes(),
            )?;
        } else {
            property = NONE;
        }
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        x11.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
        Ok(())
    }
}
