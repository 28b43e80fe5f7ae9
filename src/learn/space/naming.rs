//! Names for a learned clause's variables.

use super::language::{Bounds, Language, Variable};
use crate::engine::Program;
use crate::logic::{Clause, Predicate, Symbol, Term, Var, sym};
use crate::syntax::lexer::{continues_name, starts_variable};
use crate::syntax::write_clause;
use crate::task::{Bias, TypeKind, Types};

const LIST: &str = "List";

/// The clause as a person would write it.
pub fn write(clause: &Clause, bias: &Bias) -> String {
    write_clause(clause, &variable_names(clause, bias))
}

/// Such as `grandparent_1`: a name that nothing in `program` or `clauses` defines or calls.
pub fn invented_name(program: &Program, parent: Predicate, clauses: &[Clause]) -> Symbol {
    let rules =
        program.predicates().iter().filter_map(|&known| program.definition(known)).flat_map(|known| known.rules());
    let literals = rules.map(|rule| &rule.clause).chain(clauses).flat_map(Clause::literals);
    let taken: Vec<Predicate> =
        literals.filter_map(Term::predicate).chain(program.predicates().iter().copied()).collect();
    let names = (1..).map(|number| Symbol::new(&format!("{}_{number}", parent.name.name())));
    names.into_iter().find(|&name| taken.iter().all(|known| known.name != name)).unwrap_or(parent.name)
}

/// `wanted`, or that with a number if the program has it already.
pub fn unused_name(program: &Program, wanted: &str, arity: usize) -> Symbol {
    let names = [Symbol::new(wanted)].into_iter().chain((2..).map(|number| Symbol::new(&format!("{wanted}_{number}"))));
    names.into_iter().find(|&name| !program.can_call(Predicate::new(name, arity))).unwrap_or(Symbol::new(wanted))
}

/// By number: `_` for a singleton, else the type's name, as in `Train`, `Car1` and `Car2`, else a letter.
pub fn variable_names(clause: &Clause, bias: &Bias) -> Vec<String> {
    let is_named: Vec<bool> = clause.occurrences().into_iter().map(|count| count > 1).collect();
    names_for(clause, bias, &is_named)
}

/// Like [`variable_names`], but a singleton has a name too, as it needs in an unfinished clause.
pub fn all_variable_names(clause: &Clause, bias: &Bias) -> Vec<String> {
    names_for(clause, bias, &vec![true; clause.var_count() as usize])
}

/// Names for a clause that grew from one whose variables are called `own`. Those stay, except for `_`.
/// The others are named after their types, and differ from all of `taken`.
pub fn continued_names(clause: &Clause, bias: &Bias, own: &[String], taken: &[String]) -> Vec<String> {
    let mut names = all_variable_names(clause, bias);
    for var in 0..names.len() {
        let in_use = || own.iter().chain(taken).chain(&names[..var]);
        let is_free = |name: &String| in_use().all(|other| other != name);
        let stem = names[var].trim_end_matches(char::is_numeric);
        let plain: Vec<String> = match stem.len() {
            1 => [names[var].clone()].into_iter().chain(('X'..='Z').chain('A'..='W').map(String::from)).collect(),
            _ if in_use().any(|other| other.trim_end_matches(char::is_numeric) == stem) => Vec::new(),
            _ => vec![stem.into()],
        };
        let mut fresh = plain.into_iter().chain((2..).map(|number| format!("{stem}{number}")));
        let kept = own.get(var).filter(|name| *name != "_").cloned();
        names[var] = kept.or_else(|| fresh.find(is_free)).unwrap_or_default();
    }
    names
}

fn names_for(clause: &Clause, bias: &Bias, is_named: &[bool]) -> Vec<String> {
    let (draft, _) = Language { bias, bounds: Bounds::NONE, negation: true }.read(clause);
    let own = |(var, variable): (usize, &Variable)| {
        let by_type = || variable.type_name.and_then(|name| stem(name.name()));
        what_it_holds(clause, bias, var as Var).and_then(stem).or_else(by_type)
    };
    let mut stems: Vec<Option<String>> = draft.variables.iter().enumerate().map(own).collect();
    let has_list_patterns = !bias.is_declared && name_by_list_patterns(clause, &mut stems);
    let sharing =
        |var: usize, up_to: usize| (0..up_to).filter(|&other| is_named[other] && stems[other] == stems[var]).count();
    let name = |var: usize| match (&stems[var], sharing(var, stems.len()), sharing(var, var)) {
        _ if !is_named[var] => "_".into(),
        (Some(stem), ..=6, earlier) if has_list_patterns && stem == LIST => {
            ["Xs", "Ys", "Zs", "As", "Bs", "Cs"][earlier].into()
        }
        (Some(stem), 1, _) => stem.clone(),
        (Some(stem), _, earlier) => format!("{stem}{}", earlier + 1),
        (None, ..=3, earlier) => ["X", "Y", "Z"][earlier].into(),
        (None, _, earlier @ ..26) => char::from(b'A' + earlier as u8).into(),
        (None, _, earlier) => format!("V{earlier}"),
    };
    (0..stems.len()).map(name).collect()
}

/// Inferred types know little of what is inside a list, but a pattern shows which variable is an item and which a
/// list. Tells whether the clause has such a pattern.
fn name_by_list_patterns(clause: &Clause, stems: &mut [Option<String>]) -> bool {
    let (mut pending, mut has_patterns) = (clause.literals().cloned().collect::<Vec<_>>(), false);
    while let Some(term) = pending.pop() {
        let Term::Compound(name, args) = term else { continue };
        if let (sym::CONS, [item, tail]) = (name, &args[..]) {
            has_patterns = true;
            item.for_each_var(&mut |var| stems[var as usize] = None);
            tail.as_var().into_iter().for_each(|var| stems[var as usize] = Some(LIST.into()));
        }
        pending.extend(args.iter().cloned());
    }
    has_patterns
}

/// Under inferred types, all small whole numbers may be one type, so a quantity is named after the fact or the
/// aggregate that gives it, and a label after the target.
fn what_it_holds(clause: &Clause, bias: &Bias, var: Var) -> Option<&'static str> {
    let own = Term::Var(var);
    let aggregate = clause.body.iter().filter_map(Term::as_aggregate).find(|[_, _, result]| *result == own);
    if let Some([template, ..]) = aggregate {
        return template
            .predicate()
            .map(|function| if function.name == sym::SUM { "total" } else { function.name.name() });
    }
    let is_value = |literal: &Term| {
        let mode = bias.body.iter().chain(&bias.heads).find(|mode| mode.predicate() == literal.predicate());
        let kind = mode.filter(|_| !literal.is_ordering()).and_then(|mode| bias.kind(mode.slots.last()?.type_name));
        matches!(&literal.args()[..], [_, value] if *value == own)
            && kind.is_some_and(|kind| kind.is_ordered() || kind == TypeKind::Category)
    };
    let giver = clause.goals().into_iter().chain([clause.head.clone()]).find(is_value)?;
    Some(giver.predicate()?.name.name().trim_start_matches("has_"))
        .filter(|name| !name.ends_with("_in") && !name.ends_with("_by") && !name.ends_with("_to"))
}

/// `ring_size` gives `RingSize`. A name that is too short, or ends in a digit, could clash with another.
fn stem(type_name: &str) -> Option<String> {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let stem: String = type_name.split('_').map(capitalised).collect();
    let is_usable = stem.starts_with(starts_variable)
        && stem.chars().all(continues_name)
        && !stem.ends_with(|c: char| c.is_ascii_digit());
    (is_usable && stem.chars().count() > 1 && !type_name.starts_with(Types::UNNAMED)).then_some(stem)
}
