//! A few words in the picture, for viewers who can't see the terminal.

use gifcast_codec::{FrameError, Scale};
use gifcast_kit::{Canvas, Color, Font};
use gifcast_port::{Moment, Picture};

/// The least room that the words need.
const ROOM: (usize, usize) = (150, 50);

/// The `last` moment again, dimmed, with the words across its middle.
pub(crate) fn notice(
    last: Option<&Moment>,
    headline: &str,
    details: &str,
) -> Result<Moment, FrameError> {
    let (width, height) = last.map_or((160, 160), |last| canvas_size(last.scale.screen_size()));
    let mut canvas = Canvas::new(width as u16, height as u16);
    if let Some(last) = last {
        draw_dimmed(&last.picture, &mut canvas);
    }
    let middle = canvas.height() / 2;
    canvas.fill_rect(0, middle - 20, canvas.width(), 40, Color::BLACK);
    canvas.rect(-1, middle - 20, canvas.width() + 2, 40, Color::new(3, 2, 0));
    canvas.centered_text(middle - 15, headline, Font::Medium, Color::new(3, 2, 0));
    canvas.centered_text(middle - 1, details, Font::Small, Color::WHITE);

    let picture = Picture::of(&canvas)?;
    let moment = match last {
        Some(last) => Moment {
            tick: last.tick,
            facts: last.facts.clone(),
            ..Moment::new(picture, last.scale)
        },
        None => Moment::new(picture, Scale::new((width, height), None)?),
    };
    Ok(Moment { is_notice: true, ..moment })
}

/// A whole fraction of the screen if one gives the words a good size, because that stays crisp.
fn canvas_size((width, height): (usize, usize)) -> (usize, usize) {
    let most = (width / ROOM.0).min(height / ROOM.1).max(1);
    let divides = |zoom: &usize| width.is_multiple_of(*zoom) && height.is_multiple_of(*zoom);
    let zoom = (most.div_ceil(2)..=most).rfind(divides).unwrap_or(most);
    ((width / zoom).clamp(ROOM.0, 1024), (height / zoom).clamp(ROOM.1, 1024))
}

fn draw_dimmed(picture: &Picture, canvas: &mut Canvas) {
    let raster = picture.to_raster();
    let (width, height) = raster.size();
    for y in 0..canvas.height() {
        let row = y as usize * height / canvas.height() as usize;
        for x in 0..canvas.width() {
            let column = x as usize * width / canvas.width() as usize;
            let color = raster.pixels()[row * width + column];
            let [red, green, blue] = color.map(|level| level / 128);
            canvas.set(x, y, Color::new(red, green, blue));
        }
    }
}
