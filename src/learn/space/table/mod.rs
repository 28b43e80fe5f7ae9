//! The examples as a table, whose columns are all that short conjunctions say of each.
//!
//! `lookups` follows the facts that give a row one value, `conjunctions` counts, sums and negates those that give
//! it several, and `comparisons` relates two columns. `condition` has the tests on a table, and their literals.

mod comparisons;
mod condition;
mod conjunctions;
mod lookups;
mod scan;
mod source;

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::condition::{Condition, Test};
pub use self::scan::Scored;
pub use self::source::DerivedLiterals;
use super::column::Column;
use super::language::Draft;
use super::refine::Refiner;
use crate::learn::objective::theory_bits::Vocabulary;
use crate::logic::{Clause, Symbol, Term, Value, Var, sym};
use crate::task::{Mode, Role, Slot, TypeKind};

pub struct Table {
    /// Its variables are those of all the attributes and flags, which share the literals that they have in common.
    pub head: Term,
    pub rows: usize,
    pub attributes: Vec<Attribute>,
    pub flags: Vec<Flag>,
    pub may_negate: bool,
    /// In rows visited.
    pub work: u64,
    /// Whether a greater width would have given more columns.
    pub is_truncated: bool,
    /// Whether some fact gives a row several values, or leads to other rows.
    pub is_relational: bool,
}

/// A variable that has at most one value in each row.
pub struct Attribute {
    /// They bind `var`, and guard it against marks for missing values.
    pub goals: Vec<Term>,
    pub var: Var,
    pub kind: TypeKind,
    pub column: Column,
    /// Of the goals.
    pub bits: f64,
    type_name: Option<Symbol>,
    is_aggregate: bool,
    /// False for names that hardly repeat, which a test could only memorise.
    is_testable: bool,
}

/// Literals that hold of some rows.
pub struct Flag {
    pub literals: Vec<Term>,
    pub rows: FixedBitSet,
    pub bits: f64,
}

/// What a table is made from.
pub struct Examples<'a> {
    /// A head with a variable for each argument. An output among them must be `Local`.
    pub root: &'a Draft,
    pub atoms: &'a [Value],
    /// Each row's class. A column is worth having if it tells them apart.
    pub classes: &'a [u32],
}

struct Builder<'a> {
    refiner: &'a Refiner<'a>,
    vocabulary: &'a Vocabulary<'a>,
    examples: &'a Examples<'a>,
    table: Table,
    next_var: Var,
    head_bits: f64,
    /// The slots that facts can be looked up by.
    entries: Vec<Slot>,
    /// By a hash of their rows or codes. Of two columns that are alike, the cheaper stands for both.
    flag_positions: FxHashMap<u64, usize>,
    seen_columns: FxHashSet<u64>,
}

impl Table {
    /// `width` is how many conjunctions of each length are extended. The bodies of `known` become flags too.
    pub fn new(
        refiner: &Refiner,
        vocabulary: &Vocabulary,
        examples: &Examples,
        width: usize,
        known: &[Clause],
    ) -> Self {
        let head = examples.root.clause.head.clone();
        let is_fact = |mode: &&Mode| !mode.goal.is_ordering() && mode.predicate() != head.predicate();
        let slots = refiner
            .language
            .bias
            .body
            .iter()
            .filter(is_fact)
            .flat_map(|mode| mode.slots.iter().copied())
            .collect_vec()
            .into_iter();
        let mut builder = Builder {
            refiner,
            vocabulary,
            examples,
            next_var: head.var_count(),
            head_bits: 0.0,
            entries: slots.filter(|slot| matches!(slot.role, Role::Input | Role::Either)).unique().collect(),
            table: Self {
                head,
                rows: examples.atoms.len(),
                attributes: Vec::new(),
                flags: Vec::new(),
                may_negate: refiner.language.negation,
                work: 0,
                is_truncated: false,
                is_relational: false,
            },
            flag_positions: FxHashMap::default(),
            seen_columns: FxHashSet::default(),
        };
        builder.head_bits = builder.bits_of(&[]);
        if !refiner.language.bias.is_declared {
            builder.add_lookups();
        }
        builder.add_conjunctions(width, known);
        builder.add_comparisons();
        builder.table
    }
}

impl Builder<'_> {
    fn fresh_var(&mut self) -> Var {
        self.next_var += 1;
        self.next_var - 1
    }

    /// What `literals` add to a clause. The last one stands for whatever else uses the clause's variables.
    fn bits_of(&self, literals: &[Term]) -> f64 {
        let uses_the_head = Term::compound(sym::NUMBER, [self.table.head.clone()]);
        let body = literals.iter().cloned().chain([uses_the_head]).collect();
        self.vocabulary.clause_bits(&Clause::new(self.table.head.clone(), body).renumbered()) - self.head_bits
    }

    fn add_flag(&mut self, literals: Vec<Term>, rows: FixedBitSet) {
        if rows.is_clear() {
            return;
        }
        let (bits, flags) = (self.bits_of(&literals), &mut self.table.flags);
        let position = *self.flag_positions.entry(FxBuildHasher.hash_one(&rows)).or_insert(flags.len());
        match flags.get_mut(position) {
            Some(known) if bits < known.bits => *known = Flag { literals, rows, bits },
            Some(_) => {}
            None => flags.push(Flag { literals, rows, bits }),
        }
        self.table.work += 100 + self.table.rows as u64 / 16;
    }

    /// `context` holds of `within`, and `goals` after it hold of `rows`.
    fn add_flag_and_negation(&mut self, context: &[Term], within: &FixedBitSet, goals: &[Term], rows: FixedBitSet) {
        if self.table.may_negate {
            let (first_local, offset) = (self.table.head.var_count(), self.next_var);
            let shared: Vec<Var> = context.iter().flat_map(Term::vars).collect();
            let mut locals = Vec::new();
            // The negation's own variables must be none that another literal binds.
            let inner = Term::conjunction(goals).map_vars(&mut |var| {
                if var < first_local || shared.contains(&var) {
                    return Term::Var(var);
                }
                if !locals.contains(&var) {
                    locals.push(var);
                }
                Term::Var(offset + locals.iter().position(|&local| local == var).unwrap_or(0) as Var)
            });
            self.next_var += locals.len() as Var;
            if inner.as_negation().is_none() {
                self.add_flag([context, &[inner.negated()]].concat(), within ^ &rows);
            }
        }
        self.add_flag([context, goals].concat(), rows);
    }

    fn all_rows(&self) -> FixedBitSet {
        let mut all = FixedBitSet::with_capacity(self.table.rows);
        all.insert_range(..);
        all
    }

    /// Says whether the column is new.
    fn add_attribute(&mut self, attribute: Attribute) -> bool {
        self.table.work += 100 + 4 * self.table.rows as u64;
        let is_new =
            !attribute.column.values.is_empty() && self.seen_columns.insert(FxBuildHasher.hash_one(&attribute.column));
        if is_new {
            // A variable that is to be tested is no loose end.
            let used = Term::compound(sym::NUMBER, [Term::Var(attribute.var)]);
            let bits = self.bits_of(&[&attribute.goals[..], &[used]].concat());
            self.table.attributes.push(Attribute { bits, ..attribute });
        }
        is_new
    }
}

/// The rows whose code passes `test`.
fn rows_where(codes: &[u32], test: impl Fn(u32) -> bool) -> FixedBitSet {
    let block =
        |codes: &[u32]| codes.iter().enumerate().fold(0, |bits, (bit, &code)| bits | usize::from(test(code)) << bit);
    FixedBitSet::with_capacity_and_blocks(codes.len(), codes.chunks(usize::BITS as usize).map(block))
}
