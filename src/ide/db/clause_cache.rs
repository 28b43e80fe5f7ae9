//! Figures that outlive an edit. What a clause of facts covers depends on nothing but the facts and the examples.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use parking_lot::Mutex;

use crate::engine::gain::Tally;
use crate::engine::{Cancel, Complement};
use crate::ide::ByClass;
use crate::learn::search::trace::Candidate;
use crate::logic::{Clause, Value};

/// Shared by the snapshots of one target for as long as its facts, examples, bias and settings stay the same.
#[derive(Default)]
pub(super) struct Carried {
    pub complement: OnceLock<Option<Complement>>,
    /// `None` if some example needs the solver.
    pub covers: Recent<Clause, Option<Arc<ByClass<FixedBitSet>>>>,
    pub negative_bindings: Recent<Clause, Tally>,
    /// By the clause so far, and the positives that are left for it.
    pub suggestions: Recent<(Clause, Vec<Value>), Vec<Candidate>>,
}

/// The results that were used last.
pub(super) struct Recent<K, V>(Mutex<VecDeque<(K, V)>>);

impl<K: PartialEq + Clone, V: Clone> Recent<K, V> {
    const KEPT: usize = 64;

    /// Keeps nothing that `cancel` may have cut short.
    pub fn get_or_compute(&self, key: &K, cancel: &Cancel, compute: impl FnOnce() -> V) -> V {
        let known = self.0.lock().iter().find(|(known, _)| known == key).map(|(_, value)| value.clone());
        let value = known.unwrap_or_else(compute);
        if !cancel.is_cancelled() {
            let mut entries = self.0.lock();
            entries.retain(|(known, _)| known != key);
            entries.truncate(Self::KEPT - 1);
            entries.push_front((key.clone(), value.clone()));
        }
        value
    }
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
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
            // The first three lines keep a task plain, which is when figures are carried.
            let line = random.usize(..LINES.len());
            is_written[line] = !is_written[line] && (line < 3 || random.u8(..4) == 0);
            let text =
                LINES.iter().zip(is_written).filter(|(_, is_written)| *is_written).map(|(line, _)| line).join("\n");
            let mut files = Files::default();
            files.set_buffer(path.clone(), Arc::new(Source::new(&format!("{FIXED}\n{text}\n"))));
            let load =
                |earlier| task::load_entry(&files, &Entry::File(path.clone()), &Options::default(), earlier).unwrap();
            let edited = Analysis::after(previous.as_ref(), load(previous.as_ref().map(|previous| &*previous.task)));
            let fresh = Analysis::new(load(None));
            assert_eq!(figures(&edited), figures(&fresh), "{text}");
            let target = &fresh.task.targets[0];
            let proved =
                crate::engine::coverage::outcomes(fresh.engine(), target.predicate, &target.examples.negatives);
            assert_eq!(edited.outcomes(target).negatives, proved, "{text}");
            previous = Some(edited);
        }
    }
}
