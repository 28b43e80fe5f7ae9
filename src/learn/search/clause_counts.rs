//! Each clause's share in a theory's figures: the examples whose proofs need it, and its confidence.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::request::Learned;
use crate::engine::coverage;
use crate::engine::first_answers::{self, FirstAnswer};
use crate::engine::gain::Counts;
use crate::engine::solver::has_cut;
use crate::learn::Problem;
use crate::logic::{Clause, Value, sym};

pub(super) fn count_by_clause(problem: &Problem, learned: &mut Learned) {
    let (clauses, assessment) = (&learned.clauses, &learned.assessment);
    let (needed_by, covers) =
        answered_by(problem, clauses).map(|answered| (answered.clone(), answered)).unwrap_or_else(|| {
            let [positive, negative] = [&assessment.covered_positives, &assessment.covered_negatives]
                .map(|covered| shares(problem, clauses, covered));
            let counts = |(positive, negative): (usize, usize)| Counts {
                positive: positive as u64,
                negative: (negative as f64 * assessment.weight).round() as u64,
            };
            positive
                .into_iter()
                .zip(negative)
                .map(|(positive, negative)| {
                    (counts((positive.needed_by, negative.needed_by)), counts((positive.covered, negative.covered)))
                })
                .unzip()
        });
    let covers = decided_by(problem, clauses).unwrap_or(covers);
    // Laplace's rule of succession. Unlabelled atoms say nothing of how often a clause is right.
    let confidence = |(clause, covers): (&Clause, Counts)| {
        (clause.predicate() == Some(problem.target) && !problem.is_positive_only)
            .then(|| (covers.positive + 1) as f64 / (covers.total() + 2) as f64)
    };
    learned.confidences = clauses.iter().zip(covers).map(confidence).collect();
    learned.needed_by = needed_by;
}

/// Brings an ordered list's comments up to date, since the examples of a dropped rule pass to later ones.
pub(super) fn recount_list(problem: &Problem, learned: &mut Learned) {
    if learned.comments.is_empty() || !learned.clauses.iter().flat_map(|rule| &rule.body).any(has_cut) {
        return;
    }
    let counts = answered_by(problem, &learned.clauses).or_else(|| decided_by(problem, &learned.clauses));
    learned.comments = counts.into_iter().flatten().map(right_and_wrong).collect();
}

pub(in crate::learn) fn right_and_wrong(counts: Counts) -> String {
    format!("{} right, {} wrong", counts.positive, counts.negative)
}

/// For a list with rules that end in `!, fail`, the right and the wrong verdicts of each rule on the examples
/// that reach it.
fn decided_by(problem: &Problem, clauses: &[Clause]) -> Option<Vec<Counts>> {
    let rejection = [sym::CUT.into(), sym::FAIL.into()];
    if !clauses.iter().any(|clause| clause.body.ends_with(&rejection)) {
        return None;
    }
    let engine = problem.engine_with(clauses);
    let mut undecided = [problem.positives.to_vec(), problem.negatives.to_vec()];
    let decide = |clause: &Clause| {
        let conditions = clause.body.strip_suffix(&rejection);
        let rule = Clause::new(clause.head.clone(), conditions.unwrap_or(&clause.body).to_vec());
        let [positive, negative] = undecided.each_mut().map(|examples| {
            let met = coverage::of_clause(&engine, &rule, examples);
            *examples = met.zeroes().map(|example| examples[example]).collect();
            met.count_ones(..) as u64
        });
        match conditions {
            Some(_) => Counts { positive: negative, negative: positive },
            None => Counts { positive, negative },
        }
    };
    Some(clauses.iter().map(decide).collect())
}

/// For a function that is a plain list of rules, the right and the wrong first answers of each.
fn answered_by(problem: &Problem, clauses: &[Clause]) -> Option<Vec<Counts>> {
    let output = problem.output.filter(|_| clauses.iter().all(|clause| clause.predicate() == Some(problem.target)))?;
    let answers = first_answers::of(&problem.engine_with(clauses), problem.target, output, &problem.positives);
    let mut counts = vec![Counts::default(); problem.theory.len() + clauses.len()];
    for (example, answer) in problem.positives.iter().zip(answers) {
        if let FirstAnswer::Given { output: given, clause } = answer {
            let own = &mut counts[clause? as usize];
            *(if given == example.args()[output] { &mut own.positive } else { &mut own.negative }) += 1;
        }
    }
    Some(counts.split_off(problem.theory.len()))
}

#[derive(Clone, Copy)]
struct Share {
    covered: usize,
    /// How many the theory would no longer prove without the clause.
    needed_by: usize,
}

fn shares(problem: &Problem, clauses: &[Clause], covered: &[Value]) -> Vec<Share> {
    let theory = [&problem.theory, clauses].concat();
    if theory.len() == 1 || covered.is_empty() {
        return vec![Share { covered: covered.len(), needed_by: covered.len() }; clauses.len()];
    }
    let is_flat = |clause: &Clause| {
        clause.predicate() == Some(problem.target) && !clause.calls(problem.target) && !clause.body.iter().any(has_cut)
    };
    if theory.iter().all(is_flat) && problem.output.is_none() {
        let engine = problem.engine_with(clauses);
        let covers = theory.iter().map(|clause| coverage::of_clause(&engine, clause, covered)).collect_vec();
        let mut provers = vec![0u32; covered.len()];
        covers.iter().flat_map(FixedBitSet::ones).for_each(|example| provers[example] += 1);
        let share = |cover: &FixedBitSet| Share {
            covered: cover.count_ones(..),
            needed_by: cover.ones().filter(|&example| provers[example] == 1).count(),
        };
        return covers[problem.theory.len()..].iter().map(share).collect();
    }
    let share = |position: usize| {
        if clauses[position].tabled().is_some() {
            return Share { covered: 0, needed_by: 0 };
        }
        // A clause that fails keeps its predicate defined.
        let mut rest = clauses.to_vec();
        rest[position].body = vec![sym::FAIL.into()];
        let lost = match problem.output {
            Some(output) => {
                let answers = first_answers::of(&problem.engine_with(&rest), problem.target, output, covered);
                covered
                    .iter()
                    .zip(answers)
                    .filter(|(atom, answer)| answer.output() != Some(atom.args()[output]))
                    .count()
            }
            None => problem.proved_with(&rest, covered).count_zeroes(..),
        };
        Share { covered: lost, needed_by: lost }
    };
    (0..clauses.len()).map(share).collect()
}
