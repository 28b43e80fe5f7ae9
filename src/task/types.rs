//! Infers types from the data: columns that share constants have one type.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Examples;
use super::joins::{self, Column, shape};
use super::kinds::TypeKind;
use super::tables::{Schema, Usage};
use super::value_set::ValueSet;
use crate::engine::{Program, Relation};
use crate::logic::{Predicate, Symbol, Value, sym};

/// The types of the arguments of the ground facts and of one target.
#[derive(Clone, Debug, Default)]
pub struct Types {
    signatures: FxHashMap<Predicate, Vec<Symbol>>,
    /// Each type's values, in order of first appearance.
    domains: Vec<(Symbol, Vec<Value>)>,
    kinds: FxHashMap<Symbol, TypeKind>,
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
            columns.push(Column { is_example: true, ..column });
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
            types.kinds.entry(name).or_insert_with(|| kind_of(&members, &values, &columns, &groups));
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
            types.kinds.insert(table.row_type, TypeKind::Identifier);
            for column in &table.columns {
                let signature = |&name| (Predicate::new(name, 2), vec![table.row_type, column.type_name]);
                types.signatures.extend(column.names.iter().map(signature));
                if !matches!(column.usage, Usage::Key | Usage::Reference(_)) {
                    let values = distinct(&column.facts.columns()[1]);
                    let kind =
                        if column.usage == Usage::Identifier { TypeKind::Identifier } else { TypeKind::of(&values) };
                    types.kinds.insert(column.type_name, kind);
                    types.domains.push((column.type_name, values));
                }
            }
        }
        types
    }

    /// `None` for a predicate without ground facts.
    pub fn signature(&self, predicate: Predicate) -> Option<&[Symbol]> {
        self.signatures.get(&predicate).map(Vec::as_slice)
    }

    pub fn kind(&self, type_name: Symbol) -> TypeKind {
        self.kinds.get(&type_name).copied().unwrap_or(TypeKind::Category)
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

/// Numbers are identifiers if facts give them attributes, or relate them while nothing else has them as one.
fn kind_of(members: &[&Column], values: &[Value], columns: &[Column], groups: &[usize]) -> TypeKind {
    let group_of = |predicate, position| {
        columns
            .iter()
            .zip(groups)
            .find(|(column, _)| (column.predicate, column.position) == (predicate, position))
            .map(|(_, group)| group)
    };
    let is_mixed = |column: &Column| {
        !(0..column.predicate.arity()).map(|position| group_of(column.predicate, position)).all_equal()
    };
    let mut subjects = members.iter().filter(|column| column.is_subject());
    match TypeKind::of(values) {
        TypeKind::Quantity => {
            let is_an_attribute =
                members.iter().any(|column| column.position > 0 && !column.is_example && is_mixed(column));
            let is_identifier =
                subjects.any(|column| column.predicate.arity() > 1 && (is_mixed(column) || !is_an_attribute));
            // So are large numbers that lie far apart, and that the target alone relates to each other again and again.
            let (least, greatest) =
                values.iter().filter_map(|value| value.as_int()).minmax().into_option().unwrap_or_default();
            let are_codes = members.len() > 1
                && members.iter().all(|column| {
                    column.is_example && column.values.len() < column.rows && 2 * column.values.len() > values.len()
                })
                && least > 100 * values.len() as i64
                && greatest - least > 10 * values.len() as i64;
            if is_identifier || are_codes { TypeKind::Identifier } else { TypeKind::Quantity }
        }
        TypeKind::Category if subjects.next().is_some() => TypeKind::Identifier,
        other => other,
    }
}

fn columns_of(predicate: Predicate, relations: &[&Relation]) -> Vec<Column> {
    let values = |position: usize| distinct(relations.iter().flat_map(|relation| &relation.columns()[position]));
    let arity = if relations.is_empty() { 0 } else { predicate.arity() };
    let rows = relations.iter().map(|relation| relation.rows()).sum();
    (0..arity)
        .map(|position| Column { predicate, position, values: values(position), rows, is_example: false })
        .collect()
}

/// For each column, the column that represents its type.
fn group(columns: &[Column]) -> Vec<usize> {
    let mut groups = UnionFind::new(columns.len());
    joins::links(columns).into_iter().for_each(|(a, b)| _ = groups.union(a, b));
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
