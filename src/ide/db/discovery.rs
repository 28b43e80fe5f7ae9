//! The patterns in a task's facts, the facts that break them, and where those are written.
//!
//! Mining is too slow for each keystroke. So the edited facts are first held against the patterns that were mined
//! last, and are mined again once the typing pauses.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::place::Place;
use crate::engine::Cancel;
use crate::learn::discover::{self, Fact, Facts, Finding, Findings, Mined, Options, Pattern};
use crate::logic::{Predicate, Value};
use crate::syntax::{ItemKind, Span};
use crate::task::{self, Location, ReadError, Settings, Task};

pub struct Discovery {
    pub mined: Arc<Mined>,
    pub findings: Findings,
    /// Each copy of each fact that a finding mentions.
    places: FxHashMap<Fact, Vec<Place>>,
}

/// One snapshot's part. The default follows no earlier snapshot.
#[derive(Default)]
pub(super) struct DiscoveryCache {
    /// Shared by all the snapshots of a task.
    last_mined: Arc<Mutex<Option<MinedWith>>>,
    facts: OnceLock<Facts>,
    provisional: OnceLock<Option<Discovery>>,
    settled: OnceLock<Discovery>,
}

type MinedWith = (Options, Arc<Mined>);

/// The facts whose places are wanted.
struct Wanted<'a> {
    facts: FxHashSet<&'a Fact>,
    /// A quicker test, which most rows fail.
    openings: FxHashSet<(Predicate, Value)>,
}

impl DiscoveryCache {
    pub fn next(&self) -> Self {
        Self { last_mined: self.last_mined.clone(), ..Self::default() }
    }

    /// By the patterns of these very facts.
    pub fn settled(&self, task: &Task, cancel: &Cancel) -> &Discovery {
        self.settled.get_or_init(|| {
            let (facts, options) = (self.facts(task, cancel), Options::of_task(task));
            let mined = Arc::new(discover::mine(facts, &options));
            if !cancel.is_cancelled() {
                *self.last_mined.lock() = Some((options, mined.clone()));
            }
            Discovery::of_task(task, facts, mined)
        })
    }

    /// The best that is known without mining.
    pub fn provisional(&self, task: &Task, cancel: &Cancel) -> Option<&Discovery> {
        let by_last_patterns = || {
            let (_, mined) = self.last_mined.lock().clone().filter(|(used, _)| *used == Options::of_task(task))?;
            Some(Discovery::of_task(task, self.facts(task, cancel), mined))
        };
        self.settled.get().or_else(|| self.provisional.get_or_init(by_last_patterns).as_ref())
    }

    fn facts(&self, task: &Task, cancel: &Cancel) -> &Facts {
        self.facts.get_or_init(|| Facts::of_task(task, cancel))
    }
}

impl Discovery {
    /// Also gives the start of the file.
    pub fn of_triples(path: &Path, settings: &Settings) -> Result<(Self, Place), ReadError> {
        let facts = Facts::of_triples(path, settings)?;
        let mined = Arc::new(discover::mine(&facts, &Options::of_settings(settings)));
        let findings = discover::audit(&facts, &mined.patterns);
        let (wanted, mut found) = (Wanted::by(&findings), Vec::new());
        let source = Arc::new(task::locate_triples(path, |predicate, args, span| {
            found.extend(wanted.get(predicate, args.into_iter()).map(|fact| (fact, span)));
        })?);
        let place = |span| Place { path: path.to_owned(), source: source.clone(), span };
        let places = grouped(found.into_iter().map(|(fact, span)| (fact, place(span))));
        Ok((Self { mined, findings, places }, place(Span::default())))
    }

    pub fn pattern(&self, finding: &Finding) -> &Pattern {
        &self.mined.patterns[finding.pattern]
    }

    /// Empty for a fact that is only supposed to hold.
    pub fn places(&self, fact: &Fact) -> &[Place] {
        self.places.get(fact).map_or(&[], Vec::as_slice)
    }

    fn of_task(task: &Task, facts: &Facts, mined: Arc<Mined>) -> Self {
        let mut findings = discover::audit(facts, &mined.patterns);
        let unread = unreadable_text(task);
        findings.missing.retain(|finding| !unread.iter().any(|text| mentions(text, &finding.fact)));
        let located = locate(task, &Wanted::by(&findings));
        let places = grouped(located.into_iter().map(|(fact, location)| (fact, Place::in_task(task, location))));
        Self { mined, findings, places }
    }
}

impl<'a> Wanted<'a> {
    fn by(findings: &'a Findings) -> Self {
        let all = findings.missing.iter().chain(&findings.suspect);
        let facts: FxHashSet<&Fact> = all.flat_map(|finding| finding.because.iter().chain([&finding.fact])).collect();
        Self { openings: facts.iter().map(|fact| (fact.predicate, fact.args[0])).collect(), facts }
    }

    fn get(&self, predicate: Predicate, args: impl Iterator<Item = Value> + Clone) -> Option<Fact> {
        self.openings.get(&(predicate, args.clone().next()?))?;
        Some(Fact { predicate, args: args.collect() }).filter(|fact| self.facts.contains(fact))
    }
}

fn grouped(places: impl Iterator<Item = (Fact, Place)>) -> FxHashMap<Fact, Vec<Place>> {
    let mut groups: FxHashMap<Fact, Vec<Place>> = FxHashMap::default();
    for (fact, place) in places {
        let known = groups.entry(fact).or_default();
        known.extend((!known.contains(&place)).then_some(place));
    }
    groups
}

/// Among the positive examples, the ground facts and the rows of tables.
fn locate(task: &Task, wanted: &Wanted) -> Vec<(Fact, Location)> {
    let mut found = Vec::new();
    for target in &task.targets {
        for (atom, &location) in target.examples.positives.iter().zip(&target.examples.positive_locations) {
            found.extend(wanted.get(target.predicate, atom.args().iter().copied()).map(|fact| (fact, location)));
        }
    }
    for (file, text) in task.files.iter().enumerate() {
        for (start, run) in text.source.fact_runs() {
            for row in 0..run.rows() {
                let fact = wanted.get(run.predicate, run.columns.iter().map(|column| column[row]));
                found.extend(fact.map(|fact| (fact, Location { file, span: run.span(start, row) })));
            }
        }
    }
    for table in task.schema.iter().flat_map(|schema| &schema.tables) {
        let rows: FxHashMap<Value, usize> = table.rows.iter().copied().zip(0..).collect();
        for column in &table.columns {
            let predicate = Predicate::new(column.names[0], 2);
            for cell in 0..column.facts.rows() {
                let fact = wanted.get(predicate, column.facts.columns().iter().map(|cells| cells[cell]));
                let location = fact.as_ref().and_then(|fact| Some(table.origin.location(*rows.get(&fact.args[0])?)));
                found.extend(fact.zip(location));
            }
        }
    }
    found
}

/// A clause that is still being typed swallows the next one, which is not missing for that.
fn unreadable_text(task: &Task) -> Vec<String> {
    let mut texts = Vec::new();
    for source in task.files.iter().map(|file| &file.source) {
        let invalid = source.items().filter(|item| matches!(item.kind, ItemKind::Invalid(_)));
        texts.extend(invalid.map(|item| source.slice(item.span).replace(char::is_whitespace, "")));
    }
    texts
}

/// `text` has no white space.
fn mentions(text: &str, fact: &Fact) -> bool {
    text.contains(&fact.to_value().to_string().replace(' ', ""))
}
