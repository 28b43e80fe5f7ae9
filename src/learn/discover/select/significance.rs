//! Whether a rule beats both shuffled facts and its own shorter forms.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::learn::discover::chance::{self, Shuffled};
use crate::learn::discover::facts::Table;
use crate::learn::discover::join::{Join, View, binding_for};
use crate::learn::discover::measures::{Counter, output_of};
use crate::learn::discover::overlap::Overlaps;
use crate::learn::discover::pattern::{is_closed, is_inequality, premises};
use crate::learn::discover::{Counts, Fact, Facts, Options};
use crate::logic::{Clause, Predicate};

/// How many of a head's sampled facts are looked at.
const SAMPLE: usize = 400;

/// For the rules of one head.
pub(super) struct Judge<'a> {
    facts: &'a Facts,
    overlaps: &'a Overlaps,
    options: &'a Options,
    table: usize,
    pub sample: Vec<Fact>,
    /// How many ways there are to choose a body literal, roughly.
    literals: usize,
    /// By output argument, the chance of each sampled fact.
    chances: FxHashMap<usize, Vec<f64>>,
    counter: Counter<'a>,
    shorter: FxHashMap<Clause, Option<Counts>>,
}

impl<'a> Judge<'a> {
    pub fn new(facts: &'a Facts, overlaps: &'a Overlaps, head: Predicate, options: &'a Options) -> Option<Self> {
        let position = facts.position(head)?;
        let table = &facts.tables[position];
        Some(Self {
            facts,
            overlaps,
            options,
            table: position,
            sample: table.sample().iter().take(SAMPLE).map(|&row| table.fact(row)).collect(),
            literals: facts.tables.iter().map(Table::arity).sum(),
            chances: FxHashMap::default(),
            counter: Counter::new(facts, facts.cancel()),
            shorter: FxHashMap::default(),
        })
    }

    /// The sampled facts that the rule derives from other facts.
    pub fn cover_if_significant(&mut self, rule: &Clause, counts: Counts) -> Option<FixedBitSet> {
        if !(0..rule.body.len()).all(|literal| self.needs(rule, counts, literal)) {
            return None;
        }
        let (join, mut binding, is_recursive) =
            (Join::of_body(self.facts, rule), binding_for(rule), rule.is_recursive());
        let (mut cover, mut derived) = (FixedBitSet::with_capacity(self.sample.len()), 0);
        for (at, fact) in self.sample.iter().enumerate() {
            if fact.bind(&rule.head, &mut binding) && join.any(View::default(), &mut binding) {
                derived += 1;
                let is_circular = is_recursive && rule.body.iter().any(|it| Fact::of_literal(it, &binding) == *fact);
                cover.set(at, !is_circular || join.any(View::default().hiding(&[fact]), &mut binding));
            }
        }
        // A fact that is derived only from itself supports nothing.
        let support_of = |hits: usize| counts.support as f64 * hits as f64 / f64::from(derived.max(1));
        let (support, misses) = (support_of(cover.count_ones(..)) as usize, counts.pca_cases - counts.support);
        let output = output_of(&self.facts.tables[self.table], rule);
        let chances = self.chances.entry(output).or_insert_with(|| {
            let shuffled = Shuffled::new(self.facts, self.overlaps, self.table, output);
            self.sample.iter().map(|fact| shuffled.chance_of(&fact.args)).collect()
        });
        // A rule that nearly always gives one value, such as 0, is a constant in disguise, and its exceptions are
        // merely the other values. So where one value makes up most of its facts, it is judged by the rest.
        let value = |at: usize| self.sample[at].args[output];
        let is_variable = rule.head.args()[output].as_var().is_some();
        let tally = cover.ones().filter(|_| is_variable).map(value).counts_with_hasher(FxBuildHasher);
        let usual = tally.into_iter().find(|&(_, count)| 2 * count > cover.count_ones(..)).map(|(usual, _)| usual);
        let telling = cover.ones().filter(|&at| Some(value(at)) != usual).map(|at| chances[at]).collect_vec();
        let chance = telling.iter().sum::<f64>() / telling.len() as f64;
        let is_significant = !telling.is_empty() && self.beats(rule, support_of(telling.len()), misses, chance);
        let is_mostly_right = usual.is_none() || support_of(telling.len()) > misses as f64;
        (is_significant && is_mostly_right && self.options.admits(support, support + misses)).then_some(cover)
    }

    /// Whether the rule is better than it is without this literal, by either confidence.
    fn needs(&mut self, rule: &Clause, counts: Counts, literal: usize) -> bool {
        let shorter = rule.without_literal(literal).renumbered();
        if rule.body.iter().any(is_inequality) || !is_closed(&shorter) {
            return true;
        }
        let shorter = *self.shorter.entry(shorter).or_insert_with_key(|shorter| self.counter.counts(shorter));
        let beats = |cases: usize, chance| self.beats(rule, counts.support as f64, cases - counts.support, chance);
        shorter.is_some_and(|it| beats(counts.pca_cases, it.pca_confidence()) || beats(counts.cases, it.confidence()))
    }

    fn beats(&self, rule: &Clause, hits: f64, misses: usize, chance: f64) -> bool {
        let constants: usize = rule.literals().map(|literal| literal.args().len() - literal.vars().len()).sum();
        // With a support of 1%, a column has about a hundred constants to choose from at most.
        let hypotheses = self.facts.tables.len() as f64
            * (self.literals as f64).powi(premises(rule).count() as i32)
            * (self.overlaps.constants.min(100) as f64).powi(constants as i32);
        // A fact is one piece of evidence, however many of the rule's literals it serves.
        let uses = rule.literals().filter(|literal| literal.predicate() == rule.predicate()).count();
        chance::is_significant(chance::binomial_evidence(hits, hits + misses as f64, chance) / uses as f64, hypotheses)
    }
}
