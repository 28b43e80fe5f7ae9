//! Sentences for the user.

use tower_lsp_server::ls_types::MessageType;

use super::Backend;

pub async fn tell(backend: &Backend, level: MessageType, message: &str) {
    backend.client.show_message(level, without_links(message)).await;
}

/// VS Code makes `[text](address)` in a notification a link, which can run a command. An atom may read like that.
pub fn without_links(text: &str) -> String {
    text.replace("](", "] (")
}
