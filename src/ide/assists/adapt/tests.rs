use itertools::Itertools;

use super::{Job, Work};
use crate::engine::Cancel;
use crate::ide::diagnostics::{self, Pass};
use crate::ide::fixture::Fixture;
use crate::learn::evaluate::Confusion;
use crate::learn::{self, Goal, Problem, Request};
use crate::task::{Algorithm, Severity};

const CARS: &str = "\
has_car(t1, car1). has_car(t1, car2). has_car(t2, car3). has_car(t3, car4). has_car(t4, car5). has_car(t4, car6).
colour(car1, red). colour(car2, blue). colour(car3, red). colour(car4, blue). colour(car5, red). colour(car6, blue).
short(car1). short(car3). short(car4). short(car6). weight(car1, 3). weight(car2, 5). weight(car5, 9).
unrelated(x, y).
";
const TRAINS: &str = "pos(east(t1)). pos(east(t2)).\nneg(east(t3)). neg(east(t4)).\n";
const FAMILY: &str = "parent(ann, bob). parent(bob, cy). parent(bob, di).\n";

#[test]
fn a_generated_bias_loads_cleanly_and_learns() {
    for text in [
        format!("{CARS}$0{TRAINS}"),
        format!("%! bk.pl\n{CARS}%! exs.pl\n$0{TRAINS}"),
        format!("%! bias.pl\nhead_pred(east,1).\ntype(east,(train,)).\n%! bk.pl\n{CARS}%! exs.pl\n$0{TRAINS}"),
        format!("%! t.b\n{CARS}%! t.f\n$0east(t1). east(t2).\n%! t.n\neast(t3). east(t4).\n"),
        format!(":- begin_bg.\n{CARS}:- end_bg.\n:- begin_in_pos.\n$0east(t1). east(t2).\n:- end_in_pos.\n:- begin_in_neg.\neast(t3). east(t4).\n:- end_in_neg.\n"),
        "%! bk.pl\nhead([H|_], H).\ntail([_|T], T).\n%! exs.pl\n$0pos(second([a,b], b)). pos(second([c,d,e], d)). neg(second([a,b], a)). neg(second([c,d,e], e)).".into(),
    ] {
        let after = Fixture::new(&text).after("Generate");
        let (task, shown) = (&after.analysis.task, after.analysis.task.files.iter().map(|file| file.source.text()).join("\n"));
        let findings = diagnostics::of_task(&after.analysis, Pass::Quick).iter().filter(|found| found.severity != Severity::Hint);
        assert_eq!(findings.map(|found| &found.message).collect_vec(), [""; 0], "{shown}");
        let problem = Problem::new(task, &task.targets[0], &Cancel::default());
        assert!(problem.bias.is_declared && problem.bias.body.iter().all(|mode| !mode.declaration().contains("unrelated")), "{shown}");
        let learned = learn::learn(&problem, Algorithm::Auto, &Request::new(Goal::Definition)).unwrap();
        assert_eq!(Confusion::of(&problem, &learned.clauses, &problem.positives, &problem.negatives).errors(), 0, "{shown}");
        assert!(!after.titles().iter().any(|title| title.starts_with("Generate")));
    }
}

#[test]
fn a_generated_bias_has_constants_for_classes_and_recursion_for_lists() {
    let classes = Fixture::new("red(a). big(b).\n$0pos(class(a, warm)). pos(class(b, cold)). neg(class(a, cold)).\n");
    let head = classes.after("Generate").analysis.task.targets[0].declared.heads[0].declaration();
    assert!(head.starts_with("class(+") && head.contains(", #"), "{head}");
    let lists = Fixture::new(
        "%! bk.pl\nhead([H|_], H).\ntail([_|T], T).\n%! exs.pl\n$0pos(final([a,b], b)). neg(final([a,b], a)).",
    );
    let bias = lists.after("Generate").text_of("bias.pl");
    assert!(bias.contains("\nenable_recursion.") && bias.contains("direction(final,(in,out))."), "{bias}");
}

#[test]
fn the_closed_world_is_written_out_in_every_layout() {
    let modes = ":- modeh(1, p(+t)).\n:- modeb(1, q(+t)).\nq(a). q(b). q(c).\n";
    for (text, file, written) in [
        ("q(a). q(b). q(c).\n$0pos(p(a)).\n".to_owned(), "main.pl", "neg(p(b)).\nneg(p(c)).\n"),
        (format!("%! t.b\n{modes}%! t.f\n$0p(a).\n"), "t.n", "p(b).\np(c).\n"),
        (
            format!("{modes}:- begin_in_pos.\n$0p(a).\n:- end_in_pos.\n"),
            "main.pl",
            ":- begin_in_neg.\np(b).\np(c).\n:- end_in_neg.\n",
        ),
        (format!("{modes}$0p(a).\n"), "main.pl", ":- p(b).\n:- p(c).\n"),
        (
            "foil_predicates([p/1, q/1]).\nfoil_cwa(true).\nq(a). q(b). q(c).\n$0p(a).\n".into(),
            "main.pl",
            "p(c) :- fail.\n",
        ),
    ] {
        let before = Fixture::new(&text);
        let after = before.after("Write out closed-world negatives");
        assert!(after.text_of(file).ends_with(written), "{}", after.text_of(file));
        let [old, new] = [&before, &after].map(|fixture| fixture.analysis.task.targets[0].examples.clone());
        assert_eq!((&old.positives, &old.negatives, None), (&new.positives, &new.negatives, new.closed_world));
    }
}

#[test]
fn derived_atoms_are_listed_and_labelled() {
    let rule = "kin(X, Y) :- parent(X, Y).\n";
    let listed =
        Fixture::new(&format!("{FAMILY}pos(kin(ann, bob)).\nneg(kin(bob, ann)).\n$0{rule}")).after("List unlabelled");
    let comments = "% derived: kin(bob, cy)\n% derived: kin(bob, di)\n";
    assert_eq!(
        listed.text_of("main.pl"),
        format!("{FAMILY}pos(kin(ann, bob)).\n{comments}neg(kin(bob, ann)).\n{rule}")
    );
    let labelled = listed.at("main.pl", "derived").after("Label `kin(bob, cy)` as positive");
    let labelled = labelled.at("main.pl", "derived").after("Label `kin(bob, di)` as negative");
    let examples = "pos(kin(ann, bob)).\npos(kin(bob, cy)).\nneg(kin(bob, ann)).\nneg(kin(bob, di)).\n";
    assert_eq!(labelled.text_of("main.pl"), [FAMILY, examples, rule].concat());
}

#[test]
fn the_first_negative_label_is_recorded_in_every_layout() {
    let (rule, modes) = ("kin(X, Y) :- parent(X, Y).\n", ":- modeh(1, kin(+p, +p)).\n:- modeb(1, parent(+p, +p)).\n");
    let listed = "% derived: $0kin(bob, cy)\n";
    for text in [
        format!("{FAMILY}pos(kin(ann, bob)).\n{listed}{rule}"),
        format!("{modes}{FAMILY}kin(ann, bob).\n{listed}{rule}"),
        format!("%! bk.pl\n{FAMILY}%! exs.pl\npos(kin(ann, bob)).\n{listed}"),
        format!("%! t.b\n{modes}{FAMILY}%! t.f\nkin(ann, bob).\n{listed}"),
    ] {
        let after = Fixture::new(&text).after("Label `kin(bob, cy)` as negative");
        let negatives = after.analysis.task.targets[0].examples.written_negatives();
        assert_eq!(negatives.iter().join(" "), "kin(bob, cy)", "{text}");
    }
}

#[test]
fn the_bottom_clause_is_shown_in_a_comment() {
    let modes = ":- modeh(1, kin(+person, +person)).\n:- modeb(*, parent(+person, -person)).\n";
    let after =
        Fixture::new(&format!("{modes}{FAMILY}$0kin(bob, cy).")).after("Show the bottom clause of `kin(bob, cy)`");
    let comment = "\n% Bottom clause of kin(bob, cy) (2 body literals):\n% kin(Person1, Person2) :- parent(Person1, Person2), parent(Person1, _).";
    assert_eq!(after.text_of("main.pl"), format!("{modes}{FAMILY}kin(bob, cy).{comment}"));
}

#[test]
fn each_alternative_covers_what_its_title_says() {
    let fixture = Fixture::new(
        "red(a). red(b). big(a). big(b). round(a). round(b). flat(c).\npos(p(a)). pos(p(b)). neg(p(c)).\n",
    );
    let task = &fixture.analysis.task;
    let job = Job { target: task.targets[0].predicate, work: Work::Alternatives(None) };
    let proposals = job.run(task, &Cancel::default(), &|_| {}).unwrap();
    assert!(proposals.len() > 1 && proposals.iter().map(|proposal| &proposal.title).all_unique());
    for proposal in proposals {
        let after = fixture.edited(&(proposal.place)(task, &fixture.analysis.files).unwrap());
        let Confusion { true_positives, false_positives, .. } =
            after.analysis.confusion(&after.analysis.task.targets[0]);
        assert!(proposal.title.contains(&format!("(+{true_positives} positive")), "{}", proposal.title);
        assert!(proposal.title.contains(&format!(", +{false_positives} negative")), "{}", proposal.title);
    }
}

#[test]
fn no_alternative_has_a_literal_that_it_can_do_without() {
    for text in [&format!("{CARS}{TRAINS}"), include_str!("../../../../examples/family.pl")] {
        let fixture = Fixture::new(text);
        let task = &fixture.analysis.task;
        let job = Job { target: task.targets[0].predicate, work: Work::Alternatives(None) };
        for proposal in job.run(task, &Cancel::default(), &|_| {}).unwrap() {
            let after = fixture.edited(&(proposal.place)(task, &fixture.analysis.files).unwrap());
            let written = after.analysis.task.clauses.last().unwrap();
            for literal in after.analysis.literal_spans(written) {
                let actions = crate::ide::actions(&after.analysis, after.file, literal);
                assert!(actions.iter().all(|action| !action.title.starts_with("Remove")), "{}", proposal.title);
            }
        }
    }
}
