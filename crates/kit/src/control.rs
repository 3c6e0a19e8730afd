use crate::Key;

/// One line of a game's instructions: some keys, and what they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// The keys. The page offers a button for each. A line without keys is about the pointer.
    pub keys: &'static [Key],
    /// What they do, in a word or two.
    pub action: &'static str,
}

impl Control {
    /// The instructions for a program that nothing is known about: the words that it receives.
    pub const ANY_PROGRAM: &[Control] = &[
        Control { keys: &Key::DIRECTIONS, action: "up, left, down, right" },
        Control { keys: &[Key::Space], action: "space" },
        Control { keys: &[Key::Enter], action: "enter" },
    ];

    /// The label of a line without keys.
    pub const POINTER_LABEL: &str = "Mouse or finger";

    /// The keys as a player knows them, such as "WASD or arrows".
    pub fn label(&self) -> String {
        if self.keys.is_empty() {
            return Control::POINTER_LABEL.to_owned();
        }
        if self.keys == Key::DIRECTIONS {
            return "WASD or arrows".to_owned();
        }
        self.keys.iter().map(|key| key.label()).collect::<Vec<_>>().join(" ")
    }
}
