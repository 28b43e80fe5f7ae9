//! The strategy for shared structure: search again with one new predicate in the background.

use itertools::Itertools;

use super::scheduler::{Strategy, Turn};
use super::store::Store;
use super::trial::Trial;
use super::tuning::{TRIAL_WORK, WIDENING};
use crate::learn::Problem;
use crate::learn::space::naming::unused_name;
use crate::logic::{Clause, Predicate, Symbol, Term};
use crate::task::{Mode, Role, Settings, Slot};

#[derive(Default)]
pub struct Invention {
    /// What is left to try, last first.
    waiting: Vec<Definition>,
    turns: u32,
}

struct Definition {
    mode: Mode,
    clauses: Vec<Clause>,
}

impl Strategy for Invention {
    fn turn(&mut self, store: &mut Store, budget: u64) -> Turn {
        let problem = store.problem;
        if self.turns == 0 {
            self.waiting = if problem.may_invent() && store.is_relational != Some(false) {
                definitions(store)
            } else {
                Vec::new()
            };
            self.waiting.reverse();
        }
        let (allowance, mut work) = ((TRIAL_WORK * WIDENING.pow(self.turns) as u64).min(budget), 0);
        while work < allowance && !problem.is_cancelled() {
            let Some(Definition { mode, clauses: definition }) = self.waiting.pop() else { break };
            let invented = definition[0].predicate();
            let max_clauses = problem.settings.program_limit().map(|limit| limit.saturating_sub(definition.len()));
            let wider = problem
                .with_background(&definition, Some(mode))
                .with_settings(Settings { max_clauses, ..problem.settings.clone() });
            let (clauses, own) = Trial { max_body: usize::MAX, turns: 2, has_table: true }.run(&wider);
            work += own;
            if clauses.iter().any(|clause| invented.is_some_and(|invented| clause.calls(invented))) {
                store.offer([clauses, definition].concat());
            }
        }
        self.turns += 1;
        Turn::widening(work.max(allowance), !self.waiting.is_empty())
    }
}

/// Unions of two predicates with the same types, first those that the pool's clauses use alike. If the bias asks for
/// invention, chains of two follow.
fn definitions(store: &Store) -> Vec<Definition> {
    let (problem, best) = (store.problem, store.leader());
    let is_plain = |mode: &&Mode| {
        let is_flat = |called: Predicate| {
            called != problem.target
                && mode.goal == called.most_general_goal()
                && problem.program.definition(called).is_some()
        };
        mode.predicate().is_some_and(is_flat) && mode.slots.iter().all(|slot| slot.role != Role::Constant)
    };
    let modes = || problem.bias.body.iter().filter(is_plain);
    let uses = |mode: &Mode| {
        best.clauses.iter().filter(|clause| mode.predicate().is_some_and(|called| clause.calls(called))).count()
    };
    // A union of tests saves nothing unless the theory repeats itself for each, while one of links may open new paths.
    let could_pay = |[first, second]: &[&Mode; 2]| {
        (uses(first).min(uses(second)) > 0 && best.clauses.len() > 1) || (first.slots.len() > 1 && !store.is_settled())
    };
    let alike =
        modes().array_combinations().filter(|[first, second]| first.slots == second.slots && first.goal != second.goal);
    let ranked =
        alike.filter(could_pay).sorted_by_key(|[first, second]| std::cmp::Reverse(uses(first).min(uses(second))));
    let chains = modes().cartesian_product(modes()).filter(|_| problem.settings.invention == Some(true));
    ranked
        .map(|[first, second]| union(problem, first, second))
        .chain(chains.filter_map(|(first, second)| chain(problem, first, second)))
        .collect()
}

fn union(problem: &Problem, first: &Mode, second: &Mode) -> Definition {
    let mode = Mode::flat(name(problem, first, "or", second), first.slots.clone());
    Definition {
        clauses: [first, second].map(|part| Clause::new(mode.goal.clone(), vec![part.goal.clone()])).into(),
        mode,
    }
}

fn chain(problem: &Problem, first: &Mode, second: &Mode) -> Option<Definition> {
    let [[from, middle], [next, to]]: [[Slot; 2]; 2] =
        [first.slots[..].try_into().ok()?, second.slots[..].try_into().ok()?];
    if middle.role == Role::Input || !next.accepts(middle.type_name) {
        return None;
    }
    let mode = Mode::flat(name(problem, first, "then", second), vec![from, to]);
    let step = |mode: &Mode, vars: [u32; 2]| mode.goal.map_vars(&mut |slot| Term::Var(vars[slot as usize]));
    Some(Definition {
        clauses: vec![Clause::new(mode.goal.clone(), vec![step(first, [0, 2]), step(second, [2, 1])])],
        mode,
    })
}

fn name(problem: &Problem, first: &Mode, joint: &str, second: &Mode) -> Symbol {
    let [first_name, second_name] =
        [first, second].map(|mode| mode.predicate().map_or("", |called| called.name.name()));
    unused_name(&problem.program, &format!("{first_name}_{joint}_{second_name}"), first.slots.len())
}
