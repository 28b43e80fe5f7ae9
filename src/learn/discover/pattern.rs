//! A regularity of the facts, written as a clause.

use std::cmp::Ordering;

use super::NEARLY_ALWAYS;
use crate::logic::{Clause, Predicate, Term, Var, sym};
use crate::syntax::write_clause;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: Kind,
    /// For all but a rule, `false :- …`, whose body finds the exceptions.
    pub clause: Clause,
    pub counts: Counts,
    /// Whether it is shown even if it accounts for no finding.
    pub(super) is_listed: bool,
    /// Whether the facts are held against it.
    pub(super) is_checked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `grandparent(A, B) :- parent(A, C), parent(C, B).`
    Rule,
    /// `false :- lives(A, B), lives(A, C), B \= C.`
    Key,
    /// `false :- male(A), female(A).`
    Exclusion,
    /// `false :- city(A, B), country(A, C), city(D, B), country(D, E), C \= E.`
    Dependency { determinant: Var, dependent: Var },
    /// Each fact of a predicate follows from one of these rules.
    /// `false :- grandparent(A, B), \+ (parent(A, C), parent(C, B)).`
    Converse(Vec<Clause>),
}

/// For a rule, as AMIE defines them: each counts distinct instances of the head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The cases in which it holds: the derived atoms that are facts.
    pub support: usize,
    /// The derived atoms.
    pub cases: usize,
    /// Those that agree with some fact on all but the predicate's output argument.
    pub pca_cases: usize,
}

impl Counts {
    /// For a constraint, to which no case is unknown.
    pub(super) fn of(support: usize, cases: usize) -> Self {
        Self { support, cases, pca_cases: cases }
    }

    pub fn confidence(self) -> f64 {
        self.support as f64 / self.cases.max(1) as f64
    }

    /// Under the partial-completeness assumption.
    pub fn pca_confidence(self) -> f64 {
        self.support as f64 / self.pca_cases.max(1) as f64
    }

    pub(super) fn holds_nearly_always(self) -> bool {
        self.cases - self.support <= tolerated(self.cases)
    }
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Key => "key",
            Self::Exclusion => "exclusion",
            Self::Dependency { .. } => "dependency",
            Self::Converse(_) => "converse",
        }
    }
}

impl Pattern {
    /// The clause on one line, with `_` for a variable that occurs once.
    pub fn text(&self) -> String {
        let mut letters = (0..).map(|n: u32| match char::from_u32('A' as u32 + n).filter(char::is_ascii_uppercase) {
            Some(letter) => letter.to_string(),
            None => format!("V{n}"),
        });
        let name = |count| if count > 1 { letters.next().unwrap_or_default() } else { "_".into() };
        let names: Vec<String> = self.clause.occurrences().into_iter().map(name).collect();
        write_clause(&self.clause, &names).replace("\n    ", " ")
    }

    /// The predicates whose facts it speaks of, with repeats.
    pub fn predicates(&self) -> impl Iterator<Item = Predicate> {
        let rules =
            if let Kind::Converse(rules) = &self.kind { &rules[..] } else { std::slice::from_ref(&self.clause) };
        let literals = rules.iter().flat_map(Clause::literals).filter(|literal| !is_inequality(literal));
        literals.filter_map(Term::predicate).filter(|predicate| predicate.arity() > 0)
    }

    pub(super) fn denial(kind: Kind, body: Vec<Term>, counts: Counts) -> Self {
        let clause = Clause::new(sym::FALSE.into(), body);
        Self { kind, clause, counts, is_listed: true, is_checked: counts.holds_nearly_always() }
    }

    /// By confidence with one more exception supposed, so that support counts too.
    pub(super) fn best_first(&self, other: &Self) -> Ordering {
        let cautious = |support: usize, cases: usize| support as f64 / (cases + 1) as f64;
        let pca = |pattern: &Self| cautious(pattern.counts.support, pattern.counts.pca_cases);
        pca(other).total_cmp(&pca(self)).then(self.counts.cases.cmp(&other.counts.cases))
    }
}

/// How many exceptions a pattern may have and still nearly always hold. One standard deviation is allowed on top,
/// so that a few slips do not cost a small file its rules.
pub(super) fn tolerated(cases: usize) -> usize {
    let expected = cases as f64 * (1.0 - NEARLY_ALWAYS);
    (expected + (expected * NEARLY_ALWAYS).sqrt()) as usize
}

pub(super) fn literal(predicate: Predicate, vars: impl IntoIterator<Item = Var>) -> Term {
    Term::compound(predicate.name, vars.into_iter().map(Term::Var))
}

pub(super) fn inequality(left: Term, right: Term) -> Term {
    Term::compound(sym::NOT_UNIFY, [left, right])
}

pub(super) fn is_inequality(literal: &Term) -> bool {
    literal.predicate() == Some(Predicate::new(sym::NOT_UNIFY, 2))
}

/// The body's literals that stand for facts.
pub(super) fn premises(clause: &Clause) -> impl Iterator<Item = &Term> {
    clause.body.iter().filter(|literal| !is_inequality(literal))
}

/// Whether each variable occurs twice, but that a wide literal of another predicate than the head's may leave all
/// but two arguments unused. Under a wide head only one may, since two would pair nearly anything with anything.
pub(super) fn is_closed(rule: &Clause) -> bool {
    let occurrences = rule.occurrences();
    let unused = |literal: &Term| literal.vars().into_iter().filter(|&var| occurrences[var as usize] == 1).count();
    let projections = || rule.literals().filter(|literal| unused(literal) > 0);
    projections().all(|literal| literal.args().len() >= 2 + unused(literal) && literal.predicate() != rule.predicate())
        && (rule.head.args().len() <= 2 || projections().count() <= 1)
}
