//! An example about something that no fact mentions.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::declarations::are_siblings;
use super::{Fix, Report};
use crate::ide::{Analysis, Diagnostic, Example, wording};
use crate::logic::{Symbol, Term, Value};
use crate::syntax::{NodeKind, quote_atom};
use crate::task::{Location, Role, Severity, Target, Task};

const MAX_FINDINGS: usize = 10;
/// With more cells in the facts than this, the nearest constant is looked for only when a fix is asked for.
const QUICK_CELLS: usize = 20_000;

pub(super) fn lint(report: &mut Report) {
    let (analysis, task) = (report.analysis, &*report.analysis.task);
    let cells: usize = columns(task).map(<[Value]>::len).sum();
    for target in task.targets.iter().filter(|_| cells > 0) {
        let strangers = strangers(analysis, target);
        let known = std::cell::LazyCell::new(|| atoms_in_facts(task, usize::MAX));
        for (number, stranger) in strangers.iter().take(MAX_FINDINGS).enumerate() {
            let Stranger { example, name, is_exception } = *stranger;
            let near = (cells <= QUICK_CELLS).then(|| nearest(name, &known)).flatten();
            let Some(location) = location_of(analysis, example, name) else { continue };
            if near.is_none() && !(is_exception && example.is_positive) {
                continue;
            }
            let (written, atom) = (quote_atom(name), wording::atom(example.atom()));
            let consequence = if example.is_positive { "cannot be covered through it" } else { "rules out nothing" };
            let message = format!("no fact mentions `{written}`, so `{atom}` {consequence}");
            let severity =
                if near.is_some() && example.is_positive { Severity::Warning } else { Severity::Information };
            let hint = near.map_or("add facts about it, or check its spelling".into(), |near| {
                format!("did you mean `{}`?", quote_atom(near))
            });
            let mut diagnostic =
                Diagnostic::new("unknown-constant", severity, analysis.place(location), message).with_hint(hint);
            if number + 1 == MAX_FINDINGS && strangers.len() > MAX_FINDINGS {
                diagnostic.details.push(format!(
                    "not marked: {}",
                    wording::count(strangers.len() - MAX_FINDINGS, "more such constant")
                ));
            }
            report.add(diagnostic, || {
                let meant = quote_atom(near.or_else(|| nearest(name, &known))?);
                Some(Fix::replacing(format!("Change `{written}` to `{meant}`"), analysis, [location], &meant))
            });
        }
    }
}

/// The distinct atoms that are arguments of facts, from the first `max_cells` arguments.
pub(in crate::ide) fn atoms_in_facts(task: &Task, max_cells: usize) -> Vec<Symbol> {
    let mut seen = rustc_hash::FxHashSet::default();
    columns(task)
        .flatten()
        .take(max_cells)
        .filter(|&&cell| seen.insert(cell))
        .filter_map(|cell| cell.as_atom())
        .collect()
}

#[derive(Clone, Copy)]
struct Stranger<'a> {
    example: Example<'a>,
    name: Symbol,
    /// Whether the facts know most values of this argument. Otherwise it may be a label, such as `yes`.
    is_exception: bool,
}

/// The first example of each unknown constant, positives first.
fn strangers<'a>(analysis: &Analysis, target: &'a Target) -> Vec<Stranger<'a>> {
    let written = || Example::all(target).take_while(|example| example.location().is_some());
    let mut unknown = FixedBitSet::new();
    let names =
        written().flat_map(|example| example.atom().args()).filter(|arg| !arg.is_compound() && arg.as_atom().is_some());
    names.for_each(|name| unknown.grow_and_insert(name.id() as usize));
    strike_known(&analysis.task, &mut unknown);
    if unknown.is_clear() {
        return Vec::new();
    }
    let is_unknown = |value: Value| value != Value::NIL && unknown.contains(value.id() as usize);
    let is_label = |position: usize| {
        let slot = |mode: &crate::task::Mode| Some(mode.slots[mode.goal.args()[position].as_var()? as usize].role);
        target.declared.heads.iter().any(|mode| slot(mode) == Some(Role::Constant))
    };
    let mut found = Vec::new();
    for position in (0..target.predicate.arity()).filter(|&position| !is_label(position)) {
        let uses = written().counts_by(|example| example.atom().args()[position]);
        let is_exception = 2 * uses.keys().filter(|&&value| is_unknown(value)).count() <= uses.len();
        let is_strange = |value| is_unknown(value) && (is_exception || uses[&value] == 1);
        let strange = written().filter(|example| is_strange(example.atom().args()[position]));
        let unproved = strange.filter(|&example| !example.is_positive || !analysis.outcome(example).is_proved());
        found.extend(unproved.filter_map(|example| {
            Some(Stranger { example, name: example.atom().args()[position].as_atom()?, is_exception })
        }));
    }
    found.sort_by_key(|stranger| (!stranger.example.is_positive, stranger.example.index));
    found.into_iter().unique_by(|stranger| stranger.name).collect()
}

/// Clears the bit of each atom that a clause of the task holds, and stops as soon as none is left.
fn strike_known(task: &Task, unknown: &mut FixedBitSet) {
    let (mut left, mut pending) = (unknown.count_ones(..), Vec::new());
    let rules = task.clauses.iter().flat_map(|written| written.clause.literals()).flat_map(ground_parts).collect_vec();
    for &cell in columns(task).flatten().chain(&rules) {
        let mut next = Some(cell);
        while let Some(value) = next {
            if value.is_compound() {
                pending.extend(value.args());
            } else if unknown.contains(value.id() as usize) {
                unknown.remove(value.id() as usize);
                left -= 1;
            }
            next = pending.pop();
        }
        if left == 0 {
            return;
        }
    }
}

fn ground_parts(term: &Term) -> Vec<Value> {
    term.as_value().map_or_else(|| term.args().iter().flat_map(ground_parts).collect(), |value| vec![value])
}

fn columns(task: &Task) -> impl Iterator<Item = &[Value]> {
    let definitions = task.program.predicates().iter().filter_map(|&predicate| task.program.definition(predicate));
    definitions.flat_map(|definition| definition.relations()).flat_map(|relation| relation.columns()).map(Vec::as_slice)
}

/// Stricter than for the names of settings: among many short constants, some are always two letters apart.
fn nearest(written: Symbol, known: &[Symbol]) -> Option<Symbol> {
    let name = written.name();
    let letters = |name: &'static str| name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    let respelt = known.iter().copied().find(|other| letters(other.name()).eq(letters(name)));
    respelt.or_else(|| {
        let tolerance = match name.chars().count() {
            ..=2 => return None,
            3..=7 => 1,
            _ => 2,
        };
        let alike = known.iter().filter(|other| other.name().len().abs_diff(name.len()) <= tolerance);
        let close =
            alike.map(|&other| (strsim::osa_distance(name, other.name()), other)).filter(|found| found.0 <= tolerance);
        let slips = close.filter(|(_, other)| !are_siblings(name, other.name()));
        Some(slips.min_by_key(|&(distance, other)| (distance, other.name()))?.1)
    })
}

fn location_of(analysis: &Analysis, example: Example, name: Symbol) -> Option<Location> {
    let location = example.location()?;
    let sentence = analysis.sentence(location)?;
    let node = sentence
        .root
        .descendants()
        .find(|node| matches!(node.kind, NodeKind::Constant(value) if value == name.value()))?;
    Some(Location { span: node.span, ..location })
}
