//! One document and its task, as a request sees them.

use std::sync::Arc;

use tower_lsp_server::ls_types::{Position, Range};

use super::editor::Editor;
use crate::engine::Cancel;
use crate::ide::Analysis;
use crate::syntax::Span;
use crate::task::FileId;

/// What a request about one document is answered from.
pub struct Context {
    /// As it was when the request arrived.
    pub editor: Arc<Editor>,
    /// Of the first task that the document is a part of.
    pub analysis: Arc<Analysis>,
    pub file: FileId,
    /// Set once nobody waits for the answer.
    pub cancel: Cancel,
}

impl Context {
    pub fn offset(&self, position: Position) -> usize {
        self.editor.client.encoding.offset(self.text(), position)
    }

    pub fn position(&self, offset: usize) -> Position {
        self.editor.client.encoding.position(self.text(), offset)
    }

    pub fn span(&self, range: Range) -> Span {
        self.editor.client.encoding.span(self.text(), range)
    }

    pub fn range(&self, span: Span) -> Range {
        self.editor.client.encoding.range(self.text(), span)
    }

    pub fn text(&self) -> &ropey::Rope {
        self.analysis.source(self.file).text()
    }
}
