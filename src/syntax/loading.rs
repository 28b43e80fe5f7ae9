//! The directives that load other files.

use crate::logic::{Term, sym};

const LOADERS: [&str; 8] =
    ["consult", "reconsult", "ensure_loaded", "include", "use_module", "load_files", "reexport", "autoload"];

/// The files and libraries that `goal` loads, as they are written. `None` if it is not such a goal.
pub fn loaded_by(goal: &Term) -> Option<Vec<Term>> {
    let named = match goal.predicate()? {
        called if called.name == sym::CONS => goal.clone(),
        called => goal.args().first().filter(|_| LOADERS.contains(&called.name.name()))?.clone(),
    };
    Some(named.list_items().unwrap_or_else(|| vec![named]))
}
