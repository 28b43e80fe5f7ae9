//! How a clause stands to its siblings under θ-subsumption.

use itertools::Itertools;

use crate::ide::{Analysis, Line, wording};
use crate::logic::Substitution;
use crate::logic::subsumption::subsumes;
use crate::task::WrittenClause;

const MAX_SIBLINGS: usize = 200;
const MAX_LINES: usize = 10;

pub(super) fn lines(analysis: &Analysis, own: &WrittenClause) -> Vec<(usize, Line)> {
    let definition = own.clause.predicate().and_then(|predicate| analysis.task.program.definition(predicate));
    let siblings = definition.into_iter().flat_map(|definition| definition.rules()).filter_map(|rule| rule.id);
    let relate = |other: &WrittenClause| {
        let (relation, theta) = match (subsumes(&own.clause, &other.clause), subsumes(&other.clause, &own.clause)) {
            (Some(theta), Some(_)) => ("θ-equivalent to", show(&theta, own, other)),
            (Some(theta), None) => ("θ-subsumes, so is more general than,", show(&theta, own, other)),
            (None, Some(theta)) => ("θ-subsumed by, so more specific than,", show(&theta, other, own)),
            (None, None) => return None,
        };
        let line = Line::from(format!("{relation} the clause at ")).link(analysis.place(other.location));
        Some((0, line.text(", with θ = ").code(theta)))
    };
    let others = siblings.map(|id| analysis.task.clause(id)).filter(|other| other.location != own.location);
    others.take(MAX_SIBLINGS).filter_map(relate).take(MAX_LINES).collect()
}

/// Such as `{Y/ann, Z/X}`. A variable that keeps its name is left out.
fn show(theta: &Substitution, general: &WrittenClause, specific: &WrittenClause) -> String {
    let images = (0..).zip(&general.variables).filter_map(|(var, name)| {
        let image = wording::term(theta.get(var)?, &specific.variables);
        (image != *name).then(|| format!("{name}/{image}"))
    });
    format!("{{{}}}", images.format(", "))
}
