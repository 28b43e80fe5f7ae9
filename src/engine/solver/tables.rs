//! Answer tables for `:- table`. The library's `'$tabled'/1` re-runs a call until its table stops growing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fuel::Fuel;
use crate::logic::Term;

#[derive(Default)]
pub(super) struct Tables {
    number_of: FxHashMap<Term, usize>,
    tables: Vec<Table>,
    /// The tables being filled, outermost first.
    running: Vec<Run>,
    /// Tables that were filled from an unfinished one, and are complete when it is.
    waiting: Vec<usize>,
    answer_count: usize,
}

#[derive(Default)]
struct Table {
    answers: Vec<Term>,
    known: FxHashSet<Term>,
    state: State,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Stale,
    /// Running, or already run in this round; it depends on the run at this depth.
    Unfinished(usize),
    Complete,
}

struct Run {
    table: usize,
    /// The outermost run whose unfinished answers this one has read.
    depends_on: usize,
    waiting_before: usize,
    answers_before: usize,
}

impl Tables {
    /// The table for a call, and whether the caller must now fill it.
    pub fn enter(&mut self, call: Term) -> (usize, bool) {
        let table = *self.number_of.entry(call).or_insert(self.tables.len());
        if table == self.tables.len() {
            self.tables.push(Table::default());
        }
        match self.tables[table].state {
            State::Stale => {
                self.tables[table].state = State::Unfinished(self.running.len());
                let (waiting_before, answers_before) = (self.waiting.len(), self.answer_count);
                self.running.push(Run { table, depends_on: usize::MAX, waiting_before, answers_before });
                return (table, true);
            }
            State::Unfinished(depth) => self.depend_on(depth),
            State::Complete => {}
        }
        (table, false)
    }

    pub fn add(&mut self, table: usize, answer: Term) {
        if let Some(table) = self.tables.get_mut(table)
            && table.known.insert(answer.clone())
        {
            table.answers.push(answer);
            self.answer_count += 1;
        }
    }

    /// Ends one round of the innermost run, and tells whether the run is over.
    pub fn end_round(&mut self, fuel: &mut Fuel) -> bool {
        let Some(run) = self.running.pop() else { return true };
        let depth = self.running.len();
        fuel.owe((self.waiting.len() - run.waiting_before) / 8);
        if run.depends_on < depth {
            self.waiting.push(run.table);
            for &table in &self.waiting[run.waiting_before..] {
                self.tables[table].state = State::Unfinished(run.depends_on);
            }
            self.depend_on(run.depends_on);
            return true;
        }
        let is_over = run.depends_on > depth || run.answers_before == self.answer_count;
        for table in self.waiting.drain(run.waiting_before..) {
            self.tables[table].state = if is_over { State::Complete } else { State::Stale };
        }
        if is_over {
            self.tables[run.table].state = State::Complete;
        } else {
            self.running.push(Run { answers_before: self.answer_count, ..run });
        }
        is_over
    }

    /// Drops the innermost run, which an exception has left.
    pub fn abandon(&mut self) {
        let Some(run) = self.running.pop() else { return };
        for table in self.waiting.drain(run.waiting_before..).chain([run.table]) {
            self.tables[table].state = State::Stale;
        }
        if run.depends_on < self.running.len() {
            self.depend_on(run.depends_on);
        }
    }

    pub fn answer(&self, table: usize, position: usize) -> Option<&Term> {
        self.tables.get(table)?.answers.get(position)
    }

    fn depend_on(&mut self, depth: usize) {
        if let Some(run) = self.running.last_mut() {
            run.depends_on = run.depends_on.min(depth);
        }
    }
}
