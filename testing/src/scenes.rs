//! Pictures in true colour that move with each `step`, as red, green and blue bytes.

/// The width and the height of all of them.
pub const SIZE: (usize, usize) = (320, 240);

fn draw(mut color_at: impl FnMut(usize, usize) -> [u8; 3]) -> Vec<u8> {
    (0..SIZE.0 * SIZE.1).flat_map(|index| color_at(index % SIZE.0, index / SIZE.0)).collect()
}

/// Soft shapes under a camera's grain.
pub fn photograph(step: usize) -> Vec<u8> {
    let mut state = 1 + step as u32;
    draw(|x, y| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let grain = f64::from(state >> 29) - 3.5;
        let wave = |length: f64| ((x + 9 * step) as f64 / length).sin() * (y as f64 / length).cos();
        [23.0, 31.0, 47.0].map(|length| (128.0 + 90.0 * wave(length) + grain) as u8)
    })
}

/// Thousands of even shades, and a striped box that moves over them.
pub fn drawing(step: usize) -> Vec<u8> {
    draw(|x, y| {
        let is_in_box = (x + 300 - 7 * step % 300) % 300 < 90 && (60..160).contains(&y);
        if is_in_box && x % 2 == 0 { [255, 0, 0] } else { [(x / 2) as u8, y as u8, 200] }
    })
}

/// Squares in a few colours, a third of which change.
pub fn tiles(step: usize) -> Vec<u8> {
    draw(|x, y| {
        let number = (x / 3) * 7919 % 13 + (y / 3) * 104_729 % 11 + x * y / 997;
        let shade = (number + if number % 3 == 0 { step } else { 0 }) % 7;
        [40 * shade as u8, 255 - 30 * shade as u8, 90]
    })
}

/// One of them as a binary PPM.
pub fn ppm(rgb: &[u8]) -> Vec<u8> {
    [format!("P6 {} {} 255\n", SIZE.0, SIZE.1).as_bytes(), rgb].concat()
}
