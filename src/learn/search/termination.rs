//! Well-founded recursion: every recursive call moves one and the same argument down an order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::window;
use crate::engine::{Bindings, Engine, Limits, Outcome, Probe, VarSet};
use crate::learn::Problem;
use crate::logic::{Clause, Value};

const MAX_ROWS: usize = 1_000_000;

/// Whether `theory`'s recursive calls are well founded, as far as `examples` show.
///
/// In some argument, each call's value must be a smaller term than the head's or, between constants, the
/// steps from head to call must form no cycle. That order is the data's own, such as "is a child of".
pub fn is_well_founded<'a>(
    engine: &Engine,
    theory: impl Iterator<Item = &'a Clause> + Clone,
    examples: &[Value],
) -> bool {
    let recursive = theory.filter(|clause| clause.is_recursive());
    let Some(target) = recursive.clone().next().and_then(Clause::predicate) else { return true };
    let mut steps: Vec<Option<FxHashSet<(Value, Value)>>> = vec![Some(FxHashSet::default()); target.arity()];
    recursive.into_iter().all(|clause| add_steps(engine, clause, examples, &mut steps).is_some())
        && steps.iter().flatten().any(is_acyclic)
}

/// Whether the theory ends on a few of the examples when it really runs. A call that leaves some arguments
/// unbound can meet steps that the examples alone do not show.
pub fn really_ends(problem: &Problem, theory: &[Clause], clause: &Clause) -> bool {
    const EXAMPLES: usize = 20;
    if !clause.is_recursive() {
        return true;
    }
    let engine = problem.engine.with_theory(&[theory, std::slice::from_ref(clause)].concat());
    let mut solver = engine.solver(Limits { steps: 50_000 });
    let examples =
        [&problem.negatives, &problem.positives].into_iter().flat_map(|examples| window::sample(examples, EXAMPLES));
    examples.into_iter().all(|example| matches!(solver.prove(&example.into()), Outcome::Proved | Outcome::Failed))
}

/// An argument's steps become `None` once it is seen not to descend.
fn add_steps(
    engine: &Engine,
    clause: &Clause,
    examples: &[Value],
    steps: &mut [Option<FxHashSet<(Value, Value)>>],
) -> Option<()> {
    let mut table = Bindings::of_head(&clause.head, examples.iter().copied().enumerate());
    let mut bound: VarSet = clause.head.vars().into_iter().collect();
    let last_call = clause.body.iter().rposition(|literal| literal.predicate() == clause.predicate())?;
    for (position, literal) in clause.body[..=last_call].iter().enumerate() {
        if literal.predicate() == clause.predicate() {
            for ((from, to), known) in clause.head.args().iter().zip(literal.args().iter()).zip(&mut *steps) {
                let descends = |edges: &mut FxHashSet<_>| {
                    bound.contains_all_of(to)
                        && table.all_rows().map(|row| (from.instantiate(row), to.instantiate(row))).all(|(from, to)| {
                            if from.is_compound() || to.is_compound() {
                                return to.size() < from.size();
                            }
                            edges.insert((from, to));
                            from != to
                        })
                };
                known.take_if(|edges| !descends(edges));
            }
        }
        if position < last_call {
            table = table.extended(&Probe::new(engine, literal, &bound), MAX_ROWS)?;
            bound.bind(literal);
        }
    }
    Some(())
}

fn is_acyclic(edges: &FxHashSet<(Value, Value)>) -> bool {
    let mut nodes: FxHashMap<Value, (usize, Vec<Value>)> = FxHashMap::default();
    for &(from, to) in edges {
        nodes.entry(from).or_default().1.push(to);
        nodes.entry(to).or_default().0 += 1;
    }
    let mut free: Vec<Value> =
        nodes.iter().filter(|(_, (incoming, _))| *incoming == 0).map(|(&node, _)| node).collect();
    while let Some((_, successors)) = free.pop().and_then(|node| nodes.remove(&node)) {
        for successor in successors {
            if let Some((incoming, _)) = nodes.get_mut(&successor) {
                *incoming -= 1;
                free.extend((*incoming == 0).then_some(successor));
            }
        }
    }
    nodes.is_empty()
}
