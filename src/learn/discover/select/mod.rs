//! Makes the list short: no rule that chance would give, and none that others explain.
//!
//! The best rules are taken first. A later one is explained if they derive most of the facts that it does, or if it
//! follows from them. Which facts a rule derives is judged on a sample.

mod cover;
mod entailment;
mod significance;

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::cover::{Covered, Novelty};
use self::entailment::Theory;
use self::significance::Judge;
use super::constraints::converse;
use super::facts::predicate_of;
use super::overlap::Overlaps;
use super::pattern::{is_inequality, premises};
use super::{Counts, Facts, Kind, Options, Pattern};
use crate::logic::{Clause, Term};

/// A rule that is better than chance.
struct Significant {
    /// Its position among all the rules.
    number: usize,
    novelty: Novelty,
}

/// The rules that are listed or checked, and the converses of the definitions among them.
/// One head's `rules` stand together.
pub(super) fn short_list(
    facts: &Facts,
    overlaps: &Overlaps,
    rules: Vec<(Clause, Counts)>,
    options: &Options,
) -> Vec<Pattern> {
    let precedences: Vec<_> = rules.par_iter().map(|(rule, counts)| precedence(facts, rule, *counts)).collect();
    let for_head = |numbers: &[usize]| {
        let mut judge = Judge::new(facts, overlaps, predicate_of(&rules[numbers[0]].0.head), options)?;
        let (mut covered, mut significant) = (Covered::new(facts, judge.sample.len()), Vec::new());
        for &number in numbers.iter().sorted_by_key(|&&number| &precedences[number]) {
            let (rule, counts) = (&rules[number].0, rules[number].1);
            if facts.cancel().is_cancelled() || covered.dismisses(rule, counts, &judge.sample) {
                continue;
            }
            let novelty = judge.cover_if_significant(rule, counts).map(|cover| covered.add(rule, counts, &cover));
            significant.extend(novelty.map(|novelty| Significant { number, novelty }));
        }
        Some((significant, converse::of(facts, covered.definitions, options)))
    };
    let numbers = (0..rules.len()).collect_vec();
    let by_head = numbers.par_chunk_by(|&a, &b| rules[a].0.predicate() == rules[b].0.predicate());
    let (significant, converses): (Vec<_>, Vec<_>) = by_head.filter_map(for_head).unzip();

    let (mut theory, mut used_as_premise) = (Theory::default(), FxHashSet::default());
    let mut verdicts = vec![(false, false); rules.len()];
    for Significant { number, novelty } in significant.into_iter().flatten().sorted_by_key(|it| &precedences[it.number])
    {
        let (rule, counts) = &rules[number];
        let is_sure = counts.holds_nearly_always();
        // The audit also wants each rule that could name a fact which no other rule would.
        let has_new_premise = || premises(rule).any(|literal| !used_as_premise.contains(&predicate_of(literal)));
        let is_useful = novelty.is_new || (is_sure && (novelty.derives_more || has_new_premise()));
        if !is_useful || theory.entails(rule) {
            continue;
        }
        verdicts[number] = (novelty.is_new, is_sure || options.admits(counts.support, counts.cases));
        if is_sure {
            theory.add(rule);
            used_as_premise.extend(premises(rule).map(predicate_of));
        }
    }
    let pattern = |((clause, counts), (is_listed, is_checked)): ((Clause, Counts), (bool, bool))| {
        let is_listed = is_listed || (options.all && !clause.body.iter().any(is_inequality));
        (is_listed || is_checked).then_some(Pattern { kind: Kind::Rule, clause, counts, is_listed, is_checked })
    };
    rules.into_iter().zip(verdicts).filter_map(pattern).chain(converses.into_iter().flatten()).collect()
}

/// Sure before unsure, short before long, and of rules that are about as good the one that reads best.
fn precedence(facts: &Facts, rule: &Clause, counts: Counts) -> impl Ord + Send + Sync + use<> {
    let position = |literal: &Term| facts.position(predicate_of(literal));
    let (head, tables) = (position(&rule.head), premises(rule).filter_map(position).sorted().collect_vec());
    let head_coverage = counts.support as f64 / head.map_or(1, |head| facts.tables[head].rows()) as f64;
    // Rules whose merits lie within a tenth of each other mostly get one grade.
    let grade = (-(head_coverage * counts.confidence()).ln() / 0.1) as usize;
    let is_backwards = |literal: &&Term| {
        matches!(&literal.args()[..], [Term::Var(1), _] | [_, Term::Var(0)]) && rule.head.var_count() > 1
    };
    let (backwards, predicates) = (premises(rule).filter(is_backwards).count(), tables.iter().dedup().count());
    let reading = (rule.var_count(), predicates, backwards, tables.iter().sum::<usize>());
    let is_recursive = rule.is_recursive() && tables.len() > 1;
    (!counts.holds_nearly_always(), tables.len(), is_recursive, grade, reading, head, Reverse(counts.support))
}
