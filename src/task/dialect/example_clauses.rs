//! Examples that are not ground facts: those with variables, and rules that stand for their answers.

use std::sync::Arc;

use itertools::Itertools;

use super::Reading;
use crate::engine::{Cancel, Engine, Limits, Outcome};
use crate::logic::{Clause, Symbol, Term};
use crate::task::builder::Builder;
use crate::task::definitions::Definitions;
use crate::task::examples::freeze;
use crate::task::{Code, Labelled, Location, WrittenClause};

/// Runs all the clauses as they are written, the labels included, since a rule may ask for those.
pub(super) fn engine(definitions: &Definitions) -> Engine {
    let mut builder = Builder::default();
    for (&predicate, pieces) in definitions.pieces.iter().filter(|(_, pieces)| !pieces.is_empty()) {
        builder.define_background(predicate, pieces.clone(), &mut Vec::new());
    }
    Engine::new(Arc::new(builder.program), Cancel::default())
}

/// The example `atom`, whose variables have these `names`. `None` if it is only a variable.
pub(super) fn of_atom(atom: &Term, names: &[String], location: Location, reading: &mut Reading) -> Option<Labelled> {
    if atom.as_var().is_some() {
        reading.warn_of_non_atom(location);
        return None;
    }
    // `_` and `X` are surely variables, but a singleton such as `Ann` is more likely a capitalised name.
    let is_capitalised_name =
        |(name, count): &(&String, u32)| *count == 1 && !name.starts_with('_') && name.chars().count() > 1;
    if let Some((name, _)) = names.iter().zip(Clause::fact(atom.clone()).occurrences()).find(is_capitalised_name) {
        let message = format!(
            "`{name}` reads as a variable, which matches anything; write a name in lower case or in quotes, or a variable as `_`"
        );
        reading.warn(location, Code::InvalidExample, message);
    }
    Some(Labelled { atom: freeze(atom), location })
}

/// The distinct answers of a rule such as `pos(p(X)) :- q(X)`.
pub(super) fn of_rule(rule: &WrittenClause, engine: &Engine, reading: &mut Reading) -> Vec<Labelled> {
    // Under a name of its own, the rule runs without the label's other clauses.
    let name = Symbol::new("$example");
    let alone = Clause::new(Term::compound(name, rule.clause.head.args().to_vec()), rule.clause.body.clone());
    let mut answers = Vec::new();
    let engine = engine.with_theory(&[alone]);
    let outcome = engine.solver(Limits::DEFAULT).solve(&Term::compound(name, [Term::Var(0)]), &[], |answer| {
        answers.push(answer[0].clone());
        true
    });
    if let Outcome::Error(fault) | Outcome::Undecided(fault) = outcome {
        let message = format!("this rule did not give all its examples: {}", fault.message);
        reading.warn(rule.location, Code::InvalidExample, message);
    }
    answers.iter().unique().filter_map(|atom| of_atom(atom, &[], rule.location, reading)).collect()
}
