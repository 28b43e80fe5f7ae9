//! A variable that occurs once in its clause.

use rustc_hash::FxHashSet;

use super::findings::Findings;
use crate::ide::db::names::{Name, Names};
use crate::ide::{Diagnostic, Place};
use crate::logic::Symbol;
use crate::task::settings::nearest;
use crate::task::{Code, Location, Severity, WrittenClause};

/// The most findings in one file.
const MAX_FINDINGS: usize = 100;

pub fn check(findings: &mut Findings) {
    let names = Names::new(&findings.analysis.task);
    for file in 0..names.task.files.len() {
        if !names.source(file).directive_goals().any(|goal| goal.to_string() == "style_check(-singleton)") {
            let clauses = names.task.clauses.iter().filter(|written| written.location.file == file);
            findings.diagnostics.extend(clauses.flat_map(|written| singletons(&names, written)).take(MAX_FINDINGS));
        }
    }
}

fn singletons(names: &Names, written: &WrittenClause) -> Vec<Diagnostic> {
    let counts = written.clause.occurrences();
    let named = || written.variables.iter().zip(&counts).filter(|(name, _)| !name.starts_with('_'));
    if named().all(|(_, &count)| count != 1) {
        return Vec::new();
    }
    let lone: FxHashSet<Symbol> =
        named().filter(|&(_, &count)| count == 1).map(|(name, _)| Symbol::new(name)).collect();
    let Location { file, span } = written.location;
    let occurrences = names.in_clause(file, span).into_iter();
    let finding = |(name, span): (&'static str, _)| {
        let others = named().map(|(other, _)| other.as_str()).filter(|other| *other != name && name.len() > 2);
        let hint = match nearest(name, others) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("write `_` or `_{name}` if any value will do"),
        };
        let place = Place::in_task(names.task, Location { file, span });
        Diagnostic::new(
            Code::SingletonVariable,
            Severity::Warning,
            place,
            format!("`{name}` occurs only once in this clause"),
        )
        .with_hint(hint)
    };
    let is_lone = |name: Name| matches!(name, Name::Variable(symbol) if lone.contains(&symbol));
    let found = occurrences.filter(|found| is_lone(found.name)).map(|found| (found.name.symbol().name(), found.span));
    found.take(MAX_FINDINGS).map(finding).collect()
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::ide::fixture::*;

    fn linted(text: &str) -> String {
        show_diagnostics(&Fixture::new(text).findings(Code::SingletonVariable).into_iter().cloned().collect::<Vec<_>>())
    }

    #[test]
    fn singletons() {
        assert_snapshot!(linted("q(_).\np(Person, _Any, X) :- q(Persn).\ns(X) --> [X]."), @r"
        Warning singleton-variable at main.pl:2 `Person`
          `Person` occurs only once in this clause
          hint: did you mean `Persn`?
        Warning singleton-variable at main.pl:2 `X`
          `X` occurs only once in this clause
          hint: write `_` or `_X` if any value will do
        Warning singleton-variable at main.pl:2 `Persn`
          `Persn` occurs only once in this clause
          hint: did you mean `Person`?
        ");
        assert_eq!(linted(":- style_check(-singleton).\np(X)."), "");
    }
}
