//! Every solution of some literals, over the facts as they stand or as they would be after some edits.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Fact, Facts};
use crate::engine::{Probe, VarSet};
use crate::logic::{Clause, Predicate, Term, Value, Var};

/// The value of each variable, by number.
pub(super) type Binding = SmallVec<[Value; 8]>;

/// With a spare variable at the end.
pub(super) fn binding_for(clause: &Clause) -> Binding {
    smallvec::smallvec![Value::NIL; clause.var_count() as usize + 1]
}

/// A position and its value.
type Argument = (usize, Value);

/// Facts that are supposed to be added or removed. No fact is edited twice.
#[derive(Default)]
pub(super) struct Edits {
    removed: FxHashSet<Fact>,
    /// Under each argument, and under `None`.
    added: FxHashMap<(Predicate, Option<Argument>), Vec<Fact>>,
}

/// What a join sees: the facts after `edits`, less those that are `hidden`.
#[derive(Clone, Copy, Default)]
pub(super) struct View<'a> {
    pub edits: Option<&'a Edits>,
    pub hidden: &'a [&'a Fact],
}

pub(super) struct Join<'f> {
    steps: SmallVec<[Step<'f>; 2]>,
}

struct Step<'f> {
    probe: Probe<'f>,
    literal: Term,
    /// Whether every argument is bound, and the probe's answers are to be compared with them.
    is_test: bool,
}

impl Edits {
    pub fn remove(&mut self, fact: &Fact) {
        self.removed.insert(fact.clone());
    }

    pub fn add(&mut self, fact: &Fact) {
        for argument in fact.args.iter().copied().enumerate().map(Some).chain([None]) {
            self.added.entry((fact.predicate, argument)).or_default().push(fact.clone());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }
}

impl<'a> View<'a> {
    pub fn after(edits: &'a Edits) -> Self {
        Self { edits: Some(edits).filter(|edits| !edits.is_empty()), hidden: &[] }
    }

    pub fn hiding(self, hidden: &'a [&'a Fact]) -> Self {
        Self { hidden, ..self }
    }

    #[inline]
    fn lacks(self, literal: &Term, binding: &[Value]) -> bool {
        if self.edits.is_none() && self.hidden.is_empty() {
            return false;
        }
        let fact = Fact::of_literal(literal, binding);
        self.hidden.contains(&&fact) || self.edits.is_some_and(|edits| edits.removed.contains(&fact))
    }
}

impl<'f> Join<'f> {
    /// Runs next whichever literal should have the fewest answers.
    pub fn new<'a>(facts: &'f Facts, literals: impl IntoIterator<Item = &'a Term>, bound: &[Var]) -> Self {
        let mut bound: VarSet = bound.iter().copied().collect();
        let mut left: SmallVec<[&Term; 4]> = literals.into_iter().collect();
        let mut steps = SmallVec::new();
        while let Some((next, _)) = (left.iter().map(|literal| expected_answers(facts, literal, &bound)).enumerate())
            .min_by(|a, b| a.1.total_cmp(&b.1))
        {
            let literal = left.remove(next);
            steps.push(Step::new(facts, literal, &bound));
            bound.bind(literal);
        }
        Self { steps }
    }

    /// The body of `rule`, for given values of the head's variables.
    pub fn of_body(facts: &'f Facts, rule: &Clause) -> Self {
        Self::new(facts, &rule.body, &rule.head.vars())
    }

    /// Takes off the last literal, if `var` is all that it binds.
    pub fn pop_source_of(&mut self, var: Var) -> Option<Probe<'f>> {
        self.steps.last().filter(|last| !last.is_test && last.probe.outputs[..] == [var])?;
        self.steps.pop().map(|last| last.probe)
    }

    /// Leaves the first solution in `binding`.
    pub fn any(&self, view: View, binding: &mut [Value]) -> bool {
        !self.each(view, binding, &mut |_| false)
    }

    /// Visits solutions while `visit` asks for more, and says whether it saw them all.
    #[inline]
    pub fn each(&self, view: View, binding: &mut [Value], visit: &mut impl FnMut(&mut [Value]) -> bool) -> bool {
        solve(&self.steps, view, binding, visit)
    }
}

impl<'f> Step<'f> {
    /// Reading a few adjacent rows is quicker than a look-up in a hash table, and spares building one.
    const SHORT_LIST: f64 = 8.0;
    /// The hash table of so few rows stays in the processor's cache.
    const FEW_ROWS: usize = 2000;

    fn new(facts: &'f Facts, literal: &Term, bound: &VarSet) -> Self {
        let table = facts
            .table_of(literal)
            .filter(|table| table.rows() > Self::FEW_ROWS && table.arity() > 1 && bound.contains_all_of(literal));
        let args = literal.args();
        let fan_outs = args.iter().zip(table.iter().flat_map(|table| &table.columns));
        let fan_outs = fan_outs.filter_map(|(arg, column)| Some((arg.as_var()?, column.fan_out)));
        let key = fan_outs.filter(|&(_, fan_out)| fan_out <= Self::SHORT_LIST).min_by(|a, b| a.1.total_cmp(&b.1));
        let given = key.map_or_else(|| bound.clone(), |(var, _)| [var].into_iter().collect());
        Self {
            probe: Probe::with_repeats(&facts.engine, literal, &given),
            literal: literal.clone(),
            is_test: key.is_some(),
        }
    }
}

fn solve(steps: &[Step], view: View, binding: &mut [Value], visit: &mut impl FnMut(&mut [Value]) -> bool) -> bool {
    let Some((Step { probe, literal, is_test }, rest)) = steps.split_first() else { return visit(binding) };
    let mut go_on = |binding: &mut [Value]| {
        view.lacks(literal, binding) || if rest.is_empty() { visit(binding) } else { solve(rest, view, binding, visit) }
    };
    let answers = probe.answers(binding);
    if *is_test {
        let agrees = |answer: &[Value]| probe.outputs.iter().zip(answer).all(|(&var, &it)| binding[var as usize] == it);
        let holds = match probe.outputs[..] {
            [only] => answers.cells.contains(&binding[only as usize]),
            _ => answers.iter(probe.outputs.len()).any(agrees),
        };
        if holds && !go_on(binding) {
            return false;
        }
    } else {
        for answer in answers.iter(probe.outputs.len()) {
            probe.outputs.iter().zip(answer).for_each(|(&var, &value)| binding[var as usize] = value);
            if !go_on(binding) {
                return false;
            }
        }
    }
    let (Some(edits), Some(predicate)) = (view.edits, literal.predicate()) else { return true };
    let args = literal.args();
    let is_given =
        |&position: &usize| *is_test || args[position].as_var().is_none_or(|var| !probe.outputs.contains(&var));
    let given = || (0..args.len()).filter(is_given);
    let key = given().next().map(|position| (position, args[position].instantiate(binding)));
    edits.added.get(&(predicate, key)).into_iter().flatten().all(|fact| {
        let fits = given().all(|position| args[position].instantiate(binding) == fact.args[position]);
        !(fits && fact.bind(literal, binding)) || go_on(binding)
    })
}

fn expected_answers(facts: &Facts, literal: &Term, bound: &VarSet) -> f64 {
    if bound.contains_all_of(literal) {
        return 0.0;
    }
    let Some(table) = facts.table_of(literal) else { return f64::INFINITY };
    let args = literal.args();
    let given = args.iter().zip(&table.columns).filter(|(arg, _)| bound.contains_all_of(arg));
    // A literal with no bound argument comes after every other, so that it is a cross product only if it must be.
    given.map(|(_, column)| column.fan_out).reduce(f64::min).unwrap_or(1e12 + table.rows() as f64)
}
