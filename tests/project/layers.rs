//! Imports point up the list of layers only, and never go round in a circle.

use std::collections::BTreeSet;

use itertools::Itertools;
use walkdir::WalkDir;

use super::imports;

const LAYERS: [&str; 9] = ["logic", "syntax", "engine", "task", "learn", "ide", "viewer", "server", "cli"];

/// The name and text of each Rust file in a layer.
fn sources(layer: &str) -> Vec<(String, String)> {
    let paths = WalkDir::new(super::root().join("src").join(layer)).into_iter().map(|entry| entry.unwrap().into_path());
    let rust = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let sources: Vec<_> =
        rust.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(!sources.is_empty(), "no source in {layer}");
    sources
}

#[test]
fn no_layer_uses_a_later_one() {
    for (position, layer) in LAYERS.into_iter().enumerate() {
        for (name, text) in sources(layer) {
            assert!(!text.contains("crate::{"), "{name} groups its imports, which hides them from this test");
            for later in &LAYERS[position + 1..] {
                assert!(!text.contains(&format!("crate::{later}")), "{name} uses {later}");
            }
        }
    }
}

#[test]
fn only_the_server_knows_the_protocol() {
    for (name, text) in LAYERS.into_iter().filter(|&layer| layer != "server").flat_map(sources) {
        assert!(!text.contains("tower_lsp") && !text.contains("tokio::"), "{name}");
    }
}

#[test]
fn only_task_asks_which_layout_a_task_has() {
    for (name, text) in LAYERS.into_iter().skip_while(|&layer| layer != "task").skip(1).flat_map(sources) {
        assert!(!text.contains("Layout::"), "{name}");
    }
}

/// The solver's types are mutually recursive: a program caches compiled code, which holds built-ins, which run the
/// machine on that program and ask what its library defines.
const ALLOWED: [(&str, &str); 3] = [
    ("engine::program", "engine::solver"),
    ("engine::solver::builtins", "engine::solver::machine"),
    ("engine::solver::builtins", "engine::solver::library"),
];

/// A folder counts as one module among its siblings. Its `mod.rs` may both use its files and be used by them.
#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut edges = BTreeSet::new();
    for (module, used) in imports::graph() {
        for other in used {
            if let Some(fork) = module.iter().zip(&other).position(|(one, other)| one != other) {
                edges.insert((module[..=fork].join("::"), other[..=fork].join("::")));
            }
        }
    }
    // `ide` reaches `Analysis` through a re-export, in a group of imports.
    assert!(edges.contains(&("ide::features".into(), "ide::db".into())));
    for (from, to) in ALLOWED {
        edges.remove(&(from.into(), to.into()));
    }
    let mut reachable = edges.clone();
    for via in edges.iter().map(|(from, _)| from).dedup() {
        let sources = reachable.iter().filter(|(_, to)| to == via).map(|(from, _)| from.clone());
        let targets = reachable.iter().filter(|(from, _)| from == via).map(|(_, to)| to.clone());
        reachable.extend(sources.cartesian_product(targets).collect_vec());
    }
    let in_circles = edges.iter().filter(|(from, to)| reachable.contains(&(to.clone(), from.clone())));
    let in_circles = in_circles.map(|(from, to)| format!("{from} uses {to}")).join("\n");
    assert!(in_circles.is_empty(), "these imports form circles:\n{in_circles}");
}
