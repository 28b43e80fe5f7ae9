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

use tower_lsp_server::jsonrpc::{Error, ErrorCode};

use super::messages::without_links;

/// The protocol's `RequestFailed`, for a valid request that cannot be met. The editor shows the reason.
fn refusal(reason: impl ToString) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: without_links(&reason.to_string()).into(), data: None }
}
