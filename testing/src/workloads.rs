//! Six deterministic workloads in the 64-colour palette, from nearly still to pure noise.

use std::collections::VecDeque;

const BLACK: u8 = 0;
const GRAY: u8 = 21;
const RED: u8 = 48;
const YELLOW: u8 = 60;
const WHITE: u8 = 63;

/// Draws the next frame, as one palette index for each pixel.
type Scene = Box<dyn FnMut() -> Vec<u8>>;

/// A sequence of frames to encode.
pub struct Workload {
    /// Its name.
    pub name: &'static str,
    /// Before zooming.
    pub width: usize,
    /// Before zooming.
    pub height: usize,
    /// How many frames it has.
    pub count: usize,
    /// Screen pixels for each frame pixel.
    pub zoom: usize,
    scene: fn(usize, usize) -> Scene,
}

impl Workload {
    /// Each frame, as indices into the [`palette`].
    pub fn frames(&self) -> impl Iterator<Item = Vec<u8>> + use<> {
        std::iter::repeat_with((self.scene)(self.width, self.height)).take(self.count)
    }

    /// All frames as binary PPM images, one after the other.
    pub fn ppm_stream(&self) -> Vec<u8> {
        let (palette, mut stream) = (palette(), Vec::new());
        for pixels in self.frames() {
            stream.extend(format!("P6\n{} {}\n255\n", self.width, self.height).bytes());
            stream.extend(pixels.iter().flat_map(|&index| palette[usize::from(index)]));
        }
        stream
    }
}

/// All six.
pub const ALL: [Workload; 6] = [
    Workload { name: "snake", width: 32, height: 32, count: 600, zoom: 16, scene: snake },
    Workload { name: "life", width: 160, height: 100, count: 300, zoom: 4, scene: life },
    Workload { name: "pong", width: 160, height: 120, count: 600, zoom: 4, scene: pong },
    Workload { name: "maze", width: 640, height: 400, count: 600, zoom: 1, scene: maze },
    Workload { name: "plasma", width: 320, height: 240, count: 200, zoom: 1, scene: plasma },
    Workload { name: "noise", width: 256, height: 256, count: 50, zoom: 1, scene: noise },
];

/// The 64 colours.
pub fn palette() -> Vec<[u8; 3]> {
    (0..64_u8)
        .map(|index| [index >> 4, index >> 2 & 3, index & 3].map(|level| level * 85))
        .collect()
}

/// Knuth's MMIX generator, of which the high 31 bits are used.
struct Lcg(u64);

impl Lcg {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 33) * limit as u64) >> 31) as usize
    }

    fn grid(&mut self, cells: usize, limit: usize) -> Vec<u8> {
        (0..cells).map(|_| self.below(limit) as u8).collect()
    }
}

/// A greedy player that heads for the food, avoids itself, and starts again when it is trapped.
fn snake(width: usize, height: usize) -> Scene {
    let start = || (VecDeque::from([(15_usize, 15_usize), (14, 15)]), (28_usize, 28_usize));
    let (mut body, mut food) = start();
    let mut rng = Lcg(1);
    Box::new(move || {
        let mut frame = vec![GRAY; width * height];
        frame[food.1 * width + food.0] = RED;
        body.iter().for_each(|(x, y)| frame[y * width + x] = WHITE);

        let (x, y) = body[0];
        let head = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
            .into_iter()
            .filter(|cell| cell.0 < width && cell.1 < height && !body.contains(cell))
            .min_by_key(|cell| cell.0.abs_diff(food.0) + cell.1.abs_diff(food.1));
        match head {
            None => (body, food) = start(),
            Some(head) => {
                body.push_front(head);
                if head != food {
                    body.pop_back();
                }
            }
        }
        while body.contains(&food) {
            food = (rng.below(width), rng.below(height));
        }
        frame
    })
}

/// A random soup on a torus.
fn life(width: usize, height: usize) -> Scene {
    let mut cells = Lcg(2).grid(width * height, 2);
    Box::new(move || {
        let frame = cells.iter().map(|alive| alive * WHITE).collect();
        let next = (0..cells.len()).map(|at| {
            let rows = [height - 1, 0, 1].map(|down| (at / width + down) % height);
            let columns = [width - 1, 0, 1].map(|right| (at + right) % width);
            let block: u8 = rows.iter().flat_map(|y| columns.map(|x| cells[y * width + x])).sum();
            u8::from(block == 3 || block == 4 && cells[at] == 1)
        });
        cells = next.collect();
        frame
    })
}

/// A 2×2 ball, a dashed net, and two paddles that chase the ball.
fn pong(width: usize, height: usize) -> Scene {
    let (right, bottom) = (width as i32, height as i32);
    let (mut x, mut y, mut dx, mut dy, mut paddles) = (80, 37, 2, 1, [20, 80]);
    Box::new(move || {
        let mut frame = vec![BLACK; width * height];
        let mut fill = |x: i32, y: i32, columns: usize, rows: i32, color: u8| {
            for row in y..y + rows {
                frame[(row * right + x) as usize..][..columns].fill(color);
            }
        };
        (0..bottom).step_by(8).for_each(|dash| fill(right / 2, dash, 1, 4, GRAY));
        fill(2, paddles[0], 2, 16, WHITE);
        fill(right - 4, paddles[1], 2, 16, WHITE);
        fill(x, y, 2, 2, YELLOW);

        dx = if (4..=right - 6).contains(&(x + dx)) { dx } else { -dx };
        dy = if (0..=bottom - 2).contains(&(y + dy)) { dy } else { -dy };
        x += dx;
        y += dy;
        let goal = (y - 7).clamp(0, bottom - 16);
        paddles = paddles.map(|top| top + (goal - top).clamp(-2, 2));
        frame
    })
}

/// One more diagonal of ten pixels in each frame, in reading order.
fn maze(width: usize, height: usize) -> Scene {
    let (mut frame, mut rng, mut tile) = (vec![BLACK; width * height], Lcg(4), 0);
    Box::new(move || {
        let (left, top) = (tile * 10 % width, tile * 10 / width * 10);
        let falling = rng.below(2) == 1;
        for step in 0..10 {
            frame[(top + step) * width + left + if falling { step } else { 9 - step }] = WHITE;
        }
        tile += 1;
        frame.clone()
    })
}

/// Smooth waves in all 64 colours. Every pixel changes in every frame.
fn plasma(width: usize, height: usize) -> Scene {
    fn wave(angle: i32) -> i32 {
        let arch = ((angle & 127) * (128 - (angle & 127))) >> 6;
        if angle & 128 == 0 { arch } else { -arch }
    }
    let mut time = -1;
    Box::new(move || {
        time += 1;
        let points = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
        let pixels = points.map(|(x, y)| {
            let rings = ((x - 160).pow(2) + (y - 120).pow(2)) / 160;
            let angles = [x + time, y * 3 / 2 - time, (x + y) * 2 / 3 + time, rings];
            let sum: i32 = angles.into_iter().map(wave).sum();
            ((((sum + 256) >> 3) + 3 * time) & 63) as u8
        });
        pixels.collect()
    })
}

fn noise(width: usize, height: usize) -> Scene {
    let mut rng = Lcg(6);
    Box::new(move || rng.grid(width * height, 64))
}
