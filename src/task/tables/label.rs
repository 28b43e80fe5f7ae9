//! Which column is the target.

use itertools::Itertools;

use super::Request;
use super::names::{self, snake_case};
use super::sheet::Sheet;
use crate::logic::Symbol;
use crate::task::settings::nearest;

/// What a column of labels is often called.
const USUAL_NAMES: [&str; 3] = ["class", "label", "target"];

/// The target's table, its column unless the rows have no labels, and its name.
pub struct Choice {
    pub table: usize,
    pub column: Option<usize>,
    pub name: Symbol,
}

/// The columns of sheets, each with the names that it may be called by.
pub struct Columns<'a> {
    pub sheets: &'a [Sheet],
    pub names: &'a [Vec<Vec<Symbol>>],
}

impl Columns<'_> {
    /// `None` if the tables are only background. The error is a sentence for the user.
    pub fn label(&self, request: &Request) -> Result<Option<Choice>, String> {
        let is_column = |name: &&Symbol| !self.matching(name.name()).is_empty();
        let predicate = request.predicates.iter().find(|name| request.needs_label || is_column(name));
        let of_theory = request.theory.iter().find(|(_, calls)| calls.is_some()).filter(|_| request.needs_label);
        let wanted =
            request.column.as_deref().or(predicate.or(of_theory.map(|(name, _)| name)).map(|name| name.name()));
        let (table, column) = match wanted {
            Some(wanted) if self.matching(wanted).is_empty() => return self.unlabelled(wanted, request).map(Some),
            Some(wanted) => self.find(wanted)?,
            None if request.needs_label => self.usual()?,
            None => return Ok(None),
        };
        let names = &self.names[table][column];
        let name = names.iter().find(|name| request.defines(**name)).unwrap_or(&names[0]);
        Ok(Some(Choice { table, column: Some(column), name: *name }))
    }

    /// The one column that `COLUMN` or `TABLE.COLUMN` means.
    pub fn find(&self, wanted: &str) -> Result<(usize, usize), String> {
        match self.matching(wanted)[..] {
            [only] => Ok(only),
            [] => Err(self.no_such_column(wanted)),
            ref several => Err(format!(
                "`{wanted}` fits several columns; name one of {}",
                listed(several.iter().map(|&column| self.qualified(column)))
            )),
        }
    }

    pub fn matching(&self, wanted: &str) -> Vec<(usize, usize)> {
        let header = |(table, column): (usize, usize)| &self.sheets[table].columns[column].header;
        let fits = |column: (usize, usize), text: &str| {
            let plain = snake_case(text);
            self.names[column.0][column.1].iter().any(|name| name.name() == text)
                || (!plain.is_empty() && snake_case(header(column)) == plain)
        };
        let exact = self.all().filter(|&column| header(column) == wanted).collect_vec();
        let is_meant = |&column: &(usize, usize)| {
            fits(column, wanted) || self.after_table(column.0, wanted).is_some_and(|rest| fits(column, rest))
        };
        if exact.len() == 1 && self.sheets.len() == 1 { exact } else { self.all().filter(is_meant).collect() }
    }

    fn no_such_column(&self, wanted: &str) -> String {
        let all = self.all().map(|column| self.qualified(column)).collect_vec();
        let hint = match nearest(&wanted.to_lowercase(), all.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the columns are {}", listed(all)),
        };
        format!("there is no column `{wanted}`; {hint}")
    }

    /// A target that has no column, which a theory is to supply.
    fn unlabelled(&self, wanted: &str, request: &Request) -> Result<Choice, String> {
        let named = (0..self.sheets.len()).find_map(|table| Some((Some(table), self.after_table(table, wanted)?)));
        // A single table may be the same one under another name.
        let renamed = wanted.split_once('.').filter(|_| self.sheets.len() == 1).map(|(_, column)| (Some(0), column));
        for (table, header) in named.into_iter().chain([(None, wanted)]).chain(renamed) {
            let candidates = names::candidates(table.map_or("", |table| &self.sheets[table].name), header);
            let mut candidates = [Symbol::new(header)].into_iter().chain(candidates);
            let Some((name, calls)) = candidates.find_map(|name| request.theory.iter().find(|(own, _)| *own == name))
            else {
                continue;
            };
            let is_called = |&(table, column): &(usize, usize)| {
                calls.iter().flatten().any(|call| self.names[table][column].contains(call))
            };
            let only = (self.sheets.len() == 1).then_some(0);
            let table = table.or(only).or_else(|| self.all().find(is_called).map(|(table, _)| table));
            let unclear =
                || format!("it is unclear which table `{wanted}` is about; say so with `--target TABLE.{wanted}`");
            return Ok(Choice { table: table.ok_or_else(unclear)?, column: None, name: *name });
        }
        // A search may have found no clause.
        let (table, header) = named.or((self.sheets.len() == 1).then_some((Some(0), wanted))).unzip();
        match table.flatten().zip(header).filter(|_| request.has_theory_file && request.theory.is_empty()) {
            Some((table, header)) => Ok(Choice { table, column: None, name: names::candidates("", header)[0] }),
            None => Err(self.no_such_column(wanted)),
        }
    }

    /// The one column with a label's usual name, or else the last of a single table.
    fn usual(&self) -> Result<(usize, usize), String> {
        let named = USUAL_NAMES.iter().map(|name| self.matching(name)).find(|found| found.len() == 1);
        let last = self.all().last().filter(|_| self.sheets.len() == 1);
        named.map(|found| found[0]).or(last).ok_or_else(|| {
            format!(
                "name the column to learn with `--target`: one of {}",
                listed(self.all().map(|column| self.qualified(column)))
            )
        })
    }

    /// What follows `TABLE.` in `wanted`.
    fn after_table<'w>(&self, table: usize, wanted: &'w str) -> Option<&'w str> {
        let mut dots = wanted.match_indices('.').map(|(at, _)| at);
        dots.find(|&at| snake_case(&wanted[..at]) == snake_case(&self.sheets[table].name)).map(|at| &wanted[at + 1..])
    }

    fn all(&self) -> impl Iterator<Item = (usize, usize)> {
        self.names.iter().enumerate().flat_map(|(table, columns)| (0..columns.len()).map(move |column| (table, column)))
    }

    fn qualified(&self, (table, column): (usize, usize)) -> String {
        match self.sheets {
            [_] => self.names[table][column][0].name().into(),
            _ => format!(
                "{}.{}",
                snake_case(&self.sheets[table].name),
                snake_case(&self.sheets[table].columns[column].header)
            ),
        }
    }
}

fn listed(names: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 40;
    let names = names.into_iter().map(|name| format!("`{name}`")).collect_vec();
    names.iter().take(MOST).map(String::as_str).chain((names.len() > MOST).then_some("…")).join(", ")
}
