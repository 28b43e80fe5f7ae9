//! Every good clause that any search has found, with what it covers.

use fixedbitset::FixedBitSet;

use crate::engine::coverage;
use crate::engine::gain::Counts;
use crate::learn::Problem;
use crate::learn::objective::example_bits::{ExampleCode, Question, term_bits};
use crate::learn::objective::theory_bits::Vocabulary;
use crate::logic::{Clause, FxIndexMap, canonical};

pub struct Pool<'a> {
    pub problem: &'a Problem,
    pub vocabulary: Vocabulary<'a>,
    /// For atoms, whatever the question: the other outputs of a function's inputs are its negatives.
    pub code: ExampleCode,
    /// The positives that the written clauses leave. Entries' covers hold no others.
    pub needed: FixedBitSet,
    /// By canonical form.
    pub entries: FxIndexMap<Clause, Entry>,
}

pub struct Entry {
    pub clause: Clause,
    pub bits: f64,
    pub positives: FixedBitSet,
    pub negatives: FixedBitSet,
    pub unlabelled: FixedBitSet,
    pub covers: Counts,
    /// Whether it is within the bounds that the user stated.
    pub is_tolerated: bool,
}

impl Entry {
    pub fn is_exact(&self) -> bool {
        self.is_tolerated && self.covers.negative == 0
    }
}

impl<'a> Pool<'a> {
    pub fn new(problem: &'a Problem, vocabulary: Vocabulary<'a>) -> Self {
        let (needed, unlabelled) = (problem.uncovered(), &problem.unlabelled);
        let question = match problem.closed_world {
            Some(world) => Question::Relation {
                per_negative: (world.size / problem.negatives.len().max(1) as f64).max(1.0),
                is_closed: !problem.is_positive_only,
            },
            None => Question::Test {
                unlabelled: unlabelled.size,
                per_unlabelled: unlabelled.size / unlabelled.atoms.len().max(1) as f64,
            },
        };
        let totals = Counts { positive: needed.count_ones(..) as u64, ..problem.totals() };
        let code = ExampleCode {
            question,
            term_bits: if problem.bias.is_declared { term_bits(&problem.positives) } else { 0.0 },
            totals,
            recall_weight: problem.settings.recall_weight.filter(|&weight| weight > 0.0).unwrap_or(1.0),
        };
        Self { problem, vocabulary, code, needed, entries: FxIndexMap::default() }
    }

    pub fn position(&self, clause: &Clause) -> Option<usize> {
        self.entries.get_index_of(&canonical(clause))
    }

    pub fn add(&mut self, clause: Clause) -> &Entry {
        let problem = self.problem;
        self.entries.entry(canonical(&clause)).or_insert_with(|| {
            let [mut positives, negatives, unlabelled] =
                [&problem.positives, &problem.negatives, &problem.unlabelled.atoms]
                    .map(|examples| coverage::of_clause(&problem.engine, &clause, examples));
            positives.intersect_with(&self.needed);
            let covers =
                Counts { positive: positives.count_ones(..) as u64, negative: negatives.count_ones(..) as u64 };
            let (bits, is_tolerated) = (self.vocabulary.clause_bits(&clause), problem.tolerates(covers));
            Entry { clause, bits, positives, negatives, unlabelled, covers, is_tolerated }
        })
    }

    /// About what adding one clause takes.
    pub fn work_per_entry(&self) -> u64 {
        (self.problem.totals().total() + self.problem.unlabelled.atoms.len() as u64) * 2 + 200
    }
}
