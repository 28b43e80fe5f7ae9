//! What a mode, a setting, a declaration or a built-in means.

#[cfg(test)]
mod tests;

use itertools::Itertools;

use crate::engine::solver::{is_provided, why_declined};
use crate::ide::db::names::{Name, Names, Usage};
use crate::ide::db::reference::entries_named;
use crate::ide::{Analysis, Hover, Line, Markup};
use crate::logic::{Predicate, Term};
use crate::syntax::lexer::{Token, TokenKind};
use crate::syntax::{ItemKind, quote_atom, write_term};
use crate::task::aliases;
use crate::task::dialect::{aleph, answer_set};
use crate::task::settings::Setting;
use crate::task::{FileId, FileRole, Location, Mode, Role, Task};

pub fn hover(analysis: &Analysis, file: FileId, offset: usize) -> Option<Hover> {
    let task = &analysis.task;
    let item = analysis.source(file).items().filter(|item| item.span.touches(offset)).last();
    match item.map(|item| (item.kind, item.span)) {
        Some((ItemKind::Setting(text), span)) => {
            Some(Hover { span, contents: own_setting(Setting::named(text.split_whitespace().next()?)?) })
        }
        _ if task.files[file].role == FileRole::AnswerSet => in_bias(task, file, offset),
        // The task's own predicates are described elsewhere.
        _ if is_at_own_predicate(task, file, offset) => None,
        Some((ItemKind::Directive(_), span)) => {
            in_directive(task, Location { file, span }, offset).or_else(|| built_in(task, file, offset))
        }
        _ => built_in(task, file, offset),
    }
}

fn is_at_own_predicate(task: &Task, file: FileId, offset: usize) -> bool {
    let name = Names::new(task).at(file, offset).map(|found| found.name);
    matches!(name, Some(Name::Predicate(predicate)) if task.program.definition(predicate).is_some())
}

fn built_in(task: &Task, file: FileId, offset: usize) -> Option<Hover> {
    let found = Names::new(task).at(file, offset).filter(|found| found.usage != Usage::Data)?;
    let Name::Predicate(predicate) = found.name else { return None };
    let described = describe(predicate, false).filter(|_| found.usage != Usage::Call || is_provided(predicate));
    let declined = || Some(paragraph(&format!("{}. A proof that calls it is undecided.", why_declined(predicate)?)));
    let contents = described.or_else(declined)?;
    Some(Hover { span: found.span, contents })
}

fn in_directive(task: &Task, location: Location, offset: usize) -> Option<Hover> {
    let sentence = task.files[location.file].source.sentence(location.span)?;
    let node = sentence.root.children().next()?.conjuncts().into_iter().find(|goal| goal.span.touches(offset))?;
    let (goal, span) = (node.to_term(), node.span);
    let predicate = goal.predicate()?;
    let contents = match (predicate.name.name(), &goal.args()[..]) {
        (name @ ("modeh" | "modeb" | "mode"), [recall, literal]) => {
            mode(&aleph::mode(recall, literal, location)?, name == "modeh")
        }
        ("set" | "aleph_set", [name, ..]) => {
            let (tool, aliases) = task.layout.set_directives();
            let alias = aliases.iter().find(|alias| alias.name == name.to_string());
            match alias {
                Some(alias) => aliased_setting(tool, alias)?,
                None if name.to_string() == "posonly" => own_setting(Setting::named("positive-only")?),
                None => paragraph(&format!("Hornsmith does not use this setting of {tool}'s.")),
            }
        }
        _ if node.children().any(|argument| argument.span.touches(offset)) => return None,
        _ => describe(predicate, false)?,
    };
    Some(Hover { span, contents })
}

fn in_bias(task: &Task, file: FileId, offset: usize) -> Option<Hover> {
    let statements = answer_set::read(&task.files[file].source.text().to_string());
    let statement = statements.iter().rfind(|statement| statement.span.touches(offset))?;
    let known = |token: &Token| match token.kind {
        TokenKind::Name(name) => entries_named(name, true).next(),
        _ => None,
    };
    let under_cursor = statement.tokens.iter().filter(|token| token.span.touches(offset));
    let (span, entry) =
        under_cursor.chain(statement.tokens.first()).find_map(|token| Some((token.span, known(token)?)))?;
    let contents = match aliases::POPPER.iter().find(|alias| alias.name == entry.predicate.name.name()) {
        Some(alias) => aliased_setting("Popper", alias)?,
        None => describe(entry.predicate, true)?,
    };
    Some(Hover { span: if span.touches(offset) { span } else { statement.span }, contents })
}

fn describe(predicate: Predicate, is_bias: bool) -> Option<Markup> {
    let entry = entries_named(predicate.name, is_bias).find(|entry| entry.predicate == predicate)?;
    let names: Vec<String> = entry.parameters.iter().map(ToString::to_string).collect();
    let mut markup = Markup::default();
    markup.prolog(write_term(&predicate.most_general_goal(), &names)).paragraph(Line::message(entry.meaning));
    Some(markup)
}

fn mode(mode: &Mode, is_head: bool) -> Markup {
    let mut markup = Markup::default();
    markup.prolog(mode.declaration());
    markup.paragraph(if is_head {
        "The head of a learned clause."
    } else {
        "A literal that a clause's body may hold."
    });
    let slots = mode.slots.iter().unique().map(|&slot| {
        let meaning = match (slot.role, is_head) {
            (Role::Input, true) => "a variable that the example binds",
            (Role::Input, false) => "a variable that is already bound",
            (Role::Output | Role::Either, true) => "a variable that the body must bind",
            (Role::Output | Role::Either, false) => "a new variable, or one that is already bound",
            (Role::Constant, _) => "a constant",
        };
        let mark = Mode { goal: Term::Var(0), slots: vec![slot], ..mode.clone() }.declaration();
        let line = Line::default().code(mark).text(format!(": {meaning}"));
        (
            0,
            match slot.type_name {
                Some(name) => line.text(", of type ").code(quote_atom(name)),
                None => line,
            },
        )
    });
    markup.list(slots);
    if !is_head {
        let kept = mode.recall.map_or("all of its answers".into(), |recall| format!("at most {recall} of its answers"));
        markup.paragraph(format!("Recall: a bottom clause keeps {kept}. Coverage is not limited."));
    }
    markup
}

fn own_setting(setting: &Setting) -> Markup {
    let mut markup = paragraph(&format!("`{}`: {}", setting.key, setting.meaning));
    markup.paragraph(Line::message(&format!("It takes {}. Default: {}.", setting.kind.describe(), setting.default)));
    markup
}

fn aliased_setting(tool: &str, alias: &aliases::Alias) -> Option<Markup> {
    let setting = Setting::named(alias.key)?;
    let meaning = match (alias.name, alias.key) {
        ("clauselength", _) => "The most literals in a clause, the head included.",
        ("noise", "min-accuracy") => "The largest percentage of negatives among the examples that a clause covers.",
        _ => setting.meaning,
    };
    let mut markup = paragraph(&format!("`{}`: {meaning}", alias.name));
    let defaults =
        format!("It sets `{}`. Default in {tool}: {}. Default here: {}.", alias.key, alias.default, setting.default);
    markup.paragraph(Line::message(&defaults));
    Some(markup)
}

fn paragraph(message: &str) -> Markup {
    let mut markup = Markup::default();
    markup.paragraph(Line::message(message));
    markup
}
