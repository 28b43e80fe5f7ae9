//! An atom that a confident rule derives from the facts, and that is not among them. It is marked on a premise.

use super::findings::Fix;
use crate::ide::db::discovery::Discovery;
use crate::ide::edit::facts;
use crate::ide::explain::patterns;
use crate::ide::{Diagnostic, Place};
use crate::learn::discover::{Fact, Finding};
use crate::task::{Code, Severity, Task};

/// `fallback` is for an atom whose premises are all missing too.
pub fn diagnostic(discovery: &Discovery, finding: &Finding, fallback: &Place) -> Diagnostic {
    let mut premises = finding.because.iter().filter_map(|fact| discovery.places(fact).first());
    let message =
        format!("`{}` seems to be missing: {}", patterns::atom(&finding.fact), patterns::why_missing(finding, "`"));
    let found =
        Diagnostic::new(Code::MissingFact, Severity::Warning, premises.next().unwrap_or(fallback).clone(), message);
    let found = found.with_detail(patterns::cited(discovery.pattern(finding)));
    premises.fold(found, |found, place| found.with_related(place.clone(), "it follows from this too"))
}

pub fn fixes(task: &Task, discovery: &Discovery, finding: &Finding, place: &Place) -> Vec<Fix> {
    let (fact, atom) = (&finding.fact, patterns::atom(&finding.fact));
    let supply = match &finding.counterpart {
        Some(old) => {
            (format!("Change `{}` to `{atom}`", patterns::atom(old)), facts::replace(task, discovery.places(old), fact))
        }
        None => (format!("Add `{atom}`"), facts::add(task, fact)),
    };
    let remove = |premise: &Fact| {
        (format!("Remove `{}`", patterns::atom(premise)), facts::remove(task, discovery.places(premise)))
    };
    let rule = discovery.pattern(finding);
    let edits = [supply]
        .into_iter()
        .chain(finding.because.iter().filter(|premise| discovery.places(premise).contains(place)).map(remove))
        .chain([(format!("Leave out `{atom}` as an exception"), facts::except(task, fact, place))])
        .chain([(format!("Write the rule `{}` into the file", rule.text()), facts::write_rule(task, rule))]);
    edits.filter_map(|(title, edit)| Some(Fix::new(title, edit?))).collect()
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;
    use crate::task::Code;

    const ON: &str = "% hornsmith: discover on\n";

    #[track_caller]
    fn after(top: &str, title: &str) -> String {
        let fixture = Fixture::new(&format!("{ON}{top}{}married(kim, lee). % new\nother(a).\n", couples()));
        let said = "`married(lee, kim)` seems to be missing: it follows from `married(kim, lee)`\nby `married(A, B) :- married(B, A).`";
        fixed(fixture, Code::MissingFact, ["married(kim, lee).", said, title])
            .text_of("main.pl")
            .replace(&couples(), "…\n")
    }

    #[test]
    fn each_fix_settles_it() {
        assert_eq!(after("", "Add"), format!("{ON}…\nmarried(kim, lee). % new\nmarried(lee, kim).\nother(a).\n"));
        assert_eq!(after("", "Remove"), format!("{ON}…\n% new\nother(a).\n"));
        assert!(after("", "Leave out").starts_with(&format!("{ON}% hornsmith: exception married(lee, kim)\n…")));
        assert_eq!(
            after("", "Write the rule"),
            format!(
                "{ON}:- table married/2.\n…\nmarried(kim, lee). % new\nmarried(A, B) :- married(B, A).\nother(a).\n"
            )
        );
    }

    #[test]
    fn a_targets_facts_are_checked_too() {
        assert!(after("% hornsmith: target married/2\n", "Add").contains("% new\nmarried(lee, kim).\n"));
    }

    #[test]
    fn a_fact_that_a_half_typed_one_swallows_is_not_missing() {
        let fixture = Fixture::new(&format!("{ON}married(kim, \n{}", couples()));
        assert_eq!([Code::SyntaxError, Code::MissingFact].map(|code| fixture.findings(code).len()), [1, 0]);
    }
}
