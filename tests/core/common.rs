//! What the tests with and without SWI-Prolog share.

use hornsmith::engine::{Cancel, Limits, Outcome, Part, Program, Relation, Rule, Solver};
use hornsmith::logic::{Clause, Predicate, STACK_BYTES, Symbol, Term, Value, sym};
use hornsmith::syntax::{ItemKind, Source, read_term};

pub const MOST_ANSWERS: usize = 30;

/// Seeds for a property test. `HORNSMITH_SEEDS=N` runs N times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("HORNSMITH_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

pub fn with_large_stack(test: impl FnOnce() + Send + 'static) {
    // Only the first test to come here sets up the pool.
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global().ok();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

pub fn term(text: &str) -> Term {
    read_term(text).unwrap_or_else(|error| panic!("{text}: {}", error.message)).root.to_term()
}

/// Reads a goal with CLP(FD)'s operators.
pub fn goal(text: &str) -> Term {
    let source = Source::new(&format!(":- use_module(library(clpfd)).\n:- {text}\n."));
    match source.items().nth(1).map(|item| item.kind) {
        Some(ItemKind::Directive(goal)) => goal,
        other => panic!("{text}: {other:?}"),
    }
}

/// Obeys `table` and `dynamic`, and stores neighbouring ground facts as one relation.
pub fn program(text: &str) -> Program {
    let source = Source::new(text);
    let mut program = Program::default();
    let mut clauses = Vec::new();
    for item in source.items() {
        match item.kind {
            ItemKind::Clause(term, _) => clauses.push((item.span, Clause::from_term(&term))),
            ItemKind::Directive(directive) => declare(&mut program, &directive),
            _ => {}
        }
    }
    for (start, run) in source.fact_runs() {
        clauses.extend((0..run.rows()).map(|row| (run.span(start, row), Clause::fact(run.fact(row).into()))));
    }
    clauses.sort_by_key(|(span, _)| *span);
    let mut definitions: Vec<(Predicate, Vec<Clause>)> = Vec::new();
    for (_, clause) in clauses {
        let Some(predicate) = clause.predicate() else { continue };
        match definitions.iter_mut().find(|(known, _)| *known == predicate) {
            Some((_, clauses)) => clauses.push(clause),
            None => definitions.push((predicate, vec![clause])),
        }
    }
    let fact = |clause: &Clause| clause.head.as_value().filter(|_| clause.body.is_empty());
    for (predicate, clauses) in definitions {
        let part = |run: &[Clause]| match run.iter().map(fact).collect::<Option<Vec<Value>>>() {
            Some(facts) => Part::Facts(Relation::of_facts(predicate.arity(), &facts).into()),
            None => Part::Rule(Rule { clause: run[0].clone(), id: None }),
        };
        program.define(predicate, clauses.chunk_by(|a, b| fact(a).and(fact(b)).is_some()).map(part).collect());
    }
    program
}

fn declare(program: &mut Program, directive: &Term) {
    let predicates = |name| {
        let lists = directive.args_of::<1>(Symbol::new(name)).into_iter().flatten();
        lists.flat_map(|list| list.conjuncts()).filter_map(|indicator| Predicate::from_indicator(&indicator))
    };
    predicates("table").for_each(|predicate| program.table(predicate));
    predicates("dynamic").for_each(|predicate| program.define(predicate, Vec::new()));
}

/// A list with the values of the goal's variables at each answer. If the search does not simply
/// run out, it ends in `thrown(Formal)` or `undecided`.
pub fn answers(program: &Program, goal: &Term) -> Vec<Term> {
    let mut answers = Vec::new();
    let outcome = Solver::new(program, Limits::DEFAULT, &Cancel::default()).solve(goal, &[], |values| {
        answers.push(Term::list(values.iter().cloned(), Value::NIL.into()));
        answers.len() < MOST_ANSWERS
    });
    match outcome {
        Outcome::Proved | Outcome::Failed => {}
        Outcome::Undecided(_) => answers.push(Symbol::new("undecided").into()),
        Outcome::Error(fault) => {
            let ball = fault.ball.clone().unwrap();
            let formal = ball.args_of(sym::ERROR).map_or(ball, |[formal, _]| formal);
            answers.push(Term::compound(Symbol::new("thrown"), [formal]));
        }
    }
    answers.iter().map(renumbered).collect()
}

pub fn renumbered(term: &Term) -> Term {
    Clause::fact(term.clone()).renumbered().head
}
