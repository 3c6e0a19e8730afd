//! Users' text in LaTeX, where it must stay text.

/// Signs that LaTeX has in formulas, or has there in a font that is always installed.
const SIGNS: &str = r"¬\neg ∧\land ∨\lor ⊕\oplus →\to ↔\leftrightarrow ⊥\bot ⊤\top ·\cdot ′{}'
    ↑\uparrow ↓\downarrow ⊼\uparrow ⊽\downarrow ≤\le ≥\ge ≠\ne ≡\equiv ×\times −- ✓\surd $\$ \\backslash
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu
    ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega
    Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ∑\Sigma ∏\Pi
    ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 ₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 << >> || {\{ }\}";

/// Of the Latin letters, LaTeX's usual font lacks these.
const MISSING_LETTERS: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";

/// A longer word may be broken anywhere, because it might not fit on a line.
const LONGEST_WORD: usize = 16;

/// TeX refuses a source line of great length.
const SOURCE_LINE: usize = 100;

/// What stands for `character` in a formula, if it is a sign or a Greek letter.
pub(super) fn sign(character: char) -> Option<&'static str> {
    SIGNS.split_ascii_whitespace().find_map(|entry| entry.strip_prefix(character))
}

fn is_in_font(character: char) -> bool {
    let is_latin = ('À'..='ž').contains(&character) && character.is_alphabetic();
    character.is_ascii_graphic()
        || "–—‘’“”…".contains(character)
        || (is_latin && !MISSING_LETTERS.contains(character))
}

fn escaped(character: char) -> String {
    match character {
        _ if character.is_ascii_alphanumeric() => character.into(),
        '#' | '%' | '&' | '_' => format!("\\{character}"),
        // Only the typewriter font has these as they were typed.
        '~' | '^' | '"' => format!("\\texttt{{\\symbol{{{}}}}}", u32::from(character)),
        '`' => r"\texttt{\symbol{18}}".into(),
        // Bare, these could join their neighbours: as a dash, or as a command's option.
        '-' | '[' | ']' | '*' => format!("{{{character}}}"),
        _ => match sign(character) {
            Some(sign) => format!("\\ensuremath{{{sign}}}"),
            None if is_in_font(character) => character.into(),
            None => format!("{{[U+{:04X}]}}", u32::from(character)),
        },
    }
}

/// `plain` as LaTeX that prints it. A character that LaTeX's fonts lack is given by its number.
pub fn text(plain: &str) -> String {
    let mut latex = String::new();
    let mut line_start = 0;
    for word in plain.split_whitespace() {
        if latex.len() - line_start > SOURCE_LINE {
            latex.push('\n');
            line_start = latex.len();
        } else if !latex.is_empty() {
            latex.push(' ');
        }
        let mut room = LONGEST_WORD as f32 * width_of('a');
        for character in word.chars() {
            if room < 0.0 {
                latex += "\\allowbreak\n";
                room = LONGEST_WORD as f32 * width_of('a') / 2.0;
            }
            latex += &escaped(character);
            room -= width_of(character);
        }
    }
    latex
}

/// At most how wide `character` is printed, in ems.
fn width_of(character: char) -> f32 {
    match character {
        'M' | 'W' => 1.1,
        'm' | 'w' | '%' | '&' | '#' | '@' | 'A'..='Z' => 0.88,
        '<' | '>' | '=' | '+' => 0.8,
        '(' | ')' | '\'' | '′' | ' ' | ',' | '.' | 'i' | 'l' | 't' => 0.4,
        _ if character.is_ascii_graphic() => 0.58,
        _ if sign(character).is_some() || is_in_font(character) => 1.0,
        _ => 5.0,
    }
}

/// At most how wide `plain` is printed, in ems.
pub(super) fn width(plain: &str) -> f32 {
    plain.chars().map(width_of).sum()
}
