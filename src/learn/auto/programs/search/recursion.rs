//! Finds recursive functions without examples of their own recursive calls.
//!
//! A scheme fixes which calls can arise from the examples. The body for each shape of input is left open until
//! a run of the smallest unexplained example needs it; then each expression, or a guard with two open bodies, is
//! tried in its place. The limit on the total cost rises until a function fits or the work runs out.

use itertools::Itertools;

use smallvec::SmallVec;

use super::bank::{Id, Node, sort_of};
use super::calls::{Call, Calls};
use super::cases::{LEAST_BITS, SPLIT_BITS};
use super::guards::Guard;
use super::schemes::{Scheme, Shape, schemes, with_accumulator};
use super::{Bank, Leaf, Rows, Table, all_rows, guards};
use crate::learn::auto::programs::language::{
    Bits, Case, Context, Expr, Function, Group, Op, Operator, Primitive, Sort, Val,
};

/// How much the limit on the cost rises at a time.
const DEEPENING: Bits = 2;
const MAX_SPLITS: usize = 2;
/// A shape with fewer calls than this gets more rows, with other stand-ins for the recursive results, so that
/// expressions that differ are seen to.
const MIN_ROWS: usize = 12;

/// What the search is told, and tells, while it runs.
pub trait Judge {
    /// Only cheaper functions are of interest.
    fn bound(&self) -> Bits;
    fn admits(&self, operator: &Operator) -> bool;
    /// The output for inputs that are not an example's, if something else decides it. `UNDEFINED` forbids the call.
    fn output(&mut self, cx: &mut Context, inputs: &[Val]) -> Option<Val>;
    fn offer(&mut self, cx: &mut Context, function: Function, bits: Bits);
}

pub fn recursive_functions(cx: &mut Context, table: &Table, judge: &mut dyn Judge) {
    let schemes = schemes(cx, table);
    // A scheme's share of the work falls with its cost.
    let weight = |scheme: &Scheme| 0.7f64.powi(scheme.bits as i32);
    for (at, scheme) in schemes.iter().enumerate() {
        let share = weight(scheme) / schemes[at..].iter().map(weight).sum::<f64>();
        cx.within((cx.work_left() as f64 * share) as u64, |cx| {
            if let Some(calls) =
                Calls::new(cx, table, scheme, |cx, inputs| judge.output(cx, inputs)).filter(|_| !cx.is_spent())
            {
                Search::run(cx, table, scheme, &calls, judge);
            }
        });
    }
}

/// What may stand in the bodies of one shape.
struct Options {
    /// Its first leaves are the results of the recursive calls.
    bank: Bank,
    /// Cheapest first.
    bodies: Vec<(Body, Bits)>,
    guards: Vec<Guard>,
    rows: Rows,
}

#[derive(Clone, Copy)]
enum Body {
    Open,
    Constant(Val),
    Listed(Id),
    /// A guard, and the first of two adjacent holes.
    Split(usize, usize),
}

impl Options {
    fn new(
        cx: &mut Context,
        table: &Table,
        scheme: &Scheme,
        shape: &Shape,
        calls: &[&Call],
        judge: &dyn Judge,
    ) -> Self {
        let rows = if shape.calls.is_empty() { calls.len() } else { calls.len().max(MIN_ROWS) };
        let mut random = fastrand::Rng::with_seed(0);
        let sort = sort_of(cx, &table.outputs);
        let inputs = (0..table.width()).map(Expr::Var);
        let mut stand_in = || match table.outputs[random.u32(..table.outputs.len() as u32) as usize] {
            _ if sort == Sort::Truth => Val::truth(random.bool()),
            output => output.as_small().map_or(output, |int| Val::small((int % 1000) as i32 + random.i32(0..4))),
        };
        let mut leaves = Vec::new();
        for changes in &shape.calls {
            let changed =
                |var: usize| changes.iter().find(|(changed, _)| *changed == var).map(|(_, expr)| expr.clone());
            let call = Op::Recur.of((0..table.width()).map(|var| changed(var).unwrap_or(Expr::Var(var))));
            leaves.push(Leaf { is_open: true, ..Leaf::new(call, (0..rows).map(|_| stand_in()).collect()) });
        }
        // A pass with an accumulator no longer has the part of the list that it has passed.
        let is_at_hand =
            |expr: &Expr| shape.calls.is_empty() || scheme.accumulates.is_none_or(|var| *expr != Expr::Var(var));
        for expr in shape.parts.iter().cloned().chain(inputs.filter(is_at_hand)) {
            let mut value = |row: usize| cx.evaluate(&expr, &calls[row % calls.len()].inputs).unwrap_or(Val::UNDEFINED);
            let values = (0..rows).map(&mut value).collect();
            leaves.push(Leaf::new(expr, values));
        }
        let admits =
            |operator: &Operator| judge.admits(operator) && (operator.group != Group::Logic || sort == Sort::Truth);
        let bank = Bank::new(cx, leaves, judge.bound().saturating_sub(scheme.bits), None, &admits);

        let fits = |other: Sort| other == sort || (sort == Sort::Term && other != Sort::Truth);
        let listed =
            bank.iter().filter(|(_, entry)| fits(entry.sort)).map(|(id, entry)| (Body::Listed(id), entry.bits));
        let constants = match sort {
            Sort::Truth => vec![Val::TRUE, Val::FALSE],
            _ if shape.calls.is_empty() => calls.iter().filter_map(|call| call.output?.defined()).unique().collect(),
            _ => Vec::new(),
        };
        let constants = constants.into_iter().filter(|val| !cx.constants.contains(val));
        let constants = constants.map(|val| (Body::Constant(val), cx.constant_bits(val)));
        let bodies = constants.chain(listed).sorted_by_key(|(_, bits)| *bits).collect();
        Self { guards: guards(cx, &bank), bank, bodies, rows: all_rows(calls.len()) }
    }
}

/// A place for a body.
#[derive(Clone, Copy)]
struct Hole {
    shape: usize,
    rows: Rows,
    body: Body,
}

/// Why a run did not give the wanted output.
enum Stop {
    Wrong,
    /// It reached this hole.
    Open(usize),
}

struct Search<'a, 'e> {
    cx: &'a mut Context<'e>,
    judge: &'a mut dyn Judge,
    table: &'a Table,
    scheme: &'a Scheme,
    calls: &'a [Call],
    /// By shape, if any call has it.
    options: &'a [Option<Options>],
    /// The calls whose output is known.
    examples: Vec<(usize, Val)>,
    /// The first are those of the shapes.
    holes: Vec<Hole>,
    /// The result of each call, with the run in which it was worked out.
    results: Vec<(u64, Val)>,
    run: u64,
    limit: Bits,
    has_met_limit: bool,
}

impl Search<'_, '_> {
    fn run(cx: &mut Context, table: &Table, scheme: &Scheme, calls: &Calls, judge: &mut dyn Judge) {
        let calls = &calls.calls[..];
        let steps = scheme.shapes.iter().filter(|shape| !shape.calls.is_empty()).count().max(1) as u64;
        let work = cx.work_left();
        let options = scheme.shapes.iter().enumerate().map(|(at, shape)| {
            let own = calls.iter().filter(|call| call.place.is_some_and(|(shape, _)| shape == at)).collect_vec();
            let share = if shape.calls.is_empty() { work / 30 } else { work / 3 / steps };
            (!own.is_empty()).then(|| cx.within(share, |cx| Options::new(cx, table, scheme, shape, &own, judge)))
        });
        let options = options.collect_vec();
        let hole = |(shape, options): (usize, &Option<Options>)| Hole {
            shape,
            rows: options.as_ref().map_or(0, |it| it.rows),
            body: Body::Open,
        };
        let mut search = Search {
            holes: options.iter().enumerate().map(hole).collect(),
            examples: calls.iter().enumerate().filter_map(|(id, call)| Some((id, call.output?.defined()?))).collect(),
            results: vec![(0, Val::UNDEFINED); calls.len()],
            options: &options,
            run: 0,
            limit: scheme.bits,
            has_met_limit: true,
            cx,
            judge,
            table,
            scheme,
            calls,
        };
        while std::mem::take(&mut search.has_met_limit) && search.limit < search.judge.bound() && !search.cx.is_spent()
        {
            search.limit += DEEPENING;
            search.explain(0, scheme.bits);
        }
    }

    /// Fills holes until the examples from `first` on come out right. `spent` is the cost so far.
    fn explain(&mut self, first: usize, spent: Bits) {
        self.run += 1;
        for at in first..self.examples.len() {
            let (call, output) = self.examples[at];
            match self.body_of(call).and_then(|body| self.check(body, call, output)) {
                Ok(()) => {}
                Err(Stop::Wrong) => return,
                Err(Stop::Open(hole)) => return self.fill(hole, at, spent),
            }
        }
        let function = self.function();
        self.judge.offer(self.cx, function, spent);
    }

    fn fill(&mut self, hole: usize, example: usize, spent: Bits) {
        let Hole { shape, rows, .. } = self.holes[hole];
        let Some(options) = &self.options[shape] else { return };
        for &(body, bits) in &options.bodies {
            if !self.can_afford(spent + bits) {
                break;
            }
            self.holes[hole].body = body;
            self.explain(example, spent + bits);
        }
        let may_split = self.holes.len() < self.options.len() + 2 * MAX_SPLITS;
        for (at, guard) in options.guards.iter().enumerate().take_while(|_| may_split) {
            if !self.can_afford(spent + SPLIT_BITS + guard.bits + 2 * LEAST_BITS) {
                break;
            }
            let Some((holds, fails)) = guard.split(rows) else { continue };
            self.holes[hole].body = Body::Split(at, self.holes.len());
            self.holes.extend([holds, fails].map(|rows| Hole { shape, rows, body: Body::Open }));
            self.explain(example, spent + SPLIT_BITS + guard.bits);
            self.holes.truncate(self.holes.len() - 2);
        }
        self.holes[hole].body = Body::Open;
    }

    fn can_afford(&mut self, bits: Bits) -> bool {
        self.cx.work += 1;
        self.has_met_limit |= bits >= self.limit;
        bits < self.limit && bits < self.judge.bound() && !self.cx.is_spent()
    }

    /// The body that applies to the call: a constant or a listed expression.
    fn body_of(&mut self, call: usize) -> Result<Body, Stop> {
        self.cx.work += 1;
        let (mut hole, row) = self.calls[call].place.ok_or(Stop::Wrong)?;
        loop {
            match self.holes[hole].body {
                Body::Open => return Err(Stop::Open(hole)),
                Body::Split(_, first) => hole = first + usize::from(self.holes[first].rows >> row & 1 == 0),
                body => return Ok(body),
            }
        }
    }

    fn place(&self, call: usize) -> Result<(&Bank, usize), Stop> {
        let (shape, row) = self.calls[call].place.ok_or(Stop::Wrong)?;
        Ok((&self.options[shape].as_ref().ok_or(Stop::Wrong)?.bank, row))
    }

    /// Whether `body` gives `wanted`. Constructors are undone from the outside, so that a wrong body shows before
    /// the holes that its recursive calls would reach are filled.
    fn check(&mut self, body: Body, call: usize, wanted: Val) -> Result<(), Stop> {
        let is_wanted = |val: Val| if val == wanted { Ok(()) } else { Err(Stop::Wrong) };
        let Body::Listed(id) = body else { return is_wanted(self.value(body, call)?) };
        let (bank, row) = self.place(call)?;
        let entry = bank.entries[id as usize];
        let known = |id: Id| Some(bank.values(id)[row]).filter(|_| !bank.entries[id as usize].is_open);
        let mut parts: SmallVec<[(Id, Val); 4]> = SmallVec::new();
        match entry.node {
            _ if !entry.is_open => return is_wanted(bank.values(id)[row]),
            Node::Leaf(inner) => {
                let inner = self.calls[call].inner[inner as usize];
                return match self.calls[inner].output {
                    Some(output) => is_wanted(output),
                    None => self.body_of(inner).and_then(|body| self.check(body, inner, wanted)),
                };
            }
            Node::Apply { operator, args, .. } => {
                let (op, given) = (bank.op(operator).clone(), [known(args[0]), known(args[1])]);
                match undo(self.cx, &op, given, wanted) {
                    Undone::Impossible => return Err(Stop::Wrong),
                    Undone::Unknown => return is_wanted(self.value(body, call)?),
                    Undone::Arguments(values) => parts.extend(args.into_iter().zip(values)),
                }
            }
        }
        let (bank, _) = self.place(call)?;
        parts.sort_by_key(|&(id, _)| bank.entries[id as usize].is_open);
        parts.into_iter().try_for_each(|(id, wanted)| self.check(Body::Listed(id), call, wanted))
    }

    fn value(&mut self, body: Body, call: usize) -> Result<Val, Stop> {
        let id = match body {
            Body::Constant(val) => return Ok(val),
            Body::Listed(id) => id,
            Body::Open | Body::Split(..) => return Err(Stop::Wrong),
        };
        let options = self.options;
        let (shape, row) = self.calls[call].place.ok_or(Stop::Wrong)?;
        let bank = &options[shape].as_ref().ok_or(Stop::Wrong)?.bank;
        let entry = &bank.entries[id as usize];
        match entry.node {
            _ if !entry.is_open => bank.values(id)[row].defined().ok_or(Stop::Wrong),
            Node::Leaf(inner) => self.result(self.calls[call].inner[inner as usize]),
            Node::Apply { operator, arity, args } => {
                let mut values = [Val::UNDEFINED; 4];
                for (value, &arg) in values.iter_mut().zip(&args[..arity as usize]) {
                    *value = self.value(Body::Listed(arg), call)?;
                }
                self.cx.apply(bank.op(operator), &values[..arity as usize]).ok_or(Stop::Wrong)
            }
        }
    }

    fn result(&mut self, call: usize) -> Result<Val, Stop> {
        if let Some(output) = self.calls[call].output {
            return output.defined().ok_or(Stop::Wrong);
        }
        if self.results[call].0 != self.run {
            let body = self.body_of(call)?;
            self.results[call] = (self.run, self.value(body, call)?);
        }
        Ok(self.results[call].1)
    }

    fn function(&self) -> Function {
        let case =
            |(at, shape): (usize, &Shape)| Some(Case { conditions: shape.conditions.clone(), body: self.expr(at)? });
        let cases = self.scheme.shapes.iter().enumerate().filter_map(case).collect();
        let is_test = sort_of(self.cx, &self.table.outputs) == Sort::Truth;
        let function = Function { inputs: self.table.width(), is_test, cases };
        match self.scheme.accumulates {
            Some(list) if !is_test => with_accumulator(&function, list).unwrap_or(function),
            _ => function,
        }
    }

    /// `None` for a hole that no example reaches.
    fn expr(&self, hole: usize) -> Option<Expr> {
        let options = self.options[self.holes[hole].shape].as_ref()?;
        match self.holes[hole].body {
            Body::Open => None,
            Body::Constant(val) => Some(Expr::Const(val)),
            Body::Listed(id) => Some(options.bank.expr(id)),
            Body::Split(guard, first) => match (self.expr(first), self.expr(first + 1)) {
                (Some(then), Some(otherwise)) => Some(Op::If.of([options.guards[guard].expr.clone(), then, otherwise])),
                (then, otherwise) => then.or(otherwise),
            },
        }
    }
}

enum Undone {
    Impossible,
    Unknown,
    Arguments(SmallVec<[Val; 4]>),
}

/// The arguments for which `op` gives `wanted`, where the first two may be given.
fn undo(cx: &mut Context, op: &Op, given: [Option<Val>; 2], wanted: Val) -> Undone {
    cx.work += 1;
    let store = &mut cx.store;
    let arguments = match (op, given) {
        (Op::Build(functor), _) => {
            let parts =
                store.parts(wanted).filter(|(name, args)| *name == functor.name && args.len() == functor.arity());
            parts.map(|(_, args)| args.into())
        }
        (Op::Primitive(Primitive::Cons), _) => {
            let head = store.items(wanted).and_then(|items| items.first().copied());
            head.and_then(|head| Some([head, store.tail(wanted)?][..].into()))
        }
        (Op::Primitive(Primitive::Append), [Some(front), _]) => {
            let both = store.items(front).zip(store.items(wanted)).filter(|(front, all)| all.starts_with(front));
            let length = both.map(|(front, _)| front.len());
            length.and_then(|length| Some([front, store.slice(wanted, |all| all.get(length..))?][..].into()))
        }
        (Op::Primitive(Primitive::Append), [_, Some(back)]) => {
            let both = store.items(back).zip(store.items(wanted)).filter(|(back, all)| all.ends_with(back));
            let length = both.map(|(back, all)| all.len() - back.len());
            length.and_then(|length| Some([store.slice(wanted, |all| all.get(..length))?, back][..].into()))
        }
        _ => return Undone::Unknown,
    };
    arguments.map_or(Undone::Impossible, Undone::Arguments)
}
