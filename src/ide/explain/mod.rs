//! Why an example is covered or not, and what each literal is worth. Hovers, diagnostics and the command
//! line all say it through these.

pub mod answer;
pub mod counts;
pub mod failure;
pub mod gain;
pub mod markup;
pub mod patterns;
pub mod proof;
pub mod specialisation;

use crate::engine::{Fault, Limits, Outcome};
use crate::ide::{Analysis, Example, Line, Markup, wording};
use crate::logic::{Substitution, Term, Value};
use crate::task::{Location, Target, WrittenClause};

/// How many clauses' failures are listed.
const MAX_CLAUSES: usize = 12;

/// The target's counts, then each clause with its counts and its Foil_Gain table.
pub fn theory(analysis: &Analysis, target: &Target) -> Markup {
    let mut markup = Markup::default();
    markup.paragraph(counts::target_title(analysis, target));
    if let Some(world) = target.examples.closed_world {
        markup.paragraph(format!("Note: {}.", wording::closed_world(world, analysis.task.is_positive_only(target))));
    }
    if target.theory.is_empty() {
        markup.paragraph("It has no clause yet.");
    }
    for clause in analysis.theory(target) {
        let title = Line::from(format!("Clause {} (", clause.number())).link(analysis.place(clause.written.location));
        markup.paragraph(title.text(format!(") {}:", counts::clause_title(analysis, clause))));
        markup.prolog(wording::clause(clause.written)).append(gain::table(analysis, clause));
    }
    markup
}

/// The proof of `atom`, or where each clause fails on it. It need not be one of the target's examples.
pub fn example(analysis: &Analysis, target: &Target, atom: Value) -> Markup {
    let mut labels = Example::all(target).filter(|example| example.atom() == atom);
    let is_positive = target.examples.positives.contains(&atom);
    let label = match (labels.next(), labels.next()) {
        (Some(_), Some(_)) => "marked both positive and negative",
        (Some(example), None) if example.is_positive => "a positive",
        _ if analysis.task.is_positive_only(target) => "not labelled",
        (Some(example), None) if example.location().is_none() => "a negative of the closed world",
        (None, _) if analysis.task.complement(target).is_some_and(|world| world.contains(atom)) => {
            "a negative of the closed world"
        }
        (Some(_), None) => "a negative",
        (None, _) => "not labelled",
    };
    let title =
        |verdict: &str| Line::default().code(wording::atom(atom)).text(format!(" is {label}, and ")).strong(verdict);
    let mut markup = Markup::default();
    match &crate::engine::coverage::outcomes(analysis.engine(), target.predicate, &[atom])[0] {
        Outcome::Proved => markup.paragraph(title("covered")).list(proof::lines(analysis, atom)),
        Outcome::Failed if target.theory.is_empty() => markup
            .paragraph(title("not covered").text(": ").code(target.predicate.to_string()).text(" has no clause yet.")),
        Outcome::Failed => {
            let failures =
                analysis.theory(target).take(MAX_CLAUSES).flat_map(|clause| failure::lines(analysis, clause, atom));
            let rest = target.theory.len().saturating_sub(MAX_CLAUSES);
            let more = (rest > 0).then(|| (0, format!("and {}", wording::count(rest, "more clause")).into()));
            markup.paragraph(title("not covered")).list(failures.chain(more))
        }
        Outcome::Undecided(fault) => markup.paragraph(title("undecided")).paragraph(fault_line(analysis, fault)),
        Outcome::Error(fault) => {
            markup.paragraph(title("its proof raises an error")).paragraph(fault_line(analysis, fault))
        }
    };
    if let Some(answer) = answer::instead_of(analysis, target, atom, Limits::DEFAULT).filter(|_| is_positive) {
        markup.paragraph(Line::from("For these inputs the theory's first answer is ").code(answer).text("."));
    }
    markup
}

/// The text of the literal that was running when a proof was stopped.
pub fn culprit_location(analysis: &Analysis, fault: &Fault) -> Option<Location> {
    let culprit = fault.culprit.as_ref()?;
    let written = analysis.task.clause(culprit.rule?);
    let span = analysis.literal_spans(written).get(culprit.position).copied();
    Some(Location { span: span.unwrap_or(written.location.span), ..written.location })
}

fn fault_line(analysis: &Analysis, fault: &Fault) -> Line {
    let mut line = Line::from("Cause: ").then(Line::message(&fault.message));
    if let Some(culprit) = &fault.culprit {
        line = line.text(", at ").code(wording::term(&culprit.goal, &[]));
    }
    match culprit_location(analysis, fault) {
        Some(location) => line.text(" in ").link(analysis.place(location)),
        None => line,
    }
}

/// Runs the first `length` body literals of a clause whose head is `goal`, and gives `wants_more` the values
/// of the clause's variables at each answer. `None` if the head does not match.
fn run_prefix(
    analysis: &Analysis,
    written: &WrittenClause,
    (goal, length): (&Term, usize),
    limits: Limits,
    mut wants_more: impl FnMut(&Substitution) -> bool,
) -> Option<Outcome> {
    let (clause, variables) = (&written.clause, written.clause.var_count());
    let goal = goal.map_vars(&mut |var| Term::Var(variables + var));
    if !Substitution::default().unify(&clause.head, &goal) {
        return None;
    }
    let matches = Term::compound(crate::logic::sym::UNIFY, [clause.head.clone(), goal]);
    let query = Term::conjunction(&[&[matches], &clause.body[..length]].concat());
    Some(analysis.engine().solver(limits).solve(&query, &[], |values| {
        let mut answer = Substitution::default();
        for (var, value) in (0..variables).zip(values).filter(|(_, value)| value.as_var().is_none()) {
            // A variable inside a value is none of the clause's.
            answer.bind(var, value.map_vars(&mut |inner| Term::Var(variables + inner)));
        }
        wants_more(&answer)
    }))
}

/// Variables that are not the clause's own are written `_`.
fn show(term: &Term, written: &WrittenClause) -> String {
    let mut names = written.variables.clone();
    names.resize(names.len().max(term.var_count() as usize), "_".into());
    wording::term(term, &names)
}
