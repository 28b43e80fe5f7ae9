//! The strategy for recursion over facts.
//!
//! For each way to step between things, "any number of steps" is worked out as a relation, and a short search for
//! plain clauses may use it. A clause that starts with it folds into a base and a step. Otherwise it stays as an
//! invented predicate, which may be negated or counted.

mod steps;
mod traversals;

use std::sync::Arc;

use itertools::Itertools;

use self::steps::{FROM, Reach, Step, TO};
use super::scheduler::{Strategy, Turn};
use super::store::Store;
use super::trial::Trial;
use super::tuning::{TRIAL_WORK, WIDENING};
use crate::engine::Part;
use crate::learn::space::naming::unused_name;
use crate::learn::{Data, Problem};
use crate::logic::{Clause, FxIndexSet, Predicate, Symbol, Term, Value, Var, canonical};
use crate::task::{Mode, Role, Slot};

#[derive(Default)]
pub struct Closure {
    /// What is left to try, last first: each step, and whether to keep its closure as a predicate.
    waiting: Vec<(Step, bool)>,
    starts: FxIndexSet<Value>,
    turns: u32,
}

impl Strategy for Closure {
    fn turn(&mut self, store: &mut Store, budget: u64) -> Turn {
        let (problem, best) = (store.problem, store.leader());
        let mut work = 0;
        if self.turns == 0 {
            let is_over_facts = problem.positives.iter().all(|example| example.depth() <= 1);
            // No recursive theory is shorter than one convincing clause.
            if !problem.may_recurse() || !is_over_facts || (store.is_settled() && best.clauses.len() <= 1) {
                return Turn::NOTHING;
            }
            let steps = steps::all(problem, store.refiner.language.negation);
            let simple = steps.iter().take_while(|step| step.ways[0].len() == 1).count();
            let kept =
                steps[..simple].iter().filter(|_| problem.may_invent()).map(|step| (step.clone(), true)).collect_vec();
            let mut folded = steps.into_iter().map(|step| (step, false));
            self.waiting =
                folded.by_ref().take(simple).collect_vec().into_iter().chain(kept).chain(folded).rev().collect();
            let examples = problem.positives.iter().chain(&problem.negatives).chain(&problem.unlabelled.atoms);
            self.starts = if self.waiting.is_empty() {
                FxIndexSet::default()
            } else {
                examples.flat_map(|example| example.args()).copied().collect()
            };
            work += traversals::offer(store);
            // The textbook's theory needs no search, so every step gets that much at once.
            for (step, _) in self.waiting.iter().rev().take(simple).filter(|_| problem.target.arity() == 2) {
                work += offer_transitive_closure(store, step, &self.starts);
            }
        }
        let allowance = (TRIAL_WORK * WIDENING.pow(self.turns) as u64).min(budget);
        while work < allowance && !problem.is_cancelled() && !is_solved(store) {
            let Some((step, is_kept)) = self.waiting.pop() else { break };
            let Some(reach) = step.reach(problem, &self.starts) else { continue };
            work += reach.work
                + if is_kept { try_as_predicate(store, &step, &reach) } else { try_folding(store, &step, &reach) };
        }
        self.turns += 1;
        Turn::widening(work.max(allowance), !self.waiting.is_empty() && !is_solved(store))
    }
}

fn is_solved(store: &Store) -> bool {
    store.is_exact() && store.leader().is_recursive()
}

fn offer_transitive_closure(store: &mut Store, step: &Step, starts: &FxIndexSet<Value>) -> u64 {
    let problem = store.problem;
    let Some(reach) = step.reach(problem, starts) else { return 200 * step.ways.len() as u64 };
    let is_reached = |example: &&Value| {
        reach.reached.get(&example.args()[0]).is_some_and(|reached| reached.contains(&example.args()[1]))
    };
    if 2 * problem.positives.iter().filter(is_reached).count() > problem.positives.len() {
        offer_folded(store, step, &reach, 0, |step| step.definition(problem.target.name));
    }
    reach.work
}

fn try_folding(store: &mut Store, step: &Step, reach: &Reach) -> u64 {
    let star = Symbol::new("$steps");
    let (clauses, work) =
        Trial { max_body: 3, turns: 1, has_table: false }.run(&with_closure(store.problem, step, star, reach, true));
    // The head's variable must do nothing but start the steps, for the clause to hold of wherever they lead.
    let unfolded = |clause: &Clause| {
        let (place, [from, to]) =
            clause.body.iter().enumerate().find_map(|(place, literal)| Some((place, literal.args_of(star)?)))?;
        let position = clause
            .head
            .args()
            .iter()
            .position(|arg| *arg == from)
            .filter(|_| from.as_var().is_some_and(|var| clause.occurrences()[var as usize] == 2))?;
        let base = clause
            .without_literal(place)
            .map_vars(&mut |var| if Term::Var(var) == from { to.clone() } else { Term::Var(var) });
        Some((position, base.renumbered()))
    };
    let Some((position, _)) = clauses.iter().find_map(unfolded) else { return work };
    let bases = clauses
        .iter()
        .map(|clause| unfolded(clause).map_or_else(|| clause.clone(), |(_, base)| base))
        .unique_by(canonical)
        .collect_vec();
    if !bases.iter().any(|base| base.calls(Predicate::new(star, 2))) {
        offer_folded(store, step, reach, position, |_| bases.clone());
    }
    work
}

/// Offers the `bases` with a clause that moves the argument at `position` by a step, and with a union of steps also
/// as a predicate of its own. What the user has written already is left out.
fn offer_folded(store: &mut Store, step: &Step, reach: &Reach, position: usize, bases: impl Fn(&Step) -> Vec<Clause>) {
    let (problem, head) = (store.problem, store.problem.target.most_general_goal());
    let name = unused_name(&problem.program, &step.name, 2);
    let named = Step { ways: vec![vec![Term::compound(name, [FROM, TO])]], ..step.clone() };
    let as_union = (step.ways.len() > 1 && problem.may_invent()).then(|| (named, step.definition(name)));
    for (step, helper) in [(step.clone(), Vec::new())].into_iter().chain(as_union) {
        let (arity, next) = (head.var_count(), Term::Var(head.var_count()));
        let recursive = |way: &Vec<Term>| {
            let moved = |var: Var| {
                [Term::Var(position as Var), next.clone()].get(var as usize).cloned().unwrap_or(Term::Var(var + arity))
            };
            let call = head.map_vars(&mut |var| if var as usize == position { next.clone() } else { Term::Var(var) });
            Clause::new(
                head.clone(),
                way.iter().map(|literal| literal.map_vars(&mut |var| moved(var))).chain([call]).collect(),
            )
            .renumbered()
        };
        let is_written = |clause: &Clause| problem.theory.iter().any(|written| canonical(written) == canonical(clause));
        let own = bases(&step)
            .into_iter()
            .chain(step.ways.iter().map(recursive))
            .filter(|clause| !is_written(clause))
            .collect_vec();
        if !problem.bias.is_declared
            || !helper.is_empty()
            || own.iter().all(|clause| store.refiner.language.admits(clause))
        {
            let table =
                (reach.has_cycle && !problem.program.is_tabled(problem.target)).then(|| Clause::table(problem.target));
            store.offer(table.into_iter().chain(own).chain(helper).collect());
        }
    }
}

fn try_as_predicate(store: &mut Store, step: &Step, reach: &Reach) -> u64 {
    let invented = Predicate::new(unused_name(&store.problem.program, &format!("{}_chain", step.name), 2), 2);
    let (clauses, work) = Trial { max_body: 4, turns: 1, has_table: true }.run(&with_closure(
        store.problem,
        step,
        invented.name,
        reach,
        false,
    ));
    if clauses.iter().any(|clause| clause.calls(invented)) && store.problem.theory.is_empty() {
        let longer = |way: &Vec<Term>| {
            let first =
                way.iter().map(|literal| literal.map_vars(&mut |var| Term::Var(if var == 1 { 30 } else { var })));
            Clause::new(
                invented.most_general_goal(),
                first.chain([Term::compound(invented.name, [Term::Var(30), TO])]).collect(),
            )
            .renumbered()
        };
        let definition = step.definition(invented.name).into_iter().chain(step.ways.iter().map(longer));
        // Tabling also gives each answer once, as the relation did, where two paths lead to it.
        let is_counted = clauses.iter().flat_map(|clause| &clause.body).any(|literal| literal.as_aggregate().is_some());
        let table = (reach.has_cycle || is_counted).then(|| Clause::table(invented));
        store.offer(clauses.into_iter().chain(table).chain(definition).collect());
    }
    work
}

/// The problem with nothing written, in which `name/2` holds of what the steps reach.
fn with_closure(problem: &Problem, step: &Step, name: Symbol, reach: &Reach, is_reflexive: bool) -> Problem {
    let mut data = Data { theory: Vec::new(), ..Data::clone(problem) };
    Arc::make_mut(&mut data.program)
        .define(Predicate::new(name, 2), vec![Part::Facts(Arc::new(reach.relation(is_reflexive)))]);
    data.bias
        .body
        .insert(0, Mode::flat(name, [Role::Input, Role::Output].map(|role| Slot::new(role, step.type_name)).into()));
    problem.with_data(data)
}
