//! What a sheet says beside a question: the form that it wants, and the points that it gives.

use super::Shape;
use crate::Form;

/// Besides numbers, a note behind a question has only these words.
const WORDS_OF_NOTES: &str = "a as in to with using use only the form minimal minimum sum sums \
    product products of sop pos nand nor gate gates two level levels point points pt pts mark marks \
    literal literals one three four five six";

/// Without a bracket or a comma, a note begins with one of these.
const OPENINGS: [&str; 5] = [" as ", " in ", " to ", " with ", " using "];

/// Tasks whose right answers would be marked as wrong, and the words that set them.
const OTHER_TASKS: [(&str, &[&str]); 3] = [
    (
        "a complement",
        &["@ the complement", "@ the negation", "complement the", "complement each", "negate"],
    ),
    ("a dual", &["@ the dual"]),
    (
        "a canonical form",
        &[
            "# sum of minterm",
            "# product of maxterm",
            "# canonical",
            "@ the canonical",
            "minterm expansion",
        ],
    ),
];

/// What `@` and `#` stand for there.
const VERBS: &str = "find,give,write,obtain,determine,compute,form,take,simplify,state,what is";
const PREPOSITIONS: &str = "as,as a,in,to,to a,into,into a,its";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Terms {
    pub shape: Option<Shape>,
    pub points: Option<f64>,
    /// What it asks for, if that is no simplification.
    pub other_task: Option<&'static str>,
}

impl Terms {
    /// Those that some `words` state. A choice among forms asks for none.
    pub fn stated_in(words: &str) -> Terms {
        let words = words_of(words);
        let sentence = format!(" {} ", words.join(" "));
        let says =
            |phrases: &[&str]| phrases.iter().any(|it| sentence.contains(&format!(" {it} ")));
        let is_gate = |gate: &str| {
            let phrases = ["@ only", "only @", "@ gates", "@ form", "@ @"];
            words == [gate] || phrases.iter().any(|phrase| says(&[&phrase.replace('@', gate)]))
        };
        let shapes = [
            (says(&["sop", "dnf", "sum of products"]), Shape::Normal(Form::SumOfProducts)),
            (says(&["pos", "cnf", "product of sums"]), Shape::Normal(Form::ProductOfSums)),
            (is_gate("nand"), Shape::Gates(Form::SumOfProducts)),
            (is_gate("nor"), Shape::Gates(Form::ProductOfSums)),
        ];
        let mut named = shapes.into_iter().filter(|(is_said, _)| *is_said).map(|(_, shape)| shape);
        let points = words.array_windows().find_map(|[number, unit]| {
            let is_unit = ["point", "pt", "mark"].contains(&unit.trim_end_matches('s'));
            number_in(number).filter(|_| is_unit)
        });
        let shape = named.next().filter(|_| named.next().is_none());
        Terms { shape, points, other_task: other_task(&sentence) }
    }

    /// `line` without the note at its end, and what that states.
    pub fn split_off(line: &str) -> (&str, Terms) {
        const LONGEST_NOTE: usize = 80;
        let known = |word: &String| {
            number_in(word).is_some() || WORDS_OF_NOTES.split(' ').any(|known| known == word)
        };
        let ends = line.char_indices().map(|(at, _)| line.split_at(at));
        for (question, note) in ends.filter(|(_, note)| note.len() <= LONGEST_NOTE) {
            let begins = note.starts_with(['(', '[', ',', ';'])
                || OPENINGS.iter().any(|opening| note.starts_with(opening));
            let is_words = |c: char| c.is_alphanumeric() || " ()[],;.-".contains(c);
            if !begins || !note.chars().all(is_words) {
                continue;
            }
            // The `(A)` of `B(A) (SOP)` is a factor, and the `,3)` of `m(1,3) (SOP)` is no note.
            let words = words_of(note);
            let is_whole = note.matches(['(', '[']).count() == note.matches([')', ']']).count();
            let first = note.split([')', ']']).next().unwrap_or_default();
            let says_something =
                Terms::stated_in(first) != Terms::default() || first.contains(" literal");
            let is_note = is_whole && says_something;
            if is_note && words.iter().all(known) {
                let all = note.split(['(', '[', ';']).map(Terms::stated_in);
                return (question.trim_end(), all.fold(Terms::stated_in(note), Terms::or));
            }
        }
        (line, Terms::default())
    }

    /// These, and where they are silent, the `others`.
    pub fn or(self, others: Terms) -> Terms {
        Terms {
            shape: self.shape.or(others.shape),
            points: self.points.or(others.points),
            other_task: self.other_task.or(others.other_task),
        }
    }
}

/// `sentence` is in small letters, with a space around each word.
fn other_task(sentence: &str) -> Option<&'static str> {
    let is_said = |phrase: &&str| {
        let leads = if phrase.starts_with('@') { VERBS } else { PREPOSITIONS };
        let mut wordings = leads.split(',').map(|lead| phrase.replace(['@', '#'], lead));
        wordings.any(|words| ["", "s"].iter().any(|s| sentence.contains(&format!(" {words}{s} "))))
    };
    OTHER_TASKS.iter().find(|(_, phrases)| phrases.iter().any(is_said)).map(|(task, _)| *task)
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !".,".contains(c));
    let words = words.map(|word| word.trim_matches(['.', ',']).to_lowercase());
    words.filter(|word| !word.is_empty()).collect()
}

fn number_in(word: &str) -> Option<f64> {
    let is_digits = word.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    word.replace(',', ".").parse().ok().filter(|_| is_digits)
}
