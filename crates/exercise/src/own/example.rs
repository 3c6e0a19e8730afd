//! The exercise that a teacher starts from.

use std::path::{Path, PathBuf};

use super::{HANDOUT, MANIFEST, OwnExercise};
use crate::starter::{whole_program, write_new_files};
use crate::{Language, StarterError};

impl OwnExercise {
    /// Writes a small exercise that works into `folder`, and returns its files. If any of them
    /// exists already, it writes none.
    pub fn write_example(folder: &Path) -> Result<Vec<PathBuf>, StarterError> {
        let solution = whole_program(include_str!("../../example/solution.py"), Language::Python);
        let skeleton = whole_program(include_str!("../../example/skeleton.py"), Language::Python);
        let files = [
            (MANIFEST, include_str!("../../example/exercise.toml")),
            (HANDOUT, include_str!("../../example/handout.md")),
            ("solution.py", &solution),
            ("skeleton.py", &skeleton),
            ("moves.keys", include_str!("../../example/moves.keys")),
            ("edges.keys", include_str!("../../example/edges.keys")),
            ("paints.keys", include_str!("../../example/paints.keys")),
            ("clicks.keys", include_str!("../../example/clicks.keys")),
        ];
        write_new_files(folder, files.map(|(name, text)| (name, text.as_bytes())))
    }
}
