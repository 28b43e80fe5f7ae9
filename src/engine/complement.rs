//! The negatives of a closed world that is too large to list, and which of them a theory proves.
//!
//! A uniform sample of such a world misses the near misses, so the theory is run for its answers instead.

use std::hash::BuildHasher;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Engine, Limits, Outcome, Part, Program, Relation, Rule, Solver, VarSet, coverage};
use crate::logic::{Clause, FxIndexSet, Predicate, Term, Value, sym};

/// A theory with more extra answers than this is judged on the sample, which then has many of them.
const MAX_EXTRA_ANSWERS: usize = 250_000;
const STEPS_PER_ANSWER: u64 = 100;

/// The atoms of a predicate over its arguments' domains that are not positive.
#[derive(Clone)]
pub struct Complement {
    predicate: Predicate,
    domains: Arc<[FxIndexSet<Value>]>,
    positives: Arc<FxHashSet<Value>>,
    /// Which of the equal parts of the atoms are meant. Cross-validation takes only some.
    parts: Vec<bool>,
}

impl Complement {
    pub fn new(predicate: Predicate, domains: Vec<Vec<Value>>, positives: &[Value]) -> Self {
        Self {
            predicate,
            domains: domains.into_iter().map(FxIndexSet::from_iter).collect(),
            positives: Arc::new(positives.iter().copied().collect()),
            parts: vec![true],
        }
    }

    /// The atoms outside and inside one of `folds` parts.
    pub fn split(&self, fold: usize, folds: usize) -> [Self; 2] {
        [false, true]
            .map(|is_held| Self { parts: (0..folds).map(|part| (part == fold) == is_held).collect(), ..self.clone() })
    }

    pub fn size(&self) -> f64 {
        let atoms: f64 = self.domains.iter().map(|domain| domain.len() as f64).product();
        let share = self.parts.iter().filter(|&&is_meant| is_meant).count() as f64 / self.parts.len() as f64;
        ((atoms - self.positives.len() as f64).max(0.0) * share).round()
    }

    pub fn contains(&self, atom: Value) -> bool {
        // Ids vary between runs, so an atom's part comes from where its values stand in their domains.
        let mut values = atom.args().iter().zip(&*self.domains);
        let hash = values.try_fold(0, |hash: u64, (value, domain)| {
            Some(FxBuildHasher.hash_one((hash, domain.get_index_of(value)?)))
        });
        hash.is_some_and(|hash| self.parts[(hash >> 32) as usize % self.parts.len()]) && !self.positives.contains(&atom)
    }

    /// All of them, in order.
    pub fn atoms(&self) -> Vec<Value> {
        let tuples = self.domains.iter().map(|domain| domain.iter().copied()).multi_cartesian_product();
        let atoms = tuples.map(|args| Value::compound(self.predicate.name, &args));
        atoms.filter(|atom| !self.positives.contains(atom)).collect()
    }

    /// About `wanted` of them, drawn uniformly with a fixed seed.
    pub fn sample(&self, wanted: usize) -> Vec<Value> {
        let mut random = fastrand::Rng::with_seed(0);
        let draw = || {
            let args = self.domains.iter().map(|domain| domain[random.u32(..domain.len() as u32) as usize]);
            Value::compound(self.predicate.name, &args.collect_vec())
        };
        let drawn = std::iter::repeat_with(draw).take(4 * wanted);
        drawn.filter(|atom| !self.positives.contains(atom)).unique().take(wanted).collect()
    }

    /// Those that the engine's definition may prove, with their outcomes. It proves no other. `None` if they
    /// cannot be listed. `share_proved` is what a sample suggests.
    pub fn candidates(&self, engine: &Engine, share_proved: f64) -> Option<Vec<(Value, Outcome)>> {
        if share_proved * self.size() > MAX_EXTRA_ANSWERS as f64 {
            return None;
        }
        let head = self.predicate.most_general_goal();
        let (mut program, mut goals) = (relaxed(&engine.program, self.predicate), vec![head.clone()]);
        for (position, domain) in self.domains.iter().enumerate() {
            let (lists_it, values) =
                (Predicate::named(&format!("$domain{position}"), 1), domain.iter().copied().collect());
            program.define(lists_it, vec![Part::Facts(Arc::new(Relation::new(vec![values], domain.len())))]);
            goals.push(Term::compound(lists_it.name, [head.args()[position].clone()]));
        }
        let limits = Limits { steps: STEPS_PER_ANSWER * (MAX_EXTRA_ANSWERS + self.positives.len()) as u64 };
        let mut atoms = FxIndexSet::default();
        let outcome = Solver::new(&program, limits, &engine.cancel).solve(&Term::conjunction(&goals), &[], |args| {
            atoms.extend(
                Term::compound(self.predicate.name, args.iter().cloned())
                    .as_value()
                    .filter(|&atom| self.contains(atom)),
            );
            atoms.len() <= 4 * MAX_EXTRA_ANSWERS
        });
        let atoms = Some(Vec::from_iter(atoms)).filter(|_| outcome == Outcome::Failed)?;
        Some(atoms.iter().copied().zip(coverage::outcomes(engine, self.predicate, &atoms)).collect())
    }
}

/// A program that proves all that `program` does, and can be called with nothing bound: the rules that `target`
/// leads to are tabled, and lose the goals that depend on what is bound.
fn relaxed(program: &Program, target: Predicate) -> Program {
    let mut relaxed = program.clone();
    let (mut reached, mut next) = (FxIndexSet::from_iter([target]), 0);
    while let Some(&predicate) = reached.get_index(next) {
        next += 1;
        let parts = program.definition(predicate).map_or(&[][..], |definition| definition.parts());
        let relax = |part: &Part| {
            let Part::Rule(rule) = part else { return part.clone() };
            let clause = relaxed_clause(program, &rule.clause);
            let called = clause.body.iter().filter_map(Term::predicate);
            reached.extend(
                called.filter(|&called| program.definition(called).is_some() && program.relation(called).is_none()),
            );
            Part::Rule(Rule { clause, id: None })
        };
        relaxed.define(predicate, parts.iter().map(relax).collect());
        relaxed.table(predicate);
    }
    relaxed
}

/// Joins connected literals first, and runs a test as soon as facts have bound its variables.
fn relaxed_clause(program: &Program, clause: &Clause) -> Clause {
    let is_fact = |goal: &Term| goal.predicate().is_some_and(|called| program.relation(called).is_some());
    let is_generator = |goal: &Term| {
        goal.predicate()
            .is_some_and(|called| program.definition(called).is_some() || called == Predicate::new(sym::UNIFY, 2))
    };
    // Binding a variable earlier can only make these succeed more often, or spare them an error.
    let is_test = |goal: &Term| {
        goal.is_comparison()
            || goal.args_of::<2>(sym::NOT_UNIFY).is_some()
            || goal.args_of::<1>(sym::NUMBER).is_some()
            || goal.as_negation().is_some_and(|inner| is_fact(&inner))
    };
    let [mut generators, mut tests] = [&is_generator as &dyn Fn(&Term) -> bool, &is_test]
        .map(|is_kept| clause.body.iter().filter(|goal| is_kept(goal)).cloned().collect_vec());
    let (mut body, mut seen, mut ground) = (Vec::new(), VarSet::default(), VarSet::default());
    let links =
        |goal: &Term, seen: &VarSet| (seen.contains_all_of(goal), goal.vars().iter().any(|&var| seen.contains(var)));
    while let Some(best) = (0..generators.len()).rev().max_by_key(|&position| links(&generators[position], &seen)) {
        let goal = generators.remove(best);
        seen.bind(&goal);
        if is_fact(&goal) {
            ground.bind(&goal);
        }
        body.push(goal);
        body.extend(tests.extract_if(.., |test| ground.contains_all_of(test)));
    }
    Clause::new(clause.head.clone(), body)
}
