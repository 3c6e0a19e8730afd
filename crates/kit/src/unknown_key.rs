use std::error::Error;
use std::fmt;

use crate::Senses;

/// A word that means nothing to a screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownKey {
    word: String,
    reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Reason {
    /// No screen knows the word. This one has these senses.
    NoWord(Senses),
    /// Only a screen with these senses does.
    Needs(Senses),
}

impl UnknownKey {
    pub(crate) fn new(word: &str, senses: Senses) -> UnknownKey {
        UnknownKey { word: excerpt(word), reason: Reason::NoWord(senses) }
    }

    pub(crate) fn not_asked_for(word: &str, needed: Senses) -> UnknownKey {
        UnknownKey { word: excerpt(word), reason: Reason::Needs(needed) }
    }

    /// What the screen lacks, if other screens know the word.
    pub fn needs(&self) -> Senses {
        match self.reason {
            Reason::NoWord(_) => Senses::NONE,
            Reason::Needs(needed) => needed,
        }
    }
}

impl fmt::Display for UnknownKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} is not a key", self.word)?;
        match self.reason {
            Reason::Needs(needed) => {
                let sense = if needed.pointer { "the pointer" } else { "the whole keyboard" };
                write!(f, " here: it needs {sense}, which this screen has not asked for")
            }
            Reason::NoWord(senses) => {
                f.write_str("; use up, left, down, right, space, enter, a letter or a digit")?;
                if senses.pointer {
                    f.write_str(", for the pointer @X,Y, mouse1 to mouse3, wheelup or wheeldown")?;
                }
                if senses.keyboard {
                    f.write_str(", for the whole keyboard a name such as escape or comma")?;
                    f.write_str(", or text= with percent-encoded UTF-8")?;
                }
                f.write_str(", separated by spaces")
            }
        }
    }
}

impl Error for UnknownKey {}

/// As much of a wrong word as a message needs.
pub(crate) fn excerpt(word: &str) -> String {
    word.chars().take(24).collect()
}
