//! A positive's bottom clause, as a comment.

use crate::ide::wording;
use crate::learn::Problem;
use crate::learn::space::{bottom, naming};
use crate::logic::Value;

/// How many of a bottom clause's literals are shown.
const BOTTOM_LITERALS: usize = 200;

pub fn comment(problem: &Problem, atom: Value) -> Result<String, String> {
    let mut clause =
        bottom::bottom_clause(problem, atom).ok_or_else(|| format!("no head mode fits `{}`", wording::atom(atom)))?;
    let size = wording::count(clause.body.len(), "body literal");
    let part = if clause.body.len() > BOTTOM_LITERALS {
        format!(", the first {BOTTOM_LITERALS} shown")
    } else {
        String::new()
    };
    clause.body.truncate(BOTTOM_LITERALS);
    let text =
        format!("Bottom clause of {} ({size}{part}):\n{}", wording::atom(atom), naming::write(&clause, &problem.bias));
    Ok(wording::commented(&text))
}
