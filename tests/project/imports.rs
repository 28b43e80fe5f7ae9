//! Which module of the library names which, read from the text of its source.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use walkdir::WalkDir;

/// Such as `["ide", "db"]` for `crate::ide::db`.
pub type Path = Vec<String>;

/// Each module, with the modules that define what it names. Re-exports are followed, and tests are left out.
pub fn graph() -> BTreeMap<Path, BTreeSet<Path>> {
    let sources = sources();
    let resolve = |module: &Path, written: &str| {
        let mut names = written.split("::").map(String::from).collect_vec();
        let mut path = if names[0] == "crate" { Vec::new() } else { module.clone() };
        path.truncate(path.len().saturating_sub(names.iter().filter(|name| *name == "super").count()));
        let is_relative = ["crate", "super", "self"].contains(&&*names[0]);
        names.retain(|name| !["crate", "super", "self"].contains(&&**name));
        let is_ours = is_relative || sources.contains_key(&[&module[..], &names[..1]].concat());
        is_ours.then(|| [path, names].concat())
    };
    let named_in =
        |module: &Path, code: &str| paths_in(code).iter().filter_map(|path| resolve(module, path)).collect_vec();
    let imports: BTreeMap<&Path, Vec<Path>> =
        sources.iter().map(|(module, code)| (module, named_in(module, &use_declarations(code)))).collect();
    let defining_module = |path: &Path| {
        let mut path = path.clone();
        loop {
            let length = (0..=path.len()).rfind(|&length| sources.contains_key(&path[..length])).unwrap();
            let module = path[..length].to_vec();
            match imports[&module]
                .iter()
                .find(|import| import.last() == path.get(length) && !sources.contains_key(*import))
            {
                Some(import) => path = import.clone(),
                None => return module,
            }
        }
    };
    let used_by = |module, code| named_in(module, code).iter().map(defining_module).collect();
    sources.iter().map(|(module, code)| (module.clone(), used_by(module, code))).collect()
}

fn use_declarations(code: &str) -> String {
    let is_use = |statement: &&str| statement.split_whitespace().take(2).any(|word| word == "use");
    code.split(';').filter(is_use).join(";")
}

/// Each module's code, without its comments and tests.
fn sources() -> BTreeMap<Path, String> {
    let (root, mut sources) = (super::root().join("src"), BTreeMap::new());
    let mut test_modules: Vec<Path> = Vec::new();
    for file in WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|extension| extension != "rs") || file == root.join("main.rs") {
            continue;
        }
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let names = relative.iter().map(|name| name.to_string_lossy().into_owned());
        let module: Path = names.filter(|name| name != "mod" && name != "lib").collect();
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
        for declaration in code.split("#[cfg(test)]\n").skip(1).filter_map(|rest| rest.lines().next()) {
            let name = declaration.split_once("mod ").and_then(|(_, name)| name.strip_suffix(';'));
            test_modules.extend(name.map(|name| [&module[..], &[name.to_owned()]].concat()));
        }
        sources.insert(module, code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned());
    }
    sources.retain(|module, _| !test_modules.iter().any(|tests| module.starts_with(tests)));
    sources
}

/// Every path with `::` in it. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_in(code: &str) -> Vec<String> {
    let (mut paths, mut prefixes) = (Vec::new(), Vec::<String>::new());
    let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    for piece in code.split_inclusive(|c| !is_in_path(c)) {
        let word = piece.trim_end_matches(|c| !is_in_path(c));
        let path = format!("{}{word}", prefixes.last().map_or("", |prefix| prefix));
        if piece.ends_with("::{") {
            prefixes.push(path);
        } else if !word.is_empty() && path.contains("::") {
            paths.push(path);
        }
        prefixes.pop_if(|_| piece.ends_with('}'));
    }
    paths
}
