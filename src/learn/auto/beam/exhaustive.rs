//! The exhaustive search: every clause by size, less those that a rule shows to be of no use. If it ends
//! within its budget, the cover step's theory is the smallest that the bias holds.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::learn::auto::pool::{Entry, Pool};
use crate::learn::auto::set_cover::{self, Selection};
use crate::learn::search::pruning;
use crate::learn::search::sequential_covering::select;
use crate::learn::space::refine::{Child, Node, Refiner, Wanted};
use crate::logic::{Clause, Term, canonical, sym};

const MAX_ROWS: usize = 100_000;

/// Each rule can be switched off, so that tests can show that it keeps the optimum.
#[derive(Clone, Copy, Debug)]
pub struct Pruning {
    /// The same literals in another order are the same clause.
    pub symmetry: bool,
    /// A clause that covers no negative gains nothing by growing.
    pub consistent: bool,
    /// A test that every negative binding passes rejects nothing, now or later.
    pub implied: bool,
    /// An exact clause that is no longer, and covers as much, serves wherever a refinement would.
    pub dominated: bool,
    /// A theory with a refinement in it would be no smaller than the best one known.
    pub size: bool,
}

impl Pruning {
    pub const ALL: Self = Self { symmetry: true, consistent: true, implied: true, dominated: true, size: true };
}

/// A theory that covers what `known` does and is no larger, and whether none is smaller.
pub fn shrink(
    refiner: &Refiner,
    pool: &mut Pool,
    known: Selection,
    pruning: Pruning,
    budget: u64,
) -> (Selection, bool) {
    let problem = pool.problem;
    let size_of = |selection: &Selection, pool: &Pool| {
        selection.chosen.iter().map(|&position| pool.entries[position].clause.size()).sum::<usize>()
    };
    let known_size = size_of(&known, pool);
    let mut search = Enumeration { refiner, pool, pruning, known_size, work: 0, budget, seen: FxHashSet::default() };
    let is_exhausted = search.run().is_some();

    let usable: Vec<usize> = (0..pool.entries.len()).filter(|&position| pool.entries[position].is_exact()).collect();
    let (smallest, is_proved) = set_cover::lightest(pool, &usable, known.clone(), |entry| entry.clause.size() as f64);
    let (lightest, _) = set_cover::lightest(pool, &usable, known, |entry| entry.bits);
    // Only a few thresholds are tried, and the depth of a variable depends on the order of literals.
    let is_whole_language =
        !refiner.has_thresholds && !refiner.language.negation && problem.settings.max_depth.is_none();
    let is_smallest =
        is_exhausted && is_proved && is_whole_language && size_of(&lightest, pool) == size_of(&smallest, pool);
    (lightest, is_smallest)
}

struct Enumeration<'a, 'p> {
    refiner: &'a Refiner<'a>,
    pool: &'a mut Pool<'p>,
    pruning: Pruning,
    known_size: usize,
    work: u64,
    budget: u64,
    seen: FxHashSet<Clause>,
}

impl Enumeration<'_, '_> {
    /// `None` if it was cut short.
    fn run(&mut self) -> Option<()> {
        let problem = self.pool.problem;
        self.spend(10 * (problem.positives.len() + problem.negatives.len()))?;
        let positives = select(&problem.positives, &self.pool.needed);
        let numbers: Vec<usize> = self.pool.needed.ones().collect();
        let roots = self.refiner.language.roots(positives.iter().copied()).into_iter();
        let mut nodes: Vec<Rc<Node>> = roots
            .map(|root| Node::new(self.refiner.engine, root, &positives, &problem.negatives, MAX_ROWS).map(Rc::new))
            .collect::<Option<_>>()?;
        for root in nodes.iter().filter(|root| root.negative.rows() == 0) {
            self.pool.add(root.draft.clause.clone());
        }
        while !nodes.is_empty() {
            let mut children = Vec::new();
            for node in nodes {
                let mut covered = FixedBitSet::with_capacity(problem.positives.len());
                covered.extend(node.positive.examples().map(|example| numbers[example]));
                if self.is_worth_refining(&node, &covered)? {
                    self.refine(&node, &mut children)?;
                }
            }
            nodes = Vec::new();
            for (parent, child) in children {
                nodes.extend(self.build(&parent, &child)?.map(Rc::new));
            }
        }
        Some(())
    }

    /// `None` if a bound that the user did not state is what stops the clause.
    fn is_worth_refining(&self, node: &Node, covered: &FixedBitSet) -> Option<bool> {
        // Joining two variables of the head makes no clause longer.
        let can_join = node.draft.clause.body.iter().all(is_equation) && node.draft.clause.head.vars().len() > 1;
        let size = pruning::tidy(&node.draft.clause).size() + usize::from(!can_join);
        // Whatever the clause leaves uncovered needs another, of at least one literal.
        let least_total = size + usize::from(*covered != self.pool.needed);
        let dominates =
            |entry: &Entry| entry.is_exact() && entry.clause.size() <= size && covered.is_subset(&entry.positives);
        let is_pruned = (self.pruning.consistent && node.negative.rows() == 0)
            || (self.pruning.size && least_total >= self.known_size)
            || (self.pruning.dominated && self.pool.entries.values().any(dominates));
        let (settings, bounds) = (&self.pool.problem.settings, self.refiner.language.bounds);
        let widest = self.refiner.language.bias.body.iter().map(|mode| mode.slots.len()).max().unwrap_or(0);
        let is_full = node.draft.clause.body.len() >= bounds.max_body;
        let meets_our_bound = if is_full {
            settings.max_body.is_none()
        } else {
            settings.max_vars.is_none() && node.draft.variables.len() + widest > bounds.max_vars
        };
        (is_pruned || !meets_our_bound).then_some(!is_pruned)
    }

    fn refine(&mut self, node: &Rc<Node>, children: &mut Vec<(Rc<Node>, Child)>) -> Option<()> {
        let wanted = Wanted { repeated_variables: true, ..Wanted::ALL };
        let family = self.refiner.children(node, wanted);
        self.spend(family.work as usize + family.children.len() * (100 + 2 * node.rows()))?;
        for child in family.children.iter().filter(|child| child.negative.examples == 0) {
            self.pool.add(pruning::tidy(&node.draft.with(&child.literals, &child.new_variables).clause));
        }
        children.extend(family.children.into_iter().map(|child| (node.clone(), child)));
        Some(())
    }

    fn build(&mut self, parent: &Node, child: &Child) -> Option<Option<Node>> {
        if self.pruning.symmetry
            && !self.seen.insert(canonical(&parent.draft.with(&child.literals, &child.new_variables).clause))
        {
            return Some(None);
        }
        let node = parent.with(self.refiner.engine, &child.literals, &child.new_variables, MAX_ROWS)?;
        self.spend(node.rows())?;
        let is_implied =
            node.draft.variables == parent.draft.variables && node.negative.rows() == parent.negative.rows();
        Some((!(self.pruning.implied && is_implied)).then_some(node))
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work as u64;
        (self.work <= self.budget && !self.pool.problem.is_cancelled()).then_some(())
    }
}

fn is_equation(literal: &Term) -> bool {
    literal.args_of::<2>(sym::UNIFY).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::auto::store::Store;
    use crate::learn::auto::tuning::BOUNDS;
    use crate::learn::random_task;
    use crate::learn::space::language::Language;

    const BIAS: &str = "% hornsmith: max-body 3
        % hornsmith: max-vars 3
        :- modeh(1, t(+c, +c)). :- modeb(*, p(+c)). :- modeb(*, q(+c)). :- modeb(*, r(+c, -c)). :- modeb(*, s(-c, +c)).";
    const NONE: Pruning = Pruning { symmetry: false, consistent: false, implied: false, dominated: false, size: false };

    /// The positives covered and the least size that covers them.
    fn optimum(seed: u64, pruning: Pruning) -> (u64, usize) {
        let problem = random_task::problem(seed, BIAS);
        let refiner = Refiner::new(&problem.engine, Language::new(&problem, BOUNDS), problem.target);
        let search = |pool: &mut Pool, pruning, known_size| {
            let seen = FxHashSet::default();
            Enumeration { refiner: &refiner, pool, pruning, known_size, work: 0, budget: u64::MAX, seen }
                .run()
                .unwrap();
        };
        let smallest = |pool: &Pool| {
            let usable: Vec<usize> =
                (0..pool.entries.len()).filter(|&position| pool.entries[position].is_exact()).collect();
            let (best, is_proved) =
                set_cover::lightest(pool, &usable, set_cover::exact(pool), |entry| entry.clause.size() as f64);
            assert!(is_proved);
            (best.fit.covers.positive, best.clauses(pool).iter().map(|clause| clause.size()).sum::<usize>())
        };
        let mut pool = Store::new(&problem, &refiner).pool;
        search(&mut pool, Pruning { size: false, ..Pruning::ALL }, usize::MAX);
        let (covered, size) = smallest(&pool);
        // The tightest bound under which a search from nothing must still find the optimum.
        let known_size = if covered == problem.positives.len() as u64 { size + 1 } else { usize::MAX };
        let mut pool = Store::new(&problem, &refiner).pool;
        search(&mut pool, pruning, known_size);
        smallest(&pool)
    }

    fn keeps_the_optimum(without: Pruning, seeds: u64) {
        let optima: Vec<_> = (0..seeds).map(|seed| optimum(seed, Pruning::ALL)).collect();
        assert!(optima.iter().any(|&(_, size)| size > 4), "the tasks should need several clauses");
        for (seed, expected) in (0..).zip(optima) {
            assert_eq!(optimum(seed, without), expected, "seed {seed}");
        }
    }

    #[test]
    fn symmetry_keeps_the_optimum() {
        keeps_the_optimum(Pruning { symmetry: false, ..Pruning::ALL }, 25);
    }

    #[test]
    fn leaving_consistent_clauses_keeps_the_optimum() {
        keeps_the_optimum(Pruning { consistent: false, ..Pruning::ALL }, 25);
    }

    #[test]
    fn skipping_implied_tests_keeps_the_optimum() {
        keeps_the_optimum(Pruning { implied: false, ..Pruning::ALL }, 25);
    }

    #[test]
    fn dominance_keeps_the_optimum() {
        keeps_the_optimum(Pruning { dominated: false, ..Pruning::ALL }, 25);
    }

    #[test]
    fn the_size_bound_keeps_the_optimum() {
        keeps_the_optimum(Pruning { size: false, ..Pruning::ALL }, 25);
    }

    #[test]
    fn all_rules_together_keep_the_optimum() {
        keeps_the_optimum(NONE, 10);
    }
}
