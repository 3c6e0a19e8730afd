//! Small pictures, for a page that shows many screens at once.

use std::sync::Arc;

use gifcast_codec::Scale;

use crate::feed::SharedPicture;
use crate::feed::shared_picture::Series;

/// A thumbnail's longest side, in pixels.
pub const THUMBNAIL_SIDE: usize = 480;

/// Turns one screen's pictures into its thumbnails.
#[derive(Default)]
pub(super) struct Thumbnailer {
    series: Option<Arc<Series>>,
}

impl Thumbnailer {
    pub fn thumbnail_of(&mut self, shared: &SharedPicture) -> Option<Arc<SharedPicture>> {
        let small = shared.picture.shrunk(THUMBNAIL_SIDE);
        let scale = Scale::new(small.size(), None).ok()?;
        self.series.take_if(|series| series.scale != scale);
        let series = self.series.get_or_insert_with(|| Arc::new(Series::new(scale)));
        Some(Arc::new(SharedPicture::new(small, series.clone())))
    }
}
