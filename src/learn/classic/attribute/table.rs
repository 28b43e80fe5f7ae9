//! A task as a table of codes, and the ways to count its rows.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rayon::prelude::*;

use super::column::{self, Attribute, Kind};
use super::condition::{Condition, Test};
use super::labels::Labels;
use crate::engine::coverage;
use crate::engine::gain::Counts;
use crate::learn::Problem;
use crate::learn::space::language::{Bounds, Language};
use crate::logic::{Clause, Predicate, Substitution, Term, Value, sym};
use crate::task::Mode;

pub type Row = u32;
/// One side of a split: its test, and how many rows of each class pass it.
pub type Branch<'a> = (Test, &'a [f64]);

/// With fewer rows than this, threads cost more than they save.
const PARALLEL_ROWS: usize = 4000;

pub struct Table<'a> {
    pub problem: &'a Problem,
    pub labels: Labels,
    pub attributes: Vec<Attribute>,
    /// Predicates that relate the rows to other things.
    pub left_out: Vec<Predicate>,
    /// The rows to learn from: those that a half-written clause covers, or else all.
    pub rows: Vec<Row>,
    /// The rows whose positive the written clauses do not prove.
    pub unproved: FixedBitSet,
    /// For each class that a rule may conclude, the clause that its conditions are added to.
    pub stems: Vec<Option<Clause>>,
    pub allows_negation: bool,
}

impl<'a> Table<'a> {
    /// The error says why the task is not attribute data.
    pub fn new(problem: &'a Problem, start: Option<&Clause>) -> Result<Self, String> {
        let labels = Labels::of(problem)?;
        let is_defined = |predicate: &Predicate| {
            *predicate != problem.target
                && predicate.arity() > 0
                && problem.engine.program().definition(*predicate).is_some()
        };
        let predicates = problem.bias.body.iter().filter_map(Mode::predicate).unique().filter(is_defined).collect_vec();
        let columns: Vec<_> =
            predicates.par_iter().map(|&predicate| column::read(&problem.engine, predicate, &labels.ids)).collect();
        let left_out = predicates
            .iter()
            .zip(&columns)
            .filter(|(_, read)| read.is_none())
            .map(|(&predicate, _)| predicate)
            .collect();
        let attributes = columns.into_iter().flatten().flatten().collect_vec();
        if attributes.is_empty() && !problem.is_cancelled() {
            return Err(format!(
                "no predicate gives the examples of `{}` a value, as `colour(Id, red)` or `heavy(Id)` would",
                problem.target
            ));
        }
        let mut unproved = problem.uncovered();
        unproved.grow(labels.ids.len());
        Ok(Self {
            problem,
            attributes,
            left_out,
            rows: start
                .map_or_else(|| (0..labels.ids.len() as Row).collect(), |start| covered_by(problem, &labels, start)),
            unproved,
            stems: labels.classes.iter().map(|class| stem(class.head.as_ref()?, start)).collect(),
            allows_negation: Language::new(problem, Bounds::NONE).negation,
            labels,
        })
    }

    pub fn class_of(&self, row: Row) -> usize {
        self.labels.class_of[row as usize] as usize
    }

    pub fn row_of(&self, positive: Value) -> Option<Row> {
        self.problem.positives.iter().position(|&known| known == positive).map(|row| row as Row)
    }

    pub fn meets(&self, row: Row, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| {
            let attribute = &self.attributes[condition.attribute];
            condition.test.holds(attribute.codes[row as usize], attribute.missing())
        })
    }

    pub fn select(&self, rows: &[Row], conditions: &[Condition]) -> Vec<Row> {
        rows.iter().copied().filter(|&row| self.meets(row, conditions)).collect()
    }

    pub fn set_of(&self, rows: impl IntoIterator<Item = Row>) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.labels.ids.len());
        rows.into_iter().for_each(|row| set.insert(row as usize));
        set
    }

    /// Among all rows.
    pub fn meeting(&self, condition: Condition) -> FixedBitSet {
        let attribute = &self.attributes[condition.attribute];
        let passes = |code: u32| usize::from(condition.test.holds(code, attribute.missing()));
        let block = |codes: &[u32]| codes.iter().enumerate().fold(0, |bits, (bit, &code)| bits | passes(code) << bit);
        FixedBitSet::with_capacity_and_blocks(
            attribute.codes.len(),
            attribute.codes.chunks(usize::BITS as usize).map(block),
        )
    }

    pub fn class_counts(&self, rows: &[Row]) -> Vec<f64> {
        let mut counts = vec![0.0; self.labels.classes.len()];
        rows.iter().for_each(|&row| counts[self.class_of(row)] += 1.0);
        counts
    }

    /// `work` on each attribute, in order. It is left undone once the search is cancelled.
    pub fn for_attributes<T: Send>(&self, rows: &[Row], work: impl Fn(usize) -> Option<T> + Sync) -> Vec<T> {
        let attributes = 0..self.attributes.len();
        if rows.len() < PARALLEL_ROWS {
            return attributes.filter_map(work).collect();
        }
        attributes.into_par_iter().filter(|_| !self.problem.is_cancelled()).filter_map(&work).collect()
    }

    /// Visits each way in which the attribute divides `rows`: by symbol, or at each threshold where the
    /// class changes. The last branch is that of the rows with no value, and may be empty.
    pub fn for_each_split(&self, attribute: usize, rows: &[Row], mut visit: impl FnMut(&[Branch])) {
        let (attribute, classes) = (&self.attributes[attribute], self.labels.classes.len());
        let cells = self.tally(attribute, rows);
        let (known, unknown) = cells.split_at(cells.partition_point(|cell| cell.code < attribute.missing()));
        let counts = |cells: &[Cell]| {
            let mut counts = vec![0.0; classes];
            cells.iter().for_each(|cell| counts[cell.class as usize] += f64::from(cell.count));
            counts
        };
        let (missing, groups) = (counts(unknown), known.chunk_by(|a, b| a.code == b.code));
        if !attribute.is_numeric() {
            let by_value = groups.map(|group| (Test::Is(group[0].code), counts(group))).collect_vec();
            if by_value.len() + usize::from(!unknown.is_empty()) > 1 {
                let branches = by_value.iter().map(|(test, counts)| (*test, &counts[..]));
                visit(&branches.chain([(Test::Missing, &missing[..])]).collect_vec());
            }
            return;
        }
        let (mut below, mut above) = (vec![0.0; classes], counts(known));
        if !known.is_empty() && !unknown.is_empty() {
            visit(&[(Test::AtMost(attribute.missing() - 1), &above), (Test::Missing, &missing)]);
        }
        for (lower, upper) in groups.tuple_windows() {
            for cell in lower {
                below[cell.class as usize] += f64::from(cell.count);
                above[cell.class as usize] -= f64::from(cell.count);
            }
            if !matches!((lower, upper), ([a], [b]) if a.class == b.class) {
                let middle = lower[0].code.midpoint(upper[0].code);
                visit(&[(Test::AtMost(middle), &below), (Test::Above(middle), &above), (Test::Missing, &missing)]);
            }
        }
    }

    /// The loosest conditions that all of `kept` meet and `row` does not. `kept` holds, for each attribute,
    /// the least and the greatest code of the rows to keep.
    pub fn excluding(&self, row: Row, kept: &[(u32, u32)]) -> Vec<Condition> {
        let test = |attribute: &Attribute, (least, greatest): (u32, u32)| {
            let (code, missing) = (attribute.codes[row as usize], attribute.missing());
            match attribute.kind {
                _ if (least..=greatest).contains(&code) => None,
                _ if least == missing => Some(Test::Missing).filter(|_| self.allows_negation),
                _ if greatest == missing => None,
                Kind::Numeric { .. } if code < least => Some(Test::Above(code)),
                Kind::Numeric { .. } => Some(Test::AtMost(code - 1)),
                _ => (least == greatest).then_some(Test::Is(least)),
            }
        };
        let tests = self.attributes.iter().zip(kept).map(|(attribute, &range)| test(attribute, range));
        tests.enumerate().filter_map(|(attribute, test)| Some(Condition { attribute, test: test? })).collect()
    }

    /// In order of code, then class: by counting if the attribute has few values, else by sorting.
    fn tally(&self, attribute: &Attribute, rows: &[Row]) -> Vec<Cell> {
        let classes = self.labels.classes.len();
        let keys = rows.iter().map(|&row| attribute.codes[row as usize] as usize * classes + self.class_of(row));
        let cell = |key: usize, count: u32| Cell { code: (key / classes) as u32, class: (key % classes) as u32, count };
        let key_count = (attribute.values.len() + 1) * classes;
        if key_count > 16 * rows.len() {
            return keys.sorted_unstable().dedup_with_count().map(|(count, key)| cell(key, count as u32)).collect();
        }
        let mut counts = vec![0; key_count];
        keys.for_each(|key| counts[key] += 1);
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).map(|(key, count)| cell(key, count)).collect()
    }
}

struct Cell {
    code: u32,
    class: u32,
    count: u32,
}

/// The commonest class; the first of equals.
pub fn majority(counts: &[f64]) -> usize {
    (1..counts.len()).fold(0, |best, class| if counts[class] > counts[best] { class } else { best })
}

/// Takes the rows of `class` for positives, and all others for negatives.
pub fn against_the_rest(counts: &[f64], class: usize) -> Counts {
    Counts { positive: counts[class] as u64, negative: (counts.iter().sum::<f64>() - counts[class]) as u64 }
}

fn stem(head: &Term, start: Option<&Clause>) -> Option<Clause> {
    let Some(start) = start else { return Some(Clause::fact(head.clone())) };
    let mut theta = Substitution::default();
    let own_head = head.map_vars(&mut |_| Term::Var(start.var_count()));
    theta.unify(&own_head, &start.head).then(|| start.map_vars(&mut |var| theta.resolve(&Term::Var(var))))
}

fn covered_by(problem: &Problem, labels: &Labels, start: &Clause) -> Vec<Row> {
    let head = Term::compound(sym::POS, start.head.args().get(labels.id_position).cloned());
    let atoms = labels.ids.iter().map(|&id| Value::compound(sym::POS, &[id])).collect_vec();
    coverage::of_clause(&problem.engine, &Clause::new(head, start.body.clone()), &atoms)
        .ones()
        .map(|row| row as Row)
        .collect()
}
