//! The text that HTML or Word's XML shows.

use quick_xml::Reader;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::documents::{Document, Unread};

/// These are lines, these break one, and these end with a gap.
const LINES: &str = "p div pre li tr h1 h2 h3 h4 h5 h6 w:p w:tr";
const BREAKS: &str = "br w:br w:cr";
const GAPS: &str = "td th w:tc w:tab";

/// What these hold is not shown, is crossed out, or is no part of the text.
const HIDDEN: &str = "head script style s del strike w:del w:instrText w:tabs";

const PICTURE_TAGS: &str = "img svg canvas object embed w:drawing w:pict w:object";

/// Without what these do, the letters would mean something else.
const MEANINGFUL: &str = "math m:oMath w:sym w:strike w:dstrike w:vanish";

/// Those that editors write, and that algebra needs.
const ENTITIES: &str = "amp& lt< gt> quot\" apos' nbsp\u{a0} ensp\u{2002} emsp\u{2003} rsquo’ lsquo‘ \
    prime′ acute´ middot· sdot⋅ bull• times× not¬ and∧ or∨ oplus⊕ equiv≡ rarr→ harr↔ rArr⇒ hArr⇔ \
    uarr↑ darr↓ ndash– mdash— there4∴ Sigma\u{3a3} sum∑ Pi\u{3a0} prod∏";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

pub fn without_markup(markup: &str) -> Result<Document, Unread> {
    let mut reader = Reader::from_str(markup);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    let mut page = Page::default();
    loop {
        match reader.read_event().map_err(|_| Unread::Damaged)? {
            Event::Start(tag) => page.open(&tag)?,
            Event::End(tag) => page.close(&String::from_utf8_lossy(tag.name().as_ref())),
            Event::Text(text) => page.write(&String::from_utf8_lossy(&text)),
            Event::GeneralRef(entity) => page.write(&character_of(&entity)),
            Event::Eof => return Ok(page.document),
            _ => {}
        }
    }
}

/// One that is not known stays as it is, so that its line is not misread.
fn character_of(entity: &BytesRef) -> String {
    let name = String::from_utf8_lossy(entity);
    let is_one_character = |rest: &&str| rest.chars().count() == 1;
    let mut named = ENTITIES.split(' ').filter_map(|known| known.strip_prefix(&*name));
    let numbered = entity.resolve_char_ref().ok().flatten().map(String::from);
    let found = numbered.or(named.find(is_one_character).map(String::from));
    found.unwrap_or_else(|| format!("&{name};"))
}

#[derive(Default)]
struct Page {
    document: Document,
    /// A cell or an item has begun, and has no text yet.
    is_fresh: bool,
    /// How many of these elements are open.
    hidden: usize,
    preformatted: usize,
    cells: usize,
    /// For each open list, the items so far if it is numbered.
    lists: Vec<Option<usize>>,
}

impl Page {
    fn open(&mut self, tag: &BytesStart) -> Result<(), Unread> {
        let name = String::from_utf8_lossy(tag.name().as_ref()).to_lowercase();
        let attributes = String::from_utf8_lossy(tag.attributes_raw());
        let has_line = attributes.contains("overline") || attributes.contains("line-through");
        let is_off = ["\"false\"", "\"0\""].iter().any(|off| attributes.contains(off));
        if has_line || (is_among(MEANINGFUL, &name) && !(name.starts_with("w:") && is_off)) {
            return Err(Unread::Formulas);
        }
        self.document.has_pictures |= is_among(PICTURE_TAGS, &name);
        self.hidden += usize::from(is_among(HIDDEN, &name));
        let is_line_begun = !self.document.text.ends_with('\n') && !self.is_fresh;
        if is_among(BREAKS, &name) || (is_among(LINES, &name) && is_line_begun) {
            self.end_line();
        }
        self.is_fresh |= is_among("li td th w:tc", &name);
        match (name.as_str(), self.lists.last_mut()) {
            ("pre", _) => self.preformatted += 1,
            ("td" | "th" | "w:tc", _) => self.cells += 1,
            ("ol" | "ul", _) => self.lists.push((name == "ol").then_some(0)),
            ("li", Some(Some(count))) => {
                *count += 1;
                self.document.text += &format!("{count}. ");
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.hidden = self.hidden.saturating_sub(is_among(HIDDEN, name).into());
        match name.to_lowercase().as_str() {
            "pre" => self.preformatted = self.preformatted.saturating_sub(1),
            "td" | "th" | "w:tc" => self.cells = self.cells.saturating_sub(1),
            "ol" | "ul" => _ = self.lists.pop(),
            _ => {}
        }
        if is_among(GAPS, name) {
            self.write("\t");
        }
        // A row of a table stays one line, with the reason beside its step.
        if is_among(LINES, name) && self.cells == 0 {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        if self.hidden == 0 && !self.document.text.is_empty() {
            self.document.text.push('\n');
        }
    }

    fn write(&mut self, text: &str) {
        let is_layout = text.contains('\n') && text.trim().is_empty() && self.preformatted == 0;
        if self.hidden > 0 || is_layout {
            return;
        }
        let ends_of_lines: &[char] = if self.preformatted > 0 { &[] } else { &['\r', '\n'] };
        self.document.text += &text.replace(ends_of_lines, " ");
        self.is_fresh = false;
    }
}
