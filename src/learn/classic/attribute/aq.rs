//! AQ (Michalski 1969): for each class, cover one uncovered seed at a time with the best complex of its
//! star, the most general conjunctions that hold of the seed and of no row of another class.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::column::Kind;
use super::condition::{self, Condition, Test};
use super::rules;
use super::table::{Row, Table};
use crate::engine::gain::{Counts, foil_gain};
use crate::learn::{Learned, Request};

const MAX_STAR: usize = 10;

pub fn learn(table: &Table, request: &Request) -> Learned {
    // Rows that look like rows of another class, and are outnumbered by them.
    let mut hopeless = table.set_of([]);
    rules::cover_each_class(table, request, |own, others| {
        let [positives, negatives] = [own, others].map(|rows| table.set_of(rows.iter().copied()));
        let totals = Counts { positive: own.len() as u64, negative: others.len() as u64 };
        let seeds = own.iter().take(if request.seed().is_some() { 1 } else { own.len() });
        for &seed in seeds.take_while(|_| !table.problem.is_cancelled()) {
            if hopeless[seed as usize] {
                continue;
            }
            let search = StarSearch { table, request, seed, positives: &positives, negatives: &negatives, totals };
            let star = search.star();
            let is_good = |complex: &&Complex| {
                complex.counts.positive > complex.counts.negative && table.problem.tolerates(complex.counts)
            };
            let found = star
                .iter()
                .filter(is_good)
                .map(|complex| search.trimmed(complex))
                .filter(|conditions| table.is_within_bounds(conditions))
                .collect_vec();
            if !found.is_empty() {
                return found;
            }
            star.iter().take(1).for_each(|complex| hopeless.union_with(&complex.covers));
        }
        Vec::new()
    })
}

struct StarSearch<'a> {
    table: &'a Table<'a>,
    request: &'a Request<'a>,
    seed: Row,
    positives: &'a FixedBitSet,
    negatives: &'a FixedBitSet,
    totals: Counts,
}

#[derive(Clone)]
struct Complex {
    conditions: Vec<Condition>,
    covers: FixedBitSet,
    counts: Counts,
    /// The bits that it gains over covering every row.
    worth: f64,
    /// Its number in the trace, or its parent's until it has one.
    node: Option<usize>,
}

impl StarSearch<'_> {
    /// Best first. Empty if cancelled.
    fn star(&self) -> Vec<Complex> {
        let table = self.table;
        let mut star = vec![self.complex(Vec::new(), self.positives | self.negatives, None)];
        let mut nodes = 0;
        self.record(&mut star[0], &mut nodes);
        for negative in self.negatives.ones() {
            if star.iter().all(|complex| !complex.covers[negative]) {
                continue;
            }
            if table.problem.is_cancelled() {
                return Vec::new();
            }
            let selectors = self.selectors_against(negative as Row);
            if selectors.is_empty() {
                continue;
            }
            let (covering, clear): (Vec<_>, Vec<_>) = star.into_iter().partition(|complex| complex.covers[negative]);
            let specialised = covering.iter().cartesian_product(&selectors).map(|(complex, (selector, rows))| {
                (
                    true,
                    self.complex(condition::and(&complex.conditions, *selector), &complex.covers & rows, complex.node),
                )
            });
            let all = clear.into_iter().map(|complex| (false, complex)).chain(specialised);
            star = Vec::new();
            for (is_new, mut complex) in all.sorted_by(|(_, a), (_, b)| {
                b.worth.total_cmp(&a.worth).then(a.conditions.len().cmp(&b.conditions.len()))
            }) {
                let is_subsumed = || {
                    star.iter().any(|kept: &Complex| condition::is_as_general(&kept.conditions, &complex.conditions))
                };
                if star.len() < table.problem.settings.beam.unwrap_or(MAX_STAR).max(1) && !is_subsumed() {
                    if is_new {
                        self.record(&mut complex, &mut nodes);
                    }
                    star.push(complex);
                }
            }
        }
        star
    }

    /// The tests that the seed passes and `negative` fails, with the rows that pass each.
    fn selectors_against(&self, negative: Row) -> Vec<(Condition, FixedBitSet)> {
        let table = self.table;
        let seed = table
            .attributes
            .iter()
            .map(|attribute| attribute.codes[self.seed as usize])
            .map(|code| (code, code))
            .collect_vec();
        let mut selectors = table.excluding(negative, &seed);
        for (attribute, column) in table.attributes.iter().enumerate().filter(|_| table.allows_negation) {
            let code = column.codes[negative as usize];
            if matches!(column.kind, Kind::Symbolic { .. })
                && column.values.len() > 2
                && code != seed[attribute].0
                && code != column.missing()
            {
                selectors.push(Condition { attribute, test: Test::IsNot(code) });
            }
        }
        selectors.into_iter().map(|selector| (selector, table.meeting(selector))).collect()
    }

    /// Without the selectors that later ones made needless, and with each threshold midway between the
    /// rows that it keeps and those that it excludes.
    fn trimmed(&self, complex: &Complex) -> Vec<Condition> {
        let table = self.table;
        let mut kept = complex.conditions.iter().map(|&selector| (selector, table.meeting(selector))).collect_vec();
        let passing = |rows: &FixedBitSet, selectors: &[(Condition, FixedBitSet)]| {
            selectors.iter().fold(rows.clone(), |rows, (_, passing)| &rows & passing)
        };
        for position in (0..kept.len()).rev() {
            let selector = kept.remove(position);
            if passing(self.negatives, &kept).count_ones(..) as u64 > complex.counts.negative {
                kept.insert(position, selector);
            }
        }
        let covered = passing(self.positives, &kept);
        let centred = |&(Condition { attribute, test }, _): &(Condition, FixedBitSet)| {
            let codes = covered.ones().map(|row| table.attributes[attribute].codes[row]);
            let test = match test {
                Test::AtMost(code) => Test::AtMost(code.midpoint(codes.max().unwrap_or(code))),
                Test::Above(code) => Test::Above(code.midpoint(codes.min().unwrap_or(code))),
                other => other,
            };
            Condition { attribute, test }
        };
        kept.iter().map(centred).sorted().collect()
    }

    fn complex(&self, conditions: Vec<Condition>, covers: FixedBitSet, node: Option<usize>) -> Complex {
        let [positive, negative] = [self.positives, self.negatives].map(|rows| covers.intersection_count(rows) as u64);
        let counts = Counts { positive, negative };
        Complex { conditions, covers, counts, worth: foil_gain(self.totals, counts, positive), node }
    }

    fn record(&self, complex: &mut Complex, nodes: &mut usize) {
        let clause = || self.table.clause(self.table.class_of(self.seed), &complex.conditions);
        rules::record_node(self.request, complex.node, complex.counts, complex.worth, clause);
        complex.node = Some(*nodes);
        *nodes += 1;
    }
}
