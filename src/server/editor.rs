//! What the editor holds at one moment, and how to say things to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp_server::ls_types::*;

use super::capabilities::Abilities;
use super::uri;
use crate::ide::{self, Edit, FileEdit, Markup, Place};
use crate::syntax::Source;
use crate::task::{Files, Options, Settings, Severity};

#[derive(Clone, Default)]
pub struct Editor {
    pub abilities: Arc<Abilities>,
    pub files: Files,
    pub documents: BTreeMap<PathBuf, Document>,
    pub options: Options,
    /// From `initializationOptions`. Later settings are laid over these.
    pub initial_settings: Settings,
}

#[derive(Clone, PartialEq)]
pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
}

impl Editor {
    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = uri::to_path(&uri);
        self.files.set_buffer(path.clone(), Arc::new(Source::new(&text)));
        self.documents.insert(path, Document { uri, version });
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let path = uri::to_path(&params.text_document.uri);
        let (Some(document), Some(source)) = (self.documents.get_mut(&path), self.files.buffer(&path)) else { return };
        let apply = |source: Arc<Source>, change: TextDocumentContentChangeEvent| {
            Arc::new(match change.range {
                Some(range) => source.edited(self.abilities.encoding.span(source.text(), range), &change.text),
                None => Source::new(&change.text),
            })
        };
        let source = params.content_changes.into_iter().fold(source.clone(), apply);
        document.version = params.text_document.version;
        self.files.set_buffer(path, source);
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = uri::to_path(uri);
        self.files.close_buffer(&path);
        self.documents.remove(&path);
    }

    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents.get(path).map(|document| document.uri.clone()).or_else(|| uri::from_path(path))
    }

    pub fn range(&self, place: &Place) -> Range {
        self.abilities.encoding.range(place.source.text(), place.span)
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(&place.path)?, self.range(place)))
    }

    /// Markdown only if the client lists it at `formats`, such as `/textDocument/hover/contentFormat`.
    pub fn markup(&self, markup: &Markup, formats: &str) -> MarkupContent {
        if !self.abilities.lists(formats, "markdown") {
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
            !diagnostic.related.is_empty() && self.abilities.has("/textDocument/publishDiagnostics/relatedInformation");
        Diagnostic {
            range: self.range(&diagnostic.place),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Information => DiagnosticSeverity::INFORMATION,
                Severity::Hint => DiagnosticSeverity::HINT,
            }),
            code: Some(NumberOrString::String(diagnostic.code.into())),
            source: Some("hornsmith".into()),
            message: diagnostic.full_message(),
            related_information: has_related.then(|| related.collect()),
            ..Default::default()
        }
    }

    pub fn text_edits(&self, file: &FileEdit) -> Vec<TextEdit> {
        let range = |span| file.base.as_ref().map(|source| self.abilities.encoding.range(source.text(), span));
        let replacements = file.replacements.iter();
        replacements.map(|change| TextEdit::new(range(change.span).unwrap_or_default(), change.text.clone())).collect()
    }

    /// Tied to the documents' versions where the client allows. A client that cannot create files needs
    /// the new ones to exist already.
    pub fn workspace_edit(&self, edit: &Edit) -> WorkspaceEdit {
        let files = edit.files.iter().filter_map(|file| Some((self.uri(&file.path)?, file)));
        if !self.abilities.has_versioned_edits() {
            return WorkspaceEdit::new(files.map(|(uri, file)| (uri, self.text_edits(file))).collect());
        }
        let mut operations = Vec::new();
        for (uri, file) in files {
            if file.base.is_none() && self.abilities.can_create_files() {
                let create = CreateFile { uri: uri.clone(), options: None, annotation_id: None };
                operations.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
            }
            let version = self.documents.get(&file.path).map(|document| document.version);
            operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: self.text_edits(file).into_iter().map(OneOf::Left).collect(),
            }));
        }
        WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(operations)), ..Default::default() }
    }
}
