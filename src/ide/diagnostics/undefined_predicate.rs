//! What may define a predicate that has no clauses in the task.

use rustc_hash::FxHashSet;

use crate::ide::db::names::Names;
use crate::ide::db::names::calls::Position;
use crate::logic::{Clause, Predicate, Symbol, Term, sym};
use crate::syntax::ItemKind;
use crate::task::{Layout, Task};

/// How many of a file's broken clauses are looked at.
const MAX_BROKEN: usize = 100;
/// A file that loads any other library may call predicates that we cannot know.
const KNOWN_LIBRARIES: [&str; 9] =
    ["aggregate", "aleph", "apply", "assoc", "clpfd", "lists", "ordsets", "pairs", "yall"];

/// What Aleph and Progol define for the hooks and their helpers to call.
const FOR_HOOKS: [(&str, usize); 5] =
    [("hypothesis", 3), ("bottom", 1), ("example", 3), ("example_saturated", 1), ("setting", 2)];

/// Why a predicate without clauses may be no mistake.
pub(super) struct Excuses {
    /// Code that we cannot see may define anything.
    is_open: bool,
    predicates: FxHashSet<Predicate>,
    /// The heads of clauses that do not read yet.
    being_typed: FxHashSet<Symbol>,
}

impl Excuses {
    pub fn of(names: &Names) -> Self {
        let task = names.task;
        let mut predicates: FxHashSet<Predicate> =
            [sym::POS, sym::NEG].map(|label| Predicate::new(label, 1)).into_iter().collect();
        if !matches!(task.layout, Layout::Plain | Layout::Popper) {
            predicates.extend(FOR_HOOKS.map(|(name, arity)| Predicate::named(name, arity)));
        }
        let mut being_typed = FxHashSet::default();
        let mut is_open = task.notes.iter().any(|note| note.code == "missing-file")
            || ["term_expansion", "goal_expansion"].iter().any(|name| names.is_defined(Predicate::named(name, 2)));
        let mut goals: Vec<Term> = task.clauses.iter().flat_map(|written| written.clause.body.clone()).collect();
        for file in (0..task.files.len()).filter(|&file| !names.is_bias(file)) {
            goals.extend(names.source(file).directive_goals());
            let broken = names.source(file).items().filter(|item| matches!(item.kind, ItemKind::Invalid(_)));
            let heads = broken.take(MAX_BROKEN).filter_map(|item| names.in_clause(file, item.span).first().copied());
            being_typed.extend(heads.map(|head| head.name.symbol()));
        }
        for goal in &goals {
            names.calls.visit(goal, Position::Goal(0), &mut |term, position| match position {
                Position::Clause => predicates.extend(Clause::from_term(term).predicate()),
                _ => is_open |= loads_unknown_code(task, term),
            });
        }
        // A part of a larger program may call what the rest defines.
        if task.targets.is_empty() && !is_open {
            task.sharing().for_each(|other| predicates.extend(other.program.predicates()));
        }
        Self { is_open, predicates, being_typed }
    }

    pub fn cover(&self, called: Predicate) -> bool {
        self.is_open || self.predicates.contains(&called) || self.being_typed.contains(&called.name)
    }
}

fn loads_unknown_code(task: &Task, goal: &Term) -> bool {
    let named = match goal.predicate().map(|called| (called.name.name(), called.arity())) {
        Some(("[|]", 2)) => goal.clone(),
        Some(("use_module" | "ensure_loaded" | "consult" | "load_files" | "reexport" | "autoload", 1 | 2)) => {
            goal.args()[0].clone()
        }
        Some((name, 1..)) => return name.ends_with("foreign_library"),
        _ => return false,
    };
    let is_known = |item: &Term| match item.args_of(Symbol::new("library")) {
        Some([name]) => KNOWN_LIBRARIES.contains(&name.to_string().as_str()),
        None => {
            let name = item.as_value().map(|value| value.to_string()).unwrap_or_default();
            let stem = std::path::Path::new(name.trim_matches(['\'', '"'])).file_stem();
            stem.is_some_and(|stem| {
                stem == "aleph" || task.files.iter().any(|file| file.path.file_stem() == Some(stem))
            })
        }
    };
    !named.list_items().unwrap_or_else(|| vec![named]).iter().all(is_known)
}
