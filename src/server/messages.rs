//! Sentences for the user.

use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{MessageActionItem, MessageType};

use super::Backend;

pub async fn tell(backend: &Backend, level: MessageType, message: &str) {
    backend.client.show_message(level, without_links(message)).await;
}

/// The choice that the user picks by its title, or `None` if the question is dismissed.
pub async fn ask<T>(
    backend: &Backend,
    question: &str,
    choices: Vec<T>,
    title: impl Fn(&T) -> String,
) -> Result<Option<T>> {
    let item = |choice| MessageActionItem { title: title(choice), properties: Default::default() };
    let items = choices.iter().map(item).collect();
    let answer = backend.client.show_message_request(MessageType::INFO, without_links(question), Some(items)).await?;
    Ok(answer.and_then(|answer| choices.into_iter().find(|choice| title(choice) == answer.title)))
}

/// VS Code makes `[text](address)` in a notification a link, which can run a command. An atom may read like that.
pub fn without_links(text: &str) -> String {
    text.replace("](", "] (")
}
