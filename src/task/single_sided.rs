//! Translates `Head, Guard => Body`, whose head must match the call without binding it, to a clause.

use crate::logic::{Clause, Predicate, Symbol, Term, sym};

/// `None` if the head cannot be one.
pub(super) fn translate(left: &Term, body: &Term) -> Option<Clause> {
    let mut guards = left.conjuncts();
    let (pattern, first) = (guards.remove(0), left.var_count().max(body.var_count()));
    let head = pattern.predicate()?.most_general_goal().map_vars(&mut |var| Term::Var(first + var));
    let matches = [subsumes(&pattern, &head), Term::compound(sym::UNIFY, [pattern, head.clone()])];
    Some(Clause::new(head, [&matches[..], &guards, &[sym::CUT.into()], &body.conjuncts()].concat()))
}

/// If `last` came from such a rule, the clause that raises the error for a call that no rule matches.
pub(super) fn closing_clause(predicate: Predicate, last: &Clause) -> Option<Clause> {
    let [pattern, _] = last.body.get(1)?.args_of(sym::UNIFY)?;
    (last.body[0] == subsumes(&pattern, &last.head)).then(|| {
        let head = predicate.most_general_goal();
        let formal =
            Term::compound(Symbol::new("existence_error"), [Symbol::new("matching_rule").into(), head.clone()]);
        let error = Term::compound(sym::ERROR, [formal, Term::Var(head.var_count())]);
        Clause::new(head, vec![Term::compound(Symbol::new("throw"), [error])])
    })
}

/// The module's name tells this goal from one that a user wrote.
fn subsumes(pattern: &Term, head: &Term) -> Term {
    let goal = Term::compound(Symbol::new("subsumes_term"), [pattern.clone(), head.clone()]);
    Term::compound(sym::COLON, [Symbol::new("$single_sided").into(), goal])
}
