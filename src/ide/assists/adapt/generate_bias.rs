//! Writes down the bias that the facts suggest, for the user to trim.

use itertools::Itertools;

use crate::engine::solver::is_protected;
use crate::ide::edit::declare;
use crate::ide::edit::labels::directive;
use crate::ide::edit::placement;
use crate::ide::{Edit, Place};
use crate::logic::{Predicate, Symbol, Term, Value};
use crate::syntax::{Span, write_term};
use crate::task::dialect::{aleph, popper};
use crate::task::{Bias, BiasSyntax, FileRole, Location, Mode, Role, Slot, Target, Task};

const HEADING: &str = "% Generated from the facts. Rename the types, and remove the predicates that cannot matter.";

/// The text to add to a task that declares no body modes.
pub(super) struct Generated {
    declarations: String,
    /// Background facts that the declarations need.
    helpers: String,
}

impl Generated {
    /// `None` if there is nothing for a clause's body to call.
    pub fn of(task: &Task, target: &Target) -> Option<Self> {
        let mut bias = task.bias(target);
        let is_about_lists = target.examples.positives.iter().flat_map(|atom| atom.args()).any(|arg| arg.is_compound());
        let is_recursive = task
            .settings
            .recursion
            .unwrap_or_else(|| is_about_lists || task.theory(target).iter().any(|clause| clause.is_recursive()));
        if task.layout.bias_syntax() != BiasSyntax::AnswerSet {
            make_classes_constant(&mut bias);
        }
        bias.body.retain(|mode| is_recursive || mode.predicate() != Some(target.predicate));
        let reachable = reachable(&bias);
        bias.body.retain(|mode| {
            mode.slots.iter().any(|slot| slot.role != Role::Constant && reachable.contains(&slot.type_name))
        });
        if bias.body.is_empty() {
            return None;
        }
        Some(if task.layout.bias_syntax() == BiasSyntax::AnswerSet {
            popper(task, target, &bias)
        } else {
            aleph(target, &bias)
        })
    }

    pub fn place(&self, task: &Task) -> Edit {
        let mut edit = Edit::default();
        let main = task
            .file_id(task.entry.path())
            .or_else(|| task.files.iter().position(|file| file.role == FileRole::Prolog));
        if let Some(background) = main.filter(|_| !self.helpers.is_empty()) {
            placement::append(&mut edit, task, background, &self.helpers);
        }
        let section = ["begin_bg", "begin_in_pos"].into_iter().filter_map(|name| directive(task, name)).min();
        match (task.layout.bias_syntax(), section, main) {
            (BiasSyntax::AnswerSet, ..) => declare::add_statements(&mut edit, task, &self.declarations),
            (_, Some(section), _) => {
                let before = Location { span: Span::empty(section.span.start), ..section };
                edit.replace(Place::in_task(task, before), &format!("{}\n\n", self.declarations));
            }
            (_, None, main) => placement::append(&mut edit, task, main.unwrap_or(0), &self.declarations),
        }
        edit
    }
}

/// A later argument of the head that the background says nothing about is a class, as in `mesh(+edge, #size)`.
fn make_classes_constant(bias: &mut Bias) {
    let Some(head) = bias.heads.first_mut().filter(|head| head.location.is_none()) else { return };
    let is_background =
        |mode: &&Mode| mode.predicate().is_some_and(|called| !is_protected(called) && Some(called) != head.predicate());
    let known =
        bias.body.iter().filter(is_background).flat_map(|mode| &mode.slots).map(|slot| slot.type_name).collect_vec();
    for slot in head.slots.iter_mut().skip(1).filter(|slot| !known.contains(&slot.type_name)) {
        slot.role = Role::Constant;
    }
}

/// The types that a chain of literals leads to from the head.
fn reachable(bias: &Bias) -> Vec<Option<Symbol>> {
    let variable_types = |mode: &Mode| {
        mode.slots.iter().filter(|slot| slot.role != Role::Constant).map(|slot| slot.type_name).collect_vec()
    };
    let mut types = bias.heads.iter().flat_map(variable_types).collect_vec();
    let mut waiting = bias.body.iter().map(variable_types).collect_vec();
    while let Some(linked) = waiting.iter().position(|own| own.iter().any(|name| types.contains(name))) {
        types.extend(waiting.swap_remove(linked));
    }
    types
}

fn aleph(target: &Target, bias: &Bias) -> Generated {
    let heads = bias.heads.iter().filter(|mode| mode.location.is_none());
    let heads = heads.map(|mode| aleph::write_mode(&directed(mode, |_| true), true));
    let body = bias.body.iter().flat_map(one_input_each).map(|mode| aleph::write_mode(&mode, false)).unique();
    let called = bias.body.iter().filter_map(Mode::predicate).unique();
    let directives = |goals: Vec<String>| goals.iter().map(|goal| format!(":- {goal}.")).join("\n");
    let modes = directives(heads.chain(body).collect());
    let determinations =
        directives(called.map(|called| aleph::write_determination(target.predicate, called)).collect());
    Generated { declarations: format!("{HEADING}\n{modes}\n\n{determinations}"), helpers: String::new() }
}

/// Aleph has no slot that goes either way, so each such slot is the input of one mode.
fn one_input_each(mode: &Mode) -> Vec<Mode> {
    let either = mode.slots.iter().positions(|slot| slot.role == Role::Either);
    let modes = either.map(|input| directed(mode, |position| position == input)).collect_vec();
    if modes.is_empty() { vec![mode.clone()] } else { modes }
}

fn directed(mode: &Mode, is_input: impl Fn(usize) -> bool) -> Mode {
    let direct = |(position, &slot): (usize, &Slot)| match slot.role {
        Role::Either => Slot { role: if is_input(position) { Role::Input } else { Role::Output }, ..slot },
        _ => slot,
    };
    Mode { slots: mode.slots.iter().enumerate().map(direct).collect(), ..mode.clone() }
}

/// Popper has one mode for each predicate, and no constants: a predicate of its own stands for each.
fn popper(task: &Task, target: &Target, bias: &Bias) -> Generated {
    let has_plain_name = |mode: &&Mode| mode.predicate().is_some_and(|called| is_plain(called.name.name()));
    let (with_constants, plain): (Vec<&Mode>, Vec<&Mode>) = bias
        .body
        .iter()
        .filter(has_plain_name)
        .partition(|mode| mode.slots.iter().any(|slot| slot.role == Role::Constant));
    let (recursive, plain): (Vec<&Mode>, Vec<&Mode>) = plain
        .into_iter()
        .unique_by(|mode| mode.predicate())
        .partition(|mode| mode.predicate() == Some(target.predicate));
    // Facts answer either way, so only a rule calls for directions.
    let is_rule = |mode: &&&Mode| mode.predicate().is_some_and(|called| task.program.relation(called).is_none());
    let has_directions = plain.iter().filter(is_rule).flat_map(|mode| &mode.slots).any(|slot| slot.role == Role::Input);

    let constant_slots = with_constants.iter().flat_map(|mode| &mode.slots).filter(|slot| slot.role == Role::Constant);
    let constants = constant_slots.filter_map(|slot| slot.type_name).unique().flat_map(|type_name| {
        let values = task.types(target).domain(type_name).iter();
        values.filter_map(move |&value| Some((helper_name(task, type_name, value)?, type_name, value)))
    });
    let constants = constants.collect_vec();
    let helpers =
        constants.iter().map(|&(name, type_name, _)| Mode::flat(name, vec![Slot::new(Role::Output, Some(type_name))]));

    // A recursive call has to give its answer, which by convention is the last argument.
    let is_input = |position| position == 0 || recursive.is_empty() || position + 1 < target.predicate.arity();
    let head = bias
        .heads
        .iter()
        .take(1)
        .map(|mode| popper::write_mode(&directed(mode, is_input), true, [true, has_directions]));
    // A `head_pred` that is written already needs only its type.
    let head = head.map(|statements| match target.declared.heads.first() {
        Some(mode) if mode.slots.iter().any(|slot| slot.type_name.is_some()) => Vec::new(),
        Some(_) => statements[1..].to_vec(),
        None => statements,
    });
    let body = plain
        .into_iter()
        .unique_by(|mode| mode.predicate())
        .map(|mode| directed(mode, |_| mode.slots.len() == 1))
        .chain(helpers);
    let body =
        body.map(|mode| popper::write_mode(&with_declared_types(task, target, mode), false, [true, has_directions]));
    let recursion =
        (!recursive.is_empty() && task.settings.recursion.is_none()).then(|| vec!["enable_recursion".into()]);
    let groups = head.chain(body).chain(recursion).filter(|group| !group.is_empty());
    let declarations =
        groups.map(|group| group.iter().map(|statement| format!("{statement}.")).join("\n")).join("\n\n");

    let facts = constants
        .iter()
        .map(|&(name, _, value)| format!("{}.", write_term(&Term::compound(name, [value.into()]), &[])));
    let heading = (!constants.is_empty()).then(|| "% The constants that the bias can test for.".into());
    let switch = if recursive.is_empty() { "\n\n% enable_recursion." } else { "" };
    Generated {
        declarations: format!("{HEADING}\n{declarations}{switch}"),
        helpers: heading.into_iter().chain(facts).join("\n"),
    }
}

/// Uses the names that a written `type` of the head has for the inferred types.
fn with_declared_types(task: &Task, target: &Target, mut mode: Mode) -> Mode {
    let inferred = task.types(target).signature(target.predicate).unwrap_or_default();
    let declared =
        |name| target.declared.heads.first()?.slots.get(inferred.iter().position(|&own| Some(own) == name)?)?.type_name;
    mode.slots.iter_mut().for_each(|slot| slot.type_name = declared(slot.type_name).or(slot.type_name));
    mode
}

/// Such as `colour_red`.
fn helper_name(task: &Task, type_name: Symbol, value: Value) -> Option<Symbol> {
    let name = format!("{}_{value}", type_name.name());
    (is_plain(&name) && !task.program.can_call(Predicate::named(&name, 1))).then(|| Symbol::new(&name))
}

/// Whether an answer-set program can hold the name.
fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
