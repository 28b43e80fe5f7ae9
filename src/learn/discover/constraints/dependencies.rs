//! "One country for each city": in the rows of a table, one value decides another.
//!
//! A row is a fact of a wide predicate, or the facts of binary ones that have one value for each first argument.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::learn::discover::facts::Table;
use crate::learn::discover::join::{Binding, Join, View, binding_for};
use crate::learn::discover::overlap::{Overlaps, Place};
use crate::learn::discover::pattern::{inequality, literal};
use crate::learn::discover::{Counts, Facts, Kind, NEARLY_ALWAYS, Pattern, chance};
use crate::logic::{Clause, Term, Value, Var};

/// The rows that share one value of the determinant.
pub(in crate::learn::discover) struct Group<'a> {
    pub rows: &'a [Binding],
    /// The commonest value of the dependent, and how many rows have it. Of equals, the first.
    pub usual: (Value, usize),
    /// How many rows have each value.
    pub counts: &'a FxHashMap<Value, usize>,
}

pub(super) fn find(facts: &Facts, overlaps: &Overlaps) -> Vec<Pattern> {
    let candidates = (0..facts.tables.len()).flat_map(|table| candidates(facts, overlaps, table)).collect_vec();
    let hypotheses = candidates.len() as f64;
    let measure = |(row, determinant, dependent): (Vec<Term>, Var, Var)| {
        let (mut counts, mut groups) = (Counts::default(), 0);
        let mut tally: FxHashMap<Value, usize> = Default::default();
        let is_complete = each_group(facts, View::default(), &row, determinant, dependent, |group| {
            counts = Counts::of(counts.support + group.usual.1 - 1, counts.cases + group.rows.len() - 1);
            group.counts.iter().for_each(|(&value, count)| *tally.entry(value).or_default() += count);
            groups += 1;
            // Most pairs of columns are plainly unrelated after a few hundred rows.
            counts.cases < 500 || counts.confidence() > 0.5
        });
        let chance = *tally.values().max()? as f64 / (counts.cases + groups) as f64;
        let evidence = chance::binomial_evidence(counts.support as f64, counts.cases as f64, chance);
        (is_complete && chance::is_significant(evidence, hypotheses)).then(|| {
            let body = two_rows_differing(&row, determinant, dependent);
            Pattern::denial(Kind::Dependency { determinant, dependent }, body, counts)
        })
    };
    candidates.into_par_iter().filter_map(measure).collect()
}

/// Whether `rule` says why the dependency holds: it derives the dependent from the determinant.
pub(in crate::learn::discover) fn is_explained_by(dependency: &Pattern, rule: &Pattern) -> bool {
    let (Kind::Dependency { .. }, Kind::Rule) = (&dependency.kind, &rule.kind) else { return false };
    matches!(row_of(&dependency.clause), [from, to] if to.predicate() == rule.clause.predicate()
        && rule.predicates().any(|premise| Some(premise) == from.predicate())
        && rule.is_checked)
}

/// The literals of one row, in a dependency's clause.
pub(in crate::learn::discover) fn row_of(clause: &Clause) -> &[Term] {
    &clause.body[..clause.body.len() / 2]
}

/// Visits the groups of two or more rows while `visit` asks for more, and says whether it saw them all.
pub(in crate::learn::discover) fn each_group(
    facts: &Facts,
    view: View,
    row: &[Term],
    determinant: Var,
    dependent: Var,
    mut visit: impl FnMut(Group) -> bool,
) -> bool {
    let Some(table) = facts.table_of(&row[0]) else { return true };
    let (join, mut rows) = (Join::new(facts, row, &[determinant]), Vec::new());
    let mut binding = binding_for(&Clause::new(row[0].clone(), row.to_vec()));
    // The first literal's variables are numbered by position.
    table.columns[determinant as usize].values.iter().all(|&value| {
        binding[determinant as usize] = value;
        rows.clear();
        join.each(view, &mut binding, &mut |binding| {
            rows.push(Binding::from_slice(binding));
            true
        });
        if rows.len() < 2 {
            return true;
        }
        let values = || rows.iter().map(|row| row[dependent as usize]);
        let counts = values().counts_with_hasher(FxBuildHasher);
        let usual = values().rev().map(|value| (value, counts[&value])).max_by_key(|&(_, count)| count);
        usual.is_none_or(|usual| visit(Group { rows: &rows, usual, counts: &counts }))
    })
}

/// Each row whose determinant is a column of `position`'s table, with the determinant and the dependent.
fn candidates(facts: &Facts, overlaps: &Overlaps, position: usize) -> Vec<(Vec<Term>, Var, Var)> {
    let is_key = |table: &Table, argument: usize| {
        table.columns[argument].values.len() as f64 >= NEARLY_ALWAYS * table.rows() as f64
    };
    let is_attribute = |table: &Table| table.arity() == 2 && is_key(table, 0) && !is_key(table, 1);
    let table = &facts.tables[position];
    let own = table.predicate.most_general_goal();
    if table.arity() > 2 {
        let pairs = (0..table.arity()).filter(|&argument| !is_key(table, argument)).permutations(2);
        return pairs.map(|pair| (vec![own.clone()], pair[0] as Var, pair[1] as Var)).collect();
    }
    let others = overlaps.with(Place { table: position, position: 0 }).iter().filter(|&&(place, shared)| {
        let is_of_same_rows = place.position == 0 && 2 * shared >= table.rows().min(place.size(facts));
        is_attribute(table) && place.table != position && is_of_same_rows && is_attribute(&facts.tables[place.table])
    });
    others.map(|(place, _)| (vec![own.clone(), literal(facts.tables[place.table].predicate, [0, 2])], 1, 2)).collect()
}

fn two_rows_differing(row: &[Term], determinant: Var, dependent: Var) -> Vec<Term> {
    let width = row.iter().map(Term::var_count).max().unwrap_or(0);
    let in_second = |var: Var| Term::Var(if var == determinant { var } else { width + var });
    let second = row.iter().map(|literal| literal.map_vars(&mut |var| in_second(var)));
    row.iter().cloned().chain(second).chain([inequality(Term::Var(dependent), in_second(dependent))]).collect()
}
