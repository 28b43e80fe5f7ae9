//! Interned names of atoms, functors and predicates.

use super::interner::{self, Leaf};
use super::{Value, names};

/// An interned name. Equal names are equal symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(pub(super) u32);

impl Symbol {
    pub fn new(name: &str) -> Self {
        Self(names::id(name))
    }

    /// The same as making each, but much quicker for many.
    pub fn of_each(names: &[&str]) -> Vec<Self> {
        names::ids(names).into_iter().map(Self).collect()
    }

    pub fn name(self) -> &'static str {
        match interner::leaf(self.0) {
            Leaf::Atom(name) => name,
            _ => unreachable!("a symbol is only ever made from an atom"),
        }
    }

    pub const fn value(self) -> Value {
        Value(self.0)
    }
}

impl std::fmt::Debug for Symbol {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

macro_rules! well_known {
    ($($constant:ident $name:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }

        pub(super) const WELL_KNOWN: &[&str] = &[$($name),*];

        /// Names that the code matches on.
        pub mod sym {
            use super::{Position, Symbol};
            $(pub const $constant: Symbol = Symbol(Position::$constant as u32);)*
        }
    };
}

// `NIL` stays first: like SWI-Prolog, the interner keeps `[]` apart from the atom `'[]'`.
well_known! {
    NIL "[]" CONS "[|]" CURLY "{}" COMMA "," SEMICOLON ";" BAR "|" IF_THEN "->" SOFT_IF "*->"
    NECK ":-" QUERY "?-" GRAMMAR "-->" SINGLE_SIDED "=>" NEGATION "\\+" NOT "not" CUT "!" COLON ":" CARET "^"
    TRUE "true" FAIL "fail" FALSE "false" CALL "call" IS "is" ERROR "error" NUMBER "number"
    UNIFY "=" NOT_UNIFY "\\=" IDENTICAL "==" NOT_IDENTICAL "\\=="
    LESS "<" GREATER ">" AT_MOST "=<" AT_LEAST ">=" EQUAL "=:=" UNEQUAL "=\\="
    PLUS "+" MINUS "-" STAR "*" SLASH "/" DOUBLE_SLASH "//" MOD "mod" HASH "#"
    POS "pos" NEG "neg" FROZEN "$VAR"
}
