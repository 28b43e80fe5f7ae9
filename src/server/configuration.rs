//! The editor's settings, which are the defaults of every task.

use serde_json::Value;
use tower_lsp_server::ls_types::notification::{DidChangeConfiguration, Notification};
use tower_lsp_server::ls_types::{ConfigurationItem, MessageType, Registration};

use super::{Backend, messages};
use crate::task::Settings;
use crate::task::settings::{Kind, TABLE};

const SECTION: &str = "hornsmith";

pub fn initialise(backend: &Backend, options: Value) {
    let settings = read(backend, options.get(SECTION).unwrap_or(&options));
    backend.update_editor(|editor| (editor.options.defaults, editor.initial_settings) = (settings.clone(), settings));
}

/// A client need not send its settings unasked, nor tell of a change unless the server registers for that.
pub fn subscribe(backend: &Backend) {
    if backend.editor().client.has("/workspace/didChangeConfiguration/dynamicRegistration") {
        let (client, method) = (backend.client.clone(), DidChangeConfiguration::METHOD);
        let registration = Registration { id: method.into(), method: method.into(), register_options: None };
        tokio::spawn(async move { client.register_capability(vec![registration]).await });
    }
    ask(backend, Value::Null);
}

/// A client may send an empty notification, and expect the server to ask for the settings.
pub fn change(backend: &Backend, sent: Value) {
    backend.update_editor(|editor| editor.settings_changes += 1);
    match sent.get(SECTION) {
        Some(section) => adopt(backend, section),
        None => ask(backend, sent),
    }
}

/// Waits on a task of its own, since a handler that waited for the client would hold up `exit`.
fn ask(backend: &Backend, fallback: Value) {
    let (backend, editor) = (backend.clone(), backend.editor());
    if !editor.client.has("/workspace/configuration") {
        return adopt(&backend, &fallback);
    }
    let asked_after = editor.settings_changes;
    tokio::spawn(async move {
        let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.into()) };
        let answers = backend.client.configuration(vec![item]).await.unwrap_or_default();
        if backend.editor().settings_changes == asked_after {
            adopt(&backend, answers.iter().find(|answer| answer.is_object()).unwrap_or(&fallback));
        }
    });
}

fn adopt(backend: &Backend, section: &Value) {
    let settings = read(backend, section);
    backend.update_editor(|editor| {
        editor.options.defaults = editor.initial_settings.clone();
        editor.options.defaults.overlay(&settings);
    });
}

/// Other keys are left alone: the section also holds the client's own settings.
fn read(backend: &Backend, section: &Value) -> Settings {
    let mut settings = Settings::default();
    for setting in
        TABLE.iter().filter(|setting| !matches!(setting.kind, Kind::Predicate | Kind::File | Kind::Column | Kind::Fact))
    {
        let text = match section.get(setting.key) {
            None | Some(Value::Null) => continue,
            Some(Value::String(text)) if text.is_empty() => continue,
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        if let Err(fault) = settings.set(setting.key, &text, None) {
            let (backend, message) = (backend.clone(), format!("Hornsmith: {fault}"));
            tokio::spawn(async move { messages::tell(&backend, MessageType::WARNING, &message).await });
        }
    }
    settings
}
