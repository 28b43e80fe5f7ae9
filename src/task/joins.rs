//! Which columns hold the same things, so that a clause may join them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::{TypeKind, magnitude};
use crate::logic::{Predicate, Value, sym};

/// How much of the span that chance would give it a foreign key must have. Small quantities, such as ages, are
/// all among a table's keys too, but bunch together there.
const MIN_SPAN: f64 = 0.8;

pub(super) struct Column {
    pub predicate: Predicate,
    pub position: usize,
    /// Distinct, in order of first appearance.
    pub values: Vec<Value>,
    pub rows: usize,
    pub is_example: bool,
}

impl Column {
    /// Whether it names what its facts are about.
    pub fn is_subject(&self) -> bool {
        self.position == 0 && !self.is_example
    }

    fn is_table_key(&self) -> bool {
        self.is_subject() && self.predicate.arity() > 2 && self.values.len() == self.rows
    }
}

/// Lists are one type, and so are the terms with one functor, however few values they share.
pub(super) fn shape(value: Value) -> Option<Predicate> {
    if value == Value::NIL {
        Some(Predicate::new(sym::CONS, 2))
    } else {
        value.is_compound().then(|| value.predicate()).flatten()
    }
}

/// The pairs of columns that have one type. One shared name is enough, and all dates are one type. Floats are
/// measurements, and link nothing; nor does a mark for a missing value.
pub(super) fn links(columns: &[Column]) -> Vec<(usize, usize)> {
    let (mut links, mut integers) = (Vec::new(), Vec::new());
    let (mut first_with_value, mut first_with_shape, mut first_with_dates) =
        (FxHashMap::default(), FxHashMap::default(), None);
    for (number, column) in columns.iter().enumerate() {
        let kind = TypeKind::of(&column.values);
        let names = column.values.iter().filter(|value| !kind.is_ordered() && value.as_number().is_none());
        let firsts = names.map(|&value| match shape(value) {
            Some(shape) => *first_with_shape.entry(shape).or_insert(number),
            None => *first_with_value.entry(value).or_insert(number),
        });
        links.extend(firsts.dedup().map(|first| (first, number)));
        if kind == TypeKind::Date {
            links.push((*first_with_dates.get_or_insert(number), number));
        }
        let values: FxHashSet<Value> = column.values.iter().copied().filter(|value| value.as_int().is_some()).collect();
        if !values.is_empty() {
            integers.push(Integers { number, column, values });
        }
    }
    links.extend(integer_links(&integers));
    links
}

struct Integers<'a> {
    number: usize,
    column: &'a Column,
    values: FxHashSet<Value>,
}

impl Integers<'_> {
    /// The share of all their values that both have. `None` if that is under half of the smaller column.
    fn likeness(&self, other: &Self) -> Option<f64> {
        let (small, large) = if self.values.len() < other.values.len() { (self, other) } else { (other, self) };
        let shared = small.values.iter().filter(|value| large.values.contains(value)).count();
        (2 * shared >= small.values.len())
            .then(|| shared as f64 / (small.values.len() + large.values.len() - shared) as f64)
    }

    fn span(&self) -> f64 {
        let (least, greatest) =
            self.values.iter().filter_map(|&value| magnitude(value)).minmax().into_option().unwrap_or_default();
        greatest - least
    }

    /// Whether these values are spread over `key`'s as references to its rows would be.
    fn could_refer_to(&self, key: &Self) -> bool {
        let count = self.values.len() as f64;
        self.span() >= MIN_SPAN * key.span() * (count - 1.0) / (count + 1.0)
            && MIN_SPAN * self.span() <= 2.0 * key.span()
    }
}

/// Integers coincide by chance. So the keys of different tables stay apart, a column refers to one table at most,
/// and what refers to nothing is a quantity, which links only with other quantities.
fn integer_links(columns: &[Integers]) -> Vec<(usize, usize)> {
    let (firsts, others): (Vec<&Integers>, Vec<&Integers>) = columns.iter().partition(|it| it.column.position == 0);
    let (keys, subjects): (Vec<&Integers>, Vec<&Integers>) = firsts.iter().partition(|it| it.column.is_table_key());
    let likest = |own: &Integers, candidates: &[&Integers], is_strict: bool| {
        let plausible = candidates.iter().filter(|key| !is_strict || own.could_refer_to(key));
        let scored = plausible.rev().filter_map(|key| Some((own.likeness(key)?, key.number)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, key)| (key, own.number))
    };
    let alike = |group: &[&Integers], least: f64| {
        let pairs =
            group.iter().array_combinations().filter(|[a, b]| a.likeness(b).is_some_and(|share| share >= least));
        pairs.map(|[a, b]| (a.number, b.number)).collect_vec()
    };

    let mut links = [alike(&keys, 1.0), alike(&subjects, 0.0)].concat();
    links.extend(subjects.iter().filter_map(|subject| likest(subject, &keys, false)));
    let referable = firsts.iter().copied().filter(|first| first.column.is_subject()).collect_vec();
    let mut quantities = subjects
        .iter()
        .copied()
        .filter(|subject| referable.iter().all(|other| subject.likeness(other).is_none()))
        .collect_vec();
    for own in others {
        let has_numbered_rows =
            referable.iter().any(|first| first.column.predicate == own.column.predicate || own.column.is_example);
        match likest(own, &referable, has_numbered_rows && !own.column.is_example) {
            Some(link) => links.push(link),
            None => quantities.push(own),
        }
    }
    links.extend(alike(&quantities, 0.0));
    links
}
