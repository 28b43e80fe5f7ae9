//! The definitions of predicates.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Relation;
use super::solver::{self, Code};
use crate::logic::{Clause, Predicate};

/// Lets whoever built the program find a rule's text again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleId(pub u32);

#[derive(Clone, Debug)]
pub struct Rule {
    pub clause: Clause,
    pub id: Option<RuleId>,
}

/// A stretch of a predicate's clauses.
#[derive(Clone)]
pub enum Part {
    Facts(Arc<Relation>),
    Rule(Rule),
}

/// One predicate's clauses in order, ready to run.
pub struct Definition {
    parts: Vec<Part>,
    pub(super) code: Vec<Code>,
}

impl Definition {
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The facts, if there is nothing else.
    pub fn as_relation(&self) -> Option<&Arc<Relation>> {
        if let [Part::Facts(relation)] = self.parts.as_slice() { Some(relation) } else { None }
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.parts.iter().filter_map(|part| if let Part::Rule(rule) = part { Some(rule) } else { None })
    }

    pub fn relations(&self) -> impl Iterator<Item = &Arc<Relation>> {
        self.parts.iter().filter_map(|part| if let Part::Facts(relation) = part { Some(relation) } else { None })
    }
}

/// What the solver does around each call of a predicate.
#[derive(Clone, Copy, PartialEq)]
enum Wrapper {
    Table,
    LoopCheck,
}

/// Clones share their definitions.
#[derive(Clone, Default)]
pub struct Program {
    definitions: FxHashMap<Predicate, Arc<Definition>>,
    order: Vec<Predicate>,
    wrappers: FxHashMap<Predicate, Wrapper>,
    pub(super) is_library: bool,
}

impl Program {
    /// Replaces any earlier definition. With no parts, calls fail, as for `:- dynamic`.
    pub fn define(&mut self, predicate: Predicate, parts: Vec<Part>) {
        let code = parts.iter().flat_map(|part| Code::compile(predicate, part, self.is_library)).collect();
        if self.definitions.insert(predicate, Arc::new(Definition { parts, code })).is_none() {
            self.order.push(predicate);
        }
    }

    /// Obeys `:- table`.
    pub fn table(&mut self, predicate: Predicate) {
        self.wrappers.insert(predicate, Wrapper::Table);
    }

    /// This program, in which a proof is undecided as soon as it is sure to loop. It runs much more slowly.
    pub(super) fn with_loop_check(&self) -> Self {
        let mut program = self.clone();
        for (&predicate, _) in self.definitions.iter().filter(|(_, definition)| definition.rules().next().is_some()) {
            program.wrappers.entry(predicate).or_insert(Wrapper::LoopCheck);
        }
        program
    }

    /// This program with `rules` replacing the definitions of their predicates.
    pub fn with_rules(&self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut order = Vec::new();
        let mut parts: FxHashMap<Predicate, Vec<Part>> = FxHashMap::default();
        let mut program = self.clone();
        for rule in rules {
            if let Some(tabled) = rule.clause.tabled() {
                program.table(tabled);
                continue;
            }
            let Some(predicate) = rule.clause.predicate() else { continue };
            if !parts.contains_key(&predicate) {
                order.push(predicate);
            }
            parts.entry(predicate).or_default().push(Part::Rule(rule));
        }
        for predicate in order {
            program.define(predicate, parts.remove(&predicate).unwrap_or_default());
        }
        program
    }

    #[inline]
    pub fn definition(&self, predicate: Predicate) -> Option<&Definition> {
        self.definitions.get(&predicate).map(Arc::as_ref)
    }

    /// The facts of a predicate that has nothing else.
    pub fn relation(&self, predicate: Predicate) -> Option<&Arc<Relation>> {
        self.definition(predicate)?.as_relation()
    }

    /// In order of first definition.
    pub fn predicates(&self) -> &[Predicate] {
        &self.order
    }

    /// Whether the program, a built-in or the library answers calls to `predicate`.
    pub fn can_call(&self, predicate: Predicate) -> bool {
        self.definitions.contains_key(&predicate) || solver::is_provided(predicate)
    }

    /// Whether the rules of `caller` lead to a call of `called`.
    pub fn depends_on(&self, caller: Predicate, called: Predicate) -> bool {
        let (mut reached, mut next) = (crate::logic::FxIndexSet::from_iter([caller]), 0);
        while let Some(&predicate) = reached.get_index(next) {
            let rules = self.definition(predicate).into_iter().flat_map(Definition::rules);
            reached.extend(rules.flat_map(|rule| rule.clause.goals()).filter_map(|goal| goal.predicate()));
            next += 1;
        }
        reached.contains(&called)
    }

    pub fn is_tabled(&self, predicate: Predicate) -> bool {
        self.wrappers.get(&predicate) == Some(&Wrapper::Table)
    }

    #[inline]
    pub(super) fn is_wrapped(&self, predicate: Predicate) -> bool {
        !self.wrappers.is_empty() && self.wrappers.contains_key(&predicate)
    }
}
