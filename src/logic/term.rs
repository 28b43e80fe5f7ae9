//! Terms that may hold variables.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Predicate, Symbol, Value, sym};

/// A variable, numbered from 0 within its clause.
pub type Var = u32;

/// Build compound terms with [`Term::compound`], which keeps every ground subterm a `Ground`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Term {
    Var(Var),
    Ground(Value),
    /// Holds at least one variable.
    Compound(Symbol, Arc<[Term]>),
}

impl Term {
    pub fn compound(name: Symbol, args: impl IntoIterator<Item = Term>) -> Self {
        let args: Arc<[Term]> = args.into_iter().collect();
        if args.iter().all(|arg| matches!(arg, Self::Ground(_))) {
            return Self::Ground(instantiate_compound(name, &args, &[]));
        }
        Self::Compound(name, args)
    }

    pub fn list(items: impl DoubleEndedIterator<Item = Term>, tail: Term) -> Self {
        items.rev().fold(tail, |tail, item| Self::compound(sym::CONS, [item, tail]))
    }

    /// The goal that an example stands for: each `'$VAR'(N)` in it becomes variable N.
    pub fn thawed(example: Value) -> Self {
        match example.as_compound().filter(|_| example.has_frozen_variable()) {
            Some((sym::FROZEN, [number])) if let Some(Ok(var)) = number.as_int().map(u16::try_from) => {
                Self::Var(var.into())
            }
            Some((name, args)) => Self::compound(name, args.iter().map(|&arg| Self::thawed(arg))),
            None => example.into(),
        }
    }

    /// `true` for no goals.
    pub fn conjunction(goals: &[Term]) -> Self {
        let join = |rest, goal| Self::compound(sym::COMMA, [goal, rest]);
        goals.iter().rev().cloned().reduce(join).unwrap_or(sym::TRUE.into())
    }

    pub fn negated(self) -> Self {
        Self::compound(sym::NEGATION, [self])
    }

    #[inline]
    pub fn as_value(&self) -> Option<Value> {
        if let Self::Ground(value) = self { Some(*value) } else { None }
    }

    #[inline]
    pub fn as_var(&self) -> Option<Var> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }

    pub fn as_atom(&self) -> Option<Symbol> {
        self.as_value()?.as_atom()
    }

    /// The name and arity of an atom or compound term.
    #[inline]
    pub fn predicate(&self) -> Option<Predicate> {
        match self {
            Self::Var(_) => None,
            Self::Ground(value) => value.predicate(),
            Self::Compound(name, args) => Some(Predicate::new(*name, args.len())),
        }
    }

    /// Whether or not the term is ground.
    #[inline]
    pub fn args(&self) -> Cow<'_, [Term]> {
        match self {
            Self::Var(_) => Cow::Borrowed(&[]),
            Self::Ground(value) => value.args().iter().map(|&arg| Self::Ground(arg)).collect(),
            Self::Compound(_, args) => Cow::Borrowed(args),
        }
    }

    /// The arguments, if the term is `name/N`.
    #[inline]
    pub fn args_of<const N: usize>(&self, name: Symbol) -> Option<[Term; N]> {
        (self.predicate()? == Predicate::new(name, N)).then(|| {
            let args = self.args();
            std::array::from_fn(|position| args[position].clone())
        })
    }

    /// The goal under `\+` or `not`.
    #[inline]
    pub fn as_negation(&self) -> Option<Term> {
        self.args_of(sym::NEGATION).or_else(|| self.args_of(sym::NOT)).map(|[goal]| goal)
    }

    /// Whether the term is an arithmetic comparison, such as `X =< 3`.
    pub fn is_comparison(&self) -> bool {
        let names = [sym::LESS, sym::GREATER, sym::AT_MOST, sym::AT_LEAST, sym::EQUAL, sym::UNEQUAL];
        self.predicate().is_some_and(|called| called.arity() == 2 && names.contains(&called.name))
    }

    /// Whether it is an arithmetic comparison, or one by the standard order of terms.
    pub fn is_ordering(&self) -> bool {
        let is_standard = |called: Predicate| {
            called.arity() == 2 && matches!(called.name, sym::BEFORE | sym::AFTER | sym::NOT_AFTER | sym::NOT_BEFORE)
        };
        self.is_comparison() || self.predicate().is_some_and(is_standard)
    }

    /// The template, goal and result of `aggregate_all/3`.
    pub fn as_aggregate(&self) -> Option<[Term; 3]> {
        self.args_of(sym::AGGREGATE_ALL)
    }

    /// The variables that are bound once the literal has succeeded. Those inside a negation or an aggregate are not.
    pub fn for_each_bound_var(&self, visit: &mut impl FnMut(Var)) {
        match self {
            Self::Compound(sym::NEGATION | sym::NOT, args) if args.len() == 1 => {}
            Self::Compound(sym::AGGREGATE_ALL, args) if args.len() == 3 => args[2].for_each_var(visit),
            Self::Compound(sym::COMMA, args) => args.iter().for_each(|goal| goal.for_each_bound_var(visit)),
            _ => self.for_each_var(visit),
        }
    }

    /// The goals of a conjunction, left to right, however it is bracketed.
    pub fn conjuncts(&self) -> Vec<Term> {
        let (mut goals, mut pending) = (Vec::new(), vec![self.clone()]);
        while let Some(term) = pending.pop() {
            match term.args_of(sym::COMMA) {
                Some([first, rest]) => pending.extend([rest, first]),
                None => goals.push(term),
            }
        }
        goals
    }

    /// The elements of a proper list.
    pub fn list_items(&self) -> Option<Vec<Term>> {
        let (mut items, mut rest) = (Vec::new(), self.clone());
        while let Some([item, tail]) = rest.args_of(sym::CONS) {
            items.push(item);
            rest = tail;
        }
        (rest == Self::Ground(Value::NIL)).then_some(items)
    }

    /// Visits every occurrence of a variable, left to right.
    pub fn for_each_var(&self, visit: &mut impl FnMut(Var)) {
        match self {
            Self::Var(var) => visit(*var),
            Self::Ground(_) => {}
            Self::Compound(_, args) => {
                for arg in args.iter() {
                    if let Self::Var(var) = arg { visit(*var) } else { arg.for_each_var(visit) }
                }
            }
        }
    }

    /// The distinct variables, in order of first occurrence.
    pub fn vars(&self) -> SmallVec<[Var; 8]> {
        let mut vars = SmallVec::new();
        let mut seen_below_64 = 0u64;
        self.for_each_var(&mut |var| {
            let bit = 1u64.checked_shl(var).unwrap_or(0);
            if seen_below_64 & bit == 0 && (bit != 0 || !vars.contains(&var)) {
                seen_below_64 |= bit;
                vars.push(var);
            }
        });
        vars
    }

    /// One more than the highest variable number.
    pub fn var_count(&self) -> u32 {
        let mut count = 0;
        self.for_each_var(&mut |var| count = count.max(var + 1));
        count
    }

    pub fn map_vars(&self, replace: &mut impl FnMut(Var) -> Term) -> Term {
        match self {
            Self::Var(var) => replace(*var),
            Self::Ground(_) => self.clone(),
            Self::Compound(name, args) => Self::compound(*name, args.iter().map(|arg| arg.map_vars(replace))),
        }
    }

    /// The ground term that results when variable `v` is `values[v]`.
    #[inline]
    pub fn instantiate(&self, values: &[Value]) -> Value {
        match self {
            Self::Var(var) => values[*var as usize],
            Self::Ground(value) => *value,
            Self::Compound(name, args) => instantiate_compound(*name, args, values),
        }
    }
}

fn instantiate_compound(name: Symbol, args: &[Term], values: &[Value]) -> Value {
    let args: SmallVec<[Value; 8]> = args.iter().map(|arg| arg.instantiate(values)).collect();
    Value::compound(name, &args)
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self::Ground(value)
    }
}

impl From<Symbol> for Term {
    fn from(symbol: Symbol) -> Self {
        Self::Ground(symbol.value())
    }
}
