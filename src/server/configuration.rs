//! The editor's settings, which are the defaults of every task.

use serde_json::Value;
use tower_lsp_server::ls_types::{ConfigurationItem, MessageType};

use super::Backend;
use crate::task::Settings;
use crate::task::settings::{Kind, TABLE};

const SECTION: &str = "hornsmith";

pub fn initialise(backend: &Backend, options: Value) {
    let settings = read(backend, options.get(SECTION).unwrap_or(&options));
    backend.update_editor(|editor| (editor.options.defaults, editor.initial_settings) = (settings.clone(), settings));
}

/// A client may send only word of a change, and expect to be asked.
pub async fn change(backend: &Backend, sent: Value) {
    let section = match sent.get(SECTION) {
        Some(section) => section.clone(),
        None if backend.editor().abilities.has("/workspace/configuration") => {
            let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.into()) };
            let asked = backend.client.configuration(vec![item]).await.unwrap_or_default();
            asked.into_iter().find(Value::is_object).unwrap_or(sent)
        }
        None => sent,
    };
    let settings = read(backend, &section);
    backend.update_editor(|editor| {
        editor.options.defaults = editor.initial_settings.clone();
        editor.options.defaults.overlay(&settings);
    });
}

/// Other keys are left alone: the section also holds the client's own settings.
fn read(backend: &Backend, section: &Value) -> Settings {
    let mut settings = Settings::default();
    for setting in TABLE.iter().filter(|setting| !matches!(setting.kind, Kind::Predicate | Kind::File)) {
        let text = match section.get(setting.key) {
            None | Some(Value::Null) => continue,
            Some(Value::String(text)) if text.is_empty() => continue,
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        if let Err(fault) = settings.set(setting.key, &text, None) {
            let client = backend.client.clone();
            tokio::spawn(async move { client.show_message(MessageType::WARNING, format!("Hornsmith: {fault}")).await });
        }
    }
    settings
}
