//! Mutation fuzzing. By default it is brief; `HORNSMITH_SEEDS=1000` makes it a long run.

use fastrand::Rng;
use hornsmith::engine::solver::provided_predicates;
use hornsmith::engine::{Cancel, Limits, Outcome, Solver};
use hornsmith::logic::{Clause, Term};
use hornsmith::syntax::{ItemKind, Source, write_term};

use crate::common::{goal, program, renumbered, seeds, term, with_large_stack};
use crate::concrete::samples;
use crate::generate::{self, pick};
use crate::reading::contents;

fn excerpt<'a>(rng: &mut Rng, samples: &'a [String], most: usize) -> &'a [u8] {
    let sample = samples[rng.usize(..samples.len())].as_bytes();
    let start = rng.usize(..=sample.len().saturating_sub(most / 2));
    &sample[start..sample.len().min(start + rng.usize(..=most))]
}

fn mutated(rng: &mut Rng, original: &[u8], samples: &[String]) -> String {
    let mut bytes = original.to_vec();
    for _ in 0..rng.u8(1..6) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..4));
        let replacement = match rng.u8(..4) {
            0 => vec![rng.u8(..)],
            1 => pick(rng, r#"' " ` \ . , ( ) [ ] { } | /* */ % 0' _ - ? # :- \x \u 1e ! é"#).into(),
            2 => excerpt(rng, samples, 12).to_vec(),
            _ => Vec::new(),
        };
        bytes.splice(start..end, replacement);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn reader() {
    with_large_stack(|| {
        let samples = samples();
        for seed in seeds(3000) {
            let rng = &mut Rng::with_seed(seed);
            let original = excerpt(rng, &samples, 300);
            let text = mutated(rng, original, &samples);
            let source = Source::new(&text);
            let items = contents(&source);
            assert_eq!(items, contents(&Source::with_block_size(&text, rng.usize(1..40))), "{text:?}");
            for (span, kind) in items {
                assert!(text.get(span.range()).is_some(), "{text:?}");
                match kind {
                    ItemKind::Invalid(error) => assert!(text.get(error.span.range()).is_some(), "{text:?}"),
                    ItemKind::Clause(read, _) => {
                        assert_eq!(source.sentence(span).map(|it| it.root.to_term()).as_ref(), Some(&read), "{text:?}");
                        assert_eq!(term(&write_term(&read, &[])), renumbered(&read), "{text:?}");
                    }
                    _ => {}
                }
            }
        }
    });
}

const ARGUMENTS: &str = r#"X X X Y Y Z Z [] [X] [X|Y] [a,b] [2,1.0,X] [a-1,b-Y] a '' ab é "s" 0 1 2 -1 2.5 1.5NaN 1.0Inf
    1114112 9223372036854775807 -9223372036854775808 100000000000000000000 f(X) X-Y X^Y X+1 X**Y X<<Y X/Y X:Y (X,Y)
    (X;Y) ! true e(X,Y) p1(X) p2 t0(X,Y) call(X) [X]>>Y atom(X) count max(X) @< "~w" t"#;

#[test]
fn solver() {
    with_large_stack(|| {
        let (samples, provided, cancel) = (samples(), provided_predicates(), Cancel::default());
        let arguments: Vec<Term> =
            goal(&format!("f({})", ARGUMENTS.split_whitespace().collect::<Vec<_>>().join(", "))).args().to_vec();
        for seed in seeds(300) {
            let rng = &mut Rng::with_seed(seed);
            let original = generate::facts(rng) + &generate::rules(rng) + &generate::tabled_rules(rng);
            let text = mutated(rng, original.as_bytes(), &samples);
            let program = program(&text);
            let mut reused = Solver::new(&program, Limits { steps: 2000 }, &cancel);
            for _ in 0..20 {
                let mut literal = |_| {
                    let predicate = match rng.u8(..4) {
                        0 => *rng.choice(program.predicates()).unwrap_or(&provided[0]),
                        1 => term("_ = _").predicate().unwrap(),
                        _ => *rng.choice(&provided).unwrap(),
                    };
                    Term::compound(
                        predicate.name,
                        (0..predicate.arity()).map(|_| rng.choice(&arguments).unwrap().clone()),
                    )
                };
                let query = Term::conjunction(&[0, 1, 2].map(&mut literal)[seed as usize % 3..]);
                let outcome = reused.solve(&query, &[], |_| true);
                let fresh = Solver::new(&program, Limits { steps: 2000 }, &cancel).solve(&query, &[], |_| true);
                assert_eq!(outcome, fresh, "{query} in {text}");
                // The same goal as the body of a rule, which is compiled and not called.
                let rule = hornsmith::engine::Rule {
                    clause: Clause::new(term("query_as_a_rule"), query.conjuncts()),
                    id: None,
                };
                let compiled = Solver::new(&program.with_rules([rule]), Limits { steps: 9000 }, &cancel).solve(
                    &term("query_as_a_rule"),
                    &[],
                    |_| true,
                );
                let may_cut = query.to_string().contains(['!', '|', ';', ':', '>']);
                assert!(
                    outcome != Outcome::Failed || compiled == outcome || may_cut,
                    "{query}: {compiled:?} in {text}"
                );
            }
        }
    });
}
