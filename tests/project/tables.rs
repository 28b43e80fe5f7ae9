//! Tables as people save them.

use itertools::Itertools;

use crate::folder::Folder;

/// The cells of 30 rows, whose class is `big` if the weight is above 1015.
fn rows() -> Vec<[String; 4]> {
    let row = |n: usize| {
        let class = if n > 15 { "big" } else { "small" };
        [
            ["red", "dark blue"][n % 2].into(),
            format!("{}.5", 1000 + n),
            format!("2024-01-{:02}", n * 7 % 28 + 1),
            class.into(),
        ]
    };
    (0..30).map(row).collect()
}

fn table(header: &str, separator: &str, spell: impl Fn(usize, &str) -> String) -> String {
    let lines =
        rows().into_iter().map(|row| row.iter().enumerate().map(|(column, cell)| spell(column, cell)).join(separator));
    [header.replace(',', separator)].into_iter().chain(lines).join("\n") + "\n"
}

fn clean() -> String {
    table("colour,net_weight,sold,class", ",", |_, cell| cell.into())
}

fn with(content: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new("");
    folder.write("t.csv", content);
    folder
}

/// The facts of the columns that a theory calls, as `predict` finds them.
fn cells(folder: &Folder, flags: &str) -> Vec<String> {
    folder.write("theory.txt", "seen(R, [C, W, S]) :- colour(R, C), net_weight(R, W), sold(R, S).");
    let rows = folder.json(&format!("predict t.csv --theory theory.txt {flags}"));
    rows.as_array().unwrap().iter().map(|row| row["prediction"].to_string()).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_facts_and_theory() {
    let header = "colour,net_weight,sold,class";
    let dated = |spell: fn(&str, &str, &str) -> String| {
        table(
            header,
            ",",
            |column, cell| if column == 2 { spell(&cell[..4], &cell[5..7], &cell[8..]) } else { cell.into() },
        )
    };
    let utf16: Vec<u8> = format!("\u{feff}{}", clean()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        table(header, ";", |_, cell| cell.replace('.', ",")),
        table(
            header,
            ";",
            |column, cell| if column == 1 { format!("1.{} €", cell[1..].replace('.', ",")) } else { cell.into() },
        ),
        table(header, "\t", |_, cell| cell.into()),
        table(header, ", ", |_, cell| format!("\"{cell}\"")),
        table("Colour ,\"Net\nWeight\",SOLD,Class", ",", |_, cell| format!("\"{cell}\"")),
        format!("\u{feff}{}", clean().replace('\n', "\r\n")),
        clean().replace('\n', "\r"),
        format!("Sales,,,\nExported:,2024-02-01,,\n,,,\n{}\n\n,,,\n", clean().replacen("small\n", "small\n,,,\n\n", 1)),
        format!("sep=;\n{}", clean().replace(',', ";").replace('\n', ";\n")),
        format!("{}Total,30000,,\n", clean()),
        dated(|year, month, day| format!("{day}/{month}/{year}")),
        dated(|year, month, day| format!("{month}/{day}/{year} 9:30")),
        dated(|year, _, day| format!("{day} Jan {year}")),
    ];
    let (expected, theory) = (cells(&with(clean()), ""), with(clean()).learn("t.csv --algorithm c45"));
    assert_eq!(expected[1], r#""['dark blue', 1001.5, date(2024, 1, 8)]""#);
    assert!(theory[0].contains("net_weight"), "{theory:?}");
    for content in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (folder, text) = (with(&content), String::from_utf8_lossy(&content));
        assert_eq!(cells(&folder, ""), expected, "{text}");
        assert_eq!(folder.learn("t.csv --algorithm c45"), theory, "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_by_its_cell() {
    for (content, reason) in [
        (
            &b"sold,class\n2024-01-01,a\n01/02/2024,b\n"[..],
            "line 3, column `sold`: `01/02/2024` may have the day or the month first",
        ),
        (b"size;class\n1.234;a\n", "line 2, column `size`: `1.234` may be a fraction or thousands"),
        (b"a,class\nx,y\nx,y\nx,y,z\nx,y\nx,y\n", "line 4 has 3 cells"),
        (b"a,class\nx,\"y\nx,y\n", "a quote in line 2 is never closed"),
        (b"a,class\ncaf\xe9,y\n", "line 2 is not UTF-8"),
        (b"a,a,class\nx,y,z\n", "two columns are named `a`"),
        (b"", "holds no table"),
        (b"a,class\n", "has a header, but no rows"),
    ] {
        let (code, _, messages) = with(content).run("learn t.csv");
        assert!(code == 2 && messages.contains(reason), "{messages}");
    }
    let folder = with("colour;net_weight;sold\nred;1.234;01/02/2024\n");
    assert_eq!(cells(&folder, "--date-order dmy --decimal-mark comma"), [r#""[red, 1234, date(2024, 2, 1)]""#]);
    assert_eq!(cells(&folder, "--date-order mdy --decimal-mark point"), [r#""[red, 1.234, date(2024, 1, 2)]""#]);
}

#[test]
fn keys_free_text_and_copies_of_the_label_are_pointed_out() {
    let lines = (0..40).map(|n| format!("{n},note {n},{},{},{}", n % 3, n % 2, ["no", "yes"][n % 2]));
    let folder = with(format!("ID,Remark,size,paid,class\n{}", lines.format("\n")));
    let messages = folder.run("learn t.csv --algorithm c45").2;
    for part in ["key         id", "remark (free text)", "`paid` is a copy of `class`"] {
        assert!(messages.contains(part), "{messages}");
    }
    assert!(!folder.learn("t.csv --algorithm c45 --ignore paid").concat().contains("paid"));
}

#[test]
fn a_value_that_is_spelt_in_two_ways_is_pointed_out() {
    let messages = with(clean().replacen("small", "Small.", 1)).run("learn t.csv --algorithm c45").2;
    assert!(messages.contains("line 3, column `class`: `small` and `Small.` count as two values"), "{messages}");
}

#[test]
fn a_table_is_not_formatted_as_prolog() {
    let folder = with("a,b.\nc,d.\n");
    assert_ne!(folder.run("fmt t.csv").0, 0);
    assert_eq!(std::fs::read(folder.path("t.csv")).unwrap(), b"a,b.\nc,d.\n");
}

#[test]
fn a_target_is_named_as_its_header_is_or_gets_a_hint() {
    let folder = with(clean().replace("colour", "Main Colour"));
    assert!(
        folder.output("learn t.csv --algorithm c45 --target MAIN_COLOUR").contains("% hornsmith: target main_colour\n")
    );
    assert!(folder.run("learn t.csv --target clas").2.contains("there is no column `clas`; did you mean `class`?"));
}

const SHOP: &str = "%! shop/customers.csv\nid,age,status\n1,30,left\n2,40,stays\n3,50,stays
    %! shop/orders.csv\nOrder ID,CustomerID,status,sku\n1,1,late,pen\n2,1,late,ink\n3,2,fine,pen
    %! shop/products.csv\nsku,price\npen,2\nink,3\n";

#[test]
fn tables_are_joined_by_the_names_and_values_of_their_keys() {
    let folder = Folder::new(SHOP);
    let schema = folder.run("learn shop --target customers.status --algorithm c45").2;
    assert!(
        schema.contains("key         order_id\n  joins       customerid (to customers), orders_sku (to products)"),
        "{schema}"
    );
    assert!(folder.run("learn shop --target status").2.contains("`customers.status`, `orders.status`"));
    folder.write("shop/customers.csv", "id,age,status\n1,30,left\n1,40,stays\n");
    assert!(folder.run("learn shop --target age").2.contains("line 3, column `id`: other tables refer to this key"));
}

#[test]
fn a_prolog_task_takes_tables_as_background() {
    let folder = Folder::new(&format!(
        "{SHOP}%! task.pl\n% hornsmith: background shop\n% hornsmith: ignore customers.status\n% hornsmith: ignore age
        pos(unhappy(1)). neg(unhappy(2)). neg(unhappy(3))."
    ));
    assert!(folder.output("learn task.pl").contains("1 of 1 positives and 0 of 2 negatives"));
}

#[test]
fn a_database_gives_its_declared_keys_and_is_not_changed() {
    let folder =
        Folder::new("%! theory.txt\n% hornsmith: target people.owns\nowns(P, yes) :- keeper(_, P), !.\nowns(_, no).");
    let database = rusqlite::Connection::open(folder.path("pets.data")).unwrap();
    let statements = "CREATE TABLE people (nr INTEGER PRIMARY KEY, born TEXT, \"a \"\"b\" REAL);
        CREATE TABLE pets (keeper REFERENCES people, photo BLOB);
        CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n;
        INSERT INTO people VALUES (7, '1990-05-01', NULL), (9, NULL, 1.5);
        INSERT INTO pets VALUES (9, x'00ff');";
    database.execute_batch(statements).unwrap();
    let before = std::fs::read(folder.path("pets.data")).unwrap();
    let printed = folder.output("predict pets.data --theory theory.txt");
    assert!(printed.contains("7,1990-05-01,,no,") && printed.contains("9,,1.5,yes,"), "{printed}");
    assert!(folder.run("learn pets.data --target a_b").2.contains("keeper (to people)"));
    assert_eq!(std::fs::read(folder.path("pets.data")).unwrap(), before);
}

#[test]
fn the_relational_learners_give_labels_too() {
    let folder =
        with(format!("colour,class\n{}", ["red,hot", "pink,hot", "blue,cold", "grey,cold"].repeat(4).join("\n")));
    for algorithm in ["foil", "progol"] {
        assert!(
            folder.output(&format!("learn t.csv --algorithm {algorithm}")).contains("16 of 16 positives"),
            "{algorithm}"
        );
    }
}

#[test]
fn labels_may_look_like_row_numbers() {
    let folder = with(format!(
        "size,class\n{}",
        (0..30).map(|n| format!("{},{}", n % 6, ["1", "2", "U"][n % 6 / 2])).join("\n")
    ));
    assert!(folder.output("learn t.csv --algorithm c45").contains("30 of 30 positives"));
}

#[test]
fn hundreds_of_labels_are_learned_and_scored() {
    let folder = with(format!("code,class\n{}", (0..900).map(|n| format!("c{0},label{0}", n % 300)).join("\n")));
    folder.write("theory.txt", folder.output("learn t.csv --algorithm id3"));
    let scores = folder.json("eval t.csv --theory theory.txt");
    assert_eq!((scores["accuracy"].as_f64(), scores["labels"].as_array().unwrap().len()), (Some(1.0), 300));
}

#[test]
fn a_row_is_scored_by_its_first_answer() {
    let folder = Folder::new(
        "%! t.csv\nsize,class\n1,a\n9,b\n%! new.csv\nSize,class\n1,a\n2,a\n3,b\n5,b\n6,c\n9,c
        %! theory.txt\nclass(R, a) :- size(R, S), S < 4, !.\nclass(R, b) :- size(R, S), S < 7, !.\nclass(_, c).",
    );
    let scores = folder.json("eval t.csv --theory theory.txt --test new.csv");
    assert_eq!(scores["matrix"], serde_json::json!([[2, 0, 0], [1, 1, 0], [0, 1, 1]]));
    let figures = ["accuracy", "precision", "f1", "mcc"].map(|key| format!("{:.3}", scores[key].as_f64().unwrap()));
    assert_eq!(figures, ["0.667", "0.722", "0.656", "0.522"]);
    assert_eq!(with(clean()).json("eval t.csv --algorithm c45 --folds 2")["baseline"]["recall"], 0.5);
}
