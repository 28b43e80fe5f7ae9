//! What the tests with and without SWI-Prolog share.

use hornsmith::engine::solver::is_protected;
use hornsmith::engine::{Part, Program, Relation, Rule};
use hornsmith::logic::{Clause, Predicate, STACK_BYTES, Symbol, Term, Value};
use hornsmith::syntax::{ItemKind, Source, read_term};

/// Seeds for a property test. `HORNSMITH_SEEDS=N` runs N times as many, and `HORNSMITH_FIRST_SEED` other ones.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = number("HORNSMITH_FIRST_SEED", 0);
    first..first + count * number("HORNSMITH_SEEDS", 1)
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
        let Some(predicate) = clause.predicate().filter(|&predicate| !is_protected(predicate)) else { continue };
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

pub fn renumbered(term: &Term) -> Term {
    Clause::fact(term.clone()).renumbered().head
}
