//! A page's one connection. It carries the pictures and the status of any number of screens to the
//! page, and input back.
//!
//! The page sends [`Message`]s to an [`Inbox`], and gets [records](crate::record) from an
//! [`Outbox`]. Neither knows whether a WebSocket or finite requests carry them.

mod inbox;
mod outbox;
mod page_clock;
mod predecessors;
mod window;

use std::sync::Arc;

use bytes::Bytes;
use futures_util::stream::BoxStream;
use parking_lot::Mutex;
use tokio::sync::Notify;

pub(crate) use inbox::{Inbox, Message};
pub(crate) use outbox::Outbox;
pub(crate) use predecessors::Predecessors;

use crate::Screens;
use crate::budget::{Account, NoRoom};
use window::Window;

/// One screen's records, each with the number that the screen has in this channel.
type Records = BoxStream<'static, (u32, Bytes)>;

/// What the two directions of a channel share.
#[derive(Default)]
struct Link {
    window: Mutex<Window>,
    /// The screens that the page has asked for since the outbox last looked.
    new_screens: Mutex<Vec<Records>>,
    wake_outbox: Notify,
    /// The page has opened another channel.
    replaced: Notify,
}

/// Opens a channel, which takes one viewer's place.
pub(crate) fn open(screens: &Screens, account: &Account) -> Result<(Inbox, Outbox), NoRoom> {
    let place = account.take_place()?;
    let link = Arc::<Link>::default();
    let outbox = Outbox::new(link.clone(), place, screens.shared.metrics.clone());
    Ok((Inbox::new(link, screens.clone(), account.clone()), outbox))
}
