//! `gifcast --help` lists the commands by who uses them, as the README does with its pages.

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("Watch a program", &["window", "show", "run"]),
    ("Learn", &["play", "new", "check", "logic", "maze", "middle"]),
    ("Teach", &["wall", "serve", "exercise"]),
    ("Operate", &["edge", "completions", "man"]),
];

pub const EXAMPLES: &str = "Examples:
  gifcast play snake
  gifcast window -- python3 drawing.py
  ./simulation | gifcast show
  gifcast new my-game --lang python
  gifcast run -- python3 game.py
  gifcast check --help";

/// clap has only one list of commands, so the groups take its place in the help's template.
pub fn with_groups(gifcast: Command) -> Command {
    let style = *gifcast.get_styles().get_header();
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n\n");
    for (heading, names) in GROUPS {
        template += &format!("{style}{heading}:{style:#}\n{}\n", list(&gifcast, names));
    }
    template += &format!("{style}Options:{style:#}\n{{options}}{{after-help}}");
    gifcast.help_template(template)
}

/// The commands with these `names`, as clap would align and wrap them.
fn list(gifcast: &Command, names: &[&'static str]) -> String {
    let entry = |&name: &&'static str| {
        let about = gifcast.find_subcommand(name)?.get_about()?;
        Some(Command::new(name).about(about.clone()))
    };
    let mut group = Command::new("group")
        .subcommands(names.iter().filter_map(entry))
        .disable_help_subcommand(true)
        .help_template("{subcommands}");
    group.render_help().ansi().to_string()
}
