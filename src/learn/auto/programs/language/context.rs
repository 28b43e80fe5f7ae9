//! What every search for one function shares: the values, the operators, the constants and the work done.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::background::Background;
use super::bits::value_bits;
use super::operators::{Vocabulary, operators};
use super::{Bits, Each, Expr, Op, Operator, Primitive, Sort, Store, Traversal, Val, log2};
use crate::engine::{Cancel, Engine};
use crate::logic::{Predicate, Value};

/// The choice of a constant, rather than a variable or an operator.
const CONSTANT_BITS: Bits = 3;
/// The most predicates of the file that are used, and the most facts of each that are looked at.
const MAX_PREDICATES: usize = 40;
const MAX_FACTS: usize = 200;
const WORK_BETWEEN_CANCEL_CHECKS: u64 = 50_000;

pub struct Context<'e> {
    pub store: Store,
    pub operators: Rc<[Operator]>,
    /// The constants that are tried everywhere. Others are solved for.
    pub constants: Vec<Val>,
    pub has_nested_lists: bool,
    /// In applications of an operator to one example's values, roughly.
    pub work: u64,
    limit: u64,
    next_cancel_check: u64,
    symbol_bits: Bits,
    background: Background<'e>,
    cancel: &'e Cancel,
}

impl<'e> Context<'e> {
    /// `examples` are atoms of `target`, and `is_available` is as for [`operators`].
    pub fn new(
        engine: &'e Engine,
        target: Predicate,
        examples: &[Value],
        is_available: impl Fn(Primitive) -> bool,
    ) -> Self {
        let (mut store, mut vocabulary, mut work) = (Store::new(), Vocabulary::default(), 0);
        let mut contents: Vec<Vec<Val>> = vec![Vec::new(); examples.len()];
        for (example, contents) in examples.iter().zip(&mut contents) {
            for &arg in example.args() {
                let arg = store.import(arg);
                store.walk(arg, &mut |part| contents.push(part));
            }
        }
        let all = contents.iter().flatten().copied().unique().collect_vec();
        all.iter().for_each(|&val| vocabulary.note(&store, val));
        store.max_length = 2 * all.iter().map(|&val| store.size(val)).max().unwrap_or(0) + 8;

        let is_atom = |store: &Store, val: Val| store.sort(val) == Sort::Term && store.parts(val).is_none();
        let spread = contents.iter().flat_map(|contents| contents.iter().copied().unique()).counts();
        let is_common = |val: &Val| match store.sort(*val) {
            Sort::Number => spread[val] >= 3 && 3 * spread[val] > 2 * examples.len(),
            _ => is_atom(&store, *val) && spread[val] >= 2,
        };
        let mut constants = (0..=10).chain([100]).map(Val::small).collect_vec();
        constants.extend(vocabulary.has_lists.then_some(Val::NIL));
        constants.extend(all.iter().copied().filter(is_common));

        let of_sort = |sort| all.iter().copied().filter(|&val| store.sort(val) == sort).collect_vec();
        let samples = [Sort::Number, Sort::Term, Sort::List].map(of_sort);
        let (mut background, mut usages) = (Background::new(engine), Vec::new());
        for &predicate in engine.program().predicates().iter().filter(|&&known| known != target).take(MAX_PREDICATES) {
            let facts = engine.program().relation(predicate).into_iter();
            let rows = facts.flat_map(|facts| (0..facts.rows().min(MAX_FACTS)).map(|row| facts.row(row).collect_vec()));
            let rows = rows.collect_vec();
            usages.extend(background.usages(&mut store, predicate, &rows, &samples, &mut work));
            // The values of an attribute, such as `red` in `colour(a, red)`.
            let values = rows.iter().flat_map(|row| row.iter().skip(1)).map(|&value| store.import(value)).collect_vec();
            constants.extend(values.into_iter().duplicates().filter(|&val| is_atom(&store, val)));
        }
        let constants = constants.into_iter().unique().collect_vec();
        let atoms = all.iter().chain(&constants).filter(|&&val| is_atom(&store, val)).unique().count();
        Self {
            store,
            operators: operators(&vocabulary, usages, is_available).into(),
            constants,
            has_nested_lists: vocabulary.has_nested_lists,
            work,
            limit: u64::MAX,
            next_cancel_check: 0,
            symbol_bits: 1 + log2(atoms + vocabulary.functors.len()),
            background,
            cancel: engine.cancel(),
        }
    }

    /// Runs `search` with no more than `work` to spend.
    pub fn within<T>(&mut self, work: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit = outer.min(self.work.saturating_add(work));
        let result = search(self);
        self.limit = outer;
        result
    }

    pub fn work_left(&self) -> u64 {
        self.limit.saturating_sub(self.work)
    }

    #[inline]
    pub fn is_spent(&mut self) -> bool {
        if self.work >= self.next_cancel_check {
            if self.cancel.is_cancelled() {
                return true;
            }
            self.next_cancel_check = self.work + WORK_BETWEEN_CANCEL_CHECKS;
        }
        self.work >= self.limit
    }

    /// What it takes to spell the value out.
    pub fn value_bits(&self, val: Val) -> Bits {
        value_bits(&self.store, val, self.symbol_bits)
    }

    /// What it takes to give `output` to someone who has `inputs`: any part of it may be pointed at there, and a
    /// list may go on as one of theirs does. A program is no accident if it is much shorter than this.
    pub fn output_bits(&self, inputs: &[Val], output: Val) -> Bits {
        let mut parts = Vec::new();
        inputs.iter().for_each(|&input| self.store.walk(input, &mut |part| parts.push(part)));
        self.bits_given(&parts, output)
    }

    fn bits_given(&self, known: &[Val], val: Val) -> Bits {
        let follows = |pair: &[Val]| known.array_windows().any(|&[a, b]| pair == [a, b] || pair == [b, a]);
        let spelled = match (self.store.items(val), self.store.parts(val)) {
            (Some(items), _) => {
                let item_bits = |at: usize| {
                    if at > 0 && follows(&items[at - 1..=at]) { 2 } else { 1 + self.bits_given(known, items[at]) }
                };
                1 + (0..items.len()).map(item_bits).sum::<Bits>()
            }
            (_, Some((_, args))) => {
                self.symbol_bits + args.iter().map(|&arg| self.bits_given(known, arg)).sum::<Bits>()
            }
            _ => self.value_bits(val),
        };
        if known.contains(&val) { spelled.min(1 + log2(known.len())) } else { spelled }
    }

    /// What the value costs as an expression. There are only two truth values, and they are commonly wanted.
    pub fn constant_bits(&self, val: Val) -> Bits {
        self.value_bits(val) + if self.store.sort(val) == Sort::Truth { 1 } else { CONSTANT_BITS }
    }

    pub fn operator_bits(&self, primitive: Primitive) -> Option<Bits> {
        self.operators.iter().find(|operator| operator.op == Op::Primitive(primitive)).map(|operator| operator.bits)
    }

    /// The value of an expression that calls no invented or recursive function.
    pub fn evaluate(&mut self, expr: &Expr, inputs: &[Val]) -> Option<Val> {
        match expr {
            Expr::Var(var) => inputs[*var].defined(),
            Expr::Const(val) => Some(*val),
            Expr::Apply(Op::If, args) => {
                let holds = self.evaluate(&args[0], inputs)? == Val::TRUE;
                self.evaluate(&args[if holds { 1 } else { 2 }], inputs)
            }
            Expr::Apply(op, args) => {
                let args: SmallVec<[Val; 4]> =
                    args.iter().map(|arg| self.evaluate(arg, inputs)).collect::<Option<_>>()?;
                self.apply(op, &args)
            }
        }
    }

    #[inline]
    pub fn apply(&mut self, op: &Op, args: &[Val]) -> Option<Val> {
        self.work += 1;
        let store = &mut self.store;
        let fields = |functor: &Predicate| {
            store.parts(args[0]).filter(|(name, fields)| Predicate::new(*name, fields.len()) == *functor)
        };
        match op {
            Op::Primitive(primitive) => {
                let [a, b] = [args[0], args[args.len() - 1]];
                // Some primitives compare each item of a list with every other.
                let length = store.parts(a).or_else(|| store.parts(b)).map_or(0, |(_, items)| items.len() as u64);
                self.work += length * length / 128;
                let result = primitive.apply(store, a, b)?;
                self.work += store.parts(result).map_or(0, |(_, items)| 2 + items.len() as u64 / 8);
                Some(result)
            }
            Op::Is(functor) => Some(Val::truth(fields(functor).is_some())),
            Op::Field(functor, at) => Some(fields(functor)?.1[*at]),
            Op::Build(functor) => {
                self.work += 2;
                Some(store.compound(functor.name, args))
            }
            Op::Call(predicate, output) => self.background.call(store, (*predicate, *output), args, &mut self.work),
            Op::Each(each) => self.apply_to_each(each, args),
            Op::If | Op::Recur | Op::Helper(_) => None,
        }
    }

    fn apply_to_each(&mut self, each: &Each, args: &[Val]) -> Option<Val> {
        type Items = SmallVec<[Val; 16]>;
        let items: Items = self.store.items(args[args.len() - 1])?.into();
        let mut inner: SmallVec<[Val; 2]> = std::iter::repeat_n(args[0], args.len()).collect();
        let mut results = Items::new();
        let work = self.work;
        for &item in &items {
            inner[each.item_at] = item;
            results.push(self.apply(&each.op, &inner)?);
        }
        // Values that are at hand cost less than an example's do.
        self.work = work + 2 + (self.work - work) / 2;
        let holds = |result: &Val| (*result == Val::TRUE) != each.is_negated;
        let leading = || results.iter().take_while(|result| holds(result)).count();
        let pairs = || items.iter().copied().zip(&results);
        let output: Items = match each.traversal {
            Traversal::Map => results.clone(),
            Traversal::SortBy => {
                pairs().sorted_by(|a, b| self.store.compare(*a.1, *b.1)).map(|(item, _)| item).collect()
            }
            Traversal::Filter => pairs().filter(|(_, result)| holds(result)).map(|(item, _)| item).collect(),
            Traversal::TakeWhile => items[..leading()].into(),
            Traversal::DropWhile => items[leading()..].into(),
        };
        Some(self.store.list(&output))
    }
}
