//! The literals worth adding to a clause of a recursive program. Most hold on all of the clause's bindings,
//! or on none, or just where another literal does; only the rest are worth running the program for.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use crate::engine::recursive::Row;
use crate::engine::{Answers, Engine, Probe};
use crate::learn::space::language::{Draft, Language};
use crate::learn::space::refine::{Pattern, for_each_pattern};
use crate::logic::Var;
use crate::task::Mode;

const MAX_ROWS: usize = 300;

pub struct Tests<'a> {
    pub engine: &'a Engine,
    pub language: Language<'a>,
    pub modes: &'a [&'a Mode],
}

pub struct Test {
    /// The clause with the literal.
    pub draft: Draft,
    /// The bindings after a literal that brings in a variable; empty after any other.
    pub rows: Vec<Row>,
    pub keeps_all: bool,
}

impl Tests<'_> {
    /// If `first_var` is above 0, only plain tests on the variables from there on.
    pub fn for_rows(&self, draft: &Draft, rows: &[Row], first_var: Var, work: &mut u64) -> Vec<Test> {
        let (mut tests, mut behaviours, bound) = (Vec::new(), FxHashSet::default(), draft.bound());
        for mode in self.modes.iter().filter(|_| draft.clause.body.len() < self.language.bounds.max_body) {
            for_each_pattern(
                &self.language,
                draft,
                mode,
                false,
                &mut |Pattern { literal, new_variables, constants, first_new }| {
                    let is_wanted = first_var == 0 || (new_variables.is_empty() && literal.var_count() > first_var);
                    if *constants > 0 || !is_wanted || (!new_variables.is_empty() && literal.as_negation().is_some()) {
                        return true;
                    }
                    let probe = Probe::new(self.engine, literal, &bound);
                    *work += 100 + 4 * rows.len() as u64;
                    let answers: Vec<Answers> =
                        rows.iter().map(|row| probe.answers(row)).take_while(|answers| answers.is_complete).collect();
                    let kept = answers.iter().filter(|answers| answers.count > 0).count();
                    if answers.len() < rows.len() || kept == 0 {
                        return kept > 0 || answers.len() < rows.len();
                    }
                    let mut behaviour = FxHasher::default();
                    answers.iter().for_each(|answers| (answers.count, answers.cells).hash(&mut behaviour));
                    let extended =
                        if new_variables.is_empty() { Vec::new() } else { extend(rows, &answers, new_variables.len()) };
                    let is_copy = |new: usize| {
                        (0..*first_new as usize).any(|old| extended.iter().all(|row| row[new] == row[old]))
                    };
                    let says_something = kept < rows.len() && new_variables.is_empty()
                        || !(*first_new as usize..).take(new_variables.len()).all(is_copy);
                    if says_something && behaviours.insert(behaviour.finish()) {
                        tests.push(Test {
                            draft: draft.with(std::slice::from_ref(literal), new_variables),
                            rows: extended,
                            keeps_all: kept == rows.len(),
                        });
                    }
                    true
                },
            );
        }
        tests
    }
}

fn extend(rows: &[Row], answers: &[Answers], width: usize) -> Vec<Row> {
    let joined = rows
        .iter()
        .zip(answers)
        .flat_map(|(row, answers)| answers.iter(width).map(move |answer| row.iter().chain(answer).copied().collect()));
    joined.take(MAX_ROWS).collect()
}
