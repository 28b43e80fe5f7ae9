//! `auto`: the better of FOIL and Progol.

use super::evaluate::Confusion;
use super::language::{Bounds, Language};
use super::{Learned, Problem, Request, foil, progol};

pub(super) fn learn(problem: &Problem, request: &Request) -> Learned {
    let language = Language::new(problem, Bounds { max_body: 8, max_vars: 10, max_depth: 5 });
    let cost =
        |learned: &Learned| Confusion::of(problem, &learned.clauses, &problem.positives, &problem.negatives).errors();
    let first = foil::learn_within(problem, request, language, u64::MAX);
    if cost(&first) == 0 {
        return first;
    }
    std::cmp::min_by_key(first, progol::learn(problem, request), cost)
}
