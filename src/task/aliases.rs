//! Other tools' settings, and those of ours that they stand for.

use super::FileRole;
use crate::logic::{Symbol, Term};

/// A setting of another tool, and the one of ours that it stands for.
pub struct Alias {
    pub name: &'static str,
    pub key: &'static str,
    /// How much larger the tool's value is than ours.
    pub offset: i64,
    /// The tool's own default.
    pub default: &'static str,
}

const fn alias(name: &'static str, key: &'static str, offset: i64, default: &'static str) -> Alias {
    Alias { name, key, offset, default }
}

pub const ALEPH: &[Alias] = &[
    alias("i", "max-depth", 0, "2"),
    alias("clauselength", "max-body", 1, "4"),
    alias("nodes", "nodes", 0, "5000"),
    alias("noise", "noise", 0, "0"),
    alias("minacc", "min-accuracy", 0, "0"),
    alias("minpos", "min-positives", 0, "1"),
    alias("evalfn", "score", 0, "coverage"),
];

pub const PROGOL: &[Alias] = &[
    alias("c", "max-body", 0, "4"),
    alias("i", "max-depth", 0, "3"),
    alias("nodes", "nodes", 0, "200"),
    alias("noise", "min-accuracy", 0, "0"),
    // A file for Aleph that has no separate examples looks just like one for Progol.
    alias("clauselength", "max-body", 1, "4"),
    alias("minacc", "min-accuracy", 0, "0"),
    alias("minpos", "min-positives", 0, "1"),
    alias("evalfn", "score", 0, "compression"),
];

pub const POPPER: &[Alias] = &[
    alias("max_vars", "max-vars", 0, "6"),
    alias("max_body", "max-body", 0, "6"),
    alias("max_clauses", "max-clauses", 0, "2"),
    alias("enable_recursion", "recursion", 0, "off"),
    alias("enable_pi", "invention", 0, "off"),
];

/// The settings that name files of examples, in place of `STEM.f` and `STEM.n`.
pub(super) const EXAMPLE_FILES: [(&str, FileRole); 2] =
    [("train_pos", FileRole::Positives), ("train_neg", FileRole::Negatives)];

/// The setting that a call of `set` names.
pub(super) fn setting_name(goal: &Term) -> Option<&'static str> {
    let is_set = matches!(goal.predicate()?.name.name(), "set" | "aleph_set");
    goal.args().first().filter(|_| is_set)?.as_atom().map(Symbol::name)
}
