//! From a channel's screens to its page.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::SelectAll;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{sleep, timeout};

use super::{Link, Records};
use crate::budget::Place;
use crate::metrics::Metrics;
use crate::record;

/// A page must ask for a screen within this time.
const TIME_TO_ASK: Duration = Duration::from_secs(15);

/// A page with more screens than this gets their records in batches, with a pause between them.
/// Otherwise the two ends would spend most of their time on passing messages.
const FEW_SCREENS: usize = 8;
const PAUSE_BETWEEN_BATCHES: Duration = Duration::from_millis(12);

pub(crate) struct Outbox {
    link: Arc<Link>,
    screens: SelectAll<Records>,
    /// The screen that the last record was about.
    subject: u32,
    has_had_screens: bool,
    metrics: Arc<Metrics>,
    _place: Place,
}

impl Outbox {
    pub(super) fn new(link: Arc<Link>, place: Place, metrics: Arc<Metrics>) -> Outbox {
        let screens = SelectAll::new();
        Outbox { link, screens, subject: 0, has_had_screens: false, metrics, _place: place }
    }

    /// Waits until there is something that the page can take, and returns those records. `None`
    /// once all its screens have ended, or the page has stopped answering.
    ///
    /// A screen is asked for its next record only while the window is open. So what a slow page
    /// gets is the present, and nothing queues up for it.
    pub async fn next(&mut self) -> Option<Vec<Bytes>> {
        let mut records = Vec::new();
        // The very first mark goes alone, and so shows how quick the link is without a load.
        if self.has_had_screens {
            if self.screens.len() > FEW_SCREENS {
                Box::pin(sleep(PAUSE_BETWEEN_BATCHES)).await;
            }
            let first = self.wait_for_record().await?;
            self.add(first, &mut records);
            while self.link.window.lock().is_open()
                && let Some(Some(further)) = self.screens.next().now_or_never()
            {
                self.add(further, &mut records);
            }
        } else {
            self.wait_for_first_screen().await?;
        }
        if self.link.window.lock().take_mark() {
            records.push(record::mark());
        }
        self.metrics.sent_bytes.inc_by(records.iter().map(|record| record.len() as u64).sum());
        Some(records)
    }

    async fn wait_for_first_screen(&mut self) -> Option<()> {
        while self.link.new_screens.lock().is_empty() {
            Box::pin(timeout(TIME_TO_ASK, self.link.wake_outbox.notified())).await.ok()?;
        }
        self.has_had_screens = true;
        Some(())
    }

    async fn wait_for_record(&mut self) -> Option<(u32, Bytes)> {
        loop {
            let woken = self.link.wake_outbox.notified();
            if !self.link.window.lock().is_open() {
                let patience = self.link.window.lock().patience();
                Box::pin(timeout(patience, woken)).await.ok()?;
                continue;
            }
            self.screens.extend(self.link.new_screens.lock().drain(..));
            tokio::select! {
                biased;
                record = self.screens.next() => return record,
                () = woken => {}
            }
        }
    }

    fn add(&mut self, (screen, record): (u32, Bytes), records: &mut Vec<Bytes>) {
        if std::mem::replace(&mut self.subject, screen) != screen {
            records.push(record::screen(screen));
        }
        self.link.window.lock().note_sent(record.len());
        records.push(record);
    }
}
