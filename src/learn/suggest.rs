//! The literals that could come next in a clause, for completion and hints.

use itertools::Itertools;

use super::Problem;
use super::objective::theory_bits::Vocabulary;
use super::search::sequential_covering::select;
use super::search::trace::Candidate;
use super::search::{termination, window};
use super::space::function;
use super::space::language::{Bounds, Language};
use super::space::refine::{Child, Node, Refiner, Wanted};
use super::space::table::DerivedLiterals;
use crate::engine::gain::Gain;
use crate::logic::{Clause, Term, Value, sym};
use crate::task;

/// With more bindings than this, the examples are sampled, and the gains say so.
const MAX_ROWS: usize = 40_000;

/// Literals to append to `clause`, by Foil_Gain over the positives that the written theory leaves
/// uncovered, or over all if it leaves none. New variables are numbered from `clause.var_count()`.
pub fn literals(problem: &Problem, clause: &Clause, limit: usize) -> Vec<Candidate> {
    let uncovered = select(&problem.positives, &problem.uncovered());
    literals_for(problem, clause, if uncovered.is_empty() { &problem.positives } else { &uncovered }, limit)
}

/// Like [`literals`], over the given positives: those that the clauses before this one do not prove.
pub fn literals_for(problem: &Problem, clause: &Clause, positives: &[Value], limit: usize) -> Vec<Candidate> {
    let engine = problem.with_positives_as_facts();
    let language = Language::new(problem, Bounds::NONE);
    let (draft, _) = language.read(clause);
    let sampled = |size: usize| {
        let [positive, negative] = [positives, &problem.negatives].map(|examples| window::sample(examples, size));
        let is_sample = positive.len() + negative.len() < positives.len() + problem.negatives.len();
        Some((Node::new(&engine, draft.clone(), &positive, &negative, MAX_ROWS)?, is_sample))
    };
    // If a sample is needed anyway, a small one keeps a hover quick.
    let all = (positives.len().max(problem.negatives.len()) <= MAX_ROWS).then_some(MAX_ROWS);
    let Some((node, is_sample)) = all.into_iter().chain([MAX_ROWS / 8, MAX_ROWS / 64, 32]).find_map(sampled) else {
        return Vec::new();
    };

    let wanted = Wanted { least_gain: Some(f64::NEG_INFINITY), recursion: true, ..Wanted::ALL };
    let candidate = |child: &Child| Candidate {
        literal: Term::conjunction(&child.literals),
        gain: Gain { is_cut_short: is_sample, ..child.gain(&node) },
    };
    let plain = Refiner::new(&engine, language, problem.target);
    let vocabulary = Vocabulary::new(
        &problem.program,
        problem.target,
        [positives, &problem.negatives],
        &problem.bias,
        language.negation,
    );
    let derived = DerivedLiterals { refiner: &plain, vocabulary: &vocabulary };
    let family = Refiner::new(&engine, language, problem.target).with_source(derived).children(&node, wanted);
    let mut candidates: Vec<Candidate> = family.children.iter().map(candidate).collect();
    candidates.sort_by(|a, b| b.gain.value().total_cmp(&a.gain.value()).then(b.gain.extended.cmp(&a.gain.extended)));
    let terminates = |candidate: &Candidate| {
        candidate.literal.predicate() != Some(problem.target)
            || termination::is_well_founded(
                &engine,
                [clause.with_literal(candidate.literal.clone())].iter(),
                &window::sample(positives, 1000),
            )
    };
    candidates.into_iter().filter(terminates).take(limit).collect()
}

/// The calls of the target on smaller inputs that `clause` could make, the likeliest first. Foil_Gain cannot see
/// their worth, since a few examples seldom hold the answers to their own recursive calls.
pub fn recursive_calls(problem: &Problem, clause: &Clause) -> Vec<Term> {
    const MAX_CALLS: usize = 4;
    let (args, examples) = (clause.head.args(), window::sample(&problem.positives, 100));
    let output = function::likeliest_output(&problem.bias.heads, &examples);
    let choices = |(at, arg): (usize, &Term)| -> Vec<Term> {
        let smaller = smaller_than(arg, clause, &examples.iter().map(|example| example.args()[at]).collect_vec());
        if !smaller.is_empty() || Some(at) != output {
            return if smaller.is_empty() { vec![arg.clone()] } else { smaller };
        }
        // An output that is only picked from the inputs, as by `last/2`, is passed on as it is.
        let is_picked =
            |example: &Value| task::inputs(&[at], *example).iter().any(|&input| holds(input, example.args()[at]));
        let mut both = vec![Term::Var(clause.var_count()), arg.clone()];
        both.rotate_left(usize::from(examples.iter().all(is_picked)));
        both
    };
    let is_smaller = |call: &Vec<Term>| {
        call.iter().zip(args.iter()).any(|(new, old)| new != old && new.var_count() <= clause.var_count())
    };
    let is_made = |call: &Vec<Term>| {
        let inputs = |args: &[Term]| {
            args.iter().enumerate().filter(|(at, _)| Some(*at) != output).map(|(_, arg)| arg.clone()).collect_vec()
        };
        clause.body.iter().any(|goal| goal.predicate() == Some(problem.target) && inputs(&goal.args()) == inputs(call))
    };
    let calls = args
        .iter()
        .enumerate()
        .map(choices)
        .multi_cartesian_product()
        .filter(|call| is_smaller(call) && !is_made(call));
    calls
        .take(if problem.may_recurse() { MAX_CALLS } else { 0 })
        .map(|call| Term::compound(problem.target.name, call))
        .collect()
}

/// The parts of a head's argument that are of its own type, as its `values` in the examples show, or the numbers
/// that the body has computed from it.
fn smaller_than(arg: &Term, clause: &Clause, values: &[Value]) -> Vec<Term> {
    let Term::Compound(name, parts) = arg else {
        let formulas = clause.body.iter().filter_map(|goal| goal.args_of(sym::IS));
        let is_from_it = |formula: &Term| arg.as_var().is_some_and(|var| formula.vars().contains(&var));
        return formulas.filter(|[_, formula]| is_from_it(formula)).map(|[result, _]| result).collect();
    };
    let is_alike = |value: Value| value.predicate() == arg.predicate();
    let is_of_its_type = |&(at, _): &(usize, &Term)| match *name {
        sym::CONS => at == 1,
        _ => values.iter().any(|&value| is_alike(value) && is_alike(value.args()[at])),
    };
    let with_its_parts = |(_, part): (usize, &Term)| {
        let inner = if part.as_var().is_none() { smaller_than(part, clause, values) } else { Vec::new() };
        [vec![part.clone()], inner].concat()
    };
    parts
        .iter()
        .enumerate()
        .filter(is_of_its_type)
        .flat_map(with_its_parts)
        .filter(|part| part.as_value().is_none())
        .collect()
}

fn holds(mut whole: Value, part: Value) -> bool {
    // A loop along the last argument, since a list may be long.
    while whole != part {
        let Some((&last, others)) = whole.args().split_last() else { return false };
        if others.iter().any(|&other| holds(other, part)) {
            return true;
        }
        whole = last;
    }
    true
}
