//! Adds a literal that keeps a clause from proving a negative.

use itertools::Itertools;

use crate::engine::coverage;
use crate::ide::db::trial::Trials;
use crate::ide::edit::clause_text::ClauseText;
use crate::ide::explain::specialisation::specialisations;
use crate::ide::{Action, Analysis, Edit, Example, TheoryClause};
use crate::learn::search::sequential_covering::select;
use crate::learn::suggest;
use crate::logic::Term;
use crate::task::Code;

const OFFERED: usize = 3;
/// A negative that more clauses prove than this is more likely mislabelled.
const MAX_CLAUSES: usize = 3;

/// Fixes after which no clause proves `negative`.
pub(super) fn against(analysis: &Analysis, negative: Example) -> Vec<Action> {
    let trials = Trials::new(analysis, negative.target);
    let proves = |&clause: &TheoryClause| analysis.cover(clause).negatives.contains(negative.index);
    let clauses = analysis.theory(negative.target).filter(proves).collect_vec();
    if clauses.len() > MAX_CLAUSES {
        return Vec::new();
    }
    let for_clause = |&clause| rejecting(&trials, clause, negative).into_iter().map(move |literal| (clause, literal));
    let choices = clauses.iter().map(for_clause).multi_cartesian_product();
    choices.take(OFFERED).filter_map(|additions| fix(&trials, &additions, Some(negative))).collect()
}

/// Fixes after which `clause` proves fewer negatives.
pub(super) fn of_clause(analysis: &Analysis, clause: TheoryClause) -> Vec<Action> {
    let trials = Trials::new(analysis, clause.target);
    let best = specialisations(analysis, clause).into_iter().take(OFFERED);
    best.filter_map(|found| fix(&trials, &[(clause, found.literal)], None)).collect()
}

/// The literals that are best for the whole clause come first, as in the diagnostic's hint.
/// If none of those rejects `negative`, it is set against the clause's positives alone.
fn rejecting(trials: &Trials, clause: TheoryClause, negative: Example) -> Vec<Term> {
    let analysis = trials.analysis;
    let best = specialisations(analysis, clause).into_iter();
    let best =
        best.filter(|found| !found.cover.negatives.contains(negative.index)).map(|found| found.literal).collect_vec();
    if !best.is_empty() {
        return best;
    }
    let positives = select(&clause.target.examples.positives, &analysis.cover(clause).positives);
    let problem = analysis.problem(clause.target).with_examples(positives, vec![negative.atom()]);
    let rejects = |literal: &Term| {
        coverage::of_clause(&trials.engine, &clause.clause().with_literal(literal.clone()), &problem.negatives)
            .is_clear()
    };
    let candidates = suggest::literals_for(&problem, clause.clause(), &problem.positives, 4 * OFFERED).into_iter();
    candidates
        .filter(|candidate| candidate.gain.extended > 0)
        .map(|candidate| candidate.literal)
        .filter(rejects)
        .collect()
}

fn fix(trials: &Trials, additions: &[(TheoryClause, Term)], negative: Option<Example>) -> Option<Action> {
    let longer =
        |(clause, literal): &(TheoryClause, Term)| (clause.index, Some(clause.clause().with_literal(literal.clone())));
    let trial = trials.run(&additions.iter().map(longer).collect_vec())?;
    let effect = trial.as_specialisation().filter(|_| negative.is_none_or(|negative| !trial.proves(negative)))?;
    let (bias, mut edit, mut parts) = (&trials.analysis.problem(trials.target).bias, Edit::default(), Vec::new());
    for (clause, literal) in additions {
        let text = ClauseText::at(trials.analysis.place(clause.written.location))?;
        let continuation = text.continuation(std::slice::from_ref(literal), bias, &[], true);
        text.append(&mut edit, &continuation);
        parts.push(format!("`{}` to clause {}", continuation.literals[0], clause.number()));
    }
    Some(Action::quick_fix(format!("Add {}: {effect}", parts.join(" and ")), &[Code::CoveredNegative], edit))
}
