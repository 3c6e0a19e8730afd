//! Whose hand-in it is.

/// Where a hand-in comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Platform {
    /// A folder or a zip that no platform has named.
    #[default]
    Plain,
    /// Moodle's "Download all submissions".
    Moodle,
    /// Canvas's "Download Submissions".
    Canvas,
}

/// Who has handed something in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Student {
    /// As the platform spells it, or else the name of the folder or zip. Two students may share it.
    pub name: String,
    /// Moodle's number of the participant, or Canvas's of the user.
    pub id: Option<String>,
    /// Where the hand-in comes from.
    pub platform: Platform,
    /// What the platform calls the student's folder, or starts their files with, without a last
    /// `_`: `Ada Lovelace_101_assignsubmission_file` or `lovelaceada_3143`. Otherwise the name.
    pub prefix: String,
}
