//! What gifcast itself draws on the display: the backdrop, and a frame with a title bar behind
//! each window but the main one.

use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateGCAux, CreateWindowAux, EventMask, Gcontext, Rectangle, Segment,
    Window, WindowClass,
};

use crate::system::area::{Area, Point, Size};
use crate::system::{Connection, Result};

const BACKDROP_COLOR: u32 = 0x0b_0e_14;
const FRAME_COLOR: u32 = 0x33_3d_52;
const TITLE_COLOR: u32 = 0xff_ff_ff;

const BAR_HEIGHT: i32 = 26;
const BORDER: i32 = 1;
const CLOSE_BUTTON_WIDTH: i32 = 36;

/// Every display has this font. Each of its characters is this wide.
const FONT: &[u8] = b"fixed";
const CHARACTER_WIDTH: i32 = 6;

pub struct Decor {
    root: Window,
    screen: Area,
    /// It lies behind all windows and has no background of its own. So the pixels of a window that
    /// goes away stay until we wipe them, and a program's last picture outlives it.
    pub backdrop: Window,
    wiper: Gcontext,
    brush: Gcontext,
    pen: Gcontext,
}

impl Decor {
    pub fn new(x11: &Connection, root: Window, screen: Area) -> Result<Decor> {
        let backdrop = create_window(x11, root, screen, CreateWindowAux::new())?;
        x11.map_window(backdrop)?;
        let wiper = create_tool(x11, root, CreateGCAux::new().foreground(BACKDROP_COLOR))?;
        let brush = create_tool(x11, root, CreateGCAux::new().foreground(FRAME_COLOR))?;
        let font = x11.generate_id()?;
        x11.open_font(font, FONT)?;
        let ink = CreateGCAux::new().foreground(TITLE_COLOR).background(FRAME_COLOR);
        let pen = create_tool(x11, root, ink.font(font).line_width(2))?;
        Ok(Decor { root, screen, backdrop, wiper, brush, pen })
    }

    pub fn wipe_backdrop(&self, x11: &Connection) -> Result<()> {
        x11.poly_fill_rectangle(self.backdrop, self.wiper, &[self.screen.into()])?;
        Ok(())
    }

    /// It has no place yet, and doesn't show. Like the backdrop, it has no background.
    pub fn create_frame(&self, x11: &Connection) -> Result<Window> {
        let anywhere = Area::new((0, 0), (1, 1));
        create_window(
            x11,
            self.root,
            anywhere,
            CreateWindowAux::new().event_mask(EventMask::EXPOSURE),
        )
    }

    pub fn draw_frame(
        &self,
        x11: &Connection,
        frame: Window,
        size: Size,
        title: &str,
    ) -> Result<()> {
        const INDENT: i16 = 8;
        const BASELINE: i16 = 17;
        const ARM: i16 = 4;

        let (width, height) = size;
        let edges = [
            Area::new((0, 0), (width, BAR_HEIGHT)),
            Area::new((0, 0), (BORDER, height)),
            Area::new((width - BORDER, 0), (BORDER, height)),
            Area::new((0, height - BORDER), (width, BORDER)),
        ];
        x11.poly_fill_rectangle(frame, self.brush, &edges.map(Rectangle::from))?;
        let room = (width - CLOSE_BUTTON_WIDTH - i32::from(INDENT)).max(0) / CHARACTER_WIDTH;
        let latin_1 = title.chars().map(|character| u8::try_from(character).unwrap_or(b'?'));
        let text: Vec<u8> = latin_1.take(room as usize).collect();
        x11.image_text8(frame, self.pen, INDENT, BASELINE, &text)?;

        let (x, y) = ((width - CLOSE_BUTTON_WIDTH / 2) as i16, (BAR_HEIGHT / 2) as i16);
        let stroke = |rise: i16| Segment { x1: x - ARM, y1: y + rise, x2: x + ARM, y2: y - rise };
        x11.poly_segment(frame, self.pen, &[stroke(ARM), stroke(-ARM)])?;
        Ok(())
    }
}

fn create_tool(x11: &Connection, root: Window, settings: CreateGCAux) -> Result<Gcontext> {
    let tool = x11.generate_id()?;
    x11.create_gc(tool, root, &settings)?;
    Ok(tool)
}

fn create_window(
    x11: &Connection,
    root: Window,
    area: Area,
    settings: CreateWindowAux,
) -> Result<Window> {
    let window = x11.generate_id()?;
    let Rectangle { x, y, width, height } = area.into();
    let (depth, visual) = (x11rb::COPY_DEPTH_FROM_PARENT, x11rb::COPY_FROM_PARENT);
    let class = WindowClass::INPUT_OUTPUT;
    x11.create_window(depth, window, root, x, y, width, height, 0, class, visual, &settings)?;
    Ok(window)
}

/// The size of the frame for a window of this size.
pub fn framed((width, height): Size) -> Size {
    (width + 2 * BORDER, height + BAR_HEIGHT + BORDER)
}

/// Where the window lies in this `frame`.
pub fn inside(frame: Area) -> Area {
    let size = (frame.width - 2 * BORDER, frame.height - BAR_HEIGHT - BORDER);
    Area::new((frame.left + BORDER, frame.top + BAR_HEIGHT), size)
}

pub fn is_on_close_button(point: Point, frame: Area) -> bool {
    let corner = (frame.right() - CLOSE_BUTTON_WIDTH, frame.top);
    Area::new(corner, (CLOSE_BUTTON_WIDTH, BAR_HEIGHT)).contains(point)
}
