use std::sync::Arc;

use bytes::Bytes;
use gifcast_codec::{Frame, Image, Layout};
use gifcast_source::Moment;
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

type Keyframe = Arc<OnceCell<Arc<Image>>>;

/// A frame, and its encodings. Each is made once, when the first viewer needs it.
pub(crate) struct Picture {
    pub frame: Frame,
    pub layout: Arc<Layout>,
    /// A viewer keeps the layout that it joined with, so after a change of size there are several.
    keyframes: Mutex<Vec<(Arc<Layout>, Keyframe)>>,
    png: OnceCell<Option<Bytes>>,
}

impl Picture {
    pub fn of(moment: &Moment) -> Picture {
        Picture {
            frame: moment.frame.clone(),
            layout: moment.layout.clone(),
            keyframes: Mutex::default(),
            png: OnceCell::new(),
        }
    }

    pub fn is_of(&self, moment: &Moment) -> bool {
        self.has_layout(&moment.layout) && self.frame == moment.frame
    }

    pub fn has_layout(&self, layout: &Arc<Layout>) -> bool {
        Arc::ptr_eq(&self.layout, layout)
    }

    pub async fn keyframe(&self, layout: &Arc<Layout>) -> Option<Arc<Image>> {
        let keyframe = {
            let mut keyframes = self.keyframes.lock();
            match keyframes.iter().find(|(known, _)| Arc::ptr_eq(known, layout)) {
                Some((_, keyframe)) => keyframe.clone(),
                None => keyframes.push_mut((layout.clone(), Arc::default())).1.clone(),
            }
        };
        let (layout, frame) = (layout.clone(), self.frame.clone());
        once(&keyframe, move || Arc::new(layout.keyframe(&frame))).await
    }

    pub async fn png(&self) -> Option<Bytes> {
        let (layout, frame) = (self.layout.clone(), self.frame.clone());
        once(&self.png, move || layout.png(&frame).ok().map(Bytes::from)).await?
    }
}

/// Fills `cell` on a worker thread, unless that was done before. `None` only while the server
/// shuts down.
async fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> T + Send + 'static) -> Option<T>
where
    T: Clone + Send + 'static,
{
    cell.get_or_try_init(|| spawn_blocking(make)).await.ok().cloned()
}
