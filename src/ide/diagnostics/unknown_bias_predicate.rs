//! A name in the bias that matches no predicate.

use itertools::Itertools;

use super::findings::{Findings, Fix};
use super::wrong_bias_arity;
use crate::ide::Diagnostic;
use crate::ide::db::bias_text::{are_siblings, mention_in, mentions};
use crate::ide::db::modes::modes;
use crate::ide::db::names::{Name, closest_predicate};
use crate::logic::{Predicate, Symbol};
use crate::syntax::quote_atom;
use crate::task::dialect::answer_set::{self, Form};
use crate::task::settings::nearest;
use crate::task::{Code, Location, Mode, Role, Severity, Slot};

/// A generated bias may name hundreds of predicates that have no facts.
const MAX_FINDINGS: usize = 20;

pub fn check(findings: &mut Findings) {
    let task = &*findings.analysis.task;
    let with_examples = task
        .targets
        .iter()
        .filter(|target| !target.examples.positives.is_empty())
        .map(|target| target.predicate)
        .collect_vec();
    let in_modes = |is_head| {
        modes(task).filter(move |found| found.1 == is_head).filter_map(|(mode, _)| mode.predicate().zip(mode.location))
    };
    let determinations = || task.declarations.determinations.iter();

    let heads = in_modes(true).chain(determinations().map(|stated| (stated.target, stated.location)));
    for (head, statement) in heads.unique_by(|found| found.0).filter(|(head, _)| !with_examples.contains(head)) {
        if let Some(meant) = meant_for(head, &with_examples) {
            report_misnamed(findings, (head, statement), meant, "has no examples");
        }
    }

    // A predicate that has a mode of its own is not what another mode was meant for.
    let is_undeclared = |known: &Predicate| in_modes(false).all(|(declared, _)| declared != *known);
    let called = in_modes(false).chain(determinations().map(|stated| (stated.called, stated.location)));
    let missing = called.filter(|&(called, _)| !task.program.can_call(called)).unique_by(|found| found.0);
    let suspects = missing.map(|(called, statement)| {
        let has_mode = !is_undeclared(&called);
        let known = task.program.predicates().iter().copied().filter(|known| !has_mode || is_undeclared(known));
        (called, statement, meant_for(called, &known.collect_vec()))
    });
    for (called, statement, meant) in suspects.sorted_by_key(|found| found.2.is_none()).take(MAX_FINDINGS) {
        if let Some(meant) = meant {
            report_misnamed(findings, (called, statement), meant, "is not defined");
        } else {
            let place = findings.analysis.place(mention_in(task, Name::Predicate(called), statement));
            let message = format!("the bias names `{called}`, which is not defined, so no clause will use it");
            let diagnostic = Diagnostic::new(Code::UnknownBiasPredicate, Severity::Information, place, message);
            findings.add(diagnostic.with_hint("define it in the background, or remove the declaration"), || None);
        }
    }
}

/// A `type` or a `direction` for a name that is not declared, beside a declared one that lacks it.
pub fn check_tuples(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    let Some(file) = task.notes.iter().find(|note| note.code == Code::PartialBias).map(|note| note.location.file)
    else {
        return;
    };
    for statement in answer_set::read(&task.files[file].source.text().to_string()) {
        let Form::Rule { head, .. } = &statement.form else { continue };
        let tuple =
            ["type", "direction"].into_iter().find_map(|kind| Some((kind, head.args_of(Symbol::new(kind), 2)?)));
        let Some((kind, [subject, _])) = tuple else { continue };
        let name_of = |(mode, _): (&Mode, bool)| Some(mode.predicate()?.name.name());
        let written = subject.to_term().as_atom().map(Symbol::name);
        let Some(written) = written.filter(|name| !modes(task).filter_map(name_of).contains(name)) else { continue };
        let lacks = |slot: &Slot| if kind == "type" { slot.type_name.is_none() } else { slot.role == Role::Either };
        let lacking = modes(task).filter(|(mode, _)| mode.slots.iter().any(lacks)).filter_map(name_of);
        let is_defined = task.program.predicates().iter().any(|known| known.name.name() == written);
        let Some(meant) = nearest(written, lacking.filter(|other| !is_defined && !are_siblings(written, other))) else {
            continue;
        };
        let location = Location { file, span: subject.span };
        let message = format!("this `{kind}` is for `{written}`, which the bias does not declare");
        let diagnostic =
            Diagnostic::new(Code::UnknownBiasPredicate, Severity::Warning, analysis.place(location), message);
        findings.add(diagnostic.with_hint(format!("did you mean `{meant}`?")), || {
            [Fix::replacing(format!("Change `{written}` to `{meant}`"), analysis, [location], meant)]
        });
    }
}

fn meant_for(written: Predicate, known: &[Predicate]) -> Option<Predicate> {
    closest_predicate(written, known, |other| !are_siblings(written.name.name(), other))
}

fn report_misnamed(findings: &mut Findings, (written, statement): (Predicate, Location), meant: Predicate, lack: &str) {
    let (analysis, name) = (findings.analysis, Name::Predicate(written));
    let place = analysis.place(mention_in(&analysis.task, name, statement));
    let message = format!("the bias names `{written}`, which {lack}");
    let finding = Diagnostic::new(Code::UnknownBiasPredicate, Severity::Warning, place, message);
    let finding = finding.with_hint(format!("did you mean `{meant}`?"));
    let title = format!("Change `{written}` to `{meant}` in the bias");
    if written.name == meant.name {
        return wrong_bias_arity::report(findings, finding, title, [written, meant]);
    }
    findings
        .add(finding, || [Fix::replacing(title, analysis, mentions(&analysis.task, name), &quote_atom(meant.name))]);
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;
    use crate::task::Severity;

    #[test]
    fn a_misspelt_bias_name_is_changed_everywhere() {
        let expected = ["femal", "did you mean `female/1`", "Change `femal/1` to `female/1`"];
        assert_eq!(
            fixed(popper(&BIAS.replace("female", "femal"), ""), Code::UnknownBiasPredicate, expected)
                .text_of("bias.pl"),
            BIAS
        );
        assert!(
            fixed(aleph(&MODES.replace("female", "femal"), ""), Code::UnknownBiasPredicate, expected)
                .text_of("t.b")
                .starts_with(MODES)
        );
        assert!(
            fixed(aleph(&MODES.replace("female/", "femal/"), ""), Code::UnknownBiasPredicate, expected)
                .text_of("t.b")
                .starts_with(MODES)
        );
        let head = ["dauhgter", "has no examples", "Change `dauhgter/2` to `daughter/2`"];
        assert_eq!(
            fixed(popper(&BIAS.replace("daughter", "dauhgter"), ""), Code::UnknownBiasPredicate, head)
                .text_of("bias.pl"),
            BIAS
        );
    }

    #[test]
    fn a_misspelt_name_in_a_type_is_changed() {
        let fixture = popper(&BIAS.replace("type(female", "type(femal"), "");
        let expected = ["femal", "which the bias does not declare", "Change `femal` to `female`"];
        assert_eq!(fixed(fixture, Code::UnknownBiasPredicate, expected).text_of("bias.pl"), BIAS);
    }

    #[test]
    fn an_undefined_name_with_no_near_one_is_information() {
        let fixture = popper("head_pred(daughter,2). body_pred(parent,2). body_pred(married,2).", "");
        assert_eq!(fixture.findings(Code::UnknownBiasPredicate)[0].severity, Severity::Information);
    }
}
