//! Names from a spreadsheet: Prolog reads `Ann` as a variable, and `mary-jane` as a subtraction.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::{Findings, Fix};
use crate::ide::{Analysis, Diagnostic, Edit, wording};
use crate::logic::{Predicate, Symbol, Value, sym};
use crate::syntax::lexer::{continues_name, starts_variable};
use crate::syntax::{Node, NodeKind, Span, quote_atom};
use crate::task::{Code, FileRole, Location, Severity, Task, WrittenClause};

const MAX_FINDINGS: usize = 20;
/// With more clauses to read than this, a search and replace serves better than a fix.
const MAX_CLAUSES_FIXED: usize = 50_000;

const HYPHEN: Predicate = Predicate::new(sym::MINUS, 2);

/// A name as it is written.
struct Misread {
    location: Location,
    text: String,
    is_predicate: bool,
}

/// A fact with a term such as `a-b` as an argument.
struct Hyphenated {
    location: Location,
    /// Whether such terms are a minority in their column, and so are unlikely to be meant as pairs.
    is_odd: bool,
}

pub fn check(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    let (hyphenated, capitalised) = (hyphenated_facts(task), capitalised_facts(task));
    let odd = hyphenated.iter().filter(|fact| fact.is_odd).map(|fact| fact.location);
    let suspects = capitalised.iter().copied().chain(odd).sorted().dedup().collect_vec();
    let names = suspects.iter().take(10 * MAX_FINDINGS).flat_map(|&suspect| misread_in(analysis, suspect));
    let all = std::cell::LazyCell::new(|| {
        let is_few = suspects.len() + hyphenated.len() <= MAX_CLAUSES_FIXED;
        if is_few { occurrences(analysis, &suspects, &hyphenated) } else { Vec::new() }
    });
    for Misread { location, text, is_predicate } in names.take(MAX_FINDINGS) {
        let (reading, severity) = match (text.split('-').find(|part| part.starts_with(starts_variable)), is_predicate) {
            (Some(variable), _) if variable == text => ("a variable, which matches anything".into(), Severity::Warning),
            (Some(variable), _) => (format!("a subtraction that holds the variable `{variable}`"), Severity::Warning),
            (None, true) => ("a subtraction, so this is a fact about `-`".into(), Severity::Warning),
            (None, false) => ("a subtraction".into(), Severity::Information),
        };
        let diagnostic = Diagnostic::new(
            Code::MisreadName,
            severity,
            analysis.place(location),
            format!("`{text}` reads as {reading}"),
        );
        findings.add(
            diagnostic.with_hint(format!("if it is a name, write `{}` or `{}`", renamed(&text), quoted(&text))),
            || {
                let own = all.iter().filter(|name| name.text == text).collect_vec();
                let count = all.iter().map(|name| &name.text).unique().count();
                let mut fixes = vec![
                    respell(analysis, format!("Rename `{text}` to `{}`", renamed(&text)), &own, renamed),
                    respell(analysis, format!("Quote `{text}`"), &own, quoted),
                ];
                if count > 1 {
                    let (every, names) = (all.iter().collect_vec(), wording::count(count, "such name"));
                    fixes.push(respell(analysis, format!("Rename all {names}"), &every, renamed));
                    fixes.push(respell(analysis, format!("Quote all {names}"), &every, quoted));
                }
                fixes
            },
        );
    }
}

pub(super) fn renamed(text: &str) -> String {
    quote_atom(Symbol::new(&text.to_lowercase().replace('-', "_"))).into()
}

pub(super) fn quoted(text: &str) -> String {
    quote_atom(Symbol::new(text)).into()
}

fn respell(analysis: &Analysis, title: String, names: &[&Misread], spell: fn(&str) -> String) -> Fix {
    let mut edit = Edit::default();
    names.iter().for_each(|name| edit.replace(analysis.place(name.location), &spell(&name.text)));
    Fix::new(title, edit)
}

/// The misread names in `suspects`. A hyphenated one acts as a constant, so its uses in all other clauses count too.
fn occurrences(analysis: &Analysis, suspects: &[Location], hyphenated: &[Hyphenated]) -> Vec<Misread> {
    let mut found = suspects.iter().flat_map(|&suspect| misread_in(analysis, suspect)).collect_vec();
    let is_constant = |text: &&String| !text.split('-').any(|part| part.starts_with(starts_variable));
    let constants: FxHashSet<String> = found.iter().map(|name| &name.text).filter(is_constant).cloned().collect();
    let others =
        hyphenated.iter().map(|fact| fact.location).chain(analysis.task.clauses.iter().map(|written| written.location));
    for location in others.filter(|_| !constants.is_empty()) {
        let Some(sentence) = analysis.sentence(location) else { continue };
        let names = sentence.root.descendants().filter_map(|node| name_at(analysis, location, node));
        found.extend(names.filter(|name| constants.contains(&name.text)));
    }
    found.sort_by_key(|name| (name.location.file, name.location.span.start, std::cmp::Reverse(name.location.span.end)));
    found.dedup_by(|inner, outer| {
        inner.location.file == outer.location.file && inner.location.span.start < outer.location.span.end
    });
    found
}

/// The misread names among a fact's predicate and arguments.
fn misread_in(analysis: &Analysis, location: Location) -> Vec<Misread> {
    let Some(sentence) = analysis.sentence(location).filter(|sentence| sentence.body().is_empty()) else {
        return Vec::new();
    };
    let root = &sentence.root;
    let atom = root.args_of(sym::POS, 1).or_else(|| root.args_of(sym::NEG, 1)).map_or(root, |args| &args[0]);
    let predicate = name_at(analysis, location, atom).filter(|name| name.is_predicate);
    let applied = if predicate.is_some() { atom.children().last().unwrap_or(atom) } else { atom };
    predicate.into_iter().chain(applied.children().filter_map(|arg| name_at(analysis, location, arg))).collect()
}

/// `Ann` or `mary-jane` or, of `has-car(t1, c1)`, the part before the bracket.
fn name_at(analysis: &Analysis, clause: Location, node: &Node) -> Option<Misread> {
    let last = node.args_of(sym::MINUS, 2).map(|sides| &sides[1].kind);
    let (end, is_predicate) = match (&node.kind, last) {
        (_, Some(NodeKind::Compound { name_span, .. })) => (name_span.end, true),
        (NodeKind::Var(_), _) | (_, Some(_)) => (node.span.end, false),
        _ => return None,
    };
    let location = Location { span: Span::new(node.span.start, end), ..clause };
    let text = analysis.source(clause.file).slice(location.span).into_owned();
    let is_word = |part: &str| !part.is_empty() && !part.starts_with('_') && part.chars().all(continues_name);
    (text.split('-').all(is_word) && text.contains(char::is_alphabetic) && text.chars().count() > 1)
        .then_some(Misread { location, text, is_predicate })
}

/// The examples that are not ground, and the facts whose variables all occur once, in tables of such facts.
fn capitalised_facts(task: &Task) -> Vec<Location> {
    let has_only_singletons = |written: &&WrittenClause| {
        written.variables.iter().any(|name| !name.starts_with('_'))
            && written.clause.occurrences().iter().all(|&count| count == 1)
    };
    let mut found =
        task.notes.iter().filter(|note| note.code == Code::InvalidExample).map(|note| note.location).collect_vec();
    for definition in task.program.predicates().iter().filter_map(|&predicate| task.program.definition(predicate)) {
        let is_theory = |rule: &crate::engine::Rule| {
            rule.clause.predicate().is_some_and(|predicate| task.target(predicate).is_some())
        };
        let is_table = definition.parts().len() > 1 && definition.rules().all(|rule| rule.clause.body.is_empty());
        if is_table || definition.rules().next().is_some_and(is_theory) && !task.layout.needs_labels() {
            let facts = definition.rules().filter(|rule| rule.clause.body.is_empty()).filter_map(|rule| rule.id);
            let is_flat = |written: &&WrittenClause| {
                written
                    .clause
                    .head
                    .args()
                    .iter()
                    .all(|arg| arg.predicate().is_none_or(|functor| functor.arity() == 0 || functor == HYPHEN))
            };
            let is_data = |written: &&WrittenClause| {
                is_table || written.variables.iter().any(|name| name.contains(char::is_lowercase))
            };
            found.extend(
                facts
                    .map(|id| task.clause(id))
                    .filter(has_only_singletons)
                    .filter(is_flat)
                    .filter(is_data)
                    .map(|written| written.location),
            );
        }
    }
    found
}

/// Looks inside compound arguments only, so a table of atoms and numbers costs a test of one bit per cell.
fn hyphenated_facts(task: &Task) -> Vec<Hyphenated> {
    let mut rows: FxHashMap<Predicate, usize> = FxHashMap::default();
    let mut cells = Vec::new();
    for (file, known) in task.files.iter().enumerate().filter(|(_, known)| known.role != FileRole::AnswerSet) {
        for (start, run) in known.source.fact_runs() {
            let is_label = run.predicate.arity() == 1 && [sym::POS, sym::NEG].contains(&run.predicate.name);
            let table = if is_label { Predicate::new(sym::POS, 1) } else { run.predicate };
            *rows.entry(table).or_default() += run.rows();
            let mut add = |row, position| cells.push((Location { file, span: run.span(start, row) }, table, position));
            for (position, column) in run.columns.iter().enumerate() {
                for (row, &cell) in column.iter().enumerate().filter(|(_, cell)| cell.is_compound()) {
                    if is_hyphenated(cell) || (table == HYPHEN && position == 1) {
                        add(row, position);
                    } else if is_label {
                        cell.args().iter().positions(|&arg| is_hyphenated(arg)).for_each(|inner| add(row, inner));
                    }
                }
            }
        }
    }
    let counts = cells.iter().counts_by(|&(_, table, position)| (table, position));
    let fact = |&(location, table, position): &(Location, Predicate, usize)| Hyphenated {
        location,
        is_odd: table == HYPHEN || 2 * counts[&(table, position)] <= rows[&table],
    };
    cells.iter().map(fact).collect()
}

fn is_hyphenated(value: Value) -> bool {
    value.is_compound() && value.predicate() == Some(HYPHEN)
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn names_from_a_spreadsheet_are_renamed_or_quoted() {
        let text = "parent(Ann, Mary).\nparent(Ann, tom).\npos(daughter(Mary, Ann)).\npos(daughter(eve, tom)).\n";
        let renamed =
            fixed(Fixture::new(text), Code::MisreadName, ["Ann", "reads as a variable", "Rename all 2 such names"]);
        assert!(Fixture::new(text).findings(Code::SingletonVariable).is_empty());
        assert_eq!(renamed.text_of("main.pl"), text.to_lowercase());
        assert_eq!(Fixture::new(text).after("Quote `Ann`").text_of("main.pl"), text.replace("Ann", "'Ann'"));

        let text = "town(ann, york).\ntown(mary-jane, york).\nodd(mary-jane).\nlocal(X) :- X \\= mary-jane.\n";
        let quoted = fixed(Fixture::new(text), Code::MisreadName, ["mary-jane", "a subtraction", "Quote `mary-jane`"]);
        assert_eq!(quoted.text_of("main.pl"), text.replace("mary-jane", "'mary-jane'"));

        let renamed =
            fixed(Fixture::new("has-car(t1, c1).\n"), Code::MisreadName, ["has-car", "a fact about `-`", "Rename"]);
        assert_eq!(renamed.text_of("main.pl"), "has_car(t1, c1).\n");
    }

    #[test]
    fn variables_and_pairs_that_are_meant_are_left_alone() {
        let text =
            "same(Thing, Thing).\nfirst([Head|_], Head).\nany(_Thing).\nany(a).\nedge(a-b). edge(b-c).\nlen([], 0).\n";
        assert!(Fixture::new(text).findings(Code::MisreadName).is_empty());
    }
}
