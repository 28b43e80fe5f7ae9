//! Inverse resolution (Muggleton and Buntine 1988). Each operator returns clauses that resolve to give
//! back what it was given.
//!
//! | Operator | From | To |
//! |---|---|---|
//! | absorption | `p :- A, B` and `q :- A` | `p :- q, B` |
//! | identification | `p :- A, B` and `p :- A, q` | `q :- B` |
//! | intra-construction | `p :- A, B` and `p :- A, C` | `p :- A, q` and `q :- B` and `q :- C` |

use itertools::Itertools;

use super::lgg::Generaliser;
use super::{Clause, Substitution, Symbol, Term, Value, Var, sym};

/// How many ways of matching two bodies are tried.
const MAX_MATCHES: usize = 2000;

/// Absorption of a unit clause. `fact` joins the body, and each of `lifted`, which are among its
/// arguments, becomes a new variable wherever it is an argument in the clause.
pub fn absorb_fact(clause: &Clause, fact: Value, lifted: &[Value]) -> Clause {
    let first = clause.var_count();
    let lift = |arg: Term| {
        let position = lifted.iter().position(|&value| Some(value) == arg.as_value() && fact.args().contains(&value));
        position.map_or(arg, |position| Term::Var(first + position as Var))
    };
    let lift_in = |literal: &Term| match literal.predicate() {
        Some(predicate) => Term::compound(predicate.name, literal.args().iter().cloned().map(lift)),
        None => literal.clone(),
    };
    Clause::new(lift_in(&clause.head), clause.body.iter().chain([&fact.into()]).map(lift_in).collect())
}

/// Each way to put the head of `rule` in place of its body in `clause`. The variables keep their numbers.
pub fn absorb_rule(clause: &Clause, rule: &Clause) -> Vec<Clause> {
    let absorb = |(theta, matched): (Substitution, Vec<usize>)| {
        let position = *matched.iter().min()?;
        let head = apply_apart(&theta, &rule.head, clause.var_count());
        let absorbed = Clause::new(clause.head.clone(), replace(&clause.body, &matched, head));
        gives_back(&absorbed, position, rule, clause).then_some(absorbed)
    };
    embeddings(&rule.body, &clause.body, Substitution::default()).into_iter().filter_map(absorb).unique().collect()
}

/// Each clause for a body literal of `parent` that accounts for what `clause` has in its place.
pub fn identify(clause: &Clause, parent: &Clause) -> Vec<Clause> {
    let (mut theta, mut found) = (Substitution::default(), Vec::new());
    if !theta.match_onto(&parent.head, &clause.head) {
        return found;
    }
    for position in 0..parent.body.len() {
        for (theta, matched) in embeddings(&parent.without_literal(position).body, &clause.body, theta.clone()) {
            let rest = (0..clause.body.len()).filter(|at| !matched.contains(at)).map(|at| clause.body[at].clone());
            let new = Clause::new(apply_apart(&theta, &parent.body[position], clause.var_count()), rest.collect());
            if !new.body.contains(&new.head) && gives_back(parent, position, &new, clause) {
                found.push(new.renumbered());
            }
        }
    }
    found.into_iter().unique().collect()
}

/// What two clauses share, with a call to the new predicate `name`, followed by a clause of `name` for
/// what is left of each. `None` if one of them has nothing of its own.
pub fn intra_construct(first: &Clause, second: &Clause, name: Symbol) -> Option<[Clause; 3]> {
    let mut generaliser = Generaliser::default();
    let head = generaliser.terms(&first.head, &second.head);
    head.predicate()?;
    let mut alignment = Alignment { first, second, best: Vec::new(), matches_left: MAX_MATCHES };
    alignment.extend(&mut Vec::new(), 0);
    let pairs = alignment.best;
    let shared = pairs.iter().map(|&(a, b)| generaliser.terms(&first.body[a], &second.body[b])).collect_vec();
    let common = Clause::new(head, shared);

    let sides =
        [(first, pairs.iter().map(|pair| pair.0).collect_vec()), (second, pairs.iter().map(|pair| pair.1).collect())];
    let [first_side, second_side] = sides.map(|(clause, matched)| {
        let mut theta = Substitution::default();
        let images = [&clause.head].into_iter().chain(matched.iter().map(|&at| &clause.body[at]));
        for (general, image) in common.literals().zip(images) {
            theta.match_onto(general, image);
        }
        let own = (0..clause.body.len()).filter(|at| !matched.contains(at)).map(|at| clause.body[at].clone());
        (theta, own.collect_vec())
    });
    // The new predicate takes each shared variable that a side uses, binds, or ties to another.
    let is_argument = |&var: &Var| {
        [&first_side, &second_side].iter().any(|(theta, own)| {
            let Some(&Term::Var(image)) = theta.get(var) else { return true };
            let others = (0..common.var_count()).filter(|&other| other != var).filter_map(|other| theta.get(other));
            own.iter().chain(others).any(|term| term.vars().contains(&image))
        })
    };
    // In the order in which the first side uses them, so that inputs come before outputs.
    let uses = first_side.1.iter().flat_map(Term::vars).map(Term::Var).collect_vec();
    let args = (0..common.var_count())
        .filter(is_argument)
        .sorted_by_key(|&var| uses.iter().position(|used| Some(used) == first_side.0.get(var)));
    let call = Term::compound(name, args.map(Term::Var));
    let definitions = [first_side, second_side].map(|(theta, own)| Clause::new(theta.apply(&call), own).renumbered());
    let is_vacuous = |clause: &Clause| {
        clause.body.is_empty()
            && clause.head.vars().len() == clause.head.args().len()
            && clause.head.args().iter().all(|arg| arg.as_var().is_some())
    };
    if definitions.iter().any(is_vacuous) {
        return None;
    }
    // The call stands where the first literal that it replaces stood.
    let position = pairs.iter().enumerate().take_while(|&(at, pair)| pair.0 == at).count();
    let mut parent = common;
    parent.body.insert(position, call);
    let [one, other] = definitions;
    Some([parent.renumbered(), one, other])
}

/// Resolves the body literal at `position` with the head of `rule`.
pub fn resolve(clause: &Clause, position: usize, rule: &Clause) -> Option<Clause> {
    let rule = rule.map_vars(&mut |var| Term::Var(var + clause.var_count()));
    let mut theta = Substitution::default();
    theta.unify(&clause.body[position], &rule.head).then(|| {
        let body = [&clause.body[..position], &rule.body, &clause.body[position + 1..]].concat();
        Clause::new(clause.head.clone(), body).map_vars(&mut |var| theta.resolve(&Term::Var(var)))
    })
}

/// Whether moving the clause's literals about leaves its meaning alone, as a cut would not.
pub fn is_plain(clause: &Clause) -> bool {
    let is_control = |name| matches!(name, sym::CUT | sym::SEMICOLON | sym::BAR | sym::IF_THEN | sym::SOFT_IF);
    clause.body.iter().all(|literal| literal.predicate().is_some_and(|called| !is_control(called.name)))
}

/// Whether the resolvent is `input`, but for the names of its variables and the order of its literals.
fn gives_back(parent: &Clause, position: usize, rule: &Clause, input: &Clause) -> bool {
    let Some(resolvent) = resolve(parent, position, rule).map(|resolvent| resolvent.renumbered()) else { return false };
    let [own, wanted] = [&resolvent, input].map(|clause| clause.body.iter().unique().cloned().collect_vec());
    let is_renaming = |(theta, _): &(Substitution, _)| {
        let images = (0..resolvent.var_count()).map(|var| theta.get(var).and_then(Term::as_var));
        images.collect::<Option<Vec<Var>>>().is_some_and(|vars| vars.iter().all_unique())
    };
    let mut theta = Substitution::default();
    own.len() == wanted.len()
        && theta.match_onto(&resolvent.head, &input.head)
        && embeddings(&own, &wanted, theta).iter().any(is_renaming)
}

/// Variables that `theta` leaves unbound are numbered on from `first_free`.
fn apply_apart(theta: &Substitution, term: &Term, first_free: Var) -> Term {
    term.map_vars(&mut |var| theta.get(var).cloned().unwrap_or(Term::Var(first_free + var)))
}

/// `new` stands where the first of the `removed` stood.
fn replace(body: &[Term], removed: &[usize], new: Term) -> Vec<Term> {
    let mut new = Some(new);
    (0..body.len()).filter_map(|at| if removed.contains(&at) { new.take() } else { Some(body[at].clone()) }).collect()
}

/// The ways to match each of `literals` with an image of its own, and the positions of those images.
fn embeddings(literals: &[Term], images: &[Term], theta: Substitution) -> Vec<(Substitution, Vec<usize>)> {
    literals.iter().fold(vec![(theta, Vec::new())], |partial, literal| {
        let extend = |((theta, matched), at): (&(Substitution, Vec<usize>), usize)| {
            let mut theta = (!matched.contains(&at)).then(|| theta.clone())?;
            theta.match_onto(literal, &images[at]).then(|| (theta, [matched, &[at][..]].concat()))
        };
        partial.iter().cartesian_product(0..images.len()).filter_map(extend).take(MAX_MATCHES).collect()
    })
}

/// The search for the most body literals that two clauses share, but for the names of their variables.
struct Alignment<'a> {
    first: &'a Clause,
    second: &'a Clause,
    best: Vec<(usize, usize)>,
    matches_left: usize,
}

impl Alignment<'_> {
    fn extend(&mut self, pairs: &mut Vec<(usize, usize)>, from: usize) {
        if pairs.len() > self.best.len() {
            self.best.clone_from(pairs);
        }
        for pair in (from..self.first.body.len()).cartesian_product(0..self.second.body.len()) {
            let is_free = pairs.iter().all(|taken| taken.1 != pair.1);
            if self.matches_left > 0
                && is_free
                && self.first.body[pair.0].predicate() == self.second.body[pair.1].predicate()
            {
                self.matches_left -= 1;
                pairs.push(pair);
                if self.is_renaming(pairs) {
                    self.extend(pairs, pair.0 + 1);
                }
                pairs.pop();
            }
        }
    }

    fn is_renaming(&self, pairs: &[(usize, usize)]) -> bool {
        let (mut forth, mut back) = (Substitution::default(), Substitution::default());
        let mut agree = |a: &Term, b: &Term| forth.match_onto(a, b) && back.match_onto(b, a);
        // The heads may differ in their constants, which the new predicate then lists.
        let [first, second] = [&self.first, &self.second].map(|clause| clause.head.args().into_owned());
        let heads = first.into_iter().zip(second);
        heads.filter(|(a, b)| a.as_value().is_none() && b.as_value().is_none()).all(|(a, b)| agree(&a, &b))
            && pairs.iter().all(|&(a, b)| agree(&self.first.body[a], &self.second.body[b]))
    }
}
