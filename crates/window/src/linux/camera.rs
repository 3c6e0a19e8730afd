//! Copies what has changed on the display into a picture.

use std::fs::File;
use std::os::unix::fs::FileExt;

use gifcast_codec::Raster;
use gifcast_session::SessionError;
use x11rb::NONE;
use x11rb::connection::Connection as _;
use x11rb::protocol::damage::{self, ConnectionExt as _};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ImageFormat, Rectangle, Window};

use super::area::Area;
use super::{Connection, Result};

/// The display keeps blue, green, red and a spare byte for each pixel.
const BYTES_IN_PIXEL: usize = 4;

/// So many bytes are converted at a time, which lets them stay in the processor's cache.
const BYTES_IN_BAND: usize = 64 * 1024;

pub struct Camera {
    root: Window,
    damage: damage::Damage,
    /// Memory that we share with the display, which is quicker than its socket.
    segment: shm::Seg,
    shared: File,
    /// Around all that has been drawn since the last picture.
    drawn: Option<Area>,
    /// Where the last picture was taken, and its red, green and blue bytes.
    view: Area,
    pixels: Vec<u8>,
}

impl Camera {
    pub fn new(x11: &Connection, root: Window, screen: Area) -> Result<Camera> {
        x11.damage_query_version(1, 1)?.reply()?;
        let damage = x11.generate_id()?;
        // Until we take a picture, the display tells only of drawing outside what it has told of.
        // So a program that nobody watches doesn't wake us.
        x11.damage_create(damage, root, damage::ReportLevel::BOUNDING_BOX)?;
        let segment = x11.generate_id()?;
        let size = screen.width as u32 * screen.height as u32 * BYTES_IN_PIXEL as u32;
        let shared = x11.shm_create_segment(segment, size, false)?.reply()?.shm_fd.into();
        let (view, pixels) = Default::default();
        Ok(Camera { root, damage, segment, shared, drawn: None, view, pixels })
    }

    pub fn note_drawing(&mut self, area: Area) {
        self.drawn = Some(self.drawn.map_or(area, |drawn| drawn.around(area)));
    }

    /// Would a picture of `view` show other parts of the display than the last one?
    pub fn has_to_move_to(&self, view: Area) -> bool {
        view != self.view
    }

    /// Could a picture of `view` differ from the last one?
    pub fn has_news_in(&self, view: Area) -> bool {
        self.stale_part_of(view).is_some()
    }

    fn stale_part_of(&self, view: Area) -> Option<Area> {
        if self.has_to_move_to(view) { Some(view) } else { self.drawn?.overlap(view) }
    }

    pub fn take_picture(&mut self, x11: &Connection, view: Area) -> Result<Raster> {
        let (width, height) = (view.width as usize, view.height as usize);
        let stale = self.stale_part_of(view);
        self.view = view;
        self.pixels.resize(3 * width * height, 0);
        self.drawn = None;
        x11.damage_subtract(self.damage, NONE, NONE)?;
        if let Some(area) = stale {
            self.fetch(x11, area)?;
            self.convert(area)?;
        }
        Ok(Raster::new(width, height, self.pixels.clone()).map_err(SessionError::from)?)
    }

    /// Has the display copy `area` to the shared memory.
    fn fetch(&self, x11: &Connection, area: Area) -> Result<()> {
        let Rectangle { x, y, width, height } = area.into();
        let (all_planes, format) = (u32::MAX, ImageFormat::Z_PIXMAP.into());
        x11.shm_get_image(self.root, x, y, width, height, all_planes, format, self.segment, 0)?
            .reply()?;
        Ok(())
    }

    /// Brings `area` from the shared memory into our pixels.
    fn convert(&mut self, area: Area) -> Result<()> {
        let (left, top) =
            ((area.left - self.view.left) as usize, (area.top - self.view.top) as usize);
        let (width, height) = (area.width as usize, area.height as usize);
        let our_rows = self.pixels.as_chunks_mut::<3>().0.chunks_mut(self.view.width as usize);
        let mut our_rows = our_rows.skip(top).map(|row| &mut row[left..left + width]);

        let row_length = width * BYTES_IN_PIXEL;
        let rows_in_band = BYTES_IN_BAND.div_ceil(row_length);
        let mut band = vec![0; rows_in_band * row_length];
        for first_row in (0..height).step_by(rows_in_band) {
            band.truncate((height - first_row) * row_length);
            self.shared.read_exact_at(&mut band, (first_row * row_length) as u64)?;
            for (theirs, ours) in band.chunks(row_length).zip(&mut our_rows) {
                for (&[blue, green, red, _], pixel) in theirs.as_chunks().0.iter().zip(ours) {
                    *pixel = [red, green, blue];
                }
            }
        }
        Ok(())
    }
}
