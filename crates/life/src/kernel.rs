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

/// The ones and the twos of the [`RowSum`]s of some words, with a further row before and after them.
pub struct Sums<'a> {
    pub ones: &'a [u64],
    pub twos: &'a [u64],
    /// The words in a row.
    pub stride: usize,
}

/// Computes the `next` generation of the `cells`.
#[inline(always)]
pub fn step(counts: Counts, cells: &[u64], sums: Sums, next: &mut [u64]) {
    if counts == Counts::LIFE {
        apply(cells, sums, next, |alive, Block { ones, carry, twos, fours }| {
            let three = ones & (twos ^ carry) & !fours;
            let four = !(ones | (twos ^ carry)) & (twos ^ fours);
            three | alive & four
        });
    } else {
        step_by_any_rule(counts, cells, sums, next);
    }
}

#[inline(never)]
fn step_by_any_rule(counts: Counts, cells: &[u64], sums: Sums, next: &mut [u64]) {
    let everywhere_if = |bits: u16, place: usize| u64::from(bits >> place & 1).wrapping_neg();
    apply(
        cells,
        sums,
        next,
        #[inline(always)]
        |alive, Block { ones, carry, twos, fours }| {
            let digits = [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry];
            let mut next = 0;
            for number in 0..10 {
                let matching = |place: usize| digits[place] ^ !everywhere_if(number as u16, place);
                let born = !alive & everywhere_if(counts.birth, number);
                // A live cell counts itself, so it survives at one more than the rule says.
                let survives = alive & everywhere_if(counts.survival << 1, number);
                next |= matching(0) & matching(1) & matching(2) & matching(3) & (born | survives);
            }
            next
        },
    );
}

/// How many live in each cell's block of nine: ones + 2 × (carry + twos) + 4 × fours.
struct Block {
    ones: u64,
    carry: u64,
    twos: u64,
    fours: u64,
}

/// All slices are cut to one length, so that the compiler turns the loop into vector instructions.
#[inline(always)]
fn apply(cells: &[u64], sums: Sums, next: &mut [u64], rule: impl Fn(u64, Block) -> u64) {
    let (count, Sums { ones, twos, stride }) = (cells.len(), sums);
    let ones = [&ones[..count], &ones[stride..][..count], &ones[2 * stride..][..count]];
    let twos = [&twos[..count], &twos[stride..][..count], &twos[2 * stride..][..count]];
    let next = &mut next[..count];
    for at in 0..count {
        let (ones, carry) = add(ones[0][at], ones[1][at], ones[2][at]);
        let (twos, fours) = add(twos[0][at], twos[1][at], twos[2][at]);
        next[at] = rule(cells[at], Block { ones, carry, twos, fours });
    }
}
