//! Ground terms and their names, as 32-bit ids.

mod interner;
mod names;
mod well_known;

use num_bigint::BigInt;

use self::interner::Leaf;
pub use self::well_known::sym;
use super::Number;

/// A hash-consed ground term: two values are the same term exactly when they are `==`.
///
/// It has no `Ord`, because ids vary between runs. Sort with [`super::order::compare`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(u32);

/// An interned name. Equal names are equal symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

impl Symbol {
    pub fn new(name: &str) -> Self {
        Self(names::id(name))
    }

    /// The same as making each, but much quicker for many.
    pub fn of_each(names: &[&str]) -> Vec<Self> {
        names::ids(names).into_iter().map(Self).collect()
    }

    pub fn name(self) -> &'static str {
        match interner::leaf(self.0) {
            Leaf::Atom(name) => name,
            _ => unreachable!("a symbol is only ever made from an atom"),
        }
    }

    pub const fn value(self) -> Value {
        Value(self.0)
    }
}

impl std::fmt::Debug for Symbol {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// `name/arity`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Predicate {
    pub name: Symbol,
    arity: u32,
}

impl Predicate {
    pub const fn new(name: Symbol, arity: usize) -> Self {
        Self { name, arity: arity as u32 }
    }

    pub fn named(name: &str, arity: usize) -> Self {
        Self::new(Symbol::new(name), arity)
    }

    pub const fn arity(self) -> usize {
        self.arity as usize
    }
}

/// One level of a [`Value`].
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Int(i64),
    Big(&'static BigInt),
    Float(f64),
    Atom(Symbol),
    Text(&'static str),
    Compound(Symbol, &'static [Value]),
}

const SMALL_INT: u32 = 1 << 31;
const COMPOUND: u32 = 1 << 30;
/// Added to a small integer, so that neighbouring integers have neighbouring ids.
const ZERO_OFFSET: i64 = 1 << 30;

impl Value {
    pub const NIL: Self = sym::NIL.value();

    pub fn atom(name: &str) -> Self {
        Symbol::new(name).value()
    }

    /// A SWI-Prolog string.
    pub fn text(text: &str) -> Self {
        Self(interner::text(text))
    }

    pub fn int(int: i64) -> Self {
        Self::small_int(int).unwrap_or_else(|| Self(interner::int(int)))
    }

    /// An integer that needs no entry in the interner.
    #[inline]
    pub fn small_int(int: i64) -> Option<Self> {
        (-ZERO_OFFSET..ZERO_OFFSET).contains(&int).then(|| Self(SMALL_INT | (int + ZERO_OFFSET) as u32))
    }

    pub fn float(float: f64) -> Self {
        Self(interner::float(float))
    }

    pub fn number(number: &Number) -> Self {
        match number {
            Number::Int(int) => Self::int(*int),
            Number::Big(big) => Self(interner::big(big)),
            Number::Float(float) => Self::float(*float),
        }
    }

    /// With no arguments, the atom `name`.
    pub fn compound(name: Symbol, args: &[Value]) -> Self {
        if args.is_empty() { name.value() } else { Self(COMPOUND | interner::compound(name, args)) }
    }

    pub fn list(items: &[Value], tail: Value) -> Self {
        items.iter().rev().fold(tail, |tail, &item| Self::compound(sym::CONS, &[item, tail]))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        if let Some(int) = self.as_small_int() {
            return Kind::Int(int);
        }
        if let Some((name, args)) = self.as_compound() {
            return Kind::Compound(name, args);
        }
        match interner::leaf(self.0) {
            Leaf::Atom(_) => Kind::Atom(Symbol(self.0)),
            Leaf::Text(text) => Kind::Text(text),
            Leaf::Int(int) => Kind::Int(int),
            Leaf::Big(big) => Kind::Big(big),
            Leaf::Float(float) => Kind::Float(float),
        }
    }

    #[inline]
    pub fn as_small_int(self) -> Option<i64> {
        (self.0 & SMALL_INT != 0).then(|| i64::from(self.0 & !SMALL_INT) - ZERO_OFFSET)
    }

    pub fn as_int(self) -> Option<i64> {
        if let Kind::Int(int) = self.kind() { Some(int) } else { None }
    }

    #[inline]
    pub fn as_number(self) -> Option<Number> {
        match self.kind() {
            Kind::Int(int) => Some(Number::Int(int)),
            Kind::Big(big) => Some(Number::Big(big.clone())),
            Kind::Float(float) => Some(Number::Float(float)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_atom(self) -> Option<Symbol> {
        if let Kind::Atom(name) = self.kind() { Some(name) } else { None }
    }

    #[inline]
    pub fn as_compound(self) -> Option<(Symbol, &'static [Value])> {
        self.node().map(|node| (node.name, &node.args[..]))
    }

    #[inline]
    pub fn is_compound(self) -> bool {
        self.0 & (SMALL_INT | COMPOUND) == COMPOUND
    }

    /// Empty unless the value is compound.
    #[inline]
    pub fn args(self) -> &'static [Value] {
        self.node().map_or(&[], |node| &node.args)
    }

    /// The predicate that the value would call.
    #[inline]
    pub fn predicate(self) -> Option<Predicate> {
        match self.as_compound() {
            Some((name, args)) => Some(Predicate::new(name, args.len())),
            None => self.as_atom().map(|name| Predicate::new(name, 0)),
        }
    }

    /// Levels of nesting; a list is one deeper than its deepest element.
    pub fn depth(self) -> u32 {
        self.node().map_or(0, |node| node.depth.into())
    }

    /// An example keeps each of its variables as the term `'$VAR'(N)`, so that it is a value too.
    #[inline]
    pub fn has_frozen_variable(self) -> bool {
        self.node().is_some_and(|node| node.has_frozen_variable)
    }

    /// How many symbols it takes to write the value, saturating.
    pub fn size(self) -> u32 {
        self.node().map_or(1, |node| node.size)
    }

    /// For hashing and array indexing only.
    #[inline]
    pub fn id(self) -> u32 {
        self.0
    }

    #[inline]
    fn node(self) -> Option<&'static interner::Compound> {
        self.is_compound().then(|| interner::compound_at(self.0 & !COMPOUND))
    }
}

impl From<Symbol> for Value {
    fn from(symbol: Symbol) -> Self {
        symbol.value()
    }
}
