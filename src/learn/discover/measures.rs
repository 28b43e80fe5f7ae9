//! A rule's exact support and body sizes.
//!
//! The derived atoms are counted for one value of a head variable at a time, so they are never all in memory.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::facts::Table;
use super::join::{Binding, Join, View, binding_for};
use super::pattern::premises;
use super::{Counts, Facts};
use crate::engine::{Cancel, Probe};
use crate::logic::{Clause, Term, Value, Var};

/// Counts rules on one thread.
pub(super) struct Counter<'f> {
    facts: &'f Facts,
    cancel: &'f Cancel,
    seen: Seen,
    lists: Vec<&'f [Value]>,
}

/// The instances of a head that share one value of `pivot`.
struct Instances<'f> {
    pivot: Var,
    /// The head's other variables.
    rest: SmallVec<[Var; 4]>,
    join: Join<'f>,
    /// A last literal that lists the values of the only other variable, and is not part of `join`.
    source: Option<Probe<'f>>,
}

impl<'f> Counter<'f> {
    pub fn new(facts: &'f Facts, cancel: &'f Cancel) -> Self {
        Self { facts, cancel, seen: Seen::default(), lists: Vec::new() }
    }

    /// `None` if the work is cancelled.
    pub fn counts(&mut self, rule: &Clause) -> Option<Counts> {
        let (support, cases) = (self.support(rule)?, self.cases(rule, usize::MAX)?);
        Some(Counts { support, cases, pca_cases: self.pca_cases(rule, usize::MAX)? })
    }

    pub fn support(&self, rule: &Clause) -> Option<usize> {
        let (table, join) = (self.facts.table_of(&rule.head)?, Join::of_body(self.facts, rule));
        let (mut binding, mut support) = (binding_for(rule), 0);
        for row in 0..table.rows() {
            self.poll(row)?;
            support +=
                usize::from(table.bind(row, &rule.head, &mut binding) && join.any(View::default(), &mut binding));
        }
        Some(support)
    }

    /// `None` if there are more than `limit`.
    pub fn cases(&mut self, rule: &Clause, limit: usize) -> Option<usize> {
        // From the variable that branches least, more of the values have one list of answers and need no union.
        let starts = rule.head.vars().into_iter().filter_map(|var| Some((var, self.narrowest(rule, var)?)));
        let fan_out = |&(_, (table, position)): &(Var, (&Table, usize))| table.columns[position].fan_out;
        let (pivot, (table, position)) = starts.min_by(|a, b| fan_out(a).total_cmp(&fan_out(b)))?;
        let instances = Instances::new(self.facts, rule, None, pivot);
        self.total(rule, &instances, table.columns[position].values.iter().copied(), limit)
    }

    /// `None` if there are more than `limit`.
    pub fn pca_cases(&mut self, rule: &Clause, limit: usize) -> Option<usize> {
        let table = self.facts.table_of(&rule.head)?;
        let (output, mut args) = (output_of(table, rule), rule.head.args().to_vec());
        args[output] = Term::Var(rule.var_count());
        let Some(key) = (0..args.len()).find(|&position| position != output) else { return self.cases(rule, limit) };
        let (pivot, known) = (args[key].as_var()?, Term::compound(table.predicate.name, args));
        let (in_body, position) = self.narrowest(rule, pivot)?;
        let (of_head, of_body) = (&table.columns[key].values, &in_body.columns[position].values);

        let instances = Instances::new(self.facts, rule, Some(&known).filter(|_| table.arity() > 2), pivot);
        if of_head.len() <= of_body.len() {
            return self.total(rule, &instances, of_head.iter().copied(), limit);
        }
        let (probe, mut binding) =
            (Probe::with_repeats(&self.facts.engine, &known, &[pivot].into_iter().collect()), binding_for(rule));
        let is_known = move |&value: &Value| {
            binding[pivot as usize] = value;
            probe.answers(&binding).count > 0
        };
        self.total(rule, &instances, of_body.iter().copied().filter(is_known), limit)
    }

    /// Of the body's columns that hold `var`, the one with the fewest values.
    fn narrowest(&self, rule: &Clause, var: Var) -> Option<(&'f Table, usize)> {
        let place = |literal: &Term| {
            Some((self.facts.table_of(literal)?, literal.args().iter().position(|arg| arg.as_var() == Some(var))?))
        };
        premises(rule).filter_map(place).min_by_key(|(table, position)| table.columns[*position].values.len())
    }

    fn total(
        &mut self,
        rule: &Clause,
        instances: &Instances<'f>,
        values: impl Iterator<Item = Value>,
        limit: usize,
    ) -> Option<usize> {
        let (mut binding, mut total) = (binding_for(rule), 0);
        for (number, value) in values.enumerate() {
            self.poll(number)?;
            binding[instances.pivot as usize] = value;
            total += self.count(instances, &mut binding, limit - total);
            if total > limit {
                return None;
            }
        }
        Some(total)
    }

    /// May stop once it has passed `limit`.
    #[inline]
    fn count(&mut self, instances: &Instances<'f>, binding: &mut [Value], limit: usize) -> usize {
        let (Instances { rest, join, source, .. }, view) = (instances, View::default());
        if let Some(source) = source {
            self.lists.clear();
            join.each(view, binding, &mut |binding| {
                self.lists.extend(Some(source.answers(binding).cells).filter(|list| !list.is_empty()));
                true
            });
            return self.union(limit);
        }
        match rest[..] {
            [] => usize::from(join.any(view, binding)),
            [only] => {
                let mut count = 0;
                self.seen.clear();
                join.each(view, binding, &mut |binding| {
                    count += usize::from(self.seen.insert(binding[only as usize]));
                    count <= limit
                });
                count
            }
            _ => {
                let mut seen = FxHashSet::default();
                join.each(view, binding, &mut |binding| {
                    seen.insert(rest.iter().map(|&var| binding[var as usize]).collect::<Binding>());
                    seen.len() <= limit
                });
                seen.len()
            }
        }
    }

    /// How many values the lists have between them. None has a repeat.
    fn union(&mut self, limit: usize) -> usize {
        let longest = self.lists.iter().map(|list| list.len()).max().unwrap_or(0);
        if self.lists.len() <= 1 || longest > limit {
            return longest;
        }
        self.seen.clear();
        let mut count = 0;
        for list in &self.lists {
            count += list.iter().map(|&value| usize::from(self.seen.insert(value))).sum::<usize>();
            if count > limit {
                break;
            }
        }
        count
    }

    #[inline]
    fn poll(&self, round: usize) -> Option<()> {
        (!round.is_multiple_of(256) || !self.cancel.is_cancelled()).then_some(())
    }
}

impl<'f> Instances<'f> {
    fn new(facts: &'f Facts, rule: &Clause, condition: Option<&Term>, pivot: Var) -> Self {
        let rest: SmallVec<[Var; 4]> = rule.head.vars().into_iter().filter(|&var| var != pivot).collect();
        let mut join = Join::new(facts, rule.body.iter().chain(condition), &[pivot]);
        let source = if let [only] = rest[..] { join.pop_source_of(only) } else { None };
        Self { pivot, rest, join, source }
    }
}

/// The argument that the partial-completeness assumption leaves open: the head's constant, if it has one.
pub(super) fn output_of(table: &Table, rule: &Clause) -> usize {
    rule.head.args().iter().position(|arg| arg.as_var().is_none()).unwrap_or_else(|| table.output())
}

/// A set of values that is emptied in no time. A file's ids lie close together, so most have a slot of their own.
#[derive(Default)]
struct Seen {
    /// The round in which each was filled, and the id.
    slots: Vec<(u32, u32)>,
    round: u32,
    displaced: FxHashSet<Value>,
}

impl Seen {
    const SLOTS: usize = 1 << 15;

    fn clear(&mut self) {
        self.round = self.round.wrapping_add(1);
        if self.round <= 1 {
            (self.slots, self.round) = (vec![(0, 0); Self::SLOTS], 1);
        }
        if !self.displaced.is_empty() {
            self.displaced = FxHashSet::default();
        }
    }

    /// Whether `value` is new.
    #[inline]
    fn insert(&mut self, value: Value) -> bool {
        let slot = &mut self.slots[value.id() as usize % Self::SLOTS];
        let is_free = slot.0 != self.round;
        if !is_free & (slot.1 != value.id()) {
            return self.displaced.insert(value);
        }
        *slot = (self.round, value.id());
        is_free
    }
}
