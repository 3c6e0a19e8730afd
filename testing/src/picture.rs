use std::io::{Cursor, Read};

/// A colour that no test draws, so that a pixel which was never painted stands out.
pub(crate) const UNPAINTED: [u8; 3] = [251, 3, 247];

/// What a viewer sees at one moment.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
    /// How long it shows, in centiseconds.
    pub delay: u16,
}

impl Picture {
    /// The colour at (x, y).
    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// The (x, y) of every pixel of this colour, in reading order.
    pub fn places_of(&self, color: [u8; 3]) -> impl Iterator<Item = (usize, usize)> {
        let found = self.pixels.iter().enumerate().filter(move |&(_, &pixel)| pixel == color);
        found.map(|(index, _)| (index % self.width, index / self.width))
    }

    /// Is this `pixels`, in rows of `width`, at some whole zoom?
    pub fn shows(&self, width: usize, pixels: &[[u8; 3]]) -> bool {
        let zoom = self.width / width;
        (self.width, self.height) == (width * zoom, pixels.len() / width * zoom)
            && self.pixels.chunks(self.width).enumerate().all(|(y, row)| {
                let mut cells = row.chunks(zoom).zip(&pixels[y / zoom * width..]);
                cells.all(|(cell, color)| cell.iter().all(|pixel| pixel == color))
            })
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}×{} from {:?} for {} cs", self.width, self.height, self.pixels[0], self.delay)
    }
}

/// Plays a GIF with the `gif` crate, strictly: it must be well-formed and end with its trailer.
/// Each picture is returned as soon as its bytes have been read, so this works on a live stream.
pub fn decode(gif: impl Read) -> impl Iterator<Item = Picture> {
    let mut options = gif::DecodeOptions::new();
    options.check_frame_consistency(true);
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    let mut decoder = options.read_info(gif).expect("a GIF header");
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let global = decoder.global_palette().unwrap_or_default().to_vec();
    let mut pixels = vec![UNPAINTED; width * height];
    std::iter::from_fn(move || {
        let image = decoder.read_next_frame().expect("a well-formed image")?;
        assert_eq!(image.dispose, gif::DisposalMethod::Keep);
        let (table, _) = image.palette.as_deref().unwrap_or(&global).as_chunks::<3>();
        for (y, row) in image.buffer.chunks(image.width.into()).enumerate() {
            let start = (usize::from(image.top) + y) * width + usize::from(image.left);
            for (pixel, &index) in pixels[start..].iter_mut().zip(row) {
                let color = table[usize::from(index)];
                if Some(index) != image.transparent {
                    *pixel = color;
                }
            }
        }
        Some(Picture { width, height, pixels: pixels.clone(), delay: image.delay })
    })
}

/// Reads a PNG file.
pub fn decode_png(file: &[u8]) -> Picture {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().expect("a PNG header");
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).expect("a well-formed PNG");
    let pixels = bytes.chunks(info.color_type.samples()).map(|p| [p[0], p[1], p[2]]).collect();
    Picture { width: info.width as usize, height: info.height as usize, pixels, delay: 0 }
}

/// Reads a JPEG file in colour.
pub fn decode_jpeg(file: &[u8]) -> Picture {
    let mut decoder = jpeg_decoder::Decoder::new(file);
    let pixels = decoder.decode().expect("a well-formed JPEG").as_chunks().0.to_vec();
    let info = decoder.info().unwrap();
    Picture { width: info.width.into(), height: info.height.into(), pixels, delay: 0 }
}

/// How close `pictures` come to the `original` RGB bytes: the peak signal-to-noise ratio in dB.
pub fn psnr(pictures: impl Iterator<Item = Picture>, original: &[u8]) -> f64 {
    let shown: Vec<u8> = pictures.flat_map(|picture| picture.pixels.into_flattened()).collect();
    assert_eq!(shown.len(), original.len());
    let squares: u64 =
        shown.iter().zip(original).map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum();
    10.0 * (255.0_f64.powi(2) * shown.len() as f64 / squares as f64).log10()
}
