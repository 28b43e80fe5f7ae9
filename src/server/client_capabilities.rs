//! What the client can do.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::InitializeParams;

use super::positions::Encoding;

#[derive(Clone, Default)]
pub struct ClientCapabilities {
    pub encoding: Encoding,
    /// The client's process, if it can be watched from here.
    pub process: Option<u32>,
    /// See [`super::neovim`].
    pub is_neovim: bool,
    declared: Value,
}

impl ClientCapabilities {
    /// `params` have been through [`hide_from_library`].
    pub fn new(params: &InitializeParams) -> Self {
        let declared = params.capabilities.experimental.clone().unwrap_or_default();
        // A client in another container has a number that means nothing here.
        let process = params.process_id.filter(|&process| is_running(process));
        let is_neovim = params.client_info.as_ref().is_some_and(|client| client.name == "Neovim");
        let mut capabilities = Self { encoding: Encoding::Utf16, process, is_neovim, declared };
        // UTF-16 comes first, because there a stray byte and its replacement are equally wide.
        let offers = |encoding| capabilities.lists("/general/positionEncodings", encoding);
        if offers("utf-8") && !offers("utf-16") {
            capabilities.encoding = Encoding::Utf8;
        }
        capabilities
    }

    /// Whether the client declared the capability at this JSON pointer, such as `/window/workDoneProgress`.
    pub fn has(&self, pointer: &str) -> bool {
        self.declared.pointer(pointer).is_some_and(|found| !matches!(found, Value::Null | Value::Bool(false)))
    }

    /// Whether Markdown comes before plain text in the list of formats at this JSON pointer.
    pub fn prefers_markdown(&self, pointer: &str) -> bool {
        let preferred = self.list(pointer).find(|format| ["markdown", "plaintext"].contains(format));
        preferred == Some("markdown")
    }

    pub fn has_action_literals(&self) -> bool {
        self.has("/textDocument/codeAction/codeActionLiteralSupport")
    }

    pub fn has_versioned_edits(&self) -> bool {
        self.has("/workspace/workspaceEdit/documentChanges") || self.can_create_files()
    }

    pub fn can_create_files(&self) -> bool {
        self.lists("/workspace/workspaceEdit/resourceOperations", "create")
    }

    pub fn can_show_documents(&self) -> bool {
        self.has("/window/showDocument/support")
    }

    fn lists(&self, pointer: &str, item: &str) -> bool {
        self.list(pointer).any(|listed| listed == item)
    }

    fn list(&self, pointer: &str) -> impl Iterator<Item = &str> {
        self.declared.pointer(pointer).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }
}

/// The library refuses `initialize` over one value that it does not know, where the protocol says to pass
/// over it. So the capabilities travel in the one field that it leaves unread, and the unused `trace` goes.
pub fn hide_from_library(params: &mut Value) {
    let Some(params) = params.as_object_mut() else { return };
    params.remove("trace");
    if let Some(capabilities) = params.get_mut("capabilities") {
        *capabilities = json!({ "experimental": capabilities.take() });
    }
}

#[cfg(unix)]
pub fn is_running(process: u32) -> bool {
    let process = i32::try_from(process).ok().and_then(rustix::process::Pid::from_raw);
    process.is_some_and(|process| rustix::process::test_kill_process(process) != Err(rustix::io::Errno::SRCH))
}

/// Elsewhere the end of standard input is the only sign.
#[cfg(not(unix))]
pub fn is_running(_process: u32) -> bool {
    true
}
