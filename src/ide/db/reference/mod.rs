//! One line on each built-in predicate and each declaration.

use std::sync::LazyLock;

use crate::logic::{Predicate, Symbol};

pub struct Entry {
    pub predicate: Predicate,
    pub parameters: Vec<&'static str>,
    /// Prolog in it stands between backticks.
    pub meaning: &'static str,
}

static PROLOG: LazyLock<Vec<Entry>> =
    LazyLock::new(|| read(concat!(include_str!("built_ins.txt"), include_str!("declarations.txt"))));
static POPPER: LazyLock<Vec<Entry>> = LazyLock::new(|| read(include_str!("popper.txt")));

/// One for each arity, in Prolog or else in Popper's bias.
pub fn entries_named(name: Symbol, is_bias: bool) -> impl Iterator<Item = &'static Entry> {
    if is_bias { &POPPER } else { &PROLOG }.iter().filter(move |entry| entry.predicate.name == name)
}

fn read(text: &'static str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (call, meaning) in text.lines().filter_map(|line| line.split_once(" -- ")) {
        let (name, arguments) = call.split_once(' ').unwrap_or((call, ""));
        let required = arguments.split_whitespace().filter(|argument| !argument.starts_with('[')).count();
        let parameters: Vec<&str> = arguments.split_whitespace().map(|word| word.trim_matches(['[', ']'])).collect();
        entries.extend((required..=parameters.len()).map(|arity| Entry {
            predicate: Predicate::named(name, arity),
            parameters: parameters[..arity].to_vec(),
            meaning,
        }));
    }
    entries
}
