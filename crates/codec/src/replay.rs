use crate::{Frame, Image, Indexer, Layout, Raster, Rgb, TRAILER};

impl Layout {
    /// The frame that `deltas` turn `start` into. All of them must be frames of one size that
    /// were encoded for this layout; otherwise the result may be `None`.
    ///
    /// This lets a long history be kept as small deltas and a few whole frames.
    pub fn replay<'a>(
        &self,
        start: &Frame,
        deltas: impl IntoIterator<Item = &'a Image>,
    ) -> Option<Frame> {
        let mut gif = self.header();
        // The decoder wants at least one image.
        gif.extend(Image::unchanged().bytes());
        deltas.into_iter().for_each(|image| gif.extend(image.bytes()));
        gif.push(TRAILER);

        let (start, zoom) = self.on_screen(start);
        let mut colors: Vec<Rgb> = start.colors().collect();
        let mut options = gif::DecodeOptions::new();
        // No image may pass the screen, which bounds the memory. The default limit is below that.
        options.check_frame_consistency(true);
        options.set_memory_limit(gif::MemoryLimit::Unlimited);
        let mut decoder = options.read_info(gif.as_slice()).ok()?;
        let global = decoder.global_palette()?.to_vec();
        while let Some(image) = decoder.read_next_frame().ok()? {
            let (table, _) = image.palette.as_deref().unwrap_or(&global).as_chunks::<3>();
            let [left, top] = [image.left, image.top].map(|at| usize::from(at) / zoom);
            let rows = image.buffer.chunks(image.width.max(1).into()).step_by(zoom);
            for (row, target) in rows.zip(colors.chunks_mut(start.size().0).skip(top)) {
                for (&index, color) in row.iter().step_by(zoom).zip(target.get_mut(left..)?) {
                    if Some(index) != image.transparent {
                        *color = *table.get(usize::from(index))?;
                    }
                }
            }
        }

        let (width, height) = start.size();
        Some(Indexer::default().frame(Raster::new(width, height, colors.into_flattened()).ok()?))
    }
}
