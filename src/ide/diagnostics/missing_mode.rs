//! A predicate that has a `determination` but no `modeb`, so that Aleph does not use it.

use super::findings::{Findings, Fix};
use crate::ide::db::bias_text::{argument_type, mention_in};
use crate::ide::db::names::Name;
use crate::ide::edit::declare;
use crate::ide::edit::removal::without_clause;
use crate::ide::{Diagnostic, Edit};
use crate::logic::Predicate;
use crate::task::{Code, Mode, Role, Severity, Slot, Task};

pub fn check(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    let (modes, determinations) = (&task.declarations.modes, &task.declarations.determinations);
    let idle = determinations.iter().filter(|stated| !modes.iter().any(|mode| stated.admits(mode)));
    for stated in idle.filter(|stated| task.program.can_call(stated.called) && !modes.is_empty()) {
        let (called, place) =
            (stated.called, analysis.place(mention_in(task, Name::Predicate(stated.called), stated.location)));
        let message = format!("`{called}` has a determination but no `modeb`, so no clause will use it");
        let diagnostic = Diagnostic::new(Code::MissingMode, Severity::Information, place, message);
        findings.add(diagnostic.with_hint("add a mode, or remove the determination"), || {
            let sentence = analysis.sentence(stated.location);
            let is_alone =
                sentence.is_some_and(|found| found.root.children().all(|goals| goals.conjuncts().len() == 1));
            let removal = if is_alone && determinations.len() > 1 {
                without_clause(analysis.place(stated.location))
            } else {
                Edit::default()
            };
            let addition = guessed_mode(task, called).map(|mode| declare_mode(task, stated.target, &mode));
            addition.into_iter().chain([Fix::new(format!("Remove the determination for `{called}`"), removal)])
        });
    }
}

pub(super) fn declare_mode(task: &Task, target: Predicate, mode: &Mode) -> Fix {
    let mut edit = Edit::default();
    let statement = declare::add_body_mode(&mut edit, task, target, mode);
    Fix::new(format!("Add `{statement}`"), edit)
}

/// The first argument is the input, as in most modes.
fn guessed_mode(task: &Task, called: Predicate) -> Option<Mode> {
    let role = |position| if position == 0 { Role::Input } else { Role::Output };
    let slot = |position| Some(Slot::new(role(position), Some(argument_type(task, called, position)?)));
    Some(Mode::flat(called.name, (0..called.arity()).map(slot).collect::<Option<_>>()?))
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_determination_is_not_removed_with_the_rest_of_its_directive() {
        let is_offered = |directive: &str| {
            let modes = ":- modeh(1, p(+t)).\n:- modeb(1, q(+t)).\n:- determination(p/1, q/1).";
            let titles = Fixture::new(&format!("{modes}\n$0{directive}\nq(a). r(a). p(a).\n")).titles();
            titles.iter().any(|title| title.starts_with("Remove the determination"))
        };
        assert!(is_offered(":- determination(p/1, r/1)."));
        assert!(!is_offered(":- set(i, 3), determination(p/1, r/1)."));
    }

    #[test]
    fn a_mode_is_added() {
        let without = |line: &str| aleph(&MODES.replace(line, ""), "");
        let expected = ["female", "no `modeb`", "Add `modeb(1, female(+person))`"];
        assert!(
            fixed(without(":- modeb(1, female(+person)).\n"), Code::MissingMode, expected)
                .text_of("t.b")
                .starts_with(MODES)
        );
    }
}
