//! Conditions as Prolog, and in words.

use itertools::Itertools;

use super::column::{Attribute, Kind};
use super::condition::{Condition, Rule, Test};
use super::table::Table;
use crate::learn::space::language::{Bounds, Language, Violation};
use crate::logic::{Clause, Term, Var, sym};

impl Table<'_> {
    /// The rule on its own. The negatives' class borrows the positives' head.
    pub fn clause(&self, class: usize, conditions: &[Condition]) -> Clause {
        let stem = self.stems[class].as_ref().or_else(|| self.stems.iter().flatten().next());
        let mut clause = stem.cloned().unwrap_or_else(|| Clause::fact(self.problem.target.most_general_goal()));
        let mut writer =
            Writer { table: self, id: clause.head.args()[self.labels.id_position].clone(), next: clause.var_count() };
        // Columns of one fact share a literal.
        let call_of = |position: usize| {
            let Condition { attribute, test } = conditions[position];
            let attribute = &self.attributes[attribute];
            let stands_alone = test.is_negative() || matches!(attribute.kind, Kind::Flag(_));
            (attribute.predicate, stands_alone.then_some(position))
        };
        for call in (0..conditions.len()).map(call_of).unique() {
            let group = (0..conditions.len())
                .filter(|&position| call_of(position) == call)
                .map(|position| conditions[position])
                .collect_vec();
            let goals = writer.goals(&group);
            clause.body.extend(if group[0].test.is_negative() {
                vec![Term::conjunction(&goals).negated()]
            } else {
                goals
            });
        }
        clause.renumbered()
    }

    /// The rule as part of an ordered list. The class is unified after the cut, so that no later rule
    /// can give a row another class, even when the caller names one.
    pub fn clause_in_list(&self, rule: &Rule) -> Clause {
        let mut clause = self.clause(rule.class, &rule.conditions);
        if self.stems[rule.class].is_none() {
            clause.body.extend([sym::CUT.into(), sym::FAIL.into()]);
        } else if !self.labels.is_binary() && !rule.conditions.is_empty() {
            let (mut args, class) = (clause.head.args().into_owned(), Term::Var(clause.var_count()));
            let label = std::mem::replace(&mut args[1 - self.labels.id_position], class.clone());
            clause.head = Term::compound(self.problem.target.name, args);
            clause.body.extend([sym::CUT.into(), Term::compound(sym::UNIFY, [class, label])]);
        }
        clause.renumbered()
    }

    /// Whether the rule is as short as the user asked.
    pub fn is_within_bounds(&self, conditions: &[Condition]) -> bool {
        let settings = &self.problem.settings;
        settings.max_body.or(settings.max_vars).or(settings.max_depth).is_none() || {
            let (_, violations) = Language::new(self.problem, Bounds::NONE).read(&self.clause(0, conditions));
            !violations.iter().any(|violation| matches!(violation, Violation::Bound { .. }))
        }
    }

    /// Such as `outlook = sunny`.
    pub fn describe(&self, condition: Condition) -> String {
        let Attribute { name, kind, values, .. } = &self.attributes[condition.attribute];
        match (condition.test, kind) {
            (Test::Is(_), Kind::Flag(_)) => name.clone(),
            (_, Kind::Flag(_)) => format!("not {name}"),
            (Test::Is(code), _) => format!("{name} = {}", values[code as usize]),
            (Test::IsNot(code), _) => format!("{name} \\= {}", values[code as usize]),
            (Test::Above(code), _) => format!("{name} > {}", values[code as usize]),
            (Test::AtMost(code), _) => format!("{name} =< {}", values[code as usize]),
            (Test::Missing, _) => format!("{name} is missing"),
        }
    }
}

struct Writer<'a> {
    table: &'a Table<'a>,
    id: Term,
    next: Var,
}

impl Writer<'_> {
    /// One call, then the tests on its answer. A negative test is written as its opposite.
    fn goals(&mut self, conditions: &[Condition]) -> Vec<Term> {
        let predicate = self.table.attributes[conditions[0].attribute].predicate;
        let unknowns = (self.next..).take(predicate.arity() - 1).map(Term::Var);
        let mut args = [self.id.clone()].into_iter().chain(unknowns).collect_vec();
        self.next += predicate.arity() as Var;
        let mut tests = Vec::new();
        for condition in conditions {
            let attribute = &self.table.attributes[condition.attribute];
            let position = match &attribute.kind {
                Kind::Flag(values) => {
                    args.splice(1.., values.iter().map(|&value| value.into()));
                    continue;
                }
                &Kind::Numeric { position, needs_guard: true } => {
                    tests.push(Term::compound(sym::NUMBER, [args[position].clone()]));
                    position
                }
                &(Kind::Symbolic { position } | Kind::Numeric { position, .. }) => position,
            };
            let value = |code: u32| Term::from(attribute.values[code as usize]);
            let (operator, code) = match condition.test {
                Test::Missing => continue,
                Test::Is(code) | Test::IsNot(code) if !attribute.is_computed => {
                    args[position] = value(code);
                    continue;
                }
                Test::Is(code) | Test::IsNot(code) => (sym::IDENTICAL, code),
                Test::Above(code) => (sym::GREATER, code),
                Test::AtMost(code) => (sym::AT_MOST, code),
            };
            tests.push(Term::compound(operator, [args[position].clone(), value(code)]));
        }
        [Term::compound(predicate.name, args)].into_iter().chain(tests.into_iter().unique()).collect()
    }
}
