//! Imports point up the list of layers only.

use walkdir::WalkDir;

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
