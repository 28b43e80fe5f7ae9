//! `predict`.

use crate::folder::Folder;

const THEORY: &str = "%! theory.pl\n% hornsmith: confidence 0.9\nclass(R, big) :- size(R, S), S > 3, !.
    class(R, red) :- colour(R, red), !.\n% hornsmith: confidence 0.6\nclass(_, other).\n";

#[test]
fn each_row_gets_its_label_confidence_and_rule() {
    let folder = Folder::new(&format!("{THEORY}%! new.csv\ncolour,size,rule\nred,5,x\nred,NA,\n,,\nunseen,1,\n"));
    assert_eq!(
        folder.output("predict new.csv --theory theory.pl"),
        "colour,size,input_rule,prediction,confidence,rule
red,5,x,big,0.9,\"class(R, big) :- size(R, S), S > 3, !.\"
red,NA,,red,,\"class(R, red) :- colour(R, red), !.\"
,,,other,0.6,\"class(_, other).\"
unseen,1,,other,0.6,\"class(_, other).\"
"
    );
}

#[test]
fn a_single_row_is_enough_though_any_column_looks_like_its_key() {
    let folder = Folder::new(&format!("{THEORY}%! new.csv\ncolour,size\nred,\n"));
    assert_eq!(folder.json("predict new.csv --theory theory.pl")[0]["prediction"], "red");
}

#[test]
fn a_theory_with_no_clause_answers_no_row() {
    let folder = Folder::new("%! theory.pl\n% hornsmith: target class\n%! new.csv\ncolour,size\nred,1\n");
    assert!(folder.output("predict new.csv --theory theory.pl").ends_with("\nred,1,,,\n"));
}

#[test]
fn a_missing_column_is_an_error_that_names_it() {
    let folder =
        Folder::new(&format!("{THEORY}%! new.csv\ncolour,weight\nred,5\n%! named.txt\nclass(R, a) :- name(R, ann)."));
    for (theory, column) in [("theory.pl", "`size`"), ("named.txt", "`name`")] {
        let (code, printed, messages) = folder.run(&format!("predict new.csv --theory {theory}"));
        assert!(code == 2 && printed.is_empty() && messages.contains(column), "{messages}");
    }
}

#[test]
fn a_row_whose_proof_raises_an_error_gets_no_label() {
    let folder = Folder::new(&format!("{THEORY}%! new.csv\ncolour,size\nred,5\nred,huge\n"));
    let (code, printed, messages) = folder.run("predict new.csv --theory theory.pl");
    assert!(code == 1 && printed.ends_with("red,huge,,,\n") && messages.contains("on line 3"), "{printed}{messages}");
}

#[test]
fn a_formula_stays_text() {
    let folder = Folder::new("%! t.csv\nnote,n\n=1+1,-2\n@x,+\n-cmd|a,1e+5\n%! theory.pl\nclass(_, '=evil()').");
    let printed = folder.output("predict t.csv --theory theory.pl");
    let starts: Vec<&str> = printed.lines().skip(1).map(|line| line.split(",,").next().unwrap()).collect();
    assert_eq!(starts, ["'=1+1,-2,'=evil()", "'@x,+,'=evil()", "'-cmd|a,1e+5,'=evil()"]);
}

#[test]
fn facts_with_no_examples_give_the_atoms_that_the_theory_proves() {
    let folder = Folder::new(
        "%! facts.pl\nparent(a, b). parent(b, c). parent(b, d). male(c).
        %! theory.txt\ngranddaughter(X, Y) :- \\+ male(X), step(Y, Z), step(Z, X), !.\nstep(X, Y) :- parent(X, Y).",
    );
    let atoms = folder.json("predict facts.pl --theory theory.txt");
    assert_eq!(atoms.as_array().unwrap().iter().map(|row| &row["atom"]).collect::<Vec<_>>(), ["granddaughter(d, a)"]);
}
