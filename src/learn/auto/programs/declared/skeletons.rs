//! Skeletons: clauses in which every literal serves to compute the head's outputs or a recursive call's inputs.
//! They are listed by size, and tests are added to them later.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::engine::Engine;
use crate::engine::recursive::{Compiled, Flow, Runner, Verdict};
use crate::learn::Problem;
use crate::learn::space::language::{Draft, Language, State, Variable};
use crate::learn::space::refine::{Pattern, for_each_pattern};
use crate::logic::{Clause, Term, Value, Var, canonical, sym};
use crate::task::{Mode, Role, Slot};

/// No more clauses of one size than this are kept.
const MAX_PER_SIZE: usize = 4000;
const MAX_WORK_PER_SIZE: u64 = 5_000_000;

/// A clause of a candidate program.
pub struct Runnable<'e> {
    pub draft: Draft,
    pub code: Compiled<'e>,
}

impl<'e> Runnable<'e> {
    pub fn new(engine: &'e Engine, draft: Draft, flow: &Flow) -> Self {
        Self { code: Compiled::new(engine, &draft.clause, flow), draft }
    }
}

pub struct Skeletons<'e> {
    engine: &'e Engine,
    language: Language<'e>,
    flow: &'e Flow,
    pub modes: Vec<&'e Mode>,
    call: Mode,
    /// A recursive call must end on these.
    examples: &'e [Value],
    /// No larger clause will be asked for.
    pub largest: usize,
    unfinished: Vec<Draft>,
    /// The clauses without a recursive call, and those with one, by size.
    pub bases: Vec<Vec<Rc<Runnable<'e>>>>,
    pub steps: Vec<Vec<Rc<Runnable<'e>>>>,
    pub work: u64,
}

impl<'e> Skeletons<'e> {
    pub fn new(problem: &'e Problem, head: &Mode, flow: &'e Flow, examples: &'e [Value], largest: usize) -> Self {
        let (engine, language, target) = (&problem.engine, super::language(problem), problem.target);
        let is_usable =
            |mode: &&Mode| mode.predicate().is_some_and(|called| called != target && engine.program().can_call(called));
        let is_output = |position: usize| flow.outputs.contains(&position);
        let slot = |(position, slot): (usize, &Slot)| {
            Slot::new(if is_output(position) { Role::Output } else { Role::Input }, slot.type_name)
        };
        let call = Mode::flat(target.name, head.slots.iter().enumerate().map(slot).collect());
        let variable = |slot: &Slot| Variable {
            type_name: slot.type_name,
            depth: 0,
            state: if slot.role == Role::Output { State::Awaited } else { State::Bound },
        };
        let root =
            Draft { clause: Clause::fact(call.goal.clone()), variables: call.slots.iter().map(variable).collect() };
        let bare = root.is_complete().then(|| Rc::new(Runnable::new(engine, root.clone(), flow)));
        let modes = language.bias.body.iter().filter(is_usable).collect();
        Self {
            engine,
            language,
            flow,
            modes,
            call,
            examples,
            largest,
            unfinished: vec![root],
            bases: vec![Vec::new(), Vec::from_iter(bare)],
            steps: vec![Vec::new(); 2],
            work: 0,
        }
    }

    /// Makes sure that the clauses of `size` are listed.
    pub fn reach(&mut self, size: usize) {
        while self.bases.len() <= size {
            let literals_left = self.largest.saturating_sub(self.bases.len());
            let (mut bases, mut steps, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
            let end = self.work + MAX_WORK_PER_SIZE;
            for parent in std::mem::take(&mut self.unfinished) {
                if self.work > end || self.engine.cancel().is_cancelled() {
                    break;
                }
                for draft in self.extensions(&parent) {
                    self.work += 100;
                    let loose_ends = loose_ends(&draft, self.flow);
                    if loose_ends > 2 * literals_left
                        || self.unfinished.len() > 4 * MAX_PER_SIZE
                        || !seen.insert(canonical(&draft.clause))
                    {
                        continue;
                    }
                    let is_recursive = draft.clause.is_recursive();
                    if is_recursive && !parent.clause.is_recursive() && !self.descends(&draft) {
                        continue;
                    }
                    let list: &mut Vec<_> = if is_recursive { &mut steps } else { &mut bases };
                    if loose_ends == 0 && draft.is_complete() && list.len() < MAX_PER_SIZE {
                        list.push(Rc::new(Runnable::new(self.engine, draft.clone(), self.flow)));
                    }
                    if !is_recursive || !draft.is_complete() {
                        self.unfinished.push(draft);
                    }
                }
            }
            self.bases.push(bases);
            self.steps.push(steps);
        }
    }

    fn extensions(&self, draft: &Draft) -> Vec<Draft> {
        let mut drafts = Vec::new();
        let is_unbound =
            |var: &Var| draft.variables.get(*var as usize).is_none_or(|variable| variable.state != State::Bound);
        let is_recursive = draft.clause.is_recursive();
        if draft.clause.body.len() >= self.language.bounds.max_body
            || (draft.is_complete() && !self.flow.outputs.is_empty())
        {
            return drafts;
        }
        for mode in self.modes.iter().copied().chain((!is_recursive).then_some(&self.call)) {
            for_each_pattern(
                &self.language,
                draft,
                mode,
                false,
                &mut |Pattern { literal, new_variables, constants, .. }| {
                    let is_call = literal.predicate() == draft.clause.predicate();
                    let only_finds = mode
                        .slots
                        .iter()
                        .zip(literal.args().iter())
                        .all(|(slot, arg)| slot.role != Role::Output || arg.vars().iter().all(is_unbound));
                    let produces = literal.vars().iter().any(is_unbound) && literal.as_negation().is_none();
                    if *constants == 0 && only_finds && (is_call || produces) && !repeats_a_literal(draft, literal) {
                        drafts.push(draft.with(std::slice::from_ref(literal), new_variables));
                    }
                    only_finds
                },
            );
        }
        // An output may simply be an input and, where there is no output, one input another.
        let others = if self.flow.outputs.is_empty() { &self.flow.inputs } else { &self.flow.outputs };
        for (&output, &input) in itertools::iproduct!(others, &self.flow.inputs) {
            if draft.clause.body.is_empty()
                && output != input
                && self.call.slots[output].accepts(self.call.slots[input].type_name)
            {
                drafts.push(
                    draft.with(&[Term::compound(sym::UNIFY, [Term::Var(input as Var), Term::Var(output as Var)])], &[]),
                );
            }
        }
        drafts
    }

    /// Whether the clause's call is reached at all, and its chain of calls ends.
    fn descends(&mut self, draft: &Draft) -> bool {
        let clause = Runnable::new(self.engine, draft.clone(), self.flow);
        let mut runner = Runner::new(self.flow);
        let ends = self.examples.iter().all(|&example| runner.verdict(&[&clause.code], example) == Verdict::NotCovered);
        self.work += runner.work;
        ends && runner.has_recursed
    }
}

/// The literals whose results nothing uses yet.
fn loose_ends(draft: &Draft, flow: &Flow) -> usize {
    let (clause, occurrences) = (&draft.clause, draft.clause.occurrences());
    let mut known: FxHashSet<Var> = flow.inputs.iter().map(|&position| position as Var).collect();
    let mut is_loose = |literal: &&Term| {
        let found: Vec<Var> = literal.vars().into_iter().filter(|&var| known.insert(var)).collect();
        !found.is_empty() && found.iter().all(|&var| occurrences[var as usize] == 1)
    };
    clause.body.iter().filter(&mut is_loose).count()
}

/// Asking the same thing twice gives a function's result a second name.
fn repeats_a_literal(draft: &Draft, literal: &Term) -> bool {
    let is_bound = |arg: &Term| {
        arg.as_var()
            .and_then(|var| draft.variables.get(var as usize))
            .is_some_and(|variable| variable.state == State::Bound)
    };
    let agrees = |earlier: &Term| {
        literal.args().iter().zip(earlier.args().iter()).all(|(new, old)| new == old || !is_bound(new))
    };
    draft.clause.body.iter().any(|earlier| earlier.predicate() == literal.predicate() && agrees(earlier))
}
