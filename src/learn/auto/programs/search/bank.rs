//! Bottom-up enumeration: all expressions in order of cost, keeping one for each vector of results.

use std::rc::Rc;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::learn::auto::programs::language::{Bits, Context, Expr, Group, Index, Op, Operator, Sort, Val, log2};

/// The choice of a variable, rather than a constant or an operator.
const VARIABLE_BITS: Bits = 2;
/// What filing one expression counts for.
const FILING_WORK: u64 = 6;

pub type Id = u32;

/// An expression that the enumeration starts from, at the cost of a variable.
pub struct Leaf {
    pub expr: Expr,
    pub values: Vec<Val>,
    /// What it takes to have this variable at all.
    pub extra_bits: Bits,
    /// Whether `values` are only stand-ins, as for the result of a recursive call.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub node: Node,
    pub bits: Bits,
    pub sort: Sort,
    pub is_constant: bool,
    /// Whether it depends on an open leaf.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
pub enum Node {
    /// The position of a leaf, in the order given; constants follow those.
    Leaf(u32),
    Apply {
        operator: u16,
        arity: u8,
        args: [Id; 4],
    },
}

pub struct Bank {
    pub rows: usize,
    /// In order of cost.
    pub entries: Vec<Entry>,
    operators: Rc<[Operator]>,
    leaves: Vec<Expr>,
    cells: Vec<Val>,
    index: Index,
    /// By cost and sort.
    levels: Vec<[Vec<Id>; 4]>,
}

/// What ends an enumeration before its last level.
struct Stop;

struct Growth<'a, 'e> {
    bank: Bank,
    cx: &'a mut Context<'e>,
    goal: Option<&'a [Val]>,
    results: Vec<Val>,
}

impl Leaf {
    pub fn new(expr: Expr, values: Vec<Val>) -> Self {
        Self { expr, values, extra_bits: 0, is_open: false }
    }

    /// If the value has one functor in every row, a pattern can name its arguments.
    fn fields(&self, cx: &Context) -> Vec<Self> {
        let functor = |&val: &Val| cx.store.functor(val).filter(|_| !self.is_open);
        let Ok(Some(functor)) = self.values.iter().map(functor).all_equal_value() else { return Vec::new() };
        let field = |at: usize| Self {
            expr: Op::Field(functor, at).of([self.expr.clone()]),
            values: self.values.iter().filter_map(|&val| Some(cx.store.parts(val)?.1[at])).collect(),
            extra_bits: self.extra_bits + 1,
            is_open: false,
        };
        (0..functor.arity()).map(field).collect()
    }
}

impl Bank {
    /// The expressions of fewer than `bound` bits over `leaves`, which must not be empty, as far as the work goes
    /// or until one gives `goal`.
    pub fn new(
        cx: &mut Context,
        mut leaves: Vec<Leaf>,
        bound: Bits,
        goal: Option<&[Val]>,
        admits: &dyn Fn(&Operator) -> bool,
    ) -> Self {
        let rows = leaves[0].values.len();
        let fields = leaves.iter().flat_map(|leaf| leaf.fields(cx)).collect_vec();
        leaves.extend(fields);
        let sorts: Vec<Sort> = leaves.iter().map(|leaf| sort_of(cx, &leaf.values)).collect();
        let plain =
            |sort: Sort| leaves.iter().zip(&sorts).filter(move |(leaf, other)| **other == sort && leaf.extra_bits == 0);
        let bits: Vec<Bits> = (leaves.iter().zip(&sorts))
            .map(|(leaf, &sort)| VARIABLE_BITS + log2(plain(sort).count()) + leaf.extra_bits)
            .collect();
        let constants =
            cx.constants.iter().map(|&val| (Leaf::new(Expr::Const(val), vec![val; rows]), cx.constant_bits(val)));
        let seeds: Vec<(Leaf, Bits)> = leaves.into_iter().zip(bits).chain(constants).collect();

        let operators = cx.operators.clone();
        let leaves = seeds.iter().map(|(leaf, _)| leaf.expr.clone()).collect();
        let (entries, cells, index, levels) = Default::default();
        let bank = Self { rows, entries, operators, leaves, cells, index, levels };
        let mut growth = Growth { bank, cx, goal, results: Vec::new() };
        let _ = (0..bound).try_for_each(|level| growth.add_level(level, &seeds, admits));
        growth.bank
    }

    #[inline]
    pub fn values(&self, id: Id) -> &[Val] {
        &self.cells[id as usize * self.rows..][..self.rows]
    }

    /// The expression with these results.
    pub fn find(&self, values: &[Val]) -> Option<Id> {
        self.index.find(values, |id| self.values(id) == values)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Entry)> + Clone {
        (0..).zip(&self.entries)
    }

    #[inline]
    pub fn op(&self, operator: u16) -> &Op {
        &self.operators[operator as usize].op
    }

    pub fn expr(&self, id: Id) -> Expr {
        match self.entries[id as usize].node {
            Node::Leaf(leaf) => self.leaves[leaf as usize].clone(),
            Node::Apply { operator, arity, args } => {
                self.op(operator).clone().of(args[..arity as usize].iter().map(|&arg| self.expr(arg)))
            }
        }
    }
}

impl Growth<'_, '_> {
    fn add_level(
        &mut self,
        level: Bits,
        seeds: &[(Leaf, Bits)],
        admits: &dyn Fn(&Operator) -> bool,
    ) -> Result<(), Stop> {
        self.bank.levels.push(Default::default());
        for (at, (leaf, _)) in (0..).zip(seeds).filter(|(_, (_, bits))| *bits == level) {
            self.results.clone_from(&leaf.values);
            self.file(Node::Leaf(at), matches!(leaf.expr, Expr::Const(_)), leaf.is_open)?;
        }
        for (at, operator) in (0..).zip(self.bank.operators.clone().iter()) {
            if operator.bits < level && admits(operator) {
                self.choose_arguments(at, operator, &mut SmallVec::new(), level - operator.bits)?;
            }
        }
        Ok(())
    }

    /// Tries each way to finish `args` with exactly `left` bits.
    fn choose_arguments(
        &mut self,
        at: u16,
        operator: &Operator,
        args: &mut SmallVec<[Id; 4]>,
        left: Bits,
    ) -> Result<(), Stop> {
        let Some(sorts) = operator.params.get(args.len()) else { return self.apply(at, operator, args) };
        let is_last = args.len() + 1 == operator.params.len();
        let least = args.first().copied().filter(|_| operator.is_commutative()).unwrap_or(0);
        for bits in if is_last { left..left + 1 } else { 1..left } {
            for &sort in sorts {
                let ids = &self.bank.levels[bits as usize][sort as usize];
                for position in ids.partition_point(|&id| id < least)..ids.len() {
                    let id = self.bank.levels[bits as usize][sort as usize][position];
                    args.push(id);
                    self.choose_arguments(at, operator, args, left - bits)?;
                    args.pop();
                }
            }
        }
        Ok(())
    }

    fn apply(&mut self, at: u16, operator: &Operator, ids: &[Id]) -> Result<(), Stop> {
        let Self { bank, cx, results, .. } = self;
        let entries = || ids.iter().map(|&id| &bank.entries[id as usize]);
        let is_open = entries().any(|entry| entry.is_open);
        cx.work += 1;
        if cx.is_spent() {
            return Err(Stop);
        }
        if entries().all(|entry| entry.is_constant) || (operator.group == Group::Logic && ids.len() > 1 && !is_open) {
            return Ok(());
        }
        // A guard may keep an expression from the rows in which it has no value, but not from nearly all.
        let mut gaps_left = 2 * bank.rows / 3;
        let mut args = [Val::UNDEFINED; 4];
        results.clear();
        for row in 0..bank.rows {
            let args = &mut args[..ids.len()];
            args.iter_mut().zip(ids).for_each(|(arg, &id)| *arg = bank.cells[id as usize * bank.rows + row]);
            let result = if args.contains(&Val::UNDEFINED) { None } else { cx.apply(&operator.op, args) };
            if result.is_none() {
                let Some(left) = gaps_left.checked_sub(1) else { return Ok(()) };
                gaps_left = left;
            }
            results.push(result.unwrap_or(Val::UNDEFINED));
        }
        let mut args = [0; 4];
        args[..ids.len()].copy_from_slice(ids);
        self.file(Node::Apply { operator: at, arity: ids.len() as u8, args }, false, is_open)
    }

    /// Keeps the expression if its results are new.
    fn file(&mut self, node: Node, is_constant: bool, is_open: bool) -> Result<(), Stop> {
        let Self { bank, cx, results, goal } = self;
        cx.work += FILING_WORK;
        if bank.find(results).is_some() {
            return Ok(());
        }
        let (id, level, sort) = (bank.entries.len() as Id, bank.levels.len() - 1, sort_of(cx, results));
        bank.index.insert(&results[..], id);
        bank.cells.extend_from_slice(results);
        bank.entries.push(Entry { node, bits: level as Bits, sort, is_constant, is_open });
        bank.levels[level][sort as usize].push(id);
        if *goal == Some(results) { Err(Stop) } else { Ok(()) }
    }
}

/// Values of several sorts count as terms.
pub fn sort_of(cx: &Context, values: &[Val]) -> Sort {
    let mut sorts = values.iter().filter_map(|val| val.defined()).map(|val| cx.store.sort(val));
    sorts.next().filter(|&first| sorts.all(|sort| sort == first)).unwrap_or(Sort::Term)
}
