//! The least general generalisation of the selected examples or clauses.

use itertools::Itertools;

use super::{Operation, Rewrite, Rewritten, find, in_words};
use crate::engine::coverage;
use crate::ide::assists::induce;
use crate::ide::edit::placement;
use crate::ide::edit::removal::{remove_clause, replace_code};
use crate::ide::{Analysis, Edit, Place};
use crate::learn::Problem;
use crate::learn::classic::golem;
use crate::learn::search::sequential_covering::select;
use crate::learn::space::naming;
use crate::logic::{Clause, Term, inverse, lgg, sym};
use crate::syntax::Span;
use crate::task::{FileId, FileRole, Files, Task};

/// A longer selection is generalised from this many of its first clauses.
const MAX_SELECTED: usize = 200;
const MAX_LITERALS: usize = 400;

pub fn offers(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Rewrite> {
    let source = analysis.source(file);
    let overlaps = |span: &Span| span.start < selection.end && selection.start < span.end;
    let spans = source.clause_spans(selection).into_iter().filter(overlaps).take(MAX_SELECTED).collect_vec();
    let [first, _, ..] = spans[..] else { return Vec::new() };
    let rules = || analysis.theory_in(file).filter(|clause| overlaps(&clause.written.location.span));
    let example = |span: &Span| {
        let term = source.sentence(*span)?.root.to_term();
        let atom = term.args_of(sym::POS).map_or(term, |[atom]| atom);
        atom.as_value().filter(|_| analysis.task.files[file].role != FileRole::Negatives)
    };
    let examples = spans.iter().filter_map(example).collect_vec();
    let mut offers = Vec::new();
    for target in induce::targets_at(analysis, file, first.start) {
        let own_rules = rules().filter(|rule| rule.target.predicate == target && inverse::is_plain(rule.clause()));
        let own_examples = examples.iter().filter(|atom| atom.predicate() == Some(target));
        offers.extend([
            Rewrite {
                target,
                operation: Operation::GeneraliseExamples,
                clauses: own_examples.map(|&atom| Clause::fact(atom.into())).collect(),
            },
            Rewrite {
                target,
                operation: Operation::GeneraliseClauses,
                clauses: own_rules.take(MAX_SELECTED).map(|rule| rule.clause().clone()).collect(),
            },
        ]);
    }
    offers.retain(|offer| offer.clauses.len() > 1);
    offers
}

pub fn examples(problem: &Problem, examples: &[Clause]) -> Result<Rewritten, String> {
    let atoms = examples
        .iter()
        .filter_map(|example| example.head.as_value())
        .filter(|atom| problem.positives.contains(atom))
        .collect_vec();
    if atoms.is_empty() {
        return Err("none of the selected examples is a positive".into());
    }
    let clause = golem::generalise(problem, &atoms)
        .ok_or("no clause was found that covers all the selected examples and no negative")?;
    let message = cover_message(problem, &clause);
    let (target, clauses) = (problem.target, [(clause.clone(), naming::write(&clause, &problem.bias))]);
    let place = move |task: &Task, files: &Files| Some(placement::add_clauses(task, files, target, &clauses, None));
    Ok(Rewritten { place: Box::new(place), message, invented: None })
}

/// The generalisation takes the place of the clauses.
pub fn clauses(problem: &Problem, clauses: &[Clause]) -> Result<Rewritten, String> {
    let mut general = clauses[0].clone();
    for clause in clauses[1..].iter().take_while(|_| !problem.is_cancelled()) {
        let product = lgg::of_clauses(&general, clause).ok_or("the clauses are not of one predicate")?;
        if product.body.len() > MAX_LITERALS {
            return Err(format!("their generalisation has more than {MAX_LITERALS} literals; select fewer clauses"));
        }
        general = lgg::reduced(&product);
    }
    let general = lgg::reduced(&runnable(problem, &general, clauses));
    let message = cover_message(problem, &general);
    let (text, clauses) = (naming::write(&general, &problem.bias), clauses.to_vec());
    let place = move |task: &Task, _: &Files| {
        let locations: Vec<_> =
            clauses.iter().map(|clause| Some(find(task, clause)?.location)).collect::<Option<_>>()?;
        let (mut places, mut edit) =
            (locations.into_iter().unique().map(|location| Place::in_task(task, location)), Edit::default());
        replace_code(&mut edit, places.next()?, &text);
        places.for_each(|place| remove_clause(&mut edit, place));
        Some(edit)
    };
    Ok(Rewritten { place: Box::new(place), message, invented: None })
}

/// A recursive call is answered by the theory that the clause is a part of.
fn cover_message(problem: &Problem, clause: &Clause) -> String {
    let engine = problem.engine.with_theory(&[&problem.theory, std::slice::from_ref(clause)].concat());
    let covers = coverage::counts(&engine, clause, &problem.positives, &problem.negatives);
    format!("The generalisation covers {}.", in_words(covers))
}

/// `X > 3` and `X > 5` generalise to `X > Y`, which cannot run, and a variable under a negation excludes
/// more, not less. Such literals lose examples that the clauses covered, and so they go.
fn runnable(problem: &Problem, general: &Clause, clauses: &[Clause]) -> Clause {
    let covers = clauses.iter().map(|clause| coverage::of_clause(&problem.engine, clause, &problem.positives));
    let covered = select(&problem.positives, &covers.reduce(|all, more| &all | &more).unwrap_or_default());
    let extend = |kept: Clause, literal: &Term| {
        let longer = kept.with_literal(literal.clone());
        let is_fact = literal.predicate().is_some_and(|called| problem.engine.program().relation(called).is_some());
        if is_fact || coverage::of_clause(&problem.engine, &longer, &covered).is_full() { longer } else { kept }
    };
    general.body.iter().fold(Clause::fact(general.head.clone()), extend)
}
