//! A game's own options on the command line.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use gifcast_games::{Entry, Kind};

pub fn arguments(entry: &Entry) -> impl Iterator<Item = Arg> {
    entry.settings.iter().map(|setting| {
        let option = Arg::new(setting.name).long(setting.name).help(setting.help);
        match setting.kind {
            Kind::Flag => option.action(ArgAction::SetTrue),
            Kind::File => option.value_name("FILE").value_parser(value_parser!(PathBuf)),
            Kind::Choice(words) => {
                option.value_parser(words.to_vec()).ignore_case(true).default_value(words[0])
            }
            Kind::Value { placeholder, default: "" } => option.value_name(placeholder),
            // The game explains better than the parser why it takes no negative number.
            Kind::Value { placeholder, default } => {
                option.value_name(placeholder).default_value(default).allow_negative_numbers(true)
            }
        }
    })
}

/// The options that name a file, and those files.
pub fn files(entry: &Entry, matches: &ArgMatches) -> Vec<(&'static str, PathBuf)> {
    let settings = entry.settings.iter().filter(|setting| setting.kind == Kind::File);
    settings
        .filter_map(|setting| {
            Some((setting.name, matches.get_one::<PathBuf>(setting.name)?.clone()))
        })
        .collect()
}

/// The options that were given, and not left to their defaults.
pub fn given(entry: &Entry, matches: &ArgMatches) -> BTreeMap<String, String> {
    let names = entry.settings.iter().map(|setting| setting.name);
    let given = names.filter(|name| matches.value_source(name) == Some(ValueSource::CommandLine));
    let value = |name: &str| Some(matches.get_raw(name)?.next()?.to_string_lossy().into_owned());
    given.filter_map(|name| Some((name.to_owned(), value(name)?))).collect()
}
