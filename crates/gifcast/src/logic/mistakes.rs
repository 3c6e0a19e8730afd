//! What the tutor says about the likely cause of a wrong step.

use gifcast_logic::{Mistake, Notation, Slip};

pub fn in_words(mistake: &Mistake, notation: &Notation) -> String {
    let part = notation.print(&mistake.part);
    let right = mistake.right.as_ref().map(|right| notation.print(right)).unwrap_or_default();
    let equation = format!("{part} is {right}");
    let (cause, cure) = match mistake.slip {
        Slip::DeMorganKeptOperator => ("De Morgan's law without swapping the operator", equation),
        Slip::DeMorganMissedItem => ("De Morgan's law with a lost negation", equation),
        Slip::WrongComplement => ("the complement law with the wrong constant", equation),
        Slip::WrongConstant => ("a mix-up of identity and domination", equation),
        Slip::WrongRepeat => ("a repeat that was taken for a complement", equation),
        Slip::DistributedOverWrongOperator => ("distributing over the wrong operator", equation),
        Slip::DistributedInPart => ("distributing over only a part of the bracket", equation),
        Slip::AbsorbedWrongTerm => ("absorption of the wrong part", equation),
        Slip::WrongDefinition => ("a wrong definition", equation),
        Slip::CombinedStrangers => (
            "combining terms that are no neighbours",
            format!("in {part}, they differ in more than one variable"),
        ),
        Slip::LostNegation => ("a lost negation", format!("{part} should be {right}")),
        Slip::ExtraNegation => ("a negation too many", format!("{part} should be {right}")),
        Slip::DroppedTerm => ("a dropped term", format!("{part} is missing")),
        Slip::DroppedFactor => ("a dropped factor", format!("{part} is missing")),
        Slip::SwappedOperator => ("a swap of AND and OR", format!("look at {part} again")),
    };
    format!("Probably {cause}: {cure}")
}
