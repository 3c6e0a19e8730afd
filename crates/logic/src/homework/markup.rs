//! Takes Markdown and LaTeX off a line, and leaves what it says.

use crate::Law;

/// With their argument, these say nothing.
const SILENT_COMMANDS: [&str; 6] =
    ["\\begin", "\\end", "\\documentclass", "\\usepackage", "\\phantom", "\\vspace"];

/// These only set their argument in another type.
const STYLES: [&str; 9] = [
    "\\underline",
    "\\boxed",
    "\\textbf",
    "\\textit",
    "\\emph",
    "\\section*",
    "\\section",
    "\\subsection*",
    "\\subsection",
];

/// The line break comes first, so that its second backslash begins no other.
const SPACES: &str = r"\\ \( \) \[ \] \qquad \allowbreak \begingroup \endgroup \raggedright \allowdisplaybreaks \noindent \maketitle";

/// The lines of `text`, however they end.
pub fn lines(text: &str) -> Vec<String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let is_latex = text.contains("\\begin{");
    let plain = |line: &str| without_latex(&without_markdown(line.trim()), is_latex);
    text.split(['\n', '\r']).map(|line| plain(line).trim().to_owned()).collect()
}

fn without_markdown(line: &str) -> String {
    if line.starts_with("```") || line.starts_with("~~~") && !line.contains(['(', '&', '|']) {
        return String::new();
    }
    let heading = line.trim_start_matches('#');
    let line = if heading.starts_with(' ') { heading.trim_start() } else { line };
    // A star may also carry a product on, but not a whole step.
    let bullets = ["> ", "- ", "• ", "* ="].into_iter();
    let line = if bullets.into_iter().any(|bullet| line.starts_with(bullet)) {
        line.split_once(' ').map_or(line, |(_, rest)| rest.trim_start())
    } else {
        line
    };
    let line = without_backticks(&line.replace("**", "").replace("\\*", "*"));
    match line.strip_prefix('|').and_then(|row| row.strip_suffix('|')) {
        // The last column of a table holds the reasons.
        Some(row) => match row.rsplit_once('|') {
            Some((cells, last)) if Law::meant_by(last).is_some() || last.trim().is_empty() => {
                format!("{} -- {last}", cells.replace('|', " "))
            }
            _ => row.replace('|', " "),
        },
        None => line,
    }
}

/// One that follows an operand is a prime, unless it ends a piece of code.
fn without_backticks(line: &str) -> String {
    let mut plain = String::new();
    let mut is_in_code = false;
    for character in line.chars() {
        if character == '`' && (is_in_code || plain.is_empty() || plain.ends_with(' ')) {
            is_in_code = !is_in_code;
        } else {
            plain.push(character);
        }
    }
    plain
}

fn without_latex(line: &str, is_latex: bool) -> String {
    if is_latex && line.starts_with('%') {
        return String::new();
    }
    // There, an ampersand only lines things up.
    let mut line =
        if is_latex { line.replace("\\&", "∧").replace('&', " ") } else { line.into() };
    if !line.contains('\\') {
        return line;
    }
    for command in SILENT_COMMANDS {
        line = with_argument_as(&line, command, |_| String::new());
    }
    for command in STYLES {
        line = with_argument_as(&line, command, |argument| format!("{argument} "));
    }
    line = with_argument_as(&line, "\\text", |words| match Law::named(words) {
        Some(_) => format!(" [{}]", words.trim_matches(['(', ')', ' '])),
        None => format!(" {words} "),
    });
    if let Some(item) = line.trim_start().strip_prefix("\\item") {
        let labelled = item.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        line = labelled.map_or(item.to_owned(), |(label, rest)| format!("{label} {rest}"));
    }
    let line = SPACES.split(' ').fold(line, |line, space| line.replace(space, " "));
    line.trim_end().trim_end_matches('\\').to_owned()
}

/// Puts something else in the place of each `command{argument}`.
fn with_argument_as(line: &str, command: &str, instead: impl Fn(&str) -> String) -> String {
    let mut plain = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once(command) {
        plain += before;
        let options = after.strip_prefix('[').and_then(|options| options.split_once(']'));
        let group = options.map_or(after, |(_, group)| group);
        let mut depth = 0_usize;
        let is_end = |character| {
            depth += usize::from(character == '{');
            depth = depth.saturating_sub(usize::from(character == '}'));
            depth == 0
        };
        match group.find(is_end) {
            Some(end) if group.starts_with('{') => {
                plain += &instead(&group[1..end]);
                rest = &group[end + 1..];
            }
            Some(_) => {
                plain += command;
                rest = after;
            }
            None => return plain + command + after,
        }
    }
    plain + rest
}
