//! The values that a search computes. There are millions and they die with it, so they stay out of the
//! process-wide table of terms, which is never freed.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::Index;
use crate::logic::{Kind, Predicate, Symbol, Value, order, sym};

/// Two values of one [`Store`] are equal exactly when they are `==`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Val(u32);

const SMALL_INT: u32 = 1 << 31;
const NODE: u32 = 1 << 30;
const ZERO_OFFSET: i64 = 1 << 30;
const FIRST_LEAF: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sort {
    Number,
    /// An atom, or a compound term that is not a list.
    Term,
    List,
    Truth,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Num {
    Int(i64),
    Float(f64),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Leaf {
    Int(i64),
    Float(u64),
    Other(Value),
}

/// A compound term or, with the name `[]`, a whole list.
#[derive(Clone, Copy)]
struct Node {
    name: Symbol,
    start: u32,
    len: u32,
    /// A list's tail, once it has been asked for.
    tail: Val,
}

pub struct Store {
    nodes: Vec<Node>,
    cells: Vec<Val>,
    index: Index,
    leaves: Vec<Leaf>,
    leaf_ids: FxHashMap<Leaf, Val>,
    scratch: Vec<Val>,
    /// An operator that would give a longer list gives nothing.
    pub max_length: usize,
}

impl Val {
    /// The result of an operator outside its domain, such as the head of `[]`.
    pub const UNDEFINED: Self = Self(0);
    pub const FALSE: Self = Self(1);
    pub const TRUE: Self = Self(2);
    pub const NIL: Self = Self(NODE);

    pub const fn small(int: i32) -> Self {
        Self(SMALL_INT | (int as i64 + ZERO_OFFSET) as u32)
    }

    pub fn truth(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }

    #[inline]
    pub fn as_small(self) -> Option<i64> {
        (self.0 & SMALL_INT != 0).then(|| i64::from(self.0 & !SMALL_INT) - ZERO_OFFSET)
    }

    #[inline]
    pub fn defined(self) -> Option<Self> {
        (self != Self::UNDEFINED).then_some(self)
    }

    #[inline]
    fn node(self) -> Option<usize> {
        (self.0 & (SMALL_INT | NODE) == NODE).then_some((self.0 & !NODE) as usize)
    }
}

impl Num {
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Int(int) => int as f64,
            Self::Float(float) => float,
        }
    }
}

impl Store {
    pub fn new() -> Self {
        let (nodes, cells, index, leaves, leaf_ids, scratch) = Default::default();
        let mut store = Self { nodes, cells, index, leaves, leaf_ids, scratch, max_length: usize::MAX };
        store.list(&[]);
        store
    }

    pub fn import(&mut self, value: Value) -> Val {
        let (mut items, mut rest) = (Vec::new(), value);
        while let Some((sym::CONS, &[item, tail])) = rest.as_compound() {
            items.push(item);
            rest = tail;
        }
        let (name, args) = match value.kind() {
            _ if rest == Value::NIL => (sym::NIL, &items[..]),
            Kind::Int(int) => return self.int(int),
            Kind::Float(float) => return self.leaf(Leaf::Float(float.to_bits())),
            Kind::Compound(name, args) if name != sym::NIL => (name, args),
            _ => return self.leaf(Leaf::Other(value)),
        };
        let args: Vec<Val> = args.iter().map(|&arg| self.import(arg)).collect();
        self.compound(name, &args)
    }

    pub fn export(&self, val: Val) -> Value {
        if let Some((name, args)) = self.parts(val) {
            let args: Vec<Value> = args.iter().map(|&arg| self.export(arg)).collect();
            return if name == sym::NIL { Value::list(&args, Value::NIL) } else { Value::compound(name, &args) };
        }
        match self.as_leaf(val) {
            Some(Leaf::Int(int)) => Value::int(int),
            Some(Leaf::Float(bits)) => Value::float(f64::from_bits(bits)),
            Some(Leaf::Other(value)) => value,
            None => if val == Val::TRUE { sym::TRUE } else { sym::FALSE }.value(),
        }
    }

    #[inline]
    pub fn sort(&self, val: Val) -> Sort {
        match val.node() {
            Some(node) if self.nodes[node].name == sym::NIL => Sort::List,
            None if self.number(val).is_some() => Sort::Number,
            None if val.0 < FIRST_LEAF => Sort::Truth,
            _ => Sort::Term,
        }
    }

    #[inline]
    pub fn int(&mut self, int: i64) -> Val {
        if (-ZERO_OFFSET..ZERO_OFFSET).contains(&int) { Val::small(int as i32) } else { self.leaf(Leaf::Int(int)) }
    }

    pub fn float(&mut self, float: f64) -> Option<Val> {
        float.is_finite().then(|| self.leaf(Leaf::Float(float.to_bits())))
    }

    #[inline]
    pub fn number(&self, val: Val) -> Option<Num> {
        match self.as_leaf(val)? {
            Leaf::Int(int) => Some(Num::Int(int)),
            Leaf::Float(bits) => Some(Num::Float(f64::from_bits(bits))),
            Leaf::Other(_) => None,
        }
    }

    #[inline]
    pub fn integer(&self, val: Val) -> Option<i64> {
        if let Num::Int(int) = self.number(val)? { Some(int) } else { None }
    }

    /// The name and arguments of a compound term, or `[]` and the items of a list.
    #[inline]
    pub fn parts(&self, val: Val) -> Option<(Symbol, &[Val])> {
        let node = self.nodes[val.node()?];
        Some((node.name, &self.cells[node.start as usize..][..node.len as usize]))
    }

    /// Of a compound term that is not a list.
    pub fn functor(&self, val: Val) -> Option<Predicate> {
        self.parts(val).filter(|(name, _)| *name != sym::NIL).map(|(name, args)| Predicate::new(name, args.len()))
    }

    #[inline]
    pub fn items(&self, val: Val) -> Option<&[Val]> {
        self.parts(val).filter(|(name, _)| *name == sym::NIL).map(|(_, items)| items)
    }

    pub fn list(&mut self, items: &[Val]) -> Val {
        self.compound(sym::NIL, items)
    }

    /// The list of the items that `fill` pushes.
    #[inline]
    pub fn build(&mut self, fill: impl FnOnce(&Self, &mut Vec<Val>) -> Option<()>) -> Option<Val> {
        let mut items = std::mem::take(&mut self.scratch);
        items.clear();
        let list = fill(self, &mut items).filter(|()| items.len() <= self.max_length).map(|()| self.list(&items));
        self.scratch = items;
        list
    }

    /// The list of the items of `list` that `part` picks.
    #[inline]
    pub fn slice(&mut self, list: Val, part: impl FnOnce(&[Val]) -> Option<&[Val]>) -> Option<Val> {
        let all = self.items(list)?;
        match part(all)? {
            [] => Some(Val::NIL),
            picked if picked.len() == all.len() => Some(list),
            picked => {
                let range = all.element_offset(&picked[0]).map(|start| start..start + picked.len())?;
                self.build(|store, items| store.items(list).map(|all| items.extend(&all[range])))
            }
        }
    }

    pub fn tail(&mut self, list: Val) -> Option<Val> {
        let node = list.node()?;
        if self.nodes[node].tail == Val::UNDEFINED {
            self.nodes[node].tail = self.slice(list, |items| items.get(1..))?;
        }
        Some(self.nodes[node].tail)
    }

    pub fn compound(&mut self, name: Symbol, args: &[Val]) -> Val {
        if let Some(id) = self.index.find((name, args), |id| self.parts(Val(NODE | id)) == Some((name, args))) {
            return Val(NODE | id);
        }
        let id = self.nodes.len() as u32;
        self.nodes.push(Node { name, start: self.cells.len() as u32, len: args.len() as u32, tail: Val::UNDEFINED });
        self.cells.extend_from_slice(args);
        self.index.insert((name, args), id);
        Val(NODE | id)
    }

    /// Prolog's standard order of terms.
    #[inline]
    pub fn compare(&self, left: Val, right: Val) -> Ordering {
        if left.0 & right.0 & SMALL_INT != 0 || left == right {
            return left.0.cmp(&right.0);
        }
        self.compare_terms(left, right)
    }

    fn compare_terms(&self, left: Val, right: Val) -> Ordering {
        match (self.parts(left), self.parts(right)) {
            (Some((name, lefts)), Some((other, rights)))
                if name == other && (name == sym::NIL || lefts.len() == rights.len()) =>
            {
                let difference = lefts.iter().zip(rights).find(|(left, right)| left != right);
                difference.map_or(lefts.len().cmp(&rights.len()), |(&left, &right)| self.compare(left, right))
            }
            _ => order::compare(self.export(left), self.export(right)),
        }
    }

    /// How many symbols it takes to write the value.
    pub fn size(&self, val: Val) -> usize {
        1 + self.parts(val).map_or(0, |(_, args)| args.iter().map(|&arg| self.size(arg)).sum())
    }

    /// Visits the value and everything inside it.
    pub fn walk(&self, val: Val, visit: &mut impl FnMut(Val)) {
        visit(val);
        self.parts(val).into_iter().flat_map(|(_, args)| args).for_each(|&arg| self.walk(arg, visit));
    }

    fn leaf(&mut self, leaf: Leaf) -> Val {
        *self.leaf_ids.entry(leaf).or_insert_with(|| {
            self.leaves.push(leaf);
            Val(FIRST_LEAF + self.leaves.len() as u32 - 1)
        })
    }

    #[inline]
    fn as_leaf(&self, val: Val) -> Option<Leaf> {
        match val.as_small() {
            Some(int) => Some(Leaf::Int(int)),
            None => (FIRST_LEAF..NODE).contains(&val.0).then(|| self.leaves[(val.0 - FIRST_LEAF) as usize]),
        }
    }
}
