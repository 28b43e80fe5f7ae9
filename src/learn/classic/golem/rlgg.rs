//! The relative least general generalisation: the lgg of examples' bottom clauses, kept to the literals
//! that the modes link to the head.

use itertools::{Either, Itertools};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::VarSet;
use crate::learn::classic::bottom_up::{Judge, inputs_of};
use crate::learn::space::bottom::{Bottom, Flow};
use crate::learn::space::language::Language;
use crate::logic::lgg::Generaliser;
use crate::logic::{Clause, Symbol, Term, Value, Var, order, sym};

/// Where the background is not determinate, each example multiplies the size. The deepest part goes first.
const MAX_VARS: u32 = 150;
const MAX_LITERALS: usize = 600;

pub struct Rlgg {
    pub clause: Clause,
    /// In step with the body.
    flows: Vec<Flow>,
    /// The head's inputs.
    pub given: VarSet,
    max_depth: usize,
}

impl Rlgg {
    /// `bottom` goes one layer deeper than `language`, of which only the tests are kept.
    pub fn of_bottom(bottom: Bottom, language: &Language) -> Self {
        let Bottom { draft, flows, .. } = bottom;
        let max_depth = language.bounds.max_depth;
        let given = inputs_of(&draft.clause.head, language);
        let is_shallow = |literal: &Term| {
            literal.vars().iter().all(|&var| usize::from(draft.variables[var as usize].depth) <= max_depth)
        };
        let (body, flows) =
            draft.clause.body.iter().cloned().zip(flows).filter(|(literal, _)| is_shallow(literal)).unzip();
        Self { clause: Clause::new(draft.clause.head.clone(), body), flows, given, max_depth }
    }

    /// Layer by layer from the head: first the tests on known variables, then literals that bring new ones.
    pub fn with(&self, other: &Self, judge: &Judge) -> Option<Self> {
        let mut generaliser = Generaliser::default();
        let head = generaliser.terms(&self.clause.head, &aligned(&self.clause.head, &other.clause.head)?.1);
        let pairs = self.clause.head.vars().into_iter().cartesian_product(other.clause.head.vars());
        let given: VarSet = pairs
            .filter(|&(own, _)| self.given.contains(own))
            .filter_map(|(a, b)| generaliser.variable(&Term::Var(a), &Term::Var(b)))
            .collect();
        let mut rlgg =
            Self { clause: Clause::fact(head), flows: Vec::new(), given: given.clone(), max_depth: self.max_depth };

        let mut by_shape = FxHashMap::<Term, Vec<&Term>>::default();
        other.clause.body.iter().for_each(|literal| by_shape.entry(shape(literal)).or_default().push(literal));
        let partners = self
            .clause
            .body
            .iter()
            .map(|literal| by_shape.get(&shape(literal)).map_or(&[][..], Vec::as_slice))
            .collect_vec();
        let (mut bound, mut seen) = (given, FxHashSet::default());
        for pass in 0..=2 * self.max_depth {
            let (ready, is_for_tests) = (bound.clone(), pass % 2 == 0);
            for (position, (literal, flow)) in self.clause.body.iter().zip(&self.flows).enumerate() {
                if judge.problem.is_cancelled() {
                    return None;
                }
                let own_vars = occurrences(literal);
                judge.spend(partners[position].len() as u64);
                for (number, partner) in partners[position].iter().enumerate() {
                    let their_vars = occurrences(partner);
                    let general = own_vars
                        .iter()
                        .zip(&their_vars)
                        .map(|(&a, &b)| (a, generaliser.variable(&Term::Var(a), &Term::Var(b))));
                    let (known, new): (Vars, Vars) = general.partition_map(|(own, var)| {
                        if var.is_some_and(|var| ready.contains(var)) { Either::Left(own) } else { Either::Right(own) }
                    });
                    let is_linked =
                        !new.iter().any(|var| flow.inputs.contains(var)) && (!flow.needs_a_link || !known.is_empty());
                    let has_room =
                        rlgg.flows.len() < MAX_LITERALS && (is_for_tests || generaliser.var_count() < MAX_VARS);
                    if new.is_empty() == is_for_tests && is_linked && has_room && seen.insert((position, number)) {
                        let (left, right) = aligned(literal, partner)?;
                        let general = generaliser.terms(&left, &right);
                        let images = own_vars.iter().zip(occurrences(&general));
                        let (inputs, outputs) = images.partition_map(|(own, var)| {
                            if flow.inputs.contains(own) { Either::Left(var) } else { Either::Right(var) }
                        });
                        bound.bind(&general);
                        rlgg.flows.push(Flow { inputs, outputs, needs_a_link: flow.needs_a_link });
                        rlgg.clause.body.push(general);
                    }
                }
            }
        }
        rlgg.fold(judge);
        Some(rlgg)
    }

    /// Drops each variable of which nothing is said that is not said of another, with its literals.
    fn fold(&mut self, judge: &Judge) {
        let mut present: FxHashSet<Term> = self.clause.body.iter().cloned().collect();
        for var in (self.clause.head.var_count()..self.clause.var_count()).rev() {
            let own = self
                .clause
                .body
                .iter()
                .filter(|literal| literal.vars().contains(&var) && present.contains(literal))
                .collect_vec();
            let is_said_of = |other: Var| {
                own.iter().all(|literal| {
                    present.contains(&literal.map_vars(&mut |old| Term::Var(if old == var { other } else { old })))
                })
            };
            judge.spend((self.clause.body.len() + 4 * var as usize) as u64);
            // An earlier variable is bound no later, so what is left still runs.
            if (0..var).any(is_said_of) {
                present.retain(|literal| !own.contains(&literal));
            }
        }
        let literals = std::mem::take(&mut self.clause.body).into_iter().zip(std::mem::take(&mut self.flows));
        (self.clause.body, self.flows) = literals.filter(|(literal, _)| present.remove(literal)).unzip();
    }
}

type Vars = smallvec::SmallVec<[Var; 4]>;

fn occurrences(literal: &Term) -> Vars {
    let mut vars = Vars::new();
    literal.for_each_var(&mut |var| vars.push(var));
    vars
}

/// Literals generalise within the modes only if they differ in nothing but variables, or in a threshold.
fn shape(literal: &Term) -> Term {
    match threshold(literal) {
        Some((name, ..)) => Term::compound(name, [Term::Var(0)]),
        None => literal.map_vars(&mut |_| Term::Var(0)),
    }
}

/// Two literals of one shape, with the looser of their thresholds in both.
fn aligned(left: &Term, right: &Term) -> Option<(Term, Term)> {
    let (Some((name, a, first)), Some((_, b, second))) = (threshold(left), threshold(right)) else {
        return (shape(left) == shape(right)).then(|| (left.clone(), right.clone()));
    };
    let looser = if order::compare(first, second).is_lt() == (name == sym::AT_LEAST) { first } else { second };
    Some([a, b].map(|var| Term::compound(name, [Term::Var(var), looser.into()])).into())
}

fn threshold(literal: &Term) -> Option<(Symbol, Var, Value)> {
    let name = literal.predicate()?.name;
    let [left, right] = literal.args_of(name).filter(|_| matches!(name, sym::AT_MOST | sym::AT_LEAST))?;
    Some((name, left.as_var()?, right.as_value()?))
}
