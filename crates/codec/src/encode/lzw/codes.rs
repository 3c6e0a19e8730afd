//! Collects LZW codes, decides when the dictionary has gone stale, and packs the codes into
//! GIF's blocks.

use super::{CODES, zeroed};

/// A full dictionary is judged again after this many codes.
const TRIAL: usize = 128;

/// Codes are collected in batches: first all that fill the dictionary, then one trial at a time.
pub(super) struct Codes {
    /// The compressors write here, and call [`Codes::end_batch`] once there are `batch_size`.
    pub batch: Box<[u16; CODES]>,
    pub batch_size: usize,
    /// How many codes the last, unfinished batch has.
    pub last_batch_size: usize,
    /// The code of the dictionary entry that the batch's first code makes. From [`CODES`] up, the
    /// dictionary is full and no entry is made.
    pub first_entry: usize,
    symbol_bits: u8,
    batch_start_pixel: usize,
    /// Pixels and bits of the batch that filled the dictionary.
    filling: (usize, usize),
    /// How many batches in a row the dictionary has been kept after.
    batches_kept: usize,
    bits: Bits,
}

impl Default for Codes {
    fn default() -> Codes {
        Codes {
            batch: zeroed(),
            batch_size: 0,
            last_batch_size: 0,
            first_entry: 0,
            symbol_bits: 0,
            batch_start_pixel: 0,
            filling: (0, 0),
            batches_kept: 0,
            bits: Bits::default(),
        }
    }
}

impl Codes {
    pub fn start(&mut self, symbol_bits: u8) {
        self.symbol_bits = symbol_bits;
        self.batch_start_pixel = 0;
        self.bits.clear();
        self.clear_dictionary(symbol_bits + 1);
    }

    /// Takes a complete batch, which ends after `pixels` of the image's `total`. Returns true if
    /// the compressor has to empty its dictionary.
    ///
    /// A new dictionary can be expected to do as well as the present one did while it was being
    /// filled. So the present one stays for as long as it does better than that.
    #[cold]
    pub fn end_batch(&mut self, pixels: usize, total: usize) -> bool {
        let batch = (pixels - self.batch_start_pixel, self.pack(self.batch_size));
        self.batch_start_pixel = pixels;
        if self.first_entry < CODES {
            self.filling = batch;
        }
        let stale =
            (batch.0 as u64 * self.filling.1 as u64) < self.filling.0 as u64 * batch.1 as u64;
        // A new dictionary starts out poor, and near the end it has no time to make up for that.
        let clear = stale && total - pixels > batch.0 * 2;
        if clear {
            self.clear_dictionary(12);
        } else {
            self.first_entry = CODES;
            self.batch_size = TRIAL;
            self.batches_kept += 1;
        }
        clear
    }

    /// Is the full dictionary one of short strings, which shows no sign of going stale?
    pub fn is_noise(&self) -> bool {
        self.batches_kept > 8 && self.filling.0 < 4 * CODES
    }

    /// The first code after those of the symbols, of "clear" and of "end".
    pub fn lowest_entry(&self) -> usize {
        (1 << self.symbol_bits) + 2
    }

    /// Appends the code size and the blocks of data to `gif`.
    pub fn finish(&mut self, gif: &mut Vec<u8>) {
        self.batch[self.last_batch_size] = (1 << self.symbol_bits) + 1;
        self.pack(self.last_batch_size + 1);
        let data = self.bits.finish();
        gif.reserve_exact(data.len() + data.len() / 255 + 3);
        gif.push(self.symbol_bits);
        for block in data.chunks(255) {
            gif.push(block.len() as u8);
            gif.extend_from_slice(block);
        }
        gif.push(0);
    }

    fn clear_dictionary(&mut self, code_width: u8) {
        self.batches_kept = 0;
        let clear_code = 1 << self.symbol_bits;
        self.bits.write(&[clear_code], code_width.into());
        self.first_entry = self.lowest_entry();
        self.batch_size = CODES - self.first_entry;
    }

    /// Writes the batch's first `count` codes, each as wide as the newest entry at its time, and
    /// returns the bits that they took.
    fn pack(&mut self, count: usize) -> usize {
        let (mut codes, mut newest, mut total) = (&self.batch[..count], self.first_entry - 1, 0);
        while !codes.is_empty() {
            let width = newest.ilog2() + 1;
            let as_wide = if width == 12 { codes.len() } else { (1 << width) - newest };
            let (these, rest) = codes.split_at(as_wide.min(codes.len()));
            self.bits.write(these, width);
            total += these.len() * width as usize;
            newest += these.len();
            codes = rest;
        }
        total
    }
}

/// A string of bits, lowest first.
#[derive(Default)]
struct Bits {
    /// Longer than what is written, so that eight bytes can always be stored at once.
    bytes: Vec<u8>,
    len: usize,
}

impl Bits {
    fn clear(&mut self) {
        self.len = 0;
    }

    fn write(&mut self, codes: &[u16], width: u32) {
        let needed = self.len / 8 + codes.len() * 2 + 16;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        let (bytes, mut len) = (self.bytes.as_mut_slice(), self.len);
        let mut pending = u64::from(bytes[len / 8]) & ((1 << (len % 8)) - 1);
        let mut append = |bits: u64, count: u32| {
            pending |= bits << (len % 8);
            bytes[len / 8..][..8].copy_from_slice(&pending.to_le_bytes());
            pending >>= (len % 8 + count as usize) & !7;
            len += count as usize;
        };
        let (fours, rest) = codes.as_chunks::<4>();
        for four in fours {
            let joined = four.iter().rfold(0, |joined, &code| joined << width | u64::from(code));
            append(joined, 4 * width);
        }
        rest.iter().for_each(|&code| append(code.into(), width));
        self.len = len;
    }

    fn finish(&self) -> &[u8] {
        &self.bytes[..self.len.div_ceil(8)]
    }
}
