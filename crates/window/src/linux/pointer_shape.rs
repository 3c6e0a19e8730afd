//! Follows the shape of the pointer, which is not among the display's pixels.

use gifcast_port::PointerShape;
use x11rb::connection::Connection as _;
use x11rb::protocol::xfixes::{ConnectionExt as _, CursorNotifyMask};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, Window};

use super::{Connection, Result};

/// The name of the pointer wherever the program has chosen none. Viewers then keep their own.
const USUAL: &[u8] = b"gifcast-usual";

/// Browsers ignore a larger pointer.
const MAX_SIDE: u16 = 128;

/// Has the display tell of each new shape.
pub fn follow_pointer(x11: &Connection, root: Window) -> Result<()> {
    /// Its number in the font of pointers. The next glyph is its outline.
    const ARROW: u16 = 68;
    const FULL: u16 = u16::MAX;

    x11.xfixes_query_version(4, 0)?.reply()?;
    let (font, arrow) = (x11.generate_id()?, x11.generate_id()?);
    x11.open_font(font, b"cursor")?;
    x11.create_glyph_cursor(arrow, font, font, ARROW, ARROW + 1, 0, 0, 0, FULL, FULL, FULL)?;
    x11.xfixes_set_cursor_name(arrow, USUAL)?;
    x11.change_window_attributes(root, &ChangeWindowAttributesAux::new().cursor(arrow))?;
    x11.xfixes_select_cursor_input(root, CursorNotifyMask::DISPLAY_CURSOR)?;
    Ok(())
}

/// `None` for the usual arrow, and for a shape that can't be had.
pub fn pointer_shape(x11: &Connection) -> Option<PointerShape> {
    let image = x11.xfixes_get_cursor_image_and_name().ok()?.reply().ok()?;
    if image.name == USUAL || image.width.max(image.height) > MAX_SIDE {
        return None;
    }
    let pixels: Vec<u8> = image.cursor_image.into_iter().flat_map(straight_rgba).collect();
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, image.width.into(), image.height.into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().ok()?.write_image_data(&pixels).ok()?;
    Some(PointerShape { png, tip: (image.xhot, image.yhot) })
}

/// The display's colours are multiplied by their opacity, and those of a PNG are not.
fn straight_rgba(pixel: u32) -> [u8; 4] {
    let [opacity, red, green, blue] = pixel.to_be_bytes();
    let straight = |level: u8| (255 * u32::from(level) / u32::from(opacity.max(1))).min(255) as u8;
    [straight(red), straight(green), straight(blue), opacity]
}
