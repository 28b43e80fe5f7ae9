//! Removes a literal that a clause can do without.

use crate::ide::db::trial::Trials;
use crate::ide::edit::clause_text::ClauseText;
use crate::ide::{Action, ActionKind, Analysis, Edit, TheoryClause, wording};
use crate::logic::subsumption::subsumes;
use crate::logic::{Clause, Term};

/// θ-subsumption is exponential in a clause's length.
pub const MAX_LITERALS: usize = 30;

/// Removes the literal at `offset`, if these examples do not need it though others might.
pub(super) fn unneeded_literal(analysis: &Analysis, clause: TheoryClause, offset: usize) -> Option<Action> {
    let position = analysis.literal_spans(clause.written).iter().position(|span| span.touches(offset))?;
    // Without one of its literals, a recursive clause may not terminate.
    if clause.clause().is_recursive() {
        return None;
    }
    if clause.clause().body.len() > MAX_LITERALS || implied_literal(clause.clause()) == Some(position) {
        return None;
    }
    let shorter = clause.clause().without_literal(position);
    Trials::new(analysis, clause.target).changes_nothing(clause.index, Some(shorter)).then_some(())?;
    let title = format!("Remove `{}`: no example changes", show(clause, position));
    Some(Action { kind: ActionKind::Rewrite, ..Action::quick_fix(title, &[], removal(analysis, clause, position)?) })
}

pub fn removal(analysis: &Analysis, clause: TheoryClause, position: usize) -> Option<Edit> {
    ClauseText::at(analysis.place(clause.written.location))?.without(&[position])
}

pub fn show(clause: TheoryClause, position: usize) -> String {
    wording::term(&clause.clause().body[position], &clause.written.variables)
}

/// The last literal without which the clause is θ-equivalent to itself.
pub fn implied_literal(clause: &Clause) -> Option<usize> {
    let has_twin =
        |literal: &Term| clause.body.iter().filter(|other| other.predicate() == literal.predicate()).count() > 1;
    (0..clause.body.len()).rfind(|&position| {
        has_twin(&clause.body[position]) && subsumes(clause, &clause.without_literal(position)).is_some()
    })
}
