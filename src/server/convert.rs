//! The analysis's plain data in the protocol's types, as far as the client understands them.

use tower_lsp_server::ls_types::*;

use super::editor::Editor;
use super::neovim;
use crate::ide::{self, Edit, FileEdit, Markup, Place};
use crate::syntax::Replacement;
use crate::task::{Code, Severity};

/// The findings whose text can simply go, which an editor fades.
const UNNECESSARY: [Code; 2] = [Code::RedundantLiteral, Code::SubsumedClause];

impl Editor {
    pub fn range(&self, place: &Place) -> Range {
        self.client.encoding.range(place.source.text(), place.span)
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(&place.path)?, self.range(place)))
    }

    /// Markdown only if the client prefers it at `formats`, such as `/textDocument/hover/contentFormat`.
    pub fn markup(&self, markup: &Markup, formats: &str) -> MarkupContent {
        if !self.client.prefers_markdown(formats) {
            return MarkupContent { kind: MarkupKind::PlainText, value: markup.to_plain_text() };
        }
        let link = |place: &Place| {
            self.uri(&place.path).map(|uri| format!("{}#L{}", uri.as_str(), place.line())).unwrap_or_default()
        };
        MarkupContent { kind: MarkupKind::Markdown, value: markup.to_markdown(&link) }
    }

    pub fn diagnostic(&self, diagnostic: &ide::Diagnostic) -> Diagnostic {
        let related = diagnostic.related.iter().filter_map(|related| {
            Some(DiagnosticRelatedInformation {
                location: self.location(&related.place)?,
                message: related.message.clone(),
            })
        });
        let has_related =
            !diagnostic.related.is_empty() && self.client.has("/textDocument/publishDiagnostics/relatedInformation");
        let is_faded =
            UNNECESSARY.contains(&diagnostic.code) && self.client.has("/textDocument/publishDiagnostics/tagSupport");
        Diagnostic {
            range: self.range(&diagnostic.place),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Information => DiagnosticSeverity::INFORMATION,
                Severity::Hint => DiagnosticSeverity::HINT,
            }),
            code: Some(NumberOrString::String(diagnostic.code.name().into())),
            source: Some("hornsmith".into()),
            message: diagnostic.full_message(),
            related_information: has_related.then(|| related.collect()),
            tags: is_faded.then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..Default::default()
        }
    }

    pub fn text_edits(&self, file: &FileEdit) -> Vec<TextEdit> {
        let text = file.base.as_ref().map(|source| source.text().clone()).unwrap_or_default();
        let encoding = self.client.encoding;
        let convert = |change: &Replacement| TextEdit::new(encoding.range(&text, change.span), change.text.clone());
        let mut edits: Vec<TextEdit> = file.replacements.iter().map(convert).collect();
        if let Some(last) = edits.last_mut().filter(|_| self.client.is_neovim) {
            neovim::append_as_lines(last, encoding.position(&text, text.len_bytes()));
        }
        edits
    }

    /// Tied to the documents' versions where the client allows. A client that cannot create files needs
    /// the new ones to exist already.
    pub fn workspace_edit(&self, edit: &Edit) -> WorkspaceEdit {
        let files = edit.files.iter().filter_map(|file| Some((self.uri(&file.path)?, file)));
        if !self.client.has_versioned_edits() {
            return WorkspaceEdit::new(files.map(|(uri, file)| (uri, self.text_edits(file))).collect());
        }
        let mut operations = Vec::new();
        for (uri, file) in files {
            if file.base.is_none() && self.client.can_create_files() {
                // Without this option, Neovim empties a file that has appeared meanwhile.
                let options = Some(CreateFileOptions { overwrite: None, ignore_if_exists: Some(true) });
                let create = CreateFile { uri: uri.clone(), options, annotation_id: None };
                operations.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
            }
            let version = self.documents.get(&file.path).map(|document| document.version);
            let version = if self.client.is_neovim { version.map(neovim::checked_version) } else { version };
            operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: self.text_edits(file).into_iter().map(OneOf::Left).collect(),
            }));
        }
        WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..Default::default() }
    }
}
