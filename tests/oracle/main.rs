//! Differential tests: SWI-Prolog says what text and programs mean.

#[allow(dead_code, reason = "the core tests use the rest")]
#[path = "../core/common.rs"]
mod common;
#[path = "../core/generate.rs"]
mod generate;

mod predicates;
mod programs;
mod swipl;
mod syntax;
