//! Fixes for the examples that a theory gets wrong. Each says in its title what it does to coverage.

mod generalise;
pub mod remove_literal;
mod specialise;
#[cfg(test)]
mod tests;

use super::induce::Induction;
use crate::ide::edit::labels;
use crate::ide::{Action, ActionKind, Analysis, Command, Effect, Example, TheoryClause, wording};
use crate::learn::Goal;
use crate::syntax::Span;
use crate::task::{Code, FileId};

/// How many of the closed-world negatives that a clause proves are offered as positives.
const RELABELLED: usize = 3;

pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    if let Some(clause) = analysis.clause_at(file, selection.start) {
        return for_clause(analysis, clause, selection.start);
    }
    analysis.example_at(file, selection.start).map_or_else(Vec::new, |example| for_example(analysis, example))
}

fn for_clause(analysis: &Analysis, clause: TheoryClause, offset: usize) -> Vec<Action> {
    let (target, negatives) = (clause.target, &analysis.cover(clause).negatives);
    let is_too_general = !negatives.is_clear() && !analysis.task.is_positive_only(target);
    let mut actions = if is_too_general { specialise::of_clause(analysis, clause) } else { Vec::new() };
    if target.examples.closed_world.is_some() {
        let assumed = negatives.ones().take(RELABELLED).map(|index| Example { target, is_positive: false, index });
        actions.extend(assumed.filter_map(|negative| relabel(analysis, negative)));
    }
    actions.extend(remove_literal::unneeded_literal(analysis, clause, offset));
    actions
}

fn for_example(analysis: &Analysis, example: Example) -> Vec<Action> {
    let mut actions = match (example.is_positive, analysis.is_misclassified(example)) {
        (true, true) => generalise::towards(analysis, example).into_iter().chain([induce_from(example)]).collect(),
        (false, true) => specialise::against(analysis, example),
        (_, false) => Vec::new(),
    };
    actions.extend(relabel(analysis, example));
    actions
}

fn induce_from(positive: Example) -> Action {
    let goal = Goal::Clause { seed: Some(positive.atom()), start: None };
    Action {
        title: format!("Induce a clause that covers `{}`", wording::atom(positive.atom())),
        kind: ActionKind::QuickFix,
        fixes: &[Code::UncoveredPositive],
        effect: Effect::Command(Command::Induce(Induction {
            target: positive.target.predicate,
            algorithm: None,
            goal,
        })),
    }
}

/// A quick fix if the theory disagrees with the label.
fn relabel(analysis: &Analysis, example: Example) -> Option<Action> {
    let class = if example.is_positive { "negative" } else { "positive" };
    let title = format!("Relabel `{}` as {class}", wording::atom(example.atom()));
    let fix = Action::quick_fix(
        title,
        &[Code::CoveredNegative, Code::UncoveredPositive],
        labels::relabel(&analysis.task, example)?,
    );
    let is_doubted = analysis.is_misclassified(example) && !example.target.theory.is_empty();
    Some(if is_doubted { fix } else { Action { kind: ActionKind::Rewrite, fixes: &[], ..fix } })
}
