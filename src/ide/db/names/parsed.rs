//! The names in a clause that reads without error.

use super::calls::{Position, extended, is_lambda};
use super::{Name, Names, Occurrence, Usage};
use crate::logic::{Predicate, Symbol, sym};
use crate::syntax::{Node, NodeKind, Sentence, Span, loaded_by};

/// Besides those that load files, the directives whose arguments are neither goals nor the program's data.
const DECLARATIONS: &str = "dynamic discontiguous multifile table meta_predicate public module op style_check \
    set_prolog_flag encoding set aleph_set determination lazy_evaluate foil";

/// In the order of the text.
pub fn in_sentence(names: &Names, sentence: &Sentence) -> Vec<Occurrence> {
    let mut walker = Walker { names, variables: &sentence.variables, found: Vec::new(), is_in_mode: false };
    match sentence.root.args_of(sym::NECK, 1).or_else(|| sentence.root.args_of(sym::QUERY, 1)) {
        Some(directive) => directive[0].conjuncts().into_iter().for_each(|goal| walker.directive(goal)),
        None => walker.clause(&sentence.root, Usage::Definition),
    }
    walker.found.sort_by_key(|found| found.span);
    walker.found
}

struct Walker<'a> {
    names: &'a Names<'a>,
    variables: &'a [String],
    found: Vec<Occurrence>,
    is_in_mode: bool,
}

impl Walker<'_> {
    fn directive(&mut self, goal: &Node) {
        match functor(goal).map(|(functor, _, args)| (functor.name.name(), args)) {
            Some(("modeh" | "modeb" | "mode", [_recall, literal])) => {
                self.is_in_mode = true;
                self.walk(literal, Position::Goal(0));
                self.is_in_mode = false;
            }
            Some((name, args))
                if DECLARATIONS.split(' ').any(|known| known == name) || loaded_by(&goal.to_term()).is_some() =>
            {
                args.iter().for_each(|arg| self.walk(arg, Position::Declaration))
            }
            Some(_) => self.walk(goal, Position::Goal(0)),
            None => self.walk(goal, Position::Declaration),
        }
    }

    fn clause(&mut self, node: &Node, usage: Usage) {
        match functor(node).map(|(functor, _, args)| (functor.name, args)) {
            Some((sym::COLON, [module, inner])) => {
                self.walk(module, Position::Declaration);
                self.clause(inner, usage);
            }
            Some((sym::NECK, [head, body])) => {
                self.head(head, 0, usage);
                self.walk(body, Position::Goal(0));
            }
            Some((sym::SINGLE_SIDED, [left, body])) => {
                let left = left.conjuncts();
                self.head(left[0], 0, usage);
                left[1..].iter().chain([&body]).for_each(|goal| self.walk(goal, Position::Goal(0)));
            }
            Some((sym::GRAMMAR, [head, body])) => {
                self.head(head, 2, usage);
                self.walk(body, Position::Grammar);
            }
            _ => self.head(node, 0, usage),
        }
    }

    fn head(&mut self, node: &Node, extra: usize, usage: Usage) {
        let Some((functor, span, args)) = functor(node) else { return self.walk(node, Position::Data) };
        match (functor.name, args) {
            (sym::COLON, [other, head]) | (sym::COMMA, [head, other]) => {
                self.head(head, extra, usage);
                self.walk(other, if functor.name == sym::COLON { Position::Declaration } else { Position::Data });
            }
            _ => {
                self.add(Name::Predicate(extended(functor, extra)), usage, span);
                let is_list_of_names = functor.name.name() == "foil_predicates";
                let position = if is_list_of_names { Position::Declaration } else { Position::Data };
                args.iter().for_each(|arg| self.walk(arg, position));
            }
        }
    }

    fn walk(&mut self, node: &Node, position: Position) {
        let Some((functor, span, args)) = functor(node) else {
            if let NodeKind::Var(var) = node.kind
                && self.variables[var as usize] != "_"
            {
                self.add(Name::Variable(Symbol::new(&self.variables[var as usize])), Usage::Data, node.span);
            }
            let inner = if position == Position::Declaration { position } else { Position::Data };
            return node.children().for_each(|child| self.walk(child, inner));
        };
        if self.type_mark(functor.name, args) {
            return;
        }
        match (position, functor.name, args) {
            (_, sym::NIL, []) => {}
            (Position::Goal(_) | Position::Grammar, sym::COLON, [module, inner]) => {
                self.walk(module, Position::Declaration);
                self.walk(inner, position);
            }
            (Position::Goal(extra), _, [parameters, body]) if is_lambda(functor) => {
                self.walk(parameters, Position::Data);
                self.walk(body, Position::Goal(extra.saturating_sub(parameters.children().count())));
            }
            (Position::Goal(_), sym::COMMA, [_, _])
            | (Position::Grammar, sym::COMMA | sym::SEMICOLON | sym::BAR | sym::IF_THEN | sym::SOFT_IF, [_, _])
            | (Position::Grammar, sym::NEGATION | sym::CUT, [] | [_]) => {
                args.iter().for_each(|arg| self.walk(arg, position))
            }
            (Position::Grammar, sym::CURLY, _) => args.iter().for_each(|arg| self.walk(arg, Position::Goal(0))),
            (Position::Grammar, ..) => self.call(extended(functor, 2), span, args),
            (Position::Goal(extra), ..) => self.call(extended(functor, extra), span, args),
            (Position::Clause, ..) => self.clause(node, Usage::Data),
            (Position::Arithmetic, ..) => args.iter().for_each(|arg| self.walk(arg, position)),
            (Position::Data | Position::Declaration, ..) => self.data(node, position),
        }
    }

    fn call(&mut self, called: Predicate, span: Span, args: &[Node]) {
        self.add(Name::Predicate(called), if self.is_in_mode { Usage::Declaration } else { Usage::Call }, span);
        for (index, arg) in args.iter().enumerate() {
            self.walk(arg, self.names.calls.position_of(called, index));
        }
    }

    fn data(&mut self, node: &Node, position: Position) {
        let Some((functor, span, args)) = functor(node) else { return };
        let is_declaration = position == Position::Declaration;
        let is_indicator = matches!(functor.name, sym::SLASH | sym::DOUBLE_SLASH) && args.iter().all(is_leaf);
        let indicated = is_indicator.then(|| Predicate::from_indicator(&node.to_term())).flatten();
        if let Some(predicate) = indicated.filter(|&predicate| is_declaration || self.names.is_defined(predicate)) {
            return self.add(Name::Predicate(predicate), Usage::Declaration, args[0].span);
        }
        match (is_declaration, self.names.is_defined(functor), args) {
            // As in `:- meta_predicate twice(1, ?)`.
            (true, true, [_, ..]) => self.add(Name::Predicate(functor), Usage::Declaration, span),
            (true, ..) => {}
            (false, _, []) => self.add(Name::Constant(functor.name), Usage::Data, span),
            (false, ..) => self.add(Name::Predicate(functor), Usage::Data, span),
        }
        args.iter().for_each(|arg| self.walk(arg, position));
    }

    /// Reads `+type` in a mode. Progol defines its types as predicates.
    fn type_mark(&mut self, mark: Symbol, args: &[Node]) -> bool {
        let (true, sym::PLUS | sym::MINUS | sym::HASH, [marked]) = (self.is_in_mode, mark, args) else { return false };
        if let Some((functor, span, _)) = functor(marked) {
            let as_predicate = Some(Predicate::new(functor.name, 1)).filter(|&unary| self.names.is_defined(unary));
            self.add(as_predicate.map_or(Name::Type(functor.name), Name::Predicate), Usage::Declaration, span);
        }
        true
    }

    fn add(&mut self, name: Name, usage: Usage, span: Span) {
        self.found.push(Occurrence { name, usage, span });
    }
}

/// The functor of an atom or a compound term, with the span of its name.
fn functor(node: &Node) -> Option<(Predicate, Span, &[Node])> {
    match &node.kind {
        NodeKind::Constant(value) => Some((Predicate::new(value.as_atom()?, 0), node.span, &[])),
        NodeKind::Compound { name, name_span, args } => Some((Predicate::new(*name, args.len()), *name_span, args)),
        NodeKind::Var(_) | NodeKind::List { .. } => None,
    }
}

fn is_leaf(node: &Node) -> bool {
    matches!(node.kind, NodeKind::Constant(_))
}
