//! Any bytes are refused, or read as frames that survive being encoded and decoded. A forgiving
//! reader always gets to their end.
#![no_main]

use gifcast_codec::{FrameReader, Indexer, Layout, Supply, Tolerance};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let supply = [Supply::Lockstep, Supply::Live, Supply::Paced][bytes.len() % 3];
    let open =
        || FrameReader::new(bytes, None).supply(supply).decodes_jpeg(bytes.len().is_multiple_of(2));

    let mut strict = open();
    let mut indexer = Indexer::default();
    let mut previous = None;
    while let Ok(Some(incoming)) = strict.read() {
        let frame = indexer.frame(incoming.into_raster());
        if let Some(previous) = previous.replace(frame.clone()) {
            let layout = Layout::new(&previous, Some(2)).unwrap();
            let replayed = layout.replay(&previous, [&layout.delta(&previous, &frame)]).unwrap();
            assert!(replayed.colors().eq(frame.colors()));
        }
    }

    let mut forgiving = open().on_text(Tolerance::Forgiving, |text| assert!(!text.contains('\0')));
    assert!((0..=bytes.len()).any(|_| matches!(forgiving.read(), Ok(None))));
});
