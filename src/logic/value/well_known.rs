//! The symbols that the code names, which have fixed ids.

use super::Symbol;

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
    POS "pos" NEG "neg" FROZEN "$VAR" TABLE "table" MEMBERCHK "memberchk"
    BEFORE "@<" AFTER "@>" NOT_AFTER "@=<" NOT_BEFORE "@>="
    AGGREGATE_ALL "aggregate_all" COUNT "count" SUM "sum" MAX "max" MIN "min"
}
