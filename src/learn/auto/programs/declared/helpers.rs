//! Invented tests that recurse along a relation of their own, such as down each inner list of a list of lists.

use itertools::Itertools;

use crate::engine::{Limits, Outcome, Probe, VarSet};
use crate::learn::Problem;
use crate::learn::search::window;
use crate::learn::space::naming::invented_name;
use crate::logic::{Clause, Term, Value, Var};
use crate::task::{Mode, Role, Slot};

const MAX_TRIED: usize = 400;
const MAX_KEPT: usize = 24;
const SAMPLED_EXAMPLES: usize = 20;
/// How many values, within how many steps of the examples' arguments, a helper is tried on.
const MAX_VALUES: usize = 300;
const MAX_DISTANCE: usize = 3;
const STEPS_PER_VALUE: u64 = 2000;

/// Helpers that hold if steps lead to where one test holds, with another holding on the way or not. There is one
/// for each way of telling the values near the examples apart, and each ends on all of those.
pub fn recursive_tests(problem: &Problem) -> Vec<(Mode, Vec<Clause>)> {
    let is_plain = |mode: &&Mode| {
        let is_flat =
            mode.predicate().is_some_and(|called| called != problem.target && mode.goal == called.most_general_goal());
        is_flat && mode.slots.iter().all(|slot| slot.role != Role::Constant)
    };
    let is_step =
        |mode: &&Mode| matches!(mode.slots[..], [from, to] if from.role != Role::Output && to.role != Role::Input);
    let plain = || problem.bias.body.iter().filter(is_plain);
    let steps = plain().filter(is_step).collect_vec();
    let tests = plain().filter(|mode| mode.slots.len() == 1).chain(steps.iter().copied()).collect_vec();
    let values = near_the_examples(problem, &steps);

    let name = invented_name(problem.engine.program(), problem.target, &[]);
    let helper = |var: Var| Term::compound(name, [Term::Var(var)]);
    let call = |mode: &Mode, second: Var| mode.goal.map_vars(&mut |slot| Term::Var(if slot == 0 { 0 } else { second }));
    let on_the_way = [None].into_iter().chain(tests.iter().copied().map(Some));
    let typed = itertools::iproduct!(&steps, &tests, on_the_way).filter(|(step, end, on_the_way)| {
        let slots = [step.slots[1], end.slots[0]].into_iter().chain(on_the_way.map(|test| test.slots[0]));
        slots.into_iter().all(|slot| slot.accepts(step.slots[0].type_name))
    });
    let helpers = typed.take(MAX_TRIED).filter_map(|(step, end, on_the_way)| {
        let body = on_the_way.map(|test| call(test, 2)).into_iter().chain([call(step, 1), helper(1)]).collect();
        let definition = vec![Clause::new(helper(0), vec![call(end, 1)]), Clause::new(helper(0), body).renumbered()];
        let mode = Mode::flat(name, vec![Slot::new(Role::Input, step.slots[0].type_name)]);
        Some((extension(problem, &definition, &values)?, mode, definition))
    });
    let distinct = helpers.unique_by(|(extension, ..)| extension.clone());
    distinct.take(MAX_KEPT).map(|(_, mode, definition)| (mode, definition)).collect()
}

fn near_the_examples(problem: &Problem, steps: &[&Mode]) -> Vec<Value> {
    let probes =
        steps.iter().map(|step| Probe::new(&problem.engine, &step.goal, &VarSet::from_iter([0]))).collect_vec();
    let examples =
        [&problem.positives, &problem.negatives].map(|class| window::sample(class, SAMPLED_EXAMPLES)).concat();
    let arguments = examples.iter().flat_map(|example| example.args()).copied().collect_vec();
    (0..MAX_DISTANCE).fold(arguments, |values, _| {
        let next = itertools::iproduct!(&values, &probes).flat_map(|(&value, probe)| probe.answers(&[value]).cells);
        values.iter().chain(next).copied().unique().take(MAX_VALUES).collect()
    })
}

/// Where the helper holds. `None` if it runs away, or if its recursive clause adds nothing. A value of another type
/// may raise an error, which counts as failing.
fn extension(problem: &Problem, definition: &[Clause], values: &[Value]) -> Option<Vec<bool>> {
    let holds_with = |clauses: &[Clause]| -> Option<Vec<bool>> {
        let engine = problem.engine.with_theory(clauses);
        let mut solver = engine.solver(Limits { steps: STEPS_PER_VALUE });
        let holds = |&value: &Value| match solver.solve(&clauses[0].head, &[value], |_| false) {
            Outcome::Undecided(_) => None,
            outcome => Some(outcome.is_proved()),
        };
        values.iter().map(holds).collect()
    };
    holds_with(definition)
        .filter(|holds| holds.contains(&false) && Some(holds) != holds_with(&definition[..1]).as_ref())
}
