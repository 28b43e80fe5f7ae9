//! What a function gives for each example's inputs: its first answer, with the output unbound.

use std::sync::Arc;

use super::solver::has_cut;
use super::{Engine, Fault, JoinResult, Limits, Outcome, Part, Query, rationing};
use crate::logic::{Clause, Predicate, Term, Value, sym};

#[derive(Clone, Debug, PartialEq)]
pub enum FirstAnswer {
    /// `clause` is the position of the rule that gave it, where the definition is a plain list of rules.
    Given {
        output: Value,
        clause: Option<u32>,
    },
    /// The goal fails, or leaves the output unbound.
    None,
    Unresolved(Arc<Fault>),
}

impl FirstAnswer {
    pub fn output(&self) -> Option<Value> {
        if let Self::Given { output, .. } = self { Some(*output) } else { None }
    }
}

/// Under the engine's own definition of `target`. The examples' own outputs are not looked at.
pub fn of(engine: &Engine, target: Predicate, output: usize, examples: &[Value]) -> Vec<FirstAnswer> {
    let parts = engine.program.definition(target).map_or(&[][..], |definition| definition.parts());
    let as_rule = |part: &Part| if let Part::Rule(rule) = part { constant_rule(&rule.clause, output) } else { None };
    let rules: Option<Vec<(Clause, Value)>> = parts.iter().map(as_rule).collect();
    let start = || {
        let queries = rules
            .as_ref()
            .map(|rules| rules.iter().map(|(test, given)| (Query::new(engine, test), *given)).collect::<Vec<_>>());
        ((queries, None), Vec::new())
    };
    let stretches =
        rationing::fold(examples, &engine.cancel, start, |(queries, solver), answers, example, runaways| {
            let limits = Limits::DEFAULT.after_runaways(runaways);
            let answer = queries.as_ref().and_then(|queries| by_joins(queries, example, limits)).unwrap_or_else(|| {
                let goal = with_output(example, output, Term::Var(0));
                let mut given = None;
                let outcome = solver.get_or_insert_with(|| engine.solver(limits)).solve(&goal, &[], |values| {
                    given = values[0].as_value();
                    false
                });
                match outcome {
                    Outcome::Undecided(fault) | Outcome::Error(fault) => FirstAnswer::Unresolved(fault),
                    _ => given.map_or(FirstAnswer::None, |output| FirstAnswer::Given { output, clause: None }),
                }
            });
            let has_run_away = matches!(&answer, FirstAnswer::Unresolved(fault) if fault.ball.is_none());
            answers.push(answer);
            has_run_away
        });
    let mut answers = stretches.concat();
    answers.resize(
        examples.len(),
        FirstAnswer::Unresolved(Arc::new(Fault { message: Fault::CANCELLED.into(), ball: None, culprit: None })),
    );
    answers
}

/// `example` with another term in one argument.
pub fn with_output(example: Value, position: usize, output: Term) -> Term {
    let mut args: Vec<Term> = example.args().iter().map(|&arg| arg.into()).collect();
    args[position] = output;
    example.predicate().map_or(example.into(), |target| Term::compound(target.name, args))
}

/// `None` if only the solver can say.
fn by_joins(queries: &[(Query, Value)], example: Value, limits: Limits) -> Option<FirstAnswer> {
    for (position, (query, output)) in (0..).zip(queries) {
        match query.search(example, &mut query.budget(limits)) {
            JoinResult::Found => return Some(FirstAnswer::Given { output: *output, clause: Some(position) }),
            JoinResult::Exhausted => {}
            JoinResult::Unsure => return None,
        }
    }
    Some(FirstAnswer::None)
}

/// A clause that gives a constant, in its head or after a last cut, as a test of the inputs and that constant.
fn constant_rule(clause: &Clause, output: usize) -> Option<(Clause, Value)> {
    let (mut args, cut) = (clause.head.args().into_owned(), Term::from(sym::CUT));
    let own = std::mem::replace(&mut args[output], Term::Var(clause.var_count()));
    let (body, given) = match &clause.body[..] {
        [body @ .., last, binding]
            if *last == cut && own.as_var().is_some_and(|var| clause.occurrences()[var as usize] == 2) =>
        {
            let [left, right] = binding.args_of(sym::UNIFY)?;
            (body, Some(right).filter(|_| left == own)?)
        }
        [body @ .., last] if *last == cut => (body, own),
        body => (body, own),
    };
    let test = Clause::new(Term::compound(clause.predicate()?.name, args), body.to_vec());
    Some((test, given.as_value()?)).filter(|_| !clause.is_recursive() && !body.iter().any(has_cut))
}
