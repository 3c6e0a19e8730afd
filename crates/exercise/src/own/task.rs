//! One `[[task]]` of `exercise.toml`, with its keys.

use gifcast_kit::{Event, Senses};
use gifcast_session::{KeyFile, KeyFileError, KeyFileHeader};

use super::colors::ColorRule;
use super::folder::Folder;
use super::manifest::Mention;
use super::section::{Section, Value};
use super::{OwnError, Place};

pub const KEYS: [&str; 7] = ["name", "keys", "points", "hint", "colors", "ignore", "frames"];

const MAX_TICKS: u64 = 10_000;
const MAX_POINTS: f64 = 1000.0;
const MAX_REGIONS: usize = 20;

/// The seed of a key file that names none.
const USUAL_SEED: u64 = 1;

#[derive(Clone, Debug)]
pub struct OwnTask {
    pub name: String,
    pub points: f64,
    /// It may be empty.
    pub hint: String,
    pub colors: ColorRule,
    pub ignored: Vec<Region>,
    /// Its header has the seed, and all the senses that its words need.
    pub keys: KeyFile,
    pub keys_file: Mention,
    pub place: Place,
    /// Each task of a pack has these, and no other has.
    pub frames: Option<Mention>,
}

/// A rectangle of the solution's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Region {
    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

impl OwnTask {
    pub fn read(section: &Section, folder: &Folder, is_pack: bool) -> Result<OwnTask, OwnError> {
        let name = section.need("name", "\"moves\"")?.label(40)?;
        let keys_file = Mention::read(section.need("keys", "\"moves.keys\"")?)?;
        let frames = read_frames(section, is_pack)?;
        Ok(OwnTask {
            name,
            points: section.get("points").map_or(Ok(1.0), read_points)?,
            hint: section.get("hint").map_or(Ok(String::new()), |hint| hint.words(1000))?,
            colors: section.get("colors").map_or(Ok(ColorRule::Any), read_colors)?,
            ignored: section.get("ignore").map_or(Ok(Vec::new()), read_regions)?,
            keys: read_keys(&keys_file, folder)?,
            keys_file,
            place: section.place.clone(),
            frames,
        })
    }

    pub fn seed(&self) -> u64 {
        self.keys.header.seed.unwrap_or(USUAL_SEED)
    }

    pub fn events_at(&self, tick: u64) -> Vec<Event> {
        self.keys.lines.events_at(tick)
    }

    /// For each cell of a picture whose cells have `zoom` pixels a side: is it ignored?
    pub fn mask(&self, (columns, rows): (usize, usize), zoom: usize) -> Vec<bool> {
        let pixels = (0..rows).flat_map(|y| (0..columns).map(move |x| (x * zoom, y * zoom)));
        pixels.map(|(x, y)| self.ignored.iter().any(|region| region.contains(x, y))).collect()
    }
}

fn read_frames(section: &Section, is_pack: bool) -> Result<Option<Mention>, OwnError> {
    match (section.get("frames"), is_pack) {
        (Some(frames), true) => Mention::read(frames).map(Some),
        (None, false) => Ok(None),
        (Some(frames), false) => {
            let problem = "only a pack has `frames`, and its first lines have its `format`";
            Err(frames.place().refusal(problem))
        }
        (None, true) => Err(section.place.refusal(
            "an exercise with a `format` is a pack, but this task has no `frames`; if you have \
             written this exercise, delete the line with `format`",
        )),
    }
}

fn read_points(value: Value) -> Result<f64, OwnError> {
    let points = value.number().filter(|points| (0.0..=MAX_POINTS).contains(points));
    points.map(f64::abs).ok_or_else(|| value.must_be(&format!("a number from 0 to {MAX_POINTS}")))
}

fn read_colors(value: Value) -> Result<ColorRule, OwnError> {
    let word = value.string().unwrap_or_default().trim();
    let rule = ColorRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(word));
    rule.ok_or_else(|| value.must_be("\"any\", \"shades\" or \"exact\""))
}

fn read_regions(value: Value) -> Result<Vec<Region>, OwnError> {
    let items = value.items();
    let regions = if items.iter().all(|item| item.is_list()) { items } else { vec![value] };
    if regions.len() > MAX_REGIONS {
        return Err(value.must_be(&format!("at most {MAX_REGIONS} regions")));
    }
    regions.into_iter().map(read_region).collect()
}

fn read_region(value: Value) -> Result<Region, OwnError> {
    let whole = |item: Value| {
        let is_fit = |number: &f64| number.fract() == 0.0 && (0.0..1e6).contains(number);
        item.number().filter(is_fit).map(|number| number as usize)
    };
    let numbers: Option<Vec<usize>> = value.items().into_iter().map(whole).collect();
    match numbers.as_deref() {
        Some(&[x, y, width @ (1..), height @ (1..)]) => Ok(Region { x, y, width, height }),
        _ => Err(value.must_be("[x, y, width, height] in whole pixels, or a list of those")),
    }
}

fn read_keys(file: &Mention, folder: &Folder) -> Result<KeyFile, OwnError> {
    let path = folder.resolve(file)?;
    // A file that was written by hand has no header, so its words tell which senses it needs.
    let mut senses = Senses::NONE;
    let mut keys = loop {
        match KeyFile::read(&path, senses) {
            Ok(keys) => break keys,
            Err(KeyFileError::NotAskedFor { needed, .. }) if !senses.include(needed) => {
                senses = senses.with(needed);
            }
            Err(cause) => return Err(file.refusal(format!("{} can't be used: {cause}", file.name))),
        }
    };
    if keys.last_tick > MAX_TICKS {
        return Err(file.refusal(format!(
            "{} lasts {} ticks, and a task may have {MAX_TICKS}; delete its last lines",
            file.name, keys.last_tick
        )));
    }
    keys.header = KeyFileHeader {
        game: Some("run".into()),
        seed: keys.header.seed.or(Some(USUAL_SEED)),
        fps: keys.header.fps,
        senses: keys.header.senses.with(senses),
        ..KeyFileHeader::default()
    };
    Ok(keys)
}
