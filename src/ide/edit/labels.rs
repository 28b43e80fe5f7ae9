//! Adds, removes and relabels examples, in the form and the place that each layout has for them.

use itertools::Itertools;

use super::placement;
use super::removal::remove_clause;
use crate::ide::{Edit, Example, Place};
use crate::logic::{Symbol, Value, sym};
use crate::syntax::{ItemKind, Span, lexing};
use crate::task::{ExamplePlace, Location, Target, Task};

/// The text on either side of the atom in an example.
struct Form(String, String);

/// Writes `atoms` after the last example of their class. `None` if the target has no example to go by.
pub fn add(edit: &mut Edit, task: &Task, target: &Target, atoms: &[Value], is_positive: bool) -> Option<()> {
    let last = last_of(target, is_positive);
    let (before, after) = task.layout.example_form(is_positive);
    let form = last.and_then(|last| form_of(task, last)).unwrap_or_else(|| Form(before.into(), after.into()));
    let text = atoms.iter().map(|&atom| form.around(atom)).join("\n");
    let place = |location| Place::in_task(task, location);
    if let Some(last) = last {
        placement::insert_after(edit, place(last.location()?), &text);
        return Some(());
    }
    match task.layout.example_place(is_positive) {
        ExamplePlace::File(role, extension) => match task.files.iter().position(|file| file.role == role) {
            Some(file) => placement::append(edit, task, file, &text),
            None => {
                edit.create(task.entry.path().with_extension(extension), &format!("{text}\n"), &task.files[0].source)
            }
        },
        ExamplePlace::Section(section) => match directive(task, &format!("begin_{section}")) {
            Some(begin) => placement::insert_after(edit, place(begin), &text),
            None => {
                let text = format!("\n:- begin_{section}.\n{text}\n:- end_{section}.");
                placement::insert_after(edit, place(directive(task, "end_in_pos")?), &text);
            }
        },
        _ => placement::insert_after(edit, place(last_of(target, !is_positive)?.location()?), &format!("\n{text}")),
    }
    if let Some(switch) = task.layout.closed_world_switch().filter(|_| !is_positive) {
        let assumed = Value::compound(Symbol::new(switch), &[sym::TRUE.value()]);
        for location in (0..task.files.len()).flat_map(|file| facts(task, file, assumed)) {
            edit.replace(place(location), &format!("{switch}(false)."));
        }
    }
    Some(())
}

/// Removes the example and its repeats. `None` unless it is written out, as one that a rule gives is not.
pub fn remove(edit: &mut Edit, task: &Task, example: Example) -> Option<()> {
    copies(task, example)?.into_iter().for_each(|location| remove_clause(edit, Place::in_task(task, location)));
    Some(())
}

/// Moves the example to the other class.
pub fn relabel(task: &Task, example: Example) -> Option<Edit> {
    let (target, atom, mut edit) = (example.target, example.atom(), Edit::default());
    let others = if example.is_positive { target.examples.written_negatives() } else { &target.examples.positives };
    // A negative from the closed world has no text to remove.
    if example.location().is_none() {
        add(&mut edit, task, target, &[atom], true)?;
    } else if others.contains(&atom) {
        remove(&mut edit, task, example)?;
    } else if let Some(label) = label_to_swap(task, example) {
        for location in copies(task, example)? {
            let span = Span::new(location.span.start, location.span.start + label.len());
            edit.replace(Place::in_task(task, Location { span, ..location }), label);
        }
    } else {
        remove(&mut edit, task, example)?;
        add(&mut edit, task, target, &[atom], !example.is_positive)?;
    }
    Some(edit)
}

/// The other label, if the example stands in a file of both `pos/1` and `neg/1` facts.
fn label_to_swap(task: &Task, example: Example) -> Option<&'static str> {
    let other = last_of(example.target, !example.is_positive)?;
    let is_labelled =
        |example| form_of(task, example).is_some_and(|Form(before, _)| before == "pos(" || before == "neg(");
    (other.location()?.file == example.location()?.file && is_labelled(example) && is_labelled(other))
        .then_some(if example.is_positive { "neg" } else { "pos" })
}

fn last_of(target: &Target, is_positive: bool) -> Option<Example<'_>> {
    let examples = &target.examples;
    let written = if is_positive { &examples.positive_locations } else { &examples.negative_locations };
    Some(Example { target, is_positive, index: written.len().checked_sub(1)? })
}

fn form_of(task: &Task, example: Example) -> Option<Form> {
    let Place { source, span, .. } = Place::in_task(task, example.location()?);
    let sentence = source.sentence(span)?;
    let fails = |literal: &&crate::syntax::Node| matches!(literal.to_term().as_atom(), Some(sym::FAIL | sym::FALSE));
    let atom = sentence.root.descendants().find(|node| node.to_term().as_value() == Some(example.atom()))?.span;
    let [before, after] = [Span::new(span.start, atom.start), Span::new(atom.end, span.end)].map(|part| {
        let mut code = source.slice(part).into_owned();
        lexing::comments(&code).into_iter().rev().for_each(|comment| code.replace_range(comment.range(), ""));
        code.replace(['\r', '\n'], "")
    });
    sentence.body().iter().all(fails).then_some(Form(before, after))
}

impl Form {
    fn around(&self, atom: Value) -> String {
        format!("{}{}{}", self.0, crate::syntax::write_term(&atom.into(), &[]), self.1)
    }
}

/// Every clause in the example's file, and in its section, that states it.
fn copies(task: &Task, example: Example) -> Option<Vec<Location>> {
    form_of(task, example)?;
    let Location { file, span } = example.location()?;
    let source = &task.files[file].source;
    let Some(first) = source.items().find(|item| item.span == span && !matches!(item.kind, ItemKind::Dialect(_)))
    else {
        let directives = source.items().filter(|item| matches!(item.kind, ItemKind::Directive(_)));
        let section_end = directives.map(|item| item.span.start).find(|&start| start > span.start);
        let end = section_end
            .filter(|_| matches!(task.layout.example_place(example.is_positive), ExamplePlace::Section(_)))
            .unwrap_or(usize::MAX);
        let stated = facts(task, file, source.sentence(span)?.root.to_term().as_value()?);
        return Some(stated.filter(|copy| (span.start..end).contains(&copy.span.start)).collect());
    };
    Some(source.items().filter(|item| item.kind == first.kind).map(|item| Location { file, span: item.span }).collect())
}

fn facts(task: &Task, file: usize, fact: Value) -> impl Iterator<Item = Location> {
    let runs = task.files[file].source.fact_runs().filter(move |(_, run)| Some(run.predicate) == fact.predicate());
    runs.flat_map(move |(start, run)| {
        let is_fact = move |&row: &usize| run.columns.iter().map(|column| &column[row]).eq(fact.args());
        (0..run.rows()).filter(is_fact).map(move |row| Location { file, span: run.span(start, row) })
    })
}

/// The first directive that is just this atom.
pub fn directive(task: &Task, name: &str) -> Option<Location> {
    task.files.iter().enumerate().find_map(|(file, known)| {
        let wanted = ItemKind::Directive(Value::atom(name).into());
        Some(Location { file, span: known.source.items().find(|item| item.kind == wanted)?.span })
    })
}
