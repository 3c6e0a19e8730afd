use gifcast_kit::Key;

/// What a finger on the picture does. The page sends it as keys, so a game needs no code for it.
/// On a screen that takes the pointer, a finger is that instead, and only the explanation counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gestures {
    /// What a moving finger does.
    pub swipe: Swipe,
    /// The key for a short touch that stays in its place.
    pub tap: Option<Key>,
    /// The key for a long, quick stroke downwards.
    pub flick: Option<Key>,
    /// A sentence or two that tell the player all this.
    pub explanation: &'static str,
}

/// What a moving finger does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swipe {
    /// Nothing.
    Ignored,
    /// It holds the key of its direction, until it turns or lifts.
    Holds,
    /// It drags something along, with one press for each step of its way.
    Drags {
        /// The directions in which it can.
        keys: &'static [Key],
        /// How far one press moves the thing, as a share of the picture's width.
        step: f32,
    },
}

/// The gestures for a program that nothing is known about.
impl Default for Gestures {
    fn default() -> Gestures {
        Gestures {
            swipe: Swipe::Holds,
            tap: Some(Key::Space),
            flick: None,
            explanation: "Swipe on the picture for a direction, and tap it for Space.",
        }
    }
}
