//! One body literal, compiled for a known set of bound variables.

use smallvec::SmallVec;

use super::index::Index;
use super::memo::Memo;
use super::{Answers, Engine, Relation};
use crate::logic::{Symbol, Term, Value, Var, sym};

/// A set of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VarSet(SmallVec<[u64; 1]>);

impl VarSet {
    pub fn contains(&self, var: Var) -> bool {
        self.0.get(var as usize / 64).is_some_and(|word| word >> (var % 64) & 1 == 1)
    }

    pub fn contains_all_of(&self, term: &Term) -> bool {
        let mut all = true;
        term.for_each_var(&mut |var| all &= self.contains(var));
        all
    }

    /// Adds what is bound once `literal` has succeeded.
    pub fn bind(&mut self, literal: &Term) {
        if literal.as_negation().is_none() {
            literal.for_each_var(&mut |var| self.extend([var]));
        }
    }
}

impl Extend<Var> for VarSet {
    fn extend<T: IntoIterator<Item = Var>>(&mut self, vars: T) {
        for var in vars {
            self.0.resize(self.0.len().max(var as usize / 64 + 1), 0);
            self.0[var as usize / 64] |= 1 << (var % 64);
        }
    }
}

impl FromIterator<Var> for VarSet {
    fn from_iter<T: IntoIterator<Item = Var>>(vars: T) -> Self {
        let mut set = Self::default();
        set.extend(vars);
        set
    }
}

/// Answers a literal for one binding of its bound variables at a time.
pub struct Probe<'e> {
    source: Source<'e>,
    is_negated: bool,
    /// The variables that an answer binds, in the order of its values.
    pub outputs: SmallVec<[Var; 4]>,
}

/// A loop that asks one probe about many rows.
pub trait RowLoop<'e> {
    type Output;
    fn run(self, answers: impl Fn(&[Value]) -> Answers<'e>) -> Self::Output;
}

enum Source<'e> {
    Facts {
        index: &'e Index,
        key: SmallVec<[Term; 4]>,
    },
    Identity([Term; 2]),
    /// Anything else goes to the solver. `shortcut` spares it the comparison of two plain numbers.
    Solved {
        engine: &'e Engine,
        memo: &'e Memo,
        inputs: SmallVec<[Var; 4]>,
        shortcut: Option<(Symbol, [Term; 2])>,
    },
}

impl<'e> Probe<'e> {
    /// How many look-ups of facts take as long as a short call of the solver.
    pub(super) const SOLVER_COST: u64 = 16;

    /// Gives each distinct answer once.
    pub fn new(engine: &'e Engine, literal: &Term, bound: &VarSet) -> Self {
        Self::compile(engine, literal, bound, true)
    }

    /// May repeat an answer if a fact is repeated, which spares a pass over the facts.
    pub fn with_repeats(engine: &'e Engine, literal: &Term, bound: &VarSet) -> Self {
        Self::compile(engine, literal, bound, false)
    }

    /// `binding[v]` is the value of variable `v`; only those of bound variables are read.
    #[inline]
    pub fn answers(&self, binding: &[Value]) -> Answers<'e> {
        let answers = match &self.source {
            Source::Facts { index, key } => match key[..] {
                [Term::Var(only)] => index.get(1, |_| binding[only as usize]),
                [Term::Var(a), Term::Var(b)] => index.get(2, |place| binding[[a, b][place] as usize]),
                _ => index.get(key.len(), |place| key[place].instantiate(binding)),
            },
            Source::Identity([left, right]) => {
                Answers::of_test(left.instantiate(binding) == right.instantiate(binding))
            }
            Source::Solved { engine, memo, inputs, shortcut } => {
                solve(engine, memo, inputs, shortcut.as_ref(), binding)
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
        let Source::Facts { index, key } = &self.source else { return row_loop.run(|row| self.answers(row)) };
        match key[..] {
            _ if self.is_negated => row_loop.run(|row| self.answers(row)),
            [Term::Var(a)] => row_loop.run(|row| index.get(1, |_| row[a as usize])),
            [Term::Var(a), Term::Var(b)] => row_loop.run(|row| index.get(2, |place| row[[a, b][place] as usize])),
            [Term::Var(a), Term::Var(b), Term::Var(c)] => {
                row_loop.run(|row| index.get(3, |place| row[[a, b, c][place] as usize]))
            }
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

    fn compile(engine: &'e Engine, literal: &Term, bound: &VarSet, is_distinct: bool) -> Self {
        if let Some(goal) = literal.as_negation() {
            let inner = Self::compile(engine, &goal, bound, false);
            return Self { is_negated: !inner.is_negated, outputs: SmallVec::new(), ..inner };
        }
        if let Some(probe) = Self::of_facts(engine, literal, bound, is_distinct) {
            return probe;
        }
        let (inputs, outputs): (SmallVec<[Var; 4]>, SmallVec<[Var; 4]>) =
            literal.vars().into_iter().partition(|&var| bound.contains(var));
        let test = |names: &[Symbol]| {
            names.iter().find_map(|&name| Some((name, literal.args_of::<2>(name).filter(|_| outputs.is_empty())?)))
        };
        if let Some((name, sides)) = test(&[sym::UNIFY, sym::IDENTICAL, sym::NOT_UNIFY, sym::NOT_IDENTICAL]) {
            let is_negated = matches!(name, sym::NOT_UNIFY | sym::NOT_IDENTICAL);
            return Self { source: Source::Identity(sides), is_negated, outputs };
        }
        let number = |var| inputs.iter().chain(&outputs).position(|&known| known == var).unwrap_or(0) as Var;
        let memo = engine.memos.get(literal.map_vars(&mut |var| Term::Var(number(var))), inputs.len());
        let shortcut = test(&[sym::LESS, sym::GREATER, sym::AT_MOST, sym::AT_LEAST]);
        Self { source: Source::Solved { engine, memo, inputs, shortcut }, is_negated: false, outputs }
    }

    /// An index serves if each argument is either bound or a new variable of its own.
    fn of_facts(engine: &'e Engine, literal: &Term, bound: &VarSet, is_distinct: bool) -> Option<Self> {
        let predicate = literal.predicate().filter(|predicate| predicate.arity() <= Relation::KEY_COLUMNS)?;
        let relation = engine.program.relation(predicate)?;
        let (mut columns, mut key, mut outputs) = (0, SmallVec::new(), SmallVec::new());
        for (position, arg) in literal.args().into_iter().enumerate() {
            if bound.contains_all_of(&arg) {
                columns |= 1 << position;
                key.push(arg);
            } else {
                outputs.push(arg.as_var().filter(|var| !outputs.contains(var))?);
            }
        }
        let index = if is_distinct { relation.distinct_index(columns) } else { relation.index(columns) };
        Some(Self { source: Source::Facts { index, key }, is_negated: false, outputs })
    }
}

fn solve<'e>(
    engine: &Engine,
    memo: &'e Memo,
    inputs: &[Var],
    shortcut: Option<&(Symbol, [Term; 2])>,
    binding: &[Value],
) -> Answers<'e> {
    if let Some((name, [left, right])) = shortcut
        && let (Some(left), Some(right)) =
            (left.instantiate(binding).as_number(), right.instantiate(binding).as_number())
    {
        return Answers::of_test(super::solver::satisfies(*name, left.compare(&right)));
    }
    match *inputs {
        [a] => memo.answers(engine, &[binding[a as usize]]),
        [a, b] => memo.answers(engine, &[binding[a as usize], binding[b as usize]]),
        _ => memo.answers(engine, &inputs.iter().map(|&var| binding[var as usize]).collect::<SmallVec<[Value; 4]>>()),
    }
}
