//! The manual says what the product does.

use std::fmt::Write;

use hornsmith::task::settings::TABLE;
use hornsmith::task::{Code, Topic};
use itertools::Itertools;

use super::{hornsmith, root, run};

/// The part of the reference page that the two tables of the source decide.
fn generated() -> String {
    let mut page = String::from("\n## Settings\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
    for setting in TABLE {
        writeln!(
            page,
            "| `{}` | {} | {} | {} |",
            setting.key,
            setting.kind.describe(),
            setting.default,
            setting.meaning
        )
        .unwrap();
    }
    page += "\n## Commands\n";
    for command in hornsmith::cli::definition().get_subcommands() {
        writeln!(page, "\n### {}\n\n{}.", command.get_name(), command.get_about().unwrap()).unwrap();
        let (settings, own): (Vec<_>, Vec<_>) = command
            .get_arguments()
            .filter(|argument| !argument.is_hide_set())
            .partition(|argument| argument.get_help_heading().is_some());
        let mut rows = own.iter().map(|argument| {
            let value = argument
                .get_value_names()
                .filter(|_| argument.get_action().takes_values())
                .map(|names| names[0].to_string());
            let written = argument.get_long().map(|long| format!("--{long}")).into_iter().chain(value).join(" ");
            let choices =
                argument.get_possible_values().iter().map(|choice| format!("`{}`", choice.get_name())).join(", ");
            let help = argument.get_help().unwrap_or_else(|| panic!("{written} has no help"));
            format!(
                "| `{written}` | {help}{} |\n",
                if choices.is_empty() || !argument.get_action().takes_values() {
                    String::new()
                } else {
                    format!(": {choices}")
                }
            )
        });
        if !own.is_empty() {
            write!(page, "\n| Argument | Meaning |\n|---|---|\n{}", rows.join("")).unwrap();
        }
        if !settings.is_empty() {
            page += "| `--KEY VALUE` | Any [setting](#settings) |\n";
        }
    }
    page
}

#[test]
fn the_reference_matches_the_tables() {
    let path = root().join("docs/reference.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (written, tables) = page.split_at(page.find("\n## Settings\n").unwrap());
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(path, format!("{written}{}", generated())).unwrap();
    }
    assert!(tables == generated(), "docs/reference.md is behind; run this test with UPDATE_MANUAL=1");
}

#[test]
fn the_list_of_diagnostics_matches_their_codes() {
    let row = |codes: &[Code]| {
        let topic = match codes[0].topic() {
            Topic::Coverage => "Coverage",
            Topic::Clauses => "Clauses",
            Topic::Examples => "Examples and facts",
            Topic::Patterns => "Patterns",
            Topic::Bias => "Bias and settings",
            Topic::Tables => "Tables",
            Topic::Loading => "Loading",
        };
        format!("| {topic} | {} |", codes.iter().map(|code| format!("[{0}](#{0})", code.name())).join(", "))
    };
    let table = Code::ALL.chunk_by(|a, b| a.topic() == b.topic()).map(row).join("\n");
    let path = root().join("docs/diagnostics.md");
    let page = std::fs::read_to_string(&path).unwrap();
    let (listed, _) = page.split_once("|---|---|\n").unwrap().1.split_once("\n\n").unwrap();
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(path, page.replace(listed, &table)).unwrap();
    }
    assert!(listed == table, "docs/diagnostics.md is behind; run this test with UPDATE_MANUAL=1");
}

#[test]
fn the_readme_shows_real_output() {
    let readme = std::fs::read_to_string(root().join("README.md")).unwrap();
    let (_, rest) = readme.split_once("$ cargo run --release -- ").unwrap();
    let (arguments, rest) = rest.split_once('\n').unwrap();
    assert_eq!(run(&mut hornsmith(arguments)).1, rest.split_once("```").unwrap().0);
}

#[test]
fn each_link_leads_to_a_file() {
    let pages = std::fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    for page in pages.chain([root().join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains([':', ' ', '\n'])) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}
