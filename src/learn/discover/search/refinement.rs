//! The rules that [`super::triangles`] leaves: those of other arities, with constants, or with longer bodies.
//!
//! A rule grows by one literal, and a literal by one argument, for as long as a sample of the head's facts supports
//! it. Neither step can raise the support, so nothing is lost by stopping.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidate, triangles};
use crate::engine::Cancel;
use crate::learn::discover::facts::Table;
use crate::learn::discover::join::{Join, View, binding_for};
use crate::learn::discover::overlap::{Overlaps, Place};
use crate::learn::discover::pattern::is_closed;
use crate::learn::discover::{Facts, Options};
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Term, Value, Var};

/// How many facts the rules for one head may be tried on. Compiling a rule counts as [`COMPILING`] of them.
const BUDGET: usize = 30_000_000;
const COMPILING: usize = 100;

struct Refiner<'a> {
    facts: &'a Facts,
    overlaps: &'a Overlaps,
    options: &'a Options,
    cancel: &'a Cancel,
    head: &'a Table,
    /// How many of the sampled facts a rule must derive.
    min_hits: usize,
    widest: usize,
    work: usize,
    seen: FxHashSet<Clause>,
    found: Vec<Candidate>,
}

/// Also says whether the budget was enough.
pub(super) fn candidates(
    facts: &Facts,
    overlaps: &Overlaps,
    table: usize,
    options: &Options,
    cancel: &Cancel,
) -> (Vec<Candidate>, bool) {
    if options.max_body <= 2 && !options.constants && facts.tables.iter().all(|table| table.arity() == 2) {
        return (Vec::new(), true);
    }
    let head = &facts.tables[table];
    let min_hits = if head.rows() <= Table::SAMPLE { head.min_support() } else { 3 };
    let widest = facts.tables.iter().map(Table::arity).max().unwrap_or(0);
    let (seen, found) = Default::default();
    let mut refiner = Refiner { facts, overlaps, options, cancel, head, min_hits, widest, work: 0, seen, found };
    let general = Clause::fact(head.predicate.most_general_goal());
    refiner.add_literal(&general, head.sample());
    for (position, column) in head.columns.iter().enumerate().filter(|_| options.constants && head.arity() > 1) {
        let frequencies = column.values.iter().zip(&column.frequencies);
        for (&value, _) in frequencies.filter(|&(_, &frequency)| frequency as usize >= head.min_support()) {
            let rule = substituted(&general, position as Var, value.into()).renumbered();
            refiner.add_literal(&rule, &refiner.derived(&rule, head.sample()));
        }
    }
    (refiner.found, refiner.work <= BUDGET)
}

impl Refiner<'_> {
    /// `rows` are the sampled facts that `rule` derives.
    fn add_literal(&mut self, rule: &Clause, rows: &[usize]) {
        if rule.body.len() >= self.options.max_body {
            return;
        }
        // Some literal has to hold the first open variable, so the next may as well be that one.
        let (open, first_new) = (open_variables(rule), rule.var_count());
        let anchors = open.first().map_or(0..first_new, |&var| var..var + 1);
        for anchor in anchors {
            for &(place, _) in self.home(rule, anchor).map_or(&[][..], |home| self.overlaps.with(home)) {
                let table = &self.facts.tables[place.table];
                let arg =
                    |position| Term::Var(if position == place.position { anchor } else { first_new + position as Var });
                let longer = rule.with_literal(Term::compound(table.predicate.name, (0..table.arity()).map(arg)));
                let is_last = longer.body.len() == self.options.max_body;
                if !(is_last && !self.options.constants && triangles::is_covered(&longer)) {
                    self.bind_arguments(&longer, place.table, first_new, 0, rows);
                }
            }
        }
    }

    /// Tries the rule, and then each way to replace new variables of its last literal, from `position` on.
    fn bind_arguments(&mut self, rule: &Clause, table: usize, first_new: Var, position: usize, rows: &[usize]) {
        let last = &rule.body[rule.body.len() - 1];
        let args = last.args();
        let free = (position..args.len()).filter(|&at| args[at].as_var() >= Some(first_new)).collect_vec();
        let (open, literals_left) = (open_variables(rule), self.options.max_body - rule.body.len());
        let can_close = open.iter().filter(|&&var| var < first_new).count() <= free.len() + literals_left * self.widest;
        self.work += COMPILING;
        if !can_close || self.work > BUDGET || self.cancel.is_cancelled() || self.repeats_a_fact(rule, table) {
            return;
        }
        // With one argument left to bind, trying the rule would cost as much as it could save.
        let is_worth_trying = literals_left > 0 || open.is_empty() || free.len() > 1;
        let rows = if is_worth_trying {
            self.work += rows.len();
            &self.derived(rule, rows)
        } else {
            rows
        };
        if rows.len() < self.min_hits {
            return;
        }
        if open.len() <= literals_left * self.widest {
            self.visit(rule.renumbered(), rows);
        }
        for position in free {
            let new = first_new + position as Var;
            let fits = |&var: &Var| {
                let shares = |home| self.overlaps.between(home, Place { table, position }) > 0;
                !args.contains(&Term::Var(var)) && self.home(rule, var).is_some_and(shares)
            };
            let mut choices = (0..first_new).filter(fits).map(Term::Var).collect_vec();
            if self.options.constants {
                choices.extend(self.frequent_values(rule, new, rows).into_iter().map(Term::Ground));
            }
            for choice in choices {
                self.bind_arguments(&substituted(rule, new, choice), table, first_new, position + 1, rows);
            }
        }
    }

    fn visit(&mut self, rule: Clause, rows: &[usize]) {
        let orders = rule.body.iter().cloned().permutations(rule.body.len());
        if orders.map(|body| Clause::new(rule.head.clone(), body).renumbered()).any(|same| self.seen.contains(&same)) {
            return;
        }
        self.seen.insert(rule.clone());
        let is_redundant = |position| subsumes(&rule, &rule.without_literal(position)).is_some();
        if is_closed(&rule) && !triangles::is_covered(&rule) && !(0..rule.body.len()).any(is_redundant) {
            let (hits, is_exact) = (rows.len() as f64, self.head.rows() <= Table::SAMPLE);
            // Six standard deviations above the sample's count, and more where it is small.
            let bound = (hits + 6.0 * hits.sqrt() + 20.0) * self.head.rows() as f64 / Table::SAMPLE as f64;
            let support = if is_exact { rows.len() } else { self.head.rows().min(bound as usize) };
            self.found.push(Candidate { rule: rule.clone(), support, is_exact });
        }
        self.add_literal(&rule, rows);
    }

    /// Whether the last literal can only be the fact that an earlier one is: it is the same, or in a wide table
    /// has the same unique identifier.
    fn repeats_a_fact(&self, rule: &Clause, table: usize) -> bool {
        let (table, last) = (&self.facts.tables[table], &rule.body[rule.body.len() - 1]);
        let is_identifier = |position: usize| table.arity() > 2 && table.columns[position].values.len() == table.rows();
        let has_same_identifier =
            |other: &Term| (0..table.arity()).any(|at| is_identifier(at) && other.args()[at] == last.args()[at]);
        let mut earlier = rule.literals().take(rule.body.len()).filter(|other| other.predicate() == last.predicate());
        earlier.any(|other| other == last || has_same_identifier(other))
    }

    /// Those of `rows` that the rule derives.
    fn derived(&self, rule: &Clause, rows: &[usize]) -> Vec<usize> {
        let (join, mut binding) = (Join::of_body(self.facts, rule), binding_for(rule));
        let is_derived =
            |&row: &usize| self.head.bind(row, &rule.head, &mut binding) && join.any(View::default(), &mut binding);
        rows.iter().copied().filter(is_derived).collect()
    }

    /// The values that `var` takes for enough of the rows, in order of appearance.
    fn frequent_values(&mut self, rule: &Clause, var: Var, rows: &[usize]) -> Vec<Value> {
        let (join, mut binding) = (Join::of_body(self.facts, rule), binding_for(rule));
        let (mut frequent, mut tally) = (Vec::new(), FxHashMap::default());
        for (number, &row) in (1..).zip(rows) {
            self.head.bind(row, &rule.head, &mut binding);
            join.each(View::default(), &mut binding, &mut |binding| {
                let (last, count) = tally.entry(binding[var as usize]).or_insert((0, 0));
                if std::mem::replace(last, number) != number {
                    *count += 1;
                    frequent.extend((*count == self.min_hits).then_some(binding[var as usize]));
                }
                self.work += 1;
                self.work <= BUDGET
            });
        }
        frequent
    }

    /// Where the variable first stands.
    fn home(&self, rule: &Clause, var: Var) -> Option<Place> {
        rule.literals().find_map(|literal| {
            let position = literal.args().iter().position(|arg| arg.as_var() == Some(var))?;
            Some(Place { table: self.facts.position(literal.predicate()?)?, position })
        })
    }
}

/// The variables that must occur once more before the rule [`is_closed`].
fn open_variables(rule: &Clause) -> Vec<Var> {
    let occurrences = rule.occurrences();
    let must_close = |literal: &&Term| literal.args().len() <= 2 || literal.predicate() == rule.predicate();
    rule.literals().filter(must_close).flat_map(Term::vars).filter(|&var| occurrences[var as usize] == 1).collect()
}

fn substituted(rule: &Clause, var: Var, term: Term) -> Clause {
    rule.map_vars(&mut |other| if other == var { term.clone() } else { Term::Var(other) })
}
