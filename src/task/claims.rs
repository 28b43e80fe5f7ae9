//! Whose theory a folder's `hypothesis.pl` holds, when several tasks there have the same target.
//!
//! A `% hornsmith: task FILE` comment says so. Without one, the file stays with each task whose examples it fits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assemble::assemble;
use super::entry::{HYPOTHESIS, own_hypothesis};
use super::gather::Gathered;
use super::outline::stated_targets;
use super::settings::named_owner;
use super::{Entry, Files, Options, Settings, Target, Task, folder};
use crate::engine::{Cancel, coverage};
use crate::logic::{Clause, Predicate, Value};
use crate::syntax::{ItemKind, Source};

/// How many examples of each class are tried to see whether a theory fits.
const SAMPLE: usize = 200;

/// A task, and the others that could keep the same targets' clauses in `hypothesis.pl`.
struct Claims<'a> {
    files: &'a Files,
    flags: &'a Settings,
    path: &'a Path,
    /// `None` if the file does not exist or cannot be read.
    source: Option<Arc<Source>>,
    targets: Vec<Predicate>,
    own: Claimant,
    rivals: Vec<Claimant>,
}

/// In order of precedence.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claimant {
    holds_only_examples: bool,
    entry: Entry,
}

/// Where new clauses go that belong in the hypothesis file.
pub enum Destination {
    /// The hypothesis file, below this comment if it does not name the task yet.
    Hypothesis { claim: Option<String> },
    /// A new file, because the hypothesis file is another task's too.
    Own(PathBuf),
}

/// A task's files, with the hypothesis file that it has a claim on.
pub(super) fn gather<'a>(files: &'a Files, entry: &Entry, flags: &Settings, theory: Option<&Path>) -> Gathered<'a> {
    let may_read = |path: &Path| Claims::on(path, files, entry, flags).is_none_or(|claims| claims.may_read());
    Gathered::of_roots(files, entry.roots(files)).with_theory(entry, flags, theory, may_read)
}

pub fn destination(files: &Files, task: &Task, target: Predicate) -> Destination {
    let flags = Settings { targets: vec![target], ..Settings::default() };
    match Claims::on(&task.hypothesis_path, files, &task.entry, &flags) {
        Some(claims) if !claims.may_write() => Destination::Own(own_hypothesis(&task.entry)),
        Some(claims) if !claims.is_named(&claims.own) => {
            let name = task.entry.path().file_name().unwrap_or_default().display();
            Destination::Hypothesis { claim: Some(format!("% hornsmith: task {name}")) }
        }
        _ => Destination::Hypothesis { claim: None },
    }
}

impl<'a> Claims<'a> {
    /// `None` if the layout or the file's name gives `path` to the task.
    pub fn on(path: &'a Path, files: &'a Files, entry: &Entry, flags: &'a Settings) -> Option<Self> {
        let Entry::File(file) = entry else { return None };
        if !path.ends_with(HYPOTHESIS) || path == file {
            return None;
        }
        let targets = [stated_targets(&*files.read(file).ok()?), flags.targets.clone()].concat();
        let claimant = |entry: Entry| Claimant {
            holds_only_examples: matches!(&entry, Entry::File(file) if folder::takes_neighbours(files, file)),
            entry,
        };
        let rivals = folder::rivals(files, file, &targets).into_iter().map(claimant).collect();
        Some(Self { files, flags, path, source: files.read(path).ok(), targets, own: claimant(entry.clone()), rivals })
    }

    pub fn may_read(&self) -> bool {
        self.is_held_out(&self.own) || self.has_claim(&self.own)
    }

    fn may_write(&self) -> bool {
        let owns = |claimant: &Claimant| !self.is_held_out(claimant) && self.has_claim(claimant);
        self.is_named(&self.own) || (owns(&self.own) && !self.rivals.iter().any(owns))
    }

    /// Bare examples beside a task that names its files are there to try that task's theory.
    fn is_held_out(&self, claimant: &Claimant) -> bool {
        claimant.holds_only_examples && self.all().any(|other| !other.holds_only_examples && self.has_claim(other))
    }

    fn has_claim(&self, claimant: &Claimant) -> bool {
        if self.rivals.is_empty() {
            return true;
        }
        if self.all().any(|any| self.is_named(any)) {
            return self.is_named(claimant);
        }
        if !self.holds_a_theory() {
            return self.all().min() == Some(claimant);
        }
        let lacks_own_file = |any: &&Claimant| !self.files.exists(&own_hypothesis(&any.entry));
        let open: Vec<&Claimant> = self.all().filter(lacks_own_file).collect();
        if open.len() < 2 || !open.contains(&claimant) {
            return open.contains(&claimant);
        }
        let is_default = claimant.holds_only_examples || open.iter().min() == Some(&claimant);
        self.fits(claimant) || (is_default && !open.iter().any(|&other| other != claimant && self.fits(other)))
    }

    /// By a comment, or by Popper's layout.
    fn is_named(&self, claimant: &Claimant) -> bool {
        let Entry::File(file) = &claimant.entry else { return true };
        self.source.iter().flat_map(|source| source.items()).any(|item| match &item.kind {
            ItemKind::Setting(setting) => {
                named_owner(setting).is_some_and(|name| file.file_name() == Some(name.as_ref()))
            }
            _ => false,
        })
    }

    fn holds_a_theory(&self) -> bool {
        let Some(source) = &self.source else { return false };
        let rule_heads = source.items().filter_map(|item| match item.kind {
            ItemKind::Clause(term, _) => Clause::from_term(&term).predicate(),
            _ => None,
        });
        rule_heads.chain(source.fact_runs().map(|(_, run)| run.predicate)).any(|head| self.targets.contains(&head))
    }

    /// Whether the theory does better than chance: it proves a larger share of the positives than of the negatives.
    fn fits(&self, claimant: &Claimant) -> bool {
        let options = Options { flags: self.flags.clone(), theory: Some(self.path.to_owned()), ..Options::default() };
        let gathered = gather(self.files, &claimant.entry, self.flags, Some(self.path));
        let Ok(task) = assemble(gathered, &claimant.entry, &options, None) else { return false };
        let engine = task.engine(&Cancel::default());
        let share_proved = |target: &Target, atoms: &[Value]| {
            let sample: Vec<Value> = atoms.iter().copied().step_by(atoms.len().div_ceil(SAMPLE).max(1)).collect();
            let outcomes = coverage::outcomes(&engine, target.predicate, &sample);
            outcomes.iter().filter(|outcome| outcome.is_proved()).count() as f64 / sample.len().max(1) as f64
        };
        self.targets.iter().filter_map(|&predicate| task.target(predicate)).any(|target| {
            share_proved(target, &target.examples.positives) > share_proved(target, &target.examples.negatives)
        })
    }

    fn all(&self) -> impl Iterator<Item = &Claimant> {
        std::iter::once(&self.own).chain(&self.rivals)
    }
}
