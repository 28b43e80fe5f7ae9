//! The atoms that a theory derives from facts.

use std::io::Write;

use itertools::Itertools;
use serde_json::json;

use super::output::{self, Format};
use crate::cli::Failure;
use crate::cli::failure::tell;
use crate::engine::Cancel;
use crate::learn::evaluate::predict::Predictor;
use crate::logic::Value;
use crate::task::{Target, Task};

/// Whether all the atoms were found.
pub fn write(task: &Task, targets: &[&Target], format: Format, out: &mut impl Write) -> Result<bool, Failure> {
    let (engine, mut records, mut is_whole) = (task.engine(&Cancel::default()), Vec::new(), true);
    for target in targets {
        let reasons = super::reasons(task, target);
        let (answers, gap) = Predictor::new(&engine, target.predicate).derived(domains(task, target));
        for answer in answers {
            let reason = reasons.get(answer.clause).cloned().unwrap_or_default();
            records.push([json!(answer.atom.to_string())].into_iter().chain(reason).collect());
        }
        if let Some(gap) = gap {
            tell("error", &format!("the atoms of `{}` may not all be listed: {gap}", target.predicate));
            is_whole = false;
        }
    }
    output::write(format, &["atom", "confidence", "rule"].map(String::from), records.into_iter(), out)?;
    Ok(is_whole)
}

/// The values that each argument may have: those of its type in the examples, or else in the facts that the
/// clauses look it up in, or else any.
fn domains(task: &Task, target: &Target) -> Vec<Vec<Value>> {
    let (types, theory) = (task.types(target), task.theory(target));
    let domain = |position: usize| {
        let mut names =
            types.signature(target.predicate).map(|signature| signature[position]).into_iter().collect_vec();
        for clause in theory.iter().filter(|clause| clause.head.args()[position].as_var().is_some()) {
            for goal in clause.goals().iter().filter(|goal| goal.predicate() != Some(target.predicate)) {
                let signature = goal.predicate().and_then(|called| types.signature(called)).unwrap_or_default();
                let is_same = |(arg, _): &(&_, _)| **arg == clause.head.args()[position];
                names.extend(goal.args().iter().zip(signature).filter(is_same).map(|(_, &name)| name));
            }
        }
        if names.iter().all(|&name| types.domain(name).is_empty()) {
            names.extend(types.domains().map(|(name, _)| name));
        }
        let constants = theory.iter().filter_map(|clause| clause.head.args()[position].as_value());
        names.into_iter().unique().flat_map(|name| types.domain(name)).copied().chain(constants).unique().collect()
    };
    (0..target.predicate.arity()).map(domain).collect()
}
