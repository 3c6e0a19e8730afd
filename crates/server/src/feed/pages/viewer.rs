//! One page's way through a screen's pictures.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use gifcast_port::Picture;

use super::painter::Painter;
use super::{Narrator, PageFeed, Painted, Size};
use crate::feed::{Feed, Form, SharedPicture, ViewerSlot};

/// Follows a [`PageFeed`].
pub(crate) struct PageViewer {
    pages: Arc<PageFeed>,
    /// Only those who watch at full size count as viewers.
    _slot: Option<ViewerSlot>,
    seen: Seen,
}

/// What the page has been given.
#[derive(Default)]
struct Seen {
    /// The numbers of its picture, its status and its pulse.
    picture: Option<u64>,
    status: u64,
    pulse: u64,
    /// If its picture began as a lossy one, the first band that is not exact yet.
    first_blurred_band: Option<usize>,
}

enum Due {
    Words(Bytes),
    Step(Bytes),
    Whole(Arc<SharedPicture>, Form),
    Band(Arc<SharedPicture>, usize),
    End,
}

impl PageViewer {
    /// Starts the painter, unless another page has.
    pub fn join(
        feed: &Arc<Feed>,
        size: Size,
        narrator: Arc<dyn Narrator>,
    ) -> io::Result<PageViewer> {
        let (pages, _slot) = match size {
            Size::Full => (&feed.pages, Some(ViewerSlot::without_place(feed))),
            Size::Thumbnail => (&feed.thumbnails, None),
        };
        let mut work = pages.work.lock();
        if !work.has_painter {
            let painter = Painter::new(pages.clone(), narrator);
            std::thread::Builder::new().name("painter".into()).spawn(move || painter.run())?;
            work.has_painter = true;
            work.has_news = true;
            work.waiting =
                work.newest.iter().map(|newest| (Instant::now(), newest.clone())).collect();
        }
        work.viewers += 1;
        Ok(PageViewer { pages: pages.clone(), _slot, seen: Seen::default() })
    }

    /// The next record for this page, or `None` at the end. `is_slow` says so of its link.
    pub async fn next(&mut self, is_slow: impl Fn() -> bool) -> Option<Bytes> {
        let (pages, metrics) = (&self.pages, &self.pages.shared.metrics);
        // To lighten a hundred thumbnails would take more time than it saves.
        let is_slow = || pages.size == Size::Full && is_slow();
        let due = loop {
            let rung = pages.bell.notified();
            let seen_before = self.seen.picture;
            if let Some(due) = self.seen.advance(&pages.painted.lock(), is_slow) {
                let advance = self.seen.picture.zip(seen_before).map(|(now, before)| now - before);
                metrics.skips.inc_by((advance > Some(1)).into());
                break due;
            }
            rung.await;
        };
        let frame = match due {
            Due::End => return None,
            Due::Words(record) => return Some(record),
            Due::Band(picture, band) => return picture.in_form(Form::Band(band), metrics).await,
            Due::Step(record) => record,
            Due::Whole(picture, form) => {
                let record = picture.in_form(form, metrics).await?;
                pages.painted.lock().steps.whole_size = record.len();
                record
            }
        };
        metrics.sent_frames.inc();
        Some(frame)
    }
}

impl Seen {
    /// What to send next, if there is anything.
    fn advance(&mut self, painted: &Painted, is_slow: impl Fn() -> bool) -> Option<Due> {
        let status = painted.status.take_if_new(&mut self.status);
        let words = status.or_else(|| painted.pulse.take_if_new(&mut self.pulse));
        let picture = || {
            let present = painted.present.as_ref()?;
            if self.picture == Some(painted.steps.present()) {
                self.sharpen(present, painted)
            } else {
                Some(self.catch_up(present, painted, is_slow))
            }
        };
        words.map(Due::Words).or_else(picture).or(painted.is_closed.then_some(Due::End))
    }

    fn catch_up(
        &mut self,
        present: &Arc<SharedPicture>,
        painted: &Painted,
        is_slow: impl Fn() -> bool,
    ) -> Due {
        if let Some(number) = &mut self.picture
            && let Some(step) = painted.steps.after(*number)
        {
            *number += 1;
            return Due::Step(step);
        }
        let form = match present.picture {
            _ if !present.is_photograph() => Form::Exact,
            _ if is_slow() => Form::LightPhotograph,
            Picture::Jpeg { .. } => Form::Exact,
            _ => Form::Photograph,
        };
        self.picture = Some(painted.steps.present());
        self.first_blurred_band = (form != Form::Exact).then_some(0);
        Due::Whole(present.clone(), form)
    }

    fn sharpen(&mut self, present: &Arc<SharedPicture>, painted: &Painted) -> Option<Due> {
        let band = self.first_blurred_band.filter(|_| painted.is_settled)?;
        self.first_blurred_band = Some(band + 1).filter(|&next| next < present.bands());
        Some(Due::Band(present.clone(), band))
    }
}

impl Drop for PageViewer {
    fn drop(&mut self) {
        let pages = &self.pages;
        let mut work = pages.work.lock();
        work.viewers -= 1;
        if work.viewers == 0 {
            pages.wake_painter.notify_one();
        }
    }
}
