//! One generation for 64 cells at a time.
//!
//! Bit x of a word is the cell in column x. A number for each of the 64 cells is spread over
//! several words, one for each of its binary digits, and is added as a circuit would add it.

use crate::rule::Counts;

/// For each cell of a word, how many of it and its left and right neighbours live: 0 to 3.
#[derive(Clone, Copy, Default)]
pub struct RowSum {
    pub ones: u64,
    pub twos: u64,
}

impl RowSum {
    /// `left` and `right` are the cells beyond the word's ends, as bit 0 and bit 63.
    #[inline]
    pub fn of(word: u64, left: u64, right: u64) -> RowSum {
        let (ones, twos) = add(word << 1 | left, word, word >> 1 | right);
        RowSum { ones, twos }
    }
}

/// The sum of three bits, as its ones and its twos.
#[inline]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// Computes the `next` generation of the `cells`. `sums` gives, for a word's index, the sums of the
/// rows above it, of its own and of those below.
#[inline]
pub fn step(counts: Counts, cells: &[u64], sums: impl Fn(usize) -> [RowSum; 3], next: &mut [u64]) {
    // How many live in each cell's block of nine, as four binary digits.
    let block = |index: usize| {
        let [above, own, below] = sums(index);
        let (ones, carry) = add(above.ones, own.ones, below.ones);
        let (twos, fours) = add(above.twos, own.twos, below.twos);
        [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]
    };
    let equals = |digits: [u64; 4], number: u32| {
        let matching =
            |place: usize| if number >> place & 1 == 1 { digits[place] } else { !digits[place] };
        matching(0) & matching(1) & matching(2) & matching(3)
    };
    let words = next.iter_mut().zip(cells).enumerate();
    if counts == Counts::LIFE {
        for (index, (next, &alive)) in words {
            let block = block(index);
            *next = equals(block, 3) | alive & equals(block, 4);
        }
    } else {
        // A live cell counts itself, so it survives at one more than the rule says.
        let everywhere_if =
            |counts: u16, number: u32| 0_u64.wrapping_sub(u64::from(counts >> number & 1));
        for (index, (next, &alive)) in words {
            let block = block(index);
            *next = (0..=9).fold(0, |next, number| {
                let born = !alive & everywhere_if(counts.birth, number);
                next | equals(block, number)
                    & (born | alive & everywhere_if(counts.survival << 1, number))
            });
        }
    }
}
