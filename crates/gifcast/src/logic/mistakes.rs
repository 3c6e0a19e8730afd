//! What the tutor says about the likely cause of a wrong step.

use gifcast_logic::{Mistake, Notation, Slip};

pub fn in_words(mistake: &Mistake, notation: &Notation) -> String {
    let part = notation.print(&mistake.part);
    let right = mistake.right.as_ref().map(|right| notation.print(right)).unwrap_or_default();
    let cure = match mistake.slip {
        Slip::CombinedStrangers => format!("in {part}, they differ in more than one variable"),
        Slip::LostNegation | Slip::ExtraNegation => format!("{part} should be {right}"),
        Slip::DroppedTerm | Slip::DroppedFactor => format!("{part} is missing"),
        Slip::SwappedOperator => format!("look at {part} again"),
        _ => format!("{part} is {right}"),
    };
    format!("Probably {}: {cure}", cause(mistake.slip))
}

pub fn cause(slip: Slip) -> &'static str {
    match slip {
        Slip::DeMorganKeptOperator => "De Morgan's law without swapping the operator",
        Slip::DeMorganMissedItem => "De Morgan's law with a lost negation",
        Slip::WrongComplement => "the complement law with the wrong constant",
        Slip::WrongConstant => "a mix-up of identity and domination",
        Slip::WrongRepeat => "a repeat that was taken for a complement",
        Slip::DistributedOverWrongOperator => "distributing over the wrong operator",
        Slip::DistributedInPart => "distributing over only a part of the bracket",
        Slip::AbsorbedWrongTerm => "absorption of the wrong part",
        Slip::WrongDefinition => "a wrong definition",
        Slip::CombinedStrangers => "combining terms that are no neighbours",
        Slip::LostNegation => "a lost negation",
        Slip::ExtraNegation => "a negation too many",
        Slip::DroppedTerm => "a dropped term",
        Slip::DroppedFactor => "a dropped factor",
        Slip::SwappedOperator => "a swap of AND and OR",
    }
}
