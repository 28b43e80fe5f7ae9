//! Semantic tokens: what only the whole task can tell about a name. The editor's grammar colours the rest.

use crate::engine::solver::is_provided;
use crate::ide::db::names::{Name, Names, Occurrence, Usage, is_word};
use crate::syntax::Span;
use crate::syntax::lines::whole;
use crate::task::{FileId, Task};

/// The most text that is classified for one request.
const MAX_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenClass {
    Variable,
    Constant,
    Type,
    /// The name of a term that is only data.
    Functor,
    Predicate,
    /// A predicate in a clause's head.
    Head,
    BuiltIn,
}

/// It lies on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub class: TokenClass,
}

/// `None` for a large file, of which an editor should ask for the part in view.
pub fn all_tokens(task: &Task, file: FileId) -> Option<Vec<Token>> {
    let range = whole(&task.files[file].source);
    (range.end <= MAX_BYTES).then(|| tokens_in(task, file, range))
}

pub fn tokens_in(task: &Task, file: FileId, range: Span) -> Vec<Token> {
    let (names, range) = (Names::new(task), Span::new(range.start, range.end.min(range.start + MAX_BYTES)));
    let is_shown = |found: &Occurrence| {
        let name = found.name.symbol();
        let may_span_lines = found.span.range().len() != name.name().len();
        found.span.start < range.end
            && range.start < found.span.end
            && is_word(name)
            && !(may_span_lines && names.source(file).slice(found.span).contains(['\n', '\r']))
    };
    let found = names.within(file, range).into_iter().filter(is_shown);
    found.map(|found| Token { span: found.span, class: class(&names, found) }).collect()
}

fn class(names: &Names, found: Occurrence) -> TokenClass {
    match (found.name, found.usage) {
        (Name::Variable(_), _) => TokenClass::Variable,
        (Name::Constant(_), _) => TokenClass::Constant,
        (Name::Type(_), _) => TokenClass::Type,
        (Name::Predicate(_), Usage::Definition) => TokenClass::Head,
        (Name::Predicate(predicate), _) if names.is_defined(predicate) => TokenClass::Predicate,
        (Name::Predicate(_), Usage::Data) => TokenClass::Functor,
        (Name::Predicate(predicate), _) if is_provided(predicate) => TokenClass::BuiltIn,
        (Name::Predicate(_), _) => TokenClass::Predicate,
    }
}
