//! Tests a clause of hundreds of literals in polynomial time, by arc consistency.
//!
//! It keeps the values that each variable may still take. An example that it blocks is not covered; one
//! that it lets through is covered unless the body has a cycle that no one binding satisfies.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::{Probe, VarSet};
use crate::learn::classic::bottom_up::Judge;
use crate::logic::{Clause, Substitution, Term, Value, Var};

/// A literal with more choices of inputs than this, or more answers, is taken to hold.
const MAX_TUPLES: usize = 2000;

pub struct Propagation<'a> {
    judge: &'a Judge<'a>,
    head: &'a Term,
    constraints: Vec<Constraint<'a>>,
    /// For each variable, the literals that hold it.
    uses: Vec<Vec<usize>>,
}

struct Constraint<'a> {
    probe: Probe<'a>,
    /// The inputs, then the outputs.
    vars: SmallVec<[Var; 4]>,
}

/// A variable's possible values, sorted by id. `None` while nothing is known of it.
type Domain = Option<SmallVec<[Value; 4]>>;

impl<'a> Propagation<'a> {
    pub fn new(judge: &'a Judge<'a>, clause: &'a Clause) -> Self {
        let mut bound: VarSet = clause.head.vars().into_iter().collect();
        let (mut constraints, mut uses) = (Vec::new(), vec![Vec::new(); clause.var_count() as usize]);
        for literal in &clause.body {
            let probe = Probe::new(judge.engine, literal, &bound);
            let inputs = literal.vars().into_iter().filter(|&var| bound.contains(var));
            let vars: SmallVec<[Var; 4]> = inputs.chain(probe.outputs.iter().copied()).collect();
            vars.iter().for_each(|&var| uses[var as usize].push(constraints.len()));
            constraints.push(Constraint { probe, vars });
            bound.bind(literal);
        }
        judge.spend(10 * constraints.len() as u64);
        Self { judge, head: &clause.head, constraints, uses }
    }

    /// How many body literals it takes to rule the example out: 0 if the head does.
    pub fn blocked_at(&self, example: Value) -> Option<usize> {
        let mut theta = Substitution::default();
        if !theta.match_onto(self.head, &example.into()) || self.judge.is_spent() {
            return Some(0);
        }
        let mut domains: Vec<Domain> =
            (0..self.uses.len() as Var).map(|var| Some([theta.get(var)?.as_value()?].into_iter().collect())).collect();
        let mut binding = vec![Value::NIL; domains.len()];
        let mut tables: Vec<Option<Vec<Value>>> = Vec::new();
        for (position, constraint) in self.constraints.iter().enumerate() {
            tables.push(self.tuples(constraint, &domains, &mut binding));
            let mut pending: SmallVec<[usize; 16]> = [position].into_iter().collect();
            while let Some(next) = pending.pop() {
                let (vars, Some(tuples)) = (&self.constraints[next].vars, &mut tables[next]) else { continue };
                self.judge.spend(2 + tuples.len() as u64);
                keep_possible(tuples, vars, &domains);
                if tuples.is_empty() {
                    return Some(position + 1);
                }
                for (column, &var) in vars.iter().enumerate() {
                    let mut values: SmallVec<[Value; 4]> =
                        tuples.iter().skip(column).step_by(vars.len()).copied().collect();
                    values.sort_unstable_by_key(|value| value.id());
                    values.dedup();
                    if domains[var as usize].as_ref().is_none_or(|old| values.len() < old.len()) {
                        domains[var as usize] = Some(values);
                        pending.extend(
                            self.uses[var as usize].iter().copied().filter(|&other| other <= position && other != next),
                        );
                    }
                }
            }
        }
        None
    }

    /// The literal's answers for every choice of inputs, one after another. `None` if they cannot be listed.
    fn tuples(&self, constraint: &Constraint, domains: &[Domain], binding: &mut [Value]) -> Option<Vec<Value>> {
        let Constraint { probe, vars } = constraint;
        let inputs = &vars[..vars.len() - probe.outputs.len()];
        let choices: SmallVec<[&[Value]; 4]> =
            inputs.iter().map(|&var| domains[var as usize].as_deref()).collect::<Option<_>>()?;
        let count = choices
            .iter()
            .try_fold(1, |count, values| Some(count * values.len()).filter(|&count| count <= MAX_TUPLES))?;
        self.judge.spend(count as u64 * if probe.is_pure() { 1 } else { 8 });
        let mut tuples = Vec::new();
        for choice in 0..count {
            inputs.iter().zip(&choices).fold(choice, |rest, (&var, values)| {
                binding[var as usize] = values[rest % values.len()];
                rest / values.len()
            });
            let answers = probe.answers(binding);
            if tuples.len() + answers.cells.len() > MAX_TUPLES * vars.len() {
                return None;
            }
            for answer in answers.iter(probe.outputs.len()) {
                tuples.extend(inputs.iter().map(|&var| binding[var as usize]).chain(answer.iter().copied()));
            }
        }
        (!vars.is_empty()).then_some(tuples)
    }
}

fn keep_possible(tuples: &mut Vec<Value>, vars: &[Var], domains: &[Domain]) {
    let is_possible = |tuple: &&[Value]| {
        tuple.iter().zip(vars).all(|(value, &var)| {
            domains[var as usize]
                .as_ref()
                .is_none_or(|values| values.binary_search_by_key(&value.id(), |known| known.id()).is_ok())
        })
    };
    if !tuples.chunks(vars.len()).all(|tuple| is_possible(&tuple)) {
        *tuples = tuples.chunks(vars.len()).filter(is_possible).flatten().copied().collect_vec();
    }
}
