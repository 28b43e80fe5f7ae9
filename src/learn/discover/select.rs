//! Makes the list short: no rule that chance would give, and none that others explain.
//!
//! The best rules are taken first. A later one is explained if it follows from them, or if they derive most of the
//! facts that it does. Which facts a rule derives is judged on a sample.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::chance::{self, Shuffled};
use super::constraints::converse;
use super::entailment::Theory;
use super::facts::{Table, predicate_of};
use super::join::{Join, View, binding_for};
use super::measures::{Counter, output_of};
use super::overlap::Overlaps;
use super::pattern::{is_closed, is_inequality, premises};
use super::{Counts, Fact, Facts, Kind, NEARLY_ALWAYS, Options, Pattern};
use crate::logic::{Clause, Term};

/// How many of a head's sampled facts are looked at.
const SAMPLE: usize = 400;

/// A rule that is better than chance.
struct Ranked<'a> {
    /// Its position among all the rules.
    number: usize,
    rule: &'a Clause,
    counts: Counts,
    table: usize,
    /// The sampled facts that it derives from other facts.
    cover: FixedBitSet,
}

/// What the rules taken so far derive of one head's sample.
#[derive(Clone, Default)]
struct Covered {
    by_definitions: FixedBitSet,
    /// By recursive rules, and those of one literal.
    by_recursion: FixedBitSet,
    by_equivalences: FixedBitSet,
    /// By the rules that the facts are held against, listed or not.
    by_checked: FixedBitSet,
    /// Rules that nearly always hold, each of which derives something that those before it do not.
    definitions: Vec<Clause>,
    by_those: FixedBitSet,
}

/// The rules that are listed or checked, and the converses of the definitions among them.
pub(super) fn short_list(
    facts: &Facts,
    overlaps: &Overlaps,
    rules: Vec<(Clause, Counts)>,
    options: &Options,
) -> Vec<Pattern> {
    let numbered = rules.iter().enumerate().collect_vec();
    let by_head = numbered.par_chunk_by(|a, b| a.1.0.predicate() == b.1.0.predicate());
    let mut ranked: Vec<Ranked> =
        by_head.flat_map_iter(|rules| beyond_chance(facts, overlaps, rules, options)).collect();
    ranked.sort_by_cached_key(|rule| rule.precedence(facts));

    let (mut theory, mut covered) = (Theory::default(), vec![Covered::default(); facts.tables.len()]);
    let (mut verdicts, mut used_as_premise) = (vec![(false, false); rules.len()], FxHashSet::default());
    for next in ranked.iter().take_while(|_| !facts.cancel().is_cancelled()) {
        let (covered, is_sure) = (&mut covered[next.table], next.counts.holds_nearly_always());
        let is_new = !covered.explains(next);
        // The audit also wants each rule that could name a fact which no other rule would.
        let has_new_premise = || premises(next.rule).any(|literal| !used_as_premise.contains(&predicate_of(literal)));
        let is_useful = is_new || (is_sure && (next.adds_to(&covered.by_checked) || has_new_premise()));
        let is_kept = is_useful && !theory.entails(next.rule);
        if is_kept {
            verdicts[next.number] = (is_new, is_sure || next.counts.confidence() >= options.min_confidence);
        }
        if is_kept && is_sure {
            theory.add(next.rule);
            used_as_premise.extend(premises(next.rule).map(predicate_of));
        }
        if !next.is_equivalence(&facts.tables[next.table]) {
            covered.add(facts, next, is_new);
        } else if !next.rule.is_recursive() {
            covered.by_equivalences.union_with(&next.cover);
        }
    }

    let converses = covered.into_par_iter().filter_map(|covered| converse::of(facts, covered.definitions, options));
    let pattern = |((clause, counts), (is_listed, is_checked)): ((Clause, Counts), (bool, bool))| {
        let is_listed = is_listed || (options.all && !clause.body.iter().any(is_inequality));
        (is_listed || is_checked).then_some(Pattern { kind: Kind::Rule, clause, counts, is_listed, is_checked })
    };
    rules.into_iter().zip(verdicts).filter_map(pattern).chain(converses.collect::<Vec<_>>()).collect()
}

/// Those of one head's rules that beat both shuffled facts and their own shorter forms.
fn beyond_chance<'a>(
    facts: &Facts,
    overlaps: &Overlaps,
    rules: &[(usize, &'a (Clause, Counts))],
    options: &Options,
) -> Vec<Ranked<'a>> {
    let Some(position) = facts.position(predicate_of(&rules[0].1.0.head)) else { return Vec::new() };
    let table = &facts.tables[position];
    let sample = table.sample().iter().take(SAMPLE).map(|&row| table.fact(row)).collect_vec();
    let literals: usize = facts.tables.iter().map(Table::arity).sum();
    let (mut chances, mut counter) = (FxHashMap::default(), Counter::new(facts, facts.cancel()));
    let mut known: FxHashMap<Clause, Option<Counts>> = FxHashMap::default();

    let judge = |&(number, &(ref rule, counts)): &(usize, &'a (Clause, Counts))| {
        let constants = rule.literals().map(|literal| literal.args().len() - literal.vars().len()).sum::<usize>();
        let hypotheses = facts.tables.len() as f64
            * (literals as f64).powi(premises(rule).count() as i32)
            * (overlaps.constants.min(100) as f64).powi(constants as i32);
        let beats = |support: f64, cases: usize, chance: f64| {
            // A fact is one piece of evidence, however many of the rule's literals it serves.
            let uses = rule.literals().filter(|literal| literal.predicate() == rule.predicate()).count();
            let trials = support + (cases - counts.support) as f64;
            chance::is_significant(chance::binomial_evidence(support, trials, chance) / uses as f64, hypotheses)
        };
        let beats_shorter = |literal: usize| {
            let shorter = rule.without_literal(literal).renumbered();
            if is_inequality(&rule.body[literal])
                || !is_closed(&shorter)
                || premises(&shorter).count() < shorter.body.len()
            {
                return true;
            }
            let support = counts.support as f64;
            known.entry(shorter).or_insert_with_key(|shorter| counter.counts(shorter)).is_some_and(|shorter| {
                beats(support, counts.pca_cases, shorter.pca_confidence())
                    || beats(support, counts.cases, shorter.confidence())
            })
        };
        if facts.cancel().is_cancelled() || !(0..rule.body.len()).all(beats_shorter) {
            return None;
        }

        let (join, mut binding) = (Join::of_body(facts, rule), binding_for(rule));
        let (mut cover, mut derived, is_recursive) = (FixedBitSet::with_capacity(sample.len()), 0, rule.is_recursive());
        for (at, fact) in sample.iter().enumerate() {
            if fact.bind(&rule.head, &mut binding) && join.any(View::default(), &mut binding) {
                derived += 1;
                let is_own_premise = |literal| Fact::of_literal(literal, &binding) == *fact;
                let is_circular = is_recursive && rule.body.iter().any(is_own_premise);
                cover.set(at, !is_circular || join.any(View::default().hiding(&[fact]), &mut binding));
            }
        }
        let chances: &Vec<f64> = chances.entry(output_of(table, rule)).or_insert_with_key(|&output| {
            let shuffled = Shuffled::new(facts, overlaps, position, output);
            sample.iter().map(|fact| shuffled.chance_of(&fact.args)).collect()
        });
        let hits = Some(cover.count_ones(..) as f64).filter(|&hits| hits > 0.0)?;
        let support = counts.support as f64 * hits / f64::from(derived);
        let is_confident = support / (support + (counts.pca_cases - counts.support) as f64) >= options.min_confidence;
        (is_confident && beats(support, counts.pca_cases, cover.ones().map(|at| chances[at]).sum::<f64>() / hits))
            .then_some(Ranked { number, rule, counts, table: position, cover })
    };
    rules.iter().filter_map(judge).collect()
}

impl Ranked<'_> {
    /// Sure before unsure, short before long, and of rules that are about as good the one that reads best.
    fn precedence(&self, facts: &Facts) -> impl Ord + use<> {
        let (rule, counts) = (self.rule, self.counts);
        let head_coverage = counts.support as f64 / facts.tables[self.table].rows() as f64;
        let grade = (-(head_coverage * counts.confidence()).ln() / 0.1) as usize;
        let tables = premises(rule).filter_map(|literal| facts.position(predicate_of(literal))).collect_vec();
        let is_backwards = |literal: &&Term| matches!(&literal.args()[..], [Term::Var(1), _] | [_, Term::Var(0)] if rule.head.var_count() > 1);
        let reading =
            (tables.iter().unique().count(), premises(rule).filter(is_backwards).count(), tables.iter().sum::<usize>());
        let is_recursive = rule.is_recursive() && tables.len() > 1;
        (
            !counts.holds_nearly_always(),
            tables.len(),
            is_recursive,
            grade,
            rule.var_count(),
            reading,
            self.table,
            Reverse(counts.support),
        )
    }

    /// Whether it only restates the head, as symmetry or an inverse does. That says nothing of why a fact holds.
    fn is_equivalence(&self, head: &Table) -> bool {
        matches!(&self.rule.body[..], [only] if only.args().len() == head.arity())
            && self.counts.holds_nearly_always()
            && (self.rule.is_recursive() || self.counts.support as f64 >= NEARLY_ALWAYS * head.rows() as f64)
    }

    /// Whether it derives a hundredth of the sample beyond `covered`.
    fn adds_to(&self, covered: &FixedBitSet) -> bool {
        100 * self.cover.difference_count(covered) >= self.cover.len()
    }
}

impl Covered {
    /// A sure rule of one literal is worth reading whatever else holds, and a sure definition says something else
    /// than a recursive rule does.
    fn explains(&self, next: &Ranked) -> bool {
        let rivals = match (next.counts.holds_nearly_always(), next.rule.is_recursive()) {
            (true, _) if next.rule.body.len() == 1 => return false,
            (true, true) => &self.by_recursion,
            (true, false) => &self.by_definitions,
            (false, _) => &(&(&self.by_recursion | &self.by_definitions) | &self.by_equivalences),
        };
        2 * next.cover.difference_count(rivals) < next.cover.count_ones(..)
    }

    fn add(&mut self, facts: &Facts, next: &Ranked, is_new: bool) {
        if is_new && !next.rule.is_recursive() {
            self.by_definitions.union_with(&next.cover);
        }
        if is_new && (next.rule.is_recursive() || next.rule.body.len() == 1) {
            self.by_recursion.union_with(&next.cover);
        }
        if !next.counts.holds_nearly_always() {
            return;
        }
        self.by_checked.union_with(&next.cover);
        // Written rules may prove a premise that is no fact.
        let is_all_facts = premises(next.rule).all(|literal| facts.table_of(literal).is_some_and(|it| !it.has_rules));
        let is_general = next.rule.head.vars().len() == next.rule.head.args().len();
        let is_complete = self.by_those.count_ones(..) as f64 >= converse::COMPLETE * next.cover.len() as f64;
        if is_all_facts && is_general && !is_complete && next.adds_to(&self.by_those) {
            self.by_those.union_with(&next.cover);
            self.definitions.push(next.rule.clone());
        }
    }
}
