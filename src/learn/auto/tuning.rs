//! Every number in `auto`'s search that is chosen rather than derived. Those of the objective are beside it, and
//! the limits on sizes are where they apply.

use crate::learn::space::language::Bounds;

/// Where the user states none.
pub const BOUNDS: Bounds = Bounds { max_body: 8, max_vars: 10, max_depth: 8 };

/// Work counts rows visited, so that a slow machine gives the same theory. This is some seconds of it.
pub const MAX_WORK: u64 = 1_000_000_000;
/// The work that the hope of saving one bit is worth.
pub const WORK_PER_BIT: f64 = 600_000.0;
/// For a search that tries out one invented predicate.
pub const TRIAL_WORK: u64 = 1_000_000;
/// A strategy's first beam, and how much wider each of its turns is than the last.
pub const FIRST_WIDTH: usize = 2;
pub const WIDENING: usize = 3;
/// The beam for a single clause that the user asks for.
pub const CLAUSE_WIDTH: usize = 24;

/// A clause is no accident if it says this many times as much about the labels as it takes to write.
pub const CONVINCING: f64 = 1.1;
/// The share of a theory's bits that more search may hope to save, if they are doubtful clauses or look like noise.
pub const FAINT_HOPE: f64 = 0.1;
/// How many times their bits are worth several missed positives beside no wrong negative.
pub const STRONG_HOPE: f64 = 3.0;
/// A covering pass for exact clauses ends after so many that say less than they cost.
pub const PATIENCE: usize = 2;

/// Among many noisy examples a better theory saves only a small share, so no more than these bits raise hopes.
pub const NOISY_BITS: f64 = 300.0;
/// What the budget for programs is divided by where nothing suggests one.
pub const LONG_SHOT: u64 = 40;

/// The weight on a theory's own bits. Its code has many ways to write one theory, so they overstate its cost.
pub const WEIGHT: f64 = 0.5;
/// A search weighs a clause's bits by this, so that the pool has enough for any weight that validation picks.
pub const SEARCH_WEIGHT: f64 = 0.15;
/// The weights that validation chooses among.
pub const WEIGHTS: [f64; 5] = [2.0, 1.0, 0.5, 0.25, 0.125];
/// The one that a noisy test gets, unless another is better by half a standard error.
pub const NOISY_WEIGHT: f64 = 0.25;
pub const FOLDS: usize = 3;
/// What a bit of a decision list costs, in errors, in the lists that are offered.
pub const ERRORS_PER_BIT: [f64; 6] = [0.04, 0.07, 0.12, 0.2, 0.35, 0.7];
/// The bits by which held-out predictions must beat chance, which shuffled labels seldom do.
pub const SIGNIFICANT_BITS: f64 = 6.0;
/// A theory that fits and costs at most this much more is a near rival.
pub const RIVAL_BITS: f64 = 6.0;
