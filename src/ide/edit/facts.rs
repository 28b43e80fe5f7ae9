//! Adds, corrects and removes ground facts, and writes down what is known about them.

use super::removal::{remove_clause, replace_code};
use super::{Edit, labels, placement};
use crate::ide::Place;
use crate::learn::discover::{Fact, Pattern};
use crate::logic::{Clause, Predicate, Value, sym};
use crate::syntax::lines::lines_of;
use crate::syntax::{Span, write_clause, write_term};
use crate::task::{FileId, FileRole, Location, Task};

/// After the last fact of the predicate that has the same first argument, or else the last of all.
pub fn add(task: &Task, fact: &Fact) -> Option<Edit> {
    let mut edit = Edit::default();
    if let Some(target) = task.target(fact.predicate) {
        return labels::add(&mut edit, task, target, &[fact.to_value()], true).map(|()| edit);
    }
    let is_near = |(first, _): &(_, Location)| *first == fact.args[0];
    let (_, after) = written(task, fact.predicate).filter(is_near).last().or(written(task, fact.predicate).last())?;
    placement::insert_after(&mut edit, Place::in_task(task, end_of_line(task, after)), &as_clause(fact));
    Some(edit)
}

/// `copies` are all the places of one fact.
pub fn remove(task: &Task, copies: &[Place]) -> Option<Edit> {
    let mut edit = Edit::default();
    for place in copies {
        stated_atom(task, place)?;
        remove_clause(&mut edit, place.clone());
    }
    Some(edit)
}

pub fn replace(task: &Task, copies: &[Place], new: &Fact) -> Option<Edit> {
    let (first, others) = copies.split_first()?;
    let mut edit = remove(task, others)?;
    let atom = Place { span: stated_atom(task, first)?, ..first.clone() };
    replace_code(&mut edit, atom, &write_term(&new.to_value().into(), &[]));
    Some(edit)
}

/// Below the comment that asked for the check, or the last exception.
pub fn except(task: &Task, fact: &Fact, beside: &Place) -> Option<Edit> {
    let comment = format!("% hornsmith: exception {}", write_term(&fact.to_value().into(), &[]));
    let Some(after) = task.settings.location_of("exception").or(task.settings.location_of("discover")) else {
        return at_top(task, task.file_id(&beside.path)?, &comment);
    };
    let mut edit = Edit::default();
    placement::insert_after(&mut edit, Place::in_task(task, after), &comment);
    Some(edit)
}

/// After the head's last fact. A rule that may call itself is tabled, so that it ends.
pub fn write_rule(task: &Task, rule: &Pattern) -> Option<Edit> {
    // A target's facts are examples, from which a written rule could prove nothing.
    if rule.predicates().any(|predicate| task.target(predicate).is_some()) {
        return None;
    }
    let (head, mut edit) = (rule.clause.predicate()?, Edit::default());
    let has_rules = |called| task.program.definition(called).is_some_and(|known| known.rules().next().is_some());
    if (rule.clause.is_recursive() || rule.predicates().skip(1).any(has_rules)) && !task.program.is_tabled(head) {
        let clauses = task.clauses.iter().filter(|written| written.clause.predicate() == Some(head));
        let first = written(task, head).map(|(_, location)| location).chain(clauses.map(|it| it.location)).min()?;
        let start = Location { span: Span::empty(first.span.start), ..first };
        edit.replace(Place::in_task(task, start), &format!(":- table {head}.\n"));
    }
    let (_, last) = written(task, head).last()?;
    placement::insert_after(&mut edit, Place::in_task(task, end_of_line(task, last)), &rule.text());
    Some(edit)
}

/// A line of comment at the start of a Prolog file, but below a line that must come first.
pub fn at_top(task: &Task, file: FileId, comment: &str) -> Option<Edit> {
    let source = Some(&task.files[file]).filter(|file| !matches!(file.role, FileRole::Table(_)))?.source.clone();
    let first = lines_of(&source, Span::empty(0));
    let line = source.slice(first);
    let mark = line.len() - line.trim_start_matches('\u{feff}').len();
    let start =
        if line[mark..].starts_with("#!") || line.contains("-*-") { source.text().line_to_byte(1) } else { mark };
    Some(Edit::replacing(Place::in_task(task, Location { file, span: Span::empty(start) }), &format!("{comment}\n")))
}

fn as_clause(fact: &Fact) -> String {
    write_clause(&Clause::fact(fact.to_value().into()), &[])
}

/// The first argument and the place of each of a predicate's facts, in order.
fn written(task: &Task, predicate: Predicate) -> impl Iterator<Item = (Value, Location)> {
    task.files.iter().enumerate().flat_map(move |(file, text)| {
        let end = text.end_of_clauses().unwrap_or(usize::MAX);
        let runs = text.source.fact_runs().filter(move |(_, run)| run.predicate == predicate);
        let rows = runs.flat_map(move |(start, run)| {
            (0..run.rows()).map(move |row| (run.columns[0][row], Location { file, span: run.span(start, row) }))
        });
        rows.take_while(move |(_, location)| location.span.start < end)
    })
}

/// The last clause that starts on the line where this one ends, so that a line of several facts is not split.
fn end_of_line(task: &Task, Location { file, span }: Location) -> Location {
    let source = &task.files[file].source;
    let line = lines_of(source, Span::empty(span.end));
    let is_whole =
        |other: &Span| other.start >= span.start && other.end <= line.end && source.sentence(*other).is_some();
    Location { file, span: source.clause_spans(line).into_iter().rfind(is_whole).unwrap_or(span) }
}

/// Where the atom stands in a fact or a `pos/1`. `None` in a table, or if a rule gives the example.
fn stated_atom(task: &Task, place: &Place) -> Option<Span> {
    task.file_id(&place.path).filter(|&file| !matches!(task.files[file].role, FileRole::Table(_)))?;
    let sentence = place.source.sentence(place.span).filter(|sentence| sentence.body().is_empty())?;
    let term = sentence.root.to_term();
    let example = term.args_of(sym::POS).filter(|[atom]| atom.predicate().is_some_and(|it| task.target(it).is_some()));
    let atom = example.map_or(term, |[atom]| atom);
    sentence.root.descendants().find(|node| node.to_term() == atom).map(|node| node.span)
}
