//! The conventions of each layout. Other layers ask these questions, and never which layout a task has.

use super::FileRole;
use super::aliases::{self, Alias};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Plain,
    Popper,
    Aleph,
    AlephPack,
    /// Progol's one file, with Aleph's meaning of modes and settings.
    AlephFile,
    Progol,
    Coursework,
    Tables,
    BoostSrl,
}

/// How a task says what a clause may call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BiasSyntax {
    /// `modeh` and `modeb`, of which a predicate may have several.
    Modes,
    /// `head_pred` and `body_pred`, with one type and direction for each predicate, and no constants.
    AnswerSet,
    /// `foil_predicates/1`, which only names them.
    PredicateList,
}

/// Where the examples of one class stand.
pub enum ExamplePlace {
    /// In a file of this role and extension.
    File(FileRole, &'static str),
    /// Between `begin_` and `end_` of this name.
    Section(&'static str),
    Anywhere,
}

impl Layout {
    pub fn bias_syntax(self) -> BiasSyntax {
        match self {
            Self::Popper => BiasSyntax::AnswerSet,
            Self::Coursework => BiasSyntax::PredicateList,
            _ => BiasSyntax::Modes,
        }
    }

    /// The text before and after an example's atom.
    pub fn example_form(self, is_positive: bool) -> (&'static str, &'static str) {
        match (self, is_positive) {
            (Self::Plain | Self::Popper, true) => ("pos(", ")."),
            (Self::Plain | Self::Popper, false) => ("neg(", ")."),
            (Self::AlephFile | Self::Progol, false) => (":- ", "."),
            (Self::Coursework, false) => ("", " :- fail."),
            _ => ("", "."),
        }
    }

    pub fn example_place(self, is_positive: bool) -> ExamplePlace {
        match (self, is_positive) {
            (Self::Aleph, true) => ExamplePlace::File(FileRole::Positives, "f"),
            (Self::Aleph, false) => ExamplePlace::File(FileRole::Negatives, "n"),
            (Self::AlephPack, _) => ExamplePlace::Section(if is_positive { "in_pos" } else { "in_neg" }),
            _ => ExamplePlace::Anywhere,
        }
    }

    /// The predicate whose argument `true` sets written negatives aside for the closed world.
    pub fn closed_world_switch(self) -> Option<&'static str> {
        (self == Self::Coursework).then_some("foil_cwa")
    }

    /// Whether the files follow no other tool's conventions.
    pub fn is_plain_prolog(self) -> bool {
        self == Self::Plain
    }

    /// Whether a bare fact of a target is never meant as an example.
    pub fn needs_labels(self) -> bool {
        self == Self::Popper
    }

    /// Whether the layout's own tool defines predicates for the user's hooks to call.
    pub fn has_hook_library(self) -> bool {
        !matches!(self, Self::Plain | Self::Popper | Self::Tables | Self::BoostSrl)
    }

    /// As the protocol has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Popper => "popper",
            Self::Aleph => "aleph",
            Self::AlephPack => "aleph-pack",
            Self::AlephFile | Self::Progol => "progol",
            Self::Coursework => "coursework",
            Self::Tables => "tables",
            Self::BoostSrl => "boostsrl",
        }
    }

    /// Whether a type is a predicate to call, so that types with different names may still join.
    pub fn calls_types(self) -> bool {
        self == Self::Progol
    }

    /// The tool whose settings `set/2` names, and those that we honour.
    pub fn set_directives(self) -> (&'static str, &'static [Alias]) {
        if self == Self::Progol { ("Progol", aliases::PROGOL) } else { ("Aleph", aliases::ALEPH) }
    }

    /// The layout's own name for one of our settings.
    pub fn alias_of(self, key: &str) -> Option<&'static Alias> {
        let aliases = match self {
            Self::Plain | Self::Tables | Self::BoostSrl => &[],
            Self::Popper => aliases::POPPER,
            _ => self.set_directives().1,
        };
        aliases.iter().find(|alias| alias.key == key)
    }

    /// The most body literals and the depth that the layout's own tool assumes for a bottom clause's search.
    pub fn assumed_bounds(self) -> Option<(usize, usize)> {
        match self {
            Self::Aleph | Self::AlephPack => Some((3, 2)),
            Self::AlephFile | Self::Progol => Some((4, 3)),
            _ => None,
        }
    }
}
