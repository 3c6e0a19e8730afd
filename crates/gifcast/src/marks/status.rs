//! Whether a hand-in has marks, and what the lecturer can do if it has none.

use gifcast_class::HandInError;
use gifcast_exercise::{BuildError, FindError};
use gifcast_sandbox::SandboxError;

use super::scores::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Marked,
    NothingHandedIn,
    NoProgram,
    SeveralPrograms,
    /// Written homework in which no text was found.
    NoText,
    /// Written homework with an answer that only a person can judge.
    NeedsALook,
    HandedInTwice,
    BadArchive,
    Refused,
    NoCompiler,
    NoLibrary,
    Interrupted,
    /// The machine has failed, or was too busy.
    NotChecked,
}

/// A reason for no marks that the checker finds itself.
#[derive(Debug, thiserror::Error)]
#[error("{1}")]
pub struct Obstacle(pub Status, pub String);

impl Status {
    pub fn of(error: &anyhow::Error) -> Status {
        if let Some(Obstacle(status, _)) = error.downcast_ref() {
            return *status;
        }
        if let Some(error) = error.downcast_ref() {
            return Status::of_hand_in(error);
        }
        match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
            (Some(FindError::Nothing { .. }), _, _) => Status::NoProgram,
            (Some(FindError::Several(_)), _, _) => Status::SeveralPrograms,
            (Some(_), _, _) | (_, _, Some(SandboxError::TooLarge(_))) => Status::Refused,
            (_, Some(BuildError::NoCompiler(_)), _) => Status::NoCompiler,
            _ => Status::NotChecked,
        }
    }

    fn of_hand_in(error: &HandInError) -> Status {
        match error {
            HandInError::Empty => Status::NothingHandedIn,
            HandInError::Twice(..) => Status::HandedInTwice,
            HandInError::Archive { .. } => Status::BadArchive,
            HandInError::Unreadable(_) | HandInError::NoCopy(_) => Status::NotChecked,
            HandInError::LeadsOut(_)
            | HandInError::Link(_)
            | HandInError::TooLarge
            | HandInError::TooManyFiles
            | HandInError::TooNested => Status::Refused,
        }
    }

    /// As the table and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Status::Marked => "marked",
            Status::NothingHandedIn => "nothing handed in",
            Status::NoProgram => "no program",
            Status::SeveralPrograms => "several programs",
            Status::NoText => "no text",
            Status::NeedsALook => "needs a look",
            Status::HandedInTwice => "handed in twice",
            Status::BadArchive => "unreadable archive",
            Status::Refused => "refused",
            Status::NoCompiler => "no compiler",
            Status::NoLibrary => "no library",
            Status::Interrupted => "interrupted",
            Status::NotChecked => "not checked",
        }
    }

    /// Would it help to say how the program is started?
    pub fn is_cured_by_a_command(self) -> bool {
        matches!(
            self,
            Status::NoProgram | Status::SeveralPrograms | Status::NoCompiler | Status::Refused
        )
    }

    fn what_to_do(self) -> &'static str {
        match self {
            Status::Marked => "Nothing.",
            Status::NothingHandedIn => "Ask for the work, or give the mark yourself.",
            Status::NoProgram => {
                "Look at what was handed in. For another language, give its command after --."
            }
            Status::SeveralPrograms => {
                "Ask which is meant, or unpack the download and delete the others. If this is a \
                 whole class, name each student's folder, as in class/*."
            }
            Status::NoText => "Mark it yourself, or ask for the answers as plain text.",
            Status::NeedsALook => {
                "Mark these questions yourself, and add the points of the others. Or mend the lines \
                 in the unpacked download, and run the same command again."
            }
            Status::HandedInTwice => "Name only the newest download.",
            Status::BadArchive => {
                "Ask for a plain zip, or unpack the download and put the files in the archive's place."
            }
            Status::Refused => "Look at it with care, or ask for the source files alone.",
            Status::NoCompiler => "Install it, and run the same command again.",
            Status::NoLibrary => {
                "Install it, and run the same command again. If the student has left out a file, \
                 ask for that."
            }
            Status::Interrupted => "Run the same command again.",
            Status::NotChecked => "Remove the cause, and run the same command again.",
        }
    }
}

/// Those without marks, by what has to be done for them.
pub fn to_do(class: &[Row]) -> String {
    let mut unmarked: Vec<&Row> = class.iter().filter(|one| one.total.is_err()).collect();
    unmarked.sort_by_key(|row| row.status);
    let mut text = match unmarked.len() {
        0 => return String::new(),
        1 => "1 has no marks, which is not a zero:\n".to_owned(),
        count => format!("{count} have no marks, which is not a zero:\n"),
    };
    for group in unmarked.chunk_by(|one, other| one.status == other.status) {
        let status = group[0].status;
        text += "\n";
        if status == Status::Interrupted {
            text += &format!("  The check was interrupted with {} left.\n", group.len());
        } else {
            for row in group {
                let cause = row.total.as_ref().err().map_or("", String::as_str);
                text += &format!("  {}: {cause}\n", row.who());
            }
        }
        text += &format!("  What to do: {}\n", status.what_to_do());
    }
    text
}
