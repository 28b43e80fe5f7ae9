//! The names of variables, predicates, constants and settings.

use itertools::Itertools;

use super::{Completion, CompletionKind, Completions};
use crate::engine::solver::provided_predicates;
use crate::ide::assists::complete_clause::variables_in;
use crate::ide::db::cursor::{Cursor, Position};
use crate::ide::db::names::atoms_in_facts;
use crate::ide::{Analysis, wording};
use crate::logic::Predicate;
use crate::syntax::lexer::{starts_name, starts_variable};
use crate::syntax::{Source, Span, quote_atom};
use crate::task::aliases::{self, Alias};
use crate::task::dialect::popper;
use crate::task::settings::{Kind, Setting, TABLE};
use crate::task::{FileId, FileRole, Task};

/// How many of the facts' arguments are looked through for constants.
const MAX_CELLS: usize = 200_000;

/// Not filtered by what is typed, except that after a capital only variables are given.
pub(super) fn in_code(analysis: &Analysis, file: FileId, cursor: &Cursor) -> Vec<Completion> {
    let (task, source) = (&*analysis.task, analysis.source(file));
    let (typed, is_argument) = (source.slice(cursor.word), cursor.position == Position::Argument);
    let before = source
        .slice(Span::new(cursor.clause_start.min(cursor.word.start), cursor.word.start))
        .replace(char::is_whitespace, "");
    if before.starts_with(":-") && before.ends_with("set(") {
        return task.layout.set_directives().1.iter().map(alias).collect();
    }
    if task.files[file].role == FileRole::AnswerSet && !is_argument {
        let declarations =
            popper::DECLARATIONS.map(|name| Completion::new(name.into(), CompletionKind::Setting, String::new()));
        return declarations.into_iter().chain(aliases::POPPER.iter().map(alias)).collect();
    }
    let mut found = Vec::new();
    if typed.starts_with(starts_variable) || (typed.is_empty() && is_argument) {
        let variables = variables_in(source, cursor.clause_start, cursor.word).into_iter();
        found.extend(variables.map(|name| Completion::new(name, CompletionKind::Variable, String::new())));
    }
    if is_argument && !typed.is_empty() {
        let constants = atoms_in_facts(task, MAX_CELLS).into_iter().filter(|name| name.name().starts_with(&*typed));
        found.extend(
            constants.map(|name| Completion::new(quote_atom(name).into(), CompletionKind::Constant, String::new())),
        );
    }
    let library = provided_predicates().into_iter().filter(|known| known.name.name().starts_with(starts_name));
    let library = library.sorted_by_key(|known| (known.name.name(), known.arity()));
    let predicates = task.program.predicates().iter().copied().chain(library).unique();
    found.extend(predicates.filter(|known| known.name.name().starts_with(&*typed)).map(|known| predicate(task, known)));
    found
}

/// The keys and values of a `% hornsmith:` comment.
pub(super) fn in_comment(task: &Task, source: &Source, comment: Span) -> Option<Completions> {
    let text = source.slice(comment);
    let setting = text.trim_start_matches('%').trim_start().strip_prefix("hornsmith:")?.trim_start();
    let value = |text: &str| Completion::new(text.into(), CompletionKind::Constant, String::new());
    let (typed, items) = match setting.split_once(' ') {
        None => (
            setting,
            TABLE
                .iter()
                .map(|row| Completion::new(row.key.into(), CompletionKind::Setting, row.meaning.into()))
                .collect(),
        ),
        Some((key, typed)) => {
            let values = match Setting::named(key)?.kind {
                Kind::Choice(choices) => choices.iter().copied().map(value).collect(),
                Kind::Switch => vec![value("on"), value("off")],
                Kind::Predicate => task.program.predicates().iter().map(|known| value(&known.to_string())).collect(),
                Kind::Count | Kind::Number | Kind::File | Kind::Column | Kind::Fact => Vec::new(),
            };
            (typed.trim_start(), values)
        }
    };
    Some(Completions { span: Span::new(comment.end - typed.len(), comment.end), items })
}

fn predicate(task: &Task, predicate: Predicate) -> Completion {
    let detail = match task.program.definition(predicate) {
        Some(_) if task.target(predicate).is_some() => "target".into(),
        Some(definition) => {
            match (definition.relations().map(|relation| relation.rows()).sum(), definition.rules().count()) {
                (facts, 0) => wording::count(facts, "fact"),
                (facts, rules) => wording::count(facts + rules, "clause"),
            }
        }
        None => "built-in".into(),
    };
    Completion {
        text: quote_atom(predicate.name).into(),
        ..Completion::new(predicate.to_string(), CompletionKind::Predicate, detail)
    }
}

fn alias(alias: &Alias) -> Completion {
    let meaning = Setting::named(alias.key).map_or("", |row| row.meaning);
    let offset = if alias.offset > 0 { " Here the head counts too." } else { "" };
    Completion::new(alias.name.into(), CompletionKind::Setting, format!("{meaning}{offset}"))
}
