//! The bottom clause: the most specific clause, within the modes, that covers one example.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::language::{Bounds, Draft, Language, State, Variable, has_proper_constants, slot_terms};
use crate::engine::{Engine, Probe, VarSet};
use crate::learn::Problem;
use crate::logic::{Clause, Term, Value, Var};
use crate::task::{Layout, Mode, Role, Slot};

pub(in crate::learn) const MAX_LITERALS: usize = 1500;
pub(in crate::learn) const MAX_CALLS: usize = 200_000;

/// A mode without directions is not followed backwards from a value that more things than this share.
const MAX_SHARERS: u32 = 8;

pub struct Bottom {
    pub draft: Draft,
    /// For each body literal, the variables that must be bound before it, and the others.
    pub flows: Vec<Flow>,
    /// The ground term that each variable stands for.
    pub values: Vec<Value>,
    /// How many goals it took to build.
    pub calls: usize,
}

impl Bottom {
    /// Whether it has reached a limit, past which literals are left out.
    pub fn is_full(&self) -> bool {
        self.calls > MAX_CALLS || self.flows.len() >= MAX_LITERALS
    }
}

pub struct Flow {
    pub inputs: SmallVec<[Var; 4]>,
    pub outputs: SmallVec<[Var; 4]>,
    /// Whether one of `outputs` must be bound instead.
    pub needs_a_link: bool,
}

/// The bounds that Aleph and Progol assume for their own files, and wider ones elsewhere.
pub(in crate::learn) fn default_bounds(layout: Layout) -> Bounds {
    let (max_body, max_depth) = layout.assumed_bounds().unwrap_or((6, 3));
    Bounds { max_body, max_depth, ..Bounds::NONE }
}

/// `None` if no head mode fits the example.
pub fn bottom_clause(problem: &Problem, example: Value) -> Option<Clause> {
    let language = Language::new(problem, default_bounds(problem.layout));
    saturate(&problem.with_positives_as_facts(), &language, example).next().map(|bottom| bottom.draft.clause)
}

/// One bottom clause for each head mode that fits.
pub fn saturate<'a>(engine: &'a Engine, language: &'a Language, example: Value) -> impl Iterator<Item = Bottom> + 'a {
    language.bias.heads.iter().filter_map(move |head| {
        let draft = Draft { clause: Clause::fact(example.into()), variables: SmallVec::new() };
        let mut builder = Builder {
            engine,
            language,
            bottom: Bottom { draft, flows: Vec::new(), values: Vec::new(), calls: 0 },
            seen: FxHashSet::default(),
        };
        let values: SmallVec<[Value; 4]> =
            slot_terms(head, &example.into())?.iter().filter_map(Term::as_value).collect();
        if !has_proper_constants(head, &values) {
            return None;
        }
        builder.bottom.draft.clause.head = builder.lift(head, &values, 0, |slot| slot.role == Role::Output);
        builder.seen.insert(builder.bottom.draft.clause.head.clone());
        for depth in 1..=language.bounds.max_depth.min(32) as u16 {
            let ready: Vec<Var> = (0..)
                .zip(&builder.bottom.draft.variables)
                .filter(|(_, known)| known.state == State::Bound)
                .map(|(var, _)| var)
                .collect();
            let callable = language
                .bias
                .body
                .iter()
                .filter(|mode| mode.predicate().is_some_and(|called| engine.program().can_call(called)));
            // Tests come first, so that they are not what a full clause leaves out.
            callable
                .sorted_by_key(|mode| mode.slots.len() > 1)
                .for_each(|mode| builder.add_literals(mode, &ready, depth));
        }
        Some(builder.bottom)
    })
}

struct Builder<'a> {
    engine: &'a Engine,
    language: &'a Language<'a>,
    bottom: Bottom,
    seen: FxHashSet<Term>,
}

impl Builder<'_> {
    fn add_literals(&mut self, mode: &Mode, ready: &[Var], depth: u16) {
        let positions = |test: &dyn Fn(Slot) -> bool| {
            (0..mode.slots.len()).filter(|&position| test(mode.slots[position])).collect::<Vec<_>>()
        };
        let is_single = |slot: Slot| slot.role != Role::Constant && self.language.allows_one_only(slot.type_name);
        let given = positions(&|slot| slot.role == Role::Input || is_single(slot));
        let links = positions(&|slot| slot.role == Role::Either);
        if !given.is_empty() || links.is_empty() {
            return self.call(mode, &given, ready, depth);
        }
        links.into_iter().for_each(|link| self.call(mode, &[link], ready, depth));
    }

    /// Calls the mode with every choice of known terms for the `given` slots.
    fn call(&mut self, mode: &Mode, given: &[usize], ready: &[Var], depth: u16) {
        let bound: VarSet = given.iter().map(|&position| position as Var).collect();
        let probe = Probe::new(self.engine, &mode.goal, &bound);
        let fitting = |&position: &usize| {
            let fits = |&&var: &&Var| mode.slots[position].accepts(self.bottom.draft.variables[var as usize].type_name);
            ready.iter().filter(fits).map(|&var| self.bottom.values[var as usize]).collect::<Vec<_>>()
        };
        let choices: Vec<Vec<Value>> = given.iter().map(fitting).collect();
        let mut slots = vec![Value::NIL; mode.slots.len()];
        for choice in choices.into_iter().multi_cartesian_product() {
            self.bottom.calls += 1;
            if self.bottom.is_full() {
                return;
            }
            given.iter().zip(&choice).for_each(|(&position, &value)| slots[position] = value);
            let answers = probe.answers(&slots);
            // A comparison cannot supply its own constant, so the value compared stands in for it.
            if !answers.is_complete
                && answers.count == 0
                && mode.slots.len() == 2
                && given.len() == 1
                && mode.slots.iter().any(|slot| slot.role == Role::Constant)
            {
                let both = [choice[0]; 2];
                if Probe::new(self.engine, &mode.goal, &VarSet::from_iter([0, 1])).answers(&both).count > 0 {
                    self.add(mode, &both, depth);
                }
            }
            let is_shared = given.len() == 1
                && given[0] > 0
                && mode.slots[given[0]].role == Role::Either
                && answers.count > MAX_SHARERS;
            if is_shared || probe.outputs.len() + given.len() < mode.slots.len() {
                continue;
            }
            for answer in answers.iter(probe.outputs.len()).take(mode.recall.unwrap_or(usize::MAX)) {
                if self.bottom.is_full() {
                    return;
                }
                probe.outputs.iter().zip(answer).for_each(|(&slot, &value)| slots[slot as usize] = value);
                self.add(mode, &slots, depth);
            }
        }
    }

    fn add(&mut self, mode: &Mode, values: &[Value], depth: u16) {
        if !has_proper_constants(mode, values) {
            return;
        }
        let literal = self.lift(mode, values, depth, |_| false);
        if !self.seen.insert(literal.clone()) {
            return;
        }
        let terms = slot_terms(mode, &literal).unwrap_or_default();
        let with_role = |roles: &[Role]| {
            terms
                .iter()
                .zip(&mode.slots)
                .filter(|(_, slot)| roles.contains(&slot.role))
                .filter_map(|(term, _)| term.as_var())
                .collect()
        };
        let needs_a_link = mode.slots.iter().any(|slot| slot.role == Role::Either)
            && mode.slots.iter().all(|slot| slot.role != Role::Input);
        self.bottom.flows.push(Flow {
            inputs: with_role(&[Role::Input]),
            outputs: with_role(&[Role::Output, Role::Either]),
            needs_a_link,
        });
        self.bottom.draft.clause.body.push(literal);
    }

    /// The mode's literal, with one variable for each distinct term of each type.
    fn lift(&mut self, mode: &Mode, values: &[Value], depth: u16, is_awaited: impl Fn(Slot) -> bool) -> Term {
        mode.goal.map_vars(&mut |position| {
            let (slot, value) = (mode.slots[position as usize], values[position as usize]);
            if slot.role == Role::Constant {
                return value.into();
            }
            let variables = &mut self.bottom.draft.variables;
            let known = self
                .bottom
                .values
                .iter()
                .zip(variables.iter())
                .position(|(known, variable)| *known == value && slot.accepts(variable.type_name));
            let var = known.unwrap_or_else(|| {
                self.bottom.values.push(value);
                variables.push(Variable { type_name: slot.type_name, depth, state: State::Awaited });
                variables.len() - 1
            });
            if !is_awaited(slot) {
                variables[var].state = State::Bound;
            }
            Term::Var(var as Var)
        })
    }
}
