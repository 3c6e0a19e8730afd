//! One page's way through a screen's pictures.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use gifcast_port::Picture;
use tokio::time::sleep;

use super::painter::Painter;
use super::{Narrator, PageFeed, Painted, Size};
use crate::budget::{Account, NoRoom};
use crate::feed::viewer::PAUSE_FOR_MEMORY;
use crate::feed::{Feed, Form, SharedPicture, ViewerSlot};
use crate::record::{self, End};

/// Follows a [`PageFeed`].
pub(crate) struct PageViewer {
    pages: Arc<PageFeed>,
    /// Only those who watch at full size count as viewers.
    _slot: Option<ViewerSlot>,
    seen: Seen,
    account: Account,
    has_found_no_memory: bool,
}

/// What the page has been given.
#[derive(Clone, Copy, Default)]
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
        account: Account,
    ) -> io::Result<PageViewer> {
        let (pages, _slot) = match size {
            Size::Full => (&feed.pages, Some(ViewerSlot::new(feed))),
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
        Ok(PageViewer {
            pages: pages.clone(),
            _slot,
            seen: Seen::default(),
            account,
            has_found_no_memory: false,
        })
    }

    /// The next record for this page, or `None` at the end. `is_slow` says so of its link.
    pub async fn next(&mut self, is_slow: impl Fn() -> bool) -> Option<Bytes> {
        if std::mem::take(&mut self.has_found_no_memory) {
            Box::pin(sleep(PAUSE_FOR_MEMORY)).await;
        }
        let due = self.wait_until_due(is_slow).await;
        let is_frame = matches!(due, Due::Step(_) | Due::Whole(..));
        let record = match due {
            Due::End => return None,
            Due::Words(record) => return Some(record),
            Due::Step(record) => self.account.counted(record),
            Due::Band(picture, band) => self.encode(picture, Form::Band(band)).await?,
            Due::Whole(picture, form) => {
                let record = self.encode(picture, form).await?;
                record.inspect(|record| self.pages.painted.lock().steps.whole_size = record.len())
            }
        };
        let Ok(record) = record else { return Some(self.start_over()) };
        self.pages.shared.metrics.count_sent_frames(is_frame.into());
        Some(record)
    }

    /// The page says that the server is full, until it gets the status and the picture anew.
    fn start_over(&mut self) -> Bytes {
        self.seen = Seen::default();
        self.has_found_no_memory = true;
        record::end(End::Full)
    }

    async fn wait_until_due(&mut self, is_slow: impl Fn() -> bool) -> Due {
        let (pages, shared) = (&self.pages, &self.pages.shared);
        // To lighten a hundred thumbnails would take more time than it saves.
        let is_slow = || pages.size == Size::Full && is_slow();
        loop {
            let rung = pages.bell.listen();
            let mut seen = self.seen;
            let Some(due) = seen.advance(&pages.painted.lock(), is_slow) else {
                rung.await;
                continue;
            };
            if let Due::Whole(picture, _) | Due::Band(picture, _) = &due
                && let Some(wait) = shared.workshop.wait_before(picture.material())
            {
                drop(due);
                wait.await;
                continue;
            }
            let advance = seen.picture.zip(self.seen.picture).map(|(now, before)| now - before);
            if advance > Some(1) {
                shared.metrics.skips.inc();
            }
            self.seen = seen;
            return due;
        }
    }

    async fn encode(
        &self,
        picture: Arc<SharedPicture>,
        form: Form,
    ) -> Option<Result<Bytes, NoRoom>> {
        let job = picture.in_form(form, &self.pages.shared.workshop);
        // A slow page must not keep the pixels too.
        drop(picture);
        // Nothing looks after a stalled page's screens, so a task of its own counts the record.
        let account = self.account.clone();
        tokio::spawn(async move { Some(account.counted(job.await?)) }).await.ok()?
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
