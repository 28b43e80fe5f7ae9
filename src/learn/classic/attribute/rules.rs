//! From rules to a theory: a set of rules for each class, or an ordered list with a default.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::condition::{Condition, Rule};
use super::table::{Row, Table, against_the_rest, majority};
use crate::engine::gain::Counts;
use crate::learn::search::clause_counts::right_and_wrong;
use crate::learn::search::pruning;
use crate::learn::search::sequential_covering::{self, Attempt};
use crate::learn::search::trace::{Node, Step};
use crate::learn::{Goal, Learned, Request};
use crate::logic::{Clause, Value};

const ALTERNATIVES: usize = 5;

/// A rule, with how many of the rows that it decides it gets right and wrong.
pub type Counted = (Rule, Counts);

/// A list has to be the whole definition, and its cuts are a form of negation.
pub fn wants_list(table: &Table, request: &Request) -> bool {
    let is_whole = matches!(request.goal, Goal::Definition) && table.problem.theory.is_empty();
    is_whole && table.problem.settings.ordered.unwrap_or(!table.labels.is_binary() && table.allows_negation)
}

/// The shared covering loop, for one class after another. `learn_one` is given the class's uncovered rows,
/// and the rows of the other classes. It returns conjunctions, best first; with none, the class is done.
pub fn cover_each_class(
    table: &Table,
    request: &Request,
    mut learn_one: impl FnMut(&[Row], &[Row]) -> Vec<Vec<Condition>>,
) -> Learned {
    let problem = table.problem;
    let positive = |&row: &Row| Some((*problem.positives.get(row as usize)?, row));
    let row_of: FxHashMap<Value, Row> = table.rows.iter().filter_map(positive).collect();
    let seed_class = request.seed().map(|seed| row_of.get(&seed).map(|&row| table.class_of(row)));
    let is_wanted = |&class: &usize| table.stems[class].is_some() && seed_class.is_none_or(|own| own == Some(class));
    let mut classes = (0..table.stems.len()).filter(is_wanted).peekable();
    let mut learned = sequential_covering::cover(problem, request, &problem.engine, |uncovered, _| {
        while let Some(&class) = classes.peek() {
            let own = uncovered
                .iter()
                .filter_map(|example| row_of.get(example).copied())
                .filter(|&row| table.class_of(row) == class)
                .collect_vec();
            let others = table.rows.iter().copied().filter(|&row| table.class_of(row) != class).collect_vec();
            let found = if own.is_empty() { Vec::new() } else { learn_one(&own, &others) };
            if !found.is_empty() {
                return Attempt::Found(
                    found
                        .iter()
                        .map(|conditions| table.clause(class, conditions))
                        .unique()
                        .take(1 + ALTERNATIVES)
                        .collect(),
                );
            }
            classes.next();
        }
        Attempt::Found(Vec::new())
    });
    if !problem.is_cancelled() {
        learned.clauses = pruning::drop_clauses(problem, &problem.engine, learned.clauses);
    }
    learned
}

/// Rules that each stand alone. For [`Goal::Clause`], the one that proves the most new positives.
pub fn as_set(table: &Table, request: &Request, mut rules: Vec<Counted>) -> Learned {
    let problem = table.problem;
    rules.retain(|(rule, covers)| {
        table.stems[rule.class].is_some() && (covers.positive == 0 || problem.tolerates(*covers))
    });
    let is_one_wanted = matches!(request.goal, Goal::Clause { .. });
    if is_one_wanted || !problem.theory.is_empty() {
        let seed = request.seed().map(|seed| table.row_of(seed));
        let proves = |rule: &Rule, row: Row| table.class_of(row) == rule.class && table.meets(row, &rule.conditions);
        let gain = |rule: &Rule| match seed {
            _ if problem.is_cancelled() => 0,
            Some(seed) if !seed.is_some_and(|row| proves(rule, row)) => 0,
            _ => table.rows.iter().filter(|&&row| table.unproved[row as usize] && proves(rule, row)).count(),
        };
        let useful = rules.into_iter().map(|counted| (gain(&counted.0), counted)).filter(|(gain, _)| *gain > 0);
        rules = useful.sorted_by_key(|(gain, _)| std::cmp::Reverse(*gain)).map(|(_, counted)| counted).collect();
    }
    let clause = |rule: &Rule| table.clause(rule.class, &rule.conditions);
    let room = problem.room();
    let room = if is_one_wanted { room.min(1) } else { room };
    if rules.len() > room && !is_one_wanted {
        rules.sort_by_key(|(_, covers)| std::cmp::Reverse(covers.positive));
    }
    let rest = rules.split_off(room.min(rules.len()));
    let alternatives =
        rest.iter().take(if is_one_wanted { ALTERNATIVES } else { 0 }).map(|(rule, _)| clause(rule)).collect();
    Learned { alternatives, ..accept(request, &rules, clause) }
}

/// The first rule that a row meets decides it, and the rows that meet none get their commonest class.
pub fn as_list(table: &Table, request: &Request, mut rules: Vec<Rule>) -> Learned {
    rules.truncate(table.problem.settings.max_clauses.map_or(usize::MAX, |most| most.saturating_sub(1)));
    let mut caught = vec![vec![0.0; table.stems.len()]; rules.len() + 1];
    for &row in &table.rows {
        let first = rules.iter().position(|rule| table.meets(row, &rule.conditions));
        caught[first.unwrap_or(rules.len())][table.class_of(row)] += 1.0;
    }
    let mut left = caught.pop().unwrap_or_default();
    let default =
        majority(&if left.iter().any(|&count| count > 0.0) { left.clone() } else { table.class_counts(&table.rows) });
    while rules.pop_if(|last| last.class == default).is_some() {
        left.iter_mut().zip(caught.pop().unwrap_or_default()).for_each(|(count, more)| *count += more);
    }
    if table.stems[default].is_some() {
        rules.push(Rule { conditions: Vec::new(), class: default });
        caught.push(left);
    }
    let counted = rules.into_iter().zip(&caught).map(|(rule, counts)| {
        let covers = against_the_rest(counts, rule.class);
        (rule, covers)
    });
    accept(request, &counted.collect_vec(), |rule| table.clause_in_list(rule))
}

/// Records one conjunction that a beam search kept.
pub fn record_node(
    request: &Request,
    parent: Option<usize>,
    covers: Counts,
    score: f64,
    clause: impl FnOnce() -> Clause,
) {
    request
        .trace
        .record(|| Step::Node(Node { parent, clause: clause(), from_bottom: Vec::new(), covers, score, pruned: None }));
}

fn accept(request: &Request, rules: &[Counted], clause: impl Fn(&Rule) -> Clause) -> Learned {
    let clauses = rules.iter().map(|(rule, _)| clause(rule)).collect_vec();
    clauses.iter().for_each(|clause| request.trace.record(|| Step::Accept(clause.clone())));
    let comments = rules.iter().map(|&(_, covers)| right_and_wrong(covers)).collect();
    Learned { comments, ..Learned::of(clauses) }
}
