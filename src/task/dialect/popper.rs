//! The declarations in Popper's `bias.pl`.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reading;
use super::answer_set::{self, Form, Statement};
use crate::logic::{MAX_ARITY, Predicate, Symbol, Value, Var};
use crate::syntax::lexer::continues_name;
use crate::syntax::{Node, quote_atom};
use crate::task::aliases;
use crate::task::definitions::syntax_error;
use crate::task::settings::{InvalidSetting, nearest};
use crate::task::{Code, FileRole, Location, Mode, Note, Role, Severity, Slot, TaskFile};

/// The last two lift restrictions that we never impose.
pub const DECLARATIONS: [&str; 6] = ["head_pred", "body_pred", "type", "direction", "non_datalog", "allow_singletons"];

pub(super) fn read(files: &[TaskFile], reading: &mut Reading) {
    let Some(file) = files.iter().position(|file| file.role == FileRole::AnswerSet) else { return };
    let text = files[file].source.text().to_string();
    let statements = answer_set::read(&text);
    let mut declared = Declared::default();
    let model = answer_set::evaluate(&statements);
    for &(fact, span) in &model.facts {
        declared.add(fact, Location { file, span }, reading);
    }
    if let Some(span) = model.cut_short {
        reading.warn(Location { file, span }, Code::InvalidBias, "this rule derives too much, so it was cut short");
    }
    note_idle_statements(&statements, &text, file, reading);
    statements.into_iter().for_each(|statement| read_constraint(statement, file, reading));

    for &(predicate, location) in &declared.heads {
        reading.add_target(predicate, Some(location));
        let mode = declared.mode(predicate, location, reading);
        reading.heads.push(mode);
    }
    for &(predicate, location) in &declared.body {
        let mode = declared.mode(predicate, location, reading);
        reading.body.push(mode);
    }
    let is_on = |switch: Option<bool>| switch == Some(true);
    // Popper joins any number of clauses that each stand alone.
    reading.settings.max_program_clauses = reading.settings.max_clauses.take();
    let has_no_programs = !is_on(reading.settings.recursion) && !is_on(reading.settings.invention);
    if let Some(location) = reading.settings.location_of("max-clauses").filter(|_| has_no_programs) {
        let message = "as in Popper, `max_clauses` applies only with recursion or invention";
        reading.notes.push(Note::not_honoured(location, message));
    }
}

type Tuples = FxHashMap<Symbol, Vec<(&'static [Value], Location)>>;

#[derive(Default)]
struct Declared {
    heads: Vec<(Predicate, Location)>,
    body: Vec<(Predicate, Location)>,
    types: Tuples,
    directions: Tuples,
}

impl Declared {
    fn add(&mut self, fact: Value, location: Location, reading: &mut Reading) {
        let name = fact.predicate().map_or("", |predicate| predicate.name.name());
        let subject = fact.args().first().and_then(|first| first.as_atom());
        match (name, subject, fact.args()) {
            ("head_pred" | "body_pred", Some(subject), [_, arity])
                if arity.as_int().is_some_and(|arity| (0..MAX_ARITY as i64).contains(&arity)) =>
            {
                let list = if name == "head_pred" { &mut self.heads } else { &mut self.body };
                list.push((Predicate::new(subject, arity.as_int().unwrap_or(0) as usize), location));
            }
            ("type" | "direction", Some(subject), [_, tuple]) => {
                let tuples = if name == "type" { &mut self.types } else { &mut self.directions };
                let items = if tuple.as_atom().is_some_and(|atom| atom != answer_set::TUPLE) {
                    &fact.args()[1..]
                } else {
                    tuple.args()
                };
                let is_direction = |item: &Value| matches!(item.as_atom().map(Symbol::name), Some("in" | "out"));
                if name == "direction" && !items.iter().all(is_direction) {
                    reading.warn(location, Code::InvalidBias, "a direction is `in` or `out`");
                }
                tuples.entry(subject).or_default().push((items, location));
            }
            ("head_pred" | "body_pred" | "type" | "direction", ..) => {
                reading.warn(
                    location,
                    Code::InvalidBias,
                    format!("`{name}` takes a predicate's name and then its arity or a tuple"),
                );
            }
            (.., args) => {
                if let Some(alias) = aliases::POPPER.iter().find(|alias| alias.name == name) {
                    reading.set(alias.key, &args.first().map(Value::to_string).unwrap_or_default(), location);
                }
            }
        }
    }

    fn mode(&self, predicate: Predicate, location: Location, reading: &mut Reading) -> Mode {
        let [types, directions] = [("type", &self.types), ("direction", &self.directions)].map(|(kind, tuples)| {
            let stated = tuples.get(&predicate.name).map_or(&[][..], Vec::as_slice);
            let fitting = stated.iter().find(|(items, _)| items.len() == predicate.arity());
            match (fitting, stated.first()) {
                (None, Some((items, at))) => {
                    reading.warn(*at, Code::InvalidBias, format!("this {kind} has {} arguments, but the predicate is `{predicate}`", items.len()));
                }
                (None, None) if !tuples.is_empty() && predicate.arity() > 0 => {
                    let message = format!("`{predicate}` has no {kind} while others do: any is accepted here, but Popper needs all or none");
                    reading.notes.push(Note::new(location, Severity::Information, Code::PartialBias, message));
                }
                _ => {}
            }
            fitting.map(|&(items, _)| items)
        });
        let slot = |position: usize| {
            let role = match directions.and_then(|items| items[position].as_atom()).map(Symbol::name) {
                Some("in") => Role::Input,
                Some("out") => Role::Output,
                _ => Role::Either,
            };
            Slot::new(
                role,
                types.map(|items| {
                    items[position].as_atom().unwrap_or_else(|| Symbol::new(&items[position].to_string()))
                }),
            )
        };
        Mode { location: Some(location), ..Mode::flat(predicate.name, (0..predicate.arity()).map(slot).collect()) }
    }
}

/// Notes the facts that nothing reads, and the rules that read what only Popper's own search defines.
fn note_idle_statements(statements: &[Statement], text: &str, file: usize, reading: &mut Reading) {
    let name_of = |node: &Node| node.to_term().predicate().map_or("", |predicate| predicate.name.name());
    let known = || aliases::POPPER.iter().map(|alias| alias.name).chain(DECLARATIONS);
    let mut defined: FxHashSet<&str> = known().collect();
    let mut read = defined.clone();
    for statement in statements {
        if let Form::Rule { head, body } = &statement.form {
            defined.insert(name_of(head));
            read.extend(body.iter().map(name_of));
        } else {
            read.extend(text[statement.span.range()].split(|c| !continues_name(c)));
        }
    }
    for statement in statements {
        let Form::Rule { head, body } = &statement.form else { continue };
        let (name, location) = (name_of(head), Location { file, span: statement.span });
        let bound: Vec<Var> = body.iter().flat_map(|atom| atom.to_term().vars()).collect();
        if let Some(missing) = body.iter().map(name_of).find(|name| !defined.contains(name)) {
            let message = format!("this rule derives nothing, because no fact or plain rule here defines `{missing}`");
            reading.notes.push(Note::not_honoured(location, message));
        } else if head.to_term().vars().iter().any(|var| !bound.contains(var)) {
            let message = "a variable here has no value: a name must start with a lower-case letter";
            reading.warn(location, Code::InvalidBias, message);
        } else if read.insert(name) {
            match nearest(name, known()) {
                Some(near) => {
                    let message = format!("there is no declaration `{name}`; did you mean `{near}`?");
                    reading.notes.push(Note::invalid_setting(location, InvalidSetting::new(message, name, Some(near))));
                }
                None => reading.notes.push(Note::not_honoured(location, format!("`{name}` has no effect here"))),
            }
        }
    }
}

fn read_constraint(statement: Statement, file: usize, reading: &mut Reading) {
    let location = Location { file, span: statement.span };
    match statement.form {
        Form::Rule { .. } => {}
        Form::Invalid(error) => reading.notes.push(syntax_error(file, error)),
        Form::Constraint(tokens) => match single_variable_type(&tokens) {
            Some((name, is_required)) => {
                reading.single_variable_types.push((name, location));
                reading.required_types.extend(is_required.then_some(name));
            }
            None => reading.notes.push(Note::not_honoured(location, "this constraint is not enforced")),
        },
        Form::Other => reading.notes.push(Note::not_honoured(
            location,
            "this statement is not evaluated: only facts and rules of plain atoms are",
        )),
    }
}

/// The type in `:- clause(C), #count{V : var_type(C,V,TYPE)} != 1`, with or without `clause_var(C,V)`, and
/// whether a clause must have such a variable: `> 1` allows none.
fn single_variable_type(tokens: &str) -> Option<(Symbol, bool)> {
    let (before, rest) = tokens.split_once(" # count { ")?;
    let (counted, comparison) = rest.split_once(" } ")?;
    let is_per_clause = before.starts_with(":- clause (") && before.matches('(').count() == 1;
    let (_, typed) = counted.split_once("var_type ( ")?;
    let type_name = typed.split(" )").next()?.rsplit(" , ").next()?;
    let has_no_other_test = counted.matches('(').count() == 1 + counted.matches("clause_var (").count();
    (is_per_clause
        && has_no_other_test
        && matches!(comparison, "! = 1" | "> 1")
        && type_name.starts_with(char::is_lowercase))
    .then(|| (Symbol::new(type_name), comparison == "! = 1"))
}

/// `head_pred` or `body_pred`, then the predicate's `type` and `direction` as asked for.
pub fn write_mode(mode: &Mode, is_head: bool, [with_type, with_direction]: [bool; 2]) -> Vec<String> {
    let Some(predicate) = mode.predicate() else { return Vec::new() };
    let declaration = if is_head { "head_pred" } else { "body_pred" };
    let tuples = [("type", with_type), ("direction", with_direction)]
        .into_iter()
        .filter(|&(_, wanted)| wanted && predicate.arity() > 0);
    [format!("{declaration}({},{})", quote_atom(predicate.name), predicate.arity())]
        .into_iter()
        .chain(tuples.map(|(kind, _)| write_tuple(kind, predicate.name, &mode.slots)))
        .collect()
}

/// A `type` or a `direction`.
pub fn write_tuple(kind: &str, name: Symbol, slots: &[Slot]) -> String {
    let item = |slot: &Slot| match (kind, slot.role) {
        ("type", _) => slot.type_name.map_or("any", Symbol::name),
        (_, Role::Input) => "in",
        _ => "out",
    };
    format!(
        "{kind}({},({}{}))",
        quote_atom(name),
        slots.iter().map(item).join(","),
        if slots.len() == 1 { "," } else { "" }
    )
}
