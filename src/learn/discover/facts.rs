//! The ground facts of a program, as sets, with the figures of each column.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::engine::{Cancel, Engine, Part, Program, Relation};
use crate::logic::{Predicate, Term, Value};
use crate::task::tables::Usage;
use crate::task::{ReadError, Settings, Target, Task, read_triples};

/// A ground atom. Unlike a [`Value`], it can be made and dropped without growing the table of terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub predicate: Predicate,
    pub args: SmallVec<[Value; 4]>,
}

/// Shares the program's relations and their indexes, unless a predicate's facts repeat or lie among its rules.
pub struct Facts {
    /// Has one relation for each table, and nothing else.
    pub(super) engine: Engine,
    /// In order of first definition.
    pub(super) tables: Vec<Table>,
    positions: FxHashMap<Predicate, usize>,
    /// The predicates with more arguments than an index can have.
    pub(super) too_wide: Vec<Predicate>,
    /// The program as it is written, whose rules may prove what is not a fact.
    pub(super) written: Engine,
    /// What the user has said is right as it is, whether stated or not.
    pub(super) exceptions: Vec<Value>,
    /// The negative examples.
    pub(super) denied: Vec<Value>,
    occurrences: OnceLock<FxHashMap<Value, usize>>,
}

/// One predicate's facts, each once.
pub(super) struct Table {
    pub predicate: Predicate,
    pub relation: Arc<Relation>,
    pub columns: Vec<Column>,
    /// Whether written rules add to the facts.
    pub has_rules: bool,
    /// Whether the facts are the cells of a column, of which a row can only have one.
    pub is_column: bool,
    output: OnceLock<usize>,
    sample: OnceLock<Vec<usize>>,
}

pub(super) struct Column {
    /// Each once, in order of appearance.
    pub values: Vec<Value>,
    /// How many rows have each of them.
    pub frequencies: Vec<u32>,
    /// How many rows share a row's value, on average.
    pub fan_out: f64,
}

impl Fact {
    pub fn to_value(&self) -> Value {
        Value::compound(self.predicate.name, &self.args)
    }

    pub fn of_value(atom: Value) -> Option<Self> {
        Some(Self { predicate: atom.predicate()?, args: atom.args().into() })
    }

    /// `literal` with the values of its variables.
    pub(super) fn of_literal(literal: &Term, binding: &[Value]) -> Self {
        let args = literal.args().iter().map(|arg| arg.instantiate(binding)).collect();
        Self { predicate: predicate_of(literal), args }
    }

    /// Binds the variables of `literal`, none of which may repeat, and says whether it then is this fact.
    pub(super) fn bind(&self, literal: &Term, binding: &mut [Value]) -> bool {
        literal.predicate() == Some(self.predicate) && bind(literal, self.args.iter().copied(), binding)
    }
}

impl Facts {
    /// The task's ground facts, the positive examples of its targets, and the columns that learners are not offered.
    pub fn of_task(task: &Task, cancel: &Cancel) -> Self {
        let positives = |target: &Target| {
            (target.predicate, Arc::new(Relation::of_facts(target.predicate.arity(), &target.examples.positives)))
        };
        let mut more = task.targets.iter().map(positives).collect_vec();
        let columns = task.schema.iter().flat_map(|schema| &schema.tables).flat_map(|table| &table.columns);
        for column in columns.clone().filter(|column| matches!(column.usage, Usage::Identifier | Usage::FreeText)) {
            let predicate = Predicate::new(column.names[0], 2);
            more.extend(task.program.definition(predicate).is_none().then(|| (predicate, column.facts.clone())));
        }
        let mut facts = Self::new(&task.program, &more, cancel);
        for column in columns {
            let position = facts.position(Predicate::new(column.names[0], 2));
            position.into_iter().for_each(|position| facts.tables[position].is_column = true);
        }
        let denied = task.targets.iter().flat_map(|target| target.examples.written_negatives()).copied().collect();
        Self { exceptions: task.settings.exceptions.clone(), denied, ..facts }
    }

    pub fn of_triples(path: &Path, settings: &Settings) -> Result<Self, ReadError> {
        let facts = Self::new(&Arc::new(read_triples(path)?), &[], &Cancel::default());
        Ok(Self { exceptions: settings.exceptions.clone(), ..facts })
    }

    pub fn count(&self) -> usize {
        self.tables.iter().map(Table::rows).sum()
    }

    pub fn predicate_count(&self) -> usize {
        self.tables.len()
    }

    pub(super) fn cancel(&self) -> &Cancel {
        self.engine.cancel()
    }

    pub(super) fn position(&self, predicate: Predicate) -> Option<usize> {
        self.positions.get(&predicate).copied()
    }

    /// `None` for a test such as `A \= B`.
    pub(super) fn table_of(&self, literal: &Term) -> Option<&Table> {
        self.position(literal.predicate()?).map(|position| &self.tables[position])
    }

    /// How many arguments of facts are this value.
    pub(super) fn occurrences(&self, value: Value) -> usize {
        let count = || {
            let mut counts = FxHashMap::default();
            for column in self.tables.iter().flat_map(|table| &table.columns) {
                let frequencies = column.values.iter().zip(&column.frequencies);
                frequencies.for_each(|(&value, &frequency)| *counts.entry(value).or_default() += frequency as usize);
            }
            counts
        };
        self.occurrences.get_or_init(count).get(&value).copied().unwrap_or(0)
    }

    /// `more` are facts that the program lacks.
    fn new(written: &Arc<Program>, more: &[(Predicate, Arc<Relation>)], cancel: &Cancel) -> Self {
        let table = |predicate: Predicate| {
            let definition = written.definition(predicate);
            let added = more.iter().filter(|(own, _)| *own == predicate).map(|(_, relation)| relation);
            let parts = definition.iter().flat_map(|known| known.relations()).chain(added).cloned().collect_vec();
            let relation = concatenated(parts, predicate.arity()).filter(|_| predicate.arity() > 0)?;
            Some((predicate, relation, definition.is_some_and(|known| known.rules().next().is_some())))
        };
        let predicates = written.predicates().iter().copied().chain(more.iter().map(|(predicate, _)| *predicate));
        let (relations, too_wide): (Vec<_>, Vec<_>) = predicates
            .unique()
            .filter_map(table)
            .partition(|(predicate, ..)| predicate.arity() <= Relation::KEY_COLUMNS);
        let tables: Vec<Table> = relations.into_par_iter().map(Table::new).collect();
        let mut program = Program::default();
        tables.iter().for_each(|table| program.define(table.predicate, vec![Part::Facts(table.relation.clone())]));
        Self {
            engine: Engine::new(Arc::new(program), cancel.clone()),
            positions: tables.iter().map(|table| table.predicate).zip(0..).collect(),
            tables,
            too_wide: too_wide.into_iter().map(|(predicate, ..)| predicate).collect(),
            written: Engine::new(written.clone(), cancel.clone()),
            exceptions: Vec::new(),
            denied: Vec::new(),
            occurrences: OnceLock::new(),
        }
    }
}

impl Table {
    /// A rule that derives 1% of the facts derives 25 of these, and fewer than 3 only once in 10^8 times.
    pub const SAMPLE: usize = 2500;

    fn new((predicate, relation, has_rules): (Predicate, Arc<Relation>, bool)) -> Self {
        let relation = relation.without_repeats(1).cloned().unwrap_or(relation);
        let columns = relation.columns().iter().map(|cells| Column::new(cells)).collect();
        Self {
            predicate,
            relation,
            columns,
            has_rules,
            is_column: false,
            output: OnceLock::new(),
            sample: OnceLock::new(),
        }
    }

    pub fn rows(&self) -> usize {
        self.relation.rows()
    }

    pub fn arity(&self) -> usize {
        self.predicate.arity()
    }

    pub fn fact(&self, row: usize) -> Fact {
        Fact { predicate: self.predicate, args: self.relation.row(row).collect() }
    }

    /// Like [`Fact::bind`], for a literal of this predicate.
    pub fn bind(&self, row: usize, literal: &Term, binding: &mut [Value]) -> bool {
        bind(literal, self.relation.row(row), binding)
    }

    /// The least support of a rule: AMIE's head coverage of 1%. In a small table one fact is no pattern.
    pub fn min_support(&self) -> usize {
        if self.rows() < 100 { 2 } else { self.rows().div_ceil(100) }
    }

    /// Rows in random order: all of them, or [`Self::SAMPLE`] draws.
    pub fn sample(&self) -> &[usize] {
        self.sample.get_or_init(|| {
            let mut random = fastrand::Rng::with_seed(1);
            if self.rows() > Self::SAMPLE {
                return (0..Self::SAMPLE).map(|_| random.u32(..self.rows() as u32) as usize).collect();
            }
            let mut rows = (0..self.rows()).collect_vec();
            random.shuffle(&mut rows);
            rows
        })
    }

    /// The argument that the others come nearest to deciding; of equals, the last.
    pub fn output(&self) -> usize {
        let keys = |&output: &usize| self.distinct(&(0..self.arity()).filter(|&other| other != output).collect_vec());
        *self.output.get_or_init(|| (0..self.arity()).max_by_key(keys).unwrap_or(0))
    }

    /// How many combinations of values these columns hold.
    pub fn distinct(&self, positions: &[usize]) -> usize {
        match positions.iter().map(|&position| self.columns[position].values.len()).max() {
            None => 1,
            Some(most) if positions.len() == 1 || most == self.rows() => most,
            Some(_) => self.relation.count_distinct(positions),
        }
    }
}

impl Column {
    fn new(cells: &[Value]) -> Self {
        let (mut values, mut frequencies, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
        for same in cells.chunk_by(|a, b| a == b) {
            let number = *numbers.entry(same[0]).or_insert(values.len() as u32) as usize;
            if number == values.len() {
                values.push(same[0]);
                frequencies.push(0);
            }
            frequencies[number] += same.len() as u32;
        }
        let pairs: f64 = frequencies.iter().map(|&frequency| f64::from(frequency).powi(2)).sum();
        Self { values, frequencies, fan_out: pairs / cells.len() as f64 }
    }
}

/// Of a literal that this module made, which is never a variable.
pub(super) fn predicate_of(literal: &Term) -> Predicate {
    literal.predicate().expect("a literal has a predicate")
}

fn bind(literal: &Term, values: impl Iterator<Item = Value>, binding: &mut [Value]) -> bool {
    literal.args().iter().zip(values).all(|(arg, value)| match arg {
        Term::Var(var) => {
            binding[*var as usize] = value;
            true
        }
        constant => constant.as_value() == Some(value),
    })
}

/// `None` if there is no row.
fn concatenated(mut parts: Vec<Arc<Relation>>, arity: usize) -> Option<Arc<Relation>> {
    parts.retain(|part| part.rows() > 0);
    if parts.len() <= 1 {
        return parts.pop();
    }
    let column = |position: usize| parts.iter().flat_map(|part| &part.columns()[position]).copied().collect();
    Some(Arc::new(Relation::new((0..arity).map(column).collect(), parts.iter().map(|part| part.rows()).sum())))
}
