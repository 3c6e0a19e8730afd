//! Saved games replay only while these values stay as they are.

use gifcast_kit::Rng;

#[test]
fn ranges_and_shuffles_are_pinned() {
    let mut rng = Rng::new(42);
    assert_eq!([(); 4].map(|()| rng.below(1000)), [791, 779, 119, 983]);
    assert_eq!([(); 4].map(|()| rng.range(-5..5)), [-2, 1, 3, -2]);
    let mut cards = [1, 2, 3, 4, 5, 6, 7];
    rng.shuffle(&mut cards);
    assert_eq!(cards, [4, 5, 6, 3, 1, 2, 7]);
}

#[test]
fn empty_and_huge_ranges_work() {
    let mut rng = Rng::new(1);
    assert_eq!((rng.below(0), rng.range(4..4)), (0, 4));
    assert_eq!(rng.choose::<u8>(&[]), None);
    assert!((0..20).any(|_| rng.range(i32::MIN..i32::MAX) < 0));
    assert!((0..20).any(|_| rng.range(i32::MIN..i32::MAX) > 0));
}

#[test]
fn a_limit_that_does_not_divide_the_generators_range_is_fair() {
    // Plain scaling would give multiples of 3 half of the time here.
    let mut rng = Rng::new(2);
    let multiples = (0..30_000).filter(|_| rng.below(3 << 30).is_multiple_of(3)).count();
    assert!((9_600..10_400).contains(&multiples), "{multiples}");
}
