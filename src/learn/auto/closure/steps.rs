//! The ways to go from one thing to another of its type, and all that repeating one of them reaches.

use itertools::Itertools;

use crate::engine::{Bindings, Probe, Relation, VarSet};
use crate::learn::Problem;
use crate::logic::{Clause, FxIndexMap, FxIndexSet, Symbol, Term, Value, Var, sym};
use crate::task::{Mode, Role};

/// A step that reaches more pairs than this is not tried.
const MAX_PAIRS: usize = 400_000;
/// A column with more values than this gives no step for each of them.
const MAX_CONSTANTS: usize = 6;

pub const FROM: Term = Term::Var(0);
pub const TO: Term = Term::Var(1);

#[derive(Clone)]
pub struct Step {
    /// Any of these bodies leads [`FROM`] one thing [`TO`] the next.
    pub ways: Vec<Vec<Term>>,
    pub type_name: Option<Symbol>,
    /// Such as `link` or `train_or_ferry`.
    pub name: String,
}

/// What one or more steps reach.
pub struct Reach {
    /// From each thing that an example leads to.
    pub reached: FxIndexMap<Value, FxIndexSet<Value>>,
    pub has_cycle: bool,
    pub work: u64,
}

/// The simplest first: single facts, then unions of two, then facts with a condition, then chains of two.
pub fn all(problem: &Problem, negation: bool) -> Vec<Step> {
    let is_defined = |mode: &&Mode| {
        mode.goal
            .predicate()
            .is_some_and(|called| called != problem.target && problem.program.definition(called).is_some())
    };
    let modes = || problem.bias.body.iter().filter(is_defined);
    let links = modes()
        .filter(|mode| mode.slots.len() <= 4)
        .flat_map(|mode| links(problem, mode))
        .unique_by(|link| link.literal.clone())
        .collect_vec();
    let is_taken = |link: &&Link| {
        link.from == link.to
            && problem.bias.heads.iter().flat_map(|head| &head.slots).any(|slot| slot.accepts(link.from))
    };
    let (plain, with_constants): (Vec<&Link>, Vec<&Link>) =
        links.iter().filter(is_taken).partition(|link| link.literal.args().iter().all(|arg| arg.as_var().is_some()));
    let step = |link: &Link, ways: Vec<Vec<Term>>, name: String| Step { ways, type_name: link.from, name };
    let single = |link: &&Link| step(link, vec![vec![link.literal.clone()]], link.name());

    let mut steps = plain.iter().map(single).collect_vec();
    for [first, second] in plain
        .iter()
        .array_combinations()
        .filter(|[a, b]| a.from == b.from)
        .sorted_by_key(|[a, b]| a.is_backwards != b.is_backwards)
    {
        let name = if first.name() == second.name() {
            format!("{}_either_way", first.name())
        } else {
            format!("{}_or_{}", first.name(), second.name())
        };
        steps.push(step(first, vec![vec![first.literal.clone()], vec![second.literal.clone()]], name));
    }
    steps.extend(with_constants.iter().map(single));
    for (link, test) in plain
        .iter()
        .cartesian_product(modes().filter(|mode| mode.slots.len() == 1).collect_vec())
        .filter(|(link, test)| test.slots[0].accepts(link.from))
    {
        let guards = [TO, FROM].map(|end| test.goal.map_vars(&mut |_| end.clone()));
        let negated = guards.iter().filter(|_| negation).map(|guard| guard.clone().negated()).collect_vec();
        steps.extend(
            guards
                .into_iter()
                .chain(negated)
                .map(|guard| step(link, vec![vec![link.literal.clone(), guard]], link.name())),
        );
    }
    let leads_back = |(first, second): &(&Link, &Link)| {
        first.to == second.from && second.to == first.from && is_taken(&&Link { to: first.from, ..(*first).clone() })
    };
    for (first, second) in links.iter().cartesian_product(&links).filter(leads_back) {
        let (middle, offset) = (Term::Var(2), 8);
        let there = first
            .literal
            .map_vars(&mut |var| [FROM, middle.clone()].get(var as usize).cloned().unwrap_or(Term::Var(var + 1)));
        let back = second
            .literal
            .map_vars(&mut |var| [middle.clone(), TO].get(var as usize).cloned().unwrap_or(Term::Var(var + offset)));
        steps.push(step(first, vec![vec![there, back]], format!("{}_then_{}", first.name(), second.name())));
    }
    steps
}

/// One literal, read from one of its arguments to another.
#[derive(Clone)]
struct Link {
    literal: Term,
    from: Option<Symbol>,
    to: Option<Symbol>,
    is_backwards: bool,
}

impl Link {
    fn name(&self) -> String {
        self.literal.predicate().map_or_else(String::new, |called| called.name.name().into())
    }
}

fn links(problem: &Problem, mode: &Mode) -> Vec<Link> {
    let (slots, mut links) = (&mode.slots, Vec::new());
    let constant = slots.iter().position(|slot| slot.role == Role::Constant);
    let facts = mode.predicate().and_then(|called| problem.program.relation(called));
    let constants = constant.zip(facts).map(|(position, facts)| {
        facts.columns()[position].iter().copied().unique().take(MAX_CONSTANTS + 1).collect_vec()
    });
    let constants = match constants {
        Some(values) if values.len() <= MAX_CONSTANTS => values.into_iter().map(Some).collect(),
        _ => Vec::from_iter(constant.is_none().then_some(None)),
    };
    for (from, to) in (0..slots.len()).cartesian_product(0..slots.len()).filter(|(from, to)| from != to) {
        let has_other_input = (0..slots.len()).any(|other| other != from && slots[other].role == Role::Input);
        if !matches!(slots[from].role, Role::Input | Role::Either) || has_other_input || constant == Some(to) {
            continue;
        }
        for value in &constants {
            let arg = |slot: Var| match slot as usize {
                slot if slot == from => FROM,
                slot if slot == to => TO,
                slot => value.filter(|_| constant == Some(slot)).map_or(Term::Var(slot as Var + 2), Term::from),
            };
            let literal = mode.goal.map_vars(&mut |slot| arg(slot));
            links.push(Link { literal, from: slots[from].type_name, to: slots[to].type_name, is_backwards: to < from });
        }
    }
    links
}

impl Step {
    /// The clauses that make `head` hold of one step.
    pub fn definition(&self, name: Symbol) -> Vec<Clause> {
        self.ways.iter().map(|way| Clause::new(Term::compound(name, [FROM, TO]), way.clone()).renumbered()).collect()
    }

    /// `None` if it is too much, or if no two steps follow each other, so that there is nothing to recurse on.
    pub fn reach(&self, problem: &Problem, starts: &FxIndexSet<Value>) -> Option<Reach> {
        let (mut things, mut next, mut work) = (starts.clone(), Vec::<Vec<usize>>::new(), 0);
        while next.len() < things.len() {
            let frontier = (next.len()..things.len())
                .map(|number| (number, Value::compound(sym::POS, &[things[number]])))
                .collect_vec();
            next.resize(things.len(), Vec::new());
            for way in &self.ways {
                let (mut table, mut bound) = (
                    Bindings::of_head(&Term::compound(sym::POS, [FROM]), frontier.iter().copied()),
                    VarSet::from_iter([0]),
                );
                for literal in way {
                    table = table.extended(&Probe::new(&problem.engine, literal, &bound), MAX_PAIRS)?;
                    bound.bind(literal);
                }
                work += 200 + 4 * (frontier.len() + table.rows()) as u64;
                table
                    .groups()
                    .for_each(|(number, rows)| next[number].extend(rows.map(|row| things.insert_full(row[1]).0)));
            }
            if things.len() > MAX_PAIRS / 4 || problem.is_cancelled() {
                return None;
            }
        }
        let mut reach = Reach { reached: FxIndexMap::default(), has_cycle: false, work };
        let (mut pairs, mut is_longer) = (0, false);
        for (start, &thing) in things.iter().enumerate() {
            let mut seen: FxIndexSet<usize> = next[start].iter().copied().collect();
            let (direct, mut done) = (seen.len(), 0);
            while let Some(&number) = seen.get_index(done) {
                seen.extend(&next[number]);
                done += 1;
            }
            (pairs, is_longer) = (pairs + seen.len(), is_longer || seen.len() > direct);
            reach.has_cycle |= seen.contains(&start);
            reach.reached.insert(thing, seen.into_iter().map(|number| things[number]).collect());
            if pairs > MAX_PAIRS {
                return None;
            }
        }
        reach.work += 10 * pairs as u64;
        is_longer.then_some(reach)
    }
}

impl Reach {
    /// With `is_reflexive`, no steps at all lead from each thing to itself.
    pub fn relation(&self, is_reflexive: bool) -> Relation {
        let pairs = self.reached.iter().flat_map(|(&from, reached)| {
            let itself = (is_reflexive && !reached.contains(&from)).then_some(from);
            itself.into_iter().chain(reached.iter().copied()).map(move |to| (from, to))
        });
        let (froms, tos): (Vec<Value>, Vec<Value>) = pairs.unzip();
        let rows = froms.len();
        Relation::new(vec![froms, tos], rows)
    }
}
