//! PNG files.

use std::io::Write;

use png::{ColorType, Compression, Encoder, EncodingError, Filter};

use crate::{Frame, Raster, Rgb};

impl Frame {
    /// This picture as a PNG file of this `size`.
    pub fn png(&self, size: (usize, usize)) -> Result<Vec<u8>, EncodingError> {
        let mut file = Vec::new();
        let mut encoder = encoder(&mut file, size, ColorType::Indexed);
        encoder.set_palette(self.palette().colors().as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.fitted(size).pixels())?;
        writer.finish()?;
        Ok(file)
    }
}

impl Raster {
    /// This picture as a PNG file, with each pixel `zoom` times as wide and as high.
    pub fn png(&self, zoom: usize) -> Result<Vec<u8>, EncodingError> {
        let (width, height) = self.size();
        let rows = self.zoomed_rows(zoom).map(Vec::<Rgb>::into_flattened);
        png((width * zoom, height * zoom), ColorType::Rgb, rows)
    }
}

/// Takes its `rows` one by one, so a large picture is never in memory as a whole.
pub(crate) fn png(
    size: (usize, usize),
    colors: ColorType,
    rows: impl Iterator<Item: AsRef<[u8]>>,
) -> Result<Vec<u8>, EncodingError> {
    let mut file = Vec::new();
    let mut writer = encoder(&mut file, size, colors).write_header()?;
    let mut stream = writer.stream_writer_with_size(64 << 10)?;
    for row in rows {
        stream.write_all(row.as_ref())?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
}

fn encoder(
    file: &mut Vec<u8>,
    (width, height): (usize, usize),
    colors: ColorType,
) -> Encoder<'static, &mut Vec<u8>> {
    let mut encoder = Encoder::new(file, width as u32, height as u32);
    encoder.set_color(colors);
    encoder.set_compression(Compression::Fast);
    // Zooming repeats rows, which both of these turn into zeros. Indices can't be predicted further.
    encoder.set_filter(if colors == ColorType::Indexed { Filter::Up } else { Filter::Paeth });
    encoder
}
