//! Recursion schemes: the ways to take the inputs apart.

use std::rc::Rc;

use itertools::Itertools;

use super::Table;
use super::bank::sort_of;
use crate::learn::auto::programs::language::{
    Bits, Case, Context, Expr, Function, Group, Op, Primitive::*, Sort, Val, log2,
};
use crate::logic::Predicate;

/// The most recursive calls in one clause.
pub const MAX_CALLS: usize = 3;
/// The choice to recurse.
const RECURSION_BITS: Bits = 2;
const MAX_CONSTRUCTORS: usize = 8;
const MAX_DIVISIONS: usize = 6;

#[derive(Clone)]
pub struct Scheme {
    /// They exclude each other.
    pub shapes: Vec<Shape>,
    pub bits: Bits,
    /// The list that is taken apart from its end, which is written as a pass with an accumulator.
    pub accumulates: Option<usize>,
}

/// The inputs that one clause head takes.
#[derive(Clone, Default)]
pub struct Shape {
    pub conditions: Vec<Expr>,
    /// What the head's patterns name.
    pub parts: Vec<Expr>,
    /// The recursive calls that the body may make, each as the inputs that it changes.
    pub calls: Vec<Vec<(usize, Expr)>>,
}

/// Cheapest first.
pub fn schemes(cx: &Context, table: &Table) -> Vec<Scheme> {
    let columns =
        (0..table.width()).map(|var| table.inputs.iter().map(|inputs| inputs[var]).collect_vec()).collect_vec();
    let sorts = columns.iter().map(|values| sort_of(cx, values)).collect_vec();
    let on_one = |var: usize| match sorts[var] {
        Sort::List => on_list(cx, var),
        Sort::Number => on_integer(var, !sorts.contains(&Sort::List)),
        _ => on_term(cx, var, &columns[var]),
    };
    let singles = (0..table.width()).map(on_one).collect_vec();
    let mut schemes = singles.concat();
    for (first, second) in itertools::iproduct!(0..table.width(), 0..table.width()).filter(|(a, b)| a != b) {
        // A count is tested before what it counts, and otherwise the inputs in their order.
        let is_usual = (sorts[first] != Sort::Number, first) < (sorts[second] != Sort::Number, second);
        let bits = if is_usual { 1 } else { 3 };
        match (sorts[first], sorts[second], &singles[first][..], &singles[second][..]) {
            (Sort::Number, Sort::Number, ..) => schemes.extend(on_two_integers(first, second, bits)),
            (Sort::Number, _, [from_zero, from_one, ..], [other, ..]) => {
                schemes.extend([from_zero, from_one].map(|count| together(count, other, bits, false)));
            }
            (_, Sort::Number, ..) => {}
            (_, _, [one, ..], [other, ..]) if sorts[first] == sorts[second] => {
                schemes.push(together(one, other, bits, false));
                schemes.extend((is_usual && sorts[first] == Sort::List).then(|| together(one, other, 3, true)));
            }
            _ => {}
        }
    }
    let choice = RECURSION_BITS + log2(table.width());
    schemes
        .into_iter()
        .map(|scheme| Scheme { bits: scheme.bits + choice, ..scheme })
        .sorted_by_key(|it| it.bits)
        .collect()
}

impl Scheme {
    fn new(bits: Bits, shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { shapes: shapes.into_iter().collect(), bits, accumulates: None }
    }
}

impl Shape {
    fn new(conditions: &[&Expr], parts: &[&Expr]) -> Self {
        let owned = |exprs: &[&Expr]| exprs.iter().copied().cloned().collect();
        Self { conditions: owned(conditions), parts: owned(parts), calls: Vec::new() }
    }

    fn calling(&self, var: usize, smaller: &[&Expr]) -> Self {
        Self { calls: smaller.iter().map(|&expr| vec![(var, expr.clone())]).collect(), ..self.clone() }
    }
}

fn on_list(cx: &Context, var: usize) -> Vec<Scheme> {
    let list = Expr::Var(var);
    let [first, rest, has_one] = [Head, Tail, NonEmpty].map(|part| part.of([&list]));
    let [second, after, has_two] = [Head, Tail, NonEmpty].map(|part| part.of([&rest]));
    let empty = Shape::new(&[&has_one.negated()], &[]);
    let cons = Shape::new(&[&has_one], &[&first, &rest]);
    let single = Shape::new(&[&has_one, &has_two.negated()], &[&first]);
    let longer = Shape::new(&[&has_one, &has_two], &[&first, &second, &rest, &after]);
    let from_the_end =
        Shape::new(&[&has_one], &[&Last.of([&list])]).calling(var, &[&DropLast.of([&Expr::int(1), &list])]);
    let mut schemes = vec![
        Scheme::new(0, [empty.clone(), cons.calling(var, &[&rest])]),
        Scheme::new(2, [empty.clone(), single.clone(), longer.calling(var, &[&rest])]),
        Scheme::new(3, [empty.clone(), single.clone(), longer.calling(var, &[&after])]),
        Scheme { accumulates: Some(var), ..Scheme::new(4, [empty.clone(), from_the_end]) },
    ];
    // Divide and conquer, with the file's own predicates to divide.
    let around_a_pivot = sublists(cx, &[(&first, Sort::Number), (&first, Sort::Term), (&rest, Sort::List)], &first);
    for [left, right] in around_a_pivot.iter().array_combinations().take(MAX_DIVISIONS) {
        schemes.push(Scheme::new(2, [empty.clone(), cons.calling(var, &[left, right])]));
    }
    for [left, right] in sublists(cx, &[(&list, Sort::List)], &list).iter().array_combinations().take(MAX_DIVISIONS) {
        schemes.push(Scheme::new(
            2,
            [empty.clone(), single.clone(), Shape { parts: Vec::new(), ..longer.calling(var, &[left, right]) }],
        ));
    }
    if cx.has_nested_lists {
        let is_list = IsList.of([&list]);
        let of_lists = |shape: Shape| Shape { conditions: [vec![is_list.clone()], shape.conditions].concat(), ..shape };
        let leaf = Shape::new(&[&is_list.negated()], &[]);
        schemes.push(Scheme::new(2, [of_lists(empty), of_lists(cons.calling(var, &[&first, &rest])), leaf]));
    }
    schemes
}

/// The calls of the file's predicates that give a list, take a list and `needed`, and use each of `parts` once.
fn sublists(cx: &Context, parts: &[(&Expr, Sort)], needed: &Expr) -> Vec<Expr> {
    let own = cx.operators.iter().filter(|it| it.group == Group::Background && it.result == Sort::List);
    let calls = own.filter_map(|operator| {
        let fitting = |sorts: &Vec<Sort>| parts.iter().filter(|(_, sort)| sorts.contains(sort)).collect_vec();
        let choices = operator.params.iter().map(fitting).multi_cartesian_product();
        let mut usable = choices.filter(|args| {
            let has_repeats = args.iter().array_combinations().any(|[a, b]| a.0 == b.0);
            args.iter().any(|arg| arg.0 == needed) && args.iter().any(|arg| arg.1 == Sort::List) && !has_repeats
        });
        usable.next().map(|args| operator.op.clone().of(args.into_iter().map(|arg| arg.0.clone())))
    });
    calls.collect()
}

/// Counting down from 0 or 1 comes first.
fn on_integer(var: usize, has_digits: bool) -> Vec<Scheme> {
    let number = Expr::Var(var);
    let is = |int| Shape::new(&[&Equal.of([&number, &Expr::int(int)])], &[]);
    let above = |int, parts: &[&Expr]| Shape::new(&[&Less.of([&Expr::int(int), &number])], parts);
    let [less_one, less_two] = [1, 2].map(|int| Subtract.of([&number, &Expr::int(int)]));
    let mut schemes = vec![
        Scheme::new(0, [is(0), above(0, &[]).calling(var, &[&less_one])]),
        Scheme::new(1, [is(0), is(1), above(1, &[]).calling(var, &[&less_one])]),
    ];
    if has_digits {
        schemes.push(Scheme::new(2, [is(0), is(1), above(1, &[]).calling(var, &[&less_one, &less_two])]));
        for base in [10, 2] {
            let [front, digit] = [Quotient, Modulo].map(|part| part.of([&number, &Expr::int(base)]));
            let one_digit = Shape::new(&[&Less.of([&number, &Expr::int(base)])], &[]);
            schemes.push(Scheme::new(4, [is(0), above(0, &[&digit]).calling(var, &[&front])]));
            schemes.push(Scheme::new(5, [one_digit, above(base - 1, &[&digit]).calling(var, &[&front])]));
        }
    }
    schemes
}

/// Counts the first up to the second.
fn on_two_integers(first: usize, second: usize, bits: Bits) -> Option<Scheme> {
    let is_past = Less.of([&Expr::Var(second), &Expr::Var(first)]);
    let step = Shape::new(&[&is_past.negated()], &[]).calling(first, &[&Add.of([&Expr::Var(first), &Expr::int(1)])]);
    Some(Scheme::new(bits + 1, [Shape::new(&[&is_past], &[]), step]))
}

/// One shape for each constructor of the input's type. An argument is of that type too if it has, somewhere, a
/// functor or an atom that is known to be.
fn on_term(cx: &Context, var: usize, values: &[Val]) -> Vec<Scheme> {
    let functor = |val: Val| cx.store.functor(val);
    let (mut members, mut fields) = (values.iter().copied().unique().collect_vec(), Vec::new());
    loop {
        let functors = members.iter().filter_map(|&val| functor(val)).unique().collect_vec();
        let args = members.iter().flat_map(|&val| {
            let args = cx.store.parts(val).into_iter().flat_map(|(_, args)| args.iter().enumerate());
            args.map(move |(at, &arg)| ((functor(val), at), arg))
        });
        let is_member = |arg: Val| functor(arg).map_or(values.contains(&arg), |functor| functors.contains(&functor));
        fields = fields
            .into_iter()
            .chain(args.clone().filter(|(_, arg)| is_member(*arg)).map(|(field, _)| field))
            .unique()
            .collect();
        let inner = args.filter(|(field, _)| fields.contains(field)).map(|(_, arg)| arg);
        let more = members.iter().copied().chain(inner).unique().collect_vec();
        if more.len() == members.len() {
            break;
        }
        members = more;
    }
    let functors = members.iter().filter_map(|&val| functor(val)).unique().collect_vec();
    let atoms = members.iter().copied().filter(|&val| functor(val).is_none()).collect_vec();
    if functors.is_empty()
        || functors.len() > MAX_CONSTRUCTORS
        || values.iter().any(|&val| cx.store.items(val).is_some())
    {
        return Vec::new();
    }
    let ends = |term: &Expr| match atoms[..] {
        [] => Vec::new(),
        [atom] => vec![Equal.of([term, &Expr::Const(atom)])],
        _ if atoms.iter().all(|&atom| cx.store.number(atom).is_some()) => vec![IsNumber.of([term])],
        _ => functors.iter().map(|&functor| Op::Is(functor).of([term.clone()]).negated()).collect(),
    };
    let term = Expr::Var(var);
    let leaf = Some(Shape { conditions: ends(&term), ..Shape::default() }).filter(|_| !atoms.is_empty());
    let node = |&functor: &Predicate| {
        let parts = (0..functor.arity()).map(|at| Op::Field(functor, at).of([term.clone()])).collect_vec();
        let inner =
            parts.iter().enumerate().filter(|(at, _)| fields.contains(&(Some(functor), *at))).map(|(_, part)| part);
        Shape::new(&[&Op::Is(functor).of([term.clone()])], &parts.iter().collect_vec())
            .calling(var, &inner.take(MAX_CALLS).collect_vec())
    };
    let mut schemes = vec![Scheme::new(0, leaf.clone().into_iter().chain(functors.iter().map(node)))];
    if let (&[successor], Some(zero)) = (&functors[..], leaf)
        && successor.arity() == 1
    {
        let [has_one, less_one] = [Op::Is(successor), Op::Field(successor, 0)].map(|op| op.of([term.clone()]));
        let [has_two, less_two] = [Op::Is(successor), Op::Field(successor, 0)].map(|op| op.of([less_one.clone()]));
        let one = Shape { conditions: [vec![has_one.clone()], ends(&less_one)].concat(), ..Shape::default() };
        let more = Shape::new(&[&has_one, &has_two], &[&less_one, &less_two]);
        schemes.push(Scheme::new(0, [zero.clone(), one.clone(), more.calling(var, &[&less_two])]));
        schemes.push(Scheme::new(3, [zero, one, more.calling(var, &[&less_one, &less_two])]));
    }
    schemes
}

/// Takes two inputs apart: in step or, as a merge does, one at a time.
fn together(first: &Scheme, second: &Scheme, bits: Bits, is_one_at_a_time: bool) -> Scheme {
    let both = |one: &Shape, other: &Shape| Shape {
        conditions: [&one.conditions[..], &other.conditions].concat(),
        parts: [&one.parts[..], &other.parts].concat(),
        calls: match is_one_at_a_time && !other.calls.is_empty() {
            true => [&one.calls[..], &other.calls].concat(),
            false => one.calls.iter().zip(&other.calls).map(|(one, other)| [&one[..], other].concat()).collect(),
        },
    };
    let refined = |one: &Shape| match one.calls.is_empty() {
        true => vec![one.clone()],
        false => second.shapes.iter().map(|other| both(one, other)).collect(),
    };
    Scheme::new(first.bits + second.bits + bits, first.shapes.iter().flat_map(refined))
}

/// Rewrites a function that takes `list` apart from its end as one pass from its start.
pub fn with_accumulator(function: &Function, list: usize) -> Option<Function> {
    let [base, step] = &function.cases[..] else { return None };
    let (whole, accumulator) = (Expr::Var(list), Expr::Var(function.inputs));
    let next = step.body.rewrite(&|part| match part {
        Expr::Apply(Op::Recur, _) => Some(accumulator.clone()),
        _ => (*part == Last.of([&whole])).then(|| Head.of([&whole])),
    });
    let inputs = || (0..function.inputs).map(Expr::Var);
    let moved_on = inputs().map(|input| if input == whole { Tail.of([&whole]) } else { input });
    let cases = vec![
        Case { conditions: base.conditions.clone(), body: accumulator },
        Case { conditions: step.conditions.clone(), body: Op::Recur.of(moved_on.chain([next])) },
    ];
    let pass = Function { inputs: function.inputs + 1, is_test: false, cases };
    let start = base.body.rewrite(&|part| (*part == whole).then_some(Expr::NIL));
    Some(Function::of(function.inputs, false, Op::Helper(Rc::new(pass)).of(inputs().chain([start]))))
}
