//! What the classic learners print runs in SWI-Prolog with the predictions that we report.

use hornsmith::logic::Value;
use hornsmith::task::Algorithm;
use itertools::Itertools;

use crate::classic_compare::hornsmith;
use crate::classic_relations::ANY_GRANDPARENT;
use crate::classic_tasks::*;

/// A flag and a size that rules define. With its cut, `size/2` holds of `small` for every row.
const RULES: &str = "
tall(R) :- height(R, H), H > 100.
size(R, big) :- weight(R, W), W > 45, !.
size(_, small).
";

/// Learns from `background` and `examples`, then asks both Prologs about `atoms`.
fn check(background: &str, examples: &str, algorithm: Algorithm, atoms: &[Value]) {
    let text = format!("{background}{examples}");
    let problem = problem(&text);
    let (clauses, printed) =
        (definition(&problem, algorithm).clauses, hornsmith(&text, "learn", &["--algorithm", algorithm.name()]));
    let ours = problem.proved_with(&clauses, atoms);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("program.pl");
    let main = "main :- forall(asked(Atom), (call(Atom) -> write(1) ; write(0))).";
    let asked = atoms.iter().map(|atom| format!("asked({atom}).")).join("\n");
    std::fs::write(&path, format!("{background}\n{printed}\n{asked}\n{main}\n")).unwrap();
    let output = std::process::Command::new("swipl")
        .args(["-f", "none", "-q", "-g", "main", "-t", "halt"])
        .arg(path)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{printed}");
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        (0..atoms.len()).map(|at| u8::from(ours[at])).join(""),
        "{printed}"
    );
    assert!(!ours.is_clear() && !ours.is_full(), "{printed}");

    // The learners count on their own table, not by running the clauses.
    let right: Option<usize> = printed
        .lines()
        .filter(|line| line.contains(" right, ") && !line.contains("fail"))
        .map(|line| line.rsplit("% ").next()?.split(' ').next()?.parse::<usize>().ok())
        .sum();
    for (stated, rule) in printed.lines().tuple_windows().filter(|(_, rule)| rule.contains("!, fail.")) {
        let counts = rule.rsplit("% ").next().unwrap().split(' ').filter_map(|word| word.parse::<f64>().ok());
        let (right, wrong) = counts.collect_tuple().unwrap();
        assert_eq!(
            stated,
            format!("% hornsmith: confidence {:.2}", (right + 1.0) / (right + wrong + 2.0)),
            "{printed}"
        );
    }
    if algorithm == Algorithm::Id3 || printed.contains('!') {
        assert_eq!(right, Some(confusion(&problem, &clauses).true_positives), "{printed}");
    }
}

#[test]
#[ignore = "needs swipl"]
fn rules_over_attributes_predict_alike_in_swi_prolog() {
    for (seed, algorithm) in (0..8).cartesian_product(ATTRIBUTE_LEARNERS) {
        let shape = Shape { has_labels: seed & 1 == 1, is_wide: seed & 2 == 2, gaps: 0.1, noise: 0.05 };
        let concept = Concept::new(seed, 200, shape);
        let settings = format!("% hornsmith: ordered {}\n", if seed & 4 == 4 { "on" } else { "off" });
        let atom = |(row, class)| {
            if shape.has_labels { format!("class(r{row}, c{class})") } else { format!("target(r{row})") }
        };
        let atoms =
            (0..400).cartesian_product(0..3).map(|pair| term(&atom(pair)).as_value().unwrap()).dedup().collect_vec();
        check(
            &(concept.facts + if shape.is_wide { "" } else { RULES }),
            &(settings + &concept.training),
            algorithm,
            &atoms,
        );
    }
}

#[test]
#[ignore = "needs swipl"]
fn generalisations_and_invented_predicates_predict_alike_in_swi_prolog() {
    let (family, names) = (Family::new(5), ["mother", "father"]);
    let (text, facts) = (family.task(names, ANY_GRANDPARENT), family.facts(names));
    let problem = problem(&text);
    for algorithm in [Algorithm::Golem, Algorithm::Cigol] {
        check(&facts, &text[facts.len()..], algorithm, &[&problem.positives[..], &problem.negatives].concat());
    }
}
