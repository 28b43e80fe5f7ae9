//! A bounded Prolog solver. It is iterative, and has no way to reach a file, a process or the network.

mod arithmetic;
mod builtins;
mod compile;
mod copy;
mod error;
mod fuel;
mod head;
mod heap;
mod instance;
mod library;
mod machine;
mod outcome;
mod tables;

pub(super) use arithmetic::satisfies;
pub(super) use compile::Code;
pub use compile::has_cut;
pub use library::{is_protected, is_provided, provided_predicates, why_declined};
pub use machine::Solver;
pub use outcome::{Culprit, Fault, Limits, Outcome};
