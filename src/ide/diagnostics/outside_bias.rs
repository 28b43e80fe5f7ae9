//! Names the bound, type or mode that keeps a learner from finding a written clause.

use itertools::Itertools;

use super::findings::{Findings, Fix};
use super::missing_determination::determine;
use super::missing_mode::declare_mode;
use crate::ide::db::bias_text::{argument_type, number_after};
use crate::ide::edit::removal::without_clause;
use crate::ide::edit::{declare, placement};
use crate::ide::{Analysis, Diagnostic, Edit, TheoryClause, wording};
use crate::learn::space::language::{Bounds, Draft, Language, State, Violation};
use crate::logic::{Clause, Predicate, Symbol, Term, Var, sym};
use crate::syntax::Span;
use crate::task::aliases;
use crate::task::{Bias, BiasSyntax, Code, Location, Mode, Role, Severity, Slot, Task};

const MAX_CLAUSES: usize = 200;
const MAX_LITERALS: usize = 100;

struct Check<'a> {
    analysis: &'a Analysis,
    task: &'a Task,
    clause: TheoryClause<'a>,
    language: Language<'a>,
}

pub fn check(findings: &mut Findings) {
    let (analysis, task) = (findings.analysis, &*findings.analysis.task);
    for target in task.targets.iter().filter(|target| !target.theory.is_empty()) {
        // An inferred bias excludes nothing that the user could change, but depth is counted along modes.
        let needs_modes = target.declared.is_declared || task.settings.max_depth.is_some();
        let bias: &Bias = if needs_modes { &analysis.problem(target).bias } else { &target.declared };
        // FOIL negates what the modes allow, unless the user says otherwise.
        let language = Language {
            negation: task.settings.negation != Some(false),
            ..Language::of(bias, &task.settings, Bounds::NONE)
        };
        let clause_limit = task.settings.clause_limit(target.theory.iter().map(|&id| &task.clause(id).clause));
        for clause in
            analysis.theory(target).take(MAX_CLAUSES).filter(|clause| clause.clause().body.len() <= MAX_LITERALS)
        {
            let check = Check { analysis, task, clause, language };
            let (draft, mut violations) = language.read(clause.clause());
            if let Some(limit) = clause_limit.filter(|&limit| clause.index == limit) {
                violations.push(Violation::Bound { key: "max-clauses", limit, needed: target.theory.len() });
            }
            violations.into_iter().for_each(|violation| check.explain(findings, &draft, violation));
        }
    }
}

impl Check<'_> {
    fn explain(&self, findings: &mut Findings, draft: &Draft, violation: Violation) {
        let name = |var: Var| self.clause.written.variables.get(var as usize).map_or("_", String::as_str);
        let (position, cause) = match violation {
            Violation::Bound { key, limit, needed } => return self.bound(findings, key, limit, needed),
            Violation::NoMode { position: Some(position) } => return self.no_mode(findings, position),
            _ if !self.language.bias.is_declared => return,
            Violation::NoMode { position: None } => {
                return findings.add(self.finding(None, "no head mode fits this head".into()), || None);
            }
            Violation::SecondVariable { position, type_name } => {
                return self.second_variable(findings, position, type_name);
            }
            Violation::WrongType { position, var, expected, found } => (
                position,
                format!(
                    "`{}` has the type `{}`, but the mode wants `{}` here",
                    name(var),
                    found.name(),
                    expected.name()
                ),
            ),
            Violation::Unbound { position, var }
                if draft.variables[var as usize].state == State::Awaited || self.has_inputs(position) =>
            {
                (
                    position,
                    format!("the mode takes `{}` as an input, but nothing before this literal binds it", name(var)),
                )
            }
            Violation::Unbound { position, .. } => {
                (position, "nothing before this literal binds any of its variables".into())
            }
            Violation::WrongForm { position } if self.task.layout.bias_syntax() == BiasSyntax::AnswerSet => {
                let finding = self.finding(Some(position), "a Popper bias allows only variables as arguments".into());
                return findings
                    .add(finding.with_hint("define a predicate that holds of the constant, and declare that"), || {
                        None
                    });
            }
            Violation::WrongForm { position } => {
                (position, "no mode has variables and constants where this literal has them".into())
            }
        };
        let mode = self.mode_for(position);
        let hint = match (&mode, self.task.layout.bias_syntax()) {
            (None, _) => "reorder the literals, or change the mode".into(),
            (Some(_), BiasSyntax::AnswerSet) => "change the clause, or the predicate's `type` or `direction`".into(),
            (Some(mode), _) => format!("change the clause, or declare `modeb(*, {})`", mode.declaration()),
        };
        let mut finding = self.finding(Some(position), cause).with_hint(hint);
        if let Some(location) = self.modes_of(position).find_map(|mode| mode.location) {
            finding = finding.with_related(self.analysis.place(location), "the mode");
        }
        findings.add(finding, || mode.map(|mode| self.admit(position, &mode)));
    }

    fn bound(&self, findings: &mut Findings, key: &'static str, limit: usize, needed: usize) {
        let stated = self.task.settings.location_of(key).and_then(|location| self.stated_bound(key, location));
        let (name, offset) = stated.map_or((key, 0), |(name, offset, _)| (name, offset));
        let (limit, needed) = (limit + offset, needed + offset);
        let measure = match key {
            "max-body" if offset > 0 => format!("the clause has {needed} literals, counting the head"),
            "max-body" => format!("the body has {}", wording::count(needed, "literal")),
            "max-vars" => format!("the clause has {}", wording::count(needed, "variable")),
            "max-depth" if self.language.bias.depth_counts_layers => {
                format!("the body has {needed} layers of literals")
            }
            "max-depth" => format!("a variable is {} away from the head", wording::count(needed, "literal")),
            _ => format!("the theory has {}", wording::count(needed, "clause")),
        };
        let mut finding = self
            .finding(None, format!("`{name}` is {limit}, and {measure}"))
            .with_hint(format!("raise `{name}` to {needed}"));
        if let Some((.., number)) = stated {
            finding = finding.with_related(self.analysis.place(number), "the bound");
        }
        findings.add(finding, || {
            let mut edit = Edit::default();
            match stated {
                Some((.., number)) => edit.replace(self.analysis.place(number), &needed.to_string()),
                // It is an editor setting, which a comment overrides.
                None => placement::append(
                    &mut edit,
                    self.task,
                    self.clause.written.location.file,
                    &format!("% hornsmith: {key} {needed}"),
                ),
            }
            [Fix::new(format!("Raise `{name}` to {needed}"), edit)]
        });
    }

    /// The bound's name in its own dialect, how much larger its values are there, and where its value stands.
    fn stated_bound(&self, key: &'static str, statement: Location) -> Option<(&'static str, usize, Location)> {
        let text = self.analysis.source(statement.file).slice(statement.span);
        let aliases =
            self.task.layout.set_directives().1.iter().chain(aliases::POPPER).filter(|alias| alias.key == key);
        let names = aliases.map(|alias| (alias.name, alias.offset as usize)).chain([(key, 0)]);
        names.into_iter().find_map(|(name, offset)| {
            let whole_words = text.rmatch_indices(name).filter(|(at, _)| !text[..*at].ends_with(char::is_alphanumeric));
            let mut spans = whole_words.map(|(at, _)| Span::new(at, at + name.len()).shifted(statement.span.start));
            Some((
                name,
                offset,
                spans.find_map(|span| number_after(self.task, Location { span, ..statement }, &['(', ',']))?,
            ))
        })
    }

    fn no_mode(&self, findings: &mut Findings, position: usize) {
        let (task, target) = (self.task, self.clause.target);
        let Some(called) = self.goal(position).predicate().filter(|&called| task.program.can_call(called)) else {
            return;
        };
        let is_listed = target.declared.body.iter().any(|mode| mode.predicate() == Some(called));
        let is_coursework = task.layout.bias_syntax() == BiasSyntax::PredicateList;
        if self.is_invented(called) || if is_coursework { is_listed } else { !self.language.bias.is_declared } {
            return;
        }
        let has_mode = task.declarations.modes.iter().any(|mode| mode.predicate() == Some(called));
        let is_recursive = called == target.predicate;
        let (cause, fix): (String, Option<Fix>) = if is_listed
            && self.goal(position) != self.clause.clause().body[position]
        {
            ("`negation` is off".into(), None)
        } else if is_recursive && task.settings.recursion == Some(false) {
            ("`recursion` is off".into(), None)
        } else if is_recursive && task.layout.bias_syntax() == BiasSyntax::AnswerSet {
            let mut edit = Edit::default();
            declare::add_statements(&mut edit, task, "enable_recursion.");
            ("the bias does not allow recursion".into(), Some(Fix::new("Add `enable_recursion`".into(), edit)))
        } else if is_coursework {
            (format!("`foil_predicates` does not list `{called}`"), self.list(called))
        } else if has_mode && !is_listed {
            (
                format!("no determination lets `{}` call `{called}`", target.predicate),
                Some(determine(task, target.predicate, called)),
            )
        } else {
            let declaration = if task.layout.bias_syntax() == BiasSyntax::AnswerSet { "body_pred" } else { "modeb" };
            let fix = self.mode_for(position).map(|mode| declare_mode(task, target.predicate, &mode));
            (format!("no `{declaration}` fits this call of `{called}`"), fix)
        };
        let mut finding = self.finding(Some(position), cause);
        finding.hint = fix.as_ref().map(|fix| fix.title.replacen("Add", "add", 1));
        findings.add(finding, || fix);
    }

    fn second_variable(&self, findings: &mut Findings, position: usize, type_name: Symbol) {
        let mut constraints = self.language.bias.single_variable_types.iter();
        let Some(&(_, constraint)) = constraints.find(|(single, _)| *single == type_name) else { return };
        let (name, place) = (type_name.name(), self.analysis.place(constraint));
        let finding = self.finding(
            Some(position),
            format!("a constraint allows one variable of the type `{name}`, and this brings in a second"),
        );
        findings.add(finding.with_related(place.clone(), "the constraint").with_hint("remove the constraint"), || {
            [Fix::new(format!("Remove the constraint on `{name}`"), without_clause(place))]
        });
    }

    /// On the body literal at `position`, or else on the head.
    fn finding(&self, position: Option<usize>, cause: String) -> Diagnostic {
        let (written, analysis) = (self.clause.written, self.analysis);
        let literal = position.and_then(|position| analysis.literal_spans(written).get(position).copied());
        let span =
            literal.or_else(|| Some(analysis.sentence(written.location)?.head().span)).unwrap_or(written.location.span);
        let message = format!("no search will find this clause: {cause}");
        Diagnostic::new(
            Code::OutsideBias,
            Severity::Information,
            analysis.place(Location { span, ..written.location }),
            message,
        )
    }

    /// Aleph takes another mode. Popper has one for each predicate, so that one changes.
    fn admit(&self, position: usize, mode: &Mode) -> Fix {
        let Some(old) =
            self.modes_of(position).next().filter(|_| self.task.layout.bias_syntax() == BiasSyntax::AnswerSet)
        else {
            return declare_mode(self.task, self.clause.target.predicate, mode);
        };
        let slot = |(old, new): (&Slot, &Slot)| {
            Slot::new(if new.role == Role::Output { Role::Output } else { old.role }, new.type_name.or(old.type_name))
        };
        let (changed, mut edit) =
            (Mode { slots: old.slots.iter().zip(&mode.slots).map(slot).collect(), ..old.clone() }, Edit::default());
        let statements = old.predicate().map(|called| declare::restate_tuples(&mut edit, self.task, called, &changed));
        Fix::new(format!("Change the bias to `{}`", statements.into_iter().flatten().join("` and `")), edit)
    }

    fn list(&self, called: Predicate) -> Option<Fix> {
        let statement = self.task.declarations.modes.last()?.location?;
        let sentence = self.analysis.sentence(statement)?;
        let span = Span::empty(sentence.root.children().next()?.children().last()?.outer.end);
        let edit = Edit::replacing(self.analysis.place(Location { span, ..statement }), &format!(", {called}"));
        Some(Fix::new(format!("Add `{called}` to `foil_predicates`"), edit))
    }

    /// The mode that has just this literal's inputs, outputs and constants.
    fn mode_for(&self, position: usize) -> Option<Mode> {
        let (goal, clause) = (self.goal(position), self.clause.clause());
        let called = goal
            .predicate()
            .filter(|called| ![sym::SEMICOLON, sym::IF_THEN, sym::CUT, sym::COMMA].contains(&called.name))?;
        let (before, _) = self.language.read(&Clause::new(clause.head.clone(), clause.body[..position].to_vec()));
        let declared = |index: usize| {
            self.modes_of(position).find(|mode| mode.slots.len() == called.arity())?.slots[index].type_name
        };
        let slot = |(index, arg): (usize, &Term)| {
            let known = arg.as_var().and_then(|var| before.variables.get(var as usize));
            let role = match arg {
                Term::Ground(_) if self.task.layout.bias_syntax() != BiasSyntax::AnswerSet => Role::Constant,
                Term::Var(_) if known.is_some_and(|known| known.state == State::Bound) => Role::Input,
                Term::Var(_) => Role::Output,
                _ => return None,
            };
            let type_name = known.and_then(|known| known.type_name).or_else(|| declared(index));
            Some(Slot::new(role, type_name.or_else(|| argument_type(self.task, called, index))))
        };
        let slots: Vec<Slot> = goal.args().iter().enumerate().map(slot).collect::<Option<_>>()?;
        let is_linked = slots.iter().any(|slot| slot.role == Role::Input);
        (is_linked || self.task.layout.bias_syntax() != BiasSyntax::AnswerSet || self.has_inputs(position))
            .then(|| Mode::flat(called.name, slots))
    }

    /// The body literal at `position`, without its negation.
    fn goal(&self, position: usize) -> Term {
        let literal = &self.clause.clause().body[position];
        literal.as_negation().unwrap_or_else(|| literal.clone())
    }

    fn modes_of(&self, position: usize) -> impl Iterator<Item = &Mode> {
        let called = self.goal(position).predicate();
        self.language.bias.body.iter().filter(move |mode| mode.predicate() == called)
    }

    fn has_inputs(&self, position: usize) -> bool {
        self.modes_of(position).flat_map(|mode| &mode.slots).any(|slot| slot.role == Role::Input)
    }

    /// A helper that a learner may have defined beside the clause.
    fn is_invented(&self, called: Predicate) -> bool {
        let is_beside = |written: &crate::task::WrittenClause| {
            written.location.file == self.clause.written.location.file && written.clause.predicate() == Some(called)
        };
        self.task.settings.invention == Some(true)
            && self.task.target(called).is_none()
            && self.task.clauses.iter().any(is_beside)
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::*;

    #[test]
    fn a_bound_is_named_and_raised_in_its_own_dialect() {
        let head = "daughter(X, Y)";
        let after = fixed(
            aleph(&format!("{MODES}:- set(clauselength, 2).\n"), RIGHT),
            Code::OutsideBias,
            [
                head,
                "`clauselength` is 2, and the clause has 3 literals, counting the head",
                "Raise `clauselength` to 3",
            ],
        );
        assert!(after.text_of("t.b").contains("set(clauselength, 3)"));
        let deep = "daughter(X, Y) :- parent(Y, A), parent(A, B), female(B), female(X).\n";
        fixed(aleph(&format!("{MODES}:- set(i,1).\n"), deep), Code::OutsideBias, [head, "`i` is 1", "Raise `i` to 3"]);
        fixed(
            popper(&format!("{BIAS}max_vars(3).\n"), deep),
            Code::OutsideBias,
            [head, "has 4 variables", "Raise `max_vars` to 4"],
        );
        let plain = Fixture::new(&["% hornsmith: max-body 1\n", FACTS, EXAMPLES, RIGHT].concat());
        fixed(plain, Code::OutsideBias, [head, "the body has 2 literals", "Raise `max-body` to 2"]);
    }

    #[test]
    fn a_mode_that_excludes_a_clause_is_named_and_changed() {
        let check = |fixture, expected| drop(fixed(fixture, Code::OutsideBias, expected));
        let aged = "daughter(X, Y) :- parent(Y, X), age(Y, _).\n";
        check(aleph(MODES, aged), ["age(Y, _)", "no `modeb` fits", "Add `modeb(*, age(+person, -age))`"]);
        check(popper(BIAS, aged), ["age(Y, _)", "no `body_pred` fits", "Add `body_pred(age,2)`"]);
        let upwards = "daughter(X, Y) :- parent(Z, Y), parent(Z, X).\n";
        check(
            aleph(MODES, upwards),
            ["parent(Z, Y)", "takes `Z` as an input", "Add `modeb(*, parent(-person, +person))`"],
        );
        check(
            popper(BIAS, upwards),
            ["parent(Z, Y)", "takes `Z` as an input", "Change the bias to `direction(parent,(out,out))`"],
        );
        check(
            aleph(MODES, "daughter(_, Y) :- parent(Y, eve).\n"),
            ["parent(Y, eve)", "constants", "Add `modeb(*, parent(+person, #person))`"],
        );
        let typed = BIAS.replace("(person,)", "(woman,)");
        check(
            popper(&typed, RIGHT),
            ["female(X)", "the mode wants `woman`", "Change the bias to `type(female,(person,))`"],
        );
        let recursive = "daughter(X, Y) :- parent(Y, Z), daughter(X, Z).\n";
        check(popper(BIAS, recursive), ["daughter(X, Z)", "recursion", "Add `enable_recursion`"]);
        let undetermined = MODES.replace(":- determination(daughter/2, female/1).\n", "");
        check(
            aleph(&undetermined, RIGHT),
            ["female(X)", "no determination", "Add `determination(daughter/2, female/1)`"],
        );
        let coursework = format!("foil_predicates([daughter/2, parent/2]).\n{FACTS}daughter(eve, tom).\n{RIGHT}");
        check(Fixture::new(&coursework), ["female(X)", "does not list", "Add `female/1` to `foil_predicates`"]);
        let single = format!(
            "{BIAS}body_pred(age,2). type(age,(person,age)). direction(age,(in,out)).\n:- clause(C), #count{{V : var_type(C,V,age)}} != 1.\n"
        );
        check(
            popper(&single, "daughter(X, Y) :- age(X, A), age(Y, _), age(X, A).\n"),
            ["age(Y, _)", "a second", "Remove the constraint"],
        );
    }
}
