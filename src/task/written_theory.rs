//! A written theory as a whole: what it needs, and how to set it aside with its helper predicates.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definitions::names_in;
use super::entry::is_hypothesis;
use super::{Examples, FileId, LoadError, Location, Target, Task, closed_world};
use crate::engine::{Part, Relation, solver};
use crate::logic::{Clause, Predicate, Symbol, Value};

/// A background predicate, some or all of whose clauses belong to a theory.
struct Helper {
    predicate: Predicate,
    background: Vec<Part>,
}

impl Task {
    /// Refuses `clauses` if they call a column that the tables lack.
    pub fn check_columns<'a>(&self, clauses: impl IntoIterator<Item = &'a Clause>) -> Result<(), LoadError> {
        let Some(schema) = &self.schema else { return Ok(()) };
        let clauses = clauses.into_iter().collect_vec();
        let is_defined = |called| {
            self.program.definition(called).is_some() || clauses.iter().any(|clause| clause.predicate() == Some(called))
        };
        let mut missing = Vec::new();
        for clause in &clauses {
            for goal in clause.goals() {
                let Some(called) = goal.predicate().filter(|&called| called.arity() == 2 && !is_defined(called)) else {
                    continue;
                };
                // A column may have the name of a library predicate, such as `name/2`.
                let is_about_the_row =
                    !solver::is_protected(called) && goal.args().first() == clause.head.args().first();
                let is_column = !solver::is_provided(called)
                    || (is_about_the_row
                        && clause.predicate() == schema.label.map(|label| label.predicate)
                        && called.name.name() != "memberchk");
                missing.extend(is_column.then(|| format!("`{}`", called.name.name())));
            }
        }
        match missing.iter().unique().join(", ") {
            names if names.is_empty() => Ok(()),
            names => Err(LoadError::Refused(format!("the theory needs a column that the data lacks: {names}"))),
        }
    }

    /// The task as if the theory of `predicate` had not been written.
    pub fn without_theory(&self, predicate: Predicate) -> Self {
        self.without_theories_of(&[predicate]).0
    }

    /// The task as if no theory had been written, and the helpers that went with the theories.
    pub fn without_theories(&self) -> (Self, Vec<Predicate>) {
        self.without_theories_of(&self.targets.iter().map(|target| target.predicate).collect_vec())
    }

    /// The predicates that the file's rules define, apart from the helpers that another of them calls.
    pub fn uncalled_predicates_in(&self, file: FileId) -> Vec<Predicate> {
        let clauses =
            || self.clauses.iter().filter(|written| written.location.file == file).map(|written| &written.clause);
        let defined = clauses().filter_map(|clause| clause.predicate()).unique().collect_vec();
        let calls =
            |caller: Predicate, called: Predicate| reached(self, [caller.name].into_iter()).contains(&called.name);
        // Of predicates that call each other, the first stands for all.
        let is_helper = |own: usize| {
            (0..defined.len()).any(|other| {
                other != own
                    && calls(defined[other], defined[own])
                    && (other < own || !calls(defined[own], defined[other]))
            })
        };
        (0..defined.len()).filter(|&own| !is_helper(own)).map(|own| defined[own]).collect()
    }

    fn without_theories_of(&self, dropped: &[Predicate]) -> (Self, Vec<Predicate>) {
        let (mut task, mut helpers) = (self.clone(), Vec::new());
        let program = Arc::make_mut(&mut task.program);
        dropped.iter().for_each(|&target| program.define(target, Vec::new()));
        for Helper { predicate, background } in helpers_of(self, dropped) {
            program.define(predicate, background);
            helpers.push(predicate);
        }
        for mut target in std::mem::take(&mut task.targets) {
            if dropped.contains(&target.predicate) {
                target.theory.clear();
            }
            // Types, and the closed world that is drawn from them, may have come from the helpers' facts.
            if !helpers.is_empty() {
                let (negatives, is_closed) =
                    (target.examples.written_negatives().to_vec(), target.examples.closed_world.is_some());
                target.examples = Arc::new(Examples { negatives, closed_world: None, ..(*target.examples).clone() });
                target.inferred = Arc::default();
                if is_closed {
                    closed_world::apply(&task, &mut target);
                }
            }
            task.targets.push(target);
        }
        (task, helpers)
    }
}

/// The clauses in a hypothesis file and, elsewhere, the predicates that were written with the `dropped` theories
/// and that nothing else asks for.
fn helpers_of(task: &Task, dropped: &[Predicate]) -> Vec<Helper> {
    let (gone, kept): (Vec<&Target>, Vec<&Target>) =
        task.targets.iter().partition(|target| dropped.contains(&target.predicate));
    let in_hypothesis = |file: FileId| is_hypothesis(&task.files[file].path);
    let places = background_places(task);
    let [for_gone, for_kept] =
        [&gone, &kept].map(|targets| reached(task, targets.iter().map(|target| target.predicate.name)));
    let is_own = |predicate: Predicate| {
        for_gone.contains(&predicate.name)
            && gone.iter().any(|target| is_written_with(task, target, predicate, &places))
    };
    let is_background = |predicate: Predicate| {
        !is_own(predicate) && places[&predicate].iter().any(|location| !in_hypothesis(location.file))
    };
    let declared = task.declarations.modes.iter().filter_map(|mode| mode.predicate());
    let askers = places.keys().copied().filter(|&predicate| is_background(predicate));
    let askers = askers.chain(declared.filter(|predicate| places.contains_key(predicate)));
    let for_others = reached(task, askers.map(|predicate| predicate.name));

    let helper = |&predicate: &Predicate| {
        let locations = places.get(&predicate).filter(|_| !for_kept.contains(&predicate.name))?;
        if is_own(predicate) && !for_others.contains(&predicate.name) {
            return Some(Helper { predicate, background: Vec::new() });
        }
        let is_in_hypothesis = locations.iter().any(|location| in_hypothesis(location.file));
        is_in_hypothesis.then(|| Helper { predicate, background: parts_outside(task, predicate, in_hypothesis) })
    };
    task.program.predicates().iter().filter_map(helper).collect()
}

/// Where each predicate other than a target has a rule, or starts a run of facts.
fn background_places(task: &Task) -> FxHashMap<Predicate, Vec<Location>> {
    let rules = task.clauses.iter().filter_map(|written| Some((written.clause.predicate()?, written.location)));
    let facts = task.files.iter().enumerate().flat_map(|(file, known)| {
        known.source.fact_runs().map(move |(start, run)| (run.predicate, Location { file, span: run.span(start, 0) }))
    });
    let mut places: FxHashMap<Predicate, Vec<Location>> = FxHashMap::default();
    for (predicate, location) in rules.chain(facts) {
        if task.target(predicate).is_none() && task.program.definition(predicate).is_some() {
            places.entry(predicate).or_default().push(location);
        }
    }
    places
}

/// Whether `predicate` is named as an invented one, or stands where a learner puts those: below a theory that
/// follows the examples and the background.
fn is_written_with(
    task: &Task,
    target: &Target,
    predicate: Predicate,
    places: &FxHashMap<Predicate, Vec<Location>>,
) -> bool {
    let Some(first) = target.theory.first().map(|&id| task.clause(id).location) else { return false };
    let suffix = predicate.name.name().strip_prefix(target.predicate.name.name());
    let is_invented =
        suffix.and_then(|suffix| suffix.strip_prefix('_')).is_some_and(|rest| rest.parse::<u32>().is_ok());
    let is_below = |location: &Location| location.file == first.file && location.span.start > first.span.start;
    let Examples { positive_locations, negative_locations, .. } = &*target.examples;
    is_invented
        || (places[&predicate].iter().all(is_below)
            && !positive_locations.iter().chain(negative_locations).any(is_below)
            && !places.values().flatten().all(is_below))
}

/// The names that the clauses of `roots` lead to, and `roots` themselves.
fn reached(task: &Task, roots: impl Iterator<Item = Symbol>) -> FxHashSet<Symbol> {
    let clauses = task.clauses.iter().map(|written| &written.clause);
    let by_name = clauses.filter_map(|clause| Some((clause.predicate()?.name, clause))).into_group_map();
    let (mut pending, mut reached) = (roots.collect_vec(), FxHashSet::default());
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            let goals = by_name.get(&name).into_iter().flatten().flat_map(|clause| &clause.body);
            goals.for_each(|goal| names_in(goal, &mut pending));
        }
    }
    reached
}

/// The predicate's definition without the clauses in the `excluded` files.
fn parts_outside(task: &Task, predicate: Predicate, excluded: impl Fn(FileId) -> bool) -> Vec<Part> {
    // A relation does not know its rows' files, so one equal row goes for each excluded fact.
    let runs =
        (0..task.files.len()).filter(|&file| excluded(file)).flat_map(|file| task.files[file].source.fact_runs());
    let own = runs.filter(|(_, run)| run.predicate == predicate);
    let mut to_drop = own.flat_map(|(_, run)| (0..run.rows()).map(|row| run.fact(row))).counts();
    let mut is_dropped =
        |fact: &Value| to_drop.get_mut(fact).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let mut outside = |part: &Part| match part {
        Part::Rule(rule) => rule.id.is_none_or(|id| !excluded(task.clause(id).location.file)).then(|| part.clone()),
        Part::Facts(relation) => {
            let facts =
                (0..relation.rows()).map(|row| Value::compound(predicate.name, &relation.row(row).collect_vec()));
            let facts = facts.filter(|fact| !is_dropped(fact)).collect_vec();
            (!facts.is_empty()).then(|| Part::Facts(Arc::new(Relation::of_facts(predicate.arity(), &facts))))
        }
    };
    task.program.definition(predicate).into_iter().flat_map(|known| known.parts()).filter_map(&mut outside).collect()
}
