//! Any bytes are refused, or read as frames that survive being encoded and decoded. A forgiving
//! reader always gets to their end.
#![no_main]

use gifcast_codec::{FrameReader, Indexer, Jpeg, Layout, Supply, Tolerance};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length chooses the settings, so that any image file is an input as it is.
    let supply = [Supply::Lockstep, Supply::Live, Supply::Paced][bytes.len() % 3];
    let one_in = |count| bytes.len().is_multiple_of(count);
    let open = || {
        let reader = FrameReader::new(bytes, one_in(17).then_some((3, 2)));
        let reader = reader.supply(supply).decodes_jpeg(one_in(2)).was_utf16(one_in(13));
        if one_in(5) { reader.scales_down() } else { reader }
    };

    let mut strict = open();
    let mut indexer = Indexer::default();
    let mut previous = None;
    while let Ok(Some(incoming)) = strict.read() {
        let frame = indexer.frame(incoming.into_raster());
        if let Some(previous) = previous.replace(frame.clone())
            && previous.size() == frame.size()
        {
            let layout = Layout::new(&previous, Some(2)).unwrap();
            let replayed = layout.replay(&previous, [&layout.delta(&previous, &frame)]).unwrap();
            assert!(replayed.colors().eq(frame.colors()));
        }
    }

    let mut forgiving = open().on_text(Tolerance::Forgiving, |text| assert!(!text.contains('\0')));
    assert!((0..=bytes.len()).any(|_| matches!(forgiving.read(), Ok(None))));

    // A wall takes a joiner's JPEG without a reader.
    if let Some(jpeg) = Jpeg::from_file(bytes.to_vec()).filter(|jpeg| !jpeg.is_progressive()) {
        assert_eq!(jpeg.decode().size(), jpeg.size());
    }
});
