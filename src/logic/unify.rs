//! Substitutions: unification and one-way matching of [`Term`]s.

use super::{Term, Var};

/// Bindings of variables, which can be undone back to a mark.
#[derive(Clone, Default)]
pub struct Substitution {
    bindings: Vec<Option<Term>>,
    trail: Vec<Var>,
}

impl Substitution {
    pub fn get(&self, var: Var) -> Option<&Term> {
        self.bindings.get(var as usize)?.as_ref()
    }

    pub fn bind(&mut self, var: Var, term: Term) {
        if self.bindings.len() <= var as usize {
            self.bindings.resize(var as usize + 1, None);
        }
        self.bindings[var as usize] = Some(term);
        self.trail.push(var);
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        for var in self.trail.drain(mark..) {
            self.bindings[var as usize] = None;
        }
    }

    /// Extends the substitution so that it turns `pattern` into `instance`, whose variables count
    /// as constants. On failure some bindings may remain: undo to a mark.
    pub fn match_onto(&mut self, pattern: &Term, instance: &Term) -> bool {
        match pattern {
            Term::Var(var) => match self.get(*var) {
                Some(bound) => bound == instance,
                None => {
                    self.bind(*var, instance.clone());
                    true
                }
            },
            Term::Ground(_) => pattern == instance,
            Term::Compound(_, args) => {
                pattern.predicate() == instance.predicate()
                    && args.iter().zip(instance.args().iter()).all(|(arg, other)| self.match_onto(arg, other))
            }
        }
    }

    /// Replaces each bound variable once. This is how to apply the result of [`Self::match_onto`].
    pub fn apply(&self, term: &Term) -> Term {
        term.map_vars(&mut |var| self.get(var).cloned().unwrap_or(Term::Var(var)))
    }

    /// Unifies two terms that share one numbering of variables, with the occurs check.
    pub fn unify(&mut self, left: &Term, right: &Term) -> bool {
        match (self.resolve(left), self.resolve(right)) {
            (left, right) if left == right => true,
            (Term::Var(var), term) | (term, Term::Var(var)) => {
                let is_finite = !term.vars().contains(&var);
                if is_finite {
                    self.bind(var, term);
                }
                is_finite
            }
            (Term::Ground(_), Term::Ground(_)) => false,
            (left, right) => {
                left.predicate() == right.predicate()
                    && left.args().iter().zip(right.args().iter()).all(|(a, b)| self.unify(a, b))
            }
        }
    }

    /// Replaces bound variables until none is left. This is how to apply the result of [`Self::unify`].
    pub fn resolve(&self, term: &Term) -> Term {
        term.map_vars(&mut |var| self.get(var).map_or(Term::Var(var), |bound| self.resolve(bound)))
    }
}
