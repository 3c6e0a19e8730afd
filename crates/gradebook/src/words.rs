//! Moodle's words in some of its languages. In the others, the columns are found by their order.

/// What a column of a worksheet is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Identifier,
    Name,
    Grade,
    Maximum,
    CanBeChanged,
    Comments,
}

const HEADINGS: [(Role, &str); 6] = [
    (Role::Identifier, "identifier|identifiant|identificador|identificativo|идентификатор"),
    (
        Role::Name,
        "full name|vollständiger name|nom complet|nombre completo|nome completo|полное имя",
    ),
    (
        Role::Grade,
        "grade|bewertung|note|calificación|qualificació|cualificación|nota|avaliação|valutazione|\
         kalifikazioa|оценка",
    ),
    (
        Role::Maximum,
        "maximum grade|bestwertung|note maximale|calificación máxima|qualificació màxima|\
         cualificación máxima|nota máxima|valutazione massima|gehieneko kalifikazioa|\
         максимальная оценка",
    ),
    (
        Role::CanBeChanged,
        "grade can be changed|bewertung kann geändert werden|la note peut être modifiée|\
         la calificación puede ser cambiada|la calificación puede cambiarse|\
         nota pode ser alterada|la valutazione può essere cambiata|оценка может быть изменена|\
         not değiştirilebilir",
    ),
    (
        Role::Comments,
        "feedback comments|feedback als kommentar|feedback par commentaires|\
         comentarios de retroalimentación|comentaris de retroacció|comentários de feedback|\
         отзыв в виде комментария",
    ),
];

const NO: &str = "no nein non não nee nej nei ei nie ne nem nu ez hayır tidak không όχι нет ні не \
                  לא لا خیر いいえ 否 아니오 아니요 ไม่";

pub fn role_of(heading: &str) -> Option<Role> {
    let heading = folded(heading);
    let mut roles = HEADINGS.iter();
    let (role, _) =
        roles.find(|(_, all)| all.split('|').any(|it| it == heading.trim_end_matches('.')))?;
    Some(*role)
}

/// Is the heading for comments listed in the language that has this one for `grades`?
pub fn knows_comments_beside(grades: &str) -> bool {
    ["grade", "bewertung", "note", "оценка"].contains(&folded(grades).as_str())
}

pub fn means_no(cell: &str) -> bool {
    let cell = folded(cell);
    NO.split(' ').any(|word| word == cell)
}

/// The same for texts that differ only in letter case and spacing.
pub fn folded(text: &str) -> String {
    one_line(text).to_lowercase()
}

/// The same for a name and its folder in a download, where Moodle has dropped or changed the signs.
pub fn letters_of(name: &str) -> String {
    name.to_lowercase().chars().filter(|sign| sign.is_alphanumeric()).collect()
}

/// A cell as a message may quote it.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
