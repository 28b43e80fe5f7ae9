//! CN2 (Clark and Niblett 1989): sequential covering, in which Learn-One-Rule is a general-to-specific
//! beam search.

use itertools::Itertools;

use super::column::Kind;
use super::condition::{self, Condition, Rule, Test};
use super::rules;
use super::table::{Row, Table, against_the_rest, majority};
use crate::engine::gain::Counts;
use crate::learn::objective::score;
use crate::learn::search::trace::Step;
use crate::learn::{Learned, Progress, Request};
use crate::task::settings::Score;

const BEAM: usize = 5;
/// The performance that a rule must exceed, unless `min-accuracy` is set.
const THRESHOLD: f64 = 0.5;
/// The search ends after this many rounds that find no better rule, or thrice as many that find none.
const PATIENCE: usize = 3;

pub fn learn(table: &Table, request: &Request) -> Learned {
    let seed = request.seed().and_then(|seed| table.row_of(seed));
    let mut cn2 = Cn2 { table, request, seed, distribution: table.class_counts(&table.rows), has_seen_noise: false };
    if !rules::wants_list(table, request) {
        return rules::cover_each_class(table, request, |own, others| {
            let found = cn2.learn_one_rule(&[own, others].concat(), Some(table.class_of(own[0])));
            found.into_iter().map(|rule| rule.conditions).collect()
        });
    }
    let (mut list, mut rows) = (Vec::new(), table.rows.clone());
    while !rows.iter().map(|&row| table.class_of(row)).all_equal() {
        let message = format!("rule {}, {} rows left", list.len() + 1, rows.len());
        (request.progress)(Progress { fraction: 1.0 - rows.len() as f64 / table.rows.len() as f64, message });
        request.trace.record(|| Step::NewClause { uncovered: rows.len() });
        let best = cn2.learn_one_rule(&rows, None).into_iter().next();
        let Some(rule) = best.filter(|rule| !rule.conditions.is_empty()) else { break };
        rows.retain(|&row| !table.meets(row, &rule.conditions));
        list.push(rule);
    }
    rules::as_list(table, request, list)
}

struct Cn2<'a> {
    table: &'a Table<'a>,
    request: &'a Request<'a>,
    seed: Option<Row>,
    /// The class counts of all the rows, covered or not.
    distribution: Vec<f64>,
    /// Once a rule has had exceptions, a rule with none may be a fluke too.
    has_seen_noise: bool,
}

/// One run of Learn-One-Rule.
struct RuleSearch<'a> {
    cn2: &'a Cn2<'a>,
    /// The class to find a rule for. In a list, each rule predicts the commonest class that it covers.
    class: Option<usize>,
    totals: Vec<f64>,
}

#[derive(Clone)]
struct Hypothesis {
    rule: Rule,
    covers: Counts,
    performance: f64,
    /// CN2's likelihood-ratio statistic for the rule as a whole.
    significance: f64,
    /// Whether its last condition does more than chance would.
    ends_well: bool,
    /// How many of its conditions did not.
    doubts: usize,
    parent: Option<usize>,
}

impl Cn2<'_> {
    /// The rules that were in turn the best, last first. None if no rule passes the threshold.
    fn learn_one_rule(&mut self, rows: &[Row], class: Option<usize>) -> Vec<Rule> {
        let (table, problem) = (self.table, self.table.problem);
        let search = RuleSearch { cn2: self, class, totals: table.class_counts(rows) };
        let mut beam = vec![search.hypothesis(Vec::new(), &search.totals)];
        let mut best = beam.iter().filter(|root| root.covers.negative == 0).cloned().collect_vec();
        let (mut nodes, mut idle_rounds, mut exact) = (0, 0, None::<Hypothesis>);
        while !beam.is_empty()
            && idle_rounds < if best.is_empty() { 3 * PATIENCE } else { PATIENCE }
            && !problem.is_cancelled()
        {
            let mut specialisations = Vec::new();
            for hypothesis in &beam {
                self.record(hypothesis);
                specialisations.extend(search.specialisations(hypothesis, nodes, rows));
                nodes += 1;
            }
            specialisations.sort_by(|a, b| b.rank().partial_cmp(&a.rank()).unwrap_or(std::cmp::Ordering::Equal));
            let winner = specialisations.iter().find(|hypothesis| self.accepts(hypothesis));
            match winner.filter(|winner| best.last().is_none_or(|best| winner.rank() > best.rank())) {
                Some(winner) => {
                    best.push(winner.clone());
                    idle_rounds = 0;
                }
                None => idle_rounds += 1,
            }
            let rivals = specialisations.iter().filter(|hypothesis| self.is_exact(hypothesis)).take(1).cloned();
            exact = exact.into_iter().chain(rivals).reduce(|old, new| if new.rank() > old.rank() { new } else { old });
            let is_open = |hypothesis: &Hypothesis| {
                hypothesis.covers.negative > 0 && best.last().is_none_or(|best| search.could_beat(hypothesis, best))
            };
            let open = specialisations.into_iter().filter(is_open);
            let distinct =
                open.unique_by(|hypothesis| hypothesis.rule.conditions.iter().copied().sorted().collect_vec());
            beam = distinct.take(problem.settings.beam.unwrap_or(BEAM).max(1)).collect();
        }
        if problem.is_cancelled() {
            return Vec::new();
        }
        // A few rows can show nothing to be significant.
        best.extend(exact.filter(|_| best.is_empty()));
        best.last().into_iter().filter(|best| best.covers.negative == 0).for_each(|best| self.record(best));
        let found = best.iter().rev().map(|hypothesis| search.without_idle_conditions(hypothesis, rows)).collect();
        self.has_seen_noise |= best.last().is_some_and(|best| best.covers.negative > 0);
        found
    }

    fn record(&self, Hypothesis { rule, covers, performance, parent, .. }: &Hypothesis) {
        let clause = || self.table.clause(rule.class, &rule.conditions);
        rules::record_node(self.request, *parent, *covers, *performance, clause);
    }

    fn is_exact(&self, hypothesis: &Hypothesis) -> bool {
        let problem = self.table.problem;
        hypothesis.covers.negative == 0
            && !self.has_seen_noise
            && problem.settings.significance.is_none()
            && problem.tolerates(hypothesis.covers)
    }

    /// A stated threshold is for the whole rule, as in CN2. Otherwise each condition is tested, and one may be
    /// doubtful, since two conditions may tell something only together.
    fn is_significant(&self, hypothesis: &Hypothesis) -> bool {
        match self.table.problem.settings.significance {
            Some(least) => hypothesis.significance >= least,
            None => (hypothesis.ends_well || self.is_exact(hypothesis)) && hypothesis.doubts <= 1,
        }
    }

    fn accepts(&self, hypothesis: &Hypothesis) -> bool {
        let problem = self.table.problem;
        self.is_significant(hypothesis)
            && problem.tolerates(hypothesis.covers)
            && (problem.settings.min_accuracy.is_some() || score::precision(hypothesis.covers) > THRESHOLD)
    }
}

impl Hypothesis {
    /// Of two that perform alike, the one that covers more is better.
    fn rank(&self) -> (f64, u64) {
        (self.performance, self.covers.positive)
    }
}

impl RuleSearch<'_> {
    /// The hypothesis with each further condition. Of an attribute's thresholds, just the best each way.
    fn specialisations(&self, parent: &Hypothesis, node: usize, rows: &[Row]) -> Vec<Hypothesis> {
        let table = self.cn2.table;
        let rows = table.select(rows, &parent.rule.conditions);
        let all = table.class_counts(&rows);
        let weighed = table.for_attributes(&rows, |attribute| Some(self.best_tests(attribute, &rows, &all)));
        // The more tests are weighed, the better the best one looks by chance.
        let by_chance = 2.0 + 2.0 * (weighed.iter().map(|(count, _)| count).sum::<usize>() as f64).ln();
        let specialise = |(condition, counts): (Condition, Vec<f64>)| {
            let ends_well = g_statistic(&counts, &all) >= by_chance;
            let hypothesis = self.hypothesis(condition::and(&parent.rule.conditions, condition), &counts);
            Hypothesis { ends_well, doubts: parent.doubts + usize::from(!ends_well), parent: Some(node), ..hypothesis }
        };
        let all = weighed.into_iter().flat_map(|(_, tests)| tests).map(specialise);
        all.filter(|hypothesis| table.is_within_bounds(&hypothesis.rule.conditions)).collect()
    }

    /// How many tests were weighed, and those worth keeping with their class counts.
    fn best_tests(&self, attribute: usize, rows: &[Row], all: &[f64]) -> (usize, Vec<(Condition, Vec<f64>)>) {
        let table = self.cn2.table;
        let is_symbolic = matches!(table.attributes[attribute].kind, Kind::Symbolic { .. });
        let (mut weighed, mut kept) = (0, Vec::<((f64, u64), Condition, Vec<f64>)>::new());
        let mut weigh = |test: Test, counts: &[f64]| {
            let (condition, (_, covers, performance)) = (Condition { attribute, test }, self.measure(counts));
            let is_allowed = (table.allows_negation || !test.is_negative())
                && self.cn2.seed.is_none_or(|seed| table.meets(seed, &[condition]));
            if covers.positive == 0 || !is_allowed {
                return;
            }
            weighed += 1;
            let rank = (performance, covers.positive);
            let is_rival =
                |other: Test| !is_symbolic && std::mem::discriminant(&other) == std::mem::discriminant(&test);
            match kept.iter_mut().find(|(_, other, _)| is_rival(other.test)) {
                Some(rival) if rank > rival.0 => {
                    (rival.0, rival.1) = (rank, condition);
                    rival.2.copy_from_slice(counts);
                }
                Some(_) => {}
                None => kept.push((rank, condition, counts.to_vec())),
            }
        };
        table.for_each_split(attribute, rows, |branches| {
            for &(test, counts) in branches {
                weigh(test, counts);
                if let (Test::Is(code), 4..) = (test, branches.len()) {
                    weigh(Test::IsNot(code), &all.iter().zip(counts).map(|(all, own)| all - own).collect_vec());
                }
            }
        });
        (weighed, kept.into_iter().map(|(_, condition, counts)| (condition, counts)).collect())
    }

    fn hypothesis(&self, conditions: Vec<Condition>, counts: &[f64]) -> Hypothesis {
        let (class, covers, performance) = self.measure(counts);
        Hypothesis {
            rule: Rule { conditions, class },
            covers,
            performance,
            significance: likelihood_ratio(counts, &self.cn2.distribution),
            ends_well: false,
            doubts: 0,
            parent: None,
        }
    }

    /// The class that a rule with these counts predicts, how often rightly, and its performance.
    fn measure(&self, counts: &[f64]) -> (usize, Counts, f64) {
        let class = self.class.unwrap_or_else(|| majority(counts));
        let (covers, totals) = (against_the_rest(counts, class), against_the_rest(&self.totals, class));
        let performance = match self.cn2.table.problem.settings.score.unwrap_or(Score::MEstimate) {
            Score::Entropy if self.class.is_none() => -score::entropy(counts),
            // A larger table holds larger flukes, so the prior weighs more.
            Score::MEstimate => score::m_estimate(
                covers,
                score::precision(totals),
                ((self.cn2.table.rows.len() as f64).sqrt() / 2.0).max(2.0),
            ),
            other => score::value(other, covers, 1, totals),
        };
        (class, covers, performance)
    }

    /// Whether it would be the best if it lost all its errors and nothing else.
    fn could_beat(&self, hypothesis: &Hypothesis, best: &Hypothesis) -> bool {
        let mut counts = vec![0.0; self.totals.len()];
        counts[hypothesis.rule.class] = hypothesis.covers.positive as f64;
        self.hypothesis(Vec::new(), &counts).rank() > best.rank()
    }

    /// An early condition may have been overtaken by later ones.
    fn without_idle_conditions(&self, hypothesis: &Hypothesis, rows: &[Row]) -> Rule {
        let (table, mut kept) = (self.cn2.table, hypothesis.clone());
        for idle in &hypothesis.rule.conditions[..hypothesis.rule.conditions.len().saturating_sub(1)] {
            let conditions = kept.rule.conditions.iter().copied().filter(|other| other != idle).collect_vec();
            let counts = table.class_counts(&table.select(rows, &conditions));
            let shorter = self.hypothesis(conditions, &counts);
            if shorter.rule.class == kept.rule.class
                && shorter.rank() >= kept.rank()
                && table.problem.tolerates(shorter.covers)
                && table.problem.settings.significance.is_none_or(|least| shorter.significance >= least)
            {
                kept = shorter;
            }
        }
        kept.rule
    }
}

/// 2·Σ f·ln(f/e), where f is a class's count in `part`, and e what the distribution of `whole` would give it.
fn likelihood_ratio(part: &[f64], whole: &[f64]) -> f64 {
    let share = part.iter().sum::<f64>() / whole.iter().sum::<f64>();
    let present = part.iter().zip(whole).filter(|&(&found, _)| found > 0.0);
    2.0 * present.map(|(found, total)| found * (found / (share * total)).ln()).sum::<f64>()
}

/// The G-test of whether the classes in `part` are spread otherwise than in the rest of `whole`.
fn g_statistic(part: &[f64], whole: &[f64]) -> f64 {
    let rest = whole.iter().zip(part).map(|(whole, part)| whole - part).collect_vec();
    likelihood_ratio(part, whole) + likelihood_ratio(&rest, whole)
}
