//! Which arguments of a goal are goals themselves.

use rustc_hash::FxHashMap;

use crate::logic::{Predicate, Term, sym};
use crate::task::Task;

/// A goal is followed through this many predicates that pass it on.
const MAX_WRAPPERS: usize = 8;

/// How a term is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Data,
    /// Called with this many more arguments.
    Goal(usize),
    /// The body of a grammar rule.
    Grammar,
    Arithmetic,
    /// A clause that is added, removed or looked up.
    Clause,
    /// An argument of `dynamic`, `set/2` or the like, where an atom is not one of the program's constants.
    Declaration,
}

/// A letter for each argument: a digit for a goal with that many more arguments, `g` for a grammar
/// body, `a` for arithmetic, `c` for a clause, and `.` for data.
fn built_in_pattern(predicate: Predicate) -> &'static str {
    match (predicate.name.name(), predicate.arity()) {
        ("," | ";" | "|" | "->" | "*->" | "forall" | "foreach" | "call_cleanup", 2) => "00",
        ("\\+" | "not" | "once" | "ignore" | "time" | "assertion" | "initialization" | "tnot" | "if" | "elif", 1) => {
            "0"
        }
        ("findall" | "bagof" | "setof" | "aggregate_all" | "aggregate", 3) | ("findall", 4) => ".0",
        ("^" | "limit" | "offset" | "order_by" | "distinct" | "freeze" | "when", 2) => ".0",
        ("call_with_time_limit" | "with_output_to", 2) => ".0",
        ("call_with_depth_limit" | "call_with_inference_limit", 3) | ("call_nth", 2) => "0",
        ("initialization", 2) | ("at_halt", 1) | ("thread_create", 2 | 3) => "0",
        ("findnsols", 4 | 5) => "..0",
        ("catch" | "catch_with_backtrace", 3) => "0.0",
        ("setup_call_cleanup", 3) => "000",
        ("call", 1) => "0",
        ("call" | "maplist", 2) | ("include" | "exclude", 3) | ("partition", 4) => "1",
        ("call" | "maplist" | "convlist" | "map_list_to_pairs", 3) | ("partition", 5) => "2",
        ("call" | "maplist" | "foldl", 4) | ("predsort", 3) => "3",
        ("call" | "maplist" | "foldl", 5) => "4",
        ("call", 6) => "5",
        ("call", 7) => "6",
        ("call", 8) => "7",
        ("phrase", 2 | 3) => "g",
        ("assert" | "asserta" | "assertz" | "retract" | "retractall", 1) | ("clause", 2) => "c",
        ("is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=" | "#=" | "#\\=" | "#<" | "#>" | "#=<" | "#>=", 2) => "aa",
        _ => "",
    }
}

pub struct Calls<'a> {
    task: &'a Task,
    /// The arguments that the task's own predicates pass on to be called.
    passed_on: FxHashMap<(Predicate, usize), Position>,
}

impl<'a> Calls<'a> {
    pub fn new(task: &'a Task) -> Self {
        let mut calls = Self { task, passed_on: FxHashMap::default() };
        for _ in 0..MAX_WRAPPERS {
            let mut found = calls.passed_on.clone();
            for clause in task.clauses.iter().map(|written| &written.clause) {
                let mut record = |called: &Term, position| {
                    let Some(predicate) = clause.predicate().filter(|_| called.as_var().is_some()) else { return };
                    if let Some(index) = clause.head.args().iter().position(|arg| arg == called) {
                        found.entry((predicate, index)).or_insert(position);
                    }
                };
                clause.body.iter().for_each(|goal| calls.visit(goal, Position::Goal(0), &mut record));
            }
            if found.len() == calls.passed_on.len() {
                break;
            }
            calls.passed_on = found;
        }
        calls
    }

    pub fn position_of(&self, predicate: Predicate, index: usize) -> Position {
        if self.task.program.definition(predicate).is_some() {
            return self.passed_on.get(&(predicate, index)).copied().unwrap_or(Position::Data);
        }
        match built_in_pattern(predicate).as_bytes().get(index) {
            Some(digit @ b'0'..=b'9') => Position::Goal(usize::from(digit - b'0')),
            Some(b'g') => Position::Grammar,
            Some(b'a') => Position::Arithmetic,
            Some(b'c') => Position::Clause,
            _ => Position::Data,
        }
    }

    /// Visits `term` and the terms in it that are goals, grammar bodies or clauses. A goal in another
    /// module is left out.
    pub fn visit(&self, term: &Term, position: Position, found: &mut impl FnMut(&Term, Position)) {
        match (position, term.predicate()) {
            (Position::Goal(_), Some(functor)) if functor == Predicate::new(sym::COLON, 2) => {}
            (Position::Goal(extra), Some(functor)) if is_lambda(functor) => {
                let parameters = term.args()[0].list_items().map_or(extra, |items| items.len());
                self.visit(&term.args()[1], Position::Goal(extra.saturating_sub(parameters)), found)
            }
            (Position::Goal(extra), Some(functor)) => {
                found(term, position);
                let called = extended(functor, extra);
                for (index, arg) in term.args().iter().enumerate() {
                    self.visit(arg, self.position_of(called, index), found);
                }
            }
            (Position::Goal(_) | Position::Grammar | Position::Clause, _) => found(term, position),
            _ => {}
        }
    }
}

/// `Parameters>>Goal`.
pub fn is_lambda(functor: Predicate) -> bool {
    functor.arity() == 2 && functor.name.name() == ">>"
}

pub fn extended(functor: Predicate, extra: usize) -> Predicate {
    Predicate::new(functor.name, functor.arity() + extra)
}
