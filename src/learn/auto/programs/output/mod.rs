//! Writes a function as the clauses that a Prolog programmer would write.

mod clause;
mod library;
mod paths;

use std::rc::Rc;

use itertools::Itertools;

pub use library::is_available;

use self::clause::ClauseWriter;
use super::language::{Case, Expr, Function, Op, Store};
use crate::engine::Program;
use crate::learn::space::naming::invented_name;
use crate::logic::{Clause, Predicate, Symbol, Term};

/// The clauses of `target`, whose output, unless it is a test, is argument `output`; then those of its helpers.
/// New names also differ from those in `beside`.
pub fn clauses(
    store: &Store,
    program: &Program,
    beside: &[Clause],
    (target, output): (Predicate, Option<usize>),
    function: &Function,
) -> Vec<Clause> {
    let mut writer = Writer { store, program, target, beside, helpers: Vec::new(), invented: Vec::new() };
    let own = writer.define(&inlined(function).unwrap_or_else(|| function.clone()), target.name, output);
    [own, writer.helpers].concat()
}

struct Writer<'a> {
    store: &'a Store,
    program: &'a Program,
    target: Predicate,
    beside: &'a [Clause],
    helpers: Vec<Clause>,
    invented: Vec<(Rc<Function>, Symbol)>,
}

impl Writer<'_> {
    /// Base cases come first. The cases exclude each other, so their order changes no answer.
    fn define(&mut self, function: &Function, name: Symbol, output: Option<usize>) -> Vec<Clause> {
        let paths = paths::of(function);
        let clauses = paths.iter().filter_map(|path| ClauseWriter::write(self, name, function.inputs, output, path));
        clauses.unique().sorted_by_key(Clause::is_recursive).collect()
    }

    /// The name of an invented function, whose output is its last argument.
    fn invent(&mut self, function: &Rc<Function>) -> Symbol {
        if let Some(&(_, name)) = self.invented.iter().find(|(known, _)| known == function) {
            return name;
        }
        let taken = self.invented.iter().map(|&(_, name)| Clause::fact(Term::from(name)));
        let name = invented_name(self.program, self.target, &taken.chain(self.beside.iter().cloned()).collect_vec());
        self.invented.push((function.clone(), name));
        let at = self.helpers.len();
        let clauses = self.define(function, name, Some(function.inputs).filter(|_| !function.is_test));
        self.helpers.splice(at..at, clauses);
        name
    }
}

/// A function that only hands its inputs to a helper can be that helper.
fn inlined(function: &Function) -> Option<Function> {
    let [Case { conditions, body }] = &function.cases[..] else { return None };
    let body = if let Expr::Apply(Op::Each(each), args) = body { each.as_helper(args) } else { body.clone() };
    let Expr::Apply(Op::Helper(helper), args) = &body else { return None };
    let vars: Vec<usize> =
        args.iter().map(|arg| if let Expr::Var(var) = arg { Some(*var) } else { None }).collect::<Option<_>>()?;
    if !conditions.is_empty() || !vars.iter().all_unique() {
        return None;
    }
    let translate = |expr: &Expr| {
        expr.substitute(args).rewrite(&|part| {
            let Expr::Apply(Op::Recur, inner) = part else { return None };
            let input =
                |var| vars.iter().position(|&passed| passed == var).map_or(Expr::Var(var), |at| inner[at].clone());
            Some(Op::Recur.of((0..function.inputs).map(input)))
        })
    };
    let case =
        |case: &Case| Case { conditions: case.conditions.iter().map(translate).collect(), body: translate(&case.body) };
    Some(Function { cases: helper.cases.iter().map(case).collect(), ..function.clone() })
}
