//! One path through a function as one clause. Whatever unification can do is done now, which leaves patterns
//! in the head in place of goals that take terms apart.

use itertools::Itertools;

use super::paths::Path;
use super::{Writer, library};
use crate::learn::auto::programs::language::{Each, Expr, Op, Primitive, Traversal};
use crate::logic::{Clause, Predicate, Substitution, Symbol, Term, Value, Var, sym};

/// A later item is reached with `nth1/3`, not with a pattern.
const MAX_PATTERN_ITEMS: usize = 8;
/// In the goal of a primitive.
const RESULT: Var = 2;

/// Its methods give `None` if the patterns clash, so that the clause could never apply.
pub struct ClauseWriter<'w, 'a> {
    writer: &'w mut Writer<'a>,
    name: Symbol,
    output: Option<usize>,
    inputs: Vec<Term>,
    goals: Vec<Term>,
    bindings: Substitution,
    variables: Var,
    /// What has been computed already.
    known: Vec<(Expr, Term)>,
}

impl<'w, 'a> ClauseWriter<'w, 'a> {
    pub fn write(
        writer: &'w mut Writer<'a>,
        name: Symbol,
        inputs: usize,
        output: Option<usize>,
        path: &Path,
    ) -> Option<Clause> {
        let (goals, bindings, known) = Default::default();
        let variables = inputs as Var;
        let mut this = Self {
            writer,
            name,
            output,
            inputs: (0..variables).map(Term::Var).collect(),
            goals,
            bindings,
            variables,
            known,
        };
        // A first pass finds the head's patterns. Knowing those, the second may need fewer goals and helpers.
        let helpers = (this.writer.helpers.clone(), this.writer.invented.clone());
        this.clause(path)?;
        this.inputs = this.inputs.iter().map(|input| this.bindings.resolve(input)).collect();
        (this.goals, this.known) = Default::default();
        (this.writer.helpers, this.writer.invented) = helpers;
        this.clause(path)
    }

    fn clause(&mut self, path: &Path) -> Option<Clause> {
        for (test, holds) in &path.tests {
            self.test(test, *holds)?;
        }
        let mut args = self.inputs.clone();
        if let Some((position, result)) = self.output.zip(path.result.as_ref()) {
            args.insert(position, self.term(result)?);
        }
        let goals = self.goals.iter().map(|goal| self.bindings.resolve(goal)).unique();
        let body = goals.filter(|goal| !always_holds(goal)).collect();
        Some(Clause::new(self.bindings.resolve(&Term::compound(self.name, args)), body).renumbered())
    }

    fn test(&mut self, test: &Expr, holds: bool) -> Option<()> {
        let Expr::Apply(op, args) = test else { return None };
        let goal = match op {
            Op::Primitive(Primitive::NonEmpty) if !holds => {
                return self.test(&Primitive::Equal.of([&args[0], &Expr::NIL]), true);
            }
            Op::Primitive(Primitive::Less) => {
                let [left, right] = [self.arithmetic(&args[0])?, self.arithmetic(&args[1])?];
                let (plain, mirrored) = if holds { (sym::LESS, sym::GREATER) } else { (sym::AT_LEAST, sym::AT_MOST) };
                let is_mirrored = matches!(args[0], Expr::Const(_));
                self.goals.push(if is_mirrored {
                    Term::compound(mirrored, [right, left])
                } else {
                    Term::compound(plain, [left, right])
                });
                return Some(());
            }
            Op::Primitive(Primitive::Equal) if args.iter().any(|arg| formula(arg).is_some()) => {
                let sides = args.iter().sorted_by_key(|arg| matches!(arg, Expr::Const(_)));
                Term::compound(sym::EQUAL, sides.map(|side| self.arithmetic(side)).collect::<Option<Vec<_>>>()?)
            }
            _ => self.goal(op, args, None)?,
        };
        let sides = || goal.args().into_owned();
        let goal = match goal.predicate()?.name {
            _ if holds => goal,
            sym::UNIFY => {
                Term::compound(sym::NOT_UNIFY, sides().into_iter().sorted_by_key(|side| side.as_value().is_some()))
            }
            sym::EQUAL => Term::compound(sym::UNEQUAL, sides()),
            _ => goal.negated(),
        };
        self.call(goal)
    }

    fn term(&mut self, expr: &Expr) -> Option<Term> {
        let (op, args) = match expr {
            Expr::Var(var) => return Some(self.inputs[*var].clone()),
            Expr::Const(val) => return Some(self.writer.store.export(*val).into()),
            Expr::Apply(op, args) => (op, args),
        };
        if let Some((_, known)) = self.known.iter().find(|(known, _)| known == expr) {
            return Some(known.clone());
        }
        let known_integer = |arg: &Expr| match arg {
            Expr::Var(var) => self.inputs[*var].as_value()?.as_small_int(),
            Expr::Const(val) => val.as_small(),
            Expr::Apply(..) => None,
        };
        if let (Op::Primitive(Primitive::Add), [left, right]) = (op, &args[..])
            && let Some((left, right)) = known_integer(left).zip(known_integer(right))
        {
            return Some(Value::int(left + right).into());
        }
        let result = self.fresh();
        let goal = match op {
            Op::Primitive(_) if formula(expr).is_some() => {
                Term::compound(sym::IS, [result.clone(), self.arithmetic(expr)?])
            }
            Op::Each(each) if library_traversal(each).is_none() => return self.term(&each.as_helper(args)),
            _ => self.goal(op, args, Some(&result))?,
        };
        self.call(goal)?;
        self.known.push((expr.clone(), result.clone()));
        Some(result)
    }

    /// The expression as `is/2` takes it.
    fn arithmetic(&mut self, expr: &Expr) -> Option<Term> {
        let Some(formula) = formula(expr).filter(|_| self.known.iter().all(|(known, _)| known != expr)) else {
            return self.term(expr);
        };
        let mut args: Vec<Term> = expr.args().iter().map(|arg| self.arithmetic(arg)).collect::<Option<_>>()?;
        let name = formula.predicate()?.name;
        if name == sym::MINUS && expr.args()[0] == Expr::int(0) {
            return Some(Term::compound(sym::MINUS, args.pop()));
        }
        if !matches!(name, sym::PLUS | sym::STAR) {
            return Some(formula.map_vars(&mut |var| args[var as usize].clone()));
        }
        // As people write them: `2 * N`, `N * Rest` and `Left + Right + 1`.
        if name == sym::PLUS && args[0] == args[1] {
            return Some(Term::compound(sym::STAR, [Value::int(2).into(), args.pop()?]));
        }
        let is_result = |arg: &Term| {
            arg.as_var().is_some() && self.known.iter().any(|(known, term)| term == arg && known.is_recursive())
        };
        let is_chain = matches!(expr.args(), [_, Expr::Apply(inner, _)] if Some(inner) == expr.op());
        if let Some(inner) = args[1].args_of::<2>(name).filter(|_| is_chain) {
            args.splice(1.., inner);
        }
        args.sort_by_key(|arg| match (name, arg.as_value().is_some()) {
            (sym::PLUS, true) => 2,
            (_, true) if expr.args().iter().all(|arg| self::formula(arg).is_none()) => -1,
            _ => i8::from(is_result(arg)),
        });
        args.into_iter().reduce(|left, right| Term::compound(name, [left, right]))
    }

    /// The goal that applies `op`, after those for its arguments.
    fn goal(&mut self, op: &Op, args: &[Expr], result: Option<&Term>) -> Option<Term> {
        let evaluates = matches!(op, Op::Primitive(Primitive::Even | Primitive::Multiple));
        let mut args: Vec<Term> = args
            .iter()
            .map(|arg| if evaluates { self.arithmetic(arg) } else { self.term(arg) })
            .collect::<Option<_>>()?;
        let equation = |left: Term, right: Term| Some(Term::compound(sym::UNIFY, [left, right]));
        let (name, output) = match op {
            Op::Primitive(primitive) => return self.primitive(*primitive, &args, result),
            Op::Build(functor) => return equation(result?.clone(), Term::compound(functor.name, args)),
            Op::Is(functor) => return equation(args.pop()?, self.pattern(*functor, None)),
            Op::Field(functor, at) => return equation(args.pop()?, self.pattern(*functor, Some((*at, result?)))),
            Op::Each(each) => {
                let (traversal, called) = library_traversal(each)?;
                args.insert(0, called.into());
                (Symbol::new(traversal), None)
            }
            Op::Call(predicate, Some(output)) if args.len() + 1 < predicate.arity() => {
                return self.one_of_two_outputs(*predicate, args, *output, result?);
            }
            Op::Call(predicate, output) => (predicate.name, *output),
            Op::Recur => (self.name, self.output),
            Op::Helper(function) => (self.writer.invent(function), None),
            Op::If => return None,
        };
        if let Some(result) = result {
            args.insert(output.unwrap_or(args.len()), result.clone());
        }
        Some(Term::compound(name, args))
    }

    /// One goal gives both outputs.
    fn one_of_two_outputs(
        &mut self,
        called: Predicate,
        inputs: Vec<Term>,
        output: usize,
        result: &Term,
    ) -> Option<Term> {
        let is_same = |goal: &&Term| {
            goal.predicate() == Some(called)
                && goal.args().iter().zip(&inputs).all(|(a, b)| self.bindings.resolve(a) == self.bindings.resolve(b))
        };
        let goal = self.goals.iter().find(is_same).cloned().unwrap_or_else(|| {
            let goal = Term::compound(called.name, inputs.iter().cloned().chain([self.fresh(), self.fresh()]));
            self.goals.push(goal.clone());
            goal
        });
        Some(Term::compound(sym::UNIFY, [result.clone(), goal.args().get(output)?.clone()]))
    }

    fn primitive(&mut self, primitive: Primitive, args: &[Term], result: Option<&Term>) -> Option<Term> {
        if let Some((result, value)) = result.zip(self.by_pattern(primitive, args)) {
            return Some(Term::compound(sym::UNIFY, [result.clone(), value]));
        }
        let goal = self.writer.provide(library::goal(primitive));
        Some(goal.map_vars(&mut |var| {
            args.get(var as usize).or(result.filter(|_| var == RESULT)).cloned().unwrap_or_else(|| self.fresh())
        }))
    }

    /// The result of a list primitive, if the items that it needs are spelled out, or can be.
    fn by_pattern(&mut self, primitive: Primitive, args: &[Term]) -> Option<Term> {
        if let (Primitive::Reverse, [list]) = (primitive, args) {
            return Some(Term::list(self.bindings.resolve(list).list_items()?.into_iter().rev(), Value::NIL.into()));
        }
        let [first, list] = args else { return None };
        let count = first.as_value().and_then(Value::as_int).and_then(|int| usize::try_from(int).ok());
        let split = |count: usize| {
            (0..count).try_fold((Vec::new(), self.bindings.resolve(list)), |(mut items, rest), _| {
                let [item, rest] = rest.args_of(sym::CONS)?;
                items.push(item);
                Some((items, rest))
            })
        };
        match primitive {
            Primitive::Append => Some(Term::list(self.bindings.resolve(first).list_items()?.into_iter(), list.clone())),
            Primitive::Take => Some(Term::list(split(count?)?.0.into_iter(), Value::NIL.into())),
            Primitive::Drop => Some(split(count?)?.1),
            Primitive::Nth => {
                let items = (0..count.filter(|&count| count <= MAX_PATTERN_ITEMS)?).map(|_| self.fresh()).collect_vec();
                let (last, pattern) = (items.last()?.clone(), Term::list(items.into_iter(), self.fresh()));
                self.bindings.unify(list, &pattern).then_some(last)
            }
            _ => None,
        }
    }

    fn call(&mut self, goal: Term) -> Option<()> {
        match goal.args_of(sym::UNIFY) {
            Some([left, right]) => self.bindings.unify(&left, &right).then_some(()),
            None => {
                self.goals.push(goal);
                Some(())
            }
        }
    }

    /// A term with this functor, whose arguments are new variables apart from `field`.
    fn pattern(&mut self, functor: Predicate, field: Option<(usize, &Term)>) -> Term {
        let arg = |at| field.filter(|field| field.0 == at).map_or_else(|| self.fresh(), |(_, term)| term.clone());
        Term::compound(functor.name, (0..functor.arity()).map(arg))
    }

    fn fresh(&mut self) -> Term {
        self.variables += 1;
        Term::Var(self.variables - 1)
    }
}

/// The right side of `is/2`, if that is how the expression's outermost operator is written.
fn formula(expr: &Expr) -> Option<Term> {
    let Expr::Apply(Op::Primitive(primitive), _) = expr else { return None };
    library::goal(*primitive).args_of(sym::IS).map(|[_, formula]| formula)
}

/// The predicate of SWI-Prolog's library that does the same, and the name to pass to it.
fn library_traversal(each: &Each) -> Option<(&'static str, Symbol)> {
    let Op::Call(called, output) = each.op else { return None };
    match (each.traversal, called.arity(), output) {
        (Traversal::Filter, 1, _) => Some((if each.is_negated { "exclude" } else { "include" }, called.name)),
        (Traversal::Map, 2, Some(1)) => Some(("maplist", called.name)),
        _ => None,
    }
}

/// Whether the clause's patterns have made the test needless.
fn always_holds(goal: &Term) -> bool {
    if let Some([left, right]) = goal.args_of(sym::AT_LEAST) {
        return left == right;
    }
    if let Some([left, right]) = goal.args_of(sym::NOT_UNIFY) {
        return !Substitution::default().unify(&left, &right);
    }
    let list = goal.args_of(Symbol::new("is_list")).and_then(|[list]| list.predicate());
    list.is_some_and(|functor| matches!(functor.name, sym::NIL | sym::CONS))
}
