//! The built-in operators: what each takes, how it is written in Prolog, and a fast copy of what it does there.

use std::cmp::Ordering;

use num_integer::Integer;
use smallvec::SmallVec;

use super::{Group, Num, Store, Val};
use crate::logic::sym;

macro_rules! primitives {
    ($($name:ident $group:ident $signature:literal $prolog:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Primitive { $($name),* }

        impl Primitive {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn group(self) -> Group {
                match self { $(Self::$name => Group::$group),* }
            }

            /// The arguments, `>` and the result: `N` is a number, `L` a list, `I` anything that the examples'
            /// lists may hold, `T` another term and `B` a truth value.
            pub fn signature(self) -> &'static str {
                match self { $(Self::$name => $signature),* }
            }

            /// A goal in which `A` and `B` are the arguments and `R` is the result. What SWI-Prolog's library
            /// lacks is in `output/helpers.pl`.
            pub fn prolog(self) -> &'static str {
                match self { $(Self::$name => $prolog),* }
            }
        }
    };
}

primitives! {
    Head         Core       "L>I"  "A = [R|_]"
    Tail         Core       "L>L"  "A = [_|R]"
    Cons         Core       "IL>L" "R = [A|B]"
    Append       Core       "LL>L" "append(A, B, R)"
    Add          Core       "NN>N" "R is A + B"
    Subtract     Core       "NN>N" "R is A - B"
    Multiply     Core       "NN>N" "R is A * B"
    NonEmpty     Core       "L>B"  "A = [_|_]"
    Equal        Core       "II>B" "A = B"
    EqualLists   Core       "LL>B" "A = B"
    Less         Core       "NN>B" "A < B"
    Max          Arithmetic "NN>N" "R is max(A, B)"
    Min          Arithmetic "NN>N" "R is min(A, B)"
    Quotient     Arithmetic "NN>N" "R is A // B"
    Modulo       Arithmetic "NN>N" "R is A mod B"
    Divide       Arithmetic "NN>N" "R is A / B"
    Abs          Arithmetic "N>N"  "R is abs(A)"
    Power        Arithmetic "NN>N" "R is A ^ B"
    Gcd          Arithmetic "NN>N" "R is gcd(A, B)"
    Even         Arithmetic "N>B"  "A mod 2 =:= 0"
    Multiple     Arithmetic "NN>B" "A mod B =:= 0"
    Length       Library    "L>N"  "length(A, R)"
    Last         Library    "L>I"  "last(A, R)"
    Nth          Library    "NL>I" "nth1(A, B, R)"
    Sum          Library    "L>N"  "sum_list(A, R)"
    Product      Library    "L>N"  "product(A, R)"
    Largest      Library    "L>N"  "max_list(A, R)"
    Smallest     Library    "L>N"  "min_list(A, R)"
    Count        Library    "IL>N" "occurrences(A, B, R)"
    Position     Library    "IL>N" "position(A, B, R)"
    Reverse      Library    "L>L"  "reverse(A, R)"
    SortAll      Library    "L>L"  "msort(A, R)"
    SortDistinct Library    "L>L"  "sort(A, R)"
    Distinct     Library    "L>L"  "list_to_set(A, R)"
    Take         Library    "NL>L" "take(A, B, R)"
    Drop         Library    "NL>L" "drop(A, B, R)"
    TakeLast     Library    "NL>L" "take_last(A, B, R)"
    DropLast     Library    "NL>L" "drop_last(A, B, R)"
    Delete       Library    "IL>L" "delete(B, A, R)"
    DeleteFirst  Library    "IL>L" "delete_first(A, B, R)"
    Difference   Library    "LL>L" "subtract(A, B, R)"
    Intersection Library    "LL>L" "intersection(A, B, R)"
    Range        Library    "NN>L" "numlist(A, B, R)"
    Replicate    Library    "NI>L" "replicate(A, B, R)"
    Concatenate  Library    "L>L"  "append(A, R)"
    Flatten      Library    "L>L"  "flatten(A, R)"
    Runs         Library    "L>L"  "runs(A, R)"
    Member       Library    "IL>B" "memberchk(A, B)"
    IsList       Core       "I>B"  "is_list(A)"
    IsNumber     Core       "I>B"  "number(A)"
    Plus         Library    "TT>T" "successor_sum(A, B, R)"
    And          Logic      "BB>B" "A, B"
    Or           Logic      "BB>B" "A ; B"
    Not          Logic      "B>B"  "\\+ A"
    SortByKey    Hidden     "L>L"  "sorted_values(A, R)"
}

impl Primitive {
    pub fn is_commutative(self) -> bool {
        use Primitive::*;
        matches!(self, Add | Multiply | Max | Min | Gcd | Equal | EqualLists | And | Or)
    }

    /// `None` where the Prolog goal would fail to give a result, or raise an error. A unary primitive ignores `b`.
    #[inline]
    pub fn apply(self, store: &mut Store, a: Val, b: Val) -> Option<Val> {
        use Primitive::*;
        let count = || a.as_small().and_then(|int| usize::try_from(int).ok());
        let truth = |holds| Some(Val::truth(holds));
        match self {
            Head => store.items(a)?.first().copied(),
            Tail => store.tail(a),
            Cons => store.build(|store, out| store.items(b).map(|rest| out.extend([a].iter().chain(rest)))),
            Append => store.build(|store, out| {
                out.extend(store.items(a)?);
                store.items(b).map(|rest| out.extend(rest))
            }),
            Add => arithmetic(store, a, b, i64::checked_add, |a, b| a + b),
            Subtract => arithmetic(store, a, b, i64::checked_sub, |a, b| a - b),
            Multiply => arithmetic(store, a, b, i64::checked_mul, |a, b| a * b),
            NonEmpty => truth(!store.items(a)?.is_empty()),
            Equal | EqualLists => truth(a == b),
            Less => truth(compare(store, a, b)?.is_lt()),
            Max | Min => match compare(store, a, b)? {
                // Of `1` and `1.0`, Prolog may give either.
                Ordering::Equal => (a == b).then_some(a),
                order => Some(if order.is_gt() == (self == Max) { a } else { b }),
            },
            Quotient => on_integers(store, a, b, i64::checked_div),
            Modulo => on_integers(store, a, b, |a, b| a.checked_rem(b).map(|_| a.mod_floor(&b))),
            Divide => on_integers(store, a, b, |a, b| (a.checked_rem(b)? == 0).then(|| a / b))
                .or_else(|| store.float(store.number(a)?.to_f64() / store.number(b)?.to_f64())),
            Abs => arithmetic(store, a, a, |a, _| a.checked_abs(), |a, _| a.abs()),
            Power => on_integers(store, a, b, |a, b| a.checked_pow(b.try_into().ok()?)),
            Gcd => on_integers(store, a, b, |a, b| Some(a.checked_abs()?.gcd(&b.checked_abs()?))),
            Even => truth(store.integer(a)? % 2 == 0),
            Multiple => truth(store.integer(a)?.checked_rem(store.integer(b)?)? == 0),
            Length => Some(Val::small(store.items(a)?.len() as i32)),
            Last => store.items(a)?.last().copied(),
            Nth => store.items(b)?.get(count()?.checked_sub(1)?).copied(),
            Sum => fold(store, Add, Val::small(0), a),
            Product => fold(store, Multiply, Val::small(1), a),
            Largest => fold(store, Max, *store.items(a)?.first()?, a),
            Smallest => fold(store, Min, *store.items(a)?.first()?, a),
            Count => Some(Val::small(store.items(b)?.iter().filter(|&&item| item == a).count() as i32)),
            Position => Some(Val::small(store.items(b)?.iter().position(|&item| item == a)? as i32 + 1)),
            Reverse => store.build(|store, out| store.items(a).map(|items| out.extend(items.iter().rev()))),
            SortAll | SortDistinct => store.build(|store, out| {
                out.extend(store.items(a)?);
                out.sort_unstable_by(|&left, &right| store.compare(left, right));
                out.dedup_by(|left, right| self == SortDistinct && left == right);
                Some(())
            }),
            Distinct => keep(store, a, |_, before, item| Some(!before.contains(&item))),
            Take => store.slice(b, |items| Some(&items[..count()?.min(items.len())])),
            Drop => store.slice(b, |items| Some(&items[count()?.min(items.len())..])),
            TakeLast => store.slice(b, |items| Some(&items[items.len().saturating_sub(count()?)..])),
            DropLast => store.slice(b, |items| Some(&items[..items.len().saturating_sub(count()?)])),
            Delete => keep(store, b, |_, _, item| Some(item != a)),
            DeleteFirst => keep(store, b, |_, before, item| Some(item != a || before.contains(&a))),
            Difference => keep(store, a, |store, _, item| Some(!store.items(b)?.contains(&item))),
            Intersection => keep(store, a, |store, _, item| Some(store.items(b)?.contains(&item))),
            Range => store.build(|store, out| {
                let (low, high) = (a.as_small()?, b.as_small()?);
                let fits = usize::try_from(high - low).is_ok_and(|gap| gap < store.max_length);
                fits.then(|| out.extend((low..=high).map(|int| Val::small(int as i32))))
            }),
            Replicate => store.build(|store, out| count().filter(|&n| n <= store.max_length).map(|n| out.resize(n, b))),
            Concatenate => store.build(|store, out| {
                store.items(a)?.iter().try_for_each(|&list| store.items(list).map(|items| out.extend(items)))
            }),
            Flatten => store.build(|store, out| store.items(a).map(|_| flatten(store, a, out))),
            Runs => {
                let items: SmallVec<[Val; 16]> = store.items(a)?.into();
                let runs: SmallVec<[Val; 16]> = items.chunk_by(Val::eq).map(|run| store.list(run)).collect();
                Some(store.list(&runs))
            }
            Member => truth(store.items(b)?.contains(&a)),
            IsList => truth(store.items(a).is_some()),
            IsNumber => truth(store.number(a).is_some()),
            Plus => successor_sum(store, a, b),
            And => truth(a == Val::TRUE && b == Val::TRUE),
            Or => truth(a == Val::TRUE || b == Val::TRUE),
            Not => truth(a == Val::FALSE),
            SortByKey => None,
        }
    }
}

#[inline]
fn arithmetic(
    store: &mut Store,
    a: Val,
    b: Val,
    exact: impl Fn(i64, i64) -> Option<i64>,
    float: impl Fn(f64, f64) -> f64,
) -> Option<Val> {
    match (store.number(a)?, store.number(b)?) {
        (Num::Int(a), Num::Int(b)) => Some(store.int(exact(a, b)?)),
        (a, b) => store.float(float(a.to_f64(), b.to_f64())),
    }
}

#[inline]
fn on_integers(store: &mut Store, a: Val, b: Val, exact: impl Fn(i64, i64) -> Option<i64>) -> Option<Val> {
    Some(store.int(exact(store.integer(a)?, store.integer(b)?)?))
}

#[inline]
fn compare(store: &Store, a: Val, b: Val) -> Option<Ordering> {
    match (store.number(a)?, store.number(b)?) {
        (Num::Int(a), Num::Int(b)) => Some(a.cmp(&b)),
        (a, b) => a.to_f64().partial_cmp(&b.to_f64()),
    }
}

fn fold(store: &mut Store, step: Primitive, start: Val, list: Val) -> Option<Val> {
    (0..store.items(list)?.len()).try_fold(start, |total, at| step.apply(store, total, store.items(list)?[at]))
}

/// The items for which `is_kept` holds, which also sees the items before each.
#[inline]
fn keep(store: &mut Store, list: Val, is_kept: impl Fn(&Store, &[Val], Val) -> Option<bool>) -> Option<Val> {
    store.build(|store, out| {
        let items = store.items(list)?;
        for (at, &item) in items.iter().enumerate() {
            if is_kept(store, &items[..at], item)? {
                out.push(item);
            }
        }
        Some(())
    })
}

fn flatten(store: &Store, val: Val, out: &mut Vec<Val>) {
    match store.items(val) {
        Some(items) => items.iter().for_each(|&item| flatten(store, item, out)),
        None => out.push(val),
    }
}

/// Wraps `b` in the unary functors that `a` is made of.
fn successor_sum(store: &mut Store, mut a: Val, b: Val) -> Option<Val> {
    let mut names: SmallVec<[_; 16]> = SmallVec::new();
    while let Some((name, args)) = store.parts(a) {
        let (&[inner], true) = (args, name != sym::NIL && names.len() < store.max_length) else { return None };
        names.push(name);
        a = inner;
    }
    Some(names.into_iter().rev().fold(b, |inner, name| store.compound(name, &[inner])))
}
