//! The tree-sitter grammar, held to the reader.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use hornsmith::logic::Clause;
use hornsmith::syntax::concrete::ConcreteTree;
use hornsmith::syntax::{ItemKind, Source, Span, write_clause};

use crate::common::seeds;
use crate::generate;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> =
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

/// The grammar's own test inputs and the project's Prolog files. Not all are valid.
pub fn samples() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &PathBuf| std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let mut samples = Vec::new();
    for corpus in files_under(&root.join("grammar/test/corpus")).iter().map(read) {
        let inputs = corpus.split("===\n").filter_map(|section| section.split_once("\n---"));
        samples.extend(inputs.map(|(input, _tree)| input.to_owned()));
    }
    let is_prolog =
        |path: &&PathBuf| path.extension().is_some_and(|end| ["pl", "b", "f", "n"].iter().any(|it| end == *it));
    for folder in ["examples", "src/engine/solver/library", "tests/oracle/cases"] {
        samples.extend(files_under(&root.join(folder)).iter().filter(is_prolog).map(read));
    }
    samples
}

#[test]
fn both_parsers_find_the_same_clauses() {
    let generated = seeds(2000).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let clause = Clause::new(crate::common::term("p"), vec![generate::term(rng, 3)]);
        format!("{}\nnext.\n", write_clause(&clause, &[]))
    });
    let (mut compared, mut wrong) = (0, Vec::new());
    for text in samples().into_iter().chain(generated) {
        let source = Source::new(&text);
        if text.starts_with('#') || source.items().any(|item| matches!(item.kind, ItemKind::Invalid(_))) {
            continue;
        }
        let tree = ConcreteTree::parse(&text, 0).unwrap();
        let mut cursor = tree.root().walk();
        let clauses = tree.root().named_children(&mut cursor).filter(|node| !node.kind().ends_with("comment"));
        let spans: Vec<Span> = clauses.map(|node| tree.span(node)).collect();
        if spans != source.clause_spans(Span::new(0, text.len())) {
            wrong.push(text);
        }
        compared += 1;
    }
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} samples differ: {:#?}", wrong.len(), &wrong[..wrong.len().min(20)]);
    assert!(compared > 2020);
}

#[test]
fn an_unfinished_clause_has_a_tree_up_to_the_cursor() {
    let text = "p(X) :- q(X, ";
    let tree = ConcreteTree::parse(text, 100).unwrap();
    let path = tree.path_to(100 + text.len());
    let kinds: Vec<&str> = path.iter().map(|node| node.kind()).collect();
    assert_eq!(kinds, ["source_file", "rule", "compound", "arguments", "unfinished"]);
    assert_eq!(tree.span(path[2]), Span::new(108, 113));
}

#[test]
fn a_leading_hash_is_an_operator() {
    let tree = ConcreteTree::parse("#a.", 0).unwrap();
    assert_eq!(tree.root().child(0).unwrap().kind(), "fact");
}
