//! A snapshot of one task, with its cached coverage, gains and suggestions.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::ByClass;
use super::clause_cache::ClauseCache;
use super::discovery::{Discovery, DiscoveryCache};
use crate::engine::gain::{self, Gain};
use crate::engine::{Cancel, Engine, Outcome, coverage};
use crate::ide::{Diagnostic, Place};
use crate::learn::evaluate::predict::Predictor;
use crate::learn::objective::assessment::{Assessment, Labelling};
use crate::learn::objective::confusion::Confusion;
use crate::learn::search::sequential_covering::select;
use crate::learn::search::trace::Candidate;
use crate::learn::{Data, Deadline, Problem, suggest};
use crate::logic::{Clause, Predicate, Value, sym};
use crate::syntax::{Sentence, Source, Span};
use crate::task::{Examples, FileId, Files, Location, Target, Task, Types, WrittenClause};

/// How many literals are kept for one place in a clause.
const SUGGESTIONS: usize = 8;
const LARGE_TASK_BYTES: usize = 1 << 20;

/// An immutable snapshot. Each figure is computed on first use and kept.
///
/// Do not call it from inside a rayon job: a worker that waits for a figure could be the one computing it.
pub struct Analysis {
    pub task: Arc<Task>,
    /// What the task was loaded from, in which its neighbours are found.
    pub files: Files,
    engine: Engine,
    /// One for each of the task's targets, in their order.
    caches: Vec<TargetCache>,
    /// The inferred types, for a program that has no target to hold them.
    types: OnceLock<Types>,
    discovery: DiscoveryCache,
    /// For each [`super::diagnostics::Pass`].
    pub diagnostics: [OnceLock<Vec<Diagnostic>>; 2],
}

/// One of a target's written clauses.
#[derive(Clone, Copy)]
pub struct TheoryClause<'a> {
    pub target: &'a Target,
    /// Its position in [`Target::theory`].
    pub index: usize,
    pub written: &'a WrittenClause,
}

/// One of a target's examples.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub target: &'a Target,
    pub is_positive: bool,
    /// Its position among the examples of its class.
    pub index: usize,
}

struct TargetCache {
    outcomes: OnceLock<ByClass<Vec<Outcome>>>,
    assessment: OnceLock<Assessment>,
    clause_cache: Arc<ClauseCache>,
    /// Each clause's cover, if a join over facts decides it without the solver.
    cover_by_join: Vec<OnceLock<Option<Arc<ByClass<FixedBitSet>>>>>,
    /// Whether every clause calls only facts. Then no clause affects what another covers.
    needs_only_facts: OnceLock<bool>,
    covers: Vec<OnceLock<ByClass<FixedBitSet>>>,
    gains: Vec<OnceLock<Vec<Gain>>>,
    /// The positives that more than one clause proves.
    shared_positives: OnceLock<FixedBitSet>,
    problem: OnceLock<Problem>,
    /// For each clause, and each length of its body's prefix.
    suggestions: Vec<Vec<OnceLock<Vec<Candidate>>>>,
}

impl Analysis {
    pub fn new(task: Task, files: &Files) -> Self {
        Self::after(None, task, files)
    }

    /// Takes over from `previous`, the same task before an edit, the figures that still hold.
    pub fn after(previous: Option<&Self>, task: Task, files: &Files) -> Self {
        let clause_cache = |target: &Target| {
            let previous = previous.filter(|previous| previous.task.settings == task.settings)?;
            let earlier = previous.task.target(target.predicate).filter(|earlier| target.has_same_data(earlier))?;
            Some(previous.cache(earlier).clause_cache.clone())
        };
        let cache = |target: &Target| TargetCache {
            clause_cache: clause_cache(target).unwrap_or_default(),
            cover_by_join: vec![OnceLock::new(); target.theory.len()],
            needs_only_facts: OnceLock::new(),
            outcomes: OnceLock::new(),
            assessment: OnceLock::new(),
            covers: vec![OnceLock::new(); target.theory.len()],
            gains: vec![OnceLock::new(); target.theory.len()],
            shared_positives: OnceLock::new(),
            problem: OnceLock::new(),
            suggestions: target.theory.iter().map(|&id| vec![OnceLock::new(); task.clause(id).clause.size()]).collect(),
        };
        let (engine, caches) = (task.engine(&Cancel::default()), task.targets.iter().map(cache).collect());
        Self {
            task: Arc::new(task),
            files: files.clone(),
            engine,
            caches,
            types: OnceLock::new(),
            discovery: previous.map(|previous| previous.discovery.next()).unwrap_or_default(),
            diagnostics: Default::default(),
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Stops all work on the snapshot. Its figures are meaningless from then on.
    pub fn abandon(&self) {
        self.engine.cancel().cancel();
    }

    /// Whether a pass over the task's facts would be a noticeable delay.
    pub fn is_large(&self) -> bool {
        self.task.files.iter().map(|file| file.source.text().len_bytes()).sum::<usize>() > LARGE_TASK_BYTES
    }

    /// The patterns in the facts and what breaks them. `None` unless the task asks for them.
    pub fn discovery(&self) -> Option<&Discovery> {
        (self.task.settings.discover == Some(true)).then(|| self.discovery.settled(&self.task, self.engine.cancel()))
    }

    /// May go by the patterns from before an edit. A large task has none until [`Self::discovery`] has run once.
    pub fn quick_discovery(&self) -> Option<&Discovery> {
        let known = self.task.settings.discover.filter(|&is_on| is_on).map(|_| &self.discovery)?;
        known.provisional(&self.task, self.engine.cancel()).or_else(|| (!self.is_large()).then(|| self.discovery())?)
    }

    pub fn source(&self, file: FileId) -> &Arc<Source> {
        &self.task.files[file].source
    }

    pub fn place(&self, location: Location) -> Place {
        Place::in_task(&self.task, location)
    }

    /// The tree of the clause at `location`, with its spans.
    pub fn sentence(&self, location: Location) -> Option<Sentence> {
        self.source(location.file).sentence(location.span)
    }

    /// The span of each body literal. A grammar rule has none, since its literals are not written out.
    pub fn literal_spans(&self, written: &WrittenClause) -> Vec<Span> {
        let sentence = self.sentence(written.location);
        let spans: Vec<Span> = sentence.iter().flat_map(Sentence::body).map(|literal| literal.span).collect();
        if spans.len() == written.clause.body.len() { spans } else { Vec::new() }
    }

    pub fn theory<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = TheoryClause<'a>> + Clone {
        let clauses = target.theory.iter().map(|&id| self.task.clause(id));
        clauses.enumerate().map(move |(index, written)| TheoryClause { target, index, written })
    }

    /// The targets' clauses that stand in `file`.
    pub fn theory_in(&self, file: FileId) -> impl Iterator<Item = TheoryClause<'_>> {
        let clauses = self.task.targets.iter().flat_map(|target| self.theory(target));
        clauses.filter(move |clause| clause.written.location.file == file)
    }

    pub fn clause_at(&self, file: FileId, offset: usize) -> Option<TheoryClause<'_>> {
        self.theory_in(file).filter(|clause| clause.written.location.span.touches(offset)).last()
    }

    pub fn example_at(&self, file: FileId, offset: usize) -> Option<Example<'_>> {
        let location = Location { file, span: *self.source(file).clause_spans(Span::empty(offset)).last()? };
        self.task.targets.iter().find_map(|target| {
            let find = |is_positive, locations: &[Location]| {
                Some(Example { target, is_positive, index: locations.iter().position(|&known| known == location)? })
            };
            find(true, &target.examples.positive_locations).or_else(|| find(false, &target.examples.negative_locations))
        })
    }

    /// How each example's proof ends under the written theory.
    pub fn outcomes(&self, target: &Target) -> &ByClass<Vec<Outcome>> {
        self.cache(target).outcomes.get_or_init(|| {
            if self.task.labelled_table(target.predicate).is_some() {
                let (predictor, examples) = (Predictor::new(&self.engine, target.predicate), &target.examples);
                return ByClass {
                    positives: predictor.outcomes(&examples.positives),
                    negatives: predictor.outcomes(&examples.negatives),
                };
            }
            let joined: Option<Vec<_>> = self.theory(target).map(|clause| self.cover_by_join(clause)).collect();
            let prove = |is_positive: bool, examples: &[Value]| {
                let Some(covers) = &joined else { return coverage::outcomes(&self.engine, target.predicate, examples) };
                let mut outcomes = vec![Outcome::Failed; examples.len()];
                covers
                    .iter()
                    .flat_map(|cover| cover.of(is_positive).ones())
                    .for_each(|at| outcomes[at] = Outcome::Proved);
                outcomes
            };
            ByClass {
                positives: prove(true, &target.examples.positives),
                negatives: prove(false, &target.examples.negatives),
            }
        })
    }

    pub fn outcome(&self, example: Example) -> &Outcome {
        &self.outcomes(example.target).of(example.is_positive)[example.index]
    }

    /// A positive whose proof fails, or a negative that is proved. An unlabelled atom is never wrong.
    pub fn is_misclassified(&self, example: Example) -> bool {
        match self.outcome(example) {
            Outcome::Proved => !example.is_positive && !self.task.is_positive_only(example.target),
            Outcome::Failed => example.is_positive,
            Outcome::Undecided(_) | Outcome::Error(_) => false,
        }
    }

    /// The written theory's figures, on the whole of a closed world.
    pub fn assessment(&self, target: &Target) -> &Assessment {
        let cache = self.cache(target);
        cache.assessment.get_or_init(|| {
            let (ByClass { positives, negatives }, examples) = (self.outcomes(target), &target.examples);
            let labelling = Labelling {
                target: target.predicate,
                positives: &examples.positives,
                negatives: &examples.negatives,
                complement: cache.clause_cache.complement.get_or_init(|| self.task.complement(target)).as_ref(),
                function: self.task.output(target).map(|output| {
                    (output, examples.closed_world.map_or(examples.negatives.len() as f64, |world| world.size))
                }),
                is_positive_only: self.task.is_positive_only(target),
            };
            labelling.assess_outcomes(&self.engine, positives, negatives)
        })
    }

    pub fn confusion(&self, target: &Target) -> Confusion {
        self.assessment(target).confusion
    }

    /// The negatives, or unlabelled atoms, that the clause proves. In a sampled closed world they are those of
    /// [`Assessment::covered_negatives`].
    pub fn covered_negatives(&self, clause: TheoryClause) -> Vec<Value> {
        if !clause.target.examples.closed_world.is_some_and(|world| world.is_sampled) {
            return select(&clause.target.examples.negatives, &self.cover(clause).negatives);
        }
        let all = &self.assessment(clause.target).covered_negatives;
        match clause.target.theory.len() {
            1 => all.clone(),
            _ => select(all, &coverage::of_clause(&self.engine, clause.clause(), all)),
        }
    }

    /// The number of [`Self::covered_negatives`], scaled up if they are a sample.
    pub fn negatives_covered_by(&self, clause: TheoryClause) -> u64 {
        let covered = self.covered_negatives(clause).len();
        let is_sampled = clause.target.examples.closed_world.is_some_and(|world| world.is_sampled);
        (covered as f64 * if is_sampled { self.assessment(clause.target).weight } else { 1.0 }).round() as u64
    }

    /// The first clause that proves the example.
    pub fn prover<'a>(&'a self, example: Example<'a>) -> Option<TheoryClause<'a>> {
        self.theory(example.target).find(|&clause| self.cover(clause).of(example.is_positive).contains(example.index))
    }

    /// How many positives no other clause proves.
    pub fn covered_only_by(&self, clause: TheoryClause) -> usize {
        let shared = self.cache(clause.target).shared_positives.get_or_init(|| {
            let (mut once, mut twice) = (FixedBitSet::new(), FixedBitSet::new());
            for cover in self.theory(clause.target).map(|other| &self.cover(other).positives) {
                twice.union_with(&(&once & cover));
                once.union_with(cover);
            }
            twice
        });
        self.cover(clause).positives.difference_count(shared)
    }

    /// The examples that this clause proves, among those that the whole theory proves.
    pub fn cover(&self, clause: TheoryClause) -> &ByClass<FixedBitSet> {
        if let Some(cover) = self.cover_by_join(clause) {
            return cover;
        }
        self.cache(clause.target).covers[clause.index].get_or_init(|| {
            let (outcomes, examples) = (self.outcomes(clause.target), &clause.target.examples);
            let among_proved = |examples: &[Value], outcomes: &[Outcome]| {
                let proved: Vec<usize> = (0..examples.len()).filter(|&index| outcomes[index].is_proved()).collect();
                let mut cover = FixedBitSet::with_capacity(examples.len());
                if clause.target.theory.len() == 1 {
                    cover.extend(proved);
                } else {
                    let atoms: Vec<Value> = proved.iter().map(|&index| examples[index]).collect();
                    cover
                        .extend(coverage::of_clause(&self.engine, clause.clause(), &atoms).ones().map(|at| proved[at]));
                }
                cover
            };
            ByClass {
                positives: among_proved(&examples.positives, &outcomes.positives),
                negatives: among_proved(&examples.negatives, &outcomes.negatives),
            }
        })
    }

    /// The positives that the target's first `clauses` clauses do not prove.
    pub fn positives_left(&self, target: &Target, clauses: usize) -> Vec<Value> {
        let mut proved = FixedBitSet::with_capacity(target.examples.positives.len());
        self.theory(target).take(clauses).for_each(|clause| proved.union_with(&self.cover(clause).positives));
        proved.zeroes().map(|index| target.examples.positives[index]).collect()
    }

    /// The Foil_Gain of each body literal.
    pub fn gains(&self, clause: TheoryClause) -> &[Gain] {
        self.cache(clause.target).gains[clause.index].get_or_init(|| {
            let positives = self.positives_left(clause.target, clause.index);
            let tally = |examples| gain::tally(&self.engine, clause.clause(), examples);
            let count_negatives = || tally(&clause.target.examples.negatives);
            let negatives = match self.clause_cache(clause.target) {
                Some(clause_cache) => clause_cache.negative_bindings.get_or_compute(
                    clause.clause(),
                    self.engine.cancel(),
                    count_negatives,
                ),
                None => count_negatives(),
            };
            gain::of_tallies(&tally(&positives), &negatives)
        })
    }

    /// What the learners need. It has no time limit, and stops when the snapshot is abandoned.
    pub fn problem(&self, target: &Target) -> &Problem {
        self.cache(target).problem.get_or_init(|| {
            Problem::of(
                Data::of(&self.task, target),
                self.task.settings.clone(),
                Deadline::without_time_limit(self.engine.cancel()),
            )
        })
    }

    /// The best literals to follow the clause's first `length` body literals, by the same Foil_Gain as
    /// [`Self::gains`]. New variables are numbered from that prefix's `var_count`.
    pub fn suggestions(&self, clause: TheoryClause, length: usize) -> &[Candidate] {
        self.cache(clause.target).suggestions[clause.index][length].get_or_init(|| {
            let key = (clause.prefix(length), self.positives_left(clause.target, clause.index));
            let search = || suggest::literals_for(self.problem(clause.target), &key.0, &key.1, SUGGESTIONS);
            // A suggestion may call any rule of the background.
            let has_no_other_rule =
                self.task.targets.len() == 1 && self.task.clauses.len() == clause.target.theory.len();
            match self.clause_cache(clause.target).filter(|_| has_no_other_rule) {
                Some(clause_cache) => clause_cache.suggestions.get_or_compute(&key, self.engine.cancel(), search),
                None => search(),
            }
        })
    }

    /// The types that the data suggests, with those of `predicate` if it is a target.
    pub fn types(&self, predicate: Predicate) -> &Types {
        match self.task.target(predicate).or(self.task.targets.first()) {
            Some(target) => self.task.types(target),
            None => self.types.get_or_init(|| {
                Types::infer(
                    &self.task.program,
                    self.task.schema.as_deref(),
                    Predicate::new(sym::TRUE, 0),
                    &Examples::default(),
                )
            }),
        }
    }

    /// `None` unless the target's clauses call only facts.
    fn clause_cache(&self, target: &Target) -> Option<&ClauseCache> {
        let cache = self.cache(target);
        let needs_only_facts =
            || self.theory(target).all(|clause| coverage::needs_only_facts(&self.engine, clause.clause()));
        cache.needs_only_facts.get_or_init(needs_only_facts).then_some(&cache.clause_cache)
    }

    fn cover_by_join(&self, clause: TheoryClause) -> Option<&ByClass<FixedBitSet>> {
        let (clause_cache, examples) = (self.clause_cache(clause.target)?, &clause.target.examples);
        let join = |examples| coverage::of_join(&self.engine, clause.clause(), examples);
        let both =
            || Some(Arc::new(ByClass { positives: join(&examples.positives)?, negatives: join(&examples.negatives)? }));
        let cached = || clause_cache.covers.get_or_compute(clause.clause(), self.engine.cancel(), both);
        self.cache(clause.target).cover_by_join[clause.index].get_or_init(cached).as_deref()
    }

    fn cache(&self, target: &Target) -> &TargetCache {
        let position = self.task.targets.iter().position(|known| known.predicate == target.predicate);
        &self.caches[position.expect("a target comes from the analysed task")]
    }
}

impl<'a> TheoryClause<'a> {
    pub fn clause(&self) -> &'a Clause {
        &self.written.clause
    }

    /// The head and the first `length` body literals.
    pub fn prefix(&self, length: usize) -> Clause {
        Clause::new(self.clause().head.clone(), self.clause().body[..length].to_vec())
    }

    /// As messages count clauses, from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }
}

impl<'a> Example<'a> {
    /// The positives, then the negatives.
    pub fn all(target: &'a Target) -> impl Iterator<Item = Self> + Clone {
        let class = move |is_positive, count| (0..count).map(move |index| Self { target, is_positive, index });
        class(true, target.examples.positives.len()).chain(class(false, target.examples.negatives.len()))
    }

    pub fn atom(&self) -> Value {
        let examples = &self.target.examples;
        if self.is_positive { examples.positives[self.index] } else { examples.negatives[self.index] }
    }

    /// `None` for a negative from the closed world.
    pub fn location(&self) -> Option<Location> {
        let examples = &self.target.examples;
        let locations = if self.is_positive { &examples.positive_locations } else { &examples.negative_locations };
        locations.get(self.index).copied()
    }
}
