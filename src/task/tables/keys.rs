//! Finds each table's key, and the columns that refer to another table's rows.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cells::{MISSING, Typed};
use super::names::{is_identifier, singular, snake_case};
use super::sheet::Sheet;
use crate::logic::Value;
use crate::task::ReadError;

/// A word in the name of a column that refers to another row of its own table.
const HIERARCHIES: [&str; 3] = ["parent", "manager", "supervisor"];

/// A table and a column, by position.
pub type ColumnId = (usize, usize);

/// The tables with their values.
pub struct Tables<'a> {
    pub sheets: &'a [Sheet],
    pub columns: &'a [Vec<Typed>],
    pub label: Option<ColumnId>,
    /// The target's table, whether or not its rows have labels.
    pub label_table: Option<usize>,
}

impl Tables<'_> {
    /// The column whose values name the table's rows.
    pub fn key_of(&self, table: usize) -> Result<Option<usize>, ReadError> {
        let sheet = &self.sheets[table];
        let columns = || (0..sheet.columns.len()).filter(move |&column| Some((table, column)) != self.label);
        let named = sheet.primary_key.filter(|&key| columns().contains(&key));
        if let Some(key) = named.or_else(|| columns().find(|&column| self.is_own_identifier((table, column)))) {
            match first_fault(self.values((table, key))) {
                None => return Ok(Some(key)),
                // Joins on a broken key would be wrong in silence.
                Some(row) if self.others(table).any(|other| self.is_named_after(other, (table, key))) => {
                    let cell = sheet.cell_name(key, row);
                    return Err(sheet
                        .origin
                        .error(format!("{cell}: other tables refer to this key, so it cannot be empty or repeated")));
                }
                Some(_) => {}
            }
        }
        let is_reference = |column| {
            self.others(table).any(|other| self.is_own_identifier(other) && self.is_named_after((table, column), other))
        };
        let is_text = |column| self.values((table, column)).iter().all(|value| value.as_atom().is_some());
        let is_shared = |column| self.others(table).any(|other| self.is_named_after(other, (table, column)));
        let looks_like_a_key = |&column: &usize| {
            (is_identifier(&self.name((table, column))) && !is_reference(column))
                || (column == 0
                    && (is_text(0) || counts_rows(self.values((table, 0))) || is_shared(0))
                    && !is_reference(0))
                || (is_text(column) && is_shared(column) && !is_reference(column))
        };
        // A table of labels may name its rows by those that it labels.
        let labelled = columns().filter(|&column| self.label_table == Some(table) && is_reference(column));
        Ok(columns()
            .filter(looks_like_a_key)
            .chain(labelled)
            .find(|&column| first_fault(self.values((table, column))).is_none()))
    }

    /// The column that this one refers to: as declared, or else a key that fits it by name and values.
    pub fn reference(&self, from: ColumnId, keys: &[Option<usize>]) -> Option<ColumnId> {
        if let Some(declared) = self.sheets[from.0].foreign_keys.iter().find(|key| key.column == from.1) {
            let table = self.sheets.iter().position(|sheet| sheet.name.eq_ignore_ascii_case(&declared.table))?;
            let named = |name: &String| {
                self.sheets[table].columns.iter().position(|cells| cells.header.eq_ignore_ascii_case(name))
            };
            return Some((table, declared.to.as_ref().map_or(keys[table], named)?));
        }
        let is_key = keys[from.0] == Some(from.1);
        let fits = |&to: &ColumnId| {
            let is_named = self.is_named_after(from, to);
            // Numbers coincide by chance, so they need a name to go by.
            let is_text = || self.values(to).first().is_some_and(|value| value.as_atom().is_some());
            let is_parent = || to.0 == from.0 && self.name(from).split('_').any(|word| HIERARCHIES.contains(&word));
            // Of two tables with one key, the one that it is named after comes first.
            let may_follow =
                !is_key || (!self.is_own_identifier(from) && (self.is_own_identifier(to) || to.0 < from.0));
            to != from
                && may_follow
                && (is_named || (!is_key && (is_text() || is_parent())))
                && self.share_found(from, to) >= if is_named { 0.5 } else { 0.9 }
        };
        let all = keys.iter().enumerate().filter_map(|(table, key)| Some((table, (*key)?)));
        all.filter(fits).min_by_key(|&to| !self.is_named_after(from, to))
    }

    fn values(&self, (table, column): ColumnId) -> &[Value] {
        &self.columns[table][column].values
    }

    fn name(&self, (table, column): ColumnId) -> String {
        snake_case(&self.sheets[table].columns[column].header)
    }

    /// The columns of the other tables.
    fn others(&self, table: usize) -> impl Iterator<Item = ColumnId> {
        let others = self.sheets.iter().enumerate().filter(move |(other, _)| *other != table);
        others.flat_map(|(other, sheet)| (0..sheet.columns.len()).map(move |column| (other, column)))
    }

    /// The table's name in the singular and as it is, without underscores, so that `CustomerID` fits too.
    fn stems(&self, table: usize) -> [String; 2] {
        let name = snake_case(&self.sheets[table].name).replace('_', "");
        [singular(&name), name]
    }

    /// `id`, or `customer_id` in `customers`.
    fn is_own_identifier(&self, column: ColumnId) -> bool {
        let name = self.name(column).replace('_', "");
        is_identifier(&name)
            || self.stems(column.0).iter().any(|stem| name.strip_prefix(stem).is_some_and(is_identifier))
    }

    /// Whether `from` has the name of the key `to`, or of its table, as `billing_customer_id` has of `customers.id`.
    fn is_named_after(&self, from: ColumnId, to: ColumnId) -> bool {
        let [name, key] = [from, to].map(|column| self.name(column).replace('_', ""));
        let has_key_name = !is_identifier(&key) && name.ends_with(&key) && (name == key || self.is_own_identifier(to));
        let has_table_name =
            |stem: &String| name == *stem || name.ends_with(&format!("{stem}{key}")) || name == format!("{stem}id");
        from != to && (has_key_name || self.stems(to.0).iter().any(has_table_name))
    }

    /// The share of the cells of `from` that `to` has too.
    fn share_found(&self, from: ColumnId, to: ColumnId) -> f64 {
        const SAMPLE: usize = 1000;
        let cells = self.values(from).iter().step_by(self.values(from).len().div_ceil(SAMPLE).max(1));
        let sample = cells.copied().filter(|&value| value != MISSING).collect_vec();
        let mut unseen: FxHashSet<Value> = sample.iter().copied().collect();
        self.values(to).iter().for_each(|value| _ = unseen.remove(value));
        sample.iter().filter(|value| !unseen.contains(value)).count() as f64 / sample.len().max(1) as f64
    }
}

/// The first row that is empty, repeats another, or is no name or whole number.
fn first_fault(values: &[Value]) -> Option<usize> {
    let mut seen = FxHashSet::default();
    values.iter().position(|&value| {
        value == MISSING || !seen.insert(value) || (value.as_atom().is_none() && value.as_int().is_none())
    })
}

/// 0, 1, 2, … or 1, 2, 3, …, for long enough to be no chance.
fn counts_rows(values: &[Value]) -> bool {
    values.len() > 20
        && (0..=1).any(|first| values.iter().zip(first..).all(|(value, number)| value.as_int() == Some(number)))
}
