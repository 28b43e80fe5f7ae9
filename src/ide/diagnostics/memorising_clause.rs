//! A clause that only restates one positive.

use super::findings::{Findings, Fix};
use crate::ide::edit::removal::without_clause;
use crate::ide::{Diagnostic, TheoryClause, wording};
use crate::logic::{Clause, Value};
use crate::task::{Code, Severity, Target};

const MAX_CLAUSES: usize = 200;
/// With fewer positives than this, a clause that covers only one is normal.
const ENOUGH_POSITIVES: usize = 5;

pub fn check(findings: &mut Findings) {
    for target in &findings.analysis.task.targets {
        of_target(findings, target);
    }
}

fn of_target(findings: &mut Findings, target: &Target) {
    let analysis = findings.analysis;
    let is_recursive = analysis.theory(target).any(|clause| clause.clause().is_recursive());
    if target.examples.positives.len() < ENOUGH_POSITIVES || is_recursive {
        return;
    }
    let only_positive = |clause: TheoryClause| {
        let cover = &analysis.cover(clause).positives;
        cover.minimum().filter(|_| cover.count_ones(..) == 1).map(|index| target.examples.positives[index])
    };
    for clause in analysis.theory(target).take(MAX_CLAUSES) {
        let Some(atom) = only_positive(clause).filter(|&atom| names(clause.clause(), atom)) else { continue };
        let (number, place) = (clause.number(), analysis.place(clause.written.location));
        let message = format!(
            "clause {number} only memorises `{}`: it names it, and covers no other positive",
            wording::atom(atom)
        );
        let diagnostic = Diagnostic::new(Code::MemorisingClause, Severity::Information, place.clone(), message);
        findings.add(
            diagnostic
                .with_hint("remove it and induce again, with wider bounds or more background if nothing is found"),
            || [Fix::new(format!("Remove clause {number}"), without_clause(place))],
        );
    }
}

/// Whether the clause holds the example's first argument, which is as a rule what the example is about.
fn names(clause: &Clause, atom: Value) -> bool {
    clause.literals().any(|literal| literal.args().iter().any(|arg| arg.as_value().as_ref() == atom.args().first()))
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn the_clause_is_removed() {
        let text = "q(a). q(b). q(c). q(d). q(e). r(a). r(f). r(g). r(h).\npos(p(a)). pos(p(b)). pos(p(c)). pos(p(d)). pos(p(e)).\nneg(p(f)).\n";
        let after = fixed(
            Fixture::new(&format!("{text}p(a).\n")),
            Code::MemorisingClause,
            ["p(a).", "only memorises", "Remove clause 1"],
        );
        assert_eq!(after.text_of("main.pl"), text);
    }
}
