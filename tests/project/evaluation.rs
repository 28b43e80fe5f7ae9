//! The figures of `eval`.

use serde_json::Value;

use crate::folder::{Folder, each};

fn counts<const N: usize>(scores: &Value, keys: [&str; N]) -> [u64; N] {
    keys.map(|key| scores[key].as_u64().unwrap_or_else(|| panic!("no count {key} in {scores}")))
}

#[test]
fn a_test_set_brings_its_own_facts() {
    let folder = Folder::new(
        "%! task/task.pl\nred(a). red(b). blue(c).\npos(t(a)). pos(t(b)). neg(t(c)).
        %! test.txt\nred(d). blue(e).\npos(t(d)). neg(t(e)).
        %! test/bk.pl\nred(a). red(d). blue(e).\n%! test/exs.pl\npos(t(d)). neg(t(e)).
        %! triple/t.b\nred(d). blue(e).\n%! triple/t.f\nt(d).\n%! triple/t.n\nt(e).",
    );
    for test in ["test.txt", "test", "triple", "triple/t.f"] {
        let scores = folder.json(&format!("eval task --test {test}"));
        assert_eq!(counts(&scores, ["tp", "fn", "tn", "fp"]), [1, 0, 1, 0], "{test}");
    }
}

#[test]
fn cross_validation_sees_nothing_of_the_written_theory() {
    let (facts, examples) = (each(0..20, "a(p@). a(n@)."), each(0..20, "pos(t(p@)). neg(t(n@))."));
    let theory = format!("t(X) :- t_1(X).\n{}", each(0..20, "t_1(p@)."));
    for fixture in [
        format!("%! bk.pl\n{facts}%! exs.pl\n{examples}%! hypothesis.pl\n{theory}"),
        format!("%! task.pl\n{facts}{examples}{theory}"),
    ] {
        let folder = Folder::new(&fixture);
        assert_eq!(folder.json("eval .")["accuracy"], 1.0);
        assert_eq!(folder.json("eval . --folds 4")["accuracy"], 0.5);
    }
}
