//! ID3 (Quinlan 1986): split the rows on the attribute of highest information gain, and recur.

use std::cell::Cell;

use itertools::Itertools;

use super::condition::{self, Condition, Rule, Test};
use super::rules::{self, Counted};
use super::table::{Row, Table, against_the_rest, majority};
use crate::learn::objective::score;
use crate::learn::search::trace::{Step, TreeNode};
use crate::learn::{Learned, Request};

/// On noisy numbers a tree can peel off a row or two at a time, all the way down.
const MAX_DEPTH: usize = 40;
const MAX_NODES: usize = 5000;
/// In a tree that would be larger, it takes one in this many of the rows to split a node.
const COARSENESS: usize = 50;
/// A larger tree is not drawn in full.
const MAX_DRAWN: usize = 200;

pub fn learn(table: &Table, request: &Request) -> Learned {
    let grow = |min_rows, max_nodes| {
        let grower = Grower { table, charges_for_thresholds: false, min_rows, nodes_left: max_nodes };
        (grower.grow(&table.rows, &[], 0), grower.nodes_left.into_inner() == 0)
    };
    let (whole, is_too_large) = grow(0, MAX_NODES.into());
    let min_rows = table.rows.len() / COARSENESS;
    let tree = if is_too_large { grow(min_rows, usize::MAX.into()).0 } else { whole };
    let nodes = tree.in_words(table);
    let drawing = Some(draw(&nodes));
    request.trace.record(|| Step::Tree(nodes));
    let mut learned = Learned { drawing, ..rules::as_set(table, request, tree.paths(table)) };
    if is_too_large {
        learned.remarks.push(format!("the whole tree has over {MAX_NODES} nodes, so no node with fewer than {min_rows} rows is split; `c45` suits noisy data"));
    }
    if !table.allows_negation && tree.has_negative_test() {
        learned.remarks.push("the bias has no negation, so the rules leave out the tree's tests that a fact is absent; set `negation on` to keep them".into());
    }
    learned
}

pub struct Tree {
    /// The rows that reach it, by class.
    pub counts: Vec<f64>,
    pub class: usize,
    /// Each attribute that divides the rows, best first.
    pub gains: Vec<(usize, f64)>,
    pub branches: Vec<(Condition, Tree)>,
}

pub struct Grower<'a> {
    pub table: &'a Table<'a>,
    /// Whether a threshold must gain more bits than it takes to say which one it is, as in C4.5.
    pub charges_for_thresholds: bool,
    /// The fewest rows that are split.
    pub min_rows: usize,
    pub nodes_left: Cell<usize>,
}

struct Split {
    attribute: usize,
    gain: f64,
    /// The first branch's.
    test: Test,
}

impl Grower<'_> {
    pub fn grow(&self, rows: &[Row], path: &[Condition], depth: usize) -> Tree {
        let table = self.table;
        let counts = table.class_counts(rows);
        let mut tree = Tree { class: majority(&counts), counts, gains: Vec::new(), branches: Vec::new() };
        let has_room = self.nodes_left.replace(self.nodes_left.get().saturating_sub(1)) > 0;
        let may_split = has_room && depth < MAX_DEPTH && rows.len() >= self.min_rows;
        if tree.counts[tree.class] == rows.len() as f64 || !may_split || table.problem.is_cancelled() {
            return tree;
        }
        let charges = self.charges_for_thresholds;
        let mut splits =
            table.for_attributes(rows, |attribute| best_split(table, attribute, rows, &tree.counts, charges));
        splits.retain(|split| {
            table.is_within_bounds(&condition::and(path, Condition { attribute: split.attribute, test: split.test }))
        });
        splits.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        let Some(best) = splits.first() else { return tree };
        for condition in self.conditions_of(best) {
            let subset = table.select(rows, &[condition]);
            let mut subtree = self.grow(&subset, &condition::and(path, condition), depth + 1);
            if subset.is_empty() {
                subtree.class = tree.class;
            }
            // Below a threshold on the same attribute, no value can be missing.
            if !subset.is_empty() || path.iter().all(|earlier| earlier.attribute != best.attribute) {
                tree.branches.push((condition, subtree));
            }
        }
        tree.gains = splits.iter().map(|split| (split.attribute, split.gain)).collect();
        tree
    }

    /// A branch for each value, whether or not a row here has it.
    fn conditions_of(&self, split: &Split) -> impl Iterator<Item = Condition> {
        let attribute = &self.table.attributes[split.attribute];
        let mut tests = match split.test {
            Test::AtMost(code) if code + 1 == attribute.missing() => vec![split.test],
            Test::AtMost(code) => vec![split.test, Test::Above(code)],
            _ => (0..attribute.missing()).map(Test::Is).collect(),
        };
        tests.extend(attribute.has_gaps.then_some(Test::Missing));
        tests.into_iter().map(|test| Condition { attribute: split.attribute, test })
    }
}

fn best_split(
    table: &Table,
    attribute: usize,
    rows: &[Row],
    counts: &[f64],
    charges_for_thresholds: bool,
) -> Option<Split> {
    let (entropy, size) = (score::entropy(counts), rows.len() as f64);
    let mut best: Option<Split> = None;
    table.for_each_split(attribute, rows, |branches| {
        let remainder: f64 =
            branches.iter().map(|(_, counts)| counts.iter().sum::<f64>() / size * score::entropy(counts)).sum();
        // Rounded, so that the order of a sum never decides a tie.
        let gain = ((entropy - remainder) * 1e12).round().max(0.0) / 1e12;
        if best.as_ref().is_none_or(|best| gain > best.gain) {
            best = Some(Split { attribute, gain, test: branches[0].0 });
        }
    });
    let column = &table.attributes[attribute];
    let thresholds =
        if charges_for_thresholds && column.is_numeric() { column.values.len().min(rows.len()) - 1 } else { 0 };
    best.filter(|best| best.gain * size >= (thresholds.max(1) as f64).log2())
}

impl Tree {
    /// One rule for each path from the root to a leaf.
    pub fn paths(&self, table: &Table) -> Vec<Counted> {
        let (mut rules, mut pending) = (Vec::new(), vec![(Vec::new(), self)]);
        while let Some((conditions, tree)) = pending.pop() {
            pending.extend(
                tree.branches
                    .iter()
                    .rev()
                    .map(|(condition, subtree)| (condition::and(&conditions, *condition), subtree)),
            );
            if tree.branches.is_empty() {
                rules.push((Rule { conditions, class: tree.class }, against_the_rest(&tree.counts, tree.class)));
            }
        }
        if table.allows_negation || !self.has_negative_test() {
            return rules;
        }
        let positive_part = |(mut rule, _): Counted| {
            rule.conditions.retain(|condition| !condition.test.is_negative());
            let covers =
                against_the_rest(&table.class_counts(&table.select(&table.rows, &rule.conditions)), rule.class);
            (covers.positive > covers.negative).then_some((rule, covers))
        };
        rules.into_iter().take_while(|_| !table.problem.is_cancelled()).filter_map(positive_part).collect()
    }

    pub fn in_words(&self, table: &Table) -> Vec<TreeNode> {
        let class_name = |class: usize| table.labels.classes[class].name.clone();
        let (mut nodes, mut pending) = (Vec::new(), vec![(None, String::new(), self)]);
        while let Some((parent, test, tree)) = pending.pop() {
            pending.extend(
                tree.branches
                    .iter()
                    .rev()
                    .map(|(condition, subtree)| (Some(nodes.len()), table.describe(*condition), subtree)),
            );
            nodes.push(TreeNode {
                parent,
                test,
                counts: tree
                    .counts
                    .iter()
                    .enumerate()
                    .map(|(class, &count)| (class_name(class), count as usize))
                    .collect(),
                class: class_name(tree.class),
                gains: tree
                    .gains
                    .iter()
                    .map(|&(attribute, gain)| (table.attributes[attribute].name.clone(), gain))
                    .collect(),
            });
        }
        nodes
    }

    fn has_negative_test(&self) -> bool {
        self.branches.iter().any(|(condition, subtree)| condition.test.is_negative() || subtree.has_negative_test())
    }
}

/// The gains at the root, then one line for each branch.
fn draw(nodes: &[TreeNode]) -> String {
    let gains = nodes[0].gains.iter().take(8).map(|(name, gain)| format!("{name} {gain:.3}")).join(", ");
    let mut lines = Vec::from_iter((!gains.is_empty()).then(|| format!("Information gain at the root: {gains}.")));
    let mut last_child = vec![0; nodes.len()];
    nodes
        .iter()
        .enumerate()
        .filter_map(|(number, node)| Some((number, node.parent?)))
        .for_each(|(number, parent)| last_child[parent] = number);
    let mut margins: Vec<String> = Vec::new();
    for (number, node) in nodes.iter().enumerate().take(MAX_DRAWN) {
        let counts = node
            .counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(class, count)| format!("{count} {class}"))
            .join(", ");
        let counts = if counts.is_empty() { "no rows".into() } else { counts };
        let verdict = if last_child[number] == 0 { format!(": {}", node.class) } else { String::new() };
        let (twig, margin) = match node.parent {
            None => ("all rows".into(), String::new()),
            Some(parent) if last_child[parent] == number => {
                (format!("{}`-- ", margins[parent]), format!("{}    ", margins[parent]))
            }
            Some(parent) => (format!("{}|-- ", margins[parent]), format!("{}|   ", margins[parent])),
        };
        lines.push(format!("{twig}{}{verdict} ({counts})", node.test));
        margins.push(margin);
    }
    lines.extend((nodes.len() > MAX_DRAWN).then(|| format!("... and {} more branches", nodes.len() - MAX_DRAWN)));
    lines.join("\n")
}
