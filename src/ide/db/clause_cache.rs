//! Results kept across edits. If a clause calls only facts, its cover depends only on the facts and the examples.

use std::hash::Hash;
use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use lru::LruCache;
use parking_lot::Mutex;

use crate::engine::gain::Tally;
use crate::engine::{Cancel, Complement};
use crate::ide::ByClass;
use crate::learn::search::trace::Candidate;
use crate::logic::{Clause, Value};

/// Shared by the snapshots of one target for as long as its facts, examples, bias and settings stay the same.
#[derive(Default)]
pub(super) struct ClauseCache {
    pub complement: OnceLock<Option<Complement>>,
    /// `None` if some example needs the solver.
    pub covers: Lru<Clause, Option<Arc<ByClass<FixedBitSet>>>>,
    pub negative_bindings: Lru<Clause, Tally>,
    /// By the clause so far, and the positives that are left for it.
    pub suggestions: Lru<(Clause, Vec<Value>), Vec<Candidate>>,
}

/// Keeps the 64 results that were used last.
pub(super) struct Lru<K, V>(Mutex<LruCache<K, V>>);

impl<K: Hash + Eq + Clone, V: Clone> Lru<K, V> {
    /// Keeps nothing that `cancel` may have cut short. The lock is free while `compute` runs.
    pub fn get_or_compute(&self, key: &K, cancel: &Cancel, compute: impl FnOnce() -> V) -> V {
        let known = self.0.lock().get(key).cloned();
        let value = known.unwrap_or_else(compute);
        if !cancel.is_cancelled() {
            self.0.lock().put(key.clone(), value.clone());
        }
        value
    }
}

impl<K: Hash + Eq, V> Default for Lru<K, V> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(const { NonZero::new(64).unwrap() })))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use itertools::Itertools;

    use crate::ide::Analysis;
    use crate::ide::fixture::Fixture;
    use crate::syntax::Source;
    use crate::task::{self, Entry, Files, Options};

    const FIXED: &str =
        "e(a, b). e(b, c). e(c, d). u(a). v(b). pos(t(a, b)). pos(t(b, c)). neg(t(a, c)). neg(t(b, a)).";
    /// Each is written or not.
    const LINES: [&str; 11] = [
        "t(X, Y) :- e(X, Z), e(Y, _), \\+ u(Z).",
        "t(X, Y) :- u(X), e(X, Y).",
        "t(X, Y) :- v(X), X \\== Y.",
        "t(X, Y) :- e(Y, X), !, fail.",
        "t(X, Y) :- e(X, Z), t(Z, Y), u(X).",
        "e(a, c).",
        "u(X) :- v(X).",
        "w(X) :- e(X, c).",
        "neg(t(b, b)).",
        ":- modeb(*, e(+c, -c)).",
        "% hornsmith: negation off",
    ];

    fn figures(analysis: &Analysis) -> String {
        let target = &analysis.task.targets[0];
        let mut clauses = analysis.theory(target).map(|clause| {
            let (cover, figures) = (analysis.cover(clause), (analysis.gains(clause), analysis.suggestions(clause, 1)));
            format!("{} {} {figures:?}", cover.positives, cover.negatives)
        });
        format!("{:?} {}", analysis.confusion(target), clauses.join("\n"))
    }

    #[test]
    fn after_any_edits_the_figures_are_those_of_a_fresh_load() {
        let (path, mut random) = (Fixture::path_of("main.pl"), fastrand::Rng::with_seed(1));
        let (mut is_written, mut previous) = ([false; LINES.len()], None::<Analysis>);
        for _ in 0..400 {
            // The first three lines keep a task plain, which is when figures are cached.
            let line = random.usize(..LINES.len());
            is_written[line] = !is_written[line] && (line < 3 || random.u8(..4) == 0);
            let text =
                LINES.iter().zip(is_written).filter(|(_, is_written)| *is_written).map(|(line, _)| line).join("\n");
            let mut files = Files::default();
            files.set_buffer(path.clone(), Arc::new(Source::new(&format!("{FIXED}\n{text}\n"))));
            let load =
                |earlier| task::load_entry(&files, &Entry::File(path.clone()), &Options::default(), earlier).unwrap();
            let edited =
                Analysis::after(previous.as_ref(), load(previous.as_ref().map(|previous| &*previous.task)), &files);
            let fresh = Analysis::new(load(None), &files);
            assert_eq!(figures(&edited), figures(&fresh), "{text}");
            let target = &fresh.task.targets[0];
            let proved =
                crate::engine::coverage::outcomes(fresh.engine(), target.predicate, &target.examples.negatives);
            assert_eq!(edited.outcomes(target).negatives, proved, "{text}");
            previous = Some(edited);
        }
    }
}
