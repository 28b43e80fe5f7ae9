//! Predicate invention: try the search again with one new predicate in the background.

use itertools::Itertools;

use super::cost::Cost;
use super::flat::{self, Effort};
use crate::learn::{Goal, Problem, Request};
use crate::logic::{Clause, Predicate, Symbol, Term};
use crate::task::{Mode, Role, Slot};

const MAX_TRIED: usize = 24;

struct Invention {
    mode: Mode,
    definition: Vec<Clause>,
}

/// Theories that define a predicate of their own. Unless the bias asks for invention, only a union that
/// would fold two of `theory`'s clauses into one is tried.
pub fn theories(problem: &Problem, theory: &[Clause]) -> Vec<Vec<Clause>> {
    let is_asked_for = problem.settings.invention == Some(true);
    let is_plain = |mode: &&Mode| {
        let is_flat = |called: Predicate| {
            called != problem.target
                && mode.goal == called.most_general_goal()
                && problem.engine.program().definition(called).is_some()
        };
        mode.predicate().is_some_and(is_flat) && mode.slots.iter().all(|slot| slot.role != Role::Constant)
    };
    let modes = || problem.bias.body.iter().filter(is_plain);
    let alike =
        modes().array_combinations().filter(|[first, second]| first.slots == second.slots && first.goal != second.goal);
    let unions = alike
        .filter(|&[first, second]| is_asked_for || would_fold(theory, first, second))
        .filter_map(|[first, second]| union(problem, first, second));
    let chains = modes()
        .cartesian_product(modes())
        .filter(|_| is_asked_for)
        .filter_map(|(first, second)| chain(problem, first, second));
    unions
        .chain(chains)
        .take(MAX_TRIED)
        .take_while(|_| !problem.is_cancelled())
        .filter_map(|invention| learn_with(problem, invention, theory))
        .collect()
}

fn learn_with(problem: &Problem, Invention { mode, definition }: Invention, known: &[Clause]) -> Option<Vec<Clause>> {
    let invented = mode.predicate();
    let max_clauses = problem.settings.program_limit().map(|limit| limit.saturating_sub(definition.len()));
    let wider = problem
        .with_background(&definition, mode)
        .with_settings(crate::task::Settings { max_clauses, ..problem.settings.clone() });
    let clauses = flat::learn(&wider, &Request::new(Goal::Definition), Effort::BRIEF).clauses;
    let is_used = clauses
        .iter()
        .flat_map(|clause| &clause.body)
        .any(|literal| literal.as_negation().unwrap_or(literal.clone()).predicate() == invented);
    let may_pay = problem.settings.invention == Some(true)
        || Cost::Exact.total_length(&clauses) < Cost::Exact.total_length(known);
    (is_used && may_pay).then(|| [clauses, definition].concat())
}

fn would_fold(theory: &[Clause], first: &Mode, second: &Mode) -> bool {
    let merged = |clause: &Clause| {
        let called = |literal: &Term| {
            if literal.predicate() == second.predicate() { first.predicate() } else { literal.predicate() }
        };
        clause.body.iter().map(called).counts()
    };
    let calls = |clause: &Clause| clause.body.iter().map(Term::predicate).counts();
    theory.iter().array_combinations().any(|[a, b]| a.size() > 2 && merged(a) == merged(b) && calls(a) != calls(b))
}

fn union(problem: &Problem, first: &Mode, second: &Mode) -> Option<Invention> {
    let mode = Mode::flat(fresh_name(problem, first, "or", second)?, first.slots.clone());
    let definition = [first, second].map(|part| Clause::new(mode.goal.clone(), vec![part.goal.clone()])).into();
    Some(Invention { mode, definition })
}

fn chain(problem: &Problem, first: &Mode, second: &Mode) -> Option<Invention> {
    let ([from, middle], [next, to]) = (first.slots[..].try_into().ok()?, second.slots[..].try_into().ok()?);
    let [middle, next]: [Slot; 2] = [middle, next];
    if middle.role == Role::Input || !next.accepts(middle.type_name) {
        return None;
    }
    let mode = Mode::flat(fresh_name(problem, first, "then", second)?, vec![from, to]);
    let step = |mode: &Mode, vars: [u32; 2]| mode.goal.map_vars(&mut |slot| Term::Var(vars[slot as usize]));
    Some(Invention {
        definition: vec![Clause::new(mode.goal.clone(), vec![step(first, [0, 2]), step(second, [2, 1])])],
        mode,
    })
}

fn fresh_name(problem: &Problem, first: &Mode, joint: &str, second: &Mode) -> Option<Symbol> {
    let name = format!("{}_{joint}_{}", first.predicate()?.name.name(), second.predicate()?.name.name());
    Some(Symbol::new(&name)).filter(|&name| !problem.engine.program().can_call(Predicate::new(name, first.slots.len())))
}
