//! The rules that hold in a set of facts, and the facts that break them. No target is needed.
//!
//! [`mine`] finds the patterns, and [`audit`] holds the facts against them. An editor can repeat the second, which
//! is quick, with the patterns that it found before an edit.

mod audit;
mod chance;
mod constraints;
mod facts;
mod join;
mod measures;
mod overlap;
mod pattern;
mod search;
mod select;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use audit::{Finding, Findings, audit};
pub use facts::{Fact, Facts};
pub use pattern::{Counts, Kind, Pattern};

use self::overlap::Overlaps;
use crate::logic::Predicate;
use crate::task::{Settings, Task};

/// A pattern that holds in this share of its cases makes the other cases worth a look.
const NEARLY_ALWAYS: f64 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The least confidence under the partial-completeness assumption. Without one, a pattern must nearly always
    /// hold.
    pub min_confidence: Option<f64>,
    pub max_body: usize,
    pub constants: bool,
    /// Whether to list the rules that others explain, or that chance would give.
    pub all: bool,
    /// In seconds. Without one, a minute for each million facts.
    pub timeout: Option<f64>,
}

/// What [`mine`] found.
#[derive(Debug, Default)]
pub struct Mined {
    /// Best first.
    pub patterns: Vec<Pattern>,
    /// Sentences about each limit that was reached.
    pub notes: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self { min_confidence: None, max_body: 2, constants: false, all: false, timeout: None }
    }
}

impl Options {
    pub fn of_settings(settings: &Settings) -> Self {
        let default = Self::default();
        Self {
            min_confidence: settings.min_confidence,
            max_body: settings.max_body.unwrap_or(default.max_body),
            constants: settings.constants.unwrap_or(default.constants),
            all: false,
            timeout: settings.timeout,
        }
    }

    /// A task with a target bounds the body for its learner, not for this search.
    pub fn of_task(task: &Task) -> Self {
        let stated = Self::of_settings(&task.settings);
        if task.targets.is_empty() { stated } else { Self { max_body: Self::default().max_body, ..stated } }
    }

    fn admits(&self, support: usize, cases: usize) -> bool {
        match self.min_confidence {
            Some(least) => support as f64 / cases as f64 >= least,
            None => Counts::of(support, cases).holds_nearly_always(),
        }
    }

    /// No more cases than this are admitted with this support.
    fn most_cases(&self, support: usize) -> usize {
        let support = support as f64;
        self.min_confidence.map_or((support + support.sqrt()) / NEARLY_ALWAYS, |least| support / least).ceil() as usize
    }
}

pub fn mine(facts: &Facts, options: &Options) -> Mined {
    let seconds = options.timeout.unwrap_or(60.0 * (facts.count() as f64 / 1e6).max(1.0));
    let deadline = facts.cancel().with_time_limit(Duration::from_secs_f64(seconds));
    let overlaps = Overlaps::new(facts);
    let search::Found { rules, cut_short } = search::rules(facts, &overlaps, options, &deadline);
    let is_late = deadline.is_cancelled();

    let mut patterns = select::short_list(facts, &overlaps, rules, options);
    patterns.extend(constraints::find(facts, &overlaps, &patterns, options));
    patterns.sort_by(Pattern::best_first);

    let too_wide = |predicate: &Predicate| format!("`{predicate}` has too many arguments, and is left out");
    let too_many = |predicate: &Predicate| format!("there are too many rules for `{predicate}` to try them all");
    let late = is_late.then(|| "the time limit ended the search; these are the rules found so far".to_owned());
    let notes = facts.too_wide.iter().map(too_wide).chain(cut_short.iter().map(too_many)).chain(late).collect();
    Mined { patterns, notes }
}

impl Mined {
    /// The patterns to show: the short list, and those that account for a finding.
    pub fn listed<'a>(&'a self, findings: &Findings) -> impl Iterator<Item = &'a Pattern> + use<'a> {
        let mut is_cited = vec![false; self.patterns.len()];
        findings.missing.iter().chain(&findings.suspect).for_each(|finding| is_cited[finding.pattern] = true);
        self.patterns.iter().zip(is_cited).filter(|(pattern, is_cited)| pattern.is_listed || *is_cited).map(|it| it.0)
    }
}
