//! Renames a variable in its clause, and any other name in every file that shares it.

use super::references::{places, sharing_the_name};
use crate::engine::solver::{is_protected, is_provided};
use crate::ide::db::names::{Name, Names, Occurrence, is_word};
use crate::ide::{Edit, FileEdit, Place};
use crate::logic::{Predicate, Symbol, sym};
use crate::syntax::lexer::{Token, TokenKind, continues_name, starts_name, starts_variable};
use crate::syntax::{ItemKind, Replacement, Span, lexing, quote_atom, read_term};
use crate::task::{FileId, FileRole, Files, Location, Task};

/// An editor stalls on more changes than this.
const MAX_CHANGES: usize = 100_000;

/// The text that a rename would replace. The error is a sentence for the user.
pub fn prepare_rename(task: &Task, file: FileId, offset: usize) -> Result<Span, String> {
    renameable(&Names::new(task), file, offset).map(|found| found.span)
}

pub fn rename(task: &Task, files: &Files, file: FileId, offset: usize, typed: &str) -> Result<Edit, String> {
    let names = Names::new(task);
    let found = renameable(&names, file, offset)?;
    let (name, text) = renamed(found.name, typed.trim())?;
    if name == found.name {
        return Ok(Edit::default());
    }
    let others = sharing_the_name(task, files, found.name);
    if let Some(clash) = places(task, &others, file, Occurrence { name, ..found }, |_| true, 1).first() {
        return Err(format!("`{}` is already in use, at {clash}", describe(name)));
    }
    if !matches!(name, Name::Variable(_)) {
        [task].into_iter().chain(&others).try_for_each(|task| check_task(task, found.name, name))?;
    }
    let changed = places(task, &others, file, found, |_| true, MAX_CHANGES + 1);
    if changed.len() > MAX_CHANGES {
        return Err(format!("`{}` occurs more than {MAX_CHANGES} times, too often to rename", describe(found.name)));
    }
    let file_edit = |places: &[Place]| FileEdit {
        path: places[0].path.clone(),
        base: Some(places[0].source.clone()),
        replacements: places.iter().map(|place| Replacement { span: place.span, text: text.clone() }).collect(),
    };
    Ok(Edit { files: changed.chunk_by(|a, b| a.path == b.path).map(file_edit).collect() })
}

fn renameable(names: &Names, file: FileId, offset: usize) -> Result<Occurrence, String> {
    let found = names.at(file, offset).ok_or("there is no name here to rename")?;
    match found.name {
        Name::Predicate(predicate) if !names.is_defined(predicate) && is_reserved(predicate, is_provided) => {
            Err(format!("`{predicate}` is built in"))
        }
        Name::Predicate(Predicate { name, .. }) if !is_word(name) || is_operator(names.task, name) => {
            Err(format!("`{}` is an operator, so another name would not read in its place", name.name()))
        }
        _ => Ok(found),
    }
}

/// The new name, and how it is written.
fn renamed(old: Name, typed: &str) -> Result<(Name, String), String> {
    if let Name::Variable(_) = old {
        let is_variable = typed.starts_with(starts_variable) && typed.chars().all(continues_name) && typed != "_";
        return is_variable.then(|| (Name::Variable(Symbol::new(typed)), typed.to_owned())).ok_or_else(|| {
            format!("`{typed}` is not a variable's name, which is one word that starts with a capital")
        });
    }
    let quoted =
        read_term(typed).ok().filter(|_| typed.starts_with('\'')).and_then(|read| read.root.to_term().as_atom());
    let symbol = quoted.unwrap_or_else(|| Symbol::new(typed));
    if !is_word(symbol) {
        return Err("a name needs a letter or a digit".into());
    }
    let name = match old {
        Name::Predicate(predicate) => Name::Predicate(Predicate::new(symbol, predicate.arity())),
        Name::Type(_) => Name::Type(symbol),
        _ => Name::Constant(symbol),
    };
    Ok((name, quote_atom(symbol).into_owned()))
}

/// What in this task forbids the change.
fn check_task(task: &Task, old: Name, new: Name) -> Result<(), String> {
    let (names, symbol) = (Names::new(task), new.symbol());
    match new {
        Name::Predicate(predicate) if is_reserved(predicate, is_protected) => {
            return Err(format!("`{predicate}` is built in"));
        }
        Name::Constant(_) if names.is_defined(Predicate::new(symbol, 0)) => {
            return Err(format!("`{}` is already a predicate", describe(new)));
        }
        _ if is_operator(task, symbol) => return Err(format!("`{}` is an operator", symbol.name())),
        _ => {}
    }
    let is_plain =
        symbol.name().is_ascii() && symbol.name().starts_with(starts_name) && quote_atom(symbol) == symbol.name();
    for (file, loaded) in task.files.iter().enumerate() {
        if loaded.role == FileRole::AnswerSet {
            if !is_plain && names.find_in_file(old, file).next().is_some() {
                return Err(
                    "Popper's bias takes only names of ASCII letters, digits and `_`, in lower case first".into()
                );
            }
            continue;
        }
        let mut broken = loaded.source.items().filter(|item| matches!(item.kind, ItemKind::Invalid(_)));
        let is_old = |token: Token| matches!(token.kind, TokenKind::Name(name) | TokenKind::Quoted(name) if name == old.symbol());
        let mentions = |span| lexing::tokens(&loaded.source.slice(span)).any(is_old);
        if let Some(item) = broken.find(|item| mentions(item.span)) {
            let place = Place::in_task(task, Location { file, span: item.span });
            return Err(format!("the clause at {place} has this name and a syntax error; mend it first"));
        }
    }
    Ok(())
}

/// Whether the layouts give the predicate a meaning, or `is_built_in` holds.
fn is_reserved(predicate: Predicate, is_built_in: fn(Predicate) -> bool) -> bool {
    let is_label = matches!(predicate.name, sym::POS | sym::NEG) || predicate.name.name().starts_with("foil_");
    (is_label && predicate.arity() == 1) || is_built_in(predicate)
}

fn is_operator(task: &Task, name: Symbol) -> bool {
    task.files.iter().any(|file| file.source.final_operators().priority_of(name).is_some())
}

fn describe(name: Name) -> String {
    match name {
        Name::Predicate(predicate) => predicate.to_string(),
        Name::Variable(symbol) => symbol.name().into(),
        Name::Constant(symbol) | Name::Type(symbol) => quote_atom(symbol).into(),
    }
}
