//! A fact that breaks a key, an exclusion, or a rule that nearly always holds.

use itertools::Itertools;

use super::findings::Fix;
use crate::ide::db::discovery::Discovery;
use crate::ide::edit::facts;
use crate::ide::explain::patterns;
use crate::ide::{Diagnostic, Place};
use crate::learn::discover::{Fact, Finding};
use crate::task::{Code, Severity, Task};

pub fn diagnostic(discovery: &Discovery, finding: &Finding, fallback: &Place) -> Diagnostic {
    let (pattern, place) = (discovery.pattern(finding), discovery.places(&finding.fact).first().unwrap_or(fallback));
    let message =
        format!("`{}` is suspect: {}", patterns::atom(&finding.fact), patterns::why_suspect(finding, pattern, "`"));
    let found = Diagnostic::new(Code::SuspectFact, Severity::Warning, place.clone(), message);
    let others = finding.because.iter().filter_map(|fact| discovery.places(fact).first());
    let others = others.filter(|&other| other != place).dedup();
    others.fold(found.with_detail(patterns::cited(pattern)), |found, at| {
        found.with_related(at.clone(), "together with this")
    })
}

pub fn fixes(task: &Task, discovery: &Discovery, finding: &Finding, place: &Place) -> Vec<Fix> {
    let (atom, copies) = (patterns::atom(&finding.fact), discovery.places(&finding.fact));
    let correct =
        |new: &Fact| (format!("Change `{atom}` to `{}`", patterns::atom(new)), facts::replace(task, copies, new));
    let edits = (finding.counterpart.iter().map(correct))
        .chain([(format!("Remove `{atom}`"), facts::remove(task, copies))])
        .chain(
            finding
                .implies
                .iter()
                .map(|implied| (format!("Add `{}`", patterns::atom(implied)), facts::add(task, implied))),
        )
        .chain([(format!("Keep `{atom}` as an exception"), facts::except(task, &finding.fact, place))]);
    edits.filter_map(|(title, edit)| Some(Fix::new(title, edit?))).collect()
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;
    use crate::task::Code;

    #[track_caller]
    fn after(last: &str, [marked, said, title]: [&str; 3]) -> String {
        let fixture = Fixture::new(&format!("% hornsmith: discover on\n{}{last}", couples()));
        let after = fixed(fixture, Code::SuspectFact, [marked, said, title]);
        assert!(after.findings(Code::MissingFact).is_empty());
        after.text_of("main.pl").replace(&couples(), "…\n").replace("% hornsmith: discover on\n", "")
    }

    #[test]
    fn it_is_removed_with_its_copies_or_kept() {
        let (twice, said) = ("married(h1, w2).\nmarried(h1, w2).\n", "is suspect: it conflicts with `married(h");
        assert_eq!(after(twice, ["married(h1, w2).", said, "Remove"]), "…\n");
        assert_eq!(
            after(twice, ["married(h1, w2).", said, "Keep"]),
            format!("% hornsmith: exception married(h1, w2)\n…\n{twice}")
        );
    }

    #[test]
    fn a_slip_in_a_name_is_corrected() {
        let text = "married(kimberly, lee).\nmarried(lee, kimbelry). % typed\nknown(kimberly).\n";
        let said = "it should be `married(lee, kimberly)`";
        let after = after(text, ["married(lee, kimbelry).", said, "Change"]);
        assert_eq!(after, format!("…\n{}", text.replace("kimbelry", "kimberly")));
    }
}
