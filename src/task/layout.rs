//! The conventions of each layout. Other layers ask these questions, and never which layout a task has.

use super::dialect::aleph::Alias;
use super::dialect::{aleph, popper, progol};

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
}

impl Layout {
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
        }
    }

    /// Whether a type is a predicate to call, so that types with different names may still join.
    pub fn calls_types(self) -> bool {
        self == Self::Progol
    }

    /// The tool whose settings `set/2` names, and those that we honour.
    pub fn set_directives(self) -> (&'static str, &'static [Alias]) {
        if self == Self::Progol { ("Progol", progol::ALIASES) } else { ("Aleph", aleph::ALIASES) }
    }

    /// The layout's own name for one of our settings.
    pub fn alias_of(self, key: &str) -> Option<&'static Alias> {
        let aliases = match self {
            Self::Plain | Self::Tables => &[],
            Self::Popper => popper::ALIASES,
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
