//! The arguments of the call being typed.

use std::ops::Range;

use itertools::Itertools;
use tree_sitter::Node;

use super::selection::clause_before;
use crate::ide::db::modes::declared_modes;
use crate::ide::db::reference;
use crate::logic::{Predicate, Symbol, Term};
use crate::syntax::concrete::ConcreteTree;
use crate::syntax::{NodeKind, Source, Span, Style, Writer, quote_atom, read_term};
use crate::task::{FileId, FileRole, Mode, Task, Types, WrittenClause};

/// An argument that stands in for a parameter is cut after this many bytes.
const MAX_SAMPLE_BYTES: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignatureHelp {
    pub signatures: Vec<Signature>,
    pub active_signature: usize,
    pub active_parameter: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub label: String,
    /// Bytes of `label`.
    pub parameters: Vec<Range<usize>>,
    pub meaning: Option<&'static str>,
}

/// For the innermost call around the cursor whose name is known.
pub fn signature_help(task: &Task, file: FileId, offset: usize) -> Option<SignatureHelp> {
    let (source, clause) = (&task.files[file].source, clause_before(task, file, offset)?);
    // With the text after the cursor left out, the calls around it are the unfinished ones.
    let tree = ConcreteTree::parse(&source.slice(Span::new(clause.start, offset)), clause.start)?;
    let last_children = std::iter::successors(Some(tree.root()), |node| {
        node.children(&mut node.walk()).filter(|child| !child.is_extra() && child.kind() != "unfinished").last()
    });
    last_children.collect_vec().into_iter().rev().find_map(|node| {
        let (functor, arguments) = (node.child_by_field_name("functor")?, node.child_by_field_name("arguments")?);
        let children = arguments.children(&mut arguments.walk()).collect_vec();
        children.iter().all(|child: &Node| child.kind() != ")").then_some(())?;
        let name = read_term(&source.slice(tree.span(functor))).ok()?.root.to_term().as_atom()?;
        let signatures = signatures(task, file, name);
        let active_parameter = children.iter().filter(|child| child.kind() == ",").count();
        let written = written_arity(source, clause, tree.span(functor));
        let arities = || signatures.iter().map(|signature| signature.parameters.len());
        let exact = arities().position(|arity| Some(arity) == written);
        let active_signature = exact.or_else(|| arities().position(|arity| arity > active_parameter)).unwrap_or(0);
        (!signatures.is_empty()).then_some(SignatureHelp { signatures, active_signature, active_parameter })
    })
}

/// How many arguments the call has, if its clause is finished.
fn written_arity(source: &Source, clause: Span, functor: Span) -> Option<usize> {
    source.sentence(clause)?.root.descendants().find_map(|node| match &node.kind {
        NodeKind::Compound { name_span, args, .. } if *name_span == functor => Some(args.len()),
        _ => None,
    })
}

/// By arity.
fn signatures(task: &Task, file: FileId, name: Symbol) -> Vec<Signature> {
    let is_bias = task.files[file].role == FileRole::AnswerSet;
    let own = task.program.predicates().iter().filter(|own| own.name == name && own.arity() > 0 && !is_bias);
    let mut signatures = own.flat_map(|&predicate| of_own_predicate(task, predicate)).unique().collect_vec();
    for entry in reference::entries_named(name, is_bias).filter(|entry| entry.predicate.arity() > 0) {
        if is_bias || task.program.definition(entry.predicate).is_none() {
            signatures.push(Signature { meaning: Some(entry.meaning), ..signature(name, &entry.parameters) });
        }
    }
    signatures.sort_by_key(|signature| signature.parameters.len());
    signatures
}

/// Its declared modes, or else its inferred types, an example, a rule's head or its first fact.
fn of_own_predicate(task: &Task, predicate: Predicate) -> Vec<Signature> {
    let is_telling = |mode: &&Mode| {
        mode.goal.predicate() == Some(predicate) && mode.slots.iter().any(|slot| slot.type_name.is_some())
    };
    let arguments = |mode: &Mode| {
        let write = |arg: &Term| Mode { goal: arg.clone(), ..mode.clone() }.declaration().replace('?', "");
        mode.goal.args().iter().map(write).collect_vec()
    };
    let declared =
        declared_modes(task).filter(is_telling).map(|mode| signature(predicate.name, &arguments(mode))).collect_vec();
    if !declared.is_empty() {
        return declared;
    }
    let write =
        |arg: &Term, names: &[String]| Writer::new(Style::Source, names).cut_at(MAX_SAMPLE_BYTES).write(arg, 999);
    let inferred = || {
        let types = task.types(task.target(predicate).or(task.targets.first())?).signature(predicate)?;
        let is_named = types.iter().all(|name| !name.name().starts_with(Types::UNNAMED));
        is_named.then(|| types.iter().map(|name| name.name().to_owned()).collect_vec())
    };
    let from_rule = || {
        let rules = task.clauses.iter().filter(|written| written.clause.predicate() == Some(predicate));
        let named = |written: &&WrittenClause| {
            let args = written.clause.head.args();
            args.iter()
                .filter_map(Term::as_var)
                .filter(|&var| written.variables.get(var as usize).is_some_and(|name| name != "_"))
                .unique()
                .count()
        };
        let written = rules.rev().max_by_key(named)?;
        Some(written.clause.head.args().iter().map(|arg| write(arg, &written.variables)).collect_vec())
    };
    let from_fact = || {
        let relation = task.program.definition(predicate)?.relations().next()?;
        relation.columns().iter().map(|column| Some(write(&Term::from(*column.first()?), &[]))).collect()
    };
    let from_example = || {
        let example = task.target(predicate)?.examples.positives.first()?;
        Some(example.args().iter().map(|&arg| write(&arg.into(), &[])).collect())
    };
    let parameters = inferred().or_else(from_example).or_else(from_rule).or_else(from_fact);
    vec![signature(predicate.name, &parameters.unwrap_or_else(|| vec!["_".into(); predicate.arity()]))]
}

fn signature(name: Symbol, parameters: &[impl AsRef<str>]) -> Signature {
    let mut label = format!("{}(", quote_atom(name));
    let mut ranges = Vec::new();
    for parameter in parameters.iter().map(AsRef::as_ref) {
        label.push_str(if ranges.is_empty() { "" } else { ", " });
        ranges.push(label.len()..label.len() + parameter.len());
        label.push_str(parameter);
    }
    Signature { label: label + ")", parameters: ranges, meaning: None }
}
