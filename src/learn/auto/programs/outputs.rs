//! Functions with two outputs, such as `partition/4`: each output gets a predicate of its own.

use itertools::Itertools;

use super::question::Question;
use super::synthesis::{self, Synthesis};
use super::{Candidate, alias};
use crate::learn::space::function::is_function;
use crate::learn::space::naming::invented_name;
use crate::logic::{Clause, Predicate, Term, Value};

/// A program for the last two arguments, if both follow from the others.
pub fn both_of_the_last_two(question: &Question, budget: u64) -> Option<Candidate> {
    let inputs = question.target.arity().checked_sub(2).filter(|&inputs| inputs > 0 && question.written.is_empty())?;
    let head = question.target.most_general_goal();
    let (mut main, mut helpers, mut bits) = (Clause::fact(head.clone()), Vec::new(), 0.0);
    for output in [inputs, inputs + 1] {
        let name = invented_name(question.problem.engine.program(), question.target, &helpers);
        let project =
            |example: &Value| Value::compound(name, &[&example.args()[..inputs], &[example.args()[output]]].concat());
        let part = Question {
            target: Predicate::new(name, inputs + 1),
            output: Some(inputs),
            positives: question.positives.iter().map(project).unique().collect(),
            negatives: Vec::new(),
            ..question.clone()
        };
        let mut synthesis = Synthesis::new(Some(part).filter(|part| is_function(&[inputs], &part.positives))?);
        synthesis.progress.beside.clone_from(&helpers);
        synthesis::in_rounds(std::slice::from_mut(&mut synthesis), budget / 2);
        synthesis.is_convincing().then(|| alias::prefer_recursion(&mut synthesis, budget / 2))?;
        let found = synthesis.progress.candidates.pop()?;
        main.body.push(Term::compound(name, (0..inputs).chain([output]).map(|at| head.args()[at].clone())));
        helpers.extend(found.clauses);
        bits += found.bits;
    }
    let clauses = [vec![main], helpers].concat();
    let derivation = "found a program for each of two outputs".into();
    let is_right = question.allows(&clauses) && question.first_miss(&clauses).is_none();
    is_right.then_some(Candidate { clauses, bits, outputs: vec![inputs, inputs + 1], notes: Vec::new(), derivation })
}
