//! How the lobby looks: a card for each game, with a field for each of its options.

use askama::Template;
use gifcast_games::{Entry, Setting, Web};

use crate::Tool;
use crate::order::{Form, Problem};

#[derive(Template)]
#[template(path = "lobby.html")]
pub struct LobbyPage<'a> {
    cards: Vec<Card<'a>>,
    tools: &'a [Tool],
    free_rooms: usize,
    /// When a room is likely to be free, if none is now.
    forecast: String,
    /// The problems that have no field to stand beside.
    stray_problems: Vec<&'a Problem>,
}

struct Card<'a> {
    game: &'a Entry,
    fields: Vec<Field<'a>>,
    /// The visitor has sent this card's form, so its options show.
    was_tried: bool,
}

struct Field<'a> {
    name: &'static str,
    value: &'a str,
    /// There are none for free text.
    choices: &'static [&'static str],
    help: String,
    problem: Option<&'a Problem>,
}

impl<'a> LobbyPage<'a> {
    /// `form` is what the visitor has typed, and `problems` are why it started no game.
    pub fn new(
        games: &'a [Entry],
        tools: &'a [Tool],
        free_rooms: usize,
        forecast: String,
        form: &'a Form,
        problems: &'a [Problem],
    ) -> LobbyPage<'a> {
        let cards: Vec<Card> = games.iter().map(|game| Card::new(game, form, problems)).collect();
        let has_field = |problem: &Problem| {
            let mut fields = cards.iter().flat_map(|card| &card.fields);
            fields.any(|field| field.problem.is_some() && field.name == problem.field())
        };
        let stray_problems = problems.iter().filter(|problem| !has_field(problem)).collect();
        LobbyPage { cards, tools, free_rooms, forecast, stray_problems }
    }
}

impl<'a> Card<'a> {
    fn new(game: &'a Entry, form: &'a Form, problems: &'a [Problem]) -> Card<'a> {
        let settings = game.settings.iter().filter(|setting| setting.web != Web::Never);
        let mut fields: Vec<Field> = settings.map(Field::of).chain([Field::seed()]).collect();
        let was_tried = form.get("game") == Some(game.name);
        if was_tried {
            for field in &mut fields {
                field.value = form.get(field.name).unwrap_or(field.value);
                field.problem = problems.iter().find(|problem| problem.field() == field.name);
            }
        }
        Card { game, fields, was_tried }
    }

    /// The first wrong field takes the focus, which also scrolls the page to it.
    fn takes_focus(&self, field: &Field) -> bool {
        let first_wrong = self.fields.iter().find(|field| field.problem.is_some());
        first_wrong.is_some_and(|first| first.name == field.name)
    }
}

impl Field<'_> {
    fn of(setting: &Setting) -> Self {
        let help = match setting.web {
            Web::UpTo(most) => format!("{}. Here at most {most}", setting.help),
            Web::Any | Web::Never => setting.help.to_owned(),
        };
        let (value, choices) = (setting.default(), setting.choices());
        Field { name: setting.name, value, choices, help, problem: None }
    }

    fn seed() -> Self {
        let help = "The same seed and keys give the same game".to_owned();
        Field { name: "seed", value: "", choices: &[], help, problem: None }
    }
}
