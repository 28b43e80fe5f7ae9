//! The names in text that has no Prolog tree: setting comments, broken clauses and Popper's bias.

use itertools::Itertools;
use tree_sitter::Node;

use super::{Name, Occurrence, Usage, is_word};
use crate::ide::db::modes::declared_modes;
use crate::logic::{Predicate, Symbol};
use crate::syntax::concrete::{self, ConcreteTree};
use crate::syntax::lines::overlaps;
use crate::syntax::{ItemKind, Source, Span, read_term};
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
    let occurrence = |word: Word| {
        let usage = match word.name {
            Name::Predicate(_) if word.span.start == span.start => Usage::Definition,
            Name::Predicate(_) => Usage::Call,
            _ => Usage::Data,
        };
        Occurrence { name: word.name, usage, span: word.span }
    };
    words(&source.slice(span), span.start).into_iter().map(occurrence).collect()
}

pub fn in_bias(task: &Task, file: FileId, range: Span) -> Vec<Occurrence> {
    let source = &task.files[file].source;
    let (text, modes) = (source.text().to_string(), declared_modes(task).collect_vec());
    let mut found = in_settings(source, range);
    for statement in answer_set::read(&text).iter().filter(|statement| overlaps(statement.span, range)) {
        // Only the tokens, because the grammar does not know the comments of answer-set programs.
        let mut code = String::new();
        for token in &statement.tokens {
            code += &" ".repeat(token.span.start - statement.span.start - code.len());
            code += &text[token.span.range()];
        }
        found.extend(words(&code, statement.span.start).into_iter().filter_map(|word| {
            Some(Occurrence { name: name_in_bias(&modes, &word)?, usage: Usage::Declaration, span: word.span })
        }));
    }
    found.sort_by_key(|found| found.span);
    found
}

fn name_in_bias(modes: &[&Mode], word: &Word) -> Option<Name> {
    let Name::Constant(name) = word.name else { return matches!(word.name, Name::Variable(_)).then_some(word.name) };
    let Argument { functor, position, stated_arity } = word.argument?;
    let as_predicate = || modes.iter().filter_map(|mode| mode.predicate()).find(|known| known.name == name);
    let is_type = || modes.iter().flat_map(|mode| &mode.slots).any(|slot| slot.type_name == Some(name));
    match (functor.name(), position, stated_arity) {
        ("head_pred" | "body_pred" | "type" | "direction", 0, Some(arity)) => {
            Some(Name::Predicate(Predicate::new(name, arity)))
        }
        ("direction", ..) => None,
        ("type" | "var_type", ..) => Some(Name::Type(name)),
        ("body_literal" | "head_literal", ..) => as_predicate().map(Name::Predicate),
        // A helper such as `constant(red, colour)` names a predicate first, and then its type.
        (_, 1.., _) if is_type() => Some(Name::Type(name)),
        _ => as_predicate().map(Name::Predicate).or_else(|| is_type().then_some(Name::Type(name))),
    }
}

/// A variable, a constant or a functor in a tree-sitter tree.
struct Word {
    name: Name,
    span: Span,
    argument: Option<Argument>,
}

/// The place of a word in the nearest compound term around it.
#[derive(Clone, Copy)]
struct Argument {
    functor: Symbol,
    position: usize,
    /// What the term's second argument says in `body_pred(p, 2)` or `type(p, (a, b))`.
    stated_arity: Option<usize>,
}

/// In order. `text` starts at offset `start` of its file.
fn words(text: &str, start: usize) -> Vec<Word> {
    let Some(tree) = ConcreteTree::parse(text, start) else { return Vec::new() };
    let text_of = |node| &text[tree.span(node).start - start..tree.span(node).end - start];
    let symbol = |node| read_term(text_of(node)).ok()?.root.to_term().as_atom().filter(|&name| is_word(name));
    let arity_stated_by = |node: Node<'_>, text: &str| match (node.kind(), node.named_child(0)) {
        ("number", _) => text.parse().ok(),
        ("variable", _) => None,
        ("parenthesized", Some(tuple)) if tuple.kind() == "conjunction" => Some(tuple.named_child_count()),
        _ => Some(1),
    };
    let (mut words, mut pending) = (Vec::new(), vec![(tree.root(), None)]);
    while let Some((node, argument)) = pending.pop() {
        let mut add = |name, node| words.push(Word { name, span: tree.span(node), argument });
        match (node.kind(), node.child_by_field_name("functor").and_then(|name| Some((name, symbol(name)?)))) {
            ("variable", _) if text_of(node) != "_" => add(Name::Variable(Symbol::new(text_of(node))), node),
            ("atom" | "quoted_atom", _) => symbol(node).into_iter().for_each(|name| add(Name::Constant(name), node)),
            (_, Some((name, functor))) => {
                let args = concrete::arguments(node);
                add(
                    args.last()
                        .map_or(Name::Constant(functor), |last| Name::Predicate(Predicate::new(functor, last.0 + 1))),
                    name,
                );
                let stated_arity = args.get(1).and_then(|&(_, second)| arity_stated_by(second, text_of(second)));
                let inside = |(position, arg)| (arg, Some(Argument { functor, position, stated_arity }));
                pending.extend(args.into_iter().map(inside));
            }
            _ => pending.extend(node.children(&mut node.walk()).map(|child| (child, argument))),
        }
    }
    words.sort_by_key(|word| word.span);
    words
}
