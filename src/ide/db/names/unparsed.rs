//! The names in text that has no Prolog tree: setting comments, broken clauses and Popper's bias.

use super::{Name, Occurrence, Usage, is_word};
use crate::ide::db::modes::declared_modes;
use crate::logic::{Predicate, Symbol, Value};
use crate::syntax::lexer::{Token, TokenKind};
use crate::syntax::lines::overlaps;
use crate::syntax::{ItemKind, Source, Span, lexing, read_term};
use crate::task::dialect::answer_set;
use crate::task::{FileId, Mode, Task};

/// The predicates of `target` comments.
pub fn in_settings(source: &Source, range: Span) -> Vec<Occurrence> {
    let settings =
        source.items().filter(|item| matches!(item.kind, ItemKind::Setting(_)) && overlaps(item.span, range));
    let target = |span: Span| {
        let comment = source.slice(span);
        let value = comment.split_once("hornsmith:")?.1.trim_start().strip_prefix("target")?;
        let indicator = read_term(value).ok()?.root;
        let name = Name::Predicate(Predicate::from_indicator(&indicator.to_term())?);
        let span = indicator.children().next()?.span.shifted(span.end - value.len());
        Some(Occurrence { name, usage: Usage::Declaration, span })
    };
    settings.filter_map(|item| target(item.span)).collect()
}

pub fn in_broken_clause(source: &Source, span: Span) -> Vec<Occurrence> {
    let text = source.slice(span);
    let tokens: Vec<Token> = lexing::tokens(&text).collect();
    let occurrence = |(index, (token, shape)): (usize, (&Token, Shape))| {
        let (name, usage) = match (name_of(token), shape.arity) {
            (None, _) => (variable(token, &text)?, Usage::Data),
            (Some(name), Some(arity)) => {
                (Name::Predicate(Predicate::new(name, arity)), if index == 0 { Usage::Definition } else { Usage::Call })
            }
            (Some(name), None) => (Name::Constant(Some(name).filter(|&name| is_word(name))?), Usage::Data),
        };
        Some(Occurrence { name, usage, span: token.span.shifted(span.start) })
    };
    tokens.iter().zip(shapes(&tokens)).enumerate().filter_map(occurrence).collect()
}

pub fn in_bias(task: &Task, file: FileId, range: Span) -> Vec<Occurrence> {
    let source = &task.files[file].source;
    let text = source.text().to_string();
    let modes: Vec<&Mode> = declared_modes(task).collect();
    let mut found = in_settings(source, range);
    for statement in answer_set::read(&text).iter().filter(|statement| overlaps(statement.span, range)) {
        let (tokens, shapes) = (&statement.tokens, shapes(&statement.tokens));
        for (index, token) in tokens.iter().enumerate() {
            let name = variable(token, &text).or_else(|| name_in_bias(&modes, tokens, &shapes, index));
            found.extend(name.map(|name| Occurrence { name, usage: Usage::Declaration, span: token.span }));
        }
    }
    found.sort_by_key(|found| found.span);
    found
}

fn name_in_bias(modes: &[&Mode], tokens: &[Token], shapes: &[Shape], index: usize) -> Option<Name> {
    let name = name_of(&tokens[index]).filter(|_| shapes[index].arity.is_none())?;
    let (owner, position) = shapes[index].argument_of?;
    let with_arity = |arity| Some(Name::Predicate(Predicate::new(name, arity)));
    let as_predicate = || modes.iter().filter_map(|mode| mode.predicate()).find(|known| known.name == name);
    let is_type = || modes.iter().flat_map(|mode| &mode.slots).any(|slot| slot.type_name == Some(name));
    match (owner.name(), position, tokens.get(index + 2).map(|token| &token.kind)) {
        ("head_pred" | "body_pred", 0, Some(TokenKind::Number(arity))) => {
            with_arity(usize::try_from(Value::number(arity).as_int()?).ok()?)
        }
        ("type" | "direction", 0, Some(_)) => with_arity(shapes[index + 2].items.max(1)),
        ("direction", ..) => None,
        ("type" | "var_type", ..) => Some(Name::Type(name)),
        ("body_literal" | "head_literal", ..) => as_predicate().map(Name::Predicate),
        // A helper such as `constant(red, colour)` names a predicate first, and then its type.
        (_, 1.., _) if is_type() => Some(Name::Type(name)),
        _ => as_predicate().map(Name::Predicate).or_else(|| is_type().then_some(Name::Type(name))),
    }
}

/// What brackets and commas say about a token.
#[derive(Clone, Copy, Default)]
struct Shape {
    /// For a name that takes arguments.
    arity: Option<usize>,
    /// For an opening bracket: how many items it holds.
    items: usize,
    /// The nearest term around it that has a name, and which argument of that it is in.
    argument_of: Option<(Symbol, usize)>,
}

fn shapes(tokens: &[Token]) -> Vec<Shape> {
    let mut shapes = vec![Shape::default(); tokens.len()];
    // Each open bracket's index, and its functor.
    let mut open: Vec<(usize, Option<Symbol>)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if matches!(token.kind, TokenKind::Punctuation(b')' | b']' | b'}')) {
            open.pop();
            continue;
        }
        if let Some(&(bracket, functor)) = open.last() {
            shapes[bracket].items +=
                usize::from(index == bracket + 1 || tokens[index - 1].kind == TokenKind::Punctuation(b','));
            let items = shapes[bracket].items;
            shapes[index].argument_of = functor.map(|name| (name, items - 1)).or(shapes[bracket].argument_of);
            if functor.is_some() {
                shapes[bracket - 1].arity = Some(items);
            }
        }
        if let TokenKind::Punctuation(mark @ (b'(' | b'[' | b'{')) = token.kind {
            let before = tokens[..index].last().filter(|_| mark == b'(');
            open.push((index, before.and_then(name_of).filter(|&name| is_word(name))));
        }
    }
    shapes
}

fn name_of(token: &Token) -> Option<Symbol> {
    if let TokenKind::Name(name) | TokenKind::Quoted(name) = token.kind { Some(name) } else { None }
}

fn variable(token: &Token, text: &str) -> Option<Name> {
    let name = &text[token.span.range()];
    (token.kind == TokenKind::Variable && name != "_").then(|| Name::Variable(Symbol::new(name)))
}
