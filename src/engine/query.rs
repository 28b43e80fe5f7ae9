//! A clause compiled to a backtracking join, to ask whether it covers an example.

use super::matcher::Matcher;
use super::{Cancel, Engine, Limits, Probe, VarSet};
use crate::logic::{Clause, Term, Value};

/// In units of budget.
pub(super) const BETWEEN_CANCEL_CHECKS: i64 = 256;

/// How a join ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinResult {
    Found,
    Exhausted,
    /// It met an error, a limit or an answer with variables: only the solver can say what that means.
    Unsure,
}

pub struct Query<'e> {
    head: Matcher,
    width: usize,
    /// Parts of the body that share only head variables, so that failing one never retries another.
    components: Vec<Vec<Probe<'e>>>,
    pub(super) needs_solver: bool,
    pub(super) is_pure: bool,
    cancel: &'e Cancel,
}

impl<'e> Query<'e> {
    /// How many answers one example's join may try.
    pub const LOOKUPS: i64 = 1_000_000;

    pub fn new(engine: &'e Engine, clause: &Clause) -> Self {
        let probes = compile_body(clause, |literal, bound| Probe::with_repeats(engine, literal, bound));
        let needs_solver = probes.iter().any(|probe| probe.cost() > 1);
        let is_pure = probes.iter().all(Probe::is_pure);
        let components = if is_pure { plan(clause, probes) } else { vec![probes] };
        Self {
            head: Matcher::new(&clause.head),
            width: clause.var_count() as usize,
            components,
            needs_solver,
            is_pure,
            cancel: &engine.cancel,
        }
    }

    /// The budget that takes no longer than the solver's `limits`.
    #[inline]
    pub(super) fn budget(&self, limits: Limits) -> i64 {
        (if self.needs_solver { limits.steps / Probe::SOLVER_COST } else { limits.steps / 2 }) as i64
    }

    /// Subtracts the answers tried from `budget`, and is unsure once that is spent.
    pub fn search(&self, example: Value, budget: &mut i64) -> JoinResult {
        let (mut few, mut many) = ([Value::NIL; 16], Vec::new());
        let binding = few.get_mut(..self.width).unwrap_or_else(|| {
            many.resize(self.width, Value::NIL);
            &mut many
        });
        if !self.head.matches(example, binding) {
            return JoinResult::Exhausted;
        }
        for probes in &self.components {
            match join(probes, binding, budget, self.cancel) {
                JoinResult::Found => {}
                other => return other,
            }
        }
        JoinResult::Found
    }
}

/// Compiles each literal for the variables that the head and the literals before it bind.
pub(super) fn compile_body<'e>(clause: &Clause, compile: impl Fn(&Term, &VarSet) -> Probe<'e>) -> Vec<Probe<'e>> {
    let mut bound: VarSet = clause.head.vars().into_iter().collect();
    let mut next = |literal| {
        let probe = compile(literal, &bound);
        bound.bind(literal);
        probe
    };
    clause.body.iter().map(&mut next).collect()
}

fn join(mut probes: &[Probe], binding: &mut [Value], budget: &mut i64, cancel: &Cancel) -> JoinResult {
    while let Some((probe, rest)) = probes.split_first() {
        let answers = probe.answers(binding);
        *budget -= 1;
        if *budget % BETWEEN_CANCEL_CHECKS == 0 && cancel.is_cancelled() {
            return JoinResult::Unsure;
        }
        let outputs = &probe.outputs[..];
        let bind = |binding: &mut [Value], answer: &[Value]| {
            outputs.iter().zip(answer).for_each(|(&var, &value)| binding[var as usize] = value)
        };
        match answers.count {
            1.. if rest.is_empty() => break,
            1.. if *budget < 0 => return JoinResult::Unsure,
            // With nothing to come back to, the next literal needs no call of its own.
            1 if answers.is_complete => bind(binding, answers.cells),
            _ => {
                for answer in answers.iter(outputs.len()) {
                    bind(binding, answer);
                    match join(rest, binding, budget, cancel) {
                        JoinResult::Exhausted if *budget >= 0 => {}
                        JoinResult::Found => return JoinResult::Found,
                        _ => return JoinResult::Unsure,
                    }
                }
                return if answers.is_complete { JoinResult::Exhausted } else { JoinResult::Unsure };
            }
        }
        probes = rest;
    }
    JoinResult::Found
}

/// Splits a body of pure literals into its components, shortest first. Within one, each test runs as soon as the
/// literals that bind its variables have.
fn plan<'e>(clause: &Clause, probes: Vec<Probe<'e>>) -> Vec<Vec<Probe<'e>>> {
    let mut components: Vec<Vec<Probe>> = probes.iter().map(|_| Vec::new()).collect();
    for ((probe, literal), number) in probes.into_iter().zip(&clause.body).zip(component_numbers(clause)) {
        let (component, vars) = (&mut components[number], literal.vars());
        let feeds = |earlier: &Probe| earlier.outputs.iter().any(|var| vars.contains(var));
        let after_inputs = component.iter().rposition(feeds).map_or(0, |position| position + 1);
        let tests = component[after_inputs..].iter().take_while(|earlier| earlier.outputs.is_empty()).count();
        component.insert(if probe.outputs.is_empty() { after_inputs + tests } else { component.len() }, probe);
    }
    components.retain(|component| !component.is_empty());
    components.sort_by_key(Vec::len);
    components
}

/// For each body literal, the first literal that it is linked to by variables outside the head.
fn component_numbers(clause: &Clause) -> Vec<usize> {
    const IN_HEAD: usize = usize::MAX;
    let mut first_with = vec![None; clause.var_count() as usize];
    clause.head.for_each_var(&mut |var| first_with[var as usize] = Some(IN_HEAD));
    let mut numbers: Vec<usize> = (0..clause.body.len()).collect();
    for (later, literal) in clause.body.iter().enumerate() {
        literal.for_each_var(&mut |var| {
            let earlier = *first_with[var as usize].get_or_insert(later);
            if earlier != IN_HEAD && numbers[earlier] != numbers[later] {
                let (kept, merged) = (numbers[earlier].min(numbers[later]), numbers[earlier].max(numbers[later]));
                numbers[..=later].iter_mut().filter(|number| **number == merged).for_each(|number| *number = kept);
            }
        });
    }
    numbers
}
