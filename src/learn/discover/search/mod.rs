//! Every closed rule above the thresholds, with its exact counts.

mod refinement;
mod triangles;

use itertools::Itertools;
use rayon::prelude::*;

use self::triangles::Graph;
use super::join::{Join, View, binding_for};
use super::measures::Counter;
use super::overlap::Overlaps;
use super::pattern::inequality;
use super::{Counts, Facts, Options};
use crate::engine::Cancel;
use crate::logic::{Clause, Predicate, Term};

pub(super) struct Found {
    pub rules: Vec<(Clause, Counts)>,
    /// The heads for which the budget of work ran out.
    pub cut_short: Vec<Predicate>,
}

/// A rule whose support may be enough.
struct Candidate {
    rule: Clause,
    /// An upper bound, unless `is_exact`.
    support: usize,
    is_exact: bool,
}

pub(super) fn rules(facts: &Facts, overlaps: &Overlaps, options: &Options, cancel: &Cancel) -> Found {
    let graph = Graph::new(facts);
    let for_head = |table: usize| {
        let confident = |candidates: Vec<Candidate>| -> Vec<(Clause, Counts)> {
            let counter = || Counter::new(facts, cancel);
            let with_variant = |counter: &mut Counter, candidate: Candidate| {
                let variant = irreflexive_variant(facts, &candidate);
                [Some(candidate), variant].map(|candidate| measure(facts, counter, candidate?, options))
            };
            let measured = candidates.into_par_iter().with_min_len(8).map_init(counter, with_variant);
            measured.flat_map_iter(|both| both.into_iter().flatten()).collect()
        };
        let mut rules = confident(graph.candidates(table, options.max_body, cancel));
        let (others, is_complete) = refinement::candidates(facts, overlaps, table, options, cancel);
        rules.extend(confident(others));
        (rules, (!is_complete).then_some(facts.tables[table].predicate))
    };
    let (rules, cut_short): (Vec<_>, Vec<_>) = (0..facts.tables.len()).into_par_iter().map(for_head).unzip();
    Found { rules: rules.into_iter().flatten().collect(), cut_short: cut_short.into_iter().flatten().collect() }
}

/// Most candidates fail on their confidence, which shows long before all that they derive is counted.
fn measure(facts: &Facts, counter: &mut Counter, candidate: Candidate, options: &Options) -> Option<(Clause, Counts)> {
    let Candidate { rule, support, is_exact } = candidate;
    let pca_cases = counter.pca_cases(&rule, options.most_cases(support))?;
    let support = if is_exact { support } else { counter.support(&rule)? };
    let counts = Counts::of(support, pca_cases);
    if support < facts.table_of(&rule.head)?.min_support() || !options.admits(support, pca_cases) {
        return None;
    }
    let cases = if rule.head.args().len() == 1 { pca_cases } else { counter.cases(&rule, usize::MAX)? };
    Some((rule, Counts { cases, ..counts }))
}

/// The rule with `A \= B` added, if it takes most things for related to themselves where the facts do not, as
/// `sibling(A, B) :- parent(C, A), parent(C, B)` does.
fn irreflexive_variant(facts: &Facts, candidate: &Candidate) -> Option<Candidate> {
    const TRIALS: usize = 16;
    let (rule, table) = (&candidate.rule, facts.table_of(&candidate.rule.head)?);
    if table.arity() != 2 || rule.head.var_count() != 2 || rule.var_count() == 2 || candidate.support * 4 < table.rows()
    {
        return None;
    }
    let (body, head) = (Join::of_body(facts, rule), Join::new(facts, [&rule.head], &[0, 1]));
    let mut binding = binding_for(rule);
    let is_wrongly_reflexive = |&&row: &&usize| {
        binding[..2].fill(table.relation.columns()[0][row]);
        body.any(View::default(), &mut binding) && !head.any(View::default(), &mut binding)
    };
    let trials = table.sample().iter().take(TRIALS).collect_vec();
    (4 * trials.iter().copied().filter(is_wrongly_reflexive).count() >= trials.len()).then(|| Candidate {
        rule: rule.with_literal(inequality(Term::Var(0), Term::Var(1))),
        support: candidate.support,
        is_exact: false,
    })
}
