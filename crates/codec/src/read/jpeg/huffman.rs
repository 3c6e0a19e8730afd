//! The tables that webcams leave out of their frames, and that not every browser supplies.

use libjpeg_turbo_rs::common::tables;

use super::file::HUFFMAN_TABLES;

/// A segment with the four tables from annex K of the JPEG standard.
pub(super) fn standard_tables() -> Vec<u8> {
    // Each is its class and number, how many codes have each length from 1 up, and their values.
    let content = [
        &[0x00][..],
        &tables::DC_LUMINANCE_BITS[1..],
        &tables::DC_LUMINANCE_VALUES,
        &[0x10],
        &tables::AC_LUMINANCE_BITS[1..],
        &tables::AC_LUMINANCE_VALUES,
        &[0x01],
        &tables::DC_CHROMINANCE_BITS[1..],
        &tables::DC_CHROMINANCE_VALUES,
        &[0x11],
        &tables::AC_CHROMINANCE_BITS[1..],
        &tables::AC_CHROMINANCE_VALUES,
    ]
    .concat();
    let length = content.len() as u16 + 2;
    [&[0xff, HUFFMAN_TABLES][..], &length.to_be_bytes(), &content].concat()
}
