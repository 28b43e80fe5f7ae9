//! `eval --compare`.

use serde_json::Value;

use crate::classic_tasks::{Concept, Shape};

/// What the program prints for a task with this text.
pub fn hornsmith(text: &str, command: &str, flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.pl");
    std::fs::write(&path, text).unwrap();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_hornsmith"))
        .arg(command)
        .arg(path)
        .args(flags)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_table_has_a_row_for_each_learner_that_fits() {
    let table = hornsmith(include_str!("../../examples/family.pl"), "eval", &["--compare", "--folds", "2"]);
    let learners: Vec<&str> = table.lines().skip(3).map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(learners, ["auto", "foil", "progol", "golem", "cigol", "baseline"]);
    assert!(table.ends_with("left out: cn2, aq, id3, c45.\n"), "{table}");
}

#[test]
fn every_learner_is_scored_on_every_example_as_json() {
    let text = hornsmith(crate::classic_tasks::TENNIS, "eval", &["--compare", "--folds", "2", "--format", "json"]);
    let rows: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(rows.len(), 9);
    for row in rows {
        assert_eq!(["tp", "fn", "tn", "fp"].map(|key| row[key].as_u64().unwrap()).iter().sum::<u64>(), 14);
        assert!(["accuracy", "clauses", "literals", "seconds"].iter().all(|key| row[key].is_number()), "{row}");
    }
}

#[test]
fn a_row_is_held_out_with_its_wrong_labels() {
    let concept = Concept::new(0, 90, Shape { has_labels: true, noise: 0.3, ..Shape::default() });
    let facts = concept.facts.lines().filter(|fact| {
        concept.training.contains(&fact[fact.find('(').unwrap()..=fact.find([',', ')']).unwrap()].replace(')', ","))
    });
    let text = facts.collect::<Vec<_>>().join("\n") + "\n" + &concept.training;
    let counts: Value =
        serde_json::from_str(&hornsmith(&text, "eval", &["--algorithm", "c45", "--folds", "3", "--format", "json"]))
            .unwrap();
    // A list gives each row one label, so each miss is also one false positive.
    assert!(counts["fn"] != 0 && counts["fn"] == counts["fp"], "{counts}");
}
