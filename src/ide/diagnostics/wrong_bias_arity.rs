//! A name in the bias that matches a predicate of another arity.

use itertools::Itertools;

use super::findings::{Findings, Fix};
use crate::ide::db::bias_text::{argument_type, mentions, number_after};
use crate::ide::db::modes::modes;
use crate::ide::db::names::Name;
use crate::ide::edit::declare;
use crate::ide::{Analysis, Diagnostic, Edit};
use crate::logic::Predicate;
use crate::task::{BiasSyntax, Code, FileRole, Location, Mode, Role, Slot, Task};

/// `finding` is on `written`.
pub fn report(findings: &mut Findings, finding: Diagnostic, title: String, [written, meant]: [Predicate; 2]) {
    let analysis = findings.analysis;
    findings.add(Diagnostic { code: Code::WrongBiasArity, ..finding }, || {
        [Fix::new(title, change_arity(analysis, written, meant))]
    });
}

/// Changes the number in each indicator, and gives each mode as many slots.
fn change_arity(analysis: &Analysis, written: Predicate, meant: Predicate) -> Edit {
    let (task, mut edit) = (&*analysis.task, Edit::default());
    for number in
        mentions(task, Name::Predicate(written)).into_iter().filter_map(|name| number_after(task, name, &['/', ',']))
    {
        edit.replace(analysis.place(number), &meant.arity().to_string());
    }
    let flat = modes(task).filter(|(mode, _)| {
        mode.goal == written.most_general_goal() && task.layout.bias_syntax() != BiasSyntax::PredicateList
    });
    for (mode, is_head) in flat.unique_by(|(mode, _)| mode.location) {
        let Some(statement) = mode.location else { continue };
        let resized = resized(task, mode, meant, is_head);
        if task.files[statement.file].role == FileRole::AnswerSet {
            declare::restate_tuples(&mut edit, task, written, &resized);
        } else if let Some(sentence) = analysis.sentence(statement)
            && let Some(literal) = sentence.root.descendants().find(|node| node.to_term().predicate() == Some(written))
        {
            edit.replace(analysis.place(Location { span: literal.span, ..statement }), &resized.declaration());
        }
    }
    edit
}

fn resized(task: &Task, mode: &Mode, meant: Predicate, is_head: bool) -> Mode {
    let added =
        |position| Slot::new(if is_head { Role::Input } else { Role::Output }, argument_type(task, meant, position));
    let slot = |position: usize| mode.slots.get(position).copied().unwrap_or_else(|| added(position));
    Mode::flat(meant.name, (0..meant.arity()).map(slot).collect())
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_wrong_arity_is_changed_with_its_types() {
        let expected = ["female", "did you mean `female/1`", "Change `female/2` to `female/1`"];
        let bias = BIAS
            .replace("female,1", "female,2")
            .replace("(person,))", "(person,person))")
            .replace("(in,))", "(in,out))");
        assert_eq!(fixed(popper(&bias, ""), Code::WrongBiasArity, expected).text_of("bias.pl"), BIAS);
        let modes = MODES.replace("parent(+person, -person)", "parent(+person)").replace("parent/2", "parent/1");
        let expected = ["parent", "did you mean `parent/2`", "Change `parent/1` to `parent/2`"];
        assert!(fixed(aleph(&modes, ""), Code::WrongBiasArity, expected).text_of("t.b").starts_with(MODES));
    }
}
