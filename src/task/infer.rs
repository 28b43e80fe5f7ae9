//! Modes for a task that declares none.

use itertools::Itertools;

use super::joins::shape;
use super::{Bias, Mode, Role, Slot, Target, Task, TypeKind, Types, called_types};
use crate::engine::{Cancel, Engine, Limits, Outcome, Part};
use crate::logic::{Predicate, Symbol, Term, Value, sym};

/// A column with no more values than this may be tested for one of them, even if none repeats.
const FEW_CONSTANTS: usize = 8;
/// A quantity with more values than this is compared with thresholds only.
const MAX_LEVELS: usize = 40;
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
    bias.allows_aggregates = task.settings.aggregates.unwrap_or(!bias.is_declared);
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

    let output = task.output(target);
    // Which way a program over terms runs is left to its own search.
    let has_terms = head_types.iter().any(|&name| types.kind(name) == TypeKind::Term);
    if let Some(output) = output.filter(|_| !is_head_declared && !has_terms) {
        let head = bias.heads.remove(0);
        let with_role = |role| {
            let slots = head
                .slots
                .iter()
                .enumerate()
                .map(|(position, &slot)| Slot { role: if position == output { role } else { Role::Input }, ..slot });
            Mode { slots: slots.collect(), ..head.clone() }
        };
        let is_label = types.kind(head_types[output]) != TypeKind::Quantity
            || types.domain(head_types[output]).len() <= FEW_CONSTANTS;
        bias.heads.extend([with_role(Role::Output)].into_iter().chain(is_label.then(|| with_role(Role::Constant))));
    }
    let input_types = head_types
        .iter()
        .enumerate()
        .filter(|&(position, _)| Some(position) != output)
        .map(|(_, &name)| name)
        .collect_vec();

    let allowed: Vec<Predicate> = std::mem::take(&mut bias.body).iter().filter_map(Mode::predicate).collect();
    let is_allowed = |predicate: &Predicate| match task.target(*predicate) {
        _ if !allowed.is_empty() => allowed.contains(predicate),
        Some(other) => !other.theory.is_empty() && !task.program.depends_on(*predicate, target.predicate),
        None => predicate.name != sym::MINUS,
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
        let parts = task.program.definition(predicate).map_or(&[][..], |definition| definition.parts());
        let rows: usize = parts.iter().map(|part| if let Part::Facts(facts) = part { facts.rows() } else { 0 }).sum();
        let rule_count = parts.iter().filter(|part| matches!(part, Part::Rule(_))).count();
        match types.signature(predicate) {
            // One rule among many facts does not make a program of them.
            Some(signature) if rule_count == 0 || rows > 2 * rule_count + 1 => {
                bias.body.extend(
                    Facts { predicate, signature, rows, has_rules: rule_count > 0, types, input_types: &input_types }
                        .modes(),
                );
            }
            _ if (1..=4).contains(&predicate.arity()) => rules.push(predicate),
            _ => {}
        }
    }
    // The first round may meet types that no fact has, such as the elements of lists.
    rules.iter().for_each(|&predicate| drop(explorer.modes(predicate)));
    bias.body.extend(rules.iter().flat_map(|&predicate| explorer.modes(predicate)));

    for (name, values) in &explorer.domains {
        let is_known = types.domains().any(|(known, _)| known == *name);
        let kind = if is_known { types.kind(*name) } else { TypeKind::of(values) };
        bias.kinds.push((*name, kind));
        let operators = match kind {
            TypeKind::Quantity if values.len() > 2 => [sym::AT_MOST, sym::AT_LEAST, sym::LESS],
            TypeKind::Date => [sym::NOT_AFTER, sym::NOT_BEFORE, sym::BEFORE],
            _ => continue,
        };
        let (input, constant) = (Slot::new(Role::Input, Some(*name)), Slot::new(Role::Constant, Some(*name)));
        bias.body.extend(
            operators
                .into_iter()
                .zip([constant, constant, input])
                .map(|(operator, right)| Mode::flat(operator, vec![input, right])),
        );
    }
    if task.settings.recursion != Some(false) && (allowed.is_empty() || allowed.contains(&target.predicate)) {
        bias.body.push(Mode::flat(
            target.predicate.name,
            head_types.iter().map(|&name| Slot::new(Role::Either, Some(name))).collect(),
        ));
    }
    bias
}

/// A predicate that is all, or nearly all, facts.
struct Facts<'a> {
    predicate: Predicate,
    signature: &'a [Symbol],
    rows: usize,
    has_rules: bool,
    types: &'a Types,
    /// Those of the target's arguments, but for a function's output.
    input_types: &'a [Symbol],
}

impl Facts<'_> {
    /// For each way in, a mode with variables only, and one for each column that may hold a constant.
    fn modes(&self) -> Vec<Mode> {
        let positions = 0..self.signature.len();
        let entries = positions.clone().filter(|&position| self.leads_in(position)).collect_vec();
        let is_either_way = !self.has_rules && (entries.is_empty() || entries.len() == self.signature.len());
        let entries = if is_either_way || entries.is_empty() { vec![0] } else { entries };
        let mode = |entry: usize, constant: Option<usize>| {
            let role = |position| match position {
                _ if constant == Some(position) => Role::Constant,
                _ if is_either_way => Role::Either,
                _ if position == entry => Role::Input,
                _ => Role::Output,
            };
            let slots =
                self.signature.iter().enumerate().map(|(position, &name)| Slot::new(role(position), Some(name)));
            Mode::flat(self.predicate.name, slots.collect())
        };
        let constants =
            [None].into_iter().chain(positions.filter(|&position| self.may_be_constant(position)).map(Some));
        let ways = entries.into_iter().cartesian_product(constants.collect_vec());
        ways.filter(|&(entry, constant)| is_either_way || constant != Some(entry))
            .map(|(entry, constant)| mode(entry, constant))
            .collect()
    }

    /// Whether facts are looked up by this column. Things that share a quantity, or a common value, have nothing
    /// to do with each other.
    fn leads_in(&self, position: usize) -> bool {
        let name = self.signature[position];
        let is_shared = self.rows > MAX_SHARING * self.types.domain(name).len();
        let is_about = name == self.signature[0] || self.input_types.contains(&name);
        position == 0 || (!self.has_rules && (is_about || (!is_shared && !self.types.kind(name).is_ordered())))
    }

    /// A constant of the examples' own type would name them, and one that never repeats would too.
    fn may_be_constant(&self, position: usize) -> bool {
        let (name, first) = (self.signature[position], self.signature[0]);
        let values = self.types.domain(name).len();
        let is_apart = match position {
            0 => self.signature[1..].iter().any(|other| self.input_types.contains(other)) && 2 * values <= self.rows,
            _ => name != first,
        };
        let is_level = !self.types.kind(name).is_ordered() || values <= MAX_LEVELS;
        is_apart && is_level && !self.input_types.contains(&name) && values <= (self.rows - 1).max(FEW_CONSTANTS)
    }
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
            let modes: Vec<Mode> = choices.filter_map(|types| self.try_mode(predicate, &types)).flatten().collect();
            if !modes.is_empty() {
                return modes;
            }
        }
        Vec::new()
    }

    fn try_mode(&mut self, predicate: Predicate, input_types: &[usize]) -> Option<Vec<Mode>> {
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
            // An output that takes a few values again and again is a level or a label.
            let is_constant = |values: &Vec<Value>| {
                let count = values.iter().unique().count();
                count <= FEW_CONSTANTS
                    && 2 * count <= values.len()
                    && values.iter().all(|value| !value.is_compound() && *value != Value::NIL)
            };
            let with_constant = |output: usize| {
                let mut slots = slots.clone();
                slots[input_types.len() + output].role = Role::Constant;
                slots
            };
            let all = [slots.clone()].into_iter().chain(outputs.iter().positions(is_constant).map(with_constant));
            all.map(|slots| Mode::flat(predicate.name, slots)).collect()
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
