//! One thin handler for each request.

pub mod code_action;
pub mod code_lens;
pub mod completion;
pub mod formatting;
pub mod hover;
pub mod inlay_hint;
pub mod navigation;
pub mod report;
pub mod semantic_tokens;
pub mod signature_help;
pub mod structure;
pub mod tasks;
