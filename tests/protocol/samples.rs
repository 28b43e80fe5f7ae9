//! Tasks that several tests use.

pub const FACTS: &str = "\
parent(ann, mary). parent(ann, tom). parent(tom, eve). parent(tom, ian).
female(ann). female(mary). female(eve).
";

pub const EXAMPLES: &str = "\
pos(daughter(mary, ann)).
pos(daughter(eve, tom)).
neg(daughter(tom, ann)).
neg(daughter(eve, ann)).
";

/// Proves the negative `daughter(tom, ann)`.
pub const TOO_GENERAL: &str = "daughter(X, Y) :- parent(Y, X).\n";
pub const RIGHT: &str = "daughter(X, Y) :- parent(Y, X), female(X).\n";

pub const GRANDDAUGHTER: &str = "\
% hornsmith: target granddaughter/2
granddaughter(victor, sharon).
father(sharon, bob).  father(tom, bob).  father(bob, victor).  female(sharon).
granddaughter(X, Y) :- father(Y, Z), father(Z, X), female(Y).
";

/// The facts and the examples in one file, followed by `theory`.
pub fn family(theory: &str) -> String {
    [FACTS, EXAMPLES, theory].concat()
}

/// Coin tosses for labels, which keep a learner busy for much longer than any test.
pub fn endless() -> String {
    let mut random = fastrand::Rng::with_seed(7);
    let mut text = "% hornsmith: nodes 100000000\n% hornsmith: max-body 12\n% hornsmith: timeout 600\n".to_owned();
    for item in 0..1500 {
        for relation in 0..12 {
            text += &format!(
                "r{relation}(i{item}, i{}). r{relation}(i{item}, i{}).\n",
                random.u32(..1500),
                random.u32(..1500)
            );
        }
        text += &format!("{}(t(i{item})).\n", if random.bool() { "pos" } else { "neg" });
    }
    text
}
