//! Learns the program's colours from its first frame, and judges its board.

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::Cell;
use gifcast_middle::{Ending, Field};

use super::RULES;
use super::display;
use crate::built_in::frames::color_at;
use crate::{Diagnosis, Symbol};

pub const WHITE: Rgb = [255; 3];

/// The skeletons' colours, in the order of [`Field::ALL`]. They stand in for those that a board lacks.
const USUAL_COLORS: [Rgb; 4] = [[255, 170, 0], [0, 170, 85], [170, 0, 0], [0, 0, 85]];

pub struct Palette {
    first_frame: Raster,
    /// In the order of [`Field::ALL`].
    colors: [Option<Rgb>; 4],
    /// The colour of the balance while a game goes on.
    pub playing: Rgb,
}

impl Palette {
    /// Each kind gets the commonest colour of its fields that no other kind has got. A missing case
    /// falls through to a kind that comes later in the rules, so those choose first.
    pub fn of(frame: &Raster) -> Palette {
        let mut colors = [None; 4];
        for kind in Field::ALL.into_iter().rev() {
            let fields = RULES.board().cells().filter(|&field| RULES.field(field) == kind);
            let found: Vec<Rgb> = fields.map(|field| color_at(frame, field)).collect();
            let free = found.iter().copied().filter(|&color| !colors.contains(&Some(color)));
            let count = |color: &Rgb| found.iter().filter(|&other| other == color).count();
            colors[kind as usize] = free.max_by_key(count);
        }
        let playing = display::ink(frame).unwrap_or(WHITE);
        Palette { first_frame: frame.clone(), colors, playing }
    }

    pub fn color_of(&self, kind: Field) -> Rgb {
        let is_free = |&color: &Rgb| !self.first_frame.pixels().contains(&color);
        let mut stand_ins = [USUAL_COLORS[kind as usize]].into_iter().filter(is_free);
        self.colors[kind as usize].or(stand_ins.next()).unwrap_or([200, 40 * kind as u8, 200])
    }

    /// The colour of the balance at this `ending`.
    pub fn ink_of(&self, ending: Option<Ending>) -> Rgb {
        ending.map_or(self.playing, |ending| self.color_of(kind_with_color_of(ending)))
    }

    /// Does a balance in this `ink` show that `ending`? On a faulty board, the colour of an ending
    /// may be unknown, and then any change of colour will do.
    pub fn shows(&self, ink: Rgb, ending: Option<Ending>) -> bool {
        let Some(ending) = ending else { return ink == self.playing };
        let color = self.colors[kind_with_color_of(ending) as usize];
        ink != self.playing && color.is_none_or(|color| color == ink)
    }

    /// The colour of a `field` without the player.
    pub fn color_when_empty(&self, field: Cell) -> Rgb {
        color_at(&self.first_frame, field)
    }

    pub fn is_right_about(&self, field: Cell) -> bool {
        self.kind_shown(field) == Some(RULES.field(field))
    }

    fn kind_shown(&self, field: Cell) -> Option<Field> {
        let color = Some(self.color_when_empty(field));
        Field::ALL.into_iter().find(|&kind| self.colors[kind as usize] == color)
    }

    pub fn right_first_frame(&self) -> Raster {
        let right = |field| (field, self.color_of(RULES.field(field)));
        display::repainted(&self.first_frame, RULES.board().cells().map(right))
    }

    pub fn legend(&self) -> Vec<Symbol> {
        let symbol = |(kind, sign)| Symbol::new(self.color_of(kind), sign, kind.name());
        let mut legend = vec![
            Symbol::new(display::background(&self.first_frame), Symbol::EMPTY, "background"),
            Symbol::new(self.playing, Symbol::SOLID, "balance"),
        ];
        legend.extend(Field::ALL.into_iter().zip("M+-o".chars()).map(symbol));
        legend
    }

    /// What is wrong with the board.
    pub fn mistake(&self) -> Option<Diagnosis> {
        let wrong: Vec<Cell> =
            RULES.board().cells().filter(|&field| !self.is_right_about(field)).collect();
        let first @ Cell { x, y } = *wrong.first()?;
        if RULES.board().cells().all(|field| self.kind_shown(field) == Some(Field::Plain)) {
            return Some(Diagnosis::new(
                "all fields look the same",
                "start with kind_of, which must tell the middle, the diagonals and the edge from \
                 the plain fields",
            ));
        }
        let kind = RULES.field(first);
        let looks = self.kind_shown(first).map_or("none of the four kinds", in_words);
        let others = match wrong.len() - 1 {
            0 => String::new(),
            1 => ", and one more is wrong".into(),
            more => format!(", and {more} more are wrong"),
        };
        let what = format!("field ({x},{y}) is {} but looks like {looks}{others}", in_words(kind));
        Some(Diagnosis::new(what, self.advice_on(&wrong)))
    }

    fn advice_on(&self, wrong: &[Cell]) -> &'static str {
        let are_all = |kind| wrong.iter().all(|&field| RULES.field(field) == kind);
        let look_like = |kind| wrong.iter().all(|&field| self.kind_shown(field) == Some(kind));
        if wrong.iter().any(|&field| self.kind_shown(field).is_none()) {
            "all fields of a kind have one colour, and a new game has no player yet"
        } else if are_all(Field::Middle) && look_like(Field::Diagonal) {
            "the middle is (3,3), and lies on the diagonals too, so kind_of must ask for it first"
        } else if are_all(Field::Diagonal) && look_like(Field::Edge) {
            "the corners belong to the diagonals, so kind_of must ask for those before the edge"
        } else if are_all(Field::Diagonal) {
            "there are two diagonals: on one x equals y, and on the other x + y is 6"
        } else if are_all(Field::Edge) {
            "on the edge, x or y is 0 or 6, and one of them is enough"
        } else {
            "in kind_of, x and y run from 0 to 6, so the middle is (3,3) and the last field (6,6)"
        }
    }
}

fn kind_with_color_of(ending: Ending) -> Field {
    match ending {
        Ending::Middle => Field::Middle,
        Ending::Broke => Field::Edge,
        Ending::TimeUp => Field::Diagonal,
    }
}

pub fn in_words(kind: Field) -> &'static str {
    match kind {
        Field::Middle => "the middle",
        Field::Diagonal => "a diagonal field",
        Field::Edge => "an edge field",
        Field::Plain => "a plain field",
    }
}
