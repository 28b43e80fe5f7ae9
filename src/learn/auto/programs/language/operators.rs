//! Which operators a task's programs may use, and what each costs.
//!
//! A place in an expression holds a variable, a constant, or an operator of one of the groups. That choice is paid
//! for first, and then the choice among the group's operators with the same kind of result.

use std::rc::Rc;

use itertools::Itertools;

use super::background::Usage;
use super::{Bits, Each, Group, Op, Primitive, Sort, Store, Traversal, Val, log2};
use crate::logic::{Predicate, sym};

#[derive(Clone)]
pub struct Operator {
    pub op: Op,
    pub group: Group,
    /// The sorts that each argument may have.
    pub params: Vec<Vec<Sort>>,
    pub result: Sort,
    pub bits: Bits,
}

/// What occurs in the examples.
#[derive(Default)]
pub struct Vocabulary {
    pub has_lists: bool,
    pub has_nested_lists: bool,
    pub has_numbers: bool,
    pub has_floats: bool,
    /// The sorts of the items of lists.
    pub items: Vec<Sort>,
    /// With the sorts of each argument.
    pub functors: Vec<(Predicate, Vec<Vec<Sort>>)>,
}

const MAX_BUILT_ARITY: usize = 4;
/// A library test is no likelier for being one of few.
const LEAST_RIVALS: usize = 6;
/// Most programs negate no recursive call.
const NEGATION_BITS: Bits = 5;

impl Group {
    fn bits(self) -> Bits {
        match self {
            Self::Core | Self::Library | Self::Background | Self::Logic => 2,
            Self::Arithmetic | Self::Hidden => 3,
            Self::Each(Traversal::Map | Traversal::Filter) => 5,
            Self::Each(_) => 7,
        }
    }
}

impl Vocabulary {
    pub fn note(&mut self, store: &Store, val: Val) {
        let add =
            |sorts: &mut Vec<Sort>, val: Val| sorts.extend(Some(store.sort(val)).filter(|sort| !sorts.contains(sort)));
        self.has_numbers |= store.number(val).is_some();
        self.has_floats |= store.number(val).is_some() && store.integer(val).is_none();
        match store.parts(val) {
            Some((sym::NIL, items)) => {
                self.has_lists = true;
                items.iter().for_each(|&item| add(&mut self.items, item));
                self.has_nested_lists = self.items.contains(&Sort::List);
            }
            Some((name, args)) => {
                let functor = Predicate::new(name, args.len());
                let at = self.functors.iter().position(|(known, _)| *known == functor).unwrap_or_else(|| {
                    self.functors.push((functor, vec![Vec::new(); args.len()]));
                    self.functors.len() - 1
                });
                self.functors[at].1.iter_mut().zip(args).for_each(|(sorts, &arg)| add(sorts, arg));
            }
            None => {}
        }
    }

    fn item_sorts(&self) -> Vec<Sort> {
        [Sort::Number, Sort::Term].into_iter().chain(self.has_nested_lists.then_some(Sort::List)).collect()
    }

    fn needs(&self, primitive: Primitive) -> bool {
        use Primitive::*;
        let is_relevant = match primitive {
            Divide => self.has_floats,
            Concatenate | Flatten => self.has_nested_lists,
            IsList => self.has_nested_lists && self.items.len() > 1,
            IsNumber => self.items.contains(&Sort::Number) && self.items.len() > 1,
            Plus => self.functors.iter().any(|(functor, _)| *functor == Predicate::named("s", 1)),
            Power | Gcd => self.has_numbers && !self.has_lists && self.functors.is_empty(),
            Multiply | Max | Min | Modulo | Abs | Multiple | Sum | Product | Largest | Smallest | Range => {
                self.has_numbers
            }
            _ => primitive.group() != Group::Hidden,
        };
        is_relevant && (self.has_lists || !primitive.signature().contains('L'))
    }
}

/// `is_available` says whether a primitive's Prolog means what it should in this file.
pub fn operators(
    vocabulary: &Vocabulary,
    usages: Vec<Usage>,
    is_available: impl Fn(Primitive) -> bool,
) -> Vec<Operator> {
    let primitives = Primitive::ALL.iter().filter(|&&primitive| vocabulary.needs(primitive) && is_available(primitive));
    let calls = usages.into_iter().map(|Usage { predicate, output, inputs, result }| {
        let params =
            inputs.into_iter().map(|sorts| sorts.into_iter().unique_by(|&sort| sort as u8).collect()).collect();
        Operator::new(Op::Call(predicate, output), Group::Background, params, result)
    });
    let mut operators = calls.chain(primitives.map(|&primitive| of_primitive(primitive, vocabulary))).collect_vec();
    operators.extend(
        vocabulary
            .functors
            .iter()
            .flat_map(|(functor, fields)| of_functor(*functor, fields, vocabulary.functors.len() > 1)),
    );
    let traversals = operators.iter().flat_map(|inner| traversals(inner, vocabulary)).collect_vec();
    operators.extend(traversals);

    let place = |operator: &Operator| (operator.group, (operator.result as u8).max(Sort::Term as u8));
    let rivals = operators.iter().counts_by(place);
    for operator in &mut operators {
        let least = if matches!(operator.group, Group::Library | Group::Arithmetic) { LEAST_RIVALS } else { 1 };
        operator.bits = operator.group.bits() + log2(rivals[&place(operator)].max(least));
        if operator.op == Op::Primitive(Primitive::Not) {
            operator.bits += NEGATION_BITS;
        }
    }
    operators
}

impl Operator {
    fn new(op: Op, group: Group, params: Vec<Vec<Sort>>, result: Sort) -> Self {
        Self { op, group, params, result, bits: 0 }
    }

    pub fn is_commutative(&self) -> bool {
        matches!(self.op, Op::Primitive(primitive) if primitive.is_commutative())
    }
}

fn of_primitive(primitive: Primitive, vocabulary: &Vocabulary) -> Operator {
    let sorts = |letter| match letter {
        'N' => vec![Sort::Number],
        'L' => vec![Sort::List],
        'B' => vec![Sort::Truth],
        'T' => vec![Sort::Term],
        _ => vocabulary.item_sorts(),
    };
    let mut params = primitive.signature().chars().filter(|&letter| letter != '>').map(sorts).collect_vec();
    let result = params.pop().map_or(Sort::Term, |sorts| sorts[0]);
    Operator::new(Op::Primitive(primitive), primitive.group(), params, result)
}

/// With no other functor, what a term is shows best in whether it equals an atom.
fn of_functor(functor: Predicate, fields: &[Vec<Sort>], has_rivals: bool) -> Vec<Operator> {
    let on_term = |op, result| Operator::new(op, Group::Core, vec![vec![Sort::Term]], result);
    // A field that holds numbers and atoms has no one sort, and neither has a variable that ranges over it.
    let accepted =
        |sorts: &Vec<Sort>| if sorts.len() > 1 { vec![Sort::Number, Sort::Term, Sort::List] } else { sorts.clone() };
    let build = Operator::new(Op::Build(functor), Group::Core, fields.iter().map(accepted).collect(), Sort::Term);
    let fields = fields
        .iter()
        .enumerate()
        .map(|(at, sorts)| on_term(Op::Field(functor, at), if let [only] = sorts[..] { only } else { Sort::Term }));
    fields
        .chain(has_rivals.then(|| on_term(Op::Is(functor), Sort::Truth)))
        .chain((functor.arity() <= MAX_BUILT_ARITY).then_some(build))
        .collect()
}

/// The ways to apply `inner` to each item of a list.
fn traversals(inner: &Operator, vocabulary: &Vocabulary) -> Vec<Operator> {
    use Primitive::*;
    let primitive = if let Op::Primitive(primitive) = inner.op { Some(primitive) } else { None };
    let kinds: &[Traversal] = match (inner.result, primitive) {
        (_, Some(EqualLists | Gcd | Power)) => &[],
        (Sort::Truth, _) => &[Traversal::Filter, Traversal::TakeWhile, Traversal::DropWhile],
        (Sort::List, _) if !vocabulary.has_nested_lists => &[],
        // Sorting by these would only be sorting.
        (Sort::List, _) | (_, Some(Add | Subtract | Multiply | Divide | Max | Min | Nth | Position)) => {
            &[Traversal::Map]
        }
        _ => &[Traversal::Map, Traversal::SortBy],
    };
    let places = if inner.params.len() > 2 { 0 } else { inner.params.len() - usize::from(inner.is_commutative()) };
    let takes_items = |&at: &usize| inner.params[at].iter().any(|sort| vocabulary.items.contains(sort));
    let polarities = [false].into_iter().chain((inner.result == Sort::Truth).then_some(true));
    itertools::iproduct!(kinds, (0..places).filter(takes_items), polarities)
        .map(|(&traversal, item_at, is_negated)| {
            let mut params = inner.params.clone();
            params.remove(item_at);
            params.push(vec![Sort::List]);
            let each = Each { traversal, op: inner.op.clone(), item_at, is_negated };
            Operator::new(Op::Each(Rc::new(each)), Group::Each(traversal), params, Sort::List)
        })
        .collect()
}
