//! Where the names, types and numbers of a declared bias stand in its text.

use itertools::Itertools;

use super::modes::modes;
use super::names::{Name, Names};
use crate::logic::{Predicate, Symbol, Term};
use crate::syntax::{Span, lines};
use crate::task::{FileRole, Location, Mode, Slot, Target, Task};

/// One slot of a declared mode.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub mode: &'a Mode,
    pub is_head: bool,
    pub number: usize,
    pub slot: Slot,
    pub type_name: Symbol,
}

/// The slots that have a type.
pub fn columns(task: &Task) -> Vec<Column<'_>> {
    let columns = modes(task).flat_map(|(mode, is_head)| {
        let column = move |(number, &slot): (usize, &Slot)| {
            Some(Column { mode, is_head, number, slot, type_name: slot.type_name? })
        };
        mode.slots.iter().enumerate().filter_map(column)
    });
    columns.collect()
}

impl Column<'_> {
    /// The type that the facts or the examples give the argument.
    pub fn inferred_type(&self, task: &Task, target: &Target) -> Option<Symbol> {
        let position = self.mode.goal.args().iter().position(|arg| *arg == Term::Var(self.number as u32))?;
        Some(task.types(target).signature(self.mode.goal.predicate()?)?[position])
    }
}

/// Where the bias has `name`, in order.
pub fn mentions(task: &Task, name: Name) -> Vec<Location> {
    let determinations = task.declarations.determinations.iter().map(|stated| stated.location);
    let whole = |location: Location| match &task.files[location.file] {
        file if file.role == FileRole::AnswerSet => Location { span: lines::whole(&file.source), ..location },
        _ => location,
    };
    let statements = modes(task).filter_map(|(mode, _)| mode.location).chain(determinations).map(whole);
    statements.unique().flat_map(|statement| mentions_in(task, name, statement)).sorted().dedup().collect()
}

/// The first place in the statement that has `name`, or else all of it.
pub fn mention_in(task: &Task, name: Name, statement: Location) -> Location {
    mentions_in(task, name, statement).first().copied().unwrap_or(statement)
}

fn mentions_in(task: &Task, name: Name, statement: Location) -> Vec<Location> {
    let found = Names::new(task).within(statement.file, statement.span).into_iter();
    let found = found.filter(|found| found.name == name && statement.span.range().contains(&found.span.start));
    found.map(|found| Location { span: found.span, ..statement }).collect()
}

/// The first number after `offset`, if only `between` and layout come before it.
pub fn number_after(task: &Task, Location { file, span }: Location, between: &[char]) -> Option<Location> {
    let text = task.files[file].source.text();
    let rest = || text.bytes_at(span.end).map(char::from);
    let gap = rest().take_while(|c| c.is_ascii_whitespace() || between.contains(c)).count();
    let digits = rest().skip(gap).take_while(char::is_ascii_digit).count();
    (digits > 0).then(|| Location { file, span: Span::new(gap, gap + digits).shifted(span.end) })
}

/// Whether two names are members of one series, as `car1` and `car2` are, and not a misspelling of each other.
pub fn are_siblings(a: &str, b: &str) -> bool {
    let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let prefix =
        |name: &str| name.rsplit_once('_').filter(|(_, last)| last.len() == 1).map(|(prefix, _)| prefix.to_owned());
    stem(a) == stem(b) || prefix(a).is_some_and(|shared| Some(shared) == prefix(b))
}

/// The type that the facts give an argument, by the name that the bias has for it if it has one.
pub fn argument_type(task: &Task, predicate: Predicate, position: usize) -> Option<Symbol> {
    let target = task.target(predicate).or(task.targets.first())?;
    let inferred = task.types(target).signature(predicate)?[position];
    let mut columns = columns(task).into_iter();
    Some(
        columns
            .find(|column| column.inferred_type(task, target) == Some(inferred))
            .map_or(inferred, |column| column.type_name),
    )
}
