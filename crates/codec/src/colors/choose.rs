//! Chooses a palette for a set of pixels.

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::deps::palette::cast::{from_array_slice, into_array_slice};
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::Rgb;

/// The squared distance between two colours.
pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

/// Up to `count` colours that stand in well for `pixels`, by Wu's method.
pub(super) fn choose(mut pixels: Vec<Rgb>, count: usize) -> Vec<Rgb> {
    let size = PaletteSize::from_usize_clamped(count);
    let wu =
        WuU8x3::run_slice(from_array_slice::<Srgb<u8>>(&pixels), BinnerU8x3::<32, 32, 32>::new());
    let mut colors =
        wu.map_or_else(|_| Vec::new(), |wu| into_array_slice(&wu.palette(size)).to_vec());
    if colors.len() < count {
        pixels.sort_unstable();
        top_up(&mut colors, &pixels, count);
    }
    // Neighbouring pixels then have neighbouring indices, which the encoder looks up far quicker.
    colors.sort_by_key(|color| color.iter().map(|&level| u32::from(level)).sum::<u32>());
    colors
}

/// Wu's method tells only 32 levels of a channel apart, so for a grey ramp or a colour map it
/// leaves most of the palette empty. This fills the rest with the colours that are served worst.
fn top_up(colors: &mut Vec<Rgb>, sorted_pixels: &[Rgb], count: usize) {
    struct Shade {
        color: Rgb,
        pixels: u64,
        distance: u32,
    }
    let shades = sorted_pixels.chunk_by(|a, b| a == b);
    let mut shades: Vec<Shade> = shades
        .map(|same| Shade { color: same[0], pixels: same.len() as u64, distance: u32::MAX })
        .collect();
    for index in 0..count {
        if index == colors.len() {
            match shades.iter().max_by_key(|shade| shade.pixels * u64::from(shade.distance)) {
                Some(worst) if worst.distance > 0 => colors.push(worst.color),
                _ => return,
            }
        }
        for shade in &mut shades {
            shade.distance = shade.distance.min(distance(shade.color, colors[index]));
        }
    }
}

/// Searches a palette for the colour that is nearest to another.
pub(super) struct Nearest {
    /// One array for each channel, padded, so that the search runs in vector instructions.
    channels: [[i16; 256]; 3],
}

impl Nearest {
    pub fn among(colors: &[Rgb]) -> Nearest {
        let padded =
            |index: usize| colors.get(index).or(colors.first()).copied().unwrap_or_default();
        Nearest {
            channels: [0, 1, 2].map(|c| std::array::from_fn(|index| padded(index)[c].into())),
        }
    }

    pub fn to(&self, color: Rgb) -> u8 {
        let [reds, greens, blues] = &self.channels;
        let square = |level: i16, other: u8| i32::from(level - i16::from(other)).pow(2);
        let ranks = (0..256).map(|index| {
            let distance = square(reds[index], color[0])
                + square(greens[index], color[1])
                + square(blues[index], color[2]);
            distance << 8 | index as i32
        });
        ranks.fold(i32::MAX, i32::min) as u8
    }
}
