//! Keeps the last picture of a Tk program, which includes tkinter, turtle and matplotlib.
//!
//! Tk takes a window apart widget by widget, and the display fills each gap with the background of
//! the widget around it. So the last picture would be a grey rectangle. We take those backgrounds
//! away. While the program runs, that changes nothing, because Tk paints all its widgets itself.

use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{
    AtomEnum, BackPixmap, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Window,
};

use super::Manager;
use crate::system::{Connection, Result};

impl Manager {
    /// Tk lists each of its programs on the root window, with one of that program's windows.
    pub(super) fn belongs_to_tk(&self, x11: &Connection, window: Window) -> Result<bool> {
        let (name, any) = (self.atoms.InterpRegistry, AtomEnum::ANY);
        let list = x11.get_property(false, self.root, name, any, 0, u16::MAX.into())?.reply()?;
        let program_of = |window: Window| window & !x11.setup().resource_id_mask;
        let entries = String::from_utf8_lossy(&list.value);
        let numbers = entries.split('\0').filter_map(|entry| entry.split(' ').next());
        let mut windows = numbers.filter_map(|number| Window::from_str_radix(number, 16).ok());
        Ok(windows.any(|other| program_of(other) == program_of(window)))
    }
}

/// Takes the background of `widget` and of all in it. The display then tells of further ones.
pub fn follow_widget(x11: &Connection, widget: Window) -> Result<()> {
    let settings = ChangeWindowAttributesAux::new().background_pixmap(BackPixmap::NONE);
    x11.change_window_attributes(widget, &settings.event_mask(EventMask::SUBSTRUCTURE_NOTIFY))?;
    follow_widgets_in(x11, widget)
}

pub fn follow_widgets_in(x11: &Connection, window: Window) -> Result<()> {
    let widgets = x11.query_tree(window)?.reply().map(|tree| tree.children).unwrap_or_default();
    widgets.into_iter().try_for_each(|widget| follow_widget(x11, widget))
}
