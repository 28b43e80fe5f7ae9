//! From clauses to a [`Plan`], by following which variables are bound.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::plan::{Argument, Expression, Plan, PlannedClause, Procedure, Refusal, Register, Step};
use crate::engine::{Part, Program};
use crate::logic::{Clause, Kind, Predicate, Symbol, Term, Value, sym};
use crate::syntax::{write_clause, write_term};
use crate::task::WrittenClause;
use crate::task::tables::Schema;
use crate::task::tables::notation::date_of;

const ARITHMETIC: [(&str, &str); 6] =
    [("<", "<"), ("=<", "<="), (">", ">"), (">=", ">="), ("=:=", "=="), ("=\\=", "!=")];
const STANDARD_ORDER: [(&str, &str); 7] =
    [("@<", "<"), ("@=<", "<="), ("@>", ">"), ("@>=", ">="), ("==", "=="), ("\\==", "!="), ("\\=", "!=")];

pub fn plan(program: &Program, written: &[WrittenClause], schema: &Schema, target: Predicate) -> Result<Plan, Refusal> {
    let mut planner = Planner { program, written, schema, procedures: Vec::new(), planned: FxHashMap::default() };
    planner.predicate(target, &[true, false])?;
    Ok(planner.procedures)
}

struct Planner<'a> {
    program: &'a Program,
    written: &'a [WrittenClause],
    schema: &'a Schema,
    procedures: Plan,
    planned: FxHashMap<(Predicate, Vec<bool>), usize>,
}

/// A clause part of the way through.
struct Scope<'a> {
    clause: &'a Clause,
    names: &'a [String],
    /// By variable.
    values: Vec<Option<Expression>>,
    next_register: Register,
    steps: Vec<Step>,
}

impl Planner<'_> {
    fn predicate(&mut self, predicate: Predicate, is_given: &[bool]) -> Result<usize, Refusal> {
        if let Some(&known) = self.planned.get(&(predicate, is_given.to_vec())) {
            return Ok(known);
        }
        if self.program.is_tabled(predicate) {
            return Err(format!("`{predicate}` is tabled"));
        }
        self.planned.insert((predicate, is_given.to_vec()), self.procedures.len());
        let mut clauses = Vec::new();
        for part in self.program.definition(predicate).into_iter().flat_map(|definition| definition.parts()) {
            match part {
                Part::Rule(rule) => {
                    let names = rule.id.map(|id| self.written[id.0 as usize].variables.clone());
                    clauses.push((rule.clause.clone(), names.unwrap_or_default()));
                }
                Part::Facts(facts) => {
                    clauses.extend((0..facts.rows()).map(|row| {
                        (Clause::fact(Term::compound(predicate.name, facts.row(row).map_into())), Vec::new())
                    }))
                }
            }
        }
        self.procedure(predicate.to_string(), &clauses, is_given)
    }

    fn procedure(
        &mut self,
        name: String,
        clauses: &[(Clause, Vec<String>)],
        is_given: &[bool],
    ) -> Result<usize, Refusal> {
        let position = self.procedures.len();
        self.procedures.push(Procedure {
            name,
            inputs: is_given.iter().filter(|&&is_given| is_given).count(),
            clauses: Vec::new(),
        });
        self.procedures[position].clauses =
            clauses.iter().map(|(clause, names)| self.clause(clause, names, is_given)).try_collect()?;
        Ok(position)
    }

    fn clause(&mut self, clause: &Clause, names: &[String], is_given: &[bool]) -> Result<PlannedClause, Refusal> {
        let values = vec![None; clause.var_count() as usize];
        let mut scope = Scope { clause, names, values, next_register: 0, steps: Vec::new() };
        let head = clause.head.args();
        let args = |wanted: bool| {
            head.iter().zip(is_given).filter(move |(_, is_given)| **is_given == wanted).map(|(arg, _)| arg)
        };
        for input in args(true) {
            let register = scope.fresh();
            scope.unify(input, Expression::Register(register))?;
        }
        let cut = clause.body.iter().position(|goal| goal.as_atom() == Some(sym::CUT));
        let guard = self.conjunction(&clause.body[..cut.unwrap_or(clause.body.len())], &mut scope)?;
        let after_cut = cut.map(|cut| self.conjunction(&clause.body[cut + 1..], &mut scope)).transpose()?;
        // A clause that ends in `fail` need bind nothing.
        let fails = guard.iter().chain(after_cut.iter().flatten()).any(|step| matches!(step, Step::Fail));
        let output = |arg| if fails { Ok(Expression::Constant(Value::int(0))) } else { scope.operand(arg) };
        let text = write_clause(clause, names).split('\n').map(str::trim).join(" ");
        Ok(PlannedClause { text, guard, after_cut, outputs: args(false).map(output).try_collect()? })
    }

    /// The scope's steps so far, and those of `goals`.
    fn conjunction(&mut self, goals: &[Term], scope: &mut Scope) -> Result<Vec<Step>, Refusal> {
        goals.iter().try_for_each(|goal| self.goal(goal, scope))?;
        Ok(std::mem::take(&mut scope.steps))
    }

    /// Plans `goal`, whose bindings only `template` sees.
    fn inner(&mut self, goal: &Term, template: &Term, scope: &mut Scope) -> Result<(Vec<Step>, Expression), Refusal> {
        let mut inner = Scope { values: scope.values.clone(), steps: Vec::new(), ..*scope };
        let steps = self.conjunction(&goal.conjuncts(), &mut inner)?;
        scope.next_register = inner.next_register;
        Ok((steps, inner.arithmetic(template)?))
    }

    fn goal(&mut self, goal: &Term, scope: &mut Scope) -> Result<(), Refusal> {
        let (called, args) = (goal.predicate().ok_or_else(|| scope.unsupported(goal))?, goal.args());
        if self.program.definition(called).is_some() {
            return self.call(called, &args, scope);
        }
        let (name, one) = (called.name.name(), Term::from(Value::int(1)));
        let operator =
            |table: &[(&str, &'static str)]| table.iter().find(|(own, _)| *own == name).map(|&(_, operator)| operator);
        let step = match (name, &args[..]) {
            ("true", []) => return Ok(()),
            ("fail" | "false", []) => Step::Fail,
            ("=", [left, right]) if scope.is_free(right) => return scope.unify(right, scope.operand(left)?),
            ("=", [left, right]) => return scope.unify(left, scope.operand(right)?),
            ("is", [left, right]) => return scope.unify(left, scope.arithmetic(right)?),
            (";", [_, _]) => return self.disjunction(goal, scope),
            ("\\+" | "not", [negated]) => Step::Not(self.inner(negated, &one, scope)?.0),
            ("number", [value]) => Step::IsNumber(scope.operand(value)?),
            ("memberchk", [value, list]) if let Some(items) = list.list_items() => {
                Step::IsAmong(scope.operand(value)?, items.iter().map(|item| scope.cell(item)).try_collect()?)
            }
            ("aggregate_all", [template, body, result]) => {
                let (function, of) =
                    match (template.predicate().map(|function| function.name.name()), &template.args()[..]) {
                        (Some("count"), []) => ("sum", one),
                        (Some(function @ ("sum" | "min" | "max")), [of]) => (function, of.clone()),
                        _ => return Err(scope.unsupported(template)),
                    };
                let ((body, of), register) = (self.inner(body, &of, scope)?, scope.fresh());
                scope.steps.push(Step::Aggregate { function, of, body, result: register });
                return scope.unify(result, Expression::Register(register));
            }
            (_, [left, right]) if let Some(operator) = operator(&ARITHMETIC) => Step::Compare {
                left: scope.arithmetic(left)?,
                operator,
                right: scope.arithmetic(right)?,
                is_standard_order: false,
            },
            (_, [left, right]) if let Some(operator) = operator(&STANDARD_ORDER) => Step::Compare {
                left: scope.cell(left)?,
                operator,
                right: scope.cell(right)?,
                is_standard_order: name.starts_with('@'),
            },
            _ => return Err(format!("it calls `{called}`")),
        };
        scope.steps.push(step);
        Ok(())
    }

    fn call(&mut self, called: Predicate, args: &[Term], scope: &mut Scope) -> Result<(), Refusal> {
        let is_given = args.iter().map(|arg| !scope.is_free(arg)).collect_vec();
        let is_written = self.written.iter().any(|written| written.clause.predicate() == Some(called));
        let Some(column) = self.schema.column(called).filter(|_| !is_written) else {
            let procedure = self.predicate(called, &is_given)?;
            return scope.call(procedure, args);
        };
        let mut argument = |arg: &Term| {
            Ok::<_, Refusal>(if scope.is_free(arg) {
                Argument::Found(scope.fresh())
            } else {
                Argument::Given(scope.cell(arg)?)
            })
        };
        let step = Step::Lookup { column, row: argument(&args[0])?, value: argument(&args[1])? };
        scope.push_with_outputs(step, args)
    }

    /// A procedure with a clause for each side, over the variables that the rest of the clause shares.
    fn disjunction(&mut self, goal: &Term, scope: &mut Scope) -> Result<(), Refusal> {
        let (all, mut own) = (scope.clause.occurrences(), vec![0; scope.values.len()]);
        goal.for_each_var(&mut |var| own[var as usize] += 1);
        let shared =
            goal.vars().into_iter().filter(|&var| own[var as usize] < all[var as usize]).map(Term::Var).collect_vec();
        let head = Term::compound(Symbol::new("either"), shared.clone());
        let clauses = goal
            .args()
            .iter()
            .map(|side| (Clause::new(head.clone(), side.conjuncts()), scope.names.to_vec()))
            .collect_vec();
        if clauses.iter().flat_map(|(clause, _)| &clause.body).any(|goal| goal.as_atom() == Some(sym::CUT)) {
            return Err("it has a cut inside `;`".into());
        }
        let is_given = shared.iter().map(|arg| !scope.is_free(arg)).collect_vec();
        let procedure = self.procedure(scope.show(goal), &clauses, &is_given)?;
        scope.call(procedure, &shared)
    }
}

impl Scope<'_> {
    fn fresh(&mut self) -> Register {
        self.next_register += 1;
        self.next_register - 1
    }

    fn is_free(&self, term: &Term) -> bool {
        term.as_var().is_some_and(|var| self.values[var as usize].is_none())
    }

    /// Binds `term` if it is a free variable, and otherwise tests it.
    fn unify(&mut self, term: &Term, value: Expression) -> Result<(), Refusal> {
        match term.as_var().filter(|_| self.is_free(term)) {
            Some(var) => self.values[var as usize] = Some(value),
            None => self.steps.push(Step::Compare {
                left: value,
                operator: "==",
                right: self.cell(term)?,
                is_standard_order: false,
            }),
        }
        Ok(())
    }

    fn call(&mut self, procedure: usize, args: &[Term]) -> Result<(), Refusal> {
        let inputs: Vec<Expression> =
            args.iter().filter(|arg| !self.is_free(arg)).map(|arg| self.cell(arg)).try_collect()?;
        let outputs = self.next_register..self.next_register + args.len() - inputs.len();
        self.next_register = outputs.end;
        self.push_with_outputs(Step::Call { procedure, inputs, outputs }, args)
    }

    /// Adds a step whose outputs are the free ones of `args`.
    fn push_with_outputs(&mut self, step: Step, args: &[Term]) -> Result<(), Refusal> {
        let found = args.iter().filter(|arg| self.is_free(arg)).zip(step.outputs()).collect_vec();
        self.steps.push(step);
        found.into_iter().try_for_each(|(arg, register)| self.unify(arg, Expression::Register(register)))
    }

    fn operand(&self, term: &Term) -> Result<Expression, Refusal> {
        if let Some(var) = term.as_var() {
            let clause = || self.show(&self.clause.head);
            return self.values[var as usize]
                .clone()
                .ok_or_else(|| format!("`{}` has no value in a clause for `{}`", self.show(term), clause()));
        }
        let is_cell = |value: &Value| match value.kind() {
            Kind::Float(float) => float.is_finite(),
            Kind::Int(_) | Kind::Atom(_) => true,
            _ => date_of(*value).is_some(),
        };
        term.as_value().filter(is_cell).map(Expression::Constant).ok_or_else(|| self.unsupported(term))
    }

    /// An operand that is compared as a term. `3.0` then differs from 3 in Prolog alone, and no cell has that value.
    fn cell(&self, term: &Term) -> Result<Expression, Refusal> {
        match term.as_value().map(Value::kind) {
            Some(Kind::Float(float)) if float.fract() == 0.0 && float.abs() < 1e15 => {
                Err(format!("it has `{term}`, which no cell equals; write `{float}`"))
            }
            _ => self.operand(term),
        }
    }

    fn arithmetic(&self, term: &Term) -> Result<Expression, Refusal> {
        let operands = || term.args().iter().map(|arg| self.arithmetic(arg)).try_collect();
        match term.predicate().map(|function| (function.name.name(), function.arity())) {
            None => self.operand(term),
            Some((name @ ("+" | "-" | "*" | "/" | "min" | "max"), 2) | (name @ "abs", 1)) => {
                Ok(Expression::Apply(name, operands()?))
            }
            Some(("-", 1)) => {
                Ok(Expression::Apply("-", [vec![Expression::Constant(Value::int(0))], operands()?].concat()))
            }
            Some(_) => Err(self.unsupported(term)),
        }
    }

    fn show(&self, term: &Term) -> String {
        write_term(term, self.names)
    }

    fn unsupported(&self, term: &Term) -> Refusal {
        format!("it has the term `{}`", self.show(term))
    }
}
