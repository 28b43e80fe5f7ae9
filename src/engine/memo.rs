//! Remembers the solver's answers, so that a rule with ground inputs acts like a lazily filled relation.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::{Mutex, RwLock};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Answers, Engine, Limits, Outcome};
use crate::logic::{Term, Value, sym};

/// With more answers than this to one call, coverage asks the solver about the whole example.
const MAX_ANSWERS: usize = 50_000;
const RECENT: usize = 2048;

#[derive(Default)]
pub(super) struct Memos {
    position_of: Mutex<FxHashMap<(Term, usize, usize), usize>>,
    memos: boxcar::Vec<Memo>,
}

impl Memos {
    /// The first `inputs` variables of `goal` are given at each call, and the next `outputs` are answered.
    pub fn get(&self, goal: Term, inputs: usize, outputs: usize) -> &Memo {
        let add = |(goal, ..): &(Term, usize, usize)| {
            let (known, recent, entries) = Default::default();
            self.memos.push(Memo { goal: goal.clone(), outputs, known, recent, entries })
        };
        &self.memos[*self.position_of.lock().entry((goal, inputs, outputs)).or_insert_with_key(add)]
    }

    pub fn hold_compound_terms(&self) -> bool {
        let mut entries = self.memos.iter().flat_map(|(_, memo)| memo.entries.iter());
        entries.any(|(_, entry)| entry.cells.iter().any(|cell| cell.is_compound()))
    }
}

pub(super) struct Memo {
    goal: Term,
    outputs: usize,
    known: RwLock<FxHashMap<u128, u32>>,
    /// Positions by a hash of their keys, each a guess. Threads that took the lock for every look-up would spend
    /// their time passing it back and forth.
    recent: OnceLock<Box<[AtomicU32; RECENT]>>,
    entries: boxcar::Vec<Entry>,
}

struct Entry {
    key: u128,
    cells: SmallVec<[Value; 4]>,
    count: u32,
    end: End,
}

/// What ended the list of answers.
enum End {
    Exhausted,
    /// An answer had a variable in it.
    NotGround,
    TooMany,
    Undecided,
    Error,
}

impl Memo {
    /// The distinct answers, in the order that Prolog finds them. `runaways` counts the calls that reach a limit.
    #[inline]
    pub fn answers(&self, engine: &Engine, inputs: &[Value], runaways: &AtomicU32) -> Answers<'_> {
        let key = match inputs.len() {
            ..=4 => inputs.iter().fold(0, |key, input| key << 32 | u128::from(input.id())),
            _ => Value::compound(sym::COMMA, inputs).id().into(),
        };
        let recent = self.recent.get_or_init(|| Box::new([const { AtomicU32::new(0) }; RECENT]));
        let guess = &recent[FxBuildHasher.hash_one(key) as usize % RECENT];
        let guessed = self.entries.get(guess.load(Ordering::Relaxed) as usize).filter(|entry| entry.key == key);
        let entry = guessed.unwrap_or_else(|| {
            let position = self.position(engine, key, inputs);
            guess.store(position, Ordering::Relaxed);
            &self.entries[position as usize]
        });
        let is_complete = matches!(entry.end, End::Exhausted);
        if matches!(entry.end, End::TooMany | End::Undecided) {
            runaways.fetch_add(1, Ordering::Relaxed);
        }
        Answers { cells: &entry.cells, count: entry.count, is_complete }
    }

    #[inline(never)]
    fn position(&self, engine: &Engine, key: u128, inputs: &[Value]) -> u32 {
        let known = self.known.read().get(&key).copied();
        known.unwrap_or_else(|| {
            let position = self.entries.push(self.solve(engine, key, inputs)) as u32;
            self.known.write().insert(key, position);
            position
        })
    }

    fn solve(&self, engine: &Engine, key: u128, inputs: &[Value]) -> Entry {
        let mut entry = Entry { key, cells: SmallVec::new(), count: 0, end: End::Exhausted };
        let (mut seen, mut given) = (FxHashSet::default(), 0);
        // Under a negation, Prolog looks for no second answer.
        let is_negated_goal = self.outputs == 0 && self.goal.var_count() as usize > inputs.len();
        let outcome = engine.solver(Limits::DEFAULT).solve(&self.goal, inputs, |outputs| {
            let Some(answer) =
                outputs[..self.outputs].iter().map(Term::as_value).collect::<Option<SmallVec<[Value; 4]>>>()
            else {
                return false;
            };
            if entry.count == 0 || (entry.cells[..answer.len()] != answer[..] && seen.insert(answer.clone())) {
                entry.cells.extend(answer);
                entry.count += 1;
            }
            given += 1;
            given < MAX_ANSWERS && !is_negated_goal
        });
        entry.end = match outcome {
            Outcome::Failed => End::Exhausted,
            Outcome::Proved if is_negated_goal => End::Exhausted,
            Outcome::Proved if given < MAX_ANSWERS => End::NotGround,
            Outcome::Proved => End::TooMany,
            Outcome::Undecided(fault) => {
                self.goal.predicate().inspect(|&called| engine.note_undecided_call(called, &fault.message));
                End::Undecided
            }
            Outcome::Error(_) => End::Error,
        };
        entry
    }
}
