//! Any bytes are refused, or read as frames that survive being encoded and decoded.
#![no_main]

use std::io::BufReader;

use gifcast_codec::{FrameReader, Indexer, Layout, Supply};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let supply = [Supply::Lockstep, Supply::Live, Supply::Paced][bytes.len() % 3];
    let mut whole = FrameReader::new(bytes, None).supply(supply);
    let mut bytewise = FrameReader::new(BufReader::with_capacity(1, bytes), None).supply(supply);
    let mut indexer = Indexer::default();
    let mut previous = None;
    while let Ok(Some(raster)) = whole.read() {
        assert_eq!(bytewise.read().unwrap().as_ref(), Some(&raster));
        let frame = indexer.frame(raster);
        if let Some(previous) = previous.replace(frame.clone()) {
            let layout = Layout::new(&previous, Some(2)).unwrap();
            let replayed = layout.replay(&previous, [&layout.delta(&previous, &frame)]).unwrap();
            assert!(replayed.colors().eq(frame.colors()));
        }
    }
});
