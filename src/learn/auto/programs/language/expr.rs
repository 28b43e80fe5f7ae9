//! Expressions, and the functions that they define.

use std::rc::Rc;

use super::{Primitive, Val};
use crate::logic::Predicate;

#[derive(Clone, PartialEq)]
pub enum Expr {
    /// An input of the enclosing function.
    Var(usize),
    Const(Val),
    Apply(Op, Rc<[Expr]>),
}

#[derive(Clone, PartialEq)]
pub enum Op {
    Primitive(Primitive),
    /// Makes a term with this functor.
    Build(Predicate),
    /// Whether a term has this functor.
    Is(Predicate),
    /// One argument of a term with this functor.
    Field(Predicate, usize),
    /// One of the file's predicates, with the position of its output unless it is a test.
    Call(Predicate, Option<usize>),
    Each(Rc<Each>),
    If,
    /// A call of the enclosing function.
    Recur,
    /// A call of an invented function.
    Helper(Rc<Function>),
}

/// One operator, applied to each item of a list. The arguments are the operator's other argument, if it has
/// two, and the list.
#[derive(Clone, PartialEq)]
pub struct Each {
    pub traversal: Traversal,
    pub op: Op,
    /// Which of the operator's arguments the item is.
    pub item_at: usize,
    pub is_negated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Traversal {
    Map,
    SortBy,
    Filter,
    TakeWhile,
    DropWhile,
}

/// A definition by cases that exclude each other.
#[derive(Clone, PartialEq)]
pub struct Function {
    pub inputs: usize,
    pub is_test: bool,
    pub cases: Vec<Case>,
}

#[derive(Clone, PartialEq)]
pub struct Case {
    pub conditions: Vec<Expr>,
    pub body: Expr,
}

impl Op {
    pub fn of(self, args: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::Apply(self, args.into_iter().collect())
    }
}

impl Primitive {
    pub fn of<const N: usize>(self, args: [&Expr; N]) -> Expr {
        Op::Primitive(self).of(args.map(Expr::clone))
    }
}

impl Expr {
    pub const NIL: Self = Self::Const(Val::NIL);

    pub const fn int(int: i32) -> Self {
        Self::Const(Val::small(int))
    }

    pub fn negated(&self) -> Self {
        Primitive::Not.of([self])
    }

    pub fn op(&self) -> Option<&Op> {
        if let Self::Apply(op, _) = self { Some(op) } else { None }
    }

    pub fn args(&self) -> &[Self] {
        if let Self::Apply(_, args) = self { args } else { &[] }
    }

    /// Whether `holds` for the expression or any part of it.
    pub fn any(&self, holds: &mut impl FnMut(&Self) -> bool) -> bool {
        holds(self) || self.args().iter().any(|arg| arg.any(holds))
    }

    pub fn uses(&self, var: usize) -> bool {
        self.any(&mut |part| *part == Self::Var(var))
    }

    pub fn is_recursive(&self) -> bool {
        self.any(&mut |part| matches!(part, Self::Apply(Op::Recur, _)))
    }

    /// Replaces the outermost parts for which `replacement` gives something.
    pub fn rewrite(&self, replacement: &impl Fn(&Self) -> Option<Self>) -> Self {
        replacement(self).unwrap_or_else(|| match self {
            Self::Apply(op, args) => op.clone().of(args.iter().map(|arg| arg.rewrite(replacement))),
            _ => self.clone(),
        })
    }

    pub fn substitute(&self, values: &[Self]) -> Self {
        self.rewrite(&|part| if let Self::Var(var) = part { Some(values[*var].clone()) } else { None })
    }
}

impl Function {
    pub fn of(inputs: usize, is_test: bool, body: Expr) -> Self {
        Self { inputs, is_test, cases: vec![Case { conditions: Vec::new(), body }] }
    }

    pub fn is_recursive(&self) -> bool {
        self.cases.iter().any(|case| case.body.is_recursive())
    }
}
