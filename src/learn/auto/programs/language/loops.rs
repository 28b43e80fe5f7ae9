//! A pass over a list, as a recursive function that takes only the arguments that it uses.

use std::rc::Rc;

use itertools::Itertools;

use super::{Case, Each, Expr, Function, Op, Primitive, Traversal};
use crate::logic::{Predicate, sym};

/// The variables that a [`Step`] may use. Those of the enclosing function follow, from [`OUTER`].
pub const ITEM: usize = 0;
/// The item's position, from 1.
pub const INDEX: usize = 1;
/// The last item of the output so far, or 0.
pub const PREVIOUS: usize = 2;
/// The items after this one.
pub const REST: usize = 3;
/// The items before this one, the nearest first.
pub const SEEN: usize = 4;
pub const OUTER: usize = 5;

/// What a pass does with one item.
pub enum Step {
    Emit(Vec<Expr>),
    KeepIf(Expr),
    TakeWhile(Expr),
    DropWhile(Expr),
}

impl Step {
    /// The call that runs this step over `list`. `outer` are the values of the variables from [`OUTER`] on.
    pub fn over(&self, list: &Expr, outer: &[Expr]) -> Expr {
        self.starting_with(list, [Expr::int(1), Expr::int(0), Expr::NIL], outer)
    }

    /// The same where the first item always comes out as it is. That item, not 0, is then the first [`PREVIOUS`].
    pub fn after_the_first(&self, list: &Expr, outer: &[Expr]) -> Expr {
        let [step] = self.exprs() else { return self.over(list, outer) };
        if !step.uses(PREVIOUS) {
            return self.over(list, outer);
        }
        let [first, rest, has_one] =
            [Primitive::Head, Primitive::Tail, Primitive::NonEmpty].map(|part| part.of([list]));
        let others =
            self.starting_with(&rest, [Expr::int(2), first.clone(), Primitive::Cons.of([&first, &Expr::NIL])], outer);
        Op::If.of([has_one.negated(), Expr::NIL, Primitive::Cons.of([&first, &others])])
    }

    fn exprs(&self) -> &[Expr] {
        match self {
            Self::Emit(exprs) => exprs,
            Self::KeepIf(test) | Self::TakeWhile(test) | Self::DropWhile(test) => std::slice::from_ref(test),
        }
    }

    fn starting_with(&self, list: &Expr, [index, previous, seen]: [Expr; 3], outer: &[Expr]) -> Expr {
        let exprs = self.exprs();
        let is_used = |&var: &usize| exprs.iter().any(|expr| expr.uses(var));
        let carried =
            [INDEX, PREVIOUS, SEEN].into_iter().chain(OUTER..OUTER + outer.len()).filter(is_used).collect_vec();

        // The function takes the list, then the carried variables.
        let whole = Expr::Var(0);
        let (item, rest) = (Primitive::Head.of([&whole]), Primitive::Tail.of([&whole]));
        let meaning = |var| match var {
            ITEM => item.clone(),
            REST => rest.clone(),
            _ => Expr::Var(carried.iter().position(|&known| known == var).map_or(0, |at| at + 1)),
        };
        let meanings = (0..OUTER + outer.len()).map(meaning).collect_vec();
        let exprs = exprs.iter().map(|expr| expr.substitute(&meanings)).collect_vec();
        let emit = |items: &[Expr]| {
            let next = |&var: &usize| match var {
                INDEX => Primitive::Add.of([&meanings[INDEX], &Expr::int(1)]),
                PREVIOUS => items.last().unwrap_or(&meanings[PREVIOUS]).clone(),
                SEEN => Primitive::Cons.of([&item, &meanings[SEEN]]),
                _ => meanings[var].clone(),
            };
            let call = Op::Recur.of([rest.clone()].into_iter().chain(carried.iter().map(next)));
            items.iter().rev().fold(call, |rest, item| Primitive::Cons.of([item, &rest]))
        };
        let (keep, skip) = (emit(std::slice::from_ref(&item)), emit(&[]));
        let body = match self {
            Self::Emit(_) => emit(&exprs),
            Self::KeepIf(_) => Op::If.of([exprs[0].clone(), keep, skip]),
            Self::TakeWhile(_) => Op::If.of([exprs[0].clone(), keep, Expr::NIL]),
            Self::DropWhile(_) => Op::If.of([exprs[0].clone(), skip, whole.clone()]),
        };
        let goes_on = Primitive::NonEmpty.of([&whole]);
        let cases = vec![
            Case { conditions: vec![goes_on.negated()], body: Expr::NIL },
            Case { conditions: vec![goes_on], body },
        ];
        let start = |&var: &usize| match var {
            INDEX => index.clone(),
            PREVIOUS => previous.clone(),
            SEEN => seen.clone(),
            _ => outer[var - OUTER].clone(),
        };
        let function = Function { inputs: 1 + carried.len(), is_test: false, cases };
        Op::Helper(Rc::new(function)).of([list.clone()].into_iter().chain(carried.iter().map(start)))
    }
}

impl Each {
    /// The same as a call of a recursive function.
    pub fn as_helper(&self, args: &[Expr]) -> Expr {
        let (outer, list) = (&args[..args.len() - 1], &args[args.len() - 1]);
        let other = if matches!(args[0], Expr::Const(_)) { args[0].clone() } else { Expr::Var(OUTER) };
        let applied = self
            .op
            .clone()
            .of((0..args.len()).map(|at| if at == self.item_at { Expr::Var(ITEM) } else { other.clone() }));
        let applied = if self.is_negated { applied.negated() } else { applied };
        match self.traversal {
            Traversal::Map => Step::Emit(vec![applied]).over(list, outer),
            Traversal::Filter => Step::KeepIf(applied).over(list, outer),
            Traversal::TakeWhile => Step::TakeWhile(applied).over(list, outer),
            Traversal::DropWhile => Step::DropWhile(applied).over(list, outer),
            Traversal::SortBy => {
                let pair = Op::Build(Predicate::new(sym::MINUS, 2)).of([applied, Expr::Var(ITEM)]);
                Primitive::SortByKey.of([&Step::Emit(vec![pair]).over(list, outer)])
            }
        }
    }
}
