//! What the reader makes of one clause: a tree with spans, or an error.

use crate::logic::{Symbol, Term, Value, Var, sym};

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn empty(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// A cursor just after the last byte counts as touching.
    pub fn touches(self, offset: usize) -> bool {
        (self.start..=self.end).contains(&offset)
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start + by, self.end + by)
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
}

impl SyntaxError {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

/// A term with its full stop: a clause or a directive.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub span: Span,
    pub root: Node,
    /// The name of each variable by number. Every `_` is a variable of its own.
    pub variables: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    /// `span` with the parentheses around it, if any.
    pub outer: Span,
    pub kind: NodeKind,
}

#[derive(Clone, Debug)]
pub enum NodeKind {
    Var(Var),
    /// An atom, number or string.
    Constant(Value),
    /// In functional or operator notation; `name_span` is the functor or the operator.
    Compound {
        name: Symbol,
        name_span: Span,
        args: Vec<Node>,
    },
    List {
        items: Vec<Node>,
        tail: Option<Box<Node>>,
    },
}

impl Sentence {
    pub fn head(&self) -> &Node {
        self.root.args_of(sym::NECK, 2).map_or(&self.root, |args| &args[0])
    }

    /// The nodes of the literals in [`crate::logic::Clause::body`], in the same order.
    pub fn body(&self) -> Vec<&Node> {
        self.root.args_of(sym::NECK, 2).map_or_else(Vec::new, |args| args[1].conjuncts())
    }

    pub(super) fn shifted(mut self, by: usize) -> Self {
        self.span = self.span.shifted(by);
        self.root.shift(by);
        self
    }
}

impl Node {
    pub fn new(span: Span, kind: NodeKind) -> Self {
        Self { span, outer: span, kind }
    }

    pub fn to_term(&self) -> Term {
        match &self.kind {
            NodeKind::Var(var) => Term::Var(*var),
            NodeKind::Constant(value) => Term::Ground(*value),
            NodeKind::Compound { name, args, .. } => Term::compound(*name, args.iter().map(Self::to_term)),
            NodeKind::List { items, tail } => {
                let tail = tail.as_ref().map_or(Value::NIL.into(), |tail| tail.to_term());
                Term::list(items.iter().map(Self::to_term), tail)
            }
        }
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Node> {
        let (nodes, tail): (&[Node], _) = match &self.kind {
            NodeKind::Compound { args, .. } => (args, None),
            NodeKind::List { items, tail } => (items, tail.as_deref()),
            NodeKind::Var(_) | NodeKind::Constant(_) => (&[], None),
        };
        nodes.iter().chain(tail)
    }

    /// This node and all below it, in the order of the text.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().rev());
            Some(node)
        })
    }

    /// The arguments, if the node is `functor/arity`.
    pub fn args_of(&self, functor: Symbol, arity: usize) -> Option<&[Node]> {
        match &self.kind {
            NodeKind::Compound { name, args, .. } if *name == functor && args.len() == arity => Some(args),
            _ => None,
        }
    }

    pub fn conjuncts(&self) -> Vec<&Node> {
        let (mut goals, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            match node.args_of(sym::COMMA, 2) {
                Some(args) => pending.extend(args.iter().rev()),
                None => goals.push(node),
            }
        }
        goals
    }

    fn shift(&mut self, by: usize) {
        (self.span, self.outer) = (self.span.shifted(by), self.outer.shifted(by));
        match &mut self.kind {
            NodeKind::Compound { name_span, args, .. } => {
                *name_span = name_span.shifted(by);
                args.iter_mut().for_each(|arg| arg.shift(by));
            }
            NodeKind::List { items, tail } => {
                items.iter_mut().chain(tail.as_deref_mut()).for_each(|item| item.shift(by))
            }
            NodeKind::Var(_) | NodeKind::Constant(_) => {}
        }
    }
}
