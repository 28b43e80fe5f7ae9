//! A type that only one predicate's modes have, so that it joins nothing. It is most often misspelt.

use itertools::Itertools;

use super::findings::{Findings, Fix};
use crate::ide::Diagnostic;
use crate::ide::db::bias_text::{Column, are_siblings, columns, mentions};
use crate::ide::db::modes::modes;
use crate::ide::db::names::Name;
use crate::logic::Symbol;
use crate::syntax::quote_atom;
use crate::task::settings::nearest;
use crate::task::{Code, Role, Severity, Task};

const MAX_FINDINGS: usize = 20;

pub fn check(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    // The type of a constant links nothing.
    let columns = columns(task).into_iter().filter(|column| column.slot.role != Role::Constant).collect_vec();
    if columns.iter().all(|column| column.is_head) {
        return;
    }
    // Progol calls its types, so two with different names may still join.
    let is_fully_typed = !task.layout.calls_types()
        && modes(task).flat_map(|(mode, _)| &mode.slots).all(|slot| slot.type_name.is_some());
    let uses = columns.iter().into_group_map_by(|column| column.type_name);
    let is_lone = |column: &&Column| uses[&column.type_name].iter().map(|column| column.mode.predicate()).all_equal();
    let lone = columns.iter().filter(is_lone).unique_by(|column| column.type_name);
    let suspects = lone.filter_map(|column| {
        let (name, own) = (column.type_name, &uses[&column.type_name]);
        let has_no_partner = own.iter().all(|column| column.is_head)
            || own.iter().all(|column| !column.is_head && column.slot.role == Role::Input);
        let is_cut_off = has_no_partner && is_fully_typed;
        let others =
            columns.iter().filter(|other| other.type_name != name && uses[&other.type_name].len() >= own.len().min(2));
        let others = others.filter(|other| !are_siblings(name.name(), other.type_name.name())).collect_vec();
        let near = nearest(name.name(), others.iter().map(|other| other.type_name.name()).unique()).map(Symbol::new);
        let misspelt = near.filter(|&near| shares_values(task, column, &uses[&near]).unwrap_or(is_cut_off));
        let twin = || {
            others.iter().find(|other| shares_values(task, column, &[other]) == Some(true)).map(|other| other.type_name)
        };
        match misspelt {
            Some(meant) => Some((column, Some(meant), Severity::Warning)),
            None => is_cut_off.then(|| (column, twin(), Severity::Information)),
        }
    });
    for (column, meant, severity) in suspects.take(MAX_FINDINGS) {
        let (name, found) = (column.type_name.name(), mentions(task, Name::Type(column.type_name)));
        let Some((location, predicate)) = found.first().copied().or(column.mode.location).zip(column.mode.predicate())
        else {
            continue;
        };
        let consequence = match (column.is_head, column.slot.role) {
            (true, _) => "no literal can use this argument",
            (false, Role::Input) => "no clause can call it this way",
            (false, _) => "this argument joins no other",
        };
        let message = format!("only `{predicate}` has the type `{name}`, so {consequence}");
        let hint = meant
            .map_or("use a type that another mode has".into(), |meant| format!("did you mean `{}`?", meant.name()));
        let diagnostic =
            Diagnostic::new(Code::UnknownType, severity, analysis.place(location), message).with_hint(hint);
        findings.add(diagnostic, || {
            meant.map(|meant| {
                Fix::replacing(
                    format!("Change the type `{name}` to `{}`", meant.name()),
                    analysis,
                    found,
                    &quote_atom(meant),
                )
            })
        });
    }
}

/// Whether the facts put `column` and one of `others` in one type, if they say anything of both.
fn shares_values(task: &Task, column: &Column, others: &[&Column]) -> Option<bool> {
    let target = task.targets.first()?;
    let own = column.inferred_type(task, target)?;
    others.iter().filter_map(|other| Some(other.inferred_type(task, target)? == own)).max()
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_misspelt_type_is_changed() {
        let expected = ["persn", "did you mean `person`", "Change the type `persn` to `person`"];
        for modes in [
            MODES.replace("female(+person", "female(+persn"),
            MODES.replace("-person", "-persn"),
            MODES.replacen("+person", "+persn", 2),
        ] {
            assert!(fixed(aleph(&modes, ""), Code::UnknownType, expected).text_of("t.b").starts_with(MODES));
        }
        assert_eq!(
            fixed(popper(&BIAS.replace("(person,)", "(persn,)"), ""), Code::UnknownType, expected).text_of("bias.pl"),
            BIAS
        );
        let synonym = ["woman", "no clause can call it", "Change the type `woman` to `person`"];
        fixed(aleph(&MODES.replace("female(+person", "female(+woman"), ""), Code::UnknownType, synonym);
    }
}
