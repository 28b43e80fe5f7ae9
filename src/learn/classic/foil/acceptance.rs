//! What becomes of a clause once it has stopped growing.

use itertools::Itertools;

use super::{Findings, Foil};
use crate::engine::coverage;
use crate::learn::Goal;
use crate::learn::objective::score;
use crate::learn::search::trace::Operation;
use crate::learn::search::trace::Step;
use crate::learn::search::{pruning, termination};
use crate::logic::{Clause, Value};

/// What a clause that the description length cut short must reach, unless the user says otherwise.
const MIN_PRECISION: f64 = 0.8;
/// In choosing among acceptable clauses, a covered negative undoes this many positives.
const NEGATIVE_WEIGHT: f64 = 4.0;

impl Foil<'_> {
    /// Prunes the best of the clauses found, and returns the acceptable ones with their scores.
    pub(super) fn finish(&mut self, findings: &mut Findings, positives: &[Value]) -> Vec<(f64, Clause)> {
        let complete = findings
            .complete
            .drain(..)
            .rev()
            .sorted_by_key(|(covered, _)| std::cmp::Reverse(*covered))
            .map(|(_, clause)| clause);
        let wanted = if matches!(self.request.goal, Goal::Definition) { 2 } else { 6 };
        let grown: Vec<Clause> = complete.unique().take(wanted).chain(findings.stuck.drain(..)).collect();
        let mut acceptable = Vec::new();
        for clause in grown {
            let pruned = self.prune(&clause);
            let mut covers = coverage::counts(self.engine, &pruned, positives, &self.window.negatives);
            covers.negative = (covers.negative as f64 * self.window.weight()) as u64;
            let is_precise = (!self.has_stated_tolerance() || self.problem.tolerates(covers))
                && score::precision(covers) >= self.problem.settings.min_accuracy.unwrap_or(MIN_PRECISION);
            let is_admitted = self.request.start().is_some() || self.language.admits(&pruned);
            if is_precise
                && is_admitted
                && termination::really_ends(self.problem, &self.theory, &pruned)
                && (!pruned.is_recursive() || self.can_end(&self.language.read(&pruned).0))
            {
                acceptable.push((covers.positive as f64 - NEGATIVE_WEIGHT * covers.negative as f64, pruned));
            } else {
                self.nearest_miss.offer(covers, || pruned);
            }
        }
        acceptable
    }

    /// Drops the literals without which no more negatives are covered.
    pub(super) fn prune(&self, clause: &Clause) -> Clause {
        let kept = self.request.start().map_or(0, |start| start.body.len());
        let pruned = pruning::prune(self.engine, clause, &self.language, kept, &self.window.negatives, |shorter| {
            self.terminates(shorter, &self.recursion_sample())
        });
        if pruned != *clause {
            self.request.trace.record(|| Step::Rewrite {
                from: vec![clause.clone()],
                to: vec![pruned.clone()],
                operation: Operation::DropLiterals,
            });
        }
        if self.request.start().is_some() { pruned } else { pruning::tidy(&pruned) }
    }

    pub(super) fn has_stated_tolerance(&self) -> bool {
        let settings = &self.problem.settings;
        settings.noise.is_some() || settings.min_accuracy.is_some() || settings.min_positives.is_some()
    }
}
