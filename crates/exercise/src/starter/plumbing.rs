//! Puts a program and its language's plumbing together.

/// The plumbing's line with this word says where the program goes.
const PLACE: &str = "{program}";

/// The program's opening comment stays at the top, and its imports join those of the plumbing.
pub fn join(program: &str, plumbing: &str) -> String {
    let mut lines = plumbing.lines();
    let head: Vec<&str> = lines.by_ref().take_while(|line| !line.contains(PLACE)).collect();
    let foot = lines;

    let (opening, body) = split_off_opening(program);
    let own_imports: Vec<&str> = body.lines().take_while(|line| is_import(line)).collect();
    let body = body.lines().skip(own_imports.len()).skip_while(|line| line.is_empty());

    let whole = opening.lines().chain(with_imports(head, &own_imports)).chain(body).chain(foot);
    whole.flat_map(|line| [line, "\n"]).collect()
}

/// The opening is the first paragraph or, in Python, the docstring. It keeps its blank line.
fn split_off_opening(program: &str) -> (&str, &str) {
    let end = if program.starts_with("\"\"\"") { "\"\"\"\n\n" } else { "\n\n" };
    program.split_at(program.find(end).map_or(0, |place| place + end.len()))
}

fn with_imports<'a>(mut head: Vec<&'a str>, more: &[&'a str]) -> Vec<&'a str> {
    let start = head.iter().position(|line| is_import(line)).unwrap_or(0);
    let end = start + head[start..].iter().take_while(|line| is_import(line)).count();
    let mut imports = [&head[start..end], more].concat();
    // Python's custom is to put these last.
    imports.sort_by_key(|&line| (line.starts_with("from "), line));
    imports.dedup();
    head.splice(start..end, imports);
    head
}

/// Rust's `use` may stand anywhere, so it stays where it is.
fn is_import(line: &str) -> bool {
    ["import ", "from ", "#include "].iter().any(|word| line.starts_with(word))
}
