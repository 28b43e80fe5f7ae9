//! C4.5's rule post-pruning (Quinlan 1993): grow a tree, make one rule of each path, drop the conditions
//! that do not raise a rule's estimated accuracy, and sort the rules by that estimate.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::condition::{self, Condition, Rule};
use super::id3::{Grower, Tree};
use super::table::{Row, Table, against_the_rest};
use super::{prune, rules};
use crate::engine::gain::Counts;
use crate::learn::objective::score;
use crate::learn::search::trace::Operation;
use crate::learn::search::trace::Step;
use crate::learn::{Learned, Request};
use crate::task::settings::Pruning;

pub fn learn(table: &Table, request: &Request) -> Learned {
    let (growing, judge) = match table.problem.settings.pruning.unwrap_or(Pruning::Estimate) {
        Pruning::Estimate => {
            (table.rows.clone(), Judge { table, rows: table.rows.clone(), estimate: prune::pessimistic })
        }
        Pruning::Validation => {
            let mut rows = table.rows.clone();
            fastrand::Rng::with_seed(0).shuffle(&mut rows);
            let growing = rows.split_off(rows.len() / 3);
            (growing, Judge { table, rows, estimate: |covers| score::m_estimate(covers, 0.5, 2.0) })
        }
    };
    let mut tree = Grower { table, charges_for_thresholds: true, min_rows: 0, nodes_left: usize::MAX.into() }.grow(
        &growing,
        &[],
        0,
    );
    judge.cut_back(&mut tree, &judge.rows);
    request.trace.record(|| Step::Tree(tree.in_words(table)));

    let paths = tree.paths(table);
    let noise = paths.iter().map(|(_, covers)| covers.negative).sum::<u64>() as f64 / growing.len().max(1) as f64;
    let mut pruned = Vec::new();
    for (rule, _) in paths.into_iter().take_while(|_| !table.problem.is_cancelled()) {
        let (shorter, estimate) = judge.prune(&rule);
        if shorter.conditions.len() < rule.conditions.len() && table.stems[rule.class].is_some() {
            let clauses = |rule: &Rule| vec![table.clause(rule.class, &rule.conditions)];
            request.trace.record(|| Step::Rewrite {
                from: clauses(&rule),
                to: clauses(&shorter),
                operation: Operation::PessimisticPruning,
            });
        }
        pruned.push((shorter, estimate));
    }
    pruned.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let is_list = rules::wants_list(table, request);
    let sorted = useful(table, pruned.into_iter().map(|(rule, _)| rule).collect(), noise, is_list);

    if is_list {
        return rules::as_list(table, request, sorted);
    }
    let counted = |rule: Rule| {
        let covers = against_the_rest(&table.class_counts(&table.select(&table.rows, &rule.conditions)), rule.class);
        (rule, covers)
    };
    rules::as_set(
        table,
        request,
        sorted.into_iter().take_while(|_| !table.problem.is_cancelled()).map(counted).collect(),
    )
}

/// Estimates accuracy from the training rows, or from rows held back for validation.
struct Judge<'a> {
    table: &'a Table<'a>,
    rows: Vec<Row>,
    estimate: fn(Counts) -> f64,
}

impl Judge<'_> {
    /// Makes a leaf of each subtree that is expected to do no better than one. Returns the expected errors.
    fn cut_back(&self, tree: &mut Tree, rows: &[Row]) -> f64 {
        let covers = against_the_rest(&self.table.class_counts(rows), tree.class);
        let as_leaf = rows.len() as f64 * (1.0 - (self.estimate)(covers));
        if tree.branches.is_empty() || self.table.problem.is_cancelled() {
            return as_leaf;
        }
        let as_tree: f64 = tree
            .branches
            .iter_mut()
            .map(|(condition, subtree)| self.cut_back(subtree, &self.table.select(rows, &[*condition])))
            .sum();
        if as_leaf <= as_tree {
            (tree.branches, tree.gains) = Default::default();
        }
        as_leaf.min(as_tree)
    }

    fn prune(&self, rule: &Rule) -> (Rule, f64) {
        let table = self.table;
        let all = table.set_of(self.rows.iter().copied());
        let own = table.set_of(self.rows.iter().copied().filter(|&row| table.class_of(row) == rule.class));
        let meeting = rule.conditions.iter().map(|&condition| (condition, table.meeting(condition))).collect_vec();
        let estimate = |kept: &Vec<&(Condition, FixedBitSet)>| {
            let mut covered = all.clone();
            kept.iter().for_each(|(_, rows)| covered.intersect_with(rows));
            let positive = covered.intersection_count(&own) as u64;
            let covers = Counts { positive, negative: covered.count_ones(..) as u64 - positive };
            // A rule with no conditions is the default's job.
            (!kept.is_empty() && (positive == 0 || table.problem.tolerates(covers))).then(|| (self.estimate)(covers))
        };
        let without_one = |kept: &Vec<_>| {
            (0..kept.len()).map(|position| [&kept[..position], &kept[position + 1..]].concat()).collect()
        };
        let (kept, estimate) = prune::greedily(meeting.iter().collect_vec(), without_one, estimate);
        (Rule { conditions: kept.iter().map(|(condition, _)| *condition).collect(), class: rule.class }, estimate)
    }
}

/// Those of the sorted rules that put right enough of the rows that earlier ones leave to be worth the bits
/// that it takes to state them. `noise` is the share of labels that seem to be wrong.
fn useful(table: &Table, sorted: Vec<Rule>, noise: f64, is_list: bool) -> Vec<Rule> {
    let bits_per_row = ((1.0 - noise) / noise).log2().max(1.0);
    let bits = |condition: &Condition| {
        ((table.attributes.len() * (table.attributes[condition.attribute].values.len() + 1)) as f64).log2()
    };
    let (mut kept, mut left) = (Vec::<Rule>::new(), table.rows.clone());
    for rule in sorted.into_iter().take_while(|_| !table.problem.is_cancelled()) {
        let pays_on = |rows: &[Row]| {
            let covers = against_the_rest(&table.class_counts(&table.select(rows, &rule.conditions)), rule.class);
            (covers.positive as f64 - covers.negative as f64) * bits_per_row > rule.conditions.iter().map(bits).sum()
        };
        // Outside a list, the rules for other classes do not shield a rule from its errors.
        let unshielded = || {
            let is_caught = |row: Row| {
                kept.iter().any(|earlier| earlier.class == rule.class && table.meets(row, &earlier.conditions))
            };
            table.rows.iter().copied().filter(|&row| !is_caught(row)).collect_vec()
        };
        if pays_on(&left) && (is_list || pays_on(&unshielded())) {
            left.retain(|&row| !table.meets(row, &rule.conditions));
            while kept
                .pop_if(|last| last.class == rule.class && condition::is_as_general(&rule.conditions, &last.conditions))
                .is_some()
            {}
            kept.push(rule);
        }
    }
    kept
}
