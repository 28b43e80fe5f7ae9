//! The Programs strategy: functions and tests of lists, numbers and other terms, from a few examples.
//!
//! With no bias, the target is read as a function or a test (`question`), expressions for it (`language`) are
//! searched shortest first (`synthesis`, `search`), and the best are written as clauses (`output`). `grammar` learns
//! non-terminals, and `declared` searches within the modes of a declared bias.

mod advice;
mod alias;
mod declared;
mod finishing;
mod grammar;
mod language;
mod output;
mod outputs;
mod question;
mod search;
mod synthesis;

use itertools::Itertools;

use self::question::Question;
use self::synthesis::{MAX_SYMBOLS, Synthesis};
use crate::learn::Problem;
use crate::logic::{Clause, Value};
use crate::task::Mode;

/// The work after which a search that finds nothing gives up: a few seconds.
pub const BUDGET: u64 = 80_000_000;
/// What the budget is divided by for a search that is less likely to pay.
const GLANCE: u64 = 8;
/// Fewer positives fit too many programs.
const MIN_POSITIVES: usize = 2;

#[derive(Default)]
pub struct Programs {
    /// Best first. They follow the written clauses. With no bias, each is right on every example.
    pub candidates: Vec<Candidate>,
    /// What to add, if there is no candidate.
    pub advice: Option<String>,
}

#[derive(Clone)]
pub struct Candidate {
    /// With their helpers, in the order in which they are to be printed.
    pub clauses: Vec<Clause>,
    /// Their description length.
    pub bits: f64,
    /// The arguments that the program computes from the others. A test has none.
    pub outputs: Vec<usize>,
    /// Sentences for the user, to be shown if this candidate is the result.
    pub notes: Vec<String>,
    /// How it was found, as a sentence for the viewer.
    pub derivation: String,
}

/// Whether a declared bias allows recursion or, with none, the examples hold terms or numbers to compute with.
pub fn applies(problem: &Problem) -> bool {
    if problem.bias.is_declared { problem.may_recurse() } else { has_terms(problem) || has_numbers(problem) }
}

fn has_terms(problem: &Problem) -> bool {
    problem.positives.iter().any(|example| example.depth() > 1)
}

fn has_numbers(problem: &Problem) -> bool {
    let is_number = |arg: &Value| arg.as_number().is_some();
    let computes = |example: &Value| {
        let args = example.args();
        args.last().is_some_and(is_number) && args.iter().filter(|arg| is_number(arg)).count() >= args.len().min(2)
    };
    problem.positives.iter().all(computes)
}

/// The shortest programs that `budget` finds. If the strategy does not [apply](applies), it looks for recursion
/// within the inferred modes.
pub fn learn(problem: &Problem, budget: u64) -> Programs {
    let has_patterns = declared::flat_head(problem).is_none() && has_terms(problem);
    if !applies(problem) || (problem.bias.is_declared && !has_patterns) {
        return Programs { candidates: declared::learn(problem, budget), advice: None };
    }
    let mut programs = synthesise(problem, if problem.bias.is_declared { budget / GLANCE } else { budget });
    // The file's predicates may also serve as relations with several answers, which no expression has.
    let is_own = |called| called != problem.target && problem.engine.program().definition(called).is_some();
    let has_relations = problem.bias.body.iter().filter_map(Mode::predicate).any(is_own);
    if programs.candidates.is_empty() && problem.may_recurse() && (has_relations || has_patterns) {
        let readings = Question::new(problem).likely_readings();
        let is_right = |found: &Candidate| readings.iter().any(|reading| reading.first_miss(&found.clauses).is_none());
        programs.candidates = declared::learn(problem, budget / 4).into_iter().filter(is_right).collect();
    }
    Programs { advice: programs.advice.filter(|_| programs.candidates.is_empty()), ..programs }
}

fn synthesise(problem: &Problem, budget: u64) -> Programs {
    let test = Question::new(problem);
    if test.positives.len() < MIN_POSITIVES {
        return Programs::advising(format!(
            "a program needs more than one example; add more positives of `{}`",
            test.target
        ));
    }
    if test.positives[MIN_POSITIVES - 1].size() > MAX_SYMBOLS {
        return Programs::advising(format!(
            "a search for a program starts from examples of at most {MAX_SYMBOLS} symbols; add some small ones"
        ));
    }
    // More clauses mend only what the written ones fail on.
    if !test.written.is_empty() && !test.first_miss(&[]).is_some_and(|miss| miss.is_failure) {
        return Programs::default();
    }
    if grammar::is_non_terminal(&test)
        && let Some(grammar) = grammar::learn(&test, f64::INFINITY, budget / 2)
    {
        return Programs { candidates: vec![grammar], advice: None };
    }
    let mut candidates = by_readings(&test, budget);
    if test.target.arity() == 1 {
        let bound = candidates.last().map_or(f64::INFINITY, |best| best.bits);
        candidates.extend(grammar::learn(&test, bound, budget / GLANCE));
    } else if candidates.last().is_some_and(|best| !best.outputs.is_empty())
        && let Some(both) = outputs::both_of_the_last_two(&test, budget / GLANCE)
    {
        candidates = vec![both];
    }
    candidates.reverse();
    if candidates.is_empty() {
        Programs::advising(advice::what_to_add(&test, budget / GLANCE))
    } else {
        Programs { candidates, advice: None }
    }
}

/// Best last.
fn by_readings(test: &Question, budget: u64) -> Vec<Candidate> {
    let likely = test.likely_readings();
    // Only then are other readings tried: a hard function often has an easy inverse, or an easy property.
    let is_doubtful = likely.first().is_none_or(Question::has_arbitrary_outputs) && test.negatives.is_empty();
    let at_a_glance = || best_reading(&likely, budget / GLANCE, Some(0.0));
    let as_likeliest = || best_reading(&likely, budget, None);
    let as_inverse = || {
        let mut candidates = best_reading(&test.other_readings(), budget / GLANCE, Some(0.0))?;
        for Candidate { outputs, notes, .. } in &mut candidates {
            notes.push(format!("`{}` is read as computing argument {} from the others", test.target, outputs[0] + 1));
        }
        Some(candidates)
    };
    let as_test =
        || has_terms(test.problem).then(|| best_reading(std::slice::from_ref(test), budget / GLANCE, None))?;
    let found = match is_doubtful {
        true => at_a_glance().or_else(as_inverse).or_else(as_test).or_else(as_likeliest),
        false => as_likeliest(),
    };
    found.unwrap_or_default()
}

/// The programs, best last, of the reading whose best saves most.
fn best_reading(readings: &[Question], budget: u64, least_saving: Option<f64>) -> Option<Vec<Candidate>> {
    let mut readings = readings.iter().cloned().map(Synthesis::new).collect_vec();
    synthesis::in_rounds(&mut readings, budget);
    let savings = readings.into_iter().filter_map(|reading| Some((reading.saving()?, reading)));
    let (_, mut best) =
        savings.filter(|(saving, _)| Some(*saving) >= least_saving).min_by(|a, b| b.0.total_cmp(&a.0))?;
    let doubt = advice::doubt(&best, budget / GLANCE);
    alias::prefer_recursion(&mut best, budget / 4);
    best.progress.candidates.iter_mut().for_each(|candidate| candidate.notes.extend(doubt.clone()));
    Some(best.progress.candidates)
}

/// The half-written clause `start`, finished as a program for the examples would have it.
pub fn finish(problem: &Problem, start: &Clause, budget: u64) -> Option<Clause> {
    learn(problem, budget).candidates.iter().find_map(|candidate| {
        // A clause that calls a helper is no use alone.
        let is_whole = candidate.clauses.iter().all(|clause| clause.predicate() == Some(problem.target));
        finishing::finished(start, &candidate.clauses).filter(|_| is_whole)
    })
}

impl Programs {
    fn advising(advice: String) -> Self {
        Self { candidates: Vec::new(), advice: Some(advice) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::Cancel;
    use crate::syntax::Source;
    use crate::task::{Files, Options, load, normalise};

    /// With a small budget, since a search that fails spends it all.
    fn advice(text: &str) -> String {
        let (path, mut files) = (normalise("task.pl".as_ref()), Files::default());
        files.set_buffer(path.clone(), Arc::new(Source::new(text)));
        let task = load(&files, &path, &Options::default()).unwrap();
        let found = learn(&Problem::new(&task, &task.targets[0], &Cancel::default()), BUDGET / 16);
        assert_eq!(found.candidates.len(), 0);
        found.advice.unwrap()
    }

    #[test]
    fn random_outputs_are_not_memorised() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut list = |length| format!("{:?}", (0..length).map(|_| random.u8(..100)).collect_vec());
        let text: String = (2..7).map(|length| format!("pos(f({}, {})).\n", list(length), list(3))).collect();
        assert!(advice(&text).starts_with("no short program fits the examples"));
    }

    #[test]
    fn an_example_with_a_slip_is_named() {
        let text = "pos(f(3, 93)). pos(f(5, 155)). pos(f(8, 842)). pos(f(11, 341)). pos(f(20, 620)). pos(f(2, 62)).";
        assert!(advice(text).contains("every example but `f(8, 842)`"));
    }
}
