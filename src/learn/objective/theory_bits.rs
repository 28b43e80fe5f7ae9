//! What a theory costs in bits: each choice in writing it costs the log of the choices open at its place.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tuning::{BITS_PER_SYMBOL, LOOSE_END_BITS, LOOSE_END_WITHOUT_NEGATIVES};
use crate::engine::Program;
use crate::logic::{Clause, Predicate, Symbol, Term, Value, sym};
use crate::task::{Bias, Mode, Role};

/// That a literal follows, that it is a test, and which.
pub const TEST_BITS: f64 = 3.0;
/// A predicate with more arguments is a row of attributes: naming the few that are used is cheaper than filling all.
const WIDE: usize = 4;
/// The distinct values of a column are counted in so many of its rows.
const COUNTED_ROWS: usize = 4096;

/// What clauses for one target may be written with.
pub struct Vocabulary<'a> {
    program: &'a Program,
    target: Predicate,
    examples: [&'a [Value]; 2],
    arguments: FxHashMap<Predicate, Vec<Argument>>,
    /// How many predicates have an argument of each type.
    takers: FxHashMap<Option<Symbol>, usize>,
    /// The bit that says that a literal is a call, where it could be a test, a negation or an aggregate.
    form_bits: f64,
    loose_end_bits: f64,
}

#[derive(Default)]
struct Argument {
    type_name: Option<Symbol>,
    may_be_new: bool,
    may_be_constant: bool,
    constant_bits: OnceLock<f64>,
}

/// A variable that has occurred, with the column that it came from.
#[derive(Clone, Copy)]
struct Known {
    type_name: Option<Symbol>,
    source: Option<(Predicate, usize)>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(
        program: &'a Program,
        target: Predicate,
        examples: [&'a [Value]; 2],
        bias: &Bias,
        negation: bool,
    ) -> Self {
        let mut arguments: FxHashMap<Predicate, Vec<Argument>> = FxHashMap::default();
        for (mode, predicate) in bias.heads.iter().chain(&bias.body).filter_map(|mode| Some((mode, mode.predicate()?)))
        {
            let known = arguments
                .entry(predicate)
                .or_insert_with(|| (0..predicate.arity()).map(|_| Argument::default()).collect());
            known.iter_mut().enumerate().for_each(|(position, argument)| argument.widen(mode, position));
        }
        let called = arguments.iter().filter(|(predicate, _)| !is_test(**predicate));
        let takers = called.flat_map(|(_, own)| own.iter().map(|argument| argument.type_name).unique()).counts();
        let form_bits = if negation || !bias.is_declared { 1.0 } else { 0.0 };
        Self {
            program,
            target,
            examples,
            arguments,
            takers: takers.into_iter().collect(),
            form_bits,
            loose_end_bits: LOOSE_END_BITS,
        }
    }

    pub fn with_negatives(self, has_negatives: bool) -> Self {
        Self { loose_end_bits: LOOSE_END_BITS * if has_negatives { 1.0 } else { LOOSE_END_WITHOUT_NEGATIVES }, ..self }
    }

    pub fn theory_bits(&self, clauses: &[Clause]) -> f64 {
        clauses.iter().filter(|clause| clause.tabled().is_none()).map(|clause| self.clause_bits(clause)).sum()
    }

    pub fn clause_bits(&self, clause: &Clause) -> f64 {
        let mut writer = Writer { vocabulary: self, occurrences: clause.occurrences(), known: SmallVec::new() };
        writer.known.resize(writer.occurrences.len(), None);
        1.0 + writer.head(clause) + clause.body.iter().map(|literal| writer.literal(literal)).sum::<f64>()
    }

    /// No literal costs less.
    pub fn least_literal_bits(&self) -> f64 {
        1.0 + self.form_bits
    }

    fn constant_bits(&self, column: Option<(Predicate, usize)>, constant: Value) -> f64 {
        let Some(((predicate, position), argument)) =
            column.and_then(|at| Some((at, self.arguments.get(&at.0)?.get(at.1)?)))
        else {
            return unlisted_bits(constant);
        };
        *argument.constant_bits.get_or_init(|| {
            let stated = self
                .examples
                .iter()
                .copied()
                .flatten()
                .filter(|_| predicate == self.target)
                .map(|example| example.args()[position]);
            let relations =
                self.program.definition(predicate).into_iter().flat_map(|definition| definition.relations());
            let facts = relations.flat_map(|relation| relation.columns()[position].iter().copied());
            match stated.chain(facts).take(COUNTED_ROWS).unique().count() {
                0 => BITS_PER_SYMBOL / 2.0,
                distinct => (distinct as f64).log2(),
            }
        })
    }
}

impl Argument {
    fn widen(&mut self, mode: &Mode, position: usize) {
        let goal = mode.goal.as_negation().unwrap_or_else(|| mode.goal.clone());
        let Some(slot) = goal.args()[position].as_var().map(|slot| mode.slots[slot as usize]) else { return };
        self.type_name = self.type_name.or(slot.type_name);
        self.may_be_new |= matches!(slot.role, Role::Output | Role::Either);
        self.may_be_constant |= slot.role == Role::Constant;
    }
}

struct Writer<'a> {
    vocabulary: &'a Vocabulary<'a>,
    occurrences: Vec<u32>,
    known: SmallVec<[Option<Known>; 12]>,
}

impl Writer<'_> {
    fn head(&mut self, clause: &Clause) -> f64 {
        let Some(predicate) = clause.predicate() else { return 0.0 };
        let (mut bits, is_wide) = (0.0, predicate.arity() > WIDE);
        for (position, arg) in clause.head.args().iter().enumerate() {
            let source = Some((predicate, position));
            bits += match arg {
                Term::Ground(constant) => 1.0 + self.vocabulary.constant_bits(source, *constant),
                // It stands for an equation.
                Term::Var(var) if self.known[*var as usize].is_some() => {
                    TEST_BITS + 2.0 * LOOSE_END_BITS + self.choice_of_variable(None)
                }
                Term::Var(var) => {
                    self.known[*var as usize] = Some(Known { type_name: self.type_of(source), source });
                    let is_used = self.occurrences[*var as usize] > 1;
                    let is_typed_by_facts =
                        !is_wide && self.vocabulary.takers.get(&self.type_of(source)).is_some_and(|&takers| takers > 1);
                    if is_used || !is_typed_by_facts { 0.0 } else { 2.0 * self.vocabulary.loose_end_bits }
                }
                compound => self.term(compound),
            };
        }
        bits
    }

    fn literal(&mut self, literal: &Term) -> f64 {
        let Some(predicate) = literal.predicate() else { return BITS_PER_SYMBOL };
        if let Some(inner) = literal.as_negation() {
            return 2.0 + self.conjunction(&inner);
        }
        if let Some([template, goals, result]) = literal.as_aggregate() {
            let bits = 4.0 + self.conjunction(&goals);
            let measured = template.args().first().and_then(Term::as_var).and_then(|var| self.known[var as usize]);
            let is_extreme = template.predicate().is_some_and(|function| function.name != sym::SUM);
            let own = Known {
                type_name: measured.and_then(|known| known.type_name),
                source: measured.filter(|_| is_extreme).and_then(|known| known.source),
            };
            result.for_each_var(&mut |var| self.known[var as usize] = self.known[var as usize].or(Some(own)));
            return bits + if measured.is_some() { 2.0 } else { 0.0 };
        }
        match predicate.name {
            sym::CUT | sym::NUMBER => 0.0,
            _ if is_test(predicate) => self.test(literal),
            // The head has named the predicate, and most of the arguments with it.
            _ if predicate == self.vocabulary.target => {
                self.vocabulary.least_literal_bits() + self.arguments(predicate, literal) / 4.0
            }
            _ => self.vocabulary.least_literal_bits() + self.choice_of_predicate() + self.arguments(predicate, literal),
        }
    }

    fn conjunction(&mut self, goals: &Term) -> f64 {
        goals.conjuncts().iter().map(|goal| self.literal(goal)).sum()
    }

    /// A variable, and a constant from its column, a set of them, or another variable.
    fn test(&mut self, literal: &Term) -> f64 {
        let args = literal.args();
        let known = args[0].as_var().and_then(|var| self.known[var as usize]);
        let (type_name, source) = known.map_or((None, None), |known| (known.type_name, known.source));
        let constant_bits = |constant: &Term| {
            constant.as_value().map_or(0.0, |constant| self.vocabulary.constant_bits(source, constant))
        };
        let against = match (&args[1], args[1].list_items()) {
            (_, Some(items)) if !items.is_empty() => items.iter().map(constant_bits).sum(),
            (constant @ Term::Ground(_), _) => constant_bits(constant),
            (Term::Var(_), _) => (self.variables_of(type_name).saturating_sub(1).max(1) as f64).log2(),
            (compound, _) => self.term(compound),
        };
        TEST_BITS + self.choice_of_variable(type_name) + against
    }

    fn arguments(&mut self, predicate: Predicate, literal: &Term) -> f64 {
        let (declared, is_wide) = (self.vocabulary.arguments.get(&predicate), predicate.arity() > WIDE);
        let (mut bits, mut introduced) = (0.0, SmallVec::<[_; 4]>::new());
        for (position, arg) in literal.args().iter().enumerate() {
            let (source, argument) = (Some((predicate, position)), declared.map(|arguments| &arguments[position]));
            let type_name = self.type_of(source);
            let others =
                argument.map_or(1, |argument| usize::from(argument.may_be_new) + usize::from(argument.may_be_constant));
            let choice = match is_wide {
                true => (predicate.arity() as f64).log2(),
                false => ((self.variables_of(type_name) + others).max(1) as f64).log2(),
            };
            bits += match arg {
                Term::Ground(constant) => choice + self.vocabulary.constant_bits(source, *constant),
                Term::Var(var) if self.occurrences[*var as usize] == 1 => {
                    if is_wide {
                        0.0
                    } else {
                        choice + self.vocabulary.loose_end_bits
                    }
                }
                Term::Var(var) => {
                    introduced.push((*var as usize, Known { type_name, source }));
                    choice
                }
                compound => choice + self.term(compound),
            };
        }
        introduced.into_iter().for_each(|(var, known)| self.known[var] = self.known[var].or(Some(known)));
        bits
    }

    fn term(&mut self, term: &Term) -> f64 {
        match term {
            Term::Ground(constant) => unlisted_bits(*constant),
            Term::Var(var) => {
                self.known[*var as usize].get_or_insert(Known { type_name: None, source: None });
                self.choice_of_variable(None)
            }
            Term::Compound(_, args) => BITS_PER_SYMBOL / 2.0 + args.iter().map(|arg| self.term(arg)).sum::<f64>(),
        }
    }

    /// Among the predicates that take one of the clause's variables.
    fn choice_of_predicate(&self) -> f64 {
        let Vocabulary { takers, arguments, .. } = self.vocabulary;
        let is_at_hand = |type_name: Option<Symbol>| type_name.is_none() || self.variables_of(type_name) > 0;
        let open: usize = takers.iter().filter(|(type_name, _)| is_at_hand(**type_name)).map(|(_, count)| count).sum();
        (open.clamp(1, arguments.len().max(1)) as f64).log2()
    }

    fn choice_of_variable(&self, type_name: Option<Symbol>) -> f64 {
        (self.variables_of(type_name).max(1) as f64).log2()
    }

    fn variables_of(&self, type_name: Option<Symbol>) -> usize {
        self.known
            .iter()
            .flatten()
            .filter(|known| known.type_name.zip(type_name).is_none_or(|(own, wanted)| own == wanted))
            .count()
    }

    fn type_of(&self, column: Option<(Predicate, usize)>) -> Option<Symbol> {
        column.and_then(|(predicate, position)| self.vocabulary.arguments.get(&predicate)?.get(position)?.type_name)
    }
}

fn is_test(predicate: Predicate) -> bool {
    predicate.most_general_goal().is_ordering()
        || (predicate.arity() == 2 && matches!(predicate.name, sym::UNIFY | sym::NOT_UNIFY | sym::MEMBERCHK))
}

/// A small whole number is short, as in Elias's code.
fn unlisted_bits(constant: Value) -> f64 {
    let most = BITS_PER_SYMBOL * f64::from(constant.size());
    constant.as_int().map_or(most, |int| (2.0 * (int.unsigned_abs() as f64 + 1.0).log2() + 1.0).min(most))
}
