use png::{ColorType, Compression, Encoder, EncodingError, Filter};

use crate::{Frame, Layout};

impl Layout {
    /// `frame` as a PNG file, at the size of the screen.
    pub fn png(&self, frame: &Frame) -> Result<Vec<u8>, EncodingError> {
        let (width, height) = self.screen_size();
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(frame.palette().colors().as_flattened());
        encoder.set_compression(Compression::Fast);
        // Zooming repeats rows, which this filter turns into zeros.
        encoder.set_filter(Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.zoomed(frame).pixels())?;
        writer.finish()?;
        Ok(file)
    }
}
