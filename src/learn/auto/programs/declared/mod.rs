//! Recursive programs over the literals that modes allow, and nothing else.
//!
//! A base clause may cover no example, so whole programs are searched, and really run: first skeletons that can
//! compute the positives, then tests in any of their clauses that reject the negatives.

mod beam;
mod helpers;
mod refinements;
mod sample;
mod score;
mod skeletons;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::beam::Plan;
use self::sample::{Sample, TOLERANT_EXAMPLES};
use self::score::Score;
use self::skeletons::Skeletons;
use super::Candidate;
use super::question::Question;
use crate::engine::gain::Counts;
use crate::engine::recursive::Flow;
use crate::learn::classic::{foil, progol};
use crate::learn::evaluate::Confusion;
use crate::learn::problem::Data;
use crate::learn::search::pruning;
use crate::learn::space::function::is_function;
use crate::learn::space::language::{Bounds, Language};
use crate::learn::{Goal, Problem, Request};
use crate::logic::{Clause, Value};
use crate::task::{Mode, Role};

/// Where the user states none.
const BOUNDS: Bounds = Bounds { max_body: 8, max_vars: 10, max_depth: 8 };
/// How many rows of a join count as one unit of the strategy's work.
const ROWS_PER_WORK: u64 = 5;
/// What the budget is divided by for FOIL.
const FOIL_SHARE: u64 = 12;
const MAX_RETRIES: usize = 8;
/// A program that is right on this share of many examples, with errors of both kinds, has met noise.
const ACCURACY_UNDER_NOISE: f64 = 0.75;

const QUICK: Plan = Plan { width: 4, largest_start: 8, keeps: 1.0, share: 0.01 };
/// Ever wider. Programs that must cover every positive are much quicker to rule out.
const THOROUGH: [Plan; 6] = [
    Plan { width: 12, largest_start: 10, keeps: 1.0, share: 0.03 },
    Plan { width: 2, largest_start: 7, keeps: 0.3, share: 0.02 },
    Plan { width: 8, largest_start: 8, keeps: 0.3, share: 0.1 },
    Plan { width: 40, largest_start: 11, keeps: 1.0, share: 0.2 },
    Plan { width: 30, largest_start: 9, keeps: 0.2, share: 0.3 },
    Plan { width: 200, largest_start: 12, keeps: 1.0, share: 0.4 },
];

/// Best first. Under noise they may get some examples wrong.
pub fn learn(problem: &Problem, budget: u64) -> Vec<Candidate> {
    let mut run = Run { problem, budget: budget * ROWS_PER_WORK, found: Vec::new(), is_settled: false };
    run.all_searches();
    run.found.into_iter().sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate).collect()
}

pub fn language(problem: &Problem) -> Language<'_> {
    Language::new(problem, BOUNDS)
}

/// The first head mode that has a variable for each argument.
pub fn flat_head(problem: &Problem) -> Option<&Mode> {
    let is_flat = |head: &&Mode| {
        head.goal == problem.target.most_general_goal() && head.slots.iter().all(|slot| slot.role != Role::Constant)
    };
    problem.bias.heads.iter().find(is_flat)
}

struct Run<'p> {
    problem: &'p Problem,
    /// In rows.
    budget: u64,
    /// With what each saves.
    found: Vec<(f64, Candidate)>,
    /// Whether a program is good enough to stop at.
    is_settled: bool,
}

/// One beam search after another.
#[derive(Clone, Copy)]
struct Stage<'a> {
    plans: &'a [Plan],
    /// The most literals in a skeleton's clause.
    largest_step: usize,
    /// Whether every other output for an example's inputs is wrong, and no other atom is.
    is_function: bool,
    /// What the problem's background has gained by invention.
    helper: &'a [Clause],
}

impl Run<'_> {
    fn all_searches(&mut self) {
        let problem = self.problem;
        let quick = Stage { plans: &[QUICK], largest_step: 5, is_function: false, helper: &[] };
        let mut plans = THOROUGH;
        // Among many examples, a wrong label is the likelier reason why the quick search failed.
        if problem.positives.len() >= 2 * TOLERANT_EXAMPLES {
            plans.swap(0, 1);
        }
        let thorough = Stage { plans: &plans, largest_step: 6, ..quick };
        if problem.closed_world.is_some() {
            self.beams(problem, Stage { is_function: true, ..quick });
            self.beams(problem, Stage { is_function: true, plans: &[THOROUGH[0], THOROUGH[3]], ..thorough });
        }
        // Nothing can refute a relation without negatives, so a longer search only finds odder ones.
        if problem.is_positive_only {
            return self.beams(problem, Stage { largest_step: 4, ..quick });
        }
        self.beams(problem, quick);
        let is_table = is_table(&problem.positives);
        if is_table {
            self.covering();
        }
        if problem.settings.invention == Some(true) && !self.is_settled {
            for (mode, helper) in helpers::recursive_tests(problem) {
                // Of two programs that are as good, the search keeps the one from the earlier modes.
                let mut data = Data::clone(&problem.with_background(&helper, Some(mode)));
                data.bias.body.rotate_left(1);
                self.beams(&problem.with_data(data), Stage { helper: &helper, ..quick });
            }
        }
        self.beams(problem, thorough);
        if !is_table {
            self.covering();
        }
    }

    /// The covering learners look recursive calls up among the positives, so a clause may make several. Progol
    /// also takes heads with patterns.
    fn covering(&mut self) {
        let (problem, request) = (self.problem, Request::new(Goal::Definition));
        if self.is_settled || problem.positives.len() < 3 {
            return;
        }
        let (learned, method) = match flat_head(problem) {
            Some(_) => (foil::learn_within(problem, &request, language(problem), self.budget / FOIL_SHARE), "FOIL"),
            None => (progol::learn(problem, &request), "Progol"),
        };
        if learned.clauses.iter().any(Clause::is_recursive) {
            self.offer(learned.clauses, Vec::new(), method, false);
        }
    }

    fn beams(&mut self, problem: &Problem, stage: Stage) {
        let Some(head) = flat_head(problem).filter(|_| !self.is_settled) else { return };
        let mut flows = flows(head, &problem.positives);
        flows.retain(|flow| !stage.is_function || is_function(&flow.outputs, &problem.positives));
        let probes = Sample::strict(problem, stage.is_function).smallest();
        let skeletons = |flow| Skeletons::new(problem, head, flow, &probes, stage.largest_step);
        let mut skeletons = flows.iter().map(skeletons).collect_vec();
        let mut strict = Sample::strict(problem, stage.is_function);
        for &plan in stage.plans {
            for (flow, skeletons) in flows.iter().zip(&mut skeletons) {
                let mut tolerant = Sample::tolerant(problem);
                let sample = if plan.keeps == 1.0 { &mut strict } else { &mut tolerant };
                let mut left = (self.budget as f64 * plan.share) as u64;
                for _ in 0..MAX_RETRIES {
                    let mut outcome = sample.search(flow, plan, left).run(skeletons);
                    left = left.saturating_sub(outcome.work);
                    let is_refuted = outcome.is_exact && sample.add_counterexamples(flow, &outcome.programs[0]);
                    if outcome.is_exact && !is_refuted {
                        let tighter = sample.with_one_answer(flow, plan, left, skeletons, &outcome.programs[0]);
                        outcome.programs = tighter.map_or(outcome.programs, |program| vec![program]);
                    }
                    let must_be_exact = stage.is_function || !stage.helper.is_empty();
                    let is_dismissed = (is_refuted && plan.keeps == 1.0 && left > 0)
                        || (must_be_exact && (is_refuted || !outcome.is_exact));
                    for program in outcome.programs.into_iter().filter(|_| !is_dismissed) {
                        let clauses = [&program, stage.helper].concat();
                        self.offer(
                            clauses,
                            flow.outputs.clone(),
                            "a beam search over whole programs",
                            stage.is_function,
                        );
                    }
                    if self.is_settled || problem.is_cancelled() {
                        return;
                    }
                    if left == 0 || !is_refuted {
                        break;
                    }
                }
            }
        }
    }

    fn offer(&mut self, clauses: Vec<Clause>, outputs: Vec<usize>, method: &str, is_function: bool) {
        let problem = self.problem;
        let clauses = Question::new(problem).without_written_cases(clauses);
        let negatives = if is_function { &[][..] } else { &problem.negatives };
        let confusion = Confusion::of(problem, &clauses, &problem.positives, negatives);
        let covers = Counts { positive: confusion.true_positives as u64, negative: confusion.false_positives as u64 };
        if self.is_settled || !problem.has_room_for(clauses.iter()) || !problem.tolerates(covers) {
            return;
        }
        let has_met_noise = problem.positives.len() >= 2 * TOLERANT_EXAMPLES
            && confusion.false_negatives.min(confusion.false_positives) > 0
            && confusion.balanced_accuracy() >= Some(ACCURACY_UNDER_NOISE);
        self.is_settled = confusion.errors() == 0 || has_met_noise;

        let language = Language { negation: true, ..Language::new(problem, Bounds::NONE) };
        let in_order = |clause: Clause| match clause.predicate() == Some(problem.target) {
            true => pruning::in_reading_order(&clause, &language, &problem.engine),
            false => clause,
        };
        let score = Score::on_all(problem);
        let saving = score.saving(covers, score.length(&clauses));
        let clauses = clauses.into_iter().map(in_order).collect_vec();
        let bits = clauses.iter().map(|clause| score::bits(clause, problem)).sum();
        let derivation = format!("found a recursive program within the modes by {method}");
        self.found.push((saving, Candidate { clauses, bits, outputs, notes: Vec::new(), derivation }));
    }
}

/// Whether the positives may hold the answers to their own recursive calls: they are about constants, or the parts
/// of their terms have examples too.
fn is_table(positives: &[Value]) -> bool {
    let arguments: FxHashSet<Value> = positives.iter().flat_map(|example| example.args()).copied().collect();
    let has_its_parts = |argument: &&Value| argument.args().last().is_none_or(|part| arguments.contains(part));
    let compound = || arguments.iter().filter(|argument| argument.is_compound());
    10 * compound().filter(has_its_parts).count() >= 9 * compound().count()
}

/// The declared directions. Without any: the last argument as the output if the others determine it, and no output.
fn flows(head: &Mode, positives: &[Value]) -> Vec<Flow> {
    let arity = head.slots.len();
    let with_outputs = |is_output: &dyn Fn(usize) -> bool| {
        let (outputs, inputs) = (0..arity).partition(|&position| is_output(position));
        Flow { inputs, outputs }
    };
    let mut flows = match head.slots.iter().all(|slot| slot.role != Role::Either) {
        true => vec![with_outputs(&|position| head.slots[position].role == Role::Output)],
        false => {
            let last = Some(with_outputs(&|position| position + 1 == arity));
            let function = last.filter(|flow| arity > 1 && is_function(&flow.outputs, positives));
            function.into_iter().chain([with_outputs(&|_| false)]).collect()
        }
    };
    flows.retain(|flow| flow.inputs.len().max(flow.outputs.len()) <= Flow::MAX_ARGUMENTS);
    flows
}
