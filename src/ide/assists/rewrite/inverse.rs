//! Cigol's steps, one action each. The user is the oracle who accepts them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Operation, Rewrite, Rewritten, action, find};
use crate::engine::coverage;
use crate::ide::db::trial::Trials;
use crate::ide::edit::placement;
use crate::ide::edit::removal::{remove_clause, replace_code};
use crate::ide::{Action, Analysis, Command, Edit, Effect, Place, TheoryClause, wording};
use crate::learn::Problem;
use crate::learn::space::naming;
use crate::logic::{Clause, Predicate, Value, inverse};
use crate::syntax::write_clause;
use crate::task::{Bias, FileId, Files, Task, WrittenClause};

/// Of each kind of step.
const OFFERED: usize = 4;
/// A fact or an example has many other actions.
const OFFERED_ON_A_FACT: usize = 2;
/// How many facts of a predicate, and how many rules, are looked at.
const MAX_FACTS: usize = 200;
const MAX_RULES: usize = 500;
const MAX_BODY: usize = 12;

pub fn actions(analysis: &Analysis, file: FileId, offset: usize, targets: &[Predicate]) -> Vec<Action> {
    let task = &analysis.task;
    if let Some(at) = analysis.clause_at(file, offset) {
        if !is_workable(at.written) {
            return Vec::new();
        }
        let absorptions = absorbed_facts(task, at.clause()).take(OFFERED).chain(absorbed_rules(analysis, at));
        let in_place = |(title, new): (String, Clause)| {
            let mut edit = Edit::default();
            replace_code(&mut edit, analysis.place(at.written.location), &write(&new, &at.written.variables));
            action(title, Effect::Edit(edit))
        };
        return absorptions
            .map(in_place)
            .chain(identifications(analysis, at))
            .chain(inventions(analysis, at))
            .collect();
    }
    let example = match analysis.example_at(file, offset) {
        Some(example) => (example.is_positive && !analysis.outcome(example).is_proved()).then(|| example.atom()),
        None => analysis.source(file).sentence_at(offset).and_then(|fact| fact.root.to_term().as_value()),
    };
    let Some((example, target)) =
        example.and_then(|atom| Some((atom, atom.predicate().filter(|own| targets.contains(own))?)))
    else {
        return Vec::new();
    };
    let as_new_clause = |(title, new): (String, Clause)| {
        let edit = placement::add_clauses(task, &analysis.files, target, &[(new.clone(), write(&new, &[]))], None);
        (!edit.files.is_empty()).then(|| action(title, Effect::Edit(edit)))
    };
    let fact = Clause::fact(example.into());
    absorbed_facts(task, &fact).take(OFFERED).filter_map(as_new_clause).take(OFFERED_ON_A_FACT).collect()
}

/// Intra-construction. The new predicate's clauses follow the target's.
pub fn invent(problem: &Problem, first: &Clause, second: &Clause) -> Result<Rewritten, String> {
    let name = naming::invented_name(problem.engine.program(), problem.target, &[]);
    let made = inverse::intra_construct(first, second, name).ok_or("one of the clauses has nothing of its own")?;
    let made = in_running_order(problem, [first, second], made)
        .ok_or("the merged clause would not prove the same examples, wherever it called the new predicate")?;
    let [parent, one, other] = made.each_ref().map(|clause| naming::write(clause, &problem.bias));
    let invented = Predicate::new(name, made[1].head.args().len());
    let (target, clauses, definition) = (problem.target, [first.clone(), second.clone()], format!("{one}\n{other}"));
    let place = move |task: &Task, _: &Files| {
        let (mut edit, place) = (Edit::default(), |written: &WrittenClause| Place::in_task(task, written.location));
        let [first, second] = [find(task, &clauses[0])?, find(task, &clauses[1])?];
        let last = task.clause(*task.target(target)?.theory.last()?);
        replace_code(&mut edit, place(first), &parent);
        if second.location == last.location {
            replace_code(&mut edit, place(second), &definition);
        } else {
            remove_clause(&mut edit, place(second));
            placement::insert_after(&mut edit, place(last), &definition);
        }
        Some(edit)
    };
    let message = format!("{invented} is new. Rename it to say what it means.");
    Ok(Rewritten { place: Box::new(place), message, invented: Some(name) })
}

/// The new call's position matters if it holds a comparison or a negation, which need bound variables.
fn in_running_order(problem: &Problem, old: [&Clause; 2], [parent, one, other]: [Clause; 3]) -> Option<[Clause; 3]> {
    let proved = |theory: &[Clause]| {
        [&problem.positives, &problem.negatives]
            .map(|examples| coverage::of_theory(&problem.engine, theory, problem.target, examples))
    };
    let (before, [first, second]) = (proved(&problem.theory), old.map(Clause::renumbered));
    let proves_the_same = |parent: &Clause| {
        let kept = problem.theory.iter().filter(|clause| clause.renumbered() != second);
        let merged = kept.map(|clause| if clause.renumbered() == first { parent } else { clause });
        proved(&merged.chain([&one, &other]).cloned().collect_vec()) == before
    };
    let call = parent.body.iter().position(|literal| literal.predicate() == one.predicate())?;
    let moved = |position| {
        let mut moved = parent.without_literal(call);
        moved.body.insert(position, parent.body[call].clone());
        moved.renumbered()
    };
    let parent = (call..parent.body.len()).chain(0..call).map(moved).find(proves_the_same)?;
    Some([parent, one, other])
}

fn is_workable(written: &WrittenClause) -> bool {
    written.clause.body.len() <= MAX_BODY && inverse::is_plain(&written.clause)
}

/// The variables keep their names.
fn write(clause: &Clause, own: &[String]) -> String {
    let mut names = naming::continued_names(clause, &Bias::default(), own, &[]);
    names
        .iter_mut()
        .zip(clause.occurrences())
        .filter(|(_, count)| *count == 1)
        .for_each(|(name, _)| *name = "_".into());
    write_clause(clause, &names)
}

/// Those that share the most constants with the clause come first, and then those that lead to another of them.
fn absorbed_facts(task: &Task, clause: &Clause) -> impl Iterator<Item = (String, Clause)> {
    let constants = clause
        .literals()
        .flat_map(|literal| literal.args().into_owned())
        .filter_map(|arg| arg.as_value())
        .unique()
        .collect_vec();
    let in_head = |value: &Value| value.as_number().is_none() && clause.head.args().contains(&(*value).into());
    let mut facts = Vec::new();
    for &predicate in
        task.program.predicates().iter().filter(|&&known| Some(known) != clause.predicate() && !constants.is_empty())
    {
        let Some(relation) = task.program.relation(predicate) else { continue };
        let rows = relation
            .columns()
            .iter()
            .flat_map(|column| column.iter().positions(|value| constants.contains(value)).take(MAX_FACTS));
        for args in rows.sorted().dedup().map(|row| relation.row(row).collect_vec()) {
            let (fact, shared) = (
                Value::compound(predicate.name, &args),
                constants.iter().copied().filter(|value| args.contains(value)).collect_vec(),
            );
            // A fact that shares only a value, such as a colour, is about something else.
            let is_related = shared.len() > 1 || shared.contains(&args[0]) || shared.iter().any(in_head);
            if is_related && !clause.body.contains(&fact.into()) {
                facts.push((fact, shared));
            }
        }
    }
    let links = facts.iter().flat_map(|(fact, shared)| fact.args().iter().map(|&arg| (arg, shared[0])));
    let constants_reached = links.unique().counts_by(|(arg, _)| arg);
    let is_bridge = |fact: Value| fact.args().iter().any(|arg| !constants.contains(arg) && constants_reached[arg] > 1);
    facts.sort_by_cached_key(|(fact, shared)| Reverse((shared.len(), is_bridge(*fact))));
    let steps = |(fact, shared): (Value, Vec<Value>)| {
        let shown = wording::atom(fact);
        let lifting = (format!("Absorb `{shown}` (Cigol)"), inverse::absorb_fact(clause, fact, &shared));
        // Once a constant is a variable, no other fact about it can follow.
        let keeping = (fact.args().len() == 1).then(|| {
            (format!("Absorb `{shown}`, keeping its constant (Cigol)"), inverse::absorb_fact(clause, fact, &[]))
        });
        [lifting].into_iter().chain(keeping)
    };
    facts.into_iter().flat_map(steps)
}

fn absorbed_rules(analysis: &Analysis, at: TheoryClause) -> Vec<(String, Clause)> {
    let (task, written, clause) = (&analysis.task, at.written, at.clause());
    let rules =
        task.clauses.iter().filter(|rule| rule.location != written.location && is_workable(rule)).take(MAX_RULES);
    let absorbed = rules.flat_map(|rule| inverse::absorb_rule(clause, &rule.clause)).unique();
    // A clause that starts by calling itself never ends.
    let ends = |new: &Clause| new.body.first().is_some_and(|first| first.predicate() != new.predicate());
    let titled = |new: Clause| {
        let call = new.body.iter().find(|literal| !clause.body.contains(literal))?;
        Some((format!("Absorb a rule, to call `{}` (Cigol)", wording::term(call, &written.variables)), new))
    };
    // The rule's tests move up with it, and may come to stand before what binds their variables.
    let trials = Trials::new(analysis, at.target);
    let runs = |new: &Clause| {
        new.is_recursive()
            || !trials.are_quick()
            || trials.run(&[(at.index, Some(new.clone()))]).is_some_and(|trial| trial.lost.positives == 0)
    };
    absorbed.filter(ends).take(OFFERED).filter(runs).filter_map(titled).collect()
}

fn siblings<'a>(analysis: &'a Analysis, at: TheoryClause<'a>) -> impl Iterator<Item = TheoryClause<'a>> {
    analysis
        .theory(at.target)
        .filter(move |other| other.index != at.index && is_workable(other.written))
        .take(MAX_RULES)
}

/// Replaces the clause with one more clause for a predicate that a sibling calls.
fn identifications(analysis: &Analysis, at: TheoryClause) -> Vec<Action> {
    let task = &analysis.task;
    let offer = |new: Clause| {
        let last = task.clauses.iter().rfind(|written| written.clause.predicate() == new.predicate())?;
        if new.body.is_empty() || new.predicate() == at.clause().predicate() || find(task, &new).is_some() {
            return None;
        }
        let (text, mut edit) = (naming::write(&new, &Bias::default()), Edit::default());
        remove_clause(&mut edit, analysis.place(at.written.location));
        placement::insert_after(&mut edit, analysis.place(last.location), &text);
        Some(action(
            format!("Identify `{}` in place of this clause (Cigol)", wording::on_one_line(&text)),
            Effect::Edit(edit),
        ))
    };
    let identified = siblings(analysis, at).flat_map(|parent| inverse::identify(at.clause(), parent.clause()));
    identified.unique().filter_map(offer).take(OFFERED).collect()
}

/// With the siblings that share the most literals.
fn inventions(analysis: &Analysis, at: TheoryClause) -> Vec<Action> {
    let shared = |other: TheoryClause| {
        let [parent, ..] = inverse::intra_construct(at.clause(), other.clause(), at.target.predicate.name)?;
        Some(parent.body.len() - 1).filter(|&shared| shared > 0)
    };
    let partners = siblings(analysis, at).take(10 * OFFERED).filter_map(|other| Some((shared(other)?, other)));
    let offer = |(_, other): (usize, TheoryClause)| {
        let pair = if at.index < other.index { [at, other] } else { [other, at] };
        let rewrite = Rewrite {
            target: at.target.predicate,
            operation: Operation::Invent,
            clauses: pair.map(|one| one.clause().clone()).into(),
        };
        action(
            format!("Invent a predicate for what differs from clause {} (Cigol)", other.number()),
            Effect::Command(Command::Rewrite(rewrite)),
        )
    };
    partners.sorted_by_key(|(shared, _)| Reverse(*shared)).take(OFFERED / 2).map(offer).collect()
}
