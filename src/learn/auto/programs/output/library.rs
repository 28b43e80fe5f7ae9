//! The Prolog for each primitive, and the helpers that a theory must bring along for it.

use std::sync::LazyLock;

use itertools::Itertools;

use super::Writer;
use crate::engine::Program;
use crate::learn::auto::programs::language::Primitive;
use crate::logic::{Clause, Predicate, Symbol, Term};
use crate::syntax::read_term;

/// By primitive. The arguments are the variables 0 and 1, and the result is 2.
static GOALS: LazyLock<Vec<Term>> = LazyLock::new(|| {
    let goal = |primitive: &Primitive| read(&format!("A + B + R :- {}", primitive.prolog())).args()[1].clone();
    Primitive::ALL.iter().map(goal).collect()
});

static HELPERS: LazyLock<Vec<Clause>> = LazyLock::new(|| {
    let clauses = include_str!("helpers.pl").lines().filter(|line| !line.starts_with('%'));
    clauses.filter_map(|line| line.strip_suffix('.')).map(|clause| Clause::from_term(&read(clause))).collect()
});

fn read(text: &str) -> Term {
    read_term(text).expect("the primitives are valid Prolog").root.to_term()
}

pub fn goal(primitive: Primitive) -> &'static Term {
    &GOALS[primitive as usize]
}

/// Whether neither the file nor the target takes the name of a library predicate that the primitive needs.
pub fn is_available(primitive: Primitive, program: &Program, target: Predicate) -> bool {
    let is_free =
        |called: &Predicate| is_helper(*called) || (*called != target && program.definition(*called).is_none());
    needed_by(goal(primitive)).iter().all(is_free)
}

fn is_helper(predicate: Predicate) -> bool {
    definition(predicate).next().is_some()
}

fn definition(predicate: Predicate) -> impl Iterator<Item = &'static Clause> {
    HELPERS.iter().filter(move |clause| clause.predicate() == Some(predicate))
}

/// The predicates that `goal` calls, itself or through helpers.
fn needed_by(goal: &Term) -> Vec<Predicate> {
    let (mut needed, mut done) = (Vec::from_iter(goal.predicate()), 0);
    while let Some(&predicate) = needed.get(done) {
        let called = definition(predicate).flat_map(|clause| &clause.body).filter_map(Term::predicate);
        needed = needed.into_iter().chain(called).unique().collect();
        done += 1;
    }
    needed
}

impl Writer<'_> {
    /// Adds the helpers that a primitive's goal needs, and gives the goal as it must be called.
    pub(super) fn provide(&mut self, goal: &Term) -> Term {
        for clause in needed_by(goal).into_iter().flat_map(definition) {
            let clause =
                Clause::new(self.renamed(&clause.head), clause.body.iter().map(|goal| self.renamed(goal)).collect());
            if !self.helpers.contains(&clause) && !self.beside.contains(&clause) {
                self.helpers.push(clause);
            }
        }
        self.renamed(goal)
    }

    /// A helper whose name is taken gets the target's name in front.
    fn renamed(&self, goal: &Term) -> Term {
        let is_taken = |helper: Predicate| helper == self.target || self.program.definition(helper).is_some();
        match goal.predicate().filter(|&called| is_helper(called) && is_taken(called)) {
            Some(helper) => {
                let name = Symbol::new(&format!("{}_{}", self.target.name.name(), helper.name.name()));
                Term::compound(name, goal.args().iter().cloned())
            }
            None => goal.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::{Cancel, Engine, Limits, Outcome};
    use crate::learn::auto::programs::language::{Group, Store, Val};
    use crate::logic::{Value, sym};

    fn random_value(letter: char, random: &mut fastrand::Rng) -> Value {
        let successor = |inner, _| Value::compound(Symbol::new("s"), &[inner]);
        match letter {
            'N' if random.u8(..8) == 0 => Value::float(f64::from(random.i8(-4..9)) / 4.0),
            'N' => Value::int(random.i64(-2..6)),
            'T' => (0..random.u8(..4)).fold(Value::int(0), successor),
            'L' => {
                let item = random.choice(['N', 'N', 'I', 'P']).unwrap();
                Value::list(&(0..random.u8(..5)).map(|_| random_value(item, random)).collect_vec(), Value::NIL)
            }
            'P' => Value::list(&[random_value('N', random)].repeat(random.usize(..3)), Value::NIL),
            _ if random.bool() => Value::atom(random.choice(["a", "b"]).unwrap()),
            _ => random_value('N', random),
        }
    }

    /// Wherever the fast copy has a value, the Prolog goal has just that answer.
    #[test]
    fn each_primitive_agrees_with_its_prolog() {
        let engine = Engine::new(Arc::default(), Cancel::default()).with_theory(&HELPERS);
        let (mut random, mut store) = (fastrand::Rng::with_seed(0), Store::new());
        for &primitive in Primitive::ALL.iter().filter(|it| !matches!(it.group(), Group::Logic | Group::Hidden)) {
            let (params, result) = primitive.signature().split_once('>').unwrap();
            let mut compared = 0;
            for _ in 0..200 {
                let args = params.chars().map(|letter| random_value(letter, &mut random)).collect_vec();
                let inputs = [args[0], args[args.len() - 1]];
                let [a, b] = inputs.map(|arg| store.import(arg));
                let Some(fast) = primitive.apply(&mut store, a, b) else { continue };
                let mut answers = Vec::new();
                let outcome = engine.solver(Limits::DEFAULT).solve(goal(primitive), &inputs, |values| {
                    answers.push(if result == "B" { sym::TRUE.into() } else { values[0].clone() });
                    true
                });
                let expected = Vec::from_iter((fast != Val::FALSE).then(|| Term::from(store.export(fast))));
                assert_eq!((outcome, answers), (Outcome::Failed, expected), "{primitive:?} of {args:?}");
                compared += 1;
            }
            assert!(compared >= 20, "{primitive:?}");
        }
    }
}
