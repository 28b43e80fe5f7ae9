//! Changes a clause as little as possible, so that it proves a positive.

use itertools::Itertools;

use crate::engine::{Limits, coverage};
use crate::ide::db::trial::Trials;
use crate::ide::edit::clause_text::ClauseText;
use crate::ide::{Action, Analysis, Edit, Example, TheoryClause, wording};
use crate::logic::{Clause, Term, Value, order, sym};
use crate::task::Code;

const OFFERED: usize = 2;
/// How many of the smallest changes are run on all the examples.
const TRIED: usize = 6;
const MAX_CLAUSES: usize = 40;
const MAX_LITERALS: usize = 30;
/// How many of the values that reach a comparison are looked at.
const MAX_VALUES: usize = 1000;

enum Change {
    /// The positions of the literals to drop.
    Drop(Vec<usize>),
    /// A comparison with a number gets another number.
    Loosen { position: usize, threshold: Value },
}

/// Fixes after which the theory proves `positive`. Those that let in the fewest negatives come first.
pub(super) fn towards(analysis: &Analysis, positive: Example) -> Vec<Action> {
    let trials = Trials::new(analysis, positive.target);
    let clauses = analysis.theory(positive.target).take(MAX_CLAUSES);
    let changes = clauses.filter(|clause| clause.clause().body.len() <= MAX_LITERALS).flat_map(|clause| {
        changes(&trials, clause.clause(), positive.atom()).into_iter().map(move |change| (clause, change))
    });
    let smallest = changes.sorted_by_key(|(_, change)| change.size()).take(TRIED);
    let fixes = smallest.filter_map(|(clause, change)| fix(&trials, clause, &change, positive));
    fixes.sorted_by_key(|(negatives, _)| *negatives).take(OFFERED).map(|(_, action)| action).collect()
}

fn changes(trials: &Trials, clause: &Clause, atom: Value) -> Vec<Change> {
    let proves = |clause: &Clause| !coverage::of_clause(&trials.engine, clause, &[atom]).is_clear();
    let works = |change: &Change| {
        let changed = change.applied_to(clause);
        !changed.body.is_empty() && proves(&changed)
    };
    let positions = 0..clause.body.len();
    let loosened = positions.clone().filter_map(|position| {
        Some(Change::Loosen { position, threshold: nearest_value(trials, clause, position, atom)? })
    });
    let single =
        loosened.chain(positions.clone().map(|position| Change::Drop(vec![position]))).filter(works).collect_vec();
    if !single.is_empty() {
        return single;
    }
    // The asymmetric relative minimal generalisation: drop each literal at which the proof stops.
    let (mut kept, mut blocking) = (Clause::fact(clause.head.clone()), Vec::new());
    for position in positions {
        match kept.with_literal(clause.body[position].clone()) {
            longer if proves(&longer) => kept = longer,
            _ => blocking.push(position),
        }
    }
    Some(Change::Drop(blocking)).filter(works).into_iter().collect()
}

/// For `X =< N` or `X >= N`, the value of `X` nearest to `N` with which the rest of the clause proves `atom`.
fn nearest_value(trials: &Trials, clause: &Clause, position: usize, atom: Value) -> Option<Value> {
    let literal = &clause.body[position];
    let [measured, threshold] = literal.args_of(sym::AT_MOST).or_else(|| literal.args_of(sym::AT_LEAST))?;
    threshold.as_value()?.as_number()?;
    let matches = Term::compound(sym::UNIFY, [clause.head.clone(), atom.into()]);
    let goal = Term::conjunction(&[&[matches], &clause.without_literal(position).body[..]].concat());
    let (var, mut values) = (measured.as_var()? as usize, Vec::new());
    trials.engine.solver(Limits { steps: 100_000 }).solve(&goal, &[], |answer| {
        values.push(answer.get(var).and_then(Term::as_value));
        values.len() < MAX_VALUES
    });
    let numbers = values.into_iter().flatten().filter(|value| value.as_number().is_some());
    let (least, greatest) = numbers.minmax_by(|&a, &b| order::compare(a, b)).into_option()?;
    Some(if literal.predicate()?.name == sym::AT_MOST { least } else { greatest })
}

/// The action for `change`, with the number of negatives that it newly covers.
fn fix(trials: &Trials, clause: TheoryClause, change: &Change, positive: Example) -> Option<(usize, Action)> {
    let changed = change.applied_to(clause.clause());
    let trial = trials.run(&[(clause.index, Some(changed.clone()))]).filter(|trial| trial.proves(positive))?;
    let (effect, text) = (trial.as_generalisation()?, ClauseText::at(trials.analysis.place(clause.written.location))?);
    let show = |clause: &Clause, position: usize| {
        format!("`{}`", wording::term(&clause.body[position], &text.sentence.variables))
    };
    let (summary, edit) = match change {
        Change::Drop(positions) => {
            let literals = positions.iter().map(|&position| show(&text.clause, position)).join(", ");
            (format!("Drop {literals} from"), text.without(positions)?)
        }
        &Change::Loosen { position, threshold } => {
            let number = text.sentence.body()[position].children().last()?.span;
            let summary = format!("Loosen {} to {} in", show(&text.clause, position), show(&changed, position));
            // A minus sign would fuse with the operator before it.
            let is_tight = !text.place.source.text().byte(number.start - 1).is_ascii_whitespace();
            let gap = if is_tight && threshold.to_string().starts_with('-') { " " } else { "" };
            (summary, Edit::replacing(text.part(number), &format!("{gap}{threshold}")))
        }
    };
    let title = format!("{summary} clause {}: {effect}", clause.number());
    Some((trial.gained.negatives, Action::quick_fix(title, &[Code::UncoveredPositive], edit)))
}

impl Change {
    fn size(&self) -> usize {
        if let Self::Drop(positions) = self { positions.len() } else { 0 }
    }

    fn applied_to(&self, clause: &Clause) -> Clause {
        let mut changed = clause.clone();
        match self {
            Self::Drop(positions) => positions.iter().rev().for_each(|&position| drop(changed.body.remove(position))),
            &Self::Loosen { position, threshold } => {
                let literal = &mut changed.body[position];
                let name = literal.predicate().map_or(sym::AT_MOST, |comparison| comparison.name);
                *literal = Term::compound(name, [literal.args()[0].clone(), threshold.into()]);
            }
        }
        changed
    }
}
