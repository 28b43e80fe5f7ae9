//! One thin handler for each request.

pub mod code_action;
pub mod code_lens;
pub mod hover;
pub mod inlay_hint;
pub mod report;
pub mod tasks;
