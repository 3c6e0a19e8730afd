//! Reads the names that a Java file declares. `javac` needs the file to be called after its class,
//! and a browser or a learning platform may have renamed it.

use std::path::PathBuf;

#[derive(Default)]
pub struct Names<'a> {
    package: Vec<&'a str>,
    /// The public class, or else the one with `main`, or else the first.
    file: Option<&'a str>,
    main: Option<&'a str>,
}

impl<'a> Names<'a> {
    pub fn declared_in(text: &'a str) -> Names<'a> {
        let tokens = tokens(text);
        let mut names = Names::default();
        let (mut first, mut current, mut public) = (None, None, None);
        let mut is_public = false;
        let mut depth = 0;
        for (at, pair) in tokens.windows(2).enumerate() {
            match (pair[0], pair[1]) {
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                ("package", _) if depth == 0 => {
                    let path = tokens[at + 1..].iter().copied().take_while(|&token| token != ";");
                    names.package = path.filter(|token| is_word(token)).collect();
                }
                ("public", _) if depth == 0 => is_public = true,
                ("class" | "enum" | "interface" | "record", name)
                    if depth == 0 && is_word(name) =>
                {
                    current = Some(name);
                    first = first.or(current);
                    public = public.or(current.filter(|_| is_public));
                }
                // Since Java 25, main needs no class, and one is then named after the file.
                ("void", "main") if depth == 0 => return Names::default(),
                ("void", "main") if depth == 1 => names.main = names.main.or(current),
                _ => {}
            }
        }
        names.file = public.or(names.main).or(first);
        names
    }

    /// Where `javac` looks for the file.
    pub fn path(&self) -> PathBuf {
        let file = format!("{}.java", self.file.unwrap_or("Main"));
        self.package.iter().collect::<PathBuf>().join(file)
    }

    /// The class that `java` is to start.
    pub fn main_class(&self) -> String {
        [&self.package[..], &[self.main.or(self.file).unwrap_or("Main")]].concat().join(".")
    }
}

/// The words and signs of `text`, without comments and what is quoted.
pub fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match length_to_skip(rest) {
            Some(length) => length,
            None => {
                let word = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
                let length = word.max(first.len_utf8());
                tokens.push(&rest[..length]);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the comment or the quote that `text` begins with.
fn length_to_skip(text: &str) -> Option<usize> {
    for (start, end) in [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")] {
        if let Some(inside) = text.strip_prefix(start) {
            return Some(inside.find(end).map_or(text.len(), |at| start.len() + at + end.len()));
        }
    }
    let quote = text.chars().next().filter(|c| ['"', '\''].contains(c))?;
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == '\n' || (c == quote && !is_escaped) {
            return Some(at + 1);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    Some(text.len())
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}
