//! Progol calls a type: a term fits `+animal` if `animal/1` holds of it, whatever type it came with.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::types::distinct;
use super::{Bias, Mode, Role, Target, Task};
use crate::engine::{Cancel, Engine, Limits, Probe, VarSet};
use crate::logic::{Clause, Predicate, Symbol, Term, Value, sym};
use crate::syntax::read_term;

/// How many of a type's answers stand for the values that a rule gives of it.
const MAX_ANSWERS: usize = 1000;

/// Progol's own types. They cannot list their values, so a few numbers stand for those.
const BUILT_IN: [&str; 3] = ["int(X) :- integer(X)", "nat(X) :- integer(X), X >= 0", "constant(X) :- atomic(X)"];

/// Lets each slot accept every type that has a value of which the slot's own type holds.
pub(super) fn relate(task: &Task, target: &Target, bias: &mut Bias) {
    let built_in = BUILT_IN.iter().filter_map(|text| Some(Clause::from_term(&read_term(text).ok()?.root.to_term())));
    let is_undefined = |clause: &Clause| clause.predicate().is_some_and(|head| !task.program.can_call(head));
    let engine = task.engine(&Cancel::default()).with_theory(&built_in.filter(is_undefined).collect_vec());
    let domains = domains(&engine, target, bias);
    let mut fitting = FxHashMap::default();
    for slot in bias.body.iter_mut().flat_map(|mode| &mut mode.slots).filter(|slot| slot.role != Role::Constant) {
        let Some(name) = slot.type_name else { continue };
        slot.other_types = fitting.entry(name).or_insert_with(|| {
            let others = domains.iter().filter(|(other, _)| *other != name);
            let fit = others.filter(|(_, values)| members(&engine, name, values).next().is_some());
            // Interning the names keeps a slot `Copy`.
            Value::compound(sym::COMMA, &fit.map(|(other, _)| other.value()).collect_vec()).args()
        });
    }
}

/// For each slot that gives a clause a variable, its type and the values that it can have.
fn domains(engine: &Engine, target: &Target, bias: &Bias) -> Vec<(Symbol, Vec<Value>)> {
    let heads = bias.heads.iter().map(|mode| (mode, true));
    let mut domains = Vec::new();
    for (mode, is_head) in heads.chain(bias.body.iter().map(|mode| (mode, false))) {
        for (number, slot) in (0..).zip(&mode.slots) {
            let gives_variable = if is_head { slot.role != Role::Constant } else { slot.role == Role::Output };
            let Some(name) = slot.type_name.filter(|_| gives_variable) else { continue };
            let position = mode.goal.args().iter().position(|arg| arg.as_var() == Some(number));
            let written = position.and_then(|position| column(engine, target, mode, position));
            domains.push((name, written.unwrap_or_else(|| answers(engine, name))));
        }
    }
    domains
}

/// The values in one argument of the positives, or of the facts that `mode` calls.
fn column(engine: &Engine, target: &Target, mode: &Mode, position: usize) -> Option<Vec<Value>> {
    let called = mode.goal.predicate()?;
    if called == target.predicate {
        return Some(distinct(target.examples.positives.iter().map(|example| &example.args()[position])));
    }
    Some(distinct(&engine.program().relation(called)?.columns()[position]))
}

fn answers(engine: &Engine, type_name: Symbol) -> Vec<Value> {
    let numbers = [Value::int(1), Value::int(-1), Value::float(0.5)];
    let (mut values, mut answers) = (members(engine, type_name, &numbers).collect_vec(), 0);
    engine.solver(Limits::DEFAULT).solve(&Predicate::new(type_name, 1).most_general_goal(), &[], |answer| {
        values.extend(answer[0].as_value());
        answers += 1;
        answers < MAX_ANSWERS
    });
    values
}

/// Those of `values` of which the type holds. One that nothing defines has none.
fn members<'a>(engine: &'a Engine, type_name: Symbol, values: &'a [Value]) -> impl Iterator<Item = Value> + 'a {
    let values = if engine.program().can_call(Predicate::new(type_name, 1)) { values } else { &[] };
    let test = Probe::new(engine, &Term::compound(type_name, [Term::Var(0)]), &VarSet::from_iter([0]));
    values.iter().copied().filter(move |&value| test.answers(&[value]).count > 0)
}
