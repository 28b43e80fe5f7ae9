//! Properties of the least general generalisation and of inverse resolution.

use hornsmith::logic::inverse::{absorb_fact, absorb_rule, identify, intra_construct, resolve};
use hornsmith::logic::subsumption::subsumes;
use hornsmith::logic::{Clause, Symbol, Term, Value, lgg};
use itertools::Itertools;

use crate::classic_tasks::clause;

const CASES: u64 = 2000;

struct Random(fastrand::Rng);

impl Random {
    fn term(&mut self, vars: u32) -> Term {
        match self.0.usize(..8) {
            0 => Term::compound(Symbol::new("f"), [self.term(vars)]),
            3.. if vars > 0 => Term::Var(self.0.u32(..vars)),
            _ => Value::atom(["a", "b", "c"][self.0.usize(..3)]).into(),
        }
    }

    fn literal(&mut self, names: &[&str], vars: u32) -> Term {
        Term::compound(Symbol::new(names[self.0.usize(..names.len())]), [self.term(vars), self.term(vars)])
    }

    fn clause(&mut self, head: &str) -> Clause {
        let body = (0..self.0.usize(1..4)).map(|_| self.literal(&["r", "s", "t"], 4)).unique().collect();
        Clause::new(self.literal(&[head], 4), body).renumbered()
    }

    /// `p :- q, B` and `q :- A`, with their resolvent `p :- A, B`.
    fn resolution(&mut self) -> [Clause; 3] {
        let (mut parent, mut rule) = (self.clause("p"), self.clause("q"));
        let call = Term::compound(Symbol::new("q"), [0, 1].map(Term::Var));
        parent.body.insert(0, call.clone());
        rule.head = call;
        let resolvent = resolve(&parent, 0, &rule).unwrap();
        [parent, rule, resolvent]
    }
}

fn cases() -> impl Iterator<Item = Random> {
    (0..CASES).map(|seed| Random(fastrand::Rng::with_seed(seed)))
}

/// The same but for the variables' names and the literals' order, by trying every order.
fn are_variants(a: &Clause, b: &Clause) -> bool {
    let [own, other] = [a, b].map(|clause| clause.body.iter().unique().cloned().collect_vec());
    let wanted = Clause::new(b.head.clone(), other).renumbered();
    own.iter().cloned().permutations(own.len()).any(|body| Clause::new(a.head.clone(), body).renumbered() == wanted)
}

fn resolves_to(parent: &Clause, rule: &Clause, input: &Clause) -> bool {
    (0..parent.body.len())
        .filter_map(|position| resolve(parent, position, rule))
        .any(|resolvent| are_variants(&resolvent, input))
}

#[test]
fn a_generalisation_subsumes_both_of_its_inputs() {
    for mut random in cases() {
        let [left, right] = [random.clause("p"), random.clause("p")];
        let general = lgg::of_clauses(&left, &right).unwrap();
        let reduced = lgg::reduced(&general);
        for (general, specific) in [(&general, &left), (&general, &right), (&reduced, &general), (&general, &reduced)] {
            assert!(subsumes(general, specific).is_some(), "{general} should subsume {specific}");
        }
    }
}

#[test]
fn every_common_generalisation_subsumes_the_least() {
    for mut random in cases() {
        let common = random.clause("p");
        let [left, right] = [(); 2].map(|()| {
            let values = [(); 4].map(|()| random.term(3));
            common.map_vars(&mut |var| values[var as usize].clone()).with_literal(random.literal(&["r", "s"], 3))
        });
        assert!(subsumes(&common, &lgg::of_clauses(&left, &right).unwrap()).is_some(), "{left} and {right}");
    }
}

#[test]
fn resolving_an_absorbed_fact_gives_back_the_clause() {
    for mut random in cases() {
        let (input, fact) = (random.clause("p"), random.literal(&["u"], 0).as_value().unwrap());
        let lifted = fact.args().iter().copied().filter(|_| random.0.bool()).collect_vec();
        let absorbed = absorb_fact(&input, fact, &lifted);
        assert!(resolves_to(&absorbed, &Clause::fact(fact.into()), &input), "{input} with {fact} gave {absorbed}");
    }
}

#[test]
fn absorption_and_identification_undo_a_resolution() {
    for mut random in cases().take(600) {
        let [parent, rule, resolvent] = random.resolution();
        let (absorbed, identified) = (absorb_rule(&resolvent, &rule), identify(&resolvent, &parent));
        assert!(!absorbed.is_empty() && !identified.is_empty(), "{parent} with {rule}");
        assert!(absorbed.iter().all(|new| resolves_to(new, &rule, &resolvent)), "{resolvent} with {rule}");
        assert!(identified.iter().all(|new| resolves_to(&parent, new, &resolvent)), "{resolvent} with {parent}");
    }
}

#[test]
fn resolving_an_intra_construction_gives_back_both_clauses() {
    let mut constructed = 0;
    for mut random in cases() {
        let first = random.clause("p");
        let second = if random.0.bool() {
            random.clause("p")
        } else {
            first.without_literal(0).with_literal(random.literal(&["u"], 5))
        };
        if let Some([parent, one, other]) = intra_construct(&first, &second, Symbol::new("new")) {
            assert!(
                resolves_to(&parent, &one, &first) && resolves_to(&parent, &other, &second),
                "{first} and {second} gave {parent} {one} {other}"
            );
            constructed += 1;
        }
    }
    assert!(constructed > CASES / 2);
}

#[test]
fn intra_construction_keeps_what_two_clauses_share() {
    let [first, second] =
        ["g(X, Y) :- father(X, Z), father(Z, Y)", "g(X, Y) :- father(X, Z), mother(Z, Y)"].map(clause);
    let expected =
        ["g(X, Y) :- father(X, Z), new(Z, Y)", "new(Z, Y) :- father(Z, Y)", "new(Z, Y) :- mother(Z, Y)"].map(clause);
    assert_eq!(intra_construct(&first, &second, Symbol::new("new")), Some(expected));
}
