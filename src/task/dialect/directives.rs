//! Prolog's own directives, which are read as declarations and never run.

use crate::logic::{Predicate, Symbol, Term, sym};
use crate::syntax::loaded_by;
use crate::task::Note;
use crate::task::builder::Builder;
use crate::task::definitions::Definitions;

/// Directives that change nothing about what a proof finds, or that the reader has already obeyed.
const HARMLESS: &str = "discontiguous style_check op encoding meta_predicate if elif else endif true \
    begin_in_pos end_in_pos begin_in_neg end_in_neg begin_bg end_bg aleph aleph_read_all";

/// Obeys `dynamic`, `table` and `multifile`, and notes each directive that no dialect has taken.
pub(in crate::task) fn obey_declarations(definitions: &mut Definitions, builder: &mut Builder, notes: &mut Vec<Note>) {
    for (goal, location) in std::mem::take(&mut definitions.directives) {
        let args = goal.args();
        let declared = || args.iter().take(1).flat_map(declared_items);
        let predicates = || declared().filter_map(|item| Predicate::from_indicator(&item));
        match goal.predicate().map_or("", |called| called.name.name()) {
            name @ ("dynamic" | "discontiguous" | "multifile") => {
                for predicate in predicates().filter(|&predicate| !crate::engine::solver::is_protected(predicate)) {
                    builder.shared.extend((name == "multifile").then_some(predicate));
                    if definitions.pieces.get(&predicate).is_none_or(Vec::is_empty) {
                        builder.program.define(predicate, Vec::new());
                    }
                }
            }
            "module" => drop(builder.modules.insert(location.file)),
            "table" if predicates().count() == declared().count() => {
                predicates().for_each(|predicate| builder.program.table(predicate))
            }
            "table" => {
                notes.push(Note::not_honoured(location, "only plain tabling, as in `:- table path/2`, is honoured"))
            }
            "set_prolog_flag" if args.first().and_then(Term::as_atom) == Some(Symbol::new("double_quotes")) => {}
            "set_prolog_flag" => notes.push(Note::not_honoured(location, "Prolog flags keep SWI-Prolog's defaults")),
            name if HARMLESS.split(' ').any(|harmless| harmless == name) || loaded_by(&goal).is_some() => {}
            _ => {
                notes.push(Note::not_honoured(location, "this directive is not run: Hornsmith reads declarations only"))
            }
        }
    }
}

/// The items of `a/1, m:b/2`, of a list, or of either before `as`.
fn declared_items(term: &Term) -> Vec<Term> {
    let inner = term.args_of(sym::COLON).map(|[_module, inner]| inner);
    let inner = inner.or_else(|| term.args_of(Symbol::new("as")).map(|[inner, _options]| inner));
    let items = inner.map(|inner| vec![inner]).or_else(|| term.list_items()).unwrap_or_else(|| term.conjuncts());
    if items == [term.clone()] { items } else { items.iter().flat_map(declared_items).collect() }
}
