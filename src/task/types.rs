//! Infers types from the data: columns that share constants have one type.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Examples;
use super::tables::{Schema, Usage};
use super::value_set::ValueSet;
use crate::engine::{Program, Relation};
use crate::logic::{Kind, Predicate, Symbol, Value, sym};

/// The types of the arguments of the ground facts and of one target.
#[derive(Clone, Debug, Default)]
pub struct Types {
    signatures: FxHashMap<Predicate, Vec<Symbol>>,
    /// Each type's values, in order of first appearance.
    domains: Vec<(Symbol, Vec<Value>)>,
}

struct Column {
    predicate: Predicate,
    position: usize,
    values: Vec<Value>,
}

impl Types {
    /// Types that the data suggests no name for are called this, with a number.
    pub const UNNAMED: &str = "type";

    pub fn infer(program: &Program, schema: Option<&Schema>, target: Predicate, examples: &Examples) -> Self {
        let mut types = schema.map(Self::of_tables).unwrap_or_default();
        let mut columns = Vec::new();
        for &predicate in program
            .predicates()
            .iter()
            .filter(|&&predicate| predicate != target && types.signature(predicate).is_none())
        {
            let relations: Vec<&Relation> = program
                .definition(predicate)
                .into_iter()
                .flat_map(|known| known.relations())
                .map(AsRef::as_ref)
                .collect();
            columns.extend(columns_of(predicate, &relations));
        }
        let is_typed = types.signature(target).is_some();
        let labelled = (!is_typed)
            .then(|| Relation::of_facts(target.arity(), &[&examples.positives[..], &examples.negatives].concat()));
        for mut column in columns_of(target, labelled.as_ref().as_slice()) {
            column.values.retain(|&value| !value.has_frozen_variable());
            columns.push(column);
        }

        let groups = group(&columns);
        let table_types = types.domains.len();
        for leader in groups.iter().copied().unique() {
            let members: Vec<&Column> =
                columns.iter().zip(&groups).filter(|(_, group)| **group == leader).map(|(column, _)| column).collect();
            let values = distinct(members.iter().flat_map(|column| &column.values));
            let is_free = |name: &Symbol| types.domains.iter().all(|(taken, _)| taken != name);
            let unnamed = || Symbol::new(&format!("{}{}", Self::UNNAMED, types.domains.len() + 1));
            let suggested =
                || suggested_names(&members, &values, target).map(Symbol::new).find(is_free).unwrap_or_else(unnamed);
            let shared = types.domains[..table_types].iter().position(|(_, domain)| has_most_of(domain, &values));
            let name = shared.map_or_else(suggested, |position| types.domains[position].0);
            for column in members {
                types.signatures.entry(column.predicate).or_insert_with(|| vec![name; column.predicate.arity()])
                    [column.position] = name;
            }
            match shared.map(|position| &mut types.domains[position].1) {
                Some(domain) => *domain = distinct(domain.iter().chain(&values)),
                None => types.domains.push((name, values)),
            }
        }
        types
    }

    /// The rows' types come first, the target's table before the others.
    fn of_tables(schema: &Schema) -> Self {
        let tables = schema
            .tables
            .iter()
            .enumerate()
            .sorted_by_key(|(position, _)| schema.label.is_none_or(|label| label.table != *position));
        let mut types = Self {
            domains: tables.map(|(_, table)| (table.row_type, table.rows.clone())).collect(),
            ..Self::default()
        };
        for table in &schema.tables {
            for column in &table.columns {
                let signature = |&name| (Predicate::new(name, 2), vec![table.row_type, column.type_name]);
                types.signatures.extend(column.names.iter().map(signature));
                if !matches!(column.usage, Usage::Key | Usage::Reference(_)) {
                    types.domains.push((column.type_name, distinct(&column.facts.columns()[1])));
                }
            }
        }
        types
    }

    /// `None` for a predicate without ground facts.
    pub fn signature(&self, predicate: Predicate) -> Option<&[Symbol]> {
        self.signatures.get(&predicate).map(Vec::as_slice)
    }

    pub fn domain(&self, type_name: Symbol) -> &[Value] {
        self.domains().find(|(name, _)| *name == type_name).map_or(&[], |(_, values)| values)
    }

    pub fn domains(&self) -> impl Iterator<Item = (Symbol, &[Value])> {
        self.domains.iter().map(|(name, values)| (*name, values.as_slice()))
    }
}

pub(super) fn distinct<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<Value> {
    let mut seen = ValueSet::default();
    values.into_iter().copied().filter(|&value| seen.insert(value)).collect()
}

fn has_most_of(domain: &[Value], values: &[Value]) -> bool {
    let values: FxHashSet<&Value> = values.iter().collect();
    2 * domain.iter().filter(|value| values.contains(value)).count() > values.len()
}

/// Lists are one type, and so are the terms with one functor, however few values they share.
pub(super) fn shape(value: Value) -> Option<Predicate> {
    if value == Value::NIL {
        Some(Predicate::new(sym::CONS, 2))
    } else {
        value.is_compound().then(|| value.predicate()).flatten()
    }
}

fn columns_of(predicate: Predicate, relations: &[&Relation]) -> Vec<Column> {
    let values = |position: usize| distinct(relations.iter().flat_map(|relation| &relation.columns()[position]));
    let arity = if relations.is_empty() { 0 } else { predicate.arity() };
    (0..arity).map(|position| Column { predicate, position, values: values(position) }).collect()
}

/// For each column, the column that represents its type. One shared name links two columns. Integers coincide
/// by chance, so it takes half of the smaller column; floats are measurements, and link nothing.
fn group(columns: &[Column]) -> Vec<usize> {
    let mut groups = UnionFind::new(columns.len());
    let mut link = |a: usize, b: usize| _ = groups.union(a, b);
    let mut first_with_value = FxHashMap::default();
    let mut first_with_shape = FxHashMap::default();
    let mut integers: Vec<(usize, FxHashSet<Value>)> = Vec::new();
    for (number, column) in columns.iter().enumerate() {
        let mut own_integers = FxHashSet::default();
        for &value in &column.values {
            match (value.kind(), shape(value)) {
                (Kind::Float(_), _) => {}
                (Kind::Int(_), _) => drop(own_integers.insert(value)),
                (_, Some(shape)) => link(*first_with_shape.entry(shape).or_insert(number), number),
                (_, None) => link(*first_with_value.entry(value).or_insert(number), number),
            }
        }
        if !own_integers.is_empty() {
            for (other, theirs) in &integers {
                let (small, large) =
                    if theirs.len() < own_integers.len() { (theirs, &own_integers) } else { (&own_integers, theirs) };
                if 2 * small.iter().filter(|value| large.contains(value)).count() >= small.len() {
                    link(*other, number);
                }
            }
            integers.push((number, own_integers));
        }
    }
    groups.into_labeling()
}

/// A predicate that lists the whole type, as `person/1`; the constants' stem, as in `car1`, `car2`; or the
/// attribute whose values they are, as in `has_load/2`.
fn suggested_names(columns: &[&Column], values: &[Value], target: Predicate) -> impl Iterator<Item = &'static str> {
    let listing = columns
        .iter()
        .find(|column| column.predicate.arity() == 1 && column.values.len() == values.len() && values.len() > 1);
    let stem = |value: &Value| {
        value.as_atom().map(|name| name.name().trim_end_matches(|c: char| c.is_ascii_digit() || c == '_'))
    };
    let common_stem = values
        .iter()
        .take(50)
        .map(stem)
        .all_equal_value()
        .ok()
        .flatten()
        .filter(|stem| stem.len() > 2 && values.len() > 1);
    let is_attribute = |column: &&&Column| {
        // `movie(Film, Person)` does not make a movie of someone who has attributes of their own.
        let names_a_part = column.predicate.name.name().starts_with("has_");
        let is_subject = |other: &&Column| other.position == 0 && other.predicate.arity() > 1;
        let is_owned =
            columns.iter().any(|other| is_subject(other) && (!names_a_part || other.predicate == column.predicate));
        column.predicate.arity() == 2 && column.position == 1 && !is_owned
    };
    let attribute = columns
        .iter()
        .filter(is_attribute)
        .exactly_one()
        .ok()
        .map(|column| column.predicate.name.name().trim_start_matches("has_"));
    let list = values.first().and_then(|&value| shape(value)).filter(|shape| shape.name == sym::CONS).map(|_| "list");
    // The target lists its examples, but does not say what they are.
    let listing = listing.filter(|column| column.predicate != target);
    [list, listing.map(|column| column.predicate.name.name()), common_stem, attribute].into_iter().flatten()
}
