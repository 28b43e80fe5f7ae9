//! Names the cause when a search leaves positives uncovered.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::covering::select;
use super::language::{Bounds, Language, Violation};
use super::{Goal, Learned, Problem, Request, bottom, foil, window};
use crate::engine::coverage;
use crate::logic::{Clause, Value};
use crate::task::dialect::{aleph, popper};
use crate::task::{Layout, Mode, Role};

/// How many uncovered positives are looked into.
const EXAMINED: usize = 20;
/// For the second look with the stated bounds lifted.
const RETRY_BUDGET: u64 = 3_000_000;

pub(super) fn explain_shortfall(problem: &Problem, request: &Request, learned: &mut Learned) {
    let missed = select(&problem.positives, &problem.missed_with(&learned.clauses));
    if learned.clauses.is_empty() && missed.is_empty() {
        learned.remarks.push("the written clauses already cover every positive".into());
    }
    learned.remarks.extend(memorising(problem, &learned.clauses));
    let is_satisfied = matches!(request.goal, Goal::Clause { .. }) && !learned.clauses.is_empty();
    if missed.is_empty() || is_satisfied {
        learned.nearest_miss = None;
        return;
    }
    let mut causes: Vec<String> =
        [conflict(problem, &missed), undefined(problem), unreached(problem)].into_iter().flatten().collect();
    // A few exceptions in a good theory need no post-mortem.
    if 2 * missed.len() > problem.positives.len() || (problem.positives.len() < 30 && learned.remarks.is_empty()) {
        causes.extend(without_facts(problem, &missed));
        if causes.is_empty() {
            causes.extend(too_tight(problem, learned));
        }
        if causes.is_empty() {
            causes.push("the search found no clause that tells the other positives from the negatives; a predicate may be missing".into());
        }
    } else if missed.len() > 1 {
        learned.nearest_miss = None;
    }
    learned.remarks.append(&mut causes);
}

fn memorising(problem: &Problem, clauses: &[Clause]) -> Option<String> {
    let is_single = |clause: &&Clause| {
        !clause.is_recursive() && coverage::of_clause(&problem.engine, clause, &problem.positives).count_ones(..) == 1
    };
    let may_be_so =
        clauses.len() > 1 && 2 * clauses.len() > problem.positives.len() && !clauses.iter().any(Clause::is_recursive);
    (may_be_so && 2 * clauses.iter().filter(is_single).count() > clauses.len()).then(|| {
        "most of these clauses cover one positive each, so they may only memorise; more examples would tell".into()
    })
}

fn conflict(problem: &Problem, missed: &[Value]) -> Option<String> {
    let missed: FxHashSet<Value> = missed.iter().copied().collect();
    let mut both = problem.negatives.iter().filter(|negative| missed.contains(negative));
    both.next()
        .map(|first| format!("the labels conflict: `{first}`{} is both positive and negative", others(both.count())))
}

fn undefined(problem: &Problem) -> Option<String> {
    let missing = problem
        .bias
        .body
        .iter()
        .filter_map(Mode::predicate)
        .filter(|&called| !problem.engine.program().can_call(called))
        .unique();
    let names = missing.take(5).map(|predicate| format!("`{predicate}`")).join(", ");
    (!names.is_empty()).then(|| format!("the bias names {names}, which the background does not define"))
}

fn unreached(problem: &Problem) -> Option<String> {
    let body = || problem.bias.body.iter().filter(|mode| mode.predicate() != Some(problem.target));
    if body().next().is_none() {
        return Some("there is no predicate for a clause's body to call: the task has no background facts, or the bias admits none".into());
    }
    let head = problem.bias.heads.first()?;
    let is_reached = |type_name| {
        body().flat_map(|mode| &mode.slots).any(|slot| slot.role != Role::Constant && slot.accepts(type_name))
    };
    let (position, slot) =
        head.slots.iter().find_position(|slot| slot.role != Role::Constant && !is_reached(slot.type_name))?;
    let reason = match slot.type_name.filter(|_| problem.bias.is_declared) {
        Some(name) => format!("no body mode has its type `{}`", name.name()),
        None => "no fact mentions its values".into(),
    };
    Some(format!("no mode reaches argument {} of `{}`: {reason}", position + 1, problem.target))
}

fn without_facts(problem: &Problem, missed: &[Value]) -> Option<String> {
    let language = Language::new(problem, Bounds::NONE);
    let language = Language { bounds: Bounds { max_depth: 1, ..language.bounds }, ..language };
    let is_bare = |example: &&Value| {
        bottom::saturate(&problem.engine, &language, **example).all(|bottom| bottom.flows.is_empty())
    };
    let examined = window::sample(missed, EXAMINED);
    examined
        .iter()
        .find(is_bare)
        .map(|example| format!("the background says nothing about `{example}`, so no clause can cover it"))
}

/// Looks again without the stated bounds, and names the one that excludes what it finds.
fn too_tight(problem: &Problem, learned: &mut Learned) -> Option<String> {
    let settings = &problem.settings;
    if let Some(limit) = settings.max_clauses.filter(|&limit| problem.theory.len() + learned.clauses.len() >= limit) {
        return Some(format!("the bound `max-clauses` of {limit} is reached"));
    }
    let mut relaxed = problem.with_examples(problem.positives.clone(), problem.negatives.clone());
    relaxed.theory.extend_from_slice(&learned.clauses);
    (
        relaxed.settings.max_body,
        relaxed.settings.max_vars,
        relaxed.settings.max_depth,
        relaxed.settings.min_positives,
    ) = (None, None, None, None);
    let language = Language::new(&relaxed, Bounds { max_body: 10, max_vars: 12, max_depth: 5 });
    let retry =
        foil::learn_within(&relaxed, &Request::new(Goal::Clause { seed: None, start: None }), language, RETRY_BUDGET);
    let Some(clause) = retry.clauses.into_iter().next() else {
        learned.nearest_miss = learned.nearest_miss.take().or(retry.nearest_miss);
        return None;
    };
    let covered = coverage::of_clause(&problem.engine, &clause, &problem.positives).count_ones(..);
    let (_, violations) = Language::new(problem, Bounds::NONE).read(&clause);
    learned.nearest_miss = Some(clause);
    let passed = violations.into_iter().find_map(|violation| match violation {
        Violation::Bound { key, limit, needed } => Some((key, limit, needed)),
        _ => None,
    });
    let (key, limit, needed) = passed
        .or(settings.min_positives.filter(|&least| covered < least).map(|least| ("min-positives", least, covered)))?;
    let aliases = match problem.layout {
        Layout::Plain => &[],
        Layout::Popper => popper::ALIASES,
        layout => aleph::aliases(layout),
    };
    let alias = aliases.iter().find(|alias| alias.key == key);
    let (name, offset) = alias.map_or((key, 0), |alias| (alias.name, alias.offset as usize));
    Some(format!("the bound `{name}` of {} is too tight: the nearest miss needs {}", limit + offset, needed + offset))
}

fn others(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" (and {count} more)") }
}
