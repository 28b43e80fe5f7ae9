//! Replaces a program that only leans on the library with a recursive one that stands alone.
//!
//! The first program answers every call that the examples lead to, so the second is found quickly.

use itertools::Itertools;

use super::language::{Background, Bits, Context, Expr, Function, Group, Op, Operator, Primitive, Val};
use super::question::Question;
use super::search::{self, Judge, Table};
use super::synthesis::{Progress, Synthesis};
use crate::logic::{Clause, Term};

/// A longer program is more than another name for something.
const MAX_ALIAS_BITS: Bits = 26;
/// How much longer the recursive program may be, and how many literals it may have if the other has fewer.
const EXTRA_BITS: Bits = 40;
const TEXTBOOK_SIZE: usize = 10;
/// On how many new combinations of the examples' inputs the two programs are compared, besides variations of them.
const COMPARISONS: usize = 100;

/// Also where there are written clauses, which a recursive program can build on.
pub fn prefer_recursion(synthesis: &mut Synthesis, work: u64) {
    let Synthesis { cx, progress } = synthesis;
    let (Some((function, bits)), Some(best)) = (progress.best.clone(), progress.candidates.last()) else { return };
    let question = progress.question.clone();
    let is_recursive = best.clauses.iter().all(|it| it.predicate() == Some(question.target))
        && best.clauses.iter().any(Clause::is_recursive);
    if is_recursive || (question.written.is_empty() && (bits > MAX_ALIAS_BITS || !is_alias(&function))) {
        return;
    }
    let engine = question.problem.engine.with_theory(&[&question.written[..], &best.clauses].concat());
    let (note, max_size) = (note(&best.clauses, &question), size(&best.clauses).max(TEXTBOOK_SIZE));
    let (mut table, before) = (progress.table(cx), std::mem::take(&mut progress.candidates));
    progress.bound = bits + EXTRA_BITS;
    // A function of several inputs may count on one being sorted, say, so its inputs are only recombined.
    let may_vary = question.output.is_none() || table.width() == 1;
    let varied = if may_vary { search::variations(cx, &table.inputs) } else { Vec::new() };
    let mixed = [mixed_inputs(&table), varied].concat();
    let mut judge = SameAs { function, oracle: Background::new(&engine), mixed, max_size, progress };
    // The examples may never lead to the empty list.
    if matches!(table.inputs[0][..], [only] if cx.store.items(only).is_some())
        && let Some(output) = judge.output(cx, &[Val::NIL]).and_then(Val::defined)
    {
        table.inputs.push(vec![Val::NIL]);
        table.outputs.push(output);
    }
    cx.within(work, |cx| search::recursive_functions(cx, &table, &mut judge));
    match progress.candidates.pop() {
        Some(mut recursive) => {
            recursive.notes.extend(note);
            progress.candidates = vec![recursive];
        }
        None => progress.candidates = before,
    }
}

/// Whether it uses the library or a helper, and adds no constant of its own to the result, other than 1.
fn is_alias(function: &Function) -> bool {
    let has = |holds: fn(&Expr) -> bool| function.cases.iter().any(|case| case.body.any(&mut |part| holds(part)));
    let has_constant = has(|part| matches!(part, Expr::Const(_)) && *part != Expr::int(1));
    has(|part| matches!(part.op(), Some(Op::Helper(_))))
        || (has(|part| part.op().is_some_and(is_library)) && (function.is_test || !has_constant))
}

fn is_library(op: &Op) -> bool {
    match op {
        Op::Primitive(primitive) => primitive.group() == Group::Library || *primitive == Primitive::Append,
        _ => matches!(op, Op::Each(_)),
    }
}

/// Names the library predicate, if `clauses` only call it.
fn note(clauses: &[Clause], question: &Question) -> Option<String> {
    let [Clause { head, body }] = clauses else { return None };
    let [goal] = &body[..] else { return None };
    let is_plain = |literal: &Term| {
        literal.args().len() == question.target.arity() && literal.vars().len() == literal.args().len()
    };
    let called = goal
        .predicate()
        .filter(|_| is_plain(head) && is_plain(goal) && head.args().iter().all(|arg| arg.as_var().is_some()))?;
    Some(format!("SWI-Prolog's library has this as `{called}`"))
}

fn size(clauses: &[Clause]) -> usize {
    clauses.iter().map(Clause::size).sum()
}

/// Rows whose inputs each come from any example.
fn mixed_inputs(table: &Table) -> Vec<Vec<Val>> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut pick = |var: usize| table.inputs[random.u32(..table.inputs.len() as u32) as usize][var];
    (0..COMPARISONS).map(|_| (0..table.width()).map(&mut pick).collect_vec()).unique().collect()
}

/// Looks for a recursive function that agrees with `function` and does without the library.
struct SameAs<'a, 'p> {
    function: Function,
    /// Runs the clauses of `function`.
    oracle: Background<'a>,
    mixed: Vec<Vec<Val>>,
    max_size: usize,
    progress: &'a mut Progress<'p>,
}

impl Judge for SameAs<'_, '_> {
    fn bound(&self) -> Bits {
        self.progress.bound
    }

    /// Textbooks do use `append/3` and `member/2` to define other things.
    fn admits(&self, operator: &Operator) -> bool {
        let is_used =
            || self.function.cases.iter().any(|case| case.body.any(&mut |part| part.op() == Some(&operator.op)));
        !is_library(&operator.op)
            || (matches!(operator.op, Op::Primitive(Primitive::Append | Primitive::Member)) && !is_used())
    }

    fn output(&mut self, cx: &mut Context, inputs: &[Val]) -> Option<Val> {
        let Question { target, output, .. } = self.progress.question;
        Some(self.oracle.call(&mut cx.store, (target, output), inputs, &mut cx.work).unwrap_or(Val::UNDEFINED))
    }

    /// On inputs unlike any example's, such as too large a count, the new function may fail but not differ.
    fn offer(&mut self, cx: &mut Context, function: Function, bits: Bits) {
        if !function.is_recursive() {
            return;
        }
        let clauses = self.progress.clauses(cx, &function);
        let Question { problem, target, output, .. } = self.progress.question;
        let engine = problem.engine.with_theory(&clauses);
        let mut new = Background::new(&engine);
        let agrees = |inputs: &Vec<Val>| {
            let old = self.oracle.call(&mut cx.store, (target, output), inputs, &mut cx.work);
            let new = new.call(&mut cx.store, (target, output), inputs, &mut cx.work);
            old.zip(new).is_none_or(|(old, new)| old == new)
        };
        let is_same = size(&clauses) <= self.max_size && self.mixed.iter().all(agrees);
        if is_same {
            self.progress.offer(cx, function, bits);
        }
    }
}
