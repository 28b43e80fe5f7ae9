//! The clauses that a bias and its bounds admit.

use smallvec::SmallVec;

use crate::engine::VarSet;
use crate::learn::Problem;
use crate::logic::{Clause, Predicate, Substitution, Symbol, Term, Value, Var, sym};
use crate::task::{Bias, Mode, Role, Settings};

/// A clause under construction, with what the modes say of its variables.
#[derive(Clone, Debug)]
pub struct Draft {
    pub clause: Clause,
    pub variables: SmallVec<[Variable; 8]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable {
    pub type_name: Option<Symbol>,
    /// How many literals lie between it and the head.
    pub depth: u16,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Bound,
    /// An output of the head that no literal has produced yet.
    Awaited,
    /// It occurs only under a negation.
    Local,
}

/// Why a clause is outside the bias. Positions are in the body; the head has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Violation {
    NoMode {
        position: Option<usize>,
    },
    WrongType {
        position: usize,
        var: Var,
        expected: Symbol,
        found: Symbol,
    },
    /// The mode wants an input, and nothing has bound the variable.
    Unbound {
        position: usize,
        var: Var,
    },
    /// The mode has a constant where the literal has a variable, or the reverse.
    WrongForm {
        position: usize,
    },
    SecondVariable {
        position: usize,
        type_name: Symbol,
    },
    /// `key` is the setting, and `needed` the value that would admit the clause.
    Bound {
        key: &'static str,
        limit: usize,
        needed: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub max_body: usize,
    pub max_vars: usize,
    pub max_depth: usize,
}

#[derive(Clone, Copy)]
pub struct Language<'a> {
    pub bias: &'a Bias,
    pub bounds: Bounds,
    /// Whether negation and equality may appear where no mode declares them.
    pub negation: bool,
}

impl Bounds {
    pub const NONE: Self = Self { max_body: usize::MAX, max_vars: usize::MAX, max_depth: usize::MAX };

    /// These bounds, except where the user stated one.
    pub fn unless_stated(self, settings: &Settings) -> Self {
        Self {
            max_body: settings.max_body.unwrap_or(self.max_body),
            max_vars: settings.max_vars.unwrap_or(self.max_vars),
            max_depth: settings.max_depth.unwrap_or(self.max_depth),
        }
    }
}

impl Draft {
    pub fn bound(&self) -> VarSet {
        (0..).zip(&self.variables).filter(|(_, variable)| variable.state != State::Local).map(|(var, _)| var).collect()
    }

    /// The literals' new variables must be numbered on from the draft's own.
    pub fn with(&self, literals: &[Term], new_variables: &[Variable]) -> Self {
        let mut draft = self.clone();
        draft.variables.extend_from_slice(new_variables);
        for literal in literals {
            literal.for_each_bound_var(&mut |var| draft.variables[var as usize].state = State::Bound);
            draft.clause.body.push(literal.clone());
        }
        draft
    }

    /// Whether the body produces every output of the head.
    pub fn is_complete(&self) -> bool {
        self.variables.iter().all(|variable| variable.state != State::Awaited)
    }
}

impl<'a> Language<'a> {
    /// `defaults` stand in for the bounds that the user left unstated.
    pub fn new(problem: &'a Problem, defaults: Bounds) -> Self {
        Self::of(&problem.bias, &problem.settings, defaults)
    }

    pub fn of(bias: &'a Bias, settings: &Settings, defaults: Bounds) -> Self {
        // A wide row brings in a variable for each column, however few of them the clause tests.
        let widest = bias.body.iter().map(|mode| mode.slots.len()).max().unwrap_or(0);
        let defaults = Bounds { max_vars: defaults.max_vars.max(2 * widest), ..defaults };
        Self {
            bias,
            bounds: defaults.unless_stated(settings),
            negation: settings.negation.unwrap_or(!bias.is_declared),
        }
    }

    /// The heads with no body that cover `example`: one for each head mode that fits it.
    pub fn roots_for(&self, example: Value) -> impl Iterator<Item = Draft> {
        self.bias.heads.iter().filter_map(move |mode| {
            let values = slot_terms(mode, &example.into())?;
            let is_constant = |slot: Var| mode.slots[slot as usize].role == Role::Constant;
            if !has_proper_constants(mode, &values.iter().filter_map(Term::as_value).collect::<Vec<_>>()) {
                return None;
            }
            let head = mode
                .goal
                .map_vars(&mut |slot| if is_constant(slot) { values[slot as usize].clone() } else { Term::Var(slot) });
            let clause = Clause::fact(head).renumbered();
            let variables = mode.slots.iter().filter(|slot| slot.role != Role::Constant);
            Some(Draft { clause, variables: variables.map(|slot| head_variable(slot.role, slot.type_name)).collect() })
        })
    }

    /// The distinct heads that cover some of `examples`, the commonest first.
    pub fn roots(&self, examples: impl IntoIterator<Item = Value>) -> Vec<Draft> {
        let has_constants = self.bias.heads.iter().any(|mode| {
            Some(&mode.goal) != mode.predicate().map(Predicate::most_general_goal).as_ref()
                || mode.slots.iter().any(|slot| slot.role == Role::Constant)
        });
        let mut roots: Vec<(usize, Draft)> = Vec::new();
        for root in
            examples.into_iter().take(if has_constants { 2000 } else { 1 }).flat_map(|example| self.roots_for(example))
        {
            match roots.iter_mut().find(|(_, known)| known.clause == root.clause && known.variables == root.variables) {
                Some((count, _)) => *count += 1,
                None => roots.push((1, root)),
            }
        }
        roots.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        roots.into_iter().map(|(_, root)| root).collect()
    }

    pub fn admits(&self, clause: &Clause) -> bool {
        self.read(clause).1.is_empty()
    }

    /// Types the variables of any clause, and lists what puts it outside the language.
    pub fn read(&self, clause: &Clause) -> (Draft, Vec<Violation>) {
        let mut variables: Vec<Option<Variable>> = vec![None; clause.var_count() as usize];
        let mut violations = Vec::new();
        let head = self.bias.heads.iter().find_map(|mode| Some((mode, slot_terms(mode, &clause.head)?)));
        violations.extend(head.is_none().then_some(Violation::NoMode { position: None }));
        for (slot, term) in head.iter().flat_map(|(mode, terms)| mode.slots.iter().zip(terms)) {
            if let Some(var) =
                term.as_var().filter(|&var| variables[var as usize].is_none_or(|known| known.state != State::Bound))
            {
                variables[var as usize] = Some(head_variable(slot.role, slot.type_name));
            }
        }
        bind_untyped(&clause.head, State::Bound, &mut variables);

        let mut depth = 0;
        for (position, literal) in clause.body.iter().enumerate() {
            match self.read_literal(position, literal, &variables) {
                Ok((typed, layer)) => {
                    variables = typed;
                    depth = depth.max(self.depth_needed(layer, false));
                }
                Err(violation) => violations.push(violation),
            }
            bind_untyped(literal, State::Local, &mut variables);
            literal.for_each_bound_var(&mut |var| bind_untyped(&Term::Var(var), State::Bound, &mut variables));
        }
        let in_use = variables.iter().flatten();
        let depth = in_use.clone().map(|variable| usize::from(variable.depth)).fold(depth, usize::max);
        let Bounds { max_body, max_vars, max_depth } = self.bounds;
        for (key, limit, needed) in [
            ("max-body", max_body, clause.body.len()),
            ("max-vars", max_vars, in_use.count()),
            ("max-depth", max_depth, depth),
        ] {
            violations.extend((needed > limit).then_some(Violation::Bound { key, limit, needed }));
        }
        let unused = Variable { type_name: None, depth: 0, state: State::Local };
        (
            Draft {
                clause: clause.clone(),
                variables: variables.into_iter().map(|variable| variable.unwrap_or(unused)).collect(),
            },
            violations,
        )
    }

    pub fn allows_one_only(&self, type_name: Option<Symbol>) -> bool {
        self.bias.single_variable_types.iter().any(|&(single, _)| Some(single) == type_name)
    }

    /// The types that a clause must have a variable of, and that `draft` has none of.
    pub fn lacking_types(&self, draft: &Draft) -> impl Iterator<Item = Symbol> {
        let is_lacking = |name: &Symbol| draft.variables.iter().all(|variable| variable.type_name != Some(*name));
        self.bias.required_types.iter().copied().filter(is_lacking)
    }

    /// The layer of a literal with these old variables in slots of these roles, which is the depth of its new ones.
    pub fn layer(&self, old: impl Iterator<Item = (Role, Variable)>) -> u16 {
        let is_input = |&(role, variable): &(Role, Variable)| {
            variable.state == State::Bound && !(self.bias.depth_counts_layers && role == Role::Output)
        };
        1 + old.filter(is_input).map(|(_, variable)| variable.depth).max().unwrap_or(0)
    }

    pub fn allows_layer(&self, layer: u16, has_new_variables: bool) -> bool {
        self.depth_needed(layer, has_new_variables) <= self.bounds.max_depth
    }

    /// Whether a literal may take `variable`, in a slot of this role, as its only argument.
    pub fn allows_test(&self, role: Role, variable: Variable) -> bool {
        self.allows_layer(self.layer([(role, variable)].into_iter()), false)
    }

    /// How many layers of literals a clause can have, with the tests on its deepest variables.
    pub fn layers(&self) -> usize {
        self.bounds.max_depth.saturating_add(usize::from(!self.bias.depth_counts_layers))
    }

    /// `max-depth` bounds variables, so a test on the deepest is free. Aleph's and Progol's `i` bounds literals.
    fn depth_needed(&self, layer: u16, has_new_variables: bool) -> usize {
        usize::from(layer).saturating_sub(usize::from(!has_new_variables && !self.bias.depth_counts_layers))
    }

    /// The variables after `literal`, and its layer, under the first mode that admits it.
    fn read_literal(
        &self,
        position: usize,
        literal: &Term,
        before: &[Option<Variable>],
    ) -> Result<(Vec<Option<Variable>>, u16), Violation> {
        let is_bound = |var: Var| before[var as usize].is_some_and(|variable| variable.state != State::Local);
        let compares_variables = |name| {
            literal.args_of::<2>(name).is_some_and(|sides| sides.iter().all(|side| side.as_var().is_some_and(is_bound)))
        };
        let joins_head_variables = compares_variables(sym::UNIFY)
            && literal.vars().iter().all(|&var| before[var as usize].is_some_and(|known| known.depth == 0));
        if joins_head_variables || (self.negation && [sym::UNIFY, sym::NOT_UNIFY].into_iter().any(compares_variables)) {
            let mut after = before.to_vec();
            literal.for_each_var(&mut |var| {
                after[var as usize].iter_mut().for_each(|variable| variable.state = State::Bound)
            });
            return Ok((after, 0));
        }
        let negated = literal.as_negation();
        let is_test = |goal: &Term| {
            goal.is_ordering() || goal.args_of::<2>(sym::NOT_UNIFY).or(goal.args_of(sym::MEMBERCHK)).is_some()
        };
        let needs_no_mode = literal.args_of::<1>(sym::NUMBER).is_some()
            || ((!self.bias.is_declared || self.bias.allows_aggregates)
                && is_test(negated.as_ref().filter(|_| self.negation).unwrap_or(literal)));
        if needs_no_mode && literal.vars().into_iter().all(is_bound) {
            return Ok((before.to_vec(), 0));
        }
        let aggregated = literal.as_aggregate().filter(|_| self.bias.allows_aggregates).map(|[_, goals, _]| goals);
        if let Some(goals) = aggregated.or(negated.clone().filter(|inner| self.negation && inner.conjuncts().len() > 1))
        {
            return self.read_enclosed(position, &goals, before);
        }
        let as_declared = negated.clone().map_or_else(|| literal.clone(), Term::negated);
        let mut fault = Violation::NoMode { position: Some(position) };
        for mode in &self.bias.body {
            let Some(terms) = slot_terms(mode, &as_declared)
                .or_else(|| slot_terms(mode, negated.as_ref().filter(|_| self.negation)?))
            else {
                continue;
            };
            match self.fit(position, mode, &terms, before, negated.is_some()) {
                Ok(fitted) => return Ok(fitted),
                Err(violation) if matches!(fault, Violation::NoMode { .. } | Violation::WrongForm { .. }) => {
                    fault = violation
                }
                Err(_) => {}
            }
        }
        Err(fault)
    }

    /// The goals inside a negation or an aggregate, whose new variables stay there.
    fn read_enclosed(
        &self,
        position: usize,
        goals: &Term,
        before: &[Option<Variable>],
    ) -> Result<(Vec<Option<Variable>>, u16), Violation> {
        let (mut after, mut deepest) = (before.to_vec(), 0);
        for goal in goals.conjuncts() {
            let (typed, layer) = self.read_literal(position, &goal, &after)?;
            (after, deepest) = (typed, deepest.max(layer));
        }
        let outside = |(new, old): (Option<Variable>, &Option<Variable>)| {
            old.or(new.map(|new| Variable { state: State::Local, ..new }))
        };
        Ok((after.into_iter().zip(before).map(outside).collect(), deepest))
    }

    fn fit(
        &self,
        position: usize,
        mode: &Mode,
        terms: &[Term],
        before: &[Option<Variable>],
        is_negated: bool,
    ) -> Result<(Vec<Option<Variable>>, u16), Violation> {
        let known = |term: &Term| before[term.as_var()? as usize].filter(|variable| variable.state != State::Local);
        let is_linked = terms.iter().filter_map(known).any(|variable| variable.state == State::Bound);
        let layer = self.layer(mode.slots.iter().zip(terms).filter_map(|(slot, term)| Some((slot.role, known(term)?))));
        let mut after = before.to_vec();
        for (slot, term) in mode.slots.iter().zip(terms) {
            let var = match (slot.role, term) {
                (Role::Constant, Term::Ground(_)) => continue,
                (Role::Input | Role::Output | Role::Either, Term::Var(var)) => *var,
                _ => return Err(Violation::WrongForm { position }),
            };
            let old = after[var as usize].filter(|variable| variable.state != State::Local);
            if let Some((expected, found)) =
                slot.type_name.zip(old.and_then(|old| old.type_name)).filter(|&(_, found)| !slot.accepts(Some(found)))
            {
                return Err(Violation::WrongType { position, var, expected, found });
            }
            let is_bound = known(term).is_some_and(|variable| variable.state == State::Bound);
            if (slot.role == Role::Input && !is_bound) || (slot.role == Role::Either && !is_linked) {
                return Err(Violation::Unbound { position, var });
            }
            let is_second = old.is_none() && after.iter().flatten().any(|other| other.type_name == slot.type_name);
            if let Some(type_name) = slot.type_name.filter(|_| is_second && self.allows_one_only(slot.type_name)) {
                return Err(Violation::SecondVariable { position, type_name });
            }
            let state = if is_negated { old.map_or(State::Local, |old| old.state) } else { State::Bound };
            let type_name = old.and_then(|old| old.type_name).or(slot.type_name);
            after[var as usize] = Some(Variable { type_name, depth: old.map_or(layer, |old| old.depth), state });
        }
        Ok((after, layer))
    }
}

/// What `literal` has in each slot of `mode`, if it is of that shape.
pub fn slot_terms(mode: &Mode, literal: &Term) -> Option<SmallVec<[Term; 4]>> {
    if mode.goal.predicate() != literal.predicate() {
        return None;
    }
    let mut theta = Substitution::default();
    theta
        .match_onto(&mode.goal, literal)
        .then(|| (0..mode.slots.len() as Var).map(|slot| theta.apply(&Term::Var(slot))).collect())
}

/// Whether the `#` slots of `mode` get constants from `values`, and not an example's variables.
pub fn has_proper_constants(mode: &Mode, values: &[Value]) -> bool {
    mode.slots.iter().zip(values).all(|(slot, &value)| slot.role != Role::Constant || !value.has_frozen_variable())
}

fn head_variable(role: Role, type_name: Option<Symbol>) -> Variable {
    Variable { type_name, depth: 0, state: if role == Role::Output { State::Awaited } else { State::Bound } }
}

fn bind_untyped(literal: &Term, state: State, variables: &mut [Option<Variable>]) {
    let depth = if variables.iter().all(Option::is_none) { 0 } else { 1 };
    literal.for_each_var(&mut |var| {
        let variable = variables[var as usize].get_or_insert(Variable { type_name: None, depth, state });
        if variable.state == State::Local {
            variable.state = state;
        }
    });
}
