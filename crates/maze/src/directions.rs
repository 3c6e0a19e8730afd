use gifcast_kit::Direction;

/// A set of directions, in four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(pub(crate) u8);

impl Directions {
    /// The directions that pass a test.
    #[inline]
    pub fn such_that(test: impl Fn(Direction) -> bool) -> Directions {
        let bit = |direction| u8::from(test(direction)) << direction as u8;
        Directions(Direction::ALL.into_iter().map(bit).sum())
    }

    /// This set and one more direction.
    pub fn with(self, direction: Direction) -> Directions {
        Directions(self.0 | (1 << direction as u8))
    }

    /// Is `direction` one of them?
    pub fn contains(self, direction: Direction) -> bool {
        self == self.with(direction)
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The one at `index` in the order of [`Direction::ALL`].
    #[inline]
    pub fn nth(self, index: u32) -> Option<Direction> {
        // `bits & (bits - 1)` clears the lowest bit. Doing that up to three times and picking one
        // result is quicker than a loop whose length the processor can't guess.
        let without_first = |bits: u8| bits & bits.wrapping_sub(1);
        let without_one = without_first(self.0);
        let without_two = without_first(without_one);
        let without_three = without_first(without_two);
        let rest = *[self.0, without_one, without_two, without_three].get(index as usize)?;
        Direction::ALL.get(rest.trailing_zeros() as usize).copied()
    }
}
