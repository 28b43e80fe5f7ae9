//! From a trace's steps, which hold only clauses, to frames with the covers and bindings worked out.

mod choice;
mod search;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use self::choice::Turn;
use self::search::Seed;
use super::bindings::Sample;
use super::data::{Cover, Example, Frame, Member, Origin, View};
use super::grid::Grid;
use super::{Recording, text, tree};
use crate::engine::gain::Counts;
use crate::engine::{Engine, coverage};
use crate::ide::{ByClass, Place};
use crate::learn::search::trace::{Operation, Step};
use crate::learn::space::naming;
use crate::learn::{Learned, Problem};
use crate::logic::{Clause, Term, Value};
use crate::task::{Bias, Location};

/// After this many frames of one pass, only the clauses that it accepts are shown.
const DETAILED_FRAMES: usize = 120;
/// After this many frames in all, only the result is.
const MAX_FRAMES: usize = 500;
const MAX_REWRITTEN: usize = 8;
/// Running a longer clause, such as one that Golem has yet to reduce, can take exponential time.
const MAX_RUN_LITERALS: usize = 10;
/// How many clauses of a theory are listed.
const MAX_MEMBERS: usize = 300;

pub struct Replay<'a> {
    pub recording: &'a Recording<'a>,
    /// Judges a clause as the learners do, but has no time limit.
    pub engine: Engine,
    pub bias: Bias,
    pub grid: Grid,
    pub frames: Vec<Frame>,
    /// What the theory so far covers of all the examples.
    pub settled: ByClass<FixedBitSet>,
}

impl<'a> Replay<'a> {
    pub fn new(recording: &'a Recording<'a>, problem: &Problem) -> Self {
        let (engine, grid) = (recording.task.engine(recording.cancel), Grid::new(problem));
        Self { recording, engine, bias: problem.bias.clone(), grid, frames: Vec::new(), settled: ByClass::default() }
    }

    pub fn play(&mut self, problem: &Problem, learned: &Learned, steps: &[Step]) {
        let invented = learned.clauses.iter().filter(|clause| clause.predicate() != Some(problem.target));
        self.engine = Engine::new(problem.with_positives_as_facts().program().clone(), self.recording.cancel.clone())
            .with_theory(&invented.cloned().collect_vec());
        let written = self.each_class(|examples| problem.proved_with(&[], examples));
        self.settled = written.clone();
        let (mut pass_start, mut seed, mut position) = (self.frames.len(), None, 0);
        while position < steps.len() && !self.recording.cancel.is_cancelled() {
            let (step, later) = (&steps[position], &steps[position + 1..]);
            let nodes = steps[position..].iter().map_while(|step| match step {
                Step::Node(node) => Some(node),
                _ => None,
            });
            let nodes = nodes.collect_vec();
            position += nodes.len().max(1);
            let is_landmark = matches!(step, Step::Start(_) | Step::Accept(_) | Step::Tree(_));
            let is_too_many = self.frames.len()
                >= if is_landmark { MAX_FRAMES } else { MAX_FRAMES.min(pass_start + DETAILED_FRAMES) };
            // The last step says how the search ended.
            if is_too_many && position < steps.len() {
                self.omit();
                continue;
            }
            let view = match step {
                Step::Start(algorithm) => {
                    (pass_start, seed, self.settled) = (self.frames.len(), None, written.clone());
                    View::Start { algorithm: algorithm.name(), theory: self.members(&self.engine, &problem.theory) }
                }
                Step::NewClause { uncovered } => {
                    seed = None;
                    View::NewClause { uncovered: *uncovered }
                }
                Step::Choice { clause, candidates, chosen, reason } => {
                    View::Choice(choice::view(self, &Turn { clause, candidates, chosen, reason: *reason }, later))
                }
                Step::Bottom { seed: example, clause } => {
                    View::Bottom(search::bottom(self, *seed.insert(Seed { example: *example, bottom: clause })))
                }
                Step::Node(_) => View::Search(search::view(self, seed, &nodes, next_accepted(later))),
                Step::Rewrite { from, to, operation } => self.rewrite(from, to, *operation),
                Step::Verdict(theory) => View::Verdict {
                    theory: theory
                        .iter()
                        .take(MAX_REWRITTEN)
                        .map(|clause| text::finished(clause, &self.bias))
                        .collect(),
                    left_out: theory.len().saturating_sub(MAX_REWRITTEN),
                    cover: self.quick_cover(theory),
                },
                Step::Tree(nodes) => View::Tree(tree::view(nodes)),
                Step::Accept(clause) => {
                    self.accept(clause);
                    continue;
                }
                Step::Remark(text) => View::Remark { text: text.clone() },
            };
            self.push(view);
        }
    }

    pub fn push(&mut self, view: View) {
        let settled = self.grid.encode(&self.grid.part_of(&self.settled));
        self.frames.push(Frame { settled, left: self.settled.positives.count_zeroes(..), view });
    }

    /// The cells in `cover`, less the positives that the theory has already set aside.
    pub fn open_cells(&self, cover: &FixedBitSet) -> impl Iterator<Item = usize> {
        cover.ones().filter(|&cell| {
            let cell = self.grid.cells[cell];
            !(cell.is_positive && self.settled.positives.contains(cell.index))
        })
    }

    /// `index` is the example's position in its class.
    pub fn example(&self, atom: Value, is_positive: bool, index: Option<usize>) -> Example {
        let target = self.recording.target;
        let location = index.and_then(|index| crate::ide::Example { target, is_positive, index }.location());
        let origin = location.map(|location| self.origin(location));
        Example { text: text::literal(&Term::thawed(atom), &[]), positive: is_positive, origin }
    }

    /// The first clauses of `theory`, which begins with the written ones.
    pub fn members(&self, engine: &Engine, theory: &[Clause]) -> Vec<Member> {
        let Recording { task, target, .. } = self.recording;
        let member = |(position, clause): (usize, &Clause)| {
            let member =
                self.member(clause, &self.each_class(|examples| coverage::of_clause(engine, clause, examples)));
            let Some(written) = target.theory.get(position).map(|&id| task.clause(id)) else { return member };
            let (clause, origin) = (text::clause(clause, &written.variables), Some(self.origin(written.location)));
            Member { clause, origin, ..member }
        };
        theory.iter().enumerate().take(MAX_MEMBERS).map(member).collect()
    }

    pub fn each_class<T>(&self, work: impl Fn(&[Value]) -> T) -> ByClass<T> {
        let examples = &self.recording.target.examples;
        ByClass { positives: work(&examples.positives), negatives: work(&examples.negatives) }
    }

    fn member(&self, clause: &Clause, cover: &ByClass<FixedBitSet>) -> Member {
        let count = |is_positive| cover.of(is_positive).count_ones(..) as u64;
        Member {
            clause: text::finished(clause, &self.bias),
            covers: (clause.predicate() == Some(self.recording.target.predicate))
                .then(|| Counts { positive: count(true), negative: count(false) }),
            cover: self.grid.encode(&self.grid.part_of(cover)),
            origin: None,
        }
    }

    fn origin(&self, location: Location) -> Origin {
        Origin {
            label: Place::in_task(self.recording.task, location).to_string(),
            link: (self.recording.link)(location),
        }
    }

    fn accept(&mut self, clause: &Clause) {
        let cover = self.each_class(|examples| coverage::of_clause(&self.engine, clause, examples));
        let cells = self.open_cells(&self.grid.part_of(&cover)).map(|cell| self.grid.cells[cell]).collect_vec();
        let bindings =
            Sample::new(&self.engine, clause, &cells, None).table(&naming::variable_names(clause, &self.bias));
        let newly_covered = cover.positives.difference_count(&self.settled.positives);
        self.push(View::Accept { member: self.member(clause, &cover), newly_covered, bindings });
        self.settled.positives.union_with(&cover.positives);
        self.settled.negatives.union_with(&cover.negatives);
    }

    fn rewrite(&self, from: &[Clause], to: &[Clause], operation: Operation) -> View {
        let (operation, story) = crate::viewer::steps::describe(operation);
        let own_names = |clause: &Clause| text::clause(clause, &naming::all_variable_names(clause, &self.bias));
        // A clause that only lost literals keeps its names, so that the page can show which.
        let rewritten = |clause: &Clause| match from {
            [old] if clause.literals().all(|literal| old.literals().contains(literal)) => {
                text::clause(clause, &naming::all_variable_names(old, &self.bias))
            }
            _ => own_names(clause),
        };
        View::Rewrite {
            operation,
            story,
            from: from.iter().take(MAX_REWRITTEN).map(own_names).collect(),
            to: to.iter().take(MAX_REWRITTEN).map(rewritten).collect(),
            left_out: from.len().saturating_sub(MAX_REWRITTEN) + to.len().saturating_sub(MAX_REWRITTEN),
            cover: self.quick_cover(to),
        }
    }

    /// `None` if it would take long to work out.
    fn quick_cover(&self, clauses: &[Clause]) -> Option<Cover> {
        let cover = clauses.iter().try_fold(FixedBitSet::new(), |cover, clause| {
            let is_runnable = clause.body.len() <= MAX_RUN_LITERALS;
            Some(&cover | &is_runnable.then(|| self.grid.quickly_covered_by(&self.engine, clause))??)
        });
        Some(self.grid.encode(&cover?))
    }

    fn omit(&mut self) {
        match self.frames.last_mut() {
            Some(Frame { view: View::Omitted { steps }, .. }) => *steps += 1,
            _ => self.push(View::Omitted { steps: 1 }),
        }
    }
}

/// The clause that the current round of the covering loop ends with.
fn next_accepted(later: &[Step]) -> Option<&Clause> {
    let mut round = later.iter().take_while(|step| !matches!(step, Step::NewClause { .. } | Step::Start(_)));
    round.find_map(|step| if let Step::Accept(clause) = step { Some(clause) } else { None })
}
