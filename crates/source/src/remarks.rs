//! Tells the user about the frames that are shown, and says each thing only once.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use gifcast_codec::{Problem, ReadError};

/// How to read frames that are only shown, and how to speak of them.
#[derive(Clone, Copy)]
pub struct ShowOptions {
    /// The frames are bare red, green and blue bytes of this size.
    pub raw_size: Option<(usize, usize)>,
    /// Takes the text that stands between frames, with its own line ends.
    pub pass_text: fn(&str),
    /// Puts a bad frame into words for the user.
    pub explain: fn(&ReadError) -> String,
}

pub(crate) struct Remarks {
    tell: fn(&str),
    explain: fn(&ReadError) -> String,
    told_problems: HashSet<Discriminant<Problem>>,
    has_told_of_scaling: bool,
}

impl Remarks {
    pub fn new(options: &ShowOptions, tell: fn(&str)) -> Remarks {
        Remarks {
            tell,
            explain: options.explain,
            told_problems: HashSet::new(),
            has_told_of_scaling: false,
        }
    }

    pub fn note_bad_frame(&mut self, error: &ReadError) {
        if self.told_problems.insert(discriminant(&error.problem)) {
            (self.tell)(&format!(
                "warning: skipped {}. Others with this fault are skipped in silence.",
                (self.explain)(error)
            ));
        }
    }

    /// A frame has this `size`, and perhaps had another before it was scaled down.
    pub fn note_size(&mut self, size: (usize, usize), before_scaling: Option<(usize, usize)>) {
        if let Some((width, height)) = before_scaling
            && !std::mem::replace(&mut self.has_told_of_scaling, true)
        {
            (self.tell)(&format!(
                "note: a frame of {width}×{height} pixels is too large, and is scaled down to {}×{}.",
                size.0, size.1
            ));
        }
    }
}
