//! Which literals a clause may hold. Numeric bounds are in [`super::Settings`].

use super::{Layout, Location, TypeKind};
use crate::logic::{Predicate, Symbol, Term, Value, sym};

/// The recall of a mode that has no place to state one.
const DEFAULT_RECALL: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bias {
    /// Whether the user gave the body's modes.
    pub is_declared: bool,
    pub heads: Vec<Mode>,
    /// Holds a mode for the target itself exactly when recursion is allowed.
    pub body: Vec<Mode>,
    /// What each type is, where the modes were inferred.
    pub kinds: Vec<(Symbol, TypeKind)>,
    /// Whether a clause may count, sum or take the extreme of a conjunction's solutions.
    pub allows_aggregates: bool,
    /// Types of which a clause has at most one variable.
    pub single_variable_types: Vec<(Symbol, Location)>,
    /// Types of which a clause has at least one variable.
    pub required_types: Vec<Symbol>,
    /// Whether the bound on depth is Aleph's and Progol's `i`, by which even a test is a layer past its inputs.
    pub depth_counts_layers: bool,
}

/// What the files declare for clause bodies, whether or not any target can use it.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub modes: Vec<Mode>,
    pub determinations: Vec<Determination>,
}

/// Lets the clauses of `target` call `called`.
#[derive(Clone, Copy, Debug)]
pub struct Determination {
    pub target: Predicate,
    pub called: Predicate,
    pub location: Location,
}

/// The shape of a literal.
#[derive(Clone, Debug, PartialEq)]
pub struct Mode {
    /// The literal, in which variable `v` stands for `slots[v]` and occurs once.
    pub goal: Term,
    pub slots: Vec<Slot>,
    /// How many answers a bottom clause keeps. `None` keeps all.
    pub recall: Option<usize>,
    pub location: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub role: Role,
    /// `None` fits every type.
    pub type_name: Option<Symbol>,
    /// The names of the other types that fit, because Progol finds this type true of their values.
    pub other_types: &'static [Value],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// `+`: a variable that is already bound.
    Input,
    /// `-`: a new variable, or a bound one.
    Output,
    /// Like `Output`, but the literal needs at least one bound variable.
    Either,
    /// `#`: a constant.
    Constant,
}

impl Bias {
    pub fn kind(&self, type_name: Option<Symbol>) -> Option<TypeKind> {
        self.kinds.iter().find(|(name, _)| Some(*name) == type_name).map(|&(_, kind)| kind)
    }
}

impl Determination {
    pub fn admits(&self, mode: &Mode) -> bool {
        Some(self.called) == mode.predicate()
            || (self.called == Predicate::new(sym::NOT, 1) && mode.goal.as_negation().is_some())
    }
}

/// Whether the `stated` determinations let `target` use `mode`. With none it may use every mode, and in Progol
/// those of other targets do not count.
pub fn determines(stated: &[Determination], target: Predicate, mode: &Mode, layout: Layout) -> bool {
    let own = || stated.iter().filter(|stated| stated.target == target);
    stated.is_empty() || (layout == Layout::Progol && own().next().is_none()) || own().any(|stated| stated.admits(mode))
}

impl Slot {
    pub fn new(role: Role, type_name: Option<Symbol>) -> Self {
        Self { role, type_name, other_types: &[] }
    }

    pub fn accepts(self, type_name: Option<Symbol>) -> bool {
        self.type_name
            .zip(type_name)
            .is_none_or(|(own, other)| own == other || self.other_types.contains(&other.value()))
    }
}

impl Mode {
    /// A mode with one slot for each argument.
    pub fn flat(name: Symbol, slots: Vec<Slot>) -> Self {
        let goal = Predicate::new(name, slots.len()).most_general_goal();
        Self { goal, slots, recall: Some(DEFAULT_RECALL), location: None }
    }

    /// Reads the second argument of `modeh` or `modeb`, in which marks may be nested.
    pub fn from_declaration(declared: &Term, recall: Option<usize>, location: Location) -> Option<Self> {
        fn mark(term: &Term, slots: &mut Vec<Slot>) -> Term {
            let marks = [(sym::PLUS, Role::Input), (sym::MINUS, Role::Output), (sym::HASH, Role::Constant)];
            let marked =
                marks.into_iter().find_map(|(name, role)| term.args_of(name).map(|[inner]| (role, inner.predicate())));
            match (marked, term.predicate()) {
                (Some((role, type_name)), _) => slots.push(Slot::new(role, type_name.map(|predicate| predicate.name))),
                (None, Some(functor)) => {
                    return Term::compound(functor.name, term.args().iter().map(|arg| mark(arg, slots)));
                }
                (None, None) if term.as_var().is_none() => return term.clone(),
                (None, None) => slots.push(Slot::new(Role::Output, None)),
            }
            Term::Var(slots.len() as u32 - 1)
        }
        let mut slots = Vec::new();
        let goal = mark(declared, &mut slots);
        let goal = goal.as_negation().map_or(goal, Term::negated);
        goal.predicate().map(|_| Self { goal, slots, recall, location: Some(location) })
    }

    /// The predicate that the literal calls, looking through a negation.
    pub fn predicate(&self) -> Option<Predicate> {
        self.goal.as_negation().as_ref().unwrap_or(&self.goal).predicate()
    }

    /// As Aleph writes it, such as `parent(+person, -person)`. `?` marks a slot that goes either way.
    pub fn declaration(&self) -> String {
        let name = |slot: &Slot| {
            let mark = match slot.role {
                Role::Input => '+',
                Role::Output => '-',
                Role::Either => '?',
                Role::Constant => '#',
            };
            format!("{mark}{}", slot.type_name.map_or("any".into(), crate::syntax::quote_atom))
        };
        crate::syntax::write_term(&self.goal, &self.slots.iter().map(name).collect::<Vec<_>>())
    }
}
