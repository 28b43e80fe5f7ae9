//! Orders a theory's literals as a person would, so that it also answers a query with variables.

use rustc_hash::FxHashSet;

use super::store::Candidate;
use crate::engine::VarSet;
use crate::learn::Problem;
use crate::learn::search::pruning;
use crate::learn::space::language::{Bounds, Language};
use crate::logic::{Clause, Term, Var, sym};
use crate::task::Mode;

pub fn present(problem: &Problem, candidate: &Candidate) -> Vec<Clause> {
    let language = Language { negation: true, ..Language::new(problem, Bounds::NONE) };
    let presented = |clause: &Clause| {
        if candidate.is_program || clause.predicate() != Some(problem.target) || clause.body.contains(&sym::CUT.into())
        {
            return clause.clone();
        }
        let ordered = pruning::in_reading_order(clause, &language, &problem.engine);
        let is_over_facts = candidate.output.is_none() && problem.positives.iter().all(|example| example.depth() <= 1);
        let answerable = is_over_facts.then(|| generators_first(problem, &ordered));
        answerable.filter(|clause| !problem.bias.is_declared || language.admits(clause)).unwrap_or(ordered)
    };
    candidate.clauses.iter().map(presented).collect()
}

/// Each test waits for the literals that bind its variables. A head variable that none binds gets the predicate that
/// lists its type, if there is one.
fn generators_first(problem: &Problem, clause: &Clause) -> Clause {
    let outputs = |literal: &Term| match literal.as_aggregate() {
        Some([_, _, result]) => result.vars(),
        None if is_test(literal) => Default::default(),
        None => literal.vars(),
    };
    let generated: VarSet = clause.body.iter().flat_map(outputs).collect();
    let listed = |(position, arg): (usize, &Term)| {
        arg.as_var().filter(|&var| !generated.contains(var)).and_then(|var| listing(problem, position, var))
    };
    let listings: Vec<Term> = clause.head.args().iter().enumerate().filter_map(listed).collect();
    let mut waiting = [&listings[..], &clause.body].concat();
    let bindable: VarSet = waiting.iter().flat_map(outputs).collect();
    let (mut body, mut bound) = (Vec::new(), VarSet::default());
    while !waiting.is_empty() {
        let is_ready = |literal: &Term| {
            let (own, needs_inputs) = (outputs(literal), is_test(literal) || literal.as_aggregate().is_some());
            !needs_inputs
                || literal
                    .vars()
                    .iter()
                    .all(|var| bound.contains(*var) || own.contains(var) || !bindable.contains(*var))
        };
        let next = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        bound.extend(outputs(&next));
        body.push(next);
    }
    Clause::new(clause.head.clone(), body).renumbered()
}

fn is_test(literal: &Term) -> bool {
    literal.as_negation().is_some()
        || literal.is_ordering()
        || literal
            .predicate()
            .is_some_and(|called| matches!(called.name, sym::NOT_UNIFY | sym::NUMBER | sym::MEMBERCHK))
}

/// A fact of one argument that holds of that argument of every example, whatever its label.
fn listing(problem: &Problem, position: usize, var: Var) -> Option<Term> {
    let lists_all = |mode: &&Mode| {
        let facts = mode
            .goal
            .predicate()
            .filter(|called| called.arity() == 1)
            .and_then(|called| problem.program.relation(called));
        facts.is_some_and(|facts| {
            let listed: FxHashSet<_> = facts.columns()[0].iter().collect();
            problem.positives.iter().chain(&problem.negatives).all(|example| listed.contains(&example.args()[position]))
        })
    };
    problem.bias.body.iter().find(lists_all).map(|mode| mode.goal.map_vars(&mut |_| Term::Var(var)))
}
