//! Names the cause when a search leaves positives uncovered.

use itertools::{Either, Itertools};
use rustc_hash::FxHashSet;

use super::classic::{attribute, foil};
use super::objective::assessment::Assessment;
use super::search::window;
use super::space::bottom;
use super::space::language::{Bounds, Language, Violation};
use super::{Goal, Learned, Problem, Request};
use crate::engine::{Limits, coverage};
use crate::logic::{Clause, Predicate, Term, Value, sym};
use crate::task::{Algorithm, Mode, Role, Settings};

/// How many uncovered positives are looked into.
const EXAMINED: usize = 20;
/// For the second look with the stated bounds lifted.
const RETRY_BUDGET: u64 = 3_000_000;

pub(super) fn explain_shortfall(problem: &Problem, algorithm: Algorithm, request: &Request, learned: &mut Learned) {
    let Assessment { covered_positives, unresolved, .. } = &learned.assessment;
    let settled: FxHashSet<Value> =
        unresolved.iter().map(|&(example, _)| example).chain(covered_positives.iter().copied()).collect();
    let open = problem.uncovered();
    let failed = problem.positives.iter().enumerate().filter(|(_, example)| !settled.contains(example));
    let (missed, cut_off): (Vec<Value>, Vec<Value>) = failed
        .partition_map(|(index, &example)| if open[index] { Either::Left(example) } else { Either::Right(example) });

    let mut notes = Vec::from_iter(memorising(problem, learned));
    if learned.clauses.is_empty() && covered_positives.len() == problem.positives.len() {
        notes.push("the written clauses already cover every positive".into());
    }
    notes.extend(cut_off.split_first().map(|(first, rest)| {
        format!(
            "a cut in the written clauses keeps any later clause from covering `{}`{}",
            Term::thawed(*first),
            others(rest.len())
        )
    }));
    notes.extend(undecided_calls(problem).into_iter().chain(hyphenated(problem)));
    let is_satisfied = matches!(request.goal, Goal::Clause { .. }) && !learned.clauses.is_empty();
    if missed.is_empty() || is_satisfied {
        learned.nearest_miss = None;
    } else {
        notes.extend(causes(problem, algorithm, &missed, learned));
    }
    learned.remarks.append(&mut notes);
}

/// Why `missed` are not covered. Each sentence claims only what has been checked.
fn causes(problem: &Problem, algorithm: Algorithm, missed: &[Value], learned: &mut Learned) -> Vec<String> {
    let mut causes = Vec::from_iter(conflict(problem, missed));
    if attribute::is_attribute_learner(algorithm) {
        let remark = "no rule over the attributes was found that tells the remaining positives from the negatives";
        causes.extend(learned.clauses.is_empty().then(|| remark.to_owned()));
        return causes;
    }
    causes.extend([undefined(problem), without_modes(problem), unreached(problem)].into_iter().flatten());
    // A few exceptions in a good theory need no post-mortem.
    if 2 * missed.len() <= problem.positives.len() && (problem.positives.len() >= 30 || !learned.remarks.is_empty()) {
        learned.nearest_miss.take_if(|_| missed.len() > 1);
        return causes;
    }
    if causes.is_empty() {
        causes.extend(too_tight(problem, algorithm, learned));
    }
    if causes.is_empty() {
        let is_explained = algorithm == Algorithm::Auto && !learned.remarks.is_empty();
        causes.extend(
            without_facts(problem, missed).or_else(|| (!is_explained).then(|| nothing_found(problem, missed, learned))),
        );
    }
    causes
}

fn nothing_found(problem: &Problem, missed: &[Value], learned: &Learned) -> String {
    let (first, more) = (Term::thawed(missed[0]), others(missed.len() - 1));
    let fits = |miss: &&Clause| {
        let [with, without] = [&[&learned.clauses[..], std::slice::from_ref(miss)].concat(), &learned.clauses]
            .map(|clauses| problem.assess(clauses));
        with.unresolved.len() <= without.unresolved.len()
            && with.covered_positives.len() > without.covered_positives.len()
            && with.covered_negatives.len() <= without.covered_negatives.len()
    };
    match learned.nearest_miss.as_ref().filter(fits) {
        Some(_) => format!(
            "this learner accepted no clause for `{first}`{more}, although the nearest miss makes no new mistake"
        ),
        None => format!("the search found no acceptable clause for `{first}`{more}"),
    }
}

fn undecided_calls(problem: &Problem) -> Vec<String> {
    let mut calls = problem.engine.undecided_calls();
    calls.remove(&problem.target.to_string());
    calls
        .iter()
        .take(5)
        .map(|(called, reason)| format!("some calls of `{called}` could not be used: {reason}"))
        .collect()
}

/// `leaf-shape(1, oval)` is a fact of `-`/2, which is seldom what was meant.
fn hyphenated(problem: &Problem) -> Option<String> {
    let facts = problem.program.definition(Predicate::new(sym::MINUS, 2))?.relations().next()?;
    let (left, right) = facts.row(0).collect_tuple()?;
    let [left, right] = [left, right].map(|part| part.predicate().map(|functor| functor.name.name()));
    let (left, right) = left.zip(right)?;
    Some(format!(
        "Prolog reads `{left}-{right}(…)` as a subtraction, so those facts were not used; write `{left}_{right}`"
    ))
}

fn memorising(problem: &Problem, learned: &Learned) -> Option<String> {
    let (clauses, singles) =
        (&learned.clauses, learned.needed_by.iter().filter(|needed_by| needed_by.positive == 1).count());
    let may_be_so =
        clauses.len() > 1 && 2 * clauses.len() > problem.positives.len() && !clauses.iter().any(Clause::is_recursive);
    (may_be_so && 2 * singles > clauses.len()).then(|| {
        "most of these clauses are needed by one positive each, so they may only memorise; more examples would tell"
            .into()
    })
}

fn conflict(problem: &Problem, missed: &[Value]) -> Option<String> {
    let missed: FxHashSet<Value> = missed.iter().copied().collect();
    let mut both = problem.negatives.iter().filter(|negative| missed.contains(negative) && !problem.is_positive_only);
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

/// The rules that no other rule calls, and that no clause could call either, since no mode was inferred for them.
fn without_modes(problem: &Problem) -> Option<String> {
    let program = problem.engine.program();
    let rules =
        || program.predicates().iter().filter_map(|&known| program.definition(known)).flat_map(|known| known.rules());
    let called = rules().flat_map(|rule| &rule.clause.body).filter_map(Term::predicate);
    let used: FxHashSet<_> =
        called.chain(problem.bias.body.iter().filter_map(Mode::predicate)).chain([problem.target]).collect();
    let unused = rules().filter_map(|rule| rule.clause.predicate()).filter(|defined| !used.contains(defined)).unique();
    let names = unused.take(5).map(|predicate| format!("`{predicate}`")).join(", ");
    (!problem.bias.is_declared && !names.is_empty()).then(|| {
        format!("no mode could be inferred for {names}, which takes a ground answer to a sample call within {} steps; declare one with `modeb`", Limits::DEFAULT.steps)
    })
}

fn unreached(problem: &Problem) -> Option<String> {
    let body = || problem.bias.body.iter().filter(|mode| mode.predicate() != Some(problem.target));
    if body().next().is_none() {
        return problem.bias.is_declared.then(|| "no mode lets a clause's body call any predicate".into());
    }
    let head = problem.bias.heads.first().filter(|_| problem.bias.is_declared || problem.output.is_none())?;
    let is_reached = |type_name| {
        body().flat_map(|mode| &mode.slots).any(|slot| slot.role != Role::Constant && slot.accepts(type_name))
    };
    let (position, slot) =
        head.slots.iter().find_position(|slot| slot.role != Role::Constant && !is_reached(slot.type_name))?;
    let reason = match slot.type_name.filter(|_| problem.bias.is_declared) {
        Some(name) => format!("no body mode has its type `{}`", name.name()),
        None => "its values have no inferred type in common with the background".into(),
    };
    Some(format!("no mode reaches argument {} of `{}`: {reason}", position + 1, problem.target))
}

/// Names an example none of whose constants is in any fact, if no rule could say anything of it either.
fn without_facts(problem: &Problem, missed: &[Value]) -> Option<String> {
    let program = problem.engine.program();
    let background = program.predicates().iter().filter(|&&predicate| predicate != problem.target);
    let relations: Vec<_> = background.map(|&predicate| program.relation(predicate)).collect::<Option<_>>()?;
    let cells = || relations.iter().flat_map(|relation| relation.columns()).flatten();
    let is_unknown = |example: &Value| {
        example.args().iter().all(|arg| arg.as_atom().is_some())
            && !cells().any(|cell| cell.is_compound() || example.args().contains(cell))
    };
    let example = window::sample(missed, EXAMINED).into_iter().find(is_unknown)?;
    Some(format!("the background says nothing about `{example}`"))
}

/// Looks again without the stated bounds, and names the one that excludes what it finds.
fn too_tight(problem: &Problem, algorithm: Algorithm, learned: &mut Learned) -> Option<String> {
    let settings = &problem.settings;
    if let Some(limit) = settings.max_clauses.filter(|&limit| problem.theory.len() + learned.clauses.len() >= limit) {
        return Some(format!("the bound `max-clauses` of {limit} is reached"));
    }
    let unbounded =
        Settings { max_body: None, max_vars: None, max_depth: None, min_positives: None, ..settings.clone() };
    let relaxed = problem.with_theory([&problem.theory[..], &learned.clauses].concat()).with_settings(unbounded);
    let language = Language::new(&relaxed, Bounds { max_body: 10, max_vars: 12, max_depth: 5 });
    let retry =
        foil::learn_within(&relaxed, &Request::new(Goal::Clause { seed: None, start: None }), language, RETRY_BUDGET);
    let Some(clause) = retry.clauses.into_iter().next() else {
        learned.nearest_miss = learned.nearest_miss.take().or(retry.nearest_miss);
        return None;
    };
    let covered = coverage::of_clause(&problem.engine, &clause, &problem.positives).count_ones(..);
    let own = if algorithm == Algorithm::Progol { bottom::default_bounds(problem.layout) } else { Bounds::NONE };
    let (_, violations) = Language::new(problem, own).read(&clause);
    learned.nearest_miss = Some(clause);
    let passed = violations.into_iter().find_map(|violation| match violation {
        Violation::Bound { key, limit, needed } => Some((key, limit, needed)),
        _ => None,
    });
    let (key, limit, needed) = passed
        .or(settings.min_positives.filter(|&least| covered < least).map(|least| ("min-positives", least, covered)))?;
    let alias = problem.layout.alias_of(key);
    let (name, offset) = alias.map_or((key, 0), |alias| (alias.name, alias.offset as usize));
    Some(format!("the bound `{name}` of {} is too tight: the nearest miss needs {}", limit + offset, needed + offset))
}

fn others(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" (and {count} more)") }
}
