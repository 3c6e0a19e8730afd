//! Pictures change their size and their kind of colours, while viewers come and go.

use std::time::Duration;

use gifcast_codec::{Frame, Palette, Raster, Scale};
use gifcast_kit::Rng;
use gifcast_testing::{Picture, eventually};

use crate::{IMG, Stage, number_of};

/// Frames of every size are zoomed to this, so that a viewer's GIF can show each of them exactly.
const SCREEN_SIDE: usize = 16;

/// Makes frames that mostly differ from the one before in a few pixels.
struct Painter {
    rng: Rng,
    /// The side that the scale is for. A frame with another one is shown as a notice is.
    scale_side: usize,
    side: usize,
    tint: u8,
    is_true_color: bool,
    levels: Vec<u8>,
    frames: Vec<Frame>,
}

impl Painter {
    fn new(rng: Rng) -> Painter {
        let levels = vec![0; SCREEN_SIDE * SCREEN_SIDE];
        Painter {
            rng,
            scale_side: 8,
            side: 8,
            tint: 0,
            is_true_color: false,
            levels,
            frames: vec![],
        }
    }

    fn show_next(&mut self, stage: &mut Stage) {
        match self.rng.below(12) {
            0 => {
                self.scale_side = 4 << self.rng.below(3);
                self.side = self.scale_side;
            }
            1 => self.side = 4 << self.rng.below(3),
            2 => self.tint = self.rng.below(256) as u8,
            3 => self.is_true_color = !self.is_true_color,
            _ => {}
        }
        let area = self.side * self.side;
        self.levels[self.rng.below(area as u32) as usize] = self.rng.below(255) as u8;
        // No two frames are the same, so a picture tells which it is.
        self.levels[0] = self.frames.len() as u8;

        let palette = Palette::new((0..255).map(|level| [level, self.tint, 0]).collect()).unwrap();
        let frame = Frame::new(self.side, self.side, palette, self.levels[..area].into()).unwrap();
        let picture: gifcast_port::Picture = if self.is_true_color {
            Raster::new(self.side, self.side, frame.colors().flatten().collect()).unwrap().into()
        } else {
            frame.clone().into()
        };
        let zoom = SCREEN_SIDE / self.scale_side;
        let scale = Scale::new((self.scale_side, self.scale_side), Some(zoom)).unwrap();
        for _ in 0..=self.rng.below(2) {
            stage.show_at_scale(picture.clone(), scale);
            // The pauses only vary what coincides. Whatever they come to, the checks must hold.
            std::thread::sleep(Duration::from_millis(self.rng.below(50).into()));
        }
        self.frames.push(frame);
    }

    /// Does it get to the newest frame? On the way, each picture must be exact and in order.
    fn reaches_newest(&self, pictures: impl Iterator<Item = Picture>) -> bool {
        let mut last = 0;
        pictures.map(|picture| number_of(&picture, &self.frames)).any(|number| {
            assert!(number >= last, "frame {number} came after frame {last}");
            last = number;
            number + 1 == self.frames.len()
        })
    }
}

fn play(seed: u64) {
    let mut stage = Stage::frozen();
    let mut painter = Painter::new(Rng::new(seed));
    let mut viewers = Vec::new();
    for _ in 0..40 {
        painter.show_next(&mut stage);
        match painter.rng.below(8) {
            0 => viewers.push(stage.site.get_with("live.gif", IMG).pictures()),
            1 | 2 if let Some(viewer) = viewers.pop() => assert!(painter.reaches_newest(viewer)),
            3 => assert!(painter.reaches_newest([stage.site.still()].into_iter())),
            _ => {}
        }
    }
    // Clips come last, because asking for one has the following frames encoded.
    for seconds in [60.0, 1.0, 0.35] {
        eventually("the clip ends with the newest frame", || {
            painter
                .reaches_newest(stage.site.get(&format!("clip.gif?seconds={seconds}")).pictures())
        });
    }
    drop(stage);
    for viewer in viewers {
        assert!(painter.reaches_newest(viewer));
    }
}

#[test]
fn viewers_stills_and_clips_show_only_exact_frames_in_order() {
    std::thread::scope(|scope| {
        for seed in 0..24 {
            let thread = std::thread::Builder::new().name(format!("seed {seed}"));
            thread.spawn_scoped(scope, move || play(seed)).unwrap();
        }
    });
}
