//! Hornsmith learns Prolog clauses from examples, and explains them in an editor.
//!
//! Each module may import only those listed before it.

pub mod logic;

pub mod syntax;

pub mod engine;

pub mod task;

pub mod learn;

pub mod ide;

pub mod viewer;

pub mod server;

pub mod cli;
