//! Blocks as text and as pixels.

use std::io::{self, Write};
use std::iter::repeat_n;

use png::{BitDepth, ColorType, Compression};

use super::blocks::{Block, Blocks};

pub fn text(blocks: &impl Blocks, output: &mut impl Write) -> io::Result<()> {
    // A character is half as wide as it is high.
    let square = |block| match block {
        Block::Floor => "  ",
        Block::Wall => "██",
        Block::Solution => "··",
    };
    for y in 0..blocks.size().1 {
        writeln!(output, "{}", blocks.row(y).into_iter().map(square).collect::<String>())?;
    }
    Ok(())
}

pub fn pbm(blocks: &impl Blocks, output: &mut impl Write) -> io::Result<()> {
    let (width, height) = blocks.size();
    write!(output, "P4\n{width} {height}\n")?;
    for y in 0..height {
        output.write_all(&pack(&blocks.row(y), 1, |block| u8::from(block == Block::Wall)))?;
    }
    Ok(())
}

/// `thickness` is in pixels, for the even and for the odd rows and columns of blocks.
pub fn png(blocks: &impl Blocks, thickness: [usize; 2], output: &mut impl Write) -> io::Result<()> {
    let (columns, rows) = blocks.size();
    let pixels =
        |blocks: usize| (0..blocks).map(|index| thickness[index % 2]).sum::<usize>() as u32;
    let mut encoder = png::Encoder::new(output, pixels(columns), pixels(rows));
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Two);
    encoder.set_palette([[255, 255, 255], [0, 0, 0], [255, 170, 0]].as_flattened());
    encoder.set_compression(Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for y in 0..rows {
        let row = blocks.row(y).into_iter().enumerate();
        let row: Vec<Block> =
            row.flat_map(|(x, block)| repeat_n(block, thickness[x % 2])).collect();
        let bytes = pack(&row, 2, |block| block as u8);
        (0..thickness[y % 2]).try_for_each(|_| stream.write_all(&bytes))?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Packs a value of `bits` bits for each block into bytes, the first in the highest place.
fn pack(row: &[Block], bits: usize, value: impl Fn(Block) -> u8) -> Vec<u8> {
    let byte = |blocks: &[Block]| {
        blocks.iter().fold(0, |byte, &block| byte << bits | value(block))
            << (8 - blocks.len() * bits)
    };
    row.chunks(8 / bits).map(byte).collect()
}
