//! The learners, and what they share.

mod auto;
pub mod classic;
mod diagnose;
pub mod discover;
pub mod evaluate;
pub mod objective;
mod problem;
#[cfg(test)]
mod random_task;
pub mod search;
pub mod space;
pub mod suggest;
mod targets;

pub use problem::{Data, Deadline, Problem, StopReason};
pub use search::request::{Goal, Learned, Progress, Request, Unfit};
pub use targets::learn_each;

use self::classic::{attribute, cigol, foil, golem, progol};
use self::search::{pruning, refutation, required_types, verify};
use self::space::language::{Bounds, Language};
use crate::task::Algorithm;

/// Learns clauses to follow the problem's written ones.
pub fn learn(problem: &Problem, algorithm: Algorithm, request: &Request) -> Result<Learned, Unfit> {
    if problem.positives.is_empty() {
        return Err(Unfit(format!(
            "`{}` has no positive example; add some, such as `pos({}).`",
            problem.target,
            sample_atom(problem)
        )));
    }
    let relabelled = classic::with_constant_label(problem, algorithm);
    let problem = relabelled.as_ref().unwrap_or(problem);
    let verified = |training: &Problem| {
        let mut learned = run_learner(training, algorithm, request)?;
        required_types::supply(training, &mut learned);
        if algorithm != Algorithm::Auto {
            learned.output = problem.output;
        }
        verify::verify(problem, &request.goal, &mut learned);
        Ok(learned)
    };
    let mut learned = match attribute::ignores_negatives(problem, algorithm) {
        true => verified(problem)?,
        false => refutation::with_counterexamples(problem, request, verified)?,
    };
    learned.stop = problem.deadline.reached().unwrap_or(learned.stop);
    if !learned.stop.is_early() {
        diagnose::explain_shortfall(problem, algorithm, request, &mut learned);
    }
    Ok(learned)
}

fn run_learner(problem: &Problem, algorithm: Algorithm, request: &Request) -> Result<Learned, Unfit> {
    let mut learned = match algorithm {
        Algorithm::Auto if matches!(request.goal, Goal::Definition) => return Ok(auto::learn(problem, request)),
        Algorithm::Auto => auto::learn(problem, request),
        Algorithm::Foil => foil::learn(problem, request),
        // Only a top-down search can finish a half-written clause.
        Algorithm::Progol | Algorithm::Golem | Algorithm::Cigol if request.start().is_some() => {
            foil::learn(problem, request)
        }
        Algorithm::Progol => progol::learn(problem, request),
        Algorithm::Golem => return Ok(golem::learn(problem, request)),
        Algorithm::Cigol => return Ok(cigol::learn(problem, request)),
        Algorithm::Cn2 => return attribute::learn(problem, algorithm, request, attribute::cn2::learn),
        Algorithm::Aq => return attribute::learn(problem, algorithm, request, attribute::aq::learn),
        Algorithm::Id3 => return attribute::learn(problem, algorithm, request, attribute::id3::learn),
        Algorithm::C45 => return attribute::learn(problem, algorithm, request, attribute::c45::learn),
    };
    if request.start().is_none() && !learned.is_program {
        let language = Language { negation: true, ..Language::new(problem, Bounds::NONE) };
        for clause in learned.clauses.iter_mut().chain(&mut learned.alternatives) {
            *clause = pruning::in_reading_order(clause, &language, &problem.engine);
        }
    }
    Ok(learned)
}

fn sample_atom(problem: &Problem) -> String {
    problem.target.most_general_goal().to_string().to_lowercase()
}
