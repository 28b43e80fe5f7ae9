//! How far a clause gets with an example that it does not prove.

use itertools::Itertools;

use super::{run_prefix, show};
use crate::engine::{Limits, Outcome};
use crate::ide::{Analysis, Line, TheoryClause};
use crate::logic::{Term, Value};

/// How many of the bindings that reach a literal are shown.
const SHOWN: usize = 3;
/// How many answers are looked through for distinct ones.
const EXAMINED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    HeadMismatch,
    /// No binding gets past the body literal at `position`. `goal` is that literal under the first that reaches it.
    At {
        position: usize,
        goal: String,
    },
    /// The body holds, so a cut in an earlier clause kept it from running.
    CutOff,
    /// A limit or an error came first.
    Unknown,
}

pub fn of_clause(analysis: &Analysis, clause: TheoryClause, atom: Value, limits: Limits) -> Failure {
    let (written, mut goal) = (clause.written, None);
    for length in 0..=written.clause.body.len() {
        let outcome = run_prefix(analysis, written, (&atom.into(), length), limits, |answer| {
            goal = written.clause.body.get(length).map(|next| answer.apply(next));
            false
        });
        match (outcome, &goal) {
            (None, _) => return Failure::HeadMismatch,
            (Some(Outcome::Proved), _) => {}
            (Some(Outcome::Failed), Some(goal)) => {
                return Failure::At { position: length - 1, goal: show(goal, written) };
            }
            _ => return Failure::Unknown,
        }
    }
    Failure::CutOff
}

/// A line that names the failing literal, and below it the bindings that reached it.
pub fn lines(analysis: &Analysis, clause: TheoryClause, atom: Value) -> Vec<(usize, Line)> {
    let written = clause.written;
    let title = Line::from(format!("Clause {} (", clause.number())).link(analysis.place(written.location)).text(") ");
    let position = match of_clause(analysis, clause, atom, Limits::DEFAULT) {
        Failure::At { position, .. } => position,
        Failure::HeadMismatch => return vec![(0, title.text("has a head that does not match"))],
        Failure::CutOff => return vec![(0, title.text("would prove it, but a cut keeps it from running"))],
        Failure::Unknown => return vec![(0, title.text("could not be followed to its end"))],
    };
    let (mut bindings, mut examined) = (Vec::new(), 0);
    let outcome = run_prefix(analysis, written, (&atom.into(), position), Limits::DEFAULT, |answer| {
        let bound = (0..).zip(&written.variables).filter(|(var, name)| *name != "_" && answer.get(*var).is_some());
        let binding =
            bound.map(|(var, name)| format!("{name} = {}", show(&answer.apply(&Term::Var(var)), written))).join(", ");
        if !binding.is_empty() && !bindings.contains(&binding) {
            bindings.push(binding);
        }
        examined += 1;
        bindings.len() <= SHOWN && examined < EXAMINED
    });
    let title = title.text("fails at ").code(show(&written.clause.body[position], written));
    let shown = bindings.into_iter().take(SHOWN).map(|binding| (1, Line::from("with ").code(binding)));
    let more = (outcome != Some(Outcome::Failed)).then(|| (1, "and with further bindings".into()));
    [(0, title)].into_iter().chain(shown).chain(more).collect()
}
