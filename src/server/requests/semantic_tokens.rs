use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::ide::features::navigation::{self, Token, TokenClass};
use crate::server::{Backend, Context};

const TYPES: [SemanticTokenType; 5] = [
    SemanticTokenType::VARIABLE,
    SemanticTokenType::ENUM_MEMBER,
    SemanticTokenType::TYPE,
    SemanticTokenType::STRUCT,
    SemanticTokenType::FUNCTION,
];
const MODIFIERS: [SemanticTokenModifier; 2] =
    [SemanticTokenModifier::DEFINITION, SemanticTokenModifier::DEFAULT_LIBRARY];

/// The position in [`TYPES`], and a bit for each of [`MODIFIERS`].
fn encoded(class: TokenClass) -> (u32, u32) {
    match class {
        TokenClass::Variable => (0, 0),
        TokenClass::Constant => (1, 0),
        TokenClass::Type => (2, 0),
        TokenClass::Functor => (3, 0),
        TokenClass::Predicate => (4, 0),
        TokenClass::Head => (4, 0b01),
        TokenClass::BuiltIn => (4, 0b10),
    }
}

pub fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types: TYPES.into(), token_modifiers: MODIFIERS.into() },
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

pub async fn full(backend: &Backend, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
    let answer = |context: &Context| {
        Some(relative(context, navigation::all_tokens(&context.analysis.task, context.file)?).into())
    };
    backend.on_document(&params.text_document.uri, answer).await
}

pub async fn range(backend: &Backend, params: SemanticTokensRangeParams) -> Result<Option<SemanticTokensRangeResult>> {
    let answer = move |context: &Context| {
        let tokens = navigation::tokens_in(&context.analysis.task, context.file, context.span(params.range));
        Some(relative(context, tokens).into())
    };
    backend.on_document(&params.text_document.uri, answer).await
}

/// Each token counts from the one before.
fn relative(context: &Context, tokens: Vec<Token>) -> SemanticTokens {
    let mut previous = Position::default();
    let convert = |token: Token| {
        let (Range { start, end }, (token_type, token_modifiers_bitset)) =
            (context.range(token.span), encoded(token.class));
        let before = std::mem::replace(&mut previous, start);
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length: end.character - start.character,
            token_type,
            token_modifiers_bitset,
        }
    };
    SemanticTokens { result_id: None, data: tokens.into_iter().map(convert).collect() }
}
