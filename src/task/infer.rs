//! Modes for a task that declares none.

use itertools::Itertools;

use super::types::shape;
use super::{Bias, Mode, Role, Slot, Target, Task, called_types};
use crate::engine::{Cancel, Engine, Limits, Outcome, solver};
use crate::logic::{Predicate, Symbol, Term, Value, sym};

/// A column with more values than this holds names of things, not constants worth testing for.
const MAX_CONSTANTS: usize = 40;
/// Beyond this many, a column in which no value repeats holds names too.
const FEW_CONSTANTS: usize = 8;
/// A value that more things than this share, on average, describes them; it does not lead to them.
const MAX_SHARING: usize = 8;
/// How many values of a type a rule is tried on.
const SAMPLES: usize = 12;
/// The steps that a sample call gets at first. Most modes that need more never end.
const QUICK_STEPS: u64 = 5000;
/// How many of one rule's sample calls may use up the full limit of a proof.
const MAX_RUNAWAYS: usize = 4;

impl Task {
    /// The declared bias, with modes inferred from the facts where it has none.
    pub fn bias(&self, target: &Target) -> Bias {
        complete(self, target)
    }
}

fn complete(task: &Task, target: &Target) -> Bias {
    let mut bias = target.declared.clone();
    if bias.is_declared && !bias.heads.is_empty() {
        if task.layout.calls_types() {
            called_types::relate(task, target, &mut bias);
        }
        return bias;
    }
    let types = task.types(target);
    let head_types = types.signature(target.predicate).unwrap_or_default();
    let is_head_declared = !bias.heads.is_empty();
    if !is_head_declared {
        let slots = head_types.iter().map(|&name| Slot::new(Role::Either, Some(name).filter(|_| !bias.is_declared)));
        bias.heads.push(Mode::flat(target.predicate.name, slots.collect()));
    }
    if bias.is_declared {
        return bias;
    }
    // The facts' types have names of their own, which a declared head knows nothing of.
    if let [head] = &mut bias.heads[..]
        && is_head_declared
    {
        let is_flat = head.goal == target.predicate.most_general_goal();
        head.slots
            .iter_mut()
            .enumerate()
            .for_each(|(position, slot)| slot.type_name = head_types.get(position).copied().filter(|_| is_flat));
    }

    let allowed: Vec<Predicate> = std::mem::take(&mut bias.body).iter().filter_map(Mode::predicate).collect();
    let is_allowed = |predicate: &Predicate| {
        if allowed.is_empty() { task.target(*predicate).is_none() } else { allowed.contains(predicate) }
    };
    let mut explorer = Explorer {
        engine: task.engine(&Cancel::default()),
        limits: Limits::DEFAULT,
        runaways: 0,
        domains: types.domains().map(|(name, values)| (name, spread(values))).collect(),
    };
    let mut rules = Vec::new();
    for &predicate in
        task.program.predicates().iter().filter(|&&predicate| predicate != target.predicate && is_allowed(&predicate))
    {
        match (task.program.relation(predicate), types.signature(predicate)) {
            (Some(relation), Some(signature)) => {
                let is_constant = |name: Symbol| {
                    !head_types.contains(&name)
                        && types.domain(name).len() <= MAX_CONSTANTS.min((relation.rows() - 1).max(FEW_CONSTANTS))
                };
                let is_shared = |&name: &Symbol| {
                    !head_types.contains(&name)
                        && name != signature[0]
                        && relation.rows() > MAX_SHARING * types.domain(name).len()
                };
                let is_attribute = signature.len() > 1 && signature[1..].iter().all(is_shared);
                bias.body.extend(fact_modes(predicate, signature, is_attribute, is_constant));
            }
            _ if (1..=4).contains(&predicate.arity()) => rules.push(predicate),
            _ => {}
        }
    }
    // The first round may meet types that no fact has, such as the elements of lists.
    rules.iter().for_each(|&predicate| drop(explorer.modes(predicate)));
    bias.body.extend(rules.iter().flat_map(|&predicate| explorer.modes(predicate)));

    for (name, values) in &explorer.domains {
        let is_measure = values.len() > 2 && values.iter().all(|value| value.as_number().is_some());
        let is_key = head_types == [*name]
            && types.domain(*name).len() >= target.examples.positives.len()
            && has_facts_about(&bias, *name);
        if is_measure && !is_key {
            let (input, constant) = (Slot::new(Role::Input, Some(*name)), Slot::new(Role::Constant, Some(*name)));
            let comparisons = [(sym::AT_MOST, constant), (sym::AT_LEAST, constant), (sym::LESS, input)];
            bias.body.extend(comparisons.map(|(operator, right)| Mode::flat(operator, vec![input, right])));
        }
    }
    if task.settings.recursion != Some(false) && (allowed.is_empty() || allowed.contains(&target.predicate)) {
        bias.body.push(Mode::flat(
            target.predicate.name,
            head_types.iter().map(|&name| Slot::new(Role::Either, Some(name))).collect(),
        ));
    }
    bias
}

/// Numbers that only identify the examples are not worth a threshold.
fn has_facts_about(bias: &Bias, type_name: Symbol) -> bool {
    bias.body.iter().any(|mode| {
        mode.slots.len() > 1
            && mode.slots[0].type_name == Some(type_name)
            && mode.slots[1].role != Role::Input
            && mode.predicate().is_some_and(|called| !solver::is_protected(called))
    })
}

/// One mode with variables only, and one for each later column that holds a few constants.
fn fact_modes(
    predicate: Predicate,
    signature: &[Symbol],
    is_attribute: bool,
    is_constant: impl Fn(Symbol) -> bool,
) -> Vec<Mode> {
    let mode = |constant: Option<usize>| {
        let role = |position| match position {
            _ if constant == Some(position) => Role::Constant,
            0 if is_attribute => Role::Input,
            _ if is_attribute => Role::Output,
            _ => Role::Either,
        };
        Mode::flat(
            predicate.name,
            signature.iter().enumerate().map(|(position, &name)| Slot::new(role(position), Some(name))).collect(),
        )
    };
    let constants = (1..signature.len())
        .filter(|&position| signature[position] != signature[0] && is_constant(signature[position]));
    std::iter::once(None).chain(constants.map(Some)).map(mode).collect()
}

fn spread(values: &[Value]) -> Vec<Value> {
    values.iter().copied().step_by(values.len().div_ceil(4 * SAMPLES).max(1)).collect()
}

/// Finds the modes of rules by running them on sample values.
struct Explorer {
    engine: Engine,
    limits: Limits,
    runaways: usize,
    domains: Vec<(Symbol, Vec<Value>)>,
}

impl Explorer {
    /// A rule that has no mode within a few steps may only be costly, so it is tried again.
    fn modes(&mut self, predicate: Predicate) -> Vec<Mode> {
        (self.limits, self.runaways) = (Limits { steps: QUICK_STEPS }, 0);
        let modes = self.modes_with_fewest_inputs(predicate);
        if !modes.is_empty() || self.runaways == 0 {
            return modes;
        }
        (self.limits, self.runaways) = (Limits::DEFAULT, 0);
        self.modes_with_fewest_inputs(predicate)
    }

    /// The inputs are the leading arguments, and the rule must give ground answers for them.
    fn modes_with_fewest_inputs(&mut self, predicate: Predicate) -> Vec<Mode> {
        for inputs in 1..=predicate.arity() {
            let choices = std::iter::repeat_n(0..self.domains.len(), inputs).multi_cartesian_product().take(200);
            let modes: Vec<Mode> = choices.filter_map(|types| self.try_mode(predicate, &types)).collect();
            if !modes.is_empty() {
                return modes;
            }
        }
        Vec::new()
    }

    fn try_mode(&mut self, predicate: Predicate, input_types: &[usize]) -> Option<Mode> {
        let goal = predicate.most_general_goal();
        let mut random = fastrand::Rng::with_seed(0);
        let mut outputs = vec![Vec::new(); predicate.arity() - input_types.len()];
        let (mut has_answer, mut is_ground) = (false, true);
        let is_costly = self.limits == Limits::DEFAULT;
        if is_costly && self.runaways >= MAX_RUNAWAYS {
            return None;
        }
        for round in 0..4 * SAMPLES {
            if is_costly && has_answer {
                break;
            }
            let mut pick = |(position, &domain): (usize, &usize)| {
                let values = &self.domains[domain].1;
                values.get(if position == 0 { round } else { random.u32(..) as usize } % values.len().max(1)).copied()
            };
            let inputs: Vec<Value> = input_types.iter().enumerate().map(&mut pick).collect::<Option<_>>()?;
            let mut wanted = SAMPLES;
            let outcome = self.engine.solver(self.limits).solve(&goal, &inputs, |answer| {
                has_answer = true;
                is_ground &= answer.iter().all(|output| output.as_value().is_some());
                outputs.iter_mut().zip(answer).for_each(|(values, output)| values.extend(Term::as_value(output)));
                wanted -= 1;
                wanted > 0 && is_ground
            });
            self.runaways += usize::from(matches!(outcome, Outcome::Undecided(_)));
            if !is_ground || !matches!(outcome, Outcome::Proved | Outcome::Failed) {
                return None;
            }
        }
        has_answer.then(|| {
            let mut slots: Vec<Slot> =
                input_types.iter().map(|&domain| Slot::new(Role::Input, Some(self.domains[domain].0))).collect();
            slots.extend(outputs.iter().map(|values| Slot::new(Role::Output, Some(self.type_of(values)))));
            Mode::flat(predicate.name, slots)
        })
    }

    /// The known type that `values` fit best, or a new one.
    fn type_of(&mut self, values: &[Value]) -> Symbol {
        let is_number = |value: &Value| value.as_number().is_some();
        let fit = |domain: &[Value]| {
            let is_alike = domain.first().zip(values.first()).is_some_and(|(a, b)| {
                (is_number(a) && is_number(b)) || shape(*a).is_some_and(|s| Some(s) == shape(*b))
            });
            values.iter().filter(|value| domain.contains(value)).count() + usize::from(is_alike)
        };
        match self.domains.iter().rev().max_by_key(|(_, domain)| fit(domain)).filter(|(_, domain)| fit(domain) > 0) {
            Some((name, _)) => *name,
            None => {
                let name = Symbol::new(&format!("{}{}", super::Types::UNNAMED, self.domains.len() + 1));
                self.domains.push((name, spread(&super::types::distinct(values))));
                name
            }
        }
    }
}
