//! The columns that come from a short conjunction with any number of solutions: whether it has one, whether it
//! has none, how many, and the sum, greatest and least of a quantity in them.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Attribute, Builder};
use crate::engine::{Bindings, coverage};
use crate::learn::objective::score;
use crate::learn::space::column::Column;
use crate::learn::space::language::{Draft, State, Variable};
use crate::learn::space::refine::{Child, Node, Tally, Wanted};
use crate::logic::{Clause, Symbol, Term, Value, Var, canonical, sym};
use crate::task::{TypeKind, magnitude};

const MAX_LENGTH: usize = 3;
/// Conjunctions are chosen on so many rows of each side.
const SAMPLE: usize = 150;
/// So many of the commonest classes are set against the rest.
const CLASSES: usize = 3;
/// How many conjunctions become columns for each that is extended.
const KEPT_PER_EXTENDED: usize = 8;
/// A conjunction with more solutions than this for each row is neither extended nor aggregated.
const SOLUTIONS_PER_ROW: usize = 200;
/// No more conjunctions of one length are extended once it has taken this much work for each that may be.
const WORK_PER_EXTENDED: u64 = 200_000;

impl Builder<'_> {
    pub(super) fn add_conjunctions(&mut self, width: usize, known: &[Clause]) {
        let mut seen = FxHashSet::default();
        for sides in self.sides() {
            for draft in self.promising(&sides, width) {
                if seen.insert(canonical(&draft.clause)) && !self.refiner.engine.cancel().is_cancelled() {
                    self.add_conjunction(&draft);
                }
            }
        }
        let has_our_head = |clause: &&Clause| clause.head == self.table.head && !clause.body.is_empty();
        for clause in known.iter().filter(has_our_head).filter(|clause| seen.insert(canonical(clause))).collect_vec() {
            let rows = coverage::of_clause(self.refiner.engine, clause, self.examples.atoms);
            self.table.work += (self.table.rows * clause.body.len()) as u64;
            let literals = self.renamed(clause).body;
            self.add_flag(literals, rows);
        }
    }

    /// Samples of one class and of the others.
    fn sides(&self) -> Vec<[Vec<Value>; 2]> {
        let (atoms, classes) = (self.examples.atoms, self.examples.classes);
        let sample = |is_wanted: &dyn Fn(u32) -> bool| {
            let all =
                atoms.iter().zip(classes).filter(|(_, class)| is_wanted(**class)).map(|(&atom, _)| atom).collect_vec();
            all.iter().copied().step_by(all.len().div_ceil(SAMPLE).max(1)).collect_vec()
        };
        let by_size = classes
            .iter()
            .copied()
            .counts()
            .into_iter()
            .sorted_by_key(|&(class, count)| (std::cmp::Reverse(count), class));
        by_size.take(CLASSES).map(|(own, _)| [sample(&|class| class == own), sample(&|class| class != own)]).collect()
    }

    /// Level by level, the connected conjunctions that tell the sides apart best or lead on to more.
    fn promising(&mut self, [positives, negatives]: &[Vec<Value>; 2], width: usize) -> Vec<Draft> {
        let (refiner, max_rows) = (self.refiner, SOLUTIONS_PER_ROW * (positives.len() + negatives.len()));
        let mut level =
            Vec::from_iter(Node::new(refiner.engine, self.examples.root.clone(), positives, negatives, max_rows));
        let (mut kept, mut seen) = (Vec::new(), FxHashSet::default());
        let Some(totals) = level.first().map(Node::examples) else { return kept };
        for length in 1..=MAX_LENGTH {
            let mut children = Vec::new();
            let end = self.table.work + WORK_PER_EXTENDED * width as u64;
            for parent in &level {
                if self.table.work + (parent.rows() * refiner.language.bias.body.len()) as u64 > end && length > 1 {
                    self.table.is_truncated = true;
                    continue;
                }
                let family = refiner.children(parent, Wanted { least_gain: Some(f64::NEG_INFINITY), ..Wanted::ALL });
                self.table.work += family.work + 20 * family.children.len() as u64;
                let merit = |child: &Child| {
                    // What a count would show, which having a solution or none does not.
                    let (solutions, rate) = (child.gain(parent).bindings_after, score::precision(totals));
                    let by_count =
                        (score::precision(solutions) - rate).abs() * (child.examples().total() as f64).sqrt();
                    score::information(child.examples(), totals).max(by_count)
                };
                let connected = family.children.into_iter().filter(|child| self.is_connected(parent, child));
                children.extend(connected.map(|child| (merit(&child), parent, child)));
            }
            children.sort_by(|a, b| b.0.total_cmp(&a.0));
            self.table.is_truncated |= children.len() > KEPT_PER_EXTENDED * width;
            let draft =
                |(_, parent, child): &(f64, &Node, Child)| parent.draft.with(&child.literals, &child.new_variables);
            kept.extend(children.iter().take(KEPT_PER_EXTENDED * width).map(draft));
            // A quantity may say nothing until it is summed, or compared with another.
            let measures =
                children.iter().skip(KEPT_PER_EXTENDED * width).filter(|(_, _, child)| self.gives_a_quantity(child));
            kept.extend(measures.take(KEPT_PER_EXTENDED * width).map(draft));
            if length == MAX_LENGTH {
                break;
            }
            // A link to other things gains nothing itself, so those that keep most examples have places of their own.
            let links = children
                .iter()
                .filter(|(_, _, child)| child.binds_variables())
                .sorted_by_key(|(_, _, child)| (!self.leads_on(child), std::cmp::Reverse(child.positive.examples)));
            let open = children.iter().filter(|(_, _, child)| length > 1 || child.binds_variables());
            let mut next = links.interleave(open).filter(|candidate| seen.insert(canonical(&draft(candidate).clause)));
            let extend = |(_, parent, child): &(f64, &Node, Child)| {
                parent.with(refiner.engine, &child.literals, &child.new_variables, max_rows)
            };
            let nodes = next.by_ref().filter_map(extend).take(width).collect_vec();
            self.table.is_truncated |= next.next().is_some();
            drop(next);
            level = nodes;
        }
        kept
    }

    /// Whether the literal hangs together with the conjunction by more than the head, and says what no look-up does.
    fn is_connected(&self, parent: &Node, child: &Child) -> bool {
        let (first_own, known) = (self.table.head.var_count(), parent.draft.variables.len() as Var);
        if parent.draft.clause.body.is_empty() {
            let has_several = |tally: &Tally| tally.bindings > u64::from(tally.extended);
            let is_looked_up = !self.refiner.language.bias.is_declared
                && !has_several(&child.positive)
                && !has_several(&child.negative);
            let is_called = |called| {
                self.refiner.engine.program().relation(called).is_none()
                    && self.refiner.engine.program().definition(called).is_some()
            };
            let is_constant_test =
                child.new_variables.is_empty() && child.literals[0].args().iter().any(|arg| arg.as_value().is_some());
            return !is_looked_up
                || self.leads_on(child)
                || (is_constant_test
                    && (child.literals[0].predicate().is_some_and(is_called) || !self.has_lookup(&child.literals[0])));
        }
        child.literals[0].vars().iter().any(|var| (first_own..known).contains(var))
    }

    fn gives_a_quantity(&self, child: &Child) -> bool {
        let bias = self.refiner.language.bias;
        let is_quantity = |variable: &Variable| {
            variable.state == State::Bound && bias.kind(variable.type_name) == Some(TypeKind::Quantity)
        };
        bias.allows_aggregates && child.new_variables.iter().any(is_quantity)
    }

    fn has_lookup(&self, literal: &Term) -> bool {
        literal.is_ordering()
            || self
                .table
                .attributes
                .iter()
                .any(|attribute| attribute.goals.first().and_then(Term::predicate) == literal.predicate())
    }

    /// Whether the child brings in a variable that another fact could be looked up by.
    fn leads_on(&self, child: &Child) -> bool {
        let is_taken = |type_name: Option<Symbol>| self.entries.iter().any(|slot| slot.accepts(type_name));
        child.new_variables.iter().any(|variable| variable.state == State::Bound && is_taken(variable.type_name))
    }

    fn add_conjunction(&mut self, draft: &Draft) {
        let (engine, atoms) = (self.refiner.engine, self.examples.atoms);
        let may_aggregate =
            self.refiner.language.bias.allows_aggregates && draft.variables.len() > self.examples.root.variables.len();
        let solutions = may_aggregate
            .then(|| Node::new(engine, draft.clone(), atoms, &[], SOLUTIONS_PER_ROW * atoms.len()))
            .flatten();
        let mut rows = FixedBitSet::with_capacity(atoms.len());
        match &solutions {
            Some(node) => rows.extend(node.positive.examples()),
            None => rows = coverage::of_clause(engine, &draft.clause, atoms),
        }
        self.table.work +=
            (draft.clause.body.len() * solutions.as_ref().map_or(0, Node::rows).max(2 * atoms.len())) as u64 + 200;
        let goals = self.renamed(&draft.clause).body;
        self.add_flag_and_negation(&[], &self.all_rows(), &goals, rows);
        self.table.is_relational |= goals.len() > 1 || solutions.as_ref().is_none_or(|node| !node.positive.is_flat());
        if let Some(node) = solutions.filter(|node| !node.positive.is_flat()) {
            self.add_aggregates(draft, &node.positive);
        }
    }

    fn add_aggregates(&mut self, draft: &Draft, solutions: &Bindings) {
        let (mut counts, zero) = (vec![Some(Value::int(0)); self.table.rows], Some(Value::int(0)));
        solutions.groups().for_each(|(row, found)| counts[row] = Some(Value::int(found.count() as i64)));
        self.add_aggregate(draft, sym::COUNT, None, counts);

        let (bias, occurrences) = (self.refiner.language.bias, draft.clause.occurrences());
        for (var, variable) in draft.variables.iter().enumerate().skip(self.examples.root.variables.len()) {
            let is_quantity = variable.state == State::Bound
                && occurrences[var] == 1
                && bias.kind(variable.type_name).is_none_or(|kind| kind == TypeKind::Quantity);
            if !is_quantity || !solutions.all_rows().all(|solution| solution[var].as_number().is_some()) {
                continue;
            }
            let (mut sums, mut greatest, mut least) =
                (vec![zero; self.table.rows], vec![None; self.table.rows], vec![None; self.table.rows]);
            for (row, found) in solutions.groups() {
                let values = found.map(|solution| solution[var]);
                let size = |value: Value| magnitude(value).unwrap_or(0.0);
                let exact = values.clone().try_fold(0i64, |sum, value| sum.checked_add(value.as_int()?));
                sums[row] = Some(exact.map_or_else(|| Value::float(values.clone().map(size).sum()), Value::int));
                (least[row], greatest[row]) =
                    values.minmax_by(|&a, &b| size(a).total_cmp(&size(b))).into_option().unzip();
            }
            for (function, cells) in [(sym::SUM, sums), (sym::MAX, greatest), (sym::MIN, least)] {
                self.add_aggregate(draft, function, Some(var as Var), cells);
            }
        }
    }

    fn add_aggregate(&mut self, draft: &Draft, function: Symbol, of: Option<Var>, cells: Vec<Option<Value>>) {
        let template = Term::compound(function, of.map(Term::Var));
        let result = Term::Var(draft.variables.len() as Var);
        let literal = Term::compound(sym::AGGREGATE_ALL, [template, Term::conjunction(&draft.clause.body), result]);
        let goals = self.renamed(&Clause::new(draft.clause.head.clone(), vec![literal])).body;
        self.add_attribute(Attribute {
            var: self.next_var - 1,
            goals,
            kind: TypeKind::Quantity,
            column: Column::new(cells).ordered(TypeKind::Quantity),
            bits: 0.0,
            type_name: of.map_or(Some(sym::COUNT), |var| draft.variables[var as usize].type_name),
            is_aggregate: true,
            is_testable: true,
        });
    }

    /// With variables outside the head that no other column has.
    fn renamed(&mut self, clause: &Clause) -> Clause {
        let (first_own, offset) = (self.table.head.var_count(), self.next_var);
        self.next_var += clause.var_count() - first_own;
        clause.map_vars(&mut |var| Term::Var(if var < first_own { var } else { var - first_own + offset }))
    }
}
