//! Makes images of a history's entries, whether or not anybody watched them.

use std::sync::Arc;

use gifcast_codec::{Frame, Image, Indexer, Layout};
use gifcast_port::Picture;

use super::Step;
use super::history::{Change, Entry};

/// Goes through successive entries, from a checkpoint on.
pub(super) struct Rebuilder<'a> {
    layout: &'a Layout,
    indexer: Indexer,
    /// The last picture that was rebuilt. A delta needs no rebuilding, and leaves none.
    last: Option<(Picture, Frame)>,
}

impl Rebuilder<'_> {
    /// Returns the frame that the `entries` end in, and a rebuilder for those after them. Only the
    /// first of them has a checkpoint.
    pub fn start<'a>(layout: &'a Layout, entries: &[Entry]) -> Option<(Frame, Rebuilder<'a>)> {
        let (first, others) = entries.split_first()?;
        let checkpoint = first.checkpoint.as_ref()?;
        let mut bytes = checkpoint.bytes().to_vec();
        let mut deltas = Vec::new();
        for entry in others {
            match &entry.change {
                Change::Patch(patch) => patch.apply_to(&mut bytes)?,
                Change::Delta(image) => deltas.push(&**image),
                Change::Whole => return None,
            }
        }
        let picture = checkpoint.with_bytes(bytes).ok()?;
        let mut indexer = Indexer::default();
        let mut frame = picture.indexed(&mut indexer);
        if !deltas.is_empty() {
            frame = layout.replay(&frame, deltas)?;
        }
        Some((frame.clone(), Rebuilder { layout, indexer, last: Some((picture, frame)) }))
    }

    /// The step for the next `entry`.
    pub fn step(&mut self, entry: &Entry) -> Option<Step> {
        let picture = match &entry.change {
            Change::Delta(image) => {
                self.last = None;
                return Some(entry.step(image.clone()));
            }
            Change::Patch(patch) if patch.bytes().is_empty() => {
                return Some(entry.step(Arc::new(Image::unchanged())));
            }
            Change::Patch(patch) => {
                let (before, _) = self.last.as_ref()?;
                let mut bytes = before.bytes().to_vec();
                patch.apply_to(&mut bytes)?;
                before.with_bytes(bytes).ok()?
            }
            // With a copy, the history doesn't grow by the frame that is made from it.
            Change::Whole => {
                let checkpoint = entry.checkpoint.as_ref()?;
                checkpoint.with_bytes(checkpoint.bytes().to_vec()).ok()?
            }
        };
        let frame = picture.indexed(&mut self.indexer);
        let image = match self.last.replace((picture, frame.clone())) {
            Some((_, before)) => self.layout.delta(&before, &frame),
            None => self.layout.keyframe(&frame),
        };
        Some(entry.step(Arc::new(image)))
    }
}
