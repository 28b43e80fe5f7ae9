//! What is exported gives `predict`'s answers, on random tables and theories.

use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;
use rusqlite::types::ValueRef;
use serde_json::Value;

use crate::folder::Folder;

const CUSTOMERS: usize = 25;
/// Text that would be code if it were not quoted.
const WORDS: [&str; 6] = ["north", "O'Brien", "a\"); DROP TABLE x; --", "é\\n{0}", "7", "007"];
const HEADERS: [[&str; 4]; 2] =
    [["id", "Age", "region \"x\"; --", "joined"], ["customer_id", "total", "status", "shipped"]];

/// Tests of the customer `C`. `@` stands for a number, `$` for a word, and `#` makes a variable's name unique.
const CONDITIONS: [&str; 21] = [
    "age(C, A#), A# > @",
    "age(C, A#), A# =< @.5",
    "age(C, @)",
    "region_x(C, $)",
    "region_x(C, R#), R# \\= $",
    "region_x(C, R#), memberchk(R#, [$, $, 7])",
    "region_x(C, R#), number(R#)",
    "joined(C, D#), D# @< date(2024, 1, 1@)",
    "\\+ age(C, _)",
    "\\+ (age(C, A#), A# < @)",
    "\\+ (customer_id(O#, C), \\+ status(O#, $))",
    "customer_id(O#, C), shipped(O#, S#), joined(C, D#), S# @>= D#",
    "customer_id(O#, C), total(O#, T#), age(C, A#), T# - 1 < A# / 2",
    "aggregate_all(count, (customer_id(O#, C), status(O#, $)), N#), N# >= 1",
    "aggregate_all(sum(T#), (customer_id(O#, C), total(O#, T#)), N#), N# < @",
    "aggregate_all(max(T#), (customer_id(O#, C), total(O#, T#)), N#), N# > @",
    "aggregate_all(min(T#), (customer_id(O#, C), total(O#, T#)), N#), N# < @",
    "age(C, A#), aggregate_all(sum(A#), customer_id(_, C), N#), N# > @",
    "aggregate_all(count, notable(C, _), N#), N# > 1",
    "(age(C, A#), A# < @ ; region_x(C, $) ; \\+ notable(C, _))",
    "quiet(C)",
];
const HELPERS: &str = "notable(C, O) :- customer_id(O, C), total(O, T), T > @.
    notable(C, O) :- customer_id(O, C), status(O, $).
    quiet(C) :- age(C, A), A > @, !, \\+ customer_id(_, C).\nquiet(C) :- region_x(C, _).\n";
/// `?` stands for conditions.
const CLAUSES: [&str; 6] = [
    "class(C, $) :- ?, !.",
    "class(C, $) :- ?.",
    "class(C, L) :- ?, !, L = @.",
    "class(C, L) :- ?, customer_id(O, C), status(O, L).",
    "class(C, L) :- ?, customer_id(O, C), !, status(O, L).",
    "class(C, _) :- ?, !, fail.",
];

struct Case {
    folder: Folder,
    theory: String,
    tables: [Vec<[String; 4]>; 2],
    expected: Vec<Option<String>>,
}

fn fill(template: &str, random: &mut Rng) -> String {
    let piece = |c: char| match c {
        '@' if !template.contains("@<") && !template.contains("@>") => random.u8(..10).to_string(),
        '$' => hornsmith::logic::Value::atom(WORDS[random.usize(..WORDS.len())]).to_string(),
        other => other.to_string(),
    };
    template.chars().map(piece).collect::<String>().replace("1@", "15")
}

fn theory(random: &mut Rng) -> String {
    let mut text = format!("% hornsmith: target customers.class\n{}", fill(HELPERS, random));
    for _ in 0..random.usize(1..6) {
        let clause = fill(CLAUSES[random.usize(..CLAUSES.len())], random);
        let condition = |number: usize| {
            fill(CONDITIONS[random.usize(..CONDITIONS.len())], random).replace('#', &number.to_string())
        };
        text += &(clause.replace('?', &(0..2).map(condition).join(", ")) + "\n");
    }
    text + if random.bool() { "class(_, other).\n" } else { "" }
}

fn row(first: usize, random: &mut Rng) -> [String; 4] {
    let number = format!("{}{}", random.u8(..10), ["", ".0", ".25"][random.usize(..3)]);
    let cells = [number, WORDS[random.usize(..WORDS.len())].into(), format!("2024-01-{:02}", random.u8(1..30))];
    let [a, b, c] = cells.map(|cell| if random.u8(..5) == 0 { ["", "NA"][random.usize(..2)].into() } else { cell });
    [first.to_string(), a, b, c]
}

fn cases() -> impl Iterator<Item = Case> {
    (0..40).map(|seed| {
        let (random, folder) = (&mut Rng::with_seed(seed), Folder::new("%! shop/.keep\n"));
        let customers = (1..=CUSTOMERS).rev().map(|id| row(id, random)).collect_vec();
        let tables = [customers, (0..50).map(|_| row(random.usize(1..=CUSTOMERS), random)).collect()];
        for ((name, header), rows) in ["customers", "orders"].iter().zip(HEADERS).zip(&tables) {
            let mut writer = csv::Writer::from_path(folder.path(&format!("shop/{name}.csv"))).unwrap();
            writer.write_record(header).unwrap();
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
        }
        let theory = theory(random);
        folder.write("theory.txt", &theory);
        let rows = folder.json("predict shop --theory theory.txt");
        let expected =
            rows.as_array().unwrap().iter().map(|row| row["prediction"].as_str().map(String::from)).collect();
        Case { folder, theory, tables, expected }
    })
}

impl Case {
    fn export(&self, language: &str) -> String {
        self.folder.output(&format!("export shop --theory theory.txt --to {language}"))
    }

    /// Runs a program in the case's folder that prints the predictions as JSON.
    fn check(&self, program: &str, arguments: &[&str]) {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(self.folder.path(""))
            .env("LC_ALL", "C.UTF-8")
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).lines().find(|line| !line.starts_with("Warning")),
            None,
            "{}",
            self.theory
        );
        assert_eq!(
            serde_json::from_slice::<Value>(&output.stdout).unwrap(),
            serde_json::json!(self.expected),
            "{}",
            self.theory
        );
    }
}

#[test]
fn sql_agrees_whether_the_database_has_types_or_text() {
    let mut labels = Vec::new();
    for (case, affinity) in cases().zip(["TEXT", "NUMERIC"].iter().cycle()) {
        let (sql, database) = (case.export("sql"), rusqlite::Connection::open_in_memory().unwrap());
        for ((name, header), rows) in ["customers", "orders"].iter().zip(HEADERS).zip(&case.tables) {
            let [a, b, c, d] = header.map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
            database
                .execute(&format!("CREATE TABLE {name} ({a} {affinity}, {b} {affinity}, {c} TEXT, {d} TEXT)"), [])
                .unwrap();
            for row in rows {
                let cells =
                    row.each_ref().map(|cell| Some(cell).filter(|cell| *affinity == "TEXT" || !cell.is_empty()));
                database.execute(&format!("INSERT INTO {name} VALUES (?, ?, ?, ?)"), cells).unwrap();
            }
        }
        let text = |value: ValueRef| {
            value.as_str().map(String::from).or_else(|_| value.as_i64().map(|int| int.to_string())).ok()
        };
        let mut statement = database.prepare(&sql).unwrap_or_else(|error| panic!("{error}\n{sql}"));
        let rows =
            statement.query_map([], |row| Ok((text(row.get_ref(0)?), text(row.get_ref("prediction")?)))).unwrap();
        let (keys, predictions): (Vec<_>, Vec<_>) = rows.map(Result::unwrap).unzip();
        assert_eq!(predictions, case.expected, "{}\n{sql}", case.theory);
        assert_eq!(keys[0], Some(CUSTOMERS.to_string()));
        labels.extend(predictions);
    }
    assert!(labels.iter().unique().count() > WORDS.len());
}

#[test]
#[ignore = "needs python3"]
fn python_agrees() {
    let script = "import csv, json, rules
read = lambda name: csv.DictReader(open(f'shop/{name}.csv', newline=''))
print(json.dumps([None if label is None else str(label) for label in rules.predict(read('customers'), {'orders': read('orders')})]))";
    for case in cases() {
        case.folder.write("rules.py", case.export("python"));
        case.check("python3", &["-S", "-c", script]);
    }
}

#[test]
#[ignore = "needs swipl"]
fn swi_prolog_agrees() {
    let goal = "findall(J, (id(C, _), (class(C, L) -> format(string(T), '~w', [L]), format(string(J), '~q', [T]) ; J = null)), Js), write(Js)";
    for case in cases() {
        case.folder.write("all.pl", case.export("prolog"));
        case.check("swipl", &["-f", "none", "-q", "-g", goal, "-t", "halt", "all.pl"]);
    }
}

#[test]
fn what_cannot_be_expressed_is_refused_by_name() {
    let folder = Folder::new("%! t.csv\nid,next,name,day\n1,2,ann,31/01/2024\n2,,bob,30/01/2024\n");
    for (theory, reason) in [
        ("class(R, a) :- ends(R).\nends(R) :- next(R, S), ends(S).", "`ends/1` is recursive"),
        ("class(R, a) :- name(R, N), atom_length(N, 3).", "`atom_length/2`"),
        ("class(R, a) :- day(R, _).", "`day` has dates such as `31/01/2024`"),
        ("class(R, L) :- name(R, _).", "`L` has no value"),
    ] {
        folder.write("theory.txt", theory);
        let (code, printed, messages) = folder.run("export t.csv --theory theory.txt --to sql");
        assert!(code == 2 && printed.is_empty() && messages.contains(reason), "{messages}");
    }
}

#[test]
fn the_tutorial_goes_from_tables_to_sql() {
    let (folder, shop) = (Folder::new(""), crate::root().join("examples/shop"));
    let run = |arguments: &str, month: &str| {
        crate::run(crate::hornsmith(arguments).arg(shop.join(month)).current_dir(folder.path(""))).1
    };
    let theory = run("learn --target churned", "history");
    folder.write("churn.pl", &theory);
    let sql = run("export --theory churn.pl --to sql", "next_month");
    assert!(["sum(value)", "'late') >= 3", "NOT EXISTS"].iter().all(|part| sql.contains(part)), "{theory}{sql}");
    let rows = run("predict --theory churn.pl", "next_month");
    assert_eq!(rows.lines().filter(|row| row.contains(",yes,")).map(|row| &row[..3]).collect_vec(), ["607"]);
}
