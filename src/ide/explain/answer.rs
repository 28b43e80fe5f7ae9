//! What a function gives for an example's inputs, where that is not the example's output.

use crate::engine::Limits;
use crate::ide::{Analysis, wording};
use crate::learn::space::function::{declared_output, likeliest_output};
use crate::logic::{Term, Value};
use crate::task::Target;

/// How many positives show whether the target is a function.
const EXAMINED: usize = 200;

/// The theory's first answer with the output unbound, as an atom, if it differs from `atom`.
pub fn instead_of(analysis: &Analysis, target: &Target, atom: Value, limits: Limits) -> Option<String> {
    let (heads, positives) = (&target.declared.heads, &target.examples.positives);
    let output = likeliest_output(heads, &positives[..positives.len().min(EXAMINED)])?;
    // A few examples of a relation between names often look like a function by accident.
    if atom.depth() < 2 && atom.args().get(output)?.as_number().is_none() && declared_output(heads).is_none() {
        return None;
    }
    let arg = |(at, &arg): (usize, &Value)| if at == output { Term::Var(0) } else { arg.into() };
    let goal = Term::compound(target.predicate.name, atom.args().iter().enumerate().map(arg));
    let mut answer = None;
    analysis.engine().solver(limits).solve(&goal, &[], |values| {
        answer = Some(goal.map_vars(&mut |_| values[0].clone()));
        false
    });
    let answer = answer.filter(|answer| answer.as_value() != Some(atom))?;
    Some(wording::term(&answer, &vec!["_".into(); answer.var_count() as usize]))
}
