//! Mazes as lines, scaled to fill an A4 page within a margin.

use std::io::{self, Write};

use super::blocks::{Block, Blocks};
use crate::{Classic, Maze};

fn begin(
    output: &mut impl Write,
    left_and_top: i32,
    width: usize,
    height: usize,
) -> io::Result<()> {
    let (page_width, page_height) = if width > height { (297, 210) } else { (210, 297) };
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{page_width}mm" height="{page_height}mm" viewBox="0 0 {page_width} {page_height}">
<rect width="100%" height="100%" fill="white"/>
<svg x="15" y="15" width="{}" height="{}" viewBox="{left_and_top} {left_and_top} {width} {height}">"#,
        page_width - 30,
        page_height - 30
    )
}

const END: &str = "</g>\n</svg>\n</svg>";

pub fn maze(maze: &Maze, output: &mut impl Write) -> io::Result<()> {
    let (width, height) = maze.size();
    begin(output, -1, width + 1, height + 1)?;
    writeln!(
        output,
        r##"<g fill="none" stroke="#e60" stroke-width="0.5" stroke-linecap="round">"##
    )?;
    trace(maze, Block::Solution, output)?;
    writeln!(
        output,
        "</g>\n<g fill=\"none\" stroke=\"black\" stroke-width=\"0.25\" stroke-linecap=\"square\">"
    )?;
    trace(maze, Block::Wall, output)?;
    writeln!(output, "{END}")
}

/// Joins the neighbouring blocks of one kind. Each row is a path of its own, because readers of XML
/// refuse very long attributes.
fn trace(maze: &Maze, kind: Block, output: &mut impl Write) -> io::Result<()> {
    // For each column, the row in which the present stretch of this kind began.
    let mut since: Vec<Option<usize>> = vec![None; maze.size().0];
    for y in 0..=maze.size().1 {
        let row = if y < maze.size().1 { maze.row(y) } else { vec![Block::Floor; since.len()] };
        let mut path = Vec::new();
        let mut x = 0;
        for stretch in row.chunk_by(|a, b| a == b) {
            if stretch[0] == kind && stretch.len() > 1 {
                write!(path, "M{x} {y}h{}", stretch.len() - 1)?;
            }
            x += stretch.len();
        }
        for (x, (block, since)) in row.into_iter().zip(&mut since).enumerate() {
            if block == kind {
                since.get_or_insert(y);
            } else if let Some(top) = since.take().filter(|top| y - top > 1) {
                write!(path, "M{x} {top}v{}", y - top - 1)?;
            }
        }
        if !path.is_empty() {
            output.write_all(&[b"<path d=\"", &path[..], b"\"/>\n"].concat())?;
        }
    }
    Ok(())
}

/// The lines stand in the order in which the original draws them.
pub fn classic(classic: &Classic, output: &mut impl Write) -> io::Result<()> {
    let [left, top, width, height] = Classic::FRAME;
    begin(output, 0, Classic::SCREEN.0.into(), Classic::SCREEN.1.into())?;
    writeln!(output, r#"<g fill="none" stroke="black" stroke-linecap="square">"#)?;
    writeln!(
        output,
        r#"<rect x="{left}" y="{top}" width="{}" height="{}"/>"#,
        width - 1,
        height - 1
    )?;
    for [(x1, y1), (x2, y2)] in classic.lines() {
        writeln!(output, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#)?;
    }
    writeln!(output, "{END}")
}
