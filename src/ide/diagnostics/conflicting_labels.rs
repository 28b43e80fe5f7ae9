//! An atom that is marked both positive and negative.

use rustc_hash::FxHashMap;

use super::findings::{Findings, Fix};
use crate::ide::edit::labels;
use crate::ide::{Diagnostic, Edit, Example, wording};
use crate::logic::Value;
use crate::task::{Code, Severity, Target};

const MAX_CONFLICTS: usize = 25;

pub fn check(findings: &mut Findings) {
    for target in findings.analysis.task.targets.iter().filter(|target| target.examples.closed_world.is_none()) {
        of_target(findings, target);
    }
}

fn of_target(findings: &mut Findings, target: &Target) {
    let (analysis, examples) = (findings.analysis, &target.examples);
    let positives: FxHashMap<Value, usize> = examples.positives.iter().copied().zip(0..).collect();
    let example = |is_positive, index| Example { target, is_positive, index };
    let pairs = (0..)
        .zip(&examples.negatives)
        .filter_map(|(index, atom)| Some([example(true, *positives.get(atom)?), example(false, index)]));
    let pairs: Vec<_> = pairs.collect();
    // Someone who has allowed for noise knows that some labels are wrong.
    let expects_noise = analysis.task.settings.noise.is_some_and(|noise| noise > 0);
    let severity = if expects_noise { Severity::Information } else { Severity::Warning };
    for (number, &[positive, negative]) in pairs.iter().take(MAX_CONFLICTS).enumerate() {
        let atom = wording::atom(positive.atom());
        for (own, other) in [(positive, negative), (negative, positive)] {
            let Some((here, there)) = own.location().zip(other.location()) else { continue };
            let message = format!("`{atom}` is marked both positive and negative, so no theory fits both");
            let mut diagnostic = Diagnostic::new(Code::ConflictingLabels, severity, analysis.place(here), message)
                .with_related(analysis.place(there), format!("marked {} here", class(other)))
                .with_hint("remove the wrong label");
            if number + 1 == MAX_CONFLICTS && pairs.len() > MAX_CONFLICTS {
                diagnostic
                    .details
                    .push(format!("not marked: {}", wording::count(pairs.len() - MAX_CONFLICTS, "more conflict")));
            }
            let keep = |(kept, dropped): (Example, Example)| {
                let mut edit = Edit::default();
                labels::remove(&mut edit, &analysis.task, dropped)?;
                Some(Fix::new(format!("Keep `{atom}` as {} only", class(kept)), edit))
            };
            findings.add(diagnostic, || [(own, other), (other, own)].into_iter().filter_map(keep));
        }
    }
}

fn class(example: Example) -> &'static str {
    if example.is_positive { "positive" } else { "negative" }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_conflict_is_marked_at_both_places() {
        let fixture = Fixture::new(&[FACTS, EXAMPLES, "neg(daughter(eve, tom)).\n"].concat());
        let [first, second] = fixture.findings(Code::ConflictingLabels)[..] else { panic!() };
        assert_eq!((&first.place, &second.place), (&second.related[0].place, &first.related[0].place));
        let expected =
            ["pos(daughter(eve, tom)).", "both positive and negative", "Keep `daughter(eve, tom)` as positive only"];
        assert_eq!(fixed(fixture, Code::ConflictingLabels, expected).text_of("main.pl"), [FACTS, EXAMPLES].concat());
    }
}
