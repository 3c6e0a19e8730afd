//! The rules and their odds.

use gifcast_kit::Rng;
use gifcast_middle::{Dollars, Ending, Field, Game, Odds, Rules, RulesError, Tally};
use gifcast_testing::seeded;
use num_rational::BigRational;
use proptest::prelude::*;

fn rules(size: u32, rounds: u32, start: i64, amounts: [i64; 3]) -> Rules {
    Rules::new(size, rounds, Dollars(start), amounts.map(Dollars)).unwrap()
}

fn lesson() -> Rules {
    rules(7, 10, 10_000, [50_000, 2500, 4000])
}

#[test]
fn the_lessons_figures() {
    assert_eq!(Field::ALL.map(|field| lesson().count(field)), [1, 12, 20, 16]);
    let odds = Odds::of(lesson());
    assert_eq!(odds.round_gain().to_string(), "0/1");
    assert_eq!(format!("{:.6}", odds.chance_of(Ending::Broke).value()), "0.511845");
    assert_eq!(format!("{:.6}", odds.chance_of(Ending::Middle).value()), "0.149222");
    assert_eq!(odds.expected_payout().to_string(), "886814994525000010000/79792266297612001");
}

#[test]
fn the_verdict_follows_the_numbers() {
    for (rules, phrases) in [
        (
            lesson(),
            [
                "round is fair",
                "Most players lose",
                "worth $1,114.05",
                "favours the player, by $1,114.05",
            ],
        ),
        (
            rules(7, 10, 40_000, [50_000, 2500, 4000]),
            ["round is fair", "Most players lose", "than their $40,000", "the game is fair"],
        ),
        (
            rules(7, 10, 10_000, [0, 2500, 4000]),
            ["loses $1,020.41", "Most players lose", "forgiven", "favours the bank"],
        ),
        (
            rules(7, 10, 0, [50_000, 2500, 5000]),
            ["loses $408.16", " 0% with less", "forgiven", "favours the player"],
        ),
        (
            rules(1, 10, 5, [7, 0, 0]),
            ["gains $7.00", "Most players win", "100% leave with more", "by $7.00"],
        ),
        (
            rules(7, 50, 199_000, [50_000, 2500, 4000]),
            ["round is fair", "Most players win", "worth less than a cent", "by less than a cent"],
        ),
    ] {
        let verdict = Odds::of(rules).verdict().join(" ");
        assert!(phrases.iter().all(|phrase| verdict.contains(phrase)), "{verdict}");
        assert_eq!(
            verdict.contains("forgiven"),
            Odds::of(rules).chance_of(Ending::Broke).sign().is_gt()
        );
    }
}

#[test]
fn simulated_games_agree_with_the_odds_as_often_as_their_intervals_promise() {
    let (odds, mut rng) = (Odds::of(lesson()), Rng::new(1));
    let mut hits = [0; 3];
    for _ in 0..400 {
        let mut tally = Tally::default();
        (0..1000).for_each(|_| tally.add(&Game::played(lesson(), &mut rng)));
        let pairs = [
            (tally.share(Ending::Broke), odds.chance_of(Ending::Broke)),
            (tally.payout(), odds.expected_payout()),
            (tally.rounds(), odds.expected_rounds()),
        ];
        for (hits, (estimate, exact)) in hits.iter_mut().zip(pairs) {
            *hits += u32::from((estimate.low..=estimate.high).contains(&exact.value()));
        }
    }
    assert!(hits.iter().all(|hits| (366..=394).contains(hits)), "{hits:?} of 400");
}

#[test]
fn amounts_are_read_and_written_as_people_do() {
    for text in ["2500", "2,500", "$2,500", "2_500"] {
        assert_eq!(text.parse(), Ok(Dollars(2500)));
    }
    for text in ["", "2.500", "2,50", "-1", "+1", "1e3", "1000000001"] {
        assert!(text.parse::<Dollars>().is_err(), "{text}");
    }
    let written =
        format!("{} {:+} {:+} {:>5}", Dollars(-1_234_567), Dollars(100), Dollars(0), Dollars(5));
    assert_eq!(written, "-$1,234,567 +$100 $0    $5");
    assert_eq!(Dollars::with_cents(999.999), "$1,000.00");
}

#[test]
fn impossible_rules_are_refused() {
    let new = |size, rounds| Rules::new(size, rounds, Dollars(1), [Dollars(1); 3]);
    assert_eq!(new(8, 10), Err(RulesError::EvenSize));
    assert_eq!([new(101, 10), new(7, 0), new(7, 201)], [const { Err(RulesError::OutOfRange) }; 3]);
}

/// Tries every sequence of jumps, by the rules as the lesson words them. Adds up the endings, the
/// payouts, the lengths and the forgiven debts.
fn try_all(side: i64, rounds_left: u32, balance: i64, amounts: [i64; 3], sums: &mut [i64; 6]) {
    let (last, ways) = (side - 1, (side * side).pow(rounds_left - 1));
    for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
        let is_middle = 2 * x == last && 2 * y == last;
        let after = balance
            + match () {
                _ if is_middle => amounts[0],
                _ if x == y || x + y == last => amounts[1],
                _ if [x, y].contains(&0) || [x, y].contains(&last) => -amounts[2],
                _ => 0,
            };
        sums[4] += ways;
        match [is_middle, after < 0, rounds_left == 1].iter().position(|&ends| ends) {
            None => try_all(side, rounds_left - 1, after, amounts, sums),
            Some(ending) => {
                sums[ending] += ways;
                sums[3] += ways * after.max(0);
                sums[5] -= ways * after.min(0);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn counting_agrees_with_trying_everything(
        half in 0..3_u32,
        rounds in 1..=4_u32,
        start in 0..9_i64,
        amounts in [0..9_i64, 0..5_i64, 0..5_i64],
    ) {
        let (side, mut sums) = (2 * half + 1, [0; 6]);
        try_all(side.into(), rounds, start, amounts, &mut sums);
        let odds = Odds::of(rules(side, rounds, start, amounts));
        let [middle, broke, time_up] = Ending::ALL.map(|ending| odds.chance_of(ending));
        let figures = [middle, broke, time_up, odds.expected_payout(), odds.expected_rounds(), odds.expected_forgiven()];
        let all_ways = i64::from(side * side).pow(rounds);
        prop_assert_eq!(figures.map(|exact| exact.0), sums.map(|sum| BigRational::new(sum.into(), all_ways.into())));
        prop_assert_eq!(odds.payouts().map(|(_, chance)| chance.0).sum::<BigRational>().to_string(), "1");
    }
}

#[test]
fn games_that_are_only_counted_are_the_same_games() {
    for rules in [Rules::USUAL, rules(1, 1, 0, [5, 0, 0]), rules(25, 50, 100, [900, 30, 70])] {
        let (mut counted, mut noted) = (Tally::default(), Tally::default());
        let (mut first_rng, mut second_rng) = (Rng::new(7), Rng::new(7));
        counted.play(500, rules, &mut first_rng);
        (0..500).for_each(|_| noted.add(&Game::played(rules, &mut second_rng)));
        assert_eq!(Ending::ALL.map(|it| counted.count(it)), Ending::ALL.map(|it| noted.count(it)));
        assert_eq!((counted.payout(), counted.rounds()), (noted.payout(), noted.rounds()));
        assert_eq!(first_rng.below(u32::MAX), second_rng.below(u32::MAX));
    }
}
