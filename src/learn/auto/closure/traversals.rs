//! Predicates that hold if a test does at every link of a chain, to its end. One may be the test of another.

use itertools::Itertools;

use super::steps::{self, FROM, Step, TO};
use crate::learn::auto::store::Store;
use crate::learn::space::naming::unused_name;
use crate::logic::{Clause, Predicate, Symbol, Term};
use crate::task::{Mode, Role};

/// The most theories that are run.
const MAX_TRIED: usize = 400;

/// For a target of one argument. Gives the work.
pub fn offer(store: &mut Store) -> u64 {
    let problem = store.problem;
    if problem.target.arity() != 1 || !problem.theory.is_empty() || store.is_settled() {
        return 0;
    }
    let is_over_facts = |mode: &&Mode| {
        mode.goal
            .predicate()
            .is_some_and(|called| problem.program.relation(called).is_some() && mode.goal == called.most_general_goal())
    };
    let modes = problem
        .bias
        .body
        .iter()
        .filter(is_over_facts)
        .filter(|mode| mode.slots.iter().all(|slot| slot.role != Role::Constant));
    let [unary, binary] = [1, 2].map(|arity| {
        modes.clone().filter(|mode| mode.slots.len() == arity).filter_map(Mode::predicate).unique().collect_vec()
    });
    let of = |called: &Predicate, subject: &Term| Term::compound(called.name, [subject.clone()]);
    let link = |called: &Predicate| Term::compound(called.name, [FROM, Term::Var(2)]);
    let linked =
        binary.iter().cartesian_product(&unary).map(|(called, test)| vec![link(called), of(test, &Term::Var(2))]);
    let tests = unary
        .iter()
        .map(|test| vec![of(test, &FROM)])
        .chain(binary.iter().map(|called| vec![link(called)]))
        .chain(linked)
        .collect_vec();

    // A chain has one next link, and a cycle would have no end.
    let starts = problem
        .program
        .predicates()
        .iter()
        .filter(|called| binary.contains(called))
        .filter_map(|&called| problem.program.relation(called));
    let starts = starts.flat_map(|facts| facts.columns()[0].iter().copied()).take(MAX_TRIED * 50).collect();
    let is_chain = |step: &Step| {
        let forwards = step.ways[0][0].predicate().filter(|called| step.ways[0][0] == called.most_general_goal());
        let is_functional = forwards
            .and_then(|called| problem.program.relation(called))
            .is_some_and(|facts| facts.columns()[0].iter().all_unique());
        step.ways.len() == 1
            && step.ways[0].len() == 1
            && is_functional
            && step.reach(problem, &starts).is_some_and(|reach| !reach.has_cycle)
    };
    let chains =
        steps::all(problem, false).into_iter().filter(is_chain).map(|step| step.ways[0][0].clone()).collect_vec();
    let traversal = |name: Symbol, next: &Term, end: &Predicate, test: &[Term]| {
        let (head, again) = (Term::compound(name, [FROM]), Term::compound(name, [TO]));
        vec![
            Clause::new(head.clone(), vec![of(end, &FROM)]),
            Clause::new(head, [test, &[next.clone(), again]].concat()).renumbered(),
        ]
    };
    let shapes = || chains.iter().cartesian_product(&unary);
    let simple =
        shapes().cartesian_product(&tests).map(|((next, end), test)| traversal(problem.target.name, next, end, test));
    let nested = shapes().cartesian_product(&tests).cartesian_product(&binary).filter(|_| problem.may_invent()).map(
        |(((next, end), test), part)| {
            let last = test[test.len() - 1].predicate().map_or("", |called| called.name.name());
            let inner = Predicate::new(unused_name(&problem.program, &format!("each_{last}"), 1), 1);
            [
                traversal(problem.target.name, next, end, &[link(part), of(&inner, &Term::Var(2))]),
                traversal(inner.name, next, end, test),
            ]
            .concat()
        },
    );
    let language = store.refiner.language;
    let is_admitted = |theory: &Vec<Clause>| theory.len() > 2 || theory.iter().all(|clause| language.admits(clause));
    let theories = simple.chain(nested).filter(is_admitted).take(MAX_TRIED).collect_vec();
    let work = theories.len() as u64 * 4 * store.pool.work_per_entry();
    for theory in theories.into_iter().take_while(|_| !problem.is_cancelled()) {
        let sample = &problem.positives[..problem.positives.len().min(8)];
        if 2 * problem.proved_with(&theory, sample).count_ones(..) > sample.len() {
            store.offer(theory);
        }
    }
    work
}
