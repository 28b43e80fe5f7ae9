//! Asking a learner for clauses.

use itertools::Itertools;

use crate::engine::Cancel;
use crate::engine::solver::is_protected;
use crate::ide::edit::recheck::Version;
use crate::ide::{Action, ActionKind, Analysis, Command, Effect, wording};
use crate::learn::space::naming;
use crate::learn::{self, Goal, Problem, Progress, Request};
use crate::logic::{Clause, Predicate};
use crate::syntax::Span;
use crate::syntax::lines::lines_of;
use crate::task::{self, Algorithm, Code, FileId, FileRole};

/// With the cursor on no target, actions are offered for this many targets.
const MAX_TARGETS: usize = 8;

#[derive(Clone, Debug)]
pub struct Induction {
    pub target: Predicate,
    /// `None` leaves the choice to the settings.
    pub algorithm: Option<Algorithm>,
    pub goal: Goal,
}

/// The result of a search.
#[derive(Clone, Debug, Default)]
pub struct Induced {
    /// Each new clause with its text.
    pub clauses: Vec<(Clause, String)>,
    /// Whatever the user should know. It names the cause if there is no clause.
    pub remarks: Vec<String>,
}

impl Induction {
    pub fn clause(target: Predicate, algorithm: Algorithm) -> Self {
        Self { target, algorithm: Some(algorithm), goal: Goal::Clause { seed: None, start: None } }
    }

    pub fn definition(target: Predicate) -> Self {
        Self { target, algorithm: None, goal: Goal::Definition }
    }

    /// Such as `Induce clause for daughter/2 (FOIL)`.
    pub fn title(&self) -> String {
        let goal = if matches!(self.goal, Goal::Definition) { "definition" } else { "clause" };
        let learner = match self.algorithm {
            None | Some(Algorithm::Auto) => String::new(),
            Some(Algorithm::C45) => " (C4.5)".into(),
            Some(named @ (Algorithm::Progol | Algorithm::Golem | Algorithm::Cigol)) => {
                format!(" ({}{})", named.name()[..1].to_uppercase(), &named.name()[1..])
            }
            Some(acronym) => format!(" ({})", acronym.name().to_uppercase()),
        };
        format!("Induce {goal} for {}{learner}", self.target)
    }

    /// The half-written clause that is to be completed.
    pub fn start(&self) -> Option<&Clause> {
        if let Goal::Clause { start, .. } = &self.goal { start.as_ref() } else { None }
    }

    /// Runs the search. At the time limit it gives the best clauses so far.
    pub fn run(&self, version: Version, cancel: &Cancel, progress: &(dyn Fn(Progress) + Sync)) -> Induced {
        let task = version.task;
        let refuse = |reason: String| Induced { clauses: Vec::new(), remarks: vec![reason] };
        let Some(target) = task.target(self.target) else {
            return match version.with_target(self.target) {
                Ok(targeted) => self.run(Version { task: &targeted, ..version }, cancel, progress),
                Err(error) => refuse(error.to_string()),
            };
        };
        let mut problem = Problem::new(task, target, cancel);
        // The clause that is being completed must not count as covering its own positives.
        if let Some(start) = self.start().map(Clause::renumbered) {
            problem = problem
                .with_theory(problem.theory.iter().filter(|written| written.renumbered() != start).cloned().collect());
        }
        let algorithm = self.algorithm.unwrap_or(task.settings.learner());
        let learned = match learn::learn(&problem, algorithm, &Request { progress, ..Request::new(self.goal.clone()) })
        {
            Ok(learned) => learned,
            Err(unfit) => return refuse(unfit.0),
        };
        let mut remarks = learned.remarks;
        remarks.extend(wording::unresolved(&learned.assessment.confusion).map(|counts| format!("examples: {counts}")));
        if learned.stop.is_early() {
            remarks.push("the search reached its time limit, which the `timeout` setting raises".into());
        }
        let write = |clause: &Clause| naming::write(clause, &problem.bias);
        if learned.clauses.is_empty() {
            remarks.extend(learned.nearest_miss.map(|miss| format!("the nearest miss was `{}`", write(&miss))));
        } else if problem.closed_world.is_some() && !problem.is_positive_only && problem.theory.is_empty() {
            // The diagnostic has the figures. A longer line would make Neovim wait for a key.
            remarks.push("no negatives are given: the closed world supplies them".into());
        }
        Induced {
            clauses: learned.clauses.into_iter().map(|clause| (clause.clone(), write(&clause))).collect(),
            remarks,
        }
    }
}

/// The targets that an induction at `offset` could be meant for, the likeliest first.
pub fn targets_at(analysis: &Analysis, file: FileId, offset: usize) -> Vec<Predicate> {
    let task = &analysis.task;
    let stated_here =
        |target: &&task::Target| target.location.is_some_and(|at| at.file == file && at.span.touches(offset));
    let here = (analysis.clause_at(file, offset).map(|clause| clause.target))
        .or_else(|| analysis.example_at(file, offset).map(|example| example.target))
        .or_else(|| task.targets.iter().find(stated_here));
    if let Some(target) = here {
        return vec![target.predicate];
    }
    let stated = task.targets.iter().take(MAX_TARGETS).map(|target| target.predicate);
    stated.chain(could_become_target(analysis, file, offset)).unique().collect()
}

pub fn actions(analysis: &Analysis, file: FileId, selection: Span) -> Vec<Action> {
    let inductions = |target| {
        [
            Induction::clause(target, Algorithm::Foil),
            Induction::clause(target, Algorithm::Progol),
            Induction::definition(target),
        ]
    };
    let action = |induction: Induction| Action {
        title: induction.title(),
        kind: ActionKind::QuickFix,
        fixes: &[Code::UncoveredPositive, Code::NoClause],
        effect: Effect::Command(Command::Induce(induction)),
    };
    targets_at(analysis, file, selection.start).into_iter().flat_map(inductions).map(action).collect()
}

/// The predicate defined on this line, if it has facts that can serve as its examples and no target needs them.
fn could_become_target(analysis: &Analysis, file: FileId, offset: usize) -> Option<Predicate> {
    let (task, source) = (&analysis.task, analysis.source(file));
    let takes_facts = task.layout.is_plain_prolog()
        && task.files[file].role == FileRole::Prolog
        && task.targets.iter().all(|target| task.settings.targets.contains(&target.predicate));
    let line = lines_of(source, Span::empty(offset));
    let sentence = source.sentence_at(offset).or_else(|| source.sentence(*source.clause_spans(line).first()?))?;
    let predicate = sentence.head().to_term().predicate().filter(|found| found.arity() > 0 && !is_protected(*found))?;
    let has_facts = task.program.definition(predicate)?.relations().next().is_some();
    let mut literals =
        task.targets.iter().flat_map(|target| analysis.theory(target)).flat_map(|clause| &clause.clause().body);
    (takes_facts && has_facts && !literals.any(|literal| literal.predicate() == Some(predicate))).then_some(predicate)
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::Fixture;
    use crate::syntax::Span;

    fn titles(text: &str) -> Vec<String> {
        let Fixture { analysis, file, offset, .. } = Fixture::new(text);
        super::actions(&analysis, file, Span::empty(offset)).into_iter().map(|action| action.title).collect()
    }

    #[test]
    fn the_target_at_the_cursor_gets_three_actions() {
        let expected = ["Induce clause for u/1 (FOIL)", "Induce clause for u/1 (Progol)", "Induce definition for u/1"];
        assert_eq!(titles("p(a). pos(t(a)). pos($0u(a))."), expected);
        assert_eq!(titles("p(a).\n$0  u(a).\n"), expected);
        assert_eq!(titles("$0p(a). pos(t(a)). pos(u(a)).").len(), 6);
    }

    #[test]
    fn a_predicate_without_facts_or_in_use_does_not_become_a_target() {
        assert_eq!(titles("p(a).\n$0u(X) :- p(X).").len(), 0);
        assert_eq!(titles("% hornsmith: target t/1\nt(a).\n$0p(a).\nt(X) :- p(X).").len(), 3);
    }
}
