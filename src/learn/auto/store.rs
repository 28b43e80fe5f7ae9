//! What the strategies share: the objective, a pool of clauses, and every theory so far with its cost.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::pool::Pool;
use super::programs;
use super::set_cover::{self, Selection};
use super::tuning::{CONVINCING, FAINT_HOPE, NOISY_BITS, STRONG_HOPE, WEIGHT};
use crate::engine::first_answers::{self, FirstAnswer};
use crate::engine::gain::Counts;
use crate::engine::{Outcome, coverage};
use crate::learn::Problem;
use crate::learn::objective::example_bits::{ExampleCode, Fit, OutputCode, Question, term_bits};
use crate::learn::objective::theory_bits::Vocabulary;
use crate::learn::space::refine::Refiner;
use crate::logic::{Clause, Value};

pub struct Store<'a> {
    pub problem: &'a Problem,
    pub refiner: &'a Refiner<'a>,
    pub pool: Pool<'a>,
    pub code: ExampleCode,
    /// The first has no clauses: it is the written theory alone, which every other follows.
    pub candidates: Vec<Candidate>,
    pub nearest_miss: Option<Clause>,
    /// What a strategy would tell the user, if nothing is found.
    pub advice: Option<String>,
    /// Whether any fact gives an example several values, once a strategy has looked.
    pub is_relational: Option<bool>,
    /// What making the last table took.
    pub table_work: u64,
    /// Whether rules over the table, and the beam's clauses, have ever given the best theory.
    pub has_table_helped: bool,
    pub has_beam_helped: bool,
    outputs: Option<OutputCode>,
    /// The negatives that the written theory already proves, and the examples that it leaves unresolved.
    excused: (u64, usize),
    offered: FxHashSet<Vec<Clause>>,
}

#[derive(Clone, Default)]
pub struct Candidate {
    pub clauses: Vec<Clause>,
    pub theory_bits: f64,
    pub generality_bits: f64,
    pub example_bits: f64,
    pub fit: Fit,
    /// The argument that it computes, if it is judged as a function.
    pub output: Option<usize>,
    pub notes: Vec<String>,
    /// No theory within the bias that fits has fewer literals.
    pub is_smallest: bool,
    /// Its clauses are one program, to be printed as they are.
    pub is_program: bool,
}

impl Candidate {
    /// `weight` is that of the theory's own bits.
    pub fn cost(&self, weight: f64) -> f64 {
        weight * (self.theory_bits + self.generality_bits) + self.example_bits
    }

    pub fn is_recursive(&self) -> bool {
        self.clauses.iter().any(Clause::is_recursive)
    }
}

impl<'a> Store<'a> {
    pub fn new(problem: &'a Problem, refiner: &'a Refiner<'a>) -> Self {
        let examples = [&problem.positives[..], &problem.negatives];
        let pool = Pool::new(
            problem,
            Vocabulary::new(&problem.program, problem.target, examples, &problem.bias, refiner.language.negation)
                .with_negatives(!problem.is_positive_only),
        );
        let outputs = problem
            .output
            .map(|output| OutputCode::new(problem.positives.iter().map(|example| example.args()[output])));
        let code = ExampleCode { totals: problem.totals(), ..pool.code };
        let mut store = Self {
            problem,
            refiner,
            pool,
            code,
            candidates: Vec::new(),
            nearest_miss: None,
            advice: None,
            is_relational: None,
            table_work: 0,
            has_table_helped: false,
            has_beam_helped: false,
            outputs,
            excused: (0, 0),
            offered: FxHashSet::from_iter([Vec::new()]),
        };
        let (mut written, unresolved) = store.run(&[]);
        if let Some((outputs, output)) = store.outputs.as_ref().zip(problem.output) {
            let spelled = problem.positives.iter().map(|example| outputs.bits(example.args()[output], None)).sum();
            store.code.question = Question::Function { spelled };
        } else {
            // No later clause can mend these, so they count against none.
            store.excused.0 = std::mem::take(&mut written.covers.negative);
            store.code.totals = Counts {
                positive: written.covers.positive + store.pool.code.totals.positive,
                negative: code.totals.negative - store.excused.0,
            };
        }
        store.excused.1 = unresolved;
        store.candidates.push(store.candidate(Vec::new(), written));
        store
    }

    /// Runs the theory on the examples, and keeps it unless it loops, throws or passes a stated bound.
    pub fn offer(&mut self, clauses: Vec<Clause>) -> Option<&mut Candidate> {
        let own = || clauses.iter().filter(|clause| clause.tabled().is_none());
        if !self.offered.insert(clauses.clone()) {
            return self.candidates.iter_mut().find(|known| known.clauses == clauses);
        }
        let (fit, unresolved) = self.problem.has_room_for(own()).then(|| self.run(&clauses))?;
        let is_tolerated = !own().any(Clause::is_recursive)
            || self.problem.closed_world.is_some()
            || self.problem.tolerates(fit.covers);
        if unresolved > self.excused.1 || !is_tolerated {
            return None;
        }
        Some(self.candidates.push_mut(self.candidate(clauses, fit)))
    }

    /// A program that its own search has run on every example, and has counted the bits of. It gives the terms in
    /// the examples, which any other theory would have to spell out.
    pub fn offer_program(&mut self, program: programs::Candidate) {
        let fit = Fit { covers: Counts { negative: 0, ..self.code.totals }, ..Fit::default() };
        let is_function = self.problem.closed_world.is_some() || self.problem.output.is_some();
        self.candidates.push(Candidate {
            theory_bits: program.bits,
            generality_bits: self.code.generality_bits(fit),
            example_bits: self.code.bits(fit) - term_bits(&self.problem.positives),
            fit,
            output: program.outputs.into_iter().exactly_one().ok().filter(|_| is_function),
            clauses: program.clauses,
            notes: program.notes,
            is_smallest: false,
            is_program: true,
        });
    }

    /// Like [`Self::offer`], but the clauses' own covers serve where nothing else has a say.
    pub fn offer_selection(&mut self, selection: &Selection) -> Option<&mut Candidate> {
        let clauses = selection.clauses(&self.pool);
        if self.problem.theory.is_empty() && self.problem.output.is_none() && self.offered.insert(clauses.clone()) {
            self.candidates.push(self.candidate(clauses.clone(), selection.fit));
        }
        self.offer(clauses)
    }

    /// Offers the pool's cheapest theory at this weight, and its shortest that covers no negative.
    pub fn select(&mut self, weight: f64) -> [Selection; 2] {
        let exact = set_cover::exact(&self.pool);
        if exact.chosen.len() > 1 && exact.chosen.len() as u64 >= exact.fit.covers.positive {
            self.offer_selection(&set_cover::exact_among(&self.pool, |entry| entry.covers.positive > 1));
        }
        let selections = [set_cover::cheapest(&self.pool, weight, &exact), exact];
        for selection in &selections {
            self.offer_selection(selection);
        }
        selections
    }

    /// Of equals, the first that was found.
    pub fn best(&self, weight: f64) -> &Candidate {
        let cheaper = |best: &'_ Candidate, other: &'_ Candidate| other.cost(weight) < best.cost(weight) - 1e-9;
        self.candidates.iter().fold(&self.candidates[0], |best, other| if cheaper(best, other) { other } else { best })
    }

    /// The best at the usual weight.
    pub fn leader(&self) -> &Candidate {
        self.best(WEIGHT)
    }

    pub fn least_cost(&self) -> f64 {
        self.leader().cost(WEIGHT)
    }

    pub fn is_fitted_by(&self, candidate: &Candidate) -> bool {
        self.code.is_fitted_by(candidate.fit)
    }

    /// Whether the best theory makes no mistake, even in a closed world.
    pub fn is_exact(&self) -> bool {
        let best = self.leader();
        self.is_fitted_by(best) && best.fit.covers.negative == 0
    }

    /// Whether what it leaves unexplained is so little that no other weight on the theory could matter much.
    pub fn is_nearly_right(&self) -> bool {
        !self.problem.is_handful() && self.leader().example_bits < FAINT_HOPE * self.code.bits_without_theory()
    }

    /// Whether it is also too short, for what it explains, to be an accident.
    pub fn is_settled(&self) -> bool {
        self.is_exact() && self.doubtful_bits() == 0.0
    }

    /// The bits that more search might save. Noise makes errors of both kinds, so those of one kind only are more
    /// likely a sign of something that has not been found.
    pub fn bits_at_stake(&self) -> f64 {
        let best = self.leader();
        if self.is_exact() {
            // With no bias, a handful of examples is quick to search and easy to fit by accident.
            let share = match self.problem.is_handful() {
                true if self.problem.bias.is_declared => FAINT_HOPE / 2.0,
                true => 2.0 * FAINT_HOPE,
                false => (self.doubtful_bits() / best.theory_bits.max(1.0)).max(FAINT_HOPE),
            };
            return share * self.doubtful_bits();
        }
        let (missed, wrong) =
            ((self.code.totals.positive - best.fit.covers.positive) as f64, best.fit.covers.negative as f64);
        let (benefit, bits) = (self.code.benefit_of_the_doubt(), best.example_bits.abs());
        let may_be_clean = self.problem.closed_world.is_none() && !self.problem.expects_noise();
        let one_sided = if may_be_clean { ((missed - wrong) / (missed + wrong + 1.0)).powi(4) } else { 0.0 };
        // One missed positive may be a slip. Several, beside no wrong negative, are a case that has not been found.
        let one_sided = if may_be_clean && wrong == 0.0 && missed > 1.0 { STRONG_HOPE } else { one_sided };
        // Where the theory explains little, errors of one kind are what any guess makes.
        let explained = if best.clauses.is_empty() {
            FAINT_HOPE
        } else {
            (1.0 - best.example_bits / self.code.bits_without_theory()).clamp(FAINT_HOPE, 1.0)
        };
        let unfitted = if self.problem.is_handful() && !self.is_fitted_by(best) { benefit } else { 0.0 };
        (one_sided * explained.powi(2) * bits).max(FAINT_HOPE * bits.min(NOISY_BITS)).max(unfitted)
    }

    fn doubtful_bits(&self) -> f64 {
        let best = self.leader();
        let Some(positions) = best.clauses.iter().map(|clause| self.pool.position(clause)).collect::<Option<Vec<_>>>()
        else {
            let is_convincing = self.candidates[0].example_bits >= CONVINCING * best.theory_bits;
            return if is_convincing { 0.0 } else { best.theory_bits };
        };
        let whole = Selection::of(&self.pool, positions);
        whole.bits - whole.convincing(&self.pool).bits
    }

    fn candidate(&self, clauses: Vec<Clause>, fit: Fit) -> Candidate {
        let (theory_bits, example_bits) = (self.pool.vocabulary.theory_bits(&clauses), self.code.bits(fit));
        // A clause for each positive is only a list of them, whatever it says.
        let is_a_list = clauses.len() > 1
            && clauses.len() as u64 >= fit.covers.positive
            && clauses.iter().all(|clause| clause.predicate() == Some(self.problem.target) && !clause.is_recursive());
        let example_bits = if is_a_list { self.code.label_bits(fit) } else { example_bits };
        Candidate {
            generality_bits: self.code.generality_bits(fit),
            clauses,
            theory_bits,
            example_bits,
            fit,
            output: self.problem.output,
            ..Candidate::default()
        }
    }

    /// With the number of examples whose proofs are undecided or raise an error.
    fn run(&self, clauses: &[Clause]) -> (Fit, usize) {
        let problem = self.problem;
        let engine = problem.engine_with(clauses);
        if let Some((outputs, output)) = self.outputs.as_ref().zip(problem.output) {
            let (answers, mut fit) =
                (first_answers::of(&engine, problem.target, output, &problem.positives), Fit::default());
            for (example, given) in problem.positives.iter().zip(answers.iter().map(FirstAnswer::output)) {
                let wanted = example.args()[output];
                fit.covers.positive += u64::from(given == Some(wanted));
                fit.covers.negative += u64::from(given.is_some_and(|given| given != wanted));
                fit.spelled += if given == Some(wanted) { 0.0 } else { outputs.bits(wanted, given) };
            }
            return (fit, answers.iter().filter(|answer| matches!(answer, FirstAnswer::Unresolved(_))).count());
        }
        let outcomes = |examples: &[Value]| coverage::outcomes_at_first_try(&engine, problem.target, examples);
        let [positives, negatives, unlabelled] =
            [&problem.positives, &problem.negatives, &problem.unlabelled.atoms].map(|examples| outcomes(examples));
        let proved = |outcomes: &[Outcome]| outcomes.iter().filter(|outcome| outcome.is_proved()).count() as u64;
        let covers =
            Counts { positive: proved(&positives), negative: proved(&negatives).saturating_sub(self.excused.0) };
        let unresolved = positives.iter().chain(&negatives).filter_map(Outcome::fault).collect_vec().len();
        (Fit { covers, unlabelled: proved(&unlabelled), spelled: 0.0 }, unresolved)
    }
}
