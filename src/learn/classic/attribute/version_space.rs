//! Find-S and candidate elimination (Mitchell 1982): the most specific and the most general conjunctions
//! that agree with every example.

use itertools::Itertools;

use super::condition::{self, Condition, Test};
use super::table::{Row, Table};
use crate::learn::{Problem, Unfit};
use crate::logic::{Clause, Value};

/// The general boundary can grow exponentially.
const MAX_GENERAL: usize = 300;

/// For one class.
#[derive(Clone, Debug)]
pub struct VersionSpace {
    /// Find-S: all that the positives have in common.
    pub specific: Clause,
    /// Shortest first. Empty if the space has collapsed.
    pub general: Vec<Clause>,
    /// Whether `general` lists only part of the boundary.
    pub is_cut_short: bool,
    pub collapse: Option<Collapse>,
}

/// Examples that no conjunction agrees with: whatever covers these positives covers this negative.
#[derive(Clone, Debug)]
pub struct Collapse {
    /// None of them can be left out.
    pub positives: Vec<Value>,
    pub negative: Value,
}

/// One space for the positives, or one for each label.
pub fn of(problem: &Problem) -> Result<Vec<VersionSpace>, Unfit> {
    let table = Table::new(problem, None).map_err(|cause| super::unfit("a version space", &cause))?;
    let classes = (0..table.stems.len()).filter(|&class| table.stems[class].is_some());
    Ok(classes.take_while(|_| !problem.is_cancelled()).map(|class| eliminate(&table, class)).collect())
}

/// Taking the positives first gives the same boundaries as any other order, and keeps G small.
fn eliminate(table: &Table, class: usize) -> VersionSpace {
    let (positives, negatives): (Vec<Row>, Vec<Row>) =
        table.rows.iter().partition(|&&row| table.class_of(row) == class);
    let ranges = ranges(table, &positives);
    let specific = find_s(table, &ranges);
    let mut space = VersionSpace {
        specific: table.clause(class, &specific),
        general: Vec::new(),
        is_cut_short: false,
        collapse: None,
    };
    if let Some(&negative) = negatives.iter().find(|&&row| table.meets(row, &specific)) {
        space.collapse = Some(collapse(table, class, &positives, negative));
        return space;
    }
    let mut general: Vec<Vec<Condition>> = vec![Vec::new()];
    for &negative in negatives.iter().take_while(|_| !table.problem.is_cancelled()) {
        let covering = general.extract_if(.., |hypothesis| table.meets(negative, hypothesis)).collect_vec();
        let conditions = if covering.is_empty() { continue } else { table.excluding(negative, &ranges) };
        for hypothesis in
            covering.iter().cartesian_product(conditions).map(|(hypothesis, new)| condition::and(hypothesis, new))
        {
            if !general.iter().any(|other| condition::is_as_general(other, &hypothesis)) {
                general.retain(|other| !condition::is_as_general(&hypothesis, other));
                general.push(hypothesis);
            }
        }
        general.sort_by_key(Vec::len);
        space.is_cut_short |= general.len() > MAX_GENERAL;
        general.truncate(MAX_GENERAL);
    }
    general.iter_mut().for_each(|hypothesis| hypothesis.sort());
    general.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    space.general = general.iter().map(|hypothesis| table.clause(class, hypothesis)).collect();
    space
}

/// The least and the greatest code of each attribute.
fn ranges(table: &Table, rows: &[Row]) -> Vec<(u32, u32)> {
    let range = |codes: &[u32]| rows.iter().map(|&row| codes[row as usize]).minmax().into_option().unwrap_or_default();
    table.attributes.iter().map(|attribute| range(&attribute.codes)).collect()
}

/// Each shared value, and for numbers the tightest interval.
fn find_s(table: &Table, ranges: &[(u32, u32)]) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for (attribute, (column, &(least, greatest))) in table.attributes.iter().zip(ranges).enumerate() {
        let tests = match column.missing() {
            missing if least == missing => [table.allows_negation.then_some(Test::Missing), None],
            missing if greatest == missing => [None, None],
            _ if column.is_numeric() => [least.checked_sub(1).map(Test::Above), Some(Test::AtMost(greatest))],
            _ => [(least == greatest).then_some(Test::Is(least)), None],
        };
        conditions.extend(tests.into_iter().flatten().map(|test| Condition { attribute, test }));
    }
    conditions
}

fn collapse(table: &Table, class: usize, positives: &[Row], negative: Row) -> Collapse {
    // The rows at the ends of each attribute's range have the same Find-S hypothesis as all of them.
    let ends = |codes: &[u32]| positives.iter().copied().minmax_by_key(|&row| codes[row as usize]).into_option();
    let mut needed = table
        .attributes
        .iter()
        .filter_map(|attribute| ends(&attribute.codes))
        .flat_map(<[Row; 2]>::from)
        .sorted()
        .dedup()
        .collect_vec();
    for position in (0..needed.len()).rev() {
        let row = needed.remove(position);
        if needed.is_empty() || !table.meets(negative, &find_s(table, &ranges(table, &needed))) {
            needed.insert(position, row);
        }
    }
    let head = table.clause(class, &[]).head;
    let atom = |row: Row| head.instantiate(&[table.labels.ids[row as usize]]);
    Collapse { positives: needed.into_iter().map(atom).collect(), negative: atom(negative) }
}
