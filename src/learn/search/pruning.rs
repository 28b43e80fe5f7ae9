//! Removes what a clause or a theory can do without.

use fixedbitset::FixedBitSet;

use crate::engine::{Engine, JoinResult, Query, VarSet, coverage};
use crate::learn::Problem;
use crate::learn::space::language::{Bounds, Language};
use crate::logic::{Clause, Term, Value, Var, sym};

/// How far a literal may move up, to stand in for one that is dropped.
const MOVABLE: usize = 4;

/// Drops each literal, last first, without which the clause still fits the modes and `is_as_good`.
/// The first `kept` literals stay.
pub fn drop_literals(
    clause: &Clause,
    language: &Language,
    kept: usize,
    mut is_as_good: impl FnMut(&Clause) -> bool,
) -> Clause {
    let modes = Language { bounds: Bounds::NONE, ..*language };
    let faults = |clause: &Clause| {
        let (draft, violations) = modes.read(clause);
        violations.len() + usize::from(!draft.is_complete())
    };
    let mut clause = clause.clone();
    let known_faults = faults(&clause);
    let mut position = clause.body.len();
    while position > kept {
        position -= 1;
        let shorter = clause.without_literal(position);
        if let Some(reordered) =
            runnable_order(shorter.clone(), |candidate| faults(candidate) <= known_faults, position.max(kept))
            && !frees_a_negated_variable(&clause, &reordered)
            && is_as_good(&reordered)
        {
            // Literals that have moved may have become needless.
            position = if reordered == shorter { position } else { reordered.body.len().min(position + MOVABLE + 1) };
            clause = reordered;
        }
    }
    clause
}

/// Drops the literals without which no more of `negatives` are covered, and the clause still `terminates`.
pub fn prune(
    engine: &Engine,
    clause: &Clause,
    language: &Language,
    kept: usize,
    negatives: &[Value],
    terminates: impl Fn(&Clause) -> bool,
) -> Clause {
    let errors = coverage::of_clause(engine, clause, negatives).count_ones(..);
    let is_as_good = |shorter: &Clause| {
        covers_at_most(engine, shorter, negatives, errors) && (!shorter.is_recursive() || terminates(shorter))
    };
    drop_literals(clause, language, kept, is_as_good)
}

/// The clause itself if it `runs`. Otherwise a later literal may supply what the dropped one did.
fn runnable_order(clause: Clause, runs: impl Fn(&Clause) -> bool, from: usize) -> Option<Clause> {
    if runs(&clause) {
        return Some(clause);
    }
    let moved_up = |later: usize| {
        let mut moved = clause.clone();
        moved.body[from..=later].rotate_right(1);
        moved
    };
    (from + 1..clause.body.len()).take(MOVABLE).map(moved_up).find(|moved| runs(moved))
}

/// A variable that is no longer bound when its negation runs would change the negation's meaning.
fn frees_a_negated_variable(before: &Clause, after: &Clause) -> bool {
    let unbound_under_negation = |clause: &Clause| {
        let mut bound: VarSet = clause.head.vars().into_iter().collect();
        let mut free = Vec::new();
        for literal in &clause.body {
            free.extend(literal.as_negation().iter().flat_map(Term::vars).filter(|&var| !bound.contains(var)));
            bound.bind(literal);
        }
        free
    };
    let known = unbound_under_negation(before);
    unbound_under_negation(after).iter().any(|var| !known.contains(var))
}

/// Whether `clause` covers at most `limit` of `examples`, and runs cleanly on the rest. Stops as soon as it knows.
pub fn covers_at_most(engine: &Engine, clause: &Clause, examples: &[Value], limit: usize) -> bool {
    let query = Query::new(engine, clause);
    examples
        .iter()
        .filter(|&&example| query.search(example, &mut { Query::LOOKUPS }) != JoinResult::Exhausted)
        .nth(limit)
        .is_none()
}

/// Writes `X = Y` as one variable, and numbers the variables in order.
pub fn tidy(clause: &Clause) -> Clause {
    let mut clause = clause.clone();
    let equated =
        |literal: &Term| literal.args_of(sym::UNIFY).and_then(|[left, right]| left.as_var().zip(right.as_var()));
    while let Some((position, (kept, merged))) =
        clause.body.iter().enumerate().find_map(|(position, literal)| Some((position, equated(literal)?)))
    {
        clause =
            clause.without_literal(position).map_vars(&mut |var| Term::Var(if var == merged { kept } else { var }));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    clause.body.retain(|literal| seen.insert(literal.clone()));
    clause.renumbered()
}

/// Drops each clause whose positives the others cover, and puts base cases before recursive clauses.
pub fn drop_clauses(problem: &Problem, engine: &Engine, mut clauses: Vec<Clause>) -> Vec<Clause> {
    clauses.sort_by_key(Clause::is_recursive);
    let needed = problem.uncovered();
    let mut covers: Vec<FixedBitSet> =
        clauses.iter().map(|clause| &coverage::of_clause(engine, clause, &problem.positives) & &needed).collect();
    let mut times_covered = vec![0u32; problem.positives.len()];
    covers.iter().flat_map(FixedBitSet::ones).for_each(|example| times_covered[example] += 1);
    // A base case is needed even where a recursive clause, judged on the positives, seems to cover for it.
    let has_recursion = clauses.iter().any(Clause::is_recursive);
    let mut position = 0;
    while position < clauses.len() && !problem.is_cancelled() {
        let still_proves = || {
            let without = [&clauses[..position], &clauses[position + 1..]].concat();
            problem
                .proved_with(&clauses, &problem.positives)
                .is_subset(&problem.proved_with(&without, &problem.positives))
        };
        if covers[position].ones().all(|example| times_covered[example] > 1) && (!has_recursion || still_proves()) {
            covers.remove(position).ones().for_each(|example| times_covered[example] -= 1);
            clauses.remove(position);
        } else {
            position += 1;
        }
    }
    clauses
}

/// Orders the body as a person would: each test as soon as it can run, and otherwise from a relation's
/// first argument on. Only facts are asked in another way than before, since they answer alike in any.
pub fn in_reading_order(clause: &Clause, language: &Language, engine: &Engine) -> Clause {
    let is_fact = |literal: &Term| {
        literal
            .predicate()
            .is_some_and(|called| Some(called) != clause.predicate() && engine.program().relation(called).is_some())
    };
    let mut bound: VarSet = clause.head.vars().into_iter().collect();
    let with_needs = |literal: &Term| {
        let needs: Vec<Var> = literal.vars().into_iter().filter(|&var| bound.contains(var)).collect();
        let is_test = literal.as_negation().is_some() || needs.len() == literal.vars().len();
        bound.bind(literal);
        (literal.clone(), needs, is_test)
    };
    let mut waiting: Vec<(Term, Vec<Var>, bool)> = clause.body.iter().map(with_needs).collect();
    if clause.is_recursive() || waiting.iter().any(|(literal, _, is_test)| !is_test && !is_fact(literal)) {
        return clause.clone();
    }
    let (mut ordered, mut bound) =
        (Clause::fact(clause.head.clone()), clause.head.vars().into_iter().collect::<VarSet>());
    while !waiting.is_empty() {
        let is_ready =
            |(_, needs, is_test): &(Term, Vec<Var>, bool)| *is_test && needs.iter().all(|&var| bound.contains(var));
        let leads_on = |(literal, ..): &(Term, _, _)| {
            is_fact(literal) && literal.args().first().is_some_and(|first| bound.contains_all_of(first))
        };
        let next = waiting.iter().position(is_ready).or_else(|| waiting.iter().position(leads_on)).unwrap_or(0);
        let (literal, ..) = waiting.remove(next);
        bound.bind(&literal);
        ordered.body.push(literal);
    }
    if language.admits(&ordered) { ordered.renumbered() } else { clause.clone() }
}
