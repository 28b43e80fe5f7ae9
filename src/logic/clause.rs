//! Predicates and definite clauses.

use super::{Predicate, Term, Var, sym};

impl Predicate {
    /// Reads the term `name/arity`, or `name//arity` for a grammar rule.
    pub fn from_indicator(term: &Term) -> Option<Self> {
        let ([name, arity], hidden) = match term.args_of(sym::SLASH) {
            Some(parts) => (parts, 0),
            None => (term.args_of(sym::DOUBLE_SLASH)?, 2),
        };
        let arity = u16::try_from(arity.as_value()?.as_int()?).ok()?;
        Some(Self::new(name.as_atom()?, usize::from(arity) + hidden))
    }

    /// The goal whose arguments are the variables 0, 1, …
    pub fn most_general_goal(self) -> Term {
        Term::compound(self.name, (0..self.arity() as Var).map(Term::Var))
    }
}

/// `head :- body`, where `body` holds the goals of the top-level conjunction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Clause {
    pub head: Term,
    pub body: Vec<Term>,
}

impl Clause {
    pub fn new(head: Term, body: Vec<Term>) -> Self {
        Self { head, body }
    }

    pub fn fact(head: Term) -> Self {
        Self::new(head, Vec::new())
    }

    /// Splits `Head :- Body`; any other term is a fact.
    pub fn from_term(term: &Term) -> Self {
        match term.args_of(sym::NECK) {
            Some([head, body]) => Self::new(head, body.conjuncts()),
            None => Self::fact(term.clone()),
        }
    }

    pub fn to_term(&self) -> Term {
        if self.body.is_empty() {
            return self.head.clone();
        }
        Term::compound(sym::NECK, [self.head.clone(), Term::conjunction(&self.body)])
    }

    pub fn predicate(&self) -> Option<Predicate> {
        self.head.predicate()
    }

    /// The number of literals, head included.
    pub fn size(&self) -> usize {
        1 + self.body.len()
    }

    /// The head, then the body.
    pub fn literals(&self) -> impl Iterator<Item = &Term> {
        std::iter::once(&self.head).chain(&self.body)
    }

    /// The directive `:- table Name/Arity`, which a theory holds among its clauses.
    pub fn table(predicate: Predicate) -> Self {
        let indicator =
            Term::compound(sym::SLASH, [predicate.name.into(), super::Value::int(predicate.arity() as i64).into()]);
        Self::fact(Term::compound(sym::NECK, [Term::compound(sym::TABLE, [indicator])]))
    }

    /// The predicate that such a directive names.
    pub fn tabled(&self) -> Option<Predicate> {
        let [directive] = self.head.args_of(sym::NECK)?;
        Predicate::from_indicator(&directive.args_of::<1>(sym::TABLE)?[0])
    }

    pub fn calls(&self, predicate: Predicate) -> bool {
        self.goals().iter().any(|goal| goal.predicate() == Some(predicate))
    }

    /// The goals that the body calls, looking inside negation, control and aggregation.
    pub fn goals(&self) -> Vec<Term> {
        let (mut pending, mut goals): (Vec<Term>, Vec<Term>) = (self.body.iter().rev().cloned().collect(), Vec::new());
        while let Some(goal) = pending.pop() {
            match goal.predicate().map(|called| (called.name.name(), called.arity())) {
                Some(("," | ";" | "->" | "*->" | "forall", 2) | ("\\+" | "not" | "once", 1)) => {
                    pending.extend(goal.args().iter().rev().cloned());
                }
                Some(("aggregate_all" | "findall", 3)) => pending.push(goal.args()[1].clone()),
                _ => goals.push(goal),
            }
        }
        goals
    }

    pub fn var_count(&self) -> u32 {
        self.literals().map(Term::var_count).max().unwrap_or(0)
    }

    /// Whether the body calls the head's predicate directly.
    pub fn is_recursive(&self) -> bool {
        self.body.iter().any(|literal| literal.predicate() == self.predicate())
    }

    pub fn map_vars(&self, replace: &mut impl FnMut(Var) -> Term) -> Self {
        let head = self.head.map_vars(replace);
        Self::new(head, self.body.iter().map(|literal| literal.map_vars(replace)).collect())
    }

    /// The same clause with its variables numbered in order of first occurrence.
    pub fn renumbered(&self) -> Self {
        let mut numbers = vec![None; self.var_count() as usize];
        let mut count = 0;
        self.map_vars(&mut |var| {
            Term::Var(*numbers[var as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            }))
        })
    }

    pub fn with_literal(&self, literal: Term) -> Self {
        let mut longer = self.clone();
        longer.body.push(literal);
        longer
    }

    pub fn without_literal(&self, position: usize) -> Self {
        let mut shorter = self.clone();
        shorter.body.remove(position);
        shorter
    }

    /// How often each variable occurs.
    pub fn occurrences(&self) -> Vec<u32> {
        let mut counts = vec![0; self.var_count() as usize];
        self.literals().for_each(|literal| literal.for_each_var(&mut |var| counts[var as usize] += 1));
        counts
    }
}
