//! Mazes, judged by what is printed.

use std::collections::{HashSet, VecDeque};

use gifcast_kit::{Board, Cell, Direction, Rng};
use gifcast_maze::{Classic, Format, Maze, Mole, SizeError};
use gifcast_testing::{decode_png, seeded};
use proptest::prelude::*;

type Place = (usize, usize);

fn dig(width: i32, height: i32, seed: u64) -> Maze {
    let mut mole = Mole::new(Maze::solid(Board { width, height }).unwrap(), Maze::ENTRANCE);
    let mut rng = Rng::new(seed);
    while mole.step(&mut rng).is_some() {}
    mole.into_maze()
}

fn printed(maze: &Maze, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    maze.print(format, &mut file).unwrap();
    file
}

/// One character for each block.
fn blocks(maze: &Maze) -> Vec<Vec<char>> {
    let text = String::from_utf8(printed(maze, Format::Text)).unwrap();
    text.lines().map(|line| line.chars().step_by(2).collect()).collect()
}

fn places(blocks: &[Vec<char>], kinds: &str) -> HashSet<Place> {
    let all = (0..blocks.len()).flat_map(|y| (0..blocks[y].len()).map(move |x| (x, y)));
    all.filter(|&(x, y)| kinds.contains(blocks[y][x])).collect()
}

/// All that can be reached from the entrance, nearest first, with the distance.
fn flood(mut open: HashSet<Place>) -> Vec<(Place, usize)> {
    let mut frontier = VecDeque::from_iter(open.take(&(1, 0)).map(|start| (start, 0)));
    let mut reached = Vec::new();
    while let Some(((x, y), distance)) = frontier.pop_front() {
        reached.push(((x, y), distance));
        let around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y.wrapping_sub(1))];
        frontier.extend(
            around.into_iter().filter(|next| open.remove(next)).map(|next| (next, distance + 1)),
        );
    }
    reached
}

/// The blocks that the SVG's paths of one group cover.
fn traced(group: &str) -> HashSet<Place> {
    let paths = group.split("<path d=\"").skip(1).map(|path| path.split('"').next().unwrap());
    let strokes = paths.flat_map(|path| path.split('M').skip(1)).flat_map(|stroke| {
        let numbers: Vec<usize> =
            stroke.split([' ', 'h', 'v']).map(|n| n.parse().unwrap()).collect();
        let (x, y) = (numbers[0], numbers[1]);
        (0..=numbers[2])
            .map(move |step| if stroke.contains('h') { (x + step, y) } else { (x, y + step) })
    });
    strokes.collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_maze_is_perfect_and_its_solution_is_the_way_through(w in 1..25_usize, h in 1..25_usize, seed: u64) {
        let mut maze = dig(w as i32, h as i32, seed);
        let steps = maze.mark_solution().unwrap();
        let blocks = blocks(&maze);
        prop_assert_eq!((blocks[0].len(), blocks.len()), (2 * w + 1, 2 * h + 1));

        // The cells, one passage fewer than cells, and two doors; all connected.
        let (open, exit) = (places(&blocks, " ·"), (2 * w - 1, 2 * h));
        prop_assert_eq!(open.len(), w * h + (w * h - 1) + 2);
        prop_assert_eq!(open.iter().filter(|(x, y)| x % 2 == 1 && y % 2 == 1).count(), w * h);
        let reached = flood(open.clone());
        prop_assert_eq!(reached.len(), open.len());
        prop_assert!(reached.contains(&(exit, 2 * steps + 2)));

        let solution = places(&blocks, "·");
        prop_assert_eq!(solution.len(), 2 * steps + 3);
        prop_assert_eq!(flood(solution).pop(), Some((exit, 2 * steps + 2)));
    }

    #[test]
    fn all_formats_show_the_same_maze(w in 1..12_i32, h in 1..12_i32, seed: u64) {
        let mut maze = dig(w, h, seed);
        maze.mark_solution().unwrap();
        let blocks = blocks(&maze);
        let (walls, solution) = (places(&blocks, "█"), places(&blocks, "·"));
        let header = format!("P4\n{} {}\n", 2 * w + 1, 2 * h + 1);
        let pbm = printed(&maze, Format::Pbm);
        let (bits, row_size) = (pbm.strip_prefix(header.as_bytes()).unwrap(), blocks[0].len().div_ceil(8));
        prop_assert_eq!(bits.len(), row_size * blocks.len());
        let png = decode_png(&printed(&maze, Format::Png));
        let all = places(&blocks, "█· ");
        prop_assert_eq!(all.len() as i32, (2 * w + 1) * (2 * h + 1));
        for place @ (x, y) in all {
            prop_assert_eq!(bits[y * row_size + x / 8] << (x % 8) >= 128, walls.contains(&place));
            let pixel = png.at(10 * x + 1, 10 * y + 1);
            prop_assert_eq!((pixel == [0; 3], pixel == [255, 170, 0]), (walls.contains(&place), solution.contains(&place)));
        }
        let svg = String::from_utf8(printed(&maze, Format::Svg)).unwrap();
        let groups: Vec<_> = svg.split("<g ").skip(1).map(traced).collect();
        prop_assert_eq!(groups, [solution, walls]);
    }

    #[test]
    fn there_is_a_direct_way_between_any_two_cells([a, b, c, d] in [0..9, 0..7, 0..9, 0..7], seed: u64) {
        let (maze, from, to) = (dig(9, 7, seed), Cell { x: a, y: b }, Cell { x: c, y: d });
        let mut visited = vec![from];
        for direction in maze.way(from, to).unwrap() {
            let here = visited[visited.len() - 1];
            prop_assert!(maze.passages(here).contains(direction) && !visited.contains(&here.step(direction)));
            visited.push(here.step(direction));
        }
        prop_assert_eq!(visited.pop(), Some(to));
    }
}

#[test]
fn huge_thin_and_tiny_mazes_are_dug_and_solved() {
    assert!(dig(2000, 2000, 1).mark_solution() >= Some(3998));
    assert_eq!(dig(1, 100_000, 1).mark_solution(), Some(99_999));
    assert_eq!(dig(1, 1, 1).mark_solution(), Some(0));
}

#[test]
fn the_mole_favours_no_direction() {
    let first_steps = (0..4000).map(|seed| {
        let mut mole =
            Mole::new(Maze::solid(Board { width: 3, height: 3 }).unwrap(), Cell { x: 1, y: 1 });
        mole.step(&mut Rng::new(seed));
        mole.stack()[0]
    });
    let first_steps: Vec<_> = first_steps.collect();
    for direction in Direction::ALL {
        assert!(
            (900..1100).contains(&first_steps.iter().filter(|&&step| step == direction).count())
        );
    }
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in [(0, 5), (5, -1), (1_000_001, 1), (20_000, 20_000), (i32::MAX, i32::MAX)]
    {
        assert_eq!(Maze::solid(Board { width, height }), Err(SizeError));
    }
}

#[test]
fn the_classic_is_the_original_to_the_pixel_and_line_by_line() {
    let originals: [(u64, &[u8], &str); 2] = [
        (1, include_bytes!("data/seed-1.pbm"), include_str!("data/seed-1.lines")),
        (1991, include_bytes!("data/seed-1991.pbm"), include_str!("data/seed-1991.lines")),
    ];
    for (seed, screen, lines) in originals {
        for seed in [seed, seed + 1024, seed + (1 << 40)] {
            let classic = Classic::finished(seed);
            let drawn = classic.lines().iter().map(|[(a, b), (c, d)]| format!("{a} {b} {c} {d}"));
            assert!(drawn.eq(lines.lines()), "seed {seed}");
            let mut pbm = Vec::new();
            classic.print(Format::Pbm, &mut pbm).unwrap();
            assert!(pbm == screen, "seed {seed}");
        }
    }
}

#[test]
fn every_classic_maze_reaches_every_point() {
    assert!((0..1024).all(|seed| Classic::finished(seed).lines().len() == 2256));
}
