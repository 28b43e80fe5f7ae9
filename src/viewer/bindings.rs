//! A few of a clause's variable bindings, and what one more literal makes of each.

use itertools::Itertools;

use super::data::{self, Extension, Row};
use super::grid::Cell;
use super::text;
use crate::engine::{Bindings, Engine, Probe, VarSet};
use crate::logic::{Clause, Term, Value};

/// Of each class.
const ROWS: usize = 5;
/// An example with more bindings than this is passed over.
const MAX_JOINED: usize = 20_000;
const MAX_TRIED: usize = 100;

pub struct Sample<'e> {
    engine: &'e Engine,
    bound: VarSet,
    rows: Vec<(bool, Vec<Value>)>,
}

impl<'e> Sample<'e> {
    /// Takes the first of `examples` in each class, which `clause` should cover. Of an example's bindings, it
    /// mixes those that the `next` literal keeps with those that it drops.
    pub fn new(engine: &'e Engine, clause: &Clause, examples: &[Cell], next: Option<&Term>) -> Self {
        let mut bound: VarSet = clause.head.vars().into_iter().collect();
        let compile = |literal| {
            let probe = Probe::new(engine, literal, &bound);
            bound.bind(literal);
            probe
        };
        let probes: Vec<Probe> = clause.body.iter().map(compile).collect();
        let table = |cell: &Cell| {
            let head = Bindings::of_head(&clause.head, [(0, cell.atom)]);
            probes.iter().try_fold(head, |table, probe| table.extended(probe, MAX_JOINED))
        };
        let next = next.map(|literal| Probe::new(engine, literal, &bound));
        let is_kept = |row: &&[Value]| next.as_ref().is_none_or(|probe| probe.answers(row).count > 0);
        let mut rows = Vec::new();
        for is_positive in [true, false] {
            let class = examples.iter().filter(|cell| cell.is_positive == is_positive);
            let tables: Vec<Bindings> = class.take(ROWS).filter_map(table).collect();
            // Two rows of one example show that bindings are not examples.
            let each = if tables.len() > 2 { 2 } else { ROWS };
            let shown = tables.iter().flat_map(|table| {
                let (kept, dropped): (Vec<_>, Vec<_>) = table.all_rows().take(MAX_TRIED).partition(is_kept);
                kept.into_iter().interleave(dropped).take(each)
            });
            rows.extend(shown.take(ROWS).map(|row| (is_positive, row.to_vec())));
        }
        Self { engine, bound, rows }
    }

    pub fn table(&self, names: &[String]) -> data::Bindings {
        let columns = (0..names.len()).filter(|&var| self.bound.contains(var as u32)).collect_vec();
        let row = |(positive, values): &(bool, Vec<Value>)| Row {
            positive: *positive,
            values: columns.iter().filter_map(|&var| values.get(var).copied().map(text::value)).collect(),
        };
        data::Bindings {
            variables: columns.iter().map(|&var| names[var].clone()).collect(),
            rows: self.rows.iter().map(row).collect(),
        }
    }

    /// The names of the variables that `literal` binds, and how it extends each row.
    pub fn extend(&self, literal: &Term, names: &[String]) -> (Vec<String>, Vec<Extension>) {
        let probe = Probe::new(self.engine, literal, &self.bound);
        let extension = |(_, row): &(bool, Vec<Value>)| {
            let answers = probe.answers(row);
            let first = answers.iter(probe.outputs.len()).next().unwrap_or_default();
            Extension(answers.count, first.iter().copied().map(text::value).collect())
        };
        let new_variables = probe.outputs.iter().map(|&var| names[var as usize].clone()).collect();
        (new_variables, self.rows.iter().map(extension).collect())
    }
}
