//! Makes a theory shorter with predicates of its own.

use itertools::Itertools;

use crate::engine::{VarSet, coverage};

use crate::learn::Problem;
use crate::learn::search::trace::Operation;
use crate::learn::search::trace::{Step, Trace};
use crate::learn::search::window;
use crate::learn::space::naming;
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Predicate, inverse};

/// Only the first clauses are paired, and only so many inventions are run on the examples.
const MAX_CLAUSES: usize = 16;
const MAX_TRIALS: usize = 24;
const SAMPLE: usize = 300;

/// The target's clauses, then the invented ones.
#[derive(Clone)]
struct Theory {
    clauses: Vec<Clause>,
    steps: Vec<Step>,
}

/// An intra-construction seldom pays at once, so it is weighed with the steps that it opens up.
pub fn compress(problem: &Problem, clauses: Vec<Clause>, trace: &Trace) -> Vec<Clause> {
    if problem.is_cancelled() {
        return clauses;
    }
    let samples = [&problem.positives, &problem.negatives].map(|examples| window::sample(examples, SAMPLE));
    // Under the time limit, unlike `Problem::proved_with`: a trial that is cut short is just not accepted.
    let proved = |theory: &Theory, examples: [&[_]; 2]| {
        let clauses = [&problem.theory[..], &theory.clauses].concat();
        examples.map(|examples| coverage::of_theory(&problem.engine, &clauses, problem.target, examples).count_ones(..))
    };
    let is_no_worse = |new: &Theory, [positives, negatives]: [usize; 2], examples| {
        let [new_positives, new_negatives] = proved(new, examples);
        new_positives >= positives && new_negatives <= negatives && !problem.is_cancelled()
    };
    let (sample, all) = (samples.each_ref().map(Vec::as_slice), [&problem.positives[..], &problem.negatives]);
    let (mut theory, mut trials) = (Theory { clauses, steps: Vec::new() }, 0..MAX_TRIALS);
    loop {
        let name = naming::invented_name(problem.engine.program(), problem.target, &theory.clauses);
        let is_foldable = |clause: &&Clause| clause.predicate() == Some(problem.target) && !clause.is_recursive();
        let pairs = theory.clauses.iter().filter(is_foldable).take(MAX_CLAUSES).array_combinations();
        let invent = |[first, second]: [&Clause; 2]| {
            let made = inverse::intra_construct(first, second, name)?;
            let invented = made[1].predicate()?;
            let theory =
                theory.rewritten(vec![first.clone(), second.clone()], made.into(), Operation::IntraConstruction);
            Some([false, true].map(|is_bold| theory.clone().folded(problem.target, invented, is_bold)))
        };
        let candidates = pairs.take_while(|_| !problem.is_cancelled()).filter_map(invent).flatten();
        let may_scan = theory.scans(problem.target);
        let shorter = candidates
            .filter(|new| new.size() < theory.size() && problem.has_room_for(new.clauses.iter()))
            .filter(|new| may_scan || !new.scans(problem.target))
            .sorted_by_key(Theory::size);
        let on_sample = proved(&theory, sample);
        let mut tried = shorter.zip(&mut trials).map(|(new, _)| new);
        let accepted =
            tried.find(|new| is_no_worse(new, on_sample, sample) && is_no_worse(new, proved(&theory, all), all));
        let Some(accepted) = accepted else { break };
        theory = accepted;
    }
    theory.steps.into_iter().for_each(|step| trace.record(|| step));
    theory
        .clauses
        .sort_by_key(|clause| clause.predicate().filter(|&own| own != problem.target).map(|own| own.name.name()));
    theory.clauses
}

impl Theory {
    /// In symbols.
    fn size(&self) -> usize {
        self.clauses.iter().flat_map(Clause::literals).map(|literal| 1 + literal.args().len()).sum()
    }

    /// Whether a proof calls some literal with none of its arguments known, and so reads a whole table. That
    /// happens when an invented chain, written to start from one end, is called from the other.
    fn scans(&self, target: Predicate) -> bool {
        self.of(target).any(|clause| self.scans_in(clause, clause.head.vars().into_iter().collect(), &[target]))
    }

    fn scans_in(&self, clause: &Clause, mut bound: VarSet, callers: &[Predicate]) -> bool {
        clause.body.iter().any(|literal| {
            let is_known = literal.args().iter().map(|arg| bound.contains_all_of(arg)).collect_vec();
            bound.bind(literal);
            let is_followed = |called: &Predicate| !callers.contains(called) && literal.as_negation().is_none();
            let Some(called) = literal.predicate().filter(is_followed) else { return false };
            let rule_scans = |rule: &Clause| {
                let given = rule.head.args().into_owned().into_iter().zip(&is_known).filter(|(_, is_known)| **is_known);
                self.scans_in(rule, given.flat_map(|(arg, _)| arg.vars()).collect(), &[callers, &[called]].concat())
            };
            is_known.iter().max() == Some(&false) || self.of(called).any(rule_scans)
        })
    }

    /// Identification adds clauses to the invented predicate, and absorption calls it in more places.
    /// Only a bold absorption may put one literal for one, which generalises but saves nothing at once.
    fn folded(mut self, target: Predicate, invented: Predicate, is_bold: bool) -> Self {
        while let Some(next) = self.absorbed(target, invented, is_bold).or_else(|| self.identified(target, invented)) {
            self = next;
        }
        self
    }

    fn absorbed(&self, target: Predicate, invented: Predicate, is_bold: bool) -> Option<Self> {
        let rules = self.of(invented).filter(|rule| is_bold || rule.body.len() > 1);
        self.of(target).cartesian_product(rules).find_map(|(clause, rule)| {
            let new = inverse::absorb_rule(clause, rule).first()?.renumbered();
            Some(self.rewritten(vec![clause.clone()], vec![new], Operation::Absorption))
        })
    }

    fn identified(&self, target: Predicate, invented: Predicate) -> Option<Self> {
        let calls = |clause: &Clause| clause.body.iter().any(|literal| literal.predicate() == Some(invented));
        let (parents, others): (Vec<_>, Vec<_>) = self.of(target).partition(|clause| calls(clause));
        others.into_iter().filter(|clause| !clause.is_recursive()).cartesian_product(parents).find_map(
            |(clause, parent)| {
                let new =
                    inverse::identify(clause, parent).into_iter().find(|new| new.predicate() == Some(invented))?;
                Some(self.rewritten(vec![clause.clone()], vec![new], Operation::Identification))
            },
        )
    }

    /// The new clauses stand where the first old one stood, unless the theory has them already.
    fn rewritten(&self, from: Vec<Clause>, to: Vec<Clause>, operation: Operation) -> Self {
        let mut next = self.clone();
        let position = self.clauses.iter().position(|clause| from.contains(clause)).unwrap_or(0);
        next.clauses.retain(|clause| !from.contains(clause));
        for new in &to {
            if !next.clauses.iter().any(|known| subsumes(known, new).is_some()) {
                let is_in_place = new.predicate() == from[0].predicate();
                next.clauses.insert(if is_in_place { position } else { next.clauses.len() }, new.clone());
            }
        }
        next.steps.push(Step::Rewrite { from, to, operation });
        next
    }

    fn of(&self, predicate: Predicate) -> impl Iterator<Item = &Clause> + Clone {
        self.clauses.iter().filter(move |clause| clause.predicate() == Some(predicate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::read_term;

    #[test]
    fn a_chain_that_is_called_from_its_far_end_scans() {
        let scans = |caller: &str| {
            let read = |text| Clause::from_term(&read_term(text).unwrap().root.to_term());
            let clauses = vec![read(caller), read("two(X, Y) :- edge(X, Z), edge(Z, Y)")];
            Theory { clauses, steps: Vec::new() }.scans(Predicate::named("t", 2))
        };
        assert!(!scans("t(A, B) :- two(A, C), two(C, B)"));
        assert!(scans("t(A, B) :- two(C, B), two(A, C)"));
    }
}
