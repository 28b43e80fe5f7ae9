//! A clause's head, compiled to match examples.

use super::VarSet;
use crate::logic::{Symbol, Term, Value};

pub(super) enum Matcher {
    /// A variable's first occurrence.
    Bind(usize),
    Same(usize),
    Constant(Value),
    Compound(Symbol, Box<[Matcher]>),
}

impl Matcher {
    pub fn new(head: &Term) -> Self {
        Self::compile(head, &mut VarSet::default())
    }

    /// Binds the head's variables to the parts of `example`.
    #[inline(always)]
    pub fn matches(&self, example: Value, binding: &mut [Value]) -> bool {
        let Self::Compound(name, parts) = self else { return self.matches_part(example, binding) };
        let Some((functor, args)) = example.as_compound() else { return false };
        if functor != *name || args.len() != parts.len() {
            return false;
        }
        for (part, &arg) in parts.iter().zip(args) {
            match *part {
                Self::Bind(var) => binding[var] = arg,
                _ if part.matches_part(arg, binding) => {}
                _ => return false,
            }
        }
        true
    }

    fn matches_part(&self, value: Value, binding: &mut [Value]) -> bool {
        match *self {
            Self::Bind(var) => {
                binding[var] = value;
                true
            }
            Self::Same(var) => binding[var] == value,
            Self::Constant(constant) => constant == value,
            Self::Compound(..) => self.matches(value, binding),
        }
    }

    fn compile(term: &Term, seen: &mut VarSet) -> Self {
        match term {
            Term::Var(var) if seen.contains(*var) => Self::Same(*var as usize),
            Term::Var(var) => {
                seen.extend([*var]);
                Self::Bind(*var as usize)
            }
            Term::Ground(value) => Self::Constant(*value),
            Term::Compound(name, args) => {
                Self::Compound(*name, args.iter().map(|arg| Self::compile(arg, seen)).collect())
            }
        }
    }
}
