//! A clause compiled to a backtracking join, to ask whether it covers an example.

use smallvec::{SmallVec, smallvec};

use super::{Cancel, Engine, Limits, Probe, VarSet};
use crate::logic::{Clause, Term, Value, Var};

/// In units of effort.
pub(super) const BETWEEN_CANCEL_CHECKS: i64 = 256;

/// How a join ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Found,
    Exhausted,
    /// It met an error, a limit or an answer with variables: only the solver can say what that means.
    Unsure,
}

/// The values of a clause's variables.
pub(super) type Binding = SmallVec<[Value; 16]>;

pub struct Query<'e> {
    head: Term,
    width: usize,
    /// Parts of the body that share only head variables, so that failing one never retries another.
    components: Vec<Vec<Probe<'e>>>,
    pub(super) needs_solver: bool,
    cancel: &'e Cancel,
}

impl<'e> Query<'e> {
    /// How many answers one example's join may try.
    pub const EFFORT: i64 = 1_000_000;

    pub fn new(engine: &'e Engine, clause: &Clause) -> Self {
        let probes = compile_body(clause, |literal, bound| Probe::with_repeats(engine, literal, bound));
        let needs_solver = probes.iter().any(|probe| probe.cost() > 1);
        let mut components: Vec<Vec<Probe>> = Vec::new();
        if probes.iter().all(Probe::is_pure) {
            components.resize_with(probes.len(), Vec::new);
            probes
                .into_iter()
                .zip(component_numbers(clause))
                .for_each(|(probe, number)| components[number].push(probe));
            components.retain(|component| !component.is_empty());
        } else {
            components.push(probes);
        }
        Self {
            head: clause.head.clone(),
            width: clause.var_count() as usize,
            components,
            needs_solver,
            cancel: &engine.cancel,
        }
    }

    /// The effort that takes no longer than the solver's `limits`.
    #[inline]
    pub(super) fn effort(&self, limits: Limits) -> i64 {
        (if self.needs_solver { limits.steps / Probe::SOLVER_COST } else { limits.steps / 2 }) as i64
    }

    /// Subtracts the answers tried from `effort`, and is unsure once that is spent.
    pub fn search(&self, example: Value, effort: &mut i64) -> Search {
        let mut binding = new_binding(self.width);
        if !match_head(&self.head, example, &mut binding) {
            return Search::Exhausted;
        }
        let mut results = self.components.iter().map(|probes| join(probes, &mut binding, effort, self.cancel));
        results.find(|&result| result != Search::Found).unwrap_or(Search::Found)
    }
}

#[inline]
fn new_binding(width: usize) -> Binding {
    if width <= 16 { Binding::from_buf([Value::NIL; 16]) } else { smallvec![Value::NIL; width] }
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

/// Binds the head's variables to the parts of `example`.
#[inline]
pub(super) fn match_head(head: &Term, example: Value, binding: &mut [Value]) -> bool {
    // Binding first and comparing after needs no record of which variables were seen.
    fn bind(pattern: &Term, value: Value, binding: &mut [Value]) -> bool {
        match (pattern, value.as_compound()) {
            (Term::Var(var), _) => {
                binding[*var as usize] = value;
                true
            }
            (Term::Compound(name, patterns), Some((functor, args))) => {
                *name == functor
                    && patterns.len() == args.len()
                    && patterns.iter().zip(args).all(|(p, &a)| bind(p, a, binding))
            }
            _ => pattern.as_value() == Some(value),
        }
    }
    fn agrees(pattern: &Term, value: Value, binding: &[Value]) -> bool {
        match pattern {
            Term::Var(var) => binding[*var as usize] == value,
            Term::Compound(_, patterns) => patterns.iter().zip(value.args()).all(|(p, &a)| agrees(p, a, binding)),
            Term::Ground(_) => true,
        }
    }
    if let (Term::Compound(name, patterns), Some((functor, args))) = (head, example.as_compound())
        && patterns.iter().zip(0..).all(|(pattern, position)| matches!(pattern, Term::Var(var) if *var == position))
    {
        binding.iter_mut().zip(args).for_each(|(place, &arg)| *place = arg);
        return *name == functor && patterns.len() == args.len();
    }
    bind(head, example, binding) && agrees(head, example, binding)
}

fn join(probes: &[Probe], binding: &mut [Value], effort: &mut i64, cancel: &Cancel) -> Search {
    let Some((probe, rest)) = probes.split_first() else { return Search::Found };
    let answers = probe.answers(binding);
    *effort -= 1;
    if *effort % BETWEEN_CANCEL_CHECKS == 0 && cancel.is_cancelled() {
        return Search::Unsure;
    }
    for answer in answers.iter(probe.outputs.len()) {
        if rest.is_empty() {
            return Search::Found;
        }
        if *effort < 0 {
            return Search::Unsure;
        }
        probe.outputs.iter().zip(answer).for_each(|(&var, &value)| binding[var as usize] = value);
        match join(rest, binding, effort, cancel) {
            Search::Exhausted => {}
            settled => return settled,
        }
    }
    if answers.is_complete { Search::Exhausted } else { Search::Unsure }
}

/// For each body literal, the first literal that it is linked to by variables outside the head.
fn component_numbers(clause: &Clause) -> Vec<usize> {
    let in_head = clause.head.vars();
    let local = |literal: &Term| literal.vars().into_iter().filter(|var| !in_head.contains(var)).collect();
    let vars: Vec<SmallVec<[Var; 8]>> = clause.body.iter().map(local).collect();
    let mut numbers: Vec<usize> = (0..vars.len()).collect();
    for later in 0..vars.len() {
        for earlier in (0..later).filter(|&earlier| vars[earlier].iter().any(|var| vars[later].contains(var))) {
            let (kept, merged) = (numbers[earlier].min(numbers[later]), numbers[earlier].max(numbers[later]));
            numbers.iter_mut().filter(|number| **number == merged).for_each(|number| *number = kept);
        }
    }
    numbers
}
