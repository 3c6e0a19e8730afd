use std::fmt;

/// One of 64 colours: red, green and blue, each from 0 to 3.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color(u8);

impl Color {
    /// (0, 0, 0)
    pub const BLACK: Color = Color::new(0, 0, 0);
    /// (1, 1, 1)
    pub const DARK_GRAY: Color = Color::new(1, 1, 1);
    /// (2, 2, 2)
    pub const GRAY: Color = Color::new(2, 2, 2);
    /// (3, 3, 3)
    pub const WHITE: Color = Color::new(3, 3, 3);
    /// (3, 0, 0)
    pub const RED: Color = Color::new(3, 0, 0);
    /// (0, 3, 0)
    pub const GREEN: Color = Color::new(0, 3, 0);
    /// (0, 0, 3)
    pub const BLUE: Color = Color::new(0, 0, 3);
    /// (3, 3, 0)
    pub const YELLOW: Color = Color::new(3, 3, 0);

    /// Mixes a colour. A level above 3 counts as 3.
    pub const fn new(red: u8, green: u8, blue: u8) -> Color {
        const fn level(value: u8) -> u8 {
            if value > 3 { 3 } else { value }
        }
        Color(16 * level(red) + 4 * level(green) + level(blue))
    }

    /// All 64 colours, in the order of their [`index`](Color::index).
    pub fn all() -> impl Iterator<Item = Color> {
        (0..64).map(Color)
    }

    /// The colour's number: 16 × red + 4 × green + blue.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Red, green and blue, each from 0 to 3.
    pub const fn levels(self) -> [u8; 3] {
        [self.0 / 16, self.0 / 4 % 4, self.0 % 4]
    }

    /// Red, green and blue as a screen shows them: 0, 85, 170 or 255.
    pub fn rgb(self) -> [u8; 3] {
        self.levels().map(|level| level * 85)
    }

    /// The colour's character in a printed canvas.
    pub(crate) fn letter(self) -> char {
        let levels = self.levels();
        let brightest = levels.into_iter().fold(0, u8::max);
        // The hue depends on which of red, green and blue are the brightest.
        let hue = match levels.map(|level| level == brightest) {
            [true, true, true] => return ['.', ':', '+', '#'][usize::from(brightest)],
            [true, true, false] => 'y',
            [true, false, true] => 'm',
            [false, true, true] => 'c',
            [true, false, false] => 'r',
            [false, true, false] => 'g',
            _ => 'b',
        };
        if brightest == 3 { hue.to_ascii_uppercase() } else { hue }
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.levels();
        write!(f, "({red},{green},{blue})")
    }
}
