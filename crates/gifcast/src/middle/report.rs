//! The odds as text and as JSON. A simulation is a tally and its seed.

use gifcast_middle::{Dollars, Ending, Estimate, Exact, Field, Odds, Tally};
use serde_json::{Value, json};

use super::histogram::histogram;

/// A figure that can be both computed and simulated.
struct Figure {
    name: &'static str,
    label: &'static str,
    exact: Exact,
    simulated: Option<Estimate>,
    show: fn(f64) -> String,
}

fn figures(odds: &Odds, tally: Option<&Tally>) -> Vec<Figure> {
    let endings = Ending::ALL.map(|ending| Figure {
        name: ending.name(),
        label: ending.label(),
        exact: odds.chance_of(ending),
        simulated: tally.map(|tally| tally.share(ending)),
        show: |chance| format!("{chance:.6}"),
    });
    let payout = Figure {
        name: "expected_payout",
        label: "Expected payout",
        exact: odds.expected_payout(),
        simulated: tally.map(Tally::payout),
        show: Dollars::with_cents,
    };
    let rounds = Figure {
        name: "expected_rounds",
        label: "Expected rounds",
        exact: odds.expected_rounds(),
        simulated: tally.map(Tally::rounds),
        show: |rounds| format!("{rounds:.4}"),
    };
    endings.into_iter().chain([payout, rounds]).collect()
}

pub fn text(odds: &Odds, simulation: Option<&(Tally, u64)>) -> String {
    let rules = odds.rules();
    let (side, start, rounds) = (rules.board().width, rules.start(), rules.rounds());
    let mut lines = vec![format!("Board {side}×{side}, start {start}, rounds {rounds}\n")];
    for field in Field::ALL {
        lines.push(format!(
            "  {:<10}{:>5} × {:+}",
            field.name(),
            rules.count(field),
            rules.gain(field)
        ));
    }

    let figures = figures(odds, simulation.map(|(tally, _)| tally));
    let gain = odds.round_gain();
    lines.push("\nExact odds\n".into());
    for Figure { label, exact, show, .. } in &figures {
        lines.push(format!("  {label:<16}{:>17}  = {exact}", show(exact.value())));
    }
    lines.push(format!(
        "  {:<16}{:>17}  = {gain}",
        "Gain of a round",
        Dollars::with_cents(gain.value())
    ));

    if let Some((tally, seed)) = simulation {
        lines.push(format!("\nSimulated with seed {seed}; games played: {}\n", tally.games()));
        lines.push(format!(
            "  {:<16}{:>17}{:>18}   95% confidence interval",
            "", "exact", "simulated"
        ));
        lines.extend(figures.iter().filter_map(comparison));
    }
    lines.push(format!("\nPayouts\n\n{}", histogram(odds)));
    lines.push("\nIs it fair?\n".into());
    lines.extend(odds.verdict().iter().map(|sentence| format!("  {sentence}")));
    lines.join("\n")
}

fn comparison(figure: &Figure) -> Option<String> {
    let Figure { label, show, .. } = figure;
    let (exact, Estimate { value, low, high }) = (figure.exact.value(), figure.simulated?);
    let interval = if high.is_infinite() {
        "needs more games".into()
    } else if (low..=high).contains(&exact) {
        format!("{} to {}", show(low), show(high))
    } else {
        format!("{} to {}, a miss", show(low), show(high))
    };
    Some(format!("  {label:<16}{:>17}{:>18}   {interval}", show(exact), show(value)))
}

pub fn json(odds: &Odds, simulation: Option<&(Tally, u64)>) -> String {
    let both = |exact: &Exact| json!({ "exact": exact.to_string(), "value": exact.value() });
    let payouts = odds
        .payouts()
        .map(|(payout, chance)| json!({ "payout": payout.0, "chance": both(&chance) }));
    let mut report = json!({
        "round_gain": both(&odds.round_gain()),
        "expected_forgiven": both(&odds.expected_forgiven()),
        "payouts": payouts.collect::<Value>(),
        "verdict": odds.verdict().join(" "),
    });
    if let Some((tally, seed)) = simulation {
        report["simulation"] = json!({ "games": tally.games(), "seed": seed });
    }
    for Figure { name, exact, simulated, .. } in figures(odds, simulation.map(|(tally, _)| tally)) {
        report[name] = both(&exact);
        if let Some(Estimate { value, low, high }) = simulated {
            report["simulation"][name] = json!({ "value": value, "low": low, "high": high });
        }
    }
    report.to_string()
}
