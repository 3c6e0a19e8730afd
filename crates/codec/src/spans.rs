use std::ops::Range;

/// Where two pictures of the same length differ, in rising order. They are compared in pieces of
/// `PIECE` elements, and pieces that touch come as one span.
pub(crate) fn differing_spans<const PIECE: usize, T: PartialEq>(
    old: &[T],
    new: &[T],
) -> Vec<Range<usize>> {
    let differing = |within: Range<usize>, size: usize| {
        let parts = within.clone().step_by(size).map(move |at| at..within.end.min(at + size));
        parts.filter(|part| old.get(part.clone()) != new.get(part.clone()))
    };
    let mut spans: Vec<Range<usize>> = Vec::new();
    // Most of a picture is often still, and long stretches compare the quickest.
    for stretch in differing(0..new.len(), 64 * PIECE) {
        for piece in differing(stretch, PIECE) {
            match spans.last_mut() {
                Some(last) if last.end == piece.start => last.end = piece.end,
                _ => spans.push(piece),
            }
        }
    }
    spans
}
