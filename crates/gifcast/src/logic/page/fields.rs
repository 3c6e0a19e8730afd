//! What a visitor has filled in.

use std::collections::BTreeMap;

use gifcast_logic::{Form, Names, Notation, Request, Target};

use crate::logic::{METHODS, NAMES, TARGETS};

pub struct Fields<'a>(pub &'a BTreeMap<String, String>);

/// A field's name, its label, and its choices after the automatic one.
type Menu = (&'static str, &'static str, Vec<&'static str>);

impl Fields<'_> {
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        !self.get(name).trim().is_empty()
    }

    /// The bytes of all that has to be read.
    pub fn length(&self) -> usize {
        ["q", "question", "order"].iter().map(|name| self.get(name).len()).sum()
    }

    pub fn menus(&self) -> [Menu; 4] {
        [
            ("form", "Form", TARGETS.words().into()),
            ("by", "Go by", METHODS.words().into()),
            ("notation", "Notation", Notation::names().collect()),
            ("names", "Read AB as", NAMES.words().into()),
        ]
    }

    /// The options that are set. They are folded away, and must not work unseen.
    pub fn chosen(&self) -> String {
        let in_menus = self.menus().into_iter().filter_map(|(name, _, choices)| {
            choices.into_iter().find(|choice| choice.eq_ignore_ascii_case(self.get(name)))
        });
        let others = [("basic", "basic laws"), ("order", "order of variables")];
        let others = others.into_iter().filter(|(name, _)| self.has(name)).map(|(_, words)| words);
        in_menus.chain(others).collect::<Vec<_>>().join(", ")
    }

    pub fn names(&self) -> Option<Names> {
        NAMES.called(self.get("names"))
    }

    pub fn request(&self) -> Request {
        Request {
            target: TARGETS.called(self.get("form")),
            method: METHODS.called(self.get("by")),
            basic: self.has("basic"),
        }
    }

    /// The normal form that is asked for, or from which the gates are made.
    pub fn form(&self) -> Option<Form> {
        self.request().target.map(Target::form)
    }

    /// Is the answer also wanted as LaTeX, to be copied?
    pub fn wants_latex(&self) -> bool {
        self.get("notation").eq_ignore_ascii_case("latex")
    }

    /// The notation in which the page itself shows an answer.
    pub fn notation_or(&self, own: &Notation) -> Notation {
        if self.has("notation") && !self.wants_latex() {
            Notation::named(self.get("notation"))
        } else {
            own.clone()
        }
    }
}
