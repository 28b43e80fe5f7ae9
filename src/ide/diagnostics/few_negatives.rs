//! A target whose negatives are too few to rule out a clause that is far too general.

use super::findings::{Findings, Fix};
use crate::ide::assists::adapt::{Job, Work};
use crate::ide::{Command, Diagnostic, Effect, wording};
use crate::task::{Code, Severity, Target, Task};

/// Fewer negatives than this, and than a quarter of the positives, are too few.
const ENOUGH_NEGATIVES: usize = 10;

pub fn check(findings: &mut Findings) {
    for target in findings.analysis.task.targets.iter().filter(|target| target.examples.closed_world.is_none()) {
        of_target(findings, target);
    }
}

fn of_target(findings: &mut Findings, target: &Target) {
    let (positives, negatives) = (target.examples.positives.len(), target.examples.negatives.len());
    let Some(&location) = target.examples.negative_locations.first() else { return };
    let are_few = (negatives < ENOUGH_NEGATIVES && 4 * negatives <= positives)
        || has_just_left_a_closed_world(&findings.analysis.task, target);
    if !are_few || findings.analysis.task.settings.positive_only == Some(true) {
        return;
    }
    let (name, written) = (target.predicate, wording::count(negatives, "negative"));
    let message = format!(
        "`{name}` has only {written} for {}, so a clause that is far too general can fit",
        wording::count(positives, "positive")
    );
    let diagnostic =
        Diagnostic::new(Code::FewNegatives, Severity::Information, findings.analysis.place(location), message)
            .with_detail("the closed world ends with the first written negative: other atoms are unlabelled");
    findings.add(
        diagnostic.with_hint("add negatives or, if every true atom is listed, write out the closed world"),
        || {
            let job = Job { target: target.predicate, work: Work::WriteNegatives };
            [Fix { title: job.title(), effect: Effect::Command(Command::Adapt(job)) }]
        },
    );
}

/// Whether one written negative has replaced a closed world of many. Only in a plain task is that a surprise.
fn has_just_left_a_closed_world(task: &Task, target: &Target) -> bool {
    let atoms = || {
        let types = task.types(target);
        let signature = types.signature(target.predicate).unwrap_or_default();
        signature.iter().map(|&name| types.domain(name).len()).fold(1, usize::saturating_mul)
    };
    task.layout.is_plain_prolog()
        && target.examples.negatives.len() == 1
        && atoms() >= target.examples.positives.len() + ENOUGH_NEGATIVES
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn the_closed_world_is_written_out() {
        let text = "q(a). q(b). q(c). q(d). q(e). r(a). r(f). r(g). r(h).\npos(p(a)). pos(p(b)). pos(p(c)). pos(p(d)). pos(p(e)).\nneg(p(f)).\n";
        let after = fixed(
            Fixture::new(text),
            Code::FewNegatives,
            ["neg(p(f)).", "only 1 negative", "Write out closed-world negatives"],
        );
        assert!(after.text_of("main.pl").ends_with("neg(p(f)).\nneg(p(g)).\nneg(p(h)).\n"));
    }

    #[test]
    fn a_first_negative_is_told_that_it_ends_the_closed_world() {
        let fixture =
            Fixture::new("q(a, b). q(b, c). q(c, d). q(d, a).\npos(p(a, b)). pos(p(b, c)).\n$0neg(p(b, a)).\n");
        assert!(fixture.findings(Code::FewNegatives)[0].details[0].starts_with("the closed world ends"));
        assert!(fixture.after("Write out closed-world").findings(Code::FewNegatives).is_empty());
    }
}
