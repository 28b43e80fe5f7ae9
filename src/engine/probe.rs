//! One body literal, compiled for a known set of bound variables.

use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use super::index::{Index, RowLoop};
use super::memo::Memo;
use super::solver::satisfies;
use super::{Answers, Engine, Relation, VarSet};
use crate::logic::{Symbol, Term, Value, Var, sym};

/// Once this many of a probe's calls have reached a limit, it stops asking the solver. The count belongs to the
/// probe and not to the memo, so that what other threads have done cannot change an answer.
const MAX_RUNAWAYS: u32 = 4;

/// Answers a literal for one binding of its bound variables at a time.
pub struct Probe<'e> {
    source: Source<'e>,
    is_negated: bool,
    /// The variables that an answer binds, in the order of its values.
    pub outputs: SmallVec<[Var; 4]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Distinct,
    All,
    /// Only whether there is an answer.
    Any,
}

enum Source<'e> {
    /// The key is the values of these variables.
    Facts {
        index: &'e Index,
        places: SmallVec<[usize; 4]>,
    },
    /// The key has constants or compound terms too.
    FactsByTerms {
        index: &'e Index,
        key: Box<[Term]>,
    },
    Identity([Term; 2]),
    /// Anything else goes to the solver. `shortcut` spares it the comparison of two plain numbers.
    Solved {
        engine: &'e Engine,
        memo: &'e Memo,
        inputs: SmallVec<[Var; 4]>,
        shortcut: Option<(Symbol, [Term; 2])>,
        runaways: AtomicU32,
    },
}

impl<'e> Probe<'e> {
    /// How many look-ups of facts take as long as a short call of the solver.
    pub(super) const SOLVER_COST: u64 = 16;

    /// Gives each distinct answer once.
    pub fn new(engine: &'e Engine, literal: &Term, bound: &VarSet) -> Self {
        Self::compile(engine, literal, bound, Wanted::Distinct)
    }

    /// May repeat an answer if a fact is repeated, which spares a pass over the facts.
    pub fn with_repeats(engine: &'e Engine, literal: &Term, bound: &VarSet) -> Self {
        Self::compile(engine, literal, bound, Wanted::All)
    }

    /// `binding[v]` is the value of variable `v`; only those of bound variables are read.
    #[inline(always)]
    pub fn answers(&self, binding: &[Value]) -> Answers<'e> {
        let answers = match &self.source {
            Source::Facts { index, places } => match places[..] {
                [only] => index.get(1, |_| binding[only]),
                [a, b] => index.get(2, |place| binding[[a, b][place]]),
                ref places => index.get(places.len(), |place| binding[places[place]]),
            },
            Source::FactsByTerms { index, key } => index.get(key.len(), |place| key[place].instantiate(binding)),
            Source::Identity([left, right]) => {
                Answers::of_test(left.instantiate(binding) == right.instantiate(binding))
            }
            Source::Solved { engine, memo, inputs, shortcut, runaways } => {
                solve(engine, memo, inputs, shortcut.as_ref(), runaways, binding)
            }
        };
        if !self.is_negated {
            return answers;
        }
        let is_refuted = answers.count > 0;
        Answers {
            cells: &[],
            count: u32::from(!is_refuted && answers.is_complete),
            is_complete: is_refuted || answers.is_complete,
        }
    }

    /// Runs a loop over many rows, compiled apart for the commonest shapes of look-up.
    #[inline]
    pub fn run<L: RowLoop<'e>>(&self, row_loop: L) -> L::Output {
        match &self.source {
            Source::Facts { index, places } if !self.is_negated => index.run(places, row_loop),
            _ => row_loop.run(|row| self.answers(row)),
        }
    }

    /// Roughly, in look-ups of facts.
    pub(super) fn cost(&self) -> u64 {
        if matches!(self.source, Source::Solved { shortcut: None, .. }) { Self::SOLVER_COST } else { 1 }
    }

    /// Whether the literal can neither raise an error nor loop.
    pub fn is_pure(&self) -> bool {
        !matches!(self.source, Source::Solved { .. })
    }

    fn compile(engine: &'e Engine, literal: &Term, bound: &VarSet, wanted: Wanted) -> Self {
        if let Some(goal) = literal.as_negation() {
            let inner = Self::compile(engine, &goal, bound, Wanted::Any);
            return Self { is_negated: !inner.is_negated, outputs: SmallVec::new(), ..inner };
        }

        if let Some(probe) = Self::of_facts(engine, literal, bound, wanted == Wanted::Distinct) {
            return probe;
        }
        let (inputs, unbound): (SmallVec<[Var; 4]>, SmallVec<[Var; 4]>) =
            literal.vars().into_iter().partition(|&var| bound.contains(var));
        let mut binds = VarSet::default();
        binds.bind(literal);
        let (outputs, locals): (SmallVec<[Var; 4]>, SmallVec<[Var; 4]>) =
            unbound.iter().copied().partition(|&var| wanted != Wanted::Any && binds.contains(var));
        let test = |names: &[Symbol]| {
            names.iter().find_map(|&name| Some((name, literal.args_of::<2>(name).filter(|_| unbound.is_empty())?)))
        };
        if let Some((name, sides)) = test(&[sym::UNIFY, sym::IDENTICAL, sym::NOT_UNIFY, sym::NOT_IDENTICAL]) {
            let is_negated = matches!(name, sym::NOT_UNIFY | sym::NOT_IDENTICAL);
            return Self { source: Source::Identity(sides), is_negated, outputs };
        }
        let number =
            |var| inputs.iter().chain(&outputs).chain(&locals).position(|&known| known == var).unwrap_or(0) as Var;
        let memo = engine.memos.get(literal.map_vars(&mut |var| Term::Var(number(var))), inputs.len(), outputs.len());
        let is_plain = |(_, sides): &(Symbol, [Term; 2])| !sides.iter().any(|side| matches!(side, Term::Compound(..)));
        let shortcut = test(&[sym::LESS, sym::GREATER, sym::AT_MOST, sym::AT_LEAST]).filter(is_plain);
        Self {
            source: Source::Solved { engine, memo, inputs, shortcut, runaways: 0.into() },
            is_negated: false,
            outputs,
        }
    }

    /// An index serves if each argument is either bound or a new variable of its own.
    fn of_facts(engine: &'e Engine, literal: &Term, bound: &VarSet, is_distinct: bool) -> Option<Self> {
        let predicate = literal.predicate().filter(|predicate| predicate.arity() <= Relation::KEY_COLUMNS)?;
        let relation = engine.program.relation(predicate)?;
        let (args, mut columns, mut places, mut outputs) = (literal.args(), 0u64, SmallVec::new(), SmallVec::new());
        for (position, arg) in args.iter().enumerate() {
            match arg {
                Term::Var(var) if bound.contains(*var) => places.push(*var as usize),
                Term::Var(var) if !outputs.contains(var) => {
                    outputs.push(*var);
                    continue;
                }
                _ if bound.contains_all_of(arg) => {}
                _ => return None,
            }
            columns |= 1 << position;
        }
        let index = if is_distinct { relation.distinct_index(columns) } else { relation.index(columns) };
        let source = if places.len() == columns.count_ones() as usize {
            Source::Facts { index, places }
        } else {
            Source::FactsByTerms { index, key: args.iter().filter(|arg| bound.contains_all_of(arg)).cloned().collect() }
        };
        Some(Self { source, is_negated: false, outputs })
    }
}

#[inline]
fn solve<'e>(
    engine: &Engine,
    memo: &'e Memo,
    inputs: &[Var],
    shortcut: Option<&(Symbol, [Term; 2])>,
    runaways: &AtomicU32,
    binding: &[Value],
) -> Answers<'e> {
    if let Some((name, [left, right])) = shortcut {
        let (left, right) = (left.instantiate(binding), right.instantiate(binding));
        if let (Some(left), Some(right)) = (left.as_small_int(), right.as_small_int()) {
            return Answers::of_test(satisfies(*name, Some(left.cmp(&right))));
        }
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            return Answers::of_test(satisfies(*name, left.compare(&right)));
        }
    }
    if runaways.load(Ordering::Relaxed) >= MAX_RUNAWAYS {
        return Answers { is_complete: false, ..Answers::NONE };
    }
    let answers = |inputs: &[Value]| memo.answers(engine, inputs, runaways);
    match *inputs {
        [a] => answers(&[binding[a as usize]]),
        [a, b] => answers(&[binding[a as usize], binding[b as usize]]),
        _ => answers(&inputs.iter().map(|&var| binding[var as usize]).collect::<SmallVec<[Value; 4]>>()),
    }
}
