//! Follows where the program draws, and has the display hand those pixels over.

use std::fs::File;

use gifcast_codec::Raster;
use memmap2::Mmap;
use x11rb::NONE;
use x11rb::connection::Connection as _;
use x11rb::protocol::damage::{self, ConnectionExt as _};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ImageFormat, Rectangle, Window};

use super::area::Area;
use super::film::{BYTES_IN_PIXEL, Film};
use super::{Connection, Result};

pub struct Camera {
    root: Window,
    damage: damage::Damage,
    /// Memory that we share with the display, which is quicker than its socket.
    segment: shm::Seg,
    shared: Mmap,
    /// Around all that has been drawn since the last picture.
    drawn: Option<Area>,
    film: Option<Film>,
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
        let file = File::from(x11.shm_create_segment(segment, size, false)?.reply()?.shm_fd);
        // SAFETY: The file has no name, and its size never changes. Only the display writes to it,
        // and only between our request for a picture and its reply, while we read none of it.
        #[expect(unsafe_code, reason = "reading it as a file takes an eighth more CPU for a game")]
        let shared = unsafe { Mmap::map(&file)? };
        Ok(Camera { root, damage, segment, shared, drawn: None, film: None })
    }

    pub fn note_drawing(&mut self, area: Area) {
        self.drawn = Some(self.drawn.map_or(area, |drawn| drawn.around(area)));
    }

    /// The next picture counts as new, even if it looks like the last.
    pub fn start_afresh(&mut self) {
        self.film = None;
    }

    /// Would a picture of `view` show other parts of the display than the last one?
    pub fn has_to_move_to(&self, view: Area) -> bool {
        self.film.as_ref().is_none_or(|film| film.view != view)
    }

    /// Could a picture of `view` differ from the last one?
    pub fn has_news_in(&self, view: Area) -> bool {
        self.stale_part_of(view).is_some()
    }

    fn stale_part_of(&self, view: Area) -> Option<Area> {
        if self.has_to_move_to(view) { Some(view) } else { self.drawn?.overlap(view) }
    }

    /// `None` if it is the same as the last one, because the program has only drawn that again.
    pub fn take_picture(&mut self, x11: &Connection, view: Area) -> Result<Option<Raster>> {
        let Some(area) = self.stale_part_of(view) else { return Ok(None) };
        self.drawn = None;
        x11.damage_subtract(self.damage, NONE, NONE)?;
        let Rectangle { x, y, width, height } = area.into();
        let (all_planes, format) = (u32::MAX, ImageFormat::Z_PIXMAP.into());
        x11.shm_get_image(self.root, x, y, width, height, all_planes, format, self.segment, 0)?
            .reply()?;

        let film = match self.film.take().filter(|film| film.view == view) {
            Some(film) => self.film.insert(film),
            None => self.film.insert(Film::new(view)?),
        };
        Ok(film.expose(area, &self.shared))
    }
}
