//! What a file's own text says about the task that it belongs to.

use itertools::Itertools;

use super::gather::{is_aleph_itself, loads_files};
use super::{Settings, aliases, dialect};
use crate::logic::{Clause, Predicate, Symbol, sym};
use crate::syntax::{ItemKind, Source, Span};

/// All that a file's text has to say about which files make up which task.
#[derive(PartialEq)]
pub struct Outline {
    states_a_task: bool,
    holds_only_examples: bool,
    is_perl: bool,
    sole_label: Option<Symbol>,
    targets: Vec<Predicate>,
    declarations: Vec<ItemKind>,
}

impl Outline {
    pub fn of(source: &Source) -> Self {
        let is_declaration = |kind: &ItemKind| matches!(kind, ItemKind::Directive(_) | ItemKind::Setting(_));
        Self {
            states_a_task: states_a_task(source),
            holds_only_examples: holds_only_examples(source),
            is_perl: is_perl(source),
            sole_label: sole_label(source),
            targets: stated_targets(source).into_iter().unique().collect(),
            declarations: source.items().map(|item| item.kind).filter(is_declaration).collect(),
        }
    }
}

pub(super) fn states_a_task(source: &Source) -> bool {
    let has_facts = source
        .fact_runs()
        .any(|(_, run)| dialect::plain::is_labelled(run) || dialect::coursework::declares_task(run.predicate));
    has_facts
        || !labelled_by_clauses(source).is_empty()
        || source.items().any(|item| match &item.kind {
            // A theory of tables names its column, but not the tables.
            ItemKind::Setting(setting) => setting.starts_with("target") && (!is_column(setting) || names_files(source)),
            ItemKind::Directive(goal) => {
                goal.predicate().is_some_and(|called| matches!(called.name.name(), "modeh" | "begin_in_pos"))
            }
            _ => false,
        })
}

pub(super) fn names_a_column(source: &Source) -> bool {
    source.items().any(|item| matches!(&item.kind, ItemKind::Setting(setting) if is_column(setting)))
}

fn is_column(setting: &str) -> bool {
    let mut settings = Settings::default();
    setting.strip_prefix("target ").is_some_and(|name| settings.set("target", name.trim(), None).is_ok())
        && settings.target_column.is_some()
}

/// The predicates of a file's labelled examples, `target` comments and head modes.
pub(super) fn stated_targets(source: &Source) -> Vec<Predicate> {
    let mut settings = Settings::default();
    let labelled = source.fact_runs().filter(|(_, run)| dialect::plain::is_labelled(run));
    settings.targets.extend(labelled.filter_map(|(_, run)| run.columns[0][0].predicate()));
    settings.targets.extend(labelled_by_clauses(source));
    for item in source.items() {
        match item.kind {
            ItemKind::Setting(text) => drop(text.strip_prefix("target").map(|name| settings.set("target", name, None))),
            ItemKind::Directive(goal) => {
                settings.targets.extend(goal.args_of(Symbol::new("modeh")).and_then(|[_, head]| head.predicate()))
            }
            _ => {}
        }
    }
    settings.targets
}

fn labelled_by_clauses(source: &Source) -> Vec<Predicate> {
    let clause = |kind| if let ItemKind::Clause(term, _) = kind { Some(Clause::from_term(&term)) } else { None };
    dialect::plain::labelled_by_clauses(source.items().filter_map(|item| clause(item.kind)).collect_vec().iter())
}

/// Whether Aleph's `set(train_pos, …)` stands in for a `.f` file.
pub(super) fn names_its_positives(source: &Source) -> bool {
    source.directive_goals().any(|goal| aliases::setting_name(&goal) == Some("train_pos"))
}

pub(super) fn is_background(source: &Source) -> bool {
    !states_a_task(source) && !is_perl(source) && !is_aleph_itself(source)
}

pub(super) fn names_files(source: &Source) -> bool {
    source.items().any(|item| match &item.kind {
        ItemKind::Directive(goal) => loads_files(goal),
        ItemKind::Setting(setting) => setting.starts_with("background"),
        _ => false,
    })
}

/// Clauses for the examples' own predicate do not count, so that typing one keeps the background.
pub(super) fn holds_only_examples(source: &Source) -> bool {
    if !source.fact_runs().any(|(_, run)| dialect::plain::is_labelled(run)) && labelled_by_clauses(source).is_empty() {
        return false;
    }
    let targets = stated_targets(source);
    let belongs = |head: Predicate| matches!(head.name, sym::POS | sym::NEG) || targets.contains(&head);
    // The stated targets name only the first example of each run, and the others are dearer to look at.
    let has_examples = |head: Predicate| {
        let labelled = source.fact_runs().filter(|(_, run)| dialect::plain::is_labelled(run));
        labelled.flat_map(|(_, run)| &run.columns[0]).any(|atom| atom.predicate() == Some(head))
    };
    let is_background_clause = |kind: ItemKind| match kind {
        ItemKind::Clause(term, _) => {
            !Clause::from_term(&term).predicate().is_some_and(|head| belongs(head) || has_examples(head))
        }
        _ => false,
    };
    source.fact_runs().all(|(_, run)| belongs(run.predicate))
        && !source.items().any(|item| is_background_clause(item.kind))
        && !names_files(source)
}

/// `pos` or `neg`, for a file of examples that are all of that class.
pub(super) fn sole_label(source: &Source) -> Option<Symbol> {
    let labels = source.fact_runs().filter(|(_, run)| dialect::plain::is_labelled(run));
    labels.map(|(_, run)| run.predicate.name).all_equal_value().ok().filter(|_| holds_only_examples(source))
}

/// Perl shares the `.pl` extension. Only text that does not read as Prolog is examined.
pub(super) fn is_perl(source: &Source) -> bool {
    const OPENINGS: [&str; 8] = ["use strict", "use warnings", "use v5", "my $", "my @", "my %", "print \"", "print $"];
    let is_perl_line = |line: &str| {
        OPENINGS.iter().any(|opening| line.starts_with(opening))
            || (line.starts_with("sub ") && line.contains('{'))
            || ((line.starts_with("package ") || line.starts_with("use ") || line.starts_with('$'))
                && line.ends_with(';'))
    };
    let text = source.text();
    let opening = source.slice(Span::new(0, text.char_to_byte(text.len_chars().min(8192))));
    opening.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("perl"))
        || (source.items().any(|item| matches!(item.kind, ItemKind::Invalid(_)))
            && opening.lines().map(str::trim).any(is_perl_line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clause_for_any_of_its_targets_leaves_a_file_one_of_examples() {
        let with = |clause: &str| holds_only_examples(&Source::new(&format!("pos(t(a)). pos(u(a)). {clause}")));
        assert_eq!(["t(X) :- p(X).", "u(X) :- p(X).", "v(X) :- p(X)."].map(with), [true, true, false]);
    }
}
