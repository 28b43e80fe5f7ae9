//! Translates `Head --> Body` to a clause.

use crate::logic::{Clause, Kind, Symbol, Term, Value, Var, sym};

/// `None` if the head or a part of the body cannot be a non-terminal.
pub(super) fn translate(head: &Term, body: &Term) -> Option<Clause> {
    let mut translator = Translator { next: head.var_count().max(body.var_count()) };
    let (start, end) = (translator.fresh(), translator.fresh());
    let (head, body) = match head.args_of(sym::COMMA) {
        Some([head, pushed_back]) => {
            let middle = translator.fresh();
            (
                head,
                Term::conjunction(&[
                    translator.body(body, &start, &middle)?,
                    translator.body(&pushed_back, &end, &middle)?,
                ]),
            )
        }
        None => (head.clone(), translator.body(body, &start, &end)?),
    };
    Some(Clause::new(extended(&head, &start, &end)?, body.conjuncts()))
}

struct Translator {
    next: Var,
}

impl Translator {
    fn fresh(&mut self) -> Term {
        self.next += 1;
        Term::Var(self.next - 1)
    }

    fn body(&mut self, body: &Term, start: &Term, end: &Term) -> Option<Term> {
        let reaches = |rest: Term| Term::compound(sym::UNIFY, [start.clone(), rest]);
        let in_place = |goal: Term| Term::conjunction(&[goal, reaches(end.clone())]);
        if let Some(terminals) = terminals(body) {
            return Some(reaches(Term::list(terminals.into_iter(), end.clone())));
        }
        if body.as_var().is_some() {
            return Some(Term::compound(Symbol::new("phrase"), [body.clone(), start.clone(), end.clone()]));
        }
        Some(match (body.predicate()?.name, &body.args()[..]) {
            (name @ (sym::COMMA | sym::IF_THEN | sym::SOFT_IF), [first, second]) => {
                let middle = self.fresh();
                Term::compound(name, [self.body(first, start, &middle)?, self.body(second, &middle, end)?])
            }
            (sym::SEMICOLON | sym::BAR, [first, second]) => {
                Term::compound(sym::SEMICOLON, [self.body(first, start, end)?, self.body(second, start, end)?])
            }
            (sym::NEGATION, [inner]) => {
                let anywhere = self.fresh();
                in_place(self.body(inner, start, &anywhere)?.negated())
            }
            (sym::CURLY, [goal]) => in_place(goal.clone()),
            (sym::CURLY, []) => reaches(end.clone()),
            (sym::COLON, [_module, inner]) => self.body(inner, start, end)?,
            (sym::CUT, []) => in_place(body.clone()),
            _ => extended(body, start, end)?,
        })
    }
}

fn terminals(body: &Term) -> Option<Vec<Term>> {
    match body.as_value().map(Value::kind) {
        Some(Kind::Text(text)) => Some(text.chars().map(|c| Value::int(c as i64).into()).collect()),
        _ => body.list_items(),
    }
}

fn extended(non_terminal: &Term, start: &Term, end: &Term) -> Option<Term> {
    Some(Term::compound(
        non_terminal.predicate()?.name,
        non_terminal.args().iter().cloned().chain([start.clone(), end.clone()]),
    ))
}
